"""What waits for the Director's word: the dying, and starting money."""

from collections.abc import Iterator

from tirada.table.picture import Picture
from tirada.web.links import Offer
from tirada.web.orion import company
from tirada.web.orion.purse import starting_money


def vigil(picture: Picture) -> Iterator[Offer]:
    """In a fight the dying count runs by itself; after it, only the Director moves it."""
    t, fallen = picture.voice, [each for each in company.in_play(picture) if each.out]
    for each in filter(None, (company.known_character(picture, actor.id) for actor in fallen)):
        if each.fate == "overdue":
            label = t("web.orion.vigil_ruling", name=each.name)
            yield Offer("decide_death", label, "skull", {"subject": each.id})
        elif each.fate == "dying" and not company.fight_of(picture, each.id):
            label = t("web.orion.vigil_count", name=each.name, count=each.rounds_left)
            yield Offer("pass_rounds", label, "hourglass")


def money_due(picture: Picture) -> Iterator[Offer]:
    """A sheet that came empty gets what it would have had in the builder."""
    for actor in company.in_play(picture):
        owner = company.known_character(picture, actor.id)
        if owner and owner.starting_money_due:
            rolled = starting_money(picture, actor.player or actor.id, besides=actor.id)
            label = picture.voice("web.orion.hand_over_money", name=actor.name, rolled=rolled)
            fields = {"subject": actor.id, "amount": rolled}
            yield Offer("grant_starting_money", label, "coins", fields, at_once=True)
