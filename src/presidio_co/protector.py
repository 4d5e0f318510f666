"""The main way in."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

from presidio_analyzer import RecognizerResult

from presidio_co.audit import AuditTarget, sink_for
from presidio_co.conversation.conversation import Conversation
from presidio_co.errors import InputError, PresidioCoError
from presidio_co.limits import check_text
from presidio_co.masking.anonymized import Anonymized
from presidio_co.masking.batch import Batch
from presidio_co.masking.field import Field
from presidio_co.masking.records import mask_record, texts_in
from presidio_co.masking.tenant import Profile, Tenant
from presidio_co.policy.loader import PolicySource, load_policy
from presidio_co.policy.model import Policy
from presidio_co.recognizers.engine.rule import as_result
from presidio_co.recognizers.names.directory import Contacts, Directory
from presidio_co.tally import Tally
from presidio_co.vault.base import Vault
from presidio_co.vault.memory import MemoryVault

_MODEL_BATCH_SIZE = 256


class Protector:
    """Protects one tenant's text. Build it once; threads can share it.

    `policy` is a bundled name, a YAML path, a mapping or a `Policy`. `audit` is a callable, a logger or the path of
    a JSON Lines file. `context` names the policy's overrides to use where a call names none. `vault` keeps the
    conversations; by default it is this protector's own `MemoryVault`.
    """

    def __init__(
        self,
        policy: PolicySource = "default",
        *,
        audit: AuditTarget | None = None,
        context: str | None = None,
        vault: Vault | None = None,
    ) -> None:
        self._tenant = Tenant(load_policy(policy), None if audit is None else sink_for(audit), context)
        if isinstance(vault, str):
            raise InputError("vault takes a MemoryVault or a RedisVault; for a URL, pass RedisVault(url)")
        self._vault = MemoryVault() if vault is None else vault

    @property
    def policy(self) -> Policy:
        return self._tenant.policy

    def analyze(
        self,
        text: str,
        *,
        contacts: Contacts | None = None,
        entities: Iterable[str] | None = None,
        context: str | None = None,
    ) -> list[RecognizerResult]:
        """What would be masked, sorted and disjoint. `entities` filters the results; every rule still runs."""
        wanted = set(entities or ())
        self._tenant.profile(context).check_entity_types(wanted)
        (findings,) = self._tenant.scope(context, contacts).hidden([Field(check_text(text))])
        chosen = [found for found in findings if not wanted or found.entity_type in wanted]
        return [as_result(found, "presidio-co", "presidio-co") for found in chosen]

    def anonymize(
        self, text: str, *, contacts: Contacts | None = None, context: str | None = None, request_id: str | None = None
    ) -> Anonymized:
        """Masks one text and keeps nothing, so its tokens cannot be undone."""
        scope = self._tenant.scope(context, contacts)
        if not self._tenant.is_audited:
            return scope.anonymize(check_text(text))
        with self._tenant.audited("anonymize", scope.tally, request_id):
            return scope.anonymize(check_text(text))

    def anonymize_batch(
        self,
        items: Iterable[Any],
        *,
        contacts: Contacts | None = None,
        include: Iterable[str] | None = None,
        skip: Iterable[str] = (),
        context: str | None = None,
    ) -> Iterator[Any]:
        """Masks strings or nested records, lazily and in order. Tokens are numbered afresh for each item.

        A bad or blocked item raises, with its `position` on the error.
        """
        if hasattr(type(items), "columns"):  # Iterating over a frame gives its columns.
            module = "spark" if hasattr(type(items), "sparkSession") else "pandas"
            raise InputError(f"for a {module} DataFrame, use presidio_co.batch.{module}.anonymize_dataframe")
        if isinstance(items, str | bytes | Mapping) or not isinstance(items, Iterable):
            raise InputError("a batch is a list or an iterator of items; wrap a single item in a list")
        profile, directories = self._tenant.profile(context), self._tenant.directories(contacts)
        return self._mask_each(enumerate(items), profile, directories, Batch(include, skip))

    def conversation(
        self,
        id: str | None = None,
        *,
        contacts: Contacts | None = None,
        context: str | None = None,
        create: bool = True,
        subject: str | None = None,
    ) -> Conversation:
        """Without an id, the conversation is deleted when it closes. With one, it is resumed if it is still live.

        If it is not, it starts afresh or, with `create=False`, raises `NotInVault`.
        `subject` says whose it is, for `erase`.
        """
        return Conversation(
            self._tenant, self._vault, id, contacts=contacts, context=context, create=create, subject=subject
        )

    def erase(self, subject: str, *, request_id: str | None = None) -> int:
        """Deletes this tenant's conversations that named the subject, and says how many there were."""
        with self._tenant.audited("erase", tally := Tally(), request_id):
            tally.deleted = self._vault.erase(self.policy.tenant, subject)
        return tally.deleted

    def _mask_each(
        self, numbered: Iterator[tuple[int, Any]], profile: Profile, directories: Sequence[Directory], batch: Batch
    ) -> Iterator[Any]:
        while chunk := list(islice(numbered, _MODEL_BATCH_SIZE if profile.detector.model else 1)):
            profile.detector.read_ahead((text for _, item in chunk for text in texts_in(item)), batch)
            for position, item in chunk:
                scope = profile.scope(directories, batch=batch)
                try:
                    with self._tenant.audited("anonymize", scope.tally):
                        masked = mask_record(scope, item)
                except PresidioCoError as error:
                    error.position = position
                    raise
                yield masked

    def __repr__(self) -> str:
        return f"Protector(tenant={self.policy.tenant!r})"
