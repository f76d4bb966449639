"""The rules reference: every setting and every row of a rulebook, in words and searchable."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from tirada.caching import cached_property
from tirada.engine.rulebook.book import Origin, Row, Rulebook
from tirada.engine.rulebook.house_rules import labels
from tirada.errors import BadInput, unknown_name
from tirada.text import Language, Message, Value, Voice, catalogue, msg
from tirada.text.names import fold, nearest
from tirada.text.voice import rule_behind, translations

SETTINGS = "settings"
_LONGEST_QUERY = 200


@dataclass(frozen=True)
class Entry:
    table: str  # or "settings"
    id: str
    name: Value
    origin: Origin
    about: Value | None
    fields: tuple[tuple[Value, Value], ...]  # label and value
    aliases: tuple[str, ...] = ()
    removed: bool = False

    @property
    def address(self) -> str:
        return f"{self.table}/{self.id}"

    @property
    def section(self) -> Value:
        return labels.table_label(self.table)

    @property
    def origin_label(self) -> Message:
        return msg(f"house.origins.{self.origin}")

    @cached_property
    def spellings(self) -> tuple[str, ...]:
        return (*translations(self.name), *self.aliases, self.id)

    @property
    def everyday_phrases(self) -> list[str]:
        """What somebody who doesn't know a rule's name would call it, folded."""
        key = f"house.everyday.{self.id}"
        if not (self.table.endswith("rules") and catalogue.has(key)):
            return []
        return [fold(phrase) for each in translations(msg(key)) for phrase in each.split(",")]


class Reference:
    def __init__(self, book: Rulebook, game_id: str) -> None:
        self._book = book
        self._game_id = game_id

    @property
    def tables(self) -> list[str]:
        return [SETTINGS, *self._book.table_names()]

    @property
    def contents(self) -> list[str]:
        """The tables in reading order: the rules proper first, and the settings last."""
        return sorted(self.tables, key=lambda table: table == SETTINGS)

    @property
    def removed(self) -> list[Entry]:
        tables = map(self._book.table, self._book.table_names())
        return [self._row(row) for table in tables for row in table.root.values() if row.removed]

    def section(self, table: str) -> list[Entry]:
        """The listed entries of one of `tables`, in their written order."""
        if table == SETTINGS:
            return [self._setting(key) for key, _ in self._book.settings]
        return [self._row(row) for row in self._book.table(table)]

    def __iter__(self) -> Iterator[Entry]:
        return (entry for table in self.tables for entry in self.section(table))

    def at(self, address: str) -> Entry | None:
        """The entry that a roll or a sheet links to, even if it has since been removed."""
        table, _, row_id = address.partition("/")
        if table == SETTINGS:
            known = row_id in type(self._book.settings).model_fields
            return self._setting(row_id) if known else None
        row = self._book.table(table).get(row_id) if table in self.tables else None
        return self._row(row) if row else None

    def named(self, name: str) -> list[Entry]:
        """The entries with this very address or name, or those of the table with this name."""
        if entry := self.at(name):
            return [entry]
        wanted = fold(name)
        for table in self.tables:
            if wanted in labels.table_spellings(table):
                return self.section(table)
        return [entry for entry in self if wanted in map(fold, entry.spellings)]

    def search(self, query: str, language: Language) -> list[Entry]:
        """Whole names first, then everyday words for a rule, parts of names, and the rest.

        The text is searched in the reader's language, all else in both. Case and accents never
        matter.
        """
        wanted, voice = fold(query[:_LONGEST_QUERY]), Voice(language)
        words = wanted.split()
        if not words:
            return []
        named: list[Entry] = []
        meant: list[Entry] = []
        in_name: list[Entry] = []
        in_text: list[Entry] = []
        for entry in self:
            names = [fold(spelling) for spelling in entry.spellings]
            if wanted in names:
                named.append(entry)
            elif any(_asks_for(words, phrase) for phrase in entry.everyday_phrases):
                meant.append(entry)
            elif _has_all(words, " ".join(names)):
                in_name.append(entry)
            elif _has_all(words, " ".join([*names, _text_of(entry, voice)])):
                in_text.append(entry)
        return named + meant + in_name + in_text

    @staticmethod
    def unknown(name: str, references: Iterable["Reference"], language: Language) -> BadInput:
        """The refusal of a name that none of `references` has, with a "did you mean"."""
        say = Voice(language).say
        names: list[str] = []
        aliases: list[str] = []
        for reference in references:
            names += [say(labels.table_label(table)) for table in reference.tables]
            for entry in reference:
                names.append(say(entry.name))
                aliases += entry.spellings
        known = names if nearest(name, names, cutoff=0.8) else names + aliases
        return unknown_name(name, msg("house.reference.the_rules"), known)

    def _setting(self, key: str) -> Entry:
        book = self._book
        return Entry(
            SETTINGS,
            key,
            labels.setting_label(key),
            self._origin_of_setting(key),
            labels.setting_about(self._game_id, key),
            ((msg("house.reference.value"), labels.setting_value(book, key)),),
        )

    def _origin_of_setting(self, key: str) -> Origin:
        """At its default, a setting has the origin of the rule that it belongs to."""
        book, model = self._book, type(self._book.settings)
        value = getattr(book.settings, key)
        if value != getattr(model.model_validate(book.presets[book.house.preset]), key):
            return Origin.TABLE
        if value != model.model_fields[key].default:
            return Origin.HOUSE
        rule = self.at(rule_behind(labels.setting_about(self._game_id, key)) or "")
        return rule.origin if rule else Origin.HOUSE

    def _row(self, row: Row) -> Entry:
        fields = row.remarks + tuple(
            (labels.field_label(row.table, field), labels.field_value(self._book, row, field))
            for field, value in row
            if field not in Row.model_fields and _says_something(row, field, value)
        )
        return Entry(
            row.table, row.id, row.term, row.origin, row.gloss, fields, row.aliases, row.removed
        )


def _says_something(row: Row, field: str, value: object) -> bool:
    """A zero that had to be written down does; an empty default doesn't."""
    return bool(value) or value != type(row).model_fields[field].default


def _text_of(entry: Entry, voice: Voice) -> str:
    parts = [entry.section, entry.about or "", *(part for pair in entry.fields for part in pair)]
    return fold(" ".join(map(voice.say, parts)))


def _asks_for(words: list[str], phrase: str) -> bool:
    """The phrase may come inside a question: "cómo puedo subir de nivel"."""
    return set(phrase.split()) <= set(words)


def _has_all(words: list[str], text: str) -> bool:
    """Each word starts some word of the text: "arma" finds "armadura", and not "alarma"."""
    return all(f" {word}" in f" {text}" for word in words)
