"""The map's card and forms, as they work without a script."""

import pytest

from tests.support import maps
from tests.support.maps import board, on_a_map


def directing(site, **options):
    group, _ = on_a_map(site.club, **options)
    address = f"/c/{group.id}/play/%s?scene={group.scene}"
    return group, site.visitor(group.director.account), address


def test_an_uploaded_picture_sets_its_own_height_and_a_known_length_its_scale(site):
    group, director, address = directing(site)
    files = {"upload": ("deck.png", maps.floor_plan())}
    director.submit(address % "set_map", files=files, picture="new", width="15", height="99")
    terrain = board(group.director).terrain
    assert (terrain.width, terrain.height) == (15, 10)
    assert board(group.director).hidden

    marked = {"picture": terrain.picture, "width": "15", "drawn": "2", "metres": "4,5 m"}
    director.submit(address % "set_map", **marked)
    terrain = board(group.director).terrain
    assert (terrain.width, terrain.height) == (33.75, 22.5)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"picture": "new", "width": "10"}, "Choose the picture"),
        ({"picture": "new", "width": "nan"}, "“nan” won"),
        ({"picture": "x", "width": "10", "drawn": "0", "metres": "3"}, "“0” won"),
    ],
)
def test_a_bad_map_is_refused_with_its_cause(site, fields, cause):
    _, director, address = directing(site)
    assert cause in director.submit(address % "set_map", **fields).text


@pytest.mark.parametrize("outline", ["2.5 3\n8 6", "2,5; 3\r\n\r\n8,6", "(2.5, 3)\n8 m , 6 m"])
def test_two_corners_however_typed_make_a_rectangle(site, outline):
    group, director, address = directing(site)
    director.submit(address % "draw_area", name="Crates", outline=outline)
    (area,) = board(group.director).terrain.areas
    assert [(each.x, each.y) for each in area.corners] == [(2.5, 3), (8, 3), (8, 6), (2.5, 6)]


@pytest.mark.parametrize(("outline", "cause"), [("1 1", "two corners"), ("1 1\n2", "not a corner")])
def test_a_bad_outline_is_refused_and_kept(site, outline, cause):
    _, director, address = directing(site)
    page = director.submit(address % "draw_area", name="Crates", outline=outline).text
    assert cause in page
    assert outline in page


def test_the_card_measures_and_offers_only_a_move_that_would_be_allowed(site):
    group, _ = on_a_map(site.club, "orion")
    group.director.play("set_map", width=300, height=200)
    seat = group.players[0]
    player, card = site.visitor(seat.account), f"/c/{group.id}/s/{group.scene}/map"
    near = player.get(card, params={"chosen": seat.character, "x": 8, "y": 8}).text
    assert ">5 m<" in near  # 3 across and 4 down
    assert "/play/move_to" in near
    far = player.get(card, params={"chosen": seat.character, "x": 205, "y": 4}).text
    assert "Too far" in far
    assert "/play/move_to" not in far
    other = player.get(card, params={"chosen": group.players[1].character, "x": 8, "y": 8}).text
    assert "/play/" not in other


def test_a_doctor_who_taps_a_far_patient_is_offered_to_close_in_and_then_to_heal(site):
    group, _ = on_a_map(site.club, "orion", mode="live")
    patient, doctor = group.players
    group.director.play(
        "set_value", subject=patient.character, path="sheet.damage", value="3", reason="Hurt"
    )
    group.director.play("set_position", subject=patient.character, x=11, y=7)
    while not doctor.fight.fighter(doctor.character).on_turn:
        group.director.play(
            "pass", actor=next(f.actor.id for f in doctor.fight.fighters if f.on_turn)
        )
    player, aimed = site.visitor(doctor.account), {"target": patient.character}
    card = f"/c/{group.id}/s/{group.scene}/map"
    far = player.get(card, params={"chosen": doctor.character} | aimed).text
    assert far.index("Close in") < far.index("/play/heal")
    assert "x=10.0&amp;y=7.0" in far  # from x = 5, to a step short of the patient
    about = {"scene": group.scene, "actor": doctor.character}
    form = player.get(f"/c/{group.id}/play/heal", params=about | aimed).text
    assert f"towards={patient.character}" in form

    group.director.play("set_position", subject=doctor.character, x=10, y=7)
    near = player.get(card, params={"chosen": doctor.character} | aimed).text
    assert "/play/heal" in near
    assert "Close in" not in near


@pytest.mark.parametrize("game", ["orion", "galactica"])
def test_the_form_of_a_move_to_a_point_asks_for_metres(site, game):
    group, _, address = directing(site, game=game)
    assert (
        "x (metres from the left)"
        in site.visitor(group.director.account).get(address % "move_to").text
    )


@pytest.mark.parametrize("game", ["orion", "galactica"])
def test_closing_in_on_an_enemy_out_of_range_goes_as_far_as_is_free(site, game):
    group, (foe,) = on_a_map(site.club, game)
    group.director.play("set_map", width=900, height=20)
    group.director.play("set_position", subject=foe, x=800, y=4)
    seat = group.players[0]
    choice = seat.reader().maps.choice(group.scene, [seat.character], foe, None)
    closing = choice.offers[0]
    seat.play(closing.kind, **closing.fields)
    _, goal = seat.fight.fighter(seat.character).path
    assert (goal.x, goal.y) == (5 + choice.stride.free, 4)
