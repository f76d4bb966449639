"""A file's pictures. They come last, and each must be one that an earlier record shows."""

from collections.abc import Iterator
from typing import Any

from tirada.table.campaigns.file import records
from tirada.table.campaigns.file.soundness import read_picture, require
from tirada.table.maps.pictures import OF_A_MAP
from tirada.table.pictures import uploads
from tirada.table.pictures.model import Picture, dump_pictures


class Pictures:
    def __init__(self) -> None:
        self.galleries: dict[str, list[str]] = {}  # by post or page
        self._expected: dict[str, str | None] = {}  # and what shows each; nothing, for a portrait
        self._taken: dict[str, Picture] = {}

    def expect(self, picture_id: str | None, owner: str | None = None) -> None:
        if picture_id:
            require(picture_id not in self._expected, "picture")
            self._expected[picture_id] = owner

    def expect_gallery(self, owner: str, ids: list[str]) -> None:
        for picture_id in ids:
            self.expect(picture_id, owner)
            self.galleries[owner] = ids

    def take(self, picture: records.Picture) -> dict[str, Any]:
        """Gives its row."""
        if picture.map:
            self.expect(picture.id, OF_A_MAP)
        require(picture.id in self._expected and picture.id not in self._taken, "id")
        encoded = read_picture(picture.webp, "map" if picture.map else "post")
        self._taken[picture.id] = uploads.describe(picture.id, encoded.data, encoded.backdrop)
        return {"id": picture.id, "entry_id": self._expected.pop(picture.id), **encoded._asdict()}

    def columns(self) -> Iterator[tuple[str, str | None]]:
        """Each post's and page's `pictures`, once the last has come."""
        require(not self._expected, "picture")
        for owner, ids in self.galleries.items():
            yield owner, dump_pictures(self._taken[each] for each in ids)
