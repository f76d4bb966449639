"""A campaign as one viewer reads it. Pages, the API, odds, notices and exports all come from it.

It is made by listing what the viewer may see, never by taking secrets out of something fuller.
"""

from __future__ import annotations

from functools import partial
from typing import Any

from pydantic import BaseModel

from tirada.caching import cached_property
from tirada.engine.game import Game
from tirada.engine.rulebook.book import Rulebook
from tirada.errors import Forbidden
from tirada.store.database import Database
from tirada.table.campaigns.campaign import Campaign, Member
from tirada.table.campaigns.sheet_reading import read_sheet
from tirada.table.views.actors import Actors
from tirada.table.views.advice import Advice
from tirada.table.views.choices import Lists
from tirada.table.views.company import Company
from tirada.table.views.encounters import Encounters
from tirada.table.views.fights import Fights
from tirada.table.views.journal.audiences import Readers
from tirada.table.views.journal.bookmarks import Bookmarks
from tirada.table.views.journal.entries import Journal
from tirada.table.views.journal.imports import Imports
from tirada.table.views.journal.unread import Unread
from tirada.table.views.maps.reader import Maps
from tirada.table.views.members import Members
from tirada.table.views.models import (
    CampaignView,
)
from tirada.table.views.odds import Odds
from tirada.table.views.rules import Rules
from tirada.table.views.scenes import Scenes
from tirada.table.views.scope import ViewScope
from tirada.table.views.search import Search
from tirada.table.views.wiki.appearances import Backlinks
from tirada.text import Language


class CampaignReader:
    def __init__(
        self,
        database: Database,
        campaign: Campaign,
        member: Member | None,
        language: Language,
        *,
        borrowed: bool = False,
    ) -> None:
        self._campaign = campaign
        self._scope = ViewScope(database, campaign, member, language, borrowed)
        self.borrowed = borrowed  # a Director is looking through this member's eyes
        self.voice = self._scope.voice
        self.phrase = self._scope.phrase
        self.keep, self.keep_each = self._scope.keep, self._scope.keep_each
        self.roster, self.situation = self._scope.roster, self._scope.situation
        self.read_sheet = partial(read_sheet, campaign)
        self.is_director = self._scope.viewer.director
        self.journal = Journal(self._scope)
        self.wiki = self.journal.wiki
        self.unread = Unread(self.journal)
        self.audiences = Readers(self._scope, self.journal)
        self.imports = Imports(self.journal, self.audiences)
        self.rules = Rules(self._scope)
        self.actors = Actors(self._scope)
        self.members = Members(self._scope, self.actors)
        self.scenes = Scenes(self._scope, self.unread)
        self.search = Search(self._scope, self.journal, self.actors, self.scenes)
        backlinks = Backlinks(self.journal, self.actors, self.scenes)
        self.appearances, self.scenes_of = backlinks.to, backlinks.scenes_of
        self.bookmarks = Bookmarks(self.journal, self.scenes)
        self.fights = Fights(self._scope, self.scenes)
        self.company = Company(self.journal, self.actors, self.fights).of
        self.odds = Odds(self._scope)
        lists = Lists(self._scope, self.actors, self.members, self.scenes, self.rules)
        self.choices = lists.of
        self.advice = Advice(self._scope, self.actors, lists.unspoken, lambda: self.boards)
        self.maps = Maps(self._scope, self.fights, self.advice)
        self.encounters = Encounters(self._scope, self.maps.pictures)
        self.require_director = self._scope.require_director
        self.game: Game[Any] = campaign.game
        self.book: Rulebook = campaign.book

    @cached_property
    def heading(self) -> CampaignView:
        heading, member, clock = self._campaign.heading, self._scope.member, self._scope.world.clock
        return CampaignView(
            id=heading.id,
            game=heading.game,
            title=heading.title,
            pitch=heading.pitch,
            show_odds=heading.show_odds,
            open_to_readers=heading.open_to_readers,
            deadline_hours=heading.deadline_hours,
            demo=heading.demo,
            chapter=clock.chapter,
            game_hours=clock.hours,
            role="director" if self.is_director else "player" if member else "reader",
            member=member.id if member else None,
        )

    def require_seat(self) -> str:
        """The id of the viewer's seat. Somebody who is only reading is refused."""
        if self._scope.member is None:
            raise Forbidden("table.errors.only_reading")
        return self._scope.member.id

    @cached_property
    def boards(self) -> dict[str, BaseModel]:
        return self.game.boards(self._scope.world, self._scope.viewer)
