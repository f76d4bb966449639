"""The pages that export a campaign, save its file and load one."""

import re
from datetime import datetime
from html import unescape

import pytest
from limits import parse

from tests.support.campaign_files import WHISPER, file_of, lived_in, records_of, saved
from tirada import games
from tirada.store.schema import entries
from tirada.table.campaigns import file as campaign_file
from tirada.web.pages.campaign.cast import characters


def test_the_dialog_offers_a_file_of_each_format(site, club):
    group = club.campaign("orion", title='La "última" guardia')
    group.director.write("It begins.")
    player = site.visitor(group.players[0].account)
    dialog = player.get(f"/c/{group.id}/export", params={"scene": group.scene}).text
    files = [player.get(unescape(a)) for a in re.findall(r'href="([^"]*format=\w+)"', dialog)]
    assert [file.headers["content-disposition"] for file in files] == [
        f'attachment; filename="la-ultima-guardia-the-hangar.{extension}"'
        for extension in ("html", "md", "bbcode.txt")
    ]
    assert all("It begins." in file.text for file in files)


def test_looking_as_a_player_a_director_exports_no_secret_and_saves_no_file(site, club):
    group = lived_in(club, "galactica")
    director, home = site.visitor(group.director.account), f"/c/{group.id}"
    assert WHISPER in director.get(f"{home}/export?format=html").text
    director.submit(f"{home}/view-as", member=group.players[0].member)
    assert WHISPER not in director.get(f"{home}/export?format=html").text
    assert director.get(f"{home}/file").status_code == 403


def test_exports_are_rationed(site, club, monkeypatch):
    monkeypatch.setitem(site.club.table.rates.limits, "campaign exports", parse("2 per hour"))
    group = club.campaign("orion", [])
    director = site.visitor(group.director.account)
    statuses = [director.get(f"/c/{group.id}/export?format=bbcode").status_code for _ in range(3)]
    assert statuses == [200, 200, 429]


def upload(visitor, file):
    return visitor.submit("/load", files={"file": ("a.tirada", file)}, follow=True)


@pytest.mark.parametrize("game", games.TITLES)
def test_a_loaded_campaign_shows_a_link_for_each_player(site, club, game):
    group = lived_in(club, game)
    old, new = site.visitor(group.director.account), site.visitor(club.account("heir"))
    assert f'href="/c/{group.id}/file"' in old.get(f"/c/{group.id}/people").text
    assert 'action="/load"' in new.get("/new").text
    page = upload(new, old.get(f"/c/{group.id}/file").content)
    links = re.findall(r'value="http://testserver(/join/\w+)"', page.text)
    assert (page.status_code, len(links)) == (200, 2) and "player2" in page.text

    home = site.visitor(club.account("returning")).submit(links[1], follow=True)
    assert home.url.path == page.url.path.removesuffix("/seats") != f"/c/{group.id}"
    assert links[1] not in new.get(page.url).text


def test_loading_a_campaign_reads_nothing_for_its_director(site, club):
    group = club.campaign()
    whisper = group.players[0].write("I steal it", recipients=[])
    director, heir = site.visitor(group.director.account), club.account("heir")
    page = upload(site.visitor(heir), director.get(f"/c/{group.id}/file").content)
    reader = club.table.reader(heir, page.url.path.split("/")[2], "en")
    assert reader.unread.in_scene(group.scene) == (1, whisper)


@pytest.mark.parametrize(("file", "words"), [(b"", "ningún archivo"), (b"x", "no es un archivo")])
def test_a_bad_file_is_explained_beside_the_form(site, club, file, words):
    page = upload(site.visitor(club.account("ana"), "es"), file)
    assert page.status_code == 422 and words in page.text and 'action="/load"' in page.text


def test_a_file_may_be_larger_than_other_requests_but_has_its_limit(site, club, monkeypatch):
    visitor, file = site.visitor(club.account("ana")), b"x" * (13 * 2**20)
    assert upload(visitor, file).status_code == 422
    monkeypatch.setattr(campaign_file, "LARGEST_FILE_MB", 1)
    assert upload(visitor, file).status_code == 413


def test_a_campaign_whose_pages_would_fail_is_not_loaded(site, club, monkeypatch):
    file = file_of(records_of(saved(club.campaign("orion").director)))
    monkeypatch.setattr(characters, "character", lambda *_: 1 / 0)
    visitor = site.visitor(club.account("ana"))
    assert upload(visitor, file).status_code == 422
    assert "The long watch" not in visitor.get("/news").text


@pytest.mark.parametrize(
    ("zone", "utc", "shown"),
    [
        ("", "2026-07-01T23:30", "1 Jul 2026, 23:30 UTC"),
        ("Europe/Madrid", "2026-07-01T23:30", "2 Jul 2026, 01:30 CEST"),
        ("Europe/Madrid", "2026-01-01T12:00", "1 Jan 2026, 13:00 CET"),
        ("America/Mexico_City", "2026-01-01T02:00", "31 Dec 2025, 20:00 CST"),
    ],
)
def test_exports_give_times_in_the_zone_asked_for(site, club, zone, utc, shown):
    group = club.campaign("orion")
    group.director.write("It begins.")
    with club.database.write() as connection:
        at = datetime.fromisoformat(f"{utc}Z").timestamp()
        connection.execute(entries.update().values(created_at=at))
    program = site.program(group.director.account)
    for format in ("html", "markdown", "bbcode"):
        asked = {"format": format} | ({"zone": zone} if zone else {})
        assert shown in program.get(f"/api/v1/campaigns/{group.id}/export", params=asked).text


@pytest.mark.parametrize("zone", ["Madrid", "Europe", "../UTC", "a\0b", "x" * 5000])
def test_an_unknown_zone_is_refused(site, club, zone):
    group = club.campaign("orion")
    director = site.visitor(group.director.account)
    reply = director.get(f"/c/{group.id}/export", params={"format": "html", "zone": zone})
    assert reply.status_code in (400, 422) and "such as Europe/Madrid" in reply.text
