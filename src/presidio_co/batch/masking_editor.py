"""The editor that masks. It is all that a worker process runs."""

import json
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache

from presidio_co.audit import Event
from presidio_co.batch.document import Chunk, Editor
from presidio_co.batch.ledger import Ledger
from presidio_co.batch.text_file import tokens_in
from presidio_co.entities import CONTACT
from presidio_co.errors import Blocked, LimitError, PresidioCoError
from presidio_co.masking.allow_list import AllowList
from presidio_co.masking.edits import Edit, Path
from presidio_co.masking.fields import Fields
from presidio_co.masking.records import RecordMasker
from presidio_co.masking.request import Request
from presidio_co.masking.tenant import Tenant
from presidio_co.policy.model import Policy
from presidio_co.recognizers.core.passage import Finding, Hint, Passage, Scan
from presidio_co.recognizers.directory import Directory
from presidio_co.tally import Tally
from presidio_co.text.tokens import TOKEN

_directory_of = lru_cache(maxsize=1)(Directory)


@dataclass(frozen=True, repr=False)
class MaskingOptions:
    policy: Policy
    context: str | None = None
    contacts: Directory | None = None
    include: Sequence[str] | None = None
    skip: Sequence[str] = ()
    mask_blocked: bool = False
    reversible: bool = False
    """Whether a vault keeps the tokens."""
    audited: bool = False


@dataclass(repr=False)
class Masked:
    """What comes back from a chunk."""

    text: str = ""
    ledger: Ledger | None = None
    tally: Tally = field(default_factory=Tally)
    """Of the whole chunk, if its file is one record."""
    counts: Counter[str] = field(default_factory=Counter)
    records: int = 0
    records_to_review: int = 0
    events: list[str] = field(default_factory=list)
    fields_met: set[str] = field(default_factory=set)
    error: PresidioCoError | None = None
    place: str = ""

    def add(self, other: "Masked") -> None:
        """Sums the figures, and keeps no text."""
        self.tally.add(other.tally)
        self.counts += other.counts
        self.records += other.records
        self.records_to_review += other.records_to_review
        self.fields_met |= other.fields_met


class Engine:
    """Built once in each process."""

    def __init__(self, options: MaskingOptions) -> None:
        self.options = options
        self._events: list[Event] = []
        self._tenant = Tenant(options.policy, self._events.append if options.audited else None, options.context)
        self.masker = self._tenant.masker()
        self.directories = self._tenant.directories(options.contacts)
        self.is_allowed = AllowList(self.masker.settings.allow) if self.masker.settings.allow else None

    def __call__(self, task: tuple[Chunk, bool, str]) -> Masked:
        chunk, is_one_record, file_id = task
        editor = _Masking(self, is_one_record, file_id)
        masked = editor.masked
        try:
            if self.masker.model:
                editor.model_names = self.masker.read_ahead(_texts_of(chunk))
            masked.text = chunk.rewritten(editor)
        except PresidioCoError as error:
            masked.error = error
        editor.finish_record()
        return masked

    def __reduce__(self) -> tuple[type["Engine"], tuple[MaskingOptions]]:
        return Engine, (self.options,)

    def events(self, tally: Tally, request_id: str) -> list[str]:
        """The lines of the audit file, if there is one."""
        self._tenant.audit("anonymize", tally, request_id)
        return [json.dumps(self._events.pop())] if self._events else []


class _Masking(Editor):
    def __init__(self, engine: Engine, is_one_record: bool, file_id: str) -> None:
        options = engine.options
        self._engine, self._is_one_record, self._file_id = engine, is_one_record, file_id
        fields = Fields(options.include, options.skip)
        self._records = RecordMasker(engine.masker, fields, in_sequence=True)
        self._directories = engine.directories
        self._request: Request | None = None
        self.masked = Masked(ledger=Ledger() if is_one_record or options.reversible else None, fields_met=fields.met)
        self.model_names: dict[str, list[tuple[int, int]]] = {}

    def start(self, place: str) -> None:
        if not self._is_one_record:
            self.finish_record()
        self.masked.place = place
        if not self._request:
            self._request = Request(
                self._directories, self.masked.ledger, mask_blocked=self._engine.options.mask_blocked
            )
            self._request.model_names = self.model_names

    def finish_record(self) -> None:
        if not self._request:
            return
        masked, tally, self._request = self.masked, self._request.tally, None
        tally.failed = masked.error is not None
        if tally.counts:
            masked.counts.update(tally.counts)
        if self._is_one_record:
            masked.tally = tally
            return
        masked.records += 1
        masked.records_to_review += tally.decision == "review"
        if self._engine.options.audited:
            masked.events += self._engine.events(tally, f"{self._file_id}, {masked.place}")

    def value(self, text: str, path: Path = (), key: str | None = None, previous: str = "") -> Sequence[Edit]:
        assert self._request
        hint = Hint(key or "", previous) if key is not None or previous else None
        return self._with_typed_tokens(text, self._records.value_edits(self._request, text, path, hint))

    def foresee(self, text: str, path: Path = (), key: str | None = None) -> Sequence[Edit]:
        assert self._request
        return self._records.foresee(self._request, text, path, key)

    def overhear(self, text: str, path: Path = (), key: str | None = None) -> None:
        with suppress(LimitError):  # The record's own chunk reports it, with its place.
            self._records.overhear(text, path, key)

    def key(self, text: str, path: Path) -> Sequence[Edit]:
        assert self._request
        return self._with_typed_tokens(text, self._records.key_edits(self._request, text, path))

    def prose(self, text: str, start: int, end: int, line: int) -> Sequence[Edit]:
        self.start(f"line {line}")
        assert self._request
        scan = self._engine.masker.scan(text, self._request)
        findings, doubts = _within(scan.findings, start, end), _within(scan.doubts, start, end)
        try:
            edits = self._records.edits(self._request, text, Scan(findings, doubts))
        except Blocked as blocked:
            first = next(finding for finding in findings if finding.entity_type in blocked.entity_types)
            self.masked.place = f"line {line + text.count(chr(10), start, first.start)}"
            raise
        return [edit for edit in self._with_typed_tokens(text, edits) if start <= edit.start and edit.end <= end]

    def add_contacts(self, names: tuple[str, ...]) -> None:
        self._directories = (*self._directories, _directory_of(names))

    def contact(self, name: str) -> Sequence[Edit]:
        assert self._request
        finding = Finding(0, len(name), CONTACT, 1.0, "contact: sender")
        is_allowed = self._engine.is_allowed
        if is_allowed and is_allowed(passage := Passage(name), finding._replace(end=len(passage.text))):
            return ()
        # Where the policy keeps contacts, a sender that is a phone is still a phone.
        return self._records.edits(self._request, name, Scan([finding], [])) or self.value(name)

    def _with_typed_tokens(self, text: str, edits: Sequence[Edit]) -> Sequence[Edit]:
        ledger = self.masked.ledger
        if not (ledger and self._engine.options.reversible and ("C-" in text or "[" in text) and any(tokens_in(text))):
            return edits
        typed = [
            Edit(*token.span(), ledger.keep_typed(token[0]))
            for start, end in zip(
                [0, *(edit.end for edit in edits)], [*(edit.start for edit in edits), len(text)], strict=True
            )
            for token in TOKEN.finditer(text, start, end)
        ]
        return sorted([*edits, *typed])


def _within(spans: list[Finding], start: int, end: int) -> list[Finding]:
    return [
        span._replace(start=max(span.start, start), end=min(span.end, end))
        for span in spans
        if span.start < end and span.end > start
    ]


class _Gathering(Editor):
    """Notes the texts that the model should read in one batch."""

    def __init__(self) -> None:
        self.texts: list[str] = []

    def value(self, text: str, path: Path = (), key: str | None = None, previous: str = "") -> Sequence[Edit]:
        self.texts.append(text)
        return ()


def _texts_of(chunk: Chunk) -> list[str]:
    gathering = _Gathering()
    with suppress(PresidioCoError):  # Masking meets it again, and knows the place.
        chunk.rewritten(gathering)
    return gathering.texts
