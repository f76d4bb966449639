"""The codes of refusals, of a sheet's findings, and of prompts and lines."""

import re
from pathlib import Path

import tirada
from tirada import errors
from tirada.text import catalogue

_KINDS = "|".join(kind.__name__ for kind in errors.Error.__subclasses__())
_RAISED = re.compile(rf'\b(?:{_KINDS}|forbid)\(\s*"((?!cli\.|web\.(?!api|errors))[\w.]+)"')
_FILES_OF_CODES = (
    "errors",
    "lines",
    "prompts",
    "creation",
    "sheet",
    "reading",
    "outcomes",
    "verdicts",
)


def lines():
    for file in Path(tirada.__file__).parent.rglob("*.py"):
        for key in _RAISED.findall(file.read_text("utf-8")):
            yield f"code {key.rpartition('.')[2]}"
    for file in catalogue.FOLDER.rglob("*.toml"):
        area = file.relative_to(catalogue.FOLDER).with_suffix("").parts
        if file.stem in _FILES_OF_CODES and area[0] != "cli":
            yield from (f"code {name}" for name in catalogue.entries(".".join(area)))
