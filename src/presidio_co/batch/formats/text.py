"""Plain text. The file is one record, and a value is found also on the line after its cue."""

from collections.abc import Iterator
from itertools import chain, pairwise
from typing import NamedTuple

from presidio_co.batch.document import Editor
from presidio_co.batch.text_file import CRLF, TextFile, with_plain_line_ends
from presidio_co.masking.edits import edited, moved, onto_escaped
from presidio_co.masking.field import Field

_CONTEXT_LENGTH = 400


class Lines(NamedTuple):
    """With some of the text on either side, so that a cut between chunks parts no value from its cue."""

    line: int
    before: str
    text: str
    after: str

    def rewritten(self, editor: Editor) -> str:
        before, text, after = map(with_plain_line_ends, self[1:])
        editor.place = f"line {self.line}"
        window, line = (len(before), len(before) + len(text)), self.line - before.count("\n")
        (edits,) = editor.edit([Field(before + text + after, line=line, window=window)])
        return edited(self.text, onto_escaped(self.text, moved(edits, -len(before)), CRLF))


class PlainText(TextFile):
    is_one_record = True
    has_fields = False

    def chunks(self) -> Iterator[Lines]:
        before = ""
        for (line, text), (_, following) in pairwise(chain(self.blocks(), [(0, "")])):
            yield Lines(line, before, text, following[:_CONTEXT_LENGTH])
            before = text[-_CONTEXT_LENGTH:]
