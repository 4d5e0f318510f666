"""The previous message, as context: after `¿Su cédula?` a bare number is one."""

import json
import re
from typing import NamedTuple, Self

from presidio_co.text.tokens import TOKEN
from presidio_co.vault.base import Store

_NOTES = "previous"
_LONGEST_QUESTION, _LONGEST_REMARK = 300, 100
_STAND_IN = re.compile(rf"«[A-Z_]{{1,64}}»|{TOKEN.pattern}")


class Previous(NamedTuple):
    """The end of the assistant's last message, which outlasts an `un momento`, and of the customer's since then.

    Both are protected text. The `DOC` of a token is no cue, so tokens and labels are left out.
    """

    question: str = ""
    remark: str = ""

    @classmethod
    def load(cls, store: Store) -> Self:
        return next((cls(*json.loads(note)) for note in store.notes(_NOTES)), cls())

    def save(self, store: Store) -> None:
        store.add_notes(_NOTES, [json.dumps(self)], replace=True)

    def after_assistant(self, text: str) -> "Previous":
        return Previous(_ending(text, _LONGEST_QUESTION)) if text.strip() else self

    def after_user(self, text: str) -> "Previous":
        remark = _ending(text, _LONGEST_REMARK)
        return Previous(self.question, remark) if remark else self

    @property
    def text(self) -> str:
        return f"{self.question}\n{self.remark}" if any(self) else ""


def _ending(text: str, length: int) -> str:
    return _STAND_IN.sub("", text[-2 * length :]).strip()[-length:]
