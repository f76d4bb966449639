"""Turning a file's records into rows of a scratch database, checking each against those before."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

import sqlalchemy as sa

from tirada import games
from tirada.caching import cached_property
from tirada.engine.actions.play import Draft
from tirada.engine.rulebook.book import HouseRules
from tirada.engine.rulebook.house_rules import check_rules
from tirada.engine.state.actors import Actor
from tirada.engine.state.audience import DIRECTOR, EVERYONE, Audience, only
from tirada.engine.state.documents import Document, Stored
from tirada.engine.state.facts import Booking, Fact
from tirada.store import schema
from tirada.table.accounts.people import Account
from tirada.table.campaigns.campaign import LOG
from tirada.table.campaigns.file import records, soundness
from tirada.table.campaigns.file.pictures import Pictures
from tirada.table.campaigns.file.soundness import require
from tirada.table.campaigns.signals import READERS
from tirada.table.journal import marks, writing
from tirada.table.journal.audiences import People, pack
from tirada.table.journal.post_words import PostWords
from tirada.table.wiki.pages import Content


def _audience(readers: list[str] | None) -> Audience:
    return EVERYONE if readers is None else only(*readers)


class Unpacking:
    def __init__(
        self, connection: sa.Connection, campaign_id: str, head: records.Campaign, account: Account
    ) -> None:
        self.connection = connection
        self.campaign_id = campaign_id
        self.head = head
        self.account = account
        require(head.game in games.TITLES, "game")
        self.game = games.get(head.game)
        house = HouseRules.model_validate(head.house_rules)
        require(check_rules(self.game.rulebook, self.game.id, house).house, "house_rules")
        self.book = self.game.rulebook.load(house)
        self.scenes: dict[str, tuple[int, records.Scene]] = {}  # each with its serial
        self.readers: dict[str, Audience] = {}  # by scene
        self.players: dict[str, str] = {}  # by character
        self.seats: dict[str, records.Seat] = {}
        self.state: dict[str, Stored] = {}
        self.edited: set[str] = set()
        self.pages: set[str] = set()
        self.pictures = Pictures()
        self.entries = 0
        self.serial = 0
        self.last_place = 0
        self.rows: defaultdict[sa.Table, list[dict[str, Any]]] = defaultdict(list)
        shared = {"game", "title", "pitch", "language", "show_odds", "open_to_readers"}
        heading = head.model_dump(include=shared) | {"created_at": 0, "touched_at": 0}
        heading |= {"id": campaign_id, "house_rules": house.model_dump_json()}
        connection.execute(schema.campaigns.insert(), heading)

    @cached_property
    def world(self) -> Draft[Any]:
        """Only for the records that follow the last document."""
        return Draft(self.game, self.book, self.state)

    @cached_property
    def people(self) -> People:
        """Only for the records that follow the last character."""
        return People(self.seats, self.players)

    def take(self, record: records.Record) -> None:
        self.serial += 1
        takers: dict[str, Callable[[Any], None]] = {
            "scene": self._scene,
            "seat": self._seat,
            "document": self._document,
            "character": self._character,
            "post": self._post,
            "note": self._happening,
            "play": self._happening,
            "page": self._page,
            "version": self._version,
            "link": self._link,
            "picture": self._picture,
        }
        takers[record.record](record)

    def _add(self, table: sa.Table, **values: Any) -> None:
        self.rows[table].append({"campaign_id": self.campaign_id, **values})

    def flush(self) -> None:
        for table, rows in self.rows.items():
            # One statement takes rows of one shape, and posts fill other columns than plays.
            for columns in {tuple(row) for row in rows}:
                self.connection.execute(table.insert(), [r for r in rows if tuple(r) == columns])
        self.rows.clear()

    def finish(self) -> None:
        for serial, scene in self.scenes.values():
            self._add(
                schema.scenes,
                id=scene.id,
                title=scene.title,
                kind=scene.purpose,
                cast=pack(self.people.as_addressed(scene.purpose, _audience(scene.cast))),
                readers=pack(self.readers[scene.id]),
                closed=scene.closed,
                serial=serial,
            )
        self.flush()
        require(LOG in self.scenes, "scene")
        require(self.head.saved_by in self.seats, "saved_by")
        for post_id, shown in self.pictures.columns():
            table = schema.pages if post_id in self.pages else schema.entries
            post = table.update().filter_by(campaign_id=self.campaign_id, id=post_id)
            self.connection.execute(post.values(pictures=shown))
        for document in self.world.all(Document):
            soundness.check_references(self.world, self.scenes, document)
        places = self.connection.scalar(sa.func.count(schema.entries.c.position.distinct()))
        require(places == self.entries, "place")
        marks.note_ends(self.connection, self.campaign_id, self.scenes)
        serial = max(self.serial, self.last_place)
        self.connection.execute(schema.campaigns.update().values(serial=serial))

    def _scene(self, scene: records.Scene) -> None:
        require((scene.id == LOG) == (scene.purpose == "log"), "purpose")
        require(scene.id != LOG or (scene.cast is None and not scene.closed), "cast")
        require(scene.id not in self.scenes, "id")
        self.scenes[scene.id], self.readers[scene.id] = (self.serial, scene), DIRECTOR

    def _seat(self, seat: records.Seat) -> None:
        mine = seat.id == self.head.saved_by
        require(seat.id != READERS, "id")
        require(seat.role == "director" or not mine, "role")
        require(seat.read_up_to.keys() <= self.scenes.keys(), "read_up_to")
        for field in ("read_beyond", "changed_since_read"):
            require(getattr(seat, field).keys() <= seat.read_up_to.keys(), field)
        ends = (last for stretches in seat.read_beyond.values() for _, last in stretches)
        self.last_place = max([self.last_place, *seat.read_up_to.values(), *ends])
        self.seats[seat.id] = seat
        self._add(
            schema.members,
            id=seat.id,
            account_id=self.account.id if mine else None,
            name=self.account.name if mine else seat.name,
            role="gone" if seat.role == "former" else seat.role,
            away=seat.away,
            serial=self.serial,
        )
        for post_id in set(seat.bookmarks):  # one that has been deleted is passed over when read
            self._add(schema.bookmarks, member_id=seat.id, entry_id=post_id)

    def _document(self, record: records.Document) -> None:
        require(record.id not in self.seats, "id")  # an audience names both alike
        stored = soundness.read_document(self.game, record.id, record.content).store()
        self.state[record.id] = stored
        self._add(schema.documents, id=record.id, serial=self.serial, **stored._asdict())

    def _character(self, character: records.Character) -> None:
        actor = self.world.find(Actor, character.id)
        require(actor, "id")
        require(character.seat is None or character.seat in self.seats, "seat")
        self.pictures.expect(character.portrait)
        if character.seat:
            self.players[character.id] = character.seat
        self._add(
            schema.characters,
            id=character.id,
            member_id=character.seat,
            portrait=character.portrait,
            description=character.description,
            private_notes=character.private_notes,
            typed=character.sheet_as_typed,
            comment=character.directors_comment,
            folder=character.folder,
            description_shown=character.description_shown,
        )

    def _entry(
        self,
        entry: records.Entry,
        facts: Sequence[Fact] = (),
        words: PostWords | None = None,
        with_pictures: bool = False,
        **columns: Any,
    ) -> None:
        require(entry.scene in self.scenes, "scene")
        require(entry.seat is None or entry.seat in self.seats, "seat")
        require(entry.character is None or self.world.find(Actor, entry.character), "character")
        self.entries += 1
        self.last_place = max(self.last_place, entry.place)
        (_, scene), chosen = self.scenes[entry.scene], _audience(entry.recipients)
        if entry.read_by is None:
            cast = DIRECTOR if scene.purpose == "notes" else _audience(scene.cast)
            people = self.people(chosen) & self.people(cast)
        else:
            people = EVERYONE if entry.read_by == "everyone" else self.people(only(*entry.read_by))
        if words:
            readers = people & words.readers(with_pictures)
        else:
            readers = self.people.with_something_to_read(people, None if entry.revealed else facts)
        self.readers[scene.id] |= readers
        chosen = self.people.as_addressed(scene.purpose, chosen)
        row = {
            "id": entry.id,
            "serial": self.serial,
            "position": entry.place,
            "scene_id": entry.scene,
            "action": entry.id,
            "member_id": entry.seat,
            "actor_id": entry.character,
            "by_director": entry.by_director,
            "audience": pack(chosen),
            "people": pack(people),
            "readers": pack(readers),
            "confided_to": writing.confided_to(self.world, chosen, facts, words),
            "shown": True,
            "revealed": entry.revealed,
            **writing.fact_columns(facts),
            "created_at": entry.at.timestamp(),
        }
        self._add(schema.entries, **row | columns)

    def _version(self, version: records.PostVersion) -> None:
        require(version.post in (self.pages if version.title else self.edited), "post")
        require(version.replaced_by in self.seats, "replaced_by")
        self._add(
            schema.post_versions,
            entry_id=version.post,
            title=version.title,
            serial=self.serial,
            edited_for=pack(_audience(version.edited_for)),
            replaced_by=version.replaced_by,
            replaced_at=version.replaced_at.timestamp(),
            **soundness.read_words(version, self.seats).columns(),
        )

    def _page(self, page: records.Page) -> None:
        require(page.seat in self.seats, "seat")
        require(set(page.pinned_to) <= self.scenes.keys(), "pinned_to")
        require(page.id not in self.pictures.galleries and page.id not in self.state, "id")
        words = soundness.read_words(page, self.seats)
        require(not any(words.notes), "notes")
        self.pages.add(page.id)
        self.pictures.expect_gallery(page.id, page.pictures)
        everyone = page.read_by == "everyone"
        self._add(
            schema.pages,
            **page.model_dump(include={"id", "folder", "shared", "on_front"}),
            **Content(page.title, words).columns(),
            member_id=page.seat,
            audience=pack(_audience(page.recipients)),
            readers=pack(EVERYONE if everyone else self.people(only(page.seat, *page.read_by))),
            pinned_to=" ".join(page.pinned_to),
            serial=self.serial,
            created_at=page.at.timestamp(),
        )

    def _link(self, link: records.Link) -> None:
        """Its targets may have been deleted since, and are then passed over as they are read."""
        bound = {"member_id": link.seat or "", "targets": " ".join(link.targets)}
        self._add(schema.links, source=link.source, name=link.name, **bound)

    def _post(self, post: records.Post) -> None:
        require((post.place < 0) == bool(post.imported), "place")
        words = soundness.read_words(post, self.seats)
        if post.edited_at:
            self.edited.add(post.id)
        ids = [post.picture] if post.picture else post.pictures
        self.pictures.expect_gallery(post.id, ids)
        self._entry(
            post,
            words=words,
            with_pictures=bool(ids),
            kind="post",
            **words.columns(),
            edited_for=pack(_audience(post.edited_for)) if post.edited_at else "",
            edited_at=post.edited_at and post.edited_at.timestamp(),
            withdrawn=post.withdrawn,
            held=post.unpublished,
            import_key=post.imported and post.imported.key,
            import_name=post.imported and post.imported.name,
        )
        for character, state in post.waiting_for.items():
            require(self.world.find(Actor, character), "waiting_for")
            self._add(schema.post_turns, entry_id=post.id, actor_id=character, state=state)

    def _happening(self, entry: records.Note | records.Action) -> None:
        facts = soundness.read_facts(entry)
        if entry.read_by is None:
            facts = self.people.added_to(facts)
        for account in {fact.account for fact in facts if isinstance(fact, Booking)}:
            require(self.world.find(Actor, account), "account")
            self._add(schema.bookings, actor_id=account, serial=self.serial)
        self._entry(
            entry,
            facts,
            kind=entry.record,
            shown=bool(facts),
            **(self._play(entry) if isinstance(entry, records.Action) else {}),
        )

    def _play(self, play: records.Action) -> dict[str, Any]:
        for key, content in play.before.items():
            earlier: dict[str, Any] = {}
            if content:
                present = self.state.get(key)
                require(key not in self.seats, "before")
                require(present is None or present.kind == content.kind, "before")
                document = soundness.read_document(self.game, key, content)
                soundness.check_references(self.world, self.scenes, document)
                earlier = document.store()._asdict()
            self._add(schema.revisions, serial=self.serial, document_id=key, **earlier)
        faces = writing.FACES.validate_python(play.faces, from_attributes=True)
        return {
            "action": play.action,
            "command": play.command,
            "post_id": play.with_post,
            "faces": writing.FACES.dump_json(faces).decode(),
            "fight_id": play.fight,
            "round": play.round,
            "in_account": play.in_declared_round,
            "held": play.unpublished,
            "undoable": play.undoable,
            "undone": play.undone,
        }

    def _picture(self, picture: records.Picture) -> None:
        self._add(schema.pictures, **self.pictures.take(picture))
