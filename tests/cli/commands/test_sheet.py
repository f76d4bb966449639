import pytest

from tests.support.sheet_samples import FOLDER, MARINE, PILOT
from tests.support.terminal import tirada
from tirada import read_sheet

LENA = FOLDER / "clean" / "lena.txt"


def test_check_sums_up_a_sheet_in_the_readers_language():
    ran = tirada(["sheet", "check", LENA, "--lang", "es"])
    assert ran.status == 0
    assert ran.out.splitlines()[0] == "Lena Ortiz (Galáctica): la ficha cumple las reglas."
    assert "atributos 42, habilidades 62, ventajas 12, desventajas 12" in ran.out


def test_a_sheet_that_breaks_the_rules_exits_1_with_every_fault():
    ran = tirada("sheet check - --json", stdin=MARINE + "Pelea 3, Sigilo 2, Robar 2")
    assert ran.status == 1
    assert {error["code"] for error in ran.json["errors"]} == {"skill_level", "skill_budget"}


def test_lines_shows_what_was_read_beside_what_was_typed():
    ran = tirada("sheet check - --lines", stdin=MARINE + "pelear (2)\nPuntería 3d4")
    assert ran.out.splitlines()[2].split() == ["3", "pelear", "(2)", "Brawl:", "2"]
    assert ran.out.splitlines()[3].split() == ["4", "?", "Puntería", "3d4"]


def test_house_rules_apply():
    assert tirada(["sheet", "check", LENA, "--set", "level_caps=true"]).status == 1


@pytest.mark.parametrize("path", [FOLDER / "nadie.txt", FOLDER])
def test_a_file_that_cannot_be_read_is_bad_input(path):
    ran = tirada(["sheet", "check", path])
    assert (ran.status, ran.out) == (2, "")
    assert str(path) in ran.err


def test_the_json_that_show_prints_is_a_sheet():
    shown = tirada(["sheet", "show", LENA, "--json"]).out
    assert tirada("sheet show - --lang es", stdin=shown).out == LENA.read_text("utf-8")


def test_show_warns_apart_of_what_it_could_not_place():
    ran = tirada("sheet show -", stdin=PILOT + "Puntería 3d4")
    assert ran.out.endswith("Notes\n> Puntería 3d4\n")
    assert "Line 3" in ran.err


@pytest.mark.parametrize(("name", "start"), [("l.pdf", b"%PDF"), ("l.md", b"- **Name:**")])
def test_the_output_files_ending_chooses_the_format(tmp_path, name, start):
    assert tirada(["sheet", "show", LENA, "--output", tmp_path / name]).status == 0
    assert (tmp_path / name).read_bytes().startswith(start)


def test_a_new_sheet_never_takes_the_place_of_one_that_exists(tmp_path):
    file = tmp_path / "lena.txt"
    file.write_text("mine")
    ran = tirada(["sheet", "new", "--game", "orion", "--output", file])
    assert (ran.status, file.read_text()) == (2, "mine")
    assert "--replace" in ran.err


def test_an_output_that_cannot_be_written_is_bad_input(tmp_path):
    assert tirada(["sheet", "show", LENA, "--output", tmp_path / "no" / "l.txt"]).status == 2


@pytest.mark.parametrize("flags", ["", "--random --seed 3"])
@pytest.mark.parametrize("game", ["orion", "galactica"])
def test_a_new_sheet_keeps_to_the_rules(game, flags):
    checked = tirada("sheet check - --json", stdin=tirada(f"sheet new --game {game} {flags}").out)
    assert (checked.json["game"], checked.json["valid"]) == (game, True)


@pytest.mark.parametrize("game", [None, "orion"])
def test_a_sheet_is_known_by_the_names_that_house_rules_give_its_attributes(game, tmp_path):
    house, typed = tmp_path / "house.toml", "Nombre: Gorr\nBrío 4\nSeso 1\nNervio 1"
    names = {"strong": "Brío", "smart": "Seso", "quick": "Nervio"}
    rows = "".join(f'[attributes.{key}]\nname = "{name}"\n' for key, name in names.items())
    house.write_text(f'game = "orion"\n{rows}', "utf-8")
    named = ["--game", game] if game else []
    ran = tirada(["sheet", "check", "-", "--json", "--rules", house, *named], stdin=typed)
    scores = {"strong": 4, "smart": 1, "quick": 1}
    assert ran.json["attributes"] == read_sheet(typed, game, rules=house).attributes == scores
