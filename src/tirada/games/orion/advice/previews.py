"""The odds of the rolls that people make on foot."""

from dataclasses import replace

from tirada.engine.actions.commands import Command
from tirada.engine.advice.previews import Preview, Span
from tirada.engine.advice.reaching import by_touch
from tirada.engine.state.actors import Actor
from tirada.games.orion.advice import company, ship_previews
from tirada.games.orion.advice.chances import Chances, roller
from tirada.games.orion.advice.company import Known
from tirada.games.orion.combat import distances
from tirada.games.orion.combat.attack_commands import Attack, find_arm
from tirada.games.orion.health.medicine import Heal, StopBleeding
from tirada.games.orion.odds import exact
from tirada.games.orion.play import profiles
from tirada.games.orion.play.character import Character, Mooks, Person
from tirada.games.orion.rolls.commands import RollCheck, RollCombined, RollOpposed
from tirada.games.orion.rolls.psychics import UsePower
from tirada.games.orion.rolls.requests import RequestRoll
from tirada.games.orion.rolls.roll import take_what_is_due
from tirada.games.orion.rules import healing
from tirada.games.orion.rules.rulebook import Attribute
from tirada.games.orion.sheets import derived
from tirada.games.orion.voyages.combat.helm import Flee
from tirada.text import msg

Check = RollCheck | RollOpposed | RollCombined | RequestRoll


def previews(known: Known, command: Command) -> list[Preview]:
    rollers = command.subjects if isinstance(command, RequestRoll) else [command.doer or ""]
    actors = filter(None, (known.find(Actor, each) for each in rollers))
    return list(filter(None, (_preview(known, command, each) for each in actors)))


def _preview(known: Known, command: Command, actor: Actor) -> Preview | None:
    match command, actor:
        case (RollCheck() | RollOpposed() | RollCombined() | RequestRoll()) as check, Person():
            return _check(known, check, actor)
        case Attack(), Person():
            return _attack(known, command, actor)
        case Heal(), Character():
            return by_touch(known, _heal(known, command, actor), command.target)
        case StopBleeding(), Person():
            bonuses = profiles.bonuses(known.book, actor, None, "smart")
            aid = Chances(known, command, actor, bonuses).check(healing.BLEEDING_TARGET)
            return by_touch(known, aid, command.target)
        case UsePower(), Character():
            use, most = _use_power(known, command, actor), command.chosen_power(known.book).range
            metres = known.metres_to(actor.id, command.target or actor.id)
            if use and most is not None and metres > most:
                use = replace(
                    use, notes=[*use.notes, msg("orion.advice.beyond_range", metres=metres)]
                )
            return use and replace(use, span=Span(metres, most))
        case Flee(), _:
            return ship_previews.flee(known, command, actor)
    return ship_previews.job(known, command, actor)


def _other(
    known: Known, actor_id: str, skill: str, attribute: Attribute | None
) -> exact.Roller | None:
    """How somebody else would roll, if the viewer may know."""
    if (other := known.find(Person, actor_id)) is None:
        return None
    bonuses = profiles.bonuses(known.book, other, skill, attribute)
    return roller(known, other, [*bonuses, *take_what_is_due(other.model_copy())])


def _check(known: Known, command: Check, person: Person) -> Preview:
    book, skill = known.book, command.skill
    own = Chances(known, command, person, profiles.bonuses(book, person, skill, command.attribute))
    if isinstance(person, Character) and not derived.may_attempt(book, person.sheet, skill):
        return own.of(None, msg("orion.advice.trained_only"))
    if isinstance(command, RollOpposed):
        rival = _other(known, command.opponent, *command.theirs)
        return own.opposed(rival, ties_stand=command.ties_stand)
    if command.is_routine(book):
        return own.of(None, msg("orion.advice.routine"))
    target = command.target_number(book)
    if target is None or not isinstance(command, RollCombined):
        return own.check(target)
    helpers = [_other(known, each, *command.theirs) for each in dict.fromkeys(command.helpers)]
    if not all(helpers):
        own.notes.append(msg("orion.advice.unknown_helpers"))
    return own.of(exact.combined_odds(own.roller, filter(None, helpers), target))


def _attack(known: Known, command: Attack, person: Person) -> Preview | None:
    if command.target == person.id or (command.target and known.seen(command.target).out):
        return None
    book, arm = known.book, find_arm(known.book, person, command.weapon)
    own = Chances(known, command, person, arm.bonuses)
    metres = known.metres_to(person.id, command.target) if command.target else 0
    span = Span(metres, distances.reach_of(book, person, arm), arm.blast)
    start = known.setting_out(person.id)
    if company.is_vehicle(known, command.target):
        return replace(own.of(None, msg("orion.advice.against_vehicle")), span=span)
    if span.is_too_far:
        key = "orion.advice.too_far" if arm.range is None else "orion.advice.beyond_range"
        own.notes.append(msg(key, metres=metres))
    elif command.destination(known, start) != start:
        own.notes.append(msg("orion.advice.charge", metres=metres))
    target = known.find(Person, command.target)
    mooks = target.standing if isinstance(target, Mooks) else None
    defense = profiles.defense(book, target) if target else None
    return replace(own.attack(defense, arm.damage, mooks), span=span)


def _heal(known: Known, command: Heal, doctor: Character) -> Preview:
    book, patient = known.book, known.find(Character, command.target)
    own = Chances(known, command, doctor, command.bonuses(book, doctor))
    tier = command.chosen_tier(book)
    if patient and healing.are_alien(book, doctor.sheet, patient.sheet):
        lore = derived.total(profiles.bonuses(book, doctor, healing.ALIEN_LORE) + doctor.every_roll)
        note = msg("orion.advice.alien_patient", lore=lore)
        return own.of(exact.alien_heal_odds(own.roller, lore, tier), note)
    if command.target and patient is None:
        own.notes.append(msg("orion.advice.unknown_patient"))
    return own.of(exact.heal_odds(own.roller.bonus, tier, confirms=own.roller.confirms))


def _use_power(known: Known, command: UsePower, psychic: Character) -> Preview | None:
    book, power = known.book, command.chosen_power(known.book)
    mind = profiles.bonuses(book, psychic, derived.PSYCHIC_SKILL, "psychic")
    own, target = Chances(known, command, psychic, mind), known.find(Person, command.target)
    if power.resisted_by is None:
        return own.check(power.target)
    if target is None:
        return own.check(None)
    will = profiles.bonuses(book, target, None, power.resisted_by) + target.every_roll
    return None if target is psychic else own.opposed(roller(known, target, will))
