"""Gear, créditos and experience."""

import pytest

from tests.support.orion_people import BOOK, Table, sheet
from tests.support.tabletop import DIRECTOR, player
from tirada.games.orion.gear.belongings import MOST_ITEMS
from tirada.games.orion.play import profiles
from tirada.games.orion.sheets import creation
from tirada.games.orion.sheets.sheet import Item


@pytest.fixture
def table():
    return Table()


def gear(table, actor):
    return {item.key: item.count for item in table[actor].sheet.gear}


def test_buying_takes_a_price_within_the_span(table):
    assert table.refusal("buy_item", actor="gorr", item="Maza", price=16) == "wrong_price"
    assert table.refusal("buy_item", actor="gorr", item="rifle laser") == "cannot_pay"
    table.give("buy_item", actor="gorr", item="Maza", price=15, count=2)
    assert (table.bookings, gear(table, "gorr")["Maza"]) == ([("gorr", -30, 150)], 2)


def test_defence_follows_the_armor_that_is_worn(table):
    table.give("buy_item", actor="gorr", item="armors/light_advanced")
    assert table.defense("gorr") == 6
    table.give("equip_item", actor="gorr", item="chaleco")
    assert table.defense("gorr") == 5
    table.give("give_item", actor="gorr", item="chaleco", recipient="ysa")
    assert (table.defense("gorr"), table.defense("ysa")) == (3, 6)


def test_the_weapon_last_equipped_is_the_usual_one(table):
    table.give("buy_item", actor="gorr", item="Látigo")
    table.give("equip_item", actor="gorr", item="Látigo")
    assert profiles.arms(BOOK, table["gorr"])[0].damage == 1


def test_free_text_is_free_but_only_the_director_hands_out_wares(table):
    table.give("gain_item", actor="ysa", name="Mapa estelar", count=3)
    table.give("drop_item", actor="ysa", item="mapa estelar", count=2)
    assert gear(table, "ysa")["Mapa estelar"] == 1
    assert table.refusal("drop_item", actor="ysa", item="Mapa estelar", count=2) == "not_that_many"
    assert table.refusal("gain_item", actor="ysa", name="Lanzacohetes") == "must_be_bought"
    table.give("gain_item", by=DIRECTOR, actor="ysa", item="weapons/rocket_launcher")
    assert "weapons/rocket_launcher" in gear(table, "ysa")


def test_only_the_fallen_are_looted(table):
    assert table.refusal("loot", actor="ysa", target="thug") == "cannot_loot"
    table.give("deal_damage", subjects=["thug"], amount=6, reason="trampa")
    table.give("loot", actor="ysa", target="thug")
    assert table.bookings == [("thug", -30, 0), ("ysa", 30, 80)]
    assert (gear(table, "thug"), gear(table, "ysa")["weapons/knife"]) == ({}, 1)


def test_every_change_of_credits_has_its_ledger_line(table):
    table.give("pay", actor="gorr", recipient="ysa", amount=80, motive="la cura")
    assert table.bookings == [("gorr", -80, 100), ("ysa", 80, 130)]
    table.give("grant_credits", subject="gorr", amount=-40, reason="multa")
    assert table.bookings == [("gorr", -40, 60)]
    table.set("gorr", "sheet.credits", 500)
    assert table.bookings == [("gorr", 440, 500)]


def test_it_is_the_director_who_hands_over_starting_money(table):
    table.seat("ana", sheet())
    assert table.refusal("grant_starting_money", player("ana"), subject="ana") == "director_only"
    table.give("grant_starting_money", [4], by=DIRECTOR, subject="ana")
    assert table.bookings == [("ana", 400, 400)]
    table.give("grant_starting_money", by=DIRECTOR, subject="ana", amount=100)
    assert "has_starting_money" in table.codes


def test_the_shop_buys_back_at_half_its_lowest_price(table):
    table.give("buy_item", actor="gorr", item="Maza", price=15, count=2)  # 8 to 15
    table.give("sell_item", actor="gorr", item="Maza")
    assert (table.bookings, gear(table, "gorr")["Maza"]) == ([("gorr", 4, 154)], 1)
    assert table.refusal("sell_item", actor="gorr", item="Maza", count=2) == "not_that_many"
    table.give("gain_item", actor="gorr", name="Corona de Antares")
    assert table.refusal("sell_item", actor="gorr", item="Corona de Antares") == "no_resale"
    table.start("gorr", "thug")
    assert table.refusal("sell_item", actor="gorr", item="Maza") == "not_in_a_fight"


def test_closing_a_chapter_awards_experience_and_resets_hero_points(table):
    table.set("gorr", "sheet.hero_points", 0)
    table.give("close_chapter", experience=4)
    assert (table["gorr"].sheet.experience, table["gorr"].sheet.hero_points) == (4, 3)
    assert (table["thug"].sheet.experience, table.world.clock.chapter) == (0, 2)


def test_experience_buys_levels_and_points_and_the_sheet_stays_legal(table):
    table.set("gorr", "sheet.experience", 40)
    table.set("gorr", "sheet.damage", 5)
    table.give("raise_skill", actor="gorr", skill="brawl")
    table.give("raise_skill", actor="gorr", skill="Oficio", topic="Cocina")
    table.give("raise_attribute", actor="gorr", attribute="strong")
    gorr = table["gorr"]
    assert (gorr.sheet.experience, gorr.life) == (40 - 6 - 2 - 30, 15 - 5)
    assert creation.check_sheet(BOOK, gorr.sheet).valid
    assert table.refusal("raise_skill", actor="gorr", skill="brawl") == "lacks_experience"


def test_experience_can_be_spent_by_whoever_ended_the_chapter_unconscious(table):
    table.set("gorr", "sheet.experience", 6)
    table.set("gorr", "sheet.damage", 12)
    assert table["gorr"].is_down
    table.give("raise_skill", actor="gorr", skill="brawl")
    assert table["gorr"].sheet.experience == 0


def test_what_experience_cannot_buy(table):
    table.seat("ana", sheet(scores=(6, 1, 1), skills={"brawl": 5}, race="human", experience=99))
    assert table.refusal("raise_skill", actor="ana", skill="brawl") == "at_the_top"
    assert table.refusal("raise_attribute", actor="ana", attribute="strong") == "at_the_top"
    assert table.refusal("raise_attribute", actor="ana", attribute="psychic") == "no_psychics"
    assert table.refusal("raise_skill", actor="ana", skill="Malabares") == "new_skill"


def test_a_point_of_psychic_brings_one_power(table):
    table.seat("ana", sheet(race="trilarian", experience=6))
    table.give("raise_attribute", actor="ana", attribute="psychic")
    table.give("learn_power", actor="ana", power="Estasis")
    assert table["ana"].sheet.powers == ["stasis"]
    assert table.refusal("learn_power", actor="ana", power="mirage") == "no_room_for_power"


def test_the_house_sets_what_the_shop_pays():
    table = Table(resale_percent=80)
    table.give("sell_item", actor="gorr", item="Coraza")  # it costs 100
    assert table.bookings == [("gorr", 80, 260)]


def test_a_full_list_of_gear_still_takes_more_of_what_it_has(table):
    full = table["ysa"].model_copy(deep=True)
    full.sheet.gear = [Item(name=f"Trasto {number}") for number in range(MOST_ITEMS)]
    table.put(full)
    table.give("gain_item", actor="ysa", name="Trasto 0")
    assert gear(table, "ysa")["Trasto 0"] == 2
    assert table.refusal("gain_item", actor="ysa", name="Otro") == "too_much_gear"
