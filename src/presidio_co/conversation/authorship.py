"""Tells a text that we protected, and that comes back as history, from one in which someone typed a token."""

import hashlib
import json
from collections import deque

from presidio_co.conversation.mentions import find_mentions
from presidio_co.conversation.reply import Reply
from presidio_co.text.tokens import LITERAL
from presidio_co.vault.base import Store

_OURS, _SAID, _TYPED = "ours ", "said ", "typed "
_NOTES = "authorship"


class Authorship:
    """Serves one request. It notes digests of texts with tokens, and `save` sends them to the vault.

    `recent` holds the very objects that `protect` last returned. No customer can type one of those.
    """

    def __init__(self, store: Store, recent: deque[object]) -> None:
        self._store = store
        self._recent = recent
        self._saved: set[str] | None = None
        self._new: set[str] = set()

    def is_ours(self, value: object, *, by_model: bool, is_history: bool) -> bool:
        """A new message is someone else's even if it spells out an earlier protected one, and from then on."""
        if not (digest := _digest(value)):
            return False
        if self._saved is None:
            self._saved = self._store.notes(_NOTES)
        was_sent, was_typed = _OURS + digest in self._saved, _TYPED + digest in self._saved
        if by_model:
            return _SAID + digest in self._saved or not was_typed
        if was_sent and any(value is returned for returned in tuple(self._recent)):
            return True
        return was_sent and is_history and not was_typed

    def note_ours(self, protected: object) -> None:
        if digest := _digest(protected):
            self._new.add(_OURS + digest)
            self._recent.append(protected)

    def note_reply(self, reply: Reply) -> None:
        """Should the restored text come back as the model's, the tokens in it are still the customer's."""
        if digest := _digest(reply.history):
            self._new.add(_SAID + digest)
        if f"[{LITERAL}_" in reply.history:
            self.note_typed(reply.text)

    def note_typed(self, value: object) -> None:
        if digest := _digest(value):
            self._new.add(_TYPED + digest)

    def save(self) -> None:
        if new := self._new - (self._saved or set()):
            self._store.add_notes(_NOTES, new)


def _digest(value: object) -> str | None:
    """None for a value without tokens, whose author does not matter."""
    try:
        text = value if isinstance(value, str) else json.dumps(value, default=str, skipkeys=True, ensure_ascii=False)
    except (RecursionError, ValueError):
        return None  # Masking refuses it, with the reason.
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest() if any(find_mentions(text)) else None
