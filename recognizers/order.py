"""The order of the rules, most specific first. Scores cannot do this job: in Presidio the containing span wins."""

from collections.abc import Iterable, Sequence

from presidio_co.recognizers.address import AddressRecognizer
from presidio_co.recognizers.bank_account import BankAccountRecognizer
from presidio_co.recognizers.bare_secret import BareSecretRecognizer
from presidio_co.recognizers.birth_date import BirthDateRecognizer
from presidio_co.recognizers.card import CardRecognizer
from presidio_co.recognizers.contact import ContactRecognizer
from presidio_co.recognizers.core.rule import Rule
from presidio_co.recognizers.dictated import DictatedNumberRecognizer
from presidio_co.recognizers.document import DocumentRecognizer
from presidio_co.recognizers.dotted_cedula import DottedCedulaRecognizer
from presidio_co.recognizers.email import ColombianEmailRecognizer
from presidio_co.recognizers.health import HealthRecognizer
from presidio_co.recognizers.iban import IbanCodeRecognizer
from presidio_co.recognizers.long_number import LongNumberRecognizer
from presidio_co.recognizers.map_link import MapLinkRecognizer
from presidio_co.recognizers.nit import NitRecognizer
from presidio_co.recognizers.passport import PassportRecognizer
from presidio_co.recognizers.password import PasswordRecognizer
from presidio_co.recognizers.patient_id import PatientIdRecognizer
from presidio_co.recognizers.person import PersonNameRecognizer
from presidio_co.recognizers.phone import ColombianPhoneRecognizer
from presidio_co.recognizers.plate import PlateRecognizer
from presidio_co.recognizers.secret_key import SecretKeyRecognizer
from presidio_co.recognizers.spanish_id import SpanishIdRecognizer

RULES: dict[str, type[Rule]] = {
    # A key or a link can hold anything, an at sign too, and must go whole.
    "secret_key": SecretKeyRecognizer,
    # Coordinates would pass for long numbers, and a link holds a street's name.
    "map_link": MapLinkRecognizer,
    # An email address holds names and numbers, and must go whole.
    "email": ColombianEmailRecognizer,
    # A password may be spelled like any other value, and a policy that blocks it must see it as one.
    "password": PasswordRecognizer,
    # Its numbers read as an old landline, and its streets are named after people.
    "address": AddressRecognizer,
    # Its digits can hold a valid card.
    "iban": IbanCodeRecognizer,
    # Digits and words mix in a dictated number, so it goes before the rules that would take its digits alone.
    "dictated": DictatedNumberRecognizer,
    # A checksum over 12 to 19 digits is the strongest evidence, and a cue such as "cel" must not claim a card.
    "card": CardRecognizer,
    # The hyphen and check digit make it a NIT whichever word announces it.
    "nit": NitRecognizer,
    # A check letter says more than the word before the number.
    "spanish_id": SpanishIdRecognizer,
    # Its codes have letters, which the rules on plain numbers would leave behind.
    "patient_id": PatientIdRecognizer,
    # What the writer calls a number beats its shape: "CC 3105550142" is a cédula.
    "document": DocumentRecognizer,
    # Grouped in threes and fours, an account would pass for a phone.
    "bank_account": BankAccountRecognizer,
    # A phone needs only a shape, so it takes what no announced kind took.
    "phone": ColombianPhoneRecognizer,
    # The tenant knows these people, so they get their own tokens before any guess at names.
    "contact": ContactRecognizer,
    # Conditions and medicines bear people's names: Parkinson, Down.
    "health": HealthRecognizer,
    # Nothing announces it, so it takes only what is no other value.
    "bare_secret": BareSecretRecognizer,
    # The least certain rule, so it reads only what the others left, and takes their findings as cues.
    "person": PersonNameRecognizer,
    # Without its word, a plate counts on the personal data found beside it.
    "plate": PlateRecognizer,
    # A product code has the same shape, so it needs other personal data beside it.
    "passport": PassportRecognizer,
    # It is spelled like a price, and relies on the names and data found beside it.
    "dotted_cedula": DottedCedulaRecognizer,
    # An old date beside a name or a cédula is a birth date.
    "birth_date": BirthDateRecognizer,
    # The widest rule, for whatever is left.
    "long_number": LongNumberRecognizer,
}


def build_rules(
    names: Iterable[str], patterns: Sequence[Rule] = (), model: Rule | None = None, *, spare_money: bool = False
) -> list[Rule]:
    """A tenant's own patterns go first: it knows its codes better than any general rule.

    The model gives its opinion on what the rule for names left.
    """
    chosen = set(names)
    rules = list(patterns)
    for name, rule in RULES.items():
        if name == "plate" and model:
            rules.append(model)
        if name in chosen:
            rules.append(LongNumberRecognizer(spare_money=spare_money) if rule is LongNumberRecognizer else rule())
    return rules
