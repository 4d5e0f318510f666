"""`presidio-co anonymize`."""

from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from presidio_co.batch import transfers, vaults
from presidio_co.cli import files
from presidio_co.cli.options import ContactsOption, ContextOption, PolicyOption, load_contacts

if TYPE_CHECKING:
    from presidio_co.batch.job import Report


def _fields(help: str) -> Any:
    return typer.Option(metavar="FIELD", help=f"{help} A key, a dotted path or a header. Repeatable.")


def anonymize(
    source: files.Source = transfers.PIPE,
    output: files.Output = transfers.PIPE,
    policy: PolicyOption = "default",
    contacts: ContactsOption = None,
    context: ContextOption = None,
    format: files.FormatOption = None,
    include: Annotated[list[str] | None, _fields("Mask only this field.")] = None,
    skip: Annotated[list[str] | None, _fields("Leave this field as it is.")] = None,
    mask_blocked: Annotated[
        bool, typer.Option("--mask-blocked", help="Mask what the policy blocks, instead of refusing its file.")
    ] = False,
    jobs: Annotated[int, typer.Option("--jobs", "-j", min=1, max=256, help="How many processes mask.")] = 1,
    audit: Annotated[Path | None, typer.Option(metavar="FILE", help="Append an event for each record.")] = None,
    vault: Annotated[str | None, files.VAULT_OPTION] = None,
    vault_id: files.VaultId = vaults.DEFAULT_ID,
    vault_days: files.VaultDays = vaults.DEFAULT_DAYS,
) -> None:
    """Mask the personal data in text, CSV, JSON, JSON Lines, Excel, Parquet and WhatsApp exports, also zipped."""
    reads = [path for path in (contacts, Path(policy)) if path and path.is_file()]
    plan = transfers.plan(source, output, reads=reads, writes=filter(None, [audit, vaults.file_of(vault)]))

    from presidio_co.batch.anonymizing import Anonymizing
    from presidio_co.batch.masking_editor import MaskingOptions
    from presidio_co.policy.loader import load_policy

    options = MaskingOptions(
        load_policy(policy),
        context,
        load_contacts(contacts),
        include or None,
        skip or (),
        mask_blocked,
        reversible=vault is not None,
        audited=audit is not None,
    )
    tenant = options.policy.tenant
    with (
        nullcontext() if vault is None else vaults.open_vault(vault, tenant, vault_id, vault_days) as tokens,
        files.running("Anonymizing") as on_progress,
    ):
        report = Anonymizing(plan, format, options, tokens, audit, jobs, on_progress).run()
    files.conclude(report, _summary(report))


def _summary(report: "Report") -> list[str]:
    where = f"{files.counted(report.records, 'record')} of {files.counted(report.files, 'file')}"
    lines = [f"Found {files.counted(report.counts.total(), 'value')} in {where}."]
    by_count = sorted(report.counts.items(), key=lambda item: (-item[1], item[0]))
    lines += [f"  {entity_type:<16} {count:>9,}" for entity_type, count in by_count]
    if report.records_to_review:
        lines.append(f"The policy flags {files.counted(report.records_to_review, 'record')} for review.")
    return lines
