import pytest

from tests.support import maps
from tests.support.encounters import MODELS, OPENING, ambush, fighters, launch, prepared
from tests.support.orion_crew import Crew
from tirada.errors import Conflict

GAMES = pytest.mark.parametrize("game", MODELS)


def place(fighter):
    return fighter.position.x, fighter.position.y


def posts(seat):
    return [each.text for each in seat.entries() if each.kind == "post" and not each.withdrawn]


def world(group):
    return group.director.reader().advice.world()


@GAMES
def test_a_launch_posts_the_opening_and_puts_everybody_in_their_place(club, game):
    group = club.campaign(game)
    launch(group, ambush(group, pictured=True, surprised="party"))
    found, player = fighters(group.director), group.players[0]
    enemies = {name: place(each) for name, each in found.items() if each.side == "enemies"}
    assert enemies == {"Lookout": (24, 5), "Raider 1": (15, 8), "Raider 2": (15, 14)}
    party = [each for each in found.values() if each.side == "party"]
    assert {each.actor.id for each in party} == {seat.character for seat in group.players}
    assert len(set(map(place, party))) == 2
    assert all(place(each) == pytest.approx((4, 10), abs=2) for each in party)
    assert [name for name, each in found.items() if each.surprised] == [
        each.actor.name for each in party
    ]
    assert (player.fight.round, player.fight.phase) == (1, "declaring")
    assert player.entries()[0].text == OPENING
    assert maps.board(player).terrain.picture
    assert [area.name for area in maps.board(group.director).terrain.areas] == ["Gold vault"]


@GAMES
def test_one_undo_takes_it_all_back_and_it_can_be_launched_again(club, game):
    group = club.campaign(game)
    encounter, boss = ambush(group, mode="live"), group.npc("Boss", secrecy="hidden")
    group.director.do("add_enemies", encounter=encounter, source=boss)
    before, player = prepared(group, encounter), group.players[0]
    launch(group, encounter)
    assert "Boss" in fighters(player)
    group.director.do("undo", scene=group.scene)
    assert (player.fight, posts(player)) == (None, [])
    assert [each.name for each in player.reader().actors.cast if each.npc] == []
    assert prepared(group, encounter) == before
    launch(group, encounter)
    assert {"Raider 1", "Raider 2", "Boss"} <= fighters(player).keys()


@pytest.mark.parametrize("own", [None, {"away": "pass"}])
def test_an_undone_launch_gives_the_cast_their_own_orders_back(club, own):
    group = club.campaign()
    encounter, boss = ambush(group), group.npc("Boss")
    if own:
        group.director.play("give_orders", actor=boss, orders=own)
    eager = {"turn": "attack_first"}
    group.director.do("add_enemies", encounter=encounter, source=boss, orders=eager)

    def orders():
        found = group.director.reader().actors.orders(boss)
        return found["turn"], found["away"]

    away = "pass" if own else "attack_first"
    launch(group, encounter)
    assert orders() == ("attack_first", away)
    group.director.do("undo", scene=group.scene)
    assert orders() == ("ask", away)


def test_each_use_brings_fresh_copies_and_leaves_out_the_cast_who_are_gone(club):
    group = club.campaign()
    encounter, boss = ambush(group), group.npc("Boss")
    group.director.do("add_enemies", encounter=encounter, source=boss)
    launch(group, encounter)
    first = {each.actor.id for each in group.director.fight.fighters if each.side == "enemies"}
    group.director.play("deal_damage", subjects=list(first), amount=3, reason="A blast")
    group.director.play("end_fight")
    group.director.play("retire", subject=boss)
    assert [each.called for each in prepared(group, encounter).enemies if not each.can_come] == [
        "Boss"
    ]
    launch(group, encounter)
    second = [each.actor for each in group.director.fight.fighters if each.side == "enemies"]
    assert sorted(each.name for each in second) == ["Lookout 2", "Raider 3", "Raider 4"]
    assert not first & {each.id for each in second}
    assert not any(gauge.wounds or gauge.stun for each in second for gauge in each.numbers.gauges)
    assert "cannot_come" in group.director.codes()
    assert "cannot_come" not in group.players[0].codes()


def test_cover_and_orders_reach_the_copies(club):
    group = club.campaign()
    encounter = group.director.do("save_encounter", title="Barricade")
    brief = {"cover": "medium", "orders": {"defense": "dodge", "reserve": "2"}}
    group.director.do("add_enemies", encounter=encounter, source="npcs/marine", **brief)
    launch(group, encounter)
    (marine,) = (each.actor for each in group.director.fight.fighters if each.side == "enemies")
    orders = group.director.reader().actors.character(marine.id).orders
    assert (orders["defense"], orders["reserve"]) == ("dodge", 2)
    assert world(group).actor(marine.id).cover == "medium"
    assert posts(group.director) == []


def test_with_no_map_an_enemy_keeps_its_distance(club):
    group = club.campaign("orion")
    encounter = group.director.do("save_encounter", title="From the roof")
    group.director.do("add_enemies", encounter=encounter, source="npcs/sniper", name="Eye", x=40)
    launch(group, encounter)
    eye = fighters(group.director)["Eye"].actor.id
    assert world(group).metres_between(group.players[0].character, eye) == 40


@GAMES
def test_reinforcements_join_the_running_fight_and_one_undo_sends_them_away(club, game):
    group, _ = maps.on_a_map(club, game)
    before, ground = group.director.fight, maps.board(group.director).terrain
    launch(group, ambush(group, surprised="party", mode="live"))
    now, found = group.director.fight, fighters(group.director)
    assert (now.round, now.mode, len(now.fighters)) == (1, "declared", len(before.fighters) + 3)
    assert place(found["Raider 2"]) == (15, 14)
    assert found["Raider 2"].initiative is not None
    assert not any(each.surprised for each in now.fighters)
    assert maps.board(group.director).terrain == ground
    assert posts(group.players[0]) == [OPENING]
    group.director.do("undo", scene=group.scene)
    assert [(f.actor.id, f.position) for f in group.director.fight.fighters] == [
        (f.actor.id, f.position) for f in before.fighters
    ]


def test_reinforcements_prepared_for_other_ground_line_up_with_their_side(club):
    group, _ = maps.on_a_map(club)
    launch(group, ambush(group, pictured=True))
    assert fighters(group.director)["Raider 1"].position.x == 0.8 * maps.WIDTH
    assert maps.board(group.director).terrain.picture is None


def test_the_party_is_the_scenes_cast_who_are_free_unless_it_is_named(club):
    group = club.campaign()
    (first, second), encounter = (seat.character for seat in group.players), ambush(group)
    apart = group.director.do("open_scene", title="The cellar", cast=[first])
    launch(group, encounter, scene=apart)
    below = group.director.reader().fights.in_scene(apart)
    assert [each.actor.id for each in below.fighters if each.side == "party"] == [first]
    launch(group, encounter)
    assert [f.actor.id for f in group.director.fight.fighters if f.side == "party"] == [second]
    with pytest.raises(Conflict, match="no PC who is standing"):
        launch(group, encounter, scene=group.director.do("open_scene", title="The roof"))
    group.director.play("end_fight")
    with pytest.raises(Conflict, match="already"):
        launch(group, encounter, party=[first, second])


def test_an_empty_encounter_is_refused_and_posts_nothing(club):
    group = club.campaign()
    with pytest.raises(Conflict, match="add enemies"):
        launch(group, group.director.do("save_encounter", title="Empty", text=OPENING))
    assert posts(group.director) == []


def test_the_partys_ship_is_an_ally_that_carries_its_crew_and_keeps_no_secret(club):
    crew = Crew(club)
    group, director = crew.group, crew.group.director
    ship = next(each for each in director.reader().actors.cast if each.shared)
    about = {"encounter": director.do("save_encounter", title="Pirates")}
    director.do("set_encounter_map", **about, width=3000, height=2000)
    director.do("add_enemies", **about, source=ship.id, side="party", x=500, y=900)
    director.do("add_enemies", **about, source="vehicles/freighter", x=2000, y=900)
    launch(group, about["encounter"])
    assert {place(f) for f in director.fight.fighters if f.side == "party"} == {(500, 900)}
    assert director.reader().actors.get(ship.id).secrecy == ship.secrecy
