"""Prometheus counters. Every label comes from the service or a policy, never from a request."""

import os
from functools import cache

from prometheus_client import CONTENT_TYPE_LATEST, REGISTRY, CollectorRegistry, Counter, Gauge, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector
from starlette.responses import Response

from presidio_co.audit import Event

_REQUESTS = Counter("presidio_co_requests", "HTTP requests.", ["tenant", "route", "status"])
_SECONDS = Counter("presidio_co_request_seconds", "Time spent answering requests.", ["tenant", "route"])
_DECISIONS = Counter("presidio_co_decisions", "Audit events, by the policy's decision.", ["tenant", "decision"])
_ENTITIES = Counter("presidio_co_entities", "Values detected.", ["tenant", "entity_type"])
_FIGURES = Counter("presidio_co_figures_replaced", "Ungrounded figures removed from replies.", ["tenant"])
BROKEN_POLICIES = Gauge("presidio_co_broken_policies", "Policy files that do not load.", multiprocess_mode="mostrecent")
_OF_EVENTS = {"decisions": _DECISIONS, "entities": _ENTITIES, "figures": _FIGURES}

Increments = dict[tuple[str, ...], int]
"""By a counter's name and labels, in a form that a side process can add up and send."""


def count_request(tenant: str, route: str, status: int, seconds: float) -> None:
    _series(_REQUESTS, tenant, route, status).inc()
    _series(_SECONDS, tenant, route).inc(seconds)


def count_event(event: Event) -> None:
    add(increments_of(event))


def increments_of(event: Event) -> Increments:
    tenant = event["tenant_id"]
    increments: Increments = {("entities", tenant, name): count for name, count in event["pii_counts"].items()}
    increments["decisions", tenant, event["policy_decision"]] = 1
    if event["figures_replaced"]:
        increments["figures", tenant] = event["figures_replaced"]
    return increments


def add(increments: Increments) -> None:
    for (name, *labels), amount in increments.items():
        _series(_OF_EVENTS[name], *labels).inc(amount)


def exposition() -> Response:
    """With several workers, the sum of them all."""
    registry = REGISTRY
    if "PROMETHEUS_MULTIPROC_DIR" in os.environ:
        registry = CollectorRegistry()
        MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return Response(generate_latest(registry), media_type=CONTENT_TYPE_LATEST)


@cache
def _series(counter: Counter, *labels: str | int) -> Counter:
    return counter.labels(*labels)
