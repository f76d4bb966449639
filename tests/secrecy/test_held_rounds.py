"""What waits for a round to be published, and who may know that one is waiting."""

from random import Random
from unittest.mock import patch

import pytest

from tests.support.campaign_files import claimed, loaded, saved
from tests.support.club import Club, empty_database
from tests.support.fights import lost, orion_brawl
from tirada.errors import Conflict, Error

pytestmark = pytest.mark.secrecy


def ambush(folder, game, *, resolved):
    """The second player is attacked in a scene that the first can't read."""
    club = Club(empty_database(folder))
    with patch("tirada.table.ids.secrets.token_bytes", Random(0).randbytes):
        group = club.campaign(game)
        thug = group.npc("Thug", "gorr" if game == "orion" else "bruno", "hidden")
    other = group.players[1]
    cellar = {"scene": group.director.do("open_scene", title="Cellar", cast=[other.character])}
    sides = {"party": [other.character], "enemies": [thug]}
    group.director.play("start_fight", cellar, mode="declared", review=True, **sides)
    other.play("pass", cellar)
    group.director.play("attack", cellar, actor=thug, target=other.character)
    if resolved:
        club.dice.load(*((2,) if game == "orion" else (6, 6, 1)))
        group.director.play("resolve_round", cellar)
        assert lost(group.director, other.character) != (0, 0)
    club.dice = club.table.dice = type(club.dice)(seed=1)
    return group, cellar


def dealings(group, game):
    """All that the first player learns by naming the second in every command that can."""
    me, other = group.players
    item = me.reader().actors.sheet(me.character).gear[-1].name
    tries = {
        "give_item": {"recipient": other.character, "item": item},
        "roll_opposed": {"opponent": other.character},
        "attack": {"target": other.character},
        "loot": {"target": other.character},
    }
    if game == "orion":
        tries["roll_opposed"] |= {"attribute": "quick"}
        tries |= {"pay": {"recipient": other.character, "amount": 5}}
        tries |= {kind: {"target": other.character} for kind in ("heal", "stop_bleeding")}
    else:
        tries["roll_opposed"] |= {"attribute": "agility"}
        tries |= {"first_aid": {"patient": other.character}}
    for kind, fields in tries.items():
        try:
            me.play(kind, {"scene": None}, **fields)
            while other.prompts:
                other.answer()
            yield kind, "done"
        except Error as error:
            yield kind, str(error)
        yield me.reader().actors.get(other.character), me.reader().actors.sheet(other.character)
    yield [entry.facts for entry in me.entries("log")]


@pytest.mark.parametrize("game", ["orion", "galactica"])
def test_a_held_round_in_a_secret_scene_changes_nothing_for_an_outsider(tmp_path, game):
    (calm, _), (held, _) = (ambush(tmp_path / str(r), game, resolved=r) for r in (False, True))
    learnt = list(dealings(held, game))
    assert learnt == list(dealings(calm, game))
    assert ("give_item", "done") in learnt


def test_what_an_outsider_did_stands_beside_the_round_once_it_is_published(tmp_path):
    group, cellar = ambush(tmp_path, "orion", resolved=True)
    me, other = group.players
    wounds = lost(group.director, other.character)
    had = me.reader().actors.sheet(other.character).credits
    me.play("pay", recipient=other.character, amount=5)
    assert lost(other, other.character) == (0, 0)
    group.director.play("publish_round", cellar)
    assert me.reader().actors.sheet(other.character).credits == had + 5
    assert lost(me, other.character) == wounds


def test_whoever_reads_the_scene_is_still_told_to_wait(tmp_path):
    group, _ = ambush(tmp_path, "orion", resolved=True)
    with pytest.raises(Conflict, match="publishes"):
        group.players[1].play("pay", amount=5)


@pytest.fixture
def held(club):
    group, _ = orion_brawl(club, mode="declared", review=True)
    for seat in group.players:
        seat.play("pass")
    group.resolving = group.director.play("resolve_round")
    return group


def story(seat):
    """From the last resolution on: posts, and the lines that frame them."""
    said = [each for e in seat.entries() for each in ([e.text] if e.text else []) + codes(e)]
    return said[said.index("resolving") :] if "resolving" in said else []


def codes(entry):
    framing = ("resolving", "passes", "round", "fight_over")
    return [fact.code for fact in entry.facts if fact.fact == "line" and fact.code in framing]


ACCOUNT = ["resolving", "passes", "passes"]


def test_narration_waits_for_its_round_and_follows_it(club, held):
    gorr, told = held.players[0], []
    before = gorr.entries()
    with club.table.signals.listening(held.id, gorr.member, lambda: told.append(1)):
        post = held.director.write("Smoke clears.", rolls=["d100"])
        held.director.do("edit_post", entry=post, text="The smoke clears.")
        held.director.do("set_recipients", entry=post, recipients=[gorr.character])
    assert (gorr.entries(), told, gorr.reader().search.entries("smoke")) == (before, [], [])
    held.director.play("publish_round", {"text": "Silence."})
    assert story(gorr) == [*ACCOUNT, "The smoke clears.", "Silence.", "round"]
    assert "d100" in gorr.rolls()[-1].title


def test_a_players_page_is_told_when_a_round_is_held_and_when_that_is_undone(club):
    group, _ = orion_brawl(club, mode="declared", review=True)
    for seat in group.players:
        seat.play("pass")
    gorr, told = group.players[0], []
    with club.table.signals.listening(group.id, gorr.member, lambda: told.append(1)):
        resolving = group.director.play("resolve_round")
        assert (gorr.fight.phase, len(told)) == ("resolving", 1)
        group.director.do("undo", scene=group.scene, entry=resolving)
        assert (gorr.fight.phase, len(told)) == ("declaring", 2)


def test_a_round_held_out_of_sight_tells_a_players_page_nothing(tmp_path):
    (group, cellar), told = ambush(tmp_path, "orion", resolved=False), []
    signals = group.club.table.signals
    with signals.listening(group.id, group.players[0].member, lambda: told.append(1)):
        group.director.play("resolve_round", cellar)
    assert not told


def test_players_still_post_at_once(held):
    gorr, ysa = held.players
    gorr.write("Well?")
    assert ysa.entries()[-1].text == "Well?"


def test_narration_comes_out_when_the_fight_is_ended(held):
    held.director.write("They run.")
    held.director.play("end_fight")
    assert story(held.players[0]) == [*ACCOUNT, "They run.", "fight_over"]


@pytest.mark.parametrize("review", [True, False])
def test_narration_outlasts_an_undo_and_follows_the_round_that_is_played_instead(held, review):
    gorr = held.players[0]
    held.director.write("They run.")
    held.director.do("undo", scene=held.scene, entry=held.resolving)
    held.director.play("set_pace", mode="declared", review=review)
    assert not any(entry.text for entry in gorr.entries())
    held.director.play("resolve_round")
    if review:
        held.director.play("publish_round")
    assert story(gorr) == [*ACCOUNT, "They run.", "round"]


def test_narration_is_not_stranded_by_undoing_the_whole_fight(held):
    held.director.write("They run.")
    start = next(e for e in held.director.entries() if e.can_undo)
    held.director.do("undo", scene=held.scene, entry=start.id)
    assert "They run." in [entry.text for entry in held.players[0].entries()]


def test_narration_still_waits_in_a_copy_of_the_campaign(club, held):
    held.director.write("They run.")
    director = loaded(club, saved(held.director))
    gorr = claimed(director, "player1")
    assert story(gorr) == []
    director.play("publish_round")
    assert story(gorr) == [*ACCOUNT, "They run.", "round"]


def test_waiting_narration_is_not_moved_away_from_its_round(held):
    post, bar = held.director.write("They run."), held.director.do("open_scene", title="The bar")
    with pytest.raises(Conflict):
        held.director.do("move_post", entry=post, scene=bar)
