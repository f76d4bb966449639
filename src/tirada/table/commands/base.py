"""What a member can ask of a campaign. Pages and the API send the same commands."""

from __future__ import annotations

from collections.abc import Callable
from hashlib import sha256
from typing import Annotated, ClassVar, Literal

from pydantic import AfterValidator, Base64Bytes, Field, PlainSerializer

from tirada.engine.actions.commands import Input, Pick
from tirada.engine.state.audience import EVERYONE, Audience, only
from tirada.errors import BadInput, Conflict, Forbidden, NotFound, TooLarge
from tirada.table.accounts.people import digest
from tirada.table.campaigns.campaign import Campaign, Member
from tirada.table.campaigns.transaction import Transaction
from tirada.table.folders import LONGEST_FOLDER
from tirada.table.passages.addressing import refuse_passages
from tirada.text.markup import MOST_CELLS, count_cells

LONGEST_POST = 50_000
LONGEST_IN_A_DEMO = 5_000
LONGEST_TITLE = 120


def _within_cells(text: str) -> str:
    if count_cells(text) > MOST_CELLS:
        raise BadInput("table.errors.too_many_cells", most=MOST_CELLS)
    return text


def _hides_nothing(title: str) -> str:
    """A forum's "[Privado] Irene" is only a label."""
    return refuse_passages(title) if "[/" in title else title


def one_line(typed: str) -> str:
    return " ".join(refuse_passages(typed).split())


Folder = Annotated[str, Field(max_length=LONGEST_FOLDER), AfterValidator(one_line)]
Title = Annotated[
    str, Field(min_length=1, max_length=LONGEST_TITLE), AfterValidator(_hides_nothing)
]
PostProse = Annotated[str, Field(max_length=LONGEST_POST), AfterValidator(_within_cells)]
Prose = Annotated[PostProse, AfterValidator(refuse_passages)]
# A command is dumped only to tell it from others, for which a picture's digest is enough.
Upload = Annotated[Base64Bytes, PlainSerializer(lambda data: sha256(data).hexdigest(), str)]
MemberId = Annotated[str, Pick("members")]
SceneId = Annotated[str, Pick("scenes")]
CharacterId = Annotated[str, Pick("everyone")]
Recipients = Annotated[
    list[Annotated[str, Pick("recipients")]] | None,
    Field(
        max_length=100,
        description="Ids of characters or members. Null is everyone; empty is the Director alone.",
    ),
]
Revision = Annotated[
    str | None,
    Field(
        max_length=64,
        description="The SHA-256, in hex, of the two texts being replaced, joined by a NUL. "
        "If they have changed since, the answer is 409.",
    ),
]


class TableCommand(Input, labels="table"):
    who: ClassVar[Literal["director", "member"]] = "director"

    kind: str

    def prepare(self, look: Callable[[], Campaign]) -> None:
        """Slow work, done before the campaign is locked. `look` gives it as it is now."""

    def run(self, transaction: Transaction) -> str | None:
        """Gives the id of what it made, if anything."""
        raise NotImplementedError

    @property
    def unfinished(self) -> bool:
        """After `run`: whether to run it again in a new transaction, so that each is short."""
        return False


def member_named(transaction: Transaction, member_id: str, *roles: str) -> Member:
    member = transaction.campaign.members.get(member_id)
    if member is None or member.role not in roles:
        raise NotFound("table.errors.no_such_member")
    return member


def audience_of(transaction: Transaction, recipients: list[str] | None) -> Audience:
    if recipients is None:
        return EVERYONE
    for key in recipients:
        member = transaction.campaign.members.get(key)
        if not (member and member.seated):
            transaction.campaign.actor_for(transaction.viewer, key)
    return only(*recipients)


def revision_of(*texts: str) -> str:
    return digest("\0".join(texts))


def refuse_stale_edit(revision: str | None, stored: tuple[str, str], sent: tuple[str, str]) -> None:
    if revision and revision != revision_of(*stored) and sent != stored:
        raise Conflict("table.errors.edited_meanwhile")


def refuse_in_demo(transaction: Transaction) -> None:
    if transaction.campaign.heading.demo:
        raise Forbidden("table.errors.not_in_demo")


def keep_demo_small(campaign: Campaign, command: TableCommand) -> None:
    """Anybody can make a demo, so none may give the server much to read."""
    if not campaign.heading.demo:
        return
    if isinstance(picture := getattr(command, "picture", None), bytes) and picture:
        raise Forbidden("table.errors.not_in_demo")
    if len(command.model_dump_json()) > LONGEST_IN_A_DEMO:
        raise TooLarge("table.errors.too_long_for_a_demo", most=LONGEST_IN_A_DEMO)
