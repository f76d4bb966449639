"""Characters and other actors, as one viewer may see them."""

from __future__ import annotations

from typing import Any

from tirada import sheets
from tirada.caching import cached_property
from tirada.engine.game import Game
from tirada.engine.rulebook.book import Rulebook
from tirada.engine.sheets.sheet import Report, Sheet
from tirada.engine.state.actors import Actor, Settable
from tirada.errors import Error
from tirada.table.campaigns.sheet_reading import read_sheet
from tirada.table.views.models import (
    ActorView,
    CharacterView,
    Choice,
    Fault,
    FigureView,
    GaugeView,
    NumbersView,
    PipsView,
)
from tirada.table.views.scope import ViewScope
from tirada.text import Message


def actor_view(scope: ViewScope, actor: Actor) -> ActorView:
    return scope.keep(
        ("actor", actor.id),
        lambda: _actor_view(scope, actor),
        lambda view: 8000 if view.numbers else 2500,
        lasting=True,
        about=scope.situation(),
    )


def _actor_view(scope: ViewScope, actor: Actor) -> ActorView:
    campaign, world = scope.campaign, scope.world
    character, player = campaign.character(actor.id), campaign.player_of(actor.id)
    looks = campaign.game.looks(world, actor)
    mine = actor.id in scope.viewer.keys
    return ActorView(
        id=actor.id,
        name=actor.name,
        portrait=character.portrait,
        npc=actor.npc,
        shared=scope.voice.say(looks.shared) if looks.shared else None,
        stage=actor.stage,
        player=player.id if player else None,
        mine=mine,
        returned=actor.stage == "draft" and bool(character.comment),
        secrecy=actor.secrecy,
        folder=character.folder if scope.viewer.director else "",
        condition=scope.voice.say(looks.condition),
        tags=[scope.phrase(tag) for tag in looks.tags],
        out=campaign.game.is_out(world, actor),
        numbers=_numbers(scope, actor) if scope.sees(actor.knowers) else None,
    )


def _numbers(scope: ViewScope, actor: Actor) -> NumbersView:
    say = scope.voice.say
    numbers = scope.campaign.game.numbers(scope.world, actor)
    figures = [FigureView(label=scope.phrase(name), value=say(v)) for name, v in numbers.figures]
    for modifier in (*actor.every_roll, *actor.next_roll):
        figures.append(FigureView(label=scope.phrase(modifier.source), value=f"{modifier.value:+}"))
    return NumbersView(
        gauges=[
            GaugeView(
                label=say(gauge.label),
                size=gauge.size,
                wounds=gauge.lost.get("wounds", 0),
                stun=gauge.lost.get("stun", 0),
                reading=say(gauge.reading),
                apart=gauge.apart,
                warning=say(gauge.warning) if gauge.warning else None,
            )
            for gauge in numbers.gauges
        ],
        pips=[PipsView(label=say(p.label), held=p.held, most=p.most) for p in numbers.pips],
        figures=figures,
    )


def sheet_of(scope: ViewScope, actor: Actor) -> Sheet | None:
    """The sheet with the name and description that the character has at this table."""
    sheet = scope.campaign.game.sheet_of(actor)
    if sheet is None or not scope.sees(actor.knowers):
        return None
    character = scope.campaign.characters.get(actor.id)
    notes = character.description if character else sheet.notes
    return sheet.model_copy(update={"name": actor.name, "notes": notes}, deep=True)


def character_view(scope: ViewScope, actor: Actor) -> CharacterView:
    campaign = scope.campaign
    character, sheet = campaign.character(actor.id), sheet_of(scope, actor)
    listed: dict[str, object] = {"actor": actor_view(scope, actor)}
    if scope.sees(character.described_to(actor)):
        listed["description"] = sheet.notes if sheet else character.description
    if sheet:
        listed["sheet"] = sheets.as_json(campaign.game.id, sheet)
    if scope.viewer.plays(actor.id):
        listed |= {
            "description_shown": character.description_shown,
            "private_notes": character.private_notes,
            "typed": character.typed,
            "comment": character.comment,
            "orders": orders_of(scope, actor),
        }
        if sheet:
            report = report_on(campaign.game, campaign.book, actor, sheet)
            listed["errors"] = [fault(scope, message) for message in report.errors]
            warnings = [*_readers_doubts(scope, actor, character.typed), *report.warnings]
            listed["warnings"] = [fault(scope, message) for message in warnings]
    return CharacterView.model_validate(listed)


def report_on(game: Game[Any], book: Rulebook, actor: Actor, sheet: Sheet) -> Report:
    """Until it is in play, a character is held to the rules for making one."""
    if actor.stage in ("draft", "submitted"):
        return game.check_new(book, sheet)
    return game.check(book, sheet, npc=actor.npc)


def orders_of(scope: ViewScope, actor: Actor) -> dict[str, object]:
    if not scope.viewer.plays(actor.id):
        return {}
    return scope.world.orders(scope.campaign.game.orders, actor.id).model_dump(mode="json")


def _readers_doubts(scope: ViewScope, actor: Actor, typed: str) -> list[Message]:
    """What reading a pasted sheet left unsure, for as long as it awaits the Director."""
    if not typed or actor.stage not in ("draft", "submitted"):
        return []
    try:
        reading = read_sheet(scope.campaign, typed)
    except Error:
        return []
    return [warning for line in reading.lines for warning in line.warnings]


def fault(scope: ViewScope, message: Message) -> Fault:
    phrase = scope.phrase(message)
    return Fault(code=message.code, message=phrase.text, rule=phrase.rule)


class Actors:
    def __init__(self, scope: ViewScope) -> None:
        self._scope = scope

    @cached_property
    def present(self) -> list[Actor]:
        """All but the retired."""
        world, campaign = self._scope.world, self._scope.campaign
        present = campaign.present if world is campaign.world else world.unretired(Actor)
        return [each for each in present if self._scope.sees(each.watchers)]

    @cached_property
    def cast(self) -> list[ActorView]:
        """Everyone in play, and the drafts that this viewer may see."""
        scope = self._scope
        return scope.keep(
            "cast",
            lambda: [actor_view(scope, each) for each in self.present if each.stage != "shelved"],
            lambda views: 100 * len(views),
            lasting=True,
            about=scope.situation(),
        )

    @cached_property
    def playable(self) -> list[Choice]:
        """Whom this viewer can act as; their own characters first."""
        scope = self._scope
        return scope.keep(
            "playable",
            self._playable,
            lambda found: 500 * len(found),
            lasting=True,
            about=scope.situation(),
        )

    def _playable(self) -> list[Choice]:
        viewer = self._scope.viewer
        active = [a for a in self.present if a.stage == "active" and viewer.plays(a.id)]
        active = [a for a in active if not actor_view(self._scope, a).shared]
        active.sort(key=lambda actor: (actor.id not in viewer.keys, not actor.npc))
        return [Choice(id=actor.id, label=actor.name) for actor in active]

    @cached_property
    def own(self) -> set[str]:
        """The ids of this viewer's own characters in the cast."""
        mine = (each for each in self.present if each.id in self._scope.viewer.keys)
        return {each.id for each in mine if not each.npc and each.stage != "shelved"}

    def get(self, actor_id: str) -> ActorView:
        return actor_view(self._scope, self._scope.actor(actor_id))

    def character(self, actor_id: str) -> CharacterView:
        return character_view(self._scope, self._scope.actor(actor_id))

    def orders(self, actor_id: str) -> dict[str, object]:
        """Empty unless the viewer plays the actor."""
        return orders_of(self._scope, self._scope.actor(actor_id))

    def sheet(self, actor_id: str) -> Sheet | None:
        return sheet_of(self._scope, self._scope.actor(actor_id))

    def lacks_sheet(self, actor_id: str) -> bool:
        """Whether a PNJ is still the ordinary person that it was made as."""
        actor, campaign = self._scope.actor(actor_id), self._scope.campaign
        if not actor.npc or (sheet := self.sheet(actor_id)) is None:
            return False
        game, book = campaign.game, campaign.book
        plain = game.sheet_of(game.make_actor(book, actor_id, game.plain_sheet(book), npc=True))
        return sheet.model_copy(update={"name": "", "notes": ""}) == plain

    @cached_property
    def folders(self) -> list[str]:
        """Empty for a player."""
        names = {each.folder for each in self.cast if each.folder}
        return sorted(names, key=lambda name: (self._scope.voice.sort_key(name), name))

    def known(self, actor_id: str) -> Actor | None:
        """A copy of an actor whose numbers this viewer may know, to work out forms and odds."""
        actor = self._scope.actor(actor_id)
        stored = self._scope.world.state.get(actor.id) or actor.store()
        return actor.read(stored) if self._scope.sees(actor.knowers) else None

    def orders_briefly(self, actor_id: str) -> str:
        scope = self._scope
        orders = scope.world.orders(scope.campaign.game.orders, actor_id)
        return " · ".join(map(scope.voice.say, orders.briefly() if self.plays(actor_id) else []))

    def plays(self, actor_id: str) -> bool:
        return self._scope.viewer.plays(actor_id)

    def settables(self, actor_id: str) -> list[Settable]:
        self._scope.require_director()
        return self._scope.campaign.game.settables(self._scope.world, self._scope.actor(actor_id))
