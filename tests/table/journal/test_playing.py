"""Turns and declared rounds, through the table's own commands."""

from collections import Counter

import pytest

from tests.support.club import PARTIES
from tests.support.fights import awaited, lost, orion_brawl
from tirada.errors import Conflict, Illegal


def test_turns_go_by_initiative_and_the_last_blow_ends_the_fight(club):
    group, thug = orion_brawl(club)
    gorr, ysa = group.players
    assert [each.actor.name for each in gorr.fight.fighters] == ["Gorr", "Ysa T'vael", "Thug"]
    club.dice.load(2, 2)
    gorr.play("attack", target=thug)
    assert lost(ysa, thug) == (5, 0)
    ysa.play("attack", target=thug)
    assert gorr.fight is None
    assert gorr.codes()[-1] == "fight_over"


def test_out_of_turn_a_player_is_refused_and_the_director_is_warned(club):
    group, thug = orion_brawl(club)
    ysa = group.players[1]
    with pytest.raises(Illegal):
        ysa.play("attack", target=thug)
    club.dice.load(2)
    group.director.play("attack", actor=ysa.character, target=thug)
    assert "not_your_turn" in group.director.codes()
    assert "not_your_turn" not in ysa.codes()
    assert ysa.entries()[-1].stand_in


def test_declarations_come_in_any_order_and_are_played_in_initiative_order(club):
    group, thug = orion_brawl(club, mode="declared")
    gorr, ysa = group.players
    ysa.play("attack", target=thug, envelope={"text": "I aim low."})
    gorr.play("improvise", text="I kick the table over")
    assert lost(ysa, thug) == (0, 0)
    club.dice.load(2, 2)
    group.director.play("resolve_round")
    account = [
        entry.speaker.name for entry in gorr.entries() if entry.round_account and entry.speaker
    ]
    assert account == ["Gorr", "Ysa T'vael", "Thug"]
    assert lost(ysa, thug) == (4, 0)
    assert awaited(gorr) == [("declare", "Gorr"), ("declare", "Ysa T'vael")]


@pytest.mark.parametrize(
    ("fallback", "code", "hurt"), [("skip", "skipped", 0), ("attack_first", "falls_back", 4)]
)
def test_a_move_that_has_become_impossible_takes_its_fallback(club, fallback, code, hurt):
    group, thug = orion_brawl(club, mode="declared", resolve_when_ready=True)
    gorr, ysa = group.players
    second = group.npc("Second thug")
    club.dice.load(1)
    group.director.play("join_fight", fighters=[second])
    ysa.play("attack", target=thug, fallback=fallback)
    club.dice.load(5, 2, 2)
    gorr.play("attack", target=thug)
    assert code in ysa.codes()
    assert "target_down" in ysa.codes()
    assert lost(ysa, second) == (hurt, 0)


def test_a_declared_fallback_can_be_any_move(club):
    group, thug = orion_brawl(club, mode="declared")
    gorr, ysa = group.players
    club.dice.load(1)
    group.director.play("join_fight", fighters=[group.npc("Second thug")])
    gorr.play("attack", target=thug)
    ysa.play("attack", target=thug)
    ysa.play("flee", as_fallback=True)
    club.dice.load(5, 2)
    group.director.play("resolve_round")
    assert "flees" in gorr.codes()


def test_an_npc_repeats_its_last_action_until_told_otherwise(club):
    group, thug = orion_brawl(club, mode="declared", resolve_when_ready=True)
    group.director.play("improvise", actor=thug, text="Bangs on the door")
    for _ in range(2):
        for seat in group.players:
            seat.play("pass")
    assert group.players[0].codes().count("improvises") == 2


def test_a_held_round_reaches_the_players_with_its_narration(club):
    group, thug = orion_brawl(club, mode="declared", resolve_when_ready=True, review=True)
    gorr, ysa = group.players
    gorr.play("attack", target=thug)
    club.dice.load(2, 2)
    ysa.play("pass")
    assert (lost(group.director, thug), lost(gorr, thug)) == ((5, 0), (0, 0))
    assert not any(entry.round_account for entry in gorr.entries())
    assert awaited(gorr) == [("director", "Director")]
    with pytest.raises(Conflict):
        gorr.play("pass")

    group.director.play("publish_round", envelope={"text": "The axe falls."})

    entries = gorr.entries()
    narration = next(at for at, entry in enumerate(entries) if entry.text == "The axe falls.")
    assert entries[narration + 1].round_account == 1
    assert lost(gorr, thug) == (5, 0)
    assert gorr.fight.round == 2


@pytest.mark.parametrize(("kind", "fields"), [("pass", {}), ("pay", {"amount": 1})])
def test_no_refusal_or_roll_tells_a_player_how_a_held_round_went(club, kind, fields):
    group, _ = orion_brawl(club, mode="declared", review=True)
    gorr, ysa = group.players
    for seat in group.players:
        seat.play("pass")
    club.dice.load(2)
    group.director.play("resolve_round")
    group.director.play("deal_damage", subjects=[ysa.character], amount=9, reason="A fall")
    for standing_or_fallen in (gorr, ysa):
        with pytest.raises(Conflict, match="publishes"):
            standing_or_fallen.play(kind, **fields)
    ysa.play("give_orders", orders={"away": "pass"})
    ysa.write("Well?", rolls=["d6"])


def test_a_held_round_is_told_before_the_end_of_the_fight_that_publishes_it(club):
    group, _ = orion_brawl(club, mode="declared", review=True)
    group.director.play("resolve_round")
    group.director.play("end_fight")
    assert group.players[0].codes()[-1] == "fight_over"


def test_what_the_director_does_to_a_fighter_from_its_sheet_is_held_with_the_round(club):
    group, thug = orion_brawl(club, mode="declared", review=True)
    gorr = group.players[0]
    gorr.play("attack", target=thug)
    club.dice.load(2, 2, 2)
    group.director.play("resolve_round")
    before = gorr.entries("log")
    group.director.play("restore_life", {"scene": None}, subjects=[thug], amount=1, reason="Tough")
    assert gorr.entries("log") == before


def test_an_npc_revealed_in_a_held_round_has_no_name_until_it_is_published(club):
    group, thug = orion_brawl(club, secrecy="hidden", mode="declared", review=True)
    group.director.write("A voice", speaker=thug)
    group.director.play("resolve_round")
    group.director.play("set_secrecy", subject=thug, secrecy="open")

    def speaker():
        return next(e.speaker.name for e in group.players[0].entries() if e.kind == "post")

    assert speaker() == "Someone"
    group.director.play("publish_round")
    assert speaker() == "Thug"


def test_an_npc_hidden_in_a_held_round_keeps_its_page_until_it_is_published(club):
    group, thug = orion_brawl(club, mode="declared", review=True)
    group.director.play("resolve_round")
    group.director.play("set_secrecy", subject=thug, secrecy="hidden")
    reader = group.players[0].reader()
    assert reader.actors.get(thug).name == "Thug"


def test_a_move_that_the_director_declares_in_secret_is_played_in_secret(club):
    group, thug = orion_brawl(club, mode="declared", resolve_when_ready=True)
    group.director.play("improvise", {"recipients": []}, actor=thug, text="Trips the alarm")
    for seat in group.players * 2:
        seat.play("pass")
    assert group.director.codes().count("improvises") == 2
    assert "improvises" not in group.players[0].codes()


def test_somebody_who_has_fled_does_not_act_on_the_fighters_without_a_turn(club):
    group, _ = orion_brawl(club)
    gorr, ysa = group.players
    group.director.play("join_fight", fighters=[group.npc("Ally")], side="party")
    group.director.play("deal_damage", subjects=[ysa.character], amount=9, reason="A fall")
    group.director.play("leave_fight", fighter=gorr.character)
    with pytest.raises(Illegal, match="Gorr is not in a fight"):
        gorr.play("stop_bleeding", target=ysa.character)


def test_a_fallback_is_not_played_as_a_live_move(club):
    group, _ = orion_brawl(club)
    with pytest.raises(Conflict):
        group.players[0].play("flee", as_fallback=True)


def test_setting_the_same_pace_gives_nobody_a_second_action(club):
    group, thug = orion_brawl(club)
    gorr = group.players[0]
    club.dice.load(2)
    gorr.play("attack", target=thug, keep_turn=True)
    group.director.play("set_pace", mode="live")
    with pytest.raises(Illegal):
        gorr.play("attack", target=thug)


def test_whoever_plays_a_fighter_can_read_the_fight(club):
    group = club.campaign("orion")
    gorr, ysa = group.players
    group.director.do("edit_scene", scene=group.scene, title="Alone", cast=[])
    group.director.do("assign_character", character=gorr.character)
    group.director.play("start_fight", party=[gorr.character], enemies=[group.npc("Thug")])
    group.director.do("assign_character", character=gorr.character, member=ysa.member)
    assert ysa.fight.round == 1
    group.director.do("edit_scene", scene=group.scene, title="Alone", cast=[])
    assert ysa.fight.round == 1


def test_a_players_character_cannot_fight_in_the_directors_notes(club):
    group = club.campaign("orion")
    group.scene = group.director.do("open_scene", title="Plans", purpose="notes")
    with pytest.raises(Conflict, match="notes"):
        group.start_fight(group.npc("Thug"))


@pytest.mark.parametrize(("before", "after"), [("open", "hidden"), ("numbers", "open")])
def test_a_players_page_is_told_when_what_it_may_show_of_an_npc_changes(club, before, after):
    group, told = club.campaign("orion"), []
    thug = group.npc("Thug", secrecy=before)
    with club.table.signals.listening(group.id, group.players[0].member, lambda: told.append(1)):
        group.director.play("set_secrecy", subject=thug, secrecy=after)
    assert told


@pytest.mark.parametrize(
    ("secrecy", "wounds", "shows"),
    [("numbers", 0, True), ("numbers", 1, False), ("open", 1, True), ("hidden", 0, False)],
)
def test_a_players_page_is_told_of_a_private_change_only_if_it_shows(club, secrecy, wounds, shows):
    group, told = club.campaign("galactica"), []
    thug = group.npc("Thug", "bruno", secrecy)
    wound = {"subject": thug, "path": "sheet.wounds", "reason": "x"}
    if wounds:
        group.director.play("set_value", value=str(wounds), **wound)
    with club.table.signals.listening(group.id, group.players[0].member, lambda: told.append(1)):
        group.director.play("set_value", {"recipients": []}, value="2", **wound)
    assert bool(told) == shows


@pytest.mark.parametrize("secrecy", ["open", "numbers", "hidden"])
def test_a_players_page_is_told_of_a_new_name_in_sight(club, secrecy):
    group, told = club.campaign("orion"), []
    thug = group.npc("Thug", secrecy=secrecy)
    with club.table.signals.listening(group.id, group.players[0].member, lambda: told.append(1)):
        group.director.play("rename", subject=thug, name="Boss")
    assert bool(told) == (secrecy != "hidden")


def test_the_pace_changes_between_rounds(club):
    group, thug = orion_brawl(club)
    gorr, ysa = group.players
    gorr.play("pass")
    group.director.play("set_pace", mode="declared")
    assert awaited(gorr) == [("turn", "Ysa T'vael")]
    ysa.play("pass")
    group.director.play("pass", actor=thug)
    assert gorr.fight.phase == "declaring"


def test_two_scenes_have_a_fight_each(club):
    group = club.campaign("orion")
    gorr, ysa = group.players
    bar = group.director.do("open_scene", title="The bar", cast=[])
    club.dice.load(6, 1, 6, 1)
    group.director.play("start_fight", party=[gorr.character], enemies=[group.npc("A")])
    elsewhere = {"scene": bar}
    group.director.play("start_fight", elsewhere, party=[ysa.character], enemies=[group.npc("B")])
    assert awaited(group.director) == [("turn", "Gorr"), ("turn", "Ysa T'vael")]
    assert awaited(gorr) == [("turn", "Gorr")]
    assert ysa.reader().fights.in_scene(bar).round == 1


SAVING_QUESTIONS = {"galactica": {"staying_up", "staying_out_of_danger"}, "orion": {"halve_damage"}}


@pytest.mark.parametrize("game", PARTIES)
def test_five_rounds_of_four_against_six_take_one_visit_a_player_a_round(club, game):
    group = club.campaign(game, sheets=[])
    for number in range(4):
        group.join(PARTIES[game][0], name=f"Hero {number}")
    enemies = [group.npc(f"Enemy {number}", PARTIES[game][1]) for number in range(6)]
    group.start_fight(*enemies, mode="declared", resolve_when_ready=True)
    declarations, questions = Counter(), []

    while group.director.fight.round <= 5:
        round_ = group.director.fight.round
        seat = next(seat for seat in group.players if seat.reader().fights.waiting_for_me)
        if seat.prompts:
            questions.append(seat.prompts[0].code)
            seat.answer()
        else:
            if not any(played == round_ for _, played in declarations):
                _patch_everyone_up(group, game)
            declarations[seat.character, round_] += 1
            seat.play("attack", target=enemies[round_], fallback="attack_first")

    assert set(declarations.values()) == {1}
    assert len(declarations) == 4 * 5
    assert set(questions) <= SAVING_QUESTIONS[game]
    print(f"{game}: {len(declarations)} declarations and {len(questions)} questions")


def _patch_everyone_up(group, game):
    """So that all ten are still standing when each round begins."""
    everyone = [fighter.actor.id for fighter in group.director.fight.fighters]
    if game == "galactica":
        group.director.play(
            "restore_life", subjects=everyone, stun=99, wounds=99, shock=99, reason="Test"
        )
    for actor in everyone if game == "orion" else []:
        group.director.play("restore_life", subjects=[actor], amount=99, reason="Test")


def test_judging_a_players_roll_does_not_make_it_the_directors(club):
    group = club.campaign("orion")
    gorr = group.players[0]
    gorr.play("roll_check", attribute="strong")
    gorr.write("Well?")
    group.director.answer()
    assert not any(entry.stand_in for entry in gorr.entries())


def test_surprise_is_told_in_one_line_that_leaves_out_the_hidden(club):
    group = club.campaign("orion")
    enemies = [group.npc("Thug"), group.npc("Lurker", secrecy="hidden"), group.npc("Guard")]
    group.start_fight(*enemies, surprised="enemies")

    def told(seat):
        facts = [fact for entry in seat.entries() for fact in entry.facts]
        return [fact.text for fact in facts if getattr(fact, "code", "") == "surprised"]

    assert told(group.players[0]) == ["Taken by surprise: Thug and Guard."]
    assert told(group.director)[1:] == ["Taken by surprise: Lurker."]


def test_only_the_roller_is_told_that_the_director_has_yet_to_judge_a_roll(club):
    group = club.campaign("orion")
    gorr, ysa = group.players
    club.dice.load(3)
    gorr.play("roll_check", attribute="strong")
    assert (awaited(gorr), awaited(ysa)) == ([("director", "Director")], [])
    group.director.answer()
    assert awaited(gorr) == []


def test_a_player_doesnt_wait_for_a_ruling_in_a_scene_that_they_cannot_see(club):
    group = club.campaign()
    lena, spy = group.players[0], group.npc("Spy", "lena")
    secret = {"scene": group.director.do("open_scene", title="Elsewhere", cast=[])}
    club.dice.load(3, 3)
    rolls = {"actor": lena.character, "opponent": spy, "attribute": "agility"}
    group.director.play("roll_opposed", secret, **rolls)
    while lena.prompts:
        lena.answer()
    assert group.director.prompts
    assert awaited(lena) == []


def test_a_roll_asked_for_in_private_is_labelled_with_characters_and_not_accounts(club):
    group = club.campaign()
    lena, bruno = group.players
    private = {"recipients": [lena.character, bruno.character]}
    group.director.play("request_roll", private, subjects=[lena.character], skill="guns")
    bruno.write("Careful.")
    lena.answer()
    for seat in (lena, bruno, group.director):
        named = {each.id for entry in seat.entries() for each in entry.recipients or []}
        assert named == {lena.character, bruno.character}
