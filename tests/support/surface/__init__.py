"""The public surface, one item a line. `python -m tests.support.surface` records what is new.

Most lines are promises, which may never go. The others are demands on a caller (`X requires y`,
`X is at most 9`), which may go or loosen but never come to something that has been released.
"""

import re
from pathlib import Path

from tests.support.surface import api, codes, library, terminal

RECORD = Path(__file__).parents[2] / "fixtures" / "public_surface.txt"
_DEMAND = re.compile(r"(.+?) (requires|is at most|is at least) (.+)")


def surface(folder):
    return {
        *library.lines(),
        *terminal.options(),
        *terminal.answers(folder),
        *api.lines(),
        *codes.lines(),
    }


def recorded():
    return set(RECORD.read_text("utf-8").splitlines()) if RECORD.exists() else set()


def broken(before, now):
    """What would make a program fail `now` that worked `before`."""
    lost = [f"gone: {line}" for line in before - now if not _DEMAND.fullmatch(line)]
    demands = filter(None, map(_DEMAND.fullmatch, now - before))
    harder = [f"harder: {each[0]}" for each in demands if _is_harder(*each.groups(), before)]
    return sorted(lost + harder)


def _is_harder(subject, verb, value, before):
    if not any(line == subject or line.startswith(f"{subject} ") for line in before):
        return False
    start = f"{subject} {verb} "
    earlier = [line.removeprefix(start) for line in before if line.startswith(start)]
    if verb == "requires" or not earlier:
        return True
    rise = float(value) - float(earlier[0])
    return rise < 0 if verb == "is at most" else rise > 0
