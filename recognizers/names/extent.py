"""Where a name starts and ends: `Mª del Carmen Soto`, `yolanda de la cruz`, but `Marta` in `Marta de Pereira`."""

import re
from typing import Final

from presidio_co.recognizers.engine import labels, vocabulary
from presidio_co.recognizers.engine.lexicon import sections
from presidio_co.recognizers.engine.vocabulary import Kind
from presidio_co.recognizers.names import cues
from presidio_co.recognizers.names.things import THINGS
from presidio_co.recognizers.names.weights import NEVER, weight_of
from presidio_co.recognizers.names.word_use import MONTHS, is_in_a_date, is_in_a_phrase
from presidio_co.recognizers.names.wording import Wording

_COMPOUNDS: Final = sections("name_homonyms")["compounds"]
_PARTICLES: Final = frozenset(
    {"de", "del", "la", "las", "los", "van", "von", "da", "di", "dos", "vda", "viuda", "san", "i"}
)
_LEADING: Final = _PARTICLES | cues.WORDS["nicknames"]
_ARTICLES: Final = ("la", "las", "los", "dos")
_FUNCTION_WORDS: Final = cues.WORDS["never"]
_ALWAYS_CONTINUE: Final = vocabulary.SURE_NAMES - MONTHS
_WITHIN_A_NAME: Final = re.compile(r" {1,2}|[-'_]")
_MOST_WORDS: Final = 8


def last_word_of_name(wording: Wording, first: int, is_announced: bool) -> int:
    words, gaps, last = wording.words, wording.gaps, first
    for index in range(first + 1, min(len(words), first + _MOST_WORDS)):
        word = words[index]
        if gaps[index] != " " and not _is_joined(wording, index):
            break
        if index == last + 1 and word in _ALWAYS_CONTINUE:
            last = index
        elif len(word) == 1 and vocabulary.kind_of(wording.after(index)) == Kind.SURNAME and word != "y":
            continue  # An initial without its dot.
        elif len(word) < 3 and _is_an_initial(wording, index):
            last += index == last + 1 and gaps[index + 1].startswith((". ", "..", ".\n"))
        elif word not in _PARTICLES:
            if not _continues(wording, first, last, index, is_announced):
                break
            last = index
    return last


def first_word_of_name(wording: Wording, first: int) -> int:
    """Takes in what leads a name without weighing as one: `J. C.`, `Mª del`, `De la`, `el Mono`."""
    for start in range(first - 1, max(-1, first - 5), -1):
        is_particle = wording.words[start] in _LEADING
        if not (is_particle or _is_an_initial(wording, start)) or not _is_joined(wording, start + 1):
            break
        if not is_particle or ":" in wording.gaps[start] or wording.is_capitalised_mid_sentence(start):
            first = start
    return first


def _is_joined(wording: Wording, index: int) -> bool:
    gap, before = wording.gaps[index], wording.words[index - 1]
    if gap in (". ", "."):
        return len(before) <= 2 or before in ("vda", "fco")
    return bool(_WITHIN_A_NAME.fullmatch(gap))


def _is_an_initial(wording: Wording, index: int) -> bool:
    if len(wording.words[index]) > 2:
        return False
    written, before, after = wording.written(index), wording.gaps[index][-1:], wording.gaps[index + 1][:1]
    if written.endswith("ª") or (written == "a" and before == "."):  # María
        return True
    is_a_capital = len(written) == 1 and written.isupper() and before != "." and not before.isdigit()
    return is_a_capital and (after in (".", "'") or (after == " " and written not in "AEOYQX"))


def _continues(wording: Wording, first: int, last: int, index: int, is_announced: bool) -> bool:
    words = wording.words
    word, link = words[index], ""
    if index > last + 1:
        link = " ".join(word for word in words[last + 1 : index] if word in _PARTICLES and word not in ("vda", "viuda"))
        if f"{link} {word}" in _COMPOUNDS:
            return True
    if word in _FUNCTION_WORDS or len(word) < 3:
        return False
    kind, is_capitalised = vocabulary.kind_of(word), wording.is_capitalised(index)
    if kind == Kind.WORD and not is_capitalised and len(word) > 3:
        return False
    lacks_a_surname = last == first or vocabulary.GIVEN_NAMES.issuperset(words[first : last + 1])
    if _is_where_they_are(word, link, lacks_a_surname):
        return False
    if kind in (Kind.GIVEN, Kind.SURNAME):
        return link not in _ARTICLES and not is_in_a_date(wording, index)
    if wording.touches_a_digit(index) or ((word in NEVER or labels.is_cue(word)) and wording.announces_a_value(index)):
        return False
    after = "" if link else wording.after(index)
    is_before_a_name = after in vocabulary.SURNAMES or (
        lacks_a_surname
        and word in vocabulary.NAMES
        and after in vocabulary.NAMES
        and after not in vocabulary.SELDOM_NAMES
    )
    if is_before_a_name and (kind == Kind.UNKNOWN or (lacks_a_surname and len(word) == 3)):
        return True
    if wording.is_capitalised(last):
        if is_capitalised:
            return _continues_with_a_capital(word, kind, link, is_before_a_name or is_announced, lacks_a_surname)
        # Whoever gives a name its capitals gives them to all its words.
        if last > first or wording.is_capitalised_mid_sentence(first):
            is_a_surname = kind in (Kind.RARE_SURNAME, Kind.NAME_OR_PROPER) and not link
            return is_a_surname or (is_before_a_name and kind != Kind.WORD)
    if word in NEVER or kind == Kind.WORD or link in _ARTICLES:
        return False
    if kind == Kind.PROPER or word in vocabulary.SELDOM_NAMES:
        ends_the_line = not wording.after(index) and wording.gaps[index + 1][:2].strip() in ("", "\0", ",")
        is_the_surname = lacks_a_surname and (ends_the_line or (is_announced and kind == Kind.PROPER))
        return not link and (is_before_a_name or is_the_surname)
    if kind == Kind.UNKNOWN:
        cue = cues.STRONG if is_announced or lacks_a_surname else 0
        return link in ("", "de la", "de los") and weight_of(wording, index, cue) is not None
    if link:
        return kind != Kind.WORD_OR_NAME and not is_in_a_phrase(wording, index)
    return is_before_a_name or is_announced or not is_in_a_phrase(wording, index)


def _is_where_they_are(word: str, link: str, lacks_a_surname: bool) -> bool:
    """`Marta de Pereira` and `Marta Ruiz Medellín` end with a town; `Marta Pereira` does not."""
    if link.partition(" ")[0] != "de":
        return not lacks_a_surname and word in vocabulary.TOWNS and vocabulary.kind_of(word) == Kind.PROPER
    is_a_married_name = not lacks_a_surname and word in vocabulary.SURNAMES and word not in vocabulary.GIVEN_NAMES
    return f"{link} {word}".removeprefix("de ") in vocabulary.TOWNS and not is_a_married_name


def _continues_with_a_capital(word: str, kind: str, link: str, is_sure: bool, lacks_a_surname: bool) -> bool:
    if word in THINGS and word not in vocabulary.NAMES:
        return False
    if kind in (Kind.WORD, Kind.PROPER):
        return (is_sure and (kind == Kind.WORD or not link)) or (lacks_a_surname and not link and word not in NEVER)
    return True
