"""Anonymizes files. This process reads, numbers the tokens and writes; the masking can go to others."""

import uuid
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from presidio_co.batch.document import Chunk, Document, Editor
from presidio_co.batch.format_names import Format
from presidio_co.batch.job import Job, OnProgress, Report
from presidio_co.batch.masking_editor import Engine, Masked, MaskingOptions
from presidio_co.batch.opening import open_document
from presidio_co.batch.transfers import Plan, Transfer
from presidio_co.batch.workers import in_order
from presidio_co.errors import InputError, PresidioCoError
from presidio_co.masking.field import Field
from presidio_co.vault.file import FileVault
from presidio_co.vault.token_map import Tokens

NO_VAULT = "without --vault the tokens cannot be undone, and their numbers restart for each record"


@dataclass(eq=False, repr=False)
class _File:
    transfer: Transfer
    id: str
    """For audit events. A file's name may be a customer's."""
    document: Document | None = None
    typed_tokens: Iterable[str] = ()
    total: Masked = field(default_factory=Masked)
    is_abandoned: bool = False


class _Mark(NamedTuple):
    """An empty chunk. It opens each file, and keeps a reader's error in its place among the results."""

    error: PresidioCoError | None = None

    def rewritten(self, editor: Editor) -> str:
        if self.error:
            raise self.error
        return ""


_Step = tuple[_File, float]


class Anonymizing(Job):
    def __init__(
        self,
        plan: Plan,
        format: Format | None,
        options: MaskingOptions,
        vault: Tokens | None,
        audit: Path | None,
        on_progress: OnProgress,
    ) -> None:
        super().__init__(plan, on_progress)
        self._format, self._options, self._vault, self._audit = format, options, vault, audit
        self._engine = Engine(options)
        self._fields_met: set[str] = set()

    def run(self, processes: int) -> Report:
        if self._audit:
            self._audit.touch()
        with closing(in_order(self._engine, self._tasks(), processes)) as results:
            for file, steps in groupby(results, key=lambda result: result[0][0]):
                with self.attempting(file.transfer):
                    self._write(file, steps)
                file.is_abandoned = True
        self._warn()
        return self.report

    def _tasks(self) -> Iterator[tuple[_Step, tuple[Chunk, bool, str]]]:
        job_id = uuid.uuid4()
        for number, transfer in enumerate(self.plan.transfers, 1):
            file = _File(transfer, f"{job_id}, file {number}")
            try:
                with transfer.reading() as source:
                    document = open_document(source, transfer.suffix, self._format)
                    if self._vault or document.is_one_record:
                        file.typed_tokens = document.typed_tokens()
                    file.document = document
                    yield (file, 0), (_Mark(), False, file.id)
                    for chunk in document.chunks():
                        if file.is_abandoned:
                            break
                        yield (file, document.progress), (chunk, document.is_one_record, file.id)
            except (PresidioCoError, OSError) as error:
                problem = InputError(error.strerror) if isinstance(error, OSError) else error
                yield (file, 1), (_Mark(problem), False, file.id)

    def _write(self, file: _File, steps: Iterator[tuple[_Step, Masked]]) -> None:
        _, opening = next(steps)
        if not (document := file.document):
            raise opening.error or AssertionError
        with ExitStack() as stack:
            tokens = self._vault or (stack.enter_context(FileVault(None)) if document.is_one_record else None)
            if tokens:
                for token in file.typed_tokens:
                    tokens.reserve(token)
            if document.is_one_record:
                stack.callback(lambda: self._record(self._engine.events(file.total.tally, file.id)))
            output = stack.enter_context(file.transfer.writing())
            file.total.tally.failed = True
            document.write(self._settled(file, steps, tokens), output)
            self._check_fields(file, document)
            if isinstance(self._vault, FileVault):
                self._vault.commit()  # Before the output appears: no token leaves that cannot be undone.
            file.total.tally.failed = False
        report, total = self.report, file.total
        report.counts += total.counts
        report.records += total.records + document.is_one_record
        report.records_to_review += total.records_to_review + (total.tally.decision == "review")
        report.warnings += [f"{file.transfer.name}: {warning}" for warning in document.warnings]

    def _settled(self, file: _File, steps: Iterator[tuple[_Step, Masked]], tokens: Tokens | None) -> Iterator[str]:
        for (_, progress), masked in steps:
            self._record(masked.events)
            file.total.add(masked)
            if masked.error:
                self.place = masked.place
                raise masked.error
            yield masked.pending.settle(masked.text, tokens) if masked.pending and tokens else masked.text
            self.advance(file.transfer, progress)

    def _check_fields(self, file: _File, document: Document) -> None:
        """A misspelt --include would let a whole column through."""
        self._fields_met |= file.total.fields_met
        missing = [name for name in self._options.include or () if name not in file.total.fields_met]
        has_others = self.plan.is_folder and file.total.fields_met
        if missing and document.has_fields and file.total.records and not has_others:
            raise InputError(f"it has no field {', '.join(missing)}; check --include")

    def _record(self, events: list[str]) -> None:
        if self._audit and events:
            with self._audit.open("ab") as file:
                file.write("".join(f"{event}\n" for event in events).encode())

    def _warn(self) -> None:
        profile, warnings = self._engine.profile, self.report.warnings
        policies = [profile.treatments[entity_type].policy for entity_type in self.report.counts]
        if not self._vault and any(policy.hides and policy.operator == "tokenize" for policy in policies):
            warnings.append(NO_VAULT)
        if self.plan.is_folder:
            missing = [name for name in self._options.include or () if name not in self._fields_met]
            warnings += [f"no file has a field {name}; check --include" for name in missing]
            named = sum(self._has_personal_name(transfer) for transfer in self.plan.transfers)
            if named:
                warnings.append(f"file names are not masked, and {named} of them may hold personal data")

    def _has_personal_name(self, transfer: Transfer) -> bool:
        name = transfer.target.stem
        return "whatsapp" in name.lower() or any(
            self._engine.profile.scope(self._engine.directories).hidden([Field(name)])
        )
