"""The OpenAPI document, and the models behind it."""

from collections import Counter
from typing import Literal, get_args, get_origin, get_type_hints

import pytest
from fastapi.routing import iter_route_contexts
from pydantic import BaseModel

from tirada import games
from tirada.table.commands import COMMANDS
from tirada.web.api import openapi, router
from tirada.web.api.commands import published
from tirada.web.api.models.common import Model

ROUTES = [route for route in iter_route_contexts(router.routes) if route.include_in_schema]


def test_the_document_names_every_command_by_its_kind():
    schemas = openapi()["components"]["schemas"]
    families = {"table": COMMANDS} | {game: games.get(game).command_types for game in games.TITLES}
    for family, kinds in families.items():
        for kind in published(kinds):
            assert schemas[f"{family}.{kind}"]["properties"]["kind"]["const"] == kind
    assert schemas["orion.attack"]["properties"]["target"]["x-pick"] == "actors"


def test_no_two_operations_or_models_share_a_name():
    assert max(Counter(route.name for route in ROUTES).values()) == 1
    assert [name for name in openapi()["components"]["schemas"] if "__" in name] == []


def models_in(annotation):
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return [annotation]
    return [model for inner in get_args(annotation) for model in models_in(inner)]


def values_in(annotation):
    if get_origin(annotation) is Literal:
        return set(get_args(annotation))
    return {value for inner in get_args(annotation) for value in values_in(inner)}


def assert_takes(published, given, place):
    assert values_in(given) <= values_in(published), place
    for model, view in zip(models_in(published), models_in(given), strict=True):
        if model is not view:
            for name, field in model.model_fields.items():
                source = view.model_fields[field.validation_alias or name]
                assert_takes(field.annotation, source.annotation, f"{model.__name__}.{name}")


@pytest.mark.parametrize("route", ROUTES, ids=lambda route: route.name)
def test_a_route_answers_with_a_model_of_the_api_that_takes_whatever_its_view_may_hold(route):
    assert all(issubclass(model, Model) for model in models_in(route.response_model))
    assert_takes(route.response_model, get_type_hints(route.endpoint)["return"], route.name)
