import html
import re

import pytest
from starlette.datastructures import FormData

from tests.support.orion_pages import form_of, plain
from tests.support.orion_people import COMMANDS
from tirada.text import LANGUAGES
from tirada.web.forms.command_form import CommandForm

KINDS = {command.model_fields["kind"].default for command in COMMANDS}


@pytest.fixture
def group(club):
    return club.campaign("orion")


def page(site, seat, path):
    response = site.visitor(seat.account).get(f"/c/{seat.group.id}{path}")
    assert response.status_code == 200, response.text
    return response.text


def addresses(text, kind):
    return [html.unescape(each) for each in re.findall(rf'"([^"]*/play/{kind}\?[^"]*)"', text)]


def sheet(seat):
    return seat.reader().actors.sheet(seat.character)


def fell(group, actor):
    group.director.play(
        "deal_damage", subjects=[actor], amount=99, reason="Vacuum", allow_hero_point=False
    )


def test_every_command_for_people_is_offered_somewhere(site, group):
    gorr, ysa = group.players
    version = group.director.reader().rules.version
    group.director.do("change_rules", version=version, settings={"stop_bleeding": True})
    eli = group.join()
    psychic = {"name": "Eli", "strong": 1, "smart": 1, "quick": 1, "psychic": 3}
    eli.character = eli.do("save_character", sheet=psychic | {"powers": ["foresight"]})
    group.director.do("accept_sheet", character=eli.character)
    for _ in range(3):
        group.director.play("close_chapter", experience=4)
    fell(group, group.npc("Body", "gorr"))
    for name in ("Guards", "Clerks"):
        group.director.play("add_mooks", name=name)
    gorr.play("buy_item", item="weapons/musket")
    fell(group, group.join("gorr").character)
    places = ("/characters/", "/orion/shop/", "/orion/improve/")
    pages = [page(site, seat, each + seat.character) for seat in (ysa, eli) for each in places]
    pages.append(page(site, group.director, f"/s/{group.scene}"))
    group.club.dice.load(6, 4, 3, 2, 1)
    pirate = group.npc("Pirate", "gorr")
    group.start_fight(pirate)
    group.director.play("set_map")
    pages += [page(site, gorr, f"/s/{group.scene}"), page(site, group.director, "/tools")]
    pages.append(page(site, gorr, f"/s/{group.scene}/map?chosen={gorr.character}&x=15&y=10"))
    gorr.play("attack", target=pirate, weapon="weapons/musket")
    pages.append(page(site, gorr, f"/s/{group.scene}"))
    assert KINDS - set(re.findall(r"/play/(\w+)", "".join(pages))) == set()


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_form_opens_with_its_fields_and_choices_in_words(site, group, language):
    reader = group.director.reader(language)
    for kind in KINDS:
        assert form_of(site, group.director, kind, language).changed().values
        for field in CommandForm(reader, reader.game.command_type(kind), FormData(), {}).fields():
            assert not [each for each in field.choices if each.label == each.id.lower()], kind


def test_anothers_sheet_can_be_read_but_not_rolled(site, group):
    gorr, ysa = group.players
    text = page(site, ysa, f"/characters/{gorr.character}")
    assert "Melee Weapons level 2 + Strong +6" in plain(text)
    assert "/play/" not in text


def test_the_sheet_explains_armor_that_is_too_heavy(site, group):
    ysa = group.players[1]
    group.director.play("gain_item", actor=ysa.character, item="armors/heavy_primitive")
    text = plain(page(site, ysa, f"/characters/{ysa.character}"))
    assert "needs Strong 3: Quick drops from 1 to 0" in text


def test_the_shop_sells_what_the_buyer_can_pay_for(site, group):
    ysa = group.players[1]
    offered = addresses(page(site, ysa, f"/orion/shop/{ysa.character}"), "buy_item")
    assert not [address for address in offered if "laser" in address]
    musket = next(address for address in offered if "musket" in address)
    response = site.visitor(ysa.account).submit(musket)
    assert response.headers["location"].endswith(f"/orion/shop/{ysa.character}")
    assert (sheet(ysa).credits, sheet(ysa).gear[-1].row) == (0, "weapons/musket")


@pytest.mark.parametrize("place", ["shop/", "improve/", "build?character="])
def test_nobody_spends_for_another_players_character(site, group, place):
    gorr, ysa = group.players
    response = site.visitor(ysa.account).get(f"/c/{group.id}/orion/{place}{gorr.character}")
    assert response.status_code == 403


def test_experience_buys_only_what_it_covers(site, group):
    gorr = group.players[0]
    group.director.play("close_chapter", experience=4)
    text = page(site, gorr, f"/orion/improve/{gorr.character}")
    skills = {address.rpartition("=")[2]: address for address in addresses(text, "raise_skill")}
    assert ("melee" in skills, addresses(text, "raise_attribute")) == (False, [])
    site.visitor(gorr.account).submit(skills["survival"])
    assert (sheet(gorr).level(gorr.reader().book, "survival"), sheet(gorr).experience) == (2, 0)


def test_a_looter_chooses_what_to_take_from_a_body(site, group):
    gorr, body = group.players[0], group.npc("Body", "ysa", "numbers")
    assert gorr.reader().choices("spoils") == []
    fell(group, body)
    form = form_of(site, gorr, "loot")
    _, _pistol, _screen, medkit = form.values["items"]
    form.send(items=["", medkit], take_credits="false")
    assert ([item.row for item in sheet(gorr).gear[2:]], sheet(gorr).credits) == (
        ["gear/medkit"],
        180,
    )
    assert len(group.director.reader().actors.sheet(body).gear) == 2


def test_goals_are_edited_from_those_on_the_sheet(site, group):
    gorr = group.players[0]
    gorr.play("set_goals", goals=["Go home"])
    form = form_of(site, gorr, "set_goals")
    assert form.values["goals"] == ["Go home", "", ""]
    form.send(goals=["Go home", "", "Get rich"])
    assert sheet(gorr).goals == ["Go home", "Get rich"]


def test_one_button_counts_for_all_the_dying(site, group):
    for each in group.players:
        fell(group, each.character)
    scene = page(site, group.director, f"/s/{group.scene}")
    assert scene.count("count rounds") == 1
    assert "Gorr (3) and Ysa" in scene


def test_the_director_is_reminded_to_count_for_the_dying_and_then_to_rule(site, group):
    gorr, scene = group.players[0], f"/s/{group.scene}"
    fell(group, gorr.character)
    assert "Gorr is dying (3 rounds left)" in page(site, group.director, scene)
    assert not addresses(page(site, gorr, scene), "pass_rounds")
    group.director.play("pass_rounds", rounds=3)
    [ruling] = addresses(page(site, group.director, scene), "decide_death")
    site.visitor(group.director.account).submit(ruling, ruling="spared")
    assert gorr.reader().actors.known(gorr.character).fate == "stable"
    assert not addresses(page(site, group.director, scene), "decide_death")


def test_the_ledger_opens_with_the_credits_on_the_sheet(group):
    gorr = group.players[0]
    [line] = gorr.reader().journal.ledger(gorr.character)
    assert (line.booking.amount, line.booking.balance) == (180, 180)


def test_an_item_goes_to_somebody_else_and_a_payment_to_the_director(site, group):
    gorr, ysa = group.players
    form_of(site, gorr, "give_item", item="Hacha").send()
    form_of(site, gorr, "pay").send(amount=30)
    assert (sheet(ysa).gear[-1].name, sheet(ysa).credits, sheet(gorr).credits) == ("Hacha", 50, 150)


def test_out_of_a_fight_only_a_doctor_is_called_to_the_dying(site, group):
    (gorr, ysa), scene = group.players, f"/s/{group.scene}"
    bystander = group.join("gorr")
    fell(group, gorr.character)
    assert "Gorr is dying: treat them" in page(site, ysa, scene)
    assert not addresses(page(site, bystander, scene), "heal")


def test_one_who_falls_again_after_the_days_treatment_is_left_to_the_director(site, group):
    (gorr, ysa), scene = group.players, f"/s/{group.scene}"
    fell(group, gorr.character)
    group.club.dice.load(3, 3, 2)
    ysa.play("heal", target=gorr.character, tier="light")
    group.start_fight(group.npc("Pirate"))
    fell(group, gorr.character)
    assert "it will take more than Medicine" in page(site, gorr, scene)
    form = form_of(site, ysa, "heal").text
    assert ("Only the Director can make an exception" in form, "%" in form) == (True, False)
    [mercy] = addresses(page(site, group.director, scene), "decide_death")
    site.visitor(group.director.account).submit(mercy)
    assert gorr.reader().actors.known(gorr.character).fate == "stable"


def test_players_are_told_when_an_npc_with_hidden_numbers_looks_worse(site, group):
    pirate = group.npc("Pirate", "gorr", "numbers")
    for amount in (1, 1, 5):
        group.director.play("deal_damage", subjects=[pirate], amount=amount, reason="Fire")
    text = plain(page(site, group.players[0], f"/s/{group.scene}"))
    assert re.findall(r"Pirate is ([\w ]+), but still standing", text) == ["hurt", "badly hurt"]
    assert "5/12" not in text


def test_the_shelf_says_how_tough_each_model_is_and_that_mooks_come_in_groups(site, group):
    form = form_of(site, group.director, "add_from_shelf")
    assert "Standing 6 Defence 6" in form.text
    assert "How many groups of 6" in form.text
    freighter = form.changed(model="vehicles/freighter")
    assert "Hull 15" in freighter.text
    assert "groups of" not in freighter.text
    freighter.send()
    assert group.director.reader().actors.cast[-1].name == "Freighter"


def test_experience_that_only_covers_a_new_skill_leads_to_them(site, group):
    veteran = group.players[0]
    for experience, is_led in ((2, True), (2, False)):
        group.director.play("close_chapter", experience=experience)
        text = page(site, veteran, f"/orion/improve/{veteran.character}")
        assert ('href="#new_skills"' in text) == is_led


def test_a_body_is_left_behind_after_a_day(site, group):
    gorr = group.players[0]
    group.director.play("advance_time", hours=48)
    fell(group, group.npc("Body", "gorr"))
    assert addresses(page(site, gorr, f"/characters/{gorr.character}"), "loot")
    group.director.play("advance_time", hours=24)
    assert not addresses(page(site, gorr, f"/characters/{gorr.character}"), "loot")


def test_stopping_the_bleeding_is_not_offered_while_it_does_nothing(site, group):
    gorr, ysa = group.players
    fell(group, ysa.character)
    assert not addresses(page(site, gorr, f"/characters/{gorr.character}"), "stop_bleeding")
