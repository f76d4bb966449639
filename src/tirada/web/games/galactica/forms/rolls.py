"""What the forms of rolls show: the dice as they stand, what can be added, and the odds."""

from collections.abc import Sequence
from contextlib import suppress

from tirada.caching import cached_property
from tirada.engine.advice.known_world import Seen
from tirada.engine.advice.previews import Preview
from tirada.engine.plane.reach import with_distance
from tirada.errors import Error
from tirada.games.galactica.advice import previews
from tirada.games.galactica.advice.offers import Known, patients, standing_enemies, targets
from tirada.games.galactica.gear.equipment import Weapon
from tirada.games.galactica.play.characters import Character, unit_of
from tirada.games.galactica.rolls import attempts
from tirada.games.galactica.rolls.attempts import Attempt
from tirada.games.galactica.rolls.roll import Roll
from tirada.games.galactica.rules.ladder import Step
from tirada.games.galactica.rules.traits import Toggle
from tirada.table.views.models import ActorView, Choice
from tirada.text import Voice, msg
from tirada.web.forms.command_form import CommandForm

UNHURT = msg("galactica.terms.unhurt")


def first(choices: Sequence[Choice]) -> list[str]:
    return [choice.id for choice in choices[:1]]


def as_choices(actors: Sequence[ActorView | Seen]) -> list[Choice]:
    return [Choice(id=actor.id, label=actor.name) for actor in actors]


def _as_targets(t: Voice, known: Known, actor_id: str, actors: Sequence[Seen]) -> list[Choice]:
    """With what anybody can see of them: how hurt they look, their cover and how far off."""

    def label(actor: Seen) -> str:
        hurt = [actor.looks.condition] if actor.looks.condition != UNHURT else []
        seen = " · ".join([actor.name, *map(t.say, [*hurt, *actor.looks.tags])])
        return t.say(with_distance(seen, known.metres_to(actor_id, actor.id)))

    return [Choice(id=actor.id, label=label(actor)) for actor in actors]


class RollForm:
    """A subclass preselects its own fields."""

    weapon: Weapon | None = None
    graded = True  # a wide margin is an Éxito Extraordinario
    counted_trait = ""  # whose die is in the roll already, and so isn't offered

    def __init__(self, form: CommandForm) -> None:
        self.form, self.reader = form, form.reader
        self.world: Known = self.reader.advice.world()
        self.book = self.world.book
        if form.is_move and form.actor:
            previews.suppose_declared(self.world, form.actor)
        form.preselect(actor=form.actor or None)
        self.others = [each for each in self.world.cast.values() if each.id != form.actor]
        self.preselect()

    def preselect(self) -> None:
        pass

    @cached_property
    def attempt(self) -> Attempt | None:
        if self.form.command and self.form.actor and self.reader.actors.plays(self.form.actor):
            with suppress(Error):
                attempt: Attempt = self.form.command.tried(self.world)
                return attempt
        return None

    @cached_property
    def roller(self) -> Character | None:
        actor = self.world.find(Character, self.form.actor)
        return unit_of(self.world, actor.id).mind if actor else None

    @cached_property
    def roll(self) -> Roll | None:
        return previews.roll_of(self.world, self.form.command) if self.attempt else None

    @cached_property
    def toggles(self) -> list[Toggle]:
        """They stay on the form while it makes no sense, so that their ticks aren't lost."""
        attempt = self.attempt or (self.roller and Attempt(self.roller, "willpower"))
        offered = attempts.on_offer(self.book, attempt, self.form.get("scene")) if attempt else []
        return [toggle for toggle in offered if toggle.trait.id != self.counted_trait]

    @property
    def held(self) -> int:
        return self.roller.sheet.plot_points if self.roller else 0

    @property
    def can_trade_stun(self) -> bool:
        return bool(self.attempt and attempts.stun_on_offer(self.world, self.attempt))

    @property
    def can_maximize(self) -> bool:
        return bool(self.roller and self.roller.sheet.has("sharp_sense", Step.D6))

    @cached_property
    def outlook(self) -> Preview | None:
        found = self.reader.advice.preview(self.form.command) if self.attempt else []
        return next(iter(found), None)


class CheckForm(RollForm):
    def preselect(self) -> None:
        if not self.form.get("attribute"):
            self.form.preselect(skill=first(self.form.field("skill").choices))


class OpposedForm(CheckForm):
    graded = False

    def preselect(self) -> None:
        super().preselect()
        self.opponents = as_choices(sorted(self.others, key=lambda a: (a.out, not a.npc)))
        self.form.preselect(opponent=first(self.opponents))


class AttackForm(RollForm):
    def preselect(self) -> None:
        seen = (self.world, self.form.actor or "")
        enemies = standing_enemies(*seen)
        others = [each for each in targets(*seen) if each not in enemies]
        self.enemies = _as_targets(self.reader.voice, *seen, enemies)
        self.bystanders = _as_targets(self.reader.voice, *seen, others)
        self.form.preselect(target=first(self.enemies))
        at_hand = self.form.field("weapon").choices
        fighter = self.world.fighter(seen[1])
        last = fighter and fighter.last_move.get("weapon")
        self.form.preselect(weapon=first([w for w in at_hand if w.id == last] or at_hand))
        if self.form.declaring:  # somebody quicker may fell the target first
            self.form.preselect(fallback="attack_first")
        if self.attempt:
            self.weapon = self.form.command.weapon_used(self.world)


class FirstAidForm(RollForm):
    def preselect(self) -> None:
        known, healer = self.world, self.form.actor
        self.patients = as_choices(patients(known, healer) or self.others)
        if healer and known.fight_of(healer):
            self.patients = [
                Choice(
                    id=each.id,
                    label=self.reader.voice.say(
                        with_distance(each.label, known.metres_to(healer, each.id))
                    ),
                )
                for each in self.patients
            ]
        self.form.preselect(target=first(self.patients))


class TemperForm(RollForm):
    counted_trait = "out_for_blood"


class WorkForm(RollForm):
    graded = False

    def preselect(self) -> None:
        self.form.preselect(complex_action=first(self.form.field("complex_action").choices))

    @property
    def within_reach(self) -> bool:
        """Whether this roll can finish the job, with any points."""
        cases = self.outlook.cases if self.outlook else []
        return any(odds.success for case in cases for odds in case.by_points.values())
