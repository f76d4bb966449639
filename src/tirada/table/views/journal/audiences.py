"""Saying readers in names: of what has been written, and of a change before it is made."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

import sqlalchemy as sa

from tirada.engine.state.actors import Actor
from tirada.engine.state.audience import EVERYONE, Audience, Viewer, only
from tirada.errors import BadInput, Forbidden, NotFound
from tirada.store.schema import entries
from tirada.table.accounts.people import digest
from tirada.table.campaigns.campaign import person
from tirada.table.commands.cast.handover import MOST_PASSED
from tirada.table.journal.audiences import covers, unpack
from tirada.table.journal.post_words import PostWords
from tirada.table.journal.readers import Access, Change, Planner
from tirada.table.passages.addressing import Addresser
from tirada.table.passages.model import Addressee, passages_in
from tirada.table.passages.names import Names
from tirada.table.views.journal.entries import Journal
from tirada.table.views.journal.models import EntryView
from tirada.table.views.models import Choice, View
from tirada.table.views.scope import ViewScope
from tirada.table.wiki import pages

WHOLE_SCENE = "*"
NAMED = "@"  # before a character that a passage could name
_ANYBODY, _NOBODY = "*", "-"


class Effect(View):
    """Directors are never named, since they read everything."""

    gaining: list[str]
    losing: list[str]
    reading: list[str]
    entries: list[str]

    @property
    def mark(self) -> str:
        return digest(repr((self.gaining, self.reading)))[:10]


class OtherReaders(View):
    """The players who would read a viewer's post in a scene, besides that viewer."""

    everyone: list[str]
    by_key: dict[str, dict[str, str]]  # the `id` and `name` of whoever is behind each recipient


class Reply(View):
    """The players, besides the viewer, who share something private in a post."""

    members: list[str]
    names: list[str]


class Handover(View):
    """What could pass with a character."""

    whispers: list[EntryView]
    scenes: list[Choice]
    numbers: bool
    notes: bool


class Readers:
    def __init__(self, scope: ViewScope, journal: Journal) -> None:
        self._scope = scope
        self._campaign = scope.campaign
        self._journal = journal

    def roster(self, scene_id: str) -> str:
        """`key=member` for the whole scene's players, and that of each recipient and name."""
        campaign, viewer = self._campaign, self._scope.viewer
        named = [
            (NAMED + actor.id, player.id)
            for actor in campaign.world.unretired(Actor)
            if viewer.sees(actor.watchers) and (player := campaign.player_of(actor.id))
        ]
        pairs = self._recipients(scene_id) + named
        return " ".join(f"{key}={member}" for key, member in pairs) or _NOBODY

    def _recipients(self, scene_id: str) -> list[tuple[str, str]]:
        campaign, viewer = self._campaign, self._scope.viewer
        scene = campaign.scene_for(viewer, scene_id)
        if not viewer.sees(scene.audience):
            return []
        cast = campaign.people(scene.audience)
        players = [m.id for m in campaign.members.values() if m.role == "player"]
        players = [each for each in players if covers(cast, only(each))]
        pairs = [(WHOLE_SCENE, each) for each in ([_ANYBODY] if cast.everyone else players)]
        pairs += [(each, each) for each in players]
        pairs += [
            (actor.id, player.id)
            for actor in campaign.present
            if (player := campaign.player_of(actor.id)) and player.id in players
            if actor.stage == "active" and viewer.sees(actor.watchers)
        ]
        return pairs

    def others(self, scene_id: str) -> OtherReaders:
        members, me = self._campaign.members, self._journal.member_id
        pairs = self._recipients(scene_id)
        whole = {who for key, who in pairs if key == WHOLE_SCENE}
        return OtherReaders(
            everyone=self.in_names(whole, but=me),
            by_key={
                key: {"id": who, "name": members[who].name}
                for key, who in pairs
                if key != WHOLE_SCENE and who in members and who != me
            },
        )

    def in_names(self, members: set[str], but: str = "") -> list[str]:
        """Of members from a `roster`."""
        people = [(name, who) for name, who in self._people() if but not in who.keys]
        return [name for name, who in people if _ANYBODY in members or who.keys & members]

    def replies(self, post: EntryView) -> list[Reply]:
        """One for a whisper, and one for each set of readers of other people's passages."""
        me = self._journal.member_id
        groups = [post.readers or []] if post.whisper else []
        if post.passages:
            own = {
                each.id for each in PostWords.of(self._row(post.id)).passages if each.writer == me
            }
            groups += [each.readers for each in post.passages if each.id not in own]
        others = dict.fromkeys(frozenset(group) - {me} for group in groups)
        return [Reply(members=sorted(each), names=self.in_names({*each})) for each in others]

    def newly_named(self, typed: tuple[str, str], entry_id: str | None = None) -> list[Addressee]:
        """The characters whose players would be given a passage by this post, or this edit."""
        before = self._words_of(entry_id) if entry_id else PostWords()
        names = Names(self._campaign, self._scope.world, self._scope.viewer)
        try:
            text, notes = Addresser(names, "nobody").parts(typed, (before.text, before.notes))
        except BadInput:
            return []  # saving it will say why
        had = {(passage.id, each) for passage in before.passages for each in passage.to}
        return [
            each
            for passage in passages_in((*text, *notes))
            for each in passage.to
            if (passage.id, each) not in had and each.key not in self._campaign.members
        ]

    def _words_of(self, key: str) -> PostWords:
        """A post's or a page's."""
        if (page := self._campaign.pages.get(key)) and self._scope.sees(page.known_to):
            with self._scope.database.read() as connection:
                if row := pages.row_of(connection, self._campaign.id, key):
                    return pages.Content.of(row).words
        return PostWords.of(self._row(key))

    def of_editing_page(self, page_id: str) -> Effect:
        """Without its editor."""
        if not self._journal.wiki.heading(page_id).can_edit:
            raise Forbidden("table.wiki.not_your_page")
        readers = self._campaign.pages[page_id].known_to
        return self._between(readers, readers)

    def of_addressing_page(self, page_id: str, recipients: list[str] | None) -> Effect:
        if not self._journal.wiki.heading(page_id).can_show:
            raise Forbidden("table.wiki.not_your_page")
        page, people = (
            self._campaign.pages[page_id],
            self._campaign.people(self._chosen(recipients)),
        )
        return self._between(page.known_to, people | only(page.member_id))

    def of_showing_page(self, scene_id: str, recipients: list[str] | None) -> list[str]:
        """Those who would get its card."""
        scene, people = (
            self._campaign.scene_for(self._scope.viewer, scene_id),
            self._campaign.people,
        )
        cast = people(scene.audience) if self._scope.sees(scene.audience) else only()
        return self._between(only(), people(self._chosen(recipients)) & cast).reading

    def _between(self, before: Audience, after: Audience) -> Effect:
        me = self._journal.member_id
        people = [(n, w.sees(before), w.sees(after)) for n, w in self._people() if me not in w.keys]
        return Effect(
            gaining=[name for name, did, will in people if will and not did],
            losing=[name for name, did, will in people if did and not will],
            reading=[name for name, _, will in people if will],
            entries=[],
        )

    def of_editing(self, entry_id: str) -> Effect:
        """Without its editor."""
        post = Access.of(self._row(entry_id))
        return self._effect(lambda _: [Change(post, post)], but=self._journal.member_id)

    def of_readdressing(self, entry_id: str, recipients: list[str] | None) -> Effect:
        post, chosen = self._row(entry_id), self._chosen(recipients)
        if post.kind != "post":
            raise Forbidden("table.errors.rolls_stand")
        if self._scope.viewer.director:
            return self._effect(lambda planner: planner.readdress(post, chosen))
        if not self._journal.entry(entry_id).can_edit:
            raise Forbidden("table.errors.not_your_post")
        # The post alone: who gains by its rolls may depend on what is hidden from its author.
        return self._effect(lambda planner: planner.readdress(post, chosen)[:1])

    def of_moving(self, entry_id: str, scene_id: str, *, widen: bool) -> Effect:
        self._scope.require_director()
        post, scene = self._row(entry_id), self._campaign.scene_for(self._scope.viewer, scene_id)
        if post.kind != "post":
            raise Forbidden("table.errors.rolls_stand")
        return self._effect(lambda planner: planner.move(post, scene, widen=widen))

    def of_revealing(self, entry_id: str) -> Effect:
        self._scope.require_director()
        entry = self._row(entry_id)
        return self._effect(lambda planner: planner.reveal(entry))

    def of_revealing_passage(self, entry_id: str, passage_id: str) -> Effect:
        self._scope.require_director()
        post = self._row(entry_id)
        return self._effect(lambda planner: planner.reveal_passage(post, passage_id))

    def of_showing_past(self, scene_id: str, cast: list[str] | None) -> list[str]:
        """Those who would gain something."""
        self._scope.require_director()
        scene = self._campaign.scene_for(self._scope.viewer, scene_id)
        shown = self._campaign.people(only() if scene.kind == "notes" else self._chosen(cast))
        with self._scope.database.read() as connection:
            planner = Planner(connection, self._campaign)

            def gains(who: Viewer) -> bool:
                changes = planner.show_past(scene.id, only(*who.keys) if who.keys else EVERYONE)
                return any(_gain(change, who) > 0 for change in changes)

            return [name for name, who in self._people() if who.sees(shown) and gains(who)]

    def handover(self, actor_id: str, member_id: str) -> Handover:
        """What that member can't read yet; or everything, until a new player has been chosen."""
        self._scope.require_director()
        campaign, character = self._campaign, self._campaign.character(actor_id)
        if member_id in (each.id for each in campaign.directors):
            return Handover(whispers=[], scenes=[], numbers=False, notes=False)
        heir = member_id if member_id not in ("", character.member_id) else "somebody"

        def gains(changes: Iterable[Change]) -> bool:
            return any(_gain(change, Viewer(keys=frozenset({heir}))) > 0 for change in changes)

        with self._scope.database.read() as connection:
            planner, new = Planner(connection, campaign), only(heir)
            received = planner.whispers_to(actor_id)
            unread = [
                row
                for row in received
                if (
                    gains(planner.pass_whisper(row, actor_id, heir))
                    if row.passages
                    else not covers(unpack(row.people), new)
                )
            ]
            scenes = [
                Choice(id=scene.id, label=scene.title)
                for scene in campaign.scenes.values()
                if actor_id in scene.audience.keys and gains(planner.show_past(scene.id, new))
            ]
            numbers = gains(planner.pass_numbers(actor_id, heir))
        written = character.private_notes or character.typed or character.comment
        return Handover(
            whispers=[self._journal.entry(row.id) for row in reversed(unread[-MOST_PASSED:])],
            scenes=scenes[-MOST_PASSED:],
            numbers=numbers,
            notes=bool(written),
        )

    def _chosen(self, keys: list[str] | None) -> Audience:
        if keys is None:
            return EVERYONE
        known = (self._campaign.members, self._scope.voice.names)
        return only(*(key for key in keys if any(key in each for each in known)))

    def _row(self, entry_id: str) -> sa.Row[Any]:
        query = self._journal.readable().where(entries.c.id == entry_id)
        with self._scope.database.read() as connection:
            if row := connection.execute(query).first():
                return row
        raise NotFound("table.errors.no_such_entry")

    def _people(self) -> list[tuple[str, Viewer]]:
        campaign = self._campaign
        people: list[tuple[str, Viewer]] = [
            (each.name, person(each)) for each in campaign.members.values() if each.role == "player"
        ]
        if campaign.heading.open_to_readers:
            people.append((self._scope.voice("web.readers.the_public"), Viewer()))
        return people

    def _effect(self, plan: Callable[[Planner], Iterable[Change]], but: str = "") -> Effect:
        with self._scope.database.read() as connection:
            changes = list(plan(Planner(connection, self._campaign)))
        people = [(name, who) for name, who in self._people() if but not in who.keys]

        def those(test: Callable[[Change, Viewer], object]) -> list[str]:
            return [name for name, who in people if any(test(each, who) for each in changes)]

        return Effect(
            gaining=those(lambda change, who: _gain(change, who) > 0),
            losing=those(lambda change, who: _gain(change, who) < 0),
            reading=those(lambda change, who: change.after.parts_read_by(who)),
            entries=list({a.action: a.id for _, a in changes if a.is_post or a.facts}.values()),
        )


def _gain(change: Change, who: Viewer) -> int:
    return change.after.parts_read_by(who) - change.before.parts_read_by(who)
