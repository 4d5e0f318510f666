"""Masks related fields together. Every way in ends here, so all of them give the same answer."""

from collections.abc import Callable, Mapping, Sequence
from typing import Final

from presidio_co.errors import Blocked
from presidio_co.masking.anonymized import Anonymized
from presidio_co.masking.batch import Batch
from presidio_co.masking.declarations import Declarations
from presidio_co.masking.detector import Detector
from presidio_co.masking.edits import Edit
from presidio_co.masking.field import Field, Path
from presidio_co.masking.json_text import any_is_json, through_json
from presidio_co.masking.questions import MOST_REMEMBERED
from presidio_co.masking.treatment import Treatment
from presidio_co.policy.model import EntityPolicy
from presidio_co.recognizers.engine.findings import SEPARATOR, Finding, Scan, between_separators
from presidio_co.recognizers.engine.known_values import KnownValues
from presidio_co.recognizers.names.directory import Directory
from presidio_co.tally import Tally
from presidio_co.text.tokens import LITERAL, TOKEN
from presidio_co.vault.token_map import TokenMap, Tokens

_AS_LITERAL: Final = Treatment(LITERAL, EntityPolicy(operator="tokenize"))


class Scope:
    """What related fields share: contacts, known values, tokens, and the tally of one audit event.

    A record gets a new one. A conversation fills its own from the vault.
    """

    def __init__(
        self,
        detector: Detector,
        treatments: Mapping[str, Treatment],
        directories: Sequence[Directory],
        tokens: Tokens | None = None,
        batch: Batch | None = None,
        declarations: Declarations | None = None,
    ) -> None:
        self._detector = detector
        self._tokens = tokens
        self._declarations = declarations
        self._known: KnownValues | None = None
        self.treatments = treatments
        self.directories = directories
        self.batch = batch or Batch()
        self.tally = Tally()
        self.blocked: tuple[str, ...] = ()
        """The types for which the policy refuses these fields."""
        self.masks_blocked = False
        """Whether it masks what the policy blocks instead of raising, for clients that let text through on an error."""
        self.literals_in: Callable[[str], list[Finding]] | None = None
        """Finds the tokens that someone typed and that already stand for a value."""
        self.whole_value: Callable[[Finding, str], str] | None = None
        """What a token stands for, where the text has only the last piece of a value."""

    @property
    def tokens(self) -> Tokens:
        if self._tokens is None:
            self._tokens = TokenMap()
        return self._tokens

    @property
    def known(self) -> KnownValues:
        if self._known is None:
            self._known = KnownValues(self._detector.is_allowed)
        return self._known

    def treatment_of(self, found: Finding) -> Treatment:
        if self._declarations is not None and found.rule in self._declarations.by_rule:
            return self._declarations.by_rule[found.rule]
        return self.treatments[found.entity_type]

    def declared(self, path: Path) -> Treatment | None:
        """How the policy treats this key or column, if it says so and the batch covers it."""
        return None if self._declarations is None else self._declarations.by_rule.get(self._rule_for(path))

    def reads(self, path: Path) -> bool:
        declared = self.declared(path)
        return self.batch.covers(path) if declared is None else declared.action != "off"

    def mask(self, fields: Sequence[Field]) -> Sequence[Sequence[Edit]]:
        """The edits of each field. JSON in a field is read as data, so it stays valid and its keys announce."""
        return through_json(fields, self._mask) if any_is_json(fields) else self._mask(fields)

    def anonymize(self, text: str) -> Anonymized:
        return Anonymized(text, self.mask([Field(text)])[0], self.tally.candidates)

    def find(self, fields: Sequence[Field]) -> list[Scan]:
        """What `mask` would act on, whatever each type's action, and what it would leave in doubt."""
        if not any_is_json(fields):
            return self._decide(fields)
        scans = []
        for marks in through_json(fields, self._mark):
            scans.append(scan := Scan([], []))
            for found in [mark.finding.at(mark.start, mark.end) for mark in marks if mark.finding]:
                is_a_doubt = found.score < self.treatment_of(found).policy.threshold
                (scan.doubts if is_a_doubt else scan.findings).append(found)
        return scans

    def hidden(self, fields: Sequence[Field]) -> list[list[Finding]]:
        """What `mask` would hand to an operator."""
        return [self._to_hide(scan) for scan in self.find(fields)]

    def replace(self, text: str, findings: Sequence[Finding]) -> list[Edit]:
        """Runs the operators, in reading order."""
        edits = []
        for finding in findings:
            treatment = _AS_LITERAL if finding.entity_type == LITERAL else self.treatment_of(finding)
            value = text[finding.start : finding.end]
            if self.whole_value and treatment.operator_name == "tokenize":
                value = self.whole_value(finding, value)
            new = treatment.label or treatment.operate(value, self.tokens, self.directories)
            if treatment is not _AS_LITERAL and treatment.operator_name != "keep":
                self.tally.redacted = True
            edits.append(Edit(finding.start, finding.end, new, finding, treatment.operator_name))
        return edits

    def reserve_typed(self, text: str) -> None:
        """What already looks like a token is never issued, or it would restore to another person's value."""
        if "C-" in text or "[" in text:
            for typed in TOKEN.findall(text):
                self.tokens.reserve(typed)

    def _mask(self, fields: Sequence[Field]) -> Sequence[Sequence[Edit]]:
        scans = self._decide(fields)
        if self.tally.decision == "block" and not self.masks_blocked:
            raise Blocked(self.blocked)
        for field in fields:
            self.reserve_typed(field.text)
        return [
            self.replace(field.text, self._to_hide(scans[at])) if scans[at].findings else []
            for at, field in enumerate(fields)
        ]

    def _mark(self, fields: Sequence[Field]) -> Sequence[Sequence[Edit]]:
        spans = [sorted(scan.findings + scan.doubts) for scan in self._decide(fields)]
        return [[Edit(span.start, span.end, "", span) for span in each] for each in spans]

    def _decide(self, fields: Sequence[Field]) -> list[Scan]:
        if self._declarations is None:
            return self._detect(fields)
        declared = [self._as_declared(field) for field in fields]
        others = [field for at, field in enumerate(fields) if declared[at] is None]
        if others or self.literals_in:  # Otherwise nothing could repeat these values. A conversation goes on.
            for at, scan in enumerate(declared):
                if scan:
                    self.known.learn(fields[at].text, scan, self._to_hide(scan))
        detected = iter(self._detect(others))
        return [scan or next(detected) for scan in declared]

    def _rule_for(self, path: Path) -> str:
        rules = self.batch.declared
        if rules is None or len(rules) > MOST_REMEMBERED:
            rules = self.batch.declared = {}
        if path not in rules:
            rules[path] = self._declarations.rule_for(path) if self._declarations and self.batch.covers(path) else ""
        return rules[path]

    def _as_declared(self, field: Field) -> Scan | None:
        """None for a field that is left to the detector."""
        rule = self._rule_for(field.path) if field.path else ""
        if not rule or self._declarations is None:
            return None
        text, treatment = field.text, self._declarations.by_rule[rule]
        value = text.strip()
        if not value or treatment.action == "off":
            return self._settle(field, None)
        if field.is_key or (self.literals_in and self._is_only_tokens(value)):
            return None
        start, is_allowed = text.index(value), self._detector.is_allowed
        whole = Finding(start, start + len(value), treatment.entity_type, 1.0, rule)
        if is_allowed and is_allowed(text, whole):
            return Scan([], [])
        self._tally(treatment)
        return Scan([whole], [])

    def _is_only_tokens(self, value: str) -> bool:
        """As in the arguments that the model wrote for a tool."""
        return all(self.tokens.lookup(word) is not None for word in value.split())

    def _detect(self, fields: Sequence[Field]) -> list[Scan]:
        """Scans every field before it settles any, so that what one announces goes in all."""
        self.batch.questions.start_record()
        if self._detector.model and len(fields) > 1 and not self.batch.model_names:
            self._detector.read_ahead([field.text for field in fields if not field.is_key], self.batch)
        scans = [self._scan(field) for field in fields]
        return [self._settle(field, scans[at]) for at, field in enumerate(fields)]

    def _scan(self, field: Field) -> Scan | None:
        if field.entity_type and self.treatments[field.entity_type].policy.withholds:
            whole, is_allowed = (
                Finding(0, len(field.text), field.entity_type, 1.0, "declared"),
                self._detector.is_allowed,
            )
            scan: Scan | None = Scan([] if is_allowed and is_allowed(field.text, whole) else [whole], [])
        else:
            scan = None if field.is_flag else self._detector.scan(field, self.directories, self.batch)
        if scan and scan.findings:
            if self._known:
                scan.findings = [self._known.retyped(field.text, found) for found in scan.findings]
            self.known.learn(field.text, scan, self._to_hide(scan))
        return scan

    def _settle(self, field: Field, scan: Scan | None) -> Scan:
        text = field.text
        more = self._known.find(text, scan) if self._known and scan else []
        if self.literals_in and not (field.is_key and scan is None):
            more += self.literals_in(text)
        if scan is None:
            scan = Scan([], [])
        if more:
            scan = scan.with_more(self._to_hide(scan), more)
        if field.window:
            scan = scan.within(*field.window)
        if scan.findings and SEPARATOR in text:
            scan = Scan(between_separators(text, scan.findings), scan.doubts)
        if scan.findings or scan.doubts:
            self._count(text, scan)
        return scan

    def _to_hide(self, scan: Scan) -> list[Finding]:
        return [found for found in scan.findings if found.entity_type == LITERAL or self.treatment_of(found).hides]

    def _count(self, text: str, scan: Scan) -> None:
        for found in scan.findings:
            if found.entity_type != LITERAL and (treatment := self.treatments[found.entity_type]).action != "off":
                self._tally(treatment)
                if found.score < treatment.near_threshold:
                    self._report(text, found, masked=treatment.hides)
        for doubt in scan.doubts:
            if self.treatments[doubt.entity_type].action != "off":
                self._report(text, doubt, masked=False)

    def _tally(self, treatment: Treatment) -> None:
        self.tally.count(treatment.entity_type, treatment.action)
        if treatment.action == "block" and treatment.entity_type not in self.blocked:
            self.blocked = (*self.blocked, treatment.entity_type)

    def _report(self, text: str, found: Finding, masked: bool) -> None:
        self.tally.add_candidate(found.entity_type, found.rule, found.score, text[found.start : found.end], masked)
