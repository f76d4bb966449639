"""What a person does outside any one campaign: start one, answer an invitation, see what's new."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Annotated, Any, Literal

import sqlalchemy as sa
from pydantic import Field

from tirada import games
from tirada.engine.actions.commands import Input
from tirada.engine.rulebook.book import HouseRules
from tirada.engine.state.audience import DIRECTOR, EVERYONE
from tirada.errors import Conflict, Forbidden, NotFound, TooLarge, unknown_name
from tirada.store import schema
from tirada.store.schema import campaigns, invitations, members
from tirada.table.accounts.people import Account, admit, lock_account
from tirada.table.campaigns import quota
from tirada.table.campaigns.campaign import LOG
from tirada.table.campaigns.transaction import Transaction
from tirada.table.commands import receipts
from tirada.table.commands.base import Title
from tirada.table.commands.members import Pitch
from tirada.table.commands.scenes import OpenScene
from tirada.table.ids import new_id
from tirada.table.journal.audiences import pack
from tirada.table.notices.queue import note_errand
from tirada.table.service import GameTable
from tirada.table.views.models import CampaignView, SceneView, View, WaitView
from tirada.table.views.reader import CampaignReader
from tirada.text import Language, Voice, msg

MOST_CAMPAIGNS_EACH = 200
MOST_MEMBERS = 200


class NewCampaign(Input, labels="table"):
    game: str
    title: Title
    pitch: Pitch = ""
    preset: str = "written"


class Application(Input, labels="table"):
    message: Annotated[str, Field(max_length=2000)] = ""


class Invitation(View):
    campaign: str
    title: str
    pitch: str
    game: str
    directors: list[str]
    seat: str | None = Field(description="The name on the empty seat that it hands over, if any.")
    standing: Literal["stranger", "applicant", "declined", "seated"]


class News(View):
    """One campaign, as Novedades shows it."""

    campaign: CampaignView
    waiting: list[WaitView]
    unread: list[SceneView]
    applicants: int
    sheets: int = Field(description="Sheets to judge or, for a player, that were returned.")


class Applied(View):
    title: str
    game: str
    standing: Literal["applicant", "declined"]


def create_campaign(
    table: GameTable, account: Account, new: NewCampaign, language: Language, key: str | None = None
) -> str:
    check_may_direct(account)
    fingerprint = receipts.fingerprint("", new)
    with table.database.write() as connection:
        lock_account(connection, account)
        if (receipt := receipts.find(connection, account, key, fingerprint)) and receipt.made:
            return receipt.made
        transaction = found(table, connection, account, new, language)
        voice = Voice(language)
        OpenScene(title=voice("table.notes.talk_scene"), purpose="talk").run(transaction)
        OpenScene(title=voice("table.notes.notes_scene"), purpose="notes").run(transaction)
        quota.check(transaction, "", table.quota_mb)
        table.finish(transaction)
        receipts.keep(
            connection, account, key, fingerprint, transaction.campaign.id, transaction.now
        )
    return transaction.campaign.id


def check_may_direct(account: Account) -> None:
    """Or one leaked invitation would let a stranger invite any number of others."""
    if account.guest:
        raise Forbidden("table.errors.needs_account")
    if account.newcomer:
        raise Forbidden("table.accounts.not_admitted")


def check_room(connection: sa.Connection, account: Account) -> None:
    directing = (members.c.account_id == account.id) & (members.c.role == "director")
    if (connection.scalar(sa.select(sa.func.count()).where(directing)) or 0) >= MOST_CAMPAIGNS_EACH:
        raise TooLarge("table.errors.too_many_campaigns", most=MOST_CAMPAIGNS_EACH)


def found(
    table: GameTable,
    connection: sa.Connection,
    account: Account,
    new: NewCampaign,
    language: Language,
    *,
    demo: bool = False,
) -> Transaction:
    """An empty campaign with its Director seated. The caller finishes the transaction."""
    game = games.get(new.game)
    if new.preset not in game.rulebook.presets:
        raise unknown_name(new.preset, msg("table.notes.presets"), game.rulebook.presets)
    check_room(connection, account)
    campaign_id, now = new_id(), table.now()
    heading = {
        "id": campaign_id,
        "game": game.id,
        "title": new.title,
        "pitch": new.pitch,
        "language": language,
        "house_rules": HouseRules(preset=new.preset).model_dump_json(),
        "show_odds": True,
        "demo": demo,
        "created_at": now,
        "touched_at": now,
    }
    connection.execute(campaigns.insert(), heading)
    own = {"campaign_id": campaign_id}
    director = {"id": new_id(), "account_id": account.id, "name": account.name, "role": "director"}
    connection.execute(members.insert(), own | director)
    log = {"id": LOG, "title": "", "kind": "log", "cast": pack(EVERYONE)}
    connection.execute(schema.scenes.insert(), own | log)
    return table.begin(connection, campaign_id, account)


def _invitation_row(connection: sa.Connection, code: str) -> sa.Row[Any]:
    query = sa.select(invitations, campaigns).join(campaigns).where(invitations.c.code == code)
    row = connection.execute(query).first()
    if row is None:
        raise NotFound("table.errors.no_such_invitation")
    return row


def invitation(table: GameTable, account: Account | None, code: str) -> Invitation:
    with table.database.read() as connection:
        row = _invitation_row(connection, code)
        query = sa.select(members).where(members.c.campaign_id == row.campaign_id)
        people = connection.execute(query.order_by(members.c.serial)).all()
    role = next((p.role for p in people if account and p.account_id == account.id), "gone")
    standings = {"director": "seated", "player": "seated", "gone": "stranger"}
    return Invitation(
        campaign=row.campaign_id,
        title=row.title,
        pitch=row.pitch,
        game=row.game,
        directors=[person.name for person in people if person.role == "director"],
        seat=next((person.name for person in people if person.id == row.member_id), None),
        standing=standings.get(role, role),
    )


def apply(table: GameTable, account: Account, code: str, application: Application) -> str:
    """Ask for a seat, or take the one that the invitation hands over. Asking twice is harmless."""
    if account.guest:
        raise Forbidden("table.errors.needs_account")
    with table.database.read() as connection:
        campaign_id: str = _invitation_row(connection, code).campaign_id
    with table.transaction(campaign_id) as transaction:
        seat = _invitation_row(transaction.connection, code).member_id
        known = transaction.campaign.member_of(account.id)
        if known and known.seated:
            if seat:
                raise Conflict("table.errors.already_seated")
            return campaign_id
        asking = {"role": "applicant", "application": application.message}
        if seat:
            transaction.update(
                members, members.c.account_id == account.id, account_id=None, role="gone"
            )
            transaction.update(
                members, members.c.id == seat, account_id=account.id, name=account.name
            )
            transaction.delete(invitations, invitations.c.member_id == seat)
            admit(transaction.connection, account.id)
        elif known and known.role == "declined":
            raise Forbidden("table.errors.declined")
        elif known:
            transaction.update(members, members.c.id == known.id, **asking)
        elif len(transaction.campaign.members) >= MOST_MEMBERS:
            raise TooLarge("table.errors.too_many_members", most=MOST_MEMBERS)
        else:
            person = {"id": new_id(), "account_id": account.id, "name": account.name}
            transaction.insert(members, serial=transaction.next_serial(), **person | asking)
        transaction.reload()
        transaction.signal(DIRECTOR)
        asker = transaction.campaign.member_of(account.id)
        if asker and not asker.seated and not (known and known.role == "applicant"):
            note_errand(transaction, asker.id, transaction.campaign.directors)
    return campaign_id


def _memberships(table: GameTable, account: Account, *roles: str) -> list[sa.Row[Any]]:
    query = (
        sa.select(campaigns.c.id, campaigns.c.title, campaigns.c.game, members.c.role)
        .join(members)
        .where(members.c.account_id == account.id, members.c.role.in_(roles))
        .order_by(campaigns.c.created_at.desc())  # not by activity, which may be secret
    )
    with table.database.read() as connection:
        return list(connection.execute(query))


def readers(table: GameTable, account: Account, language: Language) -> Iterator[CampaignReader]:
    """One for each campaign in which this person has a seat."""
    rows = _memberships(table, account, "director", "player")
    return (table.reader(account, row.id, language) for row in rows)


def news(
    table: GameTable, account: Account, language: Language, most_scenes: int | None = None
) -> list[News]:
    return news_in(readers(table, account, language), most_scenes)


def news_in(opened: Iterable[CampaignReader], most_scenes: int | None) -> list[News]:
    """First the campaigns in which something waits for their reader."""
    found = []
    for reader in opened:
        drafts = [each for each in reader.actors.cast if each.mine or reader.is_director]
        to_judge = sum(each.stage == "submitted" for each in drafts) if reader.is_director else 0
        found.append(
            News(
                campaign=reader.heading,
                waiting=reader.fights.waiting_for_me,
                unread=reader.scenes.unread(most_scenes),
                applicants=sum(member.role == "applicant" for member in reader.members.all),
                sheets=to_judge or sum(each.returned for each in drafts if each.mine),
            )
        )
    return sorted(found, key=lambda each: (not each.waiting, not each.unread))


def count_waiting(table: GameTable, account: Account) -> int:
    """What only this person can do, in all their campaigns. Unread posts are not counted."""
    found = [each for each in news(table, account, account.language, 1) if not each.campaign.demo]
    return sum(len(each.waiting) + each.applicants + each.sheets for each in found)


def applications(table: GameTable, account: Account) -> list[Applied]:
    rows = _memberships(table, account, "applicant", "declined")
    return [Applied(title=row.title, game=row.game, standing=row.role) for row in rows]
