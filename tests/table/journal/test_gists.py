"""An action's one line, a card's final verdict, and a round's summary."""

import pytest

from tests.support.fights import galactica_duel, orion_brawl
from tests.support.melee import melee, resolve
from tests.support.orion_crew import Crew
from tests.support.secrets_kept import in_mid_fight
from tirada.table.views.journal.rounds import stretches


def line(entry):
    words = (
        part
        for each in entry.gist.clauses
        for part in (each.who, each.text, each.means, each.total, each.verdict)
    )
    return " ".join(filter(None, words))


def last_blow(seat):
    return line([each for each in seat.entries() if each.gist.struck][-1])


def story(seat, entries=None):
    return list(stretches(seat.reader().journal, entries or seat.entries()))


def test_a_blow_is_one_line_with_only_the_figures_that_its_reader_may_know(club):
    group, thug = orion_brawl(club, secrecy="numbers")
    gorr = group.players[0]
    club.dice.load(2)  # 2 + 6 against Defensa 6, and 3 for the axe
    gorr.play("attack", target=thug)
    assert last_blow(group.director).startswith("Gorr hits Thug Hacha 5 damage")
    assert last_blow(gorr).startswith("Gorr hits Thug Hacha")
    assert not any(map(str.isdigit, last_blow(gorr)))


def test_hidden_numbers_leave_no_trace_in_a_player_s_line(club):
    lines = []
    for face in (6, 4):
        group, foes = melee(club, "galactica", 1, 1, prefix=str(face))
        group.director.play("pass", actor=foes[0])
        club.dice.load(face, face, 1, 1)
        resolve(group)
        lines.append((last_blow(group.director), last_blow(group.players[0])))
    (known, seen), (known_too, seen_too) = lines
    assert known != known_too
    assert seen == seen_too == "Lena Ortiz hits Marine 1 Pistol"


def test_a_hidden_attacker_has_no_name_and_no_weapon(club):
    group, thug = orion_brawl(club, secrecy="hidden")
    gorr, ysa = group.players
    gorr.play("pass")
    ysa.play("pass")
    club.dice.load(5)
    group.director.play("attack", actor=thug, target=gorr.character)
    while gorr.prompts:
        gorr.answer()
    assert last_blow(gorr).startswith("Someone hits Gorr ")
    assert "Thug" not in "".join(each.gist.model_dump_json() for each in gorr.entries())


@pytest.mark.parametrize("game", ["galactica", "orion"])
def test_a_held_round_is_in_no_player_s_lines_or_summary(club, game):
    group = in_mid_fight(club, game)
    for seat in group.players:
        assert not any(each.gist.struck or each.gist.fallen for each in seat.entries())
        assert not any(each.summary for each in story(seat))


def test_a_roll_saved_by_a_hero_point_ends_on_success(club):
    group = club.campaign("orion")
    gorr = group.players[0]
    club.dice.load(2)
    gorr.play("roll_check", attribute="strong", difficulty=12, hero_point="spend")
    [card] = gorr.rolls()
    assert (card.outcome, card.final.outcome, card.final.tone) == ("failure", "success", "good")
    assert "6 Success" in line(gorr.entries()[-1])
    assert [each.explained for each in gorr.entries()[-1].facts if each.fact == "booking"] == [True]


def test_a_weapon_s_dice_never_pass_for_the_whole_blow(club):
    group, rifleman = galactica_duel(club)
    lena = group.players[0]
    group.director.play("pass", actor=rifleman)
    club.dice.load(6, 6, 1, 1)
    lena.play("attack", target=rifleman)
    while lena.prompts:
        lena.answer()
    assert lena.rolls()[-1].plus == "+ margin"


def test_a_round_is_summed_up_even_if_the_page_starts_after_its_blows(club):
    group, thug = orion_brawl(club)
    gorr, ysa = group.players
    club.dice.load(2)
    gorr.play("attack", target=thug)
    ysa.play("pass")
    group.director.play("pass", actor=thug)
    club.dice.load(2)
    gorr.play("attack", target=thug)
    summaries = [each.summary for each in story(ysa) if each.summary]
    assert summaries == ["Thug is hit.", "Thug falls."]
    assert story(ysa, ysa.entries()[-1:])[0].summary == "Thug falls."


def test_a_round_with_no_blow_says_so_unless_the_director_cut_it_short(club):
    group, thug = orion_brawl(club)
    for seat in group.players:
        seat.play("pass")
    group.director.play("pass", actor=thug)
    group.director.play("end_fight")
    assert len([each for each in story(group.director) if each.summary]) == 1


def test_declarations_fold_together_and_so_does_what_was_undone(club):
    group, _ = melee(club, "orion", 2, 2)
    gorr = group.players[0]
    assert [each.label for each in story(gorr) if each.label] == ["Gorr and Ysa T'vael declare"]
    resolve(group)
    blows = [each for each in group.director.entries() if each.round_account and each.can_undo]
    group.director.do("undo", scene=group.scene, entry=blows[1].id)
    assert any(each.label.endswith("actions undone") for each in story(gorr))
    assert not any(each.summary for each in story(gorr))


def test_a_ship_s_shot_is_one_line_too(club):
    crew = Crew(club)
    pirate = crew.meet_pirate()
    club.dice.load(5)
    crew.ada.play("fire", target=pirate)
    [lead, *effects] = [each for each in crew.ada.entries() if each.gist.struck][-1].gist.clauses
    assert (lead.who, lead.text) == ("Ada", f"hits {crew.ada.reader().actors.get(pirate).name}")
    assert lead.means
    assert effects[0].text.endswith(" Screens")


def test_an_absence_is_told_once_and_not_every_round(club):
    group, _ = orion_brawl(club, mode="declared")
    gorr, ysa = group.players
    group.director.play("give_orders", actor=gorr.character, orders={"away": "pass"})
    gorr.do("set_away", away=True)
    ysa.play("pass")
    resolve(group)
    absences = [
        each.stale
        for each in story(ysa)
        for entry in each.entries
        if any(getattr(fact, "code", "") == "undeclared_by_absence" for fact in entry.facts)
    ]
    assert absences == [False, True]


@pytest.mark.parametrize(("secrecy", "seen"), [("open", None), ("numbers", "Guards: some fall.")])
def test_a_round_s_summary_counts_a_group_s_losses_for_whoever_may_know_them(club, secrecy, seen):
    group = club.campaign("orion")
    group.director.play("add_mooks", name="Guards", count=10, combat=1, secrecy=secrecy)
    guards = next(each.id for each in group.director.reader().actors.present if each.npc)
    group.start_fight(guards, mode="declared")
    gorr, ysa = group.players
    gorr.play("attack", target=guards)
    ysa.play("pass")
    group.director.play("pass", actor=guards)
    club.dice.load(3)
    resolve(group)
    facts = [fact for entry in group.director.entries() for fact in entry.facts]
    [count] = [each.text for each in facts if getattr(each, "code", "") == "mooks_fall"]
    fell = 10 - int(count.rstrip(".").rpartition("Standing: ")[2])
    known, told = ([e.summary for e in story(s) if e.summary] for s in (group.director, ysa))
    assert fell > 1
    assert known == [f"Guards: {fell} fall."]
    assert told == [seen or known[0]]
