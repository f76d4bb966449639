"""Damage and healing by the Director's word, with no roll."""

from typing import Annotated, Literal

from pydantic import Field

from tirada.engine.actions.action import Action, step
from tirada.engine.actions.commands import Command, Count, Reason
from tirada.errors import BadInput
from tirada.games.galactica.health import hits
from tirada.games.galactica.health.conditions import mend
from tirada.games.galactica.health.hits import Hit
from tirada.games.galactica.play.characters import GalacticaPlay, Subjects, character, unit_of
from tirada.games.galactica.rules.attacks import hit_damage
from tirada.games.galactica.rules.damage import Harm
from tirada.games.galactica.rules.ladder import DamageKind
from tirada.text import Who, msg


class DealDamage(Command, labels="galactica"):
    """Hurt somebody without an attack: a fall, a fire, a hull breach."""

    kind: Literal["deal_damage"] = "deal_damage"
    subjects: Subjects
    amount: Annotated[int, Field(ge=1, le=999)]
    damage_kind: Literal["basic", "wounds", "stun"] = "basic"
    armor_counts: bool = False
    allow_plot_points: bool = Field(True, description="Puntos de Trama may be spent against it.")
    reason: Reason

    def run(self, play: GalacticaPlay) -> None:
        dealt = hit_damage(0, DamageKind[self.damage_kind.upper()], self.amount)
        landed = []
        for subject in self.subjects:
            play.tell(msg("galactica.lines.hurt", actor=Who(subject), reason=self.reason))
            landed.append(Hit(target=subject, payer=unit_of(play, subject).mind.id, damage=dealt))
        if self.armor_counts:
            hits.apply_armor(play, landed)
        if self.allow_plot_points:
            play.start(Hurting(landed=landed))
        else:
            hits.land(play, landed)


class Hurting(Action):
    kind = "damage"

    landed: list[Hit]

    @step
    def targets_buy_off_damage(self, play: GalacticaPlay) -> None:
        hits.offer_points(play, self.landed)

    @step
    def mark_damage(self, play: GalacticaPlay) -> None:
        hits.land(play, self.landed)


class RestoreLife(Command, labels="galactica"):
    """Take stun, wounds or shock off somebody, or repair a craft."""

    kind: Literal["restore_life"] = "restore_life"
    subjects: Subjects
    stun: Count = 0
    wounds: Count = 0
    shock: Count = 0
    reason: Reason

    def run(self, play: GalacticaPlay) -> None:
        if not (self.stun or self.wounds or self.shock):
            raise BadInput("galactica.errors.nothing_to_heal")
        for subject in self.subjects:
            play.tell(msg("galactica.lines.healed", actor=Who(subject), reason=self.reason))
            mend(play, character(play, subject), Harm(self.stun, self.wounds, self.shock))
