"""What holds for a sheet of any game: files, refusals, names, notes and the account of lines."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tirada
from tests.support.sheet_samples import FOLDER, MARINE, PILOT, codes, sample
from tirada import sheets
from tirada.errors import BadInput, Error, TooLarge
from tirada.text import Voice

YSA = (FOLDER / "clean" / "ysa.txt").read_text("utf-8")


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"]
)
def test_any_usual_encoding_and_line_ending_is_read(encoding, ending):
    assert (
        sheets.read(YSA.replace("\n", ending).encode(encoding)).sheet == sample("clean/ysa").sheet
    )


def test_accents_that_another_program_has_garbled_are_mended():
    assert sheets.read(YSA.encode().decode("latin-1")).sheet == sample("clean/ysa").sheet


def test_a_terminals_colours_and_a_forums_code_block_are_taken_off():
    ysa = sample("clean/ysa")
    assert sheets.read(YSA.replace("Listo", "\x1b[32mListo\x1b[0m")).sheet == ysa.sheet
    exported = sheets.write(ysa.game, ysa.book, ysa.sheet, "json")
    assert sheets.read(f"```json\n{exported}```\n").sheet == ysa.sheet


@pytest.mark.parametrize(
    ("source", "code"),
    [
        ("", "not_a_sheet"),
        ("Querida abuela: tengo 2 gatos y mucha fuerza.", "not_a_sheet"),
        ("Nombre: Lena\nEdad: 24", "not_a_sheet"),
        (b"%PDF-1.7 Fuerte 4 Listo 1", "not_text"),
        (bytes(range(256)) * 4, "not_text"),
        ('{"format": 1, "game": "orion",', "bad_json"),
        ('{"name": "Lena"}', "not_a_sheet"),
        ('{"format": 2, "game": "orion"}', "newer_format"),
        ('{"format": 0, "game": "orion"}', "bad_field"),
        ('{"format": true, "game": "orion"}', "bad_field"),
        ('{"format": 1, "game": "orion", "strong": "mucho"}', "bad_field"),
        (MARINE + "Equipo: " + "hacha, " * 1100, "too_many"),
        (MARINE + "a\n" * 21_000, "too_many_lines"),
    ],
    ids=range(13),
)
def test_what_is_not_a_sheet_is_refused(source, code):
    with pytest.raises(BadInput) as refusal:
        sheets.read(source)
    assert refusal.value.code == code
    assert refusal.value.explain("es") != refusal.value.explain("en")


def test_a_sheet_above_200_kb_is_refused():
    with pytest.raises(TooLarge):
        sheets.read(MARINE + "ñ" * 100_000)


def test_a_sheet_of_the_other_game_is_refused_as_such():
    with pytest.raises(BadInput, match="for Galáctica, and one for Orión is needed"):
        sheets.read(PILOT, "orion")


@pytest.mark.parametrize(
    "title",
    [
        "Nombre: Kara Thrace",
        "Nombre,Kara Thrace,,",
        "Nombre;Kara Thrace;revisado",
        "| Nombre | Kara Thrace |",
        "**Name** – Kara Thrace",
        "Nombre del personaje.......Kara Thrace",
        "Nombre del jugador: Ana\nNombre en clave: Starbuck\nNombre:\nKara Thrace",
        "Nombre: Kara Thrace, Edad: 27",
        "# Kara Thrace",
        "=== Kara Thrace ===",
        "BATTLESTAR GALACTICA\nFicha de Kara Thrace",
        "Hola a todos\nKara Thrace (piloto)",
    ],
)
def test_the_name_is_a_field_or_else_the_title(title):
    assert sheets.read(f"{title}\nAgilidad d8, Fuerza d6").sheet.name == "Kara Thrace"


def test_each_line_says_what_was_read_from_it():
    reading = sheets.read(MARINE + "\nNació en Ursa en 2340.\nPuntería 3d4\nPelea 2")
    say = Voice("en").say
    assert [(line.status, [say(value) for value in line.read]) for line in reading.lines] == [
        ("placed", ["Name: Gorr"]),
        ("placed", ["Strong: 4", "Smart: 1", "Quick: 1"]),
        ("blank", []),
        ("note", []),
        ("unread", []),
        ("placed", ["Brawl: 2"]),
    ]
    assert codes(reading) == ["unread_line"]
    assert reading.sheet.notes == "Nació en Ursa en 2340.\nPuntería 3d4"


def test_no_budget_binds_a_pnj():
    giant = "Fuerte 6, Listo 3, Rápido 3"
    assert not sheets.read(giant).report.valid
    assert sheets.read(giant, npc=True).report.valid


def test_the_library_gives_a_character_to_inspect():
    lena = tirada.read_sheet(PILOT + "Armas d8\nVida: 13", language="es")
    assert (lena.game, lena.name, lena.valid) == ("galactica", "Lena", False)
    assert [error.code for error in lena.errors] == ["skill_level"]
    assert lena.warnings[0].message.startswith("Línea 4: la ficha pone 13")
    assert (lena.attributes["agility"], lena.derived["life"]) == ("d10", 6 + 6)
    assert lena.write("markdown", language="en").startswith("- **Name:** Lena")


_WORDS = """
    Nombre Habilidades Ventajas Equipo Notas Objetivos Poderes Especialidades Agilidad Fuerte Vida
    Iniciativa Armas Pistola Viper Fobia Rudo Pelea Conocimiento coraza créditos Raza Nivel PX
    armadura daño de y a x L II no Zzz d8 d4 d12+2 3d6 d0 d999 2 0 -5 99999999999
    ( ) [ ] « » : , ; . - + / = | ** [b] <li> \\ " &#0; \u2060 🚀
"""
FRAGMENTS = [*_WORDS.split(), "\t", "\n", "\n", "\n  ", "\n> "]


@settings(max_examples=400, derandomize=True, deadline=None)
@given(
    start=st.sampled_from(["", PILOT, MARINE]),
    fragments=st.lists(st.sampled_from(FRAGMENTS), max_size=25),
    gap=st.sampled_from([" ", " ", ""]),
)
def test_any_text_is_read_or_refused_and_never_crashes(start, fragments, gap):
    text = start + gap.join(fragments)
    try:
        reading = sheets.read(text)
    except Error as refusal:
        assert refusal.explain("es")
        return
    assert len(reading.lines) == text.count("\n") + 1
    assert all(Voice("es").say(message) for message in reading.report.warnings)
