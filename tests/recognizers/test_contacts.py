import pytest

from presidio_co import Contact, Directory, InputError

CONTACTS = Directory(["Ana Ruiz", "Ana Ruiz Mejía", "Rosa Blanco", "María Peña", Contact("Luis Ruiz", 77, "team")])


@pytest.mark.parametrize(
    "marked",
    [
        "con ⟦CONTACT|Ana Ruiz⟧, o sea ⟦CONTACT|Ruiz⟧, o sea Ana",
        "⟦CONTACT|ana ruiz mejia⟧",
        "⟦CONTACT|MARIA PENA⟧ y ⟦CONTACT|Rúiz⟧",
        "lo quiero en blanco o rosa",
        "qué pena con usted",
        "hablé con la señora ⟦CONTACT|blanco⟧",
        "_⟦CONTACT|María⟧_ y *⟦CONTACT|Peña⟧*",
        "⟦CONTACT|Ana_Ruiz⟧ ⟦CONTACT|ana.ruiz⟧",
        "envíos a Santa María",
        "ruizales y ñruiz",
        "⟦CONTACT|Ana Ruiz⟧ ⟦CO_CEDULA|52.123.456⟧",
        "usuario ⟦CONTACT|Ruiz1⟧",
    ],
)
def test_contacts(check, sales, marked):
    check(sales, marked, contacts=CONTACTS)


def test_tokens_follow_reading_order_and_reveal_no_id(sales):
    masked = sales.anonymize("Luis Ruiz, Rosa Blanco y LUIS RUIZ", contacts=CONTACTS)
    assert masked.text == "C-1, C-2 y C-1"


@pytest.mark.parametrize("contacts", ["Ana Ruiz", [{"id": 1}], [None]])
def test_bad_contacts_are_refused(sales, contacts):
    with pytest.raises(InputError, match="contacts"):
        sales.anonymize("hola", contacts=contacts)


def test_a_nickname_in_quotes_is_part_of_the_name(sales):
    assert sales.anonymize('soy juan "tato" mesa', contacts=['Juan "Tato" Mesa']).text == "soy C-1"
