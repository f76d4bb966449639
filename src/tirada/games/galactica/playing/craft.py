"""Taking the controls of a craft."""

from typing import Literal

from tirada.engine.commands import ActorId, Command
from tirada.errors import BadInput, Conflict
from tirada.games.galactica.playing.characters import (
    Character,
    Craft,
    GalacticaPlay,
    character,
)
from tirada.games.galactica.playing.initiative import roll_initiative
from tirada.text import msg


class SetPilot(Command):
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


COMMANDS: list[type[Command]] = [SetPilot]
