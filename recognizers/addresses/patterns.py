"""The shapes of an address, as patterns over folded text. Each is tried where its first word stands."""

import re
from typing import Final

from presidio_co.recognizers.engine import labels
from presidio_co.recognizers.engine.lexicon import any_of, sections, word_list

WORDS: Final = sections("address_words")
STREETS: Final = WORDS["streets"] | WORDS["short streets"]
UNITS: Final = WORDS["dwellings"] | WORDS["groups"] | WORDS["other units"]
COUNTRYSIDE: Final = WORDS["rural"] | WORDS["estates"] | WORDS["kilometres"]
FIRST_WORDS: Final = STREETS | WORDS["named streets"] | UNITS | COUNTRYSIDE | WORDS["fields"]


def _word(*names: str) -> str:
    return any_of(frozenset().union(*(WORDS[name] for name in names))) + "(?![a-z])"


def _compile(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.VERBOSE | re.ASCII)


_MEASURE = any_of(sections("number_cues")[labels.UNIT] - WORDS["dwellings"] | WORDS["counted"])
_PHONE = r"(?:3[0-5]\d|60[1-8]) [ .-]? \d{3} [ .-]? \d\d [ .-]? \d\d (?!\d)"
_WHOLE = rf"(?! \d | -\d{{5}} | [.,']\d{{3}} | :\d\d | [ ]?(?:{_MEASURE}(?![a-z])|[%\"]) )"
_STREET = _word("streets", "short streets")
_SIGN = r"(?: (?: (?:numero|nume?|nro|nr|no|n) (?![a-z]) [ .:]{0,2} \#? | \#{1,2} ) [ .]{0,2} )"
_QUADRANT = r"(?: sur | norte | nte | oeste | este | occ | oe )"
_LETTER = r"(?: [a-z]{1,2}(?![a-z]) | [a-z]bis | [a-z]sur )"
_SUFFIX = rf"""(?: [a-z]\d (?=[ ]?[\#n-]) | (?:ra|da|ta|ma|va|na|era)(?![a-z]) | \#(?=[ ]n)
    | [ .-]{{0,2}} (?: bis | {_QUADRANT} ) (?![a-z]{{2}}) | [ -]{{0,2}} (?!no|de|en|el|la|al|y[ ]) {_LETTER} )"""
_NUMBER = rf"(?: (?!{_PHONE}) \d{{1,3}} (?! \d | [.,']\d{{3}} ) {_SUFFIX}{{0,4}} )"
_DOOR = rf"""(?!{_PHONE}) \d{{1,4}} {_WHOLE} (?: [a-z](?![a-z]) )? (?: [ ]? (?: bis | {_QUADRANT} ) (?![a-z]) )?
    (?: [ ]?[/-][ ]? (?!{_PHONE}) \d{{1,4}} {_WHOLE} ){{0,3}} (?: [ ]?\( \d{{1,2}}0\d \) (?![ -]?\d) )?"""
_NAME_WORD = rf"(?: (?!{_word('stops')}) [a-z][a-z']{{0,24}} (?![a-z]) \.? )"
_NAME = rf"(?: (?: \d{{1,2}}[ ]de[ ] )? {_NAME_WORD} (?: (?:[ ]y)? [ -] {_NAME_WORD} ){{0,6}}? )"
_HEAD = rf"{_STREET} [ .:]{{0,3}} (?: {_STREET} [ .]{{0,3}} )? {_SIGN}?"

URBAN: Final = _compile(
    rf"""{_HEAD} {_NUMBER} [ ,.-]{{0,3}} (?: (?: {_NAME_WORD}[ ] ){{1,2}}? | \([a-z .]{{1,30}}\)[ ]{{1,2}} )??
        (?: {_SIGN} | con[ ](?:la[ ])? | {_STREET}[ .]{{0,2}} | (?<!\d) ) {_NUMBER} (?: [ ,._\#-]{{1,4}} | (?<=[a-z]) )
        (?: {_SIGN} | (?:guion|raya)[ ] )? {_DOOR}
      | {_HEAD} {_NAME} [ ,]{{1,2}} {_SIGN}? {_NUMBER} [ ]{{0,2}}-[ ]{{0,2}} {_DOOR}
      | {_HEAD} {_NAME} [ ,]{{1,2}} {_SIGN} {_NUMBER} [ ]? {_DOOR}"""
)
"""All three numbers, or an avenue's name and two: `cra 15 # 93-47`, `av boyaca 64h-27`."""

CORNER: Final = _compile(
    rf"""{_HEAD} (?: {_NUMBER} | {_NAME} ) [ ,-]{{0,3}}
        (?: (?:con|entre|x|y)[ ](?:la[ ])? (?:{_STREET}s?[ .]{{0,2}})? | {_STREET}[ .]{{0,2}} | {_SIGN} )
        \d{{1,5}} {_WHOLE} (?: [a-z](?![a-z]) )? (?: [ ]y[ ]\d{{1,3}}{_WHOLE} )?
      | {_HEAD} {_NUMBER} [ -]{{1,3}} {_DOOR}"""
)
"""Two numbers: `cra 4 con calle 15`, `calle 9 # 1230`."""

WITHOUT_A_STREET: Final = _compile(
    rf"(?<![a-z\d.,]) (?: {_NUMBER} [ ]con[ ] )? {_NUMBER} [ ]? \# [ ]? {_NUMBER} [ ]?-[ ]? {_DOOR}"
)
"""`la 45 # 28-13`."""

DOOR_NUMBER: Final = _compile(rf"[^\n\0$?!]{{0,45}}? (?<![a-z]) {_SIGN} [a-z]? {_NUMBER} [ ]{{0,2}}-[ ]{{0,2}} {_DOOR}")
"""`# 27-105` is a door, whatever words part it from its street."""

STREET: Final = _compile(
    rf"{_HEAD} \d{{1,3}} {_WHOLE} (?: [a-z](?![a-z]) )? (?: [ ] (?: bis | {_QUADRANT} ) (?![a-z]) )?"
)

_SAID = any_of(word_list("number_words") - {"mil", "millon", "millones"} | WORDS["ordinals"]) + "(?![a-z])"
_SAID_LINK = rf"(?: y | con | numero | guion | raya | bis | be | ce | efe | [a-h] | {_QUADRANT} | \# | - )"
DICTATED: Final = _compile(
    rf"""{_STREET} [ ] (?P<numbers> {_SAID} (?: ,?[ ] (?:{_SAID_LINK}[ ]){{0,3}} (?: {_SAID} | {_NUMBER} ) ){{2,14}} )
        (?: [ -]{{1,3}} {_DOOR} )? (?: [ ]{_QUADRANT} (?![a-z]) )? (?![ ]piso)"""
)

NAMED: Final = _compile(
    rf"""{_word("named streets")} (?P<mark> [ ]?[./\\\#]{{1,2}} )? [ ]{{0,2}} (?P<name> {_NAME} )
        (?P<comma> [ ]?[,.-] )? [ ]{{0,2}}
        (?: (?P<sign> {_SIGN} | km[ .]{{0,2}} )? \d{{1,4}} {_WHOLE} (?: [a-z](?![a-z]) | [-,]\d{{1,3}}(?!\d) )?
          | (?P<no_number> s[ ]?/[ ]?n | s\.?n ) (?![a-z]) )"""
)
"""`c/ bravo murillo 214`, `plaza del olivar, s/n`."""

POSTAL: Final = _compile(
    r"""(?: [,.]?[ ](?:no[ .]{1,2})? (?: \d{1,3}(?:-\d{1,3})? | s/n ) (?: ,[ ]\d[oa][ ]?[a-h]? )? )
        (?= [ ,.-]{1,3} (?:cp[ .:]{1,2}|e-)? (?:0[1-9]|[1-4]\d|5[0-2])\d{3} [ ,.-]{1,3} [a-z]{1,20} )"""
)
"""A number before a Spanish postcode and its town. The street before it needs no word such as `calle`."""

_SIDE = r"(?: izq(?:da|uierda|do)? | izda | iz | dcha | dch | der(?:echa)? | drcha | centro | ext | int | [a-h] )"
FLOOR: Final = _compile(
    rf"""[ ,.-]{{1,3}} (?: (?: \d{{1,2}} (?: [ .]?[oa\#] | er | ro | do | [nrt] ) | bajos? | atico | entresuelo | bj )
            (?: [ .,-]{{0,2}} (?: {_SIDE} | \d{{1,2}}[oa]? {_WHOLE} ) )? | \d{{1,2}} [ -]? {_SIDE} ) (?![a-z\d])
      | [,-] [ ]? \d{{1,3}} (?= [,.\n] (?!\d) | [ ]-|[ ]\d{{5}} | \Z )"""
)
"""A Spanish floor and door: `3º B`, `bajo A`."""

_UNIT_WORD = _word("dwellings", "groups", "other units")
_FLAT = rf"(?<!\d\d) [ ] (?!{_PHONE}) \d{{1,2}}0[1-9] {_WHOLE}"
_UNIT_VALUE = rf"""(?: (?!{_PHONE}) (?:[a-z]-?)? \d{{1,4}} {_WHOLE}
        (?: -?[a-z](?![a-z]) | -\d{{1,4}}{_WHOLE} | {_FLAT} )?
    | (?<![a-z]) [a-h] {_FLAT}
    | (?<![a-z]) (?: [b-df-np-tv-xz] | [aeo](?= [ ,]{{1,2}}{_UNIT_WORD} | [,.\n] | \Z ) ) (?![a-z\d])
    | (?<![a-z]) {_SAID} (?: [ ](?:y[ ])? {_SAID} ){{0,3}} {_WHOLE} )"""
_ABROAD = r"(?: e/ | x ) [ ] \d{1,3} [ ]y[ ] \d{1,3} \b | cep [ ] \d{5}-\d{3}"
_UNIT = rf"""{_UNIT_WORD} [ .:]{{0,2}} {_SIGN}? {_UNIT_VALUE} | (?: {_SAID} | \d(?:er|do|ro|to|o) ) [ ] piso | esquina
    | {_ABROAD}"""
UNIT: Final = _compile(rf"(?= (?P<unit> {_UNIT_WORD} )? ) (?: {_UNIT} )")
"""`apto 502`, `mz F`, `segundo piso`."""

UNIT_LINK: Final = _compile(
    rf"""[ ,.(/-]{{0,3}} (?: (?:de[ ]la|del|en[ ]el|en[ ]la)[ ] )?
        (?: {_word("complexes")} \.? [ ] (?: {_NAME_WORD} (?:[ ]\d{{1,2}})? [ ,]{{1,2}} ){{1,6}}? (?={_UNIT}) )?"""
)
"""What may stand before a further unit: punctuation, or the name of the building."""

KILOMETRE: Final = _compile(
    rf"{_word('kilometres')} [ .]{{0,2}} {_SIGN}? (?: \d{{1,3}} (?: [.,+]\d{{1,3}} )? (?!\d) | {_SAID} )"
)
ROAD: Final = _compile(rf"[ ,-]{{0,3}} (?: (?:de|en|por|sobre)[ ]la[ ] )? {_word('roads')}")
PLACE_NAME: Final = _compile(
    rf"""\.? :? [ ] (?P<name> (?P<opener> (?: {_word("openers")} [ ] ){{0,3}} )
        (?! {_word("rural", "estates", "kilometres", "dwellings")} ) {_NAME_WORD} (?<!\.)
        (?: [ ] {_word("closers")} )? )"""
)
