"""Plain text, encodings and WhatsApp's exports."""

from pathlib import Path

import pytest

from presidio_co import Protector

EXAMPLES = Path(__file__).parents[2] / "examples"
FILLER = "el pedido sale hoy\n"


def test_a_text_file_is_masked_as_one_text(run):
    result = run("anonymize", EXAMPLES / "chat.txt")
    assert result.out.decode() == Protector().anonymize((EXAMPLES / "chat.txt").read_text("utf-8")).text
    assert "1.500.000" in result.out.decode()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encoding_and_line_ends_stay(masked, encoding, line_end):
    def saved(text):
        return (("\ufeff" if "16" in encoding else "") + text.replace("\n", line_end)).encode(encoding)

    text = "Soy María Peña\nmi cédula\n52.123.000\n\nvale 52.123.000"
    assert masked("a.txt", saved(text)) == saved("Soy C-1\nmi cédula\n«DOC»\n\nvale 52.123.000")


def test_the_first_accent_may_come_late(masked):
    output = masked("a.txt", ("cel 3105550142\n" + FILLER * 8000 + "María Peña\n").encode("cp1252"))
    assert output.decode("cp1252") == "cel «TEL»\n" + FILLER * 8000 + "C-1\n"


@pytest.mark.parametrize("overhang", [0, 5, 12])
def test_a_cue_reaches_over_the_cut_between_chunks(masked, overhang):
    before = "." * (64 * 1024 - len("\nmi cedula\n") - overhang) + "\nmi cedula\n"
    assert masked("a.txt", f"{before}52.123.000\ngracias\n") == f"{before}«DOC»\ngracias\n"


def test_numbering_spans_a_text(masked):
    output = masked("a.txt", "Luz Ospina\n" + FILLER * 8000 + "María Peña y Luz Ospina, bodega C-1\n")
    assert output == "C-2\n" + FILLER * 8000 + "C-3 y C-2, bodega C-1\n"


@pytest.mark.parametrize("name", ["a.txt", "a.csv", "a.json", "a.jsonl"])
def test_an_empty_file_stays_empty(masked, name):
    assert masked(name, "") == ""


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        ("ñ\nhola\n".encode() + b"Luz Ospina \xe9\n", "line 3: not valid UTF-8"),
        ("hola\ncel 3105550142".encode("utf-16-le"), "line 1: a NUL character"),
        (b"%PDF-1.7 3105550142", "a PDF"),
        (b"PK\3\4 3105550142", "a zip archive"),
        (b"hola\n" + b"a" * 11_000_000, "line 2: the line is over the limit of 10 MB"),
    ],
    ids=range(5),
)
def test_what_cannot_be_read_is_refused(refused, content, problem):
    assert f"a.txt: {problem}" in refused("a.txt", content)


STAMPS = [
    "3/9/2026, 9:41\u202fa.\u00a0m. - ",
    "03/09/26 21:41 - ",
    "9/3/26, 9:41 PM - ",
    "03.09.26, 21:41 - ",
    "[3/09/26, 9:41:07\u202fa.\u00a0m.] ",
    "\u200e[03/09/2026 21:41:07] ",
    "[2026-09-03, 9:41:07 PM] ~\u202f",
]


@pytest.mark.parametrize("stamp", STAMPS)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_senders_become_contacts_and_timestamps_survive(masked, stamp, line_end):
    chat = [
        ("Yuliana Ocampo: ¿está Brayan Zuluaga?", "C-1: ¿está C-2?"),
        ("Brayan Zuluaga: ¿Su cédula?", "C-2: ¿Su cédula?"),
        ("Yuliana Ocampo: 79456123", "C-1: «DOC»"),
        ("\u202a+57 315 5550119\u202c: vale 52.123.000\nojo: cel 3105550142", "C-3: vale 52.123.000\nojo: cel «TEL»"),
        ("Jo 🌸: IMG-20260903-WA0004.jpg (archivo adjunto)", "C-4: IMG-20260903-WA0004.jpg (archivo adjunto)"),
        ('Brayan Zuluaga cambió el asunto a "Ventas: hoy"', 'C-2 cambió el asunto a "Ventas: hoy"'),
    ]
    original, expected = ("".join(f"{stamp}{line}\n" for line in side) for side in zip(*chat, strict=True))
    assert masked("_chat.txt", original.replace("\n", line_end)) == expected.replace("\n", line_end)


def test_a_long_export_is_one_record(anonymize):
    stamp = STAMPS[0]
    chat = f"{stamp}Ana: busco a Brayan Zuluaga\n" + f"{stamp}Ana: hola\n" * 4000 + f"{stamp}Brayan Zuluaga: dime\n"
    result = anonymize("chat.txt", chat)
    lines = result.out.decode().splitlines()
    assert (lines[0], lines[-1]) == (f"{stamp}C-1: busco a C-2", f"{stamp}C-2: dime")
    assert "in 1 record of 1 file" in result.err


def test_a_sender_on_the_allow_list_stays(masked, tmp_path):
    (tmp_path / "shop.yaml").write_text("extends: sales\nallow: [Tienda Ocampo]\n")
    chat = f"{STAMPS[1]}Tienda Ocampo: hola\n{STAMPS[1]}Ana: hola\n"
    assert masked("chat.txt", chat, "--policy", "shop.yaml") == chat.replace("Ana", "C-1")


@pytest.mark.parametrize(
    "line",
    [
        "Rosa Blanco salió del grupo.",
        "Tienda añadió a Ana Ruiz y Rosa Blanco",
        "Tienda added Rosa Blanco to the group",
        "Tienda: @\u2068Rosa Blanco\u2069 mira",
        "Tienda: Rosa Blanco.vcf (archivo adjunto)",
        "Tienda: \u200e<adjunto: 00000014-Rosa Blanco.vcf>",
    ],
)
def test_whom_whatsapp_names_is_a_contact(masked, line):
    chat = masked("a.txt", f"4/3/26, 10:15 - {line}\n4/3/26, 10:16 - Tienda: hoy viene Rosa Blanco, the group dice\n")
    assert "Rosa" not in chat
    assert "«NUM»" not in chat
    assert chat.endswith(", the group dice\n")


def test_a_group_s_name_and_a_single_letter_erase_no_products(masked):
    lines = ["Camisetas Cali: \u200eM creó este grupo", "M: hay camisetas talla M en Cali"]
    chat = masked("a.txt", "".join(f"[4/03/26, 10:15:22] {line}\n" for line in lines))
    assert chat.startswith("[4/03/26, 10:15:22] C-1: ")
    assert chat.endswith("] C-2: hay camisetas talla M en Cali\n")


@pytest.mark.parametrize(
    "message",
    ["\u200ePizza hawaiana, ya salió \u200eimagen omitida", "Domicilios Pizza Hawaiana.vcf (archivo adjunto)"],
)
def test_a_caption_or_a_shop_s_card_names_no_contact(masked, message):
    chat = masked("a.txt", f"[4/03/26, 10:15:22] Tienda: {message}\n[4/03/26, 10:15:23] Ana: una pizza hawaiana\n")
    assert chat.endswith(": una pizza hawaiana\n")


def test_text_copied_from_whatsapp_web(masked):
    assert masked("a.txt", "[10:15 a. m., 4/3/2026] Rosa Blanco: hola\n") == "[10:15 a. m., 4/3/2026] C-1: hola\n"
