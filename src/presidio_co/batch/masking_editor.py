"""The editor that masks. It is all that a worker process runs."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from presidio_co.audit import Event
from presidio_co.batch.coverage import Coverage
from presidio_co.batch.document import Chunk, Editor
from presidio_co.batch.pending_tokens import PendingTokens
from presidio_co.batch.text_file import tokens_in
from presidio_co.errors import Blocked, PresidioCoError
from presidio_co.masking.batch import Batch
from presidio_co.masking.edits import Edit, changing
from presidio_co.masking.field import Field, Path
from presidio_co.masking.json_text import through_json
from presidio_co.masking.scope import Scope
from presidio_co.masking.tenant import Tenant
from presidio_co.policy.model import Policy
from presidio_co.recognizers.names.directory import Directory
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
    original: str = ""
    """With a vault: the chunk with only those edits that cannot be undone."""
    coverage: Coverage = field(default_factory=Coverage)
    pending: PendingTokens | None = None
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
        self.coverage.add(other.coverage)
        self.counts += other.counts
        self.records += other.records
        self.records_to_review += other.records_to_review
        self.fields_met |= other.fields_met


class Task(NamedTuple):
    chunk: Chunk
    file_id: str
    is_one_record: bool = False
    keeps_original: bool = False


class Engine:
    """Built once in each process."""

    def __init__(self, options: MaskingOptions) -> None:
        self.options = options
        self._events: list[Event] = []
        self._tenant = Tenant(options.policy, self._events.append if options.audited else None, options.context)
        self.profile = self._tenant.profile()
        self.directories = self._tenant.directories(options.contacts)

    def __call__(self, task: Task) -> Masked:
        chunk = task.chunk
        editor = _Masking(self, task)
        masked = editor.masked
        try:
            masked.text = editor.run(chunk)
            if task.keeps_original:
                masked.original = chunk.rewritten(_Replaying(editor.irreversible))
        except PresidioCoError as error:
            masked.error, masked.place = error, editor.place
            if not masked.tally.failed:
                editor.account(Tally(failed=True))
        return masked

    def __reduce__(self) -> tuple[type["Engine"], tuple[MaskingOptions]]:
        return Engine, (self.options,)

    def events(self, tally: Tally, request_id: str) -> list[str]:
        """The lines of the audit file, if there is one."""
        self._tenant.audit("anonymize", tally, request_id)
        return [json.dumps(self._events.pop())] if self._events else []


class Scoped(Editor):
    """Gives each record of one chunk its scope, so that masking and reviewing read it alike."""

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.batch = Batch(engine.options.include, engine.options.skip, in_sequence=True)
        self._directories = engine.directories

    def run(self, chunk: Chunk) -> str:
        self.engine.profile.detector.read_ahead(_texts_of(chunk), self.batch)
        return chunk.rewritten(self)

    def scope(self, tokens: PendingTokens | None = None) -> Scope:
        return self.engine.profile.scope(self._directories, tokens, self.batch)

    def must_read(self, path: Path) -> bool:
        return self.scope().reads(path)

    def overhear(self, fields: Sequence[Field]) -> None:
        with suppress(PresidioCoError):  # The record's own chunk reports it, with its place.
            self.scope().find(fields)

    def add_contacts(self, names: tuple[str, ...]) -> None:
        self._directories = (*self._directories, _directory_of(names))


class _Masking(Scoped):
    def __init__(self, engine: Engine, task: Task) -> None:
        super().__init__(engine)
        self._is_one_record, self._file_id = task.is_one_record, task.file_id
        self._keeps_original = task.keeps_original
        self.irreversible: list[list[list[Edit]]] = []
        pending = PendingTokens() if task.is_one_record or engine.options.reversible else None
        self.masked = Masked(pending=pending, fields_met=self.batch.met)

    def edit(self, fields: Sequence[Field]) -> Sequence[Sequence[Edit]]:
        scope = self.scope(self.masked.pending)
        scope.masks_blocked = scope.tally.failed = True
        try:
            edits = through_json(fields, lambda inner: self._mask(scope, inner))
            if scope.tally.decision == "block" and not self.engine.options.mask_blocked:
                self._refuse(scope, fields, edits)
            scope.tally.failed = False
        finally:
            self.account(scope.tally)
        return edits

    def account(self, tally: Tally) -> None:
        masked = self.masked
        if tally.counts:
            masked.counts.update(tally.counts)
        if self._is_one_record:
            masked.tally = tally
            return
        masked.tally.failed = tally.failed
        masked.records += 1
        masked.records_to_review += tally.decision == "review"
        if self.engine.options.audited:
            masked.events += self.engine.events(tally, f"{self._file_id}, {self.place}")

    def _mask(self, scope: Scope, fields: Sequence[Field]) -> list[list[Edit]]:
        changes, note = [], self.masked.coverage.note
        for each, edits in zip(fields, scope.mask(fields), strict=True):
            changes.append(changing(each.text, edits) if edits else [])
            if each.path and not each.is_key and each.text:
                note(each.path, 1, bool(edits))
        if self._keeps_original:
            self.irreversible.append([[edit for edit in edits if edit.operator != "tokenize"] for edits in changes])
        if not self.engine.options.reversible:
            return changes
        return list(map(self._with_typed_tokens, fields, changes))

    def _refuse(self, scope: Scope, fields: Sequence[Field], edits: Sequence[Sequence[Edit]]) -> None:
        for each, its_edits in zip(fields, edits, strict=True):
            starts = [edit.start for edit in its_edits if edit.finding and edit.finding.entity_type in scope.blocked]
            if starts and each.line:
                self.place = f"line {each.line + each.text.count(chr(10), 0, starts[0])}"
                break
        raise Blocked(scope.blocked)

    def _with_typed_tokens(self, each: Field, edits: list[Edit]) -> list[Edit]:
        pending, text = self.masked.pending, each.text
        if not (pending and ("C-" in text or "[" in text) and any(tokens_in(text))):
            return edits
        first, last = each.window or (0, len(text))
        gaps = zip([first, *(edit.end for edit in edits)], [*(edit.start for edit in edits), last], strict=True)
        typed = [
            Edit(*token.span(), pending.keep_typed(token[0])) for gap in gaps for token in TOKEN.finditer(text, *gap)
        ]
        return sorted([*edits, *typed], key=lambda edit: edit.start)


class _Replaying(Editor):
    defuses_formulas = False

    def __init__(self, edits_by_record: list[list[list[Edit]]]) -> None:
        self._edits = iter(edits_by_record)

    def edit(self, fields: Sequence[Field]) -> Sequence[Sequence[Edit]]:
        return through_json(fields, lambda _: next(self._edits))


class _Gathering(Editor):
    def __init__(self) -> None:
        self.texts: list[str] = []

    def edit(self, fields: Sequence[Field]) -> Sequence[Sequence[Edit]]:
        self.texts += [each.text for each in fields if not each.is_key]
        return [()] * len(fields)


def _texts_of(chunk: Chunk) -> Iterator[str]:
    """For the model to read in one batch. Without a model it is never started."""
    gathering = _Gathering()
    with suppress(PresidioCoError):  # Masking meets it again, and knows the place.
        chunk.rewritten(gathering)
    yield from gathering.texts
