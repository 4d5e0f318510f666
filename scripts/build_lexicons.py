"""Builds the generated word lists in recognizers/data from Faker and spacy-lookups-data.

pip install -e ".[lexicons]" && python scripts/build_lexicons.py
"""

import gzip
import json
import math
import textwrap
from collections import Counter
from collections.abc import Iterable
from importlib import import_module
from importlib.resources import files
from pathlib import Path
from typing import Any

from faker import Generator

from presidio_co.recognizers.engine.lexicon import word_list
from presidio_co.text.folding import fold

DATA = Path(__file__).parent.parent / "recognizers" / "data"
LOCALES = ["es_CO", "es_ES", "es_MX", "es_AR", "es_CL", "en_US", "en_GB", "pt_BR", "it_IT", "fr_FR"]
# The corpus groups words by the company they keep. These words stand for the groups that hold names.
GIVEN_NAME_CLUSTERS = ["Luis", "Juan", "Hugo"]
SURNAME_CLUSTERS = ["García"]

# Natural logarithms of a word's probability in running text.
RAREST_WORD = -16.5
RAREST_ENGLISH_WORD = -12.0
RAREST_NAME = -18.0


def table(name: str) -> dict[str, Any]:
    return dict(json.loads(gzip.decompress(files("spacy_lookups_data").joinpath(f"data/{name}.json.gz").read_bytes())))


class Usage:
    """How often a corpus has each word in lower case, and how often with a capital."""

    def __init__(self, language: str) -> None:
        self.lower: dict[str, float] = Counter()
        self.capital: dict[str, float] = Counter()
        for word, log_probability in table(f"{language}_lexeme_prob").items():
            if is_plain(folded := fold(word)) and (word.islower() or word.istitle()):
                (self.lower if word.islower() else self.capital)[folded] += math.exp(log_probability)

    def words(self, rarest: float, lower_per_capital: float) -> set[str]:
        floor = math.exp(rarest)
        return {word for word, use in self.lower.items() if use > max(floor, lower_per_capital * self.capital[word])}


def is_plain(word: str) -> bool:
    return word.isascii() and word.isalpha()


def faker_names(attribute: str) -> set[str]:
    providers = [import_module(f"faker.providers.person.{locale}").Provider(Generator()) for locale in LOCALES]
    return {word for provider in providers for name in getattr(provider, attribute) for word in fold(name).split()}


def clustered_names(examples: list[str], usage: Usage) -> set[str]:
    clusters = table("es_lexeme_cluster")
    wanted = {clusters[example] for example in examples}
    members = {fold(word) for word, cluster in clusters.items() if cluster in wanted and word.istitle()}
    return {word for word in members if usage.capital[word] > max(math.exp(RAREST_NAME), 4 * usage.lower[word])}


def write(name: str, about: str, sections: dict[str, Iterable[str]]) -> None:
    lines = [f"# {about} Built by scripts/build_lexicons.py; do not edit."]
    for section, entries in sections.items():
        unbroken = ", ".join(entry.replace(" ", "\0") for entry in sorted(entries))
        lines += [f"[{section}]", *(line.rstrip(",").replace("\0", " ") for line in textwrap.wrap(unbroken, 120))]
    (DATA / f"{name}.txt").write_text("\n".join(lines) + "\n", "utf-8")


def main() -> None:
    spanish, english = Usage("es"), Usage("en")
    written = word_list("given_names", "surnames")
    words = spanish.words(RAREST_WORD, lower_per_capital=0.7)
    english_words = english.words(RAREST_ENGLISH_WORD, lower_per_capital=2) - words - written
    dictionary = {fold(form) for form in table("es_lemma_lookup") if form.islower()}
    # Dictionary words that the corpus mostly capitalises: headings, months, `Hola`.
    words |= (spanish.words(RAREST_WORD, lower_per_capital=0.15) & dictionary) - written

    def usable(names: set[str]) -> set[str]:
        return {name for name in names if len(name) > 2 and is_plain(name)} - words - written - dictionary

    given = usable(faker_names("first_names") | clustered_names(GIVEN_NAME_CLUSTERS, spanish))
    surnames = usable(faker_names("last_names") | clustered_names(SURNAME_CLUSTERS, spanish))
    given -= english_words
    write("corpus_words", "Everyday words.", {"spanish": words, "english": english_words})
    write("corpus_names", "Names beyond the written lists.", {"given": given, "surnames": surnames - given})


if __name__ == "__main__":
    main()
