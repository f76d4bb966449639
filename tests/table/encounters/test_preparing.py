from base64 import b64encode
from functools import partial

import pytest

from tests.support import maps
from tests.support.campaign_files import loaded, saved
from tests.support.encounters import MODELS, OPENING, TITLE, ambush, launch, prepared
from tirada.errors import BadInput, Conflict, NotFound, TooLarge
from tirada.table.commands.encounters import LaunchEncounter
from tirada.table.commands.members import SwitchSeat
from tirada.table.demos import copies


def places(group, encounter):
    return {e.called: (e.position.x, e.position.y) for e in prepared(group, encounter).enemies}


def test_saving_changes_only_what_is_given_and_a_copy_stands_alone(club):
    group = club.campaign()
    encounter = ambush(group, surprised="party")
    copy = group.director.do("copy_encounter", encounter=encounter, title="Again")
    group.director.do("save_encounter", encounter=encounter, surprised="nobody")
    view = prepared(group, encounter)
    assert (view.title, view.text, view.surprised, len(view.enemies)) == (TITLE, OPENING, None, 3)
    group.director.do("delete_encounter", encounter=encounter)
    assert prepared(group, copy).surprised == "party"
    (listed,) = group.director.reader().encounters.all
    assert (listed.title, listed.enemies) == ("Again", {"Lookout": 1, "Raider": 2})
    assert group.director.entries() == []


@pytest.mark.parametrize(
    ("fields", "error"),
    [
        ({"source": "npcs/dragon"}, (BadInput, NotFound)),
        ({"cover": "a hedge"}, (BadInput, NotFound)),
        ({"orders": {"turn": "dance"}}, BadInput),
        ({"orders": {"mood": "grim"}}, BadInput),
        ({"x": 31, "y": 2}, BadInput),
    ],
)
def test_what_could_not_be_launched_is_refused_as_it_is_prepared(club, fields, error):
    group = club.campaign()
    encounter = ambush(group)
    with pytest.raises(error):
        group.director.do("add_enemies", encounter=encounter, **{"source": "npcs/thug"} | fields)
    assert len(prepared(group, encounter).enemies) == 3


def test_limits_on_the_cast_the_crowd_and_the_opening(club):
    group = club.campaign()
    director, boss, about = group.director, group.npc("Boss"), {"encounter": ambush(group)}
    director.do("add_enemies", **about, source=boss)
    with pytest.raises(BadInput, match="Boss can be in an encounter only once"):
        director.do("add_enemies", **about, source=boss)
    for _ in range(2):
        director.do("add_enemies", **about, source="npcs/thug", count=20)
    in_sight = [p for name, p in places(group, about["encounter"]).items() if name != "Lookout"]
    assert len(set(in_sight)) == 43
    with pytest.raises(TooLarge):
        director.do("add_enemies", **about, source="npcs/thug", count=7)
    with pytest.raises(BadInput):
        director.do("save_encounter", **about, text="[private=Nobody]Psst.[/private]")


def test_tokens_move_together_and_keep_their_spot_at_another_scale(club):
    group = club.campaign()
    director, encounter = group.director, ambush(group, pictured=True)
    view = prepared(group, encounter)
    raiders = [each.id for each in view.enemies[1:]]
    director.do("place_in_encounter", encounter=encounter, tokens=raiders, x=10, y=5)
    ground = {"encounter": encounter, "picture": view.terrain.picture}
    director.do("set_encounter_map", **ground, width=60, height=40)
    assert places(group, encounter) == {
        "Lookout": (48, 10),
        "Raider 1": (20, 10),
        "Raider 2": (20, 22),
    }
    view = prepared(group, encounter)
    assert (view.entry.x, view.terrain.areas[0].corners[0].x) == (8, 40)
    with pytest.raises(Conflict):
        director.do("discard_map", upload=view.terrain.picture)


def test_another_picture_loses_no_area_and_no_place(club):
    group = club.campaign()
    encounter = ambush(group, pictured=True)
    before, redrawn = prepared(group, encounter), b64encode(maps.floor_plan(vault="red"))
    picture = group.director.do("upload_map", picture=redrawn)
    group.director.do("set_encounter_map", encounter=encounter, picture=picture)
    after = prepared(group, encounter)
    assert (after.enemies, after.terrain.areas) == (before.enemies, before.terrain.areas)
    assert after.terrain.picture == picture


def test_a_map_takes_no_picture_but_a_maps(club):
    group = club.campaign()
    picture = group.director.do("upload_picture", picture=b64encode(maps.floor_plan()))
    with pytest.raises(NotFound):
        group.director.do("set_encounter_map", encounter=ambush(group), picture=picture)


@pytest.mark.parametrize("game", MODELS)
def test_the_forecast_is_that_of_the_same_sides_and_is_kept_while_they_are(club, game):
    group, worked_out = club.campaign(game), []
    director, encounter = group.director, ambush(group)

    def forecast():
        return director.reader().encounters.forecast(encounter, "", lambda: worked_out.append(1))

    place = partial(director.do, "place_in_encounter", encounter=encounter, tokens=["party"])
    place(x=1, y=2)
    before = forecast()
    place(x=1, y=1)  # from where the same weapons reach
    assert (forecast(), worked_out) == (before, [1])
    launch(group, encounter)
    enemies = [f.actor.id for f in director.fight.fighters if f.side == "enemies"]
    director.play("end_fight")
    sides = {"party": [seat.character for seat in group.players], "enemies": enemies}
    wins = director.reader().odds.forecast(sides).sides[0].wins.chance
    assert before.sides[0].wins.chance == pytest.approx(wins, abs=0.04)
    director.play("retire", subject=group.players[0].character)
    assert len(forecast().sides[0].fighters) == 1


def test_the_campaign_file_carries_it_with_its_picture(club):
    group = club.campaign()
    encounter = ambush(group, pictured=True)
    copy, view = loaded(club, saved(group.director)), prepared(group, encounter)
    assert copy.reader().encounters.get(encounter) == view
    assert copy.reader().maps.pictures.whole(view.terrain.picture)


@pytest.mark.parametrize("game", MODELS)
def test_each_demo_has_one_that_reinforces_its_fight(club, game):

    table, account = club.table, club.account("visitor")
    campaign, scene = copies.start(table, account, game, "en")
    members = table.reader(account, campaign, "en").members.all
    seat = next(each.id for each in members if each.role == "director")
    table.do(account, campaign, SwitchSeat(member=seat))
    reader = table.reader(account, campaign, "en")
    (ready,) = reader.encounters.all
    table.do(account, campaign, LaunchEncounter(encounter=ready.id, scene=scene))
    tokens = table.reader(account, campaign, "en").maps.in_scene(scene).tokens
    expected = {each.called: each.position for each in reader.encounters.get(ready.id).enemies}
    assert len(expected) == 3
    assert expected.items() <= {each.name: each.position for each in tokens}.items()
