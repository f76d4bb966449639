"""Psychic powers other than the attack, which is made like any weapon's."""

from typing import Annotated, Any, Literal

from pydantic import Field

from tirada.engine.actions.action import Action, step
from tirada.engine.actions.commands import ActorId, Pick
from tirada.engine.actions.play import Play
from tirada.engine.state.audience import DIRECTOR, only
from tirada.engine.state.facts import Modifier
from tirada.engine.state.world import World
from tirada.errors import BadInput
from tirada.games.orion.combat import deeds
from tirada.games.orion.combat.distances import Distance, Reaching, between
from tirada.games.orion.health import wounds
from tirada.games.orion.play import profiles
from tirada.games.orion.play.character import Character, Mooks, Person, character, person
from tirada.games.orion.rolls.contests import Opposing
from tirada.games.orion.rolls.options import OwnRoll, attempt
from tirada.games.orion.rolls.roll import Roll, Rolling
from tirada.games.orion.rules.rulebook import Power, Rulebook
from tirada.games.orion.sheets import derived
from tirada.text import Message, Value, Who, msg


def take_effect(play: Play[Any], power: Power, psychic: str, target: Person) -> None:
    play.tell(msg("orion.lines.power_works", power=power.term, target=target.who))
    match power.effect:
        case "shield":
            target.shield = max(target.shield, power.amount)
        case "boon" | "hex":
            value = power.amount if power.effect == "boon" else -power.amount
            modifier = Modifier(value=value, source=power.term)
            if modifier not in target.next_roll:  # a power doesn't add to itself
                target.next_roll.append(modifier)
        case "hold":
            target.held = True
        case "haste":
            target.hurried = True
        case "stasis" if isinstance(target, Character):
            wounds.stabilise(play, target)
        case "insight":
            play.tell(_reading(play.book, Who(psychic), target), only(psychic))
            play.warn(
                msg("orion.lines.tell_thoughts", actor=Who(psychic), target=target.who), DIRECTOR
            )


def _reading(book: Rulebook, psychic: Who, target: Person) -> Message:
    read: dict[str, Value] = {
        "actor": psychic,
        "target": target.who,
        "defense": profiles.defense(book, target),
    }
    if isinstance(target, Mooks):
        return msg("orion.lines.reads_mooks", count=target.standing, **read)
    assert isinstance(target, Character)
    return msg("orion.lines.reads_mind", life=target.life, **read)


class Channelling(Rolling):
    kind = "orion.channelling"

    power: Power
    target: ActorId

    @step
    def work(self, play: Play[Any]) -> None:
        if self.roll.succeeded:
            take_effect(play, self.power, self.roll.roller, person(play, self.target))


class Overpowering(Opposing):
    kind = "orion.overpowering"

    power: Power

    @step
    def work(self, play: Play[Any]) -> None:
        if self.winner == self.roll.roller:
            take_effect(play, self.power, self.roll.roller, person(play, self.rival.roller))


class UsePower(OwnRoll, deeds.Deed):
    """Use a psychic power on somebody, or with no target on oneself."""

    needs_fight = False

    kind: Literal["use_power"] = "use_power"
    power: Annotated[str, Pick("own_powers"), Field(max_length=200)]
    target: ActorId | None = None
    distance: Distance | None = None

    def describe(self, world: World[Any]) -> Message:
        power = world.book.powers.name_of(self.power)
        if self.target is None or self.target == self.actor:
            return msg("orion.terms.used_alone", what=power)
        return msg("orion.terms.used_on", what=power, target=world.actor(self.target).who)

    def chosen_power(self, book: Rulebook) -> Power:
        return book.powers.get(self.power) or book.powers.find(
            self.power, msg("orion.tables.powers")
        )

    def check(self, play: Play[Any]) -> None:
        psychic, power = character(play, self.actor), self.chosen_power(play.book)
        target = person(play, self.target or self.actor)
        if power.effect == "attack":
            raise BadInput("orion.errors.power_is_an_attack", power=power.term)
        if power.resisted_by and target is psychic:
            raise BadInput("orion.errors.power_needs_target", power=power.term)
        super().check(play)
        self.check_hero_point(play, psychic)
        if power not in derived.powers(play.book, psychic.sheet):
            play.forbid("orion.errors.lacks_power", actor=psychic.who, power=power.term)
        if power.resisted_by:
            deeds.check_not_surprised(play, psychic)
        if power.effect != "stasis" and target.is_down:
            play.forbid("orion.errors.target_down", target=target.who)
        if power.effect == "stasis" and getattr(target, "fate", None) != "dying":
            play.forbid("orion.errors.not_dying", patient=target.who)

    def run(self, play: Play[Any]) -> None:
        super().run(play)
        psychic, power = character(play, self.actor), self.chosen_power(play.book)
        target = person(play, self.target or self.actor)
        bonuses = derived.skill_bonuses(play.book, psychic.sheet, derived.PSYCHIC_SKILL, "psychic")
        roll = self.new_roll(psychic, self.describe(play), bonuses)
        use: Action
        if power.resisted_by:
            title, resistance = attempt(play.book, target, "", power.resisted_by)
            rival = Roll(roller=target.id, title=title, modifiers=resistance, automatic=True)
            use = Overpowering(roll=roll, rival=rival, power=power)
        else:
            roll.target = power.target
            use = Channelling(roll=roll, power=power, target=target.id)
        metres = between(play, psychic, target, self.distance)
        Reaching.start_if_it_reaches(play, use, (psychic, target), power.term, metres, power.range)
