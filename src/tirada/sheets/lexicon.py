"""Finding a vocabulary's names among the words of a sheet."""

import difflib
from collections import defaultdict
from collections.abc import Iterable, Sequence

from tirada.engine.sheets.vocabulary import Name, Topic, Vocabulary
from tirada.sheets.syntax import words
from tirada.sheets.syntax.entries import Entry
from tirada.sheets.syntax.tokens import QUOTED, Kind, tokens_of
from tirada.text.names import fold

LONGEST_NAME = 7  # words
_SHORTEST_GUESS = 4  # letters
_LIKENESS = 0.82

Keys = Sequence[str]


class Lexicon:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.in_dice = vocabulary.rated_in_dice
        self.units = vocabulary.units | vocabulary.damage_units | words.POINTS
        self.attributes_from = vocabulary.attributes_from
        self.money = vocabulary.money
        self.damage_units = vocabulary.damage_units
        self.specialty_from = vocabulary.specialty_from
        self.attributes = [name for name in vocabulary.names if name.topic is Topic.ATTRIBUTE]
        self._exact: dict[str, list[Name]] = defaultdict(list)
        self._loose: dict[str, list[Name]] = defaultdict(list)
        topics = {name.topic for name in vocabulary.names} | {Topic.NOTE}
        for name in (*vocabulary.names, *(n for n in words.NAMES if n.topic in topics)):
            for spelling in name.spellings:
                keys = [token.key for token in tokens_of(spelling) if token.kind is Kind.WORD]
                self._exact["".join(keys)].append(name)
                if not (name.heading and keys[0] in words.SMALL):  # "Para el Director"
                    self._loose[_loosely(keys)].append(name)
                if "/" in spelling and name.topic is Topic.TRAIT:
                    for half in spelling.split("/"):
                        self._loose[_loosely([t.key for t in tokens_of(half)])].append(name)
        self._add_initials()
        self.rows: dict[Topic, list[Name]] = {}
        for name in vocabulary.names:
            if not name.heading:
                self.rows.setdefault(name.topic, []).append(name)
        self._spelt_out = {
            tuple(_telling([token.key for token in tokens_of(spelling)])): name
            for name in vocabulary.names
            for spelling in name.spellings
        }

    def _add_initials(self) -> None:
        """An attribute goes by its first three letters, if they name nothing else."""
        for name in self.attributes:
            for spelling in filter(str.isalpha, map(fold, name.spellings)):
                self._exact.setdefault(spelling[:3], [name])

    def attributes_among(self, typed: Iterable[str]) -> int:
        """How many attributes these words could name, at most."""
        stems = {_stem(fold(word)) for word in typed}
        short = {name for stem in stems for name in self._exact.get(stem, ())}
        return sum(
            name in short
            or any(_stem(word) in stems for s in name.spellings for word in fold(s).split()[-1:])
            for name in self.attributes
        )

    def implies_attributes(self, typed: Iterable[str]) -> bool:
        """Whether one of these words is the label of the field that gives the attributes."""
        named = (name for word in typed for name in self._exact.get(fold(word), ()))
        return any(name.id == self.attributes_from for name in named)

    def find(self, keys: Keys) -> list[Name]:
        """The names that these words spell, whatever their articles, gender and number."""
        if not keys or len(keys) > LONGEST_NAME or QUOTED in keys:
            return []
        exact = self._exact.get("".join(keys), [])
        if keys[-1] in words.SMALL or (keys[0] in words.SMALL and keys[0] not in words.ARTICLES):
            return exact
        return exact + self._loose.get(_loosely(keys), [])

    def topics(self, keys: Keys) -> set[Topic]:
        """All that these words can name, or be the heading of."""
        return {name.topic for name in self.find(keys)}

    def items(self, keys: Keys) -> list[Name]:
        """The names that aren't headings."""
        return [name for name in self.find(keys) if not name.heading]

    def is_rated(self, entry: Entry) -> bool:
        """Whether it has the kind of value that this game gives."""
        return entry.has_die if self.in_dice else bool(entry.ratings)

    def is_weapon(self, entry: Entry) -> bool:
        return any(die.unit in self.damage_units for die in entry.dice)

    def beginning(self, keys: Keys) -> tuple[int, list[Name]]:
        """The longest name that the words begin with, and how many words it takes."""
        for count in range(min(len(keys), LONGEST_NAME), 0, -1):
            if found := self.find(keys[:count]):
                return count, found
        return 0, []

    def within(self, keys: Keys, topic: Topic) -> list[Name]:
        found, position = [], 0
        while position < len(keys):
            count, names = self.beginning(keys[position : position + LONGEST_NAME])
            found += [name for name in names if name.topic is topic and not name.heading][:1]
            position += count or 1
        return found

    def shortened(self, keys: Keys) -> list[Name]:
        """The one name that "Ing. Mec." or "Melee Wpn" can be short for."""
        short = _telling(keys)
        if sum(map(len, short)) < _SHORTEST_GUESS:
            return []
        found = {
            name
            for full, name in self._spelt_out.items()
            if len(full) == len(short) and all(map(_is_short_for, short, full))
        }
        return list(found) if len(found) == 1 else []

    def near(self, keys: Keys) -> list[Name]:
        """The names that these words may misspell, likeliest first. This is the slow one."""
        typed = "".join(keys)
        if not _SHORTEST_GUESS < len(typed) < 40 or QUOTED in keys:
            return []
        similar = [known for known in self._exact if abs(len(known) - len(typed)) <= 2]
        letters = sorted(typed)
        shuffled = [k for k in similar if k[:2] == typed[:2] and sorted(k) == letters]
        close = shuffled + difflib.get_close_matches(typed, similar, 3, _LIKENESS)
        return [name for known in close for name in self._exact[known]]


def _is_short_for(short: str, word: str) -> bool:
    letters = iter(word)
    is_bare = short[0] == word[0] and set(short[1:]).isdisjoint("aeiou")
    return word.startswith(short) or (is_bare and all(letter in letters for letter in short))


def _telling(keys: Keys) -> list[str]:
    return [key for key in keys if key and key not in words.SMALL]


def _loosely(keys: Keys) -> str:
    return " ".join(_stem(key) for key in _telling(keys))


def _stem(word: str) -> str:
    if len(word) < 4:
        return word
    word = word.removesuffix("s")
    return word[:-1] if word[-1] in "aeo" else word
