"""Finding a name that is only part of a run of words, because no mark sets it apart.

"Nombre Gorr", "Habilidades Armas d6", "Fobia a las arañas d4", "y tiene Fuerza d8".
"""

from dataclasses import dataclass, replace

from tirada.engine.sheets.vocabulary import Name, Topic
from tirada.sheets.lexicon import LONGEST_NAME
from tirada.sheets.place import LISTS, RATED
from tirada.sheets.scanning import fields, gathering, naming
from tirada.sheets.scanning.setting import Setting
from tirada.sheets.syntax import words
from tirada.sheets.syntax.entries import Entry
from tirada.sheets.syntax.tokens import BREAK, STOP

_LONGEST_TITLE_TAIL = 3  # words: "Habilidades de Lena Ortiz"


@dataclass(frozen=True)
class Parted:
    name: Name
    at: Setting  # with the name's own words
    before: Entry | None = None  # words to keep as a note
    after: Entry | None = None  # words still to be read


def part(at: Setting) -> Parted | None:
    if parted := _at_the_start(at):
        return parted
    keys = at.entry.keys
    if at.place.topic is Topic.NOTE:
        return None
    openers = words.openers(keys)
    for start in range(1, min(openers, LONGEST_NAME) + 1):
        rest = replace(at.entry.cut(start)[1], lead=at.entry.lead or BREAK)
        later = replace(at, entry=rest)
        name = naming.known(later)
        if parted := Parted(name, later) if name else _at_the_start(later):
            return parted
    return _at_the_end(at)


def opens_notes(at: Setting) -> bool:
    """A heading with only a capital to end it: "Historia Nació en Caprica"."""
    count, names = at.lexicon.beginning(at.entry.keys[:-2])
    is_heading = at.first and any(n.heading and n.id in ("notes", "description") for n in names)
    return is_heading and at.text[at.entry.words[count].start].isupper()


def _at_the_start(at: Setting) -> Parted | None:
    count, names = at.lexicon.beginning(at.entry.keys[:-1])
    for name in names:
        head, tail = at.entry.cut(count)
        if name.heading and _is_title(name, at, tail):
            return Parted(name, replace(at, entry=replace(tail, asides=[])))
        if at.place.topic is Topic.NOTE and not name.heading:
            continue
        if name.topic is Topic.GEAR and not name.heading and _is_gear(at, tail):
            return Parted(name, at)
        if gathering.takes_subject(name, tail):
            whole = replace(at, entry=gathering.with_subject(head, tail))
            if naming.choose([name], whole) is name:
                return Parted(name, whole)
        elif _may_end_before(name, at, tail):
            return Parted(name, replace(at, entry=head, following=tail), after=tail)
    return None


def _is_title(name: Name, at: Setting, tail: Entry) -> bool:
    """A heading with a few words of the player's own."""
    if not at.alone or len(tail.words) > _LONGEST_TITLE_TAIL or STOP in tail.trail:
        return False
    is_item = tail.has_die or _begins_item(at, tail) or at.entry.keys[0] in words.OPENERS
    return not is_item and (name.topic is not Topic.GEAR or name.id == "gear")


def _is_gear(at: Setting, tail: Entry) -> bool:
    """With no heading, "Hacha de guerra" and "lleva una coraza y un hacha"."""
    if at.place.topic in (None, Topic.GOAL) or at.place.is_headed(*LISTS):
        return False
    is_short = len(tail.words) <= _LONGEST_TITLE_TAIL and STOP not in tail.trail
    return at.first and not tail.has_die and (is_short or tail.keys[0] in words.AND)


def _may_end_before(name: Name, at: Setting, tail: Entry) -> bool:
    if name.heading and name.topic is Topic.NOTE:
        return opens_notes(at)
    if name.heading:
        is_list = at.lexicon.is_rated(tail) or (at.first and at.place.topic is not Topic.NOTE)
        return is_list and _begins_item(at, tail) and name.id not in ("weapons", "armour")
    if name.topic is Topic.FIELD:
        is_item = at.place.topic in LISTS and at.lexicon.is_rated(tail)
        begins = at.first or at.entry.stands_apart
        return begins and not is_item and fields.is_field_value(tail)
    if name.topic not in (Topic.SKILL, Topic.POWER) or at.place.topic not in LISTS:
        return False
    keys = words.without_and(tail.keys)
    then = at.lexicon.find(keys) if at.lexicon.in_dice else at.lexicon.beginning(keys)[1]
    return keys[:1] not in (("de",), ("of",)) and any(other.topic in RATED for other in then)


def _begins_item(at: Setting, tail: Entry) -> bool:
    start = words.openers(tail.keys)
    then = at.lexicon.beginning(tail.keys[start:])[1]
    return any(other.topic in (*RATED, Topic.GEAR) and not other.heading for other in then)


def _at_the_end(at: Setting) -> Parted | None:
    """The first of a list, as in "Reparto los puntos así Agilidad d8, Fuerza d6"."""
    following = at.following
    if not following or not all(map(at.lexicon.is_rated, (at.entry, following))):
        return None
    topics = at.lexicon.topics(following.keys)
    if at.place.topic in LISTS:
        topics &= {Topic.ATTRIBUTE}
    count = len(at.entry.words)
    for start in range(max(count - LONGEST_NAME, 1), count):
        opening, ending = at.entry.cut(start)
        later = replace(at, entry=replace(ending, lead=STOP))
        name = naming.known(later)
        if name and name.topic in topics:
            return Parted(name, later, before=opening)
    return None
