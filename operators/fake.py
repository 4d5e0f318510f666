"""`fake`: the value becomes a believable Colombian one of its type, chosen by the pseudonyms' key."""

from collections.abc import Callable, Sequence
from datetime import date, timedelta
from string import ascii_lowercase, ascii_uppercase, digits
from typing import Any, TypeVar

from stdnum import iban, luhn
from stdnum.co import nit
from stdnum.es import dni, nie

from presidio_co.entities import type_of
from presidio_co.operators.pseudonym import KeyedOperator, PseudonymKey, identity_of
from presidio_co.text.folding import fold, words_of

Item = TypeVar("Item")


def _listed(entries: str) -> list[str]:
    return [entry.strip() for entry in entries.split(",")]


# These are apart from the rules' lists, which grow: any change here changes every user's fakes.
_GIVEN_NAMES = _listed(
    """Adriana, Alejandra, Andrea, Beatriz, Camila, Carolina, Catalina, Claudia, Daniela, Diana, Gabriela, Isabel,
    Jimena, Johana, Juliana, Laura, Liliana, Lorena, Lucía, Manuela, Marcela, Mariana, Mónica, Natalia, Paola, Patricia,
    Sandra, Sofía, Tatiana, Valentina, Viviana, Yolanda, Alberto, Álvaro, Andrés, Camilo, Carlos, Daniel, David, Diego,
    Eduardo, Esteban, Fabián, Felipe, Fernando, Germán, Gustavo, Hernán, Jaime, Jairo, Javier, Jorge, Juan, Julián,
    Leonardo, Luis, Mauricio, Miguel, Nicolás, Óscar, Ricardo, Samuel, Sebastián, Wilson"""
)
_SURNAMES = _listed(
    """Acosta, Agudelo, Álvarez, Arango, Arias, Bedoya, Beltrán, Bermúdez, Betancur, Buitrago, Caicedo, Cárdenas,
    Cardona, Carvajal, Castaño, Castro, Contreras, Córdoba, Díaz, Duarte, Echeverri, Escobar, Fernández, Forero, Gaitán,
    García, Giraldo, Gómez, González, Gutiérrez, Guzmán, Henao, Hernández, Herrera, Hurtado, Jaramillo, Jiménez,
    Londoño, López, Lozano, Martínez, Medina, Mejía, Méndez, Mendoza, Molina, Montoya, Morales, Mosquera, Muñoz, Ochoa,
    Orozco, Ortiz, Osorio, Pérez, Pineda, Quintero, Ramírez, Rentería, Restrepo, Rivera, Rodríguez, Ruiz, Salazar,
    Sánchez, Suárez, Trujillo, Uribe, Valderrama, Vargas, Velásquez, Zapata"""
)
_MOBILE_PREFIXES = _listed("300, 301, 302, 304, 310, 311, 312, 313, 314, 315, 316, 317, 318, 320, 321, 322")
_STREETS = _listed("Calle, Carrera, Diagonal, Transversal")
_DIAGNOSES = _listed("anemia, artritis, asma, dermatitis, gastritis, hipertensión, migraña, rinitis, sinusitis")
_MEDICINES = _listed("acetaminofén, amoxicilina, ibuprofeno, loratadina, losartán, naproxeno, omeprazol, salbutamol")
_DOCUMENTATION_NETWORKS = _listed("192.0.2, 198.51.100, 203.0.113")
_LONGEST_SHAPE = 64
_ATTEMPTS = 64


class _Dice:
    """`random` promises no same draws across versions of Python."""

    def __init__(self, key: PseudonymKey, identity: str) -> None:
        self._key, self._seed, self._rolls, self._left = key, key.digest(identity).hex(), 0, 0

    def below(self, limit: int) -> int:
        if self._left < limit << 32:
            self._rolls += 1
            self._left = int.from_bytes(self._key.digest(f"fake {self._rolls} {self._seed}"))
        self._left, drawn = divmod(self._left, limit)
        return drawn

    def pick(self, options: Sequence[Item]) -> Item:
        return options[self.below(len(options))]

    def text(self, length: int, alphabet: str = digits) -> str:
        return "".join(self.pick(alphabet) for _ in range(length))


def _name(dice: _Dice, value: str) -> str:
    surnames = min(2, len(value.split()) - 1)
    return " ".join([dice.pick(_GIVEN_NAMES), *(dice.pick(_SURNAMES) for _ in range(surnames))])


def _user_name(dice: _Dice, value: str) -> str:
    return f"{fold(dice.pick(_GIVEN_NAMES))}.{fold(dice.pick(_SURNAMES))}{dice.text(4)}"


def _phone(dice: _Dice, value: str) -> str:
    if value.startswith("60"):
        return f"60{dice.pick('124567')}{dice.pick('2345678')}{dice.text(6)}"
    return f"{dice.pick(_MOBILE_PREFIXES)}{dice.pick('2345678')}{dice.text(6)}"


def _same_shape(dice: _Dice, value: str) -> str:
    if len(value) == 10 and value.isdigit() and value.startswith("1"):  # As recent cédulas are.
        return f"1{dice.pick('01')}{dice.text(8)}"
    return "".join(
        dice.pick(digits[at == 0 :]) if char.isdigit() else dice.pick(ascii_uppercase) if char.isalpha() else char
        for at, char in enumerate(value[:_LONGEST_SHAPE])
    )


def _checked(number: str, check: Callable[[str], str], separator: str = "") -> str:
    return f"{number}{separator}{check(number)}"


def _iban(dice: _Dice, value: str) -> str:
    account = f"0000{dice.text(14)}"
    return f"DE{iban.calc_check_digits(f'DE00{account}')}{account}"


def _ip_address(dice: _Dice, value: str) -> str:
    if ":" in value:
        return f"2001:db8::{dice.below(2**16):x}:{dice.below(2**16):x}"
    return f"{dice.pick(_DOCUMENTATION_NETWORKS)}.{1 + dice.below(254)}"


def _address(dice: _Dice, value: str) -> str:
    return f"{dice.pick(_STREETS)} {1 + dice.below(150)} # {1 + dice.below(99)}-{10 + dice.below(90)}"


_MAKERS: dict[str, Callable[[_Dice, str], str]] = {
    "ADDRESS": _address,
    "CO_NIT": lambda dice, _: _checked(f"90{dice.pick('01')}{dice.text(6)}", nit.calc_check_digit, "-"),
    "CONTACT": _name,
    "CREDENTIAL": lambda dice, _: dice.text(8, ascii_lowercase) + dice.text(4),
    "CREDIT_CARD": lambda dice, _: _checked(f"411111{dice.text(9)}", luhn.calc_check_digit),
    "DATE_OF_BIRTH": lambda dice, _: str(date(1950, 1, 1) + timedelta(dice.below(55 * 365))),
    "DIAGNOSIS": lambda dice, _: dice.pick(_DIAGNOSES),
    "EMAIL_ADDRESS": lambda dice, value: f"{_user_name(dice, value)}@example.com",
    "ES_NIE": lambda dice, _: _checked(f"X{dice.text(7)}", nie.calc_check_digit),
    "ES_NIF": lambda dice, _: _checked(dice.text(8), dni.calc_check_digit),
    "IBAN_CODE": _iban,
    "IP_ADDRESS": _ip_address,
    "LICENSE_PLATE": lambda dice, _: dice.text(3, ascii_uppercase) + dice.text(3),
    "MEDICATION": lambda dice, _: dice.pick(_MEDICINES),
    "PERSON": _name,
    "PHONE_NUMBER": _phone,
    # Any stand-in would say something as grave of the person.
    "SENSITIVE_TRAIT": lambda dice, _: type_of("SENSITIVE_TRAIT").label,
    "SOCIAL_HANDLE": lambda dice, value: f"@{_user_name(dice, value)}",
}
_SHARE_NO_WORD = ("CONTACT", "DIAGNOSIS", "EMAIL_ADDRESS", "MEDICATION", "PERSON", "SOCIAL_HANDLE")


class FakeOperator(KeyedOperator):
    def operate(self, text: str, params: dict[str, Any] | None = None) -> str:
        params = params or {}
        entity_type = params["entity_type"]
        identity = identity_of(entity_type, text)
        dice, make = _Dice(self.key(params), identity), _MAKERS.get(entity_type, _same_shape)
        value = identity.partition(":")[2]
        words = set(words_of(fold(value))) - {"example", "com"} if entity_type in _SHARE_NO_WORD else set()
        for _ in range(_ATTEMPTS):
            fake = make(dice, value)
            if identity_of(entity_type, fake) != identity and words.isdisjoint(words_of(fold(fake))):
                return fake
        return type_of(entity_type).label

    def operator_name(self) -> str:
        return "fake"
