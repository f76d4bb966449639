"""The words that a post or a page had before each edit."""

from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa

from tirada.engine.state.audience import Audience, Viewer
from tirada.store.schema import post_versions
from tirada.table.campaigns.transaction import Transaction
from tirada.table.journal.audiences import includes, pack

MOST_VERSIONS = 100  # that can be listed, restored or merged with


def keep(transaction: Transaction, owner: str, changed_for: Audience, **words: str) -> None:
    transaction.insert(
        post_versions,
        entry_id=owner,
        serial=transaction.next_serial(),
        edited_for=pack(changed_for),
        replaced_by=transaction.me.id,
        replaced_at=transaction.now,
        **words,
    )


def earlier(
    connection: sa.Connection,
    campaign_id: str,
    owner: str,
    viewer: Viewer,
    most: int = MOST_VERSIONS,
) -> Sequence[sa.Row[Any]]:
    """The latest first: the versions that somebody could read, and saw change."""
    query = sa.select(post_versions).filter_by(campaign_id=campaign_id, entry_id=owner)
    query = query.where(includes(post_versions.c.edited_for, viewer))
    return connection.execute(query.order_by(post_versions.c.serial.desc()).limit(most)).all()
