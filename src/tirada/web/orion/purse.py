"""The starting money of a character who is still being built."""

from random import Random

from tirada.games.orion.creation import CREDITS_PER_PIP
from tirada.table.picture import Picture
from tirada.web.orion.company import in_play


def starting_money(picture: Picture, member_id: str, besides: str = "") -> int:
    """1d6 × 100, thrown once for each character that a member brings into play.

    The die is seeded by ids that nobody chooses, so throwing a draft away doesn't roll it again.
    """
    retired = [picture.actor(each.id) for each in picture.choices("retired")]
    others = (actor for actor in (*in_play(picture), *retired) if actor.id != besides)
    earlier = sum(actor.player == member_id for actor in others)
    return Random(f"{picture.heading.id}:{member_id}:{earlier}").randint(1, 6) * CREDITS_PER_PIP
