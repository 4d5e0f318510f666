"""The letters that belong to an announced number, as in `AW482917`, `X-1234567-L` or `00000023T`."""

import re
from typing import Final

from presidio_co.recognizers.engine import labels
from presidio_co.recognizers.engine.folded import FoldedText
from presidio_co.recognizers.engine.numbers import Number

_PREFIX: Final = re.compile(r"(?<![a-z\d])(?:\d{0,3}[a-z][a-z\d]{0,3}-?|(?!de|es|el|la|mi|al|no|en)[a-z]{2} )\Z")
_LAST_GROUP: Final = re.compile(r"(?<=1\.[0-2]\d\d\.\d{3}) \d{3}(?![\w]|[ .,]\d)")
_SUFFIX: Final = re.compile(
    r"[a-z][a-z\d]{0,2}(?![a-z\d])|-[a-z](?![a-z\d])| [b-df-hj-npr-tv-xz](?![\w./])| dv:? ?\d(?!\d)"
    r"| (?:lp|cb|sc|or|pt|tj|ch|be|pd)\b"  # The department that issued a Bolivian one.
)


def announced_span(folded: FoldedText, number: Number) -> tuple[int, int]:
    start, end = number.start, number.end
    prefix = _PREFIX.search(folded.text, max(0, start - 8), start)
    is_a_series = prefix and folded.cased[prefix.start() : start] in ("A", "E", "O", "Q", "Y")
    if prefix and (is_a_series or not labels.is_cue_or_filler(prefix[0].strip(" -"))):
        is_code = prefix[0][-1] != " " or folded.cased[prefix.start() : start].isupper()
        is_code |= folded.text.endswith("pasaporte ", 0, prefix.start())
        start = prefix.start() if is_code else start
    if number.in_thousands and len(number.digits) == 7 and (group := _LAST_GROUP.match(folded.text, end)):
        end = group.end()
    if suffix := _SUFFIX.match(folded.text, end):
        is_code = suffix[0][0] != " " or "dv" in suffix[0] or folded.cased[end : suffix.end()].isupper()
        end = suffix.end() if is_code and not labels.is_cue(suffix[0]) else end
    return start, end
