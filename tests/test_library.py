"""What holds for the whole Python library."""

import inspect
from dataclasses import asdict

import pytest

import tirada
from tests.support import terminal
from tests.support.library import SHEETS, refusal, sheet
from tirada.games import galactica, orion


@pytest.mark.parametrize(
    ("result", "command"),
    [
        (lambda: tirada.roll("2d6"), "roll 2d6"),
        (lambda: orion.jump(bonus=0, vs=9), "orion jump --bonus 0 --vs 9"),
        (lambda: orion.check.odds(bonus=0), "orion check --bonus 0 --odds"),
        (lambda: galactica.attack("d8"), "galactica attack d8"),
    ],
)
def test_a_result_holds_the_keys_of_its_commands_json_and_nothing_else(result, command):
    assert asdict(result()).keys() == terminal.tirada(f"{command} --json").json.keys()


def test_a_signature_says_what_the_caller_gets():
    assert inspect.signature(orion.heal).return_annotation is orion.HealResult
    assert inspect.signature(orion.heal.odds).return_annotation is orion.Odds


def test_a_sheet_is_read_from_a_path_under_any_rules(tmp_path):
    lena, house = SHEETS / "lena.txt", tmp_path / "house.toml"
    house.write_text('game = "galactica"\n[settings]\nlevel_caps = true')
    assert tirada.read_sheet(lena).valid
    assert not tirada.read_sheet(lena, rules=house).valid
    assert not tirada.read_sheet(lena, settings={"level_caps": True}).valid
    assert tirada.read_sheet(lena, rules=house, npc=True).valid
    assert refusal(tirada.read_sheet, tmp_path / "nobody.txt") == "no_such_file"


def test_a_language_that_tirada_does_not_speak_is_refused():
    assert refusal(tirada.read_sheet, SHEETS / "lena.txt", language="fr") == "bad_language"
    assert refusal(sheet("lena").write, language="es-ES") == "bad_language"
    assert refusal(tirada.Error("calls.bad_rules").explain, "fr") == "bad_language"


def test_a_duels_settings_must_be_a_dictionary():
    assert refusal(tirada.duel, sheet("lena"), sheet("bruno"), settings=3) == "bad_rules"
