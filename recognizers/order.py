"""The order of the rules, most specific first. Scores cannot do this job: in Presidio the containing span wins."""

from collections.abc import Iterable, Sequence

from presidio_co.recognizers.card import CardRecognizer
from presidio_co.recognizers.contact import ContactRecognizer
from presidio_co.recognizers.dictated import DictatedNumberRecognizer
from presidio_co.recognizers.document import DocumentRecognizer
from presidio_co.recognizers.dotted_cedula import DottedCedulaRecognizer
from presidio_co.recognizers.email import ColombianEmailRecognizer
from presidio_co.recognizers.long_number import LongNumberRecognizer
from presidio_co.recognizers.nit import NitRecognizer
from presidio_co.recognizers.phone import ColombianPhoneRecognizer
from presidio_co.recognizers.rule import Rule

RULES: dict[str, type[Rule]] = {
    # An email address holds names and numbers, and must go whole.
    "email": ColombianEmailRecognizer,
    # Digits and words mix in a dictated number, so it goes before the rules that would take its digits alone.
    "dictated": DictatedNumberRecognizer,
    # A checksum over 12 to 19 digits is the strongest evidence, and a cue such as "cel" must not claim a card.
    "card": CardRecognizer,
    # The hyphen and check digit make it a NIT whichever word announces it.
    "nit": NitRecognizer,
    # What the writer calls a number beats its shape: "CC 3105550142" is a cédula.
    "document": DocumentRecognizer,
    # A phone needs only a shape, so it takes what no announced kind took.
    "phone": ColombianPhoneRecognizer,
    # The tenant knows these people, so they get their own tokens before any guess at names.
    "contact": ContactRecognizer,
    # It is spelled like a price, and relies on the names and data found beside it.
    "dotted_cedula": DottedCedulaRecognizer,
    # The widest rule, for whatever is left.
    "long_number": LongNumberRecognizer,
}


def build_rules(
    names: Iterable[str], patterns: Sequence[Rule] = (), model: Rule | None = None, *, spare_money: bool = False
) -> list[Rule]:
    """A tenant's own patterns go first: it knows its codes better than any general rule."""
    chosen = set(names)
    rules = list(patterns)
    for name, rule in RULES.items():
        if name == "dotted_cedula" and model:
            rules.append(model)
        if name in chosen:
            rules.append(LongNumberRecognizer(spare_money=spare_money) if rule is LongNumberRecognizer else rule())
    return rules
