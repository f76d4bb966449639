"""The ladder of dice on which everything is rated, and the dice of a weapon."""

from __future__ import annotations

import re
from enum import Enum, StrEnum
from functools import total_ordering
from typing import NamedTuple

from tirada.errors import BadInput
from tirada.text import Message, msg

_STEP = re.compile(r"1?d([0-9]{1,2})(?:\+(?:1?d)?([0-9]{1,2}))?")
_WEAPON = re.compile(r"([1-9])?(d[0-9d+]{1,7})([lwasb])")


def _squeezed(text: str) -> str:
    return "".join(text.lower().split())


@total_ordering
class Step(Enum):
    """A rung of the ladder. "d12+2" and "d12+d2" name the same one."""

    D2 = "d2"
    D4 = "d4"
    D6 = "d6"
    D8 = "d8"
    D10 = "d10"
    D12 = "d12"
    D12_2 = "d12+2"
    D12_4 = "d12+4"
    D12_6 = "d12+6"
    D12_8 = "d12+8"
    D12_10 = "d12+10"
    D12_12 = "d12+12"

    def __init__(self, _: str) -> None:
        self.number = len(type(self).__members__) + 1
        self.size = 2 * self.number  # the most that it can roll: d12+2 counts 14

    @classmethod
    def _missing_(cls, value: object) -> Step | None:
        found = _STEP.fullmatch(_squeezed(value)) if isinstance(value, str) else None
        spelling = found and f"d{found[1]}" + (f"+{found[2]}" if found[2] else "")
        return next((step for step in cls if step.value == spelling), None)

    @classmethod
    def parse(cls, text: str) -> Step:
        try:
            return cls(text)
        except ValueError:
            raise BadInput("galactica.errors.not_on_the_ladder", typed=text[:40]) from None

    @classmethod
    def numbered(cls, number: int) -> Step:
        """Step 1 is d2. A number past either end gives that end."""
        return LADDER[min(max(number, 1), len(LADDER)) - 1]

    def down(self, steps: int) -> Step | None:
        """None when no die is left."""
        return Step.numbered(self.number - steps) if steps < self.number else None

    def __lt__(self, other: Step) -> bool:
        return self.number < other.number

    def __str__(self) -> str:
        return self.value


LADDER = tuple(Step)
BY_SIZE = {step.size: step for step in LADDER}


class DamageKind(StrEnum):
    BASIC = "B"
    WOUNDS = "L"
    STUN = "A"


_LETTERS = {"w": "L", "s": "A"}  # as the English game writes them


class WeaponDice(NamedTuple):
    """What a weapon adds to a hit: "d6 L", "3d6 L"."""

    number: int
    step: Step
    kind: DamageKind

    @classmethod
    def parse(cls, text: str) -> WeaponDice:
        found = _WEAPON.fullmatch(_squeezed(text))
        if not found:
            raise BadInput("galactica.errors.bad_weapon_dice", typed=text[:40])
        kind = DamageKind(_LETTERS.get(found[3], found[3].upper()))
        return cls(int(found[1] or 1), Step.parse(found[2]), kind)

    @property
    def dice(self) -> str:
        return f"{self.number if self.number > 1 else ''}{self.step}"

    @property
    def label(self) -> Message:
        """With the letter of the reader's language."""
        return msg(f"galactica.terms.dice_{self.kind.name.lower()}", dice=self.dice)

    def __str__(self) -> str:
        return f"{self.dice} {self.kind}"
