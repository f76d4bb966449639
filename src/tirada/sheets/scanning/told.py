"""Reading words as the kind of thing that their player says they are."""

from collections.abc import Iterator
from dataclasses import replace

from tirada.engine.sheets.found import Found
from tirada.engine.sheets.vocabulary import Name, Topic
from tirada.sheets.lexicon import Lexicon
from tirada.sheets.scanning import gear_lists, values
from tirada.sheets.scanning.own_names import unlisted
from tirada.sheets.syntax.corrections import Correction, parts_of
from tirada.sheets.syntax.entries import entries_of
from tirada.sheets.syntax.markup import Row
from tirada.sheets.syntax.tokens import tokens_of

TOPICS = {"gear": Topic.GEAR, "skill": Topic.SKILL, "trait": Topic.TRAIT, "power": Topic.POWER}


def read_as(told: Correction, row: Row, lexicon: Lexicon) -> Iterator[Found]:
    """One thing for each item of the row, or just one if a row of the rulebook is named."""
    topic, parts = TOPICS[told.kind], parts_of(row.text)
    keys = [token.key for token in tokens_of(told.row)]
    chosen = next((name for name in lexicon.items(keys) if name.topic is topic), None)
    for part in [", ".join(parts)] if chosen else parts:
        found = _found(topic, chosen, replace(row, text=part), lexicon)
        if found and topic in lexicon.rows and (found.id or topic is not Topic.POWER):
            yield replace(found, told=True)


def _found(topic: Topic, chosen: Name | None, row: Row, lexicon: Lexicon) -> Found | None:
    tokens = tokens_of(row.text, lexicon.units)
    entries = entries_of(tokens)
    entry = next((entry for entry in entries if entry.words), None)
    if entry is None:
        return None
    if topic is Topic.GEAR:
        if not chosen and (money := gear_lists.money(row, entries, lexicon)):
            return money
        thing = gear_lists.thing(row, tokens, lexicon, "")
        if thing and chosen:  # its own name stays, unless that is a sentence or another row's
            is_own = not thing.id and len(entry.words) <= 4
            return replace(thing, id=chosen.id, name=thing.name if is_own else chosen.spellings[0])
        return thing
    name = chosen or next(iter(lexicon.within(entry.keys, topic)), unlisted(topic))
    found = values.item(row, name, entry, lexicon)
    ratings = found.ratings or tuple(rating for each in entries for rating in each.ratings)[:1]
    return replace(found, ratings=ratings)
