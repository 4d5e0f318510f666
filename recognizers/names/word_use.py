"""Tells `en blanco o rosa` from `la señora Blanco`: when a name that is also a word is plainly that word."""

from typing import Final

from presidio_co.recognizers.engine.lexicon import sections
from presidio_co.recognizers.names.split_text import SplitText

_WORDS: Final = sections("word_use")
_DETERMINERS: Final = _WORDS["determiners"]
_COLOURS: Final = _WORDS["colours"]
_MONTHS: Final = _WORDS["months"]
_DATED: Final = _WORDS["dated things"] | _MONTHS
_CUES: Final = sections("name_cues")
_PEOPLE: Final = _CUES["titles"] | _CUES["relations"] | _CUES["roles"]
_CONJUNCTIONS: Final = ("o", "y", "u", "e", "ni")


def is_plainly_a_word(split: SplitText, index: int) -> bool:
    word, before, after = split.words[index], split.before(index), split.after(index)
    if before in _PEOPLE:
        return False
    if is_in_a_date(split, index):
        return True
    if split.is_capitalised_mid_sentence(index):
        return False
    earlier = split.before(index - 1) if before else ""
    if before in _DETERMINERS or _is_in_a_phrase(earlier, before, word, after):
        return True
    if split.gaps[index][-2:-1].isdigit() and (word.endswith("s") or split.gaps[index + 1][1:2].isdigit()):
        return True  # "12 rosas"
    if word not in _COLOURS:
        return False
    in_a_list = (before in _CONJUNCTIONS and earlier in _COLOURS) or (index and split.words[index - 1] in _COLOURS)
    leads_a_list = after in _COLOURS or (after in _CONJUNCTIONS and split.after(index + 1) in _COLOURS)
    follows_a_noun = earlier in _DETERMINERS and before not in _CUES["links"]
    return bool(in_a_list or leads_a_list or follows_a_noun or before in _WORDS["coloured things"])


def _is_in_a_phrase(earlier: str, before: str, word: str, after: str) -> bool:
    if before == "soy" and earlier in ("te", "le", "les"):
        return True  # With the pronoun an adjective follows, never a name: "le soy clara".
    return not _WORDS["phrases"].isdisjoint((f"{before} {word}", f"{earlier} {before} {word}", f"{word} {after}"))


def is_in_a_date(split: SplitText, index: int) -> bool:
    if split.words[index] not in _MONTHS:
        return False
    gaps, before = split.gaps, split.before(index)
    day_before = gaps[index - 1] if before == "de" else gaps[index]
    return (
        day_before.rstrip(" /-")[-1:].isdigit()
        or gaps[index + 1].lstrip(" /-")[:1].isdigit()
        or before in _WORDS["before a month"]
        or (before in ("de", "y", "a") and split.before(index - 1) in _DATED)
    )
