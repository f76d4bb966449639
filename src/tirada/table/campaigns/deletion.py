"""Deleting a campaign or an account, for good."""

from dataclasses import dataclass, replace

import sqlalchemy as sa

from tirada.engine.state.audience import DIRECTOR, EVERYONE
from tirada.engine.state.facts import Fact, Line
from tirada.errors import BadInput, Conflict, Forbidden, NotFound
from tirada.store import schema
from tirada.store.schema import campaigns, entries, members, usage
from tirada.table.accounts.people import Account, lock_account
from tirada.table.campaigns import batches
from tirada.table.campaigns.campaign import Campaign, Member
from tirada.table.campaigns.signals import Change
from tirada.table.campaigns.transaction import Transaction
from tirada.table.ids import new_id
from tirada.table.journal import writing
from tirada.table.pictures import drafts
from tirada.table.service import GameTable
from tirada.text import Voice, msg
from tirada.text.names import fold

_FORMER_MEMBER = msg("table.accounts.former_member")


@dataclass(frozen=True)
class Directed:
    id: str
    title: str


def delete_campaign(table: GameTable, account: Account, campaign_id: str, title: str) -> None:
    """A Director's to do, who types its title to show that they mean it."""
    with table.database.write() as connection:
        transaction = table.begin(connection, campaign_id, account)
        heading = transaction.campaign.heading
        if transaction.member is None and not heading.open_to_readers:
            raise NotFound("table.errors.no_such_campaign")
        if not transaction.viewer.director:
            raise Forbidden("engine.errors.director_only")
        if (fold(title) or title.strip()) != (fold(heading.title) or heading.title):
            raise BadInput("table.accounts.wrong_title", title=heading.title)
        change = _drop(table, transaction)
    table.signals.after_commit(change)
    batches.erase(table.database, campaign_id)
    table.database.empty_log()


def directed_alone(table: GameTable, account: Account) -> list[Directed]:
    """The campaigns that must be handed over or deleted before the account can be."""
    other = members.alias()
    helped = sa.exists().where(
        other.c.campaign_id == campaigns.c.id,
        other.c.role == "director",
        other.c.account_id != account.id,
    )
    query = (
        sa.select(campaigns.c.id, campaigns.c.title)
        .join(members)
        .where(members.c.account_id == account.id, members.c.role == "director")
        .where(~campaigns.c.demo, ~helped)
    )
    with table.database.read() as connection:
        return [Directed(*row) for row in connection.execute(query.order_by(campaigns.c.title))]


def delete_account(table: GameTable, account: Account, password: str) -> None:
    """Its posts stay, under their characters' names, and its characters pass to the Director."""
    table.accounts.confirm(account, password)
    erase_account(table, account)


def erase_account(table: GameTable, account: Account, *, with_campaigns: bool = False) -> None:
    """Asks for no password. `with_campaigns` also deletes those that nobody else directs."""
    changes, dropped = [], []
    with table.database.write() as connection:
        lock_account(connection, account)
        own = sa.select(members.c.campaign_id).where(members.c.account_id == account.id)
        # In order, so that two deletions at once can't each hold what the other waits for.
        for campaign_id in sorted(connection.scalars(own)):
            transaction = table.begin(connection, campaign_id, None)
            campaign = transaction.campaign
            if (member := campaign.member_of(account.id)) is None:
                continue
            if campaign.heading.demo or (with_campaigns and _directs_alone(campaign, member)):
                changes.append(_drop(table, transaction))
                dropped.append(campaign_id)
            elif _directs_alone(campaign, member):
                raise Conflict("table.accounts.directs_alone", title=campaign.heading.title)
            else:
                _forget(transaction, member)
                changes.append(table.finish(transaction))
        drafts.erase(connection, schema.pictures.c.uploader == account.id)
        written = usage.update().where(usage.c.account_id == account.id)
        connection.execute(written.values(account_id=new_id()))  # it still counts, for nobody
        connection.execute(schema.accounts.delete().where(schema.accounts.c.id == account.id))
    for change in changes:
        table.signals.after_commit(change)
    for campaign_id in dropped:
        batches.erase(table.database, campaign_id)
    table.database.empty_log()


def _directs_alone(campaign: Campaign, member: Member) -> bool:
    return [each.id for each in campaign.directors if each.account_id] == [member.id]


def _drop(table: GameTable, transaction: Transaction) -> Change:
    transaction.signal(EVERYONE)
    batches.close_doors(transaction.connection, transaction.campaign.id)
    change = Change(transaction.campaign.id, frozenset(transaction.seen_by))
    table.signals.before_commit(transaction.connection, change)
    return change


def _forget(transaction: Transaction, member: Member) -> None:
    if member.seated:
        writing.note(transaction, msg("table.notes.left", name=_FORMER_MEMBER))
    transaction.signal(EVERYONE if member.seated else DIRECTOR)
    transaction.update(
        schema.characters, schema.characters.c.member_id == member.id, member_id=None
    )
    for table in (schema.invitations, schema.read_marks, schema.bookmarks):
        transaction.delete(table, table.c.member_id == member.id)
    # Somebody who came back by claiming another seat left an earlier row behind.
    earlier = (members.c.name == member.name) & (members.c.role == "gone")
    transaction.update(
        members,
        (members.c.id == member.id) | earlier,
        account_id=None,
        name=Voice(transaction.campaign.heading.language).say(_FORMER_MEMBER),
        role="gone",
        away=False,
        application="",
    )
    for row in transaction.select(entries, entries.c.kind == "note"):
        facts = writing.read_facts(row.facts, row.facts_version)
        if (unnamed := [_without_name(fact, member.name) for fact in facts]) != facts:
            transaction.update(entries, entries.c.id == row.id, **writing.fact_columns(unnamed))
    transaction.reload()


def _without_name(fact: Fact, name: str) -> Fact:
    """The table's notes say who joined, left or took over a character."""
    if isinstance(fact, Line) and fact.message.values.get("name") == name:
        message = replace(fact.message, values=fact.message.values | {"name": _FORMER_MEMBER})
        return fact.model_copy(update={"message": message})
    return fact
