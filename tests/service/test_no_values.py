import json
import re

import pytest

VALUE = "3177770001"


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("/analyze", [VALUE]),
        ("/analyze", {"text": {VALUE: VALUE}}),
        ("/analyze", {"text": int(VALUE)}),
        ("/analyze", {"text": VALUE, "entities": [VALUE]}),
        ("/analyze", {"text": VALUE, "allow_list_match": VALUE}),
        ("/analyze", {"text": VALUE, "allow_list": [f"(?P<{VALUE}>"], "allow_list_match": "regex"}),
        ("/anonymize", {"text": VALUE, "anonymizers": {VALUE: VALUE}}),
        ("/anonymize", {"text": VALUE, "anonymizers": {VALUE: {"type": VALUE}}}),
        ("/anonymize", {"text": VALUE, "anonymizers": {VALUE: {"type": "hash", "hash_type": VALUE}}}),
        ("/anonymize", {"text": VALUE, "analyzer_results": [{"entity_type": VALUE, "start": 0, "end": int(VALUE)}]}),
        ("/anonymize/batch", {"items": [], VALUE: VALUE}),
        ("/anonymize/batch", {"items": [VALUE], "context": VALUE}),
        ("/anonymize/batch", {"items": [], "contacts": [{"id": VALUE}]}),
        ("/verify", {"text": VALUE, "language": VALUE}),
        (f"/{VALUE}?phone={VALUE}", {}),
        (f"/tenants/{VALUE}/analyze", {"text": VALUE}),
        ("/health", {"text": VALUE}),
    ],
)
def test_an_error_is_presidios_shape_and_quotes_nothing(server, path, body):
    response = server.post(path, body)
    assert response.is_client_error
    assert list(response.json()) == ["error"]
    assert VALUE not in response.text


def test_no_value_reaches_the_log_the_audit_file_or_the_metrics(server, wait_until):
    recognizer = {"supported_entity": f"X{VALUE}", "deny_list": [VALUE]}
    server.ok(f"/analyze?q={VALUE}", {"text": f"cel {VALUE}", "ad_hoc_recognizers": [recognizer]})
    server.ok("/anonymize", {"text": VALUE, "analyzer_results": [{"entity_type": VALUE, "start": 0, "end": 10}]})
    server.post("/analyze", content=json.dumps({"text": VALUE})[:-1])
    server.post("/analyze", {"text": VALUE}, tenant="acme", headers={"Authorization": f"Bearer {VALUE}"})
    server.http.get(f"/{VALUE}", headers={"Connection": "Upgrade", "Upgrade": "websocket"})
    server.post(f"/conversations/{VALUE}/protect", {"text": f"cel {VALUE}"}, tenant="acme")
    server.post("/verify", {"text": VALUE}, tenant="gateway")
    wait_until(lambda: "gateway POST /verify 200" in server.log)
    assert VALUE not in server.log + server.audit + server.http.get("/metrics").text


def test_counters_count(server):
    def counted(series):
        found = re.search(rf"^presidio_co_{re.escape(series)} (.+)$", server.http.get("/metrics").text, re.MULTILINE)
        return float(found[1]) if found else 0

    series = [
        'requests_total{route="POST /anonymize",status="200",tenant="beta"}',
        'entities_total{entity_type="PHONE_NUMBER",tenant="beta"}',
        'decisions_total{decision="allow",tenant="beta"}',
        'figures_replaced_total{tenant="beta"}',
    ]
    before = list(map(counted, series))
    server.ok("/anonymize", {"text": "cel 3105550142 o 3205550199"}, tenant="beta")
    server.ok("/verify", {"text": "son 5, 60 o 700"}, tenant="beta")
    assert [counted(each) - count for each, count in zip(series, before, strict=True)] == [1, 2, 2, 3]
