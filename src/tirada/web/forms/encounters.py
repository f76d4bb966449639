"""What the forms of an encounter start with."""

from collections.abc import Mapping
from dataclasses import replace

from starlette.datastructures import FormData

from tirada.table.views.reader import CampaignReader
from tirada.web.forms.command_form import CommandForm, Field
from tirada.web.forms.fields import columns_in

About = Mapping[str, str]


def present_encounter(reader: CampaignReader, about: About) -> Mapping[str, object]:
    if "encounter" not in about:
        return {"surprised": "nobody", "mode": "declared"}
    view = reader.encounters.get(about["encounter"])
    terms = view.model_dump(include={"title", "text", "mode", "resolve_when_ready", "review"})
    return terms | {"surprised": view.surprised or "nobody"}


def present_copy(reader: CampaignReader, about: About) -> Mapping[str, object]:
    if "encounter" not in about:
        return {}
    title = reader.encounters.get(about["encounter"]).title
    return {"title": reader.voice("web.encounters.copy_of", title=title[:100])}


def present_enemy(reader: CampaignReader, about: About) -> Mapping[str, object]:
    enemies = reader.encounters.get(about["encounter"]).enemies if "encounter" in about else []
    if (enemy := next((each for each in enemies if each.id == about.get("enemy")), None)) is None:
        return {}
    orders = {"orders.key": list(enemy.orders), "orders.value": list(enemy.orders.values())}
    place = {"x": f"{enemy.position.x:.9g}"} if enemy.position else {}
    own = enemy.model_dump(include={"source", "name", "side", "secrecy", "cover"})
    return own | orders | place


def orders(form: CommandForm) -> list[Field]:
    """The game's standing orders that mean something to a PNJ, each blank until it is changed."""
    given = columns_in(form.values, "orders.key", "orders.value")
    values = FormData([(f"orders.{key}", value) for key, value in given])
    theirs = CommandForm(form.reader, form.reader.game.command_type("give_orders"), values, {})
    return [
        replace(each, name=each.name.removeprefix("orders."), values=theirs.getlist(each.name))
        for each in theirs.fields("actor", "orders.away")
    ]
