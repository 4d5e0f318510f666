import pytest

STATELESS = [
    ("POST", "/analyze", {"text": "hola"}),
    ("POST", "/anonymize", {"text": "hola"}),
    ("POST", "/anonymize/batch", {"items": []}),
    ("POST", "/verify", {"text": "hola"}),
    *(("GET", path, None) for path in ("/recognizers", "/supportedentities", "/anonymizers", "/deanonymizers")),
]


def tenant_routes(server):
    """Every route in the OpenAPI document, so that a new one cannot be forgotten here."""
    prefix = "/tenants/{tenant}"
    return [
        (method.upper(), path.removeprefix(prefix).replace("{id}", "some-id"))
        for path, methods in server.http.get("/openapi.json").json()["paths"].items()
        for method in methods
        if path.startswith(prefix) and not path.endswith("/health")
    ]


def test_every_route_refuses_a_missing_wrong_or_foreign_key(server):
    stored = (server.policies / "acme.yaml").read_text(encoding="utf-8").split('api_keys: ["')[1][:71]
    offers = ["", "Bearer", "Bearer wrong", f"Bearer {server.key_of('beta')}", f"Bearer {stored}"]
    routes = tenant_routes(server)
    assert len(routes) > len(STATELESS)
    for method, path in routes:
        for offer in offers:
            response = server.send(method, path, {}, tenant="acme", headers={"Authorization": offer})
            assert (response.status_code, response.headers["WWW-Authenticate"]) == (401, "Bearer"), path


@pytest.mark.parametrize(("header", "form"), [("Authorization", "bearer {}"), ("X-API-Key", "{}")])
def test_a_key_comes_in_either_header(server, header, form):
    server.ok("/analyze", {"text": "hola"}, tenant="acme", headers={header: form.format(server.key_of("acme"))})


def test_a_tenant_can_open_its_stateless_routes_and_no_others(server):
    for method, path, body in STATELESS:
        assert server.send(method, path, body, tenant="gateway", headers={}).status_code == 200
    for method, path in set(tenant_routes(server)) - {route[:2] for route in STATELESS}:
        assert server.send(method, path, {}, tenant="gateway", headers={}).status_code == 401, path


def test_on_loopback_a_tenant_without_keys_needs_none(server):
    for host in ("localhost:1", "127.0.0.1", "[::1]:1"):
        server.ok("/deanonymize", {"text": "hola"}, tenant="keyless", headers={"Host": host})


def test_a_web_page_that_points_its_name_at_loopback_cannot_restore(server):
    response = server.post("/deanonymize", {"text": "hola"}, tenant="keyless", headers={"Host": "page.example"})
    assert response.status_code == 401


def test_contacts_belong_to_one_tenant(server):
    def types(tenant):
        return {each["entity_type"] for each in server.ok("/analyze", {"text": "zulema quintanar"}, tenant=tenant)}

    assert ["CONTACT" in types(tenant) for tenant in ("acme", "beta", None)] == [True, False, False]


def test_health_needs_no_key_and_an_unknown_tenant_is_a_404(server):
    assert server.http.get("/tenants/acme/health").status_code == 200
    response = server.post("/analyze", {"text": "hola"}, tenant="nobody")
    assert (response.status_code, response.json()) == (404, {"error": "no such tenant"})
