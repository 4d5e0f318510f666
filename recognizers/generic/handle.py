"""A person's handle or profile link: `mi insta es @luz.ospina88`, `instagram.com/luz.ospina88`. A shop's stays."""

import re
from collections.abc import Iterable, Iterator
from typing import Final

from presidio_co.entities import SOCIAL_HANDLE
from presidio_co.recognizers.engine import vocabulary
from presidio_co.recognizers.engine.findings import Finding
from presidio_co.recognizers.engine.folded import FoldedText
from presidio_co.recognizers.engine.lexicon import sections
from presidio_co.recognizers.engine.rule import Rule
from presidio_co.recognizers.engine.triggers import shapes
from presidio_co.text.folding import words_of

_WORDS: Final = sections("handle_words")
_NETWORKS: Final = _WORDS["networks"]
_CUES: Final = _NETWORKS | _WORDS["accounts"]
_FIELDS: Final = _NETWORKS | {"username", "handle", "gamertag"}
_PERSONS, _BUSINESSES = _WORDS["a person's"], _WORDS["a business's"]
_SITES: Final = "|".join(map(re.escape, sorted(_WORDS["profiles"], key=lambda site: (-len(site), site))))
_LINK: Final = re.compile(
    rf"""(?<![\w.@-]) (?:https?://)? (?:[a-z]{{1,4}}\.)? (?:{_SITES})
        (?: profile\.php\?id=[\d\0]{{1,30}} | @? (?P<handle> \w (?:[\w.%\0-]{{0,80}}[\w\0])? ) )""",
    re.VERBOSE,
)
_HANDLE = r"[a-z_][\w.]{1,38}\w"
_MENTION: Final = re.compile(rf"@(?<![\w@.]@)({_HANDLE})(?![\w@])")
_BARE = rf"(?P<handle>(?:in/[\w-]{{3,60}}|{_HANDLE})(?:#\w{{3,5}})?)(?![\w@/-]|\.\w)"
_ANNOUNCED: Final = re.compile(rf"(?: (?:es|era|soy|is|como|personal|nuevo|de|desde|en)\b|,){{0,3}}[ :=]{{1,3}}{_BARE}")
_WHOLE_VALUE: Final = re.compile(rf"\s*(?:(?:es|soy) )?{_BARE}\W*")
_TRADE: Final = re.compile("|".join(sorted(_WORDS["trades"])))
_SITE_OR_FILE: Final = re.compile(r"\.(?:com?|net|org|es|io|pdf|png|jpe?g)\Z")
_TITLES: Final = ("don", "dona", "profe", "soy", "its")
_SHORTEST_NAME: Final = 4


class SocialHandleRecognizer(Rule):
    ENTITIES = (SOCIAL_HANDLE,)

    def triggers(self) -> Iterable[str]:
        sites = [site.partition(".")[0] for site in _WORDS["profiles"]]
        return [*_CUES, *sites, *shapes(*[f"{before}@{first}" for before in " \n(:,\"*?!|'" for first in "a_"])]

    def find(self, folded: FoldedText) -> Iterator[Finding]:
        text = folded.text
        for link in _LINK.finditer(text) if "/" in text else ():
            handle = link["handle"] or ""
            if handle.partition(".")[0] not in _WORDS["pages"] and _is_personal(folded, link.start(), handle, True):
                yield Finding(*link.span(), SOCIAL_HANDLE, 0.8, "handle: profile link")
        for mention in _MENTION.finditer(text) if "@" in text else ():
            written = folded.cased[mention.start(1) : mention.end(1)]
            if _is_personal(folded, mention.start(), mention[1], _looks_personal(mention[1], written)):
                yield Finding(*mention.span(), SOCIAL_HANDLE, 0.7, "handle: mention")
        for start, end in folded.spans_of(_CUES):
            if (named := _ANNOUNCED.match(text, end)) and _is_announced(folded, start, end, named):
                yield Finding(*named.span("handle"), SOCIAL_HANDLE, 0.6, "handle: announced")
        if not _FIELDS.isdisjoint(folded.hint.words) and (answer := _WHOLE_VALUE.fullmatch(text)):
            is_a_field = not _FIELDS.isdisjoint(folded.hint.key[-1:]) and bool(folded.whole_value())
            if (is_a_field or _is_made_up(answer["handle"])) and not is_a_business(answer["handle"]):
                yield Finding(*answer.span("handle"), SOCIAL_HANDLE, 0.6, "handle: field")


def is_a_business(handle: str) -> bool:
    parts = words_of(handle)
    if not parts or not vocabulary.SURE_NAMES.isdisjoint(parts):
        return False
    is_a_branch = len(parts) > 1 and parts[-1] in _WORDS["branches"]
    return is_a_branch or parts[0] in vocabulary.BRANDS or bool(_TRADE.search(handle))


def _is_personal(folded: FoldedText, start: int, handle: str, by_its_look: bool) -> bool:
    """The nearest word that tells whose it is decides."""
    before = folded.words_before(start)[-5:]
    for distance, word in enumerate(reversed(before)):
        if word in _BUSINESSES:
            return not vocabulary.SURE_NAMES.isdisjoint(words_of(handle)) and not is_a_business(handle) and distance > 2
        if word in _PERSONS and (distance < 2 or not _CUES.isdisjoint(before) or "cuenta" in before):
            return not is_a_business(handle) or (word in ("mi", "my") and not _TRADE.search(handle))
    return (by_its_look or not _CUES.isdisjoint(folded.hint.words)) and not is_a_business(handle)


def _looks_personal(handle: str, written: str) -> bool:
    """Firms get their plain name, often with capitals. People add signs and digits, or spell their own."""
    parts = words_of(handle)
    if not vocabulary.SURE_NAMES.isdisjoint(parts) or handle[-1].isdigit():
        return True
    if written.islower() and (len(parts) > 1 or "_" in handle or handle.startswith(_TITLES)):
        return True
    for size in range(_SHORTEST_NAME, min(len(handle), 12)):
        is_a_surname = size > _SHORTEST_NAME and handle[-size:] in vocabulary.SURNAMES and written.islower()
        if handle[:size] in vocabulary.FIRST_NAMES or (is_a_surname and handle[-size:] not in vocabulary.GIVEN_NAMES):
            return True
    return False


def _is_made_up(handle: str) -> bool:
    return not handle.isalpha() and not _SITE_OR_FILE.search(handle) and len(words_of(handle)[0]) > 1


def _is_announced(folded: FoldedText, start: int, end: int, named: re.Match[str]) -> bool:
    """Without its at sign, a handle must not read as the sentence's next word."""
    handle, cue = named["handle"], folded.text[start:end]
    if not words_of(handle) or is_a_business(handle):
        return False
    before = folded.words_before(start, 30)[-3:]
    is_owned, is_a_login = not _PERSONS.isdisjoint(before), cue in ("usuario", "user", "username")
    if _is_made_up(handle):
        is_a_code = folded.cased[named.start("handle") : named.end()].isupper()
        return is_owned or ((is_a_login or cue in _NETWORKS) and not is_a_code and _BUSINESSES.isdisjoint(before))
    is_named = is_owned and (":" in named[0] or named[0].startswith((" es ", " is ")))
    is_unknown = vocabulary.kind_of(handle) == vocabulary.Kind.UNKNOWN and len(handle) > 5
    return is_named and is_unknown and _looks_personal(handle, handle)
