"""`presidio-co review`."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer
from rich.console import Console
from rich.text import Text

from presidio_co.cli.files import FormatOption, InspectedFile, inspecting
from presidio_co.cli.options import STANDARD_INPUT, ContactsOption, ContextOption, PolicyOption

if TYPE_CHECKING:
    from presidio_co.tuning.review import Group, Kind


def review(
    file: InspectedFile = STANDARD_INPUT,
    policy: PolicyOption = "default",
    contacts: ContactsOption = None,
    context: ContextOption = None,
    format: FormatOption = None,
    limit: Annotated[int, typer.Option(min=0, help="The most examples of each rule. 0 gives only the counts.")] = 10,
) -> None:
    """Show in context, by rule, what scores near or under a threshold. It prints the values."""
    from presidio_co.tuning.review import close_calls

    with inspecting(file, format, policy, context, contacts) as chunks:
        groups = close_calls((seen for chunk in chunks for seen in chunk.seen), limit)
    console = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
    for kind, group in groups:
        for line in _lines(kind, group):
            console.print(line)
    stayed, masked = (sum(group.count for kind, group in groups if kind.masked == side) for side in (False, True))
    summary = f"Left in the text: {stayed}. Masked near a threshold: {masked}."
    console.print(summary if groups else "Nothing scores near or under a threshold.")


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
