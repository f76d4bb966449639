"""Passing over the scenes that somebody has read to the end, without opening their journal"""

import sqlalchemy as sa
from alembic import op

revision = "0018"
down_revision = "0017"


def upgrade() -> None:
    column = sa.Column("last_position", sa.Integer(), nullable=False, server_default="0")
    op.add_column("scenes", column)
    op.execute(
        "UPDATE scenes SET last_position = (SELECT coalesce(max(position), 0) FROM entries"
        " WHERE campaign_id = scenes.campaign_id AND scene_id = scenes.id AND position > 0)"
    )
