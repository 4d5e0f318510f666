"""Re-encrypts a Redis vault under the current key while it is in use. Any step can be the last, and be repeated."""

from collections import defaultdict
from dataclasses import dataclass

from presidio_co.errors import NotInVault, VaultError
from presidio_co.vault.redis_database import PREFIX, Database, KeyLacking

_HEADER = f"{PREFIX}{{{'?' * 16}}}"
_STORE = f"{_HEADER}:{'?' * 32}"


@dataclass
class Rotation:
    reencrypted: int = 0
    """Values."""
    left: int = 0
    """Conversations and jobs that hold something which no key given opens."""


def rotate(url: str) -> Rotation:
    database, rotation = Database(url), Rotation()
    # The old keys are retired first, so that nothing is written under them behind the pass.
    retired = {header for header in database.link.keys(_HEADER) if _retire_old_keys(database, header)}
    stores = defaultdict(list)
    for store in database.link.keys(_STORE):
        stores[store.rpartition(":")[0]].append(store)
    for header, its_stores in stores.items():
        if header not in retired and not _retire_old_keys(database, header):
            rotation.left += len(its_stores)
            continue
        for store in its_stores:
            _reencrypt(database, header, store, rotation)
        if database.link.replicas:
            database.run("touch header", [header], on_replicas=True)
    return rotation


def _retire_old_keys(database: Database, header: str) -> bool:
    """Leaves alone a tenant that uses a key which was not given: its workers may have no other."""
    keys = database.keys
    try:
        in_use, sealed = database.run("describe", [header])
        namings = [cipher.naming for cipher in keys.old] + [database.unseal_naming(each, header) for each in sealed]
        old = {naming.check: naming for naming in namings if naming.check != keys.current.naming.check}
        if not {check.decode() for check in in_use} <= {keys.current.naming.check, *old}:
            return False
        if old:
            pairs = [(check, database.seal_naming(naming, header)) for check, naming in old.items()]
            database.run("retire", [header], *(part for pair in pairs for part in pair))
    except (NotInVault, KeyLacking):
        return False
    return True


def _reencrypt(database: Database, header: str, store: str, rotation: Rotation) -> None:
    is_whole = True
    for page in database.scan(header, store, "[tn]:*"):
        changes: list[bytes] = []
        for field, entry in page:
            number, colon, sealed = entry.partition(b":") if field.startswith(b"t:") else (b"", b"", entry)
            try:
                if sealed and (resealed := database.keys.resealed(sealed, store)) != sealed:
                    changes += field, entry, number + colon + resealed
            except VaultError:
                is_whole = False
        if changes:
            rotation.reencrypted += database.run("replace", (header, store), *changes)[0]
    rotation.left += not is_whole
