"""What `protect` keeps and masks in each provider's messages."""

import json
import re

import pytest

PHONE, DIGITS = "3105550142", "Eq68310555014255AB"
THOUGHT = "pide Luz Ospina, cel 3205550177"


def assistant(*parts, **fields):
    return {"role": "assistant", "content": list(parts), **fields}


SIGNED = [
    {"type": "thinking", "thinking": THOUGHT, "signature": DIGITS},
    {"type": "thinking", "thinking": THOUGHT, "thinkingSignature": DIGITS},
    {"type": "reasoning", "reasoning": THOUGHT, "extras": {"signature": DIGITS}},
    {"type": "reasoning", "summary": [{"type": "summary_text", "text": THOUGHT}], "encrypted_content": DIGITS},
    {"reasoningContent": {"reasoningText": {"text": THOUGHT, "signature": DIGITS}}},
    {"thought": True, "text": THOUGHT, "thoughtSignature": DIGITS},
]


@pytest.mark.parametrize("block", SIGNED)
def test_signed_reasoning_goes_back_as_it_was_written(chat, block):
    assert chat.protect([assistant(block)]) == [assistant(block)]


@pytest.mark.parametrize("block", SIGNED)
@pytest.mark.parametrize("role", ["user", "tool"])
def test_only_the_model_can_have_signed_it(chat, block, role):
    assert "3205550177" not in json.dumps(chat.protect([{"role": role, "content": [block]}]))


def test_a_replys_content_without_its_message(chat):
    def content(phone):
        return [SIGNED[0], {"type": "text", "text": phone}, {"type": "tool_use", "id": PHONE, "input": {"a": phone}}]

    assert chat.protect(content(PHONE)) == content("[TEL_1]")


@pytest.mark.parametrize(
    "item",
    [
        {"type": "item_reference", "id": "msg_68310555014255"},
        {"type": "mcp_approval_response", "approval_request_id": "mcpr_68310555014255", "approve": True},
        {"type": "web_search_call", "id": "ws_68310555014255", "status": "completed"},
        {"type": "computer_call_output", "call_id": "call_68310555014255", "output": {"type": "computer_screenshot"}},
        assistant(
            tool_calls=[{"id": PHONE, "function": {}, "extra_content": {"google": {"thought_signature": DIGITS}}}]
        ),
        assistant(reasoning_details=[{"type": "reasoning.encrypted", "data": DIGITS}]),
        assistant({"type": "text", "text": "hola", "id": "msg_68310555014255", "textSignature": DIGITS}),
        {"role": "user", "parts": [{"inlineData": {"mimeType": "image/png", "data": DIGITS}}]},
        {"parts": [{"text": "mira", "thoughtSignature": DIGITS}, {"inlineData": {"data": DIGITS}}]},
        {"inlineData": {"mimeType": "image/png", "data": DIGITS}},
        {"role": "user", "parts": [{"inline_data": {"mime_type": "image/png", "data": b"3105550142"}}]},
        {"role": "user", "content": [{"image": {"format": "png", "source": {"bytes": b"3105550142"}}}]},
    ],
)
def test_ids_signatures_and_media_stay(chat, item):
    assert chat.protect([item]) == [item]


@pytest.mark.parametrize("policy", ["assistant", "default"])
@pytest.mark.parametrize("name", ["Marta Quiroga", "Marta_Quiroga", "marta-quiroga", PHONE, "marta_q@correo.example"])
def test_a_participants_name_is_masked_and_valid(protector_of, policy, name):
    with protector_of(policy).conversation() as chat:
        protected = chat.protect([{"role": "user", "name": name, "content": "hola"}])
        assert re.fullmatch(r"[A-Z_]+[0-9]?", protected[0]["name"])
        assert chat.protect(json.loads(json.dumps(protected))) == protected


def test_gemini(chat):
    def request(document, phone):
        call = {"functionCall": {"id": PHONE, "name": "saldo", "args": {"cel": phone}}, "thoughtSignature": DIGITS}
        result = {"functionResponse": {"id": PHONE, "name": "saldo", "response": {"cel": phone, "saldo": 812400}}}
        turns = [{"text": "¿Su cédula?"}, {"text": document}, call, result]
        return {
            "systemInstruction": {"role": "user", "parts": [{"text": f"cel {phone}"}]},
            "contents": [{"role": ["model", "user"][at % 2], "parts": [part]} for at, part in enumerate(turns)],
            "generationConfig": {"seed": 3205550177},
        }

    assert chat.protect(request("1.020.345.678", PHONE)) == request("[DOC_1]", "[TEL_1]")


def test_bedrocks_content_without_its_message(chat):
    chat.protect([{"text": "¿Su cédula?"}])
    assert chat.protect([{"text": "1.020.345.678"}]) == [{"text": "[DOC_1]"}]


def test_a_templates_variables_are_numbered_before_the_history(chat):
    def request(first, second):
        prompt = {"id": "pmpt_68310555014255", "variables": {"cel": first}}
        return {"model": "m", "input": [{"role": "user", "content": second}], "prompt": prompt}

    assert chat.protect(request(PHONE, "3205550177")) == request("[TEL_1]", "[TEL_2]")


def test_bedrock_converse(chat):
    def request(document, phone):
        call = {"toolUse": {"toolUseId": PHONE, "name": "saldo", "input": {"cel": phone}}}
        result = {"toolResult": {"toolUseId": PHONE, "content": [{"json": {"cel": phone}}, {"text": phone}]}}
        turns = [{"text": "¿Su cédula?"}, {"text": document}, call, result]
        return {
            "modelId": "anthropic.claude-sonnet-4-20250514-v1:0",
            "system": [{"text": f"cel {phone}"}],
            "messages": [{"role": ["assistant", "user"][at % 2], "content": [part]} for at, part in enumerate(turns)],
        }

    assert chat.protect(request("1.020.345.678", PHONE)) == request("[DOC_1]", "[TEL_1]")


@pytest.mark.parametrize("history", ["messages", "input"])
def test_a_whole_request(chat, history):
    def request(phone):
        messages = [{"role": "user", "content": phone}] if history == "messages" else phone
        return {"model": "claude-sonnet-4-20250514", history: messages, "system": phone, "metadata": {"cel": phone}}

    assert chat.protect(request(PHONE)) == request("[TEL_1]")


@pytest.mark.parametrize(
    "row",
    [
        [{"thought": f"cel {PHONE}", "text": "a"}],
        {"model": PHONE, "messages": ["hola"]},
        {"model": "Moto G", "input": "usb", "text": PHONE},
        {"role": "tool", "content": [{"type": "function_call", "id": PHONE}, {"image": PHONE, "text": "a"}]},
        {"role": "tool", "content": [{"thought": PHONE}, {"text": "a", "thoughtSignature": PHONE}]},
    ],
)
def test_a_row_that_looks_like_a_request_or_a_part_is_scanned(chat, row):
    assert PHONE not in json.dumps(chat.protect(row))


@pytest.mark.parametrize(
    ("said", "token"), [("el cvv es 417", "[CLAVE_1]"), ("cc 80.000.000", "[DOC_1]"), ("cc 52.123.456", "[DOC_1]")]
)
def test_a_restored_value_does_not_leave_with_the_plain_history(protector_of, said, token):
    def answer(value):
        call = {"id": "a", "function": {"name": "f", "arguments": json.dumps({"valor": value})}}
        return {
            "role": "assistant",
            "content": f"Anoté {value}, y su pedido vale $1.417 o $417.500.",
            "tool_calls": [call],
        }

    with protector_of("assistant").conversation() as chat:
        assert chat.protect([{"role": "user", "content": said}, answer(said.split()[-1])])[1] == answer(token)
