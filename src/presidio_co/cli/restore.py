"""`presidio-co restore`."""

from typing import Annotated

from presidio_co.batch import transfers, vaults
from presidio_co.cli import files
from presidio_co.cli.options import PolicyOption


def restore(
    vault: Annotated[str, files.VAULT_OPTION],
    source: files.Source = transfers.PIPE,
    output: files.Output = transfers.PIPE,
    policy: PolicyOption = "default",
    format: files.FormatOption = None,
    vault_id: files.VaultId = vaults.DEFAULT_ID,
    vault_days: files.VaultDays = vaults.DEFAULT_DAYS,
) -> None:
    """Put back the values of the tokens that `anonymize --vault` issued. In Redis, --policy names the tenant."""
    plan = transfers.plan(source, output, reads=filter(None, [vaults.file_of(vault)]))

    from presidio_co.batch.restoring import RESTORED, UNKNOWN, RestoringJob
    from presidio_co.policy.loader import load_policy

    with (
        vaults.open_vault(vault, load_policy(policy).tenant, vault_id, vault_days, create=False) as tokens,
        files.running("Restoring") as on_progress,
    ):
        report = RestoringJob(plan, format, tokens, on_progress).run()
    if unknown := report.counts[UNKNOWN]:
        report.warnings.append(f"{files.counted(unknown, 'token')} left unchanged: not issued by this vault")
    restored = files.counted(report.counts[RESTORED], "token")
    files.conclude(report, [f"Restored {restored} in {files.counted(report.files, 'file')}."])
