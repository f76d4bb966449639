"""What is kept from earlier pages never shows: a page is as if it had been drawn afresh."""

import re
from types import SimpleNamespace

import pytest

from tests.support.fights import galactica_duel, orion_brawl
from tests.support.galactica_pages import seat_with
from tests.support.galactica_table import person
from tests.support.melee import answer_all, melee, resolve
from tests.support.orion_crew import Crew
from tests.support.site import Site
from tirada.table.accounts.people import digest
from tirada.table.cache import Cache
from tirada.table.service import GameTable
from tirada.web.http.context import CSRF_COOKIE, EYES_COOKIE
from tirada.web.pages.campaign.reading import SCRIPT_COOKIE


def values(page, name):
    return set(re.findall(f'name="{name}" value="([^"]+)"', page))


def test_each_page_has_its_own_form_key_and_its_browsers_token(club, site):
    group, _ = orion_brawl(club)
    address, account = f"/c/{group.id}/s/{group.scene}", group.players[0].account
    laptop, phone = site.visitor(account), site.visitor(account)
    phone.cookies.set(CSRF_COOKIE, "other")
    first, second = laptop.get(address).text, phone.get(address).text
    assert values(second, "csrf") == {digest("csrf:other")}
    assert len(values(second, "key")) == 1
    assert values(second, "key") != values(first, "key")


def test_no_token_is_kept(club, site):
    group, _ = orion_brawl(club)
    page = site.visitor(group.director.account).get(f"/c/{group.id}/s/{group.scene}").text
    held = repr([item for key, item in club.table.cache._items.items() if key[0] != "campaign"])
    assert "play/end_fight" in held
    for name in ("csrf", "key", "seen"):
        assert values(page, name)
        assert not values(held, name)


def test_a_page_follows_a_change_of_skill(club, site):
    group = club.campaign("galactica", sheets=["lena"])
    (lena,) = group.players
    visitor, address = site.visitor(lena.account), f"/c/{group.id}/s/{group.scene}"
    skill = next(
        each
        for each in group.director.reader().actors.settables(lena.character)
        if each.path.startswith("sheet.skills.") and each.path.count(".") == 3
    )
    before = visitor.get(address).text.count("<b>d2</b>")
    group.director.play(
        "set_value", subject=lena.character, path=skill.path, value="d2", reason="x"
    )
    assert visitor.get(address).text.count("<b>d2</b>") == before + 1


def check_pages(club, group, changes):
    """After each change: on its worker and on another, against a worker that keeps nothing."""
    other, forgetful = (GameTable(club.database, now=lambda: club.clock.now) for _ in range(2))
    club.table.signals.after_commit, forgetful.cache = other.note_change, Cache(0)
    director, player = group.director, group.players[0]

    def readers(table):
        site = Site(SimpleNamespace(table=table))
        found = [site.visitor(each.account) for each in (director, director, player)]
        found[0].cookies.set(EYES_COOKIE, player.member)
        found.append(site.visitor(player.account, "es"))
        for each in found:
            each.cookies.set(SCRIPT_COOKIE, "1")  # so that drawing a page marks nothing
        return found

    def read(reader):
        page = reader.get(f"/c/{group.id}/s/{group.scene}").text
        return page.replace(*values(page, "key"), "")

    workers = [readers(table) for table in (forgetful, club.table, other)]
    for change in (lambda: None, *changes):
        change()
        fresh, here, there = ([read(each) for each in worker] for worker in workers)
        assert here == fresh
        assert there == fresh


@pytest.mark.secrecy
@pytest.mark.parametrize("fight", [galactica_duel, orion_brawl])
def test_a_page_is_the_same_whoever_has_read_before(club, fight):
    group, enemy = fight(club)
    director, player = group.director, group.players[0]
    post = player.write("First words")
    page = director.do("save_page", title="Port", text="Quiet.", recipients=None)
    director.do("show_page", page=page, scene=group.scene)
    changes = (
        lambda: director.write("Behind the screen", recipients=[]),
        lambda: player.do("edit_post", entry=post, text="Second thoughts"),
        lambda: director.do("save_page", page=page, text="On fire."),
        lambda: director.play("give_modifier", subject=player.character, value=2, reason="Aim"),
        lambda: director.play("set_secrecy", subject=enemy, secrecy="hidden"),
        lambda: director.do("edit_campaign", deadline_hours=24),
        lambda: director.play("set_secrecy", subject=enemy, secrecy="open"),
        lambda: director.write("It speaks", speaker=enemy),
        lambda: director.play("end_fight"),
        lambda: director.write("Well?", waiting_for=[player.character]),
        lambda: player.write("I run.", speaker=player.character),
        lambda: director.play("set_secrecy", subject=enemy, secrecy="hidden"),
        lambda: director.do("edit_scene", scene=group.scene, title="Another name"),
        lambda: director.do("edit_campaign", title="Another title"),
    )
    check_pages(club, group, changes)


@pytest.mark.secrecy
@pytest.mark.parametrize("game", ["galactica", "orion"])
def test_a_page_follows_a_declared_round(club, game):
    group, (foe, other_foe) = melee(club, game, 2, 2)
    director, (first, second) = group.director, group.players
    for each in director.fight.fighters:  # so that nobody falls
        director.play("give_modifier", subject=each.actor.id, value=-10, reason="Smoke")
    changes = (
        lambda: first.play("attack", target=other_foe),
        lambda: second.play("attack", target=foe, envelope={"recipients": []}),
        lambda: director.play("attack", actor=foe, target=second.character),
        lambda: resolve(group),
        lambda: first.play("attack", target=foe, keep_turn=True),
        lambda: second.play("pass"),
        lambda: first.play("pass"),
        lambda: director.do("undo", scene=group.scene),
    )
    check_pages(club, group, changes)


def test_the_director_s_lists_follow_who_has_spoken_in_the_scene(club):
    group = club.campaign("orion")
    director = group.director
    _, cook, guard = (director.do("save_npc", name=name) for name in ("Thug", "Cook", "Guard"))
    changes = (
        lambda: director.write("Halt!", speaker=guard),
        lambda: director.play("roll_dice", actor=cook, notation="d6"),
    )
    check_pages(club, group, changes)


def test_a_page_follows_a_crew_s_declarations(club):
    crew = Crew(club)
    pirate = crew.meet_pirate(mode="declared")
    answer_all(crew.group)
    changes = [lambda seat=seat: seat.play("fire", target=pirate) for seat in (crew.bo, crew.ada)]
    check_pages(club, crew.group, changes)


def test_a_sheet_follows_its_wounds_and_its_gear(club):
    group = club.campaign("galactica", sheets=["lena"])
    director, (lena,) = group.director, group.players

    def change(path, value):
        about = {"subject": lena.character, "path": f"sheet.{path}", "reason": "x"}
        return lambda: director.play("set_value", value=value, **about)

    changes = (
        change("wounds", "9"),
        change("attributes.agility", "d4"),
        change("plot_points", "0"),
        lambda: lena.play("gain_item", item="Escopeta"),
        change("wounds", "30"),
    )
    check_pages(club, group, changes)


def test_a_traits_offer_follows_its_uses_and_the_points_that_buy_more(club, site):
    group = club.campaign(sheets=())
    ana = seat_with(group, person(traits={"intuitive": "d8"}))
    visitor = site.visitor(ana.account)

    def is_offered_with(path, value):
        group.director.play("set_value", subject=ana.character, path=path, value=value, reason="x")
        return "play/ask_intuition" in visitor.get(f"/c/{group.id}/s/{group.scene}").text

    assert is_offered_with("sheet.plot_points", "0")
    assert not is_offered_with("uses.intuitive", "2")
    assert is_offered_with("sheet.plot_points", "1")
