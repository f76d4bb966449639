"""The odds of dice, and those under a character's roll form."""

from fractions import Fraction

import pytest

from tests.support.fights import galactica_duel, orion_brawl
from tests.support.library import sheet
from tests.support.orion_crew import Crew
from tests.support.programs import Program
from tirada.games import galactica


def asked(program, scene, **command):
    return program.send("POST", "odds", json={"scene": scene, "command": command})


def gorr_attacks(at, group, target, **fields):
    gorr = group.players[0]
    attack = {"kind": "attack", "actor": gorr.character, "target": target, **fields}
    return asked(at(gorr), group.scene, **attack)


def test_the_odds_of_dice_are_exact(site, club):
    odds = Program(site, club.account("ana")).get("/odds", notation="2d6+1", vs=9)
    assert (odds["chance"], odds["mean"], odds["distribution"]["3"]) == ("5/12", "8", "1/36")


def test_an_attack_on_a_known_defence_has_one_case_and_changes_nothing(club, at):
    group, thug = orion_brawl(club)
    before = group.director.entries()
    # With +6 against Defensa 6, only a fumble misses; with -4 more, it takes a 4.
    for modifier, success in ((0, "35/36"), (-4, "1/2")):
        odds = gorr_attacks(at, group, thug, modifier=modifier).json()
        assert (odds["known"], [case["success"] for case in odds["cases"]]) == (True, [success])
    assert group.director.entries() == before


def test_hidden_numbers_give_the_standard_difficulties_whatever_they_are(club, at):
    group, thug = orion_brawl(club, secrecy="numbers")
    brute = group.npc("Brute", "gorr", secrecy="numbers")
    group.director.play("join_fight", fighters=[brute], side="enemies")
    odds = gorr_attacks(at, group, thug).json()
    assert not odds["known"] and len(odds["cases"]) > 1
    assert odds == gorr_attacks(at, group, brute).json()


def test_a_hidden_target_is_refused_like_one_that_does_not_exist(club, at):
    group, _ = orion_brawl(club)
    lurker = group.npc("Lurker", secrecy="hidden")
    answers = [gorr_attacks(at, group, who).text.replace(who, "") for who in (lurker, "nobody")]
    assert answers[0] == answers[1] and "not_a_choice" in answers[0]


def test_the_odds_are_never_those_of_another_target(club, at):
    group, _ = orion_brawl(club)
    gorr = group.players[0].character
    assert gorr_attacks(at, group, gorr).json()["code"] == "no_odds"


def test_a_galactica_attack_has_a_case_for_each_defence_open_to_the_target(club, at):
    group, rifleman = galactica_duel(club)
    attack = {"kind": "attack", "actor": rifleman, "target": group.players[0].character}
    cases = asked(at(group.director), group.scene, **attack, plot_points=2).json()["cases"]
    for case, defense in zip(cases, ("innate", "dodge"), strict=True):
        odds = galactica.attack.odds(
            sheet=sheet("bruno"), target=sheet("lena"), defense=defense, plot=2
        )
        assert Fraction(case["success"]) == odds.success
        assert Fraction(case["mean_damage"]) == sum(odds.means.values())


@pytest.mark.parametrize("game", ["orion", "galactica"])
def test_a_check_and_an_opposed_roll_have_odds(club, at, game):
    group = club.campaign(game)
    me, other = group.players
    attribute = "strong" if game == "orion" else "strength"
    mine = {"actor": me.character, "attribute": attribute}
    # Gorr's Fuerte is 4, so 8 takes a 4 on the d6. Lena's Fuerza is a d6, so 4 does too.
    difficulty = 8 if game == "orion" else 4
    check = asked(at(me), group.scene, kind="roll_check", difficulty=difficulty, **mine).json()
    assert [case["success"] for case in check["cases"]] == ["1/2"]
    opposed = asked(at(me), group.scene, kind="roll_opposed", opponent=other.character, **mine)
    assert opposed.json()["known"]


def test_a_ships_roll_has_odds_too(club, at):
    ada = Crew(club).ada
    planet = at(ada).get("orion/map")["ships"][0]["routes"][0]["planet"]
    odds = asked(at(ada), None, kind="jump", actor=ada.character, destination=planet).json()
    assert odds["known"] and 0 < Fraction(odds["cases"][0]["success"]) < 1


@pytest.mark.parametrize(
    ("seat", "kind", "show_odds", "code"),
    [
        (1, "roll_check", True, "not_yours"),
        (0, "pass", True, "no_odds"),
        (0, "roll_check", False, "odds_are_off"),
    ],
)
def test_there_are_odds_only_for_ones_own_rolls_where_the_director_shows_them(
    club, at, seat, kind, show_odds, code
):
    group = club.campaign("orion")
    group.director.do("edit_campaign", show_odds=show_odds)
    answer = asked(at(group.players[seat]), None, kind=kind, actor=group.players[0].character)
    assert answer.json()["code"] == code
