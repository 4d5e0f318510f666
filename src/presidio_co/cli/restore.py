"""`presidio-co restore`."""

from pathlib import Path
from typing import Annotated

import typer

from presidio_co.batch import transfers, vaults
from presidio_co.cli import files
from presidio_co.cli.options import PolicyOption


def restore(
    vault: Annotated[str, files.VAULT_OPTION],
    source: files.Source = transfers.PIPE,
    output: files.Output = transfers.PIPE,
    policy: PolicyOption = "default",
    format: files.FormatOption = None,
    audit: Annotated[Path | None, typer.Option(metavar="FILE", help="Append an event for each file.")] = None,
    vault_id: files.VaultId = vaults.DEFAULT_ID,
    vault_days: files.VaultDays = vaults.DEFAULT_DAYS,
) -> None:
    """Put back the values of the tokens that `anonymize --vault` issued. In Redis, --policy names the tenant."""
    plan = transfers.plan(source, output, reads=filter(None, [vaults.file_of(vault)]), writes=filter(None, [audit]))

    from presidio_co.batch.restoring import RESTORED, UNKNOWN, RestoringJob
    from presidio_co.batch.trail import Trail
    from presidio_co.policy.loader import load_policy

    loaded = load_policy(policy)
    with (
        vaults.open_vault(vault, loaded.tenant, vault_id, vault_days, create=False) as tokens,
        files.running("Restoring") as on_progress,
    ):
        report = RestoringJob(plan, format, tokens, Trail(loaded, audit), on_progress).run()
    if unknown := report.counts[UNKNOWN]:
        report.warnings.append(f"{files.counted(unknown, 'token')} left unchanged: not issued by this vault, or erased")
    restored = files.counted(report.counts[RESTORED], "token")
    files.conclude(report, [f"Restored {restored} in {files.counted(report.files, 'file')}."])
