"""The sheets of ready PNJs and craft."""

from tirada.games.galactica.rules.ladder import Step
from tirada.games.galactica.rules.rulebook import ATTRIBUTES, CraftRow, NpcRow, Rulebook
from tirada.games.galactica.sheets.sheet import Item, Sheet, Skill, Specialty, Trait
from tirada.text import Language, Voice


def plain_sheet() -> Sheet:
    return Sheet(attributes=dict.fromkeys(ATTRIBUTES, Step.D6))


def catalogue_item(book: Rulebook, row_id: str, language: Language) -> Item:
    row = book.ware(row_id)
    return Item(name=Voice(language).say(row.term) if row else row_id)


def npc_sheet(book: Rulebook, row: NpcRow, language: Language) -> Sheet:
    voice = Voice(language)
    skills = {skill: Skill(id=skill, die=die) for skill, die in row.skills.items()}
    for specialty_id, die in row.specialties.items():
        if specialty := book.specialties.get(specialty_id):
            skill = skills.setdefault(specialty.skill, Skill(id=specialty.skill, die=Step.D6))
            skill.specialties.append(Specialty(name=voice.say(specialty.term), die=die))
    return Sheet(
        name=voice.say(row.term),
        attributes=plain_sheet().attributes | row.attributes,
        skills=list(skills.values()),
        traits=[Trait(id=trait, die=die) for trait, die in row.traits.items()],
        gear=[catalogue_item(book, item, language) for item in row.gear],
        machine=row.machine,
        plot_points=0,
    )


def craft_sheet(book: Rulebook, row: CraftRow, language: Language) -> Sheet:
    """Its Pilotaje is that of whoever flies it when no character does."""
    voice = Voice(language)
    crew = Skill(id="pilot", die=row.crew)
    if row.specialty and row.crew > Step.D6:
        name = voice.say(book.specialty_name("pilot", row.specialty))
        crew = Skill(id="pilot", die=Step.D6, specialties=[Specialty(name=name, die=row.crew)])
    hull = Item(name=voice("galactica.terms.hull"), armor=row.armor)
    return Sheet(
        name=voice.say(row.term),
        attributes=plain_sheet().attributes | row.attributes,
        skills=[crew],
        gear=[*(catalogue_item(book, weapon, language) for weapon in row.weapons), hull],
        machine=True,
        plot_points=0,
    )
