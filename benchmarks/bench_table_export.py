"""Exports at 100,000 entries, against 10,000. Each is made by a process of its own."""

import json
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

from benchmarks.campaigns import long_campaign, new_club
from benchmarks.harness import Result, agree, within
from tirada.store.database import Database, sqlite_url
from tirada.table import exports
from tirada.table.campaigns import file
from tirada.table.service import GameTable

KINDS = {"html": "Export as HTML", "file": "The campaign file"}


def measure() -> Iterator[Result]:
    with TemporaryDirectory() as long, TemporaryDirectory() as short:
        sizes = {long: 100_000, short: 10_000}
        places = [(f, long_campaign(new_club(Path(f)), n).id) for f, n in sizes.items()]
        seconds = {}
        commands = [[[sys.executable, "-m", __name__, k, *at] for at in places] for k in KINDS]
        with ThreadPoolExecutor() as together:  # the two kinds share any noise too
            runs = list(together.map(lambda pair: _side_by_side(*pair), commands))
        for (kind, name), (big, small) in zip(KINDS.items(), runs, strict=True):
            agree("an export's size", 8 < big["size"] / small["size"] < 12)
            work, seconds[kind] = f"{name}, 100,000 entries", big["seconds"]
            yield within(work, big["seconds"], "10,000", small["seconds"], 12)
            ratio = big["megabytes"] / small["megabytes"]
            ours, theirs = f"{big['megabytes']:.0f} MB", f"10,000: {small['megabytes']:.0f} MB"
            shown = f"{ratio:.2f}× its memory"
            yield Result(f"{work}: peak memory", ours, theirs, shown, "within 1.5×", ratio <= 1.5)
        work = "Export as HTML against the campaign file, 100,000 entries"
        yield within(work, seconds["html"], "the campaign file", seconds["file"], 1.5)


def _side_by_side(long: list[str], short: list[str]) -> tuple[dict, dict]:
    """The short one is repeated while the long one runs, to share any noise. Gives its median."""
    with subprocess.Popen(long, stdout=subprocess.PIPE) as running:
        runs = [json.loads(subprocess.check_output(short))]
        while running.poll() is None and len(runs) < 10:
            runs.append(json.loads(subprocess.check_output(short)))
        typical = sorted(runs, key=lambda run: run["seconds"])[len(runs) // 2]
        return json.loads(running.communicate()[0]), typical


def _export(kind: str, folder: str, campaign: str) -> dict[str, float]:
    table = GameTable(Database(sqlite_url(Path(folder))))
    director = table.accounts.by_name("director")
    reader = table.reader(director, campaign, "es")
    started = process_time()
    if kind == "file":
        chunks = file.save(table, director, campaign)
    else:
        chunks = exports.export(reader, kind).chunks
    size = sum(map(len, chunks))
    return {"size": size, "seconds": process_time() - started, "megabytes": _peak_megabytes()}


def _peak_megabytes() -> float:
    """Linux's `ru_maxrss` would include the peak of the process that started this one."""
    status = Path("/proc/self/status")
    if status.exists():
        return int(status.read_text().partition("VmHWM:")[2].split()[0]) / 1024
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20


if __name__ == "__main__":
    print(json.dumps(_export(*sys.argv[1:])))
