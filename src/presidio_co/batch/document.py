"""How a format and a job meet: a document is cut into chunks, and any process can rewrite a chunk with an editor."""

from collections.abc import Iterable, Iterator, Sequence
from typing import IO, Protocol

from presidio_co.masking.edits import Edit, Path


class Editor:
    """Says how each value changes; by default, not at all. One kind masks and one restores, in any format."""

    def start(self, place: str) -> None:
        """A record starts at this place, such as `line 12`. In a document that is one record, only the place moves."""

    def value(self, text: str, path: Path = (), key: str | None = None, previous: str = "") -> Sequence[Edit]:
        """A field's value. `key` and `previous`, the text before it, announce it in place of the path."""
        return ()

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
