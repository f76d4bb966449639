"""What Orión adds to the pages for people: their sheet, their moves and their forms."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from fastapi import APIRouter

from tirada.games.orion.character import Person
from tirada.table.picture import Picture
from tirada.web.forms import CommandForm
from tirada.web.links import Offer
from tirada.web.orion import (
    builder,
    check_forms,
    company,
    deed_forms,
    improving,
    loot_form,
    reminders,
    shelf_form,
    shop,
)
from tirada.web.orion.moves import offer, quick_attacks, turn_moves
from tirada.web.orion.sheet import sheet_view
from tirada.web.screens import Screens

_router = APIRouter()
for _pages in (builder, shop, improving):
    _router.include_router(_pages.router)


def _of_a_person(view: Callable[[CommandForm, Person], Any]) -> Callable[[CommandForm], Any]:
    """With nobody to roll there is no view, and the template gives the generated form."""

    def prepare(form: CommandForm) -> Any:
        person = company.known_person(form.picture, form.actor)
        return view(form, person) if person else None

    return prepare


class PeopleScreens(Screens):
    router = _router

    forms: Mapping[str, Callable[[CommandForm], Any]] = {
        "roll_check": _of_a_person(check_forms.check),
        "roll_opposed": _of_a_person(check_forms.opposed_roll),
        "roll_combined": _of_a_person(check_forms.combined_roll),
        "request_roll": check_forms.request_roll,
        "attack": _of_a_person(deed_forms.attack),
        "move": _of_a_person(deed_forms.move),
        "heal": _of_a_person(deed_forms.heal),
        "stop_bleeding": _of_a_person(deed_forms.stop_bleeding),
        "use_power": _of_a_person(deed_forms.use_power),
        "loot": loot_form.loot,
        "add_from_shelf": shelf_form.add_from_shelf,
        "pay": lambda form: None,
        "gain_item": lambda form: None,
        "set_goals": lambda form: company.known_character(form.picture, form.actor),
    }

    directing: Mapping[str, Sequence[str]] = {
        "web.orion.tools_rolls": ("request_roll", "set_distance"),
        "web.orion.tools_wounds": ("deal_damage", "restore_life", "decide_death"),
        "web.orion.tools_mooks": ("add_mooks", "split_mooks", "merge_mooks"),
        "web.orion.tools_story": ("advance_time", "grant_credits", "gain_item", "close_chapter"),
    }

    def sheet(self, picture: Picture, actor_id: str) -> Any:
        person = company.known_person(picture, actor_id)
        return sheet_view(picture, person) if person else None

    def moves(self, picture: Picture, actor_id: str) -> list[Offer]:
        person = company.known_person(picture, actor_id)
        return turn_moves(picture, person) if person else [offer(picture, "attack")]

    def quick_attacks(self, picture: Picture, actor_id: str) -> list[Offer]:
        person = company.known_person(picture, actor_id)
        return quick_attacks(picture, person) if person else []

    def idle_orders(self, picture: Picture, actor_id: str) -> set[str]:
        """Those about Puntos Héroe, for whoever will never have one."""
        own = company.known_character(picture, actor_id)
        if own and (not own.npc or own.hero_points(company.book_of(picture))):
            return set()
        return {"orders.hero_for_success", "orders.hero_for_damage", "orders.hero_reserve"}

    def reminders(self, picture: Picture) -> list[Offer]:
        return [*reminders.vigil(picture), *reminders.money_due(picture)]

    def urgencies(self, picture: Picture) -> list[Offer]:
        return list(reminders.calls_for_a_doctor(picture))
