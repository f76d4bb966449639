"""What a page marks as read, and the ways to keep one's place."""

import re

import pytest

from tirada.web.http.context import EYES_COOKIE
from tirada.web.pages.campaign.reading import SCRIPT_COOKIE


@pytest.fixture
def group(club):
    group = club.campaign()
    group.posts = [group.director.write(f"Post {number}") for number in range(40)]
    group.page = f"/c/{group.id}/s/{group.scene}"
    return group


def backlog(seat):
    return seat.reader().unread.in_scene(seat.group.scene)


def with_script(site, seat):
    visitor = site.visitor(seat.account)
    visitor.cookies.set(SCRIPT_COOKIE, "1")
    return visitor


def watched(page):
    """What the script would report of each unread entry, by its id."""
    (words,) = re.findall(r' data-unread="([^"]*)"', page.text)
    return {word.partition(".")[0]: word for word in words.split()}


def mark_all(visitor, page):
    (action,) = re.findall(r'action="([^"]*/read\?[^"#]*)', page.text)
    (spans,) = re.findall(r'name="spans" value="([^"]*)"', page.text)
    return visitor.submit(action.replace("&amp;", "&"), spans=spans)


def test_without_scripts_a_page_marks_only_what_it_holds(site, group):
    lena = group.players[0]
    visitor = site.visitor(lena.account)
    page = visitor.get(group.page).text
    assert "Since you left" in page and f'/e/{group.posts[0]}">Catch up · 40 unread' in page
    assert "New from here" not in page  # that is on an earlier page
    assert backlog(lena) == (10, group.posts[0])
    assert "New from here" in visitor.get(f"/c/{group.id}/e/{group.posts[0]}").text
    assert backlog(lena) is None


def test_with_scripts_only_what_is_reported_is_marked(site, group):
    lena, (first, *_, last) = group.players[0], group.posts
    visitor = site.visitor(lena.account)
    visitor.get(group.page, headers={"x-enhanced": "1"})
    visitor.cookies.set(SCRIPT_COOKIE, "1")
    shown = watched(visitor.get(group.page)) | watched(visitor.get(f"/c/{group.id}/e/{first}"))
    assert backlog(lena) == (40, first)
    visitor.submit(f"{group.page}/seen", entries=f"{shown[first]} nonsense {shown[last]}")
    assert backlog(lena) == (38, group.posts[1])


def test_a_post_that_was_seen_before_it_gained_a_passage_stays_unread(site, group):
    visitors, last = [with_script(site, seat) for seat in group.players], group.posts[-1]
    shown = [watched(visitor.get(group.page))[last] for visitor in visitors]
    group.director.do("edit_post", entry=last, text="Post 39 [private=player1]Run[/private]")
    for visitor, version in zip(visitors, shown, strict=True):
        visitor.submit(f"{group.page}/seen", entries=version)
    assert [backlog(seat).size for seat in group.players] == [40, 39]


def test_marking_all_as_read_and_as_unread_from_an_entry(site, group):
    lena = group.players[0]
    visitor = site.visitor(lena.account)
    assert mark_all(visitor, visitor.get("/news")).headers["location"] == "/news"
    assert lena.reader().scenes.unread() == []
    visitor.submit(f"/c/{group.id}/e/{group.posts[35]}/unread")
    assert backlog(lena) == (5, group.posts[35])


@pytest.mark.parametrize("where", ["news", "scene", "earlier page"])
def test_marking_all_as_read_leaves_what_has_come_since_the_page(site, club, where):
    group = club.campaign()
    (lena, bruno), director = group.players, group.director
    other = director.do("open_scene", title="The bridge")
    old = director.write("Psst", recipients=[bruno.character])
    posts = [director.write(f"Post {number}") for number in range(40)]
    visitor, home = with_script(site, lena), f"/c/{group.id}"
    address = {"news": "/news", "scene": f"{home}/s/{group.scene}"}.get(where)
    page = visitor.get(address or f"{home}/e/{posts[0]}")
    director.do("set_recipients", entry=old, recipients=[lena.character, bruno.character])
    new, elsewhere = director.write("Later"), director.write("Come", scene=other)
    mark_all(visitor, page)
    unread = lena.reader().unread
    assert unread.among(group.scene, [old, *posts, new]).unread == [old, new]
    assert unread.in_scene(other) == (1, elsewhere)


def test_marking_all_as_read_clears_only_the_changes_that_its_page_told_of(site, group):
    lena, (early, late, *_) = group.players[0], group.posts
    visitor = with_script(site, lena)
    mark_all(visitor, visitor.get(group.page))
    group.director.do("edit_post", entry=early, text="Other words")
    page = visitor.get(group.page)
    group.director.do("edit_post", entry=late, text="Other words")
    mark_all(visitor, page)
    assert lena.reader().unread.changed(group.scene) == [late]


def test_borrowed_eyes_mark_nothing(site, group):
    lena, visitor = group.players[0], site.visitor(group.director.account)
    visitor.cookies.set(EYES_COOKIE, lena.member)
    visitor.get(group.page)
    hers = watched(with_script(site, lena).get(group.page))
    visitor.submit(f"{group.page}/seen", entries=" ".join(hers.values()))
    mark_all(visitor, with_script(site, lena).get(group.page))
    assert backlog(lena) == (40, group.posts[0])


def test_going_to_the_start_and_to_a_date(site, group):
    group.club.clock.now += 2 * 86400  # from 15 January 2027, at 08:00 UTC
    later, visitor = group.director.write("Two days on"), site.visitor(group.players[0].account)

    def go(**query):
        return visitor.get(f"{group.page}/go", params=query, follow_redirects=False)

    assert go().headers["location"].endswith(group.posts[0])
    assert go(date="2027-01-16").headers["location"].endswith(later)
    assert go(date="2027-01-18").headers["location"].endswith("#end")
    assert "Write it like" in go(date="yesterday").text


def test_novedades_lists_a_few_scenes_and_keeps_the_open_ones(site, group):
    for number in range(10):
        scene = group.director.do("open_scene", title=f"Chapter {number}")
        group.director.write("Done", scene=scene)
        group.director.do("edit_scene", scene=scene, title=f"Chapter {number}", closed=True)
    lena = group.players[0]
    page = site.visitor(lena.account).get("/news").text
    assert "The hangar" in page and "Chapter 9" in page and "All scenes" in page
    assert "Chapter 0" not in page
    assert len(site.program(lena.account).get("/api/v1/campaigns").json()[0]["unread"]) > 10

    visitor = site.visitor(lena.account)
    page, new = visitor.get("/news"), group.director.write("Later")
    mark_all(visitor, page)
    assert lena.reader().unread.by_scene() == {group.scene: (1, new)}


def test_the_notice_of_a_reveal_links_to_what_was_revealed(site, group):
    hidden = group.director.write("The truth", recipients=[])
    group.director.do("reveal", entry=hidden)
    page = site.visitor(group.players[0].account).get(group.page).text
    assert f'/e/{hidden}">See it</a>' in page


def test_a_long_backlog_with_something_personal_opens_on_the_card(site, group):
    lena, bruno = group.players
    group.director.write("Psst.", recipients=[bruno.character])
    for seat, has_card in ((lena, False), (bruno, True)):
        visitor = site.visitor(seat.account)
        for listing in ("/news", f"/c/{group.id}"):
            assert f'href="{group.page}/new"' in visitor.get(listing).text
        page = visitor.get(f"{group.page}/new").text
        assert ("Since you left" in page, "Post 0<" in page) == (has_card, not has_card)
