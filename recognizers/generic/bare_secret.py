"""Secrets that no word names: `me llegó un mensaje con el 804417`, `no entra con Atrato*2019`."""

import re
from collections.abc import Iterable, Iterator
from typing import Final

from presidio_co.entities import CREDENTIAL
from presidio_co.recognizers.engine import labels
from presidio_co.recognizers.engine.findings import Finding
from presidio_co.recognizers.engine.folded import FoldedText
from presidio_co.recognizers.engine.lexicon import any_of, sections
from presidio_co.recognizers.engine.rule import Rule
from presidio_co.recognizers.engine.triggers import shapes

_WORDS: Final = sections("credential_words")
_OPENED: Final = _WORDS["logging in"] | _WORDS["locks"]
_TYPING: Final = frozenset({"puse", "puesto", "pongo", "poniendo", "digite", "digito", "marque"})
_SIX_DIGITS: Final = re.compile(
    r"(?<= )(?:\d{3}[ -]?\d(?!00)\d\d|\d\d \d\d \d\d|(?<=me llego )\d{4}(?<!00))(?![\w-]|[ .,]\d)"
)
_TYPED: Final = re.compile(
    rf"""(?: \b(?P<verb> {any_of(_TYPING)} ) (?:[ ]al[ ][a-z]+)? | \b(?: es | era | con ) | , ) [ ]
        (?: el[ ] | la[ ] )? (?P<code> \d{{3,8}} | \d (?:[ -]\d){{3,7}} ) (?! [\w.,:/]?\d | [a-z] )""",
    re.VERBOSE,
)
_WORD = r"(?=\S{0,30}[a-z]{3}) (?=\S{0,30}\d) [a-z] [a-z\d*\#$&!._-]{6,30} (?![^\s,])"
_PASSWORD: Final = re.compile(rf"(?<!\S) (?=\S{{1,30}} (?: [*\#$&] | \d\d! )) {_WORD}", re.VERBOSE)
_WORD_AND_DIGITS: Final = re.compile(r" ([a-z]{5,20}(?:\d{2,4}|\d{1,4}[a-z]{3,12}))(?![^\s,.?])")
# Nothing but a keypad's code or a password ends so. Asterisks in pairs are WhatsApp's bold.
_ENDS_IN_A_SIGN: Final = re.compile(
    rf"(?<!\S) (?: \d{{4,8}} \# (?![^\s,.]) | (?=\S{{1,30}} \d\d [*\#$] (?![^\s,])) {_WORD} )", re.VERBOSE
)


class BareSecretRecognizer(Rule):
    ENTITIES = (CREDENTIAL,)

    def triggers(self) -> Iterable[str]:
        return [*_WORDS["sending"], *_OPENED, *shapes("99*", "99#")]

    def find(self, folded: FoldedText) -> Iterator[Finding]:
        if folded.first_digit < 0:
            return
        text, shape = folded.text, folded.shape
        if not _WORDS["sending"].isdisjoint(folded.words):
            yield from _sent(folded)
        is_about_access = not _OPENED.isdisjoint(folded.words)
        if is_about_access and (folded.mentions(_TYPING) or folded.mentions(_WORDS["locks"])):
            yield from _typed(folded)
        if is_about_access and "a9" in shape:
            yield from _words_with_digits(folded)
        if "99*" in shape or "99#" in shape or "99$" in shape:
            yield from _by_shape(text, _ENDS_IN_A_SIGN)
        if is_about_access and any(sign in text for sign in "*#$!&"):
            yield from _by_shape(text, _PASSWORD)


def _sent(folded: FoldedText) -> Iterator[Finding]:
    for code in folded.near_digits(_SIX_DIGITS):
        nearby = folded.words_before(code.start())[-6:] + folded.words_after(code.end())[:4]
        if not (_WORDS["sending"].isdisjoint(nearby) or folded.label_at(*code.span()).direct):
            yield Finding(*code.span(), CREDENTIAL, 0.5, "credential: sent by message")


def _typed(folded: FoldedText) -> Iterator[Finding]:
    for typed in _TYPED.finditer(folded.text):
        opened = _OPENED if typed["verb"] else _WORDS["locks"]
        is_an_amount = (
            typed["code"].endswith("00") or labels.label_after(folded.text, typed.end()).kind in labels.BUSINESS
        )
        if not (is_an_amount or opened.isdisjoint(folded.words_before(typed.start("code")))):
            start, end = folded.with_whole_numbers(*typed.span("code"))
            yield Finding(start, end, CREDENTIAL, 0.5, "credential: typed")


def _words_with_digits(folded: FoldedText) -> Iterator[Finding]:
    for word in _WORD_AND_DIGITS.finditer(folded.text):
        if _WORDS["other codes"].isdisjoint(folded.words_before(word.start(), 30)):
            yield Finding(word.start(1), word.end(1), CREDENTIAL, 0.5, "credential: typed")


def _by_shape(text: str, pattern: re.Pattern[str]) -> Iterator[Finding]:
    for word in pattern.finditer(text):
        if not (word[0].endswith("*") and text.count("*", max(0, word.start() - 80), word.start()) % 2):
            yield Finding(word.start(), word.end(), CREDENTIAL, 0.5, "credential: shape")
