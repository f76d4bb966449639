"""Going down a sheet row by row, and accounting for every line."""

import re
from dataclasses import dataclass, field, replace
from itertools import islice

from tirada.engine.sheets.found import Account, Found
from tirada.engine.sheets.vocabulary import Topic
from tirada.errors import BadInput
from tirada.sheets.lexicon import Lexicon
from tirada.sheets.place import LISTS, RATED, Place
from tirada.sheets.scanning import fields, told
from tirada.sheets.scanning.privacy import Privacy
from tirada.sheets.scanning.row_reader import RowReader
from tirada.sheets.scanning.row_reading import SENTENCE, RowReading
from tirada.sheets.scanning.titles import name_in_sentence, name_in_title
from tirada.sheets.shorthand.grids import Grids
from tirada.sheets.syntax.corrections import Correction, corrections_in, is_locked, without_marks
from tirada.sheets.syntax.literals import hide_escapes, shown, unquoted
from tirada.sheets.syntax.markup import Row, as_a_note, rows_of
from tirada.sheets.syntax.secret_marks import Mark, is_marked
from tirada.sheets.syntax.tokens import LINK
from tirada.text import msg
from tirada.text.names import fold

MOST_THINGS = 1000
_MOST_ROWS = 20_000
_LONGEST_TITLE = 12
# Wherever a description is shown, it already has that heading.
_OWN_LABEL = re.compile(r"^descrip[ct]i[oó]n ?: *(?=\w)", re.IGNORECASE)


@dataclass
class Scan:
    found: list[Found] = field(default_factory=list)
    account: Account = field(default_factory=Account)
    title: Found | None = None  # what may be the name, if no field gives it
    joined: set[int] = field(default_factory=set)  # lines read as part of another
    public: set[int] = field(default_factory=set)  # lines under "Descripción" or the like
    secret: set[int] = field(default_factory=set)  # lines that say that they are
    rows: dict[int, list[str]] = field(default_factory=dict)  # each line, without its markup
    apart: dict[int, list[tuple[str, bool]]] = field(default_factory=dict)  # parts, and if public
    settled: set[int] = field(default_factory=set)  # lines that their player says are notes
    in_dice: bool = False  # its game rates things in dice
    implies_attributes: bool = False  # a field gives them, as a race does

    def count(self, *topics: Topic) -> int:
        """How many different known things of these kinds have a value that suits its game."""
        rated = [f for f in self.found if f.ratings and (self.in_dice or not f.dice)]
        return len({f.id for f in rated if f.topic in topics and f.id and not f.misspelt})


def scan(text: str, lexicon: Lexicon) -> Scan:
    corrections = {n: corrections_in(line) for n, line in enumerate(text.split("\n"), 1)}
    text = without_marks(text)
    scanner = _Scanner(lexicon, text.split("\n"))
    rows = list(islice(rows_of(text), _MOST_ROWS + 1))
    if len(rows) > _MOST_ROWS:
        raise BadInput("sheets.reading.too_many_lines", limit=_MOST_ROWS)
    spoilers = {row.lines[0]: row.spoilers for row in rows}
    for row in rows:
        scanner.scan.rows.setdefault(row.lines[0], []).append(row.text)
    uncorrected = [scanner.without_parts(row, corrections[row.lines[0]]) for row in rows]
    for row in Grids(lexicon).joined(uncorrected):
        scanner.read(replace(row, spoilers=spoilers[row.lines[0]]) if row.lines[1:] else row)
    for row in rows:
        scanner.keep_struck(row)
    for line in scanner.scan.rows:
        # A sheet with too many things is about to be refused.
        for correction in corrections[line] if len(scanner.scan.found) <= MOST_THINGS else []:
            scanner.correct(line, correction)
    return scanner.finish()


class _Scanner:
    def __init__(self, lexicon: Lexicon, typed: list[str]) -> None:
        self.lexicon, self.typed = lexicon, typed
        self.scan = Scan(in_dice=lexicon.in_dice)
        self.account = self.scan.account
        self.place = Place()
        self.verbatim = False  # under a heading of notes, quoted lines are never read
        self.verbatim_lines: set[int] = set()
        self.lifted: set[tuple[int, str]] = set()  # corrected parts, with their lines
        self.privacy = Privacy(lexicon, typed)

    def read(self, row: Row) -> None:
        line = row.lines[0]
        if self.verbatim and self.typed[line - 1].startswith(">"):
            self._keep_verbatim(line)
            return
        self.scan.joined.update(row.lines[1:])
        mark = self.privacy.mark_in(row)
        if mark and (opening := self.privacy.before(row, mark)):
            self._read(opening, None)
            row = replace(row, text=row.text[mark.clause.start :].lstrip(), margin="")
            mark = self.privacy.mark_in(row) or mark
        self._read(row, mark)

    def _read(self, row: Row, mark: Mark | None) -> None:
        before = self.place.topic
        place = replace(self.place, seen=set(self.place.seen))  # a secret leaves no trace in it
        reading = RowReader(self.lexicon, place, row).read()
        if row.text and self.privacy.hides(row, mark, reading, self.place):
            self.place.guesses = place.guesses
            self._keep_secret(row, reading)
            return
        self.place = place
        if row.text:
            self.privacy.follow(reading, before)
        if reading.is_plain_gear and self.privacy.ends_list(Topic.GEAR, row, self.scan.found):
            self.account.unread.update(row.lines)  # it may be the post's farewell
            return
        if reading.found or reading.headings:
            self.verbatim = self.place.is_headed(Topic.NOTE) and ">" not in row.margin
        elif self._completes_field(row, reading):
            return
        elif before is Topic.GOAL and self.privacy.ends_list(Topic.GOAL, row, self.scan.found):
            self.place.enter(Topic.NOTE, "notes")
        elif before is Topic.GOAL and not row.stressed:
            self.scan.found += fields.goals(row)
            return
        self.scan.found += reading.found
        self._account_for(row, reading)

    def _account_for(self, row: Row, reading: RowReading) -> None:
        line = row.lines[0]
        if self._titles_part_of_the_notes(row, reading):
            self.account.notes[line].append(as_a_note(row.text))
        elif reading.headings and not reading.found:
            self.account.readings[line].append(msg("sheets.reading.heading"))
        if any(aside.words and aside.ratings for aside in reading.asides):
            self.account.unread.update(row.lines)  # "Raza: Bulrathi (Fuerte 4, Pelea 2)"
        if reading.left:
            self._account_for_rest(row, reading)
        self.account.notes[line] += map(as_a_note, reading.notes if reading.found else [])
        self._consider_as_title(reading)

    def without_parts(self, row: Row, corrections: list[Correction]) -> Row:
        """The parts that its player has corrected are read apart. A secret stays whole."""
        parts, line = [each.part for each in corrections if each.part], row.lines[0]
        if not parts or self.privacy.mark_in(row) or ">" in row.margin:
            return row
        text = row.text
        for part in parts:
            text, count = re.subn(
                rf"(?:,| y| and)? ?(?<!\w){re.escape(part)}(?!\w)(?: (?:y|and)\b)?",
                ",",
                text,
                count=1,
            )
            if count:
                self.lifted.add((line, part))
        return replace(row, text=re.sub(r"(?<=[,:]) ?,", "", text).strip(" ,"))

    def correct(self, line: int, correction: Correction) -> None:
        """A whole line is read first like any other, as it may head those below it."""
        scan, account, (kind, part) = self.scan, self.account, (correction.kind, correction.part)
        is_lost = bool(part) and (line, part) not in self.lifted
        if kind == "private" and (is_lost or not part):
            scan.settled.add(line)
            self.privacy.choose(line, public=False)
        if is_lost or line in self.privacy.marked:
            return
        if not part:
            self._forget(line)
        texts = [part] if part else scan.rows[line]
        if kind in told.TOPICS:
            rows = [Row((line,), text) for text in texts]
            found = [each for row in rows for each in told.read_as(correction, row, self.lexicon)]
            at = next((i for i, f in enumerate(scan.found) if f.lines[0] > line), len(scan.found))
            scan.found[at:at] = found
            account.unread.update([] if found else [line])
        elif part:
            scan.apart.setdefault(line, []).append((part, kind == "description"))
        else:
            account.notes[line] += map(as_a_note, texts)
            scan.settled.add(line)
            self.privacy.choose(line, public=kind == "description")

    def _forget(self, line: int) -> None:
        scan, account = self.scan, self.account
        scan.found = [found for found in scan.found if line not in found.lines]
        scan.title = None if scan.title and line in scan.title.lines else scan.title
        for each in (account.readings, account.notes, account.warned):
            each.pop(line, None)
        account.unread.discard(line)

    def keep_struck(self, row: Row) -> None:
        """What is crossed out doesn't count, but it isn't thrown away."""
        if row.struck and row.lines[0] not in self.verbatim_lines:
            self.account.notes[row.lines[0]] += map(shown, row.struck)

    def finish(self) -> Scan:
        self.scan.public, self.scan.secret = self.privacy.public, self.privacy.marked
        self.scan.implies_attributes = any(map(self._implies_attributes, self.scan.found))
        self.scan.settled |= self.verbatim_lines
        return self.scan

    def _keep_secret(self, row: Row, reading: RowReading) -> None:
        self.account.notes[row.lines[0]].append(as_a_note(row.text))
        if any(is_locked(self.typed[line - 1]) for line in row.lines):
            return
        for found in reading.found:
            if found.id and found.topic is not Topic.GOAL:
                self.account.warn(found, "sheets.reading.kept_secret", name=found.name)
                break

    def _implies_attributes(self, found: Found) -> bool:
        is_the_field = found.topic is Topic.FIELD and found.id == self.lexicon.attributes_from
        return is_the_field and bool(self.lexicon.within(fold(found.name).split(), Topic.CHOICE))

    def _titles_part_of_the_notes(self, row: Row, reading: RowReading) -> bool:
        """ "Historia" and "Aspecto" are worth keeping among them; "Notas" is not."""
        ids = [each.id for each in reading.headings]
        is_alone = not reading.left and not reading.found
        is_plain = fold(row.text) in ("notas", "notes", "descripcion", "description")
        return ids in (["notes"], ["rolls"], ["description"]) and is_alone and not is_plain

    def _keep_verbatim(self, line: int) -> None:
        if line not in self.verbatim_lines:  # markup in a note can make several rows of its line
            text = shown(hide_escapes(self.typed[line - 1][1:].removeprefix(" "))).rstrip()
            marked = is_marked(text)
            if marked and text[0] + text[-1] == "«»":
                text, marked = text[1:-1], False
            self.privacy.follow_quote(line, marked=marked)
            self.account.notes[line].append(text)
        self.verbatim_lines.add(line)

    def _completes_field(self, row: Row, reading: RowReading) -> bool:
        """A label may have its words on the next line."""
        last = self.scan.found[-1] if self.scan.found else None
        if not last or last.topic is not Topic.FIELD or last.name or not reading.left:
            return False
        is_label = LINK in reading.left[0].marks
        if is_label or reading.words_left > SENTENCE or row.lines[0] - last.lines[-1] > 4:
            return False
        name = unquoted(row.text.rstrip("|;,\t "))
        self.scan.found[-1] = replace(last, name=name, lines=last.lines + row.lines)
        self.scan.joined.add(row.lines[0])
        return True

    def _account_for_rest(self, row: Row, reading: RowReading) -> None:
        if not reading.found:
            self.account.notes[row.lines[0]].append(as_a_note(_OWN_LABEL.sub("", row.text)))
        in_notes = self.place.topic is Topic.NOTE
        if not reading.found and reading.is_own_heading:
            self.place.enter(self.place.topic if in_notes else None, self.place.under * in_notes)
        elif (
            reading.qualifies_a_value
            or reading.leads_up_to_gear
            or (self.place.topic in LISTS and reading.has_a_stray_item)
        ):
            self.account.unread.update(row.lines)
        if not in_notes and reading.words_left <= _LONGEST_TITLE:
            for entry in reading.left:
                keys = [*entry.keys, *(word for aside in entry.asides for word in aside.words)]
                self.scan.found += [
                    Found(Topic.CHOICE, name.id, "", row.lines)
                    for name in self.lexicon.within(keys, Topic.CHOICE)
                ]

    def _consider_as_title(self, reading: RowReading) -> None:
        if self.scan.title or self.place.topic is Topic.NOTE:
            return
        is_early = not any(found.topic in RATED for found in self.scan.found[-20:])
        if is_early and (name := name_in_sentence(reading.row.text)):
            self.scan.title = Found(Topic.FIELD, "name", name, reading.row.lines, label="sentence")
        elif is_early and (name := name_in_title(reading)):
            self.scan.title = Found(Topic.FIELD, "name", name, reading.row.lines)
