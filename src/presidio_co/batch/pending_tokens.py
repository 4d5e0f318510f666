"""Lets any process mask a chunk while one process numbers the tokens, in reading order."""

import secrets

from presidio_co.vault.token_map import Tokens


class PendingTokens:
    """Stands in for a token map: it hands out placeholders, and `settle` turns them into tokens."""

    def __init__(self) -> None:
        # Letters and digits alone, so that no format escapes or quotes them.
        self._mark = f"x{secrets.token_hex(8)}x"
        self._placeholders: dict[str, str] = {}
        self._wanted: list[tuple[str, str, str]] = []

    def issue(self, prefix: str, identity: str, value: str) -> str:
        if identity not in self._placeholders:
            self._placeholders[identity] = f"{self._mark}{len(self._wanted)}{self._mark}"
            self._wanted.append((prefix, identity, value))
        return self._placeholders[identity]

    def keep_typed(self, token: str) -> str:
        """For text that already looks like a token. It stays, unless it would restore to someone's value."""
        return self.issue("", f"typed:{token}", token)

    def reserve(self, token: str) -> None:
        """The job has reserved the whole file's typed tokens beforehand."""

    def lookup(self, token: str) -> str | None:
        return None

    def settle(self, text: str, tokens: Tokens) -> str:
        if not self._wanted:
            return text
        issued = [
            tokens.issue(prefix, identity, value) if prefix else _typed(tokens, identity, value)
            for prefix, identity, value in self._wanted
        ]
        pieces = text.split(self._mark)
        pieces[1::2] = [issued[int(position)] for position in pieces[1::2]]
        return "".join(pieces)

    def __getstate__(self) -> dict[str, object]:
        return {**vars(self), "_placeholders": {}}


def _typed(tokens: Tokens, identity: str, token: str) -> str:
    if tokens.lookup(token) is None:
        tokens.reserve(token)
        return token
    return tokens.issue(token.strip("[]").rstrip("0123456789")[:-1], identity, token)
