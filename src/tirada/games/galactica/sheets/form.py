"""How Galáctica's sheets are read and written."""

from collections.abc import Sequence

from tirada.engine.sheets import figures
from tirada.engine.sheets.forms import SheetForm
from tirada.engine.sheets.found import Account, Found, about
from tirada.engine.sheets.layout import Layout
from tirada.engine.sheets.sheet import Report
from tirada.engine.sheets.vocabulary import Topic, Vocabulary
from tirada.games.galactica.rules.ladder import Step
from tirada.games.galactica.rules.rulebook import ATTRIBUTES, Rulebook
from tirada.games.galactica.sheets import creation, reading_items
from tirada.games.galactica.sheets.layout import LABELS, POOLS, layout
from tirada.games.galactica.sheets.reading_skills import read_skills, step_of
from tirada.games.galactica.sheets.sheet import MOST_TALLIED, Sheet, life, move
from tirada.games.galactica.sheets.words import vocabulary
from tirada.text import msg
from tirada.text.names import fold, nearest

_TALLIES = ("stun", "wounds", "shock", "experience", "experience_spent")
_AMOUNTS = ("plot_points", "attribute_points", "skill_points")
_LIMITS = dict.fromkeys(_TALLIES, range(MOST_TALLIED + 1)) | dict.fromkeys(_AMOUNTS, range(1000))


class GalacticaForm(SheetForm[Rulebook, Sheet]):
    rulebook = Rulebook
    sheet = Sheet

    def vocabulary(self, book: Rulebook) -> Vocabulary:
        return vocabulary(book)

    def build(self, book: Rulebook, found: Sequence[Found], account: Account) -> Sheet:
        sheet = Sheet.model_validate(figures.read_totals(found, account, LABELS, _LIMITS))
        _read_attributes(book, sheet, found, account)
        sheet.skills = read_skills(book, about(found, Topic.SKILL, Topic.SPECIALTY), account)
        sheet.traits = reading_items.read_traits(book, about(found, Topic.TRAIT), account)
        sheet.gear = reading_items.read_gear(book, about(found, Topic.GEAR), account)
        if not _read_fields(book, sheet, found, account):
            _read_level_in_title(book, sheet, found, account)
        for figure in about(found, Topic.FIGURE):
            _check_stated(sheet, figure, account)
        return sheet

    def check(self, book: Rulebook, sheet: Sheet, *, npc: bool) -> Report:
        return creation.check_sheet(book, sheet, npc=npc)

    def layout(self, book: Rulebook, sheet: Sheet) -> Layout:
        return layout(book, sheet)


def _read_attributes(
    book: Rulebook, sheet: Sheet, found: Sequence[Found], account: Account
) -> None:
    dice = {}
    for item in about(found, Topic.ATTRIBUTE):
        name = book.attributes.name_of(str(item.id))
        die = step_of(item, name, account)
        if die and account.read_once((Topic.ATTRIBUTE, item.id), item, name, str(die)):
            dice[item.id] = die
        account.keep_remark(item)
    sheet.attributes = {attribute: dice[attribute] for attribute in ATTRIBUTES if attribute in dice}


def _read_fields(book: Rulebook, sheet: Sheet, found: Sequence[Found], account: Account) -> bool:
    """Returns whether the level is among them."""
    has_level = False
    for item in about(found, Topic.FIELD):
        if item.id == "machine" and fold(item.name) in ("si", "yes", "no"):
            sheet.machine = fold(item.name) != "no"
            account.read(item, LABELS["machine"], item.name)
            continue
        level = _level_named(book, item) if item.id in ("level", "rank") else None
        if level is None:
            account.keep(item, f"{item.label}: {item.name}")
        elif account.read_once("level", item, LABELS["level"], book.levels.name_of(level)):
            sheet.level, has_level = level, True
    return has_level


def _level_named(book: Rulebook, item: Found) -> str | None:
    """A "Rango" is a level only if it names one: it is more often a military rank."""
    spelt = {spelling: row for row in book.levels for spelling in row.spellings}
    words = f" {fold(item.name)} "
    within = [spelling for spelling in spelt if f" {fold(spelling)} " in words]
    meant = max(within, key=len, default=None) or nearest(item.name, spelt, cutoff=0.85)
    return spelt[meant].id if meant else item.name if item.id == "level" else None


def _read_level_in_title(
    book: Rulebook, sheet: Sheet, found: Sequence[Found], account: Account
) -> None:
    """A "veterano" in a title may be only colour, so it counts if the points bear it out."""
    spent, budget = creation.spent(book, sheet), creation.budget(book, sheet)
    named = [item for item in about(found, Topic.CHOICE) if item.id != sheet.level]
    if named and (spent.attributes > budget.attributes or spent.skills > budget.skills):
        sheet.level = str(named[0].id)
        level = book.levels.name_of(sheet.level)
        account.read(named[0], LABELS["level"], level)
        account.assume(named[0], LABELS["level"], level)


def _check_stated(sheet: Sheet, figure: Found, account: Account) -> None:
    if figure.id == "life":
        account.compare(figure, LABELS["life"], life(sheet))
    elif figure.id == "move" and any(
        rating.unit in ("ft", "feet", "pies") for rating in figure.ratings
    ):
        account.keep(figure, f"{figure.name}: {figure.ratings[0].text} {figure.ratings[0].unit}")
    elif figure.id == "move":
        account.compare(figure, LABELS["move"], move(sheet))
    elif figure.id in POOLS:
        _check_pool(figure, [sheet.die(attribute) for attribute in POOLS[figure.id]], account)
    elif figure.id == "innate_defense":
        account.read(figure, msg("sheets.galactica.innate_defense"), str(sheet.die("agility")))
    if figure.id == "life_left" or (figure.id == "life" and figure.out_of):
        _read_life_left(sheet, figure, account)


def _read_life_left(sheet: Sheet, figure: Found, account: Account) -> None:
    left, whole = figure.out_of or (next(iter(figure.numbers), 0), life(sheet))
    has_harm = sheet.wounds or sheet.stun
    if figure.id == "life_left":
        account.read(figure, LABELS["life"])
        if left > whole or (figure.numbers and left <= 0 and not has_harm):
            account.give_up(figure)
    # "0/12" is as likely to be an empty damage track as a dying character.
    if left > 0 and 0 < whole - left <= MOST_TALLIED and not has_harm:
        sheet.wounds = whole - left
        account.assume(figure, LABELS["wounds"], sheet.wounds)


def _check_pool(figure: Found, dice: list[Step], account: Account) -> None:
    name = LABELS[str(figure.id)]
    account.read(figure, name)
    sizes = [rating.size for rating in figure.dice for _ in range(rating.dice)]
    doubled = any(rating.after == "x" or rating.size == 2 for rating in figure.ratings)
    sizes *= 2 if len(sizes) == 1 and doubled else 1
    # Any dice after the first two are traits'. "d12+d4" may be one step or two dice.
    total = sum(die.size for die in dice)
    if sizes and total not in (sum(sizes[:2]), sum(sizes[:3]), sizes[0]):
        stated = "+".join(rating.text for rating in figure.dice)
        account.misstated(figure, name, stated, " + ".join(map(str, dice)))


FORM = GalacticaForm()
