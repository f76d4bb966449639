"""The battle map under a finger, a mouse and a keyboard."""

import pytest
from playwright.sync_api import expect

from tests.support import maps
from tests.support.browser import PHONE, assert_accessible
from tests.support.maps import board, on_a_map, on_screen, slide, tap_ground, token

TOUCH = {"size": PHONE, "has_touch": True, "is_mobile": True}


def at_the_map(people, seat, **options):
    page = people.at_scene(seat, **TOUCH | options)
    page.locator("#panes").get_by_text("Map").tap()
    expect(page.locator("#map-canvas .token").first).to_be_visible()
    return page


def press(page, name, within="#map-card"):
    page.locator(within).get_by_text(name, exact=True).tap()


def middle(element):
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def place_of(group, actor):
    point = board(group.director).token(actor).position
    return point.x, point.y


def test_a_player_declares_a_move_that_the_others_see_and_then_attacks(people):
    group, (foe,) = on_a_map(people.club, "orion")
    first, second = group.players
    page, other = at_the_map(people, first), at_the_map(people, second)
    token(page, first.character).tap()
    expect(page.locator("#map-canvas path.reach")).to_have_count(1)
    tap_ground(page, 9, 1)
    expect(page.locator("#map-card .map-facts b")).to_have_text("5 m")  # 4 across and 3 up
    assert_accessible(page)
    press(page, "Declare: go here")
    expect(other.locator("#map-canvas path.arrow")).to_have_count(1)
    expect(page.locator("#map-card")).to_be_empty()

    second.play("pass")
    group.director.play("pass", actor=foe)
    group.director.play("resolve_round")
    assert place_of(group, first.character) == pytest.approx((9, 1), abs=0.2)
    other.get_by_title("Last moves").tap()
    expect(other.locator("#map-canvas path.trail")).to_have_count(1)
    expect(other.locator("#map-canvas path.arrow")).to_have_count(0)

    token(page, foe).tap()
    expect(page.locator("#map-card .map-facts")).to_contain_text("3 m")
    expect(page.locator("#map-card .map-facts")).to_contain_text("%")
    press(page, "Attack")
    expect(page.locator("#story")).to_be_visible()
    assert "Pirata 1" in first.fight.fighter(first.character).declared[0]


def test_fingers_scroll_the_page_until_they_zoom_and_an_update_keeps_the_view(people):
    group, (foe,) = on_a_map(people.club, pictured=True)
    page = at_the_map(people, group.players[0])
    page.get_by_text("The map as a list").tap()
    picture = page.locator("#map-canvas .leaflet-image-layer")
    slide(page, ((250, 250), (250, 130)))
    page.wait_for_function("() => scrollY > 50")
    page.evaluate("scrollTo(0, 0)")

    slide(page, ((150, 200), (90, 200)), ((210, 200), (270, 200)))
    page.wait_for_timeout(400)
    zoomed = picture.bounding_box()
    assert zoomed["width"] > 2 * PHONE["width"]
    slide(page, ((150, 240), (230, 240)))
    page.wait_for_timeout(400)
    panned = picture.bounding_box()
    assert panned["x"] > zoomed["x"] + 40

    group.director.play("set_position", subject=foe, x=14, y=10)
    expect(token(page, foe)).to_have_attribute("data-at", "[14.0, 10.0]")
    assert picture.bounding_box() == pytest.approx(panned, abs=1)


@pytest.mark.parametrize("game", ["galactica", "orion"])
def test_a_round_of_six_npcs_with_a_new_target_takes_five_taps_on_a_phone(people, game):
    group, foes = on_a_map(people.club, game, 6)
    first, second = group.players
    for seat in group.players:
        seat.play("pass")
    for foe in foes:
        group.director.play("attack", actor=foe, target=first.character)
    page = people.at_scene(group.director, **TOUCH)
    page.evaluate(
        "() => addEventListener('click', () => window.taps = (window.taps ?? 0) + 1, true)"
    )

    page.locator("#panes").get_by_text("Map").tap()
    press(page, "All enemies", "#map-directing")
    token(page, second.character).tap()
    press(page, "All attack")
    expect(page.locator("#story")).to_be_visible()
    name = board(second).token(second.character).name
    assert all(name in group.director.fight.fighter(foe).declared[0] for foe in foes)
    page.locator("#banner .primary").tap()

    expect(page.locator("#entries .line", has_text=name).last).to_be_attached()
    page.wait_for_function("() => !document.querySelector('#duty-resolve-None')")
    assert page.evaluate("taps") == 5


def test_the_director_lays_a_picture_scales_it_hides_a_part_and_shows_it(people):
    group = people.club.campaign()
    group.start_fight(group.npc("Marine", "bruno"))
    player = people.at_scene(group.players[0])
    assert player.evaluate("typeof L") == "undefined"  # no map, no Leaflet
    page = people.at_scene(group.director, **TOUCH)
    press(page, "Fight", "#panes")
    press(page, "Set a map", "#directing")
    page.get_by_label("Upload a picture").check()
    file = {"name": "deck.png", "mimeType": "image/png", "buffer": maps.floor_plan()}
    page.locator("#dialog [type=file]").set_input_files(file)
    page.get_by_label("Width (m)").fill("15")
    assert_accessible(page)
    press(page, "Save", "#dialog")
    expect(page.locator("#map-canvas .token").first).to_be_visible()

    page.get_by_label("Map options").tap()
    press(page, "Set the scale", "#map-menu")
    tap_ground(page, 1, 9)
    tap_ground(page, 11, 9)
    press(page, "Next", "#map-drawing")
    page.get_by_label("How many metres").fill("20")
    press(page, "Save", "#dialog")
    expect(page.locator("#dialog")).to_be_hidden()
    assert board(group.director).terrain.width == pytest.approx(30, abs=0.4)
    expect(page.locator("[data-plan*='\"width\": 15']")).to_have_count(0)

    press(page, "Area", "#map-directing")
    tap_ground(page, 19, 3)
    tap_ground(page, 29, 7)
    press(page, "Next", "#map-drawing")
    page.get_by_role("textbox", name="Name").fill("<b>Vault")
    expect(page.get_by_label("Hide from the players")).to_be_checked()
    press(page, "Save", "#dialog")
    expect(page.locator("#map-canvas .area-name")).to_have_text("<b>Vault")
    expect(player.locator("#map-side")).to_have_count(0)
    press(page, "Show the map", "#map-unshown")
    expect(player.locator("#map-canvas .leaflet-image-layer")).to_be_visible()
    assert "Vault" not in player.content()

    tap_ground(page, 21, 5)
    press(page, "Reveal, with whoever is in it")
    expect(player.locator("#map-canvas .area-name")).to_have_text("<b>Vault")
    group.director.play("end_fight")
    expect(player.locator("#map-side")).to_have_count(0)
    expect(page.locator("#story")).to_be_visible()
    people.expected.append("404")  # a card that was asked for as the fight ended


def test_the_director_drags_several_tokens_and_reveals_them(people):
    group, foes = on_a_map(people.club, enemies=2)
    for foe in foes:
        group.director.play("set_secrecy", subject=foe, secrecy="hidden")
    page, player = at_the_map(people, group.director), at_the_map(people, group.players[0])
    for foe in foes:
        token(page, foe).tap()
    expect(page.locator("#map-card")).to_contain_text("2 chosen")
    slide(page, (middle(token(page, foes[0])), on_screen(page, 20, 10)))
    expect(page.locator("#map-card")).to_be_empty()
    assert place_of(group, foes[1]) == pytest.approx((20, 13), abs=0.5)
    expect(player.locator("#map-canvas .token")).to_have_count(2)

    press(page, "All enemies", "#map-directing")
    press(page, "Reveal")
    expect(player.locator("#map-canvas .token")).to_have_count(4)


def test_the_list_moves_a_character_by_keyboard_alone(people):
    group, _ = on_a_map(people.club, "orion")
    group.director.play("draw_area", name="Crates", corners=maps.corners(6, 6, 10, 10))
    seat = group.players[0]
    page = people.at_scene(seat)
    story, drawn = (page.locator(each).bounding_box() for each in ("#story", "#map-canvas"))
    assert drawn["x"] > story["x"] + story["width"]  # beside the scene
    expect(page.locator("#map-canvas .token").first).to_be_visible()
    page.get_by_text("The map as a list").focus()
    for key in ("Enter", "Tab", "Space", "Tab", "End", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#map-card")).to_be_focused()
    expect(page.locator("#map-card")).to_contain_text("Crates")
    assert_accessible(page)
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#map-card")).to_be_empty()
    goal = board(seat).paths[0].points[-1]
    assert (goal.x, goal.y) == (8, 8)


def test_a_player_who_was_aiming_taps_their_own_token_and_moves_instead(people):
    group, (foe,) = on_a_map(people.club, "orion")
    page = at_the_map(people, group.players[0])
    token(page, foe).tap()
    expect(page.locator("#map-card .map-facts")).to_contain_text("%")
    token(page, group.players[0].character).tap()
    expect(page.locator("#map-card .map-facts")).not_to_contain_text("%")
    tap_ground(page, 9, 1)
    expect(page.locator("#map-card")).to_contain_text("Declare: go here")


def test_the_banner_s_move_opens_the_map_with_the_token_chosen(people):
    group, _ = on_a_map(people.club, "orion")
    page = people.at_scene(group.players[0], **TOUCH)
    press(page, "More", "#banner")
    press(page, "Move on the map", "#banner")
    expect(page.locator("#map-card")).to_contain_text("Tap where to go")
    tap_ground(page, 9, 1)
    expect(page.locator("#map-card")).to_contain_text("Declare: go here")
