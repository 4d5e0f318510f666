"""What the words around say of a possible name, as a weight that adds to its score."""

import re
from typing import Final, NamedTuple

from presidio_co.recognizers.engine import vocabulary
from presidio_co.recognizers.engine.folded import CLAIMED, CLAIMED_NAME, Hint
from presidio_co.recognizers.engine.lexicon import first_words, sections
from presidio_co.recognizers.names.wording import Wording

TITLE: Final = 0.41
STRONG: Final = 0.4
FAIR: Final = 0.25
WEAK: Final = 0.2
LINK: Final = 0.1

WORDS: Final = sections("name_cues")
_PEOPLE = WORDS["relations"] | WORDS["roles"]
_ROLES: Final = _PEOPLE | WORDS["fields"]
ALL_CUES: Final = WORDS["titles"] | _ROLES | WORDS["things"]
STRONG_CUES: Final = WORDS["titles"] | WORDS["name fields"] | {"llamo", "llama", "soy"}
"""After one of these, even an everyday word may be a name."""

_PHRASES = WORDS["introductions"] | WORDS["fields"] | WORDS["addressing"]
_LAST_WORDS: Final = frozenset(phrase.rpartition(" ")[2] for phrase in _PHRASES)
_COPULAS: Final = ("es", "era", "seria", "fue")
_ANY_CUE: Final = _LAST_WORDS.union(WORDS["titles"], _ROLES, WORDS["links"], _COPULAS)
_AFTER_A_TITLE: Final = re.compile(r"[.o/]{0,2} {0,2}|: ")
_AFTER_A_FIELD: Final = re.compile(r"[ *]{0,2}[:=][ *\n]{0,4}")
_PAUSE: Final = re.compile(r"[ ,:*\n(!.-]{1,4}")
_BESIDE_DATA: Final = re.compile(rf" {CLAIMED_NAME}|[ ,:;(/|\n-]{{1,4}}{CLAIMED}")
_FOLLOWERS: Final = (
    dict.fromkeys(WORDS["after a subject"], LINK)
    | dict.fromkeys(WORDS["actions"], WEAK)
    | dict.fromkeys(["y yo", *(f"mi {person}" for person in _PEOPLE)], STRONG - LINK)
)
_FIRST_FOLLOWERS: Final = first_words(frozenset(_FOLLOWERS))


class Cue(NamedTuple):
    name: str
    weight: float


NO_CUE: Final = Cue("lexicon", 0.0)
AMONG_DATA: Final = Cue("among personal data", LINK)
_LINKED: Final = Cue("lexicon", LINK)
_LISTED: Final = Cue("in a list of names", WEAK)
_ADDRESSED: Final = Cue("addressed", WEAK)
_AFTER_A_ROLE: Final = Cue("after a role", FAIR)
_TITLED: Final = Cue("after a title", TITLE)


def asks_for_a_name(hint: Hint) -> bool:
    is_a_name_field = not WORDS["fields"].isdisjoint(hint.key) and WORDS["not of a person"].isdisjoint(hint.key)
    return is_a_name_field or not WORDS["questions"].isdisjoint(hint.question)


def cue_before(wording: Wording, index: int, hint: Hint, last_named: int) -> Cue:
    """`last_named` is the last word of the previous name in the text."""
    gap = wording.gaps[index]
    before = wording.words[index - 1] if index else ""
    if gap == " ":
        if before not in _ANY_CUE:
            return NO_CUE
        if before in ("y", "e", "a") and _continues_a_list(wording, index, last_named):
            return _LISTED
        return _cue_of_words(wording, index)
    if (gap == ", " and last_named == index - 1) or gap.endswith(f"{CLAIMED_NAME}, "):
        return _LISTED
    if gap.endswith(f"{CLAIMED_NAME} "):
        return Cue("after a known name", FAIR)
    if not index and hint.words and asks_for_a_name(hint):
        # A bare `nombre` may be a product's.
        return Cue("asked for", WEAK if hint.key in (["nombre"], ["name"]) else STRONG)
    if CLAIMED in gap:
        return AMONG_DATA if gap.rstrip(" ,;/\n-").endswith(CLAIMED) else NO_CUE
    if gap == ". " and len(before) == 1 and wording.gaps[index - 1] in ("", " ", ": "):
        return Cue("after an initial", WEAK) if wording.written(index - 1).isupper() else NO_CUE
    return _cue_of_words(wording, index) if before in _ANY_CUE else NO_CUE


def _cue_of_words(wording: Wording, index: int) -> Cue:
    words, gap = wording.words, wording.gaps[index]
    before, earlier = words[index - 1], words[index - 2] if index > 1 else ""
    if before in WORDS["titles"] and _AFTER_A_TITLE.fullmatch(gap) and not wording.touches_a_digit(index - 1):
        return _TITLED
    if gap != " " and not _PAUSE.fullmatch(gap):
        return NO_CUE
    phrases: tuple[str, ...] = ()
    if before in _LAST_WORDS:
        phrases = (before, f"{earlier} {before}", " ".join(words[max(0, index - 3) : index]))
        if not WORDS["introductions"].isdisjoint(phrases) and "." not in gap:
            is_a_pet = not WORDS["pets"].isdisjoint(words[max(0, index - 5) : index])
            return NO_CUE if is_a_pet else Cue("introduced", STRONG)
        if gap != " " and not WORDS["fields"].isdisjoint(phrases) and _AFTER_A_FIELD.fullmatch(gap):
            return Cue("in a field", TITLE if before.startswith("apellido") else STRONG)
        if before == "soy" and gap == " ":
            return Cue("introduced", STRONG - LINK)
    if (earlier if before in _COPULAS else before) in _ROLES and "." not in gap:
        return _AFTER_A_ROLE
    if not WORDS["addressing"].isdisjoint(phrases):
        return _ADDRESSED
    links = WORDS["links to a person" if vocabulary.is_everyday_word(words[index]) else "links"]
    return _LINKED if before in links and gap == " " else NO_CUE


def _continues_a_list(wording: Wording, index: int, last_named: int) -> bool:
    """`Ana y Toño`, `a Ana y a Toño`."""
    link = index - 1 - (wording.words[index - 1] == "a")
    follows_a_name = last_named == link - 1 or wording.gaps[link].endswith(f"{CLAIMED_NAME} ")
    return link >= 0 and wording.words[link] in ("y", "e") and follows_a_name


def is_spoken_of(wording: Wording, index: int) -> bool:
    """`la señora blanco` and `don claro` name someone; `sí señora claro` does not."""
    return wording.before(index) in ("don", "dona") or wording.before(index - 1) in (
        "el",
        "la",
        "al",
        "del",
        "mi",
        "su",
    )


def weight_after(wording: Wording, last: int) -> float:
    gap = wording.gaps[last + 1]
    if gap not in (" ", ", ", "\n"):
        return WEAK if _BESIDE_DATA.match(gap) else 0.0
    following = wording.words[last + 1 : last + 3]
    if not following or following[0] not in _FIRST_FOLLOWERS:
        return 0.0
    return _FOLLOWERS.get(" ".join(following)) or _FOLLOWERS.get(following[0], 0.0)
