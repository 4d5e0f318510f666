"""How a format and a job meet: a document is cut into chunks, and any process can rewrite a chunk with an editor."""

from collections.abc import Iterable, Iterator, Sequence
from typing import IO, Protocol

from presidio_co.masking.edits import Edit, edited
from presidio_co.masking.field import Field, Path
from presidio_co.masking.json_text import JsonText


class Editor:
    """Says how each field changes. One kind masks and one restores, in any format."""

    place = ""
    """Of the record in hand, such as `line 12`."""
    defuses_formulas = True

    def edit(self, fields: Sequence[Field]) -> Sequence[Sequence[Edit]]:
        """The fields of one record or, in a document that is one record, of the whole chunk."""
        raise NotImplementedError

    def must_read(self, path: Path) -> bool:
        """Whether it is an error that this field is no text."""
        return False

    def overhear(self, fields: Sequence[Field]) -> None:
        """Sees one of the `MESSAGES_OPEN` records before the chunk, which may ask a question."""

    def add_contacts(self, names: tuple[str, ...]) -> None:
        """For the whole chunk, before its first record."""


def rewritten_json(record: str, editor: Editor) -> str:
    shape = JsonText(record)
    return edited(record, shape.edits(iter(editor.edit(shape.fields))))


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
        """Joins the rewritten chunks."""
