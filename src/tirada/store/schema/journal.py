"""What has happened in a campaign, and what each member has made of it."""

import sqlalchemy as sa

from tirada.store.schema.columns import Text, campaign, flag, key, metadata, number, text, time


def _index_where(condition: str, *columns: str) -> sa.Index:
    where = sa.text(condition)
    return sa.Index(None, "campaign_id", *columns, sqlite_where=where, postgresql_where=where)


entries = sa.Table(  # the journal
    "entries",
    metadata,
    campaign(),
    key(),
    number("serial"),  # the order in which things happened
    # The order in which they are read: a held round takes a new one. Imported posts are below zero.
    sa.Column("position", sa.BigInteger().with_variant(sa.Integer, "sqlite"), nullable=False),
    text("scene_id"),
    text("kind"),  # post, play or note
    text("action"),  # shared by the parts of one action
    sa.Column("member_id", Text),  # null when it happened by itself
    sa.Column("actor_id", Text),
    flag("by_director"),
    text("audience"),  # the recipients that were chosen
    text("people"),  # the members whom they were, within the scene's cast, when it was saved
    text("readers"),  # those of them for whom there is something to read
    sa.Column("confided_to", Text),  # the players' characters that any secret in it names, or null
    flag("shown"),  # whether there is anything to read at all
    flag("held"),
    flag("revealed"),
    flag("undone"),
    flag("withdrawn"),
    text("text", ""),
    text("notes", ""),
    # The two above leave out a post's private passages. This is empty unless it has any.
    text("passages", ""),  # its text and notes in full, with each passage's readers
    sa.Column("pictures", Text),  # JSON, or null for none
    sa.Column("post_id", Text),  # the post that carries this roll
    text("command", ""),
    flag("undoable"),
    number("facts_version"),
    text("facts", "[]"),
    text("faces", "[]"),
    sa.Column("fight_id", Text),
    number("round"),
    flag("in_account"),  # part of the account of a declared round
    time("created_at"),
    time("edited_at", nullable=True),
    text("edited_for", ""),  # those for whom an edit changed something; empty for all
    sa.Column("import_key", Text),  # null, like the next, unless it was written on another site
    sa.Column("import_name", Text),  # its speaker there
    sa.Index(None, "campaign_id", "import_key"),
    sa.Index(None, "campaign_id", "scene_id", "position"),
    sa.Index(None, "campaign_id", "serial"),
    sa.Index(None, "campaign_id", "action"),
    _index_where("kind = 'post'", "actor_id", "position"),
    _index_where("kind = 'post'", "actor_id", "scene_id", "position"),
    _index_where("people != '*'", "scene_id", "audience", "people"),
    _index_where("confided_to IS NOT NULL", "confided_to"),
    info={"searched_by": "action"},
)

post_versions = sa.Table(  # a post's or a page's words as they were before an edit
    "post_versions",
    metadata,
    campaign(),
    key("entry_id"),
    sa.Column("serial", sa.Integer, primary_key=True),
    text("text"),
    text("notes"),
    text("passages"),
    text("edited_for"),
    text("replaced_by"),
    time("replaced_at"),
    sa.Column("title", Text),  # a page's
)

revisions = sa.Table(  # a document as it was before an entry changed it
    "revisions",
    metadata,
    campaign(),
    sa.Column("serial", sa.Integer, primary_key=True),  # the entry's
    key("document_id"),
    sa.Column("kind", Text),  # null, like the next two, if the entry created it
    sa.Column("version", sa.Integer),
    sa.Column("body", Text),
)

bookings = sa.Table(  # which entries have lines for an actor's ledger
    "bookings",
    metadata,
    campaign(),
    key("actor_id"),
    sa.Column("serial", sa.Integer, primary_key=True),
)

read_marks = sa.Table(
    "read_marks",
    metadata,
    campaign(),
    key("member_id"),
    key("scene_id"),
    number("position"),  # everything up to it is read
    text("beyond", "[]"),  # and so are these stretches of positions
    text("changed", "[]"),  # the positions of posts that were rewritten after they were read
)

bookmarks = sa.Table(
    "bookmarks",
    metadata,
    campaign(),
    key("member_id"),
    key("entry_id"),
)

post_turns = sa.Table(  # the characters that a post waits for
    "post_turns",
    metadata,
    campaign(),
    key("entry_id"),
    key("actor_id"),
    text("state"),  # owed; or done, away or late, until the Director has posted
)
