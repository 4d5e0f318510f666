"""A tenant: the maskers of its policy, its contacts and its audit trail."""

from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext

from presidio_co.audit import Sink, event_of
from presidio_co.masking.masker import Masker
from presidio_co.policy.model import Policy
from presidio_co.recognizers.directory import Contacts, Directory, as_directory
from presidio_co.tally import Tally

_UNAUDITED = nullcontext()


class Tenant:
    def __init__(self, policy: Policy, audit: Sink | None = None, context: str | None = None) -> None:
        self.policy = policy
        self._audit = audit
        self.is_audited = audit is not None
        self._fingerprint = policy.fingerprint
        self._directories = (policy.directory,) if policy.directory else ()
        self._maskers: dict[str | None, Masker] = {None: Masker(policy.settings(context))}

    def masker(self, context: str | None = None) -> Masker:
        if context not in self._maskers:
            self._maskers[context] = Masker(self.policy.settings(context))
        return self._maskers[context]

    def directories(self, contacts: Contacts | None) -> Sequence[Directory]:
        """A call's contacts add to the tenant's."""
        if contacts is None or not (directory := as_directory(contacts)):
            return self._directories
        return (directory, *self._directories)

    def audit(self, operation: str, tally: Tally, request_id: str | None = None) -> None:
        """Call it once for each request, also for one that raised, after setting `tally.failed`."""
        if self._audit:
            tenant, fingerprint = self.policy.tenant, self._fingerprint
            self._audit(
                event_of(tally, operation=operation, tenant=tenant, fingerprint=fingerprint, request_id=request_id)
            )

    def audited(self, operation: str, tally: Tally, request_id: str | None = None) -> AbstractContextManager[None]:
        return _Audited(self, operation, tally, request_id) if self._audit else _UNAUDITED


class _Audited:
    """A class, since `contextmanager` would cost a tenth of a short message's time."""

    __slots__ = ("_operation", "_request_id", "_tally", "_tenant")

    def __init__(self, tenant: Tenant, operation: str, tally: Tally, request_id: str | None) -> None:
        self._tenant, self._operation, self._tally, self._request_id = tenant, operation, tally, request_id

    def __enter__(self) -> None:
        pass

    def __exit__(self, error_type: type[BaseException] | None, error: object, traceback: object) -> None:
        self._tally.failed = error_type is not None and issubclass(error_type, Exception)
        self._tenant.audit(self._operation, self._tally, self._request_id)
