"""Names that are in no contact list: `soy leidy johana mosquera`, `donde don chucho`.

A score adds up what each word weighs as a name and what the words around say. `rosa`, `Juan Valdez`, `Santa Marta`
and `mándamelo` stay under the threshold.
"""

from collections.abc import Iterable, Iterator
from functools import cache

from presidio_co.entities import PERSON
from presidio_co.recognizers import name_cues, vocabulary
from presidio_co.recognizers.cascade import ALWAYS
from presidio_co.recognizers.lexicon import word_list
from presidio_co.recognizers.name_reading import last_word_of_name, weight_of
from presidio_co.recognizers.passage import Finding, Passage
from presidio_co.recognizers.phrases import Phrases
from presidio_co.recognizers.rule import Rule
from presidio_co.recognizers.vocabulary import Kind
from presidio_co.recognizers.wording import Wording

_LOWEST_REPORTED = 0.3
_CAPITAL = 0.1
_GIVEN = (Kind.GIVEN, Kind.RARE_GIVEN, Kind.GIVEN_OR_WORD)


@cache
def _named_things() -> Phrases:
    return Phrases(entry for entry in word_list("brands", "places") if " " in entry)


class PersonNameRecognizer(Rule):
    ENTITIES = (PERSON,)

    def triggers(self) -> Iterable[str]:
        return [ALWAYS]

    def find(self, passage: Passage) -> Iterator[Finding]:
        seeds = set(passage.words) - vocabulary.plain_words()
        cues = name_cues.STRONG_CUES.intersection(passage.words)
        is_asked = bool(passage.hint.words) and name_cues.asks_for_a_name(passage.hint)
        if not (seeds or cues or is_asked):
            return
        wording = Wording(passage)
        words, reached = wording.words, -1
        for first, word in enumerate(words):
            if first > reached and (word in seeds or (words[first - 1] in cues if first else is_asked)):
                if read := _read(passage, wording, first):
                    last, score, rule = read
                    reached = last if score >= 0.4 or rule == _THING else reached
                    if score >= _LOWEST_REPORTED:
                        yield Finding(*wording.span(first, last), PERSON, min(round(score, 2), 1.0), rule)


_THING = "name: of a thing"


def _read(passage: Passage, wording: Wording, first: int) -> tuple[int, float, str] | None:
    """The last word of the name that starts here, its score, and the rule that says why."""
    cue = name_cues.cue_before(wording, first, passage.hint)
    weight = weight_of(wording, first, cue.weight)
    if weight is None:
        return None
    last = last_word_of_name(wording, first, is_announced=cue.weight >= name_cues.STRONG)
    if cue.weight < name_cues.STRONG and (thing := _named_things().around(passage.text, *wording.span(first, first))):
        # "Arturo Calle" is a shop, but "Arturo Calle Gómez" and "mi hijo Juan Valdez" are people.
        if thing[1] >= wording.span(first, last)[1] or thing[0] < wording.span(first, first)[0]:
            if cue.weight < name_cues.FAIR or thing[0] < wording.span(first, first)[0]:
                return last, 0.0, _THING
    words = wording.words[first : last + 1]
    weight += sum(weight_of(wording, index, name_cues.STRONG) or 0 for index in range(first + 1, last + 1))
    is_full_name = len(words) > 1 and vocabulary.kind_of(words[0]) in _GIVEN and vocabulary.is_a_name(words[-1])
    if cue.weight < name_cues.FAIR and name_cues.names_a_thing(wording, first, last, is_full_name):
        return last, min(weight, _LOWEST_REPORTED), _THING
    support = cue.weight + name_cues.weight_after(wording, last)
    if support < name_cues.WEAK and not any(map(vocabulary.is_mostly_a_name, words)):
        weight = min(weight, 0.25)
    is_capitalised = wording.is_capitalised_mid_sentence(first) or (last > first and wording.is_capitalised(last))
    return last, weight + support + _CAPITAL * is_capitalised, f"name: {cue.name}"
