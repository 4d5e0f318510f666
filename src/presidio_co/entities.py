"""The entity types, with the label and the token prefix that each gets by default."""

from typing import Final, NamedTuple

ADDRESS: Final = "ADDRESS"
BANK_ACCOUNT: Final = "BANK_ACCOUNT"
CO_CEDULA: Final = "CO_CEDULA"
CO_NIT: Final = "CO_NIT"
CONTACT: Final = "CONTACT"
CREDENTIAL: Final = "CREDENTIAL"
CREDIT_CARD: Final = "CREDIT_CARD"
DATE_OF_BIRTH: Final = "DATE_OF_BIRTH"
DIAGNOSIS: Final = "DIAGNOSIS"
EMAIL_ADDRESS: Final = "EMAIL_ADDRESS"
ES_NIE: Final = "ES_NIE"
ES_NIF: Final = "ES_NIF"
ES_NSS: Final = "ES_NSS"
IBAN_CODE: Final = "IBAN_CODE"
ID_DOCUMENT: Final = "ID_DOCUMENT"
LICENSE_PLATE: Final = "LICENSE_PLATE"
LONG_NUMBER: Final = "LONG_NUMBER"
MEDICATION: Final = "MEDICATION"
PATIENT_ID: Final = "PATIENT_ID"
PERSON: Final = "PERSON"
PHONE_NUMBER: Final = "PHONE_NUMBER"

CONTACT_PREFIX: Final = "C"


class StandIn(NamedTuple):
    """What the model reads in place of a value. It is in Spanish, like the text around it."""

    label: str
    prefix: str


STAND_INS: Final = {
    ADDRESS: StandIn("«DIRECCION»", "DIRECCION"),
    BANK_ACCOUNT: StandIn("«CUENTA»", "CUENTA"),
    CO_CEDULA: StandIn("«DOC»", "DOC"),
    CO_NIT: StandIn("«NIT»", "NIT"),
    CONTACT: StandIn("«CONTACTO»", CONTACT_PREFIX),
    CREDENTIAL: StandIn("«CLAVE»", "CLAVE"),
    CREDIT_CARD: StandIn("«TARJETA»", "TARJETA"),
    DATE_OF_BIRTH: StandIn("«NACIMIENTO»", "NACIMIENTO"),
    DIAGNOSIS: StandIn("«DIAGNOSTICO»", "DIAGNOSTICO"),
    EMAIL_ADDRESS: StandIn("«EMAIL»", "EMAIL"),
    ES_NIE: StandIn("«DOC»", "DOC"),
    ES_NIF: StandIn("«DOC»", "DOC"),
    ES_NSS: StandIn("«NSS»", "NSS"),
    IBAN_CODE: StandIn("«IBAN»", "IBAN"),
    ID_DOCUMENT: StandIn("«DOC»", "DOC"),
    LICENSE_PLATE: StandIn("«PLACA»", "PLACA"),
    LONG_NUMBER: StandIn("«NUM»", "NUM"),
    MEDICATION: StandIn("«MEDICAMENTO»", "MEDICAMENTO"),
    PATIENT_ID: StandIn("«ID_PACIENTE»", "ID_PACIENTE"),
    PERSON: StandIn("«NOMBRE»", "NOMBRE_PERSONA"),
    PHONE_NUMBER: StandIn("«TEL»", "TEL"),
}


def stand_in(entity_type: str) -> StandIn:
    """A tenant's own type stands in under its own name."""
    return STAND_INS.get(entity_type) or StandIn(f"«{entity_type}»", entity_type)
