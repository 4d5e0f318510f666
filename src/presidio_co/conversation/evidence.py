"""What may ground a turn's figures, as the guard's switches allow."""

import json
import numbers
from collections.abc import Collection, Iterable, Mapping
from decimal import Decimal
from enum import Enum
from itertools import chain

from presidio_co.conversation.passages import passages_in
from presidio_co.limits import check_depth
from presidio_co.numeric_guard.evidence import WITHOUT_NUMBERS, Evidence, is_a_container, not_json_like, undump
from presidio_co.numeric_guard.sources import Passage
from presidio_co.policy.guard import GuardPolicy
from presidio_co.vault.base import Store

MOST_EVIDENCE = 4_000_000
"""In characters. Past it the oldest evidence goes, though never what one call brought."""

_NOTES, _PROMPT_NOTES = "evidence", "system prompt"
_SCALARS = (str, int, float)


class TurnEvidence:
    """Evidence waits in the vault, since the reply may reach another process.

    A note is a serial number and `[source, value]` in JSON. One with no number is an `Evidence.dump`.
    """

    def __init__(self, store: Store, guard: GuardPolicy) -> None:
        self._store = store
        self._guard = guard
        self._used_up: set[str] = set()

    def add_block(self, rows: list[object]) -> list[Passage]:
        passages = [Passage("tool_result", rows), Passage("tool_result", [{"count": len(rows)}])]
        self._keep(map(self._without_names, passages))
        return passages

    def add_protected(self, protected: object) -> list[Passage]:
        """It is what the model sees, so a phone that was typed grounds nothing."""
        guard = self._guard
        if not guard.enabled or not (
            guard.trust_user_figures or guard.trust_system_prompt or guard.trust_tool_messages
        ):
            return []
        earlier, latest = passages_in(protected)
        prompts = [each for each in earlier + latest if each.source == "system_prompt" and guard.trust_system_prompt]
        if prompts:  # The prices of an older prompt are no longer the shop's.
            self._store.add_notes(_PROMPT_NOTES, _numbered(map(_as_json, prompts), 0), replace=True)
        passages = list(filter(self._trusts, earlier + latest if guard.trust_earlier_turns else latest))
        self._keep(passages)
        return passages

    def add_reply(self, history: str) -> None:
        if self._trusts(passage := Passage("assistant", history)):
            self._keep([passage])

    def for_reply(self, given: list[Passage]) -> list[Passage]:
        """What is waiting, and what came with the reply. Call `start_reply` once the guard has accepted it."""
        prompts = self._store.notes(_PROMPT_NOTES) if self._guard.trust_system_prompt else set()
        self._used_up = self._store.notes(_NOTES)
        return [*map(_read, _in_order(prompts) + _in_order(self._used_up)), *given]

    def start_reply(self, given: list[Passage]) -> None:
        if self._guard.trust_earlier_turns:
            self._keep(map(self._without_names, given))
        elif self._used_up:
            self.end_turn()

    def end_turn(self) -> None:
        if not self._guard.trust_earlier_turns:
            self._store.add_notes(_NOTES, (), replace=True)

    def reopen_turn(self) -> None:
        """After a blocked reply, so that the model's next try meets the same evidence."""
        if self._used_up and not self._guard.trust_earlier_turns:
            self._store.add_notes(_NOTES, self._used_up)

    def _trusts(self, passage: Passage) -> bool:
        guard = self._guard
        match passage.source:
            case "user":
                return guard.trust_user_figures
            case "tool_result":
                return guard.trust_tool_messages
            case "tool_input":
                return guard.trust_tool_messages and guard.trust_tool_inputs
            case "assistant":  # Under `monitor`, earlier replies still hold what they invented.
                return guard.trust_earlier_turns and guard.reads_kinds and guard.action != "monitor"
        return False

    def _without_names(self, passage: Passage) -> Passage:
        """These rows were never masked, and the strict guard needs only their figures."""
        if self._guard.reads_kinds:
            return passage
        evidence = Evidence()
        evidence.add_each(passage.value)
        return Passage(passage.source, undump(evidence.dump()))

    def _keep(self, passages: Iterable[Passage]) -> None:
        new = dict.fromkeys(_as_json(passage) for passage in passages if passage.value)
        if not self._guard.enabled or not new:
            return
        notes = _in_order(self._store.notes(_NOTES))
        for note in notes:
            new.pop(note.partition(" ")[2], None)
        added = _numbered(new, _serial(notes[-1]) + 1 if notes else 1)
        excess = sum(map(len, notes + added)) - MOST_EVIDENCE
        if excess > 0 and notes:
            while notes and excess > 0:
                excess -= len(notes.pop(0))
            self._store.add_notes(_NOTES, notes + added, replace=True)
        elif added:
            self._store.add_notes(_NOTES, added)


def _numbered(texts: Iterable[str], first: int) -> list[str]:
    return [f"{serial} {text}" for serial, text in enumerate(texts, first)]


def _serial(note: str) -> int:
    return 0 if note.startswith("[") else int(note[: note.index(" ")])


def _in_order(notes: Collection[str]) -> list[str]:
    return sorted(notes, key=lambda note: (_serial(note), note))


def _read(note: str) -> Passage:
    if note.startswith("["):
        return Passage("tool_result", undump(json.loads(note)))
    return Passage(*json.loads(note.partition(" ")[2]))


def _as_json(passage: Passage) -> str:
    return json.dumps([passage.source, _as_data(passage.value, -1)], check_circular=False)


def _is_a_plain_table(value: object) -> bool:
    """Most evidence is, and telling so costs far less than copying it."""
    if type(value) is not list or set(map(type, value)) != {dict}:
        return False
    keys, cells = chain.from_iterable(value), chain.from_iterable(map(dict.values, value))
    return set(map(type, keys)) == {str} and set(map(type, cells)) <= {*_SCALARS, bool, type(None)}


def _as_data(value: object, depth: int) -> object:
    if isinstance(value, _SCALARS) or (depth < 1 and _is_a_plain_table(value)):
        return value
    if isinstance(value, (dict, Mapping)):
        check_depth(depth + 1)
        return {
            str(key): each if isinstance(each, _SCALARS) else _as_data(each, depth + 1) for key, each in value.items()
        }
    if isinstance(value, Enum):
        return _as_data(value.value, depth)
    if isinstance(value, WITHOUT_NUMBERS):
        return None
    if isinstance(value, Decimal | numbers.Real):
        is_exact = not isinstance(value, Decimal) or Decimal(repr(float(value))) == value
        return float(value) if is_exact else str(value)
    if not is_a_container(type(value)) or not isinstance(value, Iterable):
        raise not_json_like(type(value))
    check_depth(depth + 1)
    return [_as_data(each, depth + 1) for each in value]
