"""How much a file may hold. It is measured first, so that too much is refused at once."""

from collections import Counter
from typing import NamedTuple

from tirada.errors import TooLarge
from tirada.store.sizes import ROW_BYTES
from tirada.table.campaigns.file.lines import Reader
from tirada.table.campaigns.file.soundness import require
from tirada.table.campaigns.lobby import MOST_MEMBERS
from tirada.table.campaigns.quota import MB
from tirada.table.commands.scenes import MOST_SCENES
from tirada.text import msg

# The parts of a file, in their order, and the most records in each.
PARTS = {
    "campaign": 1,
    "scene": MOST_SCENES,
    "seat": MOST_MEMBERS,
    "document": 10_000,
    "character": 10_000,
    "entry": 500_000,
    "page": 20_000,
    "version": 500_000,
    "link": 2_000_000,
    "picture": 5_000,
    "end": 1,
}
LARGEST_PRESENT_MB = 64  # all that comes before the journal: a server keeps it in memory


class Room(NamedTuple):
    """What a Director has left."""

    director: str
    quota_mb: int
    taken: int

    def check(self, size: int) -> None:
        if self.taken + size > self.quota_mb * MB:
            raise TooLarge("table.limits.quota_full", name=self.director, most=self.quota_mb)


def check(reader: Reader, room: Room) -> None:
    places = {part: place for place, part in enumerate(PARTS)}
    counts, reached, least_stored = Counter[str](), 0, 0
    for kind, size in reader.skim():
        part = "entry" if kind in ("post", "note", "play") else kind
        require(places.get(part, -1) >= reached, "record")
        reached = places[part]
        counts[part] += 1
        if counts[part] > PARTS[part]:
            require(PARTS[part] > 1, "record")
            things = msg(f"table.campaign_file.part_{part}")
            raise TooLarge("table.campaign_file.too_many_records", most=PARTS[part], things=things)
        if reached < places["entry"] and reader.unpacked > LARGEST_PRESENT_MB * MB:
            raise TooLarge("table.campaign_file.sheets_too_large", most=LARGEST_PRESENT_MB)
        # Less what is only the file's: base64, and the names of the fields.
        least_stored += (size * 3 // 4 if part == "picture" else size) - ROW_BYTES
        room.check(least_stored)
