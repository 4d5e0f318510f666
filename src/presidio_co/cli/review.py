"""`presidio-co review`."""

import io
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich.console import Console
from rich.text import Text

from presidio_co.batch.format_names import Format
from presidio_co.cli.options import STANDARD_INPUT, ContactsOption, ContextOption, PolicyOption, load_contacts
from presidio_co.errors import InputError

if TYPE_CHECKING:
    from presidio_co.tuning.review import Group, Kind


def review(
    file: Annotated[
        Path,
        typer.Argument(metavar="FILE", help="Text, CSV, JSON, JSON Lines, WhatsApp or xlsx; - is standard input."),
    ] = STANDARD_INPUT,
    policy: PolicyOption = "default",
    contacts: ContactsOption = None,
    context: ContextOption = None,
    format: Annotated[
        Format | None, typer.Option(case_sensitive=False, help="By default, told from the file's name and contents.")
    ] = None,
    limit: Annotated[int, typer.Option(min=0, help="The most examples of each rule. 0 gives only the counts.")] = 10,
) -> None:
    """Show in context, by rule, what scores near or under a threshold. It prints the values."""
    from presidio_co.batch.opening import open_document
    from presidio_co.masking.tenant import Tenant
    from presidio_co.policy.loader import load_policy
    from presidio_co.tuning import review as reviewing

    tenant = Tenant(load_policy(policy), context=context)
    directories, is_piped = tenant.directories(load_contacts(contacts)), file == STANDARD_INPUT
    with io.BytesIO(sys.stdin.buffer.read()) if is_piped else file.open("rb") as source:
        try:
            document = open_document(source, file.suffix.lower(), format)
            groups = reviewing.review(document, tenant.masker().settings, directories, limit)
        except InputError as error:
            raise InputError(f"{'standard input' if is_piped else file}: {error}") from None
    console = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
    for kind, group in groups:
        for line in _lines(kind, group):
            console.print(line)
    stayed, masked = (sum(group.count for kind, group in groups if kind.masked == side) for side in (False, True))
    summary = f"Left in the text: {stayed}. Masked near a threshold: {masked}."
    console.print(summary if groups else "Nothing scores near or under a threshold.")
    for warning in document.warnings:
        typer.echo(f"warning: {warning}", err=True)


def _lines(kind: "Kind", group: "Group") -> Iterator[Text]:
    result, style = ("masked", "bold red") if kind.masked else ("left in the text", "bold yellow")
    details = f"{kind.entity_type}, threshold {kind.threshold:g}"
    yield Text.assemble((kind.rule, "bold"), f" ({details}): ", (f"{group.count} {result}", style))
    width = max((len(sighting.place) for sighting in group.sightings), default=0)
    for place, score, (before, value, after) in group.sightings:
        yield Text.assemble((f"  {place:{width}}  {score:.2f}  ", "dim"), before, (f"⟦{value}⟧", style), after)
    if group.sightings:
        if unseen := group.count - len(group.sightings):
            yield Text(f"  and {unseen} more; raise --limit to see them", "dim")
        yield Text()
