"""A text, and what announces it. Every kind of input is cut into these."""

from typing import Final

Path = tuple[str, ...]
"""The keys above a value; for a table's cell, its column's title."""

_HALF_A_KEY: Final = 200


class Field:
    __slots__ = (
        "cue",
        "entity_type",
        "is_a_message",
        "is_flag",
        "is_key",
        "line",
        "path",
        "question",
        "text",
        "window",
    )

    def __init__(
        self,
        text: str,
        path: Path = (),
        cue: str | None = None,
        question: str = "",
        is_key: bool = False,
        entity_type: str = "",
        line: int = 0,
        window: tuple[int, int] | None = None,
        is_flag: bool = False,
        is_a_message: bool = False,
    ) -> None:
        self.text = text
        self.path = path
        self.cue = cue
        """Announces the text in place of its path: a label on its left, or the `tipo` beside it. Empty for a title."""
        self.question = question
        """Words that announce it as a question would."""
        self.is_key = is_key
        """Whether the text is itself the last of `path`. A map from phones to orders has its data in the keys."""
        self.entity_type = entity_type
        """What the whole text is known to be, whatever it looks like."""
        self.line = line
        """Where it starts, in a file that is one record."""
        self.window = window
        """The part to mask, where the rest is only context."""
        self.is_flag = is_flag
        """Whether it is true or false, which only a declaration makes personal."""
        self.is_a_message = is_a_message
        """Whether it follows the other such fields in a dialogue."""

    def __reduce__(self) -> tuple[object, ...]:
        """A compiled class has no state that pickle can read."""
        state = self.text, self.path, self.cue, self.question, self.is_key, self.entity_type, self.line, self.window
        return Field, (*state, self.is_flag, self.is_a_message)


def short_key(key: str) -> str:
    """A key as paths hold it. Each value under a key reads it again, so a long one keeps only its ends."""
    return key if len(key) <= 2 * _HALF_A_KEY else key[:_HALF_A_KEY] + key[-_HALF_A_KEY:]
