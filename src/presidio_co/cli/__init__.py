"""The presidio-co command. Commands import Presidio only when they run, so that --help is quick."""

import sys

import typer

from presidio_co.cli import policy
from presidio_co.cli.anonymize import anonymize
from presidio_co.cli.erase import erase
from presidio_co.cli.evaluate import evaluate
from presidio_co.cli.explain import explain
from presidio_co.cli.files import BLOCKED, FAILED
from presidio_co.cli.key import key
from presidio_co.cli.restore import restore
from presidio_co.cli.review import review
from presidio_co.cli.rotate import rotate
from presidio_co.cli.serve import serve
from presidio_co.cli.verify import verify
from presidio_co.cli.version import options
from presidio_co.errors import Blocked, PresidioCoError

app = typer.Typer(
    help="Hides personal data in Colombian chat and keeps the prices.",
    no_args_is_help=True,
    add_completion=False,
    # A rich traceback can print local variables, which hold customers' text.
    pretty_exceptions_enable=False,
)
app.callback()(options)
app.command()(anonymize)
app.command()(restore)
app.command()(explain)
app.command()(verify)
app.command()(review)
app.command()(evaluate)
app.command()(serve)
app.command()(key)
app.command()(erase)
app.command()(rotate)
app.add_typer(policy.app, name="policy")


def main() -> None:
    try:
        app()
    except (PresidioCoError, OSError) as error:
        typer.echo(f"error: {_worded(error)}", err=True)
        sys.exit(BLOCKED if isinstance(error, Blocked) else FAILED)


def _worded(error: Exception) -> str:
    return f"{error.filename}: {error.strerror}" if isinstance(error, OSError) and error.filename else str(error)
