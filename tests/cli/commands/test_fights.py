import shutil
from pathlib import Path

import pytest

from tests.support.terminal import tirada


@pytest.fixture(autouse=True)
def among_the_sheets(tmp_path, monkeypatch):
    shutil.copytree(Path(__file__).parents[2] / "fixtures/sheets/clean", tmp_path / "sheets")
    monkeypatch.chdir(tmp_path / "sheets")


def test_a_duel_names_each_side_its_weapon_and_its_chance():
    shown = tirada("duel gorr.txt ysa.txt --first b --lang es").out
    assert ["Gorr", "Hacha", "0,00", "%", "98,80", "%"] in map(str.split, shown.splitlines())


def test_cover_and_rules_reach_the_duel():
    found = tirada("duel lena.txt lena.txt --cover-a total --rules classic --json").json
    assert found["a_wins"] > 0.99
    assert found["a_first"] == 0.5


def test_a_stalemate_has_no_mean_round():
    found = tirada("duel civil civil --cover-a total --cover-b total --json").json
    assert (found["stalemate"], found["mean_rounds"]) == (1, None)


def test_sides_take_files_names_and_counts():
    line = "simulate --side lena.txt 2xbruno.txt --side 2 marines centurion --fights 50 --json"
    sides = tirada(f"{line} --lang en").json["sides"]
    assert [[fighter["name"] for fighter in side["fighters"]] for side in sides] == [
        ["Lena Ortiz", "Bruno Sáez", "Bruno Sáez"],
        ["Marine", "Marine", "Cylon centurion"],
    ]


def test_mooks_are_one_group_and_more_of_them_are_deadlier():
    few, many = (
        tirada(f"simulate --side gorr.txt --side {count}xmook --seed 1 --json").json["sides"][1]
        for count in (2, 12)
    )
    assert len(many["fighters"]) == 1
    assert few["wins"]["high"] < many["wins"]["low"]


def test_a_seed_repeats_the_whole_report():
    line = "simulate --side gorr.txt --side ysa.txt --seed -7 --fights 200 --lang en"
    assert "Side 1 wins" in tirada(line).out
    assert tirada(line).out == tirada(line).out


def test_a_line_that_was_not_read_is_pointed_out():
    text = Path("lena.txt").read_text("utf-8").replace("Percepción", "Brujería")
    result = tirada("duel - bruno.txt --json", stdin=text)
    assert result.status == 0
    assert "Brujería" in result.err


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("duel lena.txt gorr.txt", "different games"),
        ("duel lena.txt nobody.txt", "nobody.txt"),
        ("duel lena.txt 2xmarine", "one against one"),
        ("duel marine marine --rules clasic", "Did you mean “classic”?"),
        ("duel lena.txt viper", "vehicles"),
        ("simulate --side lena.txt", "two sides"),
        ("simulate --side lena.txt --side", "two sides"),
        ("simulate --side lena.txt --side marin", "Did you mean “Marine”?"),
        ("simulate --side lena.txt --side 0xmarine", "from 1 to"),
        ("simulate --side lena.txt --side 999xmarine", "the limit is 60"),
        ("simulate --side lena.txt --side marine --fights 0", "At least one fight"),
        ("simulate --side lena.txt --side marine --fights 99999999999", "the limit is 10,000,000"),
        ("simulate --side mook --side marine", "--game"),
    ],
)
def test_bad_input_gets_its_cause(line, words):
    result = tirada(f"{line} --lang en")
    assert result.status == 2
    assert words in result.err
