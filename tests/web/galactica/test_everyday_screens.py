"""The banner, the orders and the journal of a fight, as its people find them."""

import re
from html import unescape

from tests.support.galactica_pages import form_values, give_turn, npc_with, seat_with, send, words
from tests.support.galactica_table import shooter


def scene_of(site, seat):
    return site.visitor(seat.account).get(f"/c/{seat.group.id}/s/{seat.group.scene}").text


def test_a_prompt_shows_its_odds_unless_the_campaign_hides_them(club, site):
    group = club.campaign(sheets=())
    ana = seat_with(group, shooter())
    roll = {"attribute": "agility", "skill": "guns", "difficulty": 11}
    group.director.play("request_roll", subjects=[ana.character], **roll)
    assert "0 8% 1 22%" in words(scene_of(site, ana))
    group.director.do("edit_campaign", title="No odds", show_odds=False)
    assert "8%" not in words(scene_of(site, ana))


def test_the_director_attacks_with_a_pnj_in_one_tap(club, site):
    group = club.campaign(sheets=())
    seat_with(group, shooter())
    foe = npc_with(group, shooter(), "Brute")
    group.start_fight(foe)
    give_turn(group, foe)
    address = re.search(r'action="([^"]*/play/attack[^"]*)"', scene_of(site, group.director))[1]
    site.visitor(group.director.account).submit(unescape(address))
    assert "Brute attacks Ana (Pistol)" in words(scene_of(site, group.director))


def test_many_initiative_rolls_are_listed_as_one_from_the_highest_down(club, site):
    group = club.campaign(sheets=())
    seat_with(group, shooter())
    foes = [npc_with(group, shooter(), name) for name in ("Brute", "Crook")]
    club.dice.load(2, 2, 1, 1, 6, 6)
    group.start_fight(*foes)
    assert "Initiative 12 · Crook 4 · Ana 2 · Brute" in words(scene_of(site, group.director))


def test_orders_leave_out_what_cannot_apply_and_keep_it_when_saved(club, site):
    group = club.campaign(sheets=())
    ana = seat_with(group, shooter())
    ana.play("give_orders", orders={"reroll": "ask"})
    browser = site.visitor(ana.account)
    page = browser.get(f"/c/{group.id}/play/give_orders?actor={ana.character}")
    assert "Lady Luck" not in words(page.text)
    assert "NPC" not in words(page.text)
    assert form_values(page, "form-give_orders")["orders.defense"] == ["innate"]
    send(browser, page, "form-give_orders", **{"orders.defense": "dodge"})
    orders = ana.picture().character(ana.character).orders
    assert (orders["defense"], orders["reroll"]) == ("dodge", "ask")
