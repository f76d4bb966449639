"""A campaign as it is now: all but its journal and its library."""

import sqlalchemy as sa

from tirada.store.schema.columns import Text, campaign, flag, key, metadata, number, text, time

campaigns = sa.Table(
    "campaigns",
    metadata,
    key(),
    text("game"),
    text("title"),
    text("pitch", ""),
    text("language"),
    text("house_rules"),
    flag("show_odds"),
    flag("open_to_readers"),
    number("deadline_hours"),  # 0 for no deadlines
    flag("demo"),
    number("serial"),  # the last number given to anything in it; every command raises it
    time("created_at"),
    time("touched_at"),
)

members = sa.Table(
    "members",
    metadata,
    campaign(),
    key(),
    sa.Column("account_id", Text, sa.ForeignKey("accounts.id", ondelete="SET NULL"), index=True),
    text("name"),
    text("role"),  # director, player, applicant, declined or gone
    flag("away"),
    text("application", ""),
    time("visited_at", nullable=True),
    number("serial"),
    sa.UniqueConstraint("campaign_id", "account_id"),
)

invitations = sa.Table(
    "invitations",
    metadata,
    campaign(),
    key("code"),
    sa.Column("member_id", Text),  # an empty seat that whoever holds the code may claim
    time("created_at"),
    sa.UniqueConstraint("code"),
)

scenes = sa.Table(
    "scenes",
    metadata,
    campaign(),
    key(),
    text("title"),
    text("kind"),  # story, talk, notes or log
    text("cast"),  # an audience
    text("readers", "  "),  # the members who have ever had something to read in it; none at first
    flag("closed"),
    number("serial"),
    number("last_position"),  # none of its entries is past it
)

documents = sa.Table(
    "documents",
    metadata,
    campaign(),
    key(),
    text("kind"),
    number("version"),
    text("body"),
    number("serial"),
)

characters = sa.Table(  # what the table, not the rules, knows of an actor
    "characters",
    metadata,
    campaign(),
    key(),
    sa.Column("member_id", Text),
    sa.Column("portrait", Text),
    text("description", ""),
    text("private_notes", ""),
    text("typed", ""),  # the sheet as its player pasted it
    text("comment", ""),  # the Director's, on returning it
    text("folder", ""),  # a PNJ's, which only a Director knows
    flag("description_shown"),  # even to those who may not know its numbers
)

waits = sa.Table(
    "waits",
    metadata,
    campaign(),
    key("key"),
    time("since"),
    time("due_at", nullable=True),
    sa.Index(None, "due_at"),
)

pictures = sa.Table(
    "pictures",
    metadata,
    campaign(),
    key(),
    sa.Column("entry_id", Text),  # null for a portrait, and in a draft; ":map" for a map
    sa.Column("data", sa.LargeBinary, nullable=False),  # WebP
    sa.Column("preview", sa.LargeBinary),  # small and still, unless `data` is so already
    text("backdrop", "light"),
    sa.Column("uploader", Text),  # an account; null, like the next, once it has left its draft
    time("uploaded_at", nullable=True),
    sa.Index(None, "uploaded_at"),
)

usage = sa.Table(  # how much each campaign holds, and who wrote it
    "usage",
    metadata,
    campaign(),
    key("account_id"),  # empty for what is nobody's in particular
    sa.Column("bytes", sa.BigInteger, nullable=False),  # negative if they deleted others' things
)

heartbeat = sa.Table(  # when a server was last seen running
    "heartbeat",
    metadata,
    key(),
    time("at"),
)
