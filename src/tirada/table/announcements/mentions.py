"""The Discord id by which a person is mentioned, in every campaign that has a webhook."""

import re

import sqlalchemy as sa

from tirada.errors import BadInput
from tirada.store.database import Database
from tirada.store.schema import discord_users
from tirada.table.accounts.people import Account, lock_account

_USER = re.compile(r"(?:<@!?|https://discord(?:app)?\.com/users/)?([1-9]\d{16,18})>?", re.ASCII)
_LARGEST_ID = 2**63 - 1  # Discord would refuse the group's whole message for a larger one


def id_of(database: Database, account: Account) -> str:
    query = sa.select(discord_users.c.user_id).where(discord_users.c.account_id == account.id)
    with database.read() as connection:
        return connection.scalar(query) or ""


def set_id(database: Database, account: Account, typed: str) -> None:
    """With nothing typed, they are no longer mentioned."""
    found = _USER.fullmatch(typed.strip())
    if typed.strip() and not (found and int(found[1]) <= _LARGEST_ID):
        raise BadInput("notices.announcements.bad_user")
    with database.write() as connection:
        lock_account(connection, account)
        connection.execute(discord_users.delete().where(discord_users.c.account_id == account.id))
        if found:
            row = {"account_id": account.id, "user_id": found[1]}
            connection.execute(discord_users.insert(), row)
