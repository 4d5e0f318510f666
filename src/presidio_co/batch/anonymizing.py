"""Anonymizes files. This process reads, numbers the tokens and writes; the masking can go to others."""

import re
import shutil
import uuid
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import IO, NamedTuple

from presidio_co.batch.document import Document, Editor
from presidio_co.batch.format_names import Format
from presidio_co.batch.job import Job, OnProgress, Report
from presidio_co.batch.masking_editor import Engine, Masked, MaskingOptions, Task
from presidio_co.batch.opening import open_document
from presidio_co.batch.originals import Original, digest_of
from presidio_co.batch.text_file import TextFile
from presidio_co.batch.transfers import KEPT_IN_MEMORY, Plan, Transfer
from presidio_co.batch.workers import in_order
from presidio_co.entities import CONTACT
from presidio_co.errors import InputError, PresidioCoError
from presidio_co.masking.edits import edited, moved
from presidio_co.masking.field import Field
from presidio_co.vault.file import FileVault
from presidio_co.vault.token_map import Tokens

NO_VAULT = "without --vault the tokens cannot be undone, and their numbers restart for each record"

_CHAT_TITLE = re.compile(
    r"(?:chat de whatsapp con|whatsapp chat(?: with| -)|conversa do whatsapp com) (?=\S)", re.IGNORECASE
)


@dataclass(eq=False, repr=False)
class _File:
    transfer: Transfer
    id: str
    """For audit events. A file's name may be a customer's."""
    document: Document | None = None
    typed_tokens: Iterable[str] = ()
    total: Masked = field(default_factory=Masked)
    is_abandoned: bool = False
    source: ExitStack = field(default_factory=ExitStack)
    """Keeps the input open until the output is written."""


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
        processes: int,
        on_progress: OnProgress,
    ) -> None:
        super().__init__(plan, on_progress)
        self._format, self._options, self._vault, self._audit = format, options, vault, audit
        self._engine, self._processes = Engine(options), processes
        self._id, self._files = uuid.uuid4(), 0
        self._fields_met: set[str] = set()

    def run(self) -> Report:
        if self._audit:
            self._audit.touch()
        super().run()
        self._warn()
        return self.report

    def process(self, transfers: list[Transfer]) -> None:
        with closing(in_order(self._engine, self._tasks(transfers), self._processes)) as results:
            for file, steps in groupby(results, key=lambda result: result[0][0]):
                with self.attempting(file.transfer), file.source:
                    self._write(file, steps)
                file.is_abandoned = True

    def rename(self, name: str) -> str:
        """WhatsApp names a chat after whoever it is with."""
        scope = self._engine.profile.scope(self._engine.directories, self._vault)
        scope.masks_blocked = True
        start = title.end() if (title := _CHAT_TITLE.match(name)) else 0
        (edits,) = scope.mask([Field(name[start:].replace("_", " "), entity_type=CONTACT if start else "")])
        return edited(name, moved(edits, start))

    def _tasks(self, transfers: list[Transfer]) -> Iterator[tuple[_Step, Task]]:
        for transfer in transfers:
            self._files += 1
            file = _File(transfer, f"{self._id}, file {self._files}")
            try:
                source = file.source.enter_context(transfer.reading())
                document = open_document(source, transfer.suffix, self._format, self._engine.profile.settings.fields)
                if self._vault or document.is_one_record:
                    file.typed_tokens = document.typed_tokens()
                file.document = document
                yield (file, 0), Task(_Mark(), file.id)
                keeps_original = bool(self._vault) and isinstance(document, TextFile)
                chunks = document.chunks()
                while not file.is_abandoned and (chunk := next(chunks, None)) is not None:
                    yield (file, document.progress), Task(chunk, file.id, document.is_one_record, keeps_original)
            except (PresidioCoError, OSError) as error:
                problem = InputError(error.strerror) if isinstance(error, OSError) else error
                yield (file, 1), Task(_Mark(problem), file.id)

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
            if self._vault:
                self._write_and_note(file, document, self._settled(file, steps, tokens), output, self._vault)
            else:
                document.write((text for text, _ in self._settled(file, steps, tokens)), output)
            self._check_fields(file, document)
            if isinstance(self._vault, FileVault):
                self._vault.commit()  # Before the output appears: no token leaves that cannot be undone.
            file.total.tally.failed = False
        report, total = self.report, file.total
        report.counts += total.counts
        report.records += total.records + document.is_one_record
        report.records_to_review += total.records_to_review + (total.tally.decision == "review")
        profile = self._engine.profile
        scope = profile.scope(self._engine.directories)
        warnings = [*document.warnings, *total.coverage.warnings(scope)]
        if profile.declarations and total.coverage and not total.coverage.has_declared(scope):
            warnings.append("it has none of the fields that the policy declares, so it was only scanned")
        report.warnings += [f"{file.transfer.name}: {warning}" for warning in warnings]

    def _write_and_note(
        self, file: _File, document: Document, chunks: Iterator[tuple[str, str]], output: IO[bytes], vault: Tokens
    ) -> None:
        original = Original(vault)

        def noted() -> Iterator[str]:
            if isinstance(document, TextFile):
                original.add(document.bom, document.bom)
            for text, before in chunks:
                if isinstance(document, TextFile) and (text or before):
                    original.add(document.encoded(text), document.encoded(before))
                yield text

        with SpooledTemporaryFile(KEPT_IN_MEMORY) as draft:
            document.write(noted(), draft)
            original.save(digest_of(draft), file.transfer.label)
            draft.seek(0)
            shutil.copyfileobj(draft, output)

    def _settled(
        self, file: _File, steps: Iterator[tuple[_Step, Masked]], tokens: Tokens | None
    ) -> Iterator[tuple[str, str]]:
        """Each chunk's new text, and its original."""
        for (_, progress), masked in steps:
            self._record(masked.events)
            file.total.add(masked)
            if masked.error:
                self.place = masked.place
                raise masked.error
            text = masked.pending.settle(masked.text, tokens) if masked.pending and tokens else masked.text
            yield text, masked.original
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
        declared = profile.declarations.by_rule.values() if profile.declarations else ()
        used = [each for each in (*profile.treatments.values(), *declared) if each.entity_type in self.report.counts]
        if not self._vault and any(each.hides and each.operator_name == "tokenize" for each in used):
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
