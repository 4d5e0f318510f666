"""How much a word weighs as a name where it stands."""

from typing import Final

from presidio_co.recognizers.engine import labels, vocabulary
from presidio_co.recognizers.engine.lexicon import sections
from presidio_co.recognizers.engine.vocabulary import Kind
from presidio_co.recognizers.names import cues
from presidio_co.recognizers.names.spelling import Look, look_of
from presidio_co.recognizers.names.word_use import MONTHS, is_in_a_date, is_plainly_a_word
from presidio_co.recognizers.names.wording import Wording
from presidio_co.text.folding import fold

_WEIGHTS: Final = {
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
NEVER: Final = cues.WORDS["never"] | cues.ALL_CUES - vocabulary.NAMES
_WITH_ACCENTS: Final = sections("name_homonyms")["spelled"]
_WITHOUT_ACCENTS: Final = frozenset(map(fold, _WITH_ACCENTS))


def weight_of(wording: Wording, index: int, cue: float) -> float | None:
    """None if the word cannot be a name here. `cue` is the weight of what announces it."""
    word = wording.words[index]
    kind = vocabulary.kind_of(word)
    if kind in (Kind.GIVEN, Kind.SURNAME):
        is_a_code = len(word) < 5 and wording.touches_a_digit(index)
        return None if is_a_code or (word in MONTHS and is_in_a_date(wording, index)) else _WEIGHTS[kind]
    if word in _WITHOUT_ACCENTS and wording.written(index).lower() in _WITH_ACCENTS:
        return _WEIGHTS[Kind.SURNAME]
    if len(word) < 3 or word in NEVER or wording.touches_a_digit(index):
        return None
    if cue < cues.STRONG and (word in cues.WORDS["things"] or labels.is_cue(word)):
        return None
    if kind in (Kind.WORD, Kind.PROPER) or word in vocabulary.SELDOM_NAMES:
        return 0.0 if _is_announced_word(wording, index, kind, cue) else None
    if len(word) == 3 and kind in (Kind.RARE_GIVEN, Kind.RARE_SURNAME) and cue < cues.STRONG:
        return _WEIGHTS[Look.NEUTRAL]
    if kind == Kind.UNKNOWN:
        look = look_of(word)
        is_doubtful = look == Look.SPANISH and cue < cues.STRONG and not wording.is_capitalised(index)
        return None if is_doubtful or labels.is_cue(word) else _WEIGHTS.get(look)
    if kind in (Kind.GIVEN_OR_WORD, Kind.WORD_OR_NAME) and cue < cues.STRONG:
        is_after_an_article = wording.before(index) in ("el", "la", "del", "al") and not wording.after(index)
        if is_after_an_article or is_plainly_a_word(wording, index):
            return None
    return _WEIGHTS[kind]


def _is_announced_word(wording: Wording, index: int, kind: str, cue: float) -> bool:
    """`Sr. Zapato`, `la señora calle`, `me llamo Linda`, `Tránsito Pulido`."""
    if labels.is_cue(wording.words[index]) and (kind == Kind.WORD or wording.announces_a_value(index)):
        return False
    if kind == Kind.WORD:
        return cue >= cues.TITLE and wording.is_capitalised(index)
    after = wording.after(index)
    if not wording.is_capitalised(index):
        is_before_a_surname = cue >= cues.FAIR and after in vocabulary.SURE_NAMES
        return is_before_a_surname or (cue >= cues.TITLE and cues.is_spoken_of(wording, index))
    is_before_a_name = kind != Kind.PROPER and after in vocabulary.NAMES and wording.is_capitalised(index + 1)
    return cue >= cues.FAIR or (is_before_a_name and wording.has_own_capital(index, index))
