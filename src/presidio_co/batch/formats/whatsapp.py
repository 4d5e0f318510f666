"""WhatsApp's exported chats. The export is one record, its senders are contacts, and its timestamps stay.

3/9/2026, 9:41 a. m. - Luz Ospina: Android
[3/09/26, 9:41:07 a. m.] Luz Ospina: iOS
[9:41 a. m., 3/9/2026] Luz Ospina: copied from WhatsApp Web
"""

import re
from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from presidio_co.batch.document import Editor
from presidio_co.batch.formats.whatsapp_people import People
from presidio_co.batch.text_file import CRLF, LINE, TextFile, with_plain_line_ends
from presidio_co.entities import CONTACT
from presidio_co.masking.dialogue import MESSAGES_OPEN
from presidio_co.masking.edits import edited, moved, onto_escaped
from presidio_co.masking.field import Field

_SPACE = r"[ \xa0\u202f]"
_MARK = r"(?: [-/] | \.[ ]? )"
# A log's lines start with 2026-09-03 14:30 too, but with no comma.
_DATE = rf"""(?: \d\d? {_MARK} \d\d? {_MARK} (?:20)?\d\d \.?
    | 20\d\d (?: - \d\d? - \d\d? (?= ,) | [/.] [ ]? \d\d? [/.] [ ]? \d\d? \.? ) )"""
_PART_OF_THE_DAY = (
    r"(?: de[ ]la[ ] (?: madrugada | mañana | tarde | noche ) | (?:del[ ])? mediodía | medianoche | h(?:rs?|s)?\.? )"
)
_TIME = (
    rf"\d\d? [:.] \d\d (?: [:.] \d\d )? (?: {_SPACE}? [apAP] \.? {_SPACE}? [mM] \.? | {_SPACE} {_PART_OF_THE_DAY} )?"
)
_STAMP = rf"{_DATE} ,? {_SPACE} {_TIME}"
# A notice has no sender, but may quote a colon: `Luz cambió el asunto a "Ventas: 2026"`.
_SENDER = r"""(?: [^\r\n:"“”] | ["“] [^\r\n:"“”]*+ ["”] ){1,80}+"""
_MESSAGE_START = re.compile(
    rf"""(?<![^\r\n]) [\u200e\u200f\ufeff]*
    (?: \[ (?: {_STAMP} | {_TIME} , {_SPACE} {_DATE} ) \] | {_STAMP} {_SPACE} [-–] ) {_SPACE}
    (?: \u200e? (?: ~ {_SPACE}? )? (?P<sender> {_SENDER} ) : (?= \s | \Z ) )?""",
    re.VERBOSE,
)
_ATTACHMENT = re.compile(
    r"\b(?:(?:IMG|VID|AUD|PTT|STK|DOC)-20\d{6}-WA\d{4}|0{3}\d{5}-[A-Z]{3,7}-20\d\d(?:-\d\d){5})(?=\.\w{3,4}\b)"
    r"|(?<=: )0{3}\d{5}(?=-[^\n<>]{1,200}>)"
)
_LINES_ABOVE_FIRST_MESSAGE = 5


class Messages(NamedTuple):
    line: int
    text: str
    people: tuple[str, ...]
    previous: list[str]
    """The messages before the first."""

    def rewritten(self, editor: Editor) -> str:
        editor.add_contacts(self.people)
        editor.overhear([Field(message, is_a_message=True) for message in self.previous])
        text = with_plain_line_ends(self.text)
        fields: dict[int, Field] = {}
        line, position = self.line, 0
        for start in (*_MESSAGE_START.finditer(text), None):
            if message := text[position : start.start() if start else None]:
                fields[position] = Field(_without_attachments(message), line=line, is_a_message=True)
                line += message.count("\n")
            if start:
                if start["sender"]:
                    fields[start.start("sender")] = Field(start["sender"], entity_type=CONTACT, line=line)
                position = start.end()
        editor.place = f"line {self.line}"
        found = zip(fields, editor.edit(list(fields.values())), strict=True)
        edits = [edit for position, each in found for edit in moved(each, position)]
        return edited(self.text, onto_escaped(self.text, edits, CRLF))


class WhatsAppChat(TextFile):
    is_one_record = True
    has_fields = False

    def chunks(self) -> Iterator[Messages]:
        # People are named before they first write, so they are gathered first.
        people = People()
        for _, block in self.blocks(_before_last_message, "message"):
            pieces = _MESSAGE_START.split(block)
            for sender, message in zip(pieces[1::2], pieces[2::2], strict=True):
                people.note(sender, message)
        names = people.names
        previous: list[str] = []
        for line, block in self.blocks(_before_last_message, "message"):
            yield Messages(line, block, names, previous)
            previous = _MESSAGE_START.split(block)[2::2][-MESSAGES_OPEN:]


def is_whatsapp(head: str) -> bool:
    lines = [line for line in LINE.findall(head) if line.strip()]
    return any(map(_MESSAGE_START.match, lines[:_LINES_ABOVE_FIRST_MESSAGE]))


def _last_start(text: str) -> re.Match[str] | None:
    for position in (max(0, len(text) - 2000), 0):
        if last := deque(_MESSAGE_START.finditer(text, position), maxlen=1):
            return last[0]
    return None


def _before_last_message(text: str) -> int:
    last = _last_start(text)
    return last.start() if last else 0


def _without_attachments(message: str) -> str:
    """The names that WhatsApp gives to photos and audios are a date and a counter."""
    return (
        _ATTACHMENT.sub(lambda name: " " * len(name[0]), message) if "-20" in message or ": 000" in message else message
    )
