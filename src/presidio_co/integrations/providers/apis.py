"""The routes that can be protected. Any other is refused."""

import re

from presidio_co.errors import InputError
from presidio_co.integrations.providers import anthropic_messages, chat_completions, responses
from presidio_co.integrations.providers.format import ANTHROPIC, OPENAI, Api, Json, Provider


def _check_embeddings(request: Json) -> None:
    texts = request.get("input")
    if not all(isinstance(text, str) for text in (texts if isinstance(texts, list) else [texts])):
        raise InputError(
            "input takes text: a tokenizer's numbers cannot be scanned; "
            "in LangChain, pass check_embedding_ctx_length=False"
        )


APIS = [
    Api("POST", "/chat/completions", (OPENAI,), None, chat_completions.restore, chat_completions.Chunks),
    Api("POST", "/responses", (OPENAI,), responses.check, responses.restore, responses.ResponseEvents),
    Api("POST", "/responses/input_tokens", (OPENAI,)),
    Api("POST", "/embeddings", (OPENAI,), _check_embeddings),
    Api("POST", "/messages", (ANTHROPIC,), None, anthropic_messages.restore, anthropic_messages.MessageEvents),
    Api("POST", "/messages/count_tokens", (ANTHROPIC,)),
    Api("GET", "/models", (OPENAI, ANTHROPIC)),
    Api("GET", "/models/{model}", (OPENAI, ANTHROPIC)),
]


def api_at(method: str, path: str, provider: Provider) -> Api | None:
    """By the path's end, since a base URL may have a path of its own."""
    for api in APIS:
        pattern = provider.prefix + api.path.replace("{model}", ".+") + "$"
        if method == api.method and provider in api.providers and re.search(pattern, path):
            return api
    return None


def unknown_route() -> str:
    return f"this route cannot be protected; those that can are {', '.join(api.path for api in APIS)}"
