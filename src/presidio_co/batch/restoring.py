"""Restores files. Looking tokens up is cheap, so one process does it."""

from collections.abc import Iterator

from presidio_co.batch.document import Document
from presidio_co.batch.format_names import Format
from presidio_co.batch.job import Job, OnProgress, Report
from presidio_co.batch.opening import open_document
from presidio_co.batch.restoring_editor import Restoring
from presidio_co.batch.transfers import Plan, Transfer
from presidio_co.vault.token_map import Tokens

RESTORED = "restored"
UNKNOWN = "unknown"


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
