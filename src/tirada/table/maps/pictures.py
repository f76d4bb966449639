"""A map's picture is the Director's. It outlasts its fight, to be used again or brought back."""

import sqlalchemy as sa

from tirada.store.schema import pictures
from tirada.table.campaigns.transaction import Transaction
from tirada.table.ids import new_id
from tirada.table.pictures import uploads

OF_A_MAP = ":map"  # in place of a post's id, so the route of other pictures never finds it readable


def add(transaction: Transaction, picture: uploads.Encoded) -> str:
    picture_id = new_id()
    transaction.insert(pictures, id=picture_id, entry_id=OF_A_MAP, **picture._asdict())
    return picture_id


def of(campaign_id: str) -> sa.ColumnElement[bool]:
    return (pictures.c.campaign_id == campaign_id) & (pictures.c.entry_id == OF_A_MAP)
