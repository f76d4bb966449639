"""Lists of gear, where a comma ends each thing and anything may be a name."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from tirada.engine.sheets import figures
from tirada.engine.sheets.found import Found, Rating
from tirada.engine.sheets.vocabulary import Name, Topic
from tirada.sheets.lexicon import LONGEST_NAME, Lexicon
from tirada.sheets.scanning.setting import Setting
from tirada.sheets.syntax import secret_marks, words
from tirada.sheets.syntax.entries import Aside, Entry, entries_of
from tirada.sheets.syntax.literals import unquoted
from tirada.sheets.syntax.markup import Row
from tirada.sheets.syntax.tokens import BREAK, CELL, LINK, STOP, Kind, Token
from tirada.text.names import fold

_LONGEST_THING = 8  # words
_LONGEST_IN_SENTENCE = 5
_SEVERAL = {"dos": 2, "tres": 3, "two": 2, "three": 3}
_THEN_AN_EMOJI = re.compile(r"(?:«[^«»]*»|[^\s,;«]*)\s*[\U0001f300-\U0001faff]")


def without_type(tokens: list[Token]) -> list[Token]:
    """A form's "Type: Pistol"."""
    is_label = [token.key for token in tokens[:2]] in (["type", LINK], ["tipo", LINK])
    return tokens[2:] if is_label else tokens


def pieces_of(tokens: Sequence[Token], lexicon: Lexicon) -> Iterator[list[Token]]:
    """The tokens of each thing. "Pistola, d6 L, alcance 30" is one."""
    piece: list[Token] = []
    depth = 0
    for index, token in enumerate(tokens):
        depth = max(depth + (token.kind is Kind.OPEN) - (token.kind is Kind.CLOSE), 0)
        ahead = tokens[index + 1 : index + LONGEST_NAME]
        if piece and not depth and _parts_things(token, ahead, lexicon):
            yield piece
            piece = []
        elif piece or token.kind is not Kind.MARK:
            piece.append(token)
    if piece:
        yield piece


def _parts_things(token: Token, ahead: Sequence[Token], lexicon: Lexicon) -> bool:
    if token.key not in (BREAK, STOP, CELL, "/", "+", "-", *words.AND) or not ahead:
        return False
    counted = ahead[0].rating is not None and ahead[0].is_number and not ahead[0].rating.unit
    keys = _leading_words(ahead[counted:])
    named = [name for name in lexicon.beginning(keys)[1] if not name.heading]
    if any(name.topic is Topic.GEAR for name in named):
        return True
    if token.key == "+" and counted and words.GEAR_DETAILS.intersection(keys[:3]):
        return False  # "+2 a la Defensa"
    if not keys or keys[0] in words.GEAR_DETAILS:
        labelled = len(ahead) > 2 and ahead[1].key == LINK and ahead[2].kind is Kind.WORD
        return labelled and bool(lexicon.find(keys))
    if token.key in words.AND and (counted or keys[0] in words.HOW_MANY):
        return True
    if token.key == CELL and counted:  # a column for the price
        return False
    return token.key in (BREAK, STOP, CELL) or (counted and bool(named) and token.key != "-")


def _leading_words(tokens: Sequence[Token]) -> list[str]:
    keys = []
    for token in tokens:
        if token.kind is not Kind.WORD:
            break
        keys.append(token.key)
    return keys


def money(row: Row, entries: list[Entry], lexicon: Lexicon) -> Found | None:
    """As in "180 créditos" and "me quedan 180 créditos"."""
    if len(entries) != 2 or entries[1].lead or entries[1].ratings or not entries[0].ratings:
        return None
    is_money = any(name.id == lexicon.money for name in lexicon.beginning(entries[1].keys)[1])
    if not is_money or not set(entries[0].keys) <= words.OPENERS:
        return None
    return Found(Topic.FIGURE, lexicon.money, "", row.lines, tuple(entries[0].ratings))


def is_interrupted(at: Setting, name: Name | None) -> bool:
    """Whether a known name ends the list. "Armadura 2" and "Defensa +3" only describe a thing."""
    if name is None:
        return False
    if name.heading:
        return not is_armour_value(name, at.entry)
    return name.topic is not Topic.GEAR and not at.entry.is_bonus and bool(at.entry.rest)


def is_armour_value(heading: Name, entry: Entry) -> bool:
    return heading.id == "armour" and bool(entry.ratings)


def is_own_heading(row: Row, entries: list[Entry], lexicon: Lexicon) -> bool:
    if len(entries) > 1 or entries[0].ratings or lexicon.within(entries[0].keys, Topic.GEAR):
        return False
    return row.stressed or LINK in entries[0].trail or secret_marks.is_a_part(row.text)


def is_remark(entries: list[Entry], lexicon: Lexicon) -> bool:
    """It stands in the list, but is no thing: "sin coraza", "Total: 250", "Debe 500 créditos"."""
    keys = entries[0].keys
    if not keys or Topic.GEAR in lexicon.topics(keys):
        return False
    if keys[0] in words.WITHOUT or set(keys) <= words.TALLY | {"gastado"}:
        return True
    is_money = len(entries) > 1 and not entries[1].lead and entries[1].keys[0] in words.MONEY
    if words.OWING.intersection(keys) or (is_money and not lexicon.within(keys, Topic.GEAR)):
        return True
    is_column = (set(e.keys) <= words.GEAR_DETAILS and not e.ratings for e in entries)
    return len(entries) > 1 and all(is_column)


def is_prose(row: Row, piece: Sequence[Token], lexicon: Lexicon) -> bool:
    entries = [entry for entry in entries_of(piece) if entry.words]
    if not entries or _row_named(entries[0].keys, lexicon):
        return False
    spoken_of = lexicon.within(entries[0].keys[1:], Topic.SKILL)
    is_rating = spoken_of and entries[0].has_die and not lexicon.is_weapon(entries[0])
    if is_rating or (row.text.endswith(("!", "?")) and not row.margin):
        return True
    labelled = len(entries) > 1 and entries[1].is_linked
    length = len(entries[0].words) if labelled else sum(len(entry.words) for entry in entries)
    in_a_sentence = row.text.endswith(".") and not row.margin and not labelled
    return length > (_LONGEST_IN_SENTENCE if in_a_sentence else _LONGEST_THING)


def is_in_doubt(found: Found, ending: str, lexicon: Lexicon) -> bool:
    """A thing that the rules know nothing of, with words about it: they may ask for secrecy."""
    if found.id or any(each.after != "x" for each in found.ratings):
        return False
    said = [key for key in fold(found.remark).split() if key.isalpha() and len(key) > 1]
    is_plain = set(said) <= words.GEAR_DETAILS or lexicon.find(said) or figures.is_stowed(found)
    return not is_plain or bool(_THEN_AN_EMOJI.match(ending))


def thing(row: Row, piece: Sequence[Token], lexicon: Lexicon, under: str) -> Found | None:
    """One piece of gear. Its remark is all that follows the name, values included."""
    entries = entries_of(piece)
    named = next((entry for entry in entries if entry.words), None)
    if named is None or named.keys[0] in words.NOTHING:
        return None
    first, last = named.words[0], _with_digits(_end_of_name(named, entries), piece)
    keys = [token.key for token in piece if token.kind is Kind.WORD]
    known = _row_named(keys, lexicon) or _gear_in(named, lexicon)
    name = unquoted(row.text[first.start : last.end])
    if whole := _with_its_heading(named.keys, under, lexicon):
        known, name = whole, whole.spellings[0]
    elif under == "armour" and named.keys[0] == "de":
        name = f"Armadura {name}"
    rest = [token for token in piece if token.start >= last.end or token.end <= first.start]
    while rest and rest[-1].kind is Kind.MARK:
        rest.pop()
    ratings = Aside(rest).ratings
    if ratings and piece[0].is_number:
        ratings[0] = replace(ratings[0], after="x")
    if known and named.keys[0] in _SEVERAL and not ratings:
        ratings = [Rating(named.keys[0], _SEVERAL[named.keys[0]], after="x")]
        name = name.partition(" ")[2]
    return Found(
        Topic.GEAR,
        known.id if known else None,
        name,
        row.lines,
        tuple(ratings),
        remark=unquoted(row.text[last.end : rest[-1].end].lstrip(" \t:|,;=.")) if rest else "",
        under=under,
    )


def _with_its_heading(keys: Sequence[str], under: str, lexicon: Lexicon) -> Name | None:
    """ "Armadura: de combate"."""
    if under != "armour" or lexicon.find(keys):
        return None
    named = (*lexicon.items(("armadura", *keys)), *lexicon.items((*keys, "armour")))
    return next((name for name in named if name.topic is Topic.GEAR), None)


def _with_digits(last: Token, piece: Sequence[Token]) -> Token:
    """A number that touches the name is part of it: "Fusil M4", "AK-47"."""
    end = last.end
    for token in (token for token in piece if token.start >= last.end):
        if token.start != end or not (token.is_number or token.key == "-"):
            break
        end, last = token.end, token if token.is_number else last
    return last


def _end_of_name(named: Entry, entries: list[Entry]) -> Token:
    """A name ends before "daño +3", and goes on through the "9" of "Pistola 9 mm"."""
    for index, word in enumerate(named.words[1:]):
        is_last = named.keys[index + 2 :] in ((), ("rating",))
        if word.key in words.GEAR_DETAILS and is_last and named.ratings:
            return named.words[index]
    following = entries[entries.index(named) + 1 :][:1]
    plain_number = len(named.rest) == 1 and not named.has_die and not named.asides
    goes_on = following and not following[0].lead and following[0].keys[0] not in words.GEAR_DETAILS
    return following[0].words[-1] if plain_number and goes_on else named.words[-1]


def _row_named(keys: Sequence[str], lexicon: Lexicon) -> Name | None:
    """The gear that the words begin with: "un hacha de guerra" is an Hacha."""
    start = words.openers(keys)
    for count in range(min(len(keys) - start, LONGEST_NAME), 0, -1):
        for name in lexicon.find(keys[start : start + count]):
            if name.topic is Topic.GEAR and not name.heading:
                return name
    return None


def _gear_in(named: Entry, lexicon: Lexicon) -> Name | None:
    """A row's name after an adjective, "vieja coraza", or in brackets after a name of its own."""
    if len(named.keys) == 2 and (name := _row_named(named.keys[1:], lexicon)):
        return name
    found = (_row_named(aside.words, lexicon) for aside in named.asides)
    return next(filter(None, found), None)
