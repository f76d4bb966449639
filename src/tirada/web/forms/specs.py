"""What is declared about each command's form. One that isn't declared is drawn from its model."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal

from starlette.datastructures import FormData

from tirada.table.views.journal.undoing import Foreseen, foresee_undo
from tirada.table.views.models import Choice, SceneView
from tirada.table.views.reader import CampaignReader
from tirada.web.forms import encounters, maps, npcs
from tirada.web.forms.command_form import CommandForm
from tirada.web.rendering.links import Links

About = Mapping[str, str]  # the subjects in a form's address
Values = Mapping[str, object]
View = Callable[[CommandForm], Any]


@dataclass(frozen=True)
class FormSpec:
    template: str = "forms/plain.html"
    start: Callable[[CampaignReader, About], Values] = lambda reader, about: {}
    view: View | None = None  # gives the template's `view`
    then: Callable[[Links, str], str] | None = None  # the page of what it made, to go on to
    # What makes it stale: a later entry, or a change to what it `start`s with, or to the sheet.
    watches: Literal["journal", "fields", "sheet"] = "journal"
    texts: tuple[str, ...] = ()  # those that it writes over, which its `revision` stands for
    # From what people fill in to the command's fields, where the two differ.
    convert: Callable[[CampaignReader, FormData, maps.Do], FormData] | None = None
    saves: bool = False  # its button says "Save", and not the command's name


def _audience(name: str, audience: list[Choice] | None) -> Values:
    mode = "everyone" if audience is None else "some" if audience else "director"
    return {f"{name}.mode": mode, name: [choice.id for choice in audience or []]}


def _post(reader: CampaignReader, about: About) -> Values:
    if "entry" not in about:
        return {}
    post = reader.journal.entry(about["entry"])
    return {"text": post.text, "notes": post.notes, **_audience("recipients", post.recipients)}


def _scene(reader: CampaignReader, about: About) -> Values:
    if "scene" not in about:
        return {}
    scene = reader.scenes.get(about["scene"])
    return {"title": scene.title, "closed": scene.closed, **_audience("cast", scene.cast)}


def _page(reader: CampaignReader, about: About) -> Values:
    if "page" not in about:
        return {"title": "", "text": "", **_audience("recipients", [])}
    return reader.wiki.page(about["page"]).model_dump(include={"title", "text", "folder"})


def _page_readers(reader: CampaignReader, about: About) -> Values:
    if "page" not in about:
        return {}
    page = reader.wiki.heading(about["page"])
    return {"shared": page.shared, **_audience("recipients", page.recipients)}


def _open_scenes(reader: CampaignReader) -> list[SceneView]:
    """The story's first, and the latest of them first."""
    found = [each for each in reader.scenes.all[::-1] if each.purpose != "log" and not each.closed]
    return sorted(found, key=lambda scene: scene.purpose != "story")


def _in_a_scene(template: str, then: Callable[[Links, str], str] | None = None) -> FormSpec:
    return FormSpec(
        template,
        lambda reader, _: {"scene": [each.id for each in _open_scenes(reader)[:1]]},
        lambda form: _open_scenes(form.reader),
        then,
    )


def _pace(reader: CampaignReader, about: About) -> Values:
    fight = reader.fights.in_scene(about["scene"]) if "scene" in about else None
    return fight.model_dump(include={"mode", "resolve_when_ready", "review"}) if fight else {}


def _party(reader: CampaignReader, about: About) -> Values:
    if "scene" not in about:
        return {}
    cast = reader.scenes.get(about["scene"]).cast
    standing = [each for each in reader.actors.cast if each.stage == "active" and not each.out]
    present = [a for a in standing if cast is None or a.id in {choice.id for choice in cast}]
    return {"party": [actor.id for actor in present if not actor.npc], "mode": "declared"}


def _last_target(reader: CampaignReader, about: About) -> Values:
    fighter = reader.advice.world().fighter(about.get("actor", ""))
    last = fighter and fighter.last_move.get("target")
    return {"target": [each.id for each in reader.actors.cast if each.id == last and not each.out]}


def _character(reader: CampaignReader, about: About) -> Values:
    if not (actor_id := about.get("character") or about.get("actor") or about.get("subject")):
        return {}
    character = reader.actors.character(actor_id)
    own = character.model_dump(include={"description", "private_notes", "orders"})
    return own | {"member": character.actor.player or "", "secrecy": character.actor.secrecy}


def _secrecy(reader: CampaignReader, about: About) -> Values:
    """Sent untouched, the form brings a hidden PNJ into sight and gives away nobody's numbers."""
    active = [each for each in reader.actors.cast if each.npc and each.stage == "active"]
    hidden = [each for each in active if each.secrecy == "hidden"]
    first = next((each.id for each in hidden or active), None)
    return _character(reader, about) or {"subject": first, "secrecy": "numbers"}


def _undoing(form: CommandForm) -> Foreseen | None:
    scene = form.fixed.get("scene")
    return foresee_undo(form.reader, scene, form.fixed.get("entry")) if scene else None


ON_A_SHEET = FormSpec(watches="sheet")
SAVED = FormSpec(saves=True)
_MAP = FormSpec("forms/set_map.html", maps.present_map, convert=maps.with_picture, saves=True)
_AREA = FormSpec("forms/draw_area.html", maps.present_area, convert=maps.with_corners)

# The table's commands, and those that every game has.
FORMS = {
    "edit_campaign": FormSpec(
        "forms/edit_campaign.html",
        lambda reader, _: reader.heading.model_dump(),
        watches="fields",
        saves=True,
    ),
    "open_scene": FormSpec(then=Links.scene),
    "edit_scene": FormSpec("forms/edit_scene.html", _scene, watches="fields", saves=True),
    "write": FormSpec("forms/write.html"),
    "edit_post": FormSpec("forms/edit_post.html", _post, texts=("text", "notes"), saves=True),
    "set_recipients": FormSpec("forms/set_recipients.html", _post, watches="fields", saves=True),
    "move_post": FormSpec("forms/move_post.html"),
    "reveal": FormSpec("forms/reveal.html"),
    "reveal_passage": FormSpec("forms/reveal_passage.html"),
    "save_page": FormSpec(
        "forms/save_page.html",
        _page,
        then=Links.wiki,
        watches="fields",
        texts=("title", "text"),
        saves=True,
    ),
    "address_page": FormSpec(
        "forms/address_page.html", _page_readers, watches="fields", saves=True
    ),
    "restore_page": FormSpec(then=Links.wiki),
    "show_page": _in_a_scene("forms/show_page.html", Links.entry),
    "pin_page": _in_a_scene("forms/pin_page.html"),
    "undo": FormSpec("forms/undo.html", view=_undoing),
    "roll_dice": FormSpec("forms/roll_dice.html"),
    "save_character": FormSpec(then=Links.character, watches="sheet"),
    "save_npc": FormSpec(
        "forms/save_npc.html",
        npcs.present_npc,
        then=Links.character,
        watches="fields",
        texts=("description", "private_notes"),
        convert=npcs.with_new_sheet,
        saves=True,
    ),
    "send_sheet": FormSpec("forms/send_sheet.html", then=Links.character),
    "accept_sheet": ON_A_SHEET,
    "return_sheet": ON_A_SHEET,
    "discard_draft": ON_A_SHEET,
    "describe": FormSpec(start=_character, texts=("description", "private_notes"), saves=True),
    "assign_character": FormSpec("forms/assign_character.html", _character, watches="fields"),
    "give_orders": FormSpec("forms/give_orders.html", _character, watches="fields", saves=True),
    "set_secrecy": FormSpec(start=_secrecy, saves=True),
    "add_from_shelf": FormSpec("forms/add_from_shelf.html"),
    "start_fight": FormSpec("forms/start_fight.html", _party),
    "join_fight": FormSpec("forms/join_fight.html"),
    "set_pace": FormSpec(start=_pace, watches="fields", saves=True),
    "set_role": SAVED,
    "set_away": SAVED,
    "set_portrait": SAVED,
    "set_value": SAVED,
    "set_fighter": SAVED,
    "set_round": SAVED,
    "set_map": _MAP,
    "draw_area": _AREA,
    "set_encounter_map": _MAP,
    "draw_encounter_area": _AREA,
    "save_encounter": FormSpec(
        "forms/save_encounter.html",
        encounters.present_encounter,
        then=Links.encounter,
        watches="fields",
        saves=True,
    ),
    "copy_encounter": FormSpec(start=encounters.present_copy, then=Links.encounter),
    "add_enemies": FormSpec("forms/enemy.html", view=encounters.orders),
    "edit_enemy": FormSpec(
        "forms/enemy.html", encounters.present_enemy, encounters.orders, saves=True
    ),
    "launch_encounter": _in_a_scene("forms/launch_encounter.html", Links.entry),
    "set_position": SAVED,
    "attack": FormSpec(start=_last_target),
}


def hand_made(folder: str, **views: View | None) -> dict[str, FormSpec]:
    """A game's own template, `<folder>/<command>.html`, and view, over what `FORMS` declares."""
    return {
        kind: replace(FORMS.get(kind, FormSpec()), template=f"{folder}/{kind}.html", view=view)
        for kind, view in views.items()
    }
