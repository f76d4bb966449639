"""The journal's side of second chances: redrawing a card, and the posts that close its offer."""

from __future__ import annotations

from collections.abc import Container
from typing import Any

import sqlalchemy as sa

from tirada.engine.actions.second_chances import OpenRoll
from tirada.engine.state.facts import Card
from tirada.store.schema import entries
from tirada.table.campaigns.campaign import Campaign, person
from tirada.table.campaigns.transaction import Transaction
from tirada.table.journal.audiences import unpack
from tirada.table.journal.turns import new_posts
from tirada.table.journal.writing import fact_columns, read_facts


def redraw(transaction: Transaction, action: str, card: Card) -> None:
    """For the same readers. An undo takes the whole action, so no earlier version is kept."""
    parts = transaction.select(entries, entries.c.action == action)
    for row in sorted(parts, key=lambda row: -int(row.serial)):
        facts = read_facts(row.facts, row.facts_version)
        own = [at for at, f in enumerate(facts) if isinstance(f, Card) and f.roller == card.roller]
        if own:
            facts[own[-1]] = card.model_copy(update={"audience": facts[own[-1]].audience})
            transaction.update(entries, entries.c.id == row.id, **fact_columns(facts))
            return


def close(transaction: Transaction, actions: Container[str]) -> None:
    rolls = transaction.campaign.world.all(OpenRoll)
    transaction.write_documents({roll.id: None for roll in rolls if roll.task.id in actions})


def settle(transaction: Transaction) -> None:
    """Close the rolls from which the story has just gone on."""
    campaign = transaction.campaign
    rolls = [roll for roll in campaign.world.all(OpenRoll) if roll.task.scene]
    posts = new_posts(transaction, {roll.task.scene for roll in rolls}) if rolls else []

    def stands(roll: OpenRoll) -> bool:
        scene = campaign.scenes.get(roll.task.scene)
        telling = [post.position for post in posts if _goes_on_from(campaign, post, roll)]
        parts = transaction.select(entries, entries.c.action == roll.task.id) if telling else []
        # A post that came with the roll was written before its result was known.
        told = any(part.position < max(telling) for part in parts)
        return scene is None or scene.closed or told

    transaction.write_documents({roll.id: None for roll in filter(stands, rolls)})


def _goes_on_from(campaign: Campaign, post: sa.Row[Any], roll: OpenRoll) -> bool:
    """The Director's or the roller's own, and one that the roller reads. A game note is neither."""
    player = campaign.player_of(roll.roller)
    own = player is not None and post.member_id == player.id
    read = player is None or person(player).sees(unpack(post.readers))
    return bool(
        post.scene_id == roll.task.scene and post.text and (post.by_director or own) and read
    )
