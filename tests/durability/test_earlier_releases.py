"""What each release stored, by scripts/store-a-table, opens in this one and plays on."""

import gzip
from contextlib import closing
from io import BytesIO
from pathlib import Path
from types import SimpleNamespace

import pytest
from PIL import Image

from tests.support.club import PASSWORD, Club, Seat
from tests.support.encounters import fighters, launch
from tests.support.fights import awaited, lost
from tests.support.site import Site
from tirada.store.backups.restoring import inspect, restore
from tirada.store.database import Database, sqlite_url
from tirada.store.migrate import migrate
from tirada.table.campaigns import lobby

KEPT = sorted((Path(__file__).parents[1] / "fixtures" / "releases").glob("*/tirada.db.gz"))
every_release = pytest.mark.parametrize(
    "release", [each.parent for each in KEPT], ids=lambda p: p.name
)


def sit(club, name):
    account = club.table.accounts.by_password(name, PASSWORD)
    [news] = lobby.news(club.table, account, "en")
    seat = Seat(SimpleNamespace(club=club, id=news.campaign.id), account)
    reader = seat.reader()
    seat.group.scene = next(scene.id for scene in reader.scenes.all if scene.title == "The hangar")
    seat.character = next((actor.id for actor in reader.actors.cast if actor.mine), None)
    return seat


def play_on(club):
    lena, gorr = sit(club, "player1"), sit(club, "orion player1")
    [post] = [entry for entry in lena.entries() if entry.kind == "post"]  # and not the secret one
    assert post.text == "—¡Al suelo!"
    (shown,) = post.pictures
    stored = Image.open(BytesIO(lena.reader().journal.picture(shown.id, preview=True)))
    assert (stored.format, stored.size) == ("WEBP", (shown.width, shown.height))
    for seat in (lena, gorr):
        assert seat.group.scene in seat.reader().unread.by_scene()
        address = f"/c/{seat.group.id}/s/{seat.group.scene}"
        assert Site(club).visitor(seat.account, "es").get(address).status_code == 200

    assert awaited(lena) == [("prompt", "Lena Ortiz")]
    club.dice.load(1, 2, 10)  # an attack of 3, against a defence of 10
    lena.answer()
    assert lost(lena, lena.character) == (0, 0)
    assert awaited(lena) == [("turn", "Lena Ortiz")]

    assert awaited(gorr) == [("turn", "Gorr")]
    gorr.play("pass")
    assert [name for _, name in awaited(gorr)] != ["Gorr"]


def remember(club):
    """What has been stored since 0.2.0."""
    gorr, ysa, director = (
        sit(club, f"docks {name}") for name in ("player1", "player2", "director")
    )
    [page] = gorr.reader().wiki.all
    assert (page.title, page.folder) == ("Old Port", "Places")
    assert "He owes you" in gorr.reader().wiki.page(page.id).text
    assert "He owes you" not in ysa.reader().wiki.page(page.id).text
    assert [each.title for each in director.reader().wiki.versions(page.id)][-1] == "Port"

    [post] = gorr.reader().search.entries("fog")
    assert [link.id for link in post.links] == [page.id]
    assert [seat.reader().bookmarks.ids for seat in (gorr, ysa)] == [[post.id], []]
    unread = [seat.reader().unread.among(post.scene, [post.id]).unread for seat in (gorr, ysa)]
    assert unread == [[], [post.id]]
    assert awaited(ysa) == [("post", "Ysa T'vael")]

    [encounter] = director.reader().encounters.all
    launch(SimpleNamespace(director=director, scene=post.scene), encounter.id)
    assert {"Lookout", "Raider 1", "Raider 2"} < fighters(director).keys()
    assert "Lookout" not in fighters(gorr)
    assert Image.open(BytesIO(gorr.reader().maps.picture(post.scene))).format == "WEBP"


def use(release, club):
    play_on(club)
    if release.name != "0.1.0":
        remember(club)


@every_release
def test_its_database_opens_and_plays_on_from_a_waiting_prompt(release, tmp_path):
    url = sqlite_url(tmp_path)
    Path(url.database).write_bytes(gzip.decompress((release / "tirada.db.gz").read_bytes()))
    with closing(Database(url)) as database:
        migrate(database)
        use(release, Club(database))


@every_release
def test_its_backup_is_restored_and_plays_on(release, database):
    restore(database, inspect(release / "backup.zip"))
    use(release, Club(database))
