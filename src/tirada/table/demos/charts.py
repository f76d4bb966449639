"""Laying a demo's map, and preparing its encounter on it."""

from collections.abc import Iterator

from tirada import games
from tirada.engine.encounters.encounter import PARTY
from tirada.engine.plane.terrain import BattleMap
from tirada.table.campaigns.transaction import Transaction
from tirada.table.commands.encounter_maps import (
    DrawEncounterArea,
    PlaceInEncounter,
    SetEncounterMap,
)
from tirada.table.commands.encounters import AddEnemies, SaveEncounter
from tirada.table.demos.script import Chart, Fields, Prepared
from tirada.table.maps import pictures
from tirada.table.pictures.uploads import Encoded


def commands(transaction: Transaction, chart: Chart) -> Iterator[Fields]:
    """It is prepared out of the players' sight, as a Director would."""
    game = games.manifest(transaction.campaign.heading.game)
    webp = game.require(game.demo).with_suffix(".webp").read_bytes()
    picture = pictures.add(transaction, Encoded(webp, None, "dark"))
    yield {"kind": "set_map", "width": chart.width, "height": chart.height, "picture": picture}
    for key, (x, y) in chart.places.items():
        yield {"kind": "set_position", "subject": f"@{key}", "x": x, "y": y}
    for area in map(dict, chart.areas):
        left, top, right, bottom = area.pop("box")
        corners = [(left, top), (right, top), (right, bottom), (left, bottom)]
        yield {"kind": "draw_area", "corners": [{"x": x, "y": y} for x, y in corners], **area}
    yield {"kind": "show_map"}


def prepare_encounter(transaction: Transaction, prepared: Prepared) -> None:
    """On the ground of the opening fight, so that it can reinforce that one or follow it."""
    (chart,) = transaction.campaign.world.all(BattleMap)
    made = SaveEncounter(title=prepared.title, text=prepared.text).run(transaction)
    ground = chart.terrain.model_dump(exclude={"areas"})
    SetEncounterMap(encounter=made, **ground).run(transaction)
    for area in chart.terrain.areas:
        if not area.hidden:
            DrawEncounterArea(encounter=made, **area.model_dump(exclude={"id"})).run(transaction)
    for enemy in prepared.enemies:
        AddEnemies(encounter=made, **enemy).run(transaction)
    x, y = prepared.entry
    PlaceInEncounter(encounter=made, tokens=[PARTY], x=x, y=y).run(transaction)
