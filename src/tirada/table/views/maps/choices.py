"""What somebody can do with the tokens that they have chosen, and a target or a point."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from tirada.engine.advice.offers import Offer, Stride
from tirada.engine.advice.previews import Preview
from tirada.engine.plane import reach
from tirada.engine.plane.points import Point
from tirada.errors import Error
from tirada.table.views.advice import Advice
from tirada.table.views.maps.boards import Token
from tirada.table.views.models import FighterView, FightView
from tirada.table.views.scope import ViewScope
from tirada.text import msg


@dataclass
class Choice:
    chosen: list[Token]
    target: Token | None = None
    point: Point | None = None
    start: Point | None = None  # whence the first of those chosen sets out
    stride: Stride | None = None
    preview: Preview | None = None  # of the first thing that it could do to the target
    offers: list[Offer] = field(default_factory=list)  # with all the fields that the map gives
    must_wait: bool = False  # for its turn

    @property
    def goal(self) -> Point | None:
        return self.target.position if self.target else self.point

    @property
    def metres(self) -> int | None:
        if self.preview and self.preview.span:
            return self.preview.span.distance
        return self.start.metres_to(self.goal) if self.start and self.goal else None

    @property
    def is_too_far(self) -> bool:
        if self.target:
            return bool(self.preview and self.preview.span and self.preview.span.is_too_far)
        return bool(self.stride and (self.metres or 0) > self.stride.most)


class Chooser:
    def __init__(self, scope: ViewScope, advice: Advice, fight: FightView) -> None:
        self._scope, self._advice, self._fight = scope, advice, fight

    def fill(self, choice: Choice) -> Choice:
        if choice.chosen:
            choice.start = choice.chosen[0].position
        if len(choice.chosen) == 1:
            self._alone(choice)
        if choice.chosen and self._scope.viewer.director:
            choice.offers += self._directing(choice)
        return choice

    def fill_for_placing(self, choice: Choice) -> Choice:
        """Nobody stands on a hidden map yet, so nobody moves or attacks across it."""
        if choice.chosen:
            choice.start = choice.chosen[0].position
            choice.offers = list(_placing(choice))
        return choice

    def _doer(self, token: Token) -> FighterView | None:
        """Who acts for a token: of a crew, whoever can just now."""
        aboard = filter(None, [*token.crew, self._fight.fighter(token.id)])
        own = [f for f in aboard if self._scope.viewer.plays(f.actor.id) and not f.actor.out]
        return max(own, key=lambda f: (self._may_act(f), not f.declared), default=None)

    def _may_act(self, fighter: FighterView) -> bool:
        its_turn = fighter.on_turn or self._fight.phase != "acting"
        return its_turn and fighter.can_be_moved and not fighter.done

    def _alone(self, choice: Choice) -> None:
        if (doer := self._doer(choice.chosen[0])) is None:
            return
        moves = [
            replace(each, fields={**each.fields, "actor": doer.actor.id, "offer_more": "true"})
            for each in self._advice.offers(doer.actor.id)
            if each.role == "move"
        ]
        walk = next((each for each in moves if each.kind == "move_to"), None)
        if walk and walk.stride:
            choice.stride, choice.start = walk.stride, walk.stride.start
        if choice.target:
            choice.offers = list(self._aimed(choice, choice.target, moves))
            if walk and choice.is_too_far:
                choice.offers[:0] = self._closing_in(doer, walk, choice.target)
        elif choice.point and walk:
            label = msg("table.maps.go" if self._fight.phase == "acting" else "table.maps.will_go")
            fields = {**walk.fields, **choice.point.model_dump()}
            choice.offers = [replace(walk, label=label, fields=fields, at_once=True)]
        choice.must_wait = not self._may_act(doer)
        if choice.must_wait or (choice.is_too_far and self._would_be_refused(choice)):
            choice.offers = []

    def _closing_in(self, doer: FighterView, walk: Offer, target: Token) -> Iterator[Offer]:
        """As far towards the target as one move goes: for free, if any of it is."""
        if walk.stride is None:
            return
        start, most = walk.stride.start, walk.stride.free or walk.stride.most
        beside = reach.beside(self._advice.world(), doer.actor.id, start, target.position)
        if metres := min(most, start.length_to(beside)):
            label = "close_in" if self._fight.phase == "acting" else "will_close_in"
            fields = {**walk.fields, **start.towards(beside, metres).model_dump()}
            yield replace(walk, label=msg(f"table.maps.{label}"), fields=fields, at_once=True)

    def _would_be_refused(self, choice: Choice) -> bool:
        """The Director is only warned, and another weapon in the form may reach a target."""
        return not (self._scope.viewer.director or choice.target)

    def _aimed(self, choice: Choice, target: Token, moves: list[Offer]) -> Iterator[Offer]:
        game, known = self._scope.campaign.game, self._advice.world()
        is_foe = target.side != choice.chosen[0].side and not target.out
        for move in moves:
            if "target" not in game.command_type(move.kind).model_fields:
                continue
            if move.kind == "attack" and not is_foe:
                continue
            fields = {**move.fields, "target": target.id}
            try:
                command = game.command({"kind": move.kind, **fields})
                known.require_listed(command)
            except Error:
                continue
            preview = next(iter(self._advice.preview(command)), None)
            if choice.preview is None:
                choice.preview = preview
            elif preview and preview.span and preview.span.is_too_far and not choice.is_too_far:
                move = replace(move, label=msg("table.maps.too_far", move=move.label))
            at_once = move.kind == "attack" and not choice.is_too_far
            yield replace(move, fields=fields, at_once=at_once)

    def _directing(self, choice: Choice) -> Iterator[Offer]:
        ids, target, point = [each.id for each in choice.chosen], choice.target, choice.point
        doers = [self._doer(each) for each in choice.chosen if each.npc]
        npcs = [each.actor.id for each in doers if each and not each.done]
        if len(ids) > 1 and npcs:
            if target:
                yield _order("all_attack", "crosshair", fighters=npcs, target=target.id)
            elif point:
                yield _order("all_go", "footprints", fighters=npcs, **point.model_dump())
            else:
                yield _order("attack_nearest", "crosshair", fighters=npcs)
        yield from _placing(choice)


def _placing(choice: Choice) -> Iterator[Offer]:
    if choice.point:
        fields = {"fighters": [each.id for each in choice.chosen], **choice.point.model_dump()}
        yield _at_once("move_group", "place", "hand", fields)
    elif not choice.target and (hidden := [each.id for each in choice.chosen if each.hidden]):
        yield _at_once("reveal_group", "reveal", "eye", {"fighters": hidden})


def _at_once(kind: str, label: str, icon: str, fields: Mapping[str, object]) -> Offer:
    return Offer(kind, msg(f"table.maps.{label}"), icon, fields, at_once=True)


def _order(label: str, icon: str, **fields: object) -> Offer:
    return _at_once("order_group", label, icon, fields)
