"""The way out: one text, record or list of messages."""

from collections import deque
from collections.abc import Sequence
from functools import partial
from typing import Any

from presidio_co.conversation.authorship import Authorship
from presidio_co.conversation.echoes import Echoes
from presidio_co.conversation.mentions import find_mentions, prefix_of
from presidio_co.conversation.messages import (
    ASSISTANT,
    SYSTEM,
    USER,
    are_parts,
    as_data,
    as_given,
    author_of,
    mask_message,
    role_of,
)
from presidio_co.conversation.previous import Previous
from presidio_co.conversation.requests import Request, is_request
from presidio_co.entities import type_of
from presidio_co.masking.pieces import builds_on_the_last_value, whole_value
from presidio_co.masking.records import mask_record, texts_in
from presidio_co.masking.tenant import Profile
from presidio_co.recognizers.engine.findings import Finding
from presidio_co.recognizers.names.directory import Directory
from presidio_co.tally import Tally
from presidio_co.text.folding import fold, words_of
from presidio_co.text.tokens import LITERAL, TOKEN
from presidio_co.vault.base import Store
from presidio_co.vault.token_map import CachedTokens


class Outgoing:
    """Serves one request."""

    def __init__(
        self, profile: Profile, directories: Sequence[Directory], store: Store, recent: deque[object], tally: Tally
    ) -> None:
        self._profile, self._store = profile, store
        tokens = CachedTokens(store, store.issued())
        self._scope = scope = profile.scope(directories, tokens)
        scope.tally, scope.literals_in, scope.whole_value = tally, self._more_in, self._whole_value
        self._prefixes = {LITERAL, *(type_of(name).prefix for name in profile.treatments)}
        tokenized = [
            name for name, each in profile.treatments.items() if each.hides and each.operator_name == "tokenize"
        ]
        type_by_prefix = {type_of(name).prefix: name for name in reversed(tokenized)}
        for token, value in tokens.issued.items():
            if entity_type := type_by_prefix.get(prefix_of(token)):
                scope.known.add(value, Finding(0, 0, entity_type, 1.0, ""))
        self._echoes = Echoes(tokens.issued, type_by_prefix)
        self._authorship = Authorship(store, recent)
        self._tokens_are_ours = self._has_literals = False
        self._previous = Previous()
        self._questions = scope.batch.questions

    def protect(self, value: Any) -> Any:
        if isinstance(value, Request) or is_request(value):
            request = value if isinstance(value, Request) else Request(value)
            return request.with_messages(self.protect(request.messages))
        is_list = isinstance(value, list | tuple)
        given = value if is_list else [value]
        items = [as_data(item) for item in given]
        self._profile.detector.read_ahead(texts_in(items), self._scope.batch)
        if isinstance(value, str) or (is_list and are_parts(items)):
            protected = self._messages([{"role": author_of(value), "content": value}])[0]["content"]
        elif any(map(role_of, items)):
            messages = list(map(as_given, given, self._messages(items)))
            protected = type(value)(messages) if is_list else messages[0]
        else:
            if _are_texts(value):
                self._previous = Previous.load(self._store)
                self._listen_to(USER)
            protected = self._mask(value)
        self._authorship.save()
        return protected

    def _messages(self, messages: list[Any]) -> list[Any]:
        roles = [role_of(message) for message in messages]
        last_answer = max((position for position, role in enumerate(roles) if role == ASSISTANT), default=-1)
        # A list with answers brings its own past, and must come out the same whatever was said since.
        self._previous = Previous.load(self._store) if last_answer < 0 else Previous()
        self._scope.batch.is_history = len(messages) > 1
        protected = []
        for position, (message, role) in enumerate(zip(messages, roles, strict=True)):
            self._listen_to(role or USER)
            mask = partial(self._mask, by_model=role in (ASSISTANT, SYSTEM), is_history=position < last_answer)
            protected.append(mask_message(message, mask) if role else mask(message))
        self._previous.save(self._store)
        return protected

    def _mask(self, value: Any, *, by_model: bool = False, is_history: bool = False) -> Any:
        authorship = self._authorship
        self._tokens_are_ours = authorship.is_ours(value, by_model=by_model, is_history=is_history)
        self._has_literals = False
        protected = type(value)(map(self._mask_next, value)) if _are_texts(value) else self._mask_next(value)
        if self._has_literals:
            authorship.note_typed(value)
        if not by_model:
            authorship.note_ours(protected)
        return protected

    def _listen_to(self, role: str) -> None:
        """A system prompt or a tool's result is no part of the dialogue."""
        self._questions.conversation = self._previous.dialogue if role in (USER, ASSISTANT) else None
        self._questions.speaker = role

    def _mask_next(self, value: Any) -> Any:
        """Each text is a message of its own, in a list or among a message's parts."""
        protected = mask_record(self._scope, value)
        if self._questions.conversation and isinstance(value, str) and protected != value:
            self._previous.dialogue.forget(set(words_of(fold(value))).difference(words_of(fold(protected))))
        if self._questions.speaker == USER and isinstance(protected, str) and (tokens := TOKEN.findall(protected)):
            self._previous.last_token = tokens[-1]
        return protected

    def _more_in(self, text: str) -> list[Finding]:
        is_an_answer = self._questions.speaker == ASSISTANT
        return self._literals_in(text) + (self._echoes.find(text) if is_an_answer else [])

    def _whole_value(self, found: Finding, piece: str) -> str:
        """The token of a value's last piece, or of its correction, stands for all of it, so a tool gets it whole."""
        last_value = builds_on_the_last_value(found) and self._scope.tokens.lookup(self._previous.last_token)
        is_its_own = prefix_of(self._previous.last_token) == type_of(found.entity_type).prefix
        return whole_value(found, piece, last_value) if last_value and is_its_own else piece

    def _literals_in(self, text: str) -> list[Finding]:
        """A token with no value yet is reserved and travels as it is. One with a value must not be repeated."""
        tokens, literals = self._scope.tokens, []
        for start, end, prefix, token in find_mentions(text):
            if prefix in self._prefixes:
                tokens.reserve(token)
                if not self._tokens_are_ours and tokens.lookup(token) is not None:
                    literals.append(Finding(start, end, LITERAL, 1.0, "conversation: typed token"))
                    self._has_literals = True
        return literals


def _are_texts(value: Any) -> bool:
    return type(value) in (list, tuple) and all(item is None or isinstance(item, str) for item in value)
