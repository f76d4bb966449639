"""An entry is unread until it has been seen, and again whenever there is more to see in it."""

from random import Random

import pytest

from tests.support.campaign_files import loaded, saved
from tests.support.fights import orion_brawl
from tirada.table.journal.marks import END, Mark
from tirada.table.views.journal.recap import recap


@pytest.fixture
def group(club):
    return club.campaign()


def see(seat, *ids, scene=None):
    reader, scene = seat.reader(), scene or seat.group.scene
    stretches = reader.unread.stretches(scene, ids or [e.id for e in seat.entries(scene)])
    seat.group.club.table.change_mark(reader, scene, lambda mark: mark.with_read(stretches))


def pending(seat, scene=None):
    """The page, the scene's count and Novedades must agree."""
    reader, scene = seat.reader(), scene or seat.group.scene
    found = reader.unread.among(scene, [entry.id for entry in seat.entries(scene)])
    backlog = (len(found.unread), found.unread[0]) if found.unread else None
    assert reader.unread.in_scene(scene) == reader.unread.by_scene().get(scene) == backlog
    return found


def test_a_mark_behaves_as_a_set_of_positions():
    chance, mark, read = Random(1), Mark(), set()
    for _ in range(500):
        first = chance.randint(1, 60)
        last = first + chance.randint(0, 6)
        if chance.random() < 0.5:
            mark, read = mark.with_read([(first, last)]), read | {*range(first, last + 1)}
        else:
            mark, read = mark.with_unread([(first, last)]), read - {*range(first, last + 1)}
        assert {at for at in range(1, 70) if mark.has_read(at)} == read
    assert mark.with_unread([(1, END)]) == Mark()


def test_what_was_skipped_stays_unread_and_the_gaps_close(group):
    lena, bruno = group.players
    posts = []
    for number in range(6):
        posts.append(group.director.write(f"Post {number}"))
        group.director.write("Not for her", recipients=[bruno.character])
        lena.write("Mine")
    see(lena, posts[5], posts[2])
    assert pending(lena).unread == [*posts[:2], *posts[3:5]]
    group.club.table.mark_read(lena.reader(), group.scene, posts[3])
    assert pending(lena).unread == [posts[4]]
    see(lena, posts[4])
    assert pending(lena).unread == []
    with group.club.database.read() as connection:
        assert lena.reader().unread.stored_mark(group.scene).load(connection).beyond == ()


@pytest.mark.parametrize("how", ["readdressed", "revealed", "moved", "restored", "passage"])
def test_what_comes_into_sight_later_is_unread(group, how):
    (lena, bruno), director = group.players, group.director
    other = director.do("open_scene", title="The bridge")
    post = director.write(
        "[private=player2]A key[/private] A door" if how == "passage" else "A door",
        scene=other if how == "moved" else group.scene,
        recipients=[bruno.character] if how in ("readdressed", "revealed") else None,
    )
    if how == "restored":
        director.do("withdraw_post", entry=post)
    director.write("Later")
    see(lena)
    see(bruno)
    passages = director.reader().journal.entry(post).passages
    kind, fields = {
        "readdressed": ("set_recipients", {"recipients": [lena.character, bruno.character]}),
        "revealed": ("reveal", {}),
        "moved": ("move_post", {"scene": group.scene}),
        "restored": ("withdraw_post", {"withdrawn": False}),
        "passage": ("reveal_passage", {"passage": passages and passages[0].id}),
    }[how]
    director.do(kind, entry=post, **fields)
    notes = [lena.entries()[-1].id] if kind.startswith("reveal") else []
    assert pending(lena).unread == [post, *notes]
    if how in ("readdressed", "revealed"):
        assert pending(bruno).unread == notes


def test_a_post_that_is_moved_past_the_end_of_a_scene_is_unread_there(group):
    lena, director = group.players[0], group.director
    director.write("A door")
    see(lena)
    post = director.write("It opens", scene=director.do("open_scene", title="The bridge"))
    director.do("move_post", entry=post, scene=group.scene)
    assert pending(lena).unread == [post]


def test_a_held_round_is_unread_once_published_though_later_posts_were_read(club):
    group, _ = orion_brawl(club, mode="declared", review=True)
    gorr, ysa = group.players
    for seat in group.players:
        seat.play("pass")
    group.director.play("resolve_round")
    ysa.write("Well?")
    see(gorr)
    read = {entry.id for entry in gorr.entries()}
    group.director.play("publish_round")
    assert pending(gorr).unread == [each.id for each in gorr.entries() if each.id not in read] != []


def test_what_the_director_read_of_a_held_round_stays_read_once_published(club):
    group, _ = orion_brawl(club, mode="declared", review=True)
    for seat in group.players:
        seat.play("pass")
    director = group.director
    director.play("resolve_round")
    held = {each.id for each in director.entries() if each.held}
    skipped, _, *_ = (each for each in pending(director).unread if each in held)
    see(director, *(each.id for each in director.entries() if each.id != skipped))
    read = {entry.id for entry in director.entries()}
    director.play("publish_round")
    assert [each for each in pending(director).unread if each in read] == [skipped]


def test_a_scenes_past_is_unread_for_whoever_is_shown_it(group):
    (lena, bruno), director = group.players, group.director
    scene = director.do("open_scene", title="The plot", cast=[bruno.character])
    past = [director.write(f"Post {number}", scene=scene) for number in range(3)]
    both = [lena.character, bruno.character]
    director.do("edit_scene", scene=scene, title="The plot", cast=both)
    director.write("Welcome", scene=scene)
    see(lena, scene=scene)
    director.do("edit_scene", scene=scene, title="The plot", cast=both, show_past=True)
    assert pending(lena, scene).unread[:3] == past


def test_a_rewritten_post_is_flagged_only_for_those_who_had_read_it(group):
    lena, bruno = group.players
    post = group.director.write("The door is shut")
    see(lena)
    group.director.do("edit_post", entry=post, text="The door is open")
    assert pending(lena) == ([], [post])
    assert pending(bruno) == ([post], [])
    assert pending(group.director) == ([], [])
    see(lena)
    assert pending(lena) == ([], [])


def test_a_passage_that_is_added_marks_nothing_for_the_others(group):
    lena, bruno = group.players
    post = group.director.write("The door is shut")
    see(lena)
    see(bruno)
    text = "The door is shut [private=player2]but you have the key, @player1[/private]"
    group.director.do("edit_post", entry=post, text=text)
    assert pending(lena) == ([], [])
    assert pending(bruno) == ([post], [post])
    assert not any(recap(lena.reader(), group.scene))


def test_the_recap_has_my_whispers_and_mentions_and_nobody_elses(group):
    (lena, bruno), director = group.players, group.director
    whisper = director.write("Psst", recipients=[lena.character])
    passage = director.write("A door [private=player1]and a key[/private]")
    mention = bruno.write("Your call, @player1")
    director.write("Watch @player1", recipients=[bruno.character])
    aside = bruno.write("I steal it", recipients=[])
    hers, his = (recap(each.reader(), group.scene) for each in (lena, director))
    assert [e.id for e in hers.whispers] == [whisper, passage]
    assert [e.id for e in hers.mentions] == [mention]
    assert [e.id for e in his.whispers] == [aside]


def test_gaps_and_flags_travel_in_the_campaign_file(group):
    posts = [group.director.write(f"Post {number}") for number in range(2)]
    mine = [group.players[0].write(f"Reply {number}") for number in range(3)]
    see(group.director, *posts, mine[1])
    group.players[0].do("edit_post", entry=mine[1], text="Another reply")
    assert pending(loaded(group.club, saved(group.director))) == ([mine[0], mine[2]], [mine[1]])
