import re
from html import unescape

import pytest
from starlette.datastructures import FormData

from tests.support.galactica_pages import form_values, give_turn, npc_with, seat_with, send, words
from tests.support.galactica_table import person, shooter
from tirada.games.galactica.game import GAME
from tirada.web.forms.command_form import CommandForm

TRAITS = ("lady_luck", "out_of_luck", "sixth_sense", "intuitive", "friends", "out_for_blood")
KINDS = [command.model_fields["kind"].default for command in GAME.commands]


@pytest.fixture
def busy(club):
    """A fight in which Ana has a reason for every command."""
    group = club.campaign(sheets=())
    traits = dict.fromkeys([*TRAITS, "rival:Brezo", "cool_under_fire"], "d4")
    ana = seat_with(group, shooter(traits=traits, experience=6))
    fallen, foe = npc_with(group, shooter(wounds=20), "Fallen"), npc_with(group, shooter())
    group.director.play("add_from_shelf", model="craft/viper")
    job = {"goal": "Mend the drive", "skill": "guns", "threshold": 30}
    group.director.play("start_complex_action", subject=ana.character, **job)
    ana.play("roll_check", attribute="willpower", difficulty=99, traits=["cool_under_fire"])
    group.start_fight(fallen, foe)
    give_turn(group, ana.character)
    return group


def commands_on(page):
    return set(re.findall(r'/play/(\w+)[?"]', page.text))


def test_every_command_is_on_the_sheet_the_banner_or_the_directors_tools(busy, site):
    ana, director = site.visitor(busy.players[0].account), site.visitor(busy.director.account)
    reached = commands_on(ana.get(f"/c/{busy.id}/s/{busy.scene}"))
    reached |= commands_on(director.get(f"/c/{busy.id}/tools?scene={busy.scene}"))
    reached |= commands_on(director.get(f"/c/{busy.id}/characters/{busy.players[0].character}"))
    viper = next(actor.id for actor in busy.director.reader().actors.cast if actor.name == "Viper")
    busy.director.play("set_pilot", craft=viper, pilot=busy.players[0].character)
    busy.director.play("set_map")
    reached |= commands_on(ana.get(f"/c/{busy.id}/s/{busy.scene}"))
    reached |= commands_on(ana.get(f"/c/{busy.id}/s/{busy.scene}/map?chosen={viper}&x=1&y=1"))
    assert set(KINDS) <= reached


@pytest.mark.parametrize("language", ["es", "en"])
def test_every_form_opens_with_all_its_fields_and_choices_in_words(busy, site, language):
    director = site.visitor(busy.director.account, language)
    reader = busy.director.reader(language)
    for kind in KINDS:
        assert director.get(f"/c/{busy.id}/play/{kind}?scene={busy.scene}").status_code == 200
        form = CommandForm(reader, GAME.command_type(kind), FormData(), {})
        unlabelled = [c.id for f in form.fields() for c in f.choices if c.label == c.id.lower()]
        assert unlabelled == [], kind


def test_every_link_of_a_players_sheet_opens(busy, site):
    ana = site.visitor(busy.players[0].account, "es")
    page = ana.get(f"/c/{busy.id}/characters/{busy.players[0].character}")
    addresses = set(map(unescape, re.findall(r'href="([^"]*/play/[^"]*)"', page.text)))
    assert len(addresses) > 30
    assert {ana.get(address).status_code for address in addresses} == {200}


def test_other_peoples_sheets_and_drafts_can_be_read_but_not_rolled(club, site):
    group = club.campaign()
    lena, bruno = group.players
    draft = bruno.do("save_character", sheet={"name": "Half done"})
    for actor, expected in [(lena.character, "Viper d12+2"), (draft, "d4 Agility")]:
        page = site.visitor(bruno.account).get(f"/c/{group.id}/characters/{actor}")
        assert expected in words(page.text)
        assert commands_on(page) == set()


def test_a_pilot_attacks_with_the_crafts_weapons_and_agility(club, site):
    group = club.campaign()
    lena = group.players[0]
    for model in ("viper", "raider"):
        group.director.play("add_from_shelf", model=f"craft/{model}")
    viper, raider = (actor.id for actor in group.director.reader().actors.cast if actor.npc)
    group.director.play("set_pilot", craft=viper, pilot=lena.character)
    group.start_fight(raider)
    browser, about = site.visitor(lena.account), f"actor={lena.character}&scene={group.scene}"
    assert "d10 Agility d12+2 Viper" in words(
        browser.get(f"/c/{group.id}/play/attack?{about}").text
    )
    assert browser.get(f"/c/{group.id}/characters/{viper}").status_code == 200


@pytest.fixture
def flight(club, site):
    """Ana, with Agilidad d6 and Viper d12, is in a Viper, whose Agilidad is d10."""
    group = club.campaign(sheets=())
    ana = seat_with(group, person({"pilot": "d6", "pilot/Viper": "d12"}))
    for model in ("viper", "raider"):
        group.director.play("add_from_shelf", model=f"craft/{model}")
    viper, raider = (actor.id for actor in group.director.reader().actors.cast if actor.npc)
    group.director.play("set_pilot", craft=viper, pilot=ana.character)
    return group, ana, viper, raider


def sheet_page(site, group, seat, actor):
    return site.visitor(seat.account).get(f"/c/{group.id}/characters/{actor}").text


def test_a_crafts_weapon_outside_a_fight_rolls_what_its_line_says(flight, site):
    group, ana, viper, _ = flight
    for seat, actor in ((ana, ana.character), (group.director, viper)):
        page = sheet_page(site, group, seat, actor)
        link = re.search(r'href="([^"]*)"[^\n]*>d10 \+ d12<', page)[1]
        form = site.visitor(seat.account).get(unescape(link))
        assert "d10 Agility d12 Viper" in words(form.text)
        weapon = re.search(r"<span>([^<]*?) ?<[^\n]*>d10 \+ d12<", page)[1]
        assert f'name="motive" value="{weapon}"' in form.text


def test_a_pilot_can_leave_the_craft_from_the_sheet(flight, site):
    group, ana, _, _ = flight
    assert "/play/leave_craft" in sheet_page(site, group, ana, ana.character)
    ana.play("leave_craft", actor=ana.character)
    assert "/play/leave_craft" not in sheet_page(site, group, ana, ana.character)


def test_the_pilot_of_a_wreck_can_still_tap_a_roll(flight, site):
    group, ana, viper, raider = flight
    seat_with(group, shooter(), "Bea")  # who keeps the fight going
    party = [actor.id for actor in group.director.reader().actors.cast if not actor.npc]
    group.director.play("start_fight", party=party, enemies=[raider])
    group.director.play("set_value", subject=viper, path="sheet.wounds", value="15", reason="Hit")
    page = sheet_page(site, group, ana, ana.character)
    assert "/play/roll_check" in page and "/play/attack" not in page
    group.director.play("end_fight")
    assert "/play/roll_check" in sheet_page(site, group, ana, ana.character)


def test_a_sheet_shows_the_uses_that_a_trait_has_left(club, site):
    group = club.campaign(sheets=())
    ana = seat_with(group, person(traits={"lady_luck": "d8"}))
    ana.play("roll_check", attribute="agility", difficulty=99, modifier=1, ask_after=True)
    ana.answer("reroll")
    page = site.visitor(ana.account, "es").get(f"/c/{group.id}/characters/{ana.character}")
    assert (
        "Dama Suerte Lo usas tú, cuando quieras · 1 de 2 en este episodio Cuándo repetir d8"
        in words(page.text)
    )


def test_experience_buys_only_what_it_can_afford_and_asks_a_new_specialtys_name(club, site):
    group = club.campaign(sheets=())
    ana = seat_with(group, shooter(experience=6))
    browser = site.visitor(ana.account)
    address = f"/c/{group.id}/play/spend_experience?actor={ana.character}"
    assert re.search(r'value="attribute:agility" disabled', browser.get(address).text)
    page = browser.get(f"{address}&improvement=new_specialty:guns")
    assert form_values(page, "form-spend_experience")["name"] == [""]
    send(browser, page, "form-spend_experience", name="Pistols")
    sheet = ana.reader().actors.sheet(ana.character)
    assert (str(sheet.skill("guns").specialties[0].die), sheet.experience) == ("d8", 0)
    assert 'large" disabled' not in page.text
    assert 'large" disabled' in browser.get(address).text


@pytest.mark.parametrize(
    ("language", "order"),
    [("es", ["performance", "ranged_weapons"]), ("en", ["animals", "artistry"])],
)
def test_untrained_skills_follow_ones_own_in_the_readers_alphabet(club, site, language, order):
    group = club.campaign(sheets=())
    ana = seat_with(group, shooter())
    address = f"/c/{group.id}/play/roll_check?actor={ana.character}"
    page = site.visitor(ana.account, language).get(address).text
    listed = re.findall(r'value="(\w+)"', re.search(r'name="skill">.*?</select>', page, re.S)[0])
    assert listed[:4] == ["guns", "athletics", *order]


def test_the_form_for_cover_starts_from_where_one_is_and_keeps_the_turn(busy, site):
    ana = busy.players[0]
    ana.play("take_cover", cover="medium", prone=True)
    address = f"/c/{busy.id}/play/take_cover?actor={ana.character}&scene={busy.scene}"
    values = form_values(site.visitor(ana.account).get(address), "form-take_cover")
    assert [values[name][-1] for name in ("cover", "prone")] == ["medium", "true"]
    browser = site.visitor(ana.account)
    assert send(browser, browser.get(address), "form-take_cover").status_code == 303
    fighter = ana.fight.fighter(ana.character)
    assert fighter.on_turn and not fighter.lingers
