"""What was private stays with the people who were in on it."""

import pytest

from tests.support.fights import galactica_duel, orion_brawl
from tests.table.commands.test_posts import photo, texts
from tirada.errors import BadInput, Conflict, NotFound
from tirada.table.campaigns import lobby


@pytest.fixture
def group(club):
    group = club.campaign()
    group.join()
    return group


def hand_over(group, **ticked):
    old, _, new = group.players
    group.director.do("assign_character", character=old.character, member=new.member, **ticked)
    return old, new


def offered(group):
    old, _, new = group.players
    return group.director.reader().audiences.handover(old.character, new.member)


def test_a_handover_passes_no_whisper_picture_or_unread_count(group):
    old = group.players[0]
    old.write("I don't trust the new player", recipients=[], picture=photo())
    group.director.write("You hear it too", recipients=[old.character])
    old, new = hand_over(group)
    assert texts(old) == ["I don't trust the new player", "You hear it too"]
    assert new.entries() == []
    assert group.scene not in new.reader().unread.by_scene()
    with pytest.raises(NotFound):
        new.reader().journal.picture(old.entries()[0].picture)
    assert [each.label for each in old.entries()[1].recipients] == ["player1"]


def test_only_what_the_character_received_in_the_story_can_be_ticked(group):
    director, (old, bruno, _) = group.director, group.players
    talk = director.do("open_scene", title="Aside", purpose="talk")
    complaint = old.write("A complaint", recipients=[])
    aside = director.write("About your complaint", scene=talk, recipients=[old.character])
    first = bruno.write("Meet me", recipients=[old.character], rolls=["d6"])
    second = director.write("A voice", recipients=[old.character])
    assert [each.id for each in offered(group).whispers] == [second, first]
    for entry in (complaint, aside):
        with pytest.raises(BadInput):
            hand_over(group, whispers=[entry])
    old, new = hand_over(group, whispers=[first])
    assert (texts(new), len(new.rolls()), new.entries(talk)) == (["Meet me"], 1, [])
    assert len(texts(old)) == 3


def test_a_whisper_to_a_character_with_no_player_waits_to_be_ticked(group):
    character = group.players[0].character
    group.director.do("assign_character", character=character)
    whisper = group.director.write("Your orders", recipients=[character])
    old, new = hand_over(group, whispers=[whisper])
    assert (texts(old), texts(new)) == ([], ["Your orders"])


@pytest.mark.parametrize("passed", [False, True])
def test_a_private_sheets_ledger_passes_only_if_ticked(group, passed):
    old = group.players[0]
    old.play("keep_private")
    group.director.play("award_points", subjects=[old.character], reason="Treason")
    assert offered(group).numbers
    _, new = hand_over(group, pass_numbers=passed)
    reasons = [line.booking.reason for line in new.reader().journal.ledger(old.character)]
    assert ("Treason" in reasons) == passed
    assert [fact.fact for fact in old.entries()[-1].facts].count("booking") == 1


@pytest.mark.parametrize("passed", [False, True])
def test_private_notes_and_the_typed_sheet_stay_with_their_writer(group, passed):
    old, _, new = group.players
    typed = "Nombre: Seis\nAgilidad: d8\nFuerza: d6\nNotas privadas: soy un cylon"
    character = old.do("save_character", text=typed)
    notes = old.reader().actors.character(character).private_notes
    group.director.do("assign_character", character=character, member=new.member, pass_notes=passed)
    seen = new.reader().actors.character(character)
    assert "soy un cylon" in notes
    assert (seen.private_notes, seen.typed) == ((notes, typed) if passed else ("", ""))
    assert texts(old, "log") == texts(group.director, "log") == [notes, typed]
    assert texts(new, "log") == []


def test_an_out_of_character_scene_is_for_people(group):
    character = group.players[0].character
    talk = group.director.do("open_scene", title="Aside", purpose="talk", cast=[character])
    old, new = hand_over(group)
    old.write("Still here", scene=talk, speaker=None)
    assert [each.label for each in old.reader().scenes.get(talk).cast] == ["player1"]
    assert [each.id for each in group.director.reader().members.recipients(talk)] == [old.member]
    with pytest.raises(NotFound):
        new.entries(talk)


def test_changing_an_old_posts_recipients_does_not_let_in_its_speakers_new_player(group):
    post = group.players[0].write("A complaint", recipients=[])
    old, new = hand_over(group)
    old.do("set_recipients", entry=post, recipients=[group.players[1].character])
    assert (texts(group.players[1]), texts(new)) == (["A complaint"], [])


def test_somebody_who_leaves_and_comes_back_reads_their_own_secrets_again(group):
    old = group.players[0]
    member = old.member
    group.director.write("Before", recipients=[old.character])
    old.do("remove_member", member=member)
    group.director.write("Meanwhile", recipients=[old.character])
    lobby.apply(group.club.table, old.account, group.code, lobby.Application())
    group.director.do("admit", member=member)
    assert texts(old) == ["Before"]


def test_whoever_leaves_a_scene_learns_nothing_more_of_it(group):
    director, (lena, bruno, third) = group.director, group.players
    director.do("edit_scene", scene=group.scene, title="Here", cast=[lena.character])
    post = lena.write("My last words")
    director.do("edit_scene", scene=group.scene, title="Here", cast=[bruno.character])
    before = lena.reader().scenes.with_unread(), lena.entries()
    director.do("edit_scene", scene=group.scene, title="Here", cast=[third.member])
    director.write("She has gone", recipients=[lena.character])
    director.play("start_fight", party=[bruno.character], enemies=[group.npc("Thug")])
    assert (lena.reader().scenes.with_unread(), lena.entries()) == before
    assert (texts(lena), lena.fight, lena.reader().fights.waits) == (["My last words"], None, [])
    assert (texts(bruno), texts(third)) == ([], [])
    for kind, fields in (("write", {"scene": group.scene}), ("edit_post", {"entry": post})):
        with pytest.raises(Conflict):
            lena.do(kind, text="One more thing", **fields)


def test_a_post_says_who_reads_it_once_its_scene_has_grown(group):
    lena, bruno, _ = group.players
    group.director.do("edit_scene", scene=group.scene, title="Here", cast=[lena.character])
    lena.write("Alone")
    assert lena.entries()[0].recipients is None
    group.director.do("edit_scene", scene=group.scene, title="Here")
    group.director.write("Together")
    alone, together = lena.entries()
    assert ([each.id for each in alone.recipients], together.recipients) == ([lena.member], None)
    assert texts(bruno) == ["Together"]


def test_a_posts_roll_hides_and_shows_with_it(group):
    lena, bruno, _ = group.players
    post = lena.write("I wait", rolls=["d8 STEAL the key"])
    lena.do("set_recipients", entry=post, recipients=[])
    assert (bruno.entries(), len(group.director.rolls())) == ([], 1)
    group.director.do("reveal", entry=post)
    assert (texts(bruno), len(bruno.rolls())) == (["I wait"], 1)


def test_a_player_cannot_see_a_blind_roll_by_publishing_its_post(group):
    lena, bruno, _ = group.players
    lena.play("roll_dice", {"blind": True, "text": "I listen"}, notation="d20")
    post = lena.entries()[0].id
    lena.do("set_recipients", entry=post, recipients=None)
    assert (texts(bruno), lena.rolls(), bruno.rolls()) == (["I listen"], [], [])
    group.director.do("reveal", entry=post)
    assert len(lena.rolls()) == 1


def test_a_players_blow_stays_public_and_revealing_it_leaves_their_whisper(club):
    group, thug = orion_brawl(club, secrecy="numbers")
    gorr, ysa = group.players
    club.dice.load(1, 1)
    blow = gorr.play("attack", {"text": "I mean to miss"}, target=thug)
    post, rolls = next(each.id for each in gorr.entries() if each.text), ysa.rolls()
    gorr.do("set_recipients", entry=post, recipients=[])
    assert (texts(ysa), ysa.rolls()) == ([], rolls)
    group.director.do("reveal", entry=blow)
    assert texts(ysa) == []


def test_a_post_that_goes_with_a_defence_has_no_say_over_the_attack(club):
    group, rifleman = galactica_duel(club)
    lena, other = group.players[0], group.join()
    group.director.play(
        "attack", {"recipients": [lena.character]}, actor=rifleman, target=lena.character
    )
    before = other.rolls()
    club.dice.load(1, 2, 10)
    lena.answer(envelope={"text": "I duck", "recipients": []})
    lena.do("set_recipients", entry=next(each.id for each in lena.entries() if each.text))
    assert (texts(other), other.rolls()) == (["I duck"], before)


def test_a_roll_that_is_still_waiting_goes_on_for_its_posts_new_readers(club):
    group, rifleman = galactica_duel(club)
    lena, other = group.players[0], group.join()
    before = other.entries()
    group.director.play("attack", {"text": "He fires"}, actor=rifleman, target=lena.character)
    post = next(each.id for each in lena.entries() if each.text)
    group.director.do("set_recipients", entry=post, recipients=[lena.character])
    club.dice.load(1, 2, 10)
    lena.answer()
    assert len(lena.rolls()) > len(other.rolls())
    assert [each for each in other.entries() if each.speaker and each not in before] == []


def test_a_whisper_is_offered_though_its_character_was_named_only_later(group):
    director, character = group.director, group.players[0].character
    readdressed, edited = director.write("One", recipients=[]), director.write("Two")
    director.do("set_recipients", entry=readdressed, recipients=[character])
    name = director.reader().actors.get(character).name
    director.do("edit_post", entry=edited, text=f"Two [private={name}]three[/private]")
    assert [each.id for each in offered(group).whispers] == [edited, readdressed]
