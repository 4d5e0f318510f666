"""Presidio recognizers. Each works alone; `CascadeRecognizer` runs them all in the order of `order.py`."""

from presidio_co.recognizers.address import AddressRecognizer
from presidio_co.recognizers.all_rules import CascadeRecognizer
from presidio_co.recognizers.bank_account import BankAccountRecognizer
from presidio_co.recognizers.bare_secret import BareSecretRecognizer
from presidio_co.recognizers.birth_date import BirthDateRecognizer
from presidio_co.recognizers.card import CardRecognizer
from presidio_co.recognizers.contact import ContactRecognizer
from presidio_co.recognizers.dictated import DictatedNumberRecognizer
from presidio_co.recognizers.document import DocumentRecognizer
from presidio_co.recognizers.dotted_cedula import DottedCedulaRecognizer
from presidio_co.recognizers.email import ColombianEmailRecognizer
from presidio_co.recognizers.health import HealthRecognizer
from presidio_co.recognizers.iban import IbanCodeRecognizer
from presidio_co.recognizers.long_number import LongNumberRecognizer
from presidio_co.recognizers.map_link import MapLinkRecognizer
from presidio_co.recognizers.model import ModelNameRecognizer
from presidio_co.recognizers.nit import NitRecognizer
from presidio_co.recognizers.passport import PassportRecognizer
from presidio_co.recognizers.password import PasswordRecognizer
from presidio_co.recognizers.patient_id import PatientIdRecognizer
from presidio_co.recognizers.person import PersonNameRecognizer
from presidio_co.recognizers.phone import ColombianPhoneRecognizer
from presidio_co.recognizers.plate import PlateRecognizer
from presidio_co.recognizers.secret_key import SecretKeyRecognizer
from presidio_co.recognizers.spanish_id import SpanishIdRecognizer

__all__ = [
    "AddressRecognizer",
    "BankAccountRecognizer",
    "BareSecretRecognizer",
    "BirthDateRecognizer",
    "CardRecognizer",
    "CascadeRecognizer",
    "ColombianEmailRecognizer",
    "ColombianPhoneRecognizer",
    "ContactRecognizer",
    "DictatedNumberRecognizer",
    "DocumentRecognizer",
    "DottedCedulaRecognizer",
    "HealthRecognizer",
    "IbanCodeRecognizer",
    "LongNumberRecognizer",
    "MapLinkRecognizer",
    "ModelNameRecognizer",
    "NitRecognizer",
    "PassportRecognizer",
    "PasswordRecognizer",
    "PatientIdRecognizer",
    "PersonNameRecognizer",
    "PlateRecognizer",
    "SecretKeyRecognizer",
    "SpanishIdRecognizer",
]
