"""Moving a game in: importing its posts, saying who speaks in them, and publishing them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from typing import Annotated, Literal

import sqlalchemy as sa
from pydantic import Field

from tirada.engine.state.actors import Actor
from tirada.engine.state.audience import DIRECTOR, only
from tirada.errors import Conflict, NotFound
from tirada.store.schema import entries
from tirada.table.campaigns.campaign import Campaign
from tirada.table.campaigns.transaction import Transaction
from tirada.table.commands import long_jobs
from tirada.table.commands.base import LONGEST_POST, CharacterId, SceneId
from tirada.table.commands.cast.characters import LONGEST_NAME, SaveCharacter
from tirada.table.commands.long_jobs import LongCommand
from tirada.table.commands.posts import scene_for_posts
from tirada.table.imports import review
from tirada.table.imports.model import LARGEST_MB
from tirada.table.imports.placing import Placer
from tirada.table.imports.reading import Arrival, read_posts
from tirada.table.journal import writing
from tirada.table.journal.post_words import PostWords
from tirada.text.names import fold

_LETTERS_AT_ONCE = 50_000
_NARRATORS = ("", "director", "directora", "narrador", "narradora", "narrator", "master", "gm")

EntryIds = Annotated[list[str], Field(max_length=100)]
Voice = tuple[str | None, bool]  # a character, or else whether it is the narrator


def _voices(transaction: Transaction, names: set[str]) -> dict[str, Voice]:
    """Whom each name was last matched to; or else the one character who is called so."""
    campaign = transaction.campaign
    cast = [actor for actor in campaign.present if actor.stage == "active"]
    namesakes = Counter(fold(actor.name) for actor in cast)
    by_name = {fold(actor.name): actor.id for actor in cast if namesakes[fold(actor.name)] == 1}
    voices: dict[str, Voice] = {}
    for name in names:
        actor_id = by_name.get(fold(name)) if fold(name) else None
        voices[name] = actor_id, not actor_id and (fold(name) or name) in _NARRATORS
    voice = entries.c.import_name, entries.c.actor_id, entries.c.by_director
    earlier = sa.select(*voice).where(transaction.own(entries, entries.c.import_key > ""))
    earlier = earlier.group_by(*voice).order_by(sa.func.max(entries.c.serial))
    for name, actor_id, narrates in transaction.connection.execute(earlier):
        if narrates or (actor_id and campaign.world.find(Actor, actor_id)):
            voices[name] = actor_id, narrates
    return voices


def _short_runs(posts: list[Arrival]) -> Iterator[list[Arrival]]:
    run, letters = list[Arrival](), 0
    for post in posts:
        if len(run) >= long_jobs.ENTRIES_AT_ONCE or letters >= _LETTERS_AT_ONCE:
            yield run
            run, letters = [], 0
        run.append(post)
        letters += len(post.text) + len(post.notes)
    yield run


class ImportPosts(LongCommand):
    """Add old posts to a scene, for the Director alone. Those that it has already are skipped.

    Gives the id of the oldest new one, if there is any.
    """

    kind: Literal["import_posts"] = "import_posts"
    scene: SceneId
    text: str = Field(
        max_length=2 * LARGEST_MB * 2**20,  # so that the reader, which names the mend, refuses it
        description="Pages copied from Comunidad Umbría, or DiscordChatExporter's JSON.",
    )
    time_zone: str = Field("", description="Of dates that name none, such as Europe/Madrid.")

    _posts: list[Arrival] = []
    _added: int = 0

    def prepare(self, look: Callable[[], Campaign]) -> None:
        self._posts = read_posts(look().id, self.text, self.time_zone, LONGEST_POST)

    @property
    def added(self) -> int:
        return self._added

    def begin(self, transaction: Transaction) -> None:
        placer = Placer(scene_for_posts(transaction, self.scene).id, self._posts)
        voices = _voices(transaction, {post.speaker for post in self._posts})
        self._parts += (partial(self._add, placer, voices, run) for run in _short_runs(self._posts))

    def _add(
        self, placer: Placer, voices: dict[str, Voice], run: list[Arrival], transaction: Transaction
    ) -> None:
        for post, position in placer.new_in(transaction, run):
            actor_id, narrates = voices[post.speaker]
            entry_id = writing.write(
                transaction,
                self.scene,
                only(transaction.me.id) if post.secret else DIRECTOR,
                words=PostWords(text=(post.text,), notes=(post.notes,)),
                kind="post",
                position=position,
                created_at=post.at,
                actor_id=actor_id,
                by_director=narrates,
                import_key=post.key,
                import_name=post.speaker,
            )
            self._made, self._added = self._made or entry_id, self._added + 1


class MatchSpeaker(LongCommand):
    """Say who speaks in a scene's imported posts of one name. Later imports follow it."""

    kind: Literal["match_speaker"] = "match_speaker"
    scene: SceneId
    imported_name: str = Field(description="As an entry's `imported_name` gives it.")
    speaks_as: Literal["character", "new_npc", "narrator", "name_only"] = Field(
        "character", description="A new PNJ is hidden, since its posts may be too."
    )
    character: CharacterId | None = None

    def begin(self, transaction: Transaction) -> str | None:
        scene, named = scene_for_posts(transaction, self.scene), self.imported_name
        if not (ids := review.ids_in(transaction, scene.id, entries.c.import_name == named)):
            raise NotFound("table.imports.no_such_speaker", name=named[:120])
        actor_id, narrates = self._actor(transaction), self.speaks_as == "narrator"
        self._in_parts(partial(review.set_speaker, actor_id=actor_id, narrates=narrates), ids)
        return actor_id

    def _actor(self, transaction: Transaction) -> str | None:
        if self.speaks_as == "new_npc":
            name = self.imported_name[:LONGEST_NAME]
            return SaveCharacter(npc=True, name=name, secrecy="hidden").run(transaction)
        if self.speaks_as != "character":
            return None
        actor = transaction.campaign.actor_for(transaction.viewer, self.character or "")
        if actor.stage in ("draft", "submitted"):
            raise Conflict("engine.errors.not_at_the_table")
        return actor.id


class PublishImport(LongCommand):
    """Show a scene's cast its imported posts that wait for review. Nobody is notified."""

    kind: Literal["publish_import"] = "publish_import"
    scene: SceneId
    entries: EntryIds | None = Field(None, description="Null is all that wait.")
    keep: EntryIds = Field([], description="These stay for the Director alone, and wait no more.")

    def begin(self, transaction: Transaction) -> None:
        scene, ids = scene_for_posts(transaction, self.scene), self.entries
        review.keep_back(transaction, scene.id, self.keep)
        if ids is None:
            ids = review.ids_in(transaction, scene.id, review.WAITING)
        people = transaction.campaign.people(scene.audience)
        self._in_parts(partial(review.publish, scene_id=scene.id, to=people), ids)


class DiscardImport(LongCommand):
    """Delete for good a scene's imported posts that no player has been shown."""

    kind: Literal["discard_import"] = "discard_import"
    scene: SceneId

    def begin(self, transaction: Transaction) -> None:
        scene = scene_for_posts(transaction, self.scene)
        unshown = review.unshown(transaction.campaign)
        self._in_parts(review.discard, review.ids_in(transaction, scene.id, unshown))
