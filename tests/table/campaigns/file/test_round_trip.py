"""A campaign that is saved and loaded is the same campaign, with its seats to claim."""

import gzip
from io import BytesIO
from pathlib import Path

import pytest

from tests.support.campaign_files import PLOT, WHISPER, claimed, lived_in, loaded, saved
from tests.support.club import Club, empty_database
from tests.support.demos import Context
from tests.support.fights import lost, orion_brawl
from tests.support.stored import rows
from tirada import games
from tirada.errors import Forbidden, NotFound
from tirada.store import schema
from tirada.table.campaigns import file as campaign_file
from tirada.table.campaigns import lobby, quota
from tirada.table.campaigns.file import limits, lines, saving
from tirada.table.campaigns.file.records import VERSION
from tirada.table.commands.base import LONGEST_POST

LONG = LONGEST_POST // 100 - 25
KEPT = sorted((Path(__file__).parents[3] / "fixtures" / "campaign_files").glob("*.tirada"))


@pytest.fixture
def elsewhere(tmp_path):
    database = empty_database(tmp_path / "elsewhere")
    yield Club(database)
    database.close()


@pytest.fixture(params=games.TITLES)
def group(request, club):
    return lived_in(club, request.param)


def stored(database, table, campaign_id):
    """Without the numbers that only put things in order."""
    found = rows(database, table, table.c.campaign_id == campaign_id)
    found.sort(key=lambda row: (getattr(row, "serial", 0), str(row[1:])))
    ignored = dict.fromkeys(["campaign_id", "serial", "last_position"])
    return [row._asdict() | ignored for row in found]


def test_every_row_of_the_game_comes_back_as_it_was(group, elsewhere):
    copy = loaded(elsewhere, saved(group.director)).group
    present = (schema.scenes, schema.documents, schema.characters, schema.pictures)
    present += (schema.pages, schema.post_versions, schema.links)
    for table in (*present, schema.entries, schema.revisions, schema.bookings, schema.read_marks):
        before = stored(group.club.database, table, group.id)
        after = stored(elsewhere.database, table, copy.id)
        if table is schema.entries:
            assert "deadlines_off" in after.pop()["facts"]
        assert before and after == before, table.name


def test_a_player_claims_their_seat_and_sees_what_they_saw(group, elsewhere):
    before = group.players[0]
    after = claimed(loaded(elsewhere, saved(group.director)), "player1")
    for look in (
        lambda seat: [each.model_dump(exclude={"author"}) for each in seat.entries()],
        lambda seat: seat.reader().journal.ledger(seat.character),
        lambda seat: seat.reader().actors.character(seat.character),
        lambda seat: seat.reader().scenes.with_unread(),
        lambda seat: seat.prompts,
    ):
        assert look(before) and look(after) == look(before)


def test_secrets_stay_with_those_who_had_them(group, elsewhere):
    director = loaded(elsewhere, saved(group.director))
    first, second = claimed(director, "player1"), claimed(director, "player2")

    def finds(words):
        return [bool(seat.reader().search.entries(words)) for seat in (director, first, second)]

    assert (finds(WHISPER), finds(PLOT)) == ([True, False, True], [True, False, False])
    assert "Lurker" in [each.name for each in director.reader().actors.cast]
    assert "Lurker" not in [each.name for each in first.reader().actors.cast]


def test_an_action_from_before_the_trip_is_undone_and_keeps_its_dice(club, elsewhere):
    group, thug = orion_brawl(club)
    club.dice.load(2)  # 2 + 6 against Defensa 6: a margin of 2, and 3 for the axe
    group.players[0].play("attack", target=thug)
    director = loaded(elsewhere, saved(group.director))
    assert lost(director, thug) == (5, 0)
    director.do("undo", scene=group.scene)
    assert lost(director, thug) == (0, 0)
    elsewhere.dice.load(1, 1)
    claimed(director, "player1").play("attack", target=thug)
    assert lost(director, thug) == (5, 0)


def test_an_unpublished_round_stays_unpublished(club, elsewhere):
    group, thug = orion_brawl(club, mode="declared", review=True)
    group.players[0].play("attack", target=thug)
    group.players[1].play("pass")
    club.dice.load(2)
    group.director.play("resolve_round")
    director = loaded(elsewhere, saved(group.director))
    gorr = claimed(director, "player1")
    assert (lost(director, thug), lost(gorr, thug)) == ((5, 0), (0, 0))
    director.play("publish_round")
    assert lost(gorr, thug) == (5, 0)


def test_house_rules_travel_with_it(club, elsewhere):
    director = club.campaign("galactica", []).director
    director.do("change_rules", preset="classic", version=director.reader().rules.version)
    assert loaded(elsewhere, saved(director)).reader().book.house.preset == "classic"


def test_no_deadline_plays_for_a_seat_that_is_still_empty(group, elsewhere):
    director = loaded(elsewhere, saved(group.director))
    assert director.reader().heading.deadline_hours == 0
    assert [wait.due_at for wait in director.reader().fights.waits if wait.prompt] == [None]


def test_a_copy_lives_beside_its_original(group):
    before = group.director.entries()
    copy = loaded(group.club, saved(group.director), group.director.account)
    copy.write("Only in the copy")
    assert (group.director.entries(), len(copy.entries())) == (before, len(before) + 1)


def test_the_file_holds_nothing_of_accounts_invitations_or_applicants(club):
    group = club.campaign("orion")
    token = club.table.accounts.open_login(group.director.account, "token")
    lobby.apply(club.table, club.account("hopeful"), group.code, lobby.Application(message="Pls"))
    text = gzip.decompress(saved(group.director)).decode()
    private = [token, group.code, "hopeful", "Pls"]
    private += [
        v for row in rows(club.database, schema.accounts) for v in (row.id, row.password_hash)
    ]
    private += [row.secret_hash for row in rows(club.database, schema.logins)]
    assert "player1" in text and [each for each in private if each in text] == []


@pytest.mark.parametrize("trace", ["page", "edit", "passage", "old passage"])
def test_a_former_player_who_has_applied_again_keeps_the_file_loadable(club, elsewhere, trace):
    group = club.campaign("orion", [])
    director, former = group.director, group.join()
    passage = f"[private={former.account.name}]Run[/private]"
    if trace == "page":
        former.do("save_page", title="Diary")
    elif trace == "edit":
        page = director.do("save_page", title="Clues", recipients=None, shared=True)
        former.do("save_page", page=page, text="One")
    elif trace == "passage":
        director.write(passage)
    else:
        page = director.do("save_page", title="Clues", text=passage)
        director.do("save_page", page=page, text="Nothing")
    director.do("remove_member", member=former.member)
    lobby.apply(club.table, former.account, group.code, lobby.Application(message="Pls"))
    copy = loaded(elsewhere, saved(director))
    seats = rows(elsewhere.database, schema.members, schema.members.c.campaign_id == copy.group.id)
    assert [(s.role, s.application) for s in seats if s.role != "director"] == [("gone", "")]


def test_a_shared_page_that_everybody_has_filled_in_private_comes_back(club, elsewhere):
    group = club.campaign("orion", [])
    page = group.director.do("save_page", title="Notes", recipients=None, shared=True)
    for letter in "wxyz":
        typed = f"[private]{letter * LONG}[/private]\n" * 100
        group.join().do("save_page", page=page, text=typed)
    text = loaded(elsewhere, saved(group.director)).reader().wiki.page(page).text
    assert [text.count(letter) for letter in "wxyz"] == [100 * LONG] * 4


def test_the_file_is_of_one_moment_though_people_play_meanwhile(club, monkeypatch):
    group, load = club.campaign("orion"), saving.load

    def load_and_be_interrupted(*arguments):
        campaign = load(*arguments)
        group.director.write("Too late", scene=group.director.do("open_scene", title="Next"))
        return campaign

    monkeypatch.setattr(saving, "load", load_and_be_interrupted)
    assert b"Too late" not in gzip.decompress(saved(group.director))


def test_only_a_director_of_a_real_campaign_can_save_it(club):
    group = club.campaign("orion")
    for seat in (group.players[0], Context(club, "orion")):
        with pytest.raises(Forbidden):
            saved(seat)
    with pytest.raises(NotFound):
        campaign_file.save(club.table, club.account("stranger"), group.id)


def test_a_file_sent_twice_with_one_key_is_loaded_once(club):
    director = club.campaign("orion", []).director
    file = saved(director)
    ids = {campaign_file.load(club.table, director.account, BytesIO(file), "k") for _ in range(2)}
    assert (len(ids), len(rows(club.database, schema.campaigns))) == (1, 2)


@pytest.mark.parametrize("version", range(1, VERSION + 1))
def test_a_file_of_each_game_and_version_is_kept(version):
    assert {file.stem for file in KEPT} >= {f"{game}-{version}" for game in games.TITLES}


@pytest.mark.durability
@pytest.mark.parametrize("file", KEPT, ids=lambda file: file.stem)
def test_a_kept_file_opens_and_plays_on_from_its_waiting_prompt(club, file):
    player = claimed(loaded(club, file.read_bytes()), "player1")
    assert "I look around." in [entry.text for entry in player.entries()]
    prompt, rolls = player.prompts[0], len(player.rolls())
    player.answer()
    assert prompt not in player.prompts and len(player.rolls()) > rolls


def test_a_fight_loads_after_somebody_has_fled_on_their_turn(club, elsewhere):
    group, _ = orion_brawl(club)
    group.players[0].play("flee")
    assert loaded(elsewhere, saved(group.director)).fight.round == 1


def test_a_file_is_never_taken_for_larger_than_its_campaign(group):
    with group.club.database.read() as connection:
        held = quota.used(connection, group.director.account.id).total
    limits.check(lines.Reader(BytesIO(saved(group.director))), limits.Room("", 1, 2**20 - held))
