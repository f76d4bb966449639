"""What makes sense for a character to do, and to whom."""

from collections.abc import Iterator
from typing import TypeAlias

from tirada.engine.advice.known_world import KnownWorld, Seen
from tirada.engine.advice.offers import MOST_QUICK_ATTACKS, Offer, Stride
from tirada.games.galactica.combat import movement
from tirada.games.galactica.combat.attack_commands import weapons_of
from tirada.games.galactica.gear import equipment
from tirada.games.galactica.health.conditions import needs_first_aid
from tirada.games.galactica.play.characters import Character, Craft, character, unit_of
from tirada.games.galactica.rules.ladder import Step
from tirada.games.galactica.rules.rulebook import Rulebook
from tirada.games.galactica.rules.traits import trait_key
from tirada.games.galactica.sheets.sheet import Item, Trait
from tirada.text import Who, msg
from tirada.text.names import fold

Known: TypeAlias = KnownWorld[Rulebook]

DEAD = msg("galactica.terms.dead")
MOST_DYING_NPCS = 3  # in reminders; the next comes up as each is decided


def targets(known: Known, actor_id: str) -> list[Seen]:
    """Everyone else in the fight. A pilot is left out, since it is the craft that gets hit."""
    fight = known.fight_of(actor_id)
    if fight is None:
        return []
    pilots = [craft.pilot for craft in known.active(Craft) if fight.fighter(craft.id)]
    own = [each.id for each in unit_of(known, actor_id)] if known.find(Character, actor_id) else []
    left_out = {*pilots, *own}
    others = [known.seen(f.actor) for f in fight.fighters if f.actor not in left_out]
    return sorted(others, key=lambda other: fold(other.name))


def standing_enemies(known: Known, actor_id: str) -> list[Seen]:
    """From the nearest."""
    fight = known.fight_of(actor_id)
    sides = {each.actor: each.side for each in fight.fighters} if fight else {}
    found = [e for e in targets(known, actor_id) if not e.out and sides[e.id] != sides[actor_id]]
    return known.within(actor_id, found, None) if found else []


def patients(known: Known, healer_id: str | None) -> list[Seen]:
    """The dying, PJs first. Anybody who has just fallen may be, if their numbers are hidden."""

    def may_be_dying(seen: Seen) -> bool:
        actor = known.find(Character, seen.id)
        if actor:
            return needs_first_aid(actor)
        at_hand = not seen.npc or seen.id in dict(known.choices("bodies"))
        return at_hand and seen.looks.condition != DEAD

    fallen = [each for each in known.cast.values() if each.out and each.id != healer_id]
    return sorted(filter(may_be_dying, fallen), key=lambda each: each.npc)


def offers(known: Known, actor_id: str) -> Iterator[Offer]:
    actor, enemies = character(known, actor_id), standing_enemies(known, actor_id)
    attack = _command("attack", "crosshair")
    if enemies or not known.fight_of(actor_id):
        yield from (attack, _command("take_cover", "shield"), _command("use_skill", "dices"))
    else:
        yield _command("take_cover", "shield")
        yield Offer("use_skill", msg("galactica.prompts.roll"), "dices")
        yield attack
    if known.map_of(known.fight_of(actor_id)):
        yield _to_a_point(known, actor)
    if patients(known, actor_id):
        yield _command("first_aid", "heart-pulse")
    if actor.projects:
        yield _command("continue_complex_action", "wrench")
    for enemy in _in_reach(known, actor, enemies)[:MOST_QUICK_ATTACKS] if actor.npc else []:
        yield Offer("attack", enemy.name, None, {"target": enemy.id}, True, "quick_attack")
    yield from actions(known, actor)
    for trait in actor.sheet.traits:
        yield from trait_actions(known, actor, trait)


def _to_a_point(known: Known, actor: Character) -> Offer:
    unit, start = unit_of(known, actor.id), known.setting_out(actor.id)
    gone = unit.mind.walked + known.declared_way(actor.id)
    stride = Stride(start, *movement.metres_left(known, unit, gone))
    return Offer("move_to", msg("engine.commands.move_to"), "footprints", stride=stride)


def _in_reach(known: Known, actor: Character, enemies: list[Seen]) -> list[Seen]:
    """Of its usual weapon."""
    unit = unit_of(known, actor.id)
    held = weapons_of(known, unit)
    most = movement.reach_of(known, unit, held[0]) if held else None
    return known.within(actor.id, enemies, most)


def _command(kind: str, icon: str) -> Offer:
    return Offer(kind, msg(f"galactica.commands.{kind}"), icon)


def _action(
    kind: str, icon: str | None = None, term: str = "", *, at_once: bool = False, **fields: object
) -> Offer:
    label = msg(f"galactica.terms.{term}" if term else f"galactica.commands.{kind}")
    return Offer(kind, label, icon, fields, at_once, "action")


def actions(known: Known, actor: Character) -> Iterator[Offer]:
    unit, fight, sheet = unit_of(known, actor.id), known.fight_of(actor.id), actor.sheet
    yield _action("roll_opposed", "swords")
    if unit.body is not actor and not unit.is_down(known.book):
        yield _action("leave_craft", "log-out", at_once=not fight)
    if patients(known, actor.id):
        yield _action("first_aid", "heart-pulse")
    can_pay = sheet.plot_points and not actor.rerolled_initiative
    if fight and (can_pay or actor.uses_left("lady_luck")):
        yield _action("reroll_initiative", "shuffle")
    if not actor.npc:
        yield _action("request_story_edit", "feather")
    if sheet.plot_points:
        yield _action("spend_points", "coins")
    if sheet.experience or known.viewer.director:
        yield _action("spend_experience", "star")


def trait_actions(known: Known, actor: Character, trait: Trait) -> Iterator[Offer]:
    if (row := known.book.traits.recall(trait.id)) and row.lends:
        yield _action("lend_die", term="lend", trait=trait_key(trait))
    points = actor.sheet.plot_points
    match trait.id:
        case "out_for_blood":
            yield _action("keep_temper", term="hold_back")
        case "cool_under_fire" if actor.shaken:
            yield _action("regain_control", at_once=True)
        case "intuitive" if actor.uses_left(trait.id) or (trait.die >= Step.D8 and points):
            yield _action("ask_intuition", term="ask")
        case "friends" if actor.uses_left(trait.id):
            yield _action("request_story_edit", term="favour", friends=True)
        case "lady_luck":
            yield _action("give_orders", term="when_to_reroll")
        case "sixth_sense" if known.viewer.director:
            yield _action("sense_danger", term="in_secret", at_once=True, subject=actor.id)
        case "out_of_luck" if known.viewer.director:
            yield _action("plan_bad_luck", subject=actor.id)


def item_actions(known: Known, key: str, item: Item) -> Iterator[Offer]:
    if equipment.as_weapon(known.book, item) or equipment.armor_value(known.book, item):
        term, ready = "put_away" if item.equipped else "equip", not item.equipped
        yield _action("equip_item", "package", term, at_once=True, item=key, equipped=ready)
    yield _action("give_item", "hand", item=key)
    yield _action("drop_item", "trash-2", item=key)


def gear_actions(known: Known, actor: Character) -> Iterator[Offer]:
    yield _action("gain_item", "plus")
    if fallen := [each for each, _ in known.choices("bodies") if each != actor.id]:
        yield _action("loot", "search", target=fallen[-1])


def reminders(known: Known) -> Iterator[Offer]:
    """About those in danger of death outside a fight, whom no turn will bring to anybody's mind."""
    free = [each for each in known.active(Character) if not known.fight_of(each.id)]
    if not (in_danger := [each for each in free if needs_first_aid(each)]):
        return
    own = [known.cast[each.id] for each in free if known.viewer.plays(each.id)]
    helper = next((each.id for each in own if not (each.out or each.looks.shared)), None)
    npcs = [each for each in in_danger if each.npc and known.viewer.director]
    for dying in (*(each for each in in_danger if not each.npc), *npcs[-MOST_DYING_NPCS:]):
        if known.viewer.director:
            label = msg("galactica.terms.in_danger", name=Who(dying.id))
            yield Offer(
                "decide_death", label, "heart-pulse", {"subject": dying.id}, role="reminder"
            )
        elif helper:
            label = msg("galactica.terms.first_aid_for", target=Who(dying.id))
            fields = {"actor": helper, "target": dying.id}
            yield Offer("first_aid", label, "heart-pulse", fields, role="reminder")


def idle_orders(actor: Character) -> set[str]:
    idle = set() if actor.sheet.has("lady_luck") else {"reroll"}
    same_as_default = "roll_at_once" if actor.npc else "ask"
    idle.add(f"when_asked_to_roll={same_as_default}")
    if actor.npc:
        idle |= {"defense=innate", "against_damage=ask_if_out"}  # the same as the default
    if actor.npc and not actor.sheet.plot_points:
        idle |= {"after_roll", "against_damage", "most_points", "reserve", "initiative_reroll"}
        idle |= {"after_defense"} if "reroll" in idle else set()
    return {f"orders.{name}" for name in idle}
