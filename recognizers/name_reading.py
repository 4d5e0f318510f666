"""How much a word weighs as a name where it stands, and where a name ends."""

import re

from presidio_co.recognizers import labels, name_cues, vocabulary
from presidio_co.recognizers.lexicon import sections, word_list
from presidio_co.recognizers.vocabulary import Kind
from presidio_co.recognizers.word_use import is_in_a_date, is_in_a_phrase, is_plainly_a_word
from presidio_co.recognizers.wording import Wording

_WEIGHTS = {
    Kind.GIVEN: 0.55,
    Kind.SURNAME: 0.45,
    Kind.RARE_GIVEN: 0.3,
    Kind.RARE_SURNAME: 0.2,
    Kind.GIVEN_OR_WORD: 0.25,
    Kind.WORD_OR_NAME: 0.1,
    Kind.NAME_OR_PROPER: 0.2,
}
_PARTICLES = frozenset({"de", "del", "la", "las", "los", "van", "von", "da", "di", "dos", "vda", "viuda", "san", "i"})
_WITHIN_A_NAME = re.compile(r" {1,2}|[-'_]")
_NEVER = sections("name_cues")["never"] | name_cues.ALL_CUES - word_list("surnames", "given_names")
_MOST_WORDS = 8
_SPELLED_LIKE_A_NAME = 0.7
_SPELLED_LIKE_SPANISH = -0.35


def weight_of(wording: Wording, index: int, cue: float) -> float | None:
    """None if the word cannot be a name here. `cue` is the weight of what announces it."""
    word = wording.words[index]
    kind = vocabulary.kind_of(word)
    if kind in (Kind.GIVEN, Kind.SURNAME):
        return None if is_in_a_date(wording, index) or _is_a_code(wording, index, word) else _WEIGHTS[kind]
    if len(word) < 3 or word in _NEVER or wording.touches_a_digit(index) or labels.is_cue(word):
        return None
    is_capitalised = wording.is_capitalised(index)
    if kind in (Kind.WORD, Kind.PROPER) or word in vocabulary.seldom_names():
        is_titled = cue >= name_cues.TITLE and (
            is_capitalised or (kind != Kind.WORD and name_cues.is_spoken_of(wording, index))
        )
        return 0.0 if is_titled or (is_capitalised and cue >= name_cues.STRONG and kind != Kind.WORD) else None
    if kind == Kind.UNKNOWN:
        return _weight_of_unknown(word, is_capitalised, cue)
    if kind in (Kind.GIVEN_OR_WORD, Kind.WORD_OR_NAME) and cue < name_cues.STRONG and is_plainly_a_word(wording, index):
        return None
    return _WEIGHTS[kind]


def _is_a_code(wording: Wording, index: int, word: str) -> bool:
    return len(word) < 5 and (wording.touches_a_digit(index) or (word == "rut" and not wording.after(index)))


def _weight_of_unknown(word: str, is_capitalised: bool, cue: float) -> float | None:
    if vocabulary.is_a_verb_form(word) or not vocabulary.is_pronounceable(word):
        return None
    likeness = vocabulary.name_likeness(word)
    if likeness > _SPELLED_LIKE_SPANISH:
        return 0.2 if likeness > _SPELLED_LIKE_A_NAME else 0.1
    return 0.05 if is_capitalised or (cue >= name_cues.STRONG and likeness > 2 * _SPELLED_LIKE_SPANISH) else None


def last_word_of_name(wording: Wording, first: int, is_announced: bool) -> int:
    words, last, index = wording.words, first, first + 1
    while index < len(words) and index - first < _MOST_WORDS and _is_joined(wording, index):
        if words[index] not in _PARTICLES and not _is_an_initial(wording, index):
            if not _continues(wording, first, last, index, is_announced):
                break
            last = index
        index += 1
    return last


def _is_joined(wording: Wording, index: int) -> bool:
    gap = wording.gaps[index]
    is_abbreviated = len(wording.words[index - 1]) <= 2 or wording.words[index - 1] in ("vda", "fco")
    return bool(gap == " " or _WITHIN_A_NAME.fullmatch(gap) or (gap in (". ", ".") and is_abbreviated))


def _is_an_initial(wording: Wording, index: int) -> bool:
    written = wording.written(index)
    return written in ("Mª", "mª") or (len(written) == 1 and written.isupper() and wording.gaps[index + 1][:1] in ".' ")


def _continues(wording: Wording, first: int, last: int, index: int, is_announced: bool) -> bool:
    word = wording.words[index]
    kind = vocabulary.kind_of(word)
    link = wording.words[last + 1 : index]
    if wording.gaps[index + 1][:1] == ":" and word in name_cues.ALL_CUES or labels.is_cue(word) or word in _NEVER:
        return False
    if link[:1] == ["de"] and vocabulary.is_a_town(" ".join([*link[1:], word])):
        return False
    if kind in (Kind.GIVEN, Kind.SURNAME):
        return not is_in_a_date(wording, index) and link not in (["la"], ["las"], ["los"], ["dos"])
    # Whoever gives a name its capitals gives them to all its words.
    has_capitals = wording.is_capitalised(last) and (last > first or wording.is_capitalised_mid_sentence(first))
    is_capitalised = wording.is_capitalised(index)
    is_before_a_name = vocabulary.is_surely_a_name(wording.after(index)) and not link
    is_one_word = last == first or all(map(vocabulary.is_a_given_name, wording.words[first : last + 1]))
    if has_capitals and not is_capitalised and not is_before_a_name:
        return kind in (Kind.RARE_SURNAME, Kind.NAME_OR_PROPER) and not link
    if kind == Kind.WORD:
        return (word == "dios" and link == ["de"]) or (
            is_capitalised
            and wording.is_capitalised(last)
            and not link
            and (is_announced or is_before_a_name or is_one_word)
        )
    if kind == Kind.PROPER or word in vocabulary.seldom_names():
        is_surname_here = (is_capitalised or is_announced) and (is_one_word or not vocabulary.is_a_town(word))
        return not link and (is_before_a_name or (is_surname_here and (is_capitalised or kind == Kind.PROPER)))
    if kind == Kind.UNKNOWN:
        weight = weight_of(wording, index, name_cues.STRONG if is_announced or is_one_word else 0)
        return weight is not None and (is_capitalised or not link)
    if wording.touches_a_digit(index):
        return False
    return is_capitalised or not is_in_a_phrase(wording, index) or is_before_a_name or (is_announced and not link)
