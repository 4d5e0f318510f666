import re
import unicodedata

from hypothesis import assume, given, settings
from hypothesis import strategies as st

seeded = settings(derandomize=True, max_examples=300, deadline=None, database=None)

LEADS = ["son", "vale", "total:", "me lo deja en", "el envío", "hola", "con descuento queda", "y", "Pago", "\n"]
TAILS = ["", ".", " pesos", " cada uno", ", gracias", ".Pago mañana", " o menos", " - 3 cuotas", "\n"]
CUES = ["", "cel", "cc", "cédula", "nit", "tarjeta", "cuenta", "guía", "pasaporte", "clave", "historia clínica", "tel:"]
PIECES = [
    *["cédula 52.123.456", "310 555 0142", "María Peña", "peña@correo.co", "cra 15 # 93-47", "$1.500.000", "ﬁ", "İ"],
    *["ß", "½", "①", "👩🏽‍⚕️", "\u200b", "\u202a", "\u00ad", "\u0301", " ", " ", ", ", "\n", "soy ", "㎡", "\ud800"],
]


@st.composite
def prices(draw):
    amount = draw(st.integers(1, 999_999)) * draw(st.sampled_from([100, 1000]))
    written = f"{amount:,}".replace(",", ".")
    if draw(st.booleans()) and written.count(".") > 1:
        written = written.replace(".", "'", 1)
    return draw(st.sampled_from(["", "$", "$ "])) + written


@seeded
@given(st.lists(st.tuples(st.sampled_from(LEADS), prices(), st.sampled_from(TAILS)), min_size=1, max_size=3))
def test_no_price_is_ever_touched(default, parts):
    text = " ".join(f"{lead} {price}{tail}" for lead, price, tail in parts)
    assert default.anonymize(text).text == text


@seeded
@given(prices(), st.sampled_from(["cel 3105550142 ", "cc 52.123.456, son ", "Ana Ruiz ", "calle 9 # 12-30 "]))
def test_a_price_survives_beside_personal_data(default, price, data):
    assume(price.startswith("$") or price.endswith("000"))  # Beside a name, 79.456.100 is a cédula.
    assert default.anonymize(data + price).text.endswith(price)


@seeded
@given(
    st.sampled_from(CUES),
    st.lists(st.text("0123456789", min_size=2, max_size=6), min_size=1, max_size=5),
    st.sampled_from(" -"),
)
def test_no_digit_of_a_masked_number_remains(default, sales, cue, groups, separator):
    # A space can also part a phone from a price, or from a list that is long enough to be a number itself.
    assume(separator == "-" or (len("".join(groups)) < 15 and not "".join(groups).endswith("000")))
    text = f"{cue} {separator.join(groups)}, gracias"
    for protector in (default, sales):
        masked = protector.anonymize(text).text
        assert masked == text or not re.search(r"\d", masked)


@seeded
@given(st.sampled_from(CUES), st.text("0123456789", min_size=7, max_size=40))
def test_seven_digits_in_a_row_never_leave(default, cue, digits):
    assert not re.search(r"\d", default.anonymize(f"{cue} {digits} ya").text)


@seeded
@given(st.lists(st.sampled_from(PIECES), max_size=8), st.sampled_from(["NFC", "NFD", "NFKC", "NFKD"]))
def test_offsets_fit_the_original_in_any_unicode_form(default, pieces, form):
    phone = "310\u00a0555\u20110142"
    text = unicodedata.normalize(form, "".join(pieces) + " | cel ") + phone
    results = default.analyze(text, contacts=["María Peña"])
    edges = [edge for result in results for edge in (result.start, result.end)]
    assert edges == sorted(edges)
    assert text[results[-1].start : results[-1].end] == phone
    assert not any(unicodedata.combining(text[result.end]) for result in results[:-1])


@seeded
@given(st.text(max_size=60))
def test_any_text_is_scanned(default, text):
    assert default.anonymize(f"{text}\ncel 3105550142").text.endswith("»")


def test_a_long_text_gives_what_its_lines_give(default):
    line = "soy leidy mosquera, cédula 52.123.456, son 1.500.000 y mi cel es 310 555 0142. Gracias.\n"
    assert default.anonymize(line * 2_500).text == default.anonymize(line).text * 2_500


def test_a_value_of_any_length_goes_whole(default):
    lead = "todo bien. " * 5_900
    assert default.anonymize(f"{lead}{'7' * 150_000} y 3105550142").text == f"{lead}«NUM» y «TEL»"
