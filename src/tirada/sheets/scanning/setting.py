"""An entry, with everything around it that bears on what it means."""

from dataclasses import dataclass

from tirada.sheets.lexicon import Lexicon
from tirada.sheets.place import Place
from tirada.sheets.syntax import words
from tirada.sheets.syntax.entries import Entry
from tirada.sheets.syntax.tokens import LINK


@dataclass(frozen=True)
class Setting:
    lexicon: Lexicon
    place: Place
    text: str  # of its row
    entry: Entry
    following: Entry | None
    first: bool  # in its row
    nested: bool  # indented under a skill, in its brackets, or after its slash
    indented: bool  # nested by more than a change of bullet
    stressed: bool
    begins_item: bool  # it follows a heading or a list's comma, and not an item's colon

    @property
    def alone(self) -> bool:
        return self.first and self.following is None

    @property
    def introduces(self) -> bool:
        return LINK in self.entry.trail

    @property
    def is_rated(self) -> bool:
        return self.lexicon.is_rated(self.entry)

    @property
    def is_weapon(self) -> bool:
        return self.lexicon.is_weapon(self.entry)

    @property
    def runs_on(self) -> bool:
        """Whether its value is part of a sentence, as in "Rápido 3 veces campeón"."""
        following = self.following
        if following is None or following.lead or not self.entry.ratings or self.entry.asides:
            return False
        if following.keys[0] in words.COUNTED:
            return True
        keys = words.without_and(following.keys)
        begins_item = following.ratings and len(keys) <= 3 and words.SMALL.isdisjoint(keys[:1])
        return not begins_item and not self.lexicon.beginning(keys)[0]
