"""Deciding what an entry names, from its words, its values and where it stands.

Many words name several things: "Armas" is a skill and a heading, "Pistola" a specialty and a
weapon, "Resistencia" a derived value and anybody's specialty.
"""

from tirada.engine.sheets.vocabulary import Name, Topic
from tirada.sheets.place import LISTS, RATED, SKILLS
from tirada.sheets.scanning.fitting import fits
from tirada.sheets.scanning.own_names import unlisted
from tirada.sheets.scanning.setting import Setting
from tirada.sheets.syntax import words
from tirada.sheets.syntax.secret_marks import is_a_part
from tirada.text.names import fold

_LONGEST_GUESS = 5  # words
_MOST_GUESSES = 200  # for each sheet, so that reading stays linear


def known(at: Setting) -> Name | None:
    return choose(at.lexicon.find(at.entry.keys) or _own_label_for_gear(at), at)


def _own_label_for_gear(at: Setting) -> list[Name]:
    """ "Cosas que trae: un revólver, ...", where gear does follow."""
    keys = at.entry.keys
    if not (at.first and at.introduces and words.CARRYING.intersection(keys)) or keys[5:]:
        return []
    named = at.lexicon.within(fold(at.text[at.entry.end :][:400]).split(), Topic.GEAR)
    is_gear = named or at.place.topic is Topic.GEAR
    return at.lexicon.find(["gear"]) if is_gear and at.place.topic is not Topic.NOTE else []


def choose(names: list[Name], at: Setting) -> Name | None:
    fitting = [name for name in names if fits(name, at)]
    name = min(fitting, key=lambda name: _doubt(name, at), default=None)
    if name and _is_specialty_anyway(name, at):
        return unlisted(Topic.SPECIALTY)
    return name


def guess(at: Setting) -> Name | None:
    """The name that was probably meant."""
    entry, topic = at.entry, at.place.topic
    looks_meant = at.is_rated or at.alone or at.introduces or topic in LISTS
    if is_a_part(" ".join(entry.keys)):
        return None  # in a game without goals, "Objetivos" is no misspelt "Objetos"
    if topic is Topic.NOTE and not (at.alone or at.is_rated):
        return None
    if not looks_meant or len(entry.words) > _LONGEST_GUESS or at.runs_on:
        return None
    at.place.guesses += 1
    if at.place.guesses > _MOST_GUESSES:
        return None
    near = at.lexicon.near(entry.keys)
    if at.is_rated:
        near += at.lexicon.shortened(entry.keys)
    plausible = [name for name in near if _may_be_misspelt(name, at)]
    return choose(plausible, at)


def _doubt(name: Name, at: Setting) -> tuple[bool, bool, bool]:
    """Orders the names that fit, the likeliest first."""
    place = at.place
    home = place.is_home_of(name)
    if name.heading:
        # A skill that shares its name is meant, unless it has been given or this is a title.
        rivals = [n for n in at.lexicon.find(at.entry.keys) if n.topic is Topic.SKILL]
        given = all(place.has_met(rival) for rival in rivals if not rival.heading)
        is_title = not at.lexicon.in_dice and (at.stressed or at.introduces)
        is_repeat = bool(rivals) and given and at.alone and place.topic is Topic.SKILL
        return not (given or is_title) or at.is_rated, not is_repeat, False
    if name.topic is Topic.FIELD:
        return False, not (at.introduces and at.following), home
    if name.topic is Topic.SPECIALTY and not at.nested:  # "Matemático d6" is the trait
        low = any(r.dice and r.size < at.lexicon.specialty_from for r in at.entry.ratings)
        is_exact = home and " ".join(at.entry.keys) in map(fold, name.spellings)
        return low or not (is_exact or place.is_headed(*SKILLS)), not home, False
    is_gear = name.topic is Topic.GEAR
    return False, not home, not at.is_rated or is_gear


def _is_specialty_anyway(name: Name, at: Setting) -> bool:
    """One high die among the skills outweighs the name: "Resistencia d8"."""
    ratings, dice, least = at.entry.ratings, at.entry.dice, at.lexicon.specialty_from
    if not least or at.place.topic not in SKILLS or len(dice) != 1 or dice[0].size < least:
        return False
    if name.topic is Topic.FIGURE:
        return dice[0].dice == 1 and not any(rating.after == "x" for rating in ratings)
    return at.indented and name.topic in (Topic.ATTRIBUTE, Topic.TRAIT)


def _may_be_misspelt(name: Name, at: Setting) -> bool:
    if name.heading:
        return at.first and len(at.entry.keys[0]) > 5
    if name.topic in (Topic.FIELD, Topic.NOTE):
        return at.introduces
    if name.topic is Topic.ATTRIBUTE:
        return not at.place.has_met(name)
    if at.place.is_headed(*LISTS) and name.topic is not at.place.topic:
        return False
    return name.topic in RATED and name.topic is not Topic.SPECIALTY
