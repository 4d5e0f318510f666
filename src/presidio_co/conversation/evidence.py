"""What may ground a turn's figures, as the guard's switches allow."""

import json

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

    def add_user_text(self, protected: str) -> None:
        """It is the protected text, so a phone that was typed grounds nothing."""
        if self._guard.trust_user_figures:
            evidence = Evidence()
            evidence.add(protected)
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
