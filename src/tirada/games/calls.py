"""What the games' public functions share: their dice, their odds and checking their arguments."""

import inspect
import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import wraps
from typing import Any, Generic, ParamSpec, Protocol, TypeAlias, TypeVar, cast, get_args

from tirada.dice.sources import Dice, Die, chosen_dice
from tirada.engine.odds import Odds
from tirada.engine.rulebook.book import BookT, Rulebook
from tirada.engine.rulebook.house_rules.choosing import choose_rules, with_settings
from tirada.engine.sheets.sheet import Sheet
from tirada.errors import BadInput
from tirada.games import TITLES

LARGEST_NUMBER = 9_999

Rules: TypeAlias = str | os.PathLike[str] | Rulebook | None
Settings: TypeAlias = Mapping[str, str | int | bool] | None


@dataclass(frozen=True, kw_only=True)
class Result:
    faces: tuple[int, ...] = ()  # every face, in the order in which `dice=` takes them


P = ParamSpec("P")
R = TypeVar("R", bound=Result)
R_co = TypeVar("R_co", bound=Result, covariant=True)
SheetT = TypeVar("SheetT", bound=Sheet)


@dataclass(frozen=True)
class Plan(Generic[R]):
    """A roll whose arguments have been checked, ready to be made or to be weighed."""

    roll: Callable[[Dice], tuple[R, Any]]  # the result, and its working for the terminal to show
    odds: Callable[[], Odds]
    seed: int | None
    faces: Iterable[int] | None

    def make(self) -> tuple[R, Any]:
        with chosen_dice(self.seed, self.faces) as dice:
            recorder = _Recorder(dice)
            result, working = self.roll(recorder)
            return replace(result, faces=tuple(recorder.faces)), working

    def weigh(self) -> Odds:
        if self.faces is not None:
            raise BadInput("calls.odds_with_faces")
        return self.odds()


class Rollable(Protocol[P, R_co]):
    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> R_co: ...

    def odds(self, *args: P.args, **kwargs: P.kwargs) -> Odds:
        """Take the same arguments, and give exact chances without rolling."""


class _Recorder:
    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self.faces: list[int] = []

    def roll(self, sides: int, role: str = "") -> Die:
        die = self._dice.roll(sides, role)
        self.faces.append(die.face)
        return die


def rollable(plan_for: Callable[P, Plan[R]]) -> Rollable[P, R]:
    """Make `f(...)` roll a plan and `f.odds(...)` weigh it, so that they share one signature."""

    @wraps(plan_for)
    def roll(*args: P.args, **kwargs: P.kwargs) -> R:
        result, _ = plan_for(*args, **kwargs).make()
        return result

    def odds(*args: P.args, **kwargs: P.kwargs) -> Odds:
        """Take the same arguments, and give exact chances without rolling."""
        return plan_for(*args, **kwargs).weigh()

    planned = inspect.signature(plan_for)
    (result_type,) = get_args(planned.return_annotation)
    vars(odds).update(__signature__=planned.replace(return_annotation=Odds))
    vars(roll).update(__signature__=planned.replace(return_annotation=result_type), odds=odds)
    return cast("Rollable[P, R]", roll)


def planner(function: Rollable[P, R]) -> Callable[P, Plan[R]]:
    """What `rollable` was given."""
    return cast("Callable[P, Plan[R]]", inspect.unwrap(function))


def whole(option: str, value: object, least: int, most: int = LARGEST_NUMBER) -> int:
    if value is None:
        raise BadInput("calls.missing_number", option=option)
    if type(value) is not int or not least <= value <= most:
        raise BadInput("calls.out_of_range", option=option, least=least, most=most)
    return value


def several(value: object) -> list[object]:
    """An argument that takes a list takes one item alone too."""
    return list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]


class Character:
    """What the games need of a sheet that has been read. Its users see neither part."""

    def __init__(self, book: Rulebook, sheet: Sheet) -> None:
        self._book, self._sheet = book, sheet


def book_and_sheet(character: Character) -> tuple[Rulebook, Sheet]:
    return character._book, character._sheet


def sheet_for(kind: type[SheetT], game: str, given: Character | None) -> SheetT | None:
    if given is None:
        return None
    if isinstance(given, Character) and isinstance(sheet := book_and_sheet(given)[1], kind):
        return sheet
    raise BadInput("calls.wrong_sheet", game=TITLES[game])


def book_for(
    kind: type[BookT], game: str, rules: Rules, settings: Settings, roller: Character | None = None
) -> BookT:
    """With no `rules`, those under which the roller's sheet was read apply."""
    if rules is None and isinstance(roller, Character):
        book, _ = book_and_sheet(roller)
        rules = book if isinstance(book, kind) else None
    if not isinstance(settings, Mapping | None):
        raise BadInput("calls.bad_rules")
    pairs = [f"{key}={value}" for key, value in (settings or {}).items()]
    if isinstance(rules, kind):
        return kind.load(with_settings(kind, game, rules.house, pairs)) if pairs else rules
    if not isinstance(rules, str | os.PathLike | None):
        raise BadInput("calls.bad_rules")
    return choose_rules(kind, game, None if rules is None else os.fspath(rules), pairs)
