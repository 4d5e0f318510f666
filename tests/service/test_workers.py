import os
import re
import signal


def test_a_conversation_survives_its_worker_being_killed(start_server, redis_url, vault_key, wait_until):
    def worker_and_answer(route, text):
        """Each request takes a new connection, which either worker may accept. The access log tells which did."""
        pattern = rf"(\d+) INFO keyless POST /conversations/\S+/{route} "
        seen = len(re.findall(pattern, server.log))
        answer = server.ok(
            f"/conversations/survivor/{route}", {"text": text}, tenant="keyless", headers={"Connection": "close"}
        )
        return int(wait_until(lambda: re.findall(pattern, server.log)[seen:])[0]), answer["text"]

    with start_server("--redis", redis_url, workers=2) as server:
        first, protected = worker_and_answer("protect", "cel 3105550142")
        assert protected == "cel [TEL_1]"

        (server.policies / "beta.yaml").write_text("broken: since the start")
        os.kill(first, signal.SIGKILL)
        other, shown = worker_and_answer("reply", "Te llamo al [TEL_1]")
        assert other != first
        assert shown == "Te llamo al 3105550142"

        wait_until(lambda: server.log.count("startup complete") == 3)
        assert "this worker does not serve the tenant" in server.log
        os.kill(other, signal.SIGKILL)
        replacement, protected = worker_and_answer("protect", "3205550199 o 3105550142")
        assert replacement not in (first, other)
        assert protected == "[TEL_2] o [TEL_1]"

        counted = 'requests_total{route="POST /conversations/{id}/protect",status="200",tenant="keyless"} 2.0'
        assert counted in server.http.get("/metrics").text
