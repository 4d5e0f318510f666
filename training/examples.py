"""Makes one epoch's examples: each message as written or with other names, places, products, case and typos."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from presidio_co.entities import DIAGNOSIS, TYPES
from presidio_co.masking.dialogue import ASSISTANT, Dialogue
from presidio_co.recognizers.engine import vocabulary
from presidio_co.recognizers.engine.findings import Finding
from presidio_co.recognizers.engine.lexicon import word_list
from presidio_co.recognizers.names.directory import PARTICLES
from presidio_co.text.folding import WORD, fold, words_of
from training import corpus, lists
from training.corpus import EITHER, TAG_OF_LABEL, Message, Piece

UNSURE = "unsure"
"""Text that teaches nothing: it may well be a name that nobody labelled."""

_PEOPLE = ("PERSON", "CONTACT")
_OUTSIDE_LABELS = {
    **dict.fromkeys(["PERSON", "person", "audiobook_author"], "PERSON"),
    **dict.fromkeys(["LOCATION", "place_name"], "place"),
    **dict.fromkeys(["ORG", "business_name"], "company"),
    **dict.fromkeys(["artist_name", "email_address"], UNSURE),
}
_SWAP_CHANCES = {
    "place": 0.4,
    "company": 0.3,
    "product": 0.3,
    "HEALTH": 0.4,
    "SECRET": 0.35,
    "ADDRESS": 0.15,
    "TRAIT": 0.2,
    **dict.fromkeys(["date", "price", "reference", "BIRTH_DATE", "PLATE"], 0.3),
}
_KEYS = {
    "PERSON": "nombre cliente name asesor responsable remitente",
    "product": "producto descripcion item referencia articulo detalle nombre name title",
    "place": "ciudad municipio barrio destino origen sede city sucursal",
    "company": "empresa marca proveedor tienda banco eps company nombre",
    "reference": "id codigo sku pedido referencia ref orden factura code lote",
    "word": "color estado tipo categoria status",
}
_MESSAGE_KEYS = "mensaje texto nota notas comentario observaciones content text body detalle respuesta"
_THINGS = ("product", "place", "company", "word")
_LINKED_SURNAMES = [
    f"{particle} {surname}"
    for particle, surnames in {
        "de la": "Rosa Cruz Hoz Torre Vega Fuente Peña Espriella Ossa Pava Calle Barrera",
        "de los": "Ríos Santos Reyes Ángeles",
        "del": "Río Castillo Valle Toro Campo Portillo Pilar Socorro",
        "de": "León Ávila Jesús Dios Arco Castro Gómez Rojas",
        "dos": "Santos Reis",
        "da": "Silva Costa",
    }.items()
    for surname in surnames.split()
]
_TOPIC = re.compile(rf"\b(?:{'|'.join(sorted(term for term in word_list('diagnoses') if len(term) > 6))})\b")
_STAND_INS = [text for kind in TYPES.values() for text in (kind.label, f"[{kind.prefix}_1]")]


class Example(NamedTuple):
    pieces: Sequence[Piece]
    question: str = ""
    key: str = ""


def examples_in(pattern: str) -> list[Example]:
    """In a dialogue, each message has the context that the pack would give it."""
    examples = []
    for messages in corpus.dialogues_in(pattern):
        dialogue = Dialogue()
        for message in messages:
            examples.append(Example(message.pieces, dialogue.context_of(message.text, message.role)))
            if message.role:
                found = [
                    Finding(each["start"], each["end"], TAG_OF_LABEL.get(each["label"], DIAGNOSIS), 1, "")
                    for each in message.as_record()["pii"]
                ]
                dialogue.hear(message.text, message.role, found)
    return examples


def outside_examples(folder: Path) -> list[Example]:
    messages = (message for path in sorted(folder.glob("*.jsonl")) for message in corpus.messages_in(path))
    return [Example(list(_relabelled(message))) for message in messages]


def _relabelled(message: Message) -> Iterator[Piece]:
    """Outside text misses some names, so an unlabelled word that could be one is left out of the lesson."""
    for text, label in message.pieces:
        words = words_of(fold(text))
        if label == "artist_name" and words and words[0] in vocabulary.GIVEN_NAMES:
            yield Piece(text, "PERSON")
        elif label in _OUTSIDE_LABELS:
            yield Piece(text, _OUTSIDE_LABELS[label])
        else:
            for part in filter(None, re.split(f"({WORD.pattern})", text)):
                is_rare = part.isalpha() and vocabulary.kind_of(fold(part)) == vocabulary.Kind.UNKNOWN
                is_doubtful = fold(part) in vocabulary.MOSTLY_NAMES or (is_rare and not part.islower())
                yield Piece(part, UNSURE if is_doubtful else EITHER if is_rare else "")


class Variations:
    def __init__(self, examples: Sequence[Example], chance: random.Random) -> None:
        self._chance = chance
        pools: dict[str, set[str]] = defaultdict(set)
        for example in examples:
            for text, label in example.pieces:
                pools["PERSON" if label in _PEOPLE else label].add(text)
        self._pools = {label: sorted(pool) for label, pool in pools.items()}
        self._questions = sorted({example.question for example in examples})
        names = [WORD.findall(name) for name in self._pools["PERSON"]]
        self._listed = {
            "place": lists.towns() + sorted(map(str.title, word_list("places"))),
            "company": sorted(map(str.title, word_list("brands"))),
            "product": sorted(map(str.title, word_list("brands"))) + sorted(word_list("medicines")),
            "HEALTH": sorted(word_list("diagnoses", "medicines")),
        }
        self._rare_words = sorted(
            word for word in word_list("corpus_words") if len(word) > 4 and word not in vocabulary.NAMES
        )
        self._given = [
            sorted({name[0].title() for name in names if name}),
            lists.faker_names("first_names", *lists.HISPANIC) + sorted(word_list("given_names")),
            lists.faker_names("first_names", *lists.FOREIGN),
        ]
        self._surnames = [
            sorted({name[-1].title() for name in names if len(name) > 1}),
            lists.faker_names("last_names", *lists.HISPANIC) + sorted(word_list("surnames")),
            lists.faker_names("last_names", *lists.FOREIGN),
        ]

    def epoch(self, examples: Sequence[Example]) -> Iterator[Example]:
        chance = self._chance
        for example in examples:
            varied, luck = self._varied(example), chance.random()
            if luck < 0.05 and not example.question:
                for other in chance.sample(examples, chance.randint(1, 3)):
                    more = (
                        ()
                        if other.question
                        else (Piece(chance.choice(["\n", "\n", ". ", " "])), *self._varied(other).pieces)
                    )
                    varied = Example([*varied.pieces, *more])
            elif luck < 0.11 and not example.question:
                varied = varied._replace(question=chance.choice(self._questions))
            elif luck < 0.15:
                varied = varied._replace(key=chance.choice(_MESSAGE_KEYS.split()))
            elif luck < 0.4 and example.question.endswith(ASSISTANT):  # It may know a name that nobody has just said.
                varied = varied._replace(question=ASSISTANT)
            yield varied
            if luck > 0.96:
                yield self._cell()

    def _cell(self) -> Example:
        label = self._chance.choice(sorted(_KEYS))
        piece = Piece(self._chance.choice(self._pools[label]), label)
        return self._varied(Example([piece], key=self._chance.choice(_KEYS[label].split())))

    def _varied(self, example: Example) -> Example:
        chance = self._chance
        pieces = [self._swapped(piece) for piece in example.pieces] if chance.random() < 0.8 else example.pieces
        luck = chance.random()
        recase = str.lower if luck < 0.2 else str.upper if luck < 0.24 else str.title if luck < 0.27 else str
        return example._replace(pieces=[Piece(recase(self._mistyped(text)), label) for text, label in pieces])

    def _swapped(self, piece: Piece) -> Piece:
        chance, (text, label) = self._chance, piece
        if label.isupper() and chance.random() < 0.02:
            return Piece(chance.choice(_STAND_INS))
        if label in _PEOPLE and chance.random() < 0.65:
            return Piece(_cased_like(text, self._name_like(text)), label)
        if not label:  # An illness as a topic, so that the words around it decide and not the illness.
            return (
                Piece(_TOPIC.sub(lambda _: chance.choice(self._pools["HEALTH"]), text))
                if chance.random() < 0.5
                else piece
            )
        if label in _THINGS and any(map(_is_only_a_name, WORD.findall(text))):
            return Piece(WORD.sub(self._other_name, text), label) if chance.random() < 0.5 else piece
        if label == "product" and text.islower() and chance.random() < 0.15:
            return Piece(chance.choice(self._rare_words), label)
        if chance.random() < _SWAP_CHANCES.get(label, 0):
            pool = self._listed[label] if label in self._listed and chance.random() < 0.3 else self._pools[label]
            new = chance.choice(pool)
            # Whether a name is a thing's shows in the words around it, which this swap leaves behind.
            if label.isupper() or label == "place" or vocabulary.MOSTLY_NAMES.isdisjoint(words_of(fold(new))[:1]):
                return Piece(new if label == "SECRET" else _cased_like(text, new), label)
        return piece

    def _other_name(self, word: re.Match[str]) -> str:
        """A sofa or a school can bear any name."""
        if not _is_only_a_name(word[0]):
            return word[0]
        names = self._given if fold(word[0]) in vocabulary.GIVEN_NAMES else self._surnames
        return _cased_like(word[0], self._chance.choice(self._chance.choice(names[:2])).title())

    def _name_like(self, name: str) -> str:
        chance, words = self._chance, name.split()
        if (luck := chance.random()) < 0.3:
            return chance.choice(self._pools["PERSON"])
        if luck < 0.34:
            stop, surname = chance.choice([".", ".", ""]), chance.choice(self._surnames[1]).title()
            one, two = (letter + stop for letter in chance.sample("ABCDEFGHJLMNOPRST", 2))
            forms = [(one, surname), (one, two, surname), (words[0], one, surname), (name, one[0])]
            return " ".join(chance.choice(forms))
        if luck < 0.38 and len(words) > 1:
            return f"{name} {chance.choice(_LINKED_SURNAMES)}"
        origin = chance.choices(range(3), [4, 4, 2])[0]
        given = (len(words) > 1 or fold(name) not in vocabulary.SURNAMES or chance.random() < 0.6) + (len(words) > 3)
        return " ".join(
            word
            if word.lower() in PARTICLES
            else chance.choice((self._given if at < given else self._surnames)[origin]).title()
            for at, word in enumerate(words)
        )

    def _mistyped(self, text: str) -> str:
        """Or every word that no list has would look like a name."""
        if len(text) < 5 or self._chance.random() > min(0.25, len(text) / 200):
            return text
        at = self._chance.randrange(1, len(text) - 2)
        one, other = text[at : at + 2]
        if not (one + other).isalpha():
            return text
        slips = [other, other + one, one + one + other, self._chance.choice("aeiousnrbvzky") + other]
        return text[:at] + self._chance.choice(slips) + text[at + 2 :]


def _is_only_a_name(word: str) -> bool:
    return fold(word) in vocabulary.MOSTLY_NAMES and not vocabulary.is_everyday_word(fold(word))


def _cased_like(model: str, text: str) -> str:
    return text.lower() if model.islower() else text.upper() if model.isupper() and len(model) > 4 else text
