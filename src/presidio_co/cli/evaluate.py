"""`presidio-co evaluate`."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from presidio_co.cli.options import ContactsOption, ContextOption, PolicyOption, load_contacts
from presidio_co.tuning.display import excerpt

if TYPE_CHECKING:
    from presidio_co.tuning.evaluation import Evaluation
    from presidio_co.tuning.scoring import Rate, Scores

UNDER_FLOOR = 4


def _percent(written: str) -> float:
    """`0.96` can only mean 96%: read as under 1%, it would let every build pass."""
    number = float(written.removesuffix("%").replace(",", "."))
    if not 0 <= number <= 100:
        raise typer.BadParameter("give a percentage from 0 to 100")
    return round(100 * number, 8) if number <= 1 and not written.endswith("%") else number


def _floor(of: str) -> Any:
    return typer.Option(
        parser=_percent, metavar="PERCENT", help=f"Exit with {UNDER_FLOOR} if {of} is lower.", rich_help_panel="Floors"
    )


def evaluate(
    file: Annotated[Path, typer.Argument(metavar="LABELLED.jsonl", help="Labelled messages, one JSON object a line.")],
    policy: PolicyOption = "default",
    contacts: ContactsOption = None,
    context: ContextOption = None,
    misses: Annotated[bool, typer.Option("--misses", help="List each mistake. It prints the values.")] = False,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a page with threshold curves and the mistakes.")
    ] = None,
    min_recall: Annotated[float | None, _floor("overall recall")] = None,
    min_entity_recall: Annotated[float | None, _floor("any entity's recall")] = None,
    min_precision: Annotated[float | None, _floor("overall precision")] = None,
    min_kept: Annotated[float | None, _floor("the share of business content kept")] = None,
) -> None:
    """Score a policy on labelled messages, and suggest thresholds."""
    from presidio_co.masking.tenant import Tenant
    from presidio_co.policy.loader import load_policy
    from presidio_co.tuning import evaluation, labelled, page

    if html and html.exists() and html.samefile(file):
        raise typer.BadParameter("it would overwrite the labelled file", param_hint="--html")
    tenant = Tenant(load_policy(policy), context=context)
    result = evaluation.evaluate(tenant, labelled.read_labelled(file), load_contacts(contacts))
    scores, console = result.scores, Console(markup=False, highlight=False, emoji=False)
    for table in _tables(scores):
        console.print(table, "")
    for line in (*_advice(result), *(_mistakes(scores) if misses else ())):
        console.print(line, soft_wrap=True)
    if html:
        name = tenant.policy.tenant + (f" ({context})" if context else "")
        html.touch(mode=0o600)  # It quotes customers.
        html.write_text(page.render(result, source=file.name, policy=name), encoding="utf-8")
    _enforce(
        [
            ("recall", scores.recall, min_recall),
            *((f"recall of {label}", rate, min_entity_recall) for label, rate in scores.recall_of.items()),
            *([] if scores.recall_of else [("recall by entity", scores.recall, min_entity_recall)]),
            ("precision", scores.precision, min_precision),
            ("business content kept", scores.kept, min_kept),
        ]
    )


def _tables(scores: "Scores") -> Iterator[Table]:
    yield _table(["Entity", "Recall", "Precision"], scores.by_entity())
    if scores.kept_of:
        yield _table(["Business content", "Kept"], {kind: (rate,) for kind, rate in scores.kept_of.items()})
    overall = {name: (rate,) for name, rate in scores.overall().items()}
    yield _table([f"Messages: {len(scores.outcomes)}", ""], overall)


def _table(titles: list[str], rows: "Mapping[str, Sequence[Rate]]") -> Table:
    figures = [Column(text, justify="right") for title in titles[1:] for text in (title, "")]
    table = Table(Column(titles[0], overflow="fold"), *figures, box=None, pad_edge=False)
    for name, rates in rows.items():
        counts = [Text(f"{rate.passed}/{rate.total}" if rate.total else "", "dim") for rate in rates]
        table.add_row(name, *(cell for rate, count in zip(rates, counts, strict=True) for cell in (str(rate), count)))
    return table


def _advice(result: "Evaluation") -> Iterator[str]:
    if not result.suggestions:
        yield "Suggested thresholds: as they are. This file gives no reason to move one."
        return
    now, then = result.scores, result.scores_if_followed
    yield (
        f"Suggested thresholds (leaks {now.recall.failed} -> {then.recall.failed}, "
        f"false alarms {now.precision.failed} -> {then.precision.failed}, "
        f"business content lost {now.kept.failed} -> {then.kept.failed}):\n\nentities:"
    )
    for curve in result.curves:
        if curve.entity_type in result.suggestions:
            yield f"  {curve.entity_type}: {{threshold: {curve.suggested.threshold}}}  # now {curve.current.threshold}"


def _mistakes(scores: "Scores") -> Iterator[Text]:
    yield Text()
    for outcome in scores.outcomes:
        for kind, spans in {
            "leaked": outcome.missed,
            "false alarm": outcome.false_alarms,
            "lost": outcome.lost,
        }.items():
            for start, end, label in spans:
                before, value, after = excerpt(outcome.example.text, start, end)
                heading = f"{outcome.example.id}: {kind} {label}: "
                yield Text.assemble((heading, "dim"), before, (f"⟦{value}⟧", "bold red"), after)


def _enforce(floors: "list[tuple[str, Rate, float | None]]") -> None:
    """A floor with nothing to measure fails, or a file that lost its labels would pass every build."""
    failures = [
        f"{name} is {rate} ({rate.passed}/{rate.total}), under the floor of {floor:g}%"
        if rate.total
        else f"{name} has a floor, but the file gives nothing to measure it on"
        for name, rate, floor in floors
        if floor is not None and (rate.percent is None or rate.percent < floor)
    ]
    for failure in failures:
        typer.echo(f"failed: {failure}", err=True)
    if failures:
        raise typer.Exit(UNDER_FLOOR)
