"""Presidio recognizers. Each works alone; `CascadeRecognizer` runs them all in the order of `order.py`."""

from presidio_co.recognizers.addresses.address import AddressRecognizer
from presidio_co.recognizers.all_rules import CascadeRecognizer
from presidio_co.recognizers.countries.co.bank_account import BankAccountRecognizer
from presidio_co.recognizers.countries.co.document import DocumentRecognizer
from presidio_co.recognizers.countries.co.dotted_cedula import DottedCedulaRecognizer
from presidio_co.recognizers.countries.co.nit import NitRecognizer
from presidio_co.recognizers.countries.co.phone import ColombianPhoneRecognizer
from presidio_co.recognizers.countries.co.plate import PlateRecognizer
from presidio_co.recognizers.countries.es.spanish_id import SpanishIdRecognizer
from presidio_co.recognizers.generic.bare_secret import BareSecretRecognizer
from presidio_co.recognizers.generic.birth_date import BirthDateRecognizer
from presidio_co.recognizers.generic.card import CardRecognizer
from presidio_co.recognizers.generic.dictated import DictatedNumberRecognizer
from presidio_co.recognizers.generic.email import ColombianEmailRecognizer
from presidio_co.recognizers.generic.health import HealthRecognizer
from presidio_co.recognizers.generic.iban import IbanCodeRecognizer
from presidio_co.recognizers.generic.long_number import LongNumberRecognizer
from presidio_co.recognizers.generic.map_link import MapLinkRecognizer
from presidio_co.recognizers.generic.passport import PassportRecognizer
from presidio_co.recognizers.generic.password import PasswordRecognizer
from presidio_co.recognizers.generic.patient_id import PatientIdRecognizer
from presidio_co.recognizers.generic.secret_key import SecretKeyRecognizer
from presidio_co.recognizers.names.contact import ContactRecognizer
from presidio_co.recognizers.names.model import ModelNameRecognizer
from presidio_co.recognizers.names.person import PersonNameRecognizer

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
