"""Orión's characters and mooks, as duels and simulations see them."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count, islice
from typing import NamedTuple

from tirada.dice.enumeration import chances
from tirada.dice.sources import Dice
from tirada.engine.fights.analysis import Combatant, Fighting, Harm, Round, Routine, Tactics
from tirada.engine.state.actors import Actor
from tirada.engine.state.world import World
from tirada.errors import BadInput
from tirada.games.orion.combat.attack_commands import find_arm, is_loaded
from tirada.games.orion.combat.distances import is_in_reach
from tirada.games.orion.play import profiles
from tirada.games.orion.play.character import MOST_MOOKS, Character, Mooks, Person
from tirada.games.orion.rules import mooks
from tirada.games.orion.rules.attacks import roll_attack
from tirada.games.orion.rules.rulebook import Rulebook
from tirada.games.orion.sheets import derived
from tirada.games.orion.voyages.ships.vehicle import Vehicle
from tirada.text import Message, Value, msg


class Attack(NamedTuple):
    bonus: int
    damage: int
    confirms: bool  # whether it can fumble


class Guard(NamedTuple):
    defense: int
    of_mooks: bool


class OrionFighting(Fighting[Rulebook]):
    """The one track is the damage taken from now on or, for mooks, how many more have fallen."""

    def combatant(
        self, world: World[Rulebook], actor: Actor, tactics: Tactics, *, leads: bool = True
    ) -> Combatant | None:
        if tactics.cover or tactics.defense:
            raise BadInput("analysis.orion.no_cover_or_defenses")
        weapon = tactics.weapon or ""
        forms: list[Person]
        if isinstance(actor, Mooks):
            life = actor.standing
            forms = [actor.model_copy(update={"standing": life - n}) for n in range(life)]
        elif isinstance(actor, Character) and not _is_at_a_post(world, actor):
            life, forms = 0 if actor.is_down else actor.life, [actor]
        else:
            return None

        def stance(harm: Harm) -> int | None:
            return min(harm[0], len(forms) - 1) if harm[0] < life else None

        bonus = derived.total(profiles.initiative(world.book, actor))
        return Combatant(
            harm=(0,),
            most=(life,),
            stance=stance,
            routines=[_routine(world, form, weapon) for form in forms],
            initiative=chances(lambda dice: (dice.roll(6).face + bonus, int(not actor.npc))),
            weapon=find_arm(world.book, actor, weapon).label,
        )

    def weapons(self, world: World[Rulebook], actor: Actor) -> Mapping[str, Value]:
        arms = profiles.arms(world.book, actor) if isinstance(actor, Person) else []
        return {arm.key: arm.label for arm in arms}

    def reaches(self, world: World[Rulebook], actor: Actor, weapon: str, metres: int) -> bool:
        assert isinstance(actor, Person)
        return is_in_reach(world.book, actor, find_arm(world.book, actor, weapon), metres)

    def blow(self, book: Rulebook, attack: Attack, guard: Guard) -> Mapping[Harm, float]:
        def harm(dice: Dice) -> Harm:
            _, blow = roll_attack(
                attack.bonus,
                guard.defense,
                attack.damage,
                dice,
                confirms=attack.confirms,
                minimum_damage=book.settings.minimum_damage,
            )
            felled = blow.hit and guard.of_mooks
            return (mooks.felled(blow.damage, MOST_MOOKS) if felled else blow.damage,)

        return {result: float(chance) for result, chance in chances(harm).items()}

    def assumptions(self) -> Sequence[Message]:
        return [msg("analysis.orion.tactics"), msg("analysis.orion.not_counted")]

    def as_group(self, actor: Actor, count: int) -> Actor | None:
        if not isinstance(actor, Mooks):
            return None
        return actor.model_copy(update={"standing": count})


def _is_at_a_post(world: World[Rulebook], actor: Character) -> bool:
    return any(actor.id in ship.crew and world.fight_of(ship.id) for ship in world.active(Vehicle))


def _routine(world: World[Rulebook], person: Person, weapon: str) -> Routine:
    """After two rounds nothing is left of how the person stood, and a reload takes two more."""
    rounds = tuple(islice(_rounds(world, person, weapon), 4))
    return Routine(rounds[:2], rounds[2:])


def _rounds(world: World[Rulebook], person: Person, weapon: str) -> Iterator[Round]:
    """Attack every turn; reload when the weapon is empty, which leaves one exposed."""
    book, fighter = world.book, world.fighter(person.id)

    def guard(**state: bool) -> Guard:
        posed = person.model_copy(update={"shield": 0, **state})
        return Guard(profiles.defense(book, posed), isinstance(person, Mooks))

    ready, exposed = (guard(total_defense=False, exposed=reloads) for reloads in (False, True))
    arm = find_arm(book, person, weapon)
    attack = Attack(arm.bonus, arm.damage, book.settings.confirms(npc=person.npc))
    waits = bool(fighter and (fighter.done or fighter.surprised or _is_acting(world, person)))
    before, loaded = guard(), is_loaded(person, arm)
    for index in count():
        if index == 0 and waits:
            yield Round(before, None, before)
        elif loaded:
            yield Round(before, attack, ready)
            before, loaded = ready, not arm.reloads
        else:
            yield Round(before, None, exposed)
            before, loaded = exposed, True


def _is_acting(world: World[Rulebook], person: Person) -> bool:
    """Whether it is their turn, and its action is spent."""
    fight = world.fight_of(person.id)
    return fight is not None and fight.turn == person.id and person.actions_taken > 0


FIGHTING = OrionFighting()
