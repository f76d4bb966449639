"""Scenes, their entries and their fights."""

from typing import Annotated

from fastapi import APIRouter, Query

from tirada.engine.commands import Input
from tirada.table.picture import views
from tirada.table.picture.reading import LONGEST_PAGE, PAGE
from tirada.web.api.callers import Own, Seen
from tirada.web.api.models.campaigns import Scene
from tirada.web.api.models.entries import Entry, EntryPage
from tirada.web.api.models.fights import Fight

router = APIRouter(prefix="/campaigns/{campaign}")


class ReadMark(Input):
    entry: str


@router.get("/scenes", response_model=list[Scene])
def list_scenes(picture: Seen) -> list[views.SceneView]:
    """With what is unread in each."""
    return picture.scenes_with_unread()


@router.get("/scenes/{scene_id}", response_model=Scene)
def get_scene(picture: Seen, scene_id: str) -> views.SceneView:
    scene = picture.scene(scene_id)
    unread, first = picture.journal.unread([scene.id]).get(scene.id, (0, None))
    return scene.model_copy(update={"unread": unread, "first_unread": first})


@router.get("/scenes/{scene_id}/entries", response_model=EntryPage)
def list_entries(
    picture: Seen,
    scene_id: str,
    start: Annotated[str, Query(description="An entry's id: it, and those after it.")] = "",
    before: Annotated[str, Query(description="An entry's id: those just before it.")] = "",
    size: Annotated[int, Query(ge=1, le=LONGEST_PAGE)] = PAGE,
) -> views.EntryPage:
    """In reading order; with no cursor, the latest. Reading them doesn't mark them as read."""
    return picture.journal.page(scene_id, start=start or None, before=before or None, size=size)


@router.put("/scenes/{scene_id}/read", status_code=204)
def mark_read(picture: Own, scene_id: str, mark: ReadMark) -> None:
    """Mark the scene as read up to an entry. The mark never goes back."""
    picture.journal.mark_read(scene_id, mark.entry)


@router.get("/scenes/{scene_id}/fight", response_model=Fight | None)
def get_fight(picture: Seen, scene_id: str) -> views.FightView | None:
    """Null when there is none."""
    return picture.fight(scene_id)


@router.get("/entries/{entry_id}", response_model=Entry)
def get_entry(picture: Seen, entry_id: str) -> views.EntryView:
    return picture.journal.entry(entry_id)
