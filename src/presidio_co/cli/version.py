"""`presidio-co --version`."""

from importlib.machinery import ExtensionFileLoader
from typing import Annotated

import typer

from presidio_co import tally


def _show_version(is_asked: bool) -> None:
    if is_asked:
        from importlib.metadata import version

        # The build compiles all of its modules or none.
        is_compiled = isinstance(tally.__spec__.loader, ExtensionFileLoader)
        typer.echo(f"presidio-co {version('presidio-co')} ({'compiled' if is_compiled else 'pure Python'})")
        raise typer.Exit


def options(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, help="Show the version, and whether the rules are compiled."),
    ] = False,
) -> None:
    pass
