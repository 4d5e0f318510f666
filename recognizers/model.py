"""spaCy's `es_core_news_md` as a second opinion on names. Only its NER runs."""

import importlib
import re
import threading
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from presidio_co.entities import PERSON
from presidio_co.errors import ScanError
from presidio_co.limits import MAX_TEXT_LENGTH
from presidio_co.recognizers import vocabulary
from presidio_co.recognizers.cascade import ALWAYS
from presidio_co.recognizers.passage import Finding, Passage
from presidio_co.recognizers.rule import Rule
from presidio_co.text.folding import WORD

MODEL = "es_core_news_md"
_UNUSED_COMPONENTS = ["tok2vec", "morphologizer", "parser", "senter", "attribute_ruler", "lemmatizer"]
_CHUNK = re.compile(r".{1,2000}(?:\Z|(?<=[.?!\n])\s)|.{1,2000}\s|.{1,2000}", re.DOTALL)
_SURROGATES = re.compile("[\ud800-\udfff]")
_LOCK = threading.Lock()

Spans = list[tuple[int, int]]


@cache
def _pipeline() -> Any:
    try:
        return importlib.import_module(MODEL).load(exclude=_UNUSED_COMPONENTS)
    except ImportError:
        raise ScanError(
            f"this policy uses the {MODEL} model, which is not installed; run: python -m spacy download {MODEL}"
        ) from None


class ModelNameRecognizer(Rule):
    ENTITIES = (PERSON,)

    def load(self) -> None:
        self._nlp = _pipeline()

    def triggers(self) -> Iterable[str]:
        return [ALWAYS]

    def read(self, texts: Iterable[str]) -> dict[str, Spans]:
        """Where the model sees people in each text."""
        spans: dict[str, Spans] = {text: [] for text in texts if len(text) <= MAX_TEXT_LENGTH}
        chunks = [(text, chunk) for text in spans for chunk in _CHUNK.finditer(_SURROGATES.sub(" ", text))]
        # The memory zone makes spaCy forget the words that it read, and allows one reader at a time.
        with _LOCK, self._nlp.memory_zone():
            for (text, chunk), doc in zip(chunks, self._nlp.pipe(chunk[0] for _, chunk in chunks), strict=True):
                people = [entity for entity in doc.ents if entity.label_ == "PER"]
                spans[text] += [(chunk.start() + name.start_char, chunk.start() + name.end_char) for name in people]
        return spans

    def find(self, passage: Passage) -> Iterator[Finding]:
        for start, end in self.read([passage.cased])[passage.cased]:
            for word in WORD.finditer(passage.text, start, end):
                if not vocabulary.is_everyday_word(word[0]):
                    yield Finding(*word.span(), PERSON, 0.5, "name: model")
