"""Decides each figure of a shop's reply: quoted from evidence of its kind, calculated from it, or invented."""

import re
from collections.abc import Iterable
from typing import Final

from presidio_co.numeric_guard.figures import Figure, Setting
from presidio_co.numeric_guard.language import load_language
from presidio_co.numeric_guard.shop import kinds
from presidio_co.numeric_guard.shop.facts import Fact, FactReader
from presidio_co.numeric_guard.shop.kinds import ANY, COUNT, DURATION, LABEL, MONEY, PERCENT, QUANTITY, SHARE, Meaning
from presidio_co.numeric_guard.shop.ledger import SECOND_HAND, Ledger
from presidio_co.numeric_guard.shop.rows import Row
from presidio_co.numeric_guard.shop.vocabulary import listed, phrase, words_in
from presidio_co.numeric_guard.shop.workings import Workings
from presidio_co.numeric_guard.sources import Passage
from presidio_co.numeric_guard.verdicts import INVENTED, Verdict
from presidio_co.text.folding import fold

_CLAUSE_START: Final = re.compile(r"[\n;!?]|[.,] | pero | but ")
_A_YEAR: Final = re.compile(r"[ *_]{0,4}(?:ano|year)\b")
_COLOMBIA: Final = "57"
_RANK: Final = {"tool_result": 0, "system_prompt": 1, "user": 2, "tool_input": 3, "assistant": 4, None: 5}


class ShopJudge:
    reads_settings = True

    def __init__(self, language: str, *, percent_from_fraction: bool, arithmetic: bool) -> None:
        self._language = load_language(language)
        self._ledger = Ledger(FactReader(self._language, percent_from_fraction=percent_from_fraction))
        self._workings = Workings(self._ledger) if arithmetic else None

    def add(self, passages: Iterable[Passage]) -> None:
        self._ledger.add(passages)

    def verdict(self, figure: Figure) -> Verdict | None:
        setting = figure.setting
        assert setting
        values = _spellings_of_a_phone(figure) if figure.is_phone else list(map(float, figure.values))
        if self._workings:
            self._workings.hear(setting)
        if figure.in_words and values[0] == 1 and not (figure.percent or _A_YEAR.match(fold(setting.after))):
            return None  # An article.
        meaning = self._meaning(figure, setting)
        is_a_way_of_speaking = figure.in_words and values[0] < 100 and not self._states_something(values[0], meaning)
        verdict = self._quoted(figure, values, meaning)
        if not verdict and self._workings and not figure.is_phone:
            verdict = self._derived(self._workings, figure, values, meaning)
        # It is not judged, but later figures may calculate with it.
        return None if is_a_way_of_speaking else verdict or INVENTED

    def _meaning(self, figure: Figure, setting: Setting) -> Meaning:
        meaning = kinds.meaning_in_text(figure, setting, self._language)
        key = kinds.word_before(setting) if figure.is_json_value else setting.heading
        if meaning.kinds == ANY and key and figure.values:
            by_key = kinds.meaning_under(key, float(figure.values[0]))
            return meaning if by_key.kinds == LABEL or by_key.kinds & SHARE else by_key
        return meaning

    def _states_something(self, value: float, meaning: Meaning) -> bool:
        """`cinco días` and `tres cajas` do. `los dos` and `dos opciones` are ways of speaking."""
        if meaning.kinds & ~SHARE == PERCENT:
            return True
        if value <= 1:
            return value == 1
        return meaning.kinds != ANY and (meaning.kinds == COUNT or not meaning.kinds & COUNT or bool(meaning.minutes))

    def _quoted(self, figure: Figure, values: list[float], meaning: Meaning) -> Verdict | None:
        held = [each for value in values for each in self._ledger.holding(value) if _fits(each[0], meaning)]
        if len(held) > 1:
            held.sort(key=lambda each: (each[0].calculation is not None, _RANK[each[0].source]))
        for fact, row in held:
            if self._may_say(figure, meaning, fact) and (self._workings or not _is_a_sum(fact)):
                return self._accept(figure, meaning, fact, row)
        return self._quoted(figure, values, meaning) if self._ledger.read_the_implied() else None

    def _accept(self, figure: Figure, meaning: Meaning, fact: Fact, row: Row | None) -> Verdict:
        if self._workings and self._ledger.is_the_shops(fact) and not figure.is_phone:
            can_be = fact.kinds & meaning.kinds
            is_operand = fact.is_operand or meaning.kinds != ANY
            self._workings.note(figure, Fact(fact.value, can_be, meaning.unit or fact.unit, is_operand=is_operand), row)
        return ("derived", None, fact.calculation) if fact.calculation else ("quoted", fact.source, None)

    def _derived(self, workings: Workings, figure: Figure, values: list[float], meaning: Meaning) -> Verdict | None:
        for value in values:
            if fact := workings.derive(figure, value, meaning):
                workings.note(figure, fact, None)
                return "derived", None, fact.calculation
        return None

    def _may_say(self, figure: Figure, meaning: Meaning, fact: Fact) -> bool:
        """The customer's figure may be repeated, but not offered as a price; a claim may only be denied or reported."""
        if (fact.source != "user" and fact.source not in SECOND_HAND) or not meaning.kinds & (MONEY | PERCENT):
            return True
        assert figure.setting
        clause = _CLAUSE_START.split(fold(figure.setting.before))[-1]
        if self._ledger.is_the_shops(fact):
            is_offered = fact.value >= kinds.LARGE and phrase("offer", r"[ :*$]*\Z").search(clause)
            is_the_customers = any(other.source == "user" for other, _ in self._ledger.holding(fact.value))
            if not is_offered or not is_the_customers:
                return True
        return not listed("distance").isdisjoint(words_in(f"{clause} {figure.setting.after}"))


def _fits(fact: Fact, meaning: Meaning) -> bool:
    shared = fact.kinds & meaning.kinds
    if shared & ~COUNT == DURATION and meaning.minutes and (minutes := Meaning(fact.kinds, fact.unit).minutes):
        return minutes == meaning.minutes
    return bool(shared) or (meaning.kinds == LABEL and bool(fact.kinds & QUANTITY))


def _is_a_sum(fact: Fact) -> bool:
    return (fact.calculation or "").startswith("sum")


def _spellings_of_a_phone(figure: Figure) -> list[float]:
    """With and without the country's code."""
    digits = str(figure.values[0])
    national = digits.removeprefix(_COLOMBIA) if len(digits) > 10 else digits
    return [float(national), float(_COLOMBIA + national)]
