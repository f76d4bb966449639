"""Loading a campaign file, which anybody may have written.

A worker unpacks it into a scratch database and tries it out there, with no lock held. Only a
campaign that works is copied into the real one, where it appears once it is whole.
"""

import hashlib
import logging
import shutil
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any

import sqlalchemy as sa
from pydantic import ValidationError

from tirada.dice.sources import RandomDice
from tirada.engine.actions.perform import perform
from tirada.engine.actions.play import Occasion
from tirada.engine.actions.waiting import default_for, follow_up, waits
from tirada.engine.state.actors import Actor
from tirada.engine.state.audience import DIRECTOR
from tirada.errors import BadInput, Error, Illegal, Unavailable
from tirada.store import schema, sizes
from tirada.store.database import Database, sqlite_url
from tirada.store.schema import metadata, usage
from tirada.table.accounts.people import Account, lock_account
from tirada.table.campaigns import batches, deadlines, lobby, quota
from tirada.table.campaigns.campaign import Campaign
from tirada.table.campaigns.file import limits, records
from tirada.table.campaigns.file.limits import Room
from tirada.table.campaigns.file.lines import Reader
from tirada.table.campaigns.file.soundness import Unsound
from tirada.table.campaigns.file.unpacking import Unpacking
from tirada.table.campaigns.transaction import Transaction
from tirada.table.campaigns.workers import Worker
from tirada.table.commands import receipts
from tirada.table.commands.members import MOST_INVITATIONS, Invite
from tirada.table.ids import new_id
from tirada.table.journal import writing
from tirada.table.journal.marks import Mark
from tirada.table.search import indexing
from tirada.table.service import GameTable
from tirada.table.views.reader import CampaignReader
from tirada.text import msg

log = logging.getLogger(__name__)

# Given a table and the id of a campaign at it, raises if a front couldn't show that campaign.
# It goes to the worker, so it must pickle.
Trial = Callable[[GameTable, str], None]


_FLUSH_BYTES = 2**20
_WORKER = Worker(megabytes=500, seconds=900)


def load(
    table: GameTable,
    account: Account,
    file: IO[bytes],
    key: str | None = None,
    trial: Trial | None = None,
) -> str:
    """Make a new campaign with this person as a Director, and an invitation to each other seat."""
    lobby.check_may_direct(account)
    campaign_id, fingerprint = new_id(), _fingerprint(file)
    # One at a time from here to the end, so that there is only ever one scratch database.
    with _WORKER.turn(account.id), _scratch_folder(file) as folder:
        with table.database.read() as connection:
            if made := _made_before(connection, account, key, fingerprint):
                return made
            taken = quota.used(connection, account.id).total
        room = Room(account.name, table.quota_mb, taken)
        size = _WORKER.run(_prepare, folder, campaign_id, account, room, table.now(), trial)
        with closing(Database(sqlite_url(folder))) as scratch, scratch.read() as source:
            try:
                batches.copy_hidden(source, table.database, table.now())
                with table.database.write() as connection:
                    lock_account(connection, account)
                    if not (made := _made_before(connection, account, key, fingerprint)):
                        room._replace(taken=quota.used(connection, account.id).total).check(size)
                        batches.open_doors(source, connection)
                        now = table.now()
                        receipts.keep(connection, account, key, fingerprint, campaign_id, now)
            except Error:
                batches.erase(table.database, campaign_id)
                raise
    if made:  # by another server, meanwhile
        batches.erase(table.database, campaign_id)
    return made or campaign_id


def _made_before(
    connection: sa.Connection, account: Account, key: str | None, fingerprint: str
) -> str | None:
    """What this same request made already. If nothing, there must be room for a campaign more."""
    if (receipt := receipts.find(connection, account, key, fingerprint)) and receipt.made:
        return receipt.made
    lobby.check_room(connection, account)
    return None


def _fingerprint(file: IO[bytes]) -> str:
    digest = hashlib.sha256()
    while chunk := file.read(2**20):
        digest.update(chunk)
    file.seek(0)
    return digest.hexdigest()


@contextmanager
def _scratch_folder(file: IO[bytes]) -> Iterator[Path]:
    with ExitStack() as afterwards:
        try:
            folder = Path(afterwards.enter_context(TemporaryDirectory(prefix="tirada-")))
            with (folder / "file").open("wb") as copy:
                shutil.copyfileobj(file, copy)
        except OSError as error:
            raise Unavailable("table.campaign_file.no_room") from error
        yield folder


def _prepare(
    folder: Path, campaign_id: str, account: Account, room: Room, now: float, trial: Trial | None
) -> int:
    """Leave the campaign in the scratch database, ready to play. Gives its size."""
    with closing(Database(sqlite_url(folder))) as scratch, (folder / "file").open("rb") as file:
        with scratch.write() as connection:
            metadata.create_all(connection, checkfirst=False)
            person = {"id": account.id, "name": account.name, "language": account.language}
            connection.execute(schema.accounts.insert(), person | {"created_at": 0})
        unpacked = _unpack(scratch, campaign_id, file, account, room)
        with _refusing():
            stage = GameTable(scratch, now=lambda: now)
            with stage.transaction(campaign_id, account) as transaction:
                _settle_in(transaction, unpacked)
            indexing.rebuild(scratch, campaign_id)
            _rehearse(stage, campaign_id)
            if trial:
                trial(stage, campaign_id)
        with scratch.write() as connection:
            connection.execute(usage.delete())
            size = sum(sizes.of_rows(connection, each) for each in sizes.campaign_tables())
            size += sizes.of_rows(connection, schema.campaigns)
            row = {"campaign_id": campaign_id, "account_id": "", "bytes": size}
            connection.execute(usage.insert(), row)
    room.check(size)
    return size


@contextmanager
def _refusing(reader: Reader | None = None) -> Iterator[None]:
    """Here the rules run on values that they never made, so any failure is the file's."""
    try:
        yield
    except sa.exc.IntegrityError:
        raise BadInput("table.campaign_file.inconsistent_file", field="id") from None
    except (sa.exc.SQLAlchemyError, Unavailable, MemoryError):
        raise
    except Exception as error:
        ours = ("table.campaign_file.", "table.limits.")
        if isinstance(error, Error) and error.message.key.startswith(ours):
            raise
        if (field := _field_at_fault(error)) is None:
            log.warning("A campaign file was refused", exc_info=True)
            raise BadInput("table.campaign_file.unplayable_file") from error
        if reader:
            raise BadInput(
                "table.campaign_file.bad_record", line=reader.line, field=field
            ) from error
        raise BadInput("table.campaign_file.inconsistent_file", field=field) from error


def _field_at_fault(error: Exception) -> str | None:
    if isinstance(error, ValidationError):
        return ".".join(map(str, error.errors()[0]["loc"]))[:80] or "JSON"
    return str(error) if isinstance(error, Unsound) else None


def _unpack(
    scratch: Database, campaign_id: str, file: IO[bytes], account: Account, room: Room
) -> Unpacking:
    with _refusing(reader := Reader(file)):
        limits.check(reader, room)
    file.seek(0)
    reader, flushed, size = Reader(file), 0, 0
    with scratch.write() as connection, _refusing():
        with _refusing(reader):
            rest = iter(reader)
            if not isinstance(head := next(rest, None), records.Campaign):
                raise Unsound("record")
            unpacking = Unpacking(connection, campaign_id, head, account)
            for record in rest:
                unpacking.take(record)
                if reader.unpacked - flushed > _FLUSH_BYTES:
                    rows = [row for each in unpacking.rows.values() for row in each]
                    size += sum(sizes.ROW_BYTES + sizes.of_values(row.values()) for row in rows)
                    room.check(size)
                    unpacking.flush()
                    connection.exec_driver_sql("COMMIT")  # or its log would be a second copy
                    connection.exec_driver_sql("BEGIN")
                    flushed = reader.unpacked
        unpacking.finish()
    return unpacking


def _rehearse(stage: GameTable, campaign_id: str) -> None:
    """Look at everything from every seat, and play the next step of whatever is waiting."""
    scratch = stage.database
    with scratch.write() as connection:
        transaction = stage.begin(connection, campaign_id, None)
        deadlines.keep_time(transaction)
    campaign = transaction.campaign
    for member in [None, *(each for each in campaign.members.values() if each.seated)]:
        reader = CampaignReader(scratch, campaign, member, campaign.heading.language)
        views: list[Any] = [reader.heading, reader.actors.cast, reader.fights.waits, reader.boards]
        views += [reader.fights.in_scene(scene.id) for scene in reader.scenes.all if scene.fighting]
    director = CampaignReader(scratch, campaign, campaign.directors[0], campaign.heading.language)
    for actor in campaign.world.all(Actor):
        director.actors.character(actor.id)
        director.actors.settables(actor.id)
    _play_on(campaign)


def _play_on(campaign: Campaign) -> None:
    occasion = Occasion(RandomDice(0), new_id, None, language=campaign.heading.language)
    list(follow_up(campaign.working_copy(), occasion, campaign.is_absent))
    for wait in waits(campaign.world):
        here = replace(occasion, scene=wait.scene, cause="deadline")
        with suppress(Illegal):
            command = default_for(campaign.working_copy(), here, wait)
            perform(campaign.game, campaign.book, campaign.state, command, here)


def _settle_in(transaction: Transaction, unpacked: Unpacking) -> None:
    for seat in unpacked.seats.values():
        for scene_id, place in seat.read_up_to.items():
            read = [(0, place), *seat.read_beyond.get(scene_id, [])]
            mark = Mark.joining(read, seat.changed_since_read.get(scene_id, [])).columns()
            transaction.insert(schema.read_marks, member_id=seat.id, scene_id=scene_id, **mark)
    vacant = [m for m in transaction.campaign.members.values() if m.seated and not m.account_id]
    for member in vacant[:MOST_INVITATIONS]:
        Invite(seat=member.id).run(transaction)
    # Deadlines are left off, or they would play for people who haven't got their seats back yet.
    if hours := unpacked.head.deadline_hours:
        writing.note(transaction, msg("table.campaign_file.deadlines_off", count=hours), DIRECTOR)
    transaction.waits_changed = True
