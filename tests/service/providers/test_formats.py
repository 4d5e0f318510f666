"""What the gateway and `wrap` both do, through the real SDKs."""

import asyncio
import json
from functools import cache

import anthropic
import openai
import pytest
from openai.types.chat import ChatCompletion, ChatCompletionChunk
from openai.types.responses import Response, ResponseStreamEvent
from pydantic import BaseModel, TypeAdapter

from presidio_co import Blocked, InputError, NotInVault, ProviderError

SYSTEM = "Atiendes la tienda. Escala a jefa.turno@correo.example."
ASKED = "Soy Luz Ospina, cel 310 555 0142 y 320 555 0177. ¿Cuánto debo?"
PLANTED = ["Ospina", "555 0142", "555 0177", "jefa.turno", "52.123.456", "the-tenants-key"]
ANSWER = "<think>miro</think>[NOMBRE_PERSONA_1], debe $812.400 en 47 cuotas: [TEL_1]"
SHOWN = "Luz Ospina, debe $812.400 en … cuotas: 310 555 0142"
CALLS = ('{"cel": "[TEL_1]", "tel_1": ["\\u00f1 \\"C\\" [TEL_1]", 5]}', '{"cel":"[TEL_2]"}')
RESTORED = [{"cel": "310 555 0142", "tel_1": ['ñ "C" 310 555 0142', 5]}, {"cel": "320 555 0177"}]
RESULT = json.dumps({"saldo": 812400, "cedula": "52.123.456"})
SCHEMA = {"type": "object", "properties": {"cel": {"type": "string", "examples": ["3005550111"]}}}
MODEL = "claude-sonnet-4-20250514"
REFUSED = (InputError, openai.UnprocessableEntityError, anthropic.UnprocessableEntityError)


adapter = cache(TypeAdapter)


def checked(kind, value):
    """The SDKs build their objects without validating them."""
    adapter(kind).validate_python(value.to_dict(warnings=False))
    return value


def streamed(stream, kind, text_of):
    return "".join(text_of(checked(kind, event)) or "" for event in stream)


class Chat:
    sdk = "openai"

    def request(self, history):
        tools = [{"type": "function", "function": {"name": "saldo", "parameters": SCHEMA}}]
        return {"model": MODEL, "messages": [{"role": "system", "content": SYSTEM}, *history], "tools": tools}

    def create(self, client, history, **options):
        return client.chat.completions.create(**self.request(history), **options)

    def text_in(self, chunk):
        return chunk.choices and chunk.choices[0].delta.content

    def ask(self, client, history, stream):
        """The text, the calls' arguments, and the history with the reply and each call's result."""
        if stream:
            with client.chat.completions.stream(**self.request(history)) as events:
                text = streamed((e.chunk for e in events if e.type == "chunk"), ChatCompletionChunk, self.text_in)
                reply = events.get_final_completion()
        else:
            reply = checked(ChatCompletion, self.create(client, history))
        said = reply.choices[0].message
        assert reply.usage.total_tokens == 18 and (not stream or text == (said.content or ""))
        calls = said.tool_calls or []
        results = [{"role": "tool", "tool_call_id": call.id, "content": RESULT} for call in calls]
        return said.content, [json.loads(call.function.arguments) for call in calls], [*history, said, *results]


class Responses:
    sdk = "openai"

    def request(self, history):
        tools = [{"type": "function", "name": "saldo", "parameters": SCHEMA, "strict": False}]
        return {"model": MODEL, "instructions": SYSTEM, "input": history, "tools": tools}

    def create(self, client, history, **options):
        return client.responses.create(**self.request(history), **options)

    def text_in(self, event):
        return event.type == "response.output_text.delta" and event.delta

    def ask(self, client, history, stream):
        if stream:
            events = list(self.create(client, history, stream=True))
            reply = events[-1].response
            assert [event.sequence_number for event in events] == list(range(len(events)))
            assert streamed(events, ResponseStreamEvent, self.text_in) == reply.output_text
            assert [e.item for e in events if e.type == "response.output_item.done"] == reply.output
            assert "[TEL" not in str([event for event in events if "[TEL_1] pide" not in str(event)])
            arguments = "".join(e.delta for e in events if e.type == "response.function_call_arguments.delta")
            assert arguments == "".join(getattr(item, "arguments", "") for item in reply.output)
        else:
            reply = checked(Response, self.create(client, history))
        assert reply.usage.total_tokens == 18
        calls = [item for item in reply.output if item.type == "function_call"]
        results = [{"type": "function_call_output", "call_id": call.call_id, "output": RESULT} for call in calls]
        return reply.output_text, [json.loads(call.arguments) for call in calls], [*history, *reply.output, *results]


class Messages:
    sdk = "anthropic"

    def request(self, history):
        tools = [{"name": "saldo", "input_schema": SCHEMA}]
        return {"model": MODEL, "max_tokens": 99, "system": SYSTEM, "messages": history, "tools": tools}

    def create(self, client, history, **options):
        return client.messages.create(**self.request(history), **options)

    def text_in(self, event):
        return event.type == "content_block_delta" and event.delta.type == "text_delta" and event.delta.text

    def ask(self, client, history, stream):
        if stream:
            with client.messages.stream(**self.request(history)) as events:
                raw = (event for event in events if event.type == "content_block_delta")
                streamed(raw, anthropic.types.RawContentBlockDeltaEvent, self.text_in)
                reply = events.get_final_message()
        else:
            reply = self.create(client, history)
        assert checked(anthropic.types.Message, reply).usage.output_tokens == 7
        calls = [block for block in reply.content if block.type == "tool_use"]
        results = [{"type": "tool_result", "tool_use_id": call.id, "content": RESULT} for call in calls]
        said = [{"role": "assistant", "content": reply.content}, *([user(results)] if calls else [])]
        text = "".join(block.text for block in reply.content if block.type == "text")
        return text, [call.input for call in calls], [*history, *said]


def user(content):
    return {"role": "user", "content": content}


@pytest.fixture(params=[Chat, Responses, Messages])
def api(request):
    return request.param()


def history_in(received):
    return received.body.get("messages") or received.body["input"]


@pytest.mark.parametrize("stream", [False, True])
def test_a_tool_loop_with_parallel_calls(client_of, provider, api, stream):
    client = client_of(api.sdk)
    provider.says("Miro, [NOMBRE_PERSONA_1]", CALLS, thinking="[TEL_1] pide; es Iván Cuéllar")
    provider.says(ANSWER)
    provider.says("De nada.")
    text, calls, history = api.ask(client, [user(ASKED)], stream)
    assert (text, calls) == ("Miro, Luz Ospina", RESTORED)
    text, calls, history = api.ask(client, history, stream)
    assert (text, calls) == (SHOWN, [])
    api.ask(client, [*history, user("gracias, o al 300 555 0199")], stream)

    assert [value for value in [*PLANTED, "555 0199"] if value in provider.every_byte] == []
    first, second, third = map(history_in, provider.received)
    assert second[: len(first)] == first and third[: len(second)] == second, "prompt caching needs the same prefix"
    last = provider.received[-1]
    assert (last.body["model"], last.body["tools"]) == (MODEL, api.request([])["tools"])
    assert last.raw.count(b"_68310555014250") == 2, "the call's id, and its result's"
    if not isinstance(api, Chat):
        assert "[TEL_1] pide; es Iván Cuéllar" in last.raw.decode() and b"Eq3105550142AB==" in last.raw


def test_a_stream_cut_at_every_place(client_of, provider, api):
    client = client_of(api.sdk)
    provider.says(calls=CALLS[1:])
    history = api.ask(client, [user(ASKED)], False)[2]
    for cut in range(len(ANSWER)):
        provider.says(ANSWER, CALLS, cut=cut)
        assert api.ask(client, history, True)[:2] == (SHOWN, RESTORED), cut


@pytest.mark.parametrize("stream", [False, True])
def test_async_clients(client_of, provider, api, stream):
    async def ask():
        async with client_of(api.sdk, is_async=True) as client:
            reply = await api.create(client, [user(ASKED)], stream=stream)
            return "".join([api.text_in(event) or "" async for event in reply]) if stream else reply.to_json()

    provider.says("Llamo al [TEL_2]")
    assert "Llamo al 320 555 0177" in asyncio.run(ask())
    assert "555 0177" not in provider.every_byte


def test_a_figure_needs_a_tool_and_not_the_customer(client_of, provider, api):
    provider.says("Son $812.400.")
    assert api.ask(client_of(api.sdk), [user("¿son $812.400?")], False)[0] == "Son $…."


def test_a_blocked_value_never_leaves(client_of, provider, api):
    errors = (Blocked, openai.PermissionDeniedError, anthropic.PermissionDeniedError)
    with pytest.raises(errors, match="blocks CREDIT_CARD"):
        api.create(client_of(api.sdk), [user("tarjeta 4111 1111 1111 1111")])
    assert provider.received == []


@pytest.mark.parametrize(
    "part",
    [
        {"type": "image_url", "image_url": {"url": "https://tienda.example/cedula.png"}},
        {"type": "input_audio", "input_audio": {"data": "AAAA", "format": "wav"}},
        {"type": "input_file", "file_id": "file-1"},
        {"type": "video_url", "video_url": {"url": "https://tienda.example/a.mp4"}},
        {"type": "document", "source": {"type": "base64", "media_type": "application/pdf", "data": "AAAA"}},
        {"type": "document", "source": {"type": "url", "url": "https://tienda.example/a.pdf"}},
        {"type": "tool_result", "tool_use_id": "a", "content": [{"type": "image", "source": {}}]},
        {"type": "something_new", "data": "data:image/png;base64,AAAA"},
    ],
)
def test_media_never_leaves(client_of, provider, part):
    with pytest.raises(REFUSED, match="allow_media"):
        Chat().create(client_of("openai"), [user([part])])
    assert provider.received == []


def test_a_tools_row_is_no_media(client_of, provider):
    provider.says("Sí.")
    row = {"type": "audio", "producto": "Parlante", "precio": 89900}
    assert Chat().ask(client_of("openai"), [{"role": "tool", "tool_call_id": "a", "content": [row]}], False)[0] == "Sí."


def test_a_document_of_plain_text_is_scanned_and_its_citations_restored(client_of, provider):
    citation = {"type": "char_location", "cited_text": "cel [TEL_1]", "document_index": 0}
    provider.answers({"content": [{"type": "text", "text": "Sí.", "citations": [citation]}]})
    document = {"type": "document", "source": {"type": "text", "media_type": "text/plain", "data": "cel 3105550142"}}
    reply = Messages().create(client_of("anthropic"), [user([document])])
    assert reply.content[0].citations[0].cited_text == "cel 3105550142"
    assert "3105550142" not in provider.every_byte


def test_what_stands_beside_the_messages_is_scanned(client_of, provider):
    provider.says("Hola.")
    Chat().create(
        client_of("openai"),
        [{"role": "user", "name": "Luz_Ospina", "content": "hola"}],
        user="luz.o@correo.example",
        metadata={"cel": "3105550142"},
        prediction={"type": "content", "content": "cc 52.123.456"},
        seed=3205550177,
        safety_identifier=(opaque := "a1b2c3d4-1111-2222-3333-444455556666"),
        extra_body={"documents": [{"text": "cel 3105550142"}]},
    )
    assert [value for value in ("Ospina", "luz.o", "3105550142", "52.123.456") if value in provider.every_byte] == []
    assert [provider.received[0].body[key] for key in ("seed", "safety_identifier")] == [3205550177, opaque]


class Contact(BaseModel):
    name: str
    phone: str


def test_structured_output(client_of, provider):
    for _ in range(2):
        provider.says('{"name": "[NOMBRE_PERSONA_1]", "phone": "[TEL_2]"}')
    expected, client = Contact(name="Luz Ospina", phone="320 555 0177"), client_of("openai")
    reply = client.chat.completions.parse(model="m", messages=[user(ASKED)], response_format=Contact)
    assert reply.choices[0].message.parsed == expected
    with client.responses.stream(model="m", input=ASKED, text_format=Contact) as stream:
        assert stream.get_final_response().output_parsed == expected


def test_choices_and_calls_may_interleave(client_of, provider):
    def chunk(index, reason=None, **delta):
        return {"id": "a", "choices": [{"index": index, "delta": delta, "finish_reason": reason}]}

    def call(index, arguments):
        return chunk(1, tool_calls=[{"index": index, "function": {"arguments": arguments}}])

    provider.streams(
        *(chunk(0, content="al [TE"), call(0, '{"a": "[TE'), call(1, '{"b": "[TEL'), call(0, 'L_1]"}')),
        *(chunk(0, "stop", content="L_1] o TEL_2"), call(1, "_2] y [TEL_1]"), chunk(1, "length"), "[DONE]"),
    )
    text, arguments = "", ["", ""]
    for event in Chat().create(client_of("openai"), [user(ASKED)], stream=True):
        text += event.choices[0].delta.content or ""
        for each in event.choices[0].delta.tool_calls or ():
            arguments[each.index] += each.function.arguments
    assert text == "al 310 555 0142 o 320 555 0177"
    assert arguments == ['{"a": "310 555 0142"}', '{"b": "320 555 0177 y 310 555 0142']


def test_a_stream_that_breaks_raises_and_drops_what_was_held(client_of, provider, api):
    provider.says("Son $987.650 pesos", stops_after=11)
    shown = []
    with pytest.raises((ProviderError, openai.APIError, anthropic.APIError), match="was cut"):
        shown.extend(api.text_in(each) or "" for each in api.create(client_of(api.sdk), [user("hola")], stream=True))
    assert "".join(shown).strip(" $") == "Son"


def test_a_reply_of_another_shape_is_not_shown(client_of, provider, api):
    provider.answers({"text": "Son $987.650"})
    with pytest.raises((ProviderError, openai.InternalServerError, anthropic.InternalServerError), match="format"):
        api.create(client_of(api.sdk), [user("hola")])


def test_the_providers_errors_and_limits_come_through(client_of, provider, api):
    headers = {"Retry-After": "7", "x-ratelimit-remaining-tokens": "0", "anthropic-ratelimit-tokens-limit": "9"}
    provider.answers({"error": {"type": "rate_limit_error", "message": "slow down"}}, 429, **headers)
    with pytest.raises((openai.RateLimitError, anthropic.RateLimitError), match="slow down") as raised:
        api.create(client_of(api.sdk), [user("hola")], stream=True)
    assert {name: raised.value.response.headers[name] for name in headers} == headers


def test_embeddings(client_of, provider):
    client = client_of("openai")
    provider.answers({"object": "list", "data": [{"object": "embedding", "index": 0, "embedding": [0.5]}]})
    assert client.embeddings.create(model="m", input=["cel 3105550142", "tenis"]).data[0].embedding == [0.5]
    assert provider.received[0].body["input"] == ["cel [TEL_1]", "tenis"]
    with pytest.raises(REFUSED, match="cannot be scanned"):
        client.embeddings.create(model="m", input=[[9906, 1917]])
    assert len(provider.received) == 1


def test_counting_tokens(client_of, provider):
    provider.answers({"input_tokens": 9})
    assert client_of("anthropic").messages.count_tokens(model="m", messages=[user(ASKED)]).input_tokens == 9
    assert provider.received[0].path == "/v1/messages/count_tokens"
    assert "Ospina" not in provider.every_byte


@pytest.mark.parametrize("sdk", ["openai", "anthropic"])
def test_models(client_of, provider, sdk):
    provider.answers({"data": [{"id": "m"}], "has_more": False})
    provider.answers({"id": MODEL})
    client = client_of(sdk)
    assert [model.id for model in client.models.list()] == ["m"]
    assert client.models.retrieve(MODEL).id == MODEL
    assert [each.path for each in provider.received] == ["/v1/models", f"/v1/models/{MODEL}"]
    assert provider.received[0].headers["authorization"] == "Bearer the-providers-key"


@pytest.mark.parametrize(
    "call",
    [
        lambda client: client.completions.create(model="m", prompt=ASKED),
        lambda client: client.moderations.create(input=ASKED),
        lambda client: client.files.create(file=ASKED.encode(), purpose="batch"),
        lambda client: client.with_options(timeout=5).images.generate(prompt=ASKED),
        lambda client: client.beta.threads.messages.create("t", role="user", content=ASKED),
        lambda client: client.post("/anything", body={"text": ASKED}, cast_to=object),
    ],
)
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_an_unknown_route_never_reaches_the_provider(client_of, provider, call):
    with pytest.raises((InputError, openai.NotFoundError), match="cannot be protected"):
        call(client_of("openai"))
    assert provider.received == []


def test_state_at_the_provider_needs_a_stored_conversation(client_of, provider):
    create = client_of("openai").responses.create
    stored = {"model": "m", "extra_headers": {"X-Conversation-Id": "573009990000"}}
    with pytest.raises(REFUSED, match="X-Conversation-Id"):
        create(model="m", input="hola", previous_response_id="resp_1")
    with pytest.raises(REFUSED, match="X-Conversation-Id"):
        create(model="m", input=[{"type": "compaction", "encrypted_content": "a"}, user("hola")])
    with pytest.raises((NotInVault, openai.NotFoundError), match="expired"):
        create(input="hola", previous_response_id="resp_1", **stored)
    provider.says("Bien.")
    provider.says("[TEL_1] y [TEL_2]")
    create(input="cel 3105550142", **stored)
    reply = create(input="o 3205550177", previous_response_id="resp_68310555014255", **stored)
    assert reply.output_text == "3105550142 y 3205550177"
    assert provider.received[1].body["previous_response_id"] == "resp_68310555014255"
    assert "573009990000" not in provider.every_byte


def test_nothing_is_kept_by_default(client_of, provider):
    client = client_of("openai")
    for said, shown in [("cel 3105550142", "3105550142"), ("hola", "[TEL_1]")]:
        provider.says("[TEL_1]")
        assert Chat().ask(client, [user(said)], False)[0] == shown
