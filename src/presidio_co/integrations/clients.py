"""An SDK's client whose every HTTP request passes through an exchange, whichever method made it."""

import inspect
from functools import cache
from importlib import import_module
from typing import Any

import httpx2

from presidio_co.errors import InputError
from presidio_co.integrations.providers.format import ANTHROPIC, OPENAI
from presidio_co.integrations.transports import AsyncTransport, Carrier, Transport
from presidio_co.protector import Protector

_SDKS = {"openai": (OPENAI, "OpenAIError"), "anthropic": (ANTHROPIC, "AnthropicError")}


def protected_copy(client: Any, sdk: str, protector: Protector) -> Any:
    if hasattr(client, "_protected_from"):
        raise InputError("this client is wrapped already")
    # The client's own HTTP client still does the sending, so its proxy, certificates and hooks apply.
    parts = client._client, protector, _SDKS[sdk][0], _carrier(sdk)
    if inspect.iscoroutinefunction(client.request):
        copy = client.with_options(http_client=httpx2.AsyncClient(transport=AsyncTransport(*parts)))
    else:
        copy = client.with_options(http_client=httpx2.Client(transport=Transport(*parts)))
    copy.__class__ = _protected_class(client.__class__)
    copy._protected_from = client, sdk, protector
    return copy


@cache
def _carrier(sdk: str) -> type[Carrier]:
    """An SDK takes any error but its own for a broken connection, and tries again."""
    return type("Carrier", (Carrier, getattr(import_module(sdk), _SDKS[sdk][1])), {})


@cache
def _protected_class(base: Any) -> type:
    def request(*arguments: Any, **options: Any) -> Any:
        try:
            return base.request(*arguments, **options)
        except Carrier as carrier:
            raise carrier.error from None

    async def async_request(*arguments: Any, **options: Any) -> Any:
        try:
            return await base.request(*arguments, **options)
        except Carrier as carrier:
            raise carrier.error from None

    members = {
        "request": async_request if inspect.iscoroutinefunction(base.request) else request,
        "copy": _copy,
        "with_options": _copy,
        # Each of OpenAI's `connect` methods reads it first.
        "websocket_base_url": property(_refuse_websockets),
    }
    return type(f"Protected{base.__name__}", (base,), members)


def _copy(protected: Any, **options: Any) -> Any:
    client, sdk, protector = protected._protected_from
    return protected_copy(client.copy(**options), sdk, protector)


def _refuse_websockets(protected: Any) -> None:
    raise InputError("a WebSocket cannot be protected; use the HTTP methods")
