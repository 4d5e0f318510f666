"""Restores files. Looking tokens up is cheap, so one process does it."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import IO

from presidio_co.batch import originals
from presidio_co.batch.document import Document, Editor
from presidio_co.batch.format_names import Format
from presidio_co.batch.job import Job, OnProgress
from presidio_co.batch.opening import open_document
from presidio_co.batch.text_file import TextFile
from presidio_co.batch.trail import Trail
from presidio_co.batch.transfers import Plan, Transfer
from presidio_co.conversation.restoring import Restorer
from presidio_co.limits import check_restored
from presidio_co.masking.edits import Edit, edited
from presidio_co.masking.field import Field
from presidio_co.masking.json_text import through_json
from presidio_co.tally import Tally
from presidio_co.vault.token_map import Tokens

RESTORED = "restored"
UNKNOWN = "unknown"

_NOT_OURS = (
    "this vault did not write this file, or it was edited since; another job's vault restores other people's values"
)
_MOST_REMEMBERED_TOKENS = 100_000


class Restoring(Editor):
    """Takes tokens only as they were issued. The looser match for a model's reply would also change `tel_1`, a key."""

    def __init__(self, tokens: Tokens) -> None:
        self.restorer = Restorer(lru_cache(_MOST_REMEMBERED_TOKENS)(tokens.lookup))

    def edit(self, fields: Sequence[Field]) -> Sequence[Sequence[Edit]]:
        return through_json(fields, self._within_the_limit)

    def _within_the_limit(self, fields: Sequence[Field]) -> list[Sequence[Edit]]:
        edits = list(map(self._edits, fields))
        check_restored(sum(len(edit.new) for own in edits for edit in own))
        return edits

    def _edits(self, field: Field) -> Sequence[Edit]:
        text = field.text
        return self.restorer.exact_edits(text, *field.window or ()) if "[" in text or "C-" in text else ()


class RestoringJob(Job):
    is_private = True

    def __init__(
        self, plan: Plan, format: Format | None, tokens: Tokens, trail: Trail, on_progress: OnProgress
    ) -> None:
        super().__init__(plan, on_progress)
        self._format, self._tokens, self._trail = format, tokens, trail

    def rename(self, name: str) -> str:
        return edited(name, Restorer(self._tokens.lookup).exact_edits(name))

    def process(self, transfers: list[Transfer]) -> None:
        for transfer in transfers:
            with self.attempting(transfer), self._trail.audited("restore") as tally, transfer.reading() as file:
                self._restore(transfer, file, tally)

    def _restore(self, transfer: Transfer, file: IO[bytes], tally: Tally) -> None:
        tokens, editor = self._tokens, Restoring(self._tokens)
        parts = originals.parts_of(tokens, originals.digest_of(file), transfer.input_label)
        document = open_document(file, transfer.suffix, self._format)
        with transfer.writing(private=True) as output:
            if parts and isinstance(document, TextFile):
                for _ in _restored(self, transfer, document, editor):
                    pass  # For the counts.
                output.writelines(originals.original_bytes(tokens, parts, file))
            else:
                document.write(_restored(self, transfer, document, editor), output)
        tally.unknown_tokens = editor.restorer.unknown
        self.report.counts.update({RESTORED: editor.restorer.restored, UNKNOWN: editor.restorer.unknown})
        is_foreign = parts is None and editor.restorer.restored and originals.keeps_records(tokens)
        warnings = [*document.warnings, *([_NOT_OURS] if is_foreign else [])]
        self.report.warnings += [f"{transfer.name}: {warning}" for warning in warnings]


def _restored(job: Job, transfer: Transfer, document: Document, editor: Restoring) -> Iterator[str]:
    for chunk in document.chunks():
        try:
            text = chunk.rewritten(editor)
        except Exception:
            job.place = editor.place
            raise
        yield text
        job.advance(transfer, document.progress)
