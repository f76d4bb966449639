"""Rows and weapons in a few words, the same on the sheet, in forms, the shop and the builder."""

from tirada.engine.rulebook.book import Row
from tirada.games.orion.rules.rulebook import Armor, Rulebook, Ware, Weapon
from tirada.games.orion.sheets.derived import Arm
from tirada.text import Voice


def about(t: Voice, row: Row | None) -> str:
    return str(getattr(row.about, t.language)) if row and row.about else ""


def arm_figures(t: Voice, arm: Arm) -> str:
    parts = [
        t("web.orion.damage", damage=arm.damage),
        t("web.orion.range", metres=arm.range) if arm.range else "",
        t("web.orion.blast", metres=arm.blast) if arm.blast else "",
    ]
    return " · ".join(filter(None, parts))


def ware_figures(t: Voice, book: Rulebook, row: Ware | None) -> str:
    if isinstance(row, Armor):
        return t("web.orion.defense", defense=row.defense)
    if not isinstance(row, Weapon):
        return ""
    span = f"{row.range}–{row.range_up_to}" if row.range_up_to else row.range
    parts = [
        t("web.orion.damage", damage=row.damage),
        t("web.orion.range", metres=span) if row.range else "",
        t("web.orion.range_by_strong", metres=row.range_per_strong) if row.range_per_strong else "",
        t.say(book.attributes.name_of(row.attribute)),
    ]
    return " · ".join(filter(None, parts))
