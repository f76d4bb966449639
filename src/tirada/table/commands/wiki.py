"""Keeping the library: writing pages, showing them and pinning them."""

from __future__ import annotations

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from tirada.engine.actions.commands import Pick
from tirada.engine.state.audience import DIRECTOR, EVERYONE, only
from tirada.errors import BadInput, Conflict, Forbidden, NotFound, TooLarge
from tirada.store import schema
from tirada.table.campaigns.campaign import Page
from tirada.table.campaigns.transaction import Transaction
from tirada.table.commands.base import (
    LONGEST_POST,
    Folder,
    PostProse,
    Recipients,
    SceneId,
    TableCommand,
    Title,
    audience_of,
    one_line,
)
from tirada.table.commands.pictures import PictureIds
from tirada.table.commands.posts import names_known, scene_for_posts
from tirada.table.folders import spelling
from tirada.table.ids import new_id
from tirada.table.journal import versions, writing
from tirada.table.journal.audiences import pack, unpack
from tirada.table.journal.post_words import PostWords
from tirada.table.passages.addressing import Addresser
from tirada.table.passages.model import Parts
from tirada.table.pictures import drafts
from tirada.table.wiki import links, pages
from tirada.table.wiki.merging import merged
from tirada.table.wiki.pages import MOST_PAGES, Content
from tirada.text import msg

PageId = Annotated[str, Pick("pages")]
PageTitle = Annotated[Title, AfterValidator(one_line)]


def _kept(transaction: Transaction, page_id: str) -> Page:
    page = transaction.campaign.page_for(transaction.viewer, page_id)
    if not page.is_kept_by(transaction.viewer):
        raise Forbidden("table.wiki.not_your_page")
    return page


def _editable(transaction: Transaction, page_id: str) -> Page:
    page = transaction.campaign.page_for(transaction.viewer, page_id)
    return page if page.shared else _kept(transaction, page_id)


def _content(transaction: Transaction, page: Page) -> Content:
    return Content.of(transaction.select(schema.pages, schema.pages.c.id == page.id)[0])


def _version(transaction: Transaction, page: Page, revision: str) -> Content | None:
    names = names_known(transaction)
    rows = versions.earlier(transaction.connection, transaction.campaign.id, page.id, names.viewer)
    return next((c for c in map(Content.of, rows) if c.revision_for(names) == revision), None)


def _words(transaction: Transaction, typed: str, before: Parts = ()) -> PostWords:
    """A passage may name somebody who has yet to be shown the page."""
    if len(typed) > LONGEST_POST:
        raise TooLarge("table.wiki.too_long_together", most=LONGEST_POST)
    (parts,) = Addresser(names_known(transaction), transaction.me.id).parts([typed], [before])
    return PostWords(text=parts)


class SavePage(TableCommand):
    """Write a page of the library, or with `page`, change one. What is left out stays as it is.

    Without `recipients`, a new page is for its writer and the Director alone.
    """

    who = "member"

    kind: Literal["save_page"] = "save_page"
    page: PageId | None = None
    title: PageTitle | None = None
    text: PostProse | None = None
    folder: Folder | None = None
    recipients: Recipients = None
    shared: bool | None = Field(None, description="Whether all its readers may edit it.")
    add_pictures: PictureIds = []
    remove_pictures: list[str] = Field([], description="Ids of its own, to delete for good.")
    revision: str | None = Field(
        None,
        max_length=64,
        description="The page's, when you read it. Whatever has changed since is merged with your "
        "changes. If both touch the same line, the answer is 409.",
    )
    overrules: str | None = Field(
        None,
        max_length=64,
        description="After such a 409, the page's present `revision`: your lines then prevail.",
    )

    def run(self, transaction: Transaction) -> str:
        if self.title == "" or not (self.page or self.title):
            raise BadInput("table.wiki.needs_a_title")
        page = _editable(transaction, self.page) if self.page else self._begin(transaction)
        if self.page:
            before = _content(transaction, page)
            pages.rewrite(transaction, page, before, self._edited(transaction, page, before))
        self._arrange(transaction, page)
        if "recipients" in self.model_fields_set:
            page, chosen = _kept(transaction, page.id), audience_of(transaction, self.recipients)
            pages.address(transaction, page, chosen, transaction.campaign.people(chosen))
        return page.id

    def _begin(self, transaction: Transaction) -> Page:
        page_id, me = new_id(), transaction.me.id
        if sum(each.member_id == me for each in transaction.campaign.pages.values()) >= MOST_PAGES:
            raise TooLarge("table.wiki.too_many", most=MOST_PAGES)
        content = Content(self.title or "", _words(transaction, self.text or ""))
        pages.refuse_taken_title(transaction, content.title, me, page_id)
        transaction.insert(
            schema.pages,
            id=page_id,
            member_id=me,
            audience=pack(DIRECTOR),
            readers=pack(only(me)),
            serial=transaction.next_serial(),
            created_at=transaction.now,
            **content.columns(),
        )
        transaction.signal(only(me))
        transaction.reload()
        links.index_words(transaction, page_id, content.words)
        return transaction.campaign.pages[page_id]

    def _edited(self, transaction: Transaction, page: Page, stored: Content) -> Content:
        names = names_known(transaction)
        now = base = stored.typed_for(names)
        if self.revision and self.revision != stored.revision_for(names):
            version = _version(transaction, page, self.revision)
            # With no version to compare, anything but what it says now is a clash.
            base = version.typed_for(names) if version else ("\0", "\0")
        prevails = self.overrules == stored.revision_for(names)
        title, text = (
            theirs if mine is None else merged(was, theirs, mine, prevails=prevails)
            for was, theirs, mine in zip(base, now, (self.title, self.text), strict=True)
        )
        if title is None or text is None:
            raise Conflict("table.wiki.edited_meanwhile")
        same = text == now[1]
        return Content(
            title, stored.words if same else _words(transaction, text, stored.words.text)
        )

    def _arrange(self, transaction: Transaction, page: Page) -> None:
        (row,) = transaction.select(schema.pages, schema.pages.c.id == page.id)
        pictures = self.add_pictures, self.remove_pictures
        columns = {
            "pictures": drafts.change(transaction, page.id, row.pictures, *pictures),
            "folder": page.folder if self.folder is None else self._spelling(transaction, page),
            "shared": page.shared if self.shared is None else self.shared,
        }
        if columns["shared"] != page.shared:
            _kept(transaction, page.id)
        if any(getattr(row, name) != value for name, value in columns.items()):
            pages.change(transaction, page, page.known_to, **columns)

    def _spelling(self, transaction: Transaction, page: Page) -> str:
        """That of the folder which the writer knows by this name, if there is one."""
        typed, others = self.folder or "", transaction.campaign.pages.values()
        known = (
            p.folder for p in others if p.id != page.id and transaction.viewer.sees(p.known_to)
        )
        return spelling(typed, known)


class AddressPage(TableCommand):
    """Change who reads a page, or whether they may edit it, with no card. The rest stays."""

    who = "member"

    kind: Literal["address_page"] = "address_page"
    page: PageId
    recipients: Recipients = None
    shared: bool | None = Field(None, description="Whether all its readers may edit it.")

    def run(self, transaction: Transaction) -> str:
        _kept(transaction, self.page)
        return SavePage(**self.model_dump(exclude={"kind"}, exclude_unset=True)).run(transaction)


class RestorePage(TableCommand):
    """Put back a page's earlier title and text. The present ones become a version in turn."""

    who = "member"

    kind: Literal["restore_page"] = "restore_page"
    page: PageId
    version: str = Field(max_length=64, description="The `revision` of one of its versions.")

    def run(self, transaction: Transaction) -> str:
        page, sees = _editable(transaction, self.page), transaction.viewer.sees
        if (version := _version(transaction, page, self.version)) is None:
            raise NotFound("table.wiki.no_such_version")
        now = _content(transaction, page)
        # Its passages go back to the readers that they had. Those hidden from the writer stay.
        unseen = [each for each in now.words.passages if not sees(each.readers)]
        seen = [each for each in version.words.passages if sees(each.readers)]
        seen = [each.model_copy(update={"id": new_id()}) for each in seen]
        title, text = version.typed_for(names_known(transaction))
        words = _words(transaction, text, (*seen, *unseen))
        pages.rewrite(transaction, page, now, Content(title, words))
        return page.id


class ShowPage(TableCommand):
    """Put a page's card at the end of a scene, and leave the page in its readers' library."""

    who = "member"

    kind: Literal["show_page"] = "show_page"
    page: PageId
    scene: SceneId
    recipients: Recipients = None

    def run(self, transaction: Transaction) -> str:
        page, scene = _kept(transaction, self.page), scene_for_posts(transaction, self.scene)
        chosen, resolve = audience_of(transaction, self.recipients), transaction.campaign.people
        people = resolve(chosen) & resolve(scene.audience)
        named = scene.audience if chosen.everyone else chosen
        pages.address(transaction, page, unpack(page.audience) | named, page.known_to | people)
        card = msg("table.wiki.shown", page=page.id)  # its title is looked up for each reader
        entry_id = writing.note(transaction, card, chosen | only(transaction.me.id), scene.id)
        transaction.new_posts[entry_id] = EVERYONE
        return entry_id


class PinPage(TableCommand):
    """Pin a page to a scene; or with none, to the campaign's front. Nobody new reads it."""

    kind: Literal["pin_page"] = "pin_page"
    page: PageId
    scene: SceneId | None = None
    pinned: bool = True

    def run(self, transaction: Transaction) -> str:
        page = _kept(transaction, self.page)
        if self.scene is None:
            pages.change(transaction, page, page.known_to, on_front=self.pinned)
            return page.id
        scene = transaction.campaign.scene_for(transaction.viewer, self.scene)
        others = [each for each in page.pinned_to.split() if each != scene.id]
        pinned_to = " ".join(others + [scene.id] * self.pinned)
        seen_by = page.known_to & transaction.campaign.people(scene.known_to)
        pages.change(transaction, page, seen_by, pinned_to=pinned_to)
        return page.id


class DeletePage(TableCommand):
    """Delete a page for good, with its versions and pictures. Links to it become plain words."""

    who = "member"

    kind: Literal["delete_page"] = "delete_page"
    page: PageId

    def run(self, transaction: Transaction) -> None:
        page = _kept(transaction, self.page)
        for table in (schema.pictures, schema.post_versions):
            transaction.delete(table, table.c.entry_id == page.id)
        transaction.delete(schema.pages, schema.pages.c.id == page.id)
        links.index(transaction, page.id)
        transaction.signal(page.known_to)
        transaction.reload()
