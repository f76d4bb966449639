import pytest

from tests.support.campaign_files import claimed, loaded, records_of, saved
from tirada.errors import NotFound, TooLarge
from tirada.table.commands import bookmarks


@pytest.fixture
def group(club):
    return club.campaign()


def kept(seat):
    return [each.extract for each in seat.reader().bookmarks.listed(0, 50)]


def test_bookmarks_are_their_owners_alone(site, group):
    lena, other = group.players
    first, second = other.write("One"), other.write("Two")
    for post in (second, first, first):
        lena.do("bookmark_post", entry=post)
    assert kept(lena) == ["Two", "One"]
    listed = site.program(lena.account).get(f"/api/v1/campaigns/{group.id}/bookmarks").json()
    assert [each["id"] for each in listed] == [second, first]
    assert kept(other) == kept(group.director) == []
    director = site.visitor(group.director.account)
    director.submit(f"/c/{group.id}/view-as", member=lena.member)
    borrowed = director.get(f"/c/{group.id}/bookmarks").text
    assert "/view-as" in borrowed
    assert first not in borrowed
    lena.do("bookmark_post", entry=second, kept=False)
    assert kept(lena) == ["One"]


def test_the_campaign_file_holds_only_those_of_whoever_saves_it(club, group):
    lena, other = group.players
    hers, directors = other.write("One"), other.write("Two")
    lena.do("bookmark_post", entry=hers)
    group.director.do("bookmark_post", entry=directors)
    file = saved(group.director)
    assert [key for each in records_of(file) for key in each.get("bookmarks", [])] == [directors]
    director = loaded(club, file)
    assert (kept(director), kept(claimed(director, lena.account.name))) == (["Two"], [])


def test_a_post_is_listed_only_while_it_can_be_read(group):
    lena, other = group.players
    whispered, withdrawn = group.director.write("One"), other.write("Two")
    for post in (whispered, withdrawn):
        lena.do("bookmark_post", entry=post)
    group.director.do("set_recipients", entry=whispered, recipients=[other.character])
    other.do("withdraw_post", entry=withdrawn)
    assert kept(lena) == []
    with pytest.raises(NotFound):
        lena.do("bookmark_post", entry=whispered)
    group.director.do("set_recipients", entry=whispered, recipients=None)
    assert kept(lena) == ["One"]


def test_those_that_are_not_listed_make_room_at_the_limit(group, monkeypatch):
    monkeypatch.setattr(bookmarks, "MOST_BOOKMARKS", 2)
    lena, other = group.players
    one, two, three = map(other.write, ("One", "Two", "Three"))
    lena.do("bookmark_post", entry=one)
    lena.do("bookmark_post", entry=two)
    with pytest.raises(TooLarge):
        lena.do("bookmark_post", entry=three)
    other.do("withdraw_post", entry=one)
    lena.do("bookmark_post", entry=three)
    assert kept(lena) == ["Three", "Two"]
