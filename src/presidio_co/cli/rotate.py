"""`presidio-co rotate`: a vault under a new key."""

from typing import Annotated

import typer

from presidio_co.batch import vaults
from presidio_co.cli import files
from presidio_co.errors import VaultError
from presidio_co.vault import rotation
from presidio_co.vault.cipher import OLD_KEYS_VARIABLE
from presidio_co.vault.file import FileVault

VaultOption = Annotated[
    str, typer.Option(metavar="FILE|URL", envvar="PRESIDIO_CO_REDIS_URL", help="A vault's file or a Redis URL.")
]


def rotate(vault: VaultOption) -> None:
    """Re-encrypt a vault under PRESIDIO_CO_VAULT_KEY, and retire the keys in PRESIDIO_CO_VAULT_OLD_KEYS.

    Run it once every worker has the new key. It can be interrupted and run again.
    """
    if path := vaults.file_of(vault):
        with FileVault(path, create=False) as file:
            done = rotation.Rotation(file.reencrypted)
    else:
        done = rotation.rotate(vault)
    typer.echo(f"Re-encrypted {files.counted(done.reencrypted, 'value')}.")
    if done.left:
        raise VaultError(
            f"keep the old keys: those given do not open {done.left:,} of the vault's conversations and jobs; "
            f"add theirs to {OLD_KEYS_VARIABLE} and run this again"
        )
    typer.echo("This vault needs no old key now. Its backups still do.")
