"""What the games' sheet forms have in common: running totals, and how gear is counted."""

import re
from collections.abc import Iterable, Mapping

from tirada.engine.sheets.found import Account, Found, about
from tirada.engine.sheets.layout import Item
from tirada.engine.sheets.vocabulary import Topic, names
from tirada.text import Value, msg
from tirada.text.names import fold

EXPERIENCE = tuple(
    names(
        Topic.FIGURE,
        experience="experiencia, puntos de experiencia, experiencia disponible, px, xp, exp, pex,"
        " experiencia sin gastar, px disponibles, px sin gastar, experience, experience points,"
        " unspent experience, unspent xp, advancement points, advancement",
        experience_spent="experiencia gastada, puntos de experiencia gastados, px gastados,"
        " xp gastados, exp gastada, experiencia invertida, experience spent, spent experience,"
        " xp spent, spent xp, advancement points spent",
        experience_earned="experiencia total, experiencia ganada, px totales, px ganados, xp total,"
        " total experience, total xp, experience earned",
    )
)

_SPENT = re.compile(r"(\d{1,9}) (?:px |xp )?(?:gastad|spent)|(?:gastad\w+|spent) (\d{1,9})")
_EARNED = re.compile(r"ganad|total|earned")
_STOWED = re.compile(
    r"\(?\b(?:sin equipar|guardad[oa]s?|no l[oa] llev[oa] puest[oa]|not equipped|not worn|stowed"
    r"|(?<=\()(?:en la nave|on the ship)(?=\)))\b\)?",
    re.I,
)
_TIMES = re.compile(r"\(?(?<!\w)[x×] ?\d{1,9}\b\)?", re.I)


def read_totals(
    found: Iterable[Found],
    account: Account,
    labels: Mapping[str, Value],
    limits: Mapping[str, range],
) -> dict[str, int]:
    """The figures that `limits` names, such as damage and experience."""
    totals: dict[str, int] = {}

    def read(figure: Found, name: str, number: int) -> None:
        if number not in limits[name]:
            account.give_up(figure)
        elif account.read_once(name, figure, labels[name], number):
            totals[name] = number

    figures = [f for f in about(found, Topic.FIGURE) if f.id in (*limits, "experience_earned")]
    for figure in sorted(figures, key=lambda f: f.id == "experience_earned"):
        numbers, spent = figure.numbers, _spent_in(figure)
        if spent is None:
            account.keep_remark(figure)
        else:
            read(figure, "experience_spent", spent)
            if spent in numbers:
                numbers.remove(spent)
        is_earned = figure.id == "experience_earned" or (
            spent and _EARNED.search(fold(figure.remark))
        )
        if numbers and is_earned:
            read(figure, "experience", numbers[0] - totals.get("experience_spent", 0))
        elif numbers:
            read(figure, str(figure.id), numbers[0])
        elif spent is None:
            account.give_up(figure)
    return totals


def _spent_in(figure: Found) -> int | None:
    """The 6 of "PX: 2 (6 gastados)"."""
    said = _SPENT.search(fold(figure.remark)) if "experience" in str(figure.id) else None
    return int(said[1] or said[2]) if said else None


def totals_as_items(values: Mapping[str, int | None], labels: Mapping[str, Value]) -> list[Item]:
    return [Item(labels[name], value) for name, value in values.items() if value is not None]


def quantity(gear: Found) -> int | None:
    return next((r.size for r in gear.ratings if r.after == "x" and not r.dice), None)


def is_stowed(gear: Found) -> bool:
    return bool(_STOWED.search(gear.remark))


def description(gear: Found) -> str:
    """What is said of a piece of gear besides how many there are and where."""
    return _STOWED.sub("", _TIMES.sub("", gear.remark)).strip(" \t,:;|")


def described(gear: Found) -> str:
    said = description(gear)
    return f"{gear.name}{' ' if said[:1] in '(-' else ': '}{said}" if said else gear.name


def gear_remarks(count: int, *, equipped: bool) -> list[Value]:
    remarks: list[Value] = [msg("sheets.layout.times", count=count)] if count > 1 else []
    return remarks if equipped else [*remarks, msg("sheets.layout.stowed")]
