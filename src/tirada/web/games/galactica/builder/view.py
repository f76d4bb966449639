"""What the builder shows around its fields: their rows, and the dice that each may take."""

from collections.abc import Iterable

from tirada.games.galactica.gear import equipment
from tirada.games.galactica.rules.ladder import LADDER, Step
from tirada.games.galactica.rules.rulebook import Rulebook, SkillRow, TraitRow
from tirada.games.galactica.sheets import creation
from tirada.games.galactica.sheets.sheet import Item, Sheet
from tirada.text import Value, Voice
from tirada.web.games.galactica.builder.fields import Fields


def _dice(allowed: Iterable[Step], held: str) -> list[str]:
    """A die that a pasted sheet holds is on offer even if it breaks the rules."""
    names = {*map(str, allowed), held}
    return [str(step) for step in LADDER if str(step) in names]


class BuilderView:
    def __init__(self, book: Rulebook, fields: Fields, sheet: Sheet) -> None:
        self.book, self.fields, self._sheet = book, fields, sheet
        self._highest = creation.highest_die(book, sheet)
        self.disadvantages = creation.spent(book, sheet).disadvantages
        self.most_disadvantages = creation.MOST_TRAIT_POINTS

    def learnt(self, voice: Voice) -> list[str]:
        """Every skill and specialty with its die, since the list shows only a page of them."""
        found = []
        for skill in self._sheet.skills:
            found.append(f"{voice.say(self.book.skills.name_of(skill.id))} {skill.die or '—'}")
            for each in skill.specialties:
                found.append(
                    f"{voice.say(self.book.specialty_name(skill.id, each.name))} {each.die}"
                )
        return found

    def traits(self, voice: Voice) -> list[str]:
        return [f"{voice.say(self.book.traits.name_of(t.id))} {t.die}" for t in self._sheet.traits]

    def specialties(self, row: str, voice: Voice) -> str:
        """So that searching for "Viper" finds Pilotaje."""
        own = [self.fields[f"{each}.name"] for each in self.fields.rows(f"{row}.specialties")]
        suggested = self.book.suggested(self.fields[f"{row}.id"])
        return " ".join([*own, *(voice.say(each.term) for each in suggested)])

    def _up_from(self, least: Step, held: str) -> list[str]:
        return _dice((step for step in LADDER if least <= step <= self._highest), held)

    def attribute_dice(self, held: str) -> list[str]:
        return self._up_from(Step.D4, held)

    def specialty_dice(self, held: str) -> list[str]:
        return self._up_from(Step.D8, held)

    def skill_dice(self, held: str) -> list[str]:
        return _dice((step for step in LADDER if step <= creation.HIGHEST_GENERAL), held)

    def skill(self, row: str) -> SkillRow | None:
        return self.book.skills.recall(self.fields[f"{row}.id"])

    def trait(self, row: str) -> TraitRow | None:
        return self.book.traits.recall(self.fields[f"{row}.id"])

    def trait_dice(self, row: str) -> list[str]:
        listed = self.trait(row)
        return _dice(listed.dice if listed else LADDER, self.fields[f"{row}.die"])

    def trait_rows(self, kind: str) -> list[str]:
        return [row for row in self.fields.rows("traits") if self._kind(row) == kind]

    def _kind(self, row: str) -> str:
        listed = self.trait(row)
        return listed.kind if listed else self.fields[f"{row}.kind"] or "advantage"

    def listed_traits(self, kind: str, voice: Voice) -> list[TraitRow]:
        rows = [row for row in self.book.traits if row.kind == kind]
        return sorted(rows, key=lambda row: voice.sort_key(row.term))

    def can_add(self, trait: TraitRow) -> bool:
        return trait.subject or not self._sheet.has(trait.id)

    def usual_damage(self, row: str) -> Value:
        weapon = equipment.as_weapon(self.book, Item(name=self.fields[f"{row}.name"]))
        return weapon.damage.label if weapon and weapon.damage else ""

    def usual_armor(self, row: str) -> Value:
        return equipment.armor_value(self.book, Item(name=self.fields[f"{row}.name"])) or ""
