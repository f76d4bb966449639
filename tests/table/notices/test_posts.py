"""Notices of turns in prose, whispers and mentions."""

import pytest

from tests.support.services import SITE
from tests.support.threads import bring, export, message
from tirada.table.notices.topics import Topics

MINUTE, HOUR, DAY = 60, 3600, 86400


@pytest.fixture
def group(club):
    group = club.campaign("orion", sheets=[])
    group.gorr, group.ysa = group.join("gorr", "Gorr"), group.join("ysa", "Ysa")
    return group


def whisper(group, text="The butler did it."):
    return group.director.write(text, recipients=[group.ysa.character])


def test_a_post_that_waits_is_a_turn_for_the_player_and_then_for_the_director(fakes, group):
    hers = fakes.connect(group.ysa.account, "discord")
    directors = fakes.connect(group.director.account, "telegram")
    group.director.write("The butler enters.", waiting_for=[group.ysa.character])
    fakes.let_pass(2 * MINUTE)
    assert (len(hers), len(directors)) == (1, 0)
    assert "waiting for a post from Ysa" in hers[0]
    group.ysa.write("I wave.")
    fakes.let_pass(2 * MINUTE)
    assert "waiting for the Director" in directors[0]


@pytest.mark.parametrize(
    ("text", "whispered", "said"),
    [
        ("The butler did it.", True, "1 whisper for you."),
        ("@Ysa, the butler did it.", True, "1 whisper for you."),
        ("Rain. [privado=Ysa]The butler did it.[/privado]", False, "1 whisper for you."),
        ("@Ysa, ask the butler.", False, "1 post mentions you."),
    ],
)
def test_only_whoever_is_singled_out_is_told_and_never_the_words(
    fakes, group, text, whispered, said
):
    others = [fakes.connect(each.account, "telegram") for each in (group.director, group.join())]
    inbox = fakes.connect(group.ysa.account, "discord")
    group.gorr.write(text, recipients=[group.ysa.character] if whispered else None)
    fakes.let_pass(2 * MINUTE)
    fakes.let_pass(DAY)
    (notice,) = inbox
    assert (others, notice.count("1 whisper") + notice.count("1 post")) == ([[], []], 1)
    assert said in notice
    assert f"{SITE}/c/{group.id}/s/{group.scene}" in notice
    assert not any(word in notice for word in ("butler", "Gorr", "hangar"))


def test_a_mention_that_one_cannot_read_is_no_notice(fakes, group):
    inbox = fakes.connect(group.ysa.account, "discord")
    group.gorr.write("I distrust @Ysa.", recipients=[])
    group.gorr.write("Hello. [privado]I distrust @Ysa.[/privado]")
    fakes.let_pass(DAY)
    assert inbox == []


def test_the_director_hears_of_what_is_for_the_director_only(fakes, group):
    inbox = fakes.connect(group.director.account, "discord")
    group.gorr.write("I pocket the key.", recipients=[])
    fakes.let_pass(2 * MINUTE)
    assert "1 whisper for you." in inbox[0]


def test_a_busy_evening_is_a_few_notices_and_delays_no_turn(fakes, group):
    inbox = fakes.connect(group.ysa.account, "discord")
    for _ in range(20):
        whisper(group)
        fakes.let_pass(9 * MINUTE)
    assert len(inbox) == 2
    group.director.write("Well?", waiting_for=[group.ysa.character])
    fakes.let_pass(2 * MINUTE)
    # At minutes 9 and 135 went the first whisper and the next fourteen.
    assert all(words in inbox[2] for words in ("It is your turn", "5 whispers for you."))


@pytest.mark.parametrize("how", ["read", "withdrawn", "readdressed", "unwanted"])
def test_a_whisper_that_needs_no_reading_is_dropped(club, fakes, group, how):
    inbox = fakes.connect(group.ysa.account, "discord", whisper=how != "unwanted")
    post = whisper(group)
    if how == "read":
        club.table.mark_read(group.ysa.reader(), group.scene, post)
    elif how == "withdrawn":
        group.director.do("withdraw_post", entry=post)
    elif how == "readdressed":
        group.director.do("set_recipients", entry=post, recipients=[])
    fakes.let_pass(DAY)
    assert inbox == []


def test_being_let_in_on_a_whisper_or_a_passage_is_told_too(fakes, group):
    whispered = group.director.write("Psst.", recipients=[group.gorr.character])
    public = group.director.write("Rain.")
    inbox = fakes.connect(group.ysa.account, "discord")
    group.director.do("set_recipients", entry=whispered, recipients=[group.ysa.character])
    group.director.do("edit_post", entry=public, text="Rain. [privado=Ysa]And a cry.[/privado]")
    fakes.let_pass(2 * MINUTE)
    assert "2 whispers for you." in inbox[0]


@pytest.mark.parametrize("author", ["gorr", "ysa"])
@pytest.mark.parametrize(
    ("before", "after", "said"),
    [
        ("Rain.", "Rain, @Ysa.", "1 post mentions you."),
        ("Rain.", "Rain. [privado=Ysa]A cry.[/privado]", "1 whisper for you."),
        ("A [nota=Gorr]cry[/nota]", "A [nota=Gorr, Ysa]cry[/nota]", "1 whisper for you."),
        ("Rian, @Ysa.", "Rain, @Ysa.", None),
        ("Rain.", "Rain. [privado]Not @Ysa.[/privado]", None),
    ],
)
def test_an_edit_tells_whoever_it_newly_names(club, fakes, group, author, before, after, said):
    post = getattr(group, author).write("Rain.")
    group.director.do("edit_post", entry=post, text=before)
    club.table.mark_read(group.ysa.reader(), group.scene, post)
    inbox = fakes.connect(group.ysa.account, "discord")
    group.director.do("edit_post", entry=post, text=after)
    fakes.let_pass(2 * MINUTE)
    assert [said in each for each in inbox] == ([True] if said else [])


@pytest.mark.parametrize("service", ["email", "discord"])
def test_a_wait_that_already_stands_is_sent_with_its_deadline(fakes, group, service):
    group.director.do("edit_campaign", deadline_hours=24)
    group.director.write("Well?", waiting_for=[group.ysa.character])
    inbox = fakes.connect(group.ysa.account, service)
    fakes.let_pass(2 * MINUTE)
    fakes.let_pass(18 * HOUR)
    first, second = inbox
    assert "It is your turn" in first
    assert "Your deadline is near" in second


def test_turning_the_topic_on_sends_it_and_saving_again_does_not(fakes, group):
    inbox = fakes.connect(group.ysa.account, "discord", turn=False)
    group.director.write("Well?", waiting_for=[group.ysa.character])
    for _ in range(2):
        fakes.channels(group.ysa.account).choose("discord", Topics())
        fakes.let_pass(HOUR)
    assert len(inbox) == 1


def test_imported_posts_tell_nobody_however_they_are_published(fakes, group):
    inbox = fakes.connect(group.ysa.account, "discord")
    first = bring(group, export(message(1, "Gorr", "Psst."), message(2, "Gorr", "Hola, @Ysa.")))
    group.director.do("set_recipients", entry=first, recipients=[group.ysa.character])
    group.director.do("publish_import", scene=group.scene)
    fakes.let_pass(2 * MINUTE)
    fakes.let_pass(DAY)
    assert (len(group.ysa.entries()), inbox) == (2, [])


@pytest.mark.parametrize("to_all", [False, True])
def test_whoever_is_shown_a_page_is_told_but_not_its_title(fakes, group, to_all):
    hers = fakes.connect(group.ysa.account, "discord")
    others, _ = (fakes.connect(s.account, "telegram") for s in (group.gorr, group.director))
    page = group.director.do("save_page", title="The butler's letter", text="Burn this.")
    recipients = None if to_all else [group.ysa.character]
    group.director.do("show_page", page=page, scene=group.scene, recipients=recipients)
    fakes.let_pass(2 * MINUTE)
    assert (len(hers), len(others)) == (1, to_all)
    assert "You have been shown 1 page of the library." in hers[0]
    assert f"{SITE}/c/{group.id}/s/{group.scene}" in hers[0]
    assert not any(word in hers[0] for word in ("butler", "Burn", "whisper"))


def test_a_page_that_is_seen_or_gone_or_for_another_player_is_no_notice(fakes, group):
    hers = fakes.connect(group.ysa.account, "discord")
    directors = fakes.connect(group.director.account, "telegram")
    seen, gone = (group.gorr.do("save_page", title=title) for title in ("Seen", "Gone"))
    to_her = {"scene": group.scene, "recipients": [group.ysa.character]}
    card = group.gorr.do("show_page", page=seen, **to_her)
    group.club.table.mark_read(group.ysa.reader(), group.scene, card)
    group.gorr.do("show_page", page=gone, **to_her)
    group.gorr.do("delete_page", page=gone)
    fakes.let_pass(2 * MINUTE)
    assert (hers, directors) == ([], [])
    group.gorr.do("show_page", page=seen, scene=group.scene, recipients=[])
    fakes.let_pass(2 * MINUTE)
    assert (len(hers), len(directors)) == (0, 1)
