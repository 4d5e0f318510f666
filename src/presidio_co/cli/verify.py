"""`presidio-co verify`: remove the figures that a reply's tools do not hold."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from presidio_co.cli.options import STANDARD_INPUT, PolicyOption, read_text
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
    system_prompt: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The assistant's instructions, as more evidence.")
    ] = None,
    policy: PolicyOption = "default",
    language: Annotated[
        str | None, typer.Option(help="The reply's language: es, en, da or de. By default, the policy's.")
    ] = None,
    percent_from_fraction: Annotated[
        bool, typer.Option("--percent-from-fraction", help="Let 0.19 ground 19 %.")
    ] = False,
    decimal_mark: Annotated[
        str | None, typer.Option(metavar="MARK", help="The CSV files' decimal mark, . or , if they do not show it.")
    ] = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print JSON, with each figure's place, status and source or calculation.")
    ] = False,
) -> None:
    """Replace with … each figure of a reply that the evidence does not ground."""
    from presidio_co.conversation.guarding import guard_options, trusted_tools
    from presidio_co.numeric_guard import verification
    from presidio_co.numeric_guard.language import language_code
    from presidio_co.numeric_guard.sources import Passage
    from presidio_co.policy.loader import load_policy

    settings = load_policy(policy)
    language = language_code(language or settings.language)
    if decimal_mark not in (None, ".", ","):
        raise InputError("--decimal-mark must be . or ,")
    tool_inputs, tool_results = (
        [_read_evidence(path, language, decimal_mark) for path in paths or ()] for paths in (tool_input, tool_result)
    )
    passages = trusted_tools(settings, tool_inputs, tool_results)
    if system_prompt:
        passages.append(Passage("system_prompt", read_text(system_prompt)))
    options = guard_options(settings, language)
    if percent_from_fraction:
        options = replace(options, percent_from_fraction=True)
    verified = verification.verify_against(read_text(file), passages, options)
    printed = json.dumps(verification.as_json(verified), ensure_ascii=False) + "\n" if as_json else verified.text
    typer.echo(printed.encode(), nl=False)
    outcome = "that would be replaced" if options.action == "monitor" else "replaced"
    typer.echo(f"Figures {outcome}: {verified.replaced}", err=True)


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
