"""Tells when a name is not a person's: `Juan Valdez`, `coliseo Happy Lora`, `vestido Sofía`, `mi gata Luna`."""

from itertools import pairwise
from typing import Final

from presidio_co.recognizers.engine import vocabulary
from presidio_co.recognizers.engine.lexicon import sections, word_list
from presidio_co.recognizers.engine.phrases import Phrases
from presidio_co.recognizers.engine.vocabulary import Kind
from presidio_co.recognizers.names.cues import ALL_CUES, FAIR, STRONG, TITLE, WORDS
from presidio_co.recognizers.names.wording import Wording
from presidio_co.text.folding import words_of

THINGS: Final = WORDS["things"]
GOODS: Final = WORDS["goods"]

_KNOWN = [entry for entry in word_list("brands", "places") if " " in entry]
_KNOWN_PHRASES: Final = Phrases(_KNOWN)
_NEIGHBOURS: dict[str, set[str]] = {}
for _first, _second in (pair for phrase in _KNOWN for pair in pairwise(words_of(phrase))):
    _NEIGHBOURS.setdefault(_first, set()).add(_second)
    _NEIGHBOURS.setdefault(_second, set()).add(_first)
_BEFORE_A_PLACE: Final = sections("word_use")["determiners"] | WORDS["before a place"]
_INDEFINITE: Final = ("un", "una", "unos", "unas")
_END_A_DESCRIPTION: Final = WORDS["never"] | WORDS["links"] | ALL_CUES
_ANY_SIGN: Final = THINGS.union(GOODS, WORDS["pets"], WORDS["eponymous"], WORDS["companies"], vocabulary.PROPER, ["s"])
_REACH: Final = 6


def known_phrase(text: str, wording: Wording, index: int) -> tuple[int, int] | None:
    """The span of the listed brand or place, of several words, that holds this word."""
    neighbours = _NEIGHBOURS.get(wording.words[index])
    if not neighbours or neighbours.isdisjoint(wording.words[max(0, index - 1) : index + 2]):
        return None
    return _KNOWN_PHRASES.around(text, *wording.span(index, index))


def is_in_a_known_phrase(text: str, wording: Wording, first: int, last: int, cue: float = 0) -> bool:
    """`Arturo Calle` is a shop, but `Arturo Calle Gómez` and `mi hijo Juan Valdez` are people."""
    if cue == STRONG or not (phrase := known_phrase(text, wording, first)):
        return False
    start, end = wording.span(first, last)
    if cue == TITLE:  # "Don Julio" is a tequila only in a bottle, but "colegio Don Bosco" is always a school.
        title = wording.span(first - 1, first - 1)[0]
        return phrase[1] >= end and (phrase[0] < title or (phrase[0] == title and _follows_goods(wording, first - 1)))
    return phrase[0] < start or (phrase[1] >= end and cue < FAIR)


def names_a_thing(wording: Wording, first: int, last: int) -> bool:
    """Whether the words around make it a place, a shop, a product or a pet."""
    words, before = wording.words, wording.before(first)
    is_full_name = last > first and words[first] in vocabulary.GIVEN_NAMES and words[last] in vocabulary.NAMES
    if words[0] in _ANY_SIGN or not _ANY_SIGN.isdisjoint(words[max(0, first - _REACH) : last + 3]):
        if _follows_a_thing(wording, first) or _is_a_company(wording, last):
            return True
        if is_full_name:
            return words[last] not in vocabulary.SURE_NAMES and _follows_goods(wording, first)
        if before in WORDS["pets"] or _follows_goods(wording, first):
            return True
        if last == first and words[first] in vocabulary.PROPER:
            is_a_destination = (
                before in ("a", "para", "pa", "de", "por") and wording.before(first - 1) in WORDS["journeys"]
            )
            is_a_town = (
                before == "de" and words[first] in vocabulary.TOWNS and words[first] not in vocabulary.GIVEN_NAMES
            )
            return before in _BEFORE_A_PLACE or is_a_destination or is_a_town
    if before in ("del", "la", "el") and first > 2 and not is_full_name and _ends_a_proper_name(wording, first):
        return True
    is_one_of_many = before in _INDEFINITE and vocabulary.kind_of(words[first]) != Kind.GIVEN
    return not is_full_name and (is_one_of_many or before == "en" or wording.gaps[first][-1:] in ("/", "#", "="))


def _follows_a_thing(wording: Wording, index: int) -> bool:
    """`coliseo Happy Lora`, `test de Beck`. But `la tienda de Carlos` is Carlos's."""
    for earlier in range(index - 1, max(-1, index - 4), -1):
        word = wording.before(earlier + 1)
        if word in THINGS:
            return True
        is_eponymous = word == "de" and earlier == index - 1 and wording.before(earlier) in WORDS["eponymous"]
        if is_eponymous or not word or not wording.is_capitalised(earlier):
            return is_eponymous
    return False


def _ends_a_proper_name(wording: Wording, index: int) -> bool:
    """`Metalúrgica del Ruiz`."""
    head = wording.before(index - 1)
    is_a_common_noun = vocabulary.kind_of(head) == Kind.WORD and head not in ALL_CUES
    return is_a_common_noun and wording.is_capitalised_mid_sentence(index - 2) and wording.is_capitalised(index)


def _is_a_company(wording: Wording, last: int) -> bool:
    after = wording.after(last + 1) if wording.after(last) == "y" else wording.after(last)
    ends_in_s_a = "".join(wording.words[last : last + 2]) == "sa"
    return ends_in_s_a or not WORDS["companies"].isdisjoint((after, wording.words[last]))


def _follows_goods(wording: Wording, index: int) -> bool:
    """`silla gamer Bruno`: a product, then only words that describe it."""
    is_also_a_word = vocabulary.is_everyday_word(wording.words[index])
    for earlier in range(index - 1, max(-1, index - _REACH - 1), -1):
        word, is_next_to_it = wording.words[earlier], earlier == index - 1
        if word in GOODS or (is_also_a_word and word in vocabulary.BRANDS):
            return set(",.?!\n:\0").isdisjoint("".join(wording.gaps[earlier + 1 : index + 1]))
        if word in ("de", "para", "con"):
            if not is_also_a_word and (is_next_to_it or word == "con"):
                break
        elif word in _END_A_DESCRIPTION and not (is_next_to_it and word in ("el", "la")):
            break
    return False
