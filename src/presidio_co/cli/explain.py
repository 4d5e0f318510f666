"""`presidio-co explain`."""

from typing import TYPE_CHECKING

from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from presidio_co.cli.files import FormatOption, InspectedFile, inspecting
from presidio_co.cli.options import STANDARD_INPUT, ContactsOption, ContextOption, PolicyOption
from presidio_co.tuning.display import one_line, printable

if TYPE_CHECKING:
    from presidio_co.tuning.review import Seen


def explain(
    file: InspectedFile = STANDARD_INPUT,
    policy: PolicyOption = "default",
    contacts: ContactsOption = None,
    context: ContextOption = None,
    format: FormatOption = None,
) -> None:
    """Show what `anonymize` would mask, by which rule and with what score. It prints the values."""
    console = Console(markup=False, highlight=False)
    table = Table(Column("Value", overflow="fold"), "Type", "Rule", "Score", "Result", box=None)
    with inspecting(file, format, policy, context, contacts) as chunks:
        for fields, everything in chunks:
            prose = {field: Text(printable(field.text)) for field in fields if field.window}
            for seen in everything:
                start, end, entity_type, score, rule = seen.finding
                result, style = _result(seen)
                row: list[Text | str] = [
                    Text(one_line(seen.field.text[start:end]), style),
                    entity_type,
                    rule,
                    f"{score:.2f}",
                    result,
                ]
                if seen.field in prose:
                    prose[seen.field].stylize(style, start, end)
                    table.add_row(*row)
                else:
                    if len(table.columns) == len(row):
                        table.add_column("Place", overflow="fold")
                    table.add_row(*row, seen.place)
            for field, coloured in prose.items():
                console.print(coloured[slice(*field.window or ())], soft_wrap=True)
    console.print(table if table.row_count else "Nothing to mask.")


def _result(seen: "Seen") -> tuple[str, str]:
    """In words, and as a style."""
    policy = seen.policy
    if seen.is_a_doubt:
        return f"kept: under {policy.threshold}", "yellow"
    return policy.operator if policy.action == "redact" else policy.action, "bold red" if policy.withholds else "blue"
