"""How Orión's sheets are read and written."""

from collections.abc import Sequence

from tirada.engine.rulebook.book import Row, Table
from tirada.engine.sheets import figures
from tirada.engine.sheets.forms import SheetForm
from tirada.engine.sheets.found import Account, Found, about
from tirada.engine.sheets.layout import Layout
from tirada.engine.sheets.sheet import Report
from tirada.engine.sheets.vocabulary import Topic, Vocabulary
from tirada.games.orion.rules.rulebook import Rulebook
from tirada.games.orion.sheets import creation, derived
from tirada.games.orion.sheets.layout import LABELS, layout
from tirada.games.orion.sheets.reading_gear import read_gear
from tirada.games.orion.sheets.reading_skills import read_skills, score_of
from tirada.games.orion.sheets.sheet import MOST_CREDITS, Sheet
from tirada.games.orion.sheets.words import vocabulary
from tirada.text import msg
from tirada.text.names import fold, nearest

_TALLY = range(100_000)
_LIMITS = dict.fromkeys(("damage", "hero_points", "experience", "experience_spent"), _TALLY)
_LIMITS["credits"] = range(-MOST_CREDITS, MOST_CREDITS + 1)
_TABLES = {"race": "races", "profession": "professions"}


class OrionForm(SheetForm[Rulebook, Sheet]):
    rulebook = Rulebook
    sheet = Sheet

    def vocabulary(self, book: Rulebook) -> Vocabulary:
        return vocabulary(book)

    def build(self, book: Rulebook, found: Sequence[Found], account: Account) -> Sheet:
        sheet = Sheet.model_validate(figures.read_totals(found, account, LABELS, _LIMITS))
        _read_fields(book, sheet, found, account)
        _read_title(book, sheet, found, account)
        for item in about(found, Topic.ATTRIBUTE):
            name, score = book.attributes.name_of(str(item.id)), score_of(item, account)
            if score is not None and account.read_once(item.id, item, name, score):
                setattr(sheet, str(item.id), score)
            account.keep_remark(item)
        _fill_in_from_race(book, sheet, found, account)
        sheet.skills = read_skills(book, about(found, Topic.SKILL), account)
        sheet.powers = _read_powers(book, about(found, Topic.POWER), account)
        sheet.gear = [read_gear(book, thing, account) for thing in about(found, Topic.GEAR)]
        for goal in about(found, Topic.GOAL):
            sheet.goals.append(goal.name)
            account.read(goal, msg("sheets.orion.goal"), goal.name)
        for figure in about(found, Topic.FIGURE):
            _check_stated(book, sheet, figure, account)
        return sheet

    def check(self, book: Rulebook, sheet: Sheet, *, npc: bool) -> Report:
        return creation.check_sheet(book, sheet, npc=npc)

    def layout(self, book: Rulebook, sheet: Sheet) -> Layout:
        return layout(book, sheet)


def _read_fields(book: Rulebook, sheet: Sheet, found: Sequence[Found], account: Account) -> None:
    for item in about(found, Topic.FIELD):
        field = str(item.id)
        row = _row_meant(book.table(_TABLES[field]), item, account) if field in _TABLES else None
        if account.read_once(field, item, LABELS[field], row.term if row else item.name):
            setattr(sheet, field, row.id if row else item.name)


def _row_meant(table: Table[Row], item: Found, account: Account) -> Row | None:
    """Also in "Bulrathi (un oso enorme)", whose other words are kept, and in "Bulrahti"."""
    if row := table.match(item.name):
        return row
    spelt = {spelling: row for row in table for spelling in row.spellings}
    words = f"{fold(item.name)} "
    if opening := [spelling for spelling in spelt if words.startswith(f"{fold(spelling)} ")]:
        account.keep(item, f"{item.label}: {item.name}")
        return spelt[max(opening, key=len)]
    if meant := nearest(item.name, spelt, cutoff=0.85):
        account.warn(item, "sheets.reading.misspelt_name", typed=item.name, meant=spelt[meant].term)
        return spelt[meant]
    return None


def _read_title(book: Rulebook, sheet: Sheet, found: Sequence[Found], account: Account) -> None:
    """ "Gorr, marine bulrathi" gives what no field does."""
    for field, table in _TABLES.items():
        for item in about(found, Topic.CHOICE):
            named_in, _, row_id = str(item.id).partition("/")
            if named_in == table and not getattr(sheet, field):
                setattr(sheet, field, row_id)
                account.read(item, LABELS[field], book.table(table)[row_id].term)
                account.assume(item, LABELS[field], book.table(table)[row_id].term)


def _fill_in_from_race(
    book: Rulebook, sheet: Sheet, found: Sequence[Found], account: Account
) -> None:
    race = book.races.get(sheet.race)
    field = next((item for item in about(found, Topic.FIELD) if item.id == "race"), None)
    if race and field and all(item.id == "psychic" for item in about(found, Topic.ATTRIBUTE)):
        sheet.strong, sheet.smart, sheet.quick = race.strong, race.smart, race.quick
        for attribute in ("strong", "smart", "quick"):
            account.assume(field, book.attributes.name_of(attribute), getattr(race, attribute))


def _read_powers(book: Rulebook, found: Sequence[Found], account: Account) -> list[str]:
    powers = []
    for item in found:
        row = book.powers.get(item.id) or book.powers.match(item.name)
        powers.append(row.id if row else item.name)
        account.read(item, msg("sheets.orion.power"), row.term if row else item.name)
        account.keep_remark(item)
    return list(dict.fromkeys(powers))


def _check_stated(book: Rulebook, sheet: Sheet, figure: Found, account: Account) -> None:
    if figure.id == "defense":
        account.compare(figure, LABELS["defense"], derived.defense(book, sheet))
    elif figure.id == "move":
        account.compare(figure, LABELS["move"], derived.move(book, sheet))
    elif figure.id == "life":
        account.compare(figure, LABELS["life"], derived.life(sheet))
    if figure.id == "life_left" or (figure.id == "life" and figure.out_of):
        left, whole = figure.out_of or (next(iter(figure.numbers), -1), derived.life(sheet))
        if left < 0 or whole - left not in _TALLY:
            account.give_up(figure)
        elif left < whole and account.read_once("damage", figure, LABELS["damage"], whole - left):
            sheet.damage = whole - left


FORM = OrionForm()
