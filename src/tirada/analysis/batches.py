"""Many fights played at once, as arrays with a column for each fight."""

from collections.abc import Hashable, Sequence
from itertools import chain, cycle, islice, pairwise
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tirada.analysis.limits import Limits, within
from tirada.analysis.tracks import OUT, Blows, Floats, Ints, Tracks, rhythm
from tirada.engine.fights.analysis import Combatant

Targeting = Literal["random", "first"]
Flags = NDArray[np.bool_]
Random = np.random.Generator


class Batch(NamedTuple):
    standing: Flags  # by fighter and fight, at the end
    rounds: Ints  # the round in which each fight ended; 0 if it was cut off


class _Round(NamedTuple):
    phase: int  # its place among the opening rounds and one cycle
    cells: Ints  # by fighter and fight
    standing: Flags
    acted: NDArray[np.uint8]  # flattened; 1 once the fighter's turn has come


class Arena:
    """The fighters' exact tables, laid end to end so that one look-up serves every fight.

    A *cell* is one fighter with one harm, and a *pose* is one fighter in one stance.
    """

    def __init__(self, sides: Sequence[Sequence[Combatant]], blows: Blows, limits: Limits) -> None:
        fighters = [fighter for side in sides for fighter in side]
        self._sides = len(sides)
        self.side = np.repeat(np.arange(len(sides), dtype=np.uint8), [len(s) for s in sides])
        tracks = [Tracks(fighter, limits) for fighter in fighters]
        self._first_cell = np.cumsum([0, *(len(t.stances) for t in tracks[:-1])])
        first_pose = np.cumsum([0, *(len(fighter.routines) for fighter in fighters[:-1])])
        self._pose = np.concatenate(
            [
                np.where(t.stances == OUT, OUT, t.stances + first)
                for t, first in zip(tracks, first_pose, strict=True)
            ]
        )
        self._stands = self._pose != OUT
        ranks = sorted({rank for fighter in fighters for rank in fighter.initiative})
        self._initiative = [
            (
                np.array([ranks.index(rank) for rank in f.initiative]),
                np.cumsum([*map(float, f.initiative.values())])[:-1, None],
            )
            for f in fighters
        ]
        self._lay_out_tables(*self._lay_out_routines(fighters), tracks, blows, limits)

    def _lay_out_routines(
        self, fighters: list[Combatant]
    ) -> tuple[dict[Hashable, set[int]], list[tuple[int, Hashable]]]:
        """Number the attacks and guards. Gives the sides that make each attack, and the guards."""
        poses = [(who, routine) for who, f in enumerate(fighters) for routine in f.routines]
        self._lead, self._period = rhythm([routine for _, routine in poses])
        phases = self._lead + self._period
        attacks: dict[Hashable, int] = {}
        made_by: dict[Hashable, set[int]] = {}
        guards: dict[tuple[int, Hashable], int] = {}
        self._attack = np.zeros((phases, len(poses)), np.intp)
        self._guard = np.zeros((phases, len(poses), 2), np.intp)
        for phase, pose in np.ndindex(phases, len(poses)):
            who, routine = poses[pose]
            before, attack, after = routine.round(phase)
            self._attack[phase, pose] = attacks.setdefault(attack, len(attacks))
            self._guard[phase, pose] = [
                guards.setdefault((who, g), len(guards)) for g in (before, after)
            ]
            made_by.setdefault(attack, set()).add(int(self.side[who]))
        return made_by, list(guards)

    def _lay_out_tables(
        self,
        attacks: dict[Hashable, set[int]],
        guards: list[tuple[int, Hashable]],
        tracks: list[Tracks],
        blows: Blows,
        limits: Limits,
    ) -> None:
        """Table n holds n plus its running chances, so n plus a uniform number samples it."""
        meetings = [
            (row, column, attack, guard, who)
            for row, (attack, sides) in enumerate(attacks.items())
            for column, (who, guard) in enumerate(guards)
            if attack is not None and sides != {self.side[who]}
        ]
        different = {(attack, guard) for _, _, attack, guard, _ in meetings}
        within("analysis.errors.too_many_tables", len(different), limits.tables)
        self._table = np.zeros((len(attacks), len(guards)))  # table 0 always misses
        bounds, steps = [np.ones(1)], [np.zeros(1, np.intp)]
        for number, (row, column, attack, guard, who) in enumerate(meetings, 1):
            hits = blows(attack, guard)
            self._table[row, column] = number
            bounds.append(number + np.append(np.minimum(hits.chances.cumsum(), 1), 1))
            steps.append(np.append(tracks[who].steps(hits), 0))
        # A last bound that nothing reaches, for a sum that rounds up to the next whole number.
        self._bounds = np.concatenate([*bounds, [np.inf]])
        self._steps = np.concatenate([*steps, [0]])
        # Where to start looking in each slice of each table. A power of two multiplies exactly.
        self._slices = 8 << (len(self._bounds) // len(bounds)).bit_length()
        starts = np.arange(len(bounds) * self._slices + 1) / self._slices
        self._guide = self._bounds.searchsorted(starts, "right")

    def play(self, fights: int, most_rounds: int, targeting: Targeting, random: Random) -> Batch:
        """Each round is played only in the fights that are still going."""
        order = self._roll_order(fights, random)
        cells = np.repeat(self._first_cell[:, None], fights, axis=1)
        standing = self._stands.take(cells)
        batch = Batch(standing.copy(), np.zeros(fights, np.intp))
        going = np.arange(fights)
        phases = chain(range(self._lead), cycle(range(self._lead, self._lead + self._period)))
        for number, phase in enumerate(islice(phases, most_rounds), 1):
            now = _Round(phase, cells, standing, np.zeros(cells.size, np.uint8))
            for attackers in order:
                self._take_turn(now, attackers, targeting, random)
            goes_on = self.sides_standing(standing).sum(axis=0) > 1
            over, on = np.flatnonzero(~goes_on), np.flatnonzero(goes_on)
            if over.size:
                batch.standing[:, going[over]] = standing[:, over]
                batch.rounds[going[over]] = number
                going, cells, standing, order = (
                    each.take(on, axis=-1) for each in (going, cells, standing, order)
                )
            if not going.size or not self._steps.any():
                break
        batch.standing[:, going] = standing
        return batch

    def sides_standing(self, standing: Flags) -> Flags:
        """By side and fight."""
        return np.array([standing[self.side == side].any(axis=0) for side in range(self._sides)])

    def _roll_order(self, fights: int, random: Random) -> Ints:
        """Who acts, by turn and fight. The fraction added to each rank settles ties."""
        ranks = random.random((len(self.side), fights))
        for row, (faces, bounds) in zip(ranks, self._initiative, strict=True):
            # With so few bounds, counting those passed is quicker than a search.
            row[:] = faces.take((bounds <= row).sum(axis=0, dtype=np.uint16))
        ranks += random.random(ranks.shape)
        return ranks.argsort(axis=0)[::-1]

    def _take_turn(self, now: _Round, order: Ints, targeting: Targeting, random: Random) -> None:
        """In each fight, the fighter that `order` names attacks."""
        cells, standing = now.cells.reshape(-1), now.standing.reshape(-1)
        fights = np.arange(len(order))
        attackers = order * len(order) + fights
        now.acted[attackers] = 1
        enemies = now.standing & (self.side[:, None] != self.side.take(order))
        chosen = _choose(enemies, targeting, random)
        acting = np.flatnonzero(standing.take(attackers) & (chosen < len(self.side)))
        attackers, targets = attackers.take(acting), chosen.take(acting) * len(order) + acting

        hurt = cells.take(targets)
        attack = self._attack[now.phase].take(self._pose.take(cells.take(attackers)))
        guard = self._guard[now.phase].take(2 * self._pose.take(hurt) + now.acted.take(targets))
        hurt += self._draw(self._table.take(attack * self._table.shape[1] + guard), random)
        cells[targets], standing[targets] = hurt, self._stands.take(hurt)

    def _draw(self, tables: Floats, random: Random) -> Ints:
        """A blow from each table. The guide finds most of them without a search."""
        drawn = tables + random.random(len(tables))
        found = self._guide.take((drawn * self._slices).astype(np.intp))
        beyond = np.flatnonzero(self._bounds.take(found) <= drawn)
        found[beyond] = self._bounds.searchsorted(drawn[beyond], "right")
        steps: Ints = self._steps.take(found)
        return steps


def _choose(enemies: Flags, targeting: Targeting, random: Random) -> Ints:
    """The row of one of each column's enemies; one past the last row if it has none.

    `enemies` is used up.
    """
    seen = enemies.view(np.uint8)
    for above, row in pairwise(seen):  # many times quicker than `cumsum`
        row += above
    to_skip = np.zeros(seen.shape[1], np.uint8)
    if targeting == "random":
        to_skip[:] = random.random(len(to_skip)) * seen[-1]
    chosen: Ints = (seen <= to_skip).view(np.uint8).sum(axis=0, dtype=np.uint8).astype(np.intp)
    return chosen
