"""A tenant's contacts and team members, indexed so that the size of the list does not slow matching."""

import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal

from presidio_co.errors import InputError
from presidio_co.text.folding import fold, words_of

PARTICLES = frozenset({"de", "del", "la", "las", "los", "el", "y", "e", "da", "di", "van", "von"})
SHORTEST_PART = 4
"""Shorter parts, such as Ana, would match too many words to be masked alone."""
_OF_A_USER_NAME = re.compile(r"[\d_]|\w\w\.\w")


@dataclass(frozen=True, slots=True, repr=False)
class Contact:
    """Both roles travel as `C-n`, and the id never leaves."""

    name: str
    id: str | int | None = None
    role: Literal["contact", "team"] = "contact"


ContactLike = str | Contact | Mapping[str, object]


class Directory:
    """Build it once and pass it as `contacts`. It is read-only, so threads can share it."""

    def __init__(self, contacts: Iterable[ContactLike]) -> None:
        if isinstance(contacts, str | bytes | Mapping) or not isinstance(contacts, Iterable):
            raise InputError("contacts must be a list of names or of records with a name")
        self.full_names: dict[str, str | None] = {}
        """Each folded name with its spelling, or None if different spellings fold to it."""
        self.words: set[str] = set()
        self.most_words = 0
        self.serial = os.urandom(12).hex()
        """Tells it from any other directory without keeping it alive."""
        short_names: set[str] = set()
        for position, contact in enumerate(contacts):
            name = _name_of(contact, position)
            if words := words_of(fold(name)):
                key = " ".join(words)
                listed = self.full_names.setdefault(key, name)
                if listed and listed is not name and listed.lower().split() != name.lower().split():
                    self.full_names[key] = None
                self.words.update(words)
                self.most_words = max(self.most_words, len(words))
                if max(map(len, words)) < SHORTEST_PART:
                    short_names.add(words[-1])
        self.parts = {word for word in self.words if len(word) >= SHORTEST_PART}
        self.anchors = self.parts | short_names
        """Every mention holds one of these words."""

    def spelling_of(self, mention: str) -> str | None:
        """The directory's spelling, if the mention is one contact's full name. `ana.ruiz03` is a user name."""
        return None if _OF_A_USER_NAME.search(mention) else self.full_names.get(" ".join(words_of(fold(mention))))

    def __len__(self) -> int:
        return len(self.full_names)

    def __repr__(self) -> str:
        return f"Directory({len(self)} names)"


Contacts = Directory | Iterable[ContactLike]


def _name_of(contact: ContactLike, position: int) -> str:
    if isinstance(contact, str):
        return contact.strip()
    name = contact.get("name") if isinstance(contact, Mapping) else getattr(contact, "name", None)
    if not isinstance(name, str):
        raise InputError(f"contacts[{position}] has no name: pass a string, a Contact or a record with a `name`")
    return name.strip()


def as_directory(contacts: Contacts) -> Directory:
    return contacts if isinstance(contacts, Directory) else Directory(contacts)
