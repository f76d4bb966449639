"""The sentences, in TOML files with both languages side by side.

A file's first line says how its keys begin, so its name and place mean nothing. This is the key
`orion.errors.must_reload`:

    prefix = "orion.errors"

    must_reload.es = "{weapon} está descargada. Recárgala primero."
    must_reload.en = "{weapon} is empty. Reload it first."
    must_reload.rule = "rules/reloading"    # optional: its place in the rules reference

A sentence that depends on `count` is a table: `{ one = "...", other = "..." }`. A long number gets
its thousands marked; one that is to be typed or read back asks for its digits, as in `{seed:d}`.
Files load on first use, so a short command reads only what it says.
"""

import os
import tomllib
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from tirada.text.messages import Language

FOLDER = Path(__file__).parent / "catalogues"
_files: dict[str, list[str]] = {}  # by prefix


def add_folder(folder: Path) -> None:
    """Take in every TOML file under a folder. A game that lives elsewhere brings its own."""
    for place, _, names in os.walk(folder):  # every command waits for this, and pathlib is slower
        for file in (f"{place}/{name}" for name in names if name.endswith(".toml")):
            with open(file, "rb", buffering=256) as lines:  # noqa: PTH123
                _files.setdefault(lines.readline().split(b'"')[1].decode(), []).append(file)
    entries.cache_clear()
    _entry.cache_clear()


def prefixes() -> list[str]:
    return sorted(_files)


@cache
def entries(prefix: str) -> dict[str, dict[str, Any]]:
    tables = (tomllib.loads(Path(file).read_text("utf-8")) for file in _files.get(prefix, ()))
    return {name: entry for table in tables for name, entry in table.items() if name != "prefix"}


@lru_cache(maxsize=4096)
def _entry(key: str) -> dict[str, Any]:
    prefix, _, name = key.rpartition(".")
    return entries(prefix).get(name, {})


def has(key: str) -> bool:
    return bool(_entry(key))


def sentence(key: str, language: Language, count: object = None) -> str:
    found = _entry(key).get(language)
    if found is None:
        raise LookupError(f"The catalogues have no {language!r} sentence for {key!r}")
    return found if isinstance(found, str) else str(found["one" if count == 1 else "other"])


def rule_of(key: str) -> str | None:
    return _entry(key).get("rule")


add_folder(FOLDER)
