"""How a format and a job meet: a document is cut into chunks, and any process can rewrite a chunk with an editor."""

from collections.abc import Iterable, Iterator, Sequence
from typing import IO, Protocol

from presidio_co.masking.edits import Edit, Path
from presidio_co.masking.json_text import json_edits
from presidio_co.masking.records import repeats_a_number


class Editor:
    """Says how each value changes; by default, not at all. One kind masks and one restores, in any format."""

    def start(self, place: str) -> None:
        """A record starts at this place, such as `line 12`. In a document that is one record, only the place moves."""

    def value(self, text: str, path: Path = (), key: str | None = None, previous: str = "") -> Sequence[Edit]:
        """A field's value. `key` and `previous`, the text before it, announce it in place of the path."""
        return ()

    def foresee(self, text: str, path: Path = (), key: str | None = None) -> Sequence[Edit]:
        """Sees each value of a record that repeats a number, before `value` sees any. It changes nothing."""
        return ()

    def overhear(self, text: str, path: Path = (), key: str | None = None) -> None:
        """Sees the record before the chunk, which may ask a question: its JSON, or each of its cells."""

    def key(self, text: str, path: Path) -> Sequence[Edit]:
        """A key, which is the last of `path`."""
        return ()

    def prose(self, text: str, start: int, end: int, line: int) -> Sequence[Edit]:
        """The lines of `text[start:end]`, the first of which is `line`. The rest is context."""
        return ()

    def add_contacts(self, names: tuple[str, ...]) -> None:
        """For the whole chunk, before its first record starts."""

    def contact(self, name: str) -> Sequence[Edit]:
        """A text that is known to name someone, whatever it looks like."""
        return ()


def edits_of_json(record: str, editor: Editor) -> list[Edit]:
    if repeats_a_number(record):
        json_edits(record, editor.foresee, lambda *_: ())
    return json_edits(record, editor.value, editor.key)


def edits_of_row(cells: Sequence[tuple[str, tuple[Path, str | None]]], editor: Editor) -> list[Sequence[Edit]]:
    """For each cell, which comes with its path and key."""
    if repeats_a_number("\n".join(text for text, _ in cells)):
        for text, reading in cells:
            editor.foresee(text, *reading)
    return [editor.value(text, *reading) for text, reading in cells]


class Chunk(Protocol):
    def rewritten(self, editor: Editor) -> str: ...


class Document(Protocol):
    is_one_record: bool
    """Whether numbering and the audit event span the file."""
    has_fields: bool
    progress: float
    """The share of the file that `chunks` has handed out."""
    warnings: list[str]

    def typed_tokens(self) -> Iterable[str]:
        """What already looks like a token. It is asked before `chunks`."""

    def chunks(self) -> Iterator[Chunk]:
        """The cuts depend on the file alone, which makes the output the same for any number of processes."""

    def write(self, rewritten: Iterable[str], output: IO[bytes]) -> None:
        """Joins the rewritten chunks. The input may be closed by now."""
