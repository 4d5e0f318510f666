"""CSV and TSV."""

import csv
import io

import pytest

HEADER = ["Cliente", "Cédula", "Celular", "Total", "Nota"]
ROWS = [
    ["María Peña", "52.123.000", "3,10555E+09", "12480350", 'dijo "hola", y;\nsu cel 3105550142'],
    ["Luz Ospina", "79456123", "+57 310 555 0142", "-35000,50", ""],
]
MASKED = [
    ["C-1", "«DOC»", "«TEL»", "12480350", 'dijo "hola", y;\nsu cel «TEL»'],
    ["C-1", "«DOC»", "«TEL»", "-35000,50", ""],
]


def written(rows, **dialect):
    file = io.StringIO()
    csv.writer(file, **dialect).writerows(rows)
    return file.getvalue()


@pytest.mark.parametrize("delimiter", ",;\t|")
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_any_dialect_gives_the_same_cells(masked, delimiter, line_end):
    dialect = {"delimiter": delimiter, "lineterminator": line_end, "quoting": csv.QUOTE_ALL}
    assert masked("a.csv", written([HEADER, *ROWS], **dialect)) == written([HEADER, *MASKED], **dialect)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize("name", ["a.csv", "unicode-text.txt"])
def test_files_as_excel_saves_them(masked, encoding, name):
    original, expected = (written([HEADER, *rows], delimiter="\t").encode(encoding) for rows in (ROWS, MASKED))
    assert masked(name, original) == expected


@pytest.mark.parametrize(
    ("above", "expected"),
    [
        ("sep=;\r\n", None),
        ("\r\n;;;;\r\n", None),
        ("Ventas de septiembre, asesora Luz Ospina\r\n\r\n", "Ventas de septiembre, asesora C-1\r\n\r\n"),
        ("Ventas;;;;\r\nCédula:;52.123.000;;;\r\n;;;;\r\n", "Ventas;;;;\r\nCédula:;«DOC»;;;\r\n;;;;\r\n"),
        ("Cliente;;;Pago;\r\n", None),
    ],
)
def test_what_stands_above_the_header_is_scanned_and_is_no_header(masked, above, expected):
    original, result = (written([HEADER, rows[0], [], rows[1]], delimiter=";") for rows in (ROWS, MASKED))
    assert masked("a.csv", above + original) == (expected or above) + result


@pytest.mark.parametrize(
    ("original", "expected"),
    [
        ("Total;Ventas de Luz Ospina\n12480350;2\n", "Total;Ventas de C-1\n12480350;2\n"),
        ("3105550142;hola\n3205550177;total\n79456123;79456123\n", "«TEL»;hola\n«TEL»;total\n«NUM»;«NUM»\n"),
        ("Total\n12480350,50\n79456123,25\n", None),
        ("Ventas marzo\nCédula\n79456123\n", "Ventas marzo\nCédula\n«DOC»\n"),
        ("mensaje\nhola, mi cédula, 52.123.000\nsí, claro, ya\n", "mensaje\nhola, mi cédula, «DOC»\nsí, claro, ya\n"),
        ("Campo;Valor\nCédula;79456123\nTotal;79456123\n", "Campo;Valor\nCédula;«DOC»\nTotal;79456123\n"),
        ("Producto;Valor\nCelular;1500000\nTarjeta;2500000\n", None),
        (",cedula,total\n0,79456123,79456123\n", ",cedula,total\n0,«DOC»,79456123\n"),
        ('cedula, total\n "79456123" , 79456123', 'cedula, total\n "«DOC»" , 79456123'),
        ('nota\ttotal\n"hola" dijo Luz Ospina\t79456123\n', 'nota\ttotal\n"hola" dijo C-1\t79456123\n'),
        (
            "Fecha;Total\nhoy;79456123\n\nNombre;Cédula\nx;79456123\n",
            "Fecha;Total\nhoy;79456123\n\nNombre;Cédula\nx;«DOC»\n",
        ),
        ("nota,cedula,total\na,1,2\nsí, claro,79456123,5\n", "nota,cedula,total\na,1,2\nsí, claro,«NUM»,5\n"),
    ],
    ids=[
        "personal header",
        "no header",
        "one column of decimals",
        "one column under a title",
        "one column of sentences",
        "a form",
        "a price list",
        "an index column",
        "padded cells",
        "a quotation",
        "a second table",
        "a shifted row",
    ],
)
def test_layouts(masked, original, expected):
    assert masked("a.csv", original) == (expected or original)


@pytest.mark.parametrize("cell", ["=1+1", "+cmd|a", "-2+3", "@SUM(A1)", " =1", "\t=1", '=HYPERLINK("a";"b")'])
def test_formula_like_text_gains_an_apostrophe(masked, cell):
    output = masked("a.csv", written([["id", "nota"], [1, cell]], delimiter=";"))
    assert list(csv.reader(io.StringIO(output), delimiter=";"))[1] == ["1", f"'{cell}"]


@pytest.mark.parametrize("cell", ["-1500", "+5", "-1.500,50", "-$ 1.500", "-5%", "-1,5E-3", "-", "a=b"])
def test_a_number_never_does(masked, cell):
    assert masked("a.csv", f"id;total\n1;{cell}\n") == f"id;total\n1;{cell}\n"


def test_a_label_that_holds_the_delimiter_is_quoted(masked, tmp_path):
    (tmp_path / "p.yaml").write_text("""extends: sales\nentities: {PHONE_NUMBER: {label: 'a;"b'}}""")
    assert masked("a.csv", 'id;tel\n1;3105550142\n2;"3105550142"\n', "-p", "p.yaml") == 'id;tel\n1;"a;""b"\n2;"a;""b"\n'


def test_rows_with_line_breaks_cross_chunks(masked):
    original, expected = (written([HEADER, *rows * 900], delimiter=";") for rows in (ROWS, MASKED))
    assert masked("a.csv", original) == expected


def test_columns_can_be_chosen(masked):
    table = "Cédula;Sede\n79456123;3105550142\n"
    assert masked("a.csv", table, "--include", "cedula") == "Cédula;Sede\n«DOC»;3105550142\n"
    assert masked("a.csv", table, "--skip", "cedula") == "Cédula;Sede\n79456123;«TEL»\n"


def test_a_misspelt_column_is_an_error(refused):
    error = refused("a.csv", "Cédula;Celular\n79456123;3105550142\n", "--include", "cedula", "--include", "celualr")
    assert "a.csv: it has no field celualr" in error


def test_an_open_quote_is_refused_with_its_line(refused):
    assert "a.csv: line 4: a quote opens" in refused("a.csv", 'id;nota\n1;"a\nb"\n2;"cel 3105550142\n3;hola\n')
