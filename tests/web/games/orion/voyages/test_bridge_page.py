import re

import pytest

from tests.support.orion_crew import Reader
from tirada.games.orion.game import GAME

VOYAGE_COMMANDS = [
    kind
    for kind, model in GAME.command_types.items()
    if ".voyages." in model.__module__ and kind != "attack"
]


def test_a_director_with_nothing_gives_the_players_a_sector_and_a_ship_in_three_taps(site, club):
    group = club.campaign("orion")
    bridge = f"/c/{group.id}/orion/ship"
    assert "There is no ship yet" in Reader(site, group.players[0], bridge).text
    Reader(site, group.director, bridge).tap("Generate a sector").tap("Give a crew").send()
    ship = group.players[0].reader().boards["ships"].ships[0]
    assert [member.actor for member in ship.crew] == [seat.character for seat in group.players]
    assert ship.planet


def test_the_players_ship_is_neither_an_npc_nor_a_speaker(site, crew):
    cast = Reader(site, crew.ada, f"/c/{crew.group.id}/characters")
    assert cast.text.index("Paloma") < cast.text.index("NPC")
    assert "NPC" not in cast.tap("Paloma").text
    pirate = crew.meet_pirate()
    speakers = re.search(
        r'name="speaker".*?</select>', Reader(site, crew.director, crew.scene).html, re.S
    )[0]
    assert pirate in speakers
    assert crew.ship.id not in speakers


def test_the_crew_changes_posts_and_uses_the_purse(site, crew):
    ada = Reader(site, crew.ada, crew.bridge).tap("Change").send(post="navigator")
    assert "Ada Navigator" in ada.text
    assert (
        "Ada pays into the purse of Paloma" in ada.tap("Deposit or withdraw").send(amount="60").text
    )
    assert crew.ship.purse == 2060


def test_the_crew_gives_up_cargo_and_switches_between_its_vehicles(site, crew):
    crew.director.play("change_cargo", ship=crew.ship.id, good="scrap", tons=5, reason="Found")
    crew.director.play("launch_ship", name="Banger", model="ground_car", crew=[crew.ada.character])
    ada = Reader(site, crew.ada, crew.bridge).tap("Jettison").send(tons="2")
    assert crew.ship.hold.now == 3
    assert "Machine Gun" in ada.tap("Banger").text


def test_a_fight_on_foot_keeps_only_its_fighters_from_the_ship(site, crew):
    crew.director.play("start_fight", party=[crew.ada.character], enemies=[crew.group.npc("Thug")])
    ada, bo = (Reader(site, seat, crew.market) for seat in (crew.ada, crew.bo))
    assert "Back to the fight" in ada.text
    assert not any("/play/" in address for address in ada.addresses)
    assert "Buy Grain" in bo.text


def test_somebody_left_ashore_can_look_but_is_offered_nothing(site, crew):
    guest = crew.group.join("gorr")
    for page in (crew.bridge, crew.market, crew.map):
        assert not any("/play/" in address for address in Reader(site, guest, page).addresses)
    Reader(site, crew.director, crew.bridge).tap("Sign on").send()
    assert guest.character in [member.actor for member in crew.ship.crew]


@pytest.mark.parametrize("secrecy", ["numbers", "hidden"])
def test_a_secret_ship_changes_nothing_on_a_players_pages(site, crew, secrecy):
    def read(query=""):
        pages = (crew.bridge, crew.market, crew.map)
        return [Reader(site, crew.ada, page + query).text for page in pages]

    before = read()
    crew.director.play("add_from_shelf", model="vehicles/freighter", secrecy=secrecy)
    secret = crew.director.reader().boards["ships"].ships[-1].id
    crew.director.play("place_ship", ship=secret, planet="Near")
    crew.director.play("grant_ship_credits", ship=secret, amount=500, reason="Ransom")
    assert read() == read(f"?ship={secret}") == before


def test_a_campaign_of_another_game_has_no_ship_pages(site, club):
    group = club.campaign("galactica")
    assert site.visitor(group.director.account).get(f"/c/{group.id}/orion/ship").status_code == 404


def test_every_command_of_a_voyage_is_offered_somewhere(site, crew):
    found = set()

    def look(seat, *pages):
        for page in pages:
            reader = Reader(site, seat, page)
            found.update(re.findall(r"/play/(\w+)", " ".join(reader.addresses)))

    planets = [f"{crew.map}/{each.id}" for each in crew.ada.reader().boards["map"].planets]
    crew.director.play("change_cargo", ship=crew.ship.id, good="scrap", tons=2, reason="Found")
    crew.dice.load(3, 2, 2)
    crew.ada.play("seek_offer", good="grain", deal="buy")
    crew.set(hull=10, fuel=8, days_ahead=2)
    look(crew.ada, crew.market)
    crew.set(purse=0)
    look(crew.ada, crew.bridge, crew.market, crew.map, *planets)
    look(crew.director, crew.bridge, crew.map, *planets)
    crew.dice.load(1, 1, 4, 2)
    crew.ada.play("jump", destination="Near")
    look(crew.ada, crew.map)
    crew.director.play("set_fault", ship=crew.ship.id, system="sensors", broken=False, reason="Ok")
    look(crew.ada, crew.map)
    crew.meet_pirate()
    crew.director.play("set_map")
    crew.set(screens=1)
    crew.ada.play("pass")
    look(crew.bo, crew.scene)
    look(crew.director, f"{crew.scene}/map?chosen={crew.ship.id}&x=1&y=1")
    assert set(VOYAGE_COMMANDS) - found == set()


@pytest.mark.parametrize("language", ["es", "en"])
def test_every_form_of_a_voyage_has_words_for_its_fields_and_choices(site, crew, language):
    crew.meet_pirate()
    director = Reader(site, crew.director, crew.bridge, language)
    for kind in VOYAGE_COMMANDS:
        text = director.open(f"/c/{crew.group.id}/play/{kind}?scene={crew.group.scene}").text
        assert not re.findall(r"\w+_\w+|\w+\.\w+\.\w+", text), kind
        options = re.findall(r'value="([a-z_]+)"[^>]*>(?:<span>)?([^<]*)<', director.html)
        assert [value for value, label in options if value == label] == [], kind
