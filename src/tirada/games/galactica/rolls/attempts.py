"""Before a roll: what is tried, what the roller adds to it, and what that costs."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal

from pydantic import Field

from tirada.engine.actions.commands import Input, Label, Pick, Small
from tirada.engine.state.facts import Modifier
from tirada.errors import BadInput
from tirada.games.galactica.play import ledger
from tirada.games.galactica.play.characters import (
    ATHLETE_REST_HOURS,
    Character,
    GalacticaPlay,
    GalacticaWorld,
    unit_of,
)
from tirada.games.galactica.play.orders import Points
from tirada.games.galactica.rolls.roll import Roll
from tirada.games.galactica.rules import abilities, damage, traits
from tirada.games.galactica.rules.abilities import Training
from tirada.games.galactica.rules.attacks import can_act
from tirada.games.galactica.rules.ladder import Step
from tirada.games.galactica.rules.plot_points import bought_dice
from tirada.games.galactica.rules.pools import PoolDie
from tirada.games.galactica.rules.rulebook import Attribute, Rulebook
from tirada.games.galactica.rules.traits import STRENGTH_OF_FAITH, Toggle
from tirada.games.galactica.sheets.sheet import MOST_POINTS, MOST_TALLIED
from tirada.text import Value, msg

PHYSICAL = ("agility", "strength", "vitality")

AttributeId = Annotated[Attribute, Pick("attributes")]
TrainingKey = Annotated[str, Pick("own_skills")]


class RollChoices(Input, labels="galactica"):
    """What a roller may add to any roll."""

    traits: Annotated[list[Annotated[str, Pick("trait_dice")]], Field(max_length=20)] = []
    plot_points: Points = Field(0, description="Spent before the roll, to buy a die.")
    stun_for_points: Points = Field(0, description="Atleta d8: stun to take, for as many points.")
    maximize: Literal["attribute", "skill", "sharp_sense"] | None = Field(
        None, description="Sentidos Aumentados d6: the die that counts its maximum."
    )
    modifier: Small = 0
    modifier_reason: Label = ""
    motive: Label = ""
    ask_after: bool = Field(False, description="If it may have failed, offer a reroll and points.")


@dataclass(frozen=True)
class Attempt:
    """An attribute with a skill, with a second attribute, or alone."""

    actor: Character
    attribute: Attribute
    used: Training | None = None
    second: Attribute | None = None
    action: int = 1
    body: Character | None = None  # a craft, whose attribute is rolled in place of its pilot's
    dodging: bool = False  # with whatever skill
    complications: tuple[str, ...] = ()  # keys of the traits that the Director counts against it

    @property
    def possible(self) -> bool:
        return self.used is None or can_act(self.used.die, self.action)

    def pool(self, book: Rulebook) -> list[PoolDie]:
        body = self.body or self.actor
        pool = [
            abilities.attribute_die(book, body.sheet, name, life_points=body.life)
            for name in (self.attribute, self.second)
            if name
        ]
        if self.used and self.possible:  # the Director may allow one with no skill die left
            pool += abilities.skill_dice(book, self.actor.sheet, self.used, self.action)
        if self.dodging and all(die.role != "split_second" for die in pool):
            pool += abilities.dice_of_trait(book, self.actor.sheet, "split_second")
        return pool

    def aboard(self, world: GalacticaWorld) -> "Attempt":
        """Agilidad + Pilotaje at a craft's controls takes the craft's Agilidad, as in a fight."""
        flies = self.attribute == "agility" and self.used and self.used.skill == "pilot"
        return replace(self, body=unit_of(world, self.actor.id).body) if flies else self

    def label(self, book: Rulebook) -> Value:
        first = book.attributes[self.attribute].term
        other = book.attributes[self.second].term if self.second else self.used and self.used.label
        return msg("galactica.terms.sum", first=first, second=other) if other else first


def attempt_at(
    book: Rulebook,
    actor: Character,
    attribute: Attribute | None,
    skill: str,
    second: Attribute | None = None,
) -> Attempt:
    """From a command's fields. A skill without an attribute takes its usual one."""
    used = abilities.find_training(book, actor.sheet, skill) if skill else None
    attribute = attribute or (abilities.usual_attribute(book, used.skill) if used else None)
    if attribute is None or (used and second):
        raise BadInput("galactica.errors.what_to_roll")
    return Attempt(actor, attribute, used, second)


def on_offer(book: Rulebook, attempt: Attempt, scene: str) -> list[Toggle]:
    """The trait dice that the roller may add now."""
    offered = _toggles(book, attempt, attempt.actor.allowed_traits)
    free = [toggle for toggle in offered if toggle.key not in attempt.complications]
    return [toggle for toggle in free if not _is_used_up(attempt.actor, toggle, scene)]


def complications(book: Rulebook, actor: Character, scene: str) -> list[Toggle]:
    """The disadvantages that a Director may count against a roll, even those that have no die."""
    found = traits.toggles(book, actor.sheet, allowed=[*map(traits.trait_key, actor.sheet.traits)])
    return [toggle for toggle in found if toggle.against and not _is_used_up(actor, toggle, scene)]


def _toggles(book: Rulebook, attempt: Attempt, allowed: list[str]) -> list[Toggle]:
    attribute = "willpower" if attempt.second == "willpower" else attempt.attribute
    found = traits.toggles(book, attempt.actor.sheet, attribute, attempt.used, allowed)
    in_pool = {die.role for die in attempt.pool(book)} & {"split_second"}
    return [toggle for toggle in found if toggle.trait.id not in in_pool]


def _is_used_up(actor: Character, toggle: Toggle, scene: str) -> bool:
    if toggle.key == STRENGTH_OF_FAITH:
        return not actor.uses_left("faith")
    return toggle.trait.id == "overconfident" and scene in actor.overconfident_in


def _chosen(book: Rulebook, attempt: Attempt, choices: RollChoices) -> list[Toggle]:
    every = _toggles(book, attempt, [*map(traits.trait_key, attempt.actor.sheet.traits)])
    chosen = [toggle for toggle in every if toggle.key in (*choices.traits, *attempt.complications)]
    senses = [t for t in every if t.trait.id == "sharp_sense" and t.trait.die >= Step.D6]
    if choices.maximize and not any(sense in chosen for sense in senses):
        chosen += senses[:1]
    return [t for t in chosen if not (t.key == STRENGTH_OF_FAITH and _has_faith_twice(chosen))]


def _has_faith_twice(chosen: list[Toggle]) -> bool:
    """Fe has two uses but one die. The use that is counted by the episode is then saved."""
    faith = next((toggle.trait for toggle in chosen if toggle.key == STRENGTH_OF_FAITH), None)
    return sum(toggle.trait is faith for toggle in chosen) > 1


def stun_on_offer(world: GalacticaWorld, attempt: Attempt) -> int:
    """The stun that Atleta can trade for points on this roll, short of a knockout."""
    actor = attempt.actor
    rested = world.clock.hours >= actor.athlete_ready_at
    physical = attempt.attribute in PHYSICAL and not actor.sheet.machine
    if not (actor.sheet.has("athlete", Step.D8) and rested and physical):
        return 0
    harms = (actor.harm._replace(stun=actor.harm.stun + n + 1) for n in range(MOST_POINTS))
    return sum(not damage.is_out(harm, actor.life, world.book.settings) for harm in harms)


def check_attempt(play: GalacticaPlay, attempt: Attempt, choices: RollChoices) -> None:
    actor, used = attempt.actor, attempt.used
    if actor.is_down(play.book):
        play.forbid("engine.errors.is_out", actor=actor.who)
    if used and abilities.needs_training(play.book, used):
        play.forbid("galactica.errors.trained_only", skill=used.label)
    if not can_act(used.die if used else None, attempt.action):
        play.forbid("galactica.errors.no_die_left", action=attempt.action)
    ledger.check_points(play, actor, choices.plot_points)
    if choices.stun_for_points > (most := stun_on_offer(play, attempt)):
        play.forbid("galactica.errors.no_stun_for_points", most=most)
    roles = {"sharp_sense", *(die.role for die in attempt.pool(play.book))}
    can_maximize = actor.sheet.has("sharp_sense", Step.D6) and choices.maximize in roles
    if choices.maximize and not can_maximize:
        play.forbid("galactica.errors.cannot_maximize")
    _check_traits(play, attempt, choices)


def _check_traits(play: GalacticaPlay, attempt: Attempt, choices: RollChoices) -> None:
    sheet = attempt.actor.sheet
    held = {toggle.key: toggle.die.source for toggle in traits.toggles(play.book, sheet)}
    held |= {traits.trait_key(t): abilities.trait_label(play.book, t) for t in sheet.traits}
    offered = {toggle.key for toggle in on_offer(play.book, attempt, play.scene)}
    offered |= {die.role for die in attempt.pool(play.book)} & {"split_second"}  # counts anyway
    for key in choices.traits:
        if key not in held:
            raise BadInput(
                "galactica.errors.no_such_trait", actor=attempt.actor.who, typed=key[:80]
            )
        if key not in offered:
            play.forbid("galactica.errors.trait_not_on_offer", trait=held[key] or key)


def prepare(
    play: GalacticaPlay,
    attempt: Attempt,
    choices: RollChoices,
    purpose: str,
    title: Value | None = None,
) -> Roll:
    """Gather the dice, and pay for the roller's choices."""
    roll, actor = gather(play.book, attempt, choices, purpose, title), attempt.actor
    chosen = _chosen(play.book, attempt, choices)
    _pay(play, actor, choices, chosen)
    if STRENGTH_OF_FAITH in choices.traits and all(t.key != STRENGTH_OF_FAITH for t in chosen):
        play.tell(msg("galactica.lines.faith_saved", actor=actor.who), actor.knowers, "aside")
    actor.take_modifiers()
    if purpose != "defense":
        actor.lent_dice = []
    return roll


def gather(
    book: Rulebook,
    attempt: Attempt,
    choices: RollChoices,
    purpose: str,
    title: Value | None = None,
) -> Roll:
    """The roll that these choices would make. Nothing is spent or used up."""
    actor, chosen = attempt.actor, _chosen(book, attempt, choices)
    pool = [*attempt.pool(book), *traits.dice_for(chosen)]
    if purpose != "defense":
        pool += actor.lent_dice
    named = [at for at, die in enumerate(pool) if die.role == choices.maximize]
    if named:
        maxed = max(named, key=lambda at: pool[at].step)
        pool[maxed] = replace(pool[maxed], maxed=True)
    bonus = any(toggle.plot_bonus for toggle in chosen)
    points = choices.plot_points + choices.stun_for_points
    title = title or attempt.label(book)
    if choices.motive:
        title = msg("galactica.terms.with_motive", what=title, motive=choices.motive)
    return Roll(
        roller=actor.id,
        craft=attempt.body.id if attempt.body and attempt.body is not actor else None,
        purpose=purpose,
        title=title,
        pool=[*pool, *bought_dice(points, bonus=bonus and choices.plot_points > 0)],
        against=traits.dice_against(chosen),
        modifiers=[*actor.every_roll, *actor.next_roll, *_own_modifier(choices)],
        can_fumble=purpose != "defense",
        bonus=bonus and not points,
        halves_time=any(toggle.halves_time for toggle in chosen),
        ask_after=choices.ask_after,
    )


def _own_modifier(choices: RollChoices) -> list[Modifier]:
    source: Value = msg("galactica.terms.own_modifier")
    if choices.modifier_reason:
        source = msg("galactica.terms.about", what=source, subject=choices.modifier_reason)
    return [Modifier(value=choices.modifier, source=source)] if choices.modifier else []


def _pay(play: GalacticaPlay, actor: Character, choices: RollChoices, chosen: list[Toggle]) -> None:
    ledger.change_points(play, actor, -choices.plot_points, msg("galactica.terms.improving"))
    if stun := choices.stun_for_points:
        actor.sheet.stun = min(actor.sheet.stun + stun, MOST_TALLIED)
        actor.athlete_ready_at = play.clock.hours + ATHLETE_REST_HOURS
        play.tell(msg("galactica.lines.pushes", actor=actor.who, stun=stun), actor.onlookers)
    for toggle in chosen:
        if toggle.key == STRENGTH_OF_FAITH:
            actor.use("faith")
        if toggle.trait.id == "overconfident" and play.scene not in actor.overconfident_in:
            actor.overconfident_in.append(play.scene)
