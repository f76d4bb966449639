"""The starting money of a character who is still being built."""

from collections.abc import Iterator
from random import Random

from tirada.games.orion.creation import CREDITS_PER_PIP
from tirada.table.picture import Picture
from tirada.web.links import Offer
from tirada.web.orion.company import in_play, known_character


def starting_money(picture: Picture, member_id: str, besides: str = "") -> int:
    """1d6 × 100, thrown once for each character that a member brings into play.

    The die is seeded by ids that nobody chooses, so throwing a draft away doesn't roll it again.
    """
    retired = [picture.actor(each.id) for each in picture.choices("retired")]
    others = (actor for actor in (*in_play(picture), *retired) if actor.id != besides)
    earlier = sum(actor.player == member_id for actor in others)
    return Random(f"{picture.heading.id}:{member_id}:{earlier}").randint(1, 6) * CREDITS_PER_PIP


def money_due(picture: Picture) -> Iterator[Offer]:
    """A sheet that came empty gets what it would have had in the builder."""
    for actor in in_play(picture):
        owner = known_character(picture, actor.id)
        if owner and owner.starting_money_due:
            rolled = starting_money(picture, actor.player or actor.id, besides=actor.id)
            label = picture.voice("web.orion.hand_over_money", name=actor.name, rolled=rolled)
            fields = {"subject": actor.id, "amount": rolled}
            yield Offer("grant_starting_money", label, "coins", fields, at_once=True)
