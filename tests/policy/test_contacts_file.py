"""A contacts file gives the same names however it was saved."""

import pytest

from presidio_co import PolicyError, Protector

TEXT = "Ana Peña y Yamile Bocanegra piden la lista de la Bicicleta en Tunja"

FILES = {
    "plain": "Ana Peña\nYamile Bocanegra",
    "comments and gaps": "# equipo\n\n  Ana Peña \r\n\r\nYamile Bocanegra\r\n",
    "old line ends": "Ana Peña\rYamile Bocanegra\r",
    "bullets": "- Ana Peña\n2. Yamile Bocanegra",
    "one column": "Nombre\nAna Peña\nYamile Bocanegra",
    "one column with a title": "Lista de clientes\nNombre\nAna Peña\nYamile Bocanegra",
    "a contact saved as Cliente": "Ana Peña\nCliente\nYamile Bocanegra",
    "commas": "id,name,city\n1,Ana Peña,Tunja\n2,Yamile Bocanegra,Tunja",
    "excel": 'sep=;\nClientes;;\n;;\nID;NOMBRE COMPLETO;Nota\n1;Ana Peña;"a;\nb"\n;;\n2;"Yamile Bocanegra";\n',
    "tabs": "Ciudad\tCliente\nTunja\tAna Peña\nTunja\tYamile Bocanegra",
    "surname first": "Apellidos|Nombres\nPeña|Ana\nBocanegra|Yamile",
    "whole and in parts": "Name,Given Name,Family Name\nAna Peña,Ana,Peña\nYamile Bocanegra,,",
    "two people a row": "nombre_cliente,nombre del asesor,nombre del producto\nAna Peña,Yamile Bocanegra,Bicicleta",
    "json names": '["Ana Peña", "Yamile Bocanegra"]',
    "json records": '[{"id": 1, "name": "Ana Peña"}, {"Nombre": "Yamile", "Apellido": "Bocanegra", "role": "team"}]',
    "json under a key": '{"contacts": [{"name": "Ana Peña"}, {"name": "Yamile Bocanegra"}]}',
    "json lines": '{"name": "Ana Peña"}\n\n{"firstName": "Yamile", "lastName": "Bocanegra"}\n',
}


def protector(path):
    return Protector({"extends": "sales", "contacts": str(path)})


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("layout", FILES)
def test_layouts(write, layout, encoding):
    loaded = protector(write(FILES[layout], "contacts.txt", encoding))
    assert loaded.anonymize(TEXT).text == "C-1 y C-2 piden la lista de la Bicicleta en Tunja"
    assert len(loaded.policy.directory) == 2


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.csv", "Yamile Bocanegra,3105550142", "add a header row"),
        ("a.csv", "Yamile Bocanegra,yamile@example.com", "add a header row"),
        ("a.csv", 'id,name\n1,"Yamile Bocanegra\n2,Ana Peña', "not closed"),
        ("a.json", '[{"name": "Ana"},\n{"quien": "Yamile Bocanegra"}]', "line 2: a contact has no `name`"),
        ("a.json", '[{"name": ["Yamile Bocanegra"]}]', "not a string"),
        ("a.jsonl", '{"name": "Ana"}\n{name: Yamile Bocanegra}', "line 2: not JSON"),
        ("a.csv", "\n", "failed export"),
        ("a.vcf", "BEGIN:VCARD\nFN:Yamile Bocanegra", "export it as CSV"),
    ],
)
def test_what_cannot_be_read_is_refused_without_quoting_a_name(write, name, text, cause):
    with pytest.raises(PolicyError, match=f"contacts: .*{name}: .*{cause}") as caught:
        protector(write(text, name))
    assert "Yamile" not in str(caught.value)
