"""Masks one request of a conversation, which knows more than a lone text does."""

from collections.abc import Iterable, Iterator

from presidio_co.entities import stand_in
from presidio_co.masking.anonymized import Anonymized
from presidio_co.masking.masker import Masker
from presidio_co.masking.overlaps import unions
from presidio_co.masking.request import Request
from presidio_co.masking.treatment import Treatment
from presidio_co.policy.model import EntityPolicy
from presidio_co.recognizers.core.passage import NO_HINT, Finding, Hint, Scan
from presidio_co.tally import Tally
from presidio_co.turn.known_values import KnownValues
from presidio_co.turn.mentions import LITERAL, Mention, find_mentions, prefix_of
from presidio_co.vault.base import Scope

_AS_LITERAL = Treatment(LITERAL, EntityPolicy(operator="tokenize"))


class CachedTokens:
    """A scope's tokens for the length of one request, so that a long history costs few trips to the vault."""

    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self.issued = scope.issued()
        self._reserved: set[str] = set()
        self._by_identity: dict[str, str] = {}

    def issue(self, prefix: str, identity: str, value: str) -> str:
        if identity not in self._by_identity:
            self._by_identity[identity] = token = self._scope.issue(prefix, identity, value)
            self.issued.setdefault(token, value)
        return self._by_identity[identity]

    def reserve(self, token: str) -> None:
        if token not in self.issued and token not in self._reserved:
            self._scope.reserve(token)
            self._reserved.add(token)
            if (value := self._scope.lookup(token)) is not None:  # Another process was first.
                self.issued[token] = value

    def lookup(self, token: str) -> str | None:
        return self.issued.get(token)


class TurnMasker(Masker):
    """Adds to a policy's masker the values seen earlier, the previous message, and tokens that are not ours."""

    def __init__(self, masker: Masker, tokens: CachedTokens) -> None:
        self.settings, self.model, self.cascade = masker.settings, masker.model, masker.cascade
        self.treatments = {LITERAL: _AS_LITERAL, **masker.treatments}
        self.previous = NO_HINT
        """The context of a text that stands under no key."""
        self.tokens_are_ours = False
        self.literals = 0
        """How many tokens were set aside as someone else's text."""
        self._prefixes = {stand_in(name).prefix for name in self.treatments}
        self._known = KnownValues()
        types = {stand_in(name).prefix: name for name in reversed(masker.treatments) if self._tokenizes(name)}
        for token, value in tokens.issued.items():
            if entity_type := types.get(prefix_of(token)):
                self._known.add(entity_type, value)

    def scan(self, text: str, request: Request, hint: Hint = NO_HINT) -> Scan:
        scan = super().scan(text, request, self.previous if hint is NO_HINT else hint)
        hidden, shown = [], []
        for finding in scan.findings:
            if self.treatments[finding.entity_type].policy.hides:
                hidden.append(finding)
                self._known.add(finding.entity_type, text[finding.start : finding.end])
            else:
                shown.append(finding)
        mentions = [mention for mention in find_mentions(text) if mention.prefix in self._prefixes]
        in_a_token = _offsets(mentions)
        known = [finding for finding in self._known.find(text) if finding.start not in in_a_token]
        if not (more := [*known, *self._literals(mentions, request)]):
            return scan
        taken = _offsets(more)
        shown, doubts = (
            [span for span in spans if taken.isdisjoint(_offsets([span]))] for spans in (shown, scan.doubts)
        )
        return Scan(sorted(_merged(hidden + more) + shown), doubts)

    def decide(self, text: str, scan: Scan, tally: Tally) -> list[Finding]:
        literals = [finding for finding in scan.findings if finding.entity_type == LITERAL]
        self.literals += len(literals)
        personal = [finding for finding in scan.findings if finding.entity_type != LITERAL]
        return sorted([*super().decide(text, Scan(personal, scan.doubts), tally), *literals])

    def apply(self, text: str, scan: Scan, request: Request) -> Anonymized:
        """A literal is no personal data, so the audit does not count it as a redaction."""
        redacted = request.tally.redacted
        masked = super().apply(text, scan, request)
        request.tally.redacted = redacted or any(
            item.entity_type != LITERAL and item.operator != "keep" for item in masked.items
        )
        return masked

    def _literals(self, mentions: list[Mention], request: Request) -> Iterator[Finding]:
        """A token with no value yet is reserved and travels as it is. One with a value must not be repeated."""
        for start, end, _, token in mentions:
            request.tokens.reserve(token)
            if not self.tokens_are_ours and request.tokens.lookup(token) is not None:
                yield Finding(start, end, LITERAL, 1.0, "conversation: typed token")

    def _tokenizes(self, entity_type: str) -> bool:
        policy = self.treatments[entity_type].policy
        return policy.hides and policy.operator == "tokenize"


def _offsets(spans: Iterable[Finding | Mention]) -> set[int]:
    return {at for span in spans for at in range(span.start, span.end)}


def _merged(findings: list[Finding]) -> list[Finding]:
    """Overlapping spans become one, of the first one's type. Of equal spans, the one listed first wins."""
    joined = unions(findings, lambda finding: (-finding.start, finding.end))
    return [first._replace(end=end) for _, end, first in joined]
