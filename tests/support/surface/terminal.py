"""What the command line takes, and what its `--json` gives."""

import contextlib
import json
import shutil
from pathlib import Path

import click

from tests.support.club import PASSWORD
from tests.support.servers import real_server
from tests.support.terminal import tirada
from tirada.cli.main import Tirada

FIXTURES = Path(__file__).parents[2] / "fixtures"
# Between them and the worked cases, these bring out every key.
RUNS = """
simulate --side sheets/clean/gorr.txt --side sheets/clean/ysa.txt --fights 10 --seed 1
orion jump --bonus 3 --vs 6 --odds
orion jump --bonus 0 --vs 9 --dice 2,6,1,1,6,2,1,1,6,3,1,1,6,4,1,5,1
sheet check sheets/clean/lena.txt --lines
sheet show sheets/clean/lena.txt --format text
sheet show sheets/clean/lena.txt --output lena.md
sheet new --game orion --format text
sheet new --game orion --output new.txt
rules export --game orion
rules export --game orion --set hero_points=5 --output house.toml
rules check house.toml
rules check faulty.toml
rules show
rules show dama suerte
rules show pistol
completion bash
account add ana --data table
account list --data table
account recover ana --data table
backup copy.zip --data table
restore copy.zip --data table --replace
account delete ana --yes --data table
"""
CODES = (".outcome", ".kind", ".system", ".status", ".origin", "[].code", ".game")


def options(command=None, name="tirada"):
    command = command or Tirada()
    yield name
    arguments = [each for each in command.params if isinstance(each, click.Argument)]
    for parameter in command.params:
        if parameter in arguments:
            yield from _parameter(name, f"<{arguments.index(parameter)}>", parameter)
        else:
            for flag in parameter.opts:
                yield from _parameter(name, flag, parameter)
    if isinstance(command, click.Group):
        context = click.Context(command)
        for inner in command.list_commands(context):
            yield from options(command.get_command(context, inner), f"{name} {inner}")


def _parameter(command, flag, parameter):
    name, info = f"{command} {flag}", parameter.to_info_dict()
    yield name if info.get("is_flag") else f"{name} VALUE"
    yield from (f"{name} {choice}" for choice in info["type"].get("choices", ()))
    if parameter.required:
        yield f"{command} requires {flag}"
    if parameter.multiple or parameter.nargs == -1:
        yield f"{name} repeats"
    if parameter.envvar:
        yield f"{name} from {parameter.envvar}"
    if isinstance(info["default"], int | str) and not info.get("is_flag"):
        yield f"{name} defaults to {info['default']}"


def answers(folder):
    files = sorted((FIXTURES / "cases").glob("*.jsonl"))
    runs = [json.loads(line)["args"] for f in files for line in f.read_text("utf-8").splitlines()]
    shutil.copytree(FIXTURES / "sheets", folder / "sheets")
    (folder / "faulty.toml").write_text('game = "orion"\n[settings]\nhero_points = "x"')
    with contextlib.chdir(folder):
        for arguments in [*runs, *map(str.split, RUNS.strip().splitlines())]:
            ran = tirada([*arguments, "--json"], stdin=PASSWORD)
            assert ran.status < 2 or arguments in runs, ran.err
            if ran.status < 2:
                grouped = arguments[0] in ("orion", "galactica", "sheet", "rules", "account")
                yield from keys(f"tirada {' '.join(arguments[: 1 + grouped])} gives ", ran.json)
    with real_server(folder, "--data", folder / "table") as server:
        yield from keys("tirada serve gives ", server.announced)


def keys(path, value):
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from keys(f"{path}.{'N' if key.lstrip('-').isdigit() else key}", inner)
    elif isinstance(value, list):
        yield f"{path}[]"
        for item in value:
            yield from keys(f"{path}[]", item)
    elif path.endswith(CODES):
        yield f"{path} = {value}"
    else:
        yield path if value is None else f"{path}: {type(value).__name__}"
