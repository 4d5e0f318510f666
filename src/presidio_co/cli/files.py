"""What the commands that read files share: their options, the progress bar and the last word."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich.console import Console
from rich.progress import Progress

from presidio_co.batch.format_names import Format
from presidio_co.batch.transfers import PIPE, Transfer, remove_drafts
from presidio_co.cli.options import load_contacts
from presidio_co.errors import InputError

if TYPE_CHECKING:
    from presidio_co.batch.job import OnProgress, Report
    from presidio_co.tuning.review import Look

FAILED = 1
BLOCKED = 3
VAULT_PANEL = "Reversible tokens"

Source = Annotated[Path, typer.Argument(metavar="FILE", help="A file, a folder, or - for standard input.")]
InspectedFile = Annotated[Path, typer.Argument(metavar="FILE", help="What `anonymize` reads, or - for standard input.")]
Output = Annotated[Path, typer.Option("--output", "-o", help="A file, a folder, or - for standard output.")]
FormatOption = Annotated[
    Format | None, typer.Option(case_sensitive=False, help="By default, told from each file's name and start.")
]
VAULT_OPTION = typer.Option(
    "--vault",
    metavar="FILE|URL",
    help="The token map: an encrypted file or a Redis URL. Its key is in PRESIDIO_CO_VAULT_KEY.",
    rich_help_panel=VAULT_PANEL,
)
VaultId = Annotated[str, typer.Option(help="In Redis, the job's name within its tenant.", rich_help_panel=VAULT_PANEL)]
VaultDays = Annotated[
    int, typer.Option(min=1, help="In Redis, how long the job outlives its last use.", rich_help_panel=VAULT_PANEL)
]


def _stop(number: int, _: object) -> None:
    """Unwinding alone could leave a draft: a second signal may cut it short, and `timeout` sends two."""
    remove_drafts()
    sys.exit(128 + number)


@contextmanager
def running(title: str) -> Iterator["OnProgress"]:
    """Shows progress on a terminal, and leaves no draft if the job is terminated."""
    handler = signal.signal(signal.SIGTERM, _stop)
    # Without a thread to refresh it, which a forked worker could not safely inherit.
    progress = Progress(console=Console(stderr=True), auto_refresh=False, transient=True, redirect_stdout=False)
    task = progress.add_task(title, total=1)

    def show(share: float) -> None:
        if share < 1 and sys.stderr.isatty():
            progress.start()
            progress.update(task, completed=share, refresh=True)
        elif progress.live.is_started:
            progress.stop()  # The result may go to the same terminal.

    try:
        yield show
    finally:
        show(1)
        signal.signal(signal.SIGTERM, handler)


@contextmanager
def inspecting(
    file: Path, format: Format | None, policy: str, context: str | None, contacts: Path | None
) -> Iterator[Iterator["Look"]]:
    """What `anonymize` would find in a file."""
    from presidio_co.batch.masking_editor import Engine, MaskingOptions
    from presidio_co.batch.opening import open_document
    from presidio_co.policy.loader import load_policy
    from presidio_co.tuning.review import look_through

    engine, transfer = (
        Engine(MaskingOptions(load_policy(policy), context, load_contacts(contacts))),
        Transfer(file, PIPE),
    )
    with transfer.reading() as source:
        try:
            document = open_document(source, transfer.suffix, format, engine.profile.settings.fields)
            treatment_of = engine.profile.scope(()).treatment_of  # A declared field has its own.
            yield (
                look._replace(seen=[each._replace(policy=treatment_of(each.finding).policy) for each in look.seen])
                for look in look_through(document, engine)
            )
        except InputError as error:
            raise InputError(f"{transfer.name}: {error}") from None
    for warning in document.warnings:
        typer.echo(f"warning: {warning}", err=True)


def conclude(report: "Report", summary: list[str]) -> None:
    warnings = [f"warning: {warning}" for warning in report.warnings]
    errors = [f"error: {failure.message}" for failure in report.failures]
    for line in (*(summary if report.files else ()), *warnings, *errors):
        # A file's name must not steer the terminal.
        typer.echo("".join(char if char.isprintable() else " " for char in line), err=True)
    if report.failures:
        raise typer.Exit(BLOCKED if all(failure.is_blocked for failure in report.failures) else FAILED)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
