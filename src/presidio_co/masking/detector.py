"""A field in, its findings out. It knows no action, operator, token or vault."""

import re
from collections.abc import Iterable, Sequence
from typing import Final

from presidio_co.entities import CREDENTIAL
from presidio_co.masking.allow_list import AllowList
from presidio_co.masking.batch import Batch
from presidio_co.masking.field import Field
from presidio_co.masking.meaning import Meaning
from presidio_co.masking.memo import Memo
from presidio_co.masking.questions import MOST_REMEMBERED
from presidio_co.policy.model import Settings
from presidio_co.recognizers.engine import labels
from presidio_co.recognizers.engine.cascade import Cascade
from presidio_co.recognizers.engine.findings import Finding, Scan
from presidio_co.recognizers.engine.folded import NO_HINT, Hint
from presidio_co.recognizers.generic.tenant_pattern import TenantPatternRecognizer
from presidio_co.recognizers.names.directory import Directory
from presidio_co.recognizers.names.model import ModelNameRecognizer
from presidio_co.recognizers.order import build_rules

_FORMATTED: Final = re.compile(r" *(?P<number>(?P<whole>\d{1,3}(?:[.,]\d{3}){2,5}|\d{7,16}(?=[.,]))(?:[.,]00?)?) *")


class Detector:
    """Holds no text of any request. Threads can share it."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.model = ModelNameRecognizer() if settings.use_model else None
        self.is_allowed = AllowList(settings.allow) if settings.allow else None
        patterns = [TenantPatternRecognizer(**pattern.model_dump()) for pattern in settings.patterns]
        rules = build_rules(settings.recognizers, patterns, self.model, spare_money=settings.spare_money)
        self._thresholds = {name: settings.for_entity(name).threshold for name in settings.entity_types}
        # A card's rule takes its security code, and no other secret.
        self._sought = {
            kind
            for rule in rules
            for kind in rule.supported_entities
            if kind != CREDENTIAL or len(rule.supported_entities) == 1
        }
        self.cascade = Cascade(rules, self._thresholds, self.is_allowed, settings.tagger)
        self._memo = Memo()

    def __reduce__(self) -> tuple[object, ...]:
        return Detector, (self._settings,)

    def read_ahead(self, texts: Iterable[str], batch: Batch) -> None:
        """The model is much faster on many texts at once."""
        if self.model:
            batch.model_names = self.model.read(texts)

    def scan(self, field: Field, directories: Sequence[Directory], batch: Batch) -> Scan | None:
        """None for a field that must stay as it is, even where it repeats a known value."""
        text = field.text
        if field.path and not batch.covers(field.path):
            return None
        if field.is_key:
            return self._scan_key(text, directories, batch)
        if field.cue is not None:
            return self._scan(text, directories, Hint(field.cue, field.question), batch, is_prose=bool(field.cue))
        meaning = batch.meaning_of(field.path) if field.path else None
        if meaning and meaning.is_nobodys(text):
            return None
        if not (turn := batch.questions.dialogue_of(field, meaning)):
            hint = meaning.hint if meaning else Hint("", field.question) if field.question else NO_HINT
            return self._scan_value(text, directories, hint, meaning, batch)
        dialogue, role, question = turn
        hint = Hint(meaning.key if meaning else "", question)
        scan = self._scan_value(text, directories, hint, meaning, batch)
        scan.findings, more = dialogue.amended(text, role, scan.findings)
        if more := [found for found in more if self._counts(text, found)]:
            scan = scan.with_more(more, scan.findings)
        dialogue.hear(text, role, scan.findings)
        return scan

    def _counts(self, text: str, found: Finding) -> bool:
        """A dialogue adds only what the policy's own rules would have been allowed to."""
        is_sought = found.entity_type in self._sought and found.score >= self._thresholds[found.entity_type]
        return is_sought and not (self.is_allowed and self.is_allowed(text, found))

    def _scan_value(
        self, text: str, directories: Sequence[Directory], hint: Hint, meaning: Meaning | None, batch: Batch
    ) -> Scan:
        formatted = _FORMATTED.fullmatch(text) if meaning and meaning.is_personal_number else None
        if not formatted or formatted["whole"].endswith("000"):  # A `Nequi` column may hold payments.
            return self._scan(text, directories, hint, batch)
        # A spreadsheet formats a phone as it would a price. Under its key it is read as plain digits.
        scan = self._scan(re.sub(r"\D", "", formatted["whole"]), directories, hint, batch)
        return Scan(
            _first_at(formatted.span("number"), scan.findings), _first_at(formatted.span("number"), scan.doubts)
        )

    def _scan(
        self, text: str, directories: Sequence[Directory], hint: Hint, batch: Batch, is_prose: bool = True
    ) -> Scan:
        key = self._memo.key_of(text, hint.key, hint.question, directories) if batch.is_history and is_prose else None
        if not (key and (scan := self._memo.recall(key))):
            model_names = batch.model_names.get(text) if batch.model_names else None
            scan = self.cascade.scan(text, directories, hint, model_names, is_prose)
            if key:
                self._memo.keep(key, scan)
        scan.holds_amounts = hint is not NO_HINT and hint.label.kind == labels.MONEY
        return scan

    def _scan_key(self, key: str, directories: Sequence[Directory], batch: Batch) -> Scan | None:
        is_field_name = key.replace("_", "").isalpha() and not key.istitle()
        if is_field_name and not (
            directories and any(directory.spelling_of(key.replace("_", " ")) for directory in directories)
        ):
            return None
        if key in batch.plain_keys:
            return Scan([], [])
        scan = self._scan(key, directories, NO_HINT, batch, is_prose=False)
        if not scan.findings and len(batch.plain_keys) < MOST_REMEMBERED:
            batch.plain_keys.add(key)
        return Scan(scan.findings, scan.doubts if scan.findings else [])


def _first_at(span: tuple[int, int], findings: list[Finding]) -> list[Finding]:
    return [finding.at(*span) for finding in findings[:1]]
