"""The addresses of static files. They change when any file does, so a browser may keep them."""

import re
from collections.abc import Callable
from functools import cache
from hashlib import sha256
from pathlib import Path

from jinja2 import Environment, FileSystemLoader

STATIC = Path(__file__).parents[1] / "static"

_ADDRESS = re.compile('"/static/(?!app/)')  # a phone knows an installed app by its manifest's
_MAIN = '<script src="/static/js/main.js" type="module"></script>'
_IMPORT = re.compile(r'^import [^"]*"(.+)";$', re.MULTILINE)


@cache
def edition() -> str:
    files = sorted(file for file in STATIC.rglob("*") if file.is_file())
    return f"v-{sha256(b''.join(map(Path.read_bytes, files))).hexdigest()[:8]}"


@cache
def _preloads() -> str:
    """All that `main.js` imports, which a browser would otherwise find one level at a time."""
    scripts = [(STATIC / "js/main.js").resolve()]
    for script in scripts:  # which grows
        named = _IMPORT.findall(script.read_text("utf-8"))
        scripts += [f for name in named if (f := (script.parent / name).resolve()) not in scripts]
    paths = (each.relative_to(STATIC.resolve()).as_posix() for each in scripts[1:])
    return "".join(f'<link rel="modulepreload" href="/static/{path}">' for path in paths)


class VersionedLoader(FileSystemLoader):
    """Puts the edition into every template's "/static/…", and scripts and styles inherit it.

    One script under two addresses would run twice, so no template is left to remember.
    """

    def get_source(
        self, environment: Environment, template: str
    ) -> tuple[str, str, Callable[[], bool]]:
        source, name, is_current = super().get_source(environment, template)
        source = source.replace(_MAIN, _MAIN + _preloads())
        return _ADDRESS.sub(f'"/static/{edition()}/', source), name, is_current
