"""The texts of a workbook: gathered first, rewritten in chunks by any process, and then put back."""

import json
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from presidio_co.batch.document import Editor, edits_of_row
from presidio_co.batch.readings import Reading
from presidio_co.batch.xlsx.package import check_size
from presidio_co.masking.edits import edited

_TEXTS_IN_A_CHUNK = 2000
_ANYWHERE = Reading()


class Text:
    __slots__ = ("new", "original", "reading")

    def __init__(self, original: str, reading: Reading) -> None:
        self.original = self.new = original
        self.reading = reading

    @property
    def changed(self) -> bool:
        return self.new != self.original


class Records(NamedTuple):
    records: list[tuple[str, list[tuple[str, Reading]]]]
    previous: list[tuple[str, Reading]]
    """The record before the first."""

    def rewritten(self, editor: Editor) -> str:
        """A JSON list with each text's new form, or null."""
        for text, reading in self.previous:
            editor.overhear(text, *reading)
        new: list[str | None] = []
        for place, texts in self.records:
            editor.start(place)
            for (text, _), edits in zip(texts, edits_of_row(texts, editor), strict=True):
                new.append(edited(text, edits) if edits else None)
        return json.dumps(new)


class Texts:
    def __init__(self) -> None:
        self._records: list[tuple[str, list[Text]]] = []
        self._length = 0

    def start(self, place: str) -> None:
        self._records.append((place, []))

    def add(self, original: str, reading: Reading = _ANYWHERE) -> Text:
        self._length += len(original)  # A million cells can share one long string.
        check_size(self._length)
        self._records[-1][1].append(text := Text(original, reading))
        return text

    def originals(self) -> Iterator[str]:
        return (text.original for _, texts in self._records for text in texts)

    def chunks(self) -> Iterator[tuple[Records, float]]:
        """Each with the share of the records handed out."""
        chunk, size = Records([], []), 0
        for position, (place, texts) in enumerate(self._records, 1):
            if texts:
                chunk.records.append((place, [(text.original, text.reading) for text in texts]))
                size += len(texts)
            if size >= _TEXTS_IN_A_CHUNK or position == len(self._records):
                yield chunk, position / len(self._records)
                chunk, size = Records([], chunk.records[-1][1] if chunk.records else []), 0

    def fill(self, rewritten: Iterable[str]) -> None:
        news = (new for chunk in rewritten for new in json.loads(chunk))
        for text, new in zip((text for _, texts in self._records for text in texts), news, strict=True):
            if new is not None:
                text.new = new


def any_changed(texts: Iterable[Text]) -> bool:
    return any(text.changed for text in texts)
