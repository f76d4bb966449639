import html
import re

import pytest
from limits import parse


def figures(page):
    return dict(re.findall(r"<dt>(.*?)</dt><dd>(.*?)</dd>", html.unescape(page.text)))


def test_dice_give_their_mean_the_chance_of_a_target_and_a_table(site):
    page = site.visitor().get("/odds", params={"dice": "2d6", "target": 10})
    assert figures(page) == {"10 or more": "17%", "Average": "7.0"}  # 6 ways in 36
    rows = re.findall(
        r'row">(\d+)</th><td class="number">(.*?)</td><td class="number">(.*?)<', page.text
    )
    assert [total for total, *_ in rows] == [str(total) for total in range(2, 13)]
    assert rows[5] == ("7", "16.7%", "58.3%")  # 6 and 21 ways
    assert page.text.count('<rect class="lit"') == 3


def test_what_is_rare_never_reads_as_impossible(site):
    page = site.visitor(language="es").get("/odds?dice=6d6")
    assert '36</th><td class="number">&lt;0,1\u00a0%<' in page.text


def test_a_galactica_check_fails_on_a_fumble_whatever_its_total(site):
    # Three d2 always reach 3, and are all ones once in 8.
    check = {"game": "galactica", "attribute": "d2", "skill": "d2", "asset": "d2"}
    shown = figures(site.visitor().get("/odds", params=check | {"difficulty": "easy"}))
    assert (shown["Success"], shown["Fumble"], shown["Average"]) == ("88%", "13%", "4.5")


def test_plot_points_buy_a_die_with_a_floor(site):
    # Two points buy a d4 that counts at least 2: 2.75 on top of a d4's 2.5.
    page = site.visitor().get("/odds?game=galactica&attribute=d4&skill=&points=2")
    assert figures(page)["Success"] == "19%"  # 3+4, 4+3 and 4+4 reach 7


@pytest.mark.parametrize(
    ("roller", "success", "fumble"), [("pc", "97%", "3%"), ("npc", "100%", "0%")]
)
def test_in_orion_only_a_pc_can_fumble_a_sure_thing(site, roller, success, fumble):
    shown = figures(site.visitor().get(f"/odds?game=orion&bonus=5&target=6&roller={roller}"))
    assert (shown["Success"], shown["Fumble"]) == (success, fumble)


@pytest.mark.parametrize(
    ("query", "status", "named"),
    [
        ({"dice": "100d100"}, 413, "limit of 2500"),
        ({"dice": "d6*100000*100000"}, 413, "limit of 1,000,000,000"),
        ({"dice": "2d6+<b>"}, 422, "2d6+&lt;b&gt;"),
        ({"dice": "d6/(d2-1)"}, 422, "divisor"),
        ({"target": "many"}, 422, "“many”"),
        ({"game": "orion", "bonus": "99"}, 422, "“Bonus”"),
        ({"game": "chess"}, 422, "chess"),
    ],
)
def test_a_refusal_names_its_cause(site, query, status, named):
    page = site.visitor().get("/odds", params=query)
    assert page.status_code == status and named in page.text


def test_an_address_gets_only_so_many_odds(site, monkeypatch):
    monkeypatch.setitem(site.club.table.rates.limits, "odds", parse("2 per hour"))
    assert [site.visitor().get("/odds").status_code for _ in range(3)] == [200, 200, 429]


def test_the_dice_form_shows_range_and_mean_unless_odds_are_off(site, club):
    group = club.campaign()
    player = group.players[0]

    def shown(notation):
        form = f"/c/{group.id}/play/roll_dice/form?actor={player.character}"
        return figures(site.visitor(player.account).submit(form, notation=notation))

    assert shown("2d6+1") == {"Lowest": "3", "Average": "8.0", "Highest": "13"}
    assert shown("2d") == shown("100d100") == {}
    group.director.play(
        "give_modifier", subject=player.character, value=-2, reason="Dark", lasting=True
    )
    assert shown("2d6+1") == {"Lowest": "1", "Average": "6.0", "Highest": "11"}
    group.director.do("edit_campaign", show_odds=False)
    assert shown("2d6+1") == {}
