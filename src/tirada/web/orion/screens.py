"""What Orión adds to the pages: the screens of its people, and those of their vehicles."""

from typing import Any

from fastapi import APIRouter

from tirada.games.orion.voyages.vehicle import Vehicle
from tirada.table.picture import Picture
from tirada.web.links import Offer, Tab
from tirada.web.orion.people import PeopleScreens
from tirada.web.orion.voyages import forms, pages, stations
from tirada.web.orion.voyages.deck import BRIDGE, Deck

DIRECTING = {
    "web.voyages.ships": (
        *("launch_ship", "assign_crew", "dismiss_crew", "place_ship"),
        *("let_days_pass", "grant_ship_credits", "change_cargo", "set_fault"),
    ),
    "web.voyages.sector": ("generate_sector", "add_planet", "edit_planet", "remove_planet"),
}


class OrionScreens(PeopleScreens):
    def __init__(self) -> None:
        self.router = APIRouter()
        self.router.include_router(PeopleScreens.router)
        self.router.include_router(pages.router)
        self.forms = {**PeopleScreens.forms, **forms.FORMS, **stations.FORMS}
        self.directing = {**PeopleScreens.directing, **DIRECTING}

    def sheet(self, picture: Picture, actor_id: str) -> Any:
        if isinstance(picture.known(actor_id), Vehicle):
            return Deck(picture, actor_id)
        return super().sheet(picture, actor_id)

    def moves(self, picture: Picture, actor_id: str) -> list[Offer]:
        ship = stations.fought_from(picture, actor_id)
        if ship is None:
            return super().moves(picture, actor_id)
        own = [] if ship.id == actor_id else super().moves(picture, actor_id)
        return stations.moves(picture, ship, actor_id, own)

    def quick_attacks(self, picture: Picture, actor_id: str) -> list[Offer]:
        aboard = stations.fought_from(picture, actor_id)
        return [] if aboard else super().quick_attacks(picture, actor_id)

    def reminders(self, picture: Picture) -> list[Offer]:
        ships = [each for each in Deck(picture).ships if each.days_ahead]
        return super().reminders(picture) + [
            Offer(
                "let_days_pass",
                picture.voice("web.voyages.let_pass_for", count=ship.days_ahead, ship=ship.name),
                "hourglass",
                {"ship": ship.id},
            )
            for ship in ships
        ]

    def tabs(self, picture: Picture) -> list[Tab]:
        return [*super().tabs(picture), Tab(BRIDGE, picture.voice("web.voyages.ship"), "rocket")]


SCREENS = OrionScreens()
