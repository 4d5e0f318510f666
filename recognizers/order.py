"""The order of the rules, most specific first. Scores cannot do this job: in Presidio the containing span wins."""

from collections.abc import Iterable, Sequence
from importlib import import_module

from presidio_co.recognizers.engine.rule import Rule
from presidio_co.recognizers.generic.long_number import LongNumberRecognizer

_ORDER = [
    # A key or a link can hold anything, an at sign too, and must go whole.
    "generic.secret_key",
    # Coordinates would pass for long numbers, and a link holds a street's name.
    "generic.map_link",
    # An email address holds names and numbers, and must go whole.
    "generic.email",
    # A password may be spelled like any other value, and a policy that blocks it must see it as one.
    "generic.password",
    # Its four numbers would pass for a price, a phone or a date.
    "generic.ip",
    # Its numbers read as an old landline, and its streets are named after people.
    "addresses.address",
    # Its digits can hold a valid card, and its groups any other number.
    "generic.iban",
    # Their letters, check digits or cues say more than Colombia's shapes do, or than a date inside them.
    "countries.mx.curp",
    "countries.mx.rfc",
    "countries.ve.rif",
    "countries.ve.venezuelan_id",
    "countries.ec.ecuadorian_ruc",
    "countries.ec.ecuadorian_id",
    "countries.pe.peruvian_ruc",
    "countries.pe.peruvian_id",
    "countries.cl.chilean_rut",
    "countries.ar.cuit",
    "countries.br.cnpj",
    "countries.br.cpf",
    "countries.pa.panamanian_id",
    "countries.us.ssn",
    "countries.us.ein",
    # Digits and words mix in a dictated number, so it goes before the rules that would take its digits alone.
    "generic.dictated",
    # A checksum over 12 to 19 digits is the strongest evidence, and a cue such as "cel" must not claim a card.
    "generic.card",
    # The hyphen and check digit make it a NIT whichever word announces it.
    "countries.co.nit",
    # A check letter says more than the word before the number.
    "countries.es.spanish_id",
    # Its codes have letters, which the rules on plain numbers would leave behind.
    "generic.patient_id",
    # So have these, in any place.
    "generic.document_code",
    # What the writer calls a number beats its shape: "CC 3105550142" is a cédula.
    "countries.co.document",
    # Grouped in threes and fours, an account would pass for a phone.
    "countries.co.bank_account",
    # A phone needs only a shape, so it takes what no announced kind took.
    "countries.co.phone",
    # Four digits are nothing to the rules on whole numbers.
    "generic.last_digits",
    # A handle holds names. It comes after the accounts, since a payment key is spelled like one.
    "generic.handle",
    # The tenant knows these people, so they get their own tokens before any guess at names.
    "names.contact",
    # Conditions and medicines bear people's names: Parkinson, Down.
    "generic.health",
    # Peoples, churches and parties read as names: Jehová, Polo.
    "generic.trait",
    # Nothing announces it, so it takes only what is no other value.
    "generic.bare_secret",
    # The least certain rule, so it reads only what the others left, and takes their findings as cues.
    "names.person",
    # Without its word, a plate counts on the personal data found beside it.
    "countries.co.plate",
    # A product code has the same shape, so it needs other personal data beside it.
    "generic.passport",
    # It is spelled like a price, and relies on the names and data found beside it.
    "countries.co.dotted_cedula",
    # An old date beside a name or a cédula is a birth date.
    "generic.birth_date",
    # The widest rule, for whatever is left.
    "generic.long_number",
]


def _rule_in(module: str) -> type[Rule]:
    members = vars(loaded := import_module(f"presidio_co.recognizers.{module}")).values()
    (rule,) = (
        each
        for each in members
        if isinstance(each, type) and issubclass(each, Rule) and each.__module__ == loaded.__name__
    )
    return rule


RULES = {module.rpartition(".")[2]: _rule_in(module) for module in _ORDER}
"""By the name that policies use, which is the file's."""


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
