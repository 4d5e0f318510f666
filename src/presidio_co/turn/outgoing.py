"""The way out: one text, record or list of messages."""

from collections import deque
from collections.abc import Sequence
from functools import partial
from typing import Any

from presidio_co.masking.masker import Masker
from presidio_co.masking.records import RecordMasker, texts_in
from presidio_co.masking.request import Request
from presidio_co.recognizers.core.passage import NO_HINT
from presidio_co.recognizers.directory import Directory
from presidio_co.tally import Tally
from presidio_co.turn.authorship import Authorship
from presidio_co.turn.masker import CachedTokens, TurnMasker
from presidio_co.turn.messages import ASSISTANT, SYSTEM, TOOL, USER, are_parts, as_data, mask_message, role_of, text_of
from presidio_co.turn.previous import Previous
from presidio_co.vault.base import Scope


class Outgoing:
    """Serves one request."""

    def __init__(
        self, masker: Masker, directories: Sequence[Directory], scope: Scope, recent: deque[object], tally: Tally
    ) -> None:
        tokens = CachedTokens(scope)
        self._scope = scope
        self._masker = TurnMasker(masker, tokens)
        self._request = Request(directories, tokens)
        self._request.tally = tally
        self._authorship = Authorship(scope, recent)
        self._previous: Previous | None = None
        """What announces the next text. None where nothing does, as in a tool's result."""
        self.user_texts: list[str] = []
        """What the user said last, protected."""

    def protect(self, value: Any) -> Any:
        is_list = isinstance(value, list | tuple)
        items = [as_data(item) for item in (value if is_list else [value])]
        self._request.model_names = self._masker.read_ahead(texts_in(items))
        if isinstance(value, str):
            protected = self._messages([{"role": USER, "content": value}])[0]["content"]
        elif any(map(role_of, items)):
            messages = self._messages(items)
            protected = type(value)(messages) if is_list else messages[0]
        elif is_list and are_parts(items):
            protected = self._messages([{"role": USER, "content": value}])[0]["content"]
        else:
            self._previous = Previous.load(self._scope) if _are_texts(value) else None
            protected = self._mask(value)
        self._authorship.save()
        return protected

    def _messages(self, messages: list[Any]) -> list[Any]:
        roles = [role_of(message) for message in messages]
        last_answer = max((position for position, role in enumerate(roles) if role == ASSISTANT), default=-1)
        # A list with answers brings its own past, and must come out the same whatever was said since.
        previous = Previous.load(self._scope) if last_answer < 0 else Previous()
        protected, answered = [], False
        for position, (message, role) in enumerate(zip(messages, roles, strict=True)):
            self._previous = None if role in (SYSTEM, TOOL) else previous
            mask = partial(self._mask, by_model=role in (ASSISTANT, SYSTEM), is_history=position < last_answer)
            protected.append(mask_message(message, mask) if role else mask(message))
            if role == ASSISTANT:
                previous, answered = previous.after_assistant(text_of(protected[-1])), True
            elif role == USER and (text := text_of(protected[-1])):
                if answered:
                    self.user_texts.clear()
                self.user_texts.append(text)
                previous, answered = previous.after_user(text), False
        previous.save(self._scope)
        return protected

    def _mask(self, value: Any, *, by_model: bool = False, is_history: bool = False) -> Any:
        masker, authorship = self._masker, self._authorship
        masker.tokens_are_ours = authorship.is_ours(value, by_model=by_model, is_history=is_history)
        literals = masker.literals
        protected = type(value)(map(self._mask_next, value)) if _are_texts(value) else self._mask_next(value)
        if masker.literals > literals:
            authorship.note_typed(value)
        if not by_model:
            authorship.note_ours(protected)
        return protected

    def _mask_next(self, value: Any) -> Any:
        """Each text announces the one after it, in a list or among a message's parts."""
        previous = self._previous
        self._masker.previous = NO_HINT if previous is None else previous.hint()
        protected = RecordMasker(self._masker).mask(value, self._request)
        if previous is not None and isinstance(protected, str):
            self._previous = previous.after_user(protected)
        return protected


def _are_texts(value: Any) -> bool:
    return type(value) in (list, tuple) and all(item is None or isinstance(item, str) for item in value)
