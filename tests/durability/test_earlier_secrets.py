"""Private entries that 0.1.0 stored in mid-fight keep the readers that they had there.

That release played `secrets_kept.in_mid_fight`, and `read.json` is what it showed each person.
"""

import gzip
import json
from contextlib import closing
from pathlib import Path
from string import ascii_lowercase
from types import SimpleNamespace

import pytest

from tests.support.campaign_files import loaded
from tests.support.club import PASSWORD, Club, Seat
from tests.support.secrets_kept import read_by
from tirada.store.backups.restoring import inspect, restore
from tirada.store.database import Database, sqlite_url
from tirada.store.migrate import migrate
from tirada.table.campaigns import lobby
from tirada.table.search import indexing

KEPT = Path(__file__).parents[1] / "fixtures" / "releases" / "0.1.0" / "secrets"
READ = json.loads((KEPT / "read.json").read_text("utf-8"))


def director_of(club, game):
    account = club.table.accounts.by_password(f"{game} director", PASSWORD)
    [news] = lobby.news(club.table, account, "en")
    director = Seat(SimpleNamespace(club=club, id=news.campaign.id), account)
    director.group.scene = next(each.id for each in director.reader().scenes.all if each.fighting)
    return director


def finds_what_they_read(reader):
    read = [each for scene in reader.scenes.all for each in reader.journal.everything(scene.id)]
    posts = {each.id for each in read if each.text and not each.withdrawn}
    found = [each for letter in ascii_lowercase for each in reader.search.entries(letter)]
    assert posts
    assert posts <= {each.id for each in found} <= {each.id for each in read}


def reads_as_before_and_plays_on(director, game):
    group, read = director.group, READ[game]
    players = {m.name: m.id for m in director.reader().members.all if m.role == "player"}
    first, second, third = players.values()

    def check_readers():
        assert read_by(group.club.table.reader(None, group.id, "en")) == read["reader"]
        for name, member in players.items():
            assert read_by(director.reader(as_member=member)) == read[name]

    assert read_by(director.reader()) == read[f"{game} director"]
    check_readers()
    indexing.catch_up(group.club.database)
    for member in (None, *players.values()):
        finds_what_they_read(director.reader(as_member=member))

    # The readers were fixed at the upgrade, so a handover changes nothing.
    character = next(each.id for each in director.reader().actors.cast if each.player == second)
    other = next(each.id for each in director.reader().actors.cast if each.player == first)
    offered = [director.reader().audiences.handover(each, third) for each in (character, other)]
    assert offered[0].numbers
    assert [each.text for each in offered[1].whispers] == ["Between us", "For the first"]
    before = [read_by(director.reader(as_member=each)) for each in (second, third)]
    director.do("assign_character", character=character, member=third)
    after = [read_by(director.reader(as_member=each)) for each in (second, third)]
    for was, now in zip(before, after, strict=True):
        del now["log"][-1]  # which tells of the handover
        assert {key: each for key, each in now.items() if each} == {
            key: each for key, each in was.items() if each
        }

    for wait in director.reader().fights.waits:
        if wait.prompt:
            director.play("answer", prompt=wait.prompt.id, option=wait.prompt.default)
    while director.prompts:
        director.answer()
    held = {entry.id for entry in director.entries() if entry.held}
    director.play("publish_round")
    assert held & {each[0] for each in read_by(director.reader(as_member=first))[group.scene]}
    assert not any(entry.held for entry in director.entries())


@pytest.mark.parametrize("game", READ)
def test_its_database(game, tmp_path):
    url = sqlite_url(tmp_path)
    Path(url.database).write_bytes(gzip.decompress((KEPT / "tirada.db.gz").read_bytes()))
    with closing(Database(url)) as database:
        migrate(database)
        reads_as_before_and_plays_on(director_of(Club(database), game), game)


@pytest.mark.parametrize("game", READ)
def test_its_backup(game, database):
    restore(database, inspect(KEPT / "backup.zip"))
    reads_as_before_and_plays_on(director_of(Club(database), game), game)


@pytest.mark.parametrize("game", READ)
def test_its_campaign_file(game, club):
    reads_as_before_and_plays_on(loaded(club, (KEPT / f"{game}.tirada").read_bytes()), game)
