"""Restores files. Looking tokens up is cheap, so one process does it."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from presidio_co.batch.document import Document, Editor
from presidio_co.batch.format_names import Format
from presidio_co.batch.job import Job, OnProgress, Report
from presidio_co.batch.opening import open_document
from presidio_co.batch.transfers import Plan, Transfer
from presidio_co.conversation.restoring import Restorer
from presidio_co.masking.edits import Edit
from presidio_co.masking.field import Field
from presidio_co.masking.json_text import through_json
from presidio_co.vault.token_map import Tokens

RESTORED = "restored"
UNKNOWN = "unknown"

_MOST_REMEMBERED_TOKENS = 100_000


class Restoring(Editor):
    """Takes tokens only as they were issued. The looser match for a model's reply would also change `tel_1`, a key."""

    def __init__(self, tokens: Tokens) -> None:
        self.restorer = Restorer(lru_cache(_MOST_REMEMBERED_TOKENS)(tokens.lookup))

    def edit(self, fields: Sequence[Field]) -> Sequence[Sequence[Edit]]:
        return through_json(fields, lambda inner: list(map(self._edits, inner)))

    def _edits(self, field: Field) -> Sequence[Edit]:
        text = field.text
        return self.restorer.exact_edits(text, *field.window or ()) if "[" in text or "C-" in text else ()


def restore_files(plan: Plan, format: Format | None, tokens: Tokens, on_progress: OnProgress) -> Report:
    job = Job(plan, on_progress)
    for transfer in plan.transfers:
        editor = Restoring(tokens)
        with job.attempting(transfer), transfer.reading() as file:
            document = open_document(file, transfer.suffix, format)
            with transfer.writing(private=True) as output:
                document.write(_restored(job, transfer, document, editor), output)
            job.report.counts.update({RESTORED: editor.restorer.restored, UNKNOWN: editor.restorer.unknown})
            job.report.warnings += [f"{transfer.name}: {warning}" for warning in document.warnings]
    return job.report


def _restored(job: Job, transfer: Transfer, document: Document, editor: Restoring) -> Iterator[str]:
    for chunk in document.chunks():
        try:
            text = chunk.rewritten(editor)
        except Exception:
            job.place = editor.place
            raise
        yield text
        job.advance(transfer, document.progress)
