import pytest

from tests.support.sheet_samples import PILOT, codes, listed, warning
from tirada import sheets
from tirada.engine.rulebook.book import HouseRules
from tirada.games.galactica.rules.rulebook import Rulebook


def read(more):
    return sheets.read(PILOT + more)


@pytest.mark.parametrize(
    "typed",
    [
        "Armas d6\n  Pistolas d8",
        "Armas d6\nPistolas d8",
        "Armas d6 Pistolas d8",
        "Armas: d6 [Pistolas: D8]",
        "Armas(d6)/Pistolas(d8)",
        "Armas (Pistolas): d6/d8",
        "1- Armas d6\n   o Pistolas d8",
        "Armas d6\nArmas - Pistolas d8",
        "Armas d6\nArmas (Pistolas) d8",
        "Armas d6\nPistolas (Armas) d8",
        "Armas d6\nEspecialidad: Pistolas d8",
        "Armas d6 (6 puntos), Pistolas d8 (2 puntos)",
        "Armas d6 (coste 6)\n  Pistolas d8 [+2]",
        "Armas d6 (Agilidad)\n  Pistolas d8",
        "Armas\t6\td6\n\tPistolas\t2\td8",
        "Guns 1d6 >> Pistols 1d8",
        "ARMAS D 6, PISTOLAS D 8",
        "Armasd6Pistolasd8",
        "[Armas d6] [Pistolas d8]",
        "Armas,d6\n,Pistolas,d8",
    ],
)
def test_a_specialty_may_be_set_out_in_many_ways(typed):
    reading = read(typed)
    assert listed(reading, "skills") == ["Armas d6", "Armas/Pistolas d8"]
    assert codes(reading) == []


@pytest.mark.parametrize(
    "name",
    [
        "Medicina",
        "Resistencia",
        "Alerta",
        "Sombra",
        "Armas Pesadas",
        "Historia",
        "Juego",
        "Iniciativa",
        "Equipo",
        "Viper Mk 7",
        "Armas de mano",
        "Cuchillo",
        "Rango largo",
    ],
)
def test_a_specialty_may_have_any_name(name):
    reading = read(f"Habilidades\nConocimiento d6\n    {name} d8\nPercepción d4")
    assert listed(reading, "skills") == [
        "Conocimiento d6",
        f"Conocimiento/{name} d8",
        "Percepción d4",
    ]
    assert codes(reading) == []


def test_a_die_above_d6_tells_a_specialty_from_the_skill_of_that_name():
    reading = read("Medicina d4\nConocimiento d6\nMedicina d8")
    assert listed(reading, "skills") == [
        "Medicina d4",
        "Conocimiento d6",
        "Conocimiento/Medicina d8",
    ]
    assert codes(reading) == []


def test_it_says_so_when_the_die_is_all_that_it_has_to_go_by():
    assert codes(read("Conocimiento d6\nMedicina d8")) == ["general_name"]


@pytest.mark.parametrize(
    "typed",
    [
        "Armas d8",
        "Disciplina d4\nArmas d8",
        "Atléticas d6\n  Esquivar d8\nPercepción d6\nArmas d8",
        "Percepción d6\nArmas (general) d8",
    ],
)
def test_a_general_skill_above_d6_is_an_error(typed):
    assert codes(read(typed)) == ["skill_level"]


def test_a_specialty_written_with_its_skill_takes_the_d6_for_granted():
    reading = read("Skills: Guns/Pistols d8")
    assert listed(reading, "skills") == ["Armas d6", "Armas/Pistolas d8"]
    assert codes(reading) == ["assumed_value"]


@pytest.mark.parametrize("typed", ["Pilotaje: -\n  Viper d8", "Pilotaje d4 / Viper d8", "Viper d8"])
def test_a_specialty_needs_its_skill_at_d6(typed):
    assert codes(read(f"Habilidades\n{typed}")) == ["specialty_needs_d6"]


def test_unknown_skills_and_traits_are_kept_counted_and_flagged():
    reading = read(
        "Habilidades: Armas d6, Astrología d4\n"
        "Ventajas: Ojo de halcón d4\n"
        "Desventajas: Rudo d4: y mucho. Ronca fuerte d2"
    )
    assert listed(reading, "skills", "advantages", "disadvantages") == [
        "Armas d6",
        "Astrología d4",
        "Ojo de halcón d4",
        "Rudo d4",
        "Ronca fuerte d2",
    ]
    assert codes(reading) == ["unknown_name"] * 3


def test_an_unknown_trait_under_no_side_takes_its_neighbours_and_says_so():
    reading = read("Rasgos\nRudo d4\nRonca fuerte d2")
    assert listed(reading, "disadvantages") == ["Rudo d4", "Ronca fuerte d2"]
    assert "taken_as_disadvantage" in codes(reading)


@pytest.mark.parametrize(
    "typed",
    [
        "Fobia (arañas) d4",
        "Fobia d4 (arañas)",
        "Fobia: arañas d4",
        "Fobia - arañas - d4",
        "Fobia (arañas, d4)",
        "Fobia [d4]: arañas",
        "Fobia [d4-d10] (arañas): d4",
        "d4 Fobia (arañas)",
        "Phobia/arañas d4",
    ],
)
def test_a_trait_may_have_a_subject(typed):
    assert listed(read(typed), "disadvantages") == ["Fobia (arañas) d4"]


def test_a_trait_may_repeat_with_another_subject():
    reading = read("Fobia a las arañas d4, Fobia al vacío d6")
    assert listed(reading, "disadvantages") == ["Fobia (a las arañas) d4", "Fobia (al vacío) d6"]


@pytest.mark.parametrize(
    "description",
    [
        ": con d8 sería mejor, y se suma a Pilotaje d6, Armas d6 o Agilidad d12",
        " - +d8 a las tiradas de Influencia",
        ". Tira 1d6 más",
        ": d2: poco. d6: bastante más",
        "\nd2: ganas 2 puntos d6: ganas 4",
        " (se suma a Influencia d6 cuando intervenga su aspecto o su encanto)",
        "\nIniciativa +d4",
        "\nInfluencia: suma d8 al seducir",
        "\nd6: a este nivel gana un +2.",
        "\n    Funciona como Celebridad d6, pero sólo en persona.",
        "\nDescripción: es muy atractiva.",
    ],
)
def test_a_traits_description_changes_nothing(description):
    reading = read(f"Ventajas\nAtractivo (d4){description}\nDesventajas\nRudo d4")
    assert listed(reading, "skills", "advantages", "disadvantages") == ["Atractivo d4", "Rudo d4"]
    assert reading.sheet.notes
    assert set(codes(reading)) <= {"only_mentioned", "unread_line", "two_values"}


def test_rapido_is_a_trait_here_and_adds_to_movement():
    reading = read("Rápido d6, Joven/Viejo d6\nMovimiento: 7 m")
    assert listed(reading, "advantages", "disadvantages") == ["Rápido d6", "Joven/Viejo d6"]
    assert (reading.game, codes(reading)) == ("galactica", [])


@pytest.mark.parametrize(
    "typed", ["Vida: 14", "Life Points 14/14", "PV = 8+6", "Iniciativa: d8+d8", "Resistencia: 2d8"]
)
def test_a_stated_value_that_the_rules_do_not_give_is_a_warning(typed):
    assert codes(read(typed)) == ["stated_value"]


@pytest.mark.parametrize(
    "typed",
    [
        "Vida: 12",
        "Vida (6+6): 12",
        "Puntos de vida = Vitalidad + Voluntad = 12",
        "Vida: d6 + d6 = 12",
        "Iniciativa: Agilidad + Alerta",
        "Iniciativa: 1d10 + 1d8 + 1d4",
        "Initiative (Agility d10 + Alertness d8)",
        "Resistencia: Vitalidad x2",
        "Resistencia: d6 x 2",
        "Aguante: Vitalidad (d6) + Fuerza de Voluntad (d6)",
        "Esquivar: Agilidad d10 + Atléticas d6",
        "Ataque con pistola: d10 + d8",
    ],
)
def test_derived_lines_give_no_attribute_a_second_value(typed):
    reading = read(typed)
    assert set(codes(reading)) <= {"unread_line", "only_mentioned"}
    assert reading.report.figures["spent"]["skills"] == 0


def test_two_values_for_one_thing_are_both_named():
    reading = read("Agilidad: d8")
    assert warning(reading, "two_values").startswith(
        "Agilidad tiene dos valores: d10 (línea 2) y d8 (línea 3)"
    )
    assert reading.report.figures["attributes"]["agility"] == "d10"
    assert reading.lines[2].status == "unread"


def test_the_same_value_twice_is_one():
    reading = read("Armas d6\nAGI d10\nArmas d6")
    assert (codes(reading), listed(reading, "skills")) == ([], ["Armas d6"])


def test_a_missing_attribute_is_an_error():
    assert "attribute_range" in codes(sheets.read("Agilidad d10, Fuerza d6, Vitalidad d6"))


def test_a_die_that_is_not_on_the_ladder_is_named():
    assert "«d7»" in warning(read("Armas d7"), "not_on_the_ladder")


def test_a_sheet_in_mid_campaign_carries_damage_points_and_experience():
    sheet = read("Heridas: 3/12  Aturdimiento: 2\nPT: 9\nExperiencia: 4 (12 gastados)").sheet
    assert (sheet.wounds, sheet.stun, sheet.plot_points) == (3, 2, 9)
    assert (sheet.experience, sheet.experience_spent) == (4, 12)


def test_a_level_in_the_title_counts_only_when_the_points_bear_it_out():
    dice = "AGI d8 FUE d8 VIT d8 ALE d8 INT d8 VOL "
    assert sheets.read(f"Tigh, veterano\n{dice}d8").sheet.level == "veteran"
    assert sheets.read(f"Tigh, veterano\n{dice}d2").sheet.level == "recruit"


@pytest.mark.parametrize(
    ("typed", "gear"),
    [
        (
            "Equipo: pistola, 3 granadas y un chaleco",
            ["Pistola", "granadas (x3)", "un chaleco armadura 2"],
        ),
        ("Equipo\nPistola Stallion (daño: 1d8W)", ["Pistola Stallion d8 L"]),
        ("Equipo\nTáser, d6 aturdimiento", ["Táser d6 A"]),
        ("Equipo: AK-47 d8 L y dos mapas", ["AK-47 d8 L", "dos mapas"]),
        ("Equipo: Granadas (3), Pistola (12)", ["Granadas (x3)", "Pistola"]),
        ("Equipo: dos pistolas", ["pistolas (x2) d6 L"]),
        ("Equipo\n«Foto (de su madre)»", ["Foto (de su madre)"]),
        ("Armas d6\nPistola: d6 L", ["Pistola d6 L"]),
        ("Rudo d4\nArmas: cuchillo\nArmadura: 2", ["Cuchillo", "Armadura armadura 2"]),
    ],
)
def test_gear_keeps_its_name_and_any_numbers_written_on_it(typed, gear):
    assert listed(read(typed), "gear") == gear


def test_a_campaigns_own_rows_are_found():
    row = {"name": {"es": "Astrología", "en": "Astrology"}}
    book = Rulebook.load(HouseRules(tables={"skills": {"astrology": row}}))
    reading = sheets.read(PILOT + "ASTROLOGY d4", "galactica", book)
    assert ([skill.id for skill in reading.sheet.skills], codes(reading)) == (["astrology"], [])


@pytest.mark.parametrize(
    ("typed", "wounds", "warned"),
    [
        ("Vida actual: 7", 5, ["assumed_value"]),
        ("Vida: 7/12", 5, ["assumed_value"]),
        ("Vida actual: 12", 0, []),
        ("Vida actual: 15", 0, ["unread_line"]),
        ("Vida actual: 0", 0, ["unread_line"]),
    ],
)
def test_the_life_that_is_left_of_12_is_counted_or_warned_of(typed, wounds, warned):
    reading = read(typed)
    assert reading.sheet.wounds == wounds
    assert [each.code for line in reading.lines for each in line.warnings] == warned
