"""Fighters for duels, each with a sheet and, apart from it, the rules worked out longhand.

Nothing here uses Tirada's rule functions, so it serves as an oracle for them.
"""

from collections import Counter
from dataclasses import dataclass
from functools import cache
from itertools import product
from math import prod

import tirada

ORION_WEAPONS = {"Sin armas": 0, "Mosquete": 3}


@dataclass(frozen=True)
class Spacer:
    """An Orión character who is as Listo as Fuerte, and has no skills."""

    strong: int
    quick: int
    weapon: str = "Sin armas"
    damage: int = 0
    npc: bool = False

    @property
    def sheet(self):
        return tirada.read_sheet(
            f"Nombre: Spacer\nJuego: Orión\nFuerte: {self.strong}\nListo: {self.strong}\n"
            f"Rápido: {self.quick}\nDaño: {self.damage}\nEquipo\n{self.weapon}\n"
        )

    @property
    def start(self):
        return (self.damage,)

    def is_out(self, harm, rules):
        return harm[0] >= 3 * self.strong

    def initiative(self, rules):
        return [(face + self.quick, not self.npc) for face in range(1, 7)]

    def reloads_on(self, turn):
        return self.weapon == "Mosquete" and turn > 0 and turn % 2 == 0

    def blows(self, _, turn, target, __, their_turns, rules):
        if self.reloads_on(turn):
            return {(0,): 1}
        defense = 3 * target.quick - 2 * target.reloads_on(their_turns)
        fumbles = not self.npc or rules.get("npc_criticals")
        return _strikes(self, defense, fumbles, rules.get("minimum_damage", 0))


@cache
def _strikes(attacker, defense, fumbles, minimum_damage):
    found = Counter()
    for die, second in product(range(1, 7), repeat=2):
        margin = die + attacker.strong - defense
        damage = max(margin + ORION_WEAPONS[attacker.weapon], minimum_damage)
        hits = margin >= 0 and not (fumbles and die == second == 1)
        found[(damage if hits else int(die == 6),)] += 1 / 36
    return found


@dataclass(frozen=True)
class Colonial:
    """A Galáctica character with a Vida of 8. Dice are given by their size."""

    agility: int
    guns: int
    weapon: tuple[int, str] = (4, "L")
    armor: int = 0
    machine: bool = False
    start: tuple[int, int] = (0, 0)  # stun and wounds
    npc: bool = False
    cover: int = 0

    @property
    def sheet(self):
        return tirada.read_sheet(
            f"Nombre: Colonial\nJuego: Galáctica\nAgilidad: {step(self.agility)}\nFuerza: d4\n"
            "Vitalidad: d4\nAlerta: d4\nInteligencia: d4\nFuerza de Voluntad: d4\n"
            f"Aturdimiento: {self.start[0]}\nHeridas: {self.start[1]}\n"
            f"Máquina: {'sí' if self.machine else 'no'}\nHabilidades\nArmas: d{self.guns}\n"
            f"Equipo\nPistola: d{self.weapon[0]} {self.weapon[1]}\nChaleco: armadura {self.armor}\n"
        )

    def is_out(self, harm, rules):
        return sum(harm) >= 8 if rules.get("knockout") == "total" else max(harm) > 8

    def attribute(self, size, harm, rules):
        return max(size - 4, 2) if rules.get("wound_penalty") and harm[1] >= 4 else size

    def initiative(self, rules):
        dice = [self.attribute(size, self.start, rules) for size in (self.agility, 4)]
        rolls = product(*(faces(size, rules.get("high_steps")) for size in dice))
        return [(sum(value for value, _ in roll), self.agility, not self.npc) for roll in rolls]

    def blows(self, harm, _, target, their_harm, __, rules):
        mine = self.attribute(self.agility, harm, rules)
        theirs = target.attribute(target.agility, their_harm, rules)
        return _shots(self, mine, target, theirs, rules.get("high_steps"), rules.get("attack_ties"))


def step(size):
    return f"d{size}" if size <= 12 else f"d12+{size - 12}"


def faces(size, high_steps):
    """Each roll of a step, and whether it is all ones."""
    if size > 12 and high_steps == "dice":
        return [(a + b, a == b == 1) for a in range(1, 13) for b in range(1, size - 11)]
    return [(face + max(size - 12, 0), face == 1) for face in range(1, min(size, 12) + 1)]


@cache
def _shots(attacker, agility, target, defense, high_steps, ties):
    size, kind = attacker.weapon
    dice = [faces(each, high_steps) for each in (agility, attacker.guns, defense, size)]
    found, chance = Counter(), 1 / prod(map(len, dice))
    for (a, a_is_one), (b, b_is_one), (dodged, _), (weapon, _) in product(*dice):
        margin = a + b - dodged - target.cover
        if (a_is_one and b_is_one) or margin < (0 if ties == "hit" else 1):
            found[0, 0] += chance
            continue
        basic = margin + weapon * (kind == "B")
        wounds = basic // 2 + weapon * (kind == "L")
        stun = basic - basic // 2 + weapon * (kind == "A") - max(target.armor - wounds, 0)
        found[0 if target.machine else max(stun, 0), max(wounds - target.armor, 0)] += chance
    return found


def played_out(a, b, first, rules, most_rounds=2000):
    """A's and B's chances and the mean round, by carrying both sides' harm from turn to turn."""
    if first is None:
        pairs = list(product(a.initiative(rules), b.initiative(rules)))
        leads = sum((x > y) + (x == y) / 2 for x, y in pairs) / len(pairs)
        both = zip(*(played_out(a, b, side, rules) for side in "ab"), strict=True)
        return tuple(leads * x + (1 - leads) * y for x, y in both)
    sides, states = (a, b), {(a.start, b.start): 1.0}
    wins, rounds, turns = [0, 0], 0, [0, 0]
    for number in range(1, most_rounds):
        for me in (0, 1) if first == "a" else (1, 0):
            you, after = 1 - me, Counter()
            turns[me] += 1
            for harms, chance in states.items():
                blows = sides[me].blows(
                    harms[me], turns[me], sides[you], harms[you], turns[you], rules
                )
                for blow, odds in blows.items():
                    harm = tuple(map(int.__add__, harms[you], blow))
                    if sides[you].is_out(harm, rules):
                        wins[me] += chance * odds
                        rounds += chance * odds * number
                    else:
                        after[(harm, harms[1]) if me else (harms[0], harm)] += chance * odds
            states = {harms: chance for harms, chance in after.items() if chance > 1e-16}
        if not states:
            return *wins, rounds
    raise AssertionError("This duel is too long to play out")
