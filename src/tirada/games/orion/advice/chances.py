"""One actor's roll before it is thrown: each bonus by name, and its odds against what is known."""

from collections.abc import Callable
from functools import partial

from tirada.engine.actions.commands import Command, Move
from tirada.engine.advice.previews import Case, Preview
from tirada.engine.odds import Odds
from tirada.engine.state.actors import Actor
from tirada.engine.state.facts import Modifier
from tirada.games.orion.advice.company import Known
from tirada.games.orion.combat.deeds import finish_preparing
from tirada.games.orion.odds import exact
from tirada.games.orion.play.character import Person
from tirada.games.orion.rolls.options import Circumstances
from tirada.games.orion.rolls.roll import take_what_is_due
from tirada.games.orion.sheets.derived import total
from tirada.text import Value, msg


def roller(known: Known, actor: Actor, bonuses: list[Modifier]) -> exact.Roller:
    return exact.Roller(total(bonuses), known.book.settings.confirms(npc=actor.npc))


class Chances:
    def __init__(self, known: Known, command: Command, actor: Actor, own: list[Modifier]) -> None:
        """To a roll's `own` bonuses go the command's modifier, and what the roller has coming."""
        actor = actor.model_copy()
        if isinstance(command, Move) and isinstance(actor, Person) and known.is_declaring(actor.id):
            finish_preparing(actor)  # it is played on their next turn
        if isinstance(command, Circumstances):
            own = command.new_roll(actor, "", own).modifiers
        unasked = known.blind and command.doer != actor.id and not actor.npc
        self.bonuses = [*own, *(actor.every_roll if unasked else take_what_is_due(actor))]
        self.roller = roller(known, actor, self.bonuses)
        self.notes: list[Value] = []
        self._book, self._actor = known.book, actor.id

    def of(self, odds: Odds | None, *notes: Value, label: Value = "") -> Preview:
        cases = [Case(label, odds)] if odds else []
        return Preview(self._actor, cases, bonuses=self.bonuses, notes=[*notes, *self.notes])

    def check_odds(self, target: int) -> Odds:
        return exact.check_odds(self.roller.bonus, target, confirms=self.roller.confirms)

    def check(self, target: int | None) -> Preview:
        return self._ladder(self.check_odds) if target is None else self.of(self.check_odds(target))

    def opposed(self, rival: exact.Roller | None, *, ties_stand: bool = True) -> Preview:
        if rival is None:
            return self.check(None)
        return self.of(exact.opposed_odds(self.roller, rival, ties_stand=ties_stand))

    def attack(self, defense: int | None, damage: int, mooks: int | None = None) -> Preview:
        against = partial(
            exact.attack_odds,
            self.roller.bonus,
            weapon=damage,
            confirms=self.roller.confirms,
            minimum_damage=self._book.settings.minimum_damage,
            mooks=mooks,
        )
        if defense is None:
            return self._ladder(against)
        note = msg("orion.advice.against_defense", defense=defense)
        return self.of(against(defense), note, label=note)

    def _ladder(self, against: Callable[[int], Odds]) -> Preview:
        """Against each of the standard difficulties, which gives no secret away."""
        cases = [Case(band.least, against(band.least)) for band in self._book.bands if band.least]
        return Preview(self._actor, cases, known=False, bonuses=self.bonuses, notes=self.notes)
