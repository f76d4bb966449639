"""Finding a character's scenes and secrets, and a scene's past, without reading the journal"""

import json

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"

_INDEXES = {
    ("actor_id", "position"): "kind = 'post'",
    ("actor_id", "scene_id", "position"): "kind = 'post'",
    ("scene_id", "audience", "people"): "people != '*'",
    ("confided_to",): "confided_to IS NOT NULL",
}
_CHARACTERS = sa.text(
    "SELECT campaign_id, id, body FROM documents WHERE body LIKE '%\"npc\"%' ORDER BY id"
)
_CONFIDE = sa.text(
    "UPDATE entries SET confided_to = coalesce(confided_to, ' ') || :id || ' '"
    " WHERE campaign_id = :campaign AND (audience LIKE :chosen OR passages LIKE :quoted"
    " OR facts LIKE :told)"
)


def upgrade() -> None:
    op.add_column("entries", sa.Column("confided_to", sa.Text()))
    connection = op.get_bind()
    for campaign, key, body in connection.execute(_CHARACTERS).all():
        if json.loads(body).get("npc") is False:
            like = {"chosen": f"% {key} %", "quoted": f'%"{key}"%', "told": f'%"keys":["%{key}"%'}
            connection.execute(_CONFIDE, {"campaign": campaign, "id": key, **like})
    op.drop_index(op.f("ix_entries_campaign_id_actor_id_position"), "entries")
    for columns, condition in _INDEXES.items():
        name, where = op.f(f"ix_entries_campaign_id_{'_'.join(columns)}"), sa.text(condition)
        op.create_index(
            name, "entries", ["campaign_id", *columns], sqlite_where=where, postgresql_where=where
        )
