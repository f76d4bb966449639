"""Short ways of writing: tallies, numbers in words, initials, one value for several names."""

import pytest

import tirada
from tests.support.sheet_samples import MARINE, PILOT, codes, listed, warning
from tirada import sheets


@pytest.mark.parametrize(
    "typed",
    [
        "Pelea ++\nSigilo +",
        "Pelea++, Sigilo+",
        "Pelea: + +\nSigilo: +",
        "Pelea (++) y Sigilo (+)",
        "Pelea ++ Sigilo +",
        "Pelea (Fuerte) ++\nSigilo (Rápido) +",
        "Pelea **\nSigilo *",
        "Pelea [X][X]\nSigilo [X][ ]",
        "[x][x] Pelea\n[x] Sigilo\n[ ] Robar",
        "Pelea ⭐⭐\nSigilo ⭐",
        "Pelea ••\nSigilo •",
        "Pelea dos, Sigilo uno",
        "Pelea a nivel dos y Sigilo a nivel uno",
        "Pelea: dos puntos\nSigilo: un punto",
        "Brawl (two), Stealth (one)",
        "dos en Pelea y uno en Sigilo",
        "Pelea 2: tumbó a dos\nSigilo: entre dos luces",
    ],
)
def test_a_level_needs_no_digits(typed):
    reading = sheets.read(f"{MARINE}Habilidades\n{typed}")
    assert listed(reading, "skills") == ["Pelea 2", "Sigilo 1"]
    assert codes(reading) == []


@pytest.mark.parametrize(
    ("typed", "credits"),
    [
        ("Créditos: ciento ochenta", 180),
        ("Equipo: hacha, mil doscientos treinta y cinco créditos", 1235),
        ("Credits: two hundred and forty-five", 245),
    ],
)
def test_a_sheet_may_have_all_its_numbers_in_words(typed, credits):
    sheet = sheets.read(
        f"Nombre: Unidad Siete\nFuerte cuatro, Listo uno y Rápido uno\n{typed}"
    ).sheet
    assert (sheet.name, sheet.strong, sheet.smart, sheet.quick) == ("Unidad Siete", 4, 1, 1)
    assert sheet.credits == credits


def test_a_number_that_is_part_of_a_name_stays_there():
    reading = sheets.read(f"{PILOT}Ventajas\nPelea a dos manos d4\nRival (el Número Seis) d4")
    assert listed(reading, "advantages", "disadvantages") == [
        "Pelea a dos manos d4",
        "Rival (el Número Seis) d4",
    ]


@pytest.mark.parametrize(
    "typed",
    [
        "Agilidad, Alerta y Voluntad d8\nFuerza, Vitalidad e Inteligencia d6",
        "Agilidad, Alerta y Voluntad a d8; Fuerza, Vitalidad, Inteligencia: d6",
        "Agility, Alertness, and Willpower d8 each\nStrength & Vitality d6, Intelligence d6",
        "AGI/ALE/VOL d8\nFUE/VIT/INT d6",
        "d8: Agilidad, Alerta y Voluntad\nd6 - Fuerza, Vitalidad e Inteligencia",
        "d8 en Agilidad, Alerta y Voluntad\nd6 en Fuerza, Vitalidad e Inteligencia",
        "Agilidad, Alerta y Voluntad d8, el resto a d6",
        "AG d8 FU d6 VI d6 AL d8 IN d6 VO d8",
        "AGI d8, FUE d6, VIT d6, AL d8, IN d6, FV d8",
        "ag d8 fu d6 vi d6 al d8 in d6 fdv d8",
        "AG: d8\nFU: d6\nVI: d6\nAL: d8\nIN: d6\nF.V.: d8",
        "AL d8\nIN d6\nAG d8\nFZ d6\nVIT d6\nVOL d8",
        "AG FU VI AL IN FdV\nd8 d6 d6 d8 d6 d8",
        "| AG | ST | VI | AL | IN | WI |\n| d8 | d6 | d6 | d8 | d6 | d8 |",
        "Agilidad d-ocho, Fuerza dado de seis, Vitalidad d seis, Alerta d8, INT d6, VOL d8",
    ],
)
def test_attributes_may_share_a_die_or_go_by_their_initials(typed):
    read = tirada.read_sheet(typed)
    assert list(read.attributes.values()) == ["d8", "d6", "d6", "d8", "d6", "d8"]
    assert {each.code for each in read.warnings} <= {"unspent_points"}


def test_strength_and_will_are_two_attributes():
    attributes = tirada.read_sheet("Agilidad d8\nFuerza y Voluntad d10").attributes
    assert (attributes["strength"], attributes["willpower"]) == ("d10", "d10")


def test_a_preposition_outside_a_run_of_attributes_is_no_attribute():
    reading = sheets.read("Agilidad d8, Fuerza d6\nVentajas\nRudo d4: se suma al d8 del rival")
    assert list(reading.sheet.attributes) == ["agility", "strength"]


@pytest.mark.parametrize(
    ("sheet", "typed", "points", "warned"),
    [
        (PILOT, "Armas, Medicina y Percepción d4", 12, []),
        (PILOT, "Armas, Medicina d4", 8, ["assumed_value"]),
        (PILOT, "Guns, Pilot: d6 each", 12, []),
        (PILOT, "Armas d6 (Pistolas, Fusiles d8)", 10, ["assumed_value"]),
        (PILOT, "Armas y Cocina d4", 4, ["no_die_of_its_own", "unknown_name"]),
        (MARINE, "++ Pelea\n+ Sigilo", 3, ["assumed_value"]),
        (MARINE, "Pelea y Sigilo a 2", 4, []),
        (MARINE, "Pelea, Sigilo y Robar, todas a 2", 6, []),
        (MARINE, "Sigilo y Pelea 2", 3, ["assumed_value"]),
        (MARINE, "Sigilo y Pelea 2, Robar 2", 6, ["assumed_value"]),
        (MARINE, "Sigilo y Pelea 2, Robar 2, Juego 1", 6, ["assumed_value"]),
        (MARINE, "Sigilo y Pelea 1", 2, []),
        (MARINE, "2 en Sigilo y Pelea", 4, []),
    ],
)
def test_skills_may_share_a_value(sheet, typed, points, warned):
    reading = sheets.read(f"{sheet}Habilidades\n{typed}")
    assert (reading.report.figures["spent"]["skills"], codes(reading)) == (points, warned)


@pytest.mark.parametrize(
    "typed",
    [
        "Adicción (tabaco d4, alcohol d6)",
        "Adicciones (tabaco d4 y alcohol d6)",
        "Adicción (d4 tabaco, d6 alcohol)",
        "Adicción d10 (tabaco: d4; alcohol: d6)",
        "Adicción (tabaco) d4, (alcohol) d6",
        "Adicción (tabaco, alcohol) d4/d6",
        "Adicciones: tabaco d4, alcohol d6",
    ],
)
def test_a_trait_counts_once_for_each_subject_with_a_die(typed):
    reading = sheets.read(f"{PILOT}Desventajas\n{typed}")
    assert listed(reading, "disadvantages") == ["Adicción (tabaco) d4", "Adicción (alcohol) d6"]


@pytest.mark.parametrize(
    "typed", ["Fobia x2 (ratas, vacío) d4", "Fobia (ratas y vacío) d4 cada una"]
)
def test_subjects_are_a_trait_each_if_the_player_says_so(typed):
    reading = sheets.read(f"{PILOT}Desventajas\n{typed}")
    assert listed(reading, "disadvantages") == ["Fobia (ratas) d4", "Fobia (vacío) d4"]


def test_two_subjects_with_one_die_are_one_trait():
    reading = sheets.read(f"{PILOT}Desventajas\nAdicción (tabaco, alcohol) d4")
    assert listed(reading, "disadvantages") == ["Adicción (tabaco, alcohol) d4"]


@pytest.mark.parametrize(
    "typed",
    [
        "Equipo\nArmadura de placas de quitina +2",
        "Equipo: hacha, gabardina reforzada (+2 Defensa)",
        "Equipo\nGabardina (Def. 2)",
        "Armadura: gabardina (+2)",
        "Armadura: gabardina +2",
        "Equipo\nGabardina, +2 a la defensa",
        "Equipo\nTraje blindado +2",
    ],
)
def test_an_armour_of_the_players_own_counts_as_the_one_with_its_defence(typed):
    reading = sheets.read(MARINE + typed)
    assert reading.report.figures["derived"]["defense"] == 3 + 2
    assert "Armadura avanzada ligera" in warning(reading, "counts_as")
    assert (
        sheets.read(tirada.read_sheet(MARINE + typed).write(language="es")).sheet == reading.sheet
    )


@pytest.mark.parametrize(
    ("typed", "defense", "code"),
    [
        ("Gabardina +2", 3, "adds_nothing"),
        ("Traje blindado +7", 3, "adds_nothing"),
        ("Armadura de quitina", 3, "adds_nothing"),
        ("Chaleco +3", 5, "stated_value"),
        ("Traje de vacío (+1 Defensa)", 3, "stated_value"),
    ],
)
def test_a_bonus_that_does_not_count_is_a_warning(typed, defense, code):
    reading = sheets.read(f"{MARINE}Equipo\n{typed}")
    assert (reading.report.figures["derived"]["defense"], codes(reading)) == (defense, [code])


@pytest.mark.parametrize(
    ("typed", "skill"),
    [(f"{PILOT}Armas d4 -> d6", "Armas d6"), (f"{MARINE}Pelea 1 → 2", "Pelea 2")],
)
def test_a_raised_value_is_the_later_one_and_says_so(typed, skill):
    reading = sheets.read(typed)
    assert (listed(reading, "skills"), codes(reading)) == ([skill], ["assumed_value"])


@pytest.mark.parametrize(
    "opening", ["Bueno, pues aquí va mi ficha", "Director", "Sólo para el director"]
)
def test_the_opening_of_a_post_is_not_the_name(opening):
    assert sheets.read(f"{opening}\nIrene Vega\nAgilidad d8, Fuerza d6").sheet.name == "Irene Vega"
