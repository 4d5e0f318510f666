"""A real agent, with LangChain's own models, against the stand-in provider."""

import asyncio
import json

import pytest
from langchain.agents import create_agent
from langchain.agents.middleware import ModelFallbackMiddleware
from langchain.agents.structured_output import ProviderStrategy, ToolStrategy
from langchain_anthropic import ChatAnthropic
from langchain_core.messages import AIMessage, AIMessageChunk, HumanMessage, SystemMessage, ToolMessage
from langchain_openai import ChatOpenAI
from langgraph.checkpoint.memory import InMemorySaver
from pydantic import BaseModel

from presidio_co import Blocked, InputError
from presidio_co.integrations.langchain import ProtectionMiddleware

ASKED = {"messages": [("user", "Soy Luz Ospina, cel 310 555 0142 y 320 555 0177. ¿Cuánto debo?")]}
PLANTED = ["Ospina", "555 0142", "555 0177", "jefa.turno", "52.123.456"]
ANSWER = "<think>miro</think>[NOMBRE_PERSONA_1], debe $812.400 en 47 cuotas: TEL_1"
SHOWN = "Luz Ospina, debe $812.400 en … cuotas: 310 555 0142"


def model_of(provider, kind="chat", **options):
    options |= {"model": "m", "api_key": "k", "max_retries": 0}
    if kind == "anthropic":
        return ChatAnthropic(base_url=provider.url, **options)
    return ChatOpenAI(base_url=f"{provider.url}/v1", use_responses_api=kind == "responses", **options)


@pytest.fixture
def looked_up():
    return []


@pytest.fixture
def agent_of(protector, looked_up):
    def saldo(cel: str) -> dict:
        """El saldo de un cliente."""
        looked_up.append(cel)
        return {"saldo": 812400, "cedula": "52.123.456"}

    def build(model, *, tools=(saldo,), after=(), **options):
        middleware = [ProtectionMiddleware(protector), *after]
        prompt = "Escala a jefa.turno@correo.example."
        return create_agent(model, tools, system_prompt=prompt, middleware=middleware, **options)

    return build


def invoked(agent, thread):
    return agent.invoke(ASKED, thread)["messages"][-1].text


def awaited(agent, thread):
    return asyncio.run(agent.ainvoke(ASKED, thread))["messages"][-1].text


def streamed(agent, thread):
    said = [chunk for chunk, _ in agent.stream(ASKED, thread, stream_mode="messages") if isinstance(chunk, AIMessage)]
    assert len(said) > 20 and all(isinstance(chunk, AIMessageChunk) for chunk in said)
    return "".join(chunk.text for chunk in said)


def as_events(agent, thread):
    async def read():
        events = [event async for event in agent.astream_events(ASKED, thread, version="v2")]
        return "".join(event["data"]["chunk"].text for event in events if event["event"] == "on_chat_model_stream")

    return asyncio.run(read())


@pytest.mark.parametrize("run", [invoked, awaited, streamed, as_events])
@pytest.mark.parametrize("kind", ["chat", "responses", "anthropic"])
def test_a_tool_loop_and_its_checkpoint(provider, agent_of, looked_up, kind, run):
    saver, thread = InMemorySaver(), {"configurable": {"thread_id": "a"}}
    provider.says(calls=['{"cel": "[TEL_1]"}', '{"cel": "[TEL_2]"}'], thinking="es Iván Cuéllar")
    provider.says(ANSWER)
    assert run(agent_of(model_of(provider, kind), checkpointer=saver), thread) == SHOWN
    assert sorted(looked_up) == ["310 555 0142", "320 555 0177"]

    provider.says("Al [TEL_2].")
    resumed = agent_of(model_of(provider, kind), checkpointer=saver)
    messages = resumed.invoke({"messages": [("user", "¿y el otro?")]}, thread)["messages"]
    assert [messages[at].text for at in (-3, -1)] == [SHOWN, "Al 320 555 0177."]
    assert [value for value in PLANTED if value in provider.every_byte] == []
    last = provider.received[-1].raw.decode()
    assert last.count("_68310555014250") == 2
    assert kind == "chat" or ("es Iván Cuéllar" in last and "Eq3105550142AB==" in last)


class saldo(BaseModel):  # noqa: N801
    cel: str


@pytest.mark.parametrize("strategy", [ToolStrategy, ProviderStrategy])
def test_structured_output(provider, agent_of, strategy):
    filled = json.dumps({"cel": "[TEL_2]"})
    provider.says(**{"calls": [filled]} if strategy is ToolStrategy else {"text": filled})
    agent = agent_of(model_of(provider), tools=[], response_format=strategy(saldo))
    assert agent.invoke(ASKED)["structured_response"] == saldo(cel="320 555 0177")


def test_structured_output_beside_tools(provider, agent_of):
    class Contact(BaseModel):
        cel: str

    provider.says('{"cel": "[TEL_2]"}')
    agent = agent_of(model_of(provider), response_format=ProviderStrategy(Contact))
    assert agent.invoke(ASKED)["structured_response"] == Contact(cel="320 555 0177")


@pytest.mark.filterwarnings("ignore:.*(beta|experimental)")
def test_the_protocol_stream(provider, agent_of):
    provider.says("Al [TEL_1], $987.650.")
    run = agent_of(model_of(provider)).stream_events(ASKED, version="v3")
    assert "".join(piece for message in run.messages for piece in message.text) == "Al 310 555 0142, $…."


def test_a_model_that_does_not_stream(provider, agent_of):
    provider.says("Al [TEL_1].")
    chunks = agent_of(model_of(provider, disable_streaming=True)).stream(ASKED, stream_mode="messages")
    assert "".join(chunk.text for chunk, _ in chunks) == "Al 310 555 0142."


def test_a_model_that_later_middleware_chooses_is_protected_too(provider, agent_of):
    provider.answers({}, 500)
    provider.says("Al [TEL_1].")
    agent = agent_of(model_of(provider), after=[ModelFallbackMiddleware(model_of(provider, "anthropic"))])
    assert invoked(agent, None) == "Al 310 555 0142."
    assert len(provider.received) == 2 and "555 0142" not in provider.every_byte


@pytest.mark.parametrize(
    ("content", "options", "error"),
    [
        ("tarjeta 4111 1111 1111 1111", {}, Blocked),
        ([{"type": "image", "base64": "AAAA", "mime_type": "image/png"}], {}, InputError),
        ("hola", {"use_previous_response_id": True}, InputError),
    ],
)
def test_it_fails_closed(provider, agent_of, content, options, error):
    with pytest.raises(error):
        agent_of(model_of(provider, **options)).invoke({"messages": [HumanMessage(content)]})
    assert provider.received == []


def test_protect_takes_langchains_messages(protector):
    def messages(document, phone):
        call = {"name": "saldo", "args": {"cel": phone}, "id": "3205550177"}
        return [
            SystemMessage(f"cel {phone}"),
            AIMessage("¿Su cédula?", id="3205550177"),
            HumanMessage([{"type": "text", "text": document}], additional_kwargs={"cel": phone}),
            AIMessage("", tool_calls=[call]),
            ToolMessage(f"cel {phone}", tool_call_id="3205550177", name="saldo"),
        ]

    with protector.conversation() as chat:
        assert chat.protect(messages("1.020.345.678", "3105550142")) == messages("[DOC_1]", "[TEL_1]")
        assert chat.protect(HumanMessage("cel 3105550142")) == HumanMessage("cel [TEL_1]")
