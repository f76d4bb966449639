"""Who reads an entry. Its readers are people, fixed when it is saved.

Characters change hands and casts change, and neither changes what anybody reads. Only the
changes here do. Each is planned first, so that a form can say who will gain by it.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import sqlalchemy as sa

from tirada.engine.actions.commands import Move
from tirada.engine.state.audience import DIRECTOR, EVERYONE, Audience, Viewer, only
from tirada.engine.state.facts import Fact
from tirada.errors import NotFound
from tirada.store.schema import entries
from tirada.table.campaigns.campaign import Campaign, Member, Scene, person
from tirada.table.campaigns.transaction import Transaction
from tirada.table.journal import marks, writing
from tirada.table.journal.audiences import audiences_in, covers, pack, readdressed, unpack
from tirada.table.journal.post_words import PostWords

Row = sa.Row[Any]


_WORDS = ("text", "notes")
_WITHOUT_WORDS = [each for each in entries.c if each.name not in _WORDS]


@dataclass(frozen=True)
class Access:
    """All that decides how much of an entry each person reads."""

    id: str
    action: str
    is_post: bool
    scene: str
    audience: Audience
    people: Audience
    facts: list[Fact]
    revealed: bool
    words: PostWords | None = None  # only if it has private passages
    pictures: str | None = None

    @classmethod
    def of(cls, row: Row) -> Access:
        facts = writing.read_facts(row.facts, row.facts_version)
        chosen = unpack(row.audience), unpack(row.people)
        access = cls(
            row.id, row.action, row.kind == "post", row.scene_id, *chosen, facts, row.revealed
        )
        return (
            replace(access, words=PostWords.of(row), pictures=row.pictures)
            if row.passages
            else access
        )

    @property
    def _with_words(self) -> Audience:
        return self.people & self.words.readers(self.pictures) if self.words else self.people

    def readers(self, campaign: Campaign) -> Audience:
        facts = None if self.is_post or self.revealed else self.facts
        return campaign.people.with_something_to_read(self._with_words, facts)

    def parts_read_by(self, person: Viewer) -> int:
        if not person.sees(self._with_words):
            return 0
        parts = (audience for fact in self.facts for audience in audiences_in(fact))
        words = self.words.length_for(person) if self.words else 0
        return self.is_post + words + sum(self.revealed or person.sees(each) for each in parts)


class Change(NamedTuple):
    before: Access
    after: Access

    def shows_more_to(self, viewer: Viewer) -> bool:
        """For somebody who reads it afterwards."""
        before, after = self
        if before.words and after.words and not viewer.director:
            # A revealed passage is no longer a part of its own, but its words are there.
            readable = before.words.typed_for(viewer), after.words.typed_for(viewer)
            if len(before.words.passages) != len(after.words.passages):
                return readable[0] != readable[1]
        moved = before.scene != after.scene
        return moved or after.parts_read_by(viewer) > before.parts_read_by(viewer)


class Planner:
    def __init__(self, connection: sa.Connection, campaign: Campaign) -> None:
        self._connection = connection
        self._campaign = campaign

    def _rows(self, *conditions: sa.ColumnElement[bool]) -> list[Row]:
        query = sa.select(*_WITHOUT_WORDS).where(entries.c.campaign_id == self._campaign.id)
        rows = self._connection.execute(query.where(*conditions))
        return sorted(rows, key=lambda row: int(row.serial))

    def _cast(self, scene_id: str) -> Audience:
        return self._campaign.people(self._campaign.scenes[scene_id].audience)

    def _rolls_of(self, post: Row) -> list[Row]:
        """The actions that began with a post. A player's blow in a fight is always public."""
        later = entries.c.serial > post.serial
        posts = sa.select(entries.c.serial).filter_by(campaign_id=self._campaign.id, kind="post")
        end = self._connection.scalar(posts.where(later).order_by(entries.c.serial).limit(1))
        before_the_next = entries.c.serial < end if end else sa.true()  # not the whole journal
        carried = self._rows(later, before_the_next, entries.c.post_id == post.id)
        parts = self._rows(entries.c.action.in_({row.action for row in carried}))
        apart = {row.action for row in parts if row.serial < post.serial}
        apart |= {row.action for row in carried if self._is_a_blow(row)}
        return [row for row in parts if row.action not in apart]

    def _is_a_blow(self, row: Row) -> bool:
        command = self._campaign.game.command_types.get(row.command)
        return bool(row.fight_id and not row.by_director and command and issubclass(command, Move))

    def _together(self, entry: Row) -> list[Row]:
        """All that shares its readers with an entry: a post and its rolls, or else one action."""
        own = self._rows(entries.c.action == entry.action)
        post_id = entry.id if entry.kind == "post" else own[0].post_id
        for post in self._rows(entries.c.id == post_id, entries.c.kind == "post"):
            whole = [post, *self._rolls_of(post)]
            if any(row.id == entry.id for row in whole):
                return whole
        return own

    def _addressed(self, access: Access, chosen: Audience) -> Access:
        if access.audience == DIRECTOR and not access.is_post:
            return access  # a roll hidden from its own roller is the Director's to reveal
        campaign = self._campaign
        people = campaign.people(chosen) & (self._cast(access.scene) | access.people)
        audience = campaign.people.as_addressed(campaign.scenes[access.scene].kind, chosen)
        revealed = access.revealed and not access.is_post
        return replace(access, audience=audience, people=people, revealed=revealed)

    def readdress(self, post: Row, chosen: Audience) -> list[Change]:
        """Its author reads it still, but not whoever has since taken over its speaker."""
        chosen |= only(post.member_id)
        player = self._campaign.player_of(post.actor_id)
        if player and (post.by_director or player.id == post.member_id) and _reached(post, player):
            chosen |= only(post.actor_id)
        before = map(Access.of, self._together(post))
        return [Change(each, self._addressed(each, chosen)) for each in before]

    def reveal(self, entry: Row) -> list[Change]:
        changes = []
        for each in map(Access.of, self._together(entry)):
            people = self._cast(each.scene) | each.people
            changes.append(
                Change(each, replace(each, audience=EVERYONE, people=people, revealed=True))
            )
        return changes

    def reveal_passage(self, post: Row, passage_id: str) -> list[Change]:
        """It becomes a part of its post like any other."""
        before = Access.of(post)
        if not before.words or passage_id not in (each.id for each in before.words.passages):
            raise NotFound("table.passages.no_such_passage")
        words = before.words.with_each(lambda each: each.words if each.id == passage_id else each)
        return [Change(before, replace(before, words=words))]

    def move(self, post: Row, scene: Scene, *, widen: bool) -> list[Change]:
        """Nobody outside the new scene reads on, or they would learn of it."""
        changes, cast = [], self._cast(scene.id)
        for row in self._together(post):
            before = Access.of(row)
            after = replace(before, people=before.people & cast)
            if row.kind == "post" or row.command == "roll_dice":
                after = replace(after, scene=scene.id)
            if widen:
                after = self._addressed(after, EVERYONE)
                after = replace(after, people=after.people & cast)
            elif after.audience.everyone and not covers(after.people, cast):
                # It is a whisper now, which showing this scene's past must not publish.
                left = self._campaign.scenes[before.scene].audience
                after = replace(
                    after, audience=only(*left.keys, *after.people.keys, post.member_id)
                )
            changes.append(Change(before, after))
        return changes

    def show_past(self, scene_id: str, people: Audience) -> Iterator[Change]:
        """Whatever was addressed to the whole scene, read only as far as it is wanted."""
        past = sa.select(*_WITHOUT_WORDS).where(_past_of(self._campaign.id, scene_id))
        for packed in _lacking(self._connection, self._campaign.id, scene_id, people):
            query = past.where(entries.c.people == packed).execution_options(yield_per=20)
            with self._connection.execute(query) as rows:
                yield from (_widened(row, people) for row in rows)

    def whispers_to(self, character: str) -> list[Row]:
        """What a character received in the story: the first entry of each, the oldest first."""
        campaign, found = self._campaign, dict[str, Row]()
        player = campaign.player_of(character)
        to_it = entries.c.audience.contains(f" {character} ")
        in_a_passage = entries.c.passages.contains(f'"key":"{character}"')
        for row in self._rows(_confided_to(character), to_it | in_a_passage, entries.c.shown):
            scene = campaign.scenes[row.scene_id]
            own = row.actor_id == character or (player and row.member_id == player.id)
            reached = covers(scene.audience, only(character)) or (player and _reached(row, player))
            if reached and not own and row.kind != "note" and scene.kind in ("story", "log"):
                found.setdefault(row.post_id if row.post_id in found else row.action, row)
        return list(found.values())

    def pass_whisper(self, entry: Row, character: str, heir: str) -> Iterator[Change]:
        for before in map(Access.of, self._together(entry)):
            after = _told(before, character, heir)
            if before.words:
                words = before.words.with_each(lambda each: each.passed_on(character, heir))
                after = replace(after, words=words)
            if character in before.audience.keys or after.words != before.words:
                yield Change(before, replace(after, people=before.people | only(heir)))

    def pass_numbers(self, character: str, heir: str) -> Iterator[Change]:
        """What the rules told the character alone, such as a private sheet's ledger."""
        secret = _confided_to(character), entries.c.facts.contains(character)
        for before in map(Access.of, self._rows(*secret)):
            yield Change(before, _told(before, character, heir))


def _confided_to(character: str) -> sa.ColumnElement[bool]:
    return entries.c.confided_to.is_not(None) & entries.c.confided_to.contains(f" {character} ")


def _past_of(campaign_id: str, scene_id: str) -> sa.ColumnElement[bool]:
    here = entries.c.campaign_id == campaign_id, entries.c.scene_id == scene_id
    return sa.and_(*here, entries.c.audience == pack(EVERYONE), entries.c.people != pack(EVERYONE))


def _lacking(
    connection: sa.Connection, campaign_id: str, scene_id: str, people: Audience
) -> Iterator[str]:
    """The casts that a scene has had without some of these people. Each is one step in an index."""
    cast = entries.c.people
    query = sa.select(cast).where(_past_of(campaign_id, scene_id)).order_by(cast).limit(1)
    packed = ""
    while packed := connection.scalar(query.where(cast > packed)) or "":
        if not covers(unpack(packed), people):
            yield packed


def _widened(row: Row, people: Audience) -> Change:
    before = Access.of(row)
    return Change(before, replace(before, people=before.people | people))


def unshown_past(transaction: Transaction, scene_id: str, people: Audience) -> list[str]:
    connection, campaign_id = transaction.connection, transaction.campaign.id
    casts = list(_lacking(connection, campaign_id, scene_id, people))
    query = sa.select(entries.c.id).where(_past_of(campaign_id, scene_id))
    return list(connection.scalars(query.where(entries.c.people.in_(casts))))


def show_past(
    transaction: Transaction, ids: list[str], scenes: list[str], people: Audience
) -> None:
    """Some of an `unshown_past`, unless they have since been moved or made whispers."""
    # By id alone, or SQLite would go through the whole scene for each part.
    rows = transaction.select(entries, entries.c.id.in_(ids))
    still = (row for row in rows if row.scene_id in scenes and row.audience == pack(EVERYONE))
    apply(transaction, (_widened(row, people) for row in still))


def _reached(row: Row, member: Member) -> bool:
    return covers(unpack(row.people), only(member.id))


def _told(access: Access, character: str, heir: str) -> Access:
    def widened(audience: Audience) -> Audience:
        return audience | only(heir) if character in audience.keys else audience

    return replace(access, facts=[readdressed(fact, widened) for fact in access.facts])


def apply(transaction: Transaction, changes: Iterable[Change]) -> None:
    campaign = transaction.campaign
    affected = DIRECTOR
    seated = {key: person(member) for key, member in campaign.members.items() if member.seated}
    new: dict[str, dict[str, set[int]]] = defaultdict(lambda: defaultdict(set))
    for change in changes:
        before, after = change
        if before == after:
            continue
        readers = after.readers(campaign)
        transaction.update(
            entries,
            entries.c.id == after.id,
            scene_id=after.scene,
            audience=pack(after.audience),
            people=pack(after.people),
            readers=pack(readers),
            confided_to=writing.confided_to(
                campaign.world, after.audience, after.facts, after.words
            ),
            revealed=after.revealed,
            **writing.fact_columns(after.facts),
            **(after.words.columns() if after.words and after.words != before.words else {}),
            **({} if before.scene == after.scene else {"fight_id": None, "round": 0}),
        )
        transaction.extended.add(after.scene)
        if after.is_post or after.facts:
            writing.keep_open(transaction, after.scene, readers)
        (row,) = transaction.select(entries, entries.c.id == after.id)
        if not row.held:
            for key, viewer in seated.items():
                if not row.withdrawn and viewer.sees(readers) and change.shows_more_to(viewer):
                    new[after.scene][key].add(row.position)
            if before.words and after.words and replace(after, words=before.words) == before:
                affected |= readers & before.words.differs_for(after.words)
            else:
                affected |= readers | before.readers(campaign)
    for scene_id, positions in new.items():
        marks.note_new(transaction, scene_id, positions)
    transaction.signal(affected)
