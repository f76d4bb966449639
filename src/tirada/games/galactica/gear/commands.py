"""Gear in play: gaining, dropping, equipping, giving and looting it."""

from collections import Counter
from typing import Annotated, Literal

from pydantic import Field

from tirada.engine.actions.commands import ActorCommand, ActorId, Count, Label, Pick
from tirada.errors import BadInput, TooLarge, unknown_name
from tirada.games.galactica.gear import equipment
from tirada.games.galactica.play.characters import Character, Craft, GalacticaPlay, character
from tirada.games.galactica.rules.ladder import WeaponDice
from tirada.games.galactica.rules.rulebook import Rulebook
from tirada.games.galactica.sheets.sheet import Item, Sheet
from tirada.games.galactica.sheets.shelf import catalogue_item
from tirada.text import Value, msg
from tirada.text.names import fold
from tirada.text.voice import translations

MOST_ITEMS = 200
MOST_OF_ONE = 999

ItemKey = Annotated[str, Pick("gear")]
Quantity = Annotated[int, Field(ge=1, le=MOST_OF_ONE)]


def items_of(sheet: Sheet) -> dict[str, Item]:
    """By what a command calls each: its name, and "name #2" for a second of that name."""
    seen: Counter[str] = Counter()
    items = {}
    for item in sheet.gear:
        seen[item.name] += 1
        items[item.name if seen[item.name] == 1 else f"{item.name} #{seen[item.name]}"] = item
    return items


def describe(book: Rulebook, item: Item, *, numbers: bool = True) -> Value:
    words, weapon = equipment.item_label(book, item), equipment.as_weapon(book, item)
    if numbers and weapon and weapon.damage:
        words = msg("galactica.terms.about", what=words, subject=weapon.damage.label)
    if numbers and (armor := equipment.armor_value(book, item)):
        words = msg("galactica.terms.armor_of", what=words, armor=armor)
    several = msg("galactica.terms.several", what=words, quantity=item.quantity)
    return several if item.quantity > 1 else words


def _find(book: Rulebook, owner: Character, name: str) -> Item:
    items = items_of(owner.sheet)
    labels = [(equipment.item_label(book, item), item) for item in reversed(owner.sheet.gear)]
    spelt = {text: item for label, item in labels for text in translations(label)}
    found = items.get(name) or {fold(text): item for text, item in spelt.items()}.get(fold(name))
    if found is None and not items:
        raise BadInput("galactica.errors.carries_nothing", actor=owner.who)
    if found is None:
        raise unknown_name(name, msg("galactica.terms.gear_of", actor=owner.who), spelt)
    return found


def take_from(sheet: Sheet, item: Item, quantity: int | None = None) -> Item:
    """Remove some of an item, or all of it, and give what was removed."""
    taken = item.model_copy(update={"quantity": min(quantity or item.quantity, item.quantity)})
    if taken.quantity == item.quantity:
        sheet.gear = [other for other in sheet.gear if other is not item]
    else:
        item.quantity -= taken.quantity
    return taken


def _stow(sheet: Sheet, item: Item) -> None:
    for held in sheet.gear:
        same = (held.name, held.damage, held.armor) == (item.name, item.damage, item.armor)
        if same and held.quantity + item.quantity <= MOST_OF_ONE:
            held.quantity += item.quantity
            return
    if len(sheet.gear) >= MOST_ITEMS:
        raise TooLarge("galactica.errors.too_many_items", most=MOST_ITEMS)
    sheet.gear.append(item.model_copy())


class GearCommand(ActorCommand, labels="galactica"):
    def check(self, play: GalacticaPlay) -> None:
        actor = character(play, self.actor)
        if actor.is_down(play.book):
            play.forbid("engine.errors.is_out", actor=actor.who)

    def tell(self, play: GalacticaPlay, key: str, item: Item) -> None:
        actor = play.actor(self.actor)
        play.tell(msg(key, actor=actor.who, item=describe(play.book, item)), actor.knowers)


class GainItem(GearCommand):
    """Add an item from the catalogue, or one in free text with its own die or armour."""

    kind: Literal["gain_item"] = "gain_item"
    item: Annotated[str, Pick("catalogue")] = Field("", description="Or else give a `name`.")
    name: Label = ""
    damage: Label = Field("", description='Such as "d8 L". It outranks the catalogue\'s.')
    armor: Count | None = None
    count: Quantity = 1

    def run(self, play: GalacticaPlay) -> None:
        if bool(self.item) == bool(self.name):
            raise BadInput("galactica.errors.which_item")
        item = catalogue_item(play.book, self.item, play.occasion.language)
        if self.item and equipment.item_label(play.book, item) == item.name:
            names = [row.name.es for row in (*play.book.weapons, *play.book.armors)]
            raise unknown_name(self.item, msg("galactica.terms.catalogue"), names)
        item = Item(
            name=self.name or item.name,
            damage=str(WeaponDice.parse(self.damage)) if self.damage else None,
            armor=self.armor,
            quantity=self.count,
        )
        _stow(character(play, self.actor).sheet, item)
        self.tell(play, "galactica.lines.gains", item)


class DropItem(GearCommand):
    """Drop or use up an item: all of it, unless a count is given."""

    kind: Literal["drop_item"] = "drop_item"
    item: ItemKey
    count: Quantity | None = None

    def run(self, play: GalacticaPlay) -> None:
        actor = character(play, self.actor)
        dropped = take_from(actor.sheet, _find(play.book, actor, self.item), self.count)
        self.tell(play, "galactica.lines.drops", dropped)


class EquipItem(GearCommand):
    """Ready an item, which makes a weapon the first; or put it away, so that it doesn't count."""

    kind: Literal["equip_item"] = "equip_item"
    item: ItemKey
    equipped: bool = True

    def run(self, play: GalacticaPlay) -> None:
        actor = character(play, self.actor)
        item = _find(play.book, actor, self.item)
        item.equipped = self.equipped
        if self.equipped:
            actor.sheet.gear.sort(key=lambda other: other is not item)
        self.tell(
            play, "galactica.lines.equips" if self.equipped else "galactica.lines.stows", item
        )


class GiveItem(GearCommand):
    """Hand an item to somebody else."""

    kind: Literal["give_item"] = "give_item"
    item: ItemKey
    recipient: ActorId
    count: Quantity | None = None

    def run(self, play: GalacticaPlay) -> None:
        if self.recipient == self.actor:
            raise BadInput("galactica.errors.own_target")
        giver, recipient = character(play, self.actor), character(play, self.recipient)
        item = take_from(giver.sheet, _find(play.book, giver, self.item), self.count)
        _stow(recipient.sheet, item)
        what = describe(play.book, item, numbers=False)
        line = msg("galactica.lines.gives", actor=giver.who, other=recipient.who, item=what)
        play.tell(line, giver.watchers & recipient.watchers)


def can_be_looted(book: Rulebook, actor: Character) -> bool:
    return actor.is_down(book) and (actor.npc or actor.dead) and not isinstance(actor, Craft)


class Loot(GearCommand):
    """Take an item from a fallen PNJ, or all that it carries."""

    kind: Literal["loot"] = "loot"
    target: ActorId
    item: Label = Field("", description="Its name. Empty: everything.")

    def check(self, play: GalacticaPlay) -> None:
        super().check(play)
        if self.target == self.actor:
            raise BadInput("galactica.errors.own_target")
        if not can_be_looted(play.book, fallen := character(play, self.target)):
            play.forbid("galactica.errors.cannot_loot", target=fallen.who)

    def run(self, play: GalacticaPlay) -> None:
        actor, fallen = character(play, self.actor), character(play, self.target)
        wanted = [_find(play.book, fallen, self.item)] if self.item else list(fallen.sheet.gear)
        if not wanted:
            raise BadInput("galactica.errors.carries_nothing", actor=fallen.who)
        for item in wanted:
            _stow(actor.sheet, take_from(fallen.sheet, item))
            what = describe(play.book, item, numbers=False)
            line = msg("galactica.lines.loots", actor=actor.who, other=fallen.who, item=what)
            play.tell(line, actor.watchers & fallen.watchers)
