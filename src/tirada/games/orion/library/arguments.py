"""From the numbers, names and sheets that a caller gives, to what Orión's rules take."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from tirada.engine.state.facts import Modifier
from tirada.errors import BadInput, Illegal, unknown_name
from tirada.games.calls import LARGEST_NUMBER, several, whole
from tirada.games.orion.rules.rulebook import ATTRIBUTES, Attribute, Band, Rulebook
from tirada.games.orion.sheets import derived
from tirada.games.orion.sheets.derived import Arm
from tirada.games.orion.sheets.sheet import Item, Sheet, Skill, read_skill
from tirada.games.orion.voyages.rows import Good
from tirada.games.orion.voyages.trade.prices import Deal, planet_modifier
from tirada.text import msg
from tirada.text.names import fold
from tirada.text.voice import translations


def with_bonus(from_sheet: Sequence[Modifier], bonus: int | None) -> list[Modifier]:
    """`bonus` is all that a roll adds, or with a sheet, what it adds to the sheet's."""
    if from_sheet and bonus is None:
        return list(from_sheet)
    value = whole("--bonus", bonus, -LARGEST_NUMBER)
    return [*from_sheet, Modifier(value=value, source=msg("calls.bonus"))]


def target_of(book: Rulebook, vs: int | str | None) -> tuple[int | None, Band | None]:
    """The Número Objetivo, and the band if it was named by one."""
    if isinstance(vs, str):
        band = book.bands.find(vs, msg("orion.tables.bands"))
        return band.least, band
    return None if vs is None else whole("--vs", vs, 0), None


def named_bonuses(
    book: Rulebook, sheet: Sheet | None, names: Sequence[str], usual: Iterable[str] = ()
) -> list[Modifier]:
    """What a sheet adds for an attribute, a skill or both; failing a skill, the best `usual`."""
    if sheet is None:
        if names:
            raise BadInput("calls.names_need_a_sheet", typed=str(names[0])[:40])
        return []
    attributes = [found for name in names if (found := _attribute(book, str(name)))]
    skills = [_skill(book, sheet, str(name)) for name in names if not _attribute(book, str(name))]
    if len(attributes) > 1 or len(skills) > 1 or not (names or usual):
        raise BadInput("calls.attribute_and_skill")
    attribute = attributes[0] if attributes else None
    skills = skills or [read_skill(book, name) for name in usual]
    if attribute and not skills:
        return derived.attribute_bonuses(book, sheet, attribute)
    skill = max(skills, key=lambda each: sheet.level(book, each))
    if not derived.may_attempt(book, sheet, skill):
        raise Illegal("calls.trained_only", skill=skill.label(book))
    return derived.skill_bonuses(book, sheet, skill, attribute)


def arm_for(book: Rulebook, sheet: Sheet | None, weapon: int | str | None) -> Arm:
    """The weapon that is named, or else the sheet's first. A number is only its damage."""
    if isinstance(weapon, str):
        return _named_arm(book, sheet, weapon)
    arm = derived.arms(book, sheet)[0] if sheet else Arm("", "", [])
    return arm if weapon is None else replace(arm, damage=whole("--weapon", weapon, 0))


def market_modifiers(
    book: Rulebook, good: Good | None, planet: object, deal: Deal, modifiers: object
) -> list[int]:
    """Those given as numbers, and the good's own on this planet."""
    market = [whole("--modifier", each, -LARGEST_NUMBER) for each in several(modifiers)]
    names = [name for each in several(planet) for name in str(each).split(",")]
    types = [book.planet_types.find(name, msg("calls.planet_types")).id for name in names]
    if not types:
        return market
    if good is None:
        raise BadInput("calls.planet_needs_a_good")
    return [*market, planet_modifier(good, types, deal)]


def _named_arm(book: Rulebook, sheet: Sheet | None, name: str) -> Arm:
    for arm in derived.arms(book, sheet) if sheet else []:
        if fold(name) in map(fold, translations(arm.label)):
            return arm
    row = book.weapons.find(name, msg("orion.tables.weapons"))
    if sheet is None:
        return Arm(row.address, row.term, [], row.damage)
    return derived.arms(
        book, sheet.model_copy(update={"gear": [Item(row=row.address), *sheet.gear]})
    )[0]


def _attribute(book: Rulebook, name: str) -> Attribute | None:
    row = book.attributes.match(name)
    return next((each for each in ATTRIBUTES if row and row.id == each), None)


def _skill(book: Rulebook, sheet: Sheet, name: str) -> Skill:
    """A skill of the game's or of the sheet's own. Any other is a slip, not an untrained roll."""
    skill = read_skill(book, name)
    if skill.skill in book.skills or sheet.learnt(book, skill):
        return skill
    known = [spelling for row in (*book.skills, *book.attributes) for spelling in row.spellings]
    own = [each.key for each in sheet.skills if each.skill not in book.skills]
    raise unknown_name(name, msg("orion.tables.skills"), known + own)
