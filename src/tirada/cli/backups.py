"""`tirada backup` and `tirada restore`."""

import zipfile
from pathlib import Path

import click

from tirada.cli.frame import command
from tirada.cli.output import Output
from tirada.cli.places import place_of, place_options
from tirada.errors import BadInput
from tirada.store import backups, restoring
from tirada.text import Message, msg

_PATH = click.Path(readable=False, path_type=Path)
_COUNTED = ("accounts", "campaigns", "entries", "pictures")


def _counts(manifest: backups.Manifest) -> dict[str, int]:
    return {table: manifest.rows(table) for table in _COUNTED}


def _contents(manifest: backups.Manifest) -> list[Message]:
    return [msg(f"cli.hosting.count_{table}", count=n) for table, n in _counts(manifest).items()]


@command("cli.hosting.backup")
@click.argument("file", type=_PATH, required=False)
@place_options
@click.option("--replace", is_flag=True, help="cli.hosting.replace_file")
def backup(
    out: Output, file: Path | None, data: str | None, url: str | None, replace: bool
) -> None:
    place = place_of(data, url)
    if file is None or file.is_dir():
        file = backups.fresh_name(file or place.folder / "backups", "tirada")
    elif file.exists() and not replace:
        raise BadInput("cli.usage.file_exists", path=str(file))
    elif file.exists() and not zipfile.is_zipfile(file):  # the database itself, for instance
        raise BadInput("cli.hosting.not_a_backup", path=str(file))
    with place.opened(create=False) as database:
        manifest = backups.back_up(database, file)
    saved = msg("cli.hosting.saved", path=str(file), contents=_contents(manifest))
    out.show({"file": str(file), **_counts(manifest)}, [saved])


@command("cli.hosting.restore")
@click.argument("file", type=_PATH)
@place_options
@click.option("--replace", is_flag=True, help="cli.hosting.replace_data")
def restore(out: Output, file: Path, data: str | None, url: str | None, replace: bool) -> None:
    place = place_of(data, url)
    found = restoring.inspect(file)
    manifest, keep_in = found.manifest, place.folder / "backups" if replace else None
    with place.opened(create=True) as database:
        set_aside = restoring.restore(database, found, keep_in)
    lines = [msg("cli.hosting.restored", place=str(database), contents=_contents(manifest))]
    if set_aside:
        lines.append(msg("cli.hosting.set_aside", path=str(set_aside)))
    replaced = set_aside and str(set_aside)
    out.show({"database": str(database), "set_aside": replaced, **_counts(manifest)}, lines)
