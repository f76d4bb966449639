"""A sheet as the builder's flat fields, and back again.

Lists are numbered rows: `gear.2.name`. A row keeps its number while the page is open, so that
removing one never moves another under the person's fingers.
"""

import re
from collections.abc import Iterable
from typing import Any

from tirada.engine.actions.validation import validated
from tirada.errors import BadInput
from tirada.games.galactica.rules.ladder import Step, WeaponDice
from tirada.games.galactica.rules.rulebook import ATTRIBUTES, Rulebook
from tirada.games.galactica.sheets.sheet import Item, Sheet, Skill
from tirada.text import Message, Voice, msg
from tirada.web.forms.fields import write_form

_ROW = re.compile(r"([0-9]{1,4})\.")


class Fields(dict[str, str]):
    def __missing__(self, name: str) -> str:
        return ""

    def _numbers(self, of: str) -> list[int]:
        found = (_ROW.match(name, len(of) + 1) for name in self if name.startswith(f"{of}."))
        return sorted({int(match[1]) for match in found if match})

    def rows(self, of: str) -> list[str]:
        """Without those that were removed, or a last one that is still empty."""
        rows, new = [f"{of}.{number}" for number in self._numbers(of)], self.new_row(of)
        return [row for row in rows if row != new and not self[f"{row}.remove"]]

    def new_row(self, of: str) -> str:
        """Never a removed row's number, whose fields would fill it in."""
        last = max(self._numbers(of), default=-1)
        is_used = any(self[f"{of}.{last}.{name}"].strip() for name in ("id", "name", "remove"))
        return f"{of}.{last + 1 if is_used or last < 0 else last}"

    def add_traits(self, book: Rulebook, ids: Iterable[str]) -> None:
        """Each at its least die."""
        start = max(self._numbers("traits"), default=-1) + 1
        for number, row in enumerate(filter(None, map(book.traits.get, ids)), start):
            self[f"traits.{number}.id"] = row.id
            self[f"traits.{number}.die"] = str(min(row.dice))


def fields_of(book: Rulebook, sheet: Sheet, voice: Voice) -> Fields:
    """With a row for every skill of the game, in the reader's alphabetical order."""
    sheet = sheet.model_copy(deep=True)
    skills = [*sheet.skills, *(Skill(id=row.id) for row in book.skills if not sheet.skill(row.id))]
    sheet.skills = sorted(skills, key=lambda skill: voice.sort_key(book.skills.name_of(skill.id)))
    for skill in sheet.skills:
        for specialty in skill.specialties:
            specialty.name = voice.say(book.specialty_name(skill.id, specialty.name))
    for item in sheet.gear:
        if row := book.weapons.get(item.name) or book.armors.get(item.name):
            item.name = voice.say(row.term)
    return Fields({k: str(v) for k, v in write_form(sheet.model_dump(mode="json")).items()})


def sheet_from(fields: Fields, before: Sheet, step: str) -> tuple[Sheet, list[Message]]:
    """What the step doesn't show stays as it was. Also gives what couldn't be read."""
    unread: list[Message] = []
    shown: dict[str, Any]
    if step == "attributes":
        shown = {"attributes": {a: die for a in ATTRIBUTES if (die := fields[f"attributes.{a}"])}}
    elif step == "skills":
        skills = [_skill(fields, row) for row in fields.rows("skills")]
        places = {skill.id: place for place, skill in enumerate(before.skills)}
        skills.sort(key=lambda skill: places.get(skill["id"], len(places)))
        shown = {"skills": [skill for skill in skills if skill["die"] or skill["specialties"]]}
    elif step == "gear":
        shown = {"gear": [_item(fields, row, unread) for row in _named(fields, "gear")]}
    elif step == "story":
        shown = {
            "name": fields["name"].strip(),
            "notes": fields["description"].replace("\r\n", "\n"),
        }
    else:
        shown = {"traits": [_trait(fields, row) for row in fields.rows("traits")]}
    return validated(Sheet, before.model_dump(mode="json") | shown), unread


def _named(fields: Fields, of: str) -> list[str]:
    return [row for row in fields.rows(of) if fields[f"{row}.name"].strip()]


def _skill(fields: Fields, row: str) -> dict[str, Any]:
    specialties = [
        {"name": fields[f"{own}.name"].strip(), "die": fields[f"{own}.die"] or str(Step.D8)}
        for own in _named(fields, f"{row}.specialties")
    ]
    die = fields[f"{row}.die"] or None
    return {"id": fields[f"{row}.id"], "die": die, "specialties": specialties}


def _trait(fields: Fields, row: str) -> dict[str, Any]:
    trait = {name: fields[f"{row}.{name}"].strip() for name in ("id", "die", "subject")}
    return trait | {"kind": fields[f"{row}.kind"] or None}


def _item(fields: Fields, row: str, unread: list[Message]) -> dict[str, Any]:
    """A die or a number that is half typed must not stop the rest from being kept."""
    name = fields[f"{row}.name"].strip()
    item: dict[str, Any] = {"name": name, "equipped": fields[f"{row}.equipped"].lower() != "false"}
    if typed := fields[f"{row}.damage"].strip():
        try:
            item["damage"] = str(WeaponDice.parse(typed))
        except BadInput as error:
            unread.append(error.message)
    for number in ("armor", "quantity"):
        if typed := fields[f"{row}.{number}"].strip():
            try:
                validated(Item, {"name": name, number: typed})
                item[number] = typed
            except BadInput:
                unread.append(msg(f"web.galactica_builder.bad_{number}", item=name))
    return item
