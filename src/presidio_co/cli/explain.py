"""`presidio-co explain`."""

from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from presidio_co.cli.options import (
    STANDARD_INPUT,
    ContactsOption,
    ContextOption,
    InputFile,
    PolicyOption,
    load_contacts,
    read_text,
)
from presidio_co.tuning.display import one_line, printable


def explain(
    file: InputFile = STANDARD_INPUT,
    policy: PolicyOption = "default",
    contacts: ContactsOption = None,
    context: ContextOption = None,
) -> None:
    """Show what would be masked, by which rule and with what score. It prints the values."""
    from presidio_co.masking.request import Request
    from presidio_co.masking.tenant import Tenant
    from presidio_co.policy.loader import load_policy

    tenant = Tenant(load_policy(policy), context=context)
    masker, text = tenant.masker(), read_text(file)
    scan = masker.scan(text, Request(tenant.directories(load_contacts(contacts))))
    coloured = Text(printable(text))
    table = Table(Column("Value", overflow="fold"), "Type", "Rule", "Score", "Result", box=None)
    doubts = set(scan.doubts)
    for finding in sorted(scan.findings + scan.doubts):
        treatment = masker.treatments[finding.entity_type].policy
        result: str = treatment.operator if treatment.action == "redact" else treatment.action
        style = "bold red" if treatment.withholds else "blue"
        if finding in doubts:
            result, style = f"kept: under {treatment.threshold}", "yellow"
        coloured.stylize(style, finding.start, finding.end)
        value = Text(one_line(text[finding.start : finding.end]), style)
        table.add_row(value, finding.entity_type, finding.rule, f"{finding.score:.2f}", result)
    console = Console(markup=False, highlight=False)
    console.print(coloured, soft_wrap=True)
    console.print(table if table.row_count else "Nothing to mask.")
