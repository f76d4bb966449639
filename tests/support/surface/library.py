"""What the three `__all__` lists promise."""

import importlib
import inspect
import re
from dataclasses import fields, is_dataclass
from enum import Enum
from pathlib import Path

import tirada
from tests.support.library import sheet

MANUAL = (Path(__file__).parents[3] / "docs" / "python.md").read_text("utf-8")
DOCUMENTED = set(re.findall(r"`([a-z]\w*)[`(]", MANUAL))


def lines():
    for module_name in ("tirada", "tirada.games.galactica", "tirada.games.orion"):
        module = importlib.import_module(module_name)
        for name in module.__all__:
            yield from exported(f"{module_name}.{name}", getattr(module, name))


def exported(name, thing):
    yield name
    if not inspect.isclass(thing):
        yield from _signature(name, thing)
        if hasattr(thing, "odds"):
            yield f"{name}.odds"
    elif issubclass(thing, Enum):
        yield from (f"{name}.{member.name} = {member.value!r}" for member in thing)
    elif is_dataclass(thing):
        yield from (f"{name}.{field.name}" for field in fields(thing))
    else:
        yield from _documented_members(name, thing)


def _documented_members(name, class_):
    samples = [sheet("lena"), tirada.odds("d6"), tirada.Error("calls.bad_rules")]
    (sample,) = (each for each in samples if type(each) is class_)
    members = DOCUMENTED & set(dir(sample)) - {"message"}  # a Finding's is public; an Error's isn't
    for member in members:
        yield f"{name}.{member}"
        value = getattr(sample, member)
        if callable(value):
            yield from _signature(f"{name}.{member}", value)
        else:
            yield f"{name}.{member} is {type(value).__name__}"


def _signature(name, function):
    signature = inspect.signature(function)
    yield f"{name}()"
    if inspect.isclass(result := signature.return_annotation):
        yield f"{name}() gives {result.__name__}"
    for place, argument in enumerate(signature.parameters.values()):
        if argument.kind is argument.VAR_POSITIONAL:
            yield f"{name}(*) from {place}"
            continue
        if argument.kind is not argument.POSITIONAL_ONLY:
            yield f"{name}({argument.name}=)"
        if argument.kind is not argument.KEYWORD_ONLY:
            yield f"{name}({argument.name}) at {place}"
        if argument.default is argument.empty:
            yield f"{name}() requires {argument.name}"
        else:
            yield f"{name}({argument.name}=) defaults to {argument.default!r}"
