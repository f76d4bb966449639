"""Game time passes, and those who rest recover. It asks nobody anything."""

from typing import Annotated, Literal

from pydantic import Field

from tirada.engine.actions.commands import ActorId, Command
from tirada.engine.state.audience import EVERYONE
from tirada.engine.state.facts import Card, Target, Verdict
from tirada.errors import BadInput
from tirada.games.galactica.health.conditions import mend, needs_first_aid
from tirada.games.galactica.health.dying import ENDURANCE_DIFFICULTY
from tirada.games.galactica.play.characters import Character, GalacticaPlay
from tirada.games.galactica.rolls.complex_actions import duration
from tirada.games.galactica.rolls.roll import Roll, card_dice
from tirada.games.galactica.rules.abilities import endurance_pool
from tirada.games.galactica.rules.checks import grade
from tirada.games.galactica.rules.damage import Harm
from tirada.text import msg

HOURS_TO_HEAL_A_WOUND = 48


class AdvanceTime(Command, labels="galactica"):
    """Move the game's clock on. Everyone who isn't fighting, dying or kept busy recovers."""

    kind: Literal["advance_time"] = "advance_time"
    hours: Annotated[int, Field(ge=0, le=240)] = 0
    days: Annotated[int, Field(ge=0, le=90)] = 0
    restless: Annotated[list[ActorId], Field(max_length=100)] = []

    def run(self, play: GalacticaPlay) -> None:
        hours = self.hours + 24 * self.days
        if not hours:
            raise BadInput("galactica.errors.no_time")
        play.clock.hours += hours
        play.tell(msg("galactica.lines.time_passes", time=duration(3600 * hours)), EVERYONE)
        for actor in play.active(Character):
            busy = actor.id in self.restless or play.fight_of(actor.id)
            if not (busy or actor.dead or actor.sheet.machine or needs_first_aid(actor)):
                _rest(play, actor, hours)


def _rest(play: GalacticaPlay, actor: Character, hours: int) -> None:
    period = HOURS_TO_HEAL_A_WOUND // (2 if actor.sheet.has("quick_healer") else 1)
    wound_rolls, left_over = divmod(actor.rested + hours, period)
    shock = _endure(play, actor, "shock", rolls=hours, wanted=actor.sheet.shock)
    wounds = _endure(play, actor, "wounds", rolls=wound_rolls, wanted=actor.sheet.wounds)
    mend(play, actor, Harm(stun=hours, wounds=wounds, shock=shock))
    actor.rested = left_over if actor.sheet.wounds else 0


def _endure(play: GalacticaPlay, actor: Character, against: str, *, rolls: int, wanted: int) -> int:
    """How many Aguante rolls succeed, stopping at `wanted`. They share one card."""
    made: list[Roll] = []
    passed, title = 0, msg(f"galactica.terms.recovering_{against}")
    pool = endurance_pool(play.book, actor.sheet)
    while len(made) < rolls and passed < wanted:
        modifiers = list(actor.every_roll)
        roll = Roll(roller=actor.id, purpose=against, title=title, pool=pool, modifiers=modifiers)
        roll.roll(play)
        passed += grade(roll.total, ENDURANCE_DIFFICULTY).succeeded
        made.append(roll)
    if made:
        totals = [roll.total.value for roll in made]
        verdict = msg("galactica.terms.rolls_passed", totals=totals, count=passed)
        dice = [die for roll in made for die in card_dice(roll.rolled)]
        if len(made) > 1:  # the same labels over and over would bury the faces
            dice = [die.model_copy(update={"source": None}) for die in dice]
        card = Card(
            roller=actor.id,
            title=title,
            dice=dice,
            modifiers=made[0].modifiers,
            total=None,
            target=Target(value=ENDURANCE_DIFFICULTY),
            verdict=Verdict(message=verdict, tone="good" if passed else "bad"),
            audience=actor.knowers,
        )
        play.show(card)
    return passed
