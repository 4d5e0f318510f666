"""Settles overlaps between the pack's results and those of an engine's other recognizers.

Left to Presidio the containing span wins, so a cédula inside an ORGANIZATION that is kept would leak.
"""

import copy
import re
from collections.abc import Iterable, Iterator

from presidio_analyzer import EntityRecognizer, RecognizerRegistry, RecognizerResult
from presidio_analyzer.context_aware_enhancers import ContextAwareEnhancer
from presidio_analyzer.nlp_engine import NlpArtifacts
from presidio_analyzer.predefined_recognizers import SpacyRecognizer

from presidio_co.entities import LONG_NUMBER, PERSON
from presidio_co.integrations.engines.recognizer import PolicyRecognizer
from presidio_co.recognizers.all_rules import as_key
from presidio_co.recognizers.engine import labels, vocabulary
from presidio_co.recognizers.engine.lexicon import word_list
from presidio_co.recognizers.names.things import NEVER
from presidio_co.text.folding import fold, words_of
from presidio_co.text.tokens import STAND_IN

_FREE_RUN = re.compile(b"\0+")
_CONTENT = re.compile(r"[^\W_](?:.*[^\W_])?", re.DOTALL)
_IP_ADDRESS = r"(?:(?:1\d\d|2[0-4]\d|25[0-5]|[1-9]\d?)\.){3}(?:1\d\d|2[0-4]\d|25[0-5])(?![.,]?\d)"
_PRICE = re.compile(
    rf"""[$€][ ]?\d[\d.,'’]*
      | (?<![\d.,]) (?!{_IP_ADDRESS}) \d{{1,3}} (?:[.,'’]\d{{3}})+ (?:,\d\d?)? (?!\d)
      | (?<![\w.,]) \d{{2,4}}00 (?![\w]|[.,]\d)
      | (?<!\d) \d{{1,9}} [ ]? (?:mil|millones|pesos)\b""",
    re.VERBOSE,
)
_NUMBER = re.compile(r"[$€]? ?\d[\d.,'’]*")
_NOT_PEOPLE = word_list("brands", "places") - vocabulary.SURNAMES
_DIGIT = re.compile(r"\d")
_LINK = re.compile(r"https?://|www\.", re.IGNORECASE)

Span = tuple[int, int]


class Arbiter(ContextAwareEnhancer):
    """Stands where Presidio shows every result to one object, and wraps the enhancer that was there."""

    def __init__(self, enhancer: ContextAwareEnhancer, registry: RecognizerRegistry) -> None:
        super().__init__(0, 0, 0, 0)
        self._enhancer, self._registry = enhancer, registry

    def enhance_using_context(
        self,
        text: str,
        raw_results: list[RecognizerResult],
        nlp_artifacts: NlpArtifacts,
        recognizers: list[EntityRecognizer],
        context: list[str] | None = None,
    ) -> list[RecognizerResult]:
        by_id = {recognizer.id: recognizer for recognizer in recognizers}
        ours = [result for result in raw_results if isinstance(by_id[_id_of(result)], PolicyRecognizer)]
        if len(ours) == len(raw_results):
            return ours
        others = [result for result in raw_results if not isinstance(by_id[_id_of(result)], PolicyRecognizer)]
        others = self._enhancer.enhance_using_context(text, others, nlp_artifacts, recognizers, context)
        language = recognizers[0].supported_language
        for pack in self._registry.recognizers:
            if isinstance(pack, PolicyRecognizer) and pack.supported_language == language:
                # Also what was not asked for: another recognizer must not take part of a card.
                findings = pack.scan(text, as_key(context))
                own = _marked(text, ((result.start, result.end) for result in others if _is_own(by_id[_id_of(result)])))
                # The team knows its own codes better than the rule of last resort does.
                yielded = {
                    found[:2]
                    for found in findings
                    if found.entity_type == LONG_NUMBER and all(own[found.start : found.end])
                }
                taken = _marked(text, (found[:2] for found in findings if found[:2] not in yielded))
                ours = [result for result in ours if (result.start, result.end) not in yielded]
                others = list(_settled(text, others, by_id, taken))
        return sorted(ours + others, key=lambda result: result.start)


def _id_of(result: RecognizerResult) -> str:
    return str(result.recognition_metadata[RecognizerResult.RECOGNIZER_IDENTIFIER_KEY])


def _is_own(recognizer: EntityRecognizer) -> bool:
    return not type(recognizer).__module__.startswith("presidio_analyzer.predefined_recognizers")


def _marked(text: str, spans: Iterable[Span], marks: bytearray | None = None) -> bytearray:
    marks = bytearray(marks or len(text))
    for start, end in spans:
        marks[start:end] = b"\1" * (end - start)
    return marks


def _settled(
    text: str, others: list[RecognizerResult], by_id: dict[str, EntityRecognizer], taken: bytearray
) -> Iterator[RecognizerResult]:
    prices = _marked(text, (price.span() for price in _PRICE.finditer(text)))
    taken = _marked(text, (stand_in.span() for stand_in in STAND_IN.finditer(text)), taken)
    no_names = _marked(text, (number.span() for number in _NUMBER.finditer(text)), taken)
    for result in others:
        recognizer = by_id[_id_of(result)]
        if isinstance(recognizer, SpacyRecognizer) and result.entity_type != "DATE_TIME":
            pieces = _pieces(text, result, no_names)
            yield from (piece for piece in pieces if _is_proper(text[piece.start : piece.end], result.entity_type))
        elif _is_own(recognizer) or _LINK.match(text, result.start):
            yield from _pieces(text, result, taken)
        elif _has_other_digits(text, result, prices):
            # What a stock pattern leaves around one of our values, without digits, is the word that announced it.
            pieces = _pieces(text, result, taken)
            yield from (piece for piece in pieces if piece is result or _DIGIT.search(text, piece.start, piece.end))


def _has_other_digits(text: str, result: RecognizerResult, prices: bytearray) -> bool:
    """False for a result that is only prices, as `1.500.000.Pa` is. An IBAN with a group like 2100 is more."""
    digits = (digit.start() for digit in _DIGIT.finditer(text, result.start, result.end))
    return not any(prices[result.start : result.end]) or not all(prices[position] for position in digits)


def _pieces(text: str, result: RecognizerResult, taken: bytearray) -> Iterator[RecognizerResult]:
    if not any(taken[result.start : result.end]):
        yield result
        return
    for run in _FREE_RUN.finditer(taken, result.start, result.end):
        if content := _CONTENT.search(text, *run.span()):
            piece = copy.copy(result)
            piece.start, piece.end = content.span()
            yield piece


def _is_proper(value: str, entity_type: str) -> bool:
    """The model tags `mándamelo`, `hola` and `C.C.` too, and takes Santa Marta for a person."""
    words = [word for word in words_of(fold(value)) if len(word) > 2]
    if entity_type == PERSON and " ".join(words_of(fold(value))) in _NOT_PEOPLE:
        return False
    return (len(words) > 1 and value.istitle()) or not all(map(_is_plain, words))


def _is_plain(word: str) -> bool:
    kind = vocabulary.kind_of(word)
    if kind == vocabulary.Kind.UNKNOWN:
        return word in NEVER or labels.is_cue(word) or vocabulary.is_derived_from_a_word(word)
    return labels.is_cue(word) or (kind == vocabulary.Kind.WORD and word not in vocabulary.PROPER)
