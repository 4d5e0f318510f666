"""`presidio-co erase`: what a vault holds of one customer."""

from pathlib import Path
from typing import Annotated

import typer

from presidio_co.batch import vaults
from presidio_co.cli import files
from presidio_co.cli.options import STANDARD_INPUT, PolicyOption, read_text
from presidio_co.cli.rotate import VaultOption
from presidio_co.errors import InputError
from presidio_co.vault.redis import RedisVault


def erase(
    vault: VaultOption,
    subject: Annotated[
        str | None, typer.Argument(help="Whose conversations to delete, or - to read one a line from standard input.")
    ] = None,
    values: Annotated[
        bool, typer.Option("--values", help="Erase the values on standard input, one a line, from a job's vault.")
    ] = False,
    policy: PolicyOption = "default",
    vault_id: files.VaultId = vaults.DEFAULT_ID,
    audit: Annotated[Path | None, typer.Option(metavar="FILE", help="Append an event for each erasure.")] = None,
) -> None:
    """Delete a subject's conversations, or values in a job's vault. In Redis, --policy names the tenant."""
    if values == (subject is not None):
        raise InputError("give either a subject or --values")
    if not values and vaults.file_of(vault):
        raise InputError("a file holds no conversations; give a Redis URL, or erase its values with --values")
    given = _lines() if subject is None or subject == str(STANDARD_INPUT) else [subject]

    from presidio_co.batch.erasing import erase_values
    from presidio_co.batch.trail import Trail
    from presidio_co.policy.loader import load_policy

    loaded = load_policy(policy)
    trail, tenant = Trail(loaded, audit), loaded.tenant
    if values:
        with trail.audited("erase") as tally, vaults.open_to_erase(vault, tenant, vault_id) as store:
            tally.deleted, unmatched = erase_values(store, given)
        typer.echo(f"Erased {files.counted(tally.deleted, 'value')}.")
        if unmatched:
            typer.echo(f"warning: {files.counted(unmatched, 'line')} matched nothing in this vault", err=True)
        return
    conversations, deleted = RedisVault(vault), 0
    for each in given:
        with trail.audited("erase") as tally:
            tally.deleted = conversations.erase(tenant, each)
        deleted += tally.deleted
    typer.echo(f"Erased {files.counted(deleted, 'conversation')} of tenant {tenant}.")


def _lines() -> list[str]:
    if lines := list(dict.fromkeys(filter(None, map(str.strip, read_text(STANDARD_INPUT).splitlines())))):
        return lines
    raise InputError("standard input is empty; it takes one a line")
