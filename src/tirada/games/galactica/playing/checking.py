"""A roll against a difficulty, and a roll against somebody else's."""

from tirada.engine.actions import Action, step
from tirada.engine.audience import DIRECTOR, EVERYONE
from tirada.engine.documents import Part
from tirada.engine.facts import Target
from tirada.engine.questions import Amount, Answer, Option, Question
from tirada.games.galactica import abilities
from tirada.games.galactica.checks import Outcome, grade, standing
from tirada.games.galactica.playing import after_rolls, before_rolls
from tirada.games.galactica.playing.attempts import Attempt, prepare
from tirada.games.galactica.playing.characters import GalacticaPlay, character
from tirada.games.galactica.playing.rolls import Roll, verdict_on
from tirada.games.galactica.rulebook import Attribute
from tirada.text import Message, Value, msg

HIGHEST_DIFFICULTY = 999


class Difficulty(Part):
    value: int
    label: Value | None = None
    hidden: bool = False
    tell_outcome: bool = False  # success or failure, even though the number is hidden

    @property
    def words(self) -> Value:
        if self.label:
            return msg("galactica.terms.about", what=self.label, subject=self.value)
        return self.value


class Checking(Action):
    """Subclasses say in `conclude` what the outcome does."""

    kind = "check"

    roll: Roll
    difficulty: Difficulty | None = None
    judged: bool = False  # the Director is to name a difficulty afterwards

    @step
    def roll_dice(self, play: GalacticaPlay) -> None:
        self.roll.roll(play)
        self.roll.roll_against(play)
        if self.difficulty and (not self.difficulty.hidden or play.actor(self.roll.roller).npc):
            self.roll.needed = self.difficulty.value + self.roll.hindrance

    @step
    def roller_rerolls(self, play: GalacticaPlay) -> None:
        after_rolls.offer_rerolls(play, [self.roll])

    @step
    def director_forces_a_reroll(self, play: GalacticaPlay) -> None:
        after_rolls.force_rerolls(play, [self.roll])

    @step
    def roller_adds_points(self, play: GalacticaPlay) -> None:
        after_rolls.offer_points(play, [self.roll])

    @step
    def show(self, play: GalacticaPlay) -> None:
        actor, difficulty = character(play, self.roll.roller), self.difficulty
        hidden = bool(difficulty and difficulty.hidden)
        seen = DIRECTOR if hidden else EVERYONE
        target = None
        if difficulty:
            value = difficulty.value + self.roll.hindrance
            margin = self.roll.total.value - value
            target = Target(value=value, label=difficulty.label, margin=margin, audience=seen)
        play.show(self.roll.card(target, verdict_on(self.outcome, seen)))
        if difficulty and hidden and difficulty.tell_outcome:
            key = "galactica.lines.succeeds" if self.outcome.succeeded else "galactica.lines.fails"
            play.tell(msg(key, actor=actor.who))

    @step
    def director_judges(self, play: GalacticaPlay) -> None:
        if not self.judged or self.outcome is not Outcome.OPEN:
            return
        answer = play.ask(self._judgement(play))
        if answer.option == "+open":
            return
        row = play.book.difficulties.get(answer.option)
        self.difficulty = Difficulty(
            value=row.value if row else answer.amount, label=row and row.term
        )
        actor = play.actor(self.roll.roller)
        line = msg(
            "galactica.lines.judged",
            actor=actor.who,
            total=self.roll.total.value - self.roll.hindrance,
            difficulty=self.difficulty.words,
            outcome=msg(f"galactica.terms.{self.outcome}"),
        )
        play.tell(line, actor.onlookers)

    @step
    def conclude(self, play: GalacticaPlay) -> None:
        # With a hidden difficulty, the offer to regain control mustn't say whether it was lost.
        unsure = self.difficulty is not None and self.difficulty.hidden
        if any(die.role == "cool_under_fire" for die in self.roll.pool):
            character(play, self.roll.roller).shaken = unsure or not self.outcome.succeeded

    @property
    def outcome(self) -> Outcome:
        value = self.difficulty.value + self.roll.hindrance if self.difficulty else None
        return grade(self.roll.total, value)

    def _judgement(self, play: GalacticaPlay) -> Question:
        named = [
            Option(id=row.id, label=Difficulty(value=row.value, label=row.term).words)
            for row in play.book.difficulties
        ]
        return Question(
            actor=None,
            text=msg(
                "galactica.prompts.judge",
                actor=play.actor(self.roll.roller).who,
                title=self.roll.title,
                total=self.roll.total.value - self.roll.hindrance,
            ),
            options=[
                *named,
                Option(id="+number", label=msg("galactica.prompts.this_number")),
                Option(id="+open", label=msg("galactica.prompts.leave_open")),
            ],
            default="+open",
            amount=Amount(label=msg("galactica.fields.difficulty"), most=HIGHEST_DIFFICULTY),
        )


class Request(Part):
    """A roll that is asked of somebody, who may first add traits and points to it."""

    roller: str
    attribute: Attribute
    skill: str = ""
    specialty: str = ""
    second: Attribute | None = None
    motive: str = ""

    @classmethod
    def of(cls, attempt: Attempt, motive: str) -> "Request":
        used = attempt.used
        return cls(
            roller=attempt.actor.id,
            attribute=attempt.attribute,
            skill=used.skill if used else "",
            specialty=used.specialty if used else "",
            second=attempt.second,
            motive=motive,
        )

    def attempt(self, play: GalacticaPlay) -> Attempt:
        actor = character(play, self.roller)
        used = abilities.training(play.book, actor.sheet, self.skill, self.specialty)
        return Attempt(actor, self.attribute, used if self.skill else None, self.second)

    def title(self, play: GalacticaPlay) -> Value:
        label = self.attempt(play).label(play.book)
        with_motive = msg("galactica.terms.with_motive", what=label, motive=self.motive)
        return with_motive if self.motive else label

    def question(
        self, play: GalacticaPlay, text: Message, difficulty: int | None = None
    ) -> Question | None:
        """None for somebody who rolls at once."""
        attempt = self.attempt(play)
        if not before_rolls.waits_to_be_asked(play, attempt.actor):
            return None
        ways = before_rolls.ways_to_roll(play, attempt)
        return before_rolls.question_before(play, attempt, text, ways, difficulty=difficulty)

    def ask(self, play: GalacticaPlay, question: Question | None) -> Roll:
        attempt = self.attempt(play)
        answer = play.ask(question) if question else Answer(option="roll")
        choices = before_rolls.choices_in(play, attempt, answer)
        return prepare(play, attempt, choices, "check", self.title(play))


class Requesting(Action):
    kind = "requested_roll"

    request: Request
    difficulty: Difficulty | None

    def question(self, play: GalacticaPlay) -> Question | None:
        title, difficulty = self.request.title(play), self.difficulty
        if difficulty is None or difficulty.hidden:
            return self.request.question(play, msg("galactica.prompts.requested", roll=title))
        text = msg("galactica.prompts.requested_against", roll=title, difficulty=difficulty.words)
        return self.request.question(play, text, difficulty.value)

    @step
    def roller_chooses(self, play: GalacticaPlay) -> None:
        roll = self.request.ask(play, self.question(play))
        play.start(Checking(roll=roll, difficulty=self.difficulty, judged=True))


class Opposing(Action):
    kind = "opposed_roll"

    rolls: list[Roll]  # the challenger's, and then the opponent's
    opponent: Request

    @step
    def opponent_chooses(self, play: GalacticaPlay) -> None:
        challenger, title = play.actor(self.rolls[0].roller), self.opponent.title(play)
        text = msg("galactica.prompts.opposed", actor=challenger.who, roll=title)
        self.rolls.append(self.opponent.ask(play, self.opponent.question(play, text)))

    @step
    def roll_dice(self, play: GalacticaPlay) -> None:
        for roll in self.rolls:
            roll.roll(play)
        for roll in self.rolls:
            roll.roll_against(play)

    @step
    def both_reroll(self, play: GalacticaPlay) -> None:
        after_rolls.offer_rerolls(play, self._facing(play))

    @step
    def director_forces_rerolls(self, play: GalacticaPlay) -> None:
        after_rolls.force_rerolls(play, self._facing(play))

    @step
    def both_add_points(self, play: GalacticaPlay) -> None:
        after_rolls.offer_points(play, self._facing(play))

    @step
    def show(self, play: GalacticaPlay) -> None:
        for roll in self.rolls:
            play.show(roll.card(verdict=verdict_on(grade(roll.total, None))))

    @step
    def name_the_winner(self, play: GalacticaPlay) -> None:
        """A disadvantage's die joins the opponent's total, and a fumble never wins."""
        one, other = (play.actor(roll.roller) for roll in self.rolls)
        ranks = [standing(roll.total.modified(-roll.hindrance)) for roll in self.rolls]
        winner = one.id if ranks[0] > ranks[1] else other.id
        if all(roll.total.all_ones for roll in self.rolls):
            winner = ""
        elif ranks[0] == ranks[1]:
            options = [Option(id=actor.id, label=actor.who) for actor in (one, other)]
            options.append(Option(id="+nobody", label=msg("galactica.prompts.nobody_wins")))
            text = msg("galactica.prompts.tie", one=one.who, other=other.who)
            tie = Question(actor=None, text=text, options=options, default="+nobody")
            winner = play.ask(tie).option
        if winner == other.id:
            one, other = other, one
        key = "galactica.lines.wins" if winner == one.id else "galactica.lines.nobody_wins"
        play.tell(msg(key, actor=one.who, other=other.who))

    def _facing(self, play: GalacticaPlay) -> list[Roll]:
        for own, other in (self.rolls, self.rolls[::-1]):
            known = play.actor(own.roller).knows(play.actor(other.roller))
            to_beat = 0 if other.total.all_ones else other.total.value - other.hindrance
            own.needed = to_beat + own.hindrance + 1 if known else None
        return self.rolls
