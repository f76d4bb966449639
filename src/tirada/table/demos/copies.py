"""A visitor's private copy of a game's demo: making one, and clearing it away."""

from __future__ import annotations

from typing import NamedTuple

import sqlalchemy as sa

from tirada import games
from tirada.errors import Unavailable
from tirada.store.schema import accounts, campaigns, members
from tirada.table.accounts.people import Account, lock_account
from tirada.table.campaigns import lobby
from tirada.table.campaigns.transaction import Transaction
from tirada.table.commands.cast.characters import AcceptSheet, SaveCharacter, SendSheet
from tirada.table.commands.members import SwitchSeat
from tirada.table.commands.scenes import OpenScene
from tirada.table.demos import charts, story
from tirada.table.demos.script import Role, Step, script_for
from tirada.table.ids import new_id
from tirada.table.service import GameTable
from tirada.text import Language, Voice

MOST_COPIES = 500
IDLE_SECONDS = 24 * 3600

# A copy whose visitor has an account is theirs to keep.
_OF_A_GUEST = campaigns.c.demo & campaigns.c.id.not_in(
    sa.select(members.c.campaign_id).join(accounts).where(accounts.c.password_hash.is_not(None))
)


class Copy(NamedTuple):
    campaign: str
    scene: str


def start(table: GameTable, account: Account, game: str, language: Language) -> Copy:
    """Seat a visitor in a fresh copy. It takes the place of any that they had of this game."""
    game = games.game_id(game)
    script, voice = script_for(game, language), Voice(language)
    new = lobby.NewCampaign(game=game, title=script.title, pitch=script.pitch)
    with table.database.write() as connection:
        lock_account(connection, account)
        _make_room(connection, account, game)
        transaction = lobby.found(table, connection, account, new, language, demo=True)
        transaction.update(
            members, members.c.id == transaction.me.id, name=voice("table.demos.director")
        )
        scene = OpenScene(title=script.scene).run(transaction)
        OpenScene(title=voice("table.notes.notes_scene"), purpose="notes").run(transaction)
        for role in script.cast.values():
            _bring_in(transaction, role)
        for page in script.library:
            story.shelve(transaction, page)
        for step in script.opening:
            story.take(transaction, step)
        if script.encounter:
            charts.prepare_encounter(transaction, script.encounter)
        first = next(
            each for each in transaction.campaign.members.values() if each.role == "player"
        )
        SwitchSeat(member=first.id).run(transaction)
        table.finish(transaction)
    return Copy(transaction.campaign.id, scene)


def _make_room(connection: sa.Connection, account: Account, game: str) -> None:
    own = sa.select(members.c.campaign_id).where(members.c.account_id == account.id)
    replaced = (campaigns.c.demo, campaigns.c.game == game, campaigns.c.id.in_(own))
    connection.execute(campaigns.delete().where(*replaced))
    held = connection.scalar(sa.select(sa.func.count()).where(_OF_A_GUEST)) or 0
    if account.guest and held >= MOST_COPIES:
        raise Unavailable("table.demos.full", most=MOST_COPIES)


def _bring_in(transaction: Transaction, role: Role) -> None:
    if role.enters:
        story.take(transaction, Step(play=role.enters | {"name": role.name}, aside=True))
    elif role.side != "player":
        SaveCharacter(name=role.name, sheet=role.sheet, npc=True).run(transaction)
    else:
        seat = {"id": new_id(), "name": role.seat, "role": "player", "away": True}
        transaction.insert(members, serial=transaction.next_serial(), **seat)
        transaction.reload()
        with story.seated_as(transaction, transaction.campaign.members[str(seat["id"])]):
            character = SaveCharacter(name=role.name, sheet=role.sheet).run(transaction)
            SendSheet(character=character).run(transaction)
        AcceptSheet(character=character).run(transaction)


def sweep(table: GameTable) -> None:
    """Remove guests' copies that have been idle for a day. `sweeping` then removes the guests."""
    idle = campaigns.c.touched_at < table.now() - IDLE_SECONDS
    with table.database.write() as connection:
        connection.execute(campaigns.delete().where(_OF_A_GUEST, idle))
