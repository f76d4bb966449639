"""Since you left: what matters to one reader among the entries that they haven't seen."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from tirada.engine.state.audience import Viewer
from tirada.engine.state.facts import Booking, Fact, Line
from tirada.engine.state.meanings import Effect
from tirada.table.journal.audiences import unpack
from tirada.table.journal.marks import Mark
from tirada.table.journal.writing import read_facts
from tirada.table.views.journal import addressed
from tirada.table.views.journal.models import EntryView
from tirada.table.views.journal.unread import Backlog, Row
from tirada.table.views.models import ActorView
from tirada.text import Who, msg

if TYPE_CHECKING:
    from tirada.table.views.reader import CampaignReader


class Event(NamedTuple):
    entry: str
    text: str


class Recap(NamedTuple):
    backlog: Backlog | None
    mine: list[Event]  # blows and bookings for the reader's characters
    affected: list[ActorView]  # those characters, as they are now
    fallen: list[Event]  # by name
    whispers: list[EntryView]
    mentions: list[EntryView]
    changed: list[EntryView]


def recap(reader: CampaignReader, scene_id: str, mark: Mark | None = None) -> Recap:
    """It is the same until somebody writes, or its reader reads on."""
    read = mark or reader.unread.mark(scene_id)
    return reader.keep(
        ("recap", scene_id),
        lambda: _recap(reader, scene_id, read),
        _size,
        about=(reader.journal.scope.campaign.heading.serial, read),
    )


def _size(found: Recap) -> int:
    posts = [*found.whispers, *found.mentions, *found.changed]
    return 500 * len(found.mine + found.fallen) + sum(4000 + 3 * len(e.text) for e in posts)


def _recap(reader: CampaignReader, scene_id: str, mark: Mark) -> Recap:
    backlog, journal = reader.unread.in_scene(scene_id, mark), reader.journal
    changed = [journal.entry(each) for each in reader.unread.changed(scene_id, mark)]
    found = Recap(backlog, [], [], [], [], [], changed)
    if backlog is None:
        return found
    own, fallen, struck = reader.actors.own, dict[str, Event](), list[str]()
    for row in reader.unread.latest(scene_id, mark):
        if row.kind == "post" and not row.withdrawn:
            _add_post(found, reader, row)
        for fact in _standing_facts(row, journal.scope.person):
            if isinstance(fact, Booking) and fact.account in own:
                change = f"{fact.amount:+}".replace("-", "−")
                said = msg("web.unread.booked", name=Who(fact.account), unit=fact.unit, by=change)
                found.mine.append(Event(row.id, reader.voice.say(said)))
            elif isinstance(fact, Line) and fact.style == "blow":
                who = fact.message.values.get("actor") or fact.message.values.get("ship")
                if isinstance(who, Who) and who.id in own:
                    struck.append(who.id)
                    found.mine.append(Event(row.id, reader.voice.say(fact.message)))
                elif isinstance(who, Who) and _is_a_fall(reader, fact):
                    fallen[who.id] = Event(row.id, reader.voice.say(who))
    affected = [reader.actors.get(each) for each in dict.fromkeys(struck)]
    return found._replace(fallen=list(fallen.values()), affected=affected)


def _is_a_fall(reader: CampaignReader, line: Line) -> bool:
    meaning = reader.game.meaning(line.message)
    return line.message.code == "dies" or (isinstance(meaning, Effect) and meaning.kind == "fall")


def _standing_facts(row: Row, person: Viewer) -> list[Fact]:
    facts = [] if row.undone or row.kind == "post" else read_facts(row.facts, row.facts_version)
    return [fact for fact in facts if row.revealed or person.sees(fact.audience)]


def _add_post(found: Recap, reader: CampaignReader, row: Row) -> None:
    if unpack(row.audience).everyone and not row.passages and "@" not in row.text + row.notes:
        return
    post = reader.journal.post(row)
    if addressed.whispers_to(reader, post):
        found.whispers.append(post)
    elif addressed.mentions(reader, post):
        found.mentions.append(post)
