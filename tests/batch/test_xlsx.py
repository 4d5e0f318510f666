"""Workbooks, written by XlsxWriter, whose files match Excel's, and by openpyxl."""

import io
import re
from datetime import date
from zipfile import ZIP_DEFLATED, ZipFile

import openpyxl
import pytest
import xlsxwriter

PERSONAL = "Luz Ospina 3105550142"


def build(fill):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as workbook:
        fill(workbook, workbook.add_worksheet("Ventas"))
    return file.getvalue()


def parts(data):
    with ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def packed(parts):
    file = io.BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def load(data, **options):
    return openpyxl.load_workbook(io.BytesIO(data), **options)


def sales(workbook, sheet):
    sheet.merge_range("A1:D1", "Ventas de Luz Ospina", workbook.add_format({"bold": True}))
    sheet.write_row("A3", ["Cédula", "Celular", "Total", "Nota"])
    sheet.write_row("A4", [79456123, 3105550142, 79456123])
    sheet.write_string("D4", "=1+1 cel 3105550142")
    sheet.write_row("A5", ["52.123.000", None, "52.123.000"])
    sheet.write_string("D5", "=1+1")
    sheet.write_formula("C6", "=SUM(C4:C5)+1500000", None, 80956123)
    sheet.write_datetime("D6", date(2026, 9, 3), workbook.add_format({"num_format": "dd/mm/yyyy"}))
    sheet.set_column("D:D", 40)


def test_cells_are_masked_and_everything_else_keeps_its_type_and_look(masked):
    output = masked("a.xlsx", build(sales))
    sheet = load(output)["Ventas"]
    assert [[cell.value for cell in row] for row in sheet["A4:D5"]] == [
        ["«DOC»", "«TEL»", 79456123, "=1+1 cel «TEL»"],
        ["«DOC»", None, "52.123.000", "=1+1"],
    ]
    assert sheet["D4"].data_type == sheet["D5"].data_type == "s"
    assert (sheet["A1"].value, sheet["A1"].font.bold, str(sheet.merged_cells)) == ("Ventas de C-1", True, "A1:D1")
    assert sheet["D6"].value.date() == date(2026, 9, 3)
    assert round(sheet.column_dimensions["D"].width) == 41
    assert sheet["C6"].value == "=SUM(C4:C5)+1500000"
    assert load(output, data_only=True)["Ventas"]["C6"].value == 80956123


def chart_of(workbook):
    chart = workbook.add_chart({"type": "bar"})
    chart.add_series({"name": PERSONAL, "values": "=Ventas!$A$1:$A$2"})
    return chart


def hidden_sheet(workbook, sheet):
    hidden = workbook.add_worksheet(PERSONAL)
    hidden.write("A1", PERSONAL)
    hidden.very_hidden()
    sheet.write_url("A1", f"internal:'{PERSONAL}'!A1", string="ver")
    workbook.define_name("lista", f"='{PERSONAL}'!$A$1")


def filtered(workbook, sheet):
    sheet.autofilter("A1:A5")
    sheet.filter_column_list("A", ["Luz Ospina", "3105550142"])


HIDING_PLACES = {
    "hidden sheet": hidden_sheet,
    "filter": filtered,
    "comment": lambda book, sheet: sheet.write_comment("A1", PERSONAL, {"author": PERSONAL}),
    "properties": lambda book, sheet: book.set_properties({"author": PERSONAL, "company": PERSONAL}),
    "custom property": lambda book, sheet: book.set_custom_property(PERSONAL, PERSONAL),
    "header": lambda book, sheet: sheet.set_header(f'&C{PERSONAL}&R&"Arial,Bold"&12{PERSONAL}'),
    "footer": lambda book, sheet: sheet.set_footer(f"&L&KFF0000{PERSONAL}"),
    "link": lambda book, sheet: sheet.write_url("A1", "https://wa.me/573105550142", string="chat"),
    "escaped link": lambda book, sheet: sheet.write_url("A1", "https://example.com/?q=Luz%20Ospina", string="ver"),
    "link tip": lambda book, sheet: sheet.write_url("A1", "https://example.com", string="ver", tip=PERSONAL),
    "defined name": lambda book, sheet: book.define_name("Luz_Ospina", "=Ventas!$A$1"),
    "defined constant": lambda book, sheet: book.define_name("jefe", f'="{PERSONAL}"'),
    "formula text": lambda book, sheet: sheet.write_formula("A1", f'=IF(B1="{PERSONAL}",1,0)'),
    "formula number": lambda book, sheet: sheet.write_formula("A1", "=3105550142*0"),
    "formula pieces": lambda book, sheet: sheet.write_formula("A1", '=LEN("310555"&"0142")'),
    "formula result": lambda book, sheet: sheet.write_formula("A1", "=B1", None, PERSONAL),
    "rich text": lambda book, sheet: sheet.write_rich_string("A1", "310555", book.add_format({"bold": 1}), "0142"),
    "validation list": lambda book, sheet: sheet.data_validation("A1", {"validate": "list", "source": [PERSONAL]}),
    "validation tip": lambda book, sheet: sheet.data_validation("A1", {"validate": "any", "input_message": PERSONAL}),
    "colour rule": lambda book, sheet: sheet.conditional_format(
        "A1", {"type": "text", "criteria": "containing", "value": PERSONAL, "format": book.add_format()}
    ),
    "table": lambda book, sheet: sheet.add_table("A1:A3", {"columns": [{"header": PERSONAL}]}),
    "number format": lambda book, sheet: sheet.write("A1", 1, book.add_format({"num_format": f'0 "{PERSONAL}"'})),
    "date format": lambda book, sheet: sheet.write("A1", 3105550142, book.add_format({"num_format": 14})),
    "text box": lambda book, sheet: sheet.insert_textbox("A1", PERSONAL),
    "chart": lambda book, sheet: sheet.insert_chart("A1", chart_of(book)),
    "chart sheet": lambda book, sheet: book.add_chartsheet().set_chart(chart_of(book)),
    "code name": lambda book, sheet: sheet.set_vba_name("Ospina"),
}


def leaks(data):
    return [name for name, content in parts(data).items() if re.search(b"Ospina|310555", content)]


@pytest.mark.filterwarnings("ignore:Cell A1 is marked as a date")
@pytest.mark.parametrize("place", HIDING_PLACES)
def test_nothing_leaves_unscanned(masked, place):
    original = build(HIDING_PLACES[place])
    output = masked("a.xlsx", original)
    assert leaks(original)
    assert not leaks(output)
    assert len(load(output).sheetnames) == len(load(original).sheetnames)


def test_unknown_parts_and_unused_strings_are_left_out(anonymize):
    original = parts(build(sales))
    original["xl/pivotCache/pivotCacheRecords1.xml"] = original["customXml/item1.xml"] = f"<a>{PERSONAL}</a>"
    unused = f"<si><t>{PERSONAL}</t></si></sst>".encode()
    original["xl/sharedStrings.xml"] = original["xl/sharedStrings.xml"].replace(b"</sst>", unused)
    result = anonymize("a.xlsx", packed(original))
    assert not leaks(result.out)
    assert "removed from the output: pivot tables" in result.err


def test_what_holds_nothing_personal_stays(masked):
    def fill(workbook, sheet):
        sheet.add_table("A1:B3", {"name": "Pedidos", "columns": [{"header": "Sede"}, {"header": "Total"}]})
        sheet.write_formula("D1", "=SUM(Pedidos[Total])")
        sheet.write_url("D2", "https://example.com/precios")
        sheet.data_validation("A2", {"validate": "list", "source": ["norte", "sur"]})
        sheet.set_footer("&CPágina &P de Luz Ospina")
        workbook.define_name("iva", "=0.19")

    workbook = load(masked("a.xlsx", build(fill)))
    sheet = workbook["Ventas"]
    assert (list(sheet.tables), sheet["D1"].value) == (["Pedidos"], "=SUM(Pedidos[Total])")
    assert sheet["D2"].hyperlink.target == "https://example.com/precios"
    assert sheet.data_validations.dataValidation[0].formula1 == '"norte,sur"'
    assert sheet.oddFooter.center.text == "Página &P de C-1"
    assert workbook.defined_names["iva"].value == "0.19"


def test_formulas_follow_a_renamed_sheet_and_go_with_a_dropped_name(masked):
    def fill(workbook, sheet):
        workbook.add_worksheet("3105550142")
        workbook.add_worksheet("3205550177")
        workbook.define_name("Luz_Ospina", "=Ventas!$C$1")
        workbook.define_name("doble", "=Luz_Ospina*2")
        sheet.write_formula("A1", "='3205550177'!A1+1", None, 5)
        sheet.write_formula("A2", "=doble", None, 7)

    workbook = load(masked("a.xlsx", build(fill)))
    assert workbook.sheetnames == ["Ventas", "«TEL»", "«TEL» 3"]
    assert [cell.value for cell in workbook["Ventas"]["A"]] == ["='«TEL» 3'!A1+1", 7]


def test_a_message_that_an_export_took_for_a_formula_becomes_text(masked):
    workbook, file = openpyxl.Workbook(), io.BytesIO()
    workbook.active.append(["=) mi cel es 310 555 0142", '="3105550142"', "=1+1"])
    workbook.save(file)
    cells = load(masked("a.xlsx", file.getvalue())).active[1]
    assert [(cell.value, cell.data_type) for cell in cells] == [
        ("=) mi cel es «TEL»", "s"),
        ("«TEL»", "s"),
        ("=1+1", "f"),
    ]


def test_inline_strings_under_a_prefix_as_microsoft_s_sdk_writes_them(masked):
    original = parts(build(sales))
    original["xl/worksheets/sheet1.xml"] = (
        '<x:worksheet xmlns:x="http://schemas.openxmlformats.org/spreadsheetml/2006/main"><x:sheetData><x:row>'
        '<x:c t="inlineStr"><x:is><x:t>a_x000D_3105550142</x:t></x:is></x:c>'
        '<x:c t="inlineStr"><x:is><x:t>hola</x:t></x:is></x:c></x:row></x:sheetData></x:worksheet>'
    )
    assert [cell.value for cell in load(masked("a.xlsx", packed(original))).active[1]] == ["a_x000D_«TEL»", "hola"]


def test_a_date_is_read_as_a_date(masked):
    def fill(workbook, sheet):
        sheet.write_row("A1", ["Fecha de nacimiento", "Fecha"])
        sheet.write_row("A2", [date(1990, 5, 17), date(2026, 9, 3)], workbook.add_format({"num_format": 14}))

    born, bought = load(masked("a.xlsx", build(fill), "--policy", "default")).active[2]
    assert (born.value, bought.value.date()) == ("«NACIMIENTO»", date(2026, 9, 3))


def test_a_workbook_is_restored_and_is_the_same_for_any_number_of_jobs(run, masked, tokenizing, vault_key):
    def fill(workbook, sheet):
        workbook.add_worksheet("3105550142")
        sheet.write_column("A1", ["Celular", *(str(3105550000 + number) for number in range(2500))])

    original = build(fill)
    one, two = (masked("a.xlsx", original, *tokenizing, "--vault", f"v{jobs}", "--jobs", jobs) for jobs in (1, 2))
    assert one == two
    assert load(one).sheetnames == ["Ventas", "(TEL_1)"]
    restored = load(run("restore", "--vault", "v2", stdin=two).out)
    assert restored.sheetnames == ["Ventas", "3105550142"]
    assert list(restored["Ventas"].values) == list(load(original)["Ventas"].values)


@pytest.mark.parametrize(
    ("sheet", "problem"),
    [
        ("<worksheet><sheetData>", "not a valid .xlsx"),
        (f"<worksheet><sheetData><row><c><v>{PERSONAL}</v></c></row></sheetData></worksheet>", "not a valid .xlsx"),
        ('<!DOCTYPE a [<!ENTITY b "c">]><worksheet/>', "document type declaration"),
    ],
)
def test_a_damaged_workbook_is_refused(refused, sheet, problem):
    assert problem in refused("a.xlsx", packed(parts(build(sales)) | {"xl/worksheets/sheet1.xml": sheet}))


def test_what_is_no_workbook_is_refused(refused):
    assert "a.xlsx: not a valid .xlsx" in refused("a.xlsx", PERSONAL)
    assert "password" in refused("a.xlsx", b"\xd0\xcf\x11\xe0" + bytes(100))


def test_the_unpacked_size_is_limited(refused):
    file = io.BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive, archive.open("xl/big.xml", "w") as part:
        for _ in range(201):
            part.write(bytes(2**20))
    assert "over the limit of 200 MB" in refused("a.xlsx", file.getvalue())
