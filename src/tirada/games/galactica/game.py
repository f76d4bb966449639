"""Galáctica, as the table sees it."""

from collections.abc import Sequence
from random import Random

from tirada.engine.actions.commands import Choices, Command, Move
from tirada.engine.advice.offers import Offer
from tirada.engine.advice.previews import Preview
from tirada.engine.fights.fight import Fight
from tirada.engine.game import Game
from tirada.engine.rulebook.book import Row
from tirada.engine.sheets.sheet import Report
from tirada.engine.state.actors import Actor, Looks, Numbers, Settable
from tirada.engine.state.audience import Viewer
from tirada.engine.state.meanings import Meaning
from tirada.games.galactica.advice import offers, previews
from tirada.games.galactica.advice.offers import Known
from tirada.games.galactica.combat import attack_commands, cover, initiative, movement
from tirada.games.galactica.play import (
    choices,
    ledger,
    meanings,
    registry,
    settables,
    views,
)
from tirada.games.galactica.play.characters import (
    Character,
    Craft,
    GalacticaPlay,
    GalacticaWorld,
    character,
    count_action,
    unit_of,
)
from tirada.games.galactica.play.orders import Orders
from tirada.games.galactica.rules.rulebook import CraftRow, NpcRow, Rulebook
from tirada.games.galactica.sheets import creation, random_sheets, shelf
from tirada.games.galactica.sheets.sheet import MOST_POINTS, Sheet
from tirada.text import Language, Message


def _as_character(actor: Actor) -> Character:
    assert isinstance(actor, Character)
    return actor


class Galactica(Game[Rulebook]):
    id = "galactica"
    rulebook = Rulebook
    sheet = Sheet
    orders = Orders
    documents = (Character, Craft)
    commands = registry.COMMANDS
    actions = registry.ACTIONS

    def check(self, book: Rulebook, sheet: Sheet, *, npc: bool = False) -> Report:
        return creation.check_sheet(book, sheet, npc=npc)

    def check_new(self, book: Rulebook, sheet: Sheet) -> Report:
        return creation.check_new(book, sheet)

    def as_new(self, book: Rulebook, sheet: Sheet) -> Sheet:
        return creation.raised_to_level(book, sheet)

    def plain_sheet(self, book: Rulebook) -> Sheet:
        return shelf.plain_sheet()

    def random_sheet(self, book: Rulebook, random: Random, language: Language) -> Sheet:
        return random_sheets.random_sheet(book, random, language)

    def make_actor(self, book: Rulebook, actor_id: str, sheet: Sheet, *, npc: bool) -> Character:
        held = sheet.model_copy(update={"plot_points": min(sheet.plot_points, MOST_POINTS)})
        return Character(id=actor_id, name=sheet.name, npc=npc, sheet=held)

    def shelf(self, book: Rulebook) -> Sequence[Row]:
        return [*book.npcs, *book.craft]

    def from_shelf(self, book: Rulebook, row: Row, actor_id: str, language: Language) -> Character:
        if isinstance(row, NpcRow):
            return self.make_actor(book, actor_id, shelf.npc_sheet(book, row, language), npc=True)
        assert isinstance(row, CraftRow)
        sheet = shelf.craft_sheet(book, row, language)
        return Craft(
            id=actor_id, name=sheet.name, sheet=sheet, hull=row.life, specialty=row.specialty
        )

    def meaning(self, message: Message) -> Meaning | None:
        return meanings.meaning(message)

    def looks(self, world: GalacticaWorld, actor: Actor) -> Looks:
        return views.looks(world, _as_character(actor))

    def numbers(self, world: GalacticaWorld, actor: Actor) -> Numbers:
        return views.numbers(world, _as_character(actor))

    def settables(self, world: GalacticaWorld, actor: Actor) -> list[Settable]:
        return settables.settables(world, _as_character(actor))

    def choices(
        self, world: GalacticaWorld, viewer: Viewer, source: str, actor: Actor | None
    ) -> Choices:
        found = choices.choices(world, viewer, source, _as_character(actor) if actor else None)
        return super().choices(world, viewer, source, actor) if found is None else found

    def offers(self, known: Known, actor_id: str | None) -> list[Offer]:
        return list(offers.offers(known, actor_id) if actor_id else offers.reminders(known))

    def preview(self, known: Known, command: Command) -> list[Preview]:
        return previews.preview(known, command)

    def idle_orders(self, known: Known, actor_id: str) -> set[str]:
        return offers.idle_orders(character(known, actor_id))

    def after_override(self, play: GalacticaPlay, before: Actor, after: Actor, reason: str) -> None:
        ledger.after_override(play, _as_character(before), _as_character(after), reason)

    def is_out(self, world: GalacticaWorld, actor: Actor) -> bool:
        return unit_of(world, actor.id).is_down(world.book)

    def takes_turns(self, world: GalacticaWorld, actor: Actor) -> bool:
        pilot, fight = unit_of(world, actor.id).mind, world.fight_of(actor.id)
        return pilot.id == actor.id or not (fight and fight.fighter(pilot.id))

    def carrier(self, world: GalacticaWorld, actor: Actor) -> Actor:
        return unit_of(world, actor.id).body

    def farthest(self, world: GalacticaWorld, actor: Actor) -> int:
        return movement.MOST_STRETCHES * movement.stretch(world, unit_of(world, actor.id))

    def cover_id(self, book: Rulebook, typed: str) -> str:
        return cover.cover_id(book, typed)

    def give_cover(self, play: GalacticaPlay, actor: Actor, cover: str) -> None:
        unit_of(play, actor.id).body.cover = cover

    def roll_initiative(self, play: GalacticaPlay, fight: Fight) -> None:
        initiative.roll_initiative(play, fight)

    def plain_attack(
        self, world: GalacticaWorld, actor: Actor, enemies: list[Actor]
    ) -> Move | None:
        return attack_commands.plain_attack(world, actor.id, [enemy.id for enemy in enemies])

    def begin_round(self, play: GalacticaPlay, fight: Fight) -> None:
        for fighter in fight.fighters:
            actor = character(play, fighter.actor)
            actor.actions, actor.walked, actor.gave_first_aid = 0, 0, False

    def can_act_again(self, world: GalacticaWorld, actor: Actor, declared: int = 0) -> bool:
        return attack_commands.can_act_again(world, actor.id, declared)

    def other_action(self, play: GalacticaPlay, actor: Actor) -> None:
        count_action(play, _as_character(actor))

    def leave_fight(self, play: GalacticaPlay, actor: Actor) -> None:
        left = _as_character(actor)
        if isinstance(left, Craft) and left.stage == "shelved":
            left.pilot = None
        unit = unit_of(play, left.id)
        if fight := play.fight_of(left.id):  # a pilot and a craft leave together
            partners = {each.id for each in unit} - {left.id}
            fight.fighters = [f for f in fight.fighters if f.actor not in partners]
        for each in (left, *unit):
            each.forget_the_fight()
        if isinstance(unit.body, Craft) and unit.body.is_down(play.book):
            unit.body.pilot = None


GAME = Galactica()
