"""Who acts first, and the point that rerolls it."""

from typing import Literal

from pydantic import Field

from tirada.engine.actions.action import Action, step
from tirada.engine.actions.commands import ActorCommand, ActorId
from tirada.engine.actions.questions import Question
from tirada.engine.fights.fight import Fight, Fighter, still_tied
from tirada.engine.state.audience import DIRECTOR
from tirada.errors import Conflict, Illegal
from tirada.games.galactica.play import ledger
from tirada.games.galactica.play.asking import KEEP, REROLL
from tirada.games.galactica.play.characters import (
    Character,
    Craft,
    GalacticaPlay,
    Unit,
    character,
    unit_of,
)
from tirada.games.galactica.play.orders import orders_of
from tirada.games.galactica.rolls.roll import Roll
from tirada.games.galactica.rules import abilities
from tirada.text import Who, msg

REROLL_COST = 1
TIE_DIE = 12
MOST_TIE_DICE = 3  # after which whoever joined first goes first


def disembark(play: GalacticaPlay, unit: Unit) -> None:
    mind, body = unit
    assert isinstance(body, Craft)
    body.pilot = None
    if play.fight_of(body.id):
        mind.position = body.position
    line = msg("galactica.lines.disembarks", actor=mind.who, craft=body.who)
    play.tell(line, mind.watchers & body.watchers)


def roll_initiative(play: GalacticaPlay, fight: Fight) -> None:
    """Once a fight. A craft and its pilot bring each other along, and the pilot acts for both.

    Whoever enters a fight that has no craft in it does so on foot.
    """
    on_foot = not any(play.find(Craft, fighter.actor) for fighter in fight.fighters)
    for fighter in list(fight.fighters):
        unit = unit_of(play, fighter.actor)
        if on_foot and unit.is_craft and fighter.initiative is None:
            disembark(play, unit)
        for partner in unit_of(play, fighter.actor):
            if not play.fight_of(partner.id):
                joined = Fighter(actor=partner.id, side=fighter.side, surprised=fighter.surprised)
                fight.fighters.append(joined)
    due = [
        fighter
        for fighter in fight.fighters
        if fighter.initiative is None and unit_of(play, fighter.actor).mind.id == fighter.actor
    ]
    for fighter in due:
        _roll(play, fighter, "initiative")
    if due:
        _settle_ties(play, fight)
        play.start(OfferingRerolls(fighters=[fighter.actor for fighter in due]))


def _roll(play: GalacticaPlay, fighter: Fighter, purpose: str) -> None:
    """The better of this roll and any earlier one counts."""
    mind, body = unit = unit_of(play, fighter.actor)
    agility = abilities.attribute_die(play.book, body.sheet, "agility", life_points=body.life)
    roll = Roll(
        roller=mind.id,
        purpose=purpose,
        title=msg("galactica.terms.initiative"),
        pool=abilities.initiative_pool(play.book, mind.sheet, agility),
        modifiers=list(mind.every_roll),
        can_fumble=False,
    )
    roll.roll(play)
    play.show(roll.card(audience=unit.onlookers))
    total = roll.total.value
    if fighter.initiative is None or total > fighter.initiative:
        fighter.initiative = total
        fighter.rank = abilities.initiative_rank(total, body.sheet.die("agility"), npc=mind.npc)


def _settle_ties(play: GalacticaPlay, fight: Fight) -> None:
    """Only the Director sees the die: a tie would give away a hidden fighter's numbers."""
    ranked = [fighter for fighter in fight.fighters if fighter.rank]
    for _ in range(MOST_TIE_DICE):
        tied = still_tied(ranked)
        if not tied:
            return
        for fighter in tied:
            fighter.rank += (play.dice(play.actor(fighter.actor), "tie").roll(TIE_DIE).face,)
        faces = [msg("galactica.terms.about", what=Who(f.actor), subject=f.rank[-1]) for f in tied]
        play.tell(msg("galactica.lines.tie_die", faces=faces), DIRECTOR, "aside")


def _reroll(play: GalacticaPlay, actor: Character, *, lady_luck: bool = False) -> None:
    fight, fighter = play.fight_of(actor.id), play.fighter(actor.id)
    assert fight and fighter
    if lady_luck:
        actor.use("lady_luck")
    else:
        ledger.change_points(play, actor, -REROLL_COST, msg("galactica.commands.reroll_initiative"))
        actor.rerolled_initiative = True
    _roll(play, fighter, "initiative:again")
    _settle_ties(play, fight)
    line = msg("galactica.lines.initiative_is", actor=actor.who, total=fighter.initiative or 0)
    play.tell(line, actor.onlookers, "aside")


class OfferingRerolls(Action):
    kind = "initiative_rerolls"

    fighters: list[ActorId]

    @step
    def offer(self, play: GalacticaPlay) -> None:
        fighters = filter(None, map(play.fighter, self.fighters))
        for fighter, answer in play.ask_about(fighters, _about_rerolling):
            if answer.option == REROLL.id:
                _reroll(play, character(play, fighter.actor))


def _about_rerolling(play: GalacticaPlay, fighter: Fighter) -> Question | None:
    actor = character(play, fighter.actor)
    if actor.sheet.plot_points < REROLL_COST or orders_of(play, actor).initiative_reroll != "ask":
        return None
    text = msg("galactica.prompts.initiative", total=fighter.initiative or 0)
    return Question(actor=actor.id, text=text, options=[REROLL, KEEP], default=KEEP.id)


class RerollInitiative(ActorCommand, labels="galactica"):
    """Spend a Punto de Trama to roll initiative again, once a fight, and keep the better."""

    kind: Literal["reroll_initiative"] = "reroll_initiative"
    lady_luck: bool = Field(False, description="Use Dama Suerte, and not a point.")

    def check(self, play: GalacticaPlay) -> None:
        actor, fight = unit_of(play, self.actor).mind, play.fight_of(self.actor)
        if fight is None or not fight.fighter(actor.id):
            raise Illegal("engine.errors.not_fighting", actor=actor.who)
        if play.is_paused(fight) or fight.phase not in ("acting", "declaring"):
            raise Conflict("engine.errors.action_under_way")
        if self.lady_luck:
            if not actor.uses_left("lady_luck"):
                name = play.book.traits["lady_luck"].term
                play.forbid("galactica.errors.no_uses_left", trait=name)
            return
        if actor.rerolled_initiative:
            play.forbid("galactica.errors.initiative_rerolled", actor=actor.who)
        ledger.check_points(play, actor, REROLL_COST)

    def run(self, play: GalacticaPlay) -> None:
        fight = play.fight_of(self.actor)
        assert fight
        _reroll(play, unit_of(play, self.actor).mind, lady_luck=self.lady_luck)
        if fight.turn and not character(play, fight.turn).actions:
            fight.turn = None  # it is handed out again, in the new order
