"""The audit events of the commands that mask nothing, and so need no rules loaded."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from presidio_co.audit import event_of, sink_for
from presidio_co.policy.model import Policy
from presidio_co.tally import Tally


class Trail:
    def __init__(self, policy: Policy, file: Path | None) -> None:
        self._policy, self._sink = policy, file and sink_for(file)

    @contextmanager
    def audited(self, operation: str) -> Iterator[Tally]:
        tally = Tally(failed=True)
        try:
            yield tally
            tally.failed = False
        finally:
            if self._sink:
                tenant, fingerprint = self._policy.tenant, self._policy.fingerprint
                self._sink(
                    event_of(tally, operation=operation, tenant=tenant, fingerprint=fingerprint, request_id=None)
                )
