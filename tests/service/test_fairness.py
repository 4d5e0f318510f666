"""What a side process must keep the same. benchmarks/load.py measures what it is for."""

import re

LARGE = " " * 20_000


def test_a_conversation_in_memory_is_the_same_from_a_side_process(server):
    def post(step, text):
        return server.ok(f"/conversations/aside/{step}", {"text": text}, tenant="acme")["text"].rstrip()

    assert post("protect", "cel 3105550142") == "cel [TEL_1]"
    assert post("protect", f"Zulema Quintanar, 3205550177 o 3105550142{LARGE}") == "C-1, [TEL_2] o [TEL_1]"
    assert post("restore", "[TEL_2]") == "3205550177"
    assert post("restore", "[TEL_1] " * 20_000) == ("3105550142 " * 20_000).rstrip()
    assert server.post("/conversations/aside/restore", {"text": LARGE}, tenant="beta").status_code == 404
    assert (
        server.post("/conversations/aside/protect", {"text": f"4111111111111111{LARGE}"}, tenant="acme").status_code
        == 403
    )


def test_a_side_process_follows_the_policy_and_its_work_is_counted(server, wait_until):
    for label in ("«UNO»", "«DOS»"):
        policy = f"entities: {{PHONE_NUMBER: {{label: {label}}}}}"
        (server.policies / "changing.yaml").write_text(policy, encoding="utf-8")
        wait_until(
            lambda label=label: label in server.post("/anonymize", {"text": "cel 3105550142"}, tenant="changing").text
        )
        assert label in server.ok("/anonymize", {"text": f"cel 3105550142{LARGE}"}, tenant="changing")["text"]
    server.ok("/anonymize/batch", {"items": ["ana@example.com"] * 2000}, tenant="changing")
    assert 'entities_total{entity_type="EMAIL_ADDRESS",tenant="changing"} 2000.0' in server.http.get("/metrics").text


def test_a_tenant_whose_short_requests_are_slow_is_moved_aside(start_server, wait_until):
    """The log tells which process wrote an erasure's event."""

    def process_of(tenant):
        server.ok("/erase", {"subject": "nobody"}, tenant=tenant)
        return re.findall(r"(\d+) WARNING audit .*erase", server.log)[-1]

    endless = {"supported_entity": "X", "patterns": [{"regex": r"(a|aa)+\d", "score": 1}]}
    with start_server(audit=False) as server:
        worker = process_of("acme")
        for tenant in ("acme", "beta"):
            body = {"text": "a" * 60 + "!1", "ad_hoc_recognizers": [endless]}
            assert server.post("/analyze", body, tenant=tenant).status_code == 413
        assert process_of("keyless") == worker
        wait_until(lambda: len({worker, process_of("acme"), process_of("beta")}) == 3)
