"""Redis as teams run it."""

import itertools
import os
import re
import signal
import traceback
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import urlsplit

import pytest
import redis
import redis.asyncio

from presidio_co import RedisVault, VaultError
from presidio_co.vault.rotation import rotate

pytestmark = pytest.mark.usefixtures("vault_key")


def port_of(url):
    return urlsplit(url).port


def crash(client):
    os.kill(client.info("server")["process_id"], signal.SIGKILL)


def round_trip(vault):
    store = vault.open("acme", "a", subject="customer-77")
    return store.lookup(store.issue("TEL", "a", "3105550142")), vault.erase("acme", "customer-77")


WHOLE = "3105550142", 1
DEPLOYING = (Path(__file__).parents[2] / "docs" / "deploying.md").read_text(encoding="utf-8")
VAULT_USER = re.search(r"`(user vault .*?)`", DEPLOYING)[1].replace(">password", ">hunter2")


@pytest.mark.parametrize("options", [{}, {"decode_responses": True}, {"protocol": 2}, {"protocol": 3}])
def test_a_teams_own_client_works_and_stays_as_it_was(server, options):
    client = redis.Redis.from_url(server[0], **options)
    assert round_trip(RedisVault(client)) == WHOLE
    assert client.echo("hola") == ("hola" if "decode_responses" in options else b"hola")


@pytest.mark.parametrize(
    "bad",
    [
        redis.asyncio.Redis(host="127.0.0.1"),
        None,
        "redis://:hunter2@127.0.0.1?sockt_timeout=2",
        "redis://:hunter2@127.0.0.1?wait_for_replicas=hunter2",
        "redis+sentinel://:hunter2@127.0.0.1:1",
        "redis+cluster://:hunter2@127.0.0.1:1,:hunter2",
        "redis+cluster://:hunter2@127.0.0.1:1/3",
        "redis+ring://:hunter2@127.0.0.1:1",
        "redis+cluster",
    ],
)
def test_what_is_no_url_or_client_is_refused_at_once(bad):
    with pytest.raises(VaultError, match="URL") as raised:
        RedisVault(bad)
    assert "hunter2" not in "".join(traceback.format_exception(raised.value))


def test_calls_wait_for_a_connection(server):
    url, client = server
    for vault in (RedisVault(url), RedisVault(redis.Redis.from_url(url, max_connections=2))):
        client.client_pause(400)
        with ThreadPoolExecutor(150) as pool:
            stores = list(pool.map(lambda n, vault=vault: vault.open("acme", str(n)), range(150)))
        assert stores[-1].issued() == {}


def test_the_manuals_acl_is_enough_and_a_wrong_password_says_so(start_redis):
    with start_redis("user default off", VAULT_USER) as url:
        assert round_trip(RedisVault(url.replace("//", "//vault:hunter2@"))) == WHOLE
        with pytest.raises(VaultError, match="password"):
            round_trip(RedisVault(url.replace("//", "//vault:other@")))


@pytest.fixture
def tls(certificate, free_port):
    """Settings for a server that speaks only TLS, and its port."""
    cert, key = certificate

    def settings():
        port = free_port()
        files = f"tls-cert-file {cert}", f"tls-key-file {key}", f"tls-ca-cert-file {cert}"
        return ["port 0", f"tls-port {port}", "tls-auth-clients no", "tls-replication yes", *files], port

    return settings


def test_tls_checks_the_certificate_also_through_sentinel(start_redis, tls, certificate):
    (primary, port), (watcher, sentinel_port) = tls(), tls()
    watcher += ["requirepass w@tch", f"sentinel monitor vault 127.0.0.1 {port} 1", "sentinel auth-pass vault p@ss"]
    trusting = f"ssl_ca_certs={certificate[0]}"
    with start_redis(*primary, "requirepass p@ss"), start_redis(*watcher, sentinel=True):
        url = f"rediss://:p%40ss@127.0.0.1:{port}/0"
        assert round_trip(RedisVault(f"{url}?{trusting}")) == WHOLE
        with pytest.raises(VaultError, match="did not answer"):
            round_trip(RedisVault(url))
        url = f"rediss+sentinel://:p%40ss@127.0.0.1:{sentinel_port}/vault/2?sentinel_password=w%40tch&{trusting}"
        assert round_trip(RedisVault(url)) == WHOLE


def test_a_sentinel_failover_under_load_loses_no_token(start_redis, traffic, eventually):
    with ExitStack() as stack:
        primary = stack.enter_context(start_redis())
        for _ in range(2):
            stack.enter_context(start_redis(f"replicaof 127.0.0.1 {port_of(primary)}"))
        client = redis.Redis.from_url(primary)
        eventually(lambda: [client.info().get(f"slave{n}", {}).get("state") for n in (0, 1)] == ["online"] * 2)
        watching = (
            f"sentinel monitor vault 127.0.0.1 {port_of(primary)} 1",
            "sentinel down-after-milliseconds vault 1500",
        )
        port = port_of(stack.enter_context(start_redis(*watching, sentinel=True)))
        sentinel = redis.Sentinel([("127.0.0.1", port)])
        eventually(lambda: len(sentinel.discover_slaves("vault")) == 2)
        by_url = RedisVault(f"redis+sentinel://127.0.0.1:{port},127.0.0.1:{port}/vault?wait_for_replicas=1")
        with traffic(by_url, RedisVault(sentinel.master_for("vault"), wait_for_replicas=1)):
            crash(client)


@pytest.fixture
def cluster(start_redis, free_port, eventually):
    """Three primaries and their ports. Each has a replica, and the first has one to spare."""
    with ExitStack() as stack:
        buses = {}
        for _ in range(7):
            bus = free_port()
            settings = "cluster-enabled yes", f"cluster-port {bus}", "cluster-node-timeout 1500"
            buses[port_of(stack.enter_context(start_redis(*settings, f"{VAULT_USER} +cluster|slots")))] = bus
        nodes = [redis.Redis("127.0.0.1", port) for port in buses]

        def cluster_command(node, *words):
            return node.execute_command("CLUSTER", *words)

        for position, slots in enumerate([(0, 5460), (5461, 10922), (10923, 16383)]):
            cluster_command(nodes[position], "ADDSLOTSRANGE", *slots)
        for node, (port, bus) in itertools.product(nodes, buses.items()):
            cluster_command(node, "MEET", "127.0.0.1", port, bus)
        eventually(lambda: all(cluster_command(node, "NODES").count(b"master") == 7 for node in nodes))
        for replica, primary in zip(nodes[3:], [*nodes[:3], nodes[0]], strict=True):
            cluster_command(replica, "REPLICATE", cluster_command(primary, "MYID"))
        eventually(lambda: all(cluster_command(node, "NODES").count(b"slave") == 4 for node in nodes))
        eventually(lambda: all(b"state:ok" in cluster_command(node, "INFO") for node in nodes))
        eventually(lambda: all(node.info().get("master_link_status") == "up" for node in nodes[3:]))
        yield nodes[:3], list(buses)[:3]


def test_a_cluster_under_load_is_rotated_and_loses_a_primary(cluster, traffic, vault_key, monkeypatch):
    primaries, ports = cluster
    url = f"redis+cluster://vault:hunter2@{','.join(f'127.0.0.1:{port}' for port in ports)}?wait_for_replicas=1"
    own = redis.RedisCluster("127.0.0.1", ports[1], decode_responses=True)
    assert round_trip(RedisVault(url)) == round_trip(RedisVault(own)) == WHOLE
    with pytest.raises(VaultError, match=r"redis\+cluster://"):
        RedisVault(f"redis://127.0.0.1:{ports[0]}").open("acme", "a")

    with traffic(RedisVault(url)) as load:
        assert all(primary.dbsize() for primary in primaries)
        monkeypatch.setenv("PRESIDIO_CO_VAULT_KEY", "the next key " * 3)
        monkeypatch.setenv("PRESIDIO_CO_VAULT_OLD_KEYS", vault_key)
        load.use([RedisVault(url)])
        load.goes_on()
        assert rotate(url).left == 0
        monkeypatch.delenv("PRESIDIO_CO_VAULT_OLD_KEYS")
        load.use([RedisVault(url), RedisVault(own, wait_for_replicas=1)])
        load.goes_on()
        assert load.errors == []
        crash(primaries[0])
