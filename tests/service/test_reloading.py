import re

from presidio_co.service.keys import hash_of


def labelled(label):
    return f"entities: {{PHONE_NUMBER: {{label: {label}}}}}\n"


def masked(server, tenant, text="3105550142", **options):
    response = server.post("/anonymize", {"text": text}, tenant=tenant, **options)
    return response.json().get("text", response.status_code)


def test_a_tenant_is_added_changed_broken_mended_and_removed(server, wait_until):
    file = server.policies / "live.yml"
    file.write_text(labelled("ONE"))
    wait_until(lambda: masked(server, "live") == "ONE")

    file.write_text("entities: {PHONE_NUMBR: {label: TWO}}")
    wait_until(lambda: "broken policy files: 1" in server.http.get("/health").text)
    assert masked(server, "live") == "ONE"
    assert re.search(r"live\.yml.*PHONE_NUMBR.*the last good policy stays in force", server.log)
    assert "presidio_co_broken_policies 1.0" in server.http.get("/metrics").text

    file.write_text(labelled("TWO") + f"service: {{api_keys: ['{hash_of('new')}']}}")
    wait_until(lambda: masked(server, "live") == 401)
    assert masked(server, "live", headers={"X-API-Key": "new"}) == "TWO"
    assert "broken" not in server.http.get("/health").text

    file.unlink()
    wait_until(lambda: masked(server, "live") == 404)


def test_a_change_in_a_parent_or_in_the_contacts_takes_effect(server, wait_until):
    parent, contacts, child = (server.policies / name for name in ("lists/base.yaml", "lists/people.txt", "child.yaml"))
    contacts.write_text("Ana Ruiz\n")
    parent.write_text(labelled("ONE") + "contacts: people.txt")
    child.write_text("extends: lists/base.yaml")
    wait_until(lambda: masked(server, "child") == "ONE")
    parent.write_text(labelled("TWO") + "contacts: people.txt")
    wait_until(lambda: masked(server, "child") == "TWO")
    contacts.write_text("Wenceslao Urrutia\n")
    wait_until(lambda: masked(server, "child", "Wenceslao Urrutia") == "C-1")


def test_a_tenant_loads_once_its_missing_parent_and_contacts_arrive(server, wait_until):
    (server.policies / "early.yaml").write_text("extends: lists/late.yaml")
    wait_until(lambda: masked(server, "early") == 503)
    (server.policies / "lists/late.yaml").write_text("contacts: late.txt")
    wait_until(lambda: "late.txt is no file" in server.log)
    (server.policies / "lists/late.txt").write_text("Wenceslao Urrutia\n")
    wait_until(lambda: masked(server, "early", "Wenceslao Urrutia") == "C-1")


def test_a_new_file_cannot_take_another_tenants_name_or_key(server, wait_until):
    files = {
        "aaa.yaml": "tenant: acme",
        "copy.yaml": f"service: {{api_keys: ['{hash_of(server.key_of('acme'))}']}}",
    }
    for name, policy in files.items():
        (server.policies / name).write_text(policy)
    wait_until(lambda: "broken policy files: 2" in server.http.get("/health").text)
    assert masked(server, "acme", headers={}) == 401
    assert masked(server, "copy", headers={"X-API-Key": server.key_of("acme")}) == 503
    for name in files:
        (server.policies / name).unlink()
    wait_until(lambda: "broken" not in server.http.get("/health").text)
