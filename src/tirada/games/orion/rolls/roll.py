"""A roll at the table: its labelled modifiers, its card, and the Punto Héroe that can save it."""

from collections.abc import Sequence
from typing import Any

from tirada.dice.sources import Die
from tirada.engine.actions.action import Frame, step
from tirada.engine.actions.commands import ActorId
from tirada.engine.actions.play import Play
from tirada.engine.actions.questions import Option, Question
from tirada.engine.actions.second_chances import Amendable, Chance
from tirada.engine.state.actors import Actor
from tirada.engine.state.audience import EVERYONE, Audience
from tirada.engine.state.documents import Part
from tirada.engine.state.facts import Card, CardDie, Modifier, Target, Tone, Verdict
from tirada.engine.state.world import World
from tirada.games.orion.play.character import Character, Person
from tirada.games.orion.play.orders import Orders
from tirada.games.orion.rolls import hero_points
from tirada.games.orion.rolls.hero_points import HeroChoice
from tirada.games.orion.rules import attacks
from tirada.games.orion.rules.checks import Check, Outcome, roll_check
from tirada.games.orion.sheets import derived
from tirada.text import Message, Value, msg

PREPARATION_BONUS = 1
_LOW_FACE = 3  # or less: below the average

TONES: dict[Outcome, Tone] = {
    Outcome.CRITICAL: "great",
    Outcome.SUCCESS: "good",
    Outcome.GRAZE: "neutral",
    Outcome.OPEN: "neutral",
    Outcome.FAILURE: "bad",
    Outcome.FUMBLE: "awful",
}


def outcome_name(outcome: Outcome, *, attack: bool = False) -> Message:
    return msg(f"orion.outcomes.{'attack_' if attack else ''}{outcome}")


def take_what_is_due(roller: Actor) -> list[Modifier]:
    """The Director's modifiers and Preparación, which a roll uses up."""
    due = roller.take_modifiers()
    if isinstance(roller, Person) and roller.preparation == "complete":
        roller.preparation = "none"
        due.append(Modifier(value=PREPARATION_BONUS, source=msg("orion.terms.preparation")))
    return due


def roll_amount(
    play: Play[Any],
    actor: Actor,
    title: Message,
    modifiers: Sequence[Modifier] = (),
    sides: int = 6,
) -> int:
    """One die and its card, with no target: it neither fumbles nor scores a critical."""
    die = play.dice(actor, title.code).roll(sides)
    total, dice = die.face + derived.total(modifiers), [CardDie(die=die)]
    play.show(Card(roller=actor.id, title=title, dice=dice, modifiers=[*modifiers], total=total))
    return total


class Roll(Part):
    """One actor's roll, as an action remembers it. The roller need not have a sheet."""

    roller: ActorId
    title: Value
    modifiers: list[Modifier]
    target: int | None = None
    target_label: Value | None = None
    target_audience: Audience = EVERYONE  # who may know what the roll is up against
    hero_point: HeroChoice = "by_orders"
    attack: bool = False  # a 6 grazes
    one_fails: bool = False
    automatic: bool = False  # the rules call for it, and its roller had no say

    die: Die | None = None
    confirming: Die | None = None
    passes: bool | None = None  # said by the Director or a rival's roll, where there is no target
    bought: bool = False

    @property
    def secret(self) -> bool:
        return not self.target_audience.everyone

    @property
    def check(self) -> Check:
        assert self.die, "it hasn't been thrown"
        bonus = derived.total(self.modifiers)
        return Check(self.die, self.confirming, bonus, self.target, self.one_fails)

    @property
    def outcome(self) -> Outcome:
        if self.attack and self.target is not None:
            strike = attacks.bought_strike if self.bought else attacks.strike
            return strike(self.check, self.target, 0).outcome
        rolled = self.check.outcome if self.passes is None else self.check.judged(self.passes)
        return Outcome.SUCCESS if self.bought and not rolled.succeeded else rolled

    @property
    def succeeded(self) -> bool:
        return self.outcome.succeeded

    def throw(self, play: Play[Any], purpose: str, *, confirm_any_six: bool = False) -> None:
        """Roll the dice and show the card."""
        roller = play.actor(self.roller)
        check = roll_check(
            derived.total(self.modifiers),
            self.target,
            play.dice(roller, purpose),
            confirms=play.book.settings.confirms(npc=roller.npc),
            secret=self.secret or confirm_any_six,
        )
        self.die, self.confirming = check.die, check.confirming
        play.show(self.card())

    def make(self, play: Play[Any], purpose: str, *, confirm_any_six: bool = False) -> None:
        """Add what is due, roll and show. `offer_success` follows, in the next step.

        What was kept for the next roll isn't spent on one that is automatic, or that somebody
        else has made behind the roller's back.
        """
        roller = play.actor(self.roller)
        unasked = self.automatic or (play.is_blind(roller.id) and play.task.actor != roller.id)
        due = roller.every_roll if unasked else take_what_is_due(roller)
        self.modifiers = [*self.modifiers, *due]
        self.throw(play, purpose, confirm_any_six=confirm_any_six)

    def card(self) -> Card:
        check, audience = self.check, self.target_audience
        dice = [CardDie(die=check.die)]
        if check.confirming:
            source = msg("orion.terms.confirming_die")
            dice.append(CardDie(die=check.confirming, source=source, added=False))
        target = verdict = None
        if self.target is not None:
            label = self.target_label
            target = Target(value=self.target, label=label, margin=check.margin, audience=audience)
        if self.outcome is not Outcome.OPEN:
            verdict = Verdict(
                message=outcome_name(self.outcome, attack=self.attack),
                tone=TONES[self.outcome],
                audience=EVERYONE if check.fumbled else audience,
            )
        return Card(
            roller=self.roller,
            title=self.title,
            dice=dice,
            modifiers=self.modifiers,
            total=check.total,
            target=target,
            verdict=verdict,
        )


def offer_success(play: Play[Any], *rolls: Roll, stays_open: bool = False) -> None:
    """Let each roller buy success. It asks, so it must be the first thing that its step does.

    A roller who can't see the outcome chooses unseen, and pays even if the roll was enough.
    If it `stays_open` its card makes the offer, and only an order to ask brings a question.
    """
    saveable = [
        roll
        for roll in rolls
        if hero_points.can_spend(play.book, play.actor(roll.roller))
        and not roll.bought
        and (roll.secret or play.is_blind(roll.roller) or not roll.succeeded)
    ]
    asked = [
        (roll, question) for roll in saveable if (question := _question(play, roll, stays_open))
    ]
    answers = play.ask_all([question for _, question in asked])
    buyers: Sequence[Roll] = [roll for roll in saveable if roll.hero_point == "spend"] + [
        roll
        for (roll, _), answer in zip(asked, answers, strict=True)
        if answer.option == hero_points.SPEND
    ]
    for roll in buyers:
        hero_points.spend(play, play.actor(roll.roller), msg("orion.terms.for_success"))
        roll.bought = True


def _question(play: Play[Any], roll: Roll, stays_open: bool) -> Question | None:
    roller = play.get(Character, roll.roller)
    if roll.hero_point == "spend" or play.is_blind(roller.id):
        return None
    order = play.orders(Orders, roller.id).hero_for_success
    if roll.hero_point == "ask_me":
        order = "ask"
    seen_to_fail = roll.check.fumbled or not roll.secret
    spends = {"on_fumble": roll.check.fumbled, "on_failure": seen_to_fail}.get(order, False)
    by_order = spends and hero_points.above_reserve(play, roller)
    looks_bad = seen_to_fail or roll.check.die.face <= _LOW_FACE
    live = order == "ask_live" and play.plays_live(roller) and not (stays_open or roll.automatic)
    if not (by_order or order == "ask" or (live and looks_bad)):
        return None
    key = "orion.prompts.buy_success" if seen_to_fail else "orion.prompts.buy_unseen"
    text = msg(key, actor=roller.who, roll=roll.title, total=roll.check.total)
    habits = {
        hero_points.SPEND: {"hero_for_success": "on_failure" if seen_to_fail else "ask"},
        hero_points.KEEP: {"hero_for_success": "never"},
    }
    return hero_points.question(roller, text, habits if live else {}, by_order=by_order)


class Rolling(Amendable):
    """A whole check. A subclass adds steps that read `self.roll.succeeded`, and so must ask."""

    kind = "orion.rolling"

    roll: Roll

    @step
    def throw(self, play: Play[Any]) -> None:
        self.roll.make(play, self.kind)
        if self.stays_open and self.roll.outcome is Outcome.OPEN:
            self.leave_open(play, self.roll.roller)

    @step
    def judge(self, play: Play[Any]) -> None:
        """With no target the Director judges a PJ's roll. A PNJ's needs no telling."""
        roll, roller = self.roll, play.actor(self.roll.roller)
        if roll.outcome is not Outcome.OPEN:
            return
        verdict = "open" if roller.npc else play.ask(self._judgement(play)).option
        if verdict == "open":
            self.finish()
            return
        roll.passes = verdict == "success"
        self.keep_up(play, roll.roller)
        outcome = outcome_name(roll.outcome)
        judged = msg("orion.lines.judged", actor=roller.who, roll=roll.title, outcome=outcome)
        play.tell(judged, roller.onlookers)

    @step
    def offer_hero_point(self, play: Play[Any]) -> None:
        offer_success(play, self.roll, stays_open=self.stays_open)
        if self.roll.target is None:
            self.keep_up(play, self.roll.roller)
        elif self.stays_open:  # not sooner: it would give away a hidden outcome
            self.leave_open(play, self.roll.roller)

    @step
    def tell_outcome(self, play: Play[Any]) -> None:
        """Where the card doesn't say it, or no longer does."""
        roll, roller = self.roll, play.actor(self.roll.roller)
        if roll.secret or roll.bought:
            outcome = outcome_name(roll.outcome)
            told = msg("orion.lines.outcome", actor=roller.who, roll=roll.title, outcome=outcome)
            play.tell(told, roller.onlookers)

    @property
    def stays_open(self) -> bool:
        return self.kind == Rolling.kind

    def chances(self, world: World[Any]) -> list[Chance]:
        """Even against a hidden target, its roller has been told whether it failed."""
        roller = world.actor(self.roll.roller)
        if self.roll.succeeded or not hero_points.can_spend(world.book, roller):
            return []
        return [Chance(hero_points.SPEND, msg("orion.prompts.succeed_for_a_point"))]

    def amend(self, play: Play[Any], chance: str) -> None:
        is_paused = any(frame.body == Frame.of(self).body for frame in play.task.agenda)
        hero_points.spend(play, play.actor(self.roll.roller), msg("orion.terms.for_success"))
        self.roll.bought = True
        play.redraw(self.roll.card())
        if not is_paused:  # or that step is still to come
            self.tell_outcome(play)

    def _judgement(self, play: Play[Any]) -> Question:
        roll, who = self.roll, play.actor(self.roll.roller).who
        outcomes = (Outcome.SUCCESS, Outcome.FAILURE, Outcome.OPEN)
        return Question(
            actor=None,
            text=msg("orion.prompts.judge", actor=who, roll=roll.title, total=roll.check.total),
            options=[Option(id=outcome.value, label=outcome_name(outcome)) for outcome in outcomes],
            default=Outcome.OPEN.value,
        )
