"""The editor that turns tokens back into values."""

from collections.abc import Sequence
from functools import lru_cache

from presidio_co.batch.document import Editor
from presidio_co.masking.edits import Edit, Path
from presidio_co.masking.json_text import holds_json, json_edits
from presidio_co.turn.restoring import Restorer
from presidio_co.vault.token_map import Tokens

_MOST_REMEMBERED_TOKENS = 100_000


class Restoring(Editor):
    """Takes tokens only as they were issued. The looser match for a model's reply would also change `tel_1`, a key."""

    def __init__(self, tokens: Tokens) -> None:
        self.restorer = Restorer(lru_cache(_MOST_REMEMBERED_TOKENS)(tokens.lookup), exact=True)
        self.place = ""

    def start(self, place: str) -> None:
        self.place = place

    def value(self, text: str, path: Path = (), key: str | None = None, previous: str = "") -> Sequence[Edit]:
        if "[" not in text and "C-" not in text:
            return ()
        return json_edits(text, self.value, self.key) if holds_json(text) else self.restorer.exact_edits(text)

    def key(self, text: str, path: Path) -> Sequence[Edit]:
        return self.value(text)

    def prose(self, text: str, start: int, end: int, line: int) -> Sequence[Edit]:
        return self.restorer.exact_edits(text, start, end)

    def contact(self, name: str) -> Sequence[Edit]:
        return self.value(name)
