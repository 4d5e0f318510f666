"""Turns a vault's URL into a client of one server, of Sentinel's primary or of a Cluster."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple
from urllib.parse import unquote, urlsplit

from redis import ConnectionPool, Redis, RedisCluster, Sentinel
from redis.backoff import NoBackoff
from redis.cluster import ClusterNode
from redis.connection import parse_url
from redis.retry import Retry

from presidio_co.errors import VaultError

TIMEOUT = 5

Client = Redis | RedisCluster
Address = tuple[str, int]

_SENTINEL_PORT = 26379
_REDIS_PORT = 6379


class Target(NamedTuple):
    connect: Callable[[], Client]
    """Called on first use, since a Cluster's client reaches its nodes as it is built."""
    wait_for_replicas: int = 0


def target_of(url_or_client: object) -> Target:
    if isinstance(url_or_client, Redis | RedisCluster):
        return Target(lambda: url_or_client)
    if not isinstance(url_or_client, str):
        raise VaultError("RedisVault takes a URL, or a redis.Redis or redis.RedisCluster that is not asyncio's")
    try:
        return _read(url_or_client.strip())
    except (ValueError, TypeError):
        pass  # Its message may quote the URL, password included.
    raise VaultError(
        "the vault's URL is not valid; it looks like redis://localhost:6379/0, "
        "redis+sentinel://host:26379,host:26379/name/0 or redis+cluster://host:6379,host:6379"
    )


def _read(url: str) -> Target:
    scheme, _, rest = url.partition("://")
    scheme, _, kind = scheme.partition("+")
    if not kind:
        options = _options(url)
        replicas = int(options.pop("wait_for_replicas", 0))
        pool = ConnectionPool(**options)
        pool.connection_class(**pool.connection_kwargs)  # Refuses a misspelt option, and does not connect.
        return Target(partial(Redis.from_pool, pool), replicas)
    # Without its hosts, which `urlsplit` cannot take several of, it is an ordinary URL.
    rest, _, query = rest.partition("?")
    netloc, _, path = rest.partition("/")
    credentials, at, hosts = netloc.rpartition("@")
    options = _options(f"{scheme}://{credentials}{at}?{query}")
    replicas = int(options.pop("wait_for_replicas", 0))
    options["ssl"] = bool(options.pop("connection_class", None))
    if kind == "sentinel":
        return Target(_sentinel(_addresses(hosts, _SENTINEL_PORT), path, options), replicas)
    if kind != "cluster" or path not in ("", "0"):
        raise ValueError
    Redis(**options)  # Refuses a misspelt option, which a Cluster's client would ignore.
    return Target(partial(_cluster, _addresses(hosts, _REDIS_PORT), options), replicas)


def _cluster(addresses: list[Address], options: dict[str, Any]) -> RedisCluster:
    nodes = [ClusterNode(*address) for address in addresses]  # type: ignore[no-untyped-call]
    # One shard that is down need not stop the tenants of the others.
    return RedisCluster(startup_nodes=nodes, require_full_coverage=False, **options)


def _options(url: str) -> dict[str, Any]:
    defaults = {"socket_timeout": TIMEOUT, "socket_connect_timeout": TIMEOUT, "retry": Retry(NoBackoff(), 1)}
    given: dict[str, Any] = parse_url(url)  # type: ignore[no-untyped-call]
    return defaults | given


def _addresses(hosts: str, default_port: int) -> list[Address]:
    parsed = [urlsplit(f"//{host}") for host in hosts.split(",")]
    if not all(each.hostname for each in parsed):
        raise ValueError
    return [(str(each.hostname), each.port or default_port) for each in parsed]


def _sentinel(addresses: list[Address], path: str, options: dict[str, Any]) -> Callable[[], Redis]:
    name, _, database = path.partition("/")
    if not name:
        raise ValueError
    # Sentinels have their own credentials, and share the rest.
    own = {each: options.pop(f"sentinel_{each}", None) for each in ("username", "password")}
    sentinels = Sentinel(addresses, sentinel_kwargs=options | own)
    options["db"] = int(database or options.get("db", 0))
    return partial(sentinels.master_for, unquote(name), **options)
