"""What damage leaves on somebody: stun, wounds and shock."""

from typing import NamedTuple

from tirada.games.galactica.rules.ladder import Step, WeaponDice
from tirada.games.galactica.rules.pools import PoolDie
from tirada.games.galactica.rules.rulebook import Settings
from tirada.text import Value

WOUND_PENALTY_STEPS = 2


class Damage(NamedTuple):
    stun: int = 0
    wounds: int = 0

    @property
    def points(self) -> int:
        return self.stun + self.wounds


class Harm(NamedTuple):
    """The damage that somebody carries."""

    stun: int = 0
    wounds: int = 0
    shock: int = 0


def weapon_pool(weapon: WeaponDice | None, source: Value | None = None) -> list[PoolDie]:
    return [PoolDie(weapon.step, source, "weapon")] * weapon.number if weapon else []


def after_damage(
    harm: Harm, damage: Damage, life: int, settings: Settings, *, machine: bool = False
) -> Harm:
    """Stun that is taken while unconscious is shock. A machine takes none."""
    stun = 0 if machine else damage.stun
    if is_unconscious(harm, life, settings):
        return Harm(harm.stun, harm.wounds + damage.wounds, harm.shock + stun)
    return Harm(harm.stun + stun, harm.wounds + damage.wounds, harm.shock)


def is_unconscious(harm: Harm, life: int, settings: Settings) -> bool:
    if settings.knockout == "total":
        return harm.stun + harm.wounds >= life
    return harm.stun > life


def is_in_coma(harm: Harm, life: int) -> bool:
    return harm.shock > life


def is_dying(harm: Harm, life: int) -> bool:
    return harm.wounds > life


def is_out(harm: Harm, life: int, settings: Settings) -> bool:
    return is_unconscious(harm, life, settings) or is_in_coma(harm, life) or is_dying(harm, life)


def is_hampered(wounds: int, life: int, settings: Settings) -> bool:
    """Whether the wound penalty applies."""
    return settings.wound_penalty and 2 * wounds >= life


def hampered(attribute: Step) -> Step:
    return attribute.down(WOUND_PENALTY_STEPS) or Step.D2
