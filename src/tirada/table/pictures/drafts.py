"""An upload belongs to its uploader's draft, and is for nobody else, until something shows it."""

from collections import Counter
from collections.abc import Sequence

import sqlalchemy as sa

from tirada.errors import BadInput, TooLarge
from tirada.store import sizes
from tirada.store.database import Database
from tirada.store.schema import campaigns, pictures, usage
from tirada.table.campaigns.transaction import Transaction
from tirada.table.ids import new_id
from tirada.table.pictures import uploads
from tirada.table.pictures.model import MOST_PICTURES, Picture, dump_pictures, load_pictures

DRAFT_DAYS = 30


def add(transaction: Transaction, upload: uploads.Encoded) -> str:
    picture_id = new_id()
    draft = {"uploader": transaction.me.account_id, "uploaded_at": transaction.now}
    transaction.insert(pictures, id=picture_id, **upload._asdict(), **draft)
    return picture_id


def _own(transaction: Transaction, ids: Sequence[str]) -> sa.ColumnElement[bool]:
    return (pictures.c.uploader == (transaction.me.account_id or "")) & pictures.c.id.in_(ids)


def take(
    transaction: Transaction, ids: Sequence[str], after: Sequence[Picture] = ()
) -> list[Picture]:
    """Those already shown, and then these. The caller says next whose they are, with `attach`."""
    shown = list(after)
    if len(shown) + len(set(ids)) > MOST_PICTURES:
        raise TooLarge("table.pictures.too_many", most=MOST_PICTURES)
    for picture_id in dict.fromkeys(ids):
        query = sa.select(pictures.c.data, pictures.c.backdrop)
        query = query.where(transaction.own(pictures, _own(transaction, [picture_id])))
        if (row := transaction.connection.execute(query).first()) is None:
            raise BadInput("table.pictures.gone", number=len(shown) + 1, days=DRAFT_DAYS)
        shown.append(uploads.describe(picture_id, row.data, row.backdrop))
    return shown


def attach(transaction: Transaction, ids: Sequence[str], owner: str) -> None:
    if ids:
        columns = {"uploader": None, "uploaded_at": None, "entry_id": owner}
        transaction.update(pictures, _own(transaction, ids), **columns)


def change(
    transaction: Transaction, owner: str, column: str | None, more: list[str], fewer: list[str]
) -> str | None:
    """A post's or a page's, as changes, so that two people's edits can't undo each other's."""
    had = load_pictures(column)
    removed = {each.id for each in had}.intersection(fewer)
    if not (removed or more):
        return column if had else None
    shown = take(transaction, more, [each for each in had if each.id not in removed])
    transaction.delete(pictures, pictures.c.id.in_(removed))
    attach(transaction, more, owner)
    return dump_pictures(shown)


def erase(connection: sa.Connection, *which: sa.ColumnElement[bool]) -> None:
    """In any campaign, whether or not their uploaders still sit there. They get the room back."""
    which = (pictures.c.uploaded_at.is_not(None), *which)
    holders = campaigns.c.id.in_(sa.select(pictures.c.campaign_id).where(*which))
    locking = sa.select(campaigns.c.id).where(holders).order_by(campaigns.c.id).with_for_update()
    which += (pictures.c.campaign_id.in_(connection.scalars(locking).all()),)
    size = sizes.of_row(connection, pictures)
    found = sa.select(pictures.c.campaign_id, pictures.c.uploader, size).where(*which)
    freed: Counter[tuple[str, str]] = Counter()
    for campaign_id, account_id, taken in connection.execute(found):
        freed[campaign_id, account_id] += taken
    connection.execute(pictures.delete().where(*which))
    for (campaign_id, account_id), taken in freed.items():
        theirs = usage.update().filter_by(campaign_id=campaign_id, account_id=account_id)
        connection.execute(theirs.values(bytes=usage.c.bytes - taken))


def discard(database: Database, account_id: str, ids: Sequence[str]) -> None:
    if ids:
        with database.write() as connection:
            erase(connection, pictures.c.uploader == account_id, pictures.c.id.in_(ids))


def sweep(database: Database, now: float) -> None:
    with database.write() as connection:
        erase(connection, pictures.c.uploaded_at < now - DRAFT_DAYS * 24 * 3600)
