import pytest

from tests.support.galactica_table import GAME, GalacticaTable, person, shooter
from tests.support.tabletop import player
from tirada.engine.state.audience import DIRECTOR
from tirada.engine.state.facts import Booking
from tirada.errors import BadInput, Illegal


@pytest.mark.parametrize(
    ("dice", "outcome"),
    [([1, 1], "fumble"), ([1, 2], "success"), ([4, 5], "success"), ([5, 5], "extraordinary")],
)
def test_a_check_is_graded_against_a_named_difficulty(dice, outcome):
    card = GalacticaTable().check(dice, band="Fácil", difficulty=None)
    assert card.verdict.message.code == outcome


def test_points_before_a_roll_go_in_the_ledger_and_cannot_be_overspent():
    table = GalacticaTable()
    assert table.check([1, 1, 1], plot_points=4).total == 6
    assert [(f.amount, f.balance) for f in table.facts if isinstance(f, Booking)] == [(-4, 2)]
    with pytest.raises(Illegal):
        table.check(plot_points=3)


def test_a_point_after_the_roll_averts_a_fumble():
    table = GalacticaTable()
    table.check([1, 1], ask_after=True)
    table.answer("spend", amount=1)
    assert table.cards[0].verdict.message.code == "failure"


def test_the_card_names_each_modifier():
    table = GalacticaTable()
    table.direct("give_modifier", subject="ana", value=-1, reason="Smoke")
    assert table.check([2, 2], modifier=3, modifier_reason="Scope").total == 6
    assert "Smoke -1" in table.read()[0]
    assert "(Scope) +3" in table.read()[0]


def test_with_no_difficulty_the_director_judges():
    table = GalacticaTable()
    assert table.check([5, 5], difficulty=None).verdict is None
    table.answer("hard")
    assert table.read() == [
        "The Director judges the 10 that Ana rolled against Hard (11): Failure."
    ]


def test_classic_forbids_untrained_piloting_and_steps_a_wounded_attribute_down():
    table = GalacticaTable(shooter(agility="d10", wounds=6), "classic")
    assert table.check().dice[0].die.sides == 6
    with pytest.raises(Illegal):
        table.check(skill="Pilotaje")


def test_a_misspelt_skill_gets_a_suggestion():
    with pytest.raises(BadInput, match="Medicina"):
        GalacticaTable().check(skill="Medizina")


def test_each_player_answers_a_request_without_waiting_for_the_others():
    table = GalacticaTable(shooter(traits={"athlete": "d4"}))
    table.join("bea")
    table.join("foe", npc=True)
    table.direct(
        "request_roll", [3, 3], subjects=["ana", "bea", "foe"], skill="athletics", difficulty=7
    )
    table.answer("roll", [1, 2, 3, 1], actor="ana", amount=2, toggles=["athlete"])
    assert (table.cards[0].total, table.asked) == (8, [("bea", "requested_against")])


@pytest.mark.secrecy
def test_a_hidden_difficulty_shows_in_nothing_that_the_roller_gets():
    def seen(number):
        table = GalacticaTable(orders={"after_roll": "ask_on_failure"})
        table.direct(
            "request_roll", subjects=["ana"], skill="guns", difficulty=number, hide_difficulty=True
        )
        questions = [table.prompts[0].question]
        table.answer("roll", [4, 4])
        questions.append(table.prompts[0].question)
        table.answer("keep")
        return (questions, table.read(player("ana"))), table.read()

    assert seen(3)[0] == seen(30)[0]
    assert seen(3)[1] != seen(30)[1]


@pytest.mark.secrecy
def test_a_roll_that_is_hidden_from_its_roller_asks_them_nothing():
    table = GalacticaTable(orders={"after_roll": "ask"})
    request = GAME.command(
        {"kind": "request_roll", "subjects": ["ana"], "skill": "guns", "difficulty": 7}
    )
    table.do(request, [3, 3], audience=DIRECTOR)
    assert (table.cards[0].total, table.asked) == (6, [])


def test_in_an_opposed_roll_a_disadvantage_joins_the_opponents_total():
    table = GalacticaTable(person({"influence": "d6"}, {"crude": "d4"}))
    table.join("foe", person(), npc=True)
    table.act("roll_opposed", [3, 3, 4, 3], skill="influence", opponent="foe", traits=["crude"])
    assert table.read()[-1] == "Foe gets the better of Ana."


def test_a_tie_in_an_opposed_roll_is_the_directors():
    table = GalacticaTable()
    table.join("foe", npc=True)
    table.act("roll_opposed", [4, 4], attribute="strength", opponent="foe")
    assert table.asked == [(None, "tie")]
    table.answer("ana")
    assert table.read() == ["Ana gets the better of Foe."]


def test_a_complex_action_adds_up_to_its_threshold_and_a_fumble_adds_nothing():
    table = GalacticaTable()
    table.direct("start_complex_action", subject="ana", goal="Mend", skill="guns", threshold=15)
    for dice in ([4, 4], [1, 1]):
        table.act("continue_complex_action", dice)
    assert table["ana"].projects[0].progress == 8
    table.act("continue_complex_action", [3, 4])
    assert table.read()[-1] == "Ana finishes “Mend” in 30 minutes."


def test_one_line_asks_everybody_for_the_same_roll():
    table = GalacticaTable()
    table.join("bea")
    table.direct("request_roll", subjects=["ana", "bea", "ana"], skill="guns")
    assert table.read() == ["The Director asks Ana and Bea for a roll: Agility + Guns."]
    assert len(table.prompts) == 2


def test_a_judged_roll_keeps_its_total_and_its_disadvantage_raises_the_difficulty():
    table = GalacticaTable(shooter(traits={"crude": "d6"}))
    table.check([4, 4, 2], difficulty=None, traits=["crude"])
    table.answer("average")
    assert "the 8 that Ana rolled against Average (7), with +2 to" in table.read()[0]
    assert table.read()[0].endswith("Failure.")


@pytest.mark.parametrize(("tell_outcome", "told"), [(False, []), (True, ["Ana fails."])])
def test_a_hidden_difficulty_stays_hidden_when_it_is_named_afterwards(tell_outcome, told):
    table = GalacticaTable()
    secrecy = {"hide_difficulty": True, "tell_outcome": tell_outcome}
    table.direct("request_roll", subjects=["ana"], skill="guns", **secrecy)
    table.answer("roll", [4, 4])
    table.answer("hard")
    assert "against Hard (11): Failure." in table.read()[0]
    assert table.read(player("ana")) == told


def test_somebody_who_has_fallen_rolls_nothing_of_their_own_accord():
    table = GalacticaTable()
    table.set("sheet.stun", 99)
    with pytest.raises(Illegal) as refusal:
        table.check()
    assert refusal.value.code == "is_out"


@pytest.mark.parametrize(
    ("kind", "fields"), [("continue_complex_action", {}), ("use_skill", {"attribute": "strength"})]
)
def test_a_roll_with_no_skill_can_only_be_the_rounds_first_action(kind, fields):
    table = GalacticaTable().fight_with()
    job = {"goal": "Force the hatch", "attribute": "strength", "threshold": 99}
    table.direct("start_complex_action", subject="ana", **job)
    table.act("continue_complex_action", [4], keep_turn=True)
    with pytest.raises(Illegal) as refusal:
        table.act(kind, **fields)
    assert refusal.value.code == "no_die_left"
