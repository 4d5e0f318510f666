"""Addresses in English, where the number comes first: `42 Maple Street, Apt 3`, `PO Box 118`."""

import re
from collections.abc import Iterator
from typing import Final

from presidio_co.entities import ADDRESS
from presidio_co.recognizers.addresses.dwellings import is_announced
from presidio_co.recognizers.addresses.patterns import WORDS
from presidio_co.recognizers.engine.findings import Finding
from presidio_co.recognizers.engine.folded import FoldedText
from presidio_co.recognizers.engine.lexicon import any_of

ENGLISH_STREETS: Final = WORDS["english streets"] | WORDS["maybe english streets"] | {"box"}
_STOP = any_of(WORDS["stops"] - {"no", "la"} | WORDS["english stops"] | WORDS["counted"])
_UNIT_WORD = any_of(WORDS["english units"])
_UNIT = rf"(?: {_UNIT_WORD} \.? [ ]? \#? | \# [ ]? ) (?: [a-z]?-?\d{{1,4}} -?[a-z]? | (?<=[ ])[a-h] ) \b"
_BEFORE: Final = re.compile(
    rf"""(?<![\w$.,:/\#-]) (?: {_UNIT} ,?[ ] )? (?: \d{{1,4}}[/-] )? \d{{1,5}} [a-z]? ,?[ ]
        (?P<name> (?: (?: \d{{1,3}}(?:st|nd|rd|th) | (?!{_STOP}\b) [a-z][a-z'-]{{0,20}} \.? ) [ ] ){{1,4}} ) \Z""",
    re.VERBOSE,
)
_AFTER: Final = re.compile(
    rf"""(?: \.?[ ] (?: [ns][ew] | north | south | east | west ) \b )?
        (?: \.? [ ,\n]{{1,3}} (?: {_UNIT} | \d\d?(?:st|nd|rd|th)[ ]floor ) ){{0,3}}
        (?: ,? [ ] [a-z]{{1,2}} \d [a-z\d]? [ ] \d[a-z]{{2}} \b )?""",
    re.VERBOSE,
)
_BOX: Final = re.compile(r"\b(?:p\.? ?o\.?|rr ?\d\d?,?) box #?\d{1,6}\b")
_PLACING: Final = frozenset({"at", "to", "live", "lives"})


def english_addresses(folded: FoldedText) -> Iterator[Finding]:
    text = folded.text
    for start, end in folded.spans_of(ENGLISH_STREETS):
        word = text[start:end]
        if word == "box":
            if box := _BOX.search(text, max(0, start - 7), end + 10):
                yield Finding(*box.span(), ADDRESS, 0.8, "address: post office box")
        elif (head := _BEFORE.search(text, max(0, start - 70), start)) and (tail := _AFTER.match(text, end)):
            is_placed = is_announced(folded, head.start()) or tail.end() > end
            is_led_in = not _PLACING.isdisjoint(folded.words_before(head.start(), 10)[-1:])
            is_proper = not folded.cased[head.start("name") : start].islower() and folded.cased[start].isupper()
            if word in WORDS["english streets"]:
                is_an_address = is_placed or is_led_in or is_proper or len(head["name"].split()) == 1
            else:
                is_an_address = is_placed or (is_proper and (is_led_in or text.startswith(",", end)))
            if is_an_address:
                yield Finding(head.start(), tail.end(), ADDRESS, 0.8, "address: number first")
