"""A command's form: its fields, their choices, and what has been typed into them."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal

from pydantic import BaseModel
from starlette.datastructures import FormData

from tirada.caching import cached_property
from tirada.engine.actions.commands import Move, kind_of
from tirada.engine.actions.validation import validated
from tirada.engine.labels import label
from tirada.engine.state.actors import Actor
from tirada.errors import Error
from tirada.table.commands.posts import Play
from tirada.table.views.models import Choice, FightView
from tirada.table.views.reader import CampaignReader
from tirada.text import catalogue
from tirada.web.forms.fields import (
    FormField,
    as_text,
    form_fields,
    read_form,
    texts_in,
    with_defaults,
    write_form,
)

Widget = Literal["text", "prose", "number", "check", "select", "checks", "recipients", "file"]

# These say what the form is about. Given in its address, they are not asked again.
SUBJECTS = (
    "passage",
    "actor",
    "subject",
    "character",
    "fighter",
    "entry",
    "page",
    "scene",
    "member",
    "prompt",
    "code",
    "area",
    "encounter",
    "enemy",
)
MOVE_FIELDS = tuple(name for name in Move.model_fields if name not in ("kind", "actor"))
LONGEST_LINE = 2000


@dataclass(frozen=True)
class Field:
    name: str
    label: str
    widget: Widget
    values: list[str]
    choices: list[Choice]
    required: bool
    blank: bool  # whether a list offers "none"
    limits: dict[str, Any]

    @property
    def value(self) -> str:
        return self.values[-1] if self.values else ""

    @property
    def in_words(self) -> str:
        return next((each.label for each in self.choices if each.id == self.value), self.value)

    @property
    def checked(self) -> bool:
        return self.value.lower() in ("true", "on", "1")


class CommandForm:
    def __init__(
        self,
        reader: CampaignReader,
        model: type[BaseModel],
        values: FormData,
        fixed: dict[str, str],
    ) -> None:
        self.reader = reader
        self.model = model
        self.kind = kind_of(model)
        self.values = values
        self.fixed = fixed
        self.title = reader.voice(label(model, "commands", self.kind))
        hint = label(model, "commands", f"{self.kind}_hint")
        self.hint = reader.voice(hint) if catalogue.has(hint) else None
        self.is_move = issubclass(model, Move)
        self._shapes = {shape.name: shape for shape in form_fields(model)}

    def get(self, name: str, otherwise: str = "") -> str:
        return (self.getlist(name) or [otherwise])[-1]

    def getlist(self, name: str) -> list[str]:
        return texts_in(self.values, name)

    def preselect(self, **values: object) -> None:
        """Fill in the fields that have no value of their own."""
        self.values = with_defaults(self.values, write_form(values))

    def start_with(self, **values: object) -> None:
        """The same, but only as it opens: once it has been sent, no tick means nobody."""
        if "key" not in self.values:
            self.preselect(**values)

    @cached_property
    def actor(self) -> str | None:
        """Whom the command is about, which other fields' choices depend on."""
        for name in ("actor", "subject", "character"):
            if name in self._shapes:
                offered = [choice.id for choice in self._choices(self._shapes[name], None)]
                if self.get(name) in offered or name in self.fixed:
                    return self.get(name)
                return offered[0] if offered and self._shapes[name].required else None
        return None

    @cached_property
    def command(self) -> Any:
        """The command as the form stands, or None while that makes no sense."""
        with suppress(Error):
            return validated(self.model, read_form(self.model, self.values))
        return None

    @cached_property
    def fight(self) -> FightView | None:
        scene = self.get("scene")
        return self.reader.fights.in_scene(scene) if scene else None

    @property
    def declaring(self) -> bool:
        return self.is_move and self.fight is not None and self.fight.phase != "acting"

    @property
    def must_foresee_another(self) -> bool:
        """No second action is offered afterwards to a PNJ, or if the round may play itself."""
        if not (self.is_move and self.fight and self.actor):
            return False
        at_once = self.declaring and self.fight.resolve_when_ready
        if not (at_once or self.reader.actors.get(self.actor).npc):
            return False
        known = self.reader.advice.glance()
        actor = known.find(Actor, self.actor)
        return actor is not None and known.game.can_act_again(known, actor, 1)

    def fields(self, *leaving_out: str) -> list[Field]:
        skipped = {"revision", *leaving_out, *self.fixed, *(MOVE_FIELDS if self.is_move else ())}
        plain = [s for s in self._shapes.values() if s.name not in skipped and s.base is not dict]
        plain.sort(key=lambda shape: shape.name not in SUBJECTS)  # other fields depend on these
        fields = [self._field(shape, shape.name) for shape in plain]
        # Nobody types an id: a subject that can't be picked from a list is given in the address.
        return [f for f in fields if not (f.name in SUBJECTS and f.widget == "text")]

    def field(self, name: str) -> Field:
        return self._field(self._shapes[name], name)

    def post_field(self, name: str) -> Field:
        """A field of the post that goes with a game's command."""
        shape = next(shape for shape in form_fields(Play) if shape.name == name)
        return self._field(shape, f"post.{name}")

    def _field(self, shape: FormField, name: str) -> Field:
        given = name in self.values or (shape.many and "key" in self.values)
        choices = self._choices(shape, self.actor)
        return Field(
            name=name,
            label=self._field_label(shape),
            widget=_widget(shape),
            values=self.getlist(name) if given else as_text(shape.default),
            choices=choices,
            required=shape.required and not shape.many,
            blank=shape.optional or (shape.default == "" and not shape.options),
            limits=shape.limits | {"mode": self.get(f"{name}.mode", "everyone")},
        )

    def _field_label(self, shape: FormField) -> str:
        """A nested field may have an entry of its own, `<parent>_<field>`."""
        own = label(shape.model, "fields", shape.name.replace(".", "_"))
        usual = label(shape.model, "fields", shape.name.rpartition(".")[2])
        return self.reader.voice(own if catalogue.has(own) else usual)

    def _scenes_npcs_first(self, choices: list[Choice]) -> list[Choice]:
        """The first is the default. The players' characters keep their places."""
        npcs = {each.id for each in self.reader.actors.cast if each.npc}
        company = self.reader.company(self.get("scene"))
        ordered = iter(
            sorted((c for c in choices if c.id in npcs), key=lambda c: c.id not in company)
        )
        return [next(ordered) if each.id in npcs else each for each in choices]

    def _choices(self, shape: FormField, actor: str | None) -> list[Choice]:
        if shape.name in ("actor", "speaker"):
            return self._scenes_npcs_first(self.reader.actors.playable)
        if shape.source == "recipients":
            return self._recipients(casting=shape.name == "cast")
        if shape.source:
            return self.reader.choices(shape.source, actor)
        if shape.base is bool:
            answers = {"true": "common.yes", "false": "common.no"}
            return [Choice(id=id, label=self.reader.voice(key)) for id, key in answers.items()]
        return [Choice(id=str(o), label=self._option(shape, str(o))) for o in shape.options]

    def _recipients(self, *, casting: bool) -> list[Choice]:
        """With those who are chosen already, so that saving the form as it is drops nobody."""
        reader, scene = self.reader, self.get("scene")
        chosen = reader.scenes.get(scene).cast if casting and scene else None
        if "entry" in self._shapes and self.get("entry"):
            post = reader.journal.entry(self.get("entry"))
            scene, chosen = post.scene, post.recipients
        if self.kind == "address_page" and self.get("page"):
            chosen = reader.wiki.heading(self.get("page")).recipients
        offered = reader.members.recipients(scene, casting=casting)
        return offered + [each for each in chosen or [] if each not in offered]

    def _option(self, shape: FormField, option: str) -> str:
        """A choice's label: the entry `<choice>_for_npc`, `<field>_<choice>` or `<choice>`."""
        names = [f"{shape.name.rpartition('.')[2]}_{option}", option]
        differs = catalogue.has(label(shape.model, "choices", for_npc := f"{option}_for_npc"))
        if differs and self.actor and self.reader.actors.get(self.actor).npc:
            names.insert(0, for_npc)
        keys = (label(shape.model, "choices", name) for name in names)
        return next((self.reader.voice(key) for key in keys if catalogue.has(key)), option)


def can_be_filled_in(reader: CampaignReader, kind: str) -> bool:
    """Whether there is anything to pick in each list that a game's command requires."""
    needed = [
        s.source for s in form_fields(reader.game.command_type(kind)) if s.required and s.source
    ]
    subjects = [None, *(actor.id for actor in reader.actors.cast)]
    return all(any(reader.choices(source, each) for each in subjects) for source in needed)


def _widget(shape: FormField) -> Widget:
    if shape.source == "recipients":
        return "recipients"
    if shape.source or shape.options:
        return "checks" if shape.many else "select"
    if shape.base is bool:
        return "select" if shape.optional else "check"
    if shape.base is bytes:
        return "file"
    if shape.many or shape.limits.get("max_length", 0) > LONGEST_LINE:
        return "prose"
    return "number" if shape.base is int else "text"
