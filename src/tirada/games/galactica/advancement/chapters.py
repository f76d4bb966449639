"""Closing a chapter, and spending the experience that it gives."""

from typing import Annotated, Literal

from pydantic import Field

from tirada.engine.actions.action import Action, step
from tirada.engine.actions.commands import ActorCommand, ActorId, Command, Input, Label, Pick
from tirada.engine.actions.questions import Question
from tirada.engine.state.audience import EVERYONE
from tirada.errors import BadInput
from tirada.games.galactica.advancement.experience import Improvement, improved, improvements
from tirada.games.galactica.play import ledger
from tirada.games.galactica.play.asking import GRANT, REFUSE
from tirada.games.galactica.play.characters import Character, GalacticaPlay, character
from tirada.games.galactica.sheets.sheet import MOST_TALLIED
from tirada.text import msg
from tirada.text.names import fold

Experience = Annotated[int, Field(ge=1, le=4)]


class Award(Input, labels="galactica"):
    subject: ActorId
    experience: Experience


class CloseChapter(Command, labels="galactica"):
    """Award 1 to 4 experience to each player's character, and reset the episode's uses."""

    kind: Literal["close_chapter"] = "close_chapter"
    experience: Experience = Field(2, description="For each who has no award of their own.")
    awards: Annotated[list[Award], Field(max_length=100)] = []

    def run(self, play: GalacticaPlay) -> None:
        awards = {award.subject: award.experience for award in self.awards}
        if len(awards) < len(self.awards):
            raise BadInput("galactica.errors.awarded_twice")
        chapter = play.clock.chapter
        play.clock.chapter += 1
        play.tell(msg("galactica.lines.chapter_ends", chapter=chapter), EVERYONE, "heading")
        for actor in play.all(Character):
            actor.uses, actor.overconfident_in, actor.shaken = {}, [], False
            plays = actor.stage == "active" and not (actor.npc or actor.dead)
            if points := awards.get(actor.id, self.experience if plays else 0):
                reason = msg("galactica.terms.chapter", chapter=chapter)
                ledger.change_experience(play, actor, points, reason)


def _offered(play: GalacticaPlay, actor: Character, key: str) -> Improvement | None:
    return next((each for each in improvements(play.book, actor.sheet) if each.key == key), None)


def _buy(play: GalacticaPlay, actor: Character, bought: Improvement, name: str = "") -> None:
    actor.sheet = improved(play.book, actor.sheet, bought, name)
    actor.sheet.experience_spent = min(actor.sheet.experience_spent + bought.cost, MOST_TALLIED)
    what = bought.result(name)
    play.tell(msg("galactica.lines.improves", actor=actor.who, what=what), actor.knowers)
    ledger.change_experience(play, actor, -bought.cost, what)


class SpendExperience(ActorCommand, labels="galactica"):
    """Raise an attribute, a skill or a trait by a step, or buy off a disadvantage."""

    kind: Literal["spend_experience"] = "spend_experience"
    improvement: Annotated[str, Pick("improvements")] = Field(description='"skill:medicine"')
    name: Label = Field("", description="A new specialty's name, or a new trait's subject.")

    def run(self, play: GalacticaPlay) -> None:
        actor = character(play, self.actor)
        wanted = _offered(play, actor, self.improvement)
        if wanted is None:
            raise BadInput("galactica.errors.no_such_improvement", typed=self.improvement[:80])
        if wanted.cost > (held := actor.sheet.experience):
            play.forbid("galactica.errors.not_enough_experience", cost=wanted.cost, held=held)
        improved(play.book, actor.sheet, wanted, self.name)  # refuses a bad name now
        if wanted.needs_consent and not play.by_director:
            line = msg(
                "galactica.lines.asks_consent", actor=actor.who, what=wanted.result(self.name)
            )
            play.tell(line, actor.knowers, "aside")
            play.start(Consenting(actor=actor.id, improvement=wanted.key, name=self.name))
        else:
            _buy(play, actor, wanted, self.name)


class Consenting(Action):
    kind = "consent"

    actor: ActorId
    improvement: str
    name: str

    @step
    def director_consents(self, play: GalacticaPlay) -> None:
        actor = character(play, self.actor)
        wanted = _offered(play, actor, self.improvement)
        if wanted and wanted.cost <= actor.sheet.experience and self._is_new(actor, wanted):
            key = "galactica.lines.asks_consent"
            question = Question(
                actor=None,
                text=msg(key, actor=actor.who, what=wanted.result(self.name)),
                options=[GRANT, REFUSE],
                default=REFUSE.id,
            )
            if play.ask(question).option == GRANT.id:
                _buy(play, actor, wanted, self.name)
                return
        play.tell(msg("galactica.lines.not_improved", actor=actor.who), actor.knowers)

    def _is_new(self, actor: Character, wanted: Improvement) -> bool:
        """The same request may have been granted while this one waited."""
        held = [fold(trait.subject) for trait in actor.sheet.traits if trait.id == wanted.of]
        return wanted.kind != "new_trait" or fold(self.name) not in held
