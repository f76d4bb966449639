"""Joining the entries that make one item: "Deber: Flota d10", "Vida: 3 x Fuerte = 12"."""

from collections import deque
from dataclasses import replace

from tirada.engine.sheets.found import Rating
from tirada.engine.sheets.vocabulary import Name, Topic
from tirada.sheets.lexicon import Lexicon
from tirada.sheets.place import SKILLS
from tirada.sheets.scanning.values import LONGEST_SUBJECT, side_named
from tirada.sheets.syntax import words
from tirada.sheets.syntax.entries import Aside, Entry
from tirada.sheets.syntax.tokens import CELL

_NOT_TAKEN = words.NOTHING | {"sin entrenar", "sin entrenamiento", "no entrenada", "untrained"}


def gather(name: Name, entry: Entry, queue: deque[Entry], lexicon: Lexicon) -> Entry:
    """The entry with those after it that are part of the same item."""
    if name.topic is Topic.FIGURE:
        return _with_working(entry, queue, lexicon)
    if not queue:
        return entry
    following = queue[0]
    if " ".join(following.keys) in _NOT_TAKEN and not entry.ratings:
        queue.popleft()
        return entry.rated(Rating("0", 0))
    is_column = name.topic is Topic.SKILL and Topic.ATTRIBUTE in lexicon.topics(following.keys)
    if is_column and not entry.asides and not (entry.ratings and following.ratings):
        queue.popleft()  # the skill's attribute: "Pelea | Fuerte | 2"
        return replace(entry, rest=entry.rest + following.rest, asides=following.asides)
    if name.topic is Topic.TRAIT:
        return _whole_trait(name, entry, queue, lexicon)
    if name.has_subject and _is_subject(name, entry, queue, lexicon):
        return with_subject(entry, queue.popleft())
    return entry


def _whole_trait(name: Name, entry: Entry, queue: deque[Entry], lexicon: Lexicon) -> Entry:
    following = queue[0]
    if _is_side(following, lexicon):  # a column for its side: "Rival | Desventaja | d4"
        return with_subject(entry, queue.popleft())
    is_about = not entry.ratings and following.is_linked
    names_a_skill = is_about and not lexicon.topics(following.keys).isdisjoint(SKILLS)
    if (name.has_subject or names_a_skill) and _is_subject(name, entry, queue, lexicon):
        return with_subject(entry, queue.popleft())
    return entry


def drop_unit(name: Name, queue: deque[Entry], lexicon: Lexicon) -> None:
    """Pass over the "créditos" of "Dinero: 180 créditos"."""
    if queue and not queue[0].lead and not queue[0].ratings and name in lexicon.find(queue[0].keys):
        queue.popleft()


def takes_subject(name: Name, tail: Entry) -> bool:
    """Whether the words after a name say what it is about: "Fobia a las arañas"."""
    is_closed = tail.keys[0] in words.PREPOSITIONS and tail.has_die and tail.ends_row
    if name.heading or len(tail.words) > LONGEST_SUBJECT * (1 + is_closed):
        return False
    return name.has_subject or (name.topic is Topic.TRAIT and tail.keys[0] in words.PREPOSITIONS)


def with_subject(entry: Entry, subject: Entry) -> Entry:
    said = subject.words[len(subject.words) > 1 and subject.keys[0] in ("de", "of") :]
    asides = [*entry.asides, Aside(said), *subject.asides]
    return replace(entry, end=subject.end, rest=entry.rest + subject.rest, asides=asides)


def _with_working(entry: Entry, queue: deque[Entry], lexicon: Lexicon) -> Entry:
    """A derived value with its sum: "Vida: 3 x Fuerte = 12"."""
    rest, asides = list(entry.rest), list(entry.asides)
    while queue:
        following = queue[0]
        is_term = Topic.ATTRIBUTE in lexicon.topics(following.keys)
        opens = is_term and not any(token.rating for token in rest[:4]) and len(rest) < 4
        if not opens and following.lead[-1:] not in ("+", "x", "="):
            break
        rest += queue.popleft().rest
        asides += following.asides
    return replace(entry, rest=rest, asides=asides)


def _is_subject(name: Name, entry: Entry, queue: deque[Entry], lexicon: Lexicon) -> bool:
    """ "Deber: Flota Colonial d10", or "Deber d10 - Flota Colonial"."""
    following = queue[0]
    if name.topic in lexicon.topics(following.keys):
        return False
    if len(following.words) > 4 or any(aside.words for aside in entry.asides):
        return False
    if not entry.ratings:
        return bool(following.ratings) or (len(queue) == 1 and following.is_linked)
    ends_item = len(queue) == 1 or (queue[1].stands_apart and bool(queue[1].ratings))
    return not following.ratings and ends_item and (len(queue) == 1 or not following.stands_apart)


def _is_side(entry: Entry, lexicon: Lexicon) -> bool:
    is_heading = bool(side_named(entry.keys, lexicon))
    return is_heading and (entry.ends_row or entry.has_die or CELL in entry.trail)
