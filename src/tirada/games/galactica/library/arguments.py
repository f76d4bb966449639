"""From the dice, names and sheets that a caller gives, to what Galáctica's rules take."""

import re
from dataclasses import dataclass, field, replace

from tirada.errors import BadInput, Illegal, TooLarge, unknown_name
from tirada.games.calls import several, whole
from tirada.games.galactica.gear import equipment
from tirada.games.galactica.gear.equipment import Weapon
from tirada.games.galactica.odds.exact import Points, Target
from tirada.games.galactica.rules import abilities, traits
from tirada.games.galactica.rules.abilities import Training
from tirada.games.galactica.rules.attacks import shelter, skill_for_action
from tirada.games.galactica.rules.ladder import Step, WeaponDice
from tirada.games.galactica.rules.pools import PoolDie
from tirada.games.galactica.rules.rulebook import ATTRIBUTES, Attribute, Rulebook
from tirada.games.galactica.sheets.sheet import MOST_POINTS, Item, Sheet
from tirada.text import Value, msg
from tirada.text.names import fold, nearest
from tirada.text.voice import translations

MOST_DICE = 20

_LOOKS_LIKE_DICE = re.compile(r"\s*(?:[-+0-9]|d\s*[0-9%])", re.IGNORECASE)


@dataclass(frozen=True)
class RollersDice:
    pool: list[PoolDie]  # without the bought die
    against: list[PoolDie]
    points: Points


def points_of(plot: int, save: int, *, bonus: bool) -> Points:
    spent = whole("--plot", plot, 0, MOST_POINTS) + whole("--save", save, 0, MOST_POINTS)
    if spent > MOST_POINTS:
        raise Illegal("calls.too_many_points", spent=spent, most=MOST_POINTS)
    return Points(plot, save, bool(bonus))


def attempt_of(
    book: Rulebook,
    sheet: Sheet | None,
    typed: object,
    against: object,
    action: int,
    points: Points,
    weapon: Weapon | None = None,
) -> RollersDice:
    """Steps of the ladder; or with a sheet, names and any further steps."""
    words, action = _words(typed), whole("--action", action, 1)
    opposing = _steps(_words(against), msg("calls.disadvantage"))
    if sheet is None:
        return RollersDice(_typed_pool(words, action), opposing, points)
    named = _Named(book, sheet)
    for word in words:
        named.read(word)
    bonus = points.bonus or any(toggle.plot_bonus for toggle in named.toggles)
    return RollersDice(
        named.pool(weapon, action),
        traits.dice_against(named.toggles) + opposing,
        points._replace(bonus=bonus),
    )


def difficulty_of(book: Rulebook, vs: int | str | None) -> tuple[int | None, Value | None]:
    """The number, and its name if it was given by one."""
    if isinstance(vs, str):
        row = book.difficulties.find(vs, msg("calls.difficulties"))
        return row.value, row.term
    return None if vs is None else whole("--vs", vs, 0), None


def weapon_of(book: Rulebook, sheet: Sheet | None, typed: str | None) -> Weapon:
    """The weapon that is named, or else the sheet's first. Dice are only its damage."""
    held = equipment.weapons(book, sheet) if sheet else [equipment.bare_hands(Sheet())]
    if typed is None:
        return held[0]
    if _LOOKS_LIKE_DICE.match(str(typed)):
        return replace(held[0], label=msg("calls.weapon"), damage=WeaponDice.parse(str(typed)))
    listed = filter(None, (equipment.as_weapon(book, Item(name=row.id)) for row in book.weapons))
    return equipment.find_weapon(book, [*held, *listed], typed)


def target_of(
    book: Rulebook,
    sheet: Sheet | None,
    defense: object,
    cover: str | None,
    armor: int | None,
    soak: int,
    *,
    prone: bool,
) -> Target:
    """What isn't given comes from the target's sheet: its armour, and Defensa Innata."""
    cover_id = None if cover is None else book.covers.find(str(cover), msg("calls.covers")).id
    if armor is None:
        armor = equipment.armor(book, sheet) if sheet else 0
    words = _words(defense)
    if sheet and len(words) <= 1 and not any(map(_LOOKS_LIKE_DICE.match, words)):
        chosen = abilities.defense_named(words[0]) if words else "innate"
        if prone and chosen == "dodge":
            raise Illegal("calls.prone_cannot_dodge")
        pool = abilities.defense_pool(book, sheet, chosen)
    else:
        pool = _steps(words, msg("calls.defense"))
    return Target(
        pool,
        shelter(book, cover_id, prone=prone),
        whole("--armor", armor, 0),
        whole("--soak", soak, 0, MOST_POINTS),
    )


def _words(typed: object) -> list[str]:
    words = [str(each) for each in several(typed)]
    if len(words) > MOST_DICE:
        raise TooLarge("calls.too_many_dice", limit=MOST_DICE)
    return words


def _steps(words: list[str], source: Value) -> list[PoolDie]:
    return [PoolDie(Step.parse(word), source) for word in words]


def _typed_pool(words: list[str], action: int) -> list[PoolDie]:
    """The attribute, the skill, then trait dice. One die alone is an untrained roll."""
    if not words:
        raise BadInput("calls.no_pool")
    if name := next((word for word in words if not _LOOKS_LIKE_DICE.match(word)), None):
        raise BadInput("calls.dice_or_a_sheet", typed=name[:40])
    skill = skill_for_action(Step.parse(words[1]) if words[1:] else None, action)
    source = msg("calls.skill")
    if action > 1:
        source = msg("galactica.terms.nth_action", what=source, action=action)
    return [
        *_steps(words[:1], msg("calls.attribute")),
        *([PoolDie(skill, source)] if skill else []),
        *_steps(words[2:], msg("calls.trait")),
    ]


@dataclass
class _Named:
    """The parts of a sheet that somebody names for a roll, in any order."""

    book: Rulebook
    sheet: Sheet
    attributes: list[Attribute] = field(default_factory=list)
    skills: list[Training] = field(default_factory=list)
    toggles: list[traits.Toggle] = field(default_factory=list)
    steps: list[PoolDie] = field(default_factory=list)

    def read(self, word: str) -> None:
        if _LOOKS_LIKE_DICE.match(word):
            self.steps += _steps([word], msg("calls.trait"))
        elif row := self.book.attributes.match(word):
            self.attributes += [each for each in ATTRIBUTES if each == row.id]
        elif toggle := self._toggle(word):
            self.toggles += [] if toggle in self.toggles else [toggle]
        else:
            self.skills.append(self._skill(word))

    def pool(self, weapon: Weapon | None, action: int) -> list[PoolDie]:
        """What isn't named is the weapon's, or the attribute that usually goes with the skill."""
        book, sheet, attributes = self.book, self.sheet, self.attributes
        used = self.skills[0] if self.skills else None
        if weapon and not used:
            used = equipment.weapon_training(book, sheet, weapon)
            attributes = attributes or [weapon.attribute]
        if used and not attributes:
            attributes = [abilities.usual_attribute(book, used.skill)]
        if not attributes or len(self.skills) > 1 or len(attributes) > (1 if used else 2):
            raise BadInput("calls.attribute_and_skill")
        if used and abilities.needs_training(book, used):
            raise Illegal("calls.trained_only", skill=used.label)
        skill_for_action(used.die if used else None, action)  # refuses a second, untrained action
        trained = abilities.skill_dice(book, sheet, used, action) if used else []
        return [
            *(abilities.attribute_die(book, sheet, attribute) for attribute in attributes),
            *trained,
            *(die for die in traits.dice_for(self.toggles) if die not in trained),
            *self.steps,
        ]

    def _toggle(self, word: str) -> traits.Toggle | None:
        row = self.book.traits.match(word)
        for toggle in traits.toggles(self.book, self.sheet):
            names = translations(abilities.trait_label(self.book, toggle.trait))
            if fold(word) in map(fold, names) or (row and row.id == toggle.trait.id):
                return toggle
        return None

    def _skill(self, word: str) -> Training:
        try:
            return abilities.find_training(self.book, self.sheet, word)
        except BadInput:
            if trait := self.book.traits.match(word):
                raise BadInput("calls.trait_has_no_die", trait=trait.term) from None
            others = [row.term for row in self.book.attributes]
            others_too = [*others, *(self.book.traits.name_of(t.id) for t in self.sheet.traits)]
            names = [name for other in others_too for name in translations(other)]
            if nearest(word, names, cutoff=0.8):
                raise unknown_name(word, msg("calls.the_sheet"), names) from None
            raise
