"""Keeping one's place in a scene: what is unread on a page, marking it, and going back."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, time
from functools import partial
from itertools import pairwise

from fastapi import APIRouter, Response

from tirada.errors import BadInput, Unavailable
from tirada.table.journal.marks import END, Mark, Stretch
from tirada.table.views.journal.entries import LONGEST_PAGE
from tirada.table.views.journal.models import EntryPage, EntryView
from tirada.table.views.journal.recap import Recap, recap
from tirada.table.views.journal.unread import Pending, version_of
from tirada.table.views.reader import CampaignReader
from tirada.table.zones import zone_named
from tirada.web.http.context import Context, RequestContext, local_path
from tirada.web.rendering.links import Links

router = APIRouter(prefix="/c/{campaign}")

SCRIPT_COOKIE = "tirada_script"  # set by the script that reports what has been on the screen
IN_SIGHT = 3  # so few new entries at the end of a scene need no card
SOON_READ = 10  # so few are read in order, whatever they hold


@dataclass(frozen=True)
class Reading:
    pending: Pending  # each as `id.version`, which is how the script reports it
    marked: bool  # whether drawing the page has marked them as read
    spans: str  # what "mark all as read" covers
    new: str  # the entry under "new from here"
    changed: list[str]
    recap: Recap | None

    def runs(self, entries: list[EntryView]) -> list[list[EntryView]]:
        """Cut wherever a line goes."""
        lines = {self.new, *self.changed}
        cuts = sorted({0, len(entries), *(n for n, e in enumerate(entries) if e.id in lines)})
        return [entries[start:end] for start, end in pairwise(cuts)]


def spans_in(scene_id: str, ends: Iterable[tuple[str, str]]) -> str:
    """As a form sends them, each from one entry to another."""
    return " ".join(f"{scene_id}.{first}.{last}" for first, last in ends)


def read_page(
    ctx: RequestContext, reader: CampaignReader, scene_id: str, page: EntryPage
) -> Reading:
    """Where no script will say what was seen, this marks what the page holds."""
    held, mark = [entry.id for entry in page.entries], reader.unread.mark(scene_id)
    pending = reader.unread.among(scene_id, held, mark)
    first = reader.unread.first_up_to_page(scene_id, mark, pending)
    rewritten = reader.unread.changed(scene_id, mark)
    spans, watched = _spans(reader, scene_id, page, first, rewritten), _with_versions(pending, page)
    # A live update keeps the lines and the card where its reader found them.
    if ctx.enhanced and ctx.text("new"):
        flagged = {*_ids(ctx, "changed"), *pending.changed}
        changed = [each for each in held if each in flagged]
        return Reading(watched, False, spans, ctx.text("new"), changed, None)
    new = next(iter(pending.unread), "none")
    if held[:1] == [new] and page.has_earlier and new != first:
        new = "none"  # it began on an earlier page
    wanted = not page.has_later and (rewritten or first not in (None, *held[-IN_SIGHT:]))
    card = recap(reader, scene_id, mark) if wanted else None
    marks = any(pending) and not (ctx.enhanced or SCRIPT_COOKIE in ctx.request.cookies)
    if marks:
        _mark_seen(ctx, reader, scene_id, reader.unread.stretches(scene_id, held))
    return Reading(watched, marks, spans, new, pending.changed, card)


def _spans(
    reader: CampaignReader, scene_id: str, page: EntryPage, first: str | None, rewritten: list[str]
) -> str:
    ends = [(each, each) for each in rewritten]
    if page.entries and (first or page.has_later):
        end = page.entries[-1].id
        ends.append((first or end, reader.journal.last_in(scene_id) if page.has_later else end))
    return spans_in(scene_id, ends)


def _with_versions(pending: Pending, page: EntryPage) -> Pending:
    shown = {entry.id: entry for entry in page.entries}
    return Pending(*([f"{key}.{version_of(shown[key])}" for key in ids] for ids in pending))


def _words(ctx: RequestContext, field: str) -> list[str]:
    return ctx.text(field).split()[:LONGEST_PAGE]


def _ids(ctx: RequestContext, field: str) -> dict[str, str]:
    """Each with its version, if it has one."""
    return {key: rest for key, _, rest in (word.partition(".") for word in _words(ctx, field))}


def _mark_seen(
    ctx: RequestContext, reader: CampaignReader, scene_id: str, stretches: list[Stretch]
) -> None:
    with suppress(Unavailable):  # a full disk must not stop people from reading
        ctx.table.change_mark(reader, scene_id, lambda mark: mark.with_read(stretches))


@router.post("/s/{scene_id}/seen")
def seen(ctx: Context, campaign: str, scene_id: str) -> Response:
    with ctx.table.database.one_moment():
        reader = ctx.reader(campaign)
        scene = reader.scenes.get(scene_id)
        _mark_seen(ctx, reader, scene.id, reader.unread.as_seen(scene.id, _ids(ctx, "entries")))
    return Response(status_code=204)


@router.post("/s/{scene_id}/unseen")
def unseen(ctx: Context, campaign: str, scene_id: str) -> Response:
    """The script takes back what a page marked before the server knew of it."""
    reader = ctx.reader(campaign)
    scene = reader.scenes.get(scene_id)
    unread = reader.unread.stretches(scene.id, _ids(ctx, "unread"))
    changed = [run[0].position for run in reader.unread.rows_of(scene.id, _ids(ctx, "changed"))]

    def restored(mark: Mark) -> Mark:
        return mark.with_unread(unread).with_changed(changed)

    ctx.table.change_mark(reader, scene.id, restored)
    return Response(status_code=204)


@router.post("/e/{entry_id}/unread")
def unread_from(ctx: Context, campaign: str, entry_id: str) -> Response:
    """It leaves the scene, where the entry would be seen again at once."""
    reader = ctx.reader(campaign)
    entry = reader.journal.entry(entry_id)
    rest = [(first, END) for first, _ in reader.unread.stretches(entry.scene, [entry.id])]
    ctx.table.change_mark(reader, entry.scene, lambda mark: mark.with_unread(rest))
    return ctx.go(Links(reader.heading.id, "").page())


@router.post("/read")
def read_all(ctx: Context, campaign: str) -> Response:
    """Only what its page knew of: in each scene, from the first unread entry to the last.

    If the page had no room for `all` the scenes, the others are marked up to the same moment.
    """
    reader = ctx.reader(campaign)
    known, read = {scene.id for scene in reader.scenes.all}, defaultdict(list)
    for scene_id, *ends in (each.split(".", 2) for each in _words(ctx, "spans")):
        if scene_id in known and (span := reader.unread.span(scene_id, ends)):
            read[scene_id].append(span)
    if read and ctx.text("all"):
        end = max(last for spans in read.values() for _, last in spans)
        for scene_id in reader.unread.by_scene():
            read.setdefault(scene_id, [(0, end)])
    for scene_id, spans in read.items():
        ctx.table.change_mark(reader, scene_id, partial(Mark.with_read, stretches=spans))
    return ctx.go(local_path(ctx.text("back"), Links(reader.heading.id, "").page()))


@router.get("/s/{scene_id}/new")
def what_is_new(ctx: Context, campaign: str, scene_id: str) -> Response:
    """To the first unread entry; or to the card, if a long backlog hides something personal."""
    reader = ctx.reader(campaign)
    scene, links = reader.scenes.get(scene_id), Links(reader.heading.id, "")
    card = recap(reader, scene.id)
    personal = card.affected or card.whispers or card.mentions
    if card.backlog and not (personal and card.backlog.size > SOON_READ):
        return ctx.go(links.entry(card.backlog.first))
    return ctx.go(f"{links.scene(scene.id)}#end")


@router.get("/s/{scene_id}/go")
def go(ctx: Context, campaign: str, scene_id: str) -> Response:
    """To the first entry of a day, or else of the scene."""
    reader = ctx.reader(campaign)
    scene, links, moment = reader.scenes.get(scene_id), Links(reader.heading.id, ""), None
    if ctx.text("date"):
        zone = zone_named(ctx.text("zone"))
        try:
            moment = datetime.combine(date.fromisoformat(ctx.text("date")), time(), zone)
        except ValueError:
            raise BadInput("web.unread.bad_date") from None
    first = reader.unread.first_since(scene.id, moment)
    return ctx.go(links.entry(first) if first else f"{links.scene(scene.id)}#end")
