"""The map between tokens and the values they stand for."""

from typing import Protocol

from presidio_co.text.tokens import spell_token


class Tokens(Protocol):
    """What masking and restoring need of a token map, wherever it is kept."""

    def issue(self, prefix: str, identity: str, value: str) -> str:
        """The token of this identity. A new identity takes the prefix's next free number and restores to `value`."""

    def reserve(self, token: str) -> None:
        """Never issue this token: someone typed it, and it must not restore to another person's value."""

    def lookup(self, token: str) -> str | None:
        """The value of an issued token."""


class TokenMap:
    """The tokens of one request, in memory. Make one for each request and never share it."""

    __slots__ = ("_last_numbers", "_tokens", "_values")

    def __init__(self) -> None:
        self._tokens: dict[str, str] = {}
        self._values: dict[str, str | None] = {}
        self._last_numbers: dict[str, int] = {}

    def issue(self, prefix: str, identity: str, value: str) -> str:
        if identity not in self._tokens:
            number = self._last_numbers.get(prefix, 0) + 1
            while (token := spell_token(prefix, number)) in self._values:
                number += 1
            self._last_numbers[prefix] = number
            self._tokens[identity] = token
            self._values[token] = value
        return self._tokens[identity]

    def reserve(self, token: str) -> None:
        self._values.setdefault(token, None)

    def lookup(self, token: str) -> str | None:
        return self._values.get(token)

    def issued(self) -> dict[str, str]:
        """Every issued token with its value."""
        return {token: value for token, value in self._values.items() if value is not None}

    @property
    def taken(self) -> int:
        """How many tokens are issued or reserved."""
        return len(self._values)

    def __repr__(self) -> str:
        return f"TokenMap({len(self._tokens)} tokens)"


class CachedTokens:
    """A vault's tokens for the length of one request, so that a long history costs few trips to it."""

    def __init__(self, tokens: Tokens, issued: dict[str, str]) -> None:
        self._tokens, self.issued = tokens, issued
        self._reserved: set[str] = set()
        self._by_identity: dict[str, str] = {}

    def issue(self, prefix: str, identity: str, value: str) -> str:
        if identity not in self._by_identity:
            self._by_identity[identity] = token = self._tokens.issue(prefix, identity, value)
            self.issued.setdefault(token, value)
        return self._by_identity[identity]

    def reserve(self, token: str) -> None:
        if token not in self.issued and token not in self._reserved:
            self._tokens.reserve(token)
            self._reserved.add(token)
            if (value := self._tokens.lookup(token)) is not None:  # Another process was first.
                self.issued[token] = value

    def lookup(self, token: str) -> str | None:
        return self.issued.get(token)
