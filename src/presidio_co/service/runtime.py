"""What a worker and its side processes both set up."""

import gc
import json
import sys
from collections.abc import Callable

from presidio_co.audit import Event, Sink, sink_for
from presidio_co.protector import Protector
from presidio_co.service import analyzing, anonymizing, conversations, request_ids, stateless
from presidio_co.service.failures import log
from presidio_co.service.settings import Settings
from presidio_co.vault.redis import RedisVault

ROUTES = [*anonymizing.ROUTES, *analyzing.ROUTES, *stateless.ROUTES, *conversations.ROUTES]
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {"format": "%(asctime)s %(process)d %(levelname)s %(message)s", "datefmt": "%Y-%m-%d %H:%M:%S"}
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "loggers": {
        name: {"handlers": ["stderr"], "level": "INFO", "propagate": False} for name in ("uvicorn", "presidio_co")
    },
}


def redis_vault(settings: Settings) -> RedisVault | None:
    return RedisVault(settings.redis_url, ttl=settings.ttl) if settings.redis_url else None


def audit_sink(settings: Settings, count: Callable[[Event], None]) -> Sink:
    write = sink_for(settings.audit) if settings.audit else _log_if_notable

    def audit(event: Event) -> None:
        event["request_id"] = request_ids.CURRENT.get().value
        write(event)
        count(event)

    return audit


def warm_up() -> None:
    """Word lists and patterns load on first use. Left to the first requests, each of their threads would load them."""
    with Protector("assistant").conversation() as chat:
        chat.reply(chat.protect("Soy Ana Ruiz, CC 79.456.123, cel 310 555 0142, calle 5 # 3-20. Debo 1.500.000"))
    # A full collection stops every thread, and most of it would go over what was imported.
    gc.freeze()
    # Python's 5 ms would be added to a short request several times over while a longer one runs in a thread.
    sys.setswitchinterval(0.001)


def _log_if_notable(event: Event) -> None:
    """Without an audit file this is the only trace of an erasure, or of blocked data on Presidio's routes."""
    if event["policy_decision"] != "allow" or event["operation"] == "erase":
        log.warning("audit %s", json.dumps(event))
