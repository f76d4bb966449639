"""What the shapes of a file's records don't say, and must be true as well."""

import json
import re
from collections.abc import Collection, Container
from dataclasses import fields, is_dataclass
from typing import Any

from pydantic import BaseModel

from tirada.engine.actions.action import Task
from tirada.engine.actions.commands import Move
from tirada.engine.actions.play import Draft
from tirada.engine.actions.second_chances import Amendable, OpenRoll
from tirada.engine.encounters.encounter import PARTY, Encounter
from tirada.engine.fights.fight import Fight
from tirada.engine.game import Game
from tirada.engine.state.actors import Actor, KeptOrders
from tirada.engine.state.audience import Audience, Viewer
from tirada.engine.state.documents import Document, Stored
from tirada.engine.state.facts import Fact
from tirada.errors import BadInput, TooLarge
from tirada.table.campaigns.file import records
from tirada.table.commands.base import LONGEST_POST
from tirada.table.journal import writing
from tirada.table.journal.post_words import PostWords
from tirada.table.passages.model import MOST_PASSAGES
from tirada.table.pictures import uploads
from tirada.text import LANGUAGES, Message, Voice

_ID = re.compile(records.ID)
_KEY = re.compile(r"\w{1,60}(\.\w{1,60}){1,6}", re.ASCII)
_LONGEST_SENTENCE = 500_000
_VOICES = [Voice(language) for language in LANGUAGES]


class Unsound(Exception):
    """Names the field that is at fault."""


def require(condition: object, field: str) -> None:
    if not condition:
        raise Unsound(field)


def read_words(record: records.Words, seats: Collection[str]) -> PostWords:
    if not (words := record.with_passages):
        return PostWords(text=(record.text,), notes=(record.notes,))
    require(not (record.text or record.notes), "with_passages")
    # What each of its writers reads is within the limits, but not the sum.
    writers = max(3, len(seats) + 1)
    most_parts, longest = writers * (2 * MOST_PASSAGES + 1), writers * LONGEST_POST
    require(max(len(words.text), len(words.notes)) <= most_parts, "with_passages")
    require(max(map(len, words.typed_for(Viewer(True)))) <= longest, "with_passages")
    require(len({each.id for each in words.passages}) == len(words.passages), "with_passages")
    for passage in words.passages:
        require(all(key in seats for key in passage.readers.keys), "with_passages")
    return words


def read_facts(record: records.Happening) -> list[Fact]:
    if record.facts_version > writing.FACTS_VERSION:
        raise BadInput("table.campaign_file.newer_file")
    facts = writing.read_facts(json.dumps(record.facts), record.facts_version)
    _check_values(facts)
    return facts


def read_document(game: Game[Any], key: str, content: records.Content) -> Document:
    require(content.kind in game.document_types, "kind")
    kind = game.document_types[content.kind]
    if content.version > kind.version:
        raise BadInput("table.campaign_file.newer_file")
    document = kind.read(Stored(content.kind, content.version, json.dumps(content.body)))
    require(document.id == key, "id")
    require(key == content.kind or key not in game.document_types, "id")  # such as the clock's
    _check_values(document)
    return document


def _check_values(value: object) -> None:
    """Every message inside it can be said, and every audience stored."""
    match value:
        case str() | int() | None:
            pass
        case list() | tuple():
            for item in value:
                _check_values(item)
        case dict():
            _check_values(list(value.values()))
        case BaseModel():
            _check_values(vars(value))
        case Audience():
            require(all(map(_ID.fullmatch, value.keys)), "audience")
        case Message():
            _check_values(value.values)
            require(_KEY.fullmatch(value.key) and _can_be_said(value), "message")
        case _ if is_dataclass(value):
            _check_values([getattr(value, field.name) for field in fields(value)])


def _can_be_said(message: Message) -> bool:
    try:
        return all(len(voice.say(message)) <= _LONGEST_SENTENCE for voice in _VOICES)
    except (LookupError, ValueError):
        return False


def check_references(world: Draft[Any], scenes: Container[str], document: Document) -> None:
    """It holds for earlier versions too, since no scene or actor of the journal is ever removed."""
    game = world.game
    if isinstance(document, Actor):
        require(_ID.fullmatch(document.id), "id")
        game.looks(world, document)
        game.numbers(world, document)
    elif isinstance(document, KeptOrders):
        known = {k: v for k, v in document.orders.items() if k in game.orders.model_fields}
        game.orders.model_validate(known)
    elif isinstance(document, Encounter):
        ids = [document.id, *(enemy.id for enemy in document.enemies)]
        require(all(map(_ID.fullmatch, ids)) and len({PARTY, *ids}) > len(ids), "id")
        for enemy in document.enemies:
            game.orders.model_validate(enemy.orders)
    elif isinstance(document, Fight):
        _check_fight(world, scenes, document)
    elif isinstance(document, Task):
        _check_task(world, scenes, document)
    elif isinstance(document, OpenRoll):
        require(world.find(Actor, document.roller) and not document.task.agenda, "roller")
        _check_task(world, scenes, document.task.model_copy(update={"agenda": [document.frame]}))
        require(issubclass(game.action_types[document.frame.kind], Amendable), "frame")


def _check_fight(world: Draft[Any], scenes: Container[str], fight: Fight) -> None:
    require(fight.scene in scenes, "scene")
    require(len({each.actor for each in fight.fighters}) == len(fight.fighters), "fighters")
    for fighter in fight.fighters:
        require(world.find(Actor, fighter.actor), "fighters")
        plan = [*fighter.plan.moves, fighter.plan.fallback] if fighter.plan else []
        for move in filter(None, [*plan, *fighter.last_moves]):
            require(isinstance(world.game.command(move), Move), "moves")


def _check_task(world: Draft[Any], scenes: Container[str], task: Task) -> None:
    require(not task.scene or task.scene in scenes, "scene")
    for actor in filter(None, [task.actor, *(each.question.actor for each in task.prompts)]):
        require(world.find(Actor, actor), "actor")
    for frame in task.agenda:
        action = world.game.action_types.get(frame.kind)
        if action is None or frame.step not in action.steps:
            raise Unsound("agenda")
        _check_values(action.model_validate(frame.body))


def read_picture(webp: bytes, use: uploads.Use) -> uploads.Encoded:
    """It is kept as it is, since writing it anew at every move would wear it down."""
    try:
        return uploads.from_stored(webp, use)
    except (BadInput, TooLarge):
        raise Unsound("webp") from None
