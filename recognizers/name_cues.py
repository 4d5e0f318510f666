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
THINGS, GOODS = _CUES["things"], _CUES["goods"]
ALL_CUES = _CUES["titles"] | _CUES["fields"] | _PEOPLE | THINGS
STRONG_CUES = _CUES["titles"] | _CUES["name fields"] | {"llamo", "llama", "soy"}
"""After one of these, even an everyday word may be a name."""

_PHRASES = _CUES["introductions"] | _CUES["fields"] | _CUES["addressing"]
_LAST_WORDS = frozenset(phrase.rpartition(" ")[2] for phrase in _PHRASES)
_AFTER_A_TITLE = re.compile(r"[.o/]{0,2} {0,2}|: ")
_AFTER_A_FIELD = re.compile(r"[ *]{0,2}[:=][ *\n]{0,4}")
_PAUSE = re.compile(r"[ ,:*\n(!.-]{1,4}")
_BESIDE_DATA = re.compile(rf"[ ,:;(/|\n-]{{1,4}}[{CLAIMED}]")
_ACTIONS = dict.fromkeys(_CUES["after a subject"], LINK) | dict.fromkeys(_CUES["actions"], WEAK)


class Cue(NamedTuple):
    name: str
    weight: float


NO_CUE = Cue("lexicon", 0.0)
AMONG_DATA = Cue("among personal data", LINK)


def asks_for_a_name(hint: Hint) -> bool:
    return _is_a_name_field(hint) or not _CUES["questions"].isdisjoint(hint.question)


def _is_a_name_field(hint: Hint) -> bool:
    return not _CUES["fields"].isdisjoint(hint.key) and _CUES["not of a person"].isdisjoint(hint.key)


def cue_before(wording: Wording, index: int, hint: Hint, last_named: int) -> Cue:
    """`last_named` is the last word of the previous name in the text."""
    gap = wording.gaps[index]
    if _continues_a_list(wording, index, last_named):
        return Cue("in a list of names", WEAK)
    if gap.endswith(f"{CLAIMED_NAME} "):
        return Cue("after a known name", FAIR)
    if index == 0 or CLAIMED in gap:
        if index == 0 and hint.words and asks_for_a_name(hint):
            # A bare `nombre` may be a product's.
            return Cue("asked for", WEAK if hint.key in (["nombre"], ["name"]) else STRONG)
        return AMONG_DATA if gap.rstrip(" ,;/\n-").endswith(CLAIMED) else NO_CUE
    words = wording.words
    before = words[index - 1]
    if (
        gap == ". "
        and len(before) == 1
        and wording.written(index - 1).isupper()
        and wording.gaps[index - 1] in ("", " ", ": ")
    ):
        return Cue("after an initial", WEAK)
    if before in _CUES["titles"] and _AFTER_A_TITLE.fullmatch(gap) and not wording.touches_a_digit(index - 1):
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
    if before == "soy" and gap == " ":
        return Cue("introduced", FAIR + 0.05)
    if (role in _PEOPLE or role in _CUES["fields"]) and "." not in gap:
        return Cue("after a role", FAIR)
    if not phrases.isdisjoint(_CUES["addressing"]):
        return Cue("addressed", WEAK)
    links = _CUES["links to a person" if vocabulary.is_everyday_word(words[index]) else "links"]
    return Cue("lexicon", LINK) if before in links and gap == " " else NO_CUE


def _continues_a_list(wording: Wording, index: int, last_named: int) -> bool:
    if wording.before(index) in ("y", "e") or (wording.before(index) == "a" and wording.before(index - 1) == "y"):
        link = index - 1 - (wording.before(index) == "a")
        return last_named == link - 1 or wording.gaps[link].endswith(f"{CLAIMED_NAME} ")
    return (last_named == index - 1 and wording.gaps[index] == ", ") or wording.gaps[index].endswith(
        f"{CLAIMED_NAME}, "
    )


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
    if following == ["y", "yo"] or (following[0] == "mi" and following[-1] in _PEOPLE):
        return STRONG - LINK
    return _ACTIONS.get(" ".join(following)) or _ACTIONS.get(following[0], 0.0)


def names_a_thing(wording: Wording, first: int, last: int) -> bool:
    """Whether a place, a shop, a product or a pet bears this name."""
    words, before = wording.words, wording.before(first)
    is_full_name = last > first and words[first] in vocabulary.GIVEN_NAMES and words[last] in vocabulary.NAMES
    if _follows_a_thing(wording, first) or _is_a_company(wording, last):
        return True
    if is_full_name:
        return words[last] not in vocabulary.SURE_NAMES and follows_goods(wording, first)
    if before in _CUES["pets"] or follows_goods(wording, first) or _is_in_a_listing(wording, first):
        return True
    if not vocabulary.PROPER.isdisjoint(words[first : last + 1]) and last == first:
        earlier = wording.before(first - 1) if before else ""
        is_a_destination = before in ("a", "para", "pa", "de", "por") and earlier in _CUES["journeys"]
        return before in _DETERMINERS or before in _CUES["before a place"] or is_a_destination
    is_one_of_many = (
        before in ("un", "una", "unos", "unas") and vocabulary.kind_of(words[first]) != vocabulary.Kind.GIVEN
    )
    return is_one_of_many or before == "en" or wording.gaps[first][-1:] in ("/", "#", "=")


def _is_in_a_listing(wording: Wording, index: int) -> bool:
    """`Lavadora Mabe 16 Kilos Diamond Gray`: a line with capitals throughout that starts with a product."""
    starts_so = wording.words[0] in GOODS or wording.words[0] in vocabulary.BRANDS
    return starts_so and 2 < index < 25 and wording.is_a_title() and "\n" not in "".join(wording.gaps[: index + 1])


def _follows_a_thing(wording: Wording, index: int) -> bool:
    """`coliseo Happy Lora`, `test de Beck`. But `la tienda de Carlos` is Carlos's."""
    for earlier in range(index - 1, max(-1, index - 4), -1):
        word = wording.before(earlier + 1)
        if word in THINGS:
            return True
        is_eponymous = word == "de" and earlier == index - 1 and wording.before(earlier) in _CUES["eponymous"]
        if is_eponymous or not word or not wording.is_capitalised(earlier):
            return is_eponymous
    return False


def _is_a_company(wording: Wording, last: int) -> bool:
    after = wording.after(last + 1) if wording.after(last) == "y" else wording.after(last)
    return not _CUES["companies"].isdisjoint((after, wording.words[last])) or wording.words[last : last + 2] == [
        "s",
        "a",
    ]


def follows_goods(wording: Wording, index: int) -> bool:
    """`silla gamer Bruno`: a product, then only words that describe it."""
    is_also_a_word = vocabulary.is_everyday_word(wording.words[index])
    for earlier in range(index - 1, max(-1, index - 7), -1):
        word = wording.words[earlier]
        if word in GOODS or (is_also_a_word and word in vocabulary.BRANDS):
            return not any(mark in "".join(wording.gaps[earlier + 1 : index + 1]) for mark in ",.?!\n:\0")
        is_inner_link = word in ("de", "para", "con") and (is_also_a_word or (earlier < index - 1 and word != "con"))
        is_an_article = word in ("el", "la") and earlier == index - 1
        if (word in _CUES["never"] or word in _CUES["links"] or word in ALL_CUES) and not (
            is_inner_link or is_an_article
        ):
            break
    return False
