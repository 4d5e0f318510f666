"""What the words around say: that a person's name stands here, or a thing's."""

import re
from typing import NamedTuple

from presidio_co.recognizers import vocabulary
from presidio_co.recognizers.lexicon import sections
from presidio_co.recognizers.passage import CLAIMED, CLAIMED_NAME, Hint
from presidio_co.recognizers.wording import Wording

TITLE = 0.41
STRONG = 0.4
FAIR = 0.25
WEAK = 0.2
LINK = 0.1

_CUES = sections("name_cues")
_DETERMINERS = sections("word_use")["determiners"]
_PEOPLE = _CUES["relations"] | _CUES["roles"]
ALL_CUES = _CUES["titles"] | _CUES["fields"] | _PEOPLE | _CUES["things"]
STRONG_CUES = _CUES["titles"] | _CUES["name fields"] | {"llamo", "llama"}
"""After one of these, even an everyday word may be a name."""

_PHRASES = _CUES["introductions"] | _CUES["fields"] | _CUES["addressing"]
_LAST_WORDS = frozenset(phrase.rpartition(" ")[2] for phrase in _PHRASES)
_AFTER_A_TITLE = re.compile(r"[.o/]{0,2} {0,2}|: ")
_AFTER_A_FIELD = re.compile(r"[ *]{0,2}[:=][ *\n]{0,4}")
_PAUSE = re.compile(r"[ ,:*\n(!.-]{1,4}")
_BESIDE_DATA = re.compile(rf"[ ,:;(/|\n-]{{1,4}}[{CLAIMED}]")
_ACTIONS = {action: WEAK for action in _CUES["actions"]}


class Cue(NamedTuple):
    name: str
    weight: float


NO_CUE = Cue("lexicon", 0.0)


def asks_for_a_name(hint: Hint) -> bool:
    return _is_a_name_field(hint) or not _CUES["questions"].isdisjoint(hint.question)


def _is_a_name_field(hint: Hint) -> bool:
    return not _CUES["fields"].isdisjoint(hint.key) and _CUES["not of a person"].isdisjoint(hint.key)


def cue_before(wording: Wording, index: int, hint: Hint) -> Cue:
    gap = wording.gaps[index]
    if gap.endswith(f"{CLAIMED_NAME} "):
        return Cue("after a known name", FAIR)
    if index == 0 or CLAIMED in gap:
        if index == 0 and hint.words and asks_for_a_name(hint):
            # A bare `nombre` may be a product's.
            return Cue("asked for", WEAK if hint.key in (["nombre"], ["name"]) else STRONG)
        return Cue("among personal data", LINK) if gap.rstrip(" ,;/\n-").endswith(CLAIMED) else NO_CUE
    words = wording.words
    before = words[index - 1]
    if before in _CUES["titles"] and _AFTER_A_TITLE.fullmatch(gap):
        return Cue("after a title", TITLE)
    if gap != " " and not _PAUSE.fullmatch(gap):
        return NO_CUE
    phrases = {" ".join(words[max(0, index - size) : index]) for size in (1, 2, 3)} if before in _LAST_WORDS else set()
    if not phrases.isdisjoint(_CUES["introductions"]) and "." not in gap:
        is_a_pet = not _CUES["pets"].isdisjoint(words[max(0, index - 5) : index])
        return NO_CUE if is_a_pet else Cue("introduced", STRONG)
    if not phrases.isdisjoint(_CUES["fields"]) and _AFTER_A_FIELD.fullmatch(gap):
        return Cue("in a field", TITLE if before.startswith("apellido") else STRONG)
    role = words[index - 2] if before in ("es", "era", "seria", "fue") and index > 1 else before
    if (role in _PEOPLE or role in _CUES["fields"] or before == "soy") and "." not in gap:
        return Cue("after a role", FAIR)
    if not phrases.isdisjoint(_CUES["addressing"]):
        return Cue("addressed", WEAK)
    return Cue("lexicon", LINK) if before in _CUES["links"] and gap == " " else NO_CUE


def is_spoken_of(wording: Wording, index: int) -> bool:
    """`la señora blanco` and `don claro` name someone; `sí señora claro` does not."""
    return wording.before(index) in ("don", "dona") or wording.before(index - 1) in ("el", "la", "al", "del")


def weight_after(wording: Wording, last: int) -> float:
    gap = wording.gaps[last + 1]
    if gap.startswith(f" {CLAIMED_NAME}") or _BESIDE_DATA.match(gap):
        return WEAK
    following = wording.words[last + 1 : last + 3]
    if not following or gap not in (" ", ", ", "\n"):
        return 0.0
    return _ACTIONS.get(following[0]) or _ACTIONS.get(" ".join(following), 0.0)


def names_a_thing(wording: Wording, first: int, last: int, is_full_name: bool) -> bool:
    """Whether a place, a shop, a product or a pet bears this name."""
    words, before = wording.words, wording.before(first)
    if before in _CUES["things"] or (before in _CUES["pets"] and not is_full_name):
        return True
    if is_full_name:
        return before in _CUES["goods"] and not vocabulary.is_surely_a_name(words[last])
    if before in _CUES["pets"] or _follows_goods(wording, first):
        return True
    if any(map(vocabulary.is_proper, words[first : last + 1])) and last == first:
        earlier = wording.before(first - 1) if before else ""
        is_a_destination = before in ("a", "para", "pa", "de", "por") and earlier in _CUES["journeys"]
        return before in _DETERMINERS or before in ("desde", "hasta", "hacia") or is_a_destination
    return before in ("en", "un", "una", "unos", "unas") or wording.gaps[first][-1:] in ("/", "#", "=")


def _follows_goods(wording: Wording, index: int) -> bool:
    """`silla gamer Bruno`: a product, then only words that describe it."""
    for earlier in range(index - 1, max(-1, index - 5), -1):
        word = wording.words[earlier]
        if word in _CUES["goods"]:
            return not any(mark in "".join(wording.gaps[earlier + 1 : index + 1]) for mark in ",.?!\n:\0")
        is_inner_link = word in ("de", "para") and earlier < index - 1
        if (word in _CUES["never"] or word in _CUES["links"] or word in ALL_CUES) and not is_inner_link:
            break
    return False
