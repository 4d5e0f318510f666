import re
import subprocess
import sys


def test_the_docs_page_loads_nothing_from_elsewhere(server):
    page = server.http.get("/docs").text
    assert "://" not in page
    assets = re.findall(r'(?:src|href)="([^"]+)"', page)
    assert len(assets) == 3
    assert all(server.http.get(asset).is_success for asset in assets)


def test_schemathesis_finds_no_server_error(server, tmp_path):
    """The root's routes are the same functions as a tenant's, so only a tenant's are tried."""
    (tmp_path / "schemathesis.toml").write_text('[parameters]\n"path.tenant" = "acme"\n"path.id" = "fuzzed"\n')
    server.ok("/conversations/fuzzed/protect", {"text": "cel 3105550142"}, tenant="acme")
    command = [sys.executable, "-m", "schemathesis.cli", "run", f"{server.url}/openapi.json", "--seed", "1"]
    command += ["--include-path-regex", "^/tenants/", "--exclude-method", "DELETE"]
    command += ["--header", f"Authorization: Bearer {server.key_of('acme')}", "--max-examples", "20"]
    command += ["--phases", "examples,fuzzing", "--suppress-health-check", "all", "--generation-database", "none"]
    command += [
        "--checks",
        "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance",
    ]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "acme POST /conversations/{id}/reply 200" in server.log
