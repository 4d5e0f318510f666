"""The learned tagger, through the policies that use it."""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files
from pathlib import Path

import pytest

from presidio_co import Protector, ScanError
from presidio_co.recognizers.tagger.network import Network

CHAT = [
    json.loads(line)["text"] for line in (Path(__file__).parents[1] / "data/chat.jsonl").read_text("utf-8").splitlines()
]
UNLISTED = "ayer vino Maialen a recogerlo"
CASES = """
Hola ⟦PERSON|Ana María⟧, ya pagué
ayer vino ⟦PERSON|Maialen⟧ a recogerlo
paciente ⟦PERSON|GLORIA INÉS PUERTA DE LA ROSA⟧ con ⟦DIAGNOSIS|DM2⟧
taladro 710W DWD024
firma ⟦PERSON|Ma. Isabel Quiroga⟧
se varó el jetta de placas ⟦LICENSE_PLATE|PZL-418-C⟧
anote pues ⟦CO_CEDULA|71.482.936⟧
el uniforme lleva bordado ⟦PERSON|S. Valoyes⟧
tiktok: @⟦SOCIAL_HANDLE|elmaestrochepe⟧ ese soy yo
forgot which locker but the combo is ⟦CREDENTIAL|18-32-06⟧
con el código FAMILIA10 me rebajan la inscripción?
Recibo de caja RC 20418 por $46.200
"""


@pytest.mark.parametrize("marked", CASES.strip().splitlines())
def test_names_and_things(default, check, marked):
    check(default, marked)


@pytest.mark.parametrize("text", ["Mª {} Ruiz", "cra 15 # 93-47 {}", "@luz.ospina88/{}", "tengo diabetes-{}"])
@pytest.mark.parametrize("price", ["1.500.000", "45000"])
def test_a_value_does_not_take_the_price_after_it(default, text, price):
    assert price in default.anonymize(text.format(price)).text


@pytest.mark.parametrize(
    ("text", "rest"),
    [("en Strava me encuentran como pili_corre", "corre"), ("me lo mandan a la transversal 11 23-40, 502", "502")],
)
def test_it_takes_the_rest_of_a_value_that_a_rule_began(default, text, rest):
    assert rest not in default.anonymize(text).text


def test_a_round_postcode_does_not_spare_its_address(default):
    assert "pinos" not in default.anonymize("vivo en cerrada de los pinos 14 colonia centro 06000").text


def test_a_title_stays(default):
    assert "Cien años de soledad" in default.anonymize("tienen Cien años de soledad de García Márquez?").text


def test_a_faith_is_no_person(default):
    assert [found.entity_type for found in default.analyze("soy testigo de Jehová")] == ["SENSITIVE_TRAIT"]


def test_it_tells_a_contacts_surname_from_a_word(default, check):
    contacts = ["Lía Pago", "Luis Casas", "Iván Flores"]
    check(default, "pago en mora, casas en el prado, flores y rosas", contacts=contacts)
    check(default, "hablé con el señor ⟦CONTACT|flores⟧", contacts=contacts)


def test_it_never_vetoes_what_is_certain(check):
    protector = Protector({"patterns": [{"entity": "PERSON", "regex": "licuadora"}]})
    check(protector, "vendo ⟦PERSON|licuadora⟧ marca ⟦CONTACT|Rosa Blanco⟧", contacts=["Rosa Blanco"])
    check(protector, "el modelo ⟦CREDIT_CARD|4111 1111 1111 1111⟧")
    check(protector, "la muñeca dice me llamo ⟦PERSON|Lucía⟧")


@pytest.mark.parametrize("policy", ["sales", {"tagger": False}, {"recognizers": ["phone", "health"]}])
def test_it_adds_nothing_where_it_is_off_or_its_rule_does_not_run(policy):
    assert Protector(policy).anonymize(UNLISTED).text == UNLISTED


def test_a_threshold_leaves_its_findings_as_candidates():
    protector = Protector({"entities": {"PERSON": {"threshold": 1}}})
    doubts = [each for text in CHAT for each in protector.anonymize(text).candidates if each.rule == "tagger"]
    assert any(each.entity_type == "PERSON" and not each.masked and 0 < each.score < 1 for each in doubts)


def test_threads_and_batches_give_what_single_calls_give(default):
    alone = [default.anonymize(text).text for text in CHAT]
    assert list(default.anonymize_batch(CHAT)) == alone
    with ThreadPoolExecutor(4) as pool:
        assert [masked.text for masked in pool.map(default.anonymize, CHAT)] == alone


def test_a_name_is_found_anywhere_in_a_long_text(default):
    for lines in range(20, 32):
        assert (
            "Maialen"
            not in default.anonymize("todo bien por aquí, gracias.\n" * lines + f"{UNLISTED}\n" + "ok " * 99).text
        )


def test_it_raises_if_it_fails(default, monkeypatch):
    def fail(self, words, rows, styles):
        raise RuntimeError(words)

    monkeypatch.setattr(Network, "read", fail)
    with pytest.raises(ScanError, match="tagger failed") as raised:
        default.anonymize(UNLISTED)
    assert raised.value.__context__ is None and "aialen" not in str(raised.value)


def test_it_is_small_and_loads_no_trainer():
    assert len(files("presidio_co.recognizers.data").joinpath("tagger.npz").read_bytes()) <= 20_000_000
    program = (
        "import sys; sys.modules['torch'] = None; import presidio_co; presidio_co.Protector().anonymize('Maialen')"
    )
    subprocess.run([sys.executable, "-c", program], check=True)


def test_a_programs_constants_stay(default):
    record = {"type": "ephemeral", "status": "UNFULFILLED", "mode": "idempotent_retry"}
    assert list(default.anonymize_batch([record])) == [record]
