"""Whether a name makes sense where it stands: spelling it is not enough."""

from tirada.engine.sheets.vocabulary import Name, Topic
from tirada.sheets.place import LISTS, SKILLS
from tirada.sheets.scanning.setting import Setting
from tirada.sheets.syntax import words
from tirada.sheets.syntax.tokens import BREAK, CELL, LINK


def fits(name: Name, at: Setting) -> bool:
    if name.heading:
        return _fits_as_heading(name, at)
    entry = at.entry
    match name.topic:
        case Topic.FIELD:
            return _fits_as_field(name, at)
        case Topic.NOTE:
            return name.id == "roll" or not entry.has_die
        case Topic.CHOICE | Topic.GOAL:
            return False
        case Topic.GEAR:
            free = not at.place.is_headed(*LISTS, Topic.NOTE) and not at.is_rated
            return at.is_weapon or free or _is_plain_gear(at)
    # A trait may be a weapon too: "Luchador d6 B".
    is_item = name.topic is Topic.TRAIT or not at.is_weapon
    return is_item and _fits_as_item(name, at)


def _fits_as_field(name: Name, at: Setting) -> bool:
    entry = at.entry
    if entry.ratings and not (name.id == "name" and at.introduces):
        return False
    then = at.lexicon.topics(at.following.keys if at.following else ())
    if at.place.topic in SKILLS and Topic.SKILL in then and Topic.CHOICE not in then:
        return False  # it says where some skills come from: "Raza: Pelea 2"
    is_skill_too = Topic.SKILL in at.lexicon.topics(entry.keys)
    if at.place.topic in SKILLS and is_skill_too and at.following and at.following.ratings:
        return False  # "Oficio: Cocinero 1"
    in_notes = at.place.topic is Topic.NOTE
    return at.introduces or (not in_notes and (at.first or bool(entry.rest)))


def _fits_as_heading(name: Name, at: Setting) -> bool:
    entry, following = at.entry, at.following
    if entry.has_die or (at.nested and name.topic is not Topic.SPECIALTY):
        return False
    if following is None:
        is_column = name.topic is at.place.topic is Topic.TRAIT and entry.lead == CELL
        return at.first or at.introduces or is_column
    leads_to_item = bool(at.lexicon.beginning(following.keys)[0])
    if at.place.topic is Topic.NOTE and name.topic is not Topic.NOTE:
        return leads_to_item or following.has_die or (name.id == "gear" and at.introduces)
    return leads_to_item or at.introduces or (at.first and bool(entry.rest))


def _fits_as_item(name: Name, at: Setting) -> bool:
    entry, place = at.entry, at.place
    home = place.is_home_of(name)
    if name.topic is Topic.SPECIALTY and place.topic in (Topic.TRAIT, Topic.GEAR):
        return False
    if _is_part_of_a_sum(name, at, home):
        return False
    if not entry.ratings and not any(aside.ratings for aside in entry.asides):
        return _fits_without_value(name, at, home)
    if at.runs_on:
        if place.topic is Topic.NOTE or (at.following and at.following.keys[0] in words.COUNTED):
            return False
        return home or (not place.is_headed(*LISTS) and (entry.has_die or LINK in entry.marks))
    return home or name.topic not in LISTS or at.is_rated or bool(entry.asides)


def _is_part_of_a_sum(name: Name, at: Setting, home: bool) -> bool:
    """A roll, "Agilidad d8 + Armas d6", or a trait's effect, "Iniciativa +d4"."""
    entry = at.entry
    if name.topic is Topic.ATTRIBUTE and entry.trail == "+" and at.following:
        return True
    if name.topic in SKILLS and at.place.under == "rolls":
        return True
    if name.topic in SKILLS and not home and any(r.after == "+" for r in entry.ratings[1:2]):
        return at.lexicon.in_dice
    return entry.is_bonus and at.place.topic is Topic.TRAIT and not home


def _fits_without_value(name: Name, at: Setting, home: bool) -> bool:
    following = at.following
    if name.topic is Topic.ATTRIBUTE or at.place.topic is Topic.NOTE:
        return False
    if name.topic is Topic.FIGURE:  # "Iniciativa: Agilidad + Alerta"
        return following is not None and Topic.ATTRIBUTE in at.lexicon.topics(following.keys)
    if name.topic is Topic.TRAIT and _is_adjective(at):
        return False
    if home or at.place.is_headed(Topic.TRAIT):
        return home
    if following and not following.stands_apart and at.lexicon.is_rated(following):
        return True
    in_list = following is None or bool(at.lexicon.find(following.keys))
    needs_no_value = not at.lexicon.in_dice and at.place.topic is not Topic.GOAL
    return needs_no_value and in_list and not (at.place.topic is None and at.alone)


def _is_adjective(at: Setting) -> bool:
    """A trait's name in a description: "Rebelde d4: obstinado, y de los que no callan"."""
    after = at.following
    goes_on = after and BREAK in after.lead and not after.ratings and len(after.words) > 4
    return bool(goes_on) or (not at.begins_item and LINK in at.entry.lead)


def _is_plain_gear(at: Setting) -> bool:
    """It can be nothing else, so it needs no heading of its own."""
    entry = at.entry
    others = at.lexicon.topics(entry.keys) - {Topic.GEAR}
    if at.place.topic is Topic.NOTE:
        return False
    if at.place.topic in SKILLS and at.lexicon.in_dice:
        return not others and not entry.has_die
    return at.place.topic not in SKILLS or not (others or entry.ratings)
