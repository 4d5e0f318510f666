"""The options that several commands share."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from presidio_co.recognizers.names.directory import Directory

STANDARD_INPUT = Path("-")

PolicyOption = Annotated[str, typer.Option("--policy", "-p", help="A bundled policy's name, or a YAML file.")]
ContextOption = Annotated[str | None, typer.Option("--context", help="One of the policy's contexts.")]
ContactsOption = Annotated[
    Path | None, typer.Option("--contacts", help="Names to mask: one a line, a CSV with a name column, or JSON.")
]


def read_text(file: Path) -> str:
    from presidio_co.text.decoding import decode

    if file == STANDARD_INPUT:
        return decode(sys.stdin.buffer.read(), "standard input")
    return decode(file.read_bytes(), str(file))


def load_contacts(file: Path | None) -> "Directory | None":
    from presidio_co.policy.contacts_file import read_contacts

    return read_contacts(file) if file else None
