"""A run of entries as the scene shows it: chores together, and each round summed up."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import Literal, NamedTuple

from tirada.table.views.journal.entries import LONGEST_PAGE, Journal
from tirada.table.views.journal.gists import some_of
from tirada.table.views.journal.models import EntryView, LineView
from tirada.text import Voice

Folded = Literal["chores", "undone"]


class Stretch(NamedTuple):
    entries: list[EntryView]
    label: str = ""  # the one line that they fold to, if they do
    summary: str = ""  # of the round that ended just before them
    stale: bool = False  # they only say again who is away, and so fold to nothing


def stretches(journal: Journal, entries: Sequence[EntryView]) -> Iterator[Stretch]:
    voice = journal.scope.voice
    summaries = dict(_summaries(journal, entries))
    stale = set(_still_away(entries))
    for folded, group in groupby(entries, _folds_as):
        run = list(group)
        if all(entry.id in stale for entry in run):
            yield Stretch(run, stale=True)
        elif folded and len(run) > 1:
            yield Stretch(run, _label(folded, run, voice))
        else:
            # A summary goes before an entry, and its offers after it.
            cuts = [n for n in range(1, len(run)) if run[n].id in summaries or run[n - 1].offers]
            for start, end in pairwise([0, *cuts, len(run)]):
                yield Stretch(run[start:end], summary=summaries.get(run[start].id, ""))


def _still_away(entries: Sequence[EntryView]) -> Iterator[str]:
    """Those that tell of an absence which the round before has told of."""
    before, now = set[str](), set[str]()
    for entry in entries:
        if _mark(entry) is not None:
            before, now = now, set()
        match entry.facts:
            case [LineView(code="undeclared_by_absence", text=text)] if not entry.undone:
                now.add(text)
                if text in before:
                    yield entry.id


def _folds_as(entry: EntryView) -> Folded | None:
    if entry.kind != "play" or entry.carried:
        return None
    return "undone" if entry.undone else "chores" if entry.gist.chore else None


def _label(folded: Folded, run: list[EntryView], voice: Voice) -> str:
    names = list(dict.fromkeys(name for entry in run for name in entry.gist.declarers))
    if folded == "undone":
        return voice("table.gists.undone", count=len(run))
    if not names:
        return voice("table.gists.chores", count=len(run))
    return voice("table.gists.declare", names=some_of(names, 2, voice), count=len(names))


def _mark(entry: EntryView) -> int | None:
    return None if entry.undone else entry.gist.round_mark


def _summaries(journal: Journal, entries: Sequence[EntryView]) -> Iterator[tuple[str, str]]:
    """By the entry that ends each round. The first may have begun before these entries."""
    played: list[EntryView] = []
    began = False
    for entry in entries:
        if (mark := _mark(entry)) is None:
            played.append(entry)
            continue
        if mark != 1:
            whole = played if began else _since_the_last_mark(journal, entries[0]) + played
            # A fight that is ended cuts its last round short, perhaps before anybody has acted.
            quiet = journal.scope.voice("table.gists.quiet_round") if mark else ""
            yield entry.id, _summary(whole, journal.scope.voice) or quiet
        played, began = [], True


def _since_the_last_mark(journal: Journal, first: EntryView) -> list[EntryView]:
    found: list[EntryView] = []
    while len(found) < LONGEST_PAGE:
        page = journal.page(first.scene, before=(found[-1] if found else first).id)
        for entry in reversed(page.entries):
            if _mark(entry) is not None:
                return found[::-1]
            found.append(entry)
        if not page.has_earlier:
            break
    return found[::-1]


def _summary(played: list[EntryView], voice: Voice) -> str:
    gists = [entry.gist for entry in played if not entry.undone]
    fallen = list(dict.fromkeys(name for gist in gists for name in gist.fallen))
    losses = Counter[str]()
    for gist in gists:
        losses.update({name: n for name, n in gist.losses.items() if name not in fallen})
    told = {*fallen, *losses}
    struck = list(dict.fromkeys(n for gist in gists for n in gist.struck if n not in told))

    def say(key: str, names: list[str], most: int) -> list[str]:
        few = some_of(names, most, voice)
        return [voice(f"table.gists.{key}", names=few, count=len(names))] if names else []

    thinned = [
        voice("table.gists.losses" if count else "table.gists.some_losses", name=name, count=count)
        for name, count in losses.items()
    ]
    sentences = [*say("fallen", fallen, 8), *thinned, *say("struck", struck, 3)]
    return " ".join(sentences)
