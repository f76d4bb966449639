"""What goes into an export, and the words that every format uses for it."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from functools import lru_cache
from zoneinfo import ZoneInfo

from babel.dates import format_date

from tirada import games
from tirada.table.campaigns.campaign import LOG
from tirada.table.views.journal.models import BookingView, DieView, EntryView, RollView
from tirada.table.views.models import SceneView
from tirada.table.views.reader import CampaignReader
from tirada.table.views.wiki.pages import PageHeading, PageView
from tirada.text.markup import Annotations


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


@lru_cache(maxsize=64)
def _day(day: date, language: str) -> str:
    return format_date(day, "d MMM y", locale=language)


class Story:
    def __init__(self, reader: CampaignReader, scene_id: str | None, zone: ZoneInfo) -> None:
        self.zone = zone
        self.reader = reader
        self.voice = reader.voice
        self.campaign = reader.heading
        self.game = self.voice.say(games.TITLES[reader.game.id])
        self.is_whole = scene_id is None
        self.scenes = (
            [reader.scenes.get(scene_id)] if scene_id else _in_reading_order(reader.scenes.all)
        )
        self._shown: set[str] = set()
        self.title = self.campaign.title
        if scene_id:
            self.title += f" · {self.scenes[0].title}"

    def entries(self, scene: SceneView) -> Iterator[EntryView]:
        for entry in self.reader.journal.everything(scene.id, gists=False):
            if entry.card:
                self._shown.add(entry.card.id)
            yield entry

    @property
    def shelved(self) -> list[PageHeading]:
        """The library goes with the whole campaign. With a scene goes what it shows or pins."""
        wiki = self.reader.wiki
        if self.is_whole:
            return wiki.all
        return [p for p in wiki.all if p.id in self._shown or self.scenes[0].id in p.pinned_to]

    def pages(self) -> Iterator[PageView]:
        """Ask after the entries."""
        return self.reader.wiki.everything(self.shelved)

    def about_page(self, page: PageView) -> list[str]:
        names = [each.label for each in page.recipients or []]
        names = names or [page.author] * page.by_player
        readers = "" if page.recipients is None else self._readers(names)
        return list(filter(None, [page.folder, readers]))

    def within(self, annotations: Annotations | None) -> Annotations | None:
        """Its links lead to the pages in this file, and are otherwise plain words."""
        if annotations is None:
            return None
        inside = {
            name: target._replace(address=f"#page-{target.id}")
            for name, target in annotations.links.items()
            if target.kind == "page" and self.is_whole
        }
        return replace(annotations, links=inside)

    def about_scene(self, scene: SceneView) -> str:
        """Who may read it, unless everyone may."""
        if scene.left:
            return self.voice("web.readers.left")
        return "" if scene.cast is None else self._readers([each.label for each in scene.cast])

    def name(self, entry: EntryView) -> str:
        """Who speaks in a post; or who made a roll that names no character."""
        if entry.kind != "post":
            nameless = any(fact.fact == "roll" and not fact.roller for fact in entry.facts[:1])
            return entry.author or "" if nameless and not entry.speaker else ""
        if entry.speaker:
            return entry.speaker.name
        return self.voice("web.scene.narrator") if entry.narration else entry.author or ""

    def when(self, entry: EntryView) -> str:
        at = entry.at.astimezone(self.zone)
        return f"{_day(at.date(), self.voice.language)}, {at:%H:%M %Z}"

    def marks(self, entry: EntryView) -> list[str]:
        flags = {
            "web.scene.stand_in": entry.stand_in,
            "web.imports.imported": entry.imported,
            "web.scene.edited": entry.edited,
            "web.scene.withdrawn": entry.withdrawn,
            "web.scene.undone": entry.undone,
            "web.scene.held": entry.held,
            "web.scene.revealed": entry.revealed,
        }
        marks = [self.voice(key) for key, applies in flags.items() if applies]
        if entry.recipients is not None:
            marks.insert(0, self._readers([each.label for each in entry.recipients]))
        return marks

    def _readers(self, names: list[str]) -> str:
        return self.voice("web.scene.for" if names else "web.scene.director_only", names=names)

    def about_die(self, die: DieView) -> list[str]:
        remarks = [die.source.text] if die.source else []
        if die.counts != die.face:
            remarks.append(self.voice("web.scene.counts", value=die.counts))
        flags = {
            "table.exports.against": die.against,
            "table.exports.not_added": not die.added,
            "web.scene.fresh_die": die.fresh,
        }
        return remarks + [self.voice(key) for key, applies in flags.items() if applies]

    def about_target(self, roll: RollView) -> list[str]:
        remarks = []
        if roll.target is not None:
            against = self.voice("web.scene.against", value=roll.target)
            remarks.append(f"{against} ({roll.target_label})" if roll.target_label else against)
        if roll.margin is not None:
            remarks.append(self.voice("web.scene.margin", value=roll.margin).replace("-", "−"))
        return remarks

    def booking(self, line: BookingView) -> str:
        amount = self.voice.number(line.amount, "+").replace("-", "−")
        balance = self.voice.number(line.balance)
        return f"{line.owner} · {line.reason}: {amount} {line.unit} ({balance})"


def _in_reading_order(scenes: list[SceneView]) -> list[SceneView]:
    """The story first, then the talk around it, and the log last."""
    return sorted(scenes, key=lambda scene: (scene.id == LOG, scene.purpose != "story"))
