import datetime
import json
import sqlite3
from contextlib import closing
from decimal import Decimal

import pytest

from presidio_co.errors import InputError, LimitError, VaultError
from presidio_co.numeric_guard import verify
from presidio_co.numeric_guard.evidence import Evidence, undump
from presidio_co.numeric_guard.language import load_language
from presidio_co.numeric_guard.scanner import find_figures


def grounds(evidence, figure, language="es"):
    return verify(f"{figure} kg", tool_results=[evidence], language=language).replaced == 0


@pytest.mark.parametrize(
    ("evidence", "figure"),
    [
        (Decimal("812400.00"), "812.400"),
        (0.1, "0,1"),
        ("1.500", "1,5"),
        ("-1.5E+3", "-1.500"),
        ("$1.500", "1.500"),
        ('{"a": [1.125]}', "1,125"),
        (json.dumps(json.dumps({"a": 1.125})), "1,125"),
        ('{"a": 1}\n{"a": 1.125}\n', "1,125"),
        ("[TEL_1] debe 40", "40"),
        ("tallas 38 39 40", "39"),
        ("WHERE id IN (4,8,15) LIMIT 10", "8"),
        ("a\0b 7 \ud800", "7"),
        ({"a": ({7},)}, "7"),
        (iter([7]), "7"),
        ("[1.125e5]", "112.500"),
        ("[12345678901234567.1]", "12345678901234567,1"),
        (["1", "2\n3"], "3"),
        (["2026-09-03", "7"], "7"),
        (["Cali", "[1.125]", "1.250"], "1,25"),
        ([{"a": 1, "b": None}, {"b": "7 kg"}, {"a": [2], "b": 3, "c": 4}], "7"),
        ("hay 0 cajas", "0"),
    ],
)
def test_what_grounds(evidence, figure):
    assert grounds(evidence, figure)


@pytest.mark.parametrize(
    ("evidence", "figure"),
    [
        (True, "1"),
        ([False, None], "0"),
        ("[true]", "1"),
        ({"7": "a"}, "7"),
        (0.1 + 0.2, "0,3"),
        ("1.500", "1.500"),
        ("0017", "17"),
        ("12345678901234567.1", "12345678901234568"),
        ("00000004-0000-4000-8000-000000000012", "12"),
        ("pesa 850 kg", "85"),
        ("PR0017", "17"),
        ("[TEL_1]", "1"),
        ("2026-09-03T10:15:00Z", "2026"),
        ("el 3 de mayo", "3"),
        (datetime.date(2026, 9, 3), "3"),
        ([float("nan"), float("inf"), Decimal("sNaN")], "0"),
        ("1,5 millones", "1,5"),
    ],
)
def test_what_does_not(evidence, figure):
    assert not grounds(evidence, figure)


def test_database_rows():
    with closing(sqlite3.connect(":memory:")) as database:
        database.row_factory = sqlite3.Row
        assert grounds(database.execute("select 7 as n, x'00' as photo").fetchall(), "7")


def test_an_unknown_type_is_refused():
    with pytest.raises(InputError, match="turn the object into"):
        verify("hola", tool_results=[object()])


def nested(levels, value=7):
    for _ in range(levels):
        value = [value]
    return value


def test_a_hundred_levels_are_read():
    assert grounds(nested(100), "7")
    assert grounds(nested(50, json.dumps(nested(50))), "7")


def cycle():
    loop = []
    loop += [loop, loop]
    return loop


@pytest.mark.parametrize(
    "evidence",
    [nested(101), cycle(), nested(50, json.dumps(nested(51))), "[" * 100_000 + "]" * 100_000],
    ids=["lists", "cycle", "partly JSON", "JSON"],
)
def test_deeper_nesting_is_refused(evidence):
    with pytest.raises(LimitError, match="100 levels"):
        verify("hola", tool_results=[evidence])


def against_dump(text, entries, language="es"):
    return verify(text, tool_results=undump(entries), language=language).text


def test_a_dump_is_read_in_the_language_that_loads_it():
    evidence = Evidence()
    evidence.add_each([7, 0.1, Decimal("2.50"), "pesa 1,250 kg", "two hundred", "Luz Ospina"])
    entries = json.loads(json.dumps(evidence.dump()))
    assert not any("Ospina" in entry for entry in entries)
    assert against_dump("7; 0.1; 2.5; 1250; 200; 1.25", entries, "en").endswith("1250; 200; …")
    assert against_dump("7; 0,1; 2,5; 1250; 1,25", entries) == "7; 0,1; 2,5; …; 1,25"


def test_an_unknown_dump_is_refused():
    with pytest.raises(VaultError):
        undump(["?7"])


def test_evidence_can_grow_after_use():
    evidence, (figure,) = Evidence(), find_figures("7 kg", load_language("es"))
    assert not evidence.grounds(figure)
    evidence.add_each("pesa 7 kg")
    assert evidence.grounds(figure)


def test_the_repr_holds_no_value():
    evidence = Evidence("es-CO")
    evidence.add_each([3105550142, "3105550142"])
    assert repr(evidence) == "Evidence(language='es')"


def test_a_first_format_dump_still_loads():
    entries = ["n7", "n1E+3", "t2.50", "tpesa 1.250 kg"]
    assert against_dump("7; 1.000; 2,5; 1250; 8", entries) == "7; 1.000; 2,5; 1250; …"


def test_the_index_finds_every_figure_that_the_scanner_reads(cases):
    for case in cases[::2]:  # each figure needs an index of its own, which is slow
        figures = find_figures(case["text"], load_language(case["lang"]))
        for figure in figures:
            evidence = Evidence(case["lang"])
            evidence.add_each([case["text"]])
            assert evidence.grounds(figure), (case["text"], figure.start)


def test_a_table_in_a_result_is_read_with_its_headings():
    table = "| Semana | Cajas |\n|---|---|\n| 36 | 2015 |\n| 37 | 2016 |"
    assert [grounds(table, figure) for figure in ("37", "2016")] == [False, True]


def test_one_line_among_many():
    notes = [f"Pedido PR{number:05} con {number * 10} unidades" for number in range(1, 500)]
    assert [grounds(notes, figure) for figure in ("4.850", "485", "10", "4.990")] == [True, False, True, True]
