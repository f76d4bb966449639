"""A private passage is read by those whom it names, and leaves no trace for anybody else."""

import re
from contextlib import closing
from random import Random

import pytest
import sqlalchemy as sa

from tests.support import stored
from tests.support.campaign_files import loaded, saved
from tests.support.site import Site
from tirada.errors import BadInput, Forbidden, NotFound
from tirada.store import revisions
from tirada.store.database import Database, sqlite_url
from tirada.store.schema import campaigns, entries, search_texts
from tirada.table.campaigns import quota
from tirada.table.commands.base import revision_of
from tirada.table.search import indexing
from tirada.table.views.search import ENTRIES_PAGE
from tirada.text.markup import to_html

pytestmark = pytest.mark.secrecy

P = "[privado=Ysa]cylon[/privado]"


@pytest.fixture
def group(club):
    group = club.campaign("orion", sheets=())
    group.gorr, group.ysa = group.join("gorr", "Gorr"), group.join("ysa", "Ysa Núñez")
    group.newcomer = group.join()
    return group


def post(seat, entry):
    return seat.reader().journal.entry(entry)


def html(seat, entry):
    found = post(seat, entry)
    return to_html(found.text, found.in_text)


def hits(seat, words):
    return [each.id for each in seat.reader().search.entries(words)]


def refusal(act, *arguments, **fields):
    with pytest.raises(BadInput) as caught:
        act(*arguments, **fields)
    return caught.value.message.key.removeprefix("table.passages.")


LEFT = {
    f"Abre. {P}": "Abre.",
    f"{P} Abre.": "Abre.",
    f"Abre {P} la puerta": "Abre la puerta",
    f"Abre {P} {P}, y entra": "Abre, y entra",
    f"Uno\n{P}\nDos": "Uno\nDos",
    f"Uno\r\n\r\n{P}\r\n\r\nDos": "Uno\r\n\r\nDos",
    f"Uno\n{P}\n\nDos": "Uno\n\nDos",
    f"Uno {P}\nDos": "Uno\nDos",
    f"Uno\n> {P}\nDos": "Uno\nDos",
    f"Uno\n—{P}\nDos": "Uno\nDos",
    f"—{P} Hola": "—Hola",
    f"* a\n* {P}\n* b": "* a\n* b",
    f"Uno **{P}** dos `{P}` ||{P}||": "Uno dos",
    f"*Uno {P}* y *{P} dos*": "*Uno* y *dos*",
    f"Uno\n\n[quote=A][b]{P}[/b][/quote]": "Uno",
    f"Uno\n```\n{P}\n```\nDos": "Uno\nDos",
    f"a|b\n-|-\n|{P}|{P}|\nc|d": "a|b\n-|-\nc|d",
    "[b]Uno [PRIVATE = ysa nunez]cylon[/b][/Nota] dos": "[b]Uno dos",
    "Uno [privado=Ysa]cylon\n\n# más\n\n* a\n* b[/privado] dos": "Uno dos",
    f"Ver https://example.org/a{P}": "Ver https://example.org/a",
    f"[quote={P}]Uno[/quote]": "[quote=]Uno[/quote]",
}


def test_others_read_the_post_as_if_the_passage_had_never_been_typed(group):
    for typed, left in LEFT.items():
        entry = group.director.write(typed, notes=typed)
        other, hers = post(group.gorr, entry), post(group.ysa, entry)
        assert (other.text, other.notes, other.passages, other.in_text) == (left, left, [], None)
        assert (hers.text, hers.notes) == (typed, typed)
        marked = re.findall(r'class="for">For Ysa Núñez</b>(?: |<p>)cylon', html(group.ysa, entry))
        assert len(marked) == typed.count("cylon"), typed


def test_no_markup_around_or_inside_a_passage_shows_it_or_loses_it(group):
    chance = Random(1)
    signs = ["*", "**", "`", "\n```\n", "|", "||", "\n", "\n\n", "\n> ", "\n* ", " ", "a", "[b]"]
    signs += ["[/b]", "[quote]", "[/quote]", "[url=https://a.b/", "]", "[a](", ")", "\n-|-\n"]
    signs += ["https://a.b/", "[spoiler=", "[/spoiler]", "[/url]", "[img]", "[/img]", "\ufdd0"]

    def some():
        return "".join(chance.choices(signs, k=chance.randrange(6)))

    for _ in range(120):
        typed = "".join(f"{some()}[nota=Ysa]{some()} cylon {some()}[/nota]{some()}" for _ in "ab")
        entry = group.director.write(f"Abre {typed}")
        assert not re.search("cylon|nota", post(group.gorr, entry).model_dump_json()), typed
        assert html(group.ysa, entry).count('class="for"') == 2, typed


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("[privado]a", "left_open"),
        ("[privado=Ysa a", "left_open"),
        ("[privado]a\\[/privado]", "left_open"),
        ("`[privado]` a", "left_open"),
        ("[privado: Ysa]a[/privado]", "near_miss"),
        ("[pribado]a", "near_miss"),
        ("a[/privado]", "never_opened"),
        ("[nota]a \\[nota]b[/nota] c[/nota]", "never_opened"),
        (f"[privado]a {P}[/privado]", "nested"),
        ("[privado=Isa]a[/privado]", "unknown_name"),
        ("[privado=Ysa, Lurker]a[/privado]", "unknown_name"),
        ("[privado=Marine]a[/privado]", "ambiguous_name"),
        (P * 101, "too_many"),
    ],
)
def test_a_doubtful_tag_is_refused(group, typed, cause):
    group.npc("Lurker", secrecy="hidden")
    group.npc("Marine 1")
    group.npc("Marine 2")
    assert refusal(group.gorr.write, typed) == cause
    assert refusal(group.gorr.write, "a", notes=typed) == cause
    assert refusal(group.gorr.reader().journal.words.preview, typed) == cause
    assert group.director.entries() == []


def test_a_backslash_shows_the_tag(group):
    for typed in ("\\[nota]a[/nota]", "\\[nota]a\\[/nota]"):
        assert html(group.gorr, group.director.write(typed)) == "<p>[nota]a[/nota]</p>"


@pytest.mark.parametrize(
    "names",
    ["Gorr y Director", "el Director, Gorr", "Gorr and the GM", "DJ; Gorr", "Gorr, y Máster"],
)
def test_naming_the_director_is_harmless(group, names):
    entry = group.ysa.write(f"Abre. [privado={names}]cylon[/privado]")
    assert "For Gorr</b> cylon" in html(group.gorr, entry)
    assert post(group.newcomer, entry).text == "Abre."


def test_a_name_with_an_and_in_it_is_one_name(group):
    group.npc("Ortega y Gorr")
    entry = group.director.write("Abre. [privado=Ysa, Ortega y Gorr]cylon[/privado]")
    assert (len(post(group.ysa, entry).passages), post(group.gorr, entry).text) == (1, "Abre.")


def test_whoever_is_named_must_read_the_post(group):
    assert refusal(group.gorr.write, P, recipients=[]) == "cannot_read"
    apart = group.director.do("open_scene", title="Apart", cast=[group.gorr.character])
    assert refusal(group.gorr.write, P, scene=apart) == "cannot_read"


def test_where_there_are_no_passages_the_tag_is_refused(group):
    gorr = group.gorr
    assert refusal(gorr.do, "describe", character=gorr.character, description=P) == "not_here"
    assert refusal(group.director.do, "edit_campaign", pitch=P) == "not_here"
    assert refusal(gorr.play, "roll_dice", notation=f"d6 {P}") == "not_here"


def test_a_title_hides_nothing_but_may_have_a_forums_label(group):
    director = group.director
    assert refusal(director.do, "open_scene", title=f"El puente {P}") == "not_here"
    assert refusal(director.do, "edit_scene", scene=group.scene, title=P) == "not_here"
    assert refusal(director.do, "edit_campaign", title=P) == "not_here"
    director.do("edit_scene", scene=group.scene, title="[Privado] Ysa")
    assert "[Privado] Ysa" in [each.title for each in group.gorr.reader().scenes.all]


def test_a_post_that_is_all_private_does_not_exist_for_others(group):
    entry = group.gorr.write("**[privado]Le robo[/privado]**", rolls=["d6"])
    assert len(group.director.entries()) == len(group.gorr.entries()) == 2
    assert group.ysa.entries() == hits(group.ysa, "robo") == []
    assert group.scene not in group.ysa.reader().unread.by_scene()
    with pytest.raises(NotFound):
        post(group.ysa, entry)
    group.director.do("reveal", entry=entry)
    assert [each for each in group.ysa.entries() if each.kind == "post"] == []
    group.gorr.do("edit_post", entry=entry, text="Silba. [privado]Le robo[/privado]")
    assert (post(group.ysa, entry).text, post(group.ysa, entry).edited) == ("Silba.", False)


def test_search_finds_each_readers_plain_words(group):
    entry = group.director.write(f"[color=red]Puer[b]ta[/b][/color] {P}")
    assert hits(group.ysa, "puerta cylon") == hits(group.gorr, "puerta") == [entry]
    assert hits(group.gorr, "cylon") == hits(group.ysa, "color") == hits(group.ysa, "privado") == []


def test_hits_in_other_peoples_passages_take_no_place_among_the_results(group):
    entry = group.director.write("Un cylon")
    for _ in range(ENTRIES_PAGE):
        group.director.write(f"Abre. {P}")
    assert hits(group.gorr, "cylon") == [entry]


def test_a_reader_is_not_told_the_name_of_a_hidden_character(group):
    group.npc("Lurker", secrecy="hidden")
    entry = group.director.write("[privado=Ysa, Lurker]cylon[/privado] Hola, @Lurker")
    assert post(group.ysa, entry).text == f"{P} Hola, @Lurker"
    assert post(group.ysa, entry).mentions == set()
    assert "mention" not in html(group.ysa, entry)
    assert "mention" in html(group.director, entry)


def test_a_mention_is_of_a_name_that_the_reader_knows_in_words_that_they_read(group):
    typed = "@ysa nuñez corre. a@Gorr \\@Gorr `@Gorr` @Nadie [nota=Ysa]@player3[/nota]"
    entry = group.director.write(typed)
    assert post(group.gorr, entry).mentions == {group.ysa.character}
    assert post(group.ysa, entry).mentions == {group.ysa.character, group.newcomer.member}
    marked = '<span class="mention">@ysa nuñez</span>'
    assert (
        html(group.gorr, entry) == f"<p>{marked} corre. a@Gorr @Gorr <code>@Gorr</code> @Nadie</p>"
    )


def test_an_edit_after_a_handover_keeps_the_readers_of_what_stays(group):
    director, old, new = group.director, group.ysa, group.newcomer
    entry = director.write("Abre. [privado=Ysa]Es un cilon[/privado]")
    director.do("assign_character", character=old.character, member=new.member)
    text = "[privado=Ysa]Hola[/privado] Abre. [privado=Ysa, Gorr]Es un cylon[/privado]"
    director.do("edit_post", entry=entry, text=text)
    read = [[each.text for each in post(seat, entry).passages] for seat in (old, new, group.gorr)]
    assert read == [["Es un cylon"], ["Hola"], ["Es un cylon"]]


def test_an_edit_after_a_rename_needs_no_new_name(group):
    entry = group.director.write(f"Abre. {P}")
    group.director.do("save_character", character=group.ysa.character, name="Zoe", reason="Alias")
    group.director.do("edit_post", entry=entry, text=f"Cierra. {P}")
    assert [each.label for each in post(group.ysa, entry).passages[0].recipients] == ["Zoe"]


def test_a_passage_passes_with_its_character_only_if_it_is_ticked(group):
    director, character, new = group.director, group.ysa.character, group.newcomer
    first, second = director.write(P), director.write(f"Abre. {P} [nota=Gorr]no[/nota]")
    offered = director.reader().audiences.handover(character, new.member).whispers
    assert [each.id for each in offered] == [second, first]
    director.do("assign_character", character=character, member=new.member, whispers=[second])
    assert [each.text for each in new.entries()] == [f"Abre. {P}"]


def test_an_author_neither_reads_nor_erases_what_the_director_added(group):
    gorr = group.gorr
    entry = gorr.write("Abre.")
    group.director.do("edit_post", entry=entry, text=f"Abre. {P}")
    assert (post(gorr, entry).edited, gorr.reader().journal.versions(entry)) == (False, [])
    assert post(group.ysa, entry).edited
    gorr.do("edit_post", entry=entry, text="Cierra.", revision=revision_of("Abre.", ""))
    assert post(group.ysa, entry).text == f"Cierra.\n\n{P}"
    assert [each.text for each in gorr.reader().journal.versions(entry)] == ["Abre."]


def test_the_director_reveals_one_passage(group):
    entry = group.director.write(f"Un {P} [nota]otro[/nota]")
    passage = post(group.director, entry).passages[0].id
    said = group.director.reader().audiences.of_revealing_passage(entry, passage)
    assert (said.gaining, said.losing) == (["player1", "player3"], [])
    with pytest.raises(Forbidden):
        group.ysa.do("reveal_passage", entry=entry, passage=passage)
    group.director.do("reveal_passage", entry=entry, passage=passage)
    assert post(group.gorr, entry).text == "Un cylon"
    assert hits(group.gorr, "cylon") == [entry]
    assert hits(group.gorr, "otro") == []


def test_earlier_versions_are_for_the_author_and_the_director_and_count_and_travel(club, group):
    def used():
        with club.database.read() as connection:
            return quota.used(connection, group.director.account.id).total

    long = "a" * 9000
    entry = group.gorr.write(f"{long} {P}")
    group.gorr.do("edit_post", entry=entry, text=f"{long} [privado=Ysa]humano[/privado]")
    before = used()
    group.gorr.do("edit_post", entry=entry, text=f"{long} [privado=Ysa]robot[/privado]")
    assert used() - before > len(long)
    with pytest.raises(Forbidden):
        group.ysa.reader().journal.versions(entry)
    copy = loaded(club, saved(group.director))
    for reader in (group.gorr.reader(), group.director.reader(), copy.reader()):
        assert [each.passages[0].text for each in reader.journal.versions(entry)] == [
            "humano",
            "cylon",
        ]
    other = copy.reader(as_member=group.newcomer.member).journal.entry(entry)
    assert (other.text, other.edited) == (long, False)


def test_a_tag_stored_before_there_were_passages_stays_public_and_as_typed(club, group):
    entry, typed = group.gorr.write("a"), f"Abre. {P} [nota] [pribado] [secreto]a[/secreto]"
    with club.database.write() as connection:
        connection.execute(entries.update().filter_by(id=entry).values(text=typed))
    assert html(group.newcomer, entry) == f"<p>{typed}</p>"
    copy = loaded(club, saved(group.director))
    assert copy.reader(as_member=group.newcomer.member).journal.entry(entry).text == typed


@pytest.mark.parametrize("kind", ["html", "markdown", "bbcode"])
def test_an_export_marks_a_passage_for_its_readers_alone(club, group, kind):
    group.director.write(f"Abre. {P}\n\n{P}\n```\na {P}\n```")
    site, address = Site(club), f"/c/{group.id}/export?format={kind}"
    hers, his = (site.visitor(seat.account).get(address).text for seat in (group.ysa, group.gorr))
    assert hers.count("For Ysa Núñez") == hers.count("cylon") == 3
    assert "Abre." in his
    assert "cylon" not in his


def test_the_api_gives_each_reader_their_own_text_and_the_author_the_versions(club, group):
    entry = group.gorr.write("Abre.")
    group.gorr.do("edit_post", entry=entry, text=f"Abre. {P}")
    site, address = Site(club), f"/api/v1/campaigns/{group.id}/entries/{entry}"
    hers, his = (site.program(s.account).get(address).json() for s in (group.ysa, group.newcomer))
    assert (hers["text"], hers["passages"][0]["text"], hers["edited"]) == (
        f"Abre. {P}",
        "cylon",
        True,
    )
    assert (his["text"], his["passages"], his["edited"]) == ("Abre.", [], False)
    (version,) = site.program(group.gorr.account).get(f"{address}/versions").json()
    assert (version["text"], version["replaced_by_name"]) == ("Abre.", "player1")
    assert site.program(group.ysa.account).get(f"{address}/versions").status_code == 403


def test_the_upgrade_leaves_a_stored_tag_public_and_takes_markup_out_of_search(
    club, group, tmp_path
):
    entry, typed = group.gorr.write("a"), f"[color=red]Puer[b]ta[/b][/color] {P}"
    older = Database(sqlite_url(tmp_path / "older"))
    with closing(older):
        with older.reshape() as connection, club.database.read() as source:
            revisions.upgrade(connection, "0006")
            for table in (campaigns, entries):
                then = sa.Table(table.name, sa.MetaData(), autoload_with=connection)
                rows = source.execute(sa.select(table)).mappings()
                rows = [
                    {c.name: row.get(c.name, None if c.nullable else "") for c in then.c}
                    for row in rows
                ]
                connection.execute(then.insert(), rows)
            connection.execute(entries.update().values(text=typed))
            revisions.upgrade(connection, revisions.latest())
        indexing.catch_up(older)
        (post,) = stored.rows(older, entries, entries.c.id == entry)
        (text,) = stored.rows(older, search_texts, search_texts.c.item_id == entry)
    assert (post.text, post.passages) == (typed, "")
    assert text.words.split()[:2] == ["puerta", "privado"]


def test_a_browsers_line_ends_are_no_sign_of_an_edit(group):
    entry = group.gorr.write(f"Uno\nDos {P}")
    group.gorr.do("edit_post", entry=entry, text="Uno\r\nDos [privado=Ysa]robot[/privado]")
    assert (post(group.ysa, entry).edited, post(group.newcomer, entry).edited) == (True, False)
