"""What waits for somebody's word beside the scene: the dying, and starting money."""

from collections.abc import Iterator

from tirada.games.orion import derived, healing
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
        elif each.fate == "dying":
            fighting = picture.fight_of(each.id)
            if not fighting:
                label = t("web.orion.vigil_count", name=each.name, count=each.rounds_left)
                yield Offer("pass_rounds", label, "hourglass")
            if not fighting or company.hours_until_treatable(picture, each.id):
                label = t("web.orion.vigil_spare", name=each.name)
                mercy = {"subject": each.id, "ruling": "spared"}
                yield Offer("decide_death", label, "heart-pulse", mercy)


def calls_for_a_doctor(picture: Picture) -> Iterator[Offer]:
    """Out of a fight nobody has a turn, so nothing else asks a player to treat the dying."""
    patients = company.treatable(picture, "dying")
    book, own = company.book_of(picture), picture.playable if patients else []
    doctors = [
        each
        for each in filter(None, (company.known_character(picture, mine.id) for mine in own))
        if derived.may_attempt(book, each.sheet, healing.MEDICINE)
        if not (each.is_down or picture.fight_of(each.id))
    ]
    for patient in patients if doctors else []:
        label = picture.voice("web.orion.vigil_heal", name=patient.name)
        yield Offer("heal", label, "heart-pulse", {"actor": doctors[0].id, "target": patient.id})


def money_due(picture: Picture) -> Iterator[Offer]:
    """A sheet that came empty gets what it would have had in the builder."""
    for actor in company.in_play(picture):
        owner = company.known_character(picture, actor.id)
        if owner and owner.starting_money_due:
            rolled = starting_money(picture, actor.player or actor.id, besides=actor.id)
            label = picture.voice("web.orion.hand_over_money", name=actor.name, rolled=rolled)
            fields = {"subject": actor.id, "amount": rolled}
            yield Offer("grant_starting_money", label, "coins", fields, at_once=True)
