"""What has been made of a row so far, and where its sentences end and its items begin."""

from dataclasses import dataclass, field

from tirada.engine.sheets.found import Found
from tirada.engine.sheets.vocabulary import Name, Topic
from tirada.sheets.lexicon import Lexicon
from tirada.sheets.place import LISTS, RATED, SKILLS
from tirada.sheets.scanning.setting import Setting
from tirada.sheets.syntax import secret_marks, words
from tirada.sheets.syntax.entries import Entry
from tirada.sheets.syntax.markup import Row
from tirada.sheets.syntax.tokens import BREAK, CELL, LINK, QUOTED, STOP

SENTENCE = 6  # words


@dataclass
class RowReading:
    row: Row
    lexicon: Lexicon
    found: list[Found] = field(default_factory=list)
    headings: list[Name] = field(default_factory=list)
    prose: list[Entry] = field(default_factory=list)  # unread since the last thing found
    left: list[Entry] = field(default_factory=list)  # all the prose, once it is closed
    asides: list[Entry] = field(default_factory=list)  # "Raza: Bulrathi (Fuerte 4, Pelea 2)"
    notes: list[str] = field(default_factory=list)  # what `left` says, beside what it is about

    @property
    def words_left(self) -> int:
        return sum(len(entry.words) for entry in self.left)

    @property
    def has_traits_beside_skills(self) -> bool:
        if self.headings or not self.found:
            return False
        return self.found[0].topic in SKILLS and self.found[-1].topic is Topic.TRAIT

    @property
    def is_own_heading(self) -> bool:
        """A title of the player's own, given that nothing was found."""
        row, entry = self.row, self.left[0]
        if len(self.left) > 1 or entry.has_die or not 0 < len(entry.words) <= SENTENCE:
            return False
        if self.lexicon.find(entry.keys) or (entry.ratings and not entry.asides):
            return False
        decorated = len(entry.trail) > 1 and bool(row.margin.strip())
        is_title = row.stressed or row.text.isupper() or secret_marks.is_a_part(row.text)
        return is_title or entry.trail == LINK or decorated

    @property
    def qualifies_a_value(self) -> bool:
        """As in "PX: 6 gastados" and "Fobia (ratas y vacío) d4 cada una"."""
        topics, entry = {found.topic for found in self.found}, self.left[0]
        is_each = Topic.TRAIT in topics and not words.EACH.isdisjoint(entry.keys[:1])
        return (is_each or Topic.FIGURE in topics) and bool(entry.start) and not entry.lead

    @property
    def is_plain_gear(self) -> bool:
        """Only things with no heading, no numbers and no row in the rulebook."""
        plain = [f.topic is Topic.GEAR and not (f.id or f.ratings) for f in self.found]
        return bool(plain) and all(plain) and not self.headings

    @property
    def leads_up_to_gear(self) -> bool:
        """The first of "Trastos: llave inglesa, linterna" is probably gear as well."""
        has_gear = any(found.topic is Topic.GEAR for found in self.found)
        return has_gear and len(self.left) > 1 and not self.left[0].start

    @property
    def has_a_stray_item(self) -> bool:
        """A few words that stand in a list as its items do: the last of "Rudo d4, Gafe"."""
        return any(
            0 < len(entry.words) <= 3
            and entry.keys[0] not in words.DESCRIBING | words.TALLY | words.NOTHING | words.WITHOUT
            and not entry.ratings
            and entry.trail in ("", BREAK)
            and not self.lexicon.find(entry.keys)
            and (
                entry.lead == BREAK
                or (entry.lead == LINK and bool(self.headings))
                or not entry.start
            )
            for entry in self.left[:1]
        )

    def begins_item(self, entry: Entry) -> bool:
        if not self.found and not self.prose:
            return True
        if not entry.words or LINK in entry.lead or len(entry.words) > 4:
            return False
        capital = self.row.text[entry.words[0].start].isupper() or entry.keys[0] == QUOTED
        if self.prose:
            return capital and entry.stands_apart and entry.has_die and len(entry.words) < 4
        return capital or BREAK in entry.lead or CELL in entry.lead or entry.keys[0] in words.AND

    def ends_prose(self, name: Name | None, at: Setting) -> bool:
        """Whether a name that follows unread words is an item, and not a mention of one."""
        entry = at.entry
        if name is None:
            return at.begins_item and any(found.topic in LISTS for found in self.found[-1:])
        if name.heading or name.topic in (Topic.FIELD, Topic.NOTE):
            return (entry.stands_apart or "-" in entry.lead) and at.introduces
        if at.place.topic is Topic.NOTE or at.runs_on or entry.lead == "+":
            return False
        is_postscript = any(heading.topic is Topic.NOTE for heading in self.headings[-1:])
        if is_postscript and at.place.topic in SKILLS:
            return False
        sentence = sum(len(earlier.words) for earlier in self.prose[-SENTENCE:]) > SENTENCE
        if at.place.topic in LISTS and (self.found or sentence):
            same_list = name.topic is at.place.topic or name.topic is Topic.FIGURE
            is_set_off = at.introduces or bool(entry.asides) or not self.prose[0].is_linked
            needs_no_value = not self.lexicon.in_dice and not sentence and is_set_off
            # "..., el rival gana un d4" is the description still.
            is_phrase = self.row.text[entry.start].islower() and any(a.words for a in entry.asides)
            return (
                entry.stands_apart
                and same_list
                and not is_phrase
                and (bool(entry.ratings) or needs_no_value)
            )
        if at.place.topic is Topic.TRAIT and name.topic is not Topic.TRAIT:
            return False
        return bool(entry.lead) and (bool(entry.ratings) or at.place.topic in LISTS)

    def close_prose(self) -> None:
        if not self.prose:
            return
        text = self.row.text[self.prose[0].start : self.prose[-1].end]
        about = self.found[-1] if self.found else None
        if (
            about
            and about.topic in RATED
            and self.prose[0].lead != STOP
            and not self.lexicon.find(self.prose[0].keys)
        ):
            text = f"{about.name}: {text}"
        self.notes.append(text)
        self.left += self.prose
        self.prose = []
