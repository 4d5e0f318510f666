"""Everything the pack raises. No message ever holds a personal value."""

import difflib
from collections.abc import Iterable


class PresidioCoError(Exception):
    """Base of the pack's errors."""

    position: int | None = None
    """In a batch, the item that failed, counted from zero."""

    def __str__(self) -> str:
        return self.problem if self.position is None else f"item {self.position}: {self.problem}"

    @property
    def problem(self) -> str:
        return super().__str__()


class PolicyError(PresidioCoError, ValueError):
    """A policy, or a name that a request takes from one, is wrong."""


class InputError(PresidioCoError, ValueError):
    """The input cannot be read, so none of it was let through."""


class LimitError(InputError):
    """The input is past a stated limit."""


class ScanError(PresidioCoError):
    """A recognizer or an operator failed, timed out or lacks its model."""


class VaultError(PresidioCoError):
    """The vault is down or full, or cannot be read with this key."""


class NotInVault(VaultError):
    """The conversation or job expired, was deleted or never existed."""


class ProviderError(PresidioCoError):
    """The provider's reply was cut, too large or not in its API's format, so it could not be verified."""


class Blocked(PresidioCoError):
    """The text holds a type of data that the policy blocks."""

    def __init__(self, entity_types: Iterable[str]) -> None:
        self.entity_types = tuple(sorted(set(entity_types)))
        super().__init__(self.entity_types)

    @property
    def problem(self) -> str:
        return f"the policy blocks {', '.join(self.entity_types)}"


def suggestion(name: str, known: Iterable[str]) -> str:
    """The likely fix for a misspelt name."""
    by_lower_case = {option.lower(): option for option in known}
    if close := difflib.get_close_matches(name.lower(), by_lower_case, n=1):
        return f"did you mean {by_lower_case[close[0]]}?"
    return f"use one of: {', '.join(sorted(by_lower_case.values()))}" if by_lower_case else "none is defined"
