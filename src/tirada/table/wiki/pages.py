"""Writing a page: its words, its earlier versions and its readers."""

from __future__ import annotations

from typing import Any, NamedTuple

import sqlalchemy as sa

from tirada.engine.state.audience import EVERYONE, Audience, only
from tirada.errors import Conflict
from tirada.store.schema import pages
from tirada.table.accounts.people import digest
from tirada.table.campaigns.campaign import Page
from tirada.table.campaigns.transaction import Transaction
from tirada.table.journal import versions
from tirada.table.journal.audiences import pack, unpack
from tirada.table.journal.post_words import PostWords
from tirada.table.passages.names import Names, folded
from tirada.table.wiki import links

MOST_PAGES = 1000  # of one member's: a limit on all would tell how many are hidden


class Content(NamedTuple):
    """What a version of a page keeps. Its words have no notes."""

    title: str
    words: PostWords

    @classmethod
    def of(cls, row: sa.Row[Any]) -> Content:
        """From a page, or from an earlier version of one."""
        if row.passages:
            return cls(row.title, PostWords.model_validate_json(row.passages))
        return cls(row.title, PostWords(text=(row.text,) if row.text else ()))

    def columns(self) -> dict[str, Any]:
        words = self.words.columns()
        return {"title": self.title, "text": words["text"], "passages": words["passages"]}

    def typed_for(self, names: Names) -> tuple[str, str]:
        return self.title, self.words.typed_for(names.viewer, names)[0]

    def revision_for(self, names: Names) -> str:
        """It tells versions apart by nothing but what one viewer reads in them."""
        return digest("\0".join(self.typed_for(names)))


def row_of(connection: sa.Connection, campaign_id: str, page_id: str) -> sa.Row[Any] | None:
    query = sa.select(pages).filter_by(campaign_id=campaign_id, id=page_id)
    return connection.execute(query).first()


def change(transaction: Transaction, page: Page, seen_by: Audience, **columns: Any) -> None:
    transaction.update(pages, pages.c.id == page.id, **columns)
    transaction.signal(seen_by)
    transaction.reload()


def rewrite(transaction: Transaction, page: Page, before: Content, after: Content) -> None:
    if after == before:
        return
    changed = before.words.differs_for(after.words)
    if after.title != before.title:
        changed = EVERYONE
        refuse_taken_title(transaction, after.title, page.member_id, page.id)
    versions.keep(transaction, page.id, changed & page.known_to, notes="", **before.columns())
    change(transaction, page, changed & page.known_to, **after.columns())
    links.index_words(transaction, page.id, after.words)


def refuse_taken_title(transaction: Transaction, title: str, owner: str, page_id: str) -> None:
    """Never for a page that the writer can't see, nor for another person's private one."""
    for other in transaction.campaign.pages.values():
        near = other.known_to.everyone or other.member_id == owner
        same = other.id != page_id and folded(other.title) == folded(title)
        if near and same and transaction.viewer.sees(other.known_to):
            raise Conflict("table.wiki.title_taken", title=other.title)


def address(transaction: Transaction, page: Page, chosen: Audience, people: Audience) -> None:
    """`people` are the members behind the recipients that were `chosen`."""
    before, after = page.known_to, people | only(page.member_id)
    if (unpack(page.audience), before) == (chosen, after):
        return
    # A mere reader isn't told who else has it.
    seen_by = only(page.member_id, *{*before.keys} ^ {*after.keys})
    if page.shared or before.everyone != after.everyone:
        seen_by = before | after
    change(transaction, page, seen_by, audience=pack(chosen), readers=pack(after))
