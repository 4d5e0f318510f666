"""`presidio-co verify`: remove the figures that a reply's tools do not hold."""

from pathlib import Path
from typing import Annotated

import typer

from presidio_co.cli.options import STANDARD_INPUT, read_text
from presidio_co.errors import InputError


def verify(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The reply, or - for standard input.")] = STANDARD_INPUT,
    tool_input: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="What a tool was sent: JSON, JSON Lines, CSV or text. Repeatable."),
    ] = None,
    tool_result: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="What a tool returned: JSON, JSON Lines, CSV or text. Repeatable."),
    ] = None,
    language: Annotated[str, typer.Option(help="The reply's language: es, en, da or de.")] = "es",
    percent_from_fraction: Annotated[
        bool, typer.Option("--percent-from-fraction", help="Let 0.19 ground 19 %.")
    ] = False,
    decimal_mark: Annotated[
        str | None, typer.Option(metavar="MARK", help="The CSV files' decimal mark, . or , if they do not show it.")
    ] = None,
) -> None:
    """Replace with … each figure of a reply that no tool input or result holds."""
    from presidio_co import numeric_guard
    from presidio_co.numeric_guard.language import language_code

    language = language_code(language)
    if decimal_mark not in (None, ".", ","):
        raise InputError("--decimal-mark must be . or ,")
    tool_inputs, tool_results = (
        [_read_evidence(path, language, decimal_mark) for path in paths or ()] for paths in (tool_input, tool_result)
    )
    verified = numeric_guard.verify(
        read_text(file),
        tool_inputs=tool_inputs,
        tool_results=tool_results,
        language=language,
        percent_from_fraction=percent_from_fraction,
    )
    typer.echo(verified.text.encode(), nl=False)
    typer.echo(f"Figures replaced: {verified.replaced}", err=True)


def _read_evidence(path: Path, language: str, decimal_mark: str | None) -> object:
    from presidio_co.numeric_guard.cells import json_in
    from presidio_co.numeric_guard.csv_cells import read_cells

    text = read_text(path)
    if path.suffix.lower() == ".csv":
        return read_cells(text, str(path), language, decimal_mark)
    # Read as prose, broken JSON would silently give other numbers: 1.125 is 1125 in Spanish.
    if path.suffix.lower() in (".json", ".jsonl") and text.strip().startswith(("{", "[")) and not json_in(text):
        raise InputError(f"{path}: not valid JSON or JSON Lines; fix it, or name it .txt to have it read as prose")
    return text
