"""How much a word weighs as a name where it stands, and where a name ends."""

import re
from string import digits

from presidio_co.recognizers import labels, name_cues, vocabulary
from presidio_co.recognizers.lexicon import sections, word_list
from presidio_co.recognizers.spelling import Look, look_of
from presidio_co.recognizers.vocabulary import Kind
from presidio_co.recognizers.word_use import is_in_a_date, is_in_a_phrase, is_plainly_a_word
from presidio_co.recognizers.wording import Wording
from presidio_co.text.folding import fold

_WEIGHTS: dict[str, float] = {
    Kind.GIVEN: 0.55,
    Kind.SURNAME: 0.45,
    Look.KNOWN_NAME: 0.35,
    Kind.RARE_GIVEN: 0.3,
    Kind.GIVEN_OR_WORD: 0.3,
    Kind.RARE_SURNAME: 0.2,
    Kind.NAME_OR_PROPER: 0.2,
    Look.NAME: 0.2,
    Kind.WORD_OR_NAME: 0.1,
    Look.NEUTRAL: 0.1,
    Look.SPANISH: 0.05,
}
_HOMONYMS = sections("name_homonyms")
_SPELLED = frozenset(map(fold, _HOMONYMS["spelled"]))
_PARTICLES = frozenset({"de", "del", "la", "las", "los", "van", "von", "da", "di", "dos", "vda", "viuda", "san", "i"})
_ARTICLES = (["la"], ["las"], ["los"], ["dos"])
_WITHIN_A_NAME = re.compile(r" {1,2}|[-'_]")
_FUNCTION_WORDS = sections("name_cues")["never"]
_NEVER = _FUNCTION_WORDS | name_cues.ALL_CUES - word_list("surnames", "given_names")
_MOST_WORDS = 8


def weight_of(wording: Wording, index: int, cue: float) -> float | None:
    """None if the word cannot be a name here. `cue` is the weight of what announces it."""
    word = wording.words[index]
    kind = vocabulary.kind_of(word)
    if kind in (Kind.GIVEN, Kind.SURNAME):
        is_a_code = len(word) < 5 and wording.touches_a_digit(index)
        return None if is_a_code or is_in_a_date(wording, index) else _WEIGHTS[kind]
    if word in _SPELLED and wording.written(index).lower() in _HOMONYMS["spelled"]:
        return _WEIGHTS[Kind.SURNAME]
    if len(word) < 3 or word in _NEVER or wording.touches_a_digit(index):
        return None
    if (word in name_cues.THINGS or labels.is_cue(word)) and cue < name_cues.STRONG:
        return None
    if kind in (Kind.WORD, Kind.PROPER) or word in vocabulary.SELDOM_NAMES:
        return 0.0 if _is_announced_word(wording, index, kind, cue) else None
    if kind == Kind.UNKNOWN:
        look = look_of(word)
        is_doubtful = look == Look.SPANISH and cue < name_cues.STRONG and not wording.is_capitalised(index)
        return None if is_doubtful or labels.is_cue(word) else _WEIGHTS.get(look)
    if kind in (Kind.GIVEN_OR_WORD, Kind.WORD_OR_NAME):
        is_after_an_article = wording.before(index) in ("el", "la", "del", "al") and not wording.after(index)
        if cue < name_cues.STRONG and (is_after_an_article or is_plainly_a_word(wording, index)):
            return None
    return _WEIGHTS[kind]


def _is_announced_word(wording: Wording, index: int, kind: str, cue: float) -> bool:
    """`Sr. Zapato`, `la señora calle`, `me llamo Linda`."""
    if labels.is_cue(wording.words[index]) and (kind == Kind.WORD or _announces_a_value(wording, index)):
        return False
    if wording.is_capitalised(index):
        if kind != Kind.WORD and wording.after(index) in vocabulary.NAMES and wording.is_capitalised(index + 1):
            return kind != Kind.PROPER and wording.has_own_capital(index, index)
        return cue >= (name_cues.TITLE if kind == Kind.WORD else name_cues.STRONG)
    if kind == Kind.WORD:
        return False
    is_before_a_surname = cue >= name_cues.FAIR and wording.after(index) in vocabulary.SURE_NAMES
    return is_before_a_surname or (cue >= name_cues.TITLE and name_cues.is_spoken_of(wording, index))


def last_word_of_name(wording: Wording, first: int, is_announced: bool) -> int:
    words, last, index = wording.words, first, first + 1
    while index < len(words) and index - first < _MOST_WORDS and _is_joined(wording, index):
        if words[index] not in _PARTICLES and not is_an_initial(wording, index):
            if not _continues(wording, first, last, index, is_announced):
                break
            last = index
        index += 1
    return last + (last + 1 == index - 1 and is_an_initial(wording, last + 1) and wording.gaps[index][:1] == ".")


def first_word_of_name(wording: Wording, first: int) -> int:
    """Takes in what leads a name without weighing as one: `J. C.`, `Mª del`, `De la`."""
    for start in range(first - 1, max(-1, first - 5), -1):
        is_particle = wording.words[start] in _PARTICLES
        if not _is_joined(wording, start + 1) or not (is_particle or is_an_initial(wording, start)):
            break
        if not is_particle or wording.is_capitalised_mid_sentence(start) or ":" in wording.gaps[start]:
            first = start
    return first


def _is_joined(wording: Wording, index: int) -> bool:
    gap = wording.gaps[index]
    is_abbreviated = len(wording.words[index - 1]) <= 2 or wording.words[index - 1] in ("vda", "fco")
    return bool(gap == " " or _WITHIN_A_NAME.fullmatch(gap) or (gap in (". ", ".") and is_abbreviated))


def is_an_initial(wording: Wording, index: int) -> bool:
    if len(wording.words[index]) > 2:
        return False
    written, gap = wording.written(index), wording.gaps[index + 1][:1]
    is_maria = written.endswith("ª") or (written == "a" and wording.gaps[index] == ".")
    is_capital = len(written) == 1 and written.isupper() and wording.gaps[index][-1:] not in (".", *digits)
    return is_maria or (is_capital and (gap in (".", "'") or (gap == " " and written not in "AEOYQX")))


def _continues(wording: Wording, first: int, last: int, index: int, is_announced: bool) -> bool:
    words = wording.words
    word, link = words[index], [particle for particle in words[last + 1 : index] if particle in _PARTICLES]
    kind = vocabulary.kind_of(word)
    if link and " ".join([*link[link[0] in ("vda", "viuda") :], word]) in _HOMONYMS["compounds"]:
        return True
    lacks_a_surname = vocabulary.GIVEN_NAMES.issuperset(words[first : last + 1]) or last == first
    if _is_where_they_are(word, link, lacks_a_surname):
        return False
    if kind in (Kind.GIVEN, Kind.SURNAME):
        return not is_in_a_date(wording, index) and link not in _ARTICLES
    is_a_label = (word in _NEVER or labels.is_cue(word)) and _announces_a_value(wording, index)
    if is_a_label or word in _FUNCTION_WORDS or len(word) < 3 or wording.touches_a_digit(index):
        return False
    is_before_a_name = not link and wording.after(index) in vocabulary.SURNAMES
    if is_before_a_name and (kind == Kind.UNKNOWN or (lacks_a_surname and len(word) == 3 and not link)):
        return True
    if wording.is_capitalised(index) and wording.is_capitalised(last):
        return _continues_with_a_capital(word, kind, link, is_before_a_name or is_announced, lacks_a_surname)
    if word in _NEVER or kind == Kind.WORD or link in _ARTICLES:
        return False
    # Whoever gives a name its capitals gives them to all its words.
    if wording.is_capitalised(last) and (last > first or wording.is_capitalised_mid_sentence(first)):
        return is_before_a_name or (kind in (Kind.RARE_SURNAME, Kind.NAME_OR_PROPER) and not link)
    if kind == Kind.PROPER or word in vocabulary.SELDOM_NAMES:
        is_last = not wording.after(index) and wording.gaps[index + 1][:2].strip() in ("", "\0")
        return not link and (
            is_before_a_name or (lacks_a_surname and (is_last or (is_announced and kind == Kind.PROPER)))
        )
    if kind == Kind.UNKNOWN:
        cue = name_cues.STRONG if is_announced or lacks_a_surname else 0
        return link in ([], ["de", "la"], ["de", "los"]) and weight_of(wording, index, cue) is not None
    if link and kind == Kind.WORD_OR_NAME:
        return False
    return not is_in_a_phrase(wording, index) or is_before_a_name or (is_announced and not link)


def _is_where_they_are(word: str, link: list[str], lacks_a_surname: bool) -> bool:
    """`Marta de Pereira` and `Marta Ruiz Medellín` end with a town; `Marta Pereira` does not."""
    if link[:1] != ["de"]:
        return not lacks_a_surname and vocabulary.kind_of(word) == Kind.PROPER and word in vocabulary.TOWNS
    is_a_married_name = not lacks_a_surname and word in vocabulary.SURNAMES and word not in vocabulary.GIVEN_NAMES
    return " ".join([*link[1:], word]) in vocabulary.TOWNS and not is_a_married_name


def _announces_a_value(wording: Wording, index: int) -> bool:
    gap = wording.gaps[index + 1]
    return any(mark in gap[:4] for mark in ":#$\0") or any(map(str.isdigit, gap[:3]))


def _continues_with_a_capital(word: str, kind: str, link: list[str], is_sure: bool, lacks_a_surname: bool) -> bool:
    if word in name_cues.THINGS and word not in vocabulary.NAMES:
        return False
    if kind in (Kind.WORD, Kind.PROPER):
        return (is_sure and (kind == Kind.WORD or not link)) or (lacks_a_surname and not link and word not in _NEVER)
    return True
