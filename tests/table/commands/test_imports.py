import unicodedata
from itertools import permutations

import pytest

from tests.support.campaign_files import loaded, saved
from tests.support.threads import SCENE, bring, export, message, page
from tirada.errors import BadInput, Forbidden, TooLarge
from tirada.table import exports
from tirada.table.commands import long_jobs
from tirada.table.commands.base import LONGEST_POST
from tirada.table.zones import UTC


@pytest.fixture
def group(club):
    return club.campaign("orion")


def texts(seat, scene=None):
    return [each.text for each in seat.entries(scene)]


def names(seat):
    return [each.speaker.name if each.speaker else None for each in seat.entries()]


def publish(group, **fields):
    group.director.do("publish_import", scene=group.scene, **fields)


def test_all_is_the_directors_until_published_and_a_secret_stays_so(group):
    gorr = group.players[0]
    bring(group)
    assert [each.recipients for each in group.director.entries()] == [[]] * 5
    assert gorr.entries() == []
    publish(group)
    assert names(gorr) == [None, "Gorr", "Ysa T'vael", "Aduanero Pell"]
    first, own, *_ = gorr.entries()
    assert first.narration and first.notes.startswith("Próximo turno")
    assert own.speaker.id == gorr.character and not own.stand_in
    assert all(each.imported and each.recipients is None for each in gorr.entries())
    assert group.director.entries()[2].recipients == []


def test_only_the_director_imports_and_must_give_the_zone(group):
    with pytest.raises(Forbidden):
        group.players[0].do("import_posts", scene=group.scene, text=SCENE, time_zone="UTC")
    for zone in ("", "Madrid"):
        with pytest.raises(BadInput):
            bring(group, time_zone=zone)


def test_the_same_page_again_adds_nothing_even_after_edits_or_in_another_zone(group):
    first = bring(group)
    group.director.do("edit_post", entry=first, text="Otra cosa.")
    publish(group)
    assert bring(group, SCENE.replace("\n", "\r\n"), time_zone="America/Lima") is None
    assert bring(group, unicodedata.normalize("NFD", SCENE)) is None
    assert len(group.director.entries()) == 5


MINUTES = [1, 2, 2, 2, 2, 3, 4, 4, 5]
WORDS = ["Sí.", "a", "b", "c", "d", "Sí.", "No.", "No.", "e"]
POSTS = [(f"04/02/2026, 08:0{at}", "Gorr", said) for at, said in zip(MINUTES, WORDS, strict=True)]


@pytest.mark.parametrize("cuts", [((0, 3), (3, 6), (6, 9)), ((0, 4), (2, 8), (5, 9))])
@pytest.mark.parametrize("direction", [1, -1])
def test_pages_make_one_story_in_whatever_order_they_come(group, cuts, direction):
    for order in permutations(page(*POSTS[start:end][::direction]) for start, end in cuts):
        for pastes in (order, ["".join(order)]):
            scene = group.director.do("open_scene", title="El muelle")
            for text in pastes:
                bring(group, text, scene=scene)
            assert texts(group.director, scene) == WORDS


def test_a_post_that_an_earlier_copy_lacked_fits_in(group):
    bring(group, page(*POSTS[:2], *POSTS[4:]))
    bring(group, page(*POSTS))
    assert texts(group.director) == WORDS


def test_old_posts_go_above_the_live_ones_and_are_no_news(group):
    gorr = group.players[0]
    asking = group.director.write("¿Qué hacéis?", waiting_for=[gorr.character])
    bring(group)
    publish(group)
    assert gorr.entries()[-1].id == asking
    reader = gorr.reader()
    assert reader.unread.in_scene(group.scene) == (1, asking)
    assert reader.unread.among(group.scene, [e.id for e in gorr.entries()]).unread == [asking]
    assert len(reader.fights.waiting_for_me) == 1


def test_the_review_keeps_some_back_and_gives_others_their_readers(group):
    gorr, ysa = group.players
    bring(group, page(*POSTS[1:5]), time_zone="UTC")
    a, b, c, _ = (each.id for each in group.director.entries())
    group.director.do("set_recipients", entry=a, recipients=[ysa.character])
    group.director.do("edit_post", entry=c, text="[privado]c[/privado]")
    publish(group, entries=[a, b, c], keep=[b])
    assert (texts(gorr), texts(ysa)) == ([], ["a"])
    publish(group)
    assert texts(ysa) == ["a", "d"]


def test_only_the_scenes_cast_gets_what_is_published(group):
    gorr, ysa = group.players
    group.director.do("edit_scene", scene=group.scene, title="A solas", cast=[gorr.character])
    bring(group)
    assert group.director.reader().imports.in_scene(group.scene).readers == ["player1"]
    publish(group)
    assert len(gorr.entries()) == 4
    assert group.scene not in [each.id for each in ysa.reader().scenes.all]


def test_a_matched_name_is_remembered_and_a_new_npc_stays_hidden(group):
    gorr, ysa = group.players

    def match(name, **fields):
        return group.director.do("match_speaker", scene=group.scene, imported_name=name, **fields)

    bring(group, export(message(1, "ana", "a"), message(2, "Pell", "b"), message(3, "luis", "c")))
    match("ana", character=ysa.character)
    pell = match("Pell", speaks_as="new_npc")
    match("luis", speaks_as="narrator")
    bring(group, export(message(4, "ana", "d"), message(5, "Pell", "e")))
    speakers = [each.speaker and each.speaker.id for each in group.director.entries()]
    assert speakers == [ysa.character, pell, None, ysa.character, pell]
    publish(group)
    assert gorr.entries()[2].narration
    assert (gorr.entries()[1].speaker.name, gorr.entries()[1].speaker.id) == ("Pell", None)
    assert pell not in [each.id for each in gorr.reader().actors.cast]


def test_discarding_spares_what_players_read_and_lets_the_rest_come_again(group):
    first = bring(group)
    group.director.write("Una nota.", recipients=[])
    publish(group, entries=[first])
    group.director.do("discard_import", scene=group.scene)
    assert len(group.director.entries()) == 2
    bring(group)
    assert len(group.director.entries()) == 6


def test_a_post_with_private_tags_is_held_back_and_a_long_one_is_split_whole(group):
    long = "\n\n".join(f"Párrafo {number}." for number in range(5000))
    bring(group, export(message(1, "ana", "[privado]x[/privado]"), message(2, "ana", long)))
    publish(group)
    pieces = texts(group.players[0])
    assert "\n\n".join(pieces) == long and max(map(len, pieces)) <= LONGEST_POST


def test_a_long_job_takes_several_transactions_and_one_receipt(group, club, monkeypatch):
    monkeypatch.setattr(long_jobs, "ENTRIES_AT_ONCE", 2)
    finished, finish = [], club.table.finish
    monkeypatch.setattr(club.table, "finish", lambda each: finished.append(each) or finish(each))
    first = bring(group, page(*POSTS), key="once")
    assert len(finished) == 5
    assert bring(group, page(*POSTS), key="once") == first
    publish(group)
    assert texts(group.players[0]) == WORDS


def test_it_counts_towards_the_quota(group, club):
    club.table.quota_mb = 0
    with pytest.raises(TooLarge):
        bring(group)
    assert group.director.entries() == []


def test_an_export_marks_them(group):
    bring(group)
    story = exports.export(group.director.reader(), "markdown", group.scene, UTC)
    written = "".join(each if isinstance(each, str) else each.decode() for each in story.chunks)
    assert written.count("Imported") == 5 and "Aduanero Pell" in written


def test_a_campaign_file_keeps_them_and_their_review(group, club):
    first = bring(group)
    publish(group, entries=[first])
    director = loaded(club, saved(group.director))
    assert names(director) == names(group.director)
    assert director.reader().imports.in_scene(group.scene).waiting == 3
    assert director.do("import_posts", scene=group.scene, text=SCENE, time_zone="UTC") is None


@pytest.mark.parametrize("together", [False, True])
@pytest.mark.parametrize("cuts", [((0, 3), (2, 6), (5, 9)), ((0, 4), (0, 4), (1, 9))])
def test_unknown_lines_after_a_page_bring_no_post_twice(group, cuts, together):
    for order in permutations(cuts):
        scene = group.director.do("open_scene", title="Otra")
        pages = [f"{page(*POSTS[a:b])}Conectados: {n}\n" for n, (a, b) in enumerate(order)]
        for text in ["".join(pages)] if together else pages:
            bring(group, text, scene=scene)
        assert [each.split("\n")[0] for each in texts(group.director, scene)] == WORDS


def test_posts_of_one_minute_that_begin_alike_are_all_kept(group):
    said = ["Tiro.", "Tiro.\nUn 7", "Tiro.\nUn 9", "Sólo para el director\nTiro.\nUn 9\nY miento."]
    posts = [("04/02/2026, 08:02", "Gorr", each) for each in said]
    bring(group, page(*posts[:2]))
    bring(group, page(*posts[1:3]))
    bring(group, page(posts[3]))
    assert texts(group.director) == [*said[:3], "Tiro.\nUn 9\nY miento."]


def test_search_knows_a_speaker_by_the_name_that_the_reader_sees(group):
    gorr, ysa = group.players

    def count(seat, query):
        return sum(hit.kind == "post" for hit in seat.reader().search.results(query).hits)

    said = [("Traidora", "hola"), ("Traidora", "dicen traidora"), ("Encapuchado", "hola")]
    bring(group, export(*(message(n, *each) for n, each in enumerate(said))))
    publish(group)
    assert count(gorr, "traidora") == 2
    hidden = group.director.do("save_character", npc=True, name="Zafiro", secrecy="hidden")
    for name, character in (("Traidora", ysa.character), ("Encapuchado", hidden)):
        group.director.do(
            "match_speaker", scene=group.scene, imported_name=name, character=character
        )
    queries = "traidora", "traidora hola", "ysa hola", "dicen", "encapuchado hola", "zafiro"
    assert [count(gorr, each) for each in queries] == [1, 0, 1, 1, 1, 0]
    assert [count(group.director, each) for each in queries] == [1, 0, 1, 1, 0, 1]


@pytest.mark.parametrize("how", ["edit_scene", "assign_character"])
def test_a_long_past_is_shown_in_several_transactions(group, club, monkeypatch, how):
    gorr, ysa = group.players
    scene = group.director.do("open_scene", title="A solas", cast=[gorr.character])
    bring(group, page(*POSTS), scene=scene)
    group.director.do("publish_import", scene=scene)
    monkeypatch.setattr(long_jobs, "ENTRIES_AT_ONCE", 2)
    finished, finish = [], club.table.finish
    monkeypatch.setattr(club.table, "finish", lambda each: finished.append(each) or finish(each))
    if how == "edit_scene":
        group.director.do(how, scene=scene, title="A solas", show_past=True)
    else:
        heir = ysa.reader().heading.member
        group.director.do(how, character=gorr.character, member=heir, past_scenes=[scene])
    assert len(finished) == 5
    assert texts(ysa, scene) == WORDS
    assert ysa.reader().unread.in_scene(scene) is None
