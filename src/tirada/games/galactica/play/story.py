"""Puntos de Trama away from the dice: awards, advantages that cost them, and story edits."""

from typing import Annotated, Literal

from pydantic import Field

from tirada.engine.actions.action import Action, step
from tirada.engine.actions.commands import ActorCommand, ActorId, Command, Pick, Reason
from tirada.engine.actions.questions import Amount, Option, Question, options
from tirada.errors import BadInput
from tirada.games.galactica.play import ledger
from tirada.games.galactica.play.asking import GRANT, REFUSE
from tirada.games.galactica.play.characters import GalacticaPlay, Subjects, character
from tirada.games.galactica.play.orders import Points
from tirada.games.galactica.play.trait_commands import own_trait, required
from tirada.games.galactica.rules import abilities, traits
from tirada.games.galactica.rules.plot_points import TRAIT_BONUS, worth
from tirada.games.galactica.sheets.sheet import MOST_POINTS
from tirada.text import Value, msg

SomePoints = Annotated[int, Field(ge=1, le=MOST_POINTS)]


class AwardPoints(Command, labels="galactica"):
    """Give Puntos de Trama, for a reason. Any above 12 are lost."""

    kind: Literal["award_points"] = "award_points"
    subjects: Subjects
    amount: SomePoints = 1
    reason: Reason

    def run(self, play: GalacticaPlay) -> None:
        for subject in self.subjects:
            actor = character(play, subject)
            key = "galactica.lines.awarded"
            line = msg(key, actor=actor.who, count=self.amount, reason=self.reason)
            play.tell(line, actor.onlookers)
            if lost := self.amount - ledger.change_points(play, actor, self.amount, self.reason):
                line = msg("galactica.lines.over_the_cap", actor=actor.who, count=lost)
                play.tell(line, actor.knowers, "aside")


class SpendPoints(ActorCommand, labels="galactica"):
    """Spend Puntos de Trama on an advantage, or on anything else that the Director has priced."""

    kind: Literal["spend_points"] = "spend_points"
    amount: SomePoints = 1
    reason: Reason

    def check(self, play: GalacticaPlay) -> None:
        ledger.check_points(play, character(play, self.actor), self.amount)

    def run(self, play: GalacticaPlay) -> None:
        actor = character(play, self.actor)
        line = msg("galactica.lines.spends", actor=actor.who, count=self.amount, reason=self.reason)
        play.tell(line, actor.onlookers)
        ledger.change_points(play, actor, -self.amount, self.reason)


class RequestStoryEdit(ActorCommand, labels="galactica"):
    """Ask for a small change in the story, which the Director prices, grants or refuses."""

    kind: Literal["request_story_edit"] = "request_story_edit"
    change: Reason
    offer: Points = Field(0, description="The most to pay without being asked again.")
    trait: Annotated[str, Pick("story_traits")] = Field("", description="One that adds its +2.")
    friends: bool = Field(False, description="Amigos en Lugares Extraños pay for it.")

    def check(self, play: GalacticaPlay) -> None:
        actor = character(play, self.actor)
        if self.friends and (self.trait or self.offer):
            raise BadInput("galactica.errors.friends_pay_alone")
        if self.friends:
            name = abilities.trait_label(play.book, required(play, actor, "friends"))
            if not actor.uses_left("friends"):
                play.forbid("galactica.errors.no_uses_left", trait=name)
        if self.trait:
            trait = own_trait(actor, self.trait)
            if trait not in traits.story_helpers(play.book, actor.sheet):
                name = abilities.trait_label(play.book, trait)
                play.forbid("galactica.errors.no_story_bonus", trait=name)

    def run(self, play: GalacticaPlay) -> None:
        actor = character(play, self.actor)
        line = msg("galactica.lines.edit_asked", actor=actor.who, change=self.change)
        play.tell(line, actor.onlookers)
        editing = EditingStory(actor=actor.id, change=self.change, offer=self.offer)
        if self.trait:
            editing.helper = abilities.trait_label(play.book, own_trait(actor, self.trait))
        if self.friends:
            editing.friends = required(play, actor, "friends").die.size
        play.start(editing)


class EditingStory(Action):
    kind = "story_edit"

    actor: ActorId
    change: str
    offer: int
    helper: Value | None = None  # the trait whose +2 is claimed
    friends: int = 0  # the points that Amigos en Lugares Extraños bring
    cost: int = 0

    @step
    def director_sets_the_price(self, play: GalacticaPlay) -> None:
        answer = play.ask(self._pricing(play))
        bonus = self.helper is not None and not answer.toggles
        self.cost = next(
            n for n in range(answer.amount + 1) if worth(n, bonus=bonus) >= answer.amount
        )
        if answer.option == REFUSE.id:
            self._end(play, "galactica.lines.edit_refused")

    @step
    def player_agrees(self, play: GalacticaPlay) -> None:
        actor = character(play, self.actor)
        if self.friends:
            if self.cost and not actor.uses_left("friends"):  # another request used them meanwhile
                self._end(play, "galactica.lines.edit_too_dear")
        elif self.cost > actor.sheet.plot_points:
            self._end(play, "galactica.lines.edit_too_dear")
        elif self.cost > self.offer:
            question = Question(
                actor=actor.id,
                text=msg("galactica.prompts.edit_price", change=self.change, count=self.cost),
                options=options("galactica.prompts", "pay", "withdraw"),
                default="withdraw",
            )
            if play.ask(question).option == "withdraw":
                self._end(play, "galactica.lines.edit_withdrawn")

    @step
    def pay(self, play: GalacticaPlay) -> None:
        actor = character(play, self.actor)
        if self.friends and self.cost:
            actor.use("friends")
            self._end(play, "galactica.lines.edit_by_friends")
            return
        self._end(play, "galactica.lines.edit_granted")
        ledger.change_points(
            play, actor, -self.cost, msg("galactica.terms.story_edit", change=self.change)
        )

    def _end(self, play: GalacticaPlay, key: str) -> None:
        actor = play.actor(self.actor)
        play.tell(msg(key, actor=actor.who, change=self.change, count=self.cost), actor.onlookers)
        self.finish()

    def _pricing(self, play: GalacticaPlay) -> Question:
        actor = character(play, self.actor)
        key = "galactica.prompts.edit_by_friends" if self.friends else "galactica.prompts.edit"
        means = self.friends or actor.sheet.plot_points
        denial = msg("galactica.prompts.deny_bonus", trait=self.helper or "")
        return Question(
            actor=None,
            text=msg(key, actor=actor.who, change=self.change, means=means),
            options=[GRANT, REFUSE],
            default=REFUSE.id,
            amount=Amount(
                label=msg("galactica.prompts.price"),
                most=self.friends or MOST_POINTS + TRAIT_BONUS,
                usual=1,
            ),
            toggles=[Option(id="no_bonus", label=denial)] if self.helper else [],
        )
