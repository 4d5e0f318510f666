def test_a_batch_keeps_its_order_and_shapes(server):
    items = ["cel 3105550142", {"tel": 3105550142, "total": 1500000, "notas": ["CC 79.456.123", None]}, 7, ""]
    assert server.ok("/anonymize/batch", {"items": items}) == {
        "items": ["cel «TEL»", {"tel": "«TEL»", "total": 1500000, "notas": ["CC «DOC»", None]}, 7, ""]
    }


def test_a_batch_takes_contacts_fields_and_a_context(server):
    body = {
        "items": [{"nota": "Wenceslao Urrutia y Zulema Quintanar, cel 3105550142", "tienda": "3205550199"}],
        "contacts": [{"name": "Wenceslao Urrutia", "id": 7, "role": "team"}],
        "skip": ["tienda"],
        "context": "quiet",
    }
    masked = server.ok("/anonymize/batch", body, tenant="acme")
    assert masked == {"items": [{"nota": "C-1 y C-2, cel …", "tienda": "3205550199"}]}


def test_a_blocked_item_fails_the_batch(server):
    response = server.post("/anonymize/batch", {"items": ["hola", "tarjeta 4111111111111111"]}, tenant="acme")
    assert response.status_code == 403
    assert response.json() == {
        "error": "item 1: the policy blocks CREDIT_CARD",
        "entity_types": ["CREDIT_CARD"],
        "position": 1,
    }


def test_a_misspelt_field_is_not_ignored(server):
    response = server.post("/anonymize/batch", {"items": [], "contact": ["Ana Ruiz"]})
    assert (response.status_code, response.json()) == (
        422,
        {"error": "the body: unknown field; did you mean contacts?"},
    )


def test_verify_removes_ungrounded_figures(server):
    body = {"text": "Son 812.400 y no 800.000, entre 3", "tool_results": [{"total": 812400}], "tool_inputs": [{"n": 3}]}
    verified = server.ok("/verify", body)
    assert [(each["status"], each["source"]) for each in verified.pop("figures")] == [
        ("quoted", "tool_result"),
        ("invented", None),
        ("quoted", "tool_input"),
    ]
    assert verified == {"text": "Son 812.400 y no …, entre 3", "replaced": 1}
    english = body | {"text": "It is 812,400", "language": "en-US"}
    assert server.ok("/verify", english)["text"] == "It is 812,400"


def test_verify_follows_the_tenants_guard(server):
    body = {"text": "IVA del 19 %", "tool_results": [0.19]}
    assert [server.ok("/verify", body, tenant=tenant)["replaced"] for tenant in ("acme", "beta")] == [1, 0]
