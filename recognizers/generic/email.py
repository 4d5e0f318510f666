"""Email addresses, also misspelt (`ana@gmail,com`) or spelled out (`ana arroba gmail punto com`).

Nothing is looked up: an address with a wrong domain still names its owner.
"""

import re
from collections.abc import Iterable, Iterator
from typing import Final

from presidio_co.entities import EMAIL_ADDRESS
from presidio_co.recognizers.engine.findings import Finding
from presidio_co.recognizers.engine.folded import FoldedText
from presidio_co.recognizers.engine.lexicon import any_of, sections
from presidio_co.recognizers.engine.rule import Rule
from presidio_co.recognizers.engine.triggers import LONG_WORD, shapes
from presidio_co.text.spoken import AT, DOT

_WORDS: Final = sections("email_words")
_PROVIDER = any_of(_WORDS["providers"])
_ENDING = any_of(_WORDS["endings"])
_LABEL = r"[^\W_][\w-]{0,62}"
_TOP_LEVEL = r"(?:xn--[a-z\d-]{2,40}|[a-z]{2,24})"
_LOOSE_ENDINGS = rf"(?:(?:{DOT}|[,;]|\.\.)(?:{_ENDING})(?![\w@])){{1,3}}"
_DOMAIN: Final = re.compile(
    rf"{_LABEL}(?:\.{_LABEL}){{0,8}}\.{_TOP_LEVEL}(?![a-z])(?:(?: punto |,(?=co\b)){_ENDING}\b)?"
    rf"|(?:{_LABEL}(?:(?:\.| punto ){_LABEL}){{0,3}}?|hot mail|g mail){_LOOSE_ENDINGS}"
    rf"|{_PROVIDER}[a-z]{{0,4}}(?: com?\b)?"
)
_SEPARATOR: Final = re.compile(
    rf"(?=[ @(\[{{a.#]|(?<=\d)[a-z])(?:{AT}|(?:(?<=\d)|[ .#]| at )(?={_PROVIDER}(?:{DOT}| )(?:com?|es)\b))"
)
_NEAR_A_SEPARATOR: Final = re.compile("|".join([r"@|\(|\[|\{|ro[bv]a", *sorted(_WORDS["providers"])]))
"""Far quicker to find, and at most four characters after a separator's start."""
_NEXT_SENTENCE: Final = re.compile(r"(?:(?<=\.com)|(?<=\.co)|(?<=\.es))\.[A-Z][a-z]{3,}\Z")
_JOINER = r"(?: (?:punto|guion bajo|guion|raya al piso|raya baja|barra baja) )"
_LOCAL_REVERSED: Final = re.compile(r"[\w.%+'-]+")
_JOINED_BEFORE: Final = re.compile(rf"(?<![\w.+-])[\w.+-]+{_JOINER}\Z")
_WORD_BEFORE: Final = re.compile(r"(?<![\w.+-])([\w.+-]+) \Z")
_IMAGE: Final = re.compile(r"\d[\dx._-]*\.(?:png|jpe?g|gif|webp|svg)")
"""As in `logo@2x.png`."""
_REST_OF_A_HANDLE: Final = re.compile(r"(?<!\.com)(?<!\.co)(?:\.[a-z\d]|[\d_])")
"""As in `mi prima @caro.uribe.m`."""
_LONGEST_LOCAL_PART: Final = 200
_MOST_SPOKEN_WORDS: Final = 8


class ColombianEmailRecognizer(Rule):
    ENTITIES = (EMAIL_ADDRESS,)

    def triggers(self) -> Iterable[str]:
        return [*shapes("@"), LONG_WORD, "arroba", "aroba", "arrova", "at", *_WORDS["providers"]]

    def find(self, folded: FoldedText) -> Iterator[Finding]:
        text = folded.text
        near = _NEAR_A_SEPARATOR.search(text)
        for separator in _SEPARATOR.finditer(text, near.start() - 4) if near else ():
            start, end = separator.span()
            reversed_before = text[max(0, start - _LONGEST_LOCAL_PART) : start][::-1]
            if not ((local := _LOCAL_REVERSED.match(reversed_before)) and (domain := _DOMAIN.match(text, end))):
                continue
            if _IMAGE.fullmatch(domain[0]) or (separator[0] == " @" and _REST_OF_A_HANDLE.match(text, domain.end())):
                continue
            name = local[0][::-1].lstrip(".'-_")
            written = separator[0] in ("@", "@@", "@.")
            if name and (written or name not in _WORDS["not a name"]):
                start = start - len(name) if written else _spoken_start(text, start - len(name), "@" in separator[0])
                next_sentence = _NEXT_SENTENCE.search(folded.cased, end, domain.end())
                yield Finding(
                    start,
                    next_sentence.start() if next_sentence else domain.end(),
                    EMAIL_ADDRESS,
                    1.0 if written else 0.8,
                    "email",
                )


def _spoken_start(text: str, start: int, has_sign: bool) -> int:
    """A dictated address goes back over `punto` and over its words, as far as the words that introduce it."""
    for _ in range(_MOST_SPOKEN_WORDS):
        floor = max(0, start - 80)
        if joined := _JOINED_BEFORE.search(text, floor, start):
            start = joined.start()
        elif not has_sign and (word := _WORD_BEFORE.search(text, floor, start)) and word[1] not in _WORDS["not a name"]:
            start = word.start()
        else:
            break
    return start
