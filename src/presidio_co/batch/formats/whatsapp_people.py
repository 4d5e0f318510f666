"""Who an exported chat shows to be a person: its senders, and those whom WhatsApp's own lines name."""

import re

from presidio_co.recognizers.engine import vocabulary
from presidio_co.text.folding import fold, words_of

_SYSTEM_MARK = "\u200e"
"""iOS starts its own lines with it, and writes the group's name as their sender."""
_NAME = r"""[^\r\n:"“”]{1,120}?"""
_NOTICE = re.compile(
    rf"""({_NAME}) [ ] (?: salió | se[ ]unió | creó | cambió | te[ ]añadió | left | joined | created | changed ) \b
      | (?: ({_NAME}) [ ] )? (?: (?:añad|agreg|elimin)\w+ [ ]a | added | removed ) [ ] ({_NAME})
        (?: [ ] (?: al | del | (?:a|de)[ ]la | (?:to|from)[ ]the ) [ ] (?: grupo | group | comm?uni ) .{{0,120}} )?
        \.? \Z""",
    re.VERBOSE | re.IGNORECASE,
)
_NAMED = re.compile(
    r"@\u2068([^\u2069\r\n]{2,80})\u2069|(?:\A\W*+|: 0\d{7}-)([^\r\n:<>]{2,80})\.vcf(?=>| \()", re.IGNORECASE
)
_CAPTIONED = re.compile(r"\u200e(?:<|\w+ (?:omitid|omitted))")
_BETWEEN_NAMES = re.compile(r", | y | and ")
_NOBODY = re.compile(
    r"you|t[uú]|se|te|usted|alguien|someone|todos|all|meta ai|(?:tu|el|la|est[ae]|your|this|the) .*", re.I
)
_GROUP = re.compile(r"grupo|group|te añadió|added you")


class People:
    def __init__(self) -> None:
        self._people: set[str] = set()
        self._silent: set[str] = set()
        self._groups: set[str] = set()

    def note(self, sender: str | None, message: str) -> None:
        message = message.strip(" \r\n")
        is_the_systems = message.startswith(_SYSTEM_MARK)
        if sender:
            (self._silent if is_the_systems else self._people).add(sender)
        is_a_notice = not sender or (is_the_systems and not _CAPTIONED.search(message))
        if is_a_notice and (notice := _NOTICE.match(message.lstrip(_SYSTEM_MARK))):
            names = _BETWEEN_NAMES.split(", ".join(filter(None, notice.groups())))
            self._add(names)
            if sender and _GROUP.search(message) and _is_a_business(sender):
                self._groups.add(sender)
        if "\u2068" in message or ".vcf" in message:
            self._add([mention or card for mention, card in _NAMED.findall(message) if not _is_a_business(card)])

    @property
    def names(self) -> tuple[str, ...]:
        """To mask wherever they stand. A group called `Camisetas`, or a sender called `M`, would erase products."""
        names = self._people | self._silent - self._groups
        return tuple(sorted(name for name in names if sum(map(str.isalpha, name)) > 1))

    def _add(self, names: list[str]) -> None:
        self._people.update(name for name in names if not _NOBODY.fullmatch(name.strip("\u200e~\u202f ")))


def _is_a_business(name: str) -> bool:
    """`Pizzas Cali`, but not `Familia Mesa`."""
    words = words_of(fold(name))
    return vocabulary.NAMES.isdisjoint(words) and any(
        len(word) > 2 and word in vocabulary.PLAIN_WORDS for word in words
    )
