"""All that a rule may do: read and change documents, roll, tell, ask and refuse."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any, Protocol, Self, TypeVar

from tirada.dice.sources import Dice, Die
from tirada.engine.actions.action import Action, Face, Frame, Rewind, Task
from tirada.engine.actions.questions import Answer, Answerer, Prompt, Question, Reply
from tirada.engine.fights.fight import Fight
from tirada.engine.rulebook.book import BookT, Row
from tirada.engine.sheets.sheet import Sheet
from tirada.engine.state.actors import Actor, KeptOrders, Orders, Settable
from tirada.engine.state.audience import DIRECTOR, EVERYONE, Audience, Viewer
from tirada.engine.state.documents import Changes, Document, DocumentT, State, Stored
from tirada.engine.state.facts import Booking, Card, Fact, Line, Style
from tirada.engine.state.world import GameReading, World
from tirada.errors import Illegal
from tirada.text import Language, Message, Value, msg
from tirada.text.messages import cause_of, mentioned

T = TypeVar("T")


@dataclass(frozen=True)
class Occasion:
    """Everything that a command needs from outside the rules."""

    dice: Dice
    new_id: Callable[[], str]
    issuer: Viewer | None  # None when no person gave the command
    scene: str = ""
    audience: Audience = EVERYONE
    language: Language = "es"  # the campaign's, in which new PNJs are named
    cause: Answerer = "order"  # what stands in for a person


class Paused(Exception):
    """Leaves a step whose questions are still waiting."""


class GamePlaying(GameReading, Protocol):
    """What the engine's commands ask of a `Game`, which lists them and documents each of these."""

    sheet: type[Sheet]
    orders: type[Orders]

    def sheet_of(self, actor: Actor) -> Sheet | None: ...
    def shelf(self, book: Any) -> Sequence[Row]: ...
    def from_shelf(self, book: Any, row: Row, actor_id: str, language: Language) -> Actor: ...
    def settables(self, world: World[Any], actor: Actor) -> list[Settable]: ...
    def after_entering(self, play: Play[Any], actor: Actor) -> None: ...
    def after_override(self, play: Play[Any], before: Actor, after: Actor, reason: str) -> None: ...
    def farthest(self, world: World[Any], actor: Actor) -> int | None: ...
    def cover_id(self, book: Any, typed: str) -> str: ...
    def give_cover(self, play: Play[Any], actor: Actor, cover: str) -> None: ...
    def roll_initiative(self, play: Play[Any], fight: Fight) -> None: ...
    def plain_attack(self, world: World[Any], actor: Actor, enemies: list[Actor]) -> object: ...
    def begin_round(self, play: Play[Any], fight: Fight) -> None: ...
    def begin_turn(self, play: Play[Any], actor: Actor) -> None: ...
    def end_turn(self, play: Play[Any], actor: Actor) -> None: ...
    def can_act_again(self, world: World[Any], actor: Actor, declared: int = 0) -> bool: ...
    def check_other_action(self, play: Play[Any], actor: Actor) -> None: ...
    def other_action(self, play: Play[Any], actor: Actor) -> None: ...
    def leave_fight(self, play: Play[Any], actor: Actor) -> None: ...


class Draft(World[BookT]):
    """A private copy, whose documents may be changed freely; `state` never is."""

    game: GamePlaying

    def __init__(self, game: GamePlaying, book: BookT, state: State) -> None:
        super().__init__(game, book, state)

    def _read(self, type_: type[Document], stored: Stored) -> Document:
        return type_.read(stored)

    def _among(self, wanted: type[DocumentT], keys: list[str]) -> list[DocumentT]:
        return super()._among(wanted, keys + [key for key in self._open if key not in self.state])

    def single(self, wanted: type[DocumentT], document_id: str | None = None) -> DocumentT:
        key = document_id or wanted.kind
        return self.find(wanted, key) or self.add(wanted(id=key))

    def set_orders(self, actor_id: str, orders: Orders) -> None:
        self.add(KeptOrders(id=f"orders:{actor_id}", orders=orders.model_dump(mode="json")))

    def add(self, document: DocumentT) -> DocumentT:
        self._open[document.id] = document
        return document

    def remove(self, document: Document) -> None:
        self._open[document.id] = None

    def changes(self) -> Changes:
        found: Changes = {}
        for key, document in self._open.items():
            before = self.state.get(key)
            if document is None:
                if before:
                    found[key] = None
            elif (after := document.store()) != before and not self._as_it_was(document):
                found[key] = after
        return found

    def _as_it_was(self, document: Document) -> bool:
        """Though its text differs: an earlier release may have written it without some fields."""
        if before := self.state.get(document.id):
            may_be = before.kind == document.kind and not before.is_remembered
            return may_be and document.read(before) == document
        return document.model_dump(exclude_defaults=True).keys() == {"id"}


class Glance(Draft[BookT]):
    """For deciding what to do next, which changes nothing. It may share a command's documents."""

    def _read(self, type_: type[Document], stored: Stored) -> Document:
        return stored.peek(type_)

    def changes(self) -> Changes:
        return {}


class Play(Draft[BookT]):
    def __init__(
        self, game: GamePlaying, book: BookT, state: State, occasion: Occasion, task: Task
    ) -> None:
        super().__init__(game, book, state)
        self.occasion = occasion
        self.task = task
        self.facts: list[Fact] = []
        self.redrawn: list[Card] = []
        self.rolled: list[Face] = []
        self._started: list[Action] = []
        self._step_began = (0, 0)

    @property
    def scene(self) -> str:
        return self.task.scene

    @property
    def fight(self) -> Fight | None:
        return self.fight_in(self.scene)

    @property
    def by_director(self) -> bool:
        return self.occasion.issuer is not None and self.occasion.issuer.director

    def new_id(self) -> str:
        return self.occasion.new_id()

    def dice(self, roller: Actor | None, purpose: str) -> Dice:
        """Dice for one roll. Roller and purpose are the role by which faces survive an undo."""
        return _RoleDice(self, f"{roller.id if roller else ''}:{purpose}")

    def forbid(self, key: str, /, **values: Value) -> None:
        """A rule says no. That refuses a player, and only warns the Director: so carry on."""
        if not self.by_director:
            raise Illegal(key, **values)
        self.warn(cause_of(msg(key, **values)), DIRECTOR)

    def warn(self, message: Message, audience: Audience) -> None:
        warning = Line(message=message, audience=audience, style="warning")
        if warning not in self.facts:  # two rules may raise the same objection
            self.facts.append(warning)

    def tell(self, message: Message, to: Audience | None = None, style: Style = "plain") -> None:
        """Say what happened: by default, to whoever may see any of the actors in the message."""
        if to is None:
            named = [self.actor(actor_id).watchers for actor_id in mentioned(message)]
            to = DIRECTOR if named else EVERYONE
            for watchers in named:
                to |= watchers
        self.facts.append(Line(message=message, audience=to, style=style))

    def tell_of_all(self, key: str, actor_ids: Iterable[str], /, **values: Value) -> None:
        """One line for all `actors` in plain sight, and one apart for each who is hidden."""
        actors = [self.actor(actor_id) for actor_id in actor_ids]
        in_sight = [actor.who for actor in actors if actor.watchers.everyone]
        hidden = [[actor.who] for actor in actors if not actor.watchers.everyone]
        for group in filter(None, [in_sight, *hidden]):
            self.tell(msg(key, actors=group, count=len(group), **values))

    @contextmanager
    def in_secret(self, secret: Callable[[], bool]) -> Iterator[None]:
        """What is told or shown inside is the Director's alone, if it turns out to be secret."""
        first = len(self.facts)
        yield
        if secret():
            hidden = {"audience": DIRECTOR}
            self.facts[first:] = [fact.model_copy(update=hidden) for fact in self.facts[first:]]

    def show(self, card: Card) -> None:
        """Show a roll to those who see its roller's dice, unless it names its own audience."""
        if card.roller and card.audience.everyone:
            card = card.model_copy(update={"audience": self.actor(card.roller).onlookers})
        self.facts.append(card)

    def redraw(self, card: Card) -> None:
        """Put a card in place of its roller's last in an earlier part of this action."""
        self.redrawn.append(card)

    def record(self, owner: Actor, unit: Value, amount: int, balance: int, reason: Value) -> None:
        """Write a line in the owner's ledger, unless nothing has changed."""
        if not amount:
            return
        self.facts.append(
            Booking(
                account=owner.id,
                unit=unit,
                amount=amount,
                balance=balance,
                reason=reason,
                audience=owner.knowers,
            )
        )

    def start(self, action: Action) -> None:
        """Run an action as soon as the current step is over, and before the next one."""
        self._started.append(action)

    def start_apart(self, action: Action, question: Question | None) -> None:
        """Let an action whose first step asks `question` wait by itself, holding up no other."""
        if question is None or question.by_order:
            self.start(action)
            return
        apart = {
            "id": self.new_id(),
            "actor": question.actor,
            "fight": None,
            "agenda": [Frame.of(action)],
            "prompts": [Prompt(id=self.new_id(), question=question)],
        }
        self.add(self.task.model_copy(update=apart, deep=True))

    def ask(self, question: Question) -> Answer:
        return self.ask_all([question])[0]

    def ask_all(self, questions: Sequence[Question]) -> list[Answer]:
        """Ask several people at once. It must be the first thing that its step does."""
        assert self._step_began == (len(self.facts), len(self.rolled)), "ask first, then act"
        replies = [self._reply_to(question) for question in questions]
        prompt_ids = {prompt.question.key: prompt.id for prompt in self.task.prompts}
        self.task.prompts = [
            Prompt(id=prompt_ids.get(question.key) or self.new_id(), question=question)
            for question, reply in zip(questions, replies, strict=True)
            if reply is None
        ]
        if self.task.prompts:
            raise Paused
        given = [reply for reply in replies if reply]
        for question, reply in zip(questions, given, strict=True):
            self._credit(question, reply)
        return [reply.answer for reply in given]

    def ask_about(
        self, things: Iterable[T], question: Callable[[Self, T], Question | None]
    ) -> list[tuple[T, Answer]]:
        """The same: each thing that has a question, with its answer."""
        due = [(thing, asked) for thing in things if (asked := question(self, thing))]
        answers = self.ask_all([asked for _, asked in due])
        return [(thing, answer) for (thing, _), answer in zip(due, answers, strict=True)]

    def _reply_to(self, question: Question) -> Reply | None:
        # The options are worked out afresh, and may have shrunk since an answer was given.
        given = self.task.replies.get(question.key)
        if given:
            offered = {toggle.id for toggle in question.toggles}
            toggles = tuple(each for each in given.answer.toggles if each in offered)
            answer = given.answer.model_copy(update={"toggles": toggles})
            if question.allows(answer):
                return Reply(answer=answer, by=given.by)
            return Reply(answer=question.default_answer, by="nobody")
        doer = self.task.actor
        if not question.has_choice or (doer and question.actor == doer and self.is_blind(doer)):
            return Reply(answer=question.default_answer, by="nobody")
        if question.by_order and question.allows(question.by_order):
            return Reply(answer=question.by_order, by="order")
        return None

    def is_blind(self, actor_id: str) -> bool:
        """Whether this action is hidden from the actor's player, whom a question would tip off."""
        audience = self.task.audience
        return not (audience.everyone or actor_id in audience.keys or self.actor(actor_id).npc)

    def _credit(self, question: Question, reply: Reply) -> None:
        if question.actor is None or reply.by in ("player", "nobody"):
            return
        actor = self.actor(question.actor)
        if actor.npc and reply.by != "order":
            return
        chosen = next(option for option in question.options if option.id == reply.answer.option)
        message = msg(f"engine.lines.answered_by_{reply.by}", actor=actor.who, answer=chosen.label)
        self.tell(message, actor.onlookers, "aside")

    def carry_on(self) -> None:
        """Take steps until the task is done, or must wait."""
        agenda = self.task.agenda
        agenda[:0] = self._take_started()
        while agenda:
            action = self.game.action_types[agenda[0].kind].model_validate(agenda[0].body)
            self._step_began = (len(self.facts), len(self.rolled))
            try:
                following = action.take_step(agenda[0].step, self)
            except Paused:
                self.add(self.task)
                return
            self.task.prompts, self.task.replies = [], {}
            rest = [Frame.of(action, following)] if following else []
            agenda[:1] = self._take_started() + rest
        self.remove(self.task)

    def _take_started(self) -> list[Frame]:
        started, self._started = self._started, []
        return [Frame.of(action) for action in started]

    def roll(self, sides: int, role: str) -> Die:
        kept = self._kept_faces()
        match = next(
            (face for face in kept or [] if (face.role, face.sides) == (role, sides)), None
        )
        if kept and match:
            kept.remove(match)
            die = Die(sides, match.face)
        else:
            die = replace(self.occasion.dice.roll(sides, role), fresh=kept is not None)
        self.rolled.append(Face(role=role, sides=sides, face=die.face))
        return die

    def _kept_faces(self) -> list[Face] | None:
        task = self.task
        if task.kept is None and (rewind := self.find(Rewind, Rewind.id_for(self.scene))):
            same = [u for u in rewind.undone if (u.command, u.actor) == (task.command, task.actor)]
            if same:
                rewind.undone.remove(same[0])
                task.kept = list(same[0].faces)
        return task.kept


@dataclass(frozen=True)
class _RoleDice:
    play: Play[Any]
    prefix: str

    def roll(self, sides: int, role: str = "") -> Die:
        return self.play.roll(sides, f"{self.prefix}:{role}")
