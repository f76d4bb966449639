"""A complex action adds up successive rolls until they reach a threshold."""

from dataclasses import replace
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from tirada.engine.actions.action import step
from tirada.engine.actions.commands import ActorId, Command, Move, Pick
from tirada.errors import Illegal
from tirada.games.galactica.play.characters import (
    Character,
    GalacticaPlay,
    GalacticaWorld,
    Project,
    character,
    count_action,
    next_action,
)
from tirada.games.galactica.rolls.attempts import (
    Attempt,
    AttributeId,
    RollChoices,
    TrainingKey,
    attempt_at,
    check_attempt,
    prepare,
)
from tirada.games.galactica.rolls.checking import Checking
from tirada.games.galactica.rules.abilities import training
from tirada.games.galactica.rules.checks import Outcome
from tirada.games.galactica.sheets.sheet import MOST_TALLIED
from tirada.text import Message, msg

ProjectId = Annotated[str, Pick("complex_actions")]


def duration(seconds: int) -> list[Message]:
    hours, rest = divmod(seconds, 3600)
    parts = {"days": hours // 24, "hours": hours % 24, "minutes": rest // 60, "seconds": rest % 60}
    return [msg(f"galactica.terms.n_{unit}", count=n) for unit, n in parts.items() if n]


def project_of(actor: Character, project_id: str) -> Project:
    project = next((each for each in actor.projects if project_id in (each.id, "")), None)
    if project is None:
        raise Illegal("galactica.errors.no_such_project", actor=actor.who)
    return project


class StartComplexAction(Command, labels="galactica"):
    """Set somebody a long job: what is rolled, the total to reach, and how long a roll takes."""

    kind: Literal["start_complex_action"] = "start_complex_action"
    subject: ActorId
    goal: Annotated[str, Field(min_length=1, max_length=200)]
    attribute: AttributeId | None = None
    skill: TrainingKey = ""
    threshold: Annotated[int, Field(ge=1, le=999)]
    minutes: Annotated[int, Field(ge=1, le=100_000)] = 10

    def run(self, play: GalacticaPlay) -> None:
        actor = character(play, self.subject)
        attempt = attempt_at(play.book, actor, self.attribute, self.skill)
        project = Project(
            id=play.new_id(),
            attribute=attempt.attribute,
            skill=attempt.used.skill if attempt.used else "",
            specialty=attempt.used.specialty if attempt.used else "",
            **self.model_dump(include={"goal", "threshold", "minutes"}),
        )
        actor.projects.append(project)
        line = msg(
            "galactica.lines.project_begun",
            actor=actor.who,
            goal=self.goal,
            roll=attempt.label(play.book),
            threshold=self.threshold,
            time=duration(60 * self.minutes),
        )
        play.tell(line, actor.onlookers)


class ContinueComplexAction(RollChoices, Move):
    """Make the next roll of a complex action."""

    needs_fight: ClassVar[bool] = False

    kind: Literal["continue_complex_action"] = "continue_complex_action"
    complex_action: ProjectId = Field("", description="Empty: the first.")

    def tried(self, world: GalacticaWorld) -> Attempt:
        actor = character(world, self.actor)
        project = project_of(actor, self.complex_action)
        attempt = Attempt(actor, project.attribute, action=next_action(world, actor))
        used = training(world.book, actor.sheet, project.skill, project.specialty)
        return replace(attempt, used=used).aboard(world) if project.skill else attempt

    def check(self, play: GalacticaPlay) -> None:
        check_attempt(play, self.tried(play), self)

    def run(self, play: GalacticaPlay) -> None:
        attempt = self.tried(play)
        project = project_of(attempt.actor, self.complex_action)
        title = msg(
            "galactica.terms.with_motive", what=attempt.label(play.book), motive=project.goal
        )
        play.start(Working(roll=prepare(play, attempt, self, "check", title), project=project.id))
        count_action(play, attempt.actor)


class Working(Checking):
    kind = "complex_action"

    project: str

    @step
    def conclude(self, play: GalacticaPlay) -> None:
        actor = character(play, self.roll.roller)
        project = next((each for each in actor.projects if each.id == self.project), None)
        if project is None:
            return  # the Director dropped it while the roll was waiting
        if self.outcome is not Outcome.FUMBLE:
            gained = max(self.roll.total.value - self.roll.hindrance, 0)
            project.progress = min(project.progress + gained, MOST_TALLIED)
        project.seconds_spent += project.minutes * (30 if self.roll.halves_time else 60)
        done = project.progress >= project.threshold
        line = msg(
            "galactica.lines.project_done" if done else "galactica.lines.project_goes_on",
            actor=actor.who,
            time=duration(project.seconds_spent),
            **project.model_dump(include={"goal", "progress", "threshold"}),
        )
        play.tell(line, actor.onlookers)
        if done:
            actor.projects.remove(project)


class DropComplexAction(Command, labels="galactica"):
    """End a complex action that won't be finished."""

    kind: Literal["drop_complex_action"] = "drop_complex_action"
    subject: ActorId
    complex_action: ProjectId

    def run(self, play: GalacticaPlay) -> None:
        actor = character(play, self.subject)
        actor.projects.remove(project := project_of(actor, self.complex_action))
        line = msg("galactica.lines.project_dropped", actor=actor.who, goal=project.goal)
        play.tell(line, actor.onlookers)
