"""Passwords, PINs, one-time codes and CVVs that the words around announce: `mi clave es 4826`.

`la clave es reiniciarlo` and `el código del inmueble` announce nothing secret.
"""

import re
from collections.abc import Iterable, Iterator
from typing import Final

from presidio_co.entities import CREDENTIAL
from presidio_co.recognizers.engine import labels
from presidio_co.recognizers.engine.findings import Finding
from presidio_co.recognizers.engine.folded import FoldedText
from presidio_co.recognizers.engine.lexicon import word_list
from presidio_co.recognizers.engine.rule import Rule
from presidio_co.recognizers.generic.password_values import CODES, NOT_SECRET, WORDS, is_a_secret
from presidio_co.recognizers.names.things import GOODS

_CUES: Final = WORDS["passwords"] | CODES
_SURE_CUES: Final = WORDS["passwords"] - WORDS["ambiguous"]
_OF_PRODUCTS: Final = GOODS | WORDS["other codes"] - {"pedido", "pago"}
_NUMBER_WORDS: Final = word_list("number_words")
_PIECE: Final = re.compile(
    r"""(?P<gap>[\s:=>"'(,|]{0,6})(?P<value>\d{1,4}(?:[ -]\d{1,4}(?![\w.,:/]\w)){1,7}(?!\w)|[^\s"\0]{1,4000})"""
)
_VALUE_BEFORE: Final = re.compile(
    r"(?<![^\s(])(\d{3} \d{3}|[^\s\0]{3,40}),? (?:es[ae]? ){1,2}(?:el|la|mi) (?:nuev[oa] )?\Z"
)
_REST_OF_A_PHRASE: Final = re.compile(r"(?<=[a-z])(?: [a-z]{3,15}){0,2} \d{1,4}(?= *(?:\n|\Z))")
_REST_OF_A_QUOTE: Final = re.compile(r'[^"\n\0]{0,100}(?=")')
_LETTERS_AND_DIGITS: Final = re.compile(r"\D+\d")
_LONG_NUMBER: Final = re.compile(r"\d[\d -]{14}")
_API_KEY: Final = ("api key", "api_key", "api-key", "secret key", "secret_key", "access key", "access_key")
_TRAILING: Final = ".,;:)?'"
_MOST_WORDS_BETWEEN: Final = 14
_MOST_WORDS_WITHOUT_A_LINK: Final = 8


class PasswordRecognizer(Rule):
    ENTITIES = (CREDENTIAL,)

    def triggers(self) -> Iterable[str]:
        return _CUES

    def find(self, folded: FoldedText) -> Iterator[Finding]:
        if folded.hint.words:
            yield from _answer(folded)
        for start, end in folded.spans_of(_CUES):
            cue = "apikey" if folded.text.endswith(_API_KEY, 0, end) else folded.text[start:end]
            if cue in CODES and not _is_one_time(folded, start, end):
                continue
            if span := _value_after(folded, cue, end) or _value_before(folded, start):
                rule = "credential: announced" if _is_sure(folded, cue, start, end) else "credential: suggested"
                yield Finding(*folded.with_whole_numbers(*span), CREDENTIAL, 0.85, rule)


def _is_sure(folded: FoldedText, cue: str, start: int, end: int) -> bool:
    """`el código` and `la clave del descuento` are as often the shop's."""
    after = folded.words_after(end)
    if cue in WORDS["codes"]:
        return not WORDS["one time"].isdisjoint(folded.words_before(start, 30) + after[:3])
    return cue not in ("clave", "pin") or WORDS["other codes"].isdisjoint(after[:3])


def _is_one_time(folded: FoldedText, start: int, end: int) -> bool:
    before, after = folded.words_before(start), folded.words_after(end)
    if folded.text[start:end].startswith(("digito", "numer")):
        is_three = folded.text.endswith(("3 ", "tres "), 0, start)
        return not WORDS["card codes"].isdisjoint(after[:3]) or (is_three and _is_about_a_card(folded, start))
    if folded.text[start:end] in WORDS["back of a card"]:
        return _is_about_a_card(folded, start)
    if not WORDS["other codes"].isdisjoint(after[: 2 if after[:1] == ["del"] else 3]):
        return False
    is_of_a_product = not _OF_PRODUCTS.isdisjoint(before[-4:] + after[:5])
    is_definite = before[-1:] in (["el"], ["este"], ["ese"], ["un"]) and not is_of_a_product
    return is_definite or not WORDS["one time"].isdisjoint(before + after)


def _is_about_a_card(folded: FoldedText, start: int) -> bool:
    return "tarjeta" in folded.words_before(start, 200) or bool(
        _LONG_NUMBER.search(folded.text, max(0, start - 80), start)
    )


def _value_after(folded: FoldedText, cue: str, position: int) -> tuple[int, int] | None:
    text, previous, cue_end = folded.text, cue, position
    reach = 2 if cue in WORDS["ambiguous"] else _MOST_WORDS_BETWEEN
    for distance in range(reach):
        if not (piece := _PIECE.match(text, position)):
            break
        gap, position = piece["gap"], piece.end()
        start, end = piece.start("value"), piece.start("value") + len(piece["value"].rstrip(_TRAILING))
        value = text[start:end]
        is_given = ":" in gap or "=" in gap or text[piece.start() - 1] in ":="
        is_linked = is_given or distance == 0 or previous in WORDS["links"]
        if (gap or is_given or value[:1].isdigit() or (start == 0 and _LETTERS_AND_DIGITS.match(value))) and (
            is_linked or distance < _MOST_WORDS_WITHOUT_A_LINK or len(value) > 15
        ):
            if value in _NUMBER_WORDS and is_linked and (dictated := _dictated_end(text, start)):
                return start, dictated
            if value[:1].isdigit() and not value.islower() and _is_announced_otherwise(folded, cue_end, start, value):
                break
            if is_a_secret(folded, cue, start, end, is_linked=is_linked, is_given=is_given or '"' in gap):
                rest = (_REST_OF_A_QUOTE if gap.endswith('"') else _REST_OF_A_PHRASE).match(text, end)
                return start, rest.end() if rest else end
        if value in WORDS["stops"] or (cue_end and value in _SURE_CUES):  # That cue reads on.
            break
        previous = value
    return None


def _is_announced_otherwise(folded: FoldedText, cue_end: int, start: int, value: str) -> bool:
    """`olvidé la clave, mi cédula es 52123456`. But `la clave de la tarjeta es 4826` is a PIN."""
    label = labels.label_before(folded.text, cue_end, start)
    is_a_pin = len(value) < 8 and not WORDS["bearers"].isdisjoint(folded.words_before(start, 30)[-3:])
    is_only_a_verb = label.kind == labels.MONEY and folded.text.endswith("son ", 0, start) and not value.endswith("00")
    return bool(label.kind) and (label.direct or len(value) > 7) and not (is_a_pin or is_only_a_verb)


def _dictated_end(text: str, start: int) -> int | None:
    said = []
    for word in re.finditer(r"[a-z]+", text[start : start + 120]):
        if word[0] in _NUMBER_WORDS:
            said.append(start + word.end())
        elif word[0] != "y":
            break
    return said[-1] if len(said) > 2 else None


def _value_before(folded: FoldedText, cue_start: int) -> tuple[int, int] | None:
    if "es" not in folded.text[max(0, cue_start - 20) : cue_start]:
        return None
    found = _VALUE_BEFORE.search(folded.text, max(0, cue_start - 60), cue_start)
    is_secret = found and any(map(str.isdigit, found[1])) and not NOT_SECRET.fullmatch(found[1])
    return found.span(1) if found and is_secret else None


def _answer(folded: FoldedText) -> Iterator[Finding]:
    """The whole value of a key such as `password`, or the short answer to a question about one."""
    hint, value = folded.hint, folded.text.strip()
    is_field = hint.key[-1:] != ["tokens"] and (
        not _SURE_CUES.isdisjoint(hint.key[-1:]) or hint.key[-2:] == ["api", "key"]
    )
    is_field |= hint.key[:1] in (["contrasena"], ["password"]) or hint.key[:2] == ["clave", "dinamica"]
    is_field |= hint.key[-1:] == ["code"] and not WORDS["one time"].isdisjoint(hint.key)
    is_code = not WORDS["codes"].isdisjoint(hint.words) and not WORDS["one time"].isdisjoint(hint.words)
    is_asked = not _SURE_CUES.isdisjoint(hint.question) or (is_code and WORDS["other codes"].isdisjoint(hint.words))
    if value and is_field:
        start = folded.text.index(value)
        yield Finding(start, start + len(value), CREDENTIAL, 0.85, "credential: field")
    elif is_asked and len(folded.words) < 6 and (span := _value_after(folded, "clave", 0)):
        yield Finding(*folded.with_whole_numbers(*span), CREDENTIAL, 0.7, "credential: asked for")
