"""Declaring an attack: at whom, with what, and whether the rules allow it."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from tirada.engine.actions.commands import ActorId, Move, Pick
from tirada.engine.plane.points import ORIGIN, Point
from tirada.engine.plane.reach import beside
from tirada.errors import BadInput, Error, Illegal
from tirada.games.galactica.combat import movement
from tirada.games.galactica.combat.attack_reports import announce
from tirada.games.galactica.combat.attacking import Attacking
from tirada.games.galactica.combat.defenses import Defender
from tirada.games.galactica.gear import equipment
from tirada.games.galactica.gear.commands import take_from
from tirada.games.galactica.gear.equipment import Weapon
from tirada.games.galactica.play.characters import (
    Craft,
    GalacticaPlay,
    GalacticaWorld,
    Unit,
    count_action,
    next_action,
    unit_of,
)
from tirada.games.galactica.rolls.attempts import (
    Attempt,
    AttributeId,
    RollChoices,
    TrainingKey,
    check_attempt,
    prepare,
)
from tirada.games.galactica.rolls.outlay import Outlay
from tirada.games.galactica.rules import abilities
from tirada.games.galactica.rules.attacks import can_act
from tirada.text import Message, Who, msg


def weapons_of(world: GalacticaWorld, unit: Unit) -> list[Weapon]:
    if unit.is_craft:  # it has no bare hands, and fires every weapon with the same skill
        return equipment.weapons(world.book, unit.body.sheet)[:-1]
    return equipment.best_first(world.book, unit.body.sheet)


def attempt_with(world: GalacticaWorld, unit: Unit, weapon: Weapon) -> Attempt:
    """A craft shoots with its own Agilidad and its pilot's Pilotaje."""
    mind, body = unit
    action = next_action(world, mind)
    if isinstance(body, Craft):
        used = abilities.training(world.book, mind.sheet, "pilot", body.specialty)
        return Attempt(mind, "agility", used, action=action, body=body)
    used = equipment.weapon_training(world.book, mind.sheet, weapon)
    return Attempt(mind, weapon.attribute, used, action=action)


class Attack(RollChoices, Move):
    """Attack a target; with an explosive, also whoever the Director says is inside its blast."""

    kind: Literal["attack"] = "attack"
    target: ActorId
    weapon: Annotated[str, Pick("weapons_at_hand")] = Field(
        "", description="Empty: the one with the best skill die."
    )
    in_blast: Annotated[list[ActorId], Field(max_length=30)] = Field(
        [], description="The Director's: the others who are inside the blast."
    )
    attribute: AttributeId | None = Field(None, description="In place of the weapon's own.")
    skill: TrainingKey = Field("", description="In place of the weapon's own.")
    finish_off: bool = Field(False, description="Go ahead even if the target has fallen.")

    def describe(self, world: GalacticaWorld) -> Message:
        try:
            weapon = self.weapon_used(world).label
        except Error:
            return msg("galactica.lines.to_attack", target=Who(self.target))
        return msg("galactica.lines.to_attack_with", target=Who(self.target), weapon=weapon)

    def weapon_used(self, world: GalacticaWorld) -> Weapon:
        held = weapons_of(world, unit_of(world, self.actor))
        if not held:
            raise Illegal("galactica.errors.no_weapons", actor=Who(self.actor))
        return equipment.find_weapon(world.book, held, self.weapon) if self.weapon else held[0]

    def tried(self, world: GalacticaWorld) -> Attempt:
        usual = attempt_with(world, unit_of(world, self.actor), self.weapon_used(world))
        sheet = usual.actor.sheet
        used = abilities.find_training(world.book, sheet, self.skill) if self.skill else usual.used
        return replace(usual, attribute=self.attribute or usual.attribute, used=used)

    def destination(self, world: GalacticaWorld, start: Point) -> Point:
        try:
            if self.weapon_used(world).melee:
                mark = world.mark_for(self.actor, self.target)
                return movement.step_up(world, unit_of(world, self.actor), start, mark)
        except Error:
            pass
        return start

    def _targets(self, world: GalacticaWorld) -> list[Unit]:
        units = (unit_of(world, named) for named in (self.target, *self.in_blast))
        return list({unit.body.id: unit for unit in units}.values())

    def check(self, play: GalacticaPlay) -> None:
        attacker, targets = unit_of(play, self.actor), self._targets(play)
        if any(target.body is attacker.body for target in targets):
            raise BadInput("galactica.errors.own_target")
        weapon, fight = self.weapon_used(play), play.fight_of(self.actor)
        if len(targets) > 1 and not weapon.explosive:
            play.forbid("galactica.errors.one_target", weapon=weapon.label)
        if len(targets) > 1 and not attacker.mind.npc and not play.by_director:
            raise Illegal("galactica.errors.director_says_blast")
        for target in targets:
            if not (fight and any(fight.fighter(each.id) for each in target)):
                play.forbid("galactica.errors.target_elsewhere", target=target.body.who)
        if all(target.is_down(play.book) for target in targets) and not self.finish_off:
            play.forbid("galactica.errors.target_down", target=targets[0].body.who)
        metres = play.metres_between(self.actor, self.target)
        most = movement.reach_of(play, attacker, weapon)
        if weapon.melee and most is not None and metres > most:
            aimed_at = targets[0].body.who
            play.forbid(
                "galactica.errors.too_far_to_strike", target=aimed_at, distance=metres, most=most
            )
        check_attempt(play, self.tried(play), self)

    def run(self, play: GalacticaPlay) -> None:
        attacker, weapon = unit_of(play, self.actor), self.weapon_used(play)
        targets = self._targets(play)
        if weapon.melee:
            movement.close_in(play, attacker, targets[0])
        announce(play, attacker, targets, weapon)
        title = msg("galactica.terms.attack_with", weapon=weapon.label)
        before = attacker.mind.model_copy(deep=True)
        roll = prepare(play, self.tried(play), self, "attack", title)
        outlay = Outlay.between(before, attacker.mind)
        count_action(play, attacker.mind)
        if weapon.single_use:
            sheet = attacker.body.sheet
            take_from(sheet, next(i for i in sheet.gear if i.name == weapon.key and i.equipped), 1)
        defenders = [Defender(mind=t.mind.id, body=t.body.id) for t in targets]
        # The Director is asked of their own too, if they named nobody and the positions can tell.
        told = attacker.mind.npc or play.by_director
        unsettled = not told or (len(targets) == 1 and targets[0].body.position != ORIGIN)
        blast_open = weapon.explosive and unsettled
        attack = Attacking(roll=roll, weapon=weapon, defenders=defenders, blast_open=blast_open)
        ends = attacker.mind, targets[0].body
        metres = play.metres_between(self.actor, self.target)
        most = None if weapon.melee else weapon.range
        movement.Reaching.start_if_it_reaches(
            play, attack, ends, weapon.label, metres, most, outlay=outlay
        )


def plain_attack(world: GalacticaWorld, actor_id: str, enemies: list[str]) -> Move | None:
    """With the best weapon that isn't used up by it, at the first enemy of its own scale.

    If that doesn't reach, with another that does; or else it closes in.
    """
    unit = unit_of(world, actor_id)
    usable = [
        weapon
        for weapon in weapons_of(world, unit)
        if not weapon.single_use and attempt_with(world, unit, weapon).possible
    ]
    alike = [enemy for enemy in enemies if unit_of(world, enemy).is_craft == unit.is_craft]
    if not (usable and enemies):
        return None
    target = (alike or enemies)[0]
    start, mark = world.position_of(actor_id), world.position_of(target)
    gap = start.metres_to(mark)
    for weapon in usable:
        if (most := movement.reach_of(world, unit, weapon)) is None or gap <= most:
            return Attack(actor=actor_id, target=target, weapon=weapon.key)
    goal = beside(world, actor_id, start, mark)
    needed = start.length_to(goal) if usable[0].melee else gap - (usable[0].range or 0)
    goal = start.towards(goal, min(needed, movement.metres_left(world, unit)[1]))
    return movement.Walk(actor=actor_id, x=goal.x, y=goal.y, keep_turn=False)


def can_act_again(world: GalacticaWorld, actor_id: str, declared: int) -> bool:
    """Whether any skill has a die left for the round's next action."""
    mind = unit_of(world, actor_id).mind
    skills = mind.sheet.skills
    dice = [each.die for each in skills] + [own.die for each in skills for own in each.specialties]
    return any(die and can_act(die, mind.actions + declared + 1) for die in dice)
