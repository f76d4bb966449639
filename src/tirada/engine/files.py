"""Reading a file that the terminal or a program names. No path may come from a web request."""

import os
from pathlib import Path

from tirada.errors import BadInput


def bytes_of(path: str | os.PathLike[str], limit: int) -> bytes:
    """One byte past the limit at most: enough to refuse a file of any size."""
    try:
        with Path(path).expanduser().open("rb") as file:
            return file.read(limit + 1)
    except FileNotFoundError:
        raise BadInput("files.no_such_file", path=os.fspath(path)) from None
    except (OSError, ValueError, RuntimeError):
        raise BadInput("files.unreadable_file", path=os.fspath(path)) from None
