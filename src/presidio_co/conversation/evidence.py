"""What may ground a turn's figures, as the guard's switches allow."""

import json

from presidio_co.conversation.passages import passages_in
from presidio_co.numeric_guard.evidence import Evidence
from presidio_co.policy.guard import GuardPolicy
from presidio_co.vault.base import Store

_NOTES = "evidence"


class TurnEvidence:
    """Evidence waits in the vault, since the reply may reach another process."""

    def __init__(self, store: Store, guard: GuardPolicy) -> None:
        self._store = store
        self._guard = guard

    def add_block(self, rows: list[object]) -> None:
        evidence = Evidence()
        evidence.add_each([*rows, len(rows)])
        self._keep(evidence)

    def add_protected(self, protected: object) -> None:
        """It is what the model sees, so a phone that was typed grounds nothing."""
        guard = self._guard
        trusted = {
            "user": guard.trust_user_figures,
            "system_prompt": guard.trust_system_prompt,
            "tool_result": guard.trust_tool_messages,
            "tool_input": guard.trust_tool_messages and guard.trust_tool_inputs,
        }
        if any(trusted.values()):
            earlier, latest = passages_in(protected)
            lasting = [each for each in earlier if guard.trust_earlier_turns or each.source == "system_prompt"]
            evidence = Evidence()
            evidence.add_each([each.value for each in lasting + latest if trusted.get(each.source)])
            self._keep(evidence)

    def for_reply(self, tool_inputs: object, tool_results: object, language: str) -> Evidence:
        """Uses up what was waiting, unless the arguments are refused."""
        waiting = self._store.notes(_NOTES)
        evidence = Evidence.load((entry for note in waiting for entry in json.loads(note)), language)
        if self._guard.trust_tool_inputs:
            evidence.add_each(tool_inputs)
        evidence.add_each(tool_results)
        if self._guard.trust_earlier_turns:
            self._keep(evidence, replace=True)
        elif waiting:
            self.end_turn()
        return evidence

    def end_turn(self) -> None:
        if not self._guard.trust_earlier_turns:
            self._store.add_notes(_NOTES, (), replace=True)

    def _keep(self, evidence: Evidence, *, replace: bool = False) -> None:
        if self._guard.enabled and (entries := evidence.dump()):
            self._store.add_notes(_NOTES, [json.dumps(entries)], replace=replace)
