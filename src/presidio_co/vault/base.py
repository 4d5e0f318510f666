"""What every vault offers."""

from collections.abc import Collection, Iterator
from typing import Protocol

from presidio_co.errors import InputError, LimitError, NotInVault
from presidio_co.vault.token_map import Tokens

DEFAULT_TTL = 24 * 60 * 60
LONGEST_ID = 256
MOST_SUBJECTS = 100


class Store(Tokens, Protocol):
    """One conversation's or one job's part of a vault.

    Each call renews it. Once it has expired or been deleted, each call raises `NotInVault`, even if its id was opened
    again: numbering started afresh there, so an old token would restore to another person's value.
    """

    def issued(self) -> dict[str, str]:
        """Every issued token with its value."""

    def add_notes(self, kind: str, notes: Collection[str], *, replace: bool = False) -> None:
        """Notes are sets of strings, as secret as the values. `kind` names the set and is no secret."""

    def notes(self, kind: str) -> set[str]: ...


class JobStore(Protocol):
    """What erasing needs of a job's tokens, in a file or in Redis."""

    def entries(self) -> Iterator[tuple[str, str]]:
        """Each token with its value, however many there are."""

    def forget(self, tokens: Collection[str]) -> None:
        """Drops their values, and the keyed hashes of those. The tokens are never issued again."""


class Vault(Protocol):
    """Keeps stores apart by tenant and id. Threads can share it. Any failure is a `VaultError`."""

    def open(self, tenant: str, id: str, *, create: bool = True, subject: str | None = None) -> Store:
        """Resumes a live store. Any other id starts a new one or, without `create`, raises `NotInVault`.

        A store belongs to every `subject` that it was ever opened with.
        """

    def delete(self, tenant: str, id: str) -> bool:
        """Whether there was a live store to delete."""

    def erase(self, tenant: str, subject: str) -> int:
        """Deletes the subject's live stores, and says how many there were."""


def check_id(id: object, what: str = "an id") -> None:
    if not isinstance(id, str) or not 0 < len(id) <= LONGEST_ID:
        raise InputError(f"{what} is a string of 1 to {LONGEST_ID} characters")


def check_subject(subject: object) -> None:
    check_id(subject, "a subject")


def too_many_subjects() -> LimitError:
    return LimitError(f"a conversation can have up to {MOST_SUBJECTS} subjects")


def check_ttl(ttl: float) -> None:
    if not 0 < ttl < 10**10:
        raise InputError("ttl is a positive number of seconds")


def not_in_vault() -> NotInVault:
    # The id stays out of the message: teams use the customer's phone as one.
    return NotInVault("the vault has no such conversation or job: it expired, was deleted or never existed")
