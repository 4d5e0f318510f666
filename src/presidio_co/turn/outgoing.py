"""The way out: one text, record or list of messages."""

from collections import deque
from collections.abc import Sequence
from functools import partial
from typing import Any

from presidio_co.audit import Tally
from presidio_co.masking.masker import Masker
from presidio_co.masking.records import RecordMasker, texts_in
from presidio_co.masking.request import Request
from presidio_co.recognizers.core.passage import NO_HINT
from presidio_co.recognizers.directory import Directory
from presidio_co.turn.authorship import Authorship
from presidio_co.turn.masker import CachedTokens, TurnMasker
from presidio_co.turn.messages import ASSISTANT, SYSTEM, TOOL, USER, as_data, mask_message, role_of, text_of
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
        self.user_texts: list[str] = []
        """What the user said last, protected."""

    def protect(self, value: Any) -> Any:
        is_list = isinstance(value, list | tuple)
        items = [as_data(item) for item in (value if is_list else [value])]
        self._request.model_names = self._masker.read_ahead(texts_in(items))
        if isinstance(value, str):
            protected = self._messages([{"role": USER, "content": value}])[0]["content"]
        elif not any(map(role_of, items)):
            protected = self._mask(value)
        else:
            messages = self._messages(items)
            protected = type(value)(messages) if is_list else messages[0]
        self._authorship.save()
        return protected

    def _messages(self, messages: list[Any]) -> list[Any]:
        roles = [role_of(message) for message in messages]
        last_answer = max((position for position, role in enumerate(roles) if role == ASSISTANT), default=-1)
        # A list with answers brings its own past, and must come out the same whatever was said since.
        previous = Previous.load(self._scope) if last_answer < 0 else Previous()
        protected, answered = [], False
        for position, (message, role) in enumerate(zip(messages, roles, strict=True)):
            self._masker.previous = NO_HINT if role in (SYSTEM, TOOL) else previous.hint()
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
        protected = RecordMasker(masker).mask(value, self._request)
        if masker.literals > literals:
            authorship.note_typed(value)
        if not by_model:
            authorship.note_ours(protected)
        return protected
