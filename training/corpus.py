"""Reads the marked-up corpus, and the optional outside text."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

CORPUS = Path(__file__).parent / "corpus"
EITHER = "either"
TAG_OF_LABEL = {
    "PERSON": "PERSON",
    "CONTACT": "PERSON",
    "ADDRESS": "ADDRESS",
    "SECRET": "CREDENTIAL",
    "TRAIT": "SENSITIVE_TRAIT",
    "PLATE": "LICENSE_PLATE",
    "BIRTH_DATE": "DATE_OF_BIRTH",
    "DOCUMENT": "ID_DOCUMENT",
    "NIT": "ID_DOCUMENT",
    "PHONE": "PHONE_NUMBER",
    "ACCOUNT": "BANK_ACCOUNT",
    "CARD": "BANK_ACCOUNT",
    "PATIENT_ID": "PATIENT_ID",
    "EMAIL": "EMAIL_ADDRESS",
    "HANDLE": "SOCIAL_HANDLE",
    "IP": "IP_ADDRESS",
}
"""`HEALTH` stands for two."""

_MARK = re.compile(r"⟦(\w+)\|(.*?)⟧|⟪(\w+)\|(.*?)⟫|⟬(.*?)⟭", re.DOTALL)


class Piece(NamedTuple):
    text: str
    label: str = ""
    """In capitals for personal data, in lower case for business content, and empty for the text between."""


class Message(NamedTuple):
    pieces: tuple[Piece, ...]
    contacts: tuple[str, ...] = ()
    role: str = ""
    """`user` or `assistant`, in a dialogue."""

    @property
    def text(self) -> str:
        return "".join(piece.text for piece in self.pieces)

    def as_record(self) -> dict[str, Any]:
        """In the format that `presidio-co evaluate` reads."""
        spans: dict[str, list[dict[str, object]]] = {"pii": [], "keep": [], EITHER: []}
        start = 0
        for text, label in self.pieces:
            if label:
                group = EITHER if label == EITHER else "pii" if label.isupper() else "keep"
                spans[group].append({"start": start, "end": start + len(text), "label": label})
            start += len(text)
        return {"text": self.text, "contacts": list(self.contacts), "role": self.role, **spans}


def dialogues_in(pattern: str) -> Iterator[list[Message]]:
    """Of the files that match, such as `dev/chat-*`. A lone message is a dialogue of one."""
    for path in sorted(CORPUS.glob(pattern)):
        contacts: tuple[str, ...] = ()
        dialogue: list[Message] | None = None
        for line in path.read_text("utf-8").split("\n"):
            if line.startswith("@contacts"):
                contacts = tuple(filter(None, map(str.strip, line.removeprefix("@contacts").split(";"))))
            elif line.startswith("@dialogue"):
                yield from [dialogue] if dialogue else []
                dialogue = []
            elif not line.strip() or line.startswith(("@tag", "//")):
                continue
            elif dialogue is None:
                yield [Message(pieces_of(line), contacts)]
            else:
                dialogue.append(Message(pieces_of(line[3:]), role="user" if line[0] == "U" else "assistant"))
        yield from [dialogue] if dialogue else []


def pieces_of(marked: str) -> tuple[Piece, ...]:
    marked, pieces, position = marked.replace("\\n", "\n"), [], 0
    for mark in _MARK.finditer(marked):
        pieces += Piece(marked[position : mark.start()]), Piece(mark[mark.lastindex], mark[1] or mark[3] or EITHER)
        position = mark.end()
    return tuple(piece for piece in [*pieces, Piece(marked[position:])] if piece.text)


def messages_in(path: Path) -> Iterator[Message]:
    """Of JSON Lines with a `text`, and `spans` or else `pii`, `keep` and `either`."""
    for line in filter(None, path.read_text("utf-8").split("\n")):
        record = json.loads(line)
        spans = [span for key in ("spans", "pii", "keep") for span in record.get(key, ())]
        spans += [span | {"label": EITHER} for span in record.get(EITHER, ())]
        text, pieces, position = record["text"], [], 0
        for span in sorted(spans, key=lambda span: span["start"]):
            if span["start"] >= position:
                pieces += Piece(text[position : span["start"]]), Piece(text[span["start"] : span["end"]], span["label"])
                position = span["end"]
        yield Message(tuple(piece for piece in [*pieces, Piece(text[position:])] if piece.text))
