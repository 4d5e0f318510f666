"""The texts of a workbook: gathered first, rewritten in chunks by any process, and then put back."""

import json
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from presidio_co.batch.document import Editor
from presidio_co.batch.xlsx.package import check_size
from presidio_co.masking.dialogue import MESSAGES_OPEN
from presidio_co.masking.edits import edited
from presidio_co.masking.field import Field, Path

_TEXTS_IN_A_CHUNK = 2000


class Text:
    __slots__ = ("field", "new")

    def __init__(self, field: Field) -> None:
        self.field, self.new = field, field.text

    @property
    def changed(self) -> bool:
        return self.new != self.field.text


class Records(NamedTuple):
    records: list[tuple[str, list[Field]]]
    previous: list[tuple[str, list[Field]]]
    """The records before the first."""

    def rewritten(self, editor: Editor) -> str:
        """A JSON list with each text's new form, or null."""
        for _, fields in self.previous:
            editor.overhear(fields)
        new: list[str | None] = []
        for place, fields in self.records:
            editor.place = place
            for field, edits in zip(fields, editor.edit(fields), strict=True):
                new.append(edited(field.text, edits) if edits else None)
        return json.dumps(new)


class Texts:
    def __init__(self) -> None:
        self._records: list[tuple[str, list[Text]]] = []
        self._length = 0

    def start(self, place: str) -> None:
        self._records.append((place, []))

    def add(self, original: str, path: Path = (), cue: str | None = None) -> Text:
        self._length += len(original)  # A million cells can share one long string.
        check_size(self._length)
        self._records[-1][1].append(text := Text(Field(original, path, cue)))
        return text

    def originals(self) -> Iterator[str]:
        return (text.field.text for _, texts in self._records for text in texts)

    def chunks(self) -> Iterator[tuple[Records, float]]:
        """Each with the share of the records handed out."""
        chunk, size = Records([], []), 0
        for position, (place, texts) in enumerate(self._records, 1):
            if texts:
                chunk.records.append((place, [text.field for text in texts]))
                size += len(texts)
            if size >= _TEXTS_IN_A_CHUNK or position == len(self._records):
                yield chunk, position / len(self._records)
                chunk, size = Records([], chunk.records[-MESSAGES_OPEN:]), 0

    def fill(self, rewritten: Iterable[str]) -> None:
        news = (new for chunk in rewritten for new in json.loads(chunk))
        for text, new in zip((text for _, texts in self._records for text in texts), news, strict=True):
            if new is not None:
                text.new = new


def any_changed(texts: Iterable[Text]) -> bool:
    return any(text.changed for text in texts)
