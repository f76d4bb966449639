"""How an attempt to send a notice can end."""

from dataclasses import dataclass
from typing import Literal

from tirada.errors import BadInput, Conflict

Cause = Literal[
    "unreachable",
    "busy",
    "not_set_up",
    "refused",
    "no_webhook",
    "no_thread",
    "no_bot",
    "no_chat",
    "no_device",
    "push_refused",
]

FIRST_RETRY_SECONDS = 60  # and twice as long each time, up to the next
LONGEST_RETRY_SECONDS = 3600
LONGEST_PAUSE_SECONDS = 24 * 3600  # that a service may ask for


@dataclass(frozen=True)
class Attempt:
    failure: Cause | None = None
    retry_after: float = 0
    moved_to: str | None = None  # the address to use from now on

    @property
    def may_pass(self) -> bool:
        return self.failure in ("unreachable", "busy", "not_set_up")

    @property
    def ends_channel(self) -> bool:
        """A browser's subscription never comes back."""
        return self.failure == "no_device"

    @property
    def stops_channel(self) -> bool:
        """A service bans those who go on calling an address that it has said is wrong."""
        return self.failure in ("no_webhook", "no_thread", "no_bot", "no_chat")

    def refuse_if_failed(self) -> None:
        """For an address that is being set, which is taken only if this got through."""
        if self.failure:
            raise (Conflict if self.may_pass else BadInput)(f"notices.failures.{self.failure}")

    def pause_after(self, earlier_failures: int) -> float:
        backoff: int = FIRST_RETRY_SECONDS * 2 ** min(earlier_failures, 10)
        asked = min(self.retry_after, LONGEST_PAUSE_SECONDS)
        return max(min(backoff, LONGEST_RETRY_SECONDS), asked)
