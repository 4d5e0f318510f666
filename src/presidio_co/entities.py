"""The entity types, with the label and the token prefix that each gets by default."""

from typing import NamedTuple

ADDRESS = "ADDRESS"
BANK_ACCOUNT = "BANK_ACCOUNT"
CO_CEDULA = "CO_CEDULA"
CO_NIT = "CO_NIT"
CONTACT = "CONTACT"
CREDENTIAL = "CREDENTIAL"
CREDIT_CARD = "CREDIT_CARD"
DATE_OF_BIRTH = "DATE_OF_BIRTH"
DIAGNOSIS = "DIAGNOSIS"
EMAIL_ADDRESS = "EMAIL_ADDRESS"
ES_NIE = "ES_NIE"
ES_NIF = "ES_NIF"
ES_NSS = "ES_NSS"
IBAN_CODE = "IBAN_CODE"
ID_DOCUMENT = "ID_DOCUMENT"
LICENSE_PLATE = "LICENSE_PLATE"
LONG_NUMBER = "LONG_NUMBER"
MEDICATION = "MEDICATION"
PATIENT_ID = "PATIENT_ID"
PERSON = "PERSON"
PHONE_NUMBER = "PHONE_NUMBER"

CONTACT_PREFIX = "C"


class StandIn(NamedTuple):
    """What the model reads in place of a value. It is in Spanish, like the text around it."""

    label: str
    prefix: str


STAND_INS = {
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
