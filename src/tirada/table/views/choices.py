"""What one viewer can put in a field that is picked from a list."""

from __future__ import annotations

from tirada.engine.actions.cast_commands import shelf
from tirada.engine.actions.commands import ByName, Choices
from tirada.engine.encounters.encounter import Encounter
from tirada.engine.state.actors import Actor
from tirada.table.campaigns.campaign import LOG
from tirada.table.campaigns.shelf import shelved_sheets
from tirada.table.views.actors import Actors
from tirada.table.views.fights import known_maps
from tirada.table.views.members import Members
from tirada.table.views.models import Choice
from tirada.table.views.rules import Rules
from tirada.table.views.scenes import Scenes
from tirada.table.views.scope import ViewScope


class Lists:
    def __init__(
        self, scope: ViewScope, actors: Actors, members: Members, scenes: Scenes, rules: Rules
    ) -> None:
        self._scope = scope
        self._actors = actors
        self._members = members
        self._scenes = scenes
        self._rules = rules

    def of(self, source: str, actor_id: str | None = None) -> list[Choice]:
        """What this viewer can put in a field marked `Pick(source)`, about one actor if given."""
        pairs = self.unspoken(source, actor_id)
        return [Choice(id=key, label=self._scope.voice.say(label)) for key, label in pairs]

    def unspoken(self, source: str, actor_id: str | None = None) -> Choices:
        pairs = self._of_actors(source)
        if pairs is None:
            pairs = self._of_others(source, actor_id)
        if isinstance(pairs, ByName):
            at = pairs.sorted_from
            pairs[at:] = sorted(pairs[at:], key=lambda pair: self._scope.voice.sort_key(pair[1]))
        return pairs

    def _of_actors(self, source: str) -> Choices | None:
        world, active = self._scope.world, [a for a in self._actors.present if a.stage == "active"]
        match source:
            case "actors":
                found = active
            case "fighting" | "not_fighting":
                known = (
                    active if self._scope.viewer.director else []
                )  # a fight's scene may be secret
                found = [a for a in known if bool(world.fight_of(a.id)) == (source == "fighting")]
            case "retired":
                gone = (each for each in world.all(Actor) if each.stage == "retired")
                found = [each for each in gone if self._scope.sees(each.watchers)]
            case "everyone":
                found = [
                    each for each in self._actors.present if each.stage in ("active", "shelved")
                ]
            case _:
                return None
        return [(actor.id, actor.name) for actor in found]

    def _prepared(self, source: str) -> Choices:
        world, game = self._scope.world, self._scope.campaign.game
        if source == "encounters":
            return ByName([(each.id, each.title) for each in world.all(Encounter)])
        npcs: Choices = [(a.id, a.name) for a in world.active(Actor) if a.npc and source == "foes"]
        return shelf(world, game.shelf(world.book)) + npcs

    def _of_others(self, source: str, actor_id: str | None) -> Choices:
        match source:
            case "settables":
                return (
                    [(s.path, s.label) for s in self._actors.settables(actor_id)]
                    if actor_id
                    else []
                )
            case "shelved_sheets":
                sheets = shelved_sheets(self._scope.campaign, self._scope.voice.language)
                return [each for each in self._of_others("shelf", None) if each[0] in sheets]
            case "shelf" | "foes" | "encounters":
                return self._prepared(source) if self._scope.viewer.director else []
            case table if not self._scope.viewer.director and table in self._rules.secret_tables:
                return [(row.id, row.term) for row in self._rules.book.table(table)]
            case "areas":
                areas = (a for chart in known_maps(self._scope) for a in chart.terrain.areas)
                return [(area.id, area.name) for area in areas]
            case "scenes":
                return [(scene.id, scene.title) for scene in self._scenes.all if scene.id != LOG]
            case "pages":
                pages = self._scope.campaign.pages.values()
                return ByName([(p.id, p.title) for p in pages if self._scope.sees(p.known_to)])
            case "members":
                return [(m.id, m.name) for m in self._members.all if m.role != "applicant"]
            case "recipients":
                return [(each.id, each.label) for each in self._members.recipients()]
        scope = self._scope
        actor = scope.actor(actor_id) if actor_id else None
        known = actor if actor and scope.sees(actor.knowers) else None
        return scope.campaign.game.choices(scope.world, scope.viewer, source, known)
