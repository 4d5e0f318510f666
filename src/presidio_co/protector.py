"""The main way in."""

from collections.abc import Iterable, Iterator
from typing import Any

from presidio_analyzer import RecognizerResult

from presidio_co.audit import AuditTarget, sink_for
from presidio_co.errors import InputError
from presidio_co.limits import check_text
from presidio_co.masking.anonymized import Anonymized
from presidio_co.masking.batch import mask_batch
from presidio_co.masking.records import Fields
from presidio_co.masking.request import Request
from presidio_co.masking.tenant import Tenant
from presidio_co.policy.loader import PolicySource, load_policy
from presidio_co.policy.model import Policy
from presidio_co.recognizers.core.rule import as_result
from presidio_co.recognizers.directory import Contacts
from presidio_co.turn.conversation import Conversation
from presidio_co.vault.base import Vault
from presidio_co.vault.memory import MemoryVault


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
        masker = self._tenant.masker(context)
        wanted = set(entities or masker.treatments)
        masker.check_entity_types(wanted)
        findings = masker.hidden(check_text(text), self._tenant.directories(contacts))
        return [
            as_result(finding, "presidio-co", "presidio-co") for finding in findings if finding.entity_type in wanted
        ]

    def anonymize(
        self, text: str, *, contacts: Contacts | None = None, context: str | None = None, request_id: str | None = None
    ) -> Anonymized:
        """Masks one text and keeps nothing, so its tokens cannot be undone."""
        tenant = self._tenant
        if not tenant.is_audited:
            return tenant.masker(context).mask_alone(check_text(text), tenant.directories(contacts))
        request = Request(tenant.directories(contacts))
        with tenant.audited("anonymize", request.tally, request_id):
            return tenant.masker(context).mask(check_text(text), request)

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
        tenant = self._tenant
        return mask_batch(tenant, tenant.masker(context), items, tenant.directories(contacts), Fields(include, skip))

    def conversation(
        self,
        id: str | None = None,
        *,
        contacts: Contacts | None = None,
        context: str | None = None,
        create: bool = True,
    ) -> Conversation:
        """Without an id, the conversation is deleted when it closes. With one, it is resumed if it is still live.

        If it is not, it starts afresh or, with `create=False`, raises `NotInVault`.
        """
        return Conversation(self._tenant, self._vault, id, contacts=contacts, context=context, create=create)

    def __repr__(self) -> str:
        return f"Protector(tenant={self.policy.tenant!r})"
