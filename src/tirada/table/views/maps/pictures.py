"""Maps' pictures: whole for the Director, and for others only as a fight in sight shows one."""

from __future__ import annotations

import sqlalchemy as sa

from tirada.caching import cached_property
from tirada.engine.plane.terrain import Terrain
from tirada.errors import NotFound
from tirada.store.schema import pictures
from tirada.table.maps import cutting
from tirada.table.maps import pictures as stored
from tirada.table.pictures import uploads
from tirada.table.views.scope import ViewScope


def _outlines(terrain: Terrain) -> tuple[cutting.Outline, ...]:
    return tuple(
        tuple((each.x / terrain.width, each.y / terrain.height) for each in area.corners)
        for area in terrain.areas
        if area.hidden
    )


class MapPictures:
    def __init__(self, scope: ViewScope) -> None:
        self._scope = scope

    @property
    def _own(self) -> sa.ColumnElement[bool]:
        return stored.of(self._scope.campaign.id)

    @cached_property
    def _ids(self) -> list[str]:
        with self._scope.database.read() as connection:
            query = sa.select(pictures.c.id).where(self._own).order_by(pictures.c.id)
            return list(connection.scalars(query))

    @property
    def all(self) -> list[str]:
        self._scope.require_director()
        return self._ids

    def checked(self, terrain: Terrain) -> Terrain:
        """If it names a picture that is gone, or is not a map's, it is a blank grid."""
        exists = terrain.picture is None or terrain.picture in self._ids
        return terrain if exists else terrain.model_copy(update={"picture": None})

    def whole(self, picture_id: str, *, preview: bool = False) -> bytes:
        self._scope.require_director()
        return self._read(picture_id, preview)

    def shape(self, picture_id: str) -> float:
        """Its height over its width."""
        picture = uploads.describe(picture_id, self.whole(picture_id), "light")
        return picture.height / picture.width

    def edition(self, terrain: Terrain) -> str | None:
        if self._scope.viewer.director or not terrain.picture:
            return None
        return cutting.edition(terrain.picture, _outlines(terrain))

    def cut(self, terrain: Terrain) -> bytes:
        """Without what lies under its hidden areas. One cut serves every player."""
        campaign, picture_id, outlines = self._scope.campaign, terrain.picture, _outlines(terrain)
        if not (picture_id and outlines):
            return self._read(picture_id or "")
        key = ("map", campaign.id, picture_id, outlines)
        if (done := campaign.cache.get(key)) is not None:
            return bytes(done)
        with cutting.WORKER.turn(campaign.id):
            return campaign.cache.keep(
                key, lambda: cutting.WORKER.run(cutting.cut, self._read(picture_id), outlines), len
            )

    def _read(self, picture_id: str, preview: bool = False) -> bytes:
        data = sa.func.coalesce(pictures.c.preview, pictures.c.data) if preview else pictures.c.data
        with self._scope.database.read() as connection:
            found = connection.scalar(sa.select(data).where(self._own, pictures.c.id == picture_id))
        if found is None:
            raise NotFound("table.errors.no_such_picture")
        return bytes(found)
