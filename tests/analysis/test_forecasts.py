"""The simulator against the exact duel, and against fights played through the engine."""

from dataclasses import replace
from math import sqrt

import pytest

from tests.support.duellists import Colonial, Spacer
from tests.support.tabletop import Tabletop
from tirada import games
from tirada.analysis.duels import duel_between
from tirada.analysis.forecasts import forecast, forecast_fight
from tirada.analysis.limits import Limits
from tirada.analysis.lineups import Lineup
from tirada.analysis.simulation import Estimate, Trial
from tirada.engine.fights.analysis import Tactics
from tirada.engine.fights.commands import StartFight
from tirada.engine.fights.fight import Fight, Fighter
from tirada.engine.plane.points import Point
from tirada.engine.rulebook.book import HouseRules
from tirada.errors import BadInput, TooLarge
from tirada.sheets import reading_of
from tirada.text import Voice

TRIAL = Trial(fights=20_000, seed=1)


def lineup_of(game_id, preset="written"):
    game = games.get(game_id)
    return Lineup(game, game.rulebook.load(HouseRules(preset=preset)))


def actor_of(lineup, who):
    if isinstance(who, str):
        return lineup.from_shelf(lineup.ready(who), None, "en")[0]
    return lineup.from_sheet(reading_of(who.sheet).sheet, npc=who.npc)


def reader_of(game_id, sides, trial=TRIAL):
    lineup = lineup_of(game_id)
    return forecast(lineup.world, [[actor_of(lineup, who) for who in s] for s in sides], trial)


def about(chance, fights):
    """Within three and a half standard errors."""
    return pytest.approx(chance, abs=3.5 * sqrt(chance * (1 - chance) / fights) + 1e-9)


@pytest.mark.parametrize(
    ("game_id", "preset", "a", "b"),
    [
        ("orion", "written", Spacer(3, 2, "Mosquete"), Spacer(3, 2)),
        ("orion", "written", Spacer(4, 3, "Mosquete"), "sicarios"),
        ("galactica", "written", Colonial(10, 6, (8, "L"), armor=3), "marine"),
        ("galactica", "classic", "marine", "centurion"),
    ],
)
def test_one_against_one_agrees_with_the_duel(game_id, preset, a, b):
    lineup = lineup_of(game_id, preset)
    actors = [actor_of(lineup, a), actor_of(lineup, b)]
    found = forecast(lineup.world, [[actor] for actor in actors], TRIAL)
    tactics = [Tactics(weapon=found.chosen[actor.id]) for actor in actors]
    exact, sampled = duel_between(lineup.world, actors, tactics=tactics), found.simulation
    assert sampled.wins[0].chance == about(exact.a_wins, TRIAL.fights)
    assert sampled.falls[0][0].chance == sampled.wins[1].chance
    assert sampled.mean_rounds == pytest.approx(exact.mean_rounds, rel=0.015)


def table_with(game_id, sides, preset="written", seed=0):
    table, lineup = Tabletop(games.get(game_id), preset, seed), lineup_of(game_id, preset)
    ids = [[table.put(actor_of(lineup, who)) for who in side] for side in sides]
    return table, ids


@pytest.mark.parametrize(
    ("game_id", "preset", "sides"),
    [
        ("orion", "written", [[Spacer(3, 1, "Mosquete"), Spacer(4, 2)], ["sicarios"]]),
        ("galactica", "classic", [[Colonial(8, 6), Colonial(10, 6, (6, "B"))], ["marine"]]),
    ],
)
def test_it_agrees_with_fights_played_through_the_tables_own_commands(game_id, preset, sides):
    table, (party, enemies) = table_with(game_id, sides, preset)
    world, start, fights = table.world, table.state, 120
    actors = [[world.actor(each) for each in side] for side in (party, enemies)]
    expected = forecast(world, actors, replace(TRIAL, targeting="first")).simulation
    table.absent = {None, *party, *enemies}
    wins = first_falls = 0
    rounds = []
    for _ in range(fights):
        table.state = start
        table.do(StartFight(party=party, enemies=enemies))
        assert table.fight is None
        world = table.world
        wins += all(table.game.is_out(world, world.actor(each)) for each in enemies)
        first_falls += table.game.is_out(world, world.actor(party[0]))
        rounds.append(table.codes.count("round"))
    assert wins / fights == about(expected.wins[0].chance, fights)
    assert first_falls / fights == about(expected.falls[0][0].chance, fights)
    spread = sqrt(sum((each - expected.mean_rounds) ** 2 for each in rounds)) / fights
    assert sum(rounds) / fights == pytest.approx(expected.mean_rounds, abs=3.5 * spread)


def fight_of(table, party, enemy, **state):
    fighters = [
        Fighter(actor=party, side="party", initiative=9, rank=(9,), **state),
        Fighter(actor=enemy, side="enemies", initiative=2, rank=(2,)),
    ]
    return table.put(Fight(id="fight", scene="scene", fighters=fighters, round=3, phase="acting"))


@pytest.mark.parametrize(("done", "first"), [(False, "a"), (True, "b")])
def test_a_fight_is_forecast_from_its_present_damage_cover_and_turn(done, first):
    table, ([a], [b]) = table_with("galactica", [[Colonial(8, 6, start=(2, 6))], [Colonial(6, 4)]])
    table.put(table[a].model_copy(update={"cover": "light"}))
    exact = duel_between(table.world, [table[a], table[b]], first)
    fight_of(table, a, b, done=done)
    world = table.world
    names, reader = forecast_fight(world, world.fight_in("scene"), TRIAL)
    assert names == ["party", "enemies"]
    assert reader.simulation.wins[0].chance == about(exact.a_wins, TRIAL.fights)


def test_a_fight_in_which_nobody_can_be_hurt_stalls():
    tank = Colonial(6, 4, armor=99)
    result = reader_of("galactica", [[tank], [tank]]).simulation
    assert (result.stalled.chance, result.mean_rounds) == (1, None)


def test_a_fight_that_is_cut_off_counts_as_stalled():
    # Each needs a 6 to graze the other's last point of Salud.
    dodger = Spacer(1, 4, damage=2)
    result = reader_of("orion", [[dodger], [dodger]], replace(TRIAL, most_rounds=2)).simulation
    assert result.stalled.chance == about((5 / 6) ** 4, TRIAL.fights)


def test_equal_sides_have_equal_chances_and_equal_fighters_fall_as_often():
    result = reader_of("orion", [[Spacer(2, 2)] * 2] * 3).simulation
    assert [wins.chance for wins in result.wins] == [about(1 / 3, TRIAL.fights)] * 3
    assert result.falls[2][1].chance == about(result.falls[0][0].chance, TRIAL.fights / 2)


def test_a_seed_repeats_the_result_and_progress_reaches_the_end():
    lineup, played = lineup_of("orion"), []
    sides = [[actor_of(lineup, "sicarios")], [actor_of(lineup, Spacer(4, 2))]]
    drawn = forecast(lineup.world, sides, Trial(120_000), played.append).simulation
    assert forecast(lineup.world, sides, Trial(120_000, drawn.seed)).simulation == drawn
    assert len(played) > 1
    assert played[-1] == 120_000


def test_vehicles_are_left_out_and_it_says_so():
    reader = reader_of("galactica", [["marine", "viper"], ["centurion"]])
    assert [len(side) for side in reader.sides] == [1, 1]
    assert reader.notes[-1].values == {"names": ["Viper"]}
    with pytest.raises(BadInput):
        reader_of("galactica", [["viper"], ["centurion"]])


@pytest.mark.parametrize("limit", ["fights", "fighters", "rounds", "turns", "tables", "states"])
def test_each_limit_is_named_in_its_refusal(limit):
    with pytest.raises(TooLarge) as refusal:
        reader_of("galactica", [["marine"], ["centurion"]], Trial(limits=Limits(**{limit: 1})))
    assert refusal.value.code == f"too_many_{limit}"


def test_an_interval_is_wilsons():
    assert Estimate.of(50, 100) == pytest.approx((0.5, 0.4038, 0.5962), abs=1e-4)
    assert Estimate.of(0, 100) == pytest.approx((0, 0, 0.0370), abs=1e-4)


@pytest.mark.parametrize(("metres", "melee"), [(1, True), (17, False)])
def test_a_fighter_is_rated_by_a_weapon_that_reaches_its_nearest_enemy(metres, melee):
    table, ([marine], [centurion]) = table_with("galactica", [["marine"], ["centurion"]])
    table.put(table[centurion].model_copy(update={"position": Point(x=metres, y=0)}))
    fight_of(table, marine, centurion)
    _, found = forecast_fight(table.world, table.fight, replace(TRIAL, fights=10))
    assert (Voice("es").say(found.weapons[1][0]) == "Garras") == melee


@pytest.mark.parametrize(("metres", "weapon"), [(20, "energy_weapon"), (21, "laser_pistol")])
def test_nobody_is_rated_by_a_blade_against_an_enemy_beyond_their_charge(metres, weapon):
    """A pirate captain has Rápido 2, and so 20 m of Movimiento."""
    table, ([bouncer], [captain]) = table_with("orion", [["bouncer"], ["pirate_captain"]])
    table.put(table[captain].model_copy(update={"position": Point(x=metres, y=0)}))
    fight_of(table, bouncer, captain)
    _, found = forecast_fight(table.world, table.fight, replace(TRIAL, fights=10))
    assert found.weapons[1][0] == table.world.book.weapons[weapon].term
