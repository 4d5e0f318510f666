"""One event a request. It says what was found and what was done, never a value or a hash of one."""

import inspect
import json
import logging
import threading
import uuid
from collections.abc import Callable
from datetime import UTC, datetime
from os import PathLike
from pathlib import Path
from typing import Any

from presidio_co.errors import InputError
from presidio_co.tally import Tally

FORMAT_VERSION = 1

Event = dict[str, Any]
Sink = Callable[[Event], object]
AuditTarget = Sink | logging.Logger | str | PathLike[str]


def event_of(tally: Tally, *, operation: str, tenant: str, fingerprint: str, request_id: str | None) -> Event:
    return {
        "version": FORMAT_VERSION,
        "request_id": str(request_id or uuid.uuid4()),
        "tenant_id": tenant,
        "timestamp": datetime.now(UTC).isoformat(timespec="milliseconds"),
        "operation": operation,
        "pii_detected": bool(tally.counts),
        "pii_types": sorted(tally.counts),
        "pii_counts": dict(sorted(tally.counts.items())),
        "redaction_applied": tally.redacted and not tally.failed,
        "policy_decision": "block" if tally.failed else tally.decision,
        "failed": tally.failed and tally.decision != "block",
        "figures_replaced": tally.figures_replaced,
        **({"figure_counts": dict(sorted(tally.figure_counts.items()))} if tally.figure_counts else {}),
        "unknown_tokens": tally.unknown_tokens,
        **({} if tally.deleted is None else {"deleted": tally.deleted}),
        "candidates": [candidate._asdict() for candidate in tally.candidates],
        "policy_fingerprint": fingerprint,
    }


def sink_for(target: AuditTarget) -> Sink:
    if isinstance(target, logging.Logger | logging.LoggerAdapter):
        return lambda event: target.info("%s", json.dumps(event))
    if isinstance(target, str | PathLike):
        return _JsonLinesFile(Path(target).absolute())
    # Nothing would await a coroutine, so its events would be lost in silence.
    if not callable(target) or inspect.iscoroutinefunction(target):
        raise InputError("audit takes a callable that is not async, a logger or the path of a JSON Lines file")
    return target


class _JsonLinesFile:
    """Opens the file for each event, so that it can be rotated and other processes can append to it."""

    def __init__(self, path: Path) -> None:
        path.touch()
        self._path = path
        self._lock = threading.Lock()

    def __call__(self, event: Event) -> None:
        with self._lock, self._path.open("ab", buffering=0) as file:
            file.write(json.dumps(event).encode() + b"\n")
