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
from presidio_co.recognizers.engine import vocabulary
from presidio_co.recognizers.engine.findings import Finding
from presidio_co.recognizers.engine.folded import FoldedText
from presidio_co.recognizers.engine.rule import Rule
from presidio_co.recognizers.engine.triggers import ALWAYS
from presidio_co.recognizers.names.split_text import SplitText
from presidio_co.recognizers.names.things import NEVER, names_a_thing
from presidio_co.text.folding import fold, words_of

MODEL = "es_core_news_md"
_UNUSED_COMPONENTS = ["tok2vec", "morphologizer", "parser", "senter", "attribute_ruler", "lemmatizer"]
_CHUNK = re.compile(r".{1,2000}(?:\Z|(?<=[.?!\n])\s)|.{1,2000}\s|.{1,2000}", re.DOTALL)
_SURROGATES = re.compile("[\ud800-\udfff]")
_BATCH_SIZE = 128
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
        chunks = [
            (text, chunk)
            for text in spans
            for chunk in _CHUNK.finditer(_SURROGATES.sub(" ", text))
            # What the model says of everyday words is dropped, so it need not read a text that has no others.
            if not vocabulary.PLAIN_WORDS.issuperset(words_of(fold(chunk[0])))
        ]
        if not chunks:
            return spans
        # The memory zone makes spaCy forget the words that it read, and allows one reader at a time.
        with _LOCK, self._nlp.memory_zone():
            docs = self._nlp.pipe((chunk[0] for _, chunk in chunks), batch_size=_BATCH_SIZE)
            for (text, chunk), doc in zip(chunks, docs, strict=True):
                people = [entity for entity in doc.ents if entity.label_ == "PER"]
                spans[text] += [(chunk.start() + name.start_char, chunk.start() + name.end_char) for name in people]
        return spans

    def find(self, folded: FoldedText) -> Iterator[Finding]:
        if folded.model_names is None:
            spans = self.read([folded.original])[folded.original]
        else:
            spans = list(folded.model_names)
        if offsets := folded.offsets:
            spans = [(offsets.to_folded(start), offsets.to_folded(end)) for start, end in spans]
        if not spans:
            return
        split = SplitText(folded)
        for start, end in spans:
            names = [index for index in split.within(start, end) if _could_be_a_name(split, index)]
            if names and not names_a_thing(folded.text, split, names[0], names[-1]):
                yield Finding(*split.span(names[0], names[-1]), PERSON, 0.5, "name: model")


def _could_be_a_name(split: SplitText, index: int) -> bool:
    """In chat the model takes any capital, and any verb that it never saw, for a name."""
    word = split.words[index]
    if word in vocabulary.PLAIN_WORDS or word in NEVER or vocabulary.is_derived_from_a_word(word):
        return False
    return word in vocabulary.MOSTLY_NAMES or split.is_capitalised_mid_sentence(index)
