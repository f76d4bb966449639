"""What the engineer does: mending a system, in a fight or out of one, and restoring Pantallas."""

from typing import Literal

from tirada.engine.actions.action import step
from tirada.engine.actions.play import Play
from tirada.errors import Illegal
from tirada.games.orion.rolls.roll import roll_amount
from tirada.games.orion.rules.rulebook import Rulebook
from tirada.games.orion.voyages.combat import damage
from tirada.games.orion.voyages.jumps.jumping import go_on_if_mended
from tirada.games.orion.voyages.jumps.problems import System
from tirada.games.orion.voyages.ships import ledger
from tirada.games.orion.voyages.ships.crews import CrewCommand, refuse_if_rolling
from tirada.games.orion.voyages.ships.duties import Duty, check_works
from tirada.games.orion.voyages.ships.rolls import CrewRoll, Job
from tirada.games.orion.voyages.ships.vehicle import Fault, Vehicle
from tirada.text import msg

SCREENS_DIE = 3


class MendSystem(Job, Duty, CrewCommand, labels="orion.voyages"):
    """Mend a system: by default one that holds a jump. Out of a fight, failing costs a day."""

    needs_fight = False
    skill = "engineering"

    kind: Literal["mend_system"] = "mend_system"
    system: System | None = None

    def vehicle(self, play: Play[Rulebook]) -> Vehicle:
        return super().vehicle(play) if play.fight_of(self.actor) else self.ship_in(play)

    def check(self, play: Play[Rulebook]) -> None:
        super().check(play)
        if not play.fight_of(self.actor):
            CrewCommand.check(self, play)
        refuse_if_rolling(play, self.vehicle(play))
        self._fault(self.vehicle(play))

    def _fault(self, vehicle: Vehicle) -> Fault:
        faults = [fault for fault in vehicle.faults if self.system in (None, fault.system)]
        if not faults:
            raise Illegal("orion.voyages.errors.nothing_to_repair", ship=vehicle.who)
        return max(faults, key=lambda fault: fault.holds_jump)

    def run(self, play: Play[Rulebook]) -> None:
        super().run(play)
        vehicle = self.vehicle(play)
        fault = self._fault(vehicle)
        title = msg("orion.voyages.lines.mending", system=vehicle.name_of(play.book, fault))
        roll = self.crew_roll(play, vehicle, title, play.book.figure("engineer_target"))
        play.start(Mending(roll=roll, ship=vehicle.id, fault=fault))


class Mending(CrewRoll):
    kind = "orion.mending"

    fault: Fault

    @step
    def mend(self, play: Play[Rulebook]) -> None:
        vehicle = play.get(Vehicle, self.ship)
        if self.roll.succeeded and self.fault in vehicle.faults:
            damage.mend(play, vehicle, self.fault)
            go_on_if_mended(play, vehicle, self.roll.roller)
        elif not play.fight_of(vehicle.id):
            ledger.spend_days(play, vehicle, 1)


class RestoreScreens(Job, Duty, labels="orion.voyages"):
    """Restore 1d3 Pantallas. It can succeed once a fight."""

    skill = "engineering"

    kind: Literal["restore_screens"] = "restore_screens"

    def check(self, play: Play[Rulebook]) -> None:
        super().check(play)
        vehicle = self.vehicle(play)
        check_works(play, vehicle, "screens")
        if vehicle.bout.screens_restored:
            play.forbid("orion.voyages.errors.screens_restored", ship=vehicle.who)
        if vehicle.screens == vehicle.full_screens:
            raise Illegal("orion.voyages.errors.screens_full", ship=vehicle.who)

    def run(self, play: Play[Rulebook]) -> None:
        super().run(play)
        vehicle, title = self.vehicle(play), msg("orion.voyages.commands.restore_screens")
        roll = self.crew_roll(play, vehicle, title, play.book.figure("engineer_target"))
        play.start(Restoring(roll=roll, ship=vehicle.id))


class Restoring(CrewRoll):
    kind = "orion.restoring"

    @step
    def restore(self, play: Play[Rulebook]) -> None:
        if self.roll.succeeded:
            vehicle, actor = play.get(Vehicle, self.ship), play.actor(self.roll.roller)
            title = msg("orion.voyages.lines.screens_regained")
            vehicle.restore_screens(roll_amount(play, actor, title, sides=SCREENS_DIE))
            said = msg("orion.voyages.lines.screens_now", ship=vehicle.who, left=vehicle.screens)
            play.tell(said, vehicle.knowers)
