"""Tells which dialogue a field belongs to: a conversation's, or one that runs down a column or through a record."""

from typing import Final

from presidio_co.masking.dialogue import SOMEONE, Dialogue
from presidio_co.masking.field import Field, Path
from presidio_co.masking.meaning import Meaning

MOST_REMEMBERED: Final = 4096
_ANY_MESSAGE: Final[Path] = ()
_LONGEST_SHORT_ANSWER: Final = 40


class Questions:
    def __init__(self, across_records: bool) -> None:
        self._across_records = across_records
        self._threads: dict[Path, Dialogue] = {}
        self._in_this_record: set[Path] = set()
        self.conversation: Dialogue | None = None
        """Set while the texts that stand under no key are its messages."""
        self.speaker = SOMEONE

    def start_record(self) -> None:
        if self._threads:
            self._in_this_record.clear()
            if not self._across_records:
                self._threads.clear()

    def dialogue_of(self, field: Field, meaning: Meaning | None) -> tuple[Dialogue, str, str] | None:
        """With who wrote the field, and the words that announce it. `pregunta` and `respuesta` share a dialogue."""
        text = field.text
        if meaning is None and self.conversation is not None:
            return self.conversation, self.speaker, self.conversation.context_of(text, self.speaker)
        is_a_message = field.is_a_message if meaning is None else meaning.is_a_message
        thread = _ANY_MESSAGE if is_a_message else field.path
        if not is_a_message and not (thread and (thread in self._threads or "?" in text)):
            return None
        if thread not in self._threads:
            if len(self._threads) >= MOST_REMEMBERED:
                self._threads.clear()
            self._threads[thread] = Dialogue()
        dialogue = self._threads[thread]
        # The record before may be another customer's, so it announces only what is plainly an answer.
        is_near = thread in self._in_this_record or len(text) <= _LONGEST_SHORT_ANSWER
        self._in_this_record.add(thread)
        return dialogue, SOMEONE, dialogue.context_of(text, SOMEONE) if is_near else ""
