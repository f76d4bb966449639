"""Roll a d6 and add Grit: 5 or more succeeds. A punch that does is a bruise; two put you out."""

from pathlib import Path
from typing import Literal

from tirada.engine.actions.commands import ActorCommand, ActorId, Move
from tirada.engine.game import Game
from tirada.engine.rulebook import book
from tirada.engine.sheets import sheet as sheets
from tirada.engine.sheets.forms import SheetForm
from tirada.engine.sheets.layout import Item, Layout, Section
from tirada.engine.sheets.vocabulary import Vocabulary
from tirada.engine.state.actors import Actor, Gauge, Looks, Numbers
from tirada.engine.state.facts import Card, CardDie, Modifier, Target
from tirada.text import msg

TARGET, MOST_BRUISES = 5, 2


class Rulebook(book.Rulebook):
    folder = Path(__file__).parent / "data"


class Sheet(sheets.Sheet):
    grit: int = 0


class Brawler(Actor):
    kind = "brawler"

    sheet: Sheet
    bruises: int = 0


def roll(play, actor, kind):
    die, grit = play.dice(actor, kind).roll(6), actor.sheet.grit
    card = Card(
        roller=actor.id,
        title=msg(f"brawl.commands.{kind}"),
        dice=[CardDie(die=die)],
        modifiers=[Modifier(value=grit, source=msg("brawl.words.grit"))],
        total=die.face + grit,
        target=Target(value=TARGET),
    )
    play.show(card)
    return card.total >= TARGET


class RollCheck(ActorCommand, labels="brawl"):
    kind: Literal["roll_check"] = "roll_check"

    def run(self, play):
        roll(play, play.actor(self.actor), self.kind)


class Punch(Move, labels="brawl"):
    kind: Literal["punch"] = "punch"
    target: ActorId

    def run(self, play):
        if roll(play, play.actor(self.actor), self.kind):
            victim = play.actor(self.target)
            victim.bruises += 1
            play.tell(msg("brawl.words.bruised", actor=victim.who))


class Brawl(Game[Rulebook]):
    id = "brawl"
    rulebook = Rulebook
    sheet = Sheet
    documents = (Brawler,)
    commands = (RollCheck, Punch)

    def make_actor(self, book, actor_id, sheet, *, npc):
        return Brawler(id=actor_id, name=sheet.name, npc=npc, sheet=sheet)

    def looks(self, world, actor):
        return Looks(condition=msg(f"brawl.words.{'out' if self.is_out(world, actor) else 'up'}"))

    def numbers(self, world, actor):
        label, lost = msg("brawl.words.bruises"), {"wounds": actor.bruises}
        gauge = Gauge(label=label, size=MOST_BRUISES, lost=lost, reading=actor.bruises)
        return Numbers(gauges=[gauge])

    def is_out(self, world, actor):
        return actor.bruises >= MOST_BRUISES

    def roll_initiative(self, play, fight):
        for fighter in fight.fighters:
            fighter.initiative = play.actor(fighter.actor).sheet.grit
            fighter.rank = (fighter.initiative,)

    def plain_attack(self, world, actor, enemies):
        return Punch(actor=actor.id, target=enemies[0].id) if enemies else None


class Form(SheetForm[Rulebook, Sheet]):
    """Its sheets are given as JSON, so it looks for no words in a text."""

    rulebook = Rulebook
    sheet = Sheet

    def vocabulary(self, book):
        return Vocabulary(names=[], rated_in_dice=False)

    def build(self, book, found, account):
        return Sheet()

    def check(self, book, sheet, *, npc):
        return GAME.check(book, sheet, npc=npc)

    def layout(self, book, sheet):
        grit = msg("brawl.words.grit")
        sections = [Section("attributes", grit, [Item(grit, sheet.grit)])]
        return Layout(sheet.name, [], sections, sheet.notes, accent="#884400")


GAME, FORM = Brawl(), Form()
