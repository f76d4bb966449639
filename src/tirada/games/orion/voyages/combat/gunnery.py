"""The attacks in which a vehicle takes part: firing, ramming, and small arms against armour."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal

from pydantic import Field

from tirada.engine.actions.action import Action, step
from tirada.engine.actions.commands import ActorId, Pick
from tirada.engine.actions.play import Play
from tirada.engine.plane import placing, reach
from tirada.engine.state.actors import Actor
from tirada.engine.state.facts import Modifier
from tirada.engine.state.world import World
from tirada.errors import BadInput, Illegal
from tirada.games.orion.combat import attack_commands
from tirada.games.orion.play.character import person
from tirada.games.orion.rules.rulebook import Rulebook
from tirada.games.orion.voyages.combat import bridge
from tirada.games.orion.voyages.combat.helm import check_helm
from tirada.games.orion.voyages.combat.shots import Shot, SmallArms
from tirada.games.orion.voyages.combat.steering import check_gets_there
from tirada.games.orion.voyages.jumps.problems import System
from tirada.games.orion.voyages.ships.duties import Duty
from tirada.games.orion.voyages.ships.rolls import Job, best_bonuses
from tirada.games.orion.voyages.ships.vehicle import Vehicle
from tirada.text import Message, msg

NO_SENSORS = Modifier(value=-1, source=msg("orion.voyages.words.no_sensors"))


def hindrances(book: Rulebook, vehicle: Vehicle, *, aimed: bool) -> list[Modifier]:
    """What is taken off a gunner's roll."""
    aiming = Modifier(value=-book.figure("aimed_penalty"), source=msg("orion.voyages.words.aimed"))
    return ([aiming] if aimed else []) + ([] if vehicle.works("sensors") else [NO_SENSORS])


def _check_target(play: Play[Rulebook], attacker: Actor, target: Actor) -> None:
    own = target is attacker or target is bridge.ridden_by(play, attacker)
    elsewhere = play.fight_of(target.id) is not play.fight_of(attacker.id)
    if own or elsewhere or play.game.is_out(play, target):
        play.forbid("orion.voyages.errors.not_a_target", target=target.who)
    if bridge.is_sheltered(play, target):
        play.forbid("orion.voyages.errors.sheltered", target=target.who)


def free_mounts(world: World[Rulebook], vehicle: Vehicle, actor: Actor) -> list[int]:
    """The ready weapons, strongest first, that no shipmate is still counting on this round."""
    named, gunners = set[str](), 0
    for mate in bridge.aboard(world, vehicle):
        fighter = world.fighter(mate.id)
        has_fired = mate.id in vehicle.bout.round.gunners
        if mate.id == actor.id or mate.is_down or has_fired or not fighter or fighter.done:
            continue
        heard = fighter.audience.everyone and (actor.npc or not mate.npc)
        declared = fighter.plan.moves if fighter.plan and heard else []
        wanted = [move.get("weapon", "") for move in declared if move["kind"] == "fire"]
        named.update(wanted)
        gunners += vehicle.crew[mate.id] == "gunner" and (not declared or "" in wanted)
    free = [place for place in vehicle.ready_mounts if str(place) not in named]
    return free if vehicle.crew.get(actor.id) == "gunner" else free[gunners:]


class Fire(Job, Duty, labels="orion.voyages"):
    """Fire a weapon: by default the strongest that is free. A nameless crew fires them all."""

    attacks = True
    skill = "gunnery"

    kind: Literal["fire"] = "fire"
    target: ActorId
    weapon: Annotated[str, Pick("mounts"), Field(max_length=200)] = ""
    aim: System | None = None

    def describe(self, world: World[Any]) -> Message:
        return msg("orion.voyages.lines.firing_at", target=world.actor(self.target).who)

    def check(self, play: Play[Rulebook]) -> None:
        super().check(play)
        vehicle, actor, target = self.vehicle(play), play.actor(self.actor), play.actor(self.target)
        if self.aim and not isinstance(target, Vehicle):
            raise BadInput("orion.voyages.errors.aim_needs_vehicle")
        if actor is not vehicle and actor.id in vehicle.bout.round.gunners:
            play.forbid("orion.voyages.errors.gunner_has_fired", actor=actor.who)
        place = self._mounts(play, vehicle)[0]
        _check_target(play, actor, target)
        if place not in vehicle.ready_mounts:
            play.forbid("orion.voyages.errors.weapon_not_ready", weapon=vehicle.mounts[place].name)

    def _mounts(self, play: Play[Rulebook], vehicle: Vehicle) -> list[int]:
        if self.weapon:
            places = [place for place in range(len(vehicle.mounts)) if str(place) == self.weapon]
            if not places:
                raise BadInput("orion.voyages.errors.no_such_weapon", ship=vehicle.who)
            return places
        if not vehicle.ready_mounts:
            raise Illegal("orion.voyages.errors.no_weapon_ready", ship=vehicle.who)
        if self.actor == vehicle.id:
            return vehicle.ready_mounts
        if not (free := free_mounts(play, vehicle, play.actor(self.actor))):
            raise Illegal("orion.voyages.errors.no_weapon_free", ship=vehicle.who)
        return free[:1]

    def run(self, play: Play[Rulebook]) -> None:
        super().run(play)
        vehicle, actor, target = self.vehicle(play), play.actor(self.actor), play.actor(self.target)
        bonuses = best_bonuses(play.book, actor, self.skill)
        bonuses += hindrances(play.book, vehicle, aimed=self.aim is not None)
        shots = []
        for place in self._mounts(play, vehicle):
            mount = vehicle.mounts[place]
            title = msg("orion.terms.attack_on", weapon=mount.name, target=target.who)
            roll = self.new_roll(actor, title, bonuses)
            shots.append(
                Shot(roll=roll, target=target.id, weapon_damage=mount.damage, aim=self.aim)
            )
            vehicle.bout.round.fired.append(place)
        vehicle.bout.round.gunners.append(actor.id)
        play.start(Volley(shots=shots))


class Volley(Action):
    """One shot after another, until the target is out."""

    kind = "orion.volley"

    shots: list[Shot]

    @step
    def fire_next(self, play: Play[Rulebook]) -> None:
        play.start(self.shots.pop(0))

    @step
    def go_on(self, play: Play[Rulebook]) -> None:
        if self.shots and not play.game.is_out(play, play.actor(self.shots[0].target)):
            self.go_to(self.fire_next)


class Ram(Job, Duty, labels="orion.voyages"):
    """Ram with the vehicle, which takes half the damage that it does to another."""

    attacks = True

    kind: Literal["ram"] = "ram"
    target: ActorId

    def skills(self, book: Rulebook, ship: Vehicle) -> Sequence[str]:
        return ship.helm_skills

    def describe(self, world: World[Any]) -> Message:
        return msg("orion.voyages.lines.ramming", target=world.actor(self.target).who)

    def check(self, play: Play[Rulebook]) -> None:
        super().check(play)
        _check_target(play, play.actor(self.actor), play.actor(self.target))
        check_helm(play, self.vehicle(play))
        metres = play.metres_between(self.actor, self.target)
        if metres > reach.ARMS_REACH:
            check_gets_there(play, self.vehicle(play), metres)

    def run(self, play: Play[Rulebook]) -> None:
        super().run(play)
        vehicle = self.vehicle(play)
        vehicle.bout.round.steered = True
        goal = reach.beside(
            play, vehicle.id, vehicle.position, play.mark_for(vehicle.id, self.target)
        )
        vehicle.bout.round.moved |= goal != vehicle.position
        placing.walk(play, vehicle, goal)
        roll = self.crew_roll(play, vehicle, self.describe(play))
        extra = play.book.figure("ram_damage")
        play.start(Shot(roll=roll, target=self.target, weapon_damage=extra, rammer=vehicle.id))


class Attack(attack_commands.Attack, labels="orion.voyages"):
    """Attack with a weapon or a power. The Director rules on what it can do to a vehicle."""

    def check(self, play: Play[Rulebook]) -> None:
        attacker, target = person(play, self.actor), play.actor(self.target)
        if bridge.is_sheltered(play, attacker):
            if bridge.ridden_by(play, target) is not bridge.ridden_by(play, attacker):
                play.forbid("orion.voyages.errors.shut_in", actor=attacker.who)
        elif bridge.is_sheltered(play, target):
            play.forbid("orion.voyages.errors.sheltered", target=target.who)
        if isinstance(target, Vehicle):
            self.check_charge(play, self.check_attacker(play))
            _check_target(play, attacker, target)
        else:
            super().check(play)

    def run(self, play: Play[Rulebook]) -> None:
        if play.find(Vehicle, self.target):
            arm, roll = self.take_aim(play)
            shot = Shot(roll=roll, target=self.target, weapon_damage=arm.damage)
            self.deliver(play, arm, SmallArms(shot=shot, heavy=arm.blast > 0))
        else:
            super().run(play)
