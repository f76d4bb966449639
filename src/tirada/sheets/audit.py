"""The reader's safety net: whatever a sheet names or rates, and doesn't count, gets a warning.

It looks only at what was left over, so it holds whatever the scanner makes of a layout.
"""

from collections.abc import Iterator, Sequence

from tirada.engine.sheets.found import Found
from tirada.engine.sheets.vocabulary import Name, Topic
from tirada.sheets.lexicon import LONGEST_NAME, Lexicon
from tirada.sheets.scanning.scanner import Scan
from tirada.sheets.syntax import words
from tirada.sheets.syntax.entries import entries_of
from tirada.sheets.syntax.tokens import LINK, QUOTED, Kind, tokens_of
from tirada.text import msg
from tirada.text.names import fold

_LABELS = (Topic.FIELD, Topic.NOTE, Topic.FIGURE)
_HIGHEST_SCORE = 20
_LONGEST_ITEM = 8  # words, its value included; more make a sentence
_MOST_QUOTED = 5


def audit(scan: Scan, lexicon: Lexicon, left: dict[int, list[str]]) -> None:
    """`left` has each line's notes as the scanner left them, before the game added remarks."""
    account = scan.account
    counted = [found for found in scan.found if account.readings.get(found.lines[0])]
    auditor, has_items = _Auditor(scan, lexicon, counted), {n for f in counted for n in f.lines}
    for found in counted:
        if found.topic is Topic.GEAR:
            auditor.check_gear(found)
        elif found.id != "name":
            auditor.check_words(found, scan.rows[found.lines[0]])
    for number, texts in scan.rows.items():
        if number in scan.settled or number in account.unread:
            continue
        if number in has_items or number in scan.apart:
            auditor.check(number, left.get(number, []), account.notes.get(number, []))
        elif number not in scan.joined and not account.warned.get(number):
            auditor.check(number, texts, texts)


def _keys(text: str) -> list[str]:
    return [token.key for token in tokens_of(text) if token.kind is Kind.WORD]


class _Auditor:
    def __init__(self, scan: Scan, lexicon: Lexicon, counted: Sequence[Found]) -> None:
        self.account, self.lexicon = scan.account, lexicon
        self.counted = {(found.topic, found.id) for found in counted}
        fields = [_keys(found.name) for found in counted if found.topic is Topic.FIELD]
        chosen = [name.id for keys in fields for name in lexicon.within(keys, Topic.CHOICE)]
        chosen += [str(found.id) for found in counted if found.topic is Topic.CHOICE]
        self.chosen = set(map(_table_of, chosen))

    def check(self, line: int, may_rate: list[str], may_name: list[str]) -> None:
        """A few words with a score are an item that was missed; a sentence only mentions one."""
        scores = [(score, text) for text in may_rate for score in self._scores_in(text)]
        if any(len(text.split()) <= _LONGEST_ITEM for _, text in scores):
            self.account.unread.add(line)
            return
        names = [name for text in may_name for name in self._names_in(text)]
        if said := list(dict.fromkeys([*names, *(score for score, _ in scores)])):
            warning = msg("sheets.reading.only_mentioned", line=line, names=said[:_MOST_QUOTED])
            self.account.warned[line].append(warning)

    def check_words(self, found: Found, rows: list[str]) -> None:
        """In a field's words or an item's remark, a die may have been meant as a value."""
        said = found.name if found.topic is Topic.FIELD else found.remark
        dice = [t.rating.text for t in tokens_of(said) if t.rating and t.is_die]
        if dice and not any(QUOTED in row for row in rows):
            self.account.warn(found, "sheets.reading.only_mentioned", names=dice[:_MOST_QUOTED])

    def check_gear(self, thing: Found) -> None:
        """That it counts as a row which it doesn't spell, or as none though it seems to be one."""
        warned = self.account.warned.get(thing.lines[0], [])
        keys = _keys(thing.name)
        # Saying that "me he pillado un hacha" is gear doesn't say that it is no weapon.
        is_settled = thing.told and (thing.id or not self.lexicon.within(keys, Topic.GEAR))
        if is_settled or any(each.values.get("name") == thing.name for each in warned):
            return
        spelt = self.lexicon.find(keys[words.openers(keys) :]) or self.lexicon.find(
            _keys(thing.remark)
        )
        if thing.id and not spelt:
            row = next(name for name in self.lexicon.rows[Topic.GEAR] if name.id == thing.id)
            self.account.warn(thing, "sheets.reading.taken_for", name=thing.name, row=row.called)
        elif not thing.id and not (self.lexicon.in_dice and _has_its_numbers(thing)):
            is_arms = thing.under in ("weapons", "armour") or words.ARMS.intersection(keys)
            if is_arms or thing.dice or any(self._names_in(thing.name)):
                self.account.warn(thing, "sheets.reading.plain_item", name=thing.name)

    def _names_in(self, text: str) -> Iterator[str]:
        """The rulebook's names in it, as typed, but for those that are on the sheet anyway."""
        tokens = tokens_of(text)
        keys = [token.key if token.kind is Kind.WORD else "#" for token in tokens]
        at = 0
        while at < len(keys):
            ahead = [] if keys[at] in words.SMALL else keys[at : at + LONGEST_NAME]
            count, names = self.lexicon.beginning(ahead[: [*ahead, "#"].index("#")])
            if names:
                typed = text[tokens[at].start : tokens[at + count - 1].end]
                is_label = not at and any(t.key == LINK for t in tokens[count : count + 1])
                if self._is_missing(names, typed, opens=not at, is_label=is_label):
                    yield typed
            at += count or 1

    def _is_missing(self, names: list[Name], typed: str, *, opens: bool, is_label: bool) -> bool:
        items = [name for name in names if not name.heading]
        if any(map(self._is_counted, items)):
            return False
        if any(n.topic is Topic.ATTRIBUTE or (is_label and n.topic is Topic.FIGURE) for n in items):
            return True
        is_skill = not opens and any(name.topic is Topic.SKILL for name in items)
        if not is_skill and any(name.heading or name.topic in _LABELS for name in names):
            return False
        # Specialties are everyday words, so "físico" isn't taken for Física.
        return any(
            n.topic is not Topic.SPECIALTY or fold(typed) in map(fold, n.spellings) for n in items
        )

    def _is_counted(self, name: Name) -> bool:
        if name.topic is Topic.CHOICE:
            return _table_of(name.id) in self.chosen
        return (name.topic, name.id) in self.counted

    def _scores_in(self, text: str) -> Iterator[str]:
        """Dice, amounts of money, and numbers that rate something: not "tiene 3 hermanos"."""
        tokens = tokens_of(text, self.lexicon.units)
        yield from (token.rating.text for token in tokens if token.rating and token.is_die)
        entries = entries_of(tokens)
        for entry, following in zip(entries, [*entries[1:], None], strict=False):
            names = self.lexicon.find(entry.keys)
            is_detail = any(name.heading or name.topic is Topic.NOTE for name in names)
            if is_detail or entry.has_die or not entry.ratings:  # an age, or what a list costs
                continue
            then = following.keys if following and not following.lead else ()
            is_small = entry.ratings[0].size <= _HIGHEST_SCORE or LINK in entry.marks
            rates = names or self.lexicon.beginning(then[then[:1] in (("en",), ("in",)) :])[0]
            is_named = rates and not words.COUNTED.intersection(then[:1])
            is_money = words.MONEY.intersection(then[:1]) or words.TALLY.intersection(entry.keys)
            if is_named or is_money or entry.is_bonus or (is_small and not then):
                yield entry.ratings[0].text


def _has_its_numbers(thing: Found) -> bool:
    return any(rating.after != "x" for rating in thing.ratings)


def _table_of(choice: str) -> str:
    return choice.rpartition("/")[0]
