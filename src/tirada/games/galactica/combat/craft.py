"""Taking the controls of a craft, and leaving them."""

from typing import ClassVar, Literal

from tirada.engine.actions.commands import ActorId, Command, Move
from tirada.errors import BadInput, Conflict
from tirada.games.galactica.combat.initiative import disembark, roll_initiative
from tirada.games.galactica.play.characters import (
    Character,
    Craft,
    GalacticaPlay,
    character,
    count_action,
    unit_of,
)
from tirada.text import msg


class SetPilot(Command, labels="galactica"):
    """Put a character at the controls of a craft, or leave it to its own crew."""

    kind: Literal["set_pilot"] = "set_pilot"
    craft: ActorId
    pilot: ActorId | None = None

    def run(self, play: GalacticaPlay) -> None:
        craft, pilot = character(play, self.craft), play.find(Character, self.pilot)
        if not isinstance(craft, Craft) or isinstance(pilot, Craft):
            raise BadInput("galactica.errors.needs_craft_and_pilot")
        fights = filter(None, map(play.fight_of, (self.craft, self.pilot, craft.pilot)))
        if any(map(play.is_paused, fights)):
            raise Conflict("engine.errors.action_under_way")
        for each in filter(None, (pilot, play.find(Character, craft.pilot))):
            each.position = play.position_of(each.id)  # whoever gets out does so where it is
        for other in play.all(Craft):
            other.pilot = None if other.pilot == self.pilot else other.pilot
        craft.pilot = self.pilot
        if pilot and not pilot.npc:
            craft.secrecy = "open"  # a player must see what they fly
        if pilot:
            line = msg("galactica.lines.pilots", actor=pilot.who, craft=craft.who)
            play.tell(line, pilot.watchers & craft.watchers)
        else:
            play.tell(msg("galactica.lines.unpiloted", craft=craft.who))
        if fight := play.fight_of(craft.id) or play.fight_of(self.pilot):  # both take a place in it
            play.task.fight = fight.id
            roll_initiative(play, fight)


class LeaveCraft(Move, labels="galactica"):
    """Get out of the craft that one flies, which is left to its own crew."""

    needs_fight: ClassVar[bool] = False

    kind: Literal["leave_craft"] = "leave_craft"

    def check(self, play: GalacticaPlay) -> None:
        mind, body = unit_of(play, self.actor)
        if mind is body:
            raise Conflict("galactica.errors.not_aboard", actor=mind.who)

    def run(self, play: GalacticaPlay) -> None:
        unit = unit_of(play, self.actor)
        disembark(play, unit)
        count_action(play, unit.mind)
        if fight := play.fight_of(self.actor):
            roll_initiative(play, fight)
