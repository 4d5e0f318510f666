import decimal
import subprocess
import sys
import unicodedata
from decimal import Decimal

import pytest

from presidio_co.errors import InputError, LimitError
from presidio_co.numeric_guard import verify


def test_labelled_replies(cases):
    for case in cases:
        got = verify(
            case["text"], tool_inputs=case["tool_inputs"], tool_results=case["tool_results"], language=case["lang"]
        )
        assert (got.text, got.replaced) == (case["expected"], case["replaced"])


def test_the_sentence_stays():
    got = verify("Alrededor de 800.000 DKK entre 4 usuarios", tool_results=[812400, 3])
    assert (got.text, got.replaced) == ("Alrededor de … DKK entre … usuarios", 2)


READINGS = [
    ("es", "812.400", 812400),
    ("es", "812,400", 812.4),
    ("en", "812,400", 812400),
    ("en", "812.400", 812.4),
    ("es-CO", "$1'500.000", 1_500_000),
    ("es", "$1´500,000", 1_500_000),
    ("es", "1,5 millones", 1_500_000),
    ("es", "450 mil pesos", 450_000),
    ("es", "**450** mil", 450_000),
    ("es", "3 mil millones", 3 * 10**9),
    ("es", "2 billones", 2 * 10**12),
    ("en", "2 billion", 2 * 10**9),
    ("es", "2 millones 300 mil", 2_300_000),
    ("es", "2 millones y medio", 2_500_000),
    ("es", "2.4M", 2_400_000),
    ("es", "0.125", 0.125),
    ("es", "1,234,567.50", Decimal("1234567.5")),
    ("es", "12\u202f500", 12_500),
    ("es", "8\u200b12", 812),
    ("es", "４５.０００", 45_000),
    ("es", "1½", 1.5),
    ("en", "1,50,000", 150_000),
    ("en", "5m", 5),
    ("en", "$5m", 5_000_000),
    ("en", "5MB", 5),
    ("en", "-$500", -500),
    ("en", "$.99", 0.99),
    ("da", "450 t.kr.", 450_000),
    ("de", "1,1 Mrd. Euro", 1_100_000_000),
    ("es", "trescientos mil", 300_000),
    ("es", "veintiún mil quinientos treinta y dos", 21_532),
    ("es", "dos mil quinientos millones", 2_500_000_000),
    ("es", "un millón y medio", 1_500_000),
    ("es", unicodedata.normalize("NFD", "medio millón"), 500_000),
    ("en", "two hundred and five thousand", 205_000),
    ("en", "one and a half million", 1_500_000),
    ("en", "two point five million", 2_500_000),
    ("en", "a million a year", 1_000_000),
    ("da", "femogtyve tusinde", 25_000),
    ("da", "en halv million", 500_000),
    ("de", "zweihundertfünfundvierzigtausend", 245_000),
    ("de", "zweieinhalb Millionen", 2_500_000),
    ("es", "1" + "0" * 39 + "1", 10**40 + 1),
]


@pytest.mark.parametrize(("language", "written", "value"), READINGS)
def test_only_the_exact_value_grounds_a_figure(language, written, value):
    assert verify(written, tool_results=[value], language=language).text == written
    assert verify(written, tool_inputs=[{"x": value}], language=language).replaced == 0
    assert verify(written, tool_results=[value + 1, value * 1000], language=language).replaced


@pytest.mark.parametrize(("language", "written", "value"), READINGS)
def test_prose_evidence_is_read_like_the_reply(language, written, value):
    plain = f"{Decimal(str(value)):f}".replace(".", "." if language == "en" else ",")
    assert verify(plain, tool_results=[f"Total = {written} (ok)"], language=language).text == plain


@pytest.mark.parametrize(
    ("text", "evidence", "expected"),
    [
        ("7 %", -7, "7 %"),
        ("-7 %", 7, "… %"),
        ("+7 %", -7, "+… %"),
        ("-$500", 500, "$…"),
        ("(-USD 500)", 500, "(USD …)"),
        ("- 7 cajas", 7, "- 7 cajas"),
        ("5-7 días", 7, "…-7 días"),
        ("entre 2 y 3 millones", 2_000_000, "entre 2 y … millones"),
        ("2 millones", 2, "… millones"),
    ],
)
def test_signs_and_ranges(text, evidence, expected):
    assert verify(text, tool_results=[evidence]).text == expected


def test_a_fraction_grounds_a_percentage_only_on_request():
    text = "IVA del 19 % en 19 productos"
    assert verify(text, tool_results=[0.19]).text == "IVA del … % en … productos"
    assert verify(text, tool_results=[0.19], percent_from_fraction=True).text == "IVA del 19 % en … productos"


def test_the_callers_decimal_context_rounds_nothing():
    with decimal.localcontext(prec=2):
        assert verify("1,234 millones", tool_results=[1_200_000]).replaced == 1


@pytest.mark.parametrize("text", ["9" * 5000, "1." * 2500 + "1", "1" + ".000" * 1000], ids=["digits", "dots", "groups"])
def test_an_endless_numeral_leaves_no_digit(text):
    assert not any(map(str.isdigit, verify(text, tool_results=[9, 0]).text))


def test_a_long_url_stays_whole():
    text = "https://example.com/" + "a/" * 500 + "12?n=5"
    assert verify(text + " trae 12").text == text + " trae …"


@pytest.mark.parametrize("language", ["fr", "", None, "../es"])
def test_an_unknown_language_is_refused(language):
    with pytest.raises(InputError, match="use one of: es, en, da, de"):
        verify("hola", language=language)


def test_bad_text_is_refused():
    with pytest.raises(InputError, match="expected text"):
        verify(None)
    with pytest.raises(LimitError):
        verify("a" * (10 * 1024 * 1024 + 1))


def test_the_repr_holds_no_text():
    assert "Ospina" not in repr(verify("Luz Ospina"))


def test_verify_does_not_import_presidio():
    code = "import sys; from presidio_co.numeric_guard import verify; sys.exit('presidio_analyzer' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
