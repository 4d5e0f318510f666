"""Keeps a conversation's dialogue in the vault between turns."""

import json
from typing import Self

from presidio_co.masking.dialogue import ASSISTANT, USER, Dialogue
from presidio_co.vault.base import Store

_NOTES = "dialogue"
_LAST_MESSAGES = "previous"
"""Release 0.1 kept only the end of each side's last message, under this name."""


class Previous:
    def __init__(self) -> None:
        self.dialogue = Dialogue()
        self.last_token = ""
        """Of the customer's last value, which the next message may carry on or correct."""

    @classmethod
    def load(cls, store: Store) -> Self:
        previous = cls()
        if notes := store.notes(_NOTES):
            state, previous.last_token = json.loads(min(notes))
            previous.dialogue.load(state)
        else:
            for note in store.notes(_LAST_MESSAGES):
                for role, text in zip((ASSISTANT, USER), json.loads(note), strict=True):
                    previous.dialogue.hear(text, role, [])
        return previous

    def save(self, store: Store) -> None:
        store.add_notes(_NOTES, [json.dumps([self.dialogue.dump(), self.last_token])], replace=True)

    def after_assistant(self, text: str) -> Self:
        self.dialogue.hear(text, ASSISTANT, [])
        return self
