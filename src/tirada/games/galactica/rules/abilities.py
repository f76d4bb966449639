"""Which dice a sheet rolls: for an attribute and a skill, a defence, initiative or recovery."""

from dataclasses import dataclass
from typing import Literal, get_args

from tirada.errors import unknown_name
from tirada.games.galactica.rules import damage
from tirada.games.galactica.rules.attacks import skill_for_action
from tirada.games.galactica.rules.ladder import Step
from tirada.games.galactica.rules.pools import PoolDie
from tirada.games.galactica.rules.rulebook import Attribute, Rulebook
from tirada.games.galactica.sheets.creation import talents
from tirada.games.galactica.sheets.sheet import Sheet, Trait, life
from tirada.text import Value, msg
from tirada.text.names import fold
from tirada.text.voice import translations

Defense = Literal["innate", "dodge", "block", "none"]
FIGHTING_SKILLS = ("unarmed", "melee")


@dataclass(frozen=True)
class Training:
    """A skill or a specialty, as one sheet has it."""

    skill: str
    specialty: str  # its key; empty for the general skill
    label: Value
    die: Step | None  # the specialty's, else the general skill's; None when untrained

    @property
    def key(self) -> str:
        """What a command calls it: "guns", "guns/pistols"."""
        return f"{self.skill}/{self.specialty}" if self.specialty else self.skill


def training(book: Rulebook, sheet: Sheet, skill_id: str, specialty: str = "") -> Training:
    """A specialty is rolled in place of its skill, if the sheet has it."""
    skill = sheet.skill(skill_id)
    key = book.specialty_key(skill_id, specialty) if specialty else ""
    for own in skill.specialties if skill and key else []:
        if book.specialty_key(skill_id, own.name) == key:
            return Training(skill_id, key, book.specialty_name(skill_id, own.name), own.die)
    return Training(skill_id, key, book.skills.name_of(skill_id), skill.die if skill else None)


def trainings(book: Rulebook, sheet: Sheet) -> list[Training]:
    """All that a sheet can roll: each of its skills with its specialties, then the untrained."""
    own = [
        training(book, sheet, skill.id, name)
        for skill in sheet.skills
        for name in ("", *(specialty.name for specialty in skill.specialties))
    ]
    return own + [training(book, sheet, row.id) for row in book.skills if not sheet.skill(row.id)]


def find_training(book: Rulebook, sheet: Sheet, name: str) -> Training:
    """By its key, or by a skill's or a specialty's name in either language."""
    known = trainings(book, sheet)
    spelt = {text: each for each in known for text in translations(each.label)}
    found = next((each for each in known if each.key == name), None)
    found = found or next((each for text, each in spelt.items() if fold(text) == fold(name)), None)
    if found:
        return found
    if row := book.skills.match(name):
        return training(book, sheet, row.id)
    general, _, special = name.rpartition("/")
    if general and (row := book.skills.match(general)):
        return training(book, sheet, row.id, special)
    if suggested := book.specialties.match(name):
        return training(book, sheet, suggested.skill, suggested.id)
    raise unknown_name(name, msg("galactica.terms.skills"), spelt)


def usual_attribute(book: Rulebook, skill_id: str) -> Attribute:
    row = book.skills.recall(skill_id)
    return row.attribute if row else "intelligence"


def needs_training(book: Rulebook, used: Training) -> bool:
    """Whether the `trained_only` setting forbids this roll."""
    row = book.skills.recall(used.skill)
    return book.settings.trained_only and used.die is None and bool(row and row.trained_only)


def attribute_die(
    book: Rulebook, sheet: Sheet, attribute: Attribute, *, life_points: int | None = None
) -> PoolDie:
    """With the wound penalty, if it applies. `life_points` is a craft's, which has its own."""
    step, source = sheet.die(attribute), book.attributes[attribute].term
    if damage.is_hampered(sheet.wounds, life_points or life(sheet), book.settings):
        wounded = msg("galactica.terms.wounded_die", what=source)
        return PoolDie(damage.hampered(step), wounded, "attribute")
    return PoolDie(step, source, "attribute")


def trait_label(book: Rulebook, trait: Trait) -> Value:
    name = book.traits.name_of(trait.id)
    return msg("galactica.terms.about", what=name, subject=trait.subject) if trait.subject else name


def trait_die(book: Rulebook, trait: Trait) -> PoolDie:
    return PoolDie(trait.die, trait_label(book, trait), trait.id)


def dice_of_trait(book: Rulebook, sheet: Sheet, trait_id: str) -> list[PoolDie]:
    """A trait's die, or none if the sheet lacks it."""
    trait = sheet.trait(trait_id)
    return [trait_die(book, trait)] if trait else []


def skill_dice(book: Rulebook, sheet: Sheet, used: Training, action: int = 1) -> list[PoolDie]:
    """The skill's die for the round's Nth action, then the trait dice that join it unasked."""
    step = skill_for_action(used.die, action)
    source = used.label
    if action > 1:
        source = msg("galactica.terms.nth_action", what=source, action=action)
    dice = [PoolDie(step, source, "skill")] if step else []
    for trait in sheet.traits:
        if trait.id == "talented" and used.specialty:
            named = [book.specialty_key(used.skill, name) for name in talents(trait)[:2]]
            dice += [trait_die(book, trait)] if used.specialty in named else []
    if used.key == "athletics/dodge":
        dice += dice_of_trait(book, sheet, "split_second")
    return dice


def pool_for(
    book: Rulebook,
    sheet: Sheet,
    attribute: Attribute,
    used: Training | None = None,
    action: int = 1,
) -> list[PoolDie]:
    """Attribute, skill and automatic trait dice. Illegal if the action has no die left."""
    trained = skill_dice(book, sheet, used, action) if used else []
    return [attribute_die(book, sheet, attribute), *trained]


def defense_training(book: Rulebook, sheet: Sheet, defense: Defense) -> Training | None:
    """Esquivar's skill, or for Bloquear the best that the sheet can fight hand to hand with."""
    if defense == "dodge":
        return training(book, sheet, "athletics", "dodge")
    if defense == "block":
        fighting = [each for each in trainings(book, sheet) if each.skill in FIGHTING_SKILLS]
        return max(fighting, key=lambda each: each.die.size if each.die else 0, default=None)
    return None


def defense_pool(book: Rulebook, sheet: Sheet, defense: Defense, action: int = 1) -> list[PoolDie]:
    """Empty for a still target."""
    if defense == "none":
        return []
    return pool_for(book, sheet, "agility", defense_training(book, sheet, defense), action)


def initiative_pool(book: Rulebook, sheet: Sheet, agility: PoolDie | None = None) -> list[PoolDie]:
    """`agility` is a craft's, in place of its pilot's."""
    return [
        agility or attribute_die(book, sheet, "agility"),
        attribute_die(book, sheet, "alertness"),
        *dice_of_trait(book, sheet, "split_second"),
    ]


def initiative_rank(total: int, agility: Step, *, npc: bool) -> tuple[int, ...]:
    """Higher acts first. Equal ranks are settled by a die."""
    return total, agility.size, int(not npc)


def endurance_pool(book: Rulebook, sheet: Sheet) -> list[PoolDie]:
    """Aguante as it is rolled to recover: with Sanación Rápida, and no wound penalty."""
    attributes: tuple[Attribute, ...] = ("vitality", "willpower")
    dice = [PoolDie(sheet.die(name), book.attributes[name].term, name) for name in attributes]
    return dice + dice_of_trait(book, sheet, "quick_healer")


def defense_named(typed: str) -> Defense:
    defenses: tuple[Defense, ...] = get_args(Defense)
    names = {
        name: each for each in defenses for name in (each, *translations(msg(f"calls.by_{each}")))
    }
    for name, defense in names.items():
        if fold(name) == fold(typed):
            return defense
    raise unknown_name(typed, msg("calls.defenses"), names)
