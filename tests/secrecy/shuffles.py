"""Random stories of whispers, handovers, moves and new casts, with a model of who reads what.

The model is the manual's rules over sets of names. It shares no code with the table.
"""

from dataclasses import dataclass, field
from random import Random
from types import SimpleNamespace

from tests.support.club import Club, empty_database

PLAYERS = ("player1", "player2", "player3", "player4")
PUBLIC = "public"  # anybody with the link
ALL = frozenset((*PLAYERS, PUBLIC))
CHARACTERS = ("first", "second", "third")
STORIES = ("hangar", "cellar", "bridge")
SCENES = (*STORIES, "aside")


@dataclass
class Item:
    """A post with a roll, or a roll that is hidden from its roller."""

    scene: str
    author: str
    speaker: str | None
    readers: set[str]
    for_the_scene: bool
    blind: bool = False
    received_by: set[str] = field(default_factory=set)


@dataclass
class Passage:
    """It is read by those of its readers who read its post."""

    post: str
    readers: set[str]
    character: str | None


class Model:
    """Draws each step as (its method in `Stage`, the item that it is about, its arguments)."""

    def __init__(self, seed):
        self.chance = Random(seed)
        self.holder = dict(zip(CHARACTERS, PLAYERS, strict=False))
        self.cast = {"hangar": None, "cellar": {"first"}, "bridge": {"second", "third"}}
        self.cast["aside"] = {"player1", "player2"}
        self.items = {}
        self.passages = {}
        self.notes = {}  # each one's readers
        self.notes_of = {}  # the one on each character's page
        self.ever = {name: set() for name in ALL}

    def people(self, keys):
        return set(ALL) if keys is None else {self.holder.get(key, key) for key in keys} - {None}

    def inside(self, scene):
        return self.people(self.cast[scene])

    def reads(self, name):
        found = {key for key, item in self.items.items() if name in item.readers}
        found |= {k for k, p in self.passages.items() if p.post in found and name in p.readers}
        return found | {key for key, readers in self.notes.items() if name in readers}

    def step(self):
        kinds = [self.write] * 5 + [self.hand_over, self.recast] * 2 + [self.roll, self.note]
        if any(not item.blind for item in self.items.values()):
            kinds += [self.move, self.readdress] * 2 + [self.reveal]
            kinds += [self.add_passage] * 3
        if any(each.readers != ALL for each in self.passages.values()):
            kinds += [self.reveal_passage]
        step = self.chance.choice(kinds)()
        for name in ALL:
            self.ever[name] |= self.reads(name)
        return step

    def _some(self, keys, share=0.4):
        return {key for key in sorted(keys) if self.chance.random() < share}

    def _keys(self):
        return None if self.chance.random() < 0.35 else self._some((*CHARACTERS, "player4"))

    def _name(self):
        return f"secret{len(self.items) + len(self.notes) + len(self.passages):03}"

    def _post(self):
        return self.chance.choice([key for key, item in self.items.items() if not item.blind])

    def _somebody_in(self, scene):
        author = self.chance.choice(["director", *sorted(self.inside(scene) - {PUBLIC})])
        own = [key for key, holder in self.holder.items() if holder == author]
        return author, own[0] if own and scene in STORIES else None

    def write(self):
        name, scene, to = self._name(), self.chance.choice(SCENES), self._keys()
        author, speaker = self._somebody_in(scene)
        readers = (self.people(to) | {author}) & self.inside(scene)
        received = (to or set()) if scene in STORIES else set()
        self.items[name] = Item(scene, author, speaker, readers, to is None, False, received)
        return "write", name, (scene, author, speaker, to)

    def add_passage(self):
        """The Director edits a post, which leaves its other passages as they were."""
        name, post = self._name(), self._post()
        able = [key for key in CHARACTERS if self.holder[key] in self.items[post].readers]
        character = self.chance.choice([None, *able])
        self.passages[name] = Passage(post, self.people({character}), character)
        return "add_passage", name, (post, character)

    def reveal_passage(self):
        name = self.chance.choice([k for k, each in self.passages.items() if each.readers != ALL])
        passage = self.passages[name]
        passage.readers, passage.character = set(ALL), None
        return "reveal_passage", name, (passage.post,)

    def roll(self):
        name, scene = self._name(), self.chance.choice(STORIES)
        author, speaker = self._somebody_in(scene)
        self.items[name] = Item(scene, author, speaker, set(), False, blind=True)
        return "roll", name, (scene, author)

    def note(self):
        name, character = self._name(), self.chance.choice(CHARACTERS)
        if character in self.notes_of:
            return self.write()
        self.notes[name], self.notes_of[character] = self.people([character]), name
        return "note", name, (character,)

    def hand_over(self):
        character, heir = self.chance.choice(CHARACTERS), self.chance.choice((*PLAYERS, None))
        former = self.holder[character]
        there = {scene for scene in STORIES if character in (self.cast[scene] or ())}
        whispers = self._some(
            name
            for name, item in self.items.items()
            if character in item.received_by and item.scene in (*there, *self._public_stories())
            if item.speaker != character and item.author != former
        )
        scenes, notes = self._some(there, 0.3), self.chance.random() < 0.3
        if heir:
            for name, item in self.items.items():
                if name in whispers or (item.scene in scenes and item.for_the_scene):
                    item.readers.add(heir)
            for passage in self.passages.values():
                if passage.post in whispers and passage.character == character:
                    passage.readers.add(heir)
            if heir != former and character in self.notes_of:
                if notes:
                    self.notes[self.notes_of[character]].add(heir)
                else:
                    del self.notes_of[character]
        self.holder[character] = heir
        return "hand_over", None, (character, heir, whispers, scenes, notes)

    def _public_stories(self):
        return [scene for scene in STORIES if self.cast[scene] is None]

    def recast(self):
        scene, cast, show_past = (
            self.chance.choice(SCENES),
            self._keys(),
            self.chance.random() < 0.3,
        )
        self.cast[scene] = cast if scene in STORIES or cast is None else self.people(cast)
        for item in self.items.values():
            if show_past and item.scene == scene and item.for_the_scene:
                item.readers |= self.inside(scene)
        return "recast", None, (scene, cast, show_past)

    def move(self):
        name, scene, widen = self._post(), self.chance.choice(SCENES), self.chance.random() < 0.25
        item = self.items[name]
        item.scene = scene
        item.readers = self.inside(scene) if widen else item.readers & self.inside(scene)
        item.for_the_scene = widen or (item.for_the_scene and item.readers == self.inside(scene))
        item.received_by = set() if widen else item.received_by
        return "move", name, (scene, widen)

    def readdress(self):
        name, to = self._post(), self._keys()
        item = self.items[name]
        may = item.author in item.readers & self.inside(item.scene)
        by = item.author if may else "director"
        item.readers = (self.people(to) | {item.author}) & (self.inside(item.scene) | item.readers)
        item.for_the_scene = to is None
        item.received_by = (to or set()) if item.scene in STORIES else set()
        return "readdress", name, (by, to)

    def reveal(self):
        name = self.chance.choice(list(self.items))
        item = self.items[name]
        item.readers |= self.inside(item.scene)
        item.for_the_scene, item.received_by = True, set()
        return "reveal", name, ()


class Stage:
    """Plays the model's steps at a real table."""

    def __init__(self, folder, game):
        self.club = Club(empty_database(folder))
        self.group = group = self.club.campaign(game)
        group.join({"galactica": "lena", "orion": "gorr"}[game], name="Third")
        group.join()
        self.director = director = group.director
        director.do("edit_campaign", open_to_readers=True)
        self.seats = dict(zip(PLAYERS, group.players, strict=True)) | {"director": director}
        self.ids = {name: seat.member for name, seat in self.seats.items()}
        self.ids |= {
            key: seat.character for key, seat in zip(CHARACTERS, group.players, strict=False)
        }
        self.ids["hangar"] = group.scene
        for scene, cast in Model(0).cast.items():
            if cast:
                purpose = "story" if scene in STORIES else "talk"
                self.ids[scene] = director.do(
                    "open_scene", title=scene, purpose=purpose, cast=self._ids(cast)
                )

    def _ids(self, keys):
        return None if keys is None else [self.ids[key] for key in sorted(keys) if key in self.ids]

    def reader(self, name):
        account = None if name == PUBLIC else self.seats[name].account
        return self.club.table.reader(account, self.group.id, "en")

    def take(self, step):
        """Gives what its form said beforehand, if it has one."""
        kind, name, arguments = step
        self.club.dice.load(3)
        return getattr(self, kind)(*filter(None, [name]), *arguments)

    def write(self, name, scene, author, speaker, to):
        self.ids[name] = self.seats[author].write(
            name,
            scene=self.ids[scene],
            speaker=self.ids.get(speaker),
            recipients=self._ids(to),
            rolls=[f"d6 {name}"],
        )

    def add_passage(self, name, post, character):
        director = self.director.reader()
        to = f"={director.actors.get(self.ids[character]).name}" if character else ""
        text = f"{director.journal.entry(self.ids[post]).text} [privado{to}]{name}[/privado]"
        self.director.do("edit_post", entry=self.ids[post], text=text)

    def reveal_passage(self, name, post):
        director, entry = self.director.reader(), self.ids[post]
        (passage,) = (
            each.id for each in director.journal.entry(entry).passages if each.text == name
        )
        said = director.audiences.of_revealing_passage(entry, passage)
        self.director.do("reveal_passage", entry=entry, passage=passage)
        return said

    def roll(self, name, scene, author):
        envelope = {"scene": self.ids[scene], "blind": True}
        self.ids[name] = self.seats[author].play(
            "roll_dice", envelope, actor=None, notation=f"d6 {name}"
        )

    def note(self, name, character):
        self.director.do("describe", character=self.ids[character], private_notes=name)

    def hand_over(self, character, heir, whispers, scenes, notes):
        self.director.do(
            "assign_character",
            character=self.ids[character],
            member=self.ids.get(heir),
            whispers=self._ids(whispers),
            past_scenes=self._ids(scenes),
            pass_notes=notes,
        )

    def recast(self, scene, cast, show_past):
        scene_id, cast = self.ids[scene], self._ids(cast)
        said = self.director.reader().audiences.of_showing_past(scene_id, cast)
        self.director.do("edit_scene", scene=scene_id, title=scene, cast=cast, show_past=show_past)
        return SimpleNamespace(gaining=said, losing=[]) if show_past else None

    def move(self, name, scene, widen):
        said = self.director.reader().audiences.of_moving(
            self.ids[name], self.ids[scene], widen=widen
        )
        self.director.do("move_post", entry=self.ids[name], scene=self.ids[scene], widen=widen)
        return said

    def readdress(self, name, by, to):
        said = self.seats[by].reader().audiences.of_readdressing(self.ids[name], self._ids(to))
        self.seats[by].do("set_recipients", entry=self.ids[name], recipients=self._ids(to))
        return said

    def reveal(self, name):
        said = self.director.reader().audiences.of_revealing(self.ids[name])
        self.director.do("reveal", entry=self.ids[name])
        return said
