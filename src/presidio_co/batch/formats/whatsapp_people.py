"""Who an exported chat shows to be a person: its senders, and those whom WhatsApp's own lines name."""

import re

_SYSTEM_MARK = "\u200e"
"""iOS starts its own lines with it, and writes the group's name as their sender."""
_NAME = r"""[^\r\n:"“”]{1,120}?"""
_NOTICE = re.compile(
    rf"""({_NAME}) [ ] (?: salió | se[ ]unió | creó | cambió | te[ ]añadió | left | joined | created | changed ) \b
      | (?: ({_NAME}) [ ] )? (?: (?:añad|agreg|elimin)\w+ [ ]a | added | removed ) [ ] ({_NAME})
        (?: [ ] (?: al | del | to[ ]the | from[ ]the ) [ ] (?: grupo | group ) )? \.? \Z""",
    re.VERBOSE | re.IGNORECASE,
)
_NAMED = re.compile(
    r"@\u2068([^\u2069\r\n]{2,80})\u2069|(?:\A\W*+|: 0\d{7}-)([^\r\n:<>]{2,80})\.vcf(?=>| \()", re.IGNORECASE
)
_BETWEEN_NAMES = re.compile(r", | y | and ")
_NOBODY = re.compile(r"you|t[uú]|se|te|usted|alguien|someone|todos|all|meta ai|(?:tu|el|la|est[ae]|your|this) .*", re.I)
_GROUP = re.compile(r"grupo|group|te añadió|added you")
_NOT_LETTERS = re.compile(r"[\W\d_]+")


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
        if (is_the_systems or not sender) and (notice := _NOTICE.match(message.lstrip(_SYSTEM_MARK))):
            names = _BETWEEN_NAMES.split(", ".join(filter(None, notice.groups())))
            self._add(names)
            if sender and _GROUP.search(message):
                self._groups.add(sender)
        if "\u2068" in message or ".vcf" in message:
            self._add([mention or card for mention, card in _NAMED.findall(message)])

    @property
    def names(self) -> tuple[str, ...]:
        """To mask wherever they stand. A group called `Camisetas`, or a sender called `M`, would erase products."""
        names = self._people | self._silent - self._groups
        return tuple(sorted(name for name in names if len(_NOT_LETTERS.sub("", name)) > 1))

    def _add(self, names: list[str]) -> None:
        self._people.update(name for name in names if not _NOBODY.fullmatch(name.strip("\u200e~\u202f ")))
