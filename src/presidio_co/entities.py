"""The entity types, with all that the pack knows of each."""

from collections.abc import Callable
from typing import Final, NamedTuple

from presidio_co.text import spellings
from presidio_co.text.tokens import CONTACT_PREFIX


class EntityType(NamedTuple):
    name: str
    label: str
    """What `replace` writes. It is in Spanish, like the text around it."""
    prefix: str
    """Of its tokens."""
    family: str = ""
    """Equal values of one family share a token, so a document keeps its own when it comes back without its cue."""
    spelling: Callable[[str], str] | None = None
    """None where any character may tell two values apart, as in a password."""
    short_name: str = ""
    """For labelled messages, where nobody should have to tell a cédula from a passport."""
    presidio_name: str = ""
    """Whoever asks Presidio for this wider type means this one too."""
    fewest_words_to_seek: int = 1
    """A value of fewer words is not sought again without its cue."""

    def identity_of(self, value: str) -> str:
        """
        >>> TYPES[PHONE_NUMBER].identity_of("+57 310-555-0142")
        'phone:3105550142'
        """
        if self.spelling is None or value.startswith("@"):  # A payment key is as exact as a password.
            return f"{self.name}:{value}"
        return f"{self.family}:{self.spelling(value) or value}"


TYPES: Final[dict[str, EntityType]] = {}


def _declare(
    name: str,
    label: str,
    family: str = "",
    spelling: Callable[[str], str] | None = None,
    short_name: str = "",
    *,
    prefix: str = "",
    presidio: str = "",
    fewest_words: int = 1,
) -> str:
    TYPES[name] = EntityType(name, f"«{label}»", prefix or label, family, spelling, short_name, presidio, fewest_words)
    return name


ADDRESS: Final = _declare("ADDRESS", "DIRECCION", "address", spellings.address, presidio="LOCATION")
BANK_ACCOUNT: Final = _declare("BANK_ACCOUNT", "CUENTA", "number", spellings.code, "ACCOUNT")
CO_CEDULA: Final = _declare("CO_CEDULA", "DOC", "number", spellings.code, "DOCUMENT")
CO_NIT: Final = _declare("CO_NIT", "NIT", "nit", spellings.nit, "NIT")
# Its rule needs no cue for one word, and knows `la señora Blanco` from `en blanco`.
CONTACT: Final = _declare(
    "CONTACT", "CONTACTO", "contact", spellings.words, prefix=CONTACT_PREFIX, presidio="PERSON", fewest_words=2
)
CREDENTIAL: Final = _declare("CREDENTIAL", "CLAVE", short_name="SECRET")
CREDIT_CARD: Final = _declare("CREDIT_CARD", "TARJETA", "number", spellings.code, "CARD")
DATE_OF_BIRTH: Final = _declare(
    "DATE_OF_BIRTH", "NACIMIENTO", "birth", spellings.words, "BIRTH_DATE", presidio="DATE_TIME"
)
DIAGNOSIS: Final = _declare("DIAGNOSIS", "DIAGNOSTICO", "diagnosis", spellings.words, "HEALTH")
EMAIL_ADDRESS: Final = _declare("EMAIL_ADDRESS", "EMAIL", "email", spellings.email, "EMAIL")
ES_NIE: Final = _declare("ES_NIE", "DOC", "number", spellings.code, "DOCUMENT")
ES_NIF: Final = _declare("ES_NIF", "DOC", "number", spellings.code, "DOCUMENT")
ES_NSS: Final = _declare("ES_NSS", "NSS", "number", spellings.code, "DOCUMENT")
IBAN_CODE: Final = _declare("IBAN_CODE", "IBAN", "iban", spellings.code, "ACCOUNT")
ID_DOCUMENT: Final = _declare("ID_DOCUMENT", "DOC", "number", spellings.code, "DOCUMENT", presidio="ES_PASSPORT")
IP_ADDRESS: Final = _declare("IP_ADDRESS", "IP", "ip", str.lower, "IP")
LICENSE_PLATE: Final = _declare("LICENSE_PLATE", "PLACA", "plate", spellings.code, "PLATE")
LONG_NUMBER: Final = _declare("LONG_NUMBER", "NUM", "number", spellings.code)
MEDICATION: Final = _declare("MEDICATION", "MEDICAMENTO", "medication", spellings.words, "HEALTH")
PATIENT_ID: Final = _declare("PATIENT_ID", "ID_PACIENTE", "number", spellings.code)
PERSON: Final = _declare("PERSON", "NOMBRE", "person", spellings.words, prefix="NOMBRE_PERSONA")
PHONE_NUMBER: Final = _declare("PHONE_NUMBER", "TEL", "phone", spellings.phone, "PHONE")
SENSITIVE_TRAIT: Final = _declare("SENSITIVE_TRAIT", "DATO_SENSIBLE", "trait", spellings.words, "TRAIT")
SOCIAL_HANDLE: Final = _declare("SOCIAL_HANDLE", "PERFIL", "handle", str.lower, "HANDLE")


def type_of(name: str) -> EntityType:
    """A tenant's own type stands in under its own name."""
    return TYPES.get(name) or EntityType(name, f"«{name}»", name)


def with_narrower_types(names: set[str]) -> set[str]:
    """Adds `ADDRESS` to `LOCATION`, and so on."""
    return names | {kind.name for kind in TYPES.values() if kind.presidio_name in names}
