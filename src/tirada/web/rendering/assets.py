"""The addresses of static files. They change when any file does, so a browser may keep them."""

import re
from collections.abc import Callable
from functools import cache
from hashlib import sha256
from pathlib import Path

from jinja2 import Environment, FileSystemLoader

STATIC = Path(__file__).parents[1] / "static"

_ADDRESS = re.compile('"/static/(?!app/)')  # a phone knows an installed app by its manifest's


@cache
def edition() -> str:
    files = sorted(file for file in STATIC.rglob("*") if file.is_file())
    return f"v-{sha256(b''.join(map(Path.read_bytes, files))).hexdigest()[:8]}"


class VersionedLoader(FileSystemLoader):
    """Puts the edition into every template's "/static/…", and scripts and styles inherit it.

    One script under two addresses would run twice, so no template is left to remember.
    """

    def get_source(
        self, environment: Environment, template: str
    ) -> tuple[str, str, Callable[[], bool]]:
        source, name, is_current = super().get_source(environment, template)
        return _ADDRESS.sub(f'"/static/{edition()}/', source), name, is_current
