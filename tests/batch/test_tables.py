"""Tables that are not a plain header over rows. Each is read as CSV and as a workbook."""

import io

import openpyxl
import pytest


@pytest.fixture(params=["csv", "xlsx"])
def table(request, masked):
    def table(*rows):
        if request.param == "csv":
            return masked("a.csv", "\n".join(rows), "--policy", "default").split("\n")
        workbook, saved = openpyxl.Workbook(), io.BytesIO()
        for row in rows:
            workbook.active.append([cell or None for cell in row.split(";")])
        workbook.save(saved)
        sheet = openpyxl.load_workbook(io.BytesIO(masked("a.xlsx", saved.getvalue(), "--policy", "default"))).active
        return [";".join(cell or "" for cell in row).rstrip(";") for row in sheet.values]

    return table


@pytest.mark.parametrize("periods", ["0-30;31-60", "1;2", "19%;5%", "Corte:;31/03/2026"])
@pytest.mark.parametrize("above", [[], ["Cartera por edades"], ["Empresa;Tienda Sol"]])
def test_a_header_may_end_in_periods(table, above, periods):
    header = f"Cédula;Apellido;Saldo;{periods}"
    assert table(*above, header, "52.114.778;Mesa;1450100;3;4") == [*above, header, "«DOC»;«NOMBRE»;1450100;3;4"]


def test_a_row_of_data_is_no_such_header(table):
    assert "41785221" not in table("Cliente;Abono;52114778", "Ana;41785221;3")[1]
    assert "41785221" not in table("Venta;Crédito;Efectivo;2", "Ana;41785221;x;1")[1]
    assert table("Cédula;Celular", "Cliente;Saldo;3;4", "52114778;3105550142")[2] == "«DOC»;«TEL»"


def test_a_form_with_two_fields_on_a_row(table):
    rows = table("Nombre:;Ana Ruiz;Apellido:;Mesa", "Cédula:;52.114.778;Total:;1450100")
    assert rows == ["Nombre:;«NOMBRE»;Apellido:;«NOMBRE»", "Cédula:;«DOC»;Total:;1450100"]


def test_a_form_s_row_above_a_table_keeps_its_labels(table):
    rows = table("Cliente;Luna Mesa;Dirección;Barrio Bolívar casa azul", "Camisa;2;45.000;90.000")
    assert rows == ["Cliente;«NOMBRE»;Dirección;«DIRECCION»", "Camisa;2;45.000;90.000"]


def test_a_merged_label_announces_its_value(table):
    assert table("Cédula:;;52.114.778", "Total:;;1450100") == ["Cédula:;;«DOC»", "Total:;;1450100"]


@pytest.mark.parametrize("above", [[], ["Campo;Cliente 1;Cliente 2"]])
def test_titles_may_run_down_the_side(table, above):
    rows = table(*above, "Apellido;Calle;Mesa", "Cédula;52.114.778;41.785.221", "Talla;38;40")
    assert rows == [*above, "Apellido;«NOMBRE»;«NOMBRE»", "Cédula;«DOC»;«DOC»", "Talla;38;40"]


def test_categories_down_the_side_announce_nothing(table):
    rows = ["Producto;Modelo;Enero", "Celular;A15;1.899.950", "Tarjeta;SD;45.000"]
    assert table(*rows) == rows


def test_a_title_does_not_announce_the_next_title(table):
    header = "Apellidos;Cargo;Dirección;¿Cuál es tu talla?"
    assert table(header, "Mesa;Gerente;cra 15 # 93-47;38") == [header, "«NOMBRE»;Gerente;«DIRECCION»;38"]


@pytest.mark.parametrize("title", ["CÃ©dula", "C\u201adula", "CŽdula", "C?dula", "C\ufffddula"])
def test_a_title_from_another_code_page_announces_its_column(table, title):
    assert table(f"{title};Total", "52.114.778;1450100") == [f"{title};Total", "«DOC»;1450100"]
