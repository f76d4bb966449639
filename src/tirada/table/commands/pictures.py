"""Uploading a picture ahead of the post, the page or the map that will show it."""

from collections.abc import Callable
from typing import Annotated, Literal

from pydantic import Field

from tirada.errors import Conflict
from tirada.store.schema import pictures
from tirada.table.campaigns.campaign import Campaign
from tirada.table.campaigns.transaction import Transaction
from tirada.table.commands.base import TableCommand, Upload
from tirada.table.maps import pictures as maps
from tirada.table.pictures import drafts, uploads

PictureIds = Annotated[list[str], Field(description="Ids that `upload_picture` gave, in order.")]


class UploadPicture(TableCommand):
    """Upload a picture for a post. Until one shows it, it is yours alone, for up to 30 days."""

    who = "member"

    kind: Literal["upload_picture"] = "upload_picture"
    picture: Upload

    _encoded: uploads.Encoded

    def prepare(self, look: Callable[[], Campaign]) -> None:
        self._encoded = uploads.encode(self.picture, look().id)

    def run(self, transaction: Transaction) -> str:
        return drafts.add(transaction, self._encoded)


class UploadMap(TableCommand):
    """Upload a picture for `set_map`, up to 4,096 px a side. Players get only what a map shows."""

    kind: Literal["upload_map"] = "upload_map"
    picture: Upload

    _encoded: uploads.Encoded

    def prepare(self, look: Callable[[], Campaign]) -> None:
        self._encoded = uploads.encode(self.picture, look().id, "map")

    def run(self, transaction: Transaction) -> str:
        return maps.add(transaction, self._encoded)


class DiscardMap(TableCommand):
    """Delete a picture that no map uses."""

    kind: Literal["discard_map"] = "discard_map"
    upload: str

    def run(self, transaction: Transaction) -> None:
        campaign = transaction.campaign
        if any(f'"{self.upload}"' in each.body for each in campaign.state.values()):
            raise Conflict("table.maps.in_use")
        transaction.delete(pictures, maps.of(campaign.id), pictures.c.id == self.upload)
