"""A tenant: its policy ready to run, its contacts and its audit trail."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from presidio_co.audit import Sink, event_of
from presidio_co.errors import PolicyError, suggestion
from presidio_co.masking.batch import Batch
from presidio_co.masking.declarations import Declarations
from presidio_co.masking.detector import Detector
from presidio_co.masking.scope import Scope
from presidio_co.masking.treatment import Treatment
from presidio_co.policy.model import Policy, Settings
from presidio_co.recognizers.names.directory import Contacts, Directory, as_directory
from presidio_co.tally import Tally
from presidio_co.vault.token_map import Tokens


class Profile:
    """A policy, or one of its contexts, ready to run. Threads can share it."""

    def __init__(self, settings: Settings, tenant: str = "default", secret: str | None = None) -> None:
        self.settings = settings
        self.detector = Detector(settings)
        self.treatments = {
            name: Treatment(name, settings.for_entity(name), None, tenant, secret) for name in settings.entity_types
        }
        declared = {
            name: Treatment(field.entity, settings.for_field(name), None, tenant, secret)
            for name, field in settings.fields.items()
        }
        self.declarations = Declarations(declared) if declared else None

    def scope(
        self, directories: Sequence[Directory], tokens: Tokens | None = None, batch: Batch | None = None
    ) -> Scope:
        return Scope(self.detector, self.treatments, directories, tokens, batch, self.declarations)

    def check_entity_types(self, names: Iterable[str]) -> None:
        for name in names:
            if name not in self.treatments:
                raise PolicyError(f"unknown entity type {name}; {suggestion(name, self.treatments)}")


class Tenant:
    def __init__(
        self, policy: Policy, audit: Sink | None = None, context: str | None = None, secret: str | None = None
    ) -> None:
        """`secret` is the key of pseudonyms, where this process's environment lacks it."""
        self.policy, self._secret = policy, secret
        self._audit = audit
        self.is_audited = audit is not None
        self._fingerprint = policy.fingerprint
        self._directories = (policy.directory,) if policy.directory else ()
        self._profiles: dict[str | None, Profile] = {None: Profile(policy.settings(context), policy.tenant, secret)}

    def profile(self, context: str | None = None) -> Profile:
        if context not in self._profiles:
            self._profiles[context] = Profile(self.policy.settings(context), self.policy.tenant, self._secret)
        return self._profiles[context]

    def scope(self, context: str | None = None, contacts: Contacts | None = None) -> Scope:
        profile = self._profiles.get(context) or self.profile(context)
        directories = self._directories if contacts is None else self.directories(contacts)
        return Scope(profile.detector, profile.treatments, directories, None, None, profile.declarations)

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

    @contextmanager
    def audited(self, operation: str, tally: Tally, request_id: str | None = None) -> Iterator[None]:
        try:
            yield
        except Exception:
            tally.failed = True
            raise
        finally:
            self.audit(operation, tally, request_id)
