"""Fights, and who is being waited for, as one viewer may see them."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from typing import Literal

from tirada.caching import cached_property
from tirada.engine.actions.commands import Move
from tirada.engine.actions.questions import Option, Prompt
from tirada.engine.actions.waiting import Wait
from tirada.engine.fights.fight import Fight, Fighter
from tirada.engine.plane.moving import planned_path
from tirada.engine.plane.terrain import BattleMap, Terrain
from tirada.engine.state.audience import DIRECTOR, Viewer
from tirada.table.campaigns.campaign import Campaign
from tirada.table.views.actors import actor_view
from tirada.table.views.models import (
    AmountView,
    Choice,
    FighterView,
    FightView,
    PromptView,
    WaitView,
    moment,
)
from tirada.table.views.scenes import Scenes
from tirada.table.views.scope import ViewScope


def awaited(campaign: Campaign, viewer: Viewer) -> list[Wait]:
    """The waits that a viewer may know of.

    To a player, all that the Director owes a fight is one wait, whichever PNJ it is about; and
    outside a fight they know only of their own prompts and posts, and that the Director has yet
    to judge something that they did.
    """
    if viewer.director:
        return campaign.waits
    known = [wait for wait in campaign.waits if viewer.plays(wait.actor)]
    scenes = dict.fromkeys(
        wait.scene for wait in campaign.waits if _judges_own(campaign, viewer, wait)
    )
    known += [Wait("", "resume", scene, None) for scene in scenes]
    for fight in campaign.world.all(Fight):
        if viewer.sees(campaign.scenes[fight.scene].audience):
            holding_up = [w for w in campaign.waits if w.fight == fight.id and w not in known]
            others = [wait for wait in holding_up if _is_open(campaign, fight, wait)]
            known += [Wait(w.key, w.kind, w.scene, w.actor, w.fight) for w in others]
            if len(others) < len(holding_up):
                known.append(Wait("", "resume", fight.scene, None, fight.id))
    return known


def _judges_own(campaign: Campaign, viewer: Viewer, wait: Wait) -> bool:
    if wait.task is None or wait.actor or wait.fight:
        return False
    scene = campaign.scenes.get(wait.scene)
    in_sight = viewer.sees(wait.task.audience) and (scene is None or viewer.sees(scene.audience))
    return in_sight and viewer.plays(wait.task.actor)


def _is_open(campaign: Campaign, fight: Fight, wait: Wait) -> bool:
    if wait.actor is None or fight.is_held or not campaign.player_of(wait.actor):
        return False
    return campaign.world.actor(wait.actor).watchers.everyone


def wait_views(scope: ViewScope) -> list[WaitView]:
    return [_wait_view(scope, wait) for wait in awaited(scope.campaign, scope.viewer)]


def _wait_view(scope: ViewScope, wait: Wait) -> WaitView:
    campaign, viewer = scope.campaign, scope.viewer
    timing, scene = campaign.timings.get(wait.key), campaign.scenes.get(wait.scene)
    player = campaign.player_of(wait.actor)
    # Only a paused fight waits for somebody who is away, and the Director must hear of it.
    falls_to_director = player is None or player.away
    missing = _missing(campaign, wait)
    return WaitView(
        kind=wait.kind if wait.key else "director",
        scene=scene.id if scene and scope.sees(scene.audience) else None,
        actor=wait.actor,
        name=scope.voice.names.get(wait.actor or "") or scope.voice("common.director"),
        mine=(viewer.director and falls_to_director) or (bool(player) and player == scope.member),
        since=moment(timing.since) if timing else None,
        due_at=moment(timing.due_at) if timing and timing.due_at else None,
        prompt=_prompt_view(scope, wait.prompt) if wait.prompt else None,
        away=[scope.voice.names[key] for key, why in missing.items() if why == "away"],
        late=[scope.voice.names[key] for key, why in missing.items() if why == "late"],
    )


def _missing(campaign: Campaign, wait: Wait) -> dict[str, str | None]:
    """When the turn has passed to the Director: why each character didn't take theirs."""
    if wait.kind == "narrate":
        return {turn.actor: turn.state for turn in campaign.turns_in(wait.scene)}
    if wait.kind != "resolve":
        return {}
    fight = campaign.world.get(Fight, wait.fight or "")
    return {f.actor: _why_undeclared(campaign, f) for f in campaign.world.standing(fight)}


def _why_undeclared(campaign: Campaign, fighter: Fighter) -> str | None:
    if fighter.plan:
        return fighter.plan.missed
    player = campaign.player_of(fighter.actor)  # whose orders take every turn, unasked
    return "away" if player and player.away else None


def _prompt_view(scope: ViewScope, prompt: Prompt) -> PromptView:
    say, question = scope.voice.say, prompt.question

    def choices(options: list[Option]) -> list[Choice]:
        return [Choice(id=option.id, label=say(option.label)) for option in options]

    amount = question.amount
    return PromptView(
        id=prompt.id,
        code=question.text.code,
        text=say(question.text),
        options=choices(question.options),
        default=question.default,
        likeliest=question.likeliest or question.options[0].id,
        odds=say(question.odds) if question.odds and scope.campaign.heading.show_odds else None,
        amount=amount
        and AmountView(
            label=say(amount.label),
            least=amount.least,
            most=amount.most,
            usual=amount.usual,
            chances=amount.chances if scope.campaign.heading.show_odds else [],
        ),
        toggles=choices(question.toggles),
        can_remember=bool(question.habits),
        ticked=question.ticked,
        unlikely=question.unlikely,
    )


def _phase(fight: Fight, actual: Fight) -> Literal["acting", "declaring", "resolving"]:
    """`fight` is as the viewer knows it, which may be from before a round that is held back."""
    if actual.phase == "opening":
        return "declaring" if fight.mode == "declared" else "acting"
    return "resolving" if actual.phase == "review" else actual.phase


def known_fights(scope: ViewScope) -> Iterator[Fight]:
    """With the fighters in sight, in their order, and the plans of those whom the viewer plays."""
    for fight in scope.world.all(Fight):
        actual = scope.campaign.world.fight_in(fight.scene)
        if actual and scope.sees(scope.campaign.scenes[fight.scene].audience):
            seen = [f for f in fight.order if scope.sees(scope.world.actor(f.actor).watchers)]
            fighters = [_known_fighter(scope, each) for each in seen]
            phase = _phase(fight, actual)
            shown = fight.map if _terrain(scope, fight) else None
            yield Fight(id=fight.id, scene=fight.scene, fighters=fighters, phase=phase, map=shown)


def _terrain(scope: ViewScope, fight: Fight) -> Terrain | None:
    chart = scope.world.map_of(fight)
    return chart.seen_by(scope.viewer) if chart else None


def known_maps(scope: ViewScope) -> Iterator[BattleMap]:
    """Those of the known fights, without the areas that are hidden from the viewer."""
    for fight in scope.world.all(Fight):
        chart, scene = scope.world.map_of(fight), scope.campaign.scenes[fight.scene]
        if chart and scope.sees(scene.audience) and (terrain := _terrain(scope, fight)):
            yield BattleMap(id=chart.id, terrain=terrain, hidden=chart.hidden)


def _known_fighter(scope: ViewScope, fighter: Fighter) -> Fighter:
    known = Fighter(actor=fighter.actor, side=fighter.side, surprised=fighter.surprised)
    known.trail, known.last_trail = fighter.trail, fighter.last_trail
    if scope.viewer.plays(fighter.actor) and scope.sees(fighter.audience):
        known.plan, known.last_moves = fighter.plan, fighter.last_moves
    return known


def fight_view(scope: ViewScope, scene_id: str) -> FightView | None:
    fight, actual = scope.world.fight_in(scene_id), scope.campaign.world.fight_in(scene_id)
    if fight is None or actual is None:
        return None
    holding_up = [w for w in awaited(scope.campaign, scope.viewer) if w.fight == fight.id]
    in_sight = [f for f in fight.order if scope.sees(scope.world.actor(f.actor).watchers)]
    distances = cache(lambda: _distances(scope, fight, in_sight))

    def kept(fighter: Fighter) -> FighterView:
        return scope.keep(
            ("fighter", fighter.actor),
            lambda: _fighter_view(scope, fight, fighter, distances().get(fighter.actor)),
            lambda _: 2500,
            lasting=True,
            about=scope.situation(fighter.actor),
        )

    return FightView(
        scene=scene_id,
        round=fight.round,
        phase=_phase(fight, actual),
        mode=fight.mode,
        resolve_when_ready=fight.resolve_when_ready,
        review=fight.review if scope.viewer.director else None,
        fighters=[*map(kept, in_sight)],
        waiting=[_wait_view(scope, wait) for wait in holding_up],
    )


def _distances(scope: ViewScope, fight: Fight, in_sight: list[Fighter]) -> dict[str, str]:
    """From the viewer's own character; with none, from the party's first or the Director's turn."""
    world, ids = scope.world, [fighter.actor for fighter in in_sight]
    own = [key for key in ids if key in scope.viewer.keys and not world.actor(key).npc]
    party = [f.actor for f in fight.fighters if f.side == "party" and f.actor in ids]
    on_turn = [key for key in own or ids if key == fight.turn and scope.viewer.plays(key)]
    if (origin := next(iter(on_turn or own or party), None)) is None:
        return {}
    key = "engine.plane.away" if len(own) == 1 else "engine.plane.away_from"
    start, other = world.position_of(origin), world.actor(origin).who
    metres = {each: start.metres_to(world.position_of(each)) for each in ids}
    return {
        each: scope.voice(key, distance=gap, other=other) for each, gap in metres.items() if gap
    }


def _takes_moves(scope: ViewScope, actor_id: str) -> bool:
    """While a round is being played, a player may redeclare only once it has been paused."""
    fight = scope.campaign.world.fight_of(actor_id)
    if scope.viewer.director or not scope.viewer.plays(actor_id):
        return scope.viewer.director
    if not (fight and (fighter := fight.fighter(actor_id))):
        return False  # it has left the fight in a round that is held
    if fight.phase == "resolving":
        return fight.halted and not fighter.done
    return fight.phase != "review"


def _is_held_back(scope: ViewScope, actor_id: str) -> bool:
    """A player is refused whatever depends on a fighter, until its round is published."""
    fight = scope.campaign.world.fight_of(actor_id)
    return bool(fight and fight.is_held and not scope.viewer.director)


def is_refused(scope: ViewScope, actor_id: str, kind: str) -> bool:
    command = scope.campaign.game.command_types.get(kind)
    if not (command and command.reads_actors and _is_held_back(scope, actor_id)):
        return False
    return not (issubclass(command, Move) and _takes_moves(scope, actor_id))


def _can_declare_more(scope: ViewScope, fight: Fight, fighter: Fighter) -> bool:
    plan, actor = fighter.plan, scope.world.actor(fighter.actor)
    own = scope.viewer.plays(actor.id) and scope.sees(fighter.audience)
    actual = scope.campaign.world.fight_in(fight.scene)  # which may be in a round that is held
    declaring = actual is not None and actual.phase == "declaring"
    if not (own and declaring and plan and plan.moves and plan.complete):
        return False
    goes_on = plan.moves[-1]["kind"] not in ("pass", "flee")
    return goes_on and scope.campaign.game.can_act_again(scope.world, actor, len(plan.moves))


def _fighter_view(
    scope: ViewScope, fight: Fight, fighter: Fighter, distance: str | None
) -> FighterView:
    actor, game = scope.world.actor(fighter.actor), scope.campaign.game
    declared, path = None, []
    heard = fighter.audience if fighter.plan and not actor.npc else DIRECTOR
    if (fighter.plan or fighter.next_move) and scope.sees(heard):
        moves = [game.command(stored) for stored in fighter.intended]
        path = planned_path(scope.world, fighter, scope.viewer)
        declared = [scope.voice.say(m.describe(scope.world)) for m in moves if isinstance(m, Move)]
    return FighterView(
        actor=actor_view(scope, actor),
        side=fighter.side,
        distance=distance,
        path=path,
        position=scope.world.position_of(actor.id),
        initiative=fighter.initiative if scope.sees(actor.onlookers) else None,
        surprised=fighter.surprised,
        can_be_moved=_takes_moves(scope, actor.id) and game.takes_turns(scope.world, actor),
        on_turn=fight.turn == actor.id and not fighter.done,
        done=fighter.done,
        declared=declared,
        lingers=fighter.lingers and scope.viewer.plays(actor.id),
        can_declare_more=_can_declare_more(scope, fight, fighter),
    )


class Fights:
    def __init__(self, scope: ViewScope, scenes: Scenes) -> None:
        self._scope = scope
        self._scenes = scenes

    def in_scene(self, scene_id: str) -> FightView | None:
        scene = self._scenes.get(scene_id)
        if not scene.fighting:
            return None
        return self._scope.keep(
            ("fight", scene.id),
            lambda: fight_view(self._scope, scene.id),
            lambda fight: 2000 * len(fight.fighters) if fight else 0,
        )

    def of(self, actor_id: str) -> FightView | None:
        fights = (self.in_scene(scene.id) for scene in self._scenes.all if scene.fighting)
        return next((fight for fight in fights if fight and fight.fighter(actor_id)), None)

    @cached_property
    def held_back(self) -> set[str]:
        """The player's own characters that are in a round which has yet to be published."""
        return {key for key in self._scope.viewer.keys if _is_held_back(self._scope, key)}

    @cached_property
    def waits(self) -> list[WaitView]:
        return wait_views(self._scope)

    @property
    def waiting_for_me(self) -> list[WaitView]:
        return [wait for wait in self.waits if wait.mine]
