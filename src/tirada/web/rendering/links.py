"""The addresses within a campaign."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from urllib.parse import quote_plus

_quoted = lru_cache(1024)(quote_plus)  # a fight's page has a hundred links, of a dozen values


@dataclass(frozen=True)
class Links:
    campaign_id: str
    back: str  # where a form returns to

    def page(self, path: str = "", **query: object) -> str:
        given = "&".join(
            f"{name}={_quoted(str(each))}"
            for name, value in query.items()
            if value is not None
            for each in (value if isinstance(value, list | tuple) else [value])
        )
        return f"/c/{self.campaign_id}{path}" + (f"?{given}" if given else "")

    def scene(self, scene_id: str, **query: object) -> str:
        return self.page(f"/s/{scene_id}", **query)

    def entry(self, entry_id: str) -> str:
        return self.page(f"/e/{entry_id}")

    def character(self, actor_id: str) -> str:
        return self.page(f"/characters/{actor_id}")

    def wiki(self, page_id: str = "") -> str:
        """A page of the library, or the library itself."""
        return self.page(f"/library/{page_id}".rstrip("/"))

    def encounter(self, encounter_id: str = "", **query: object) -> str:
        """A prepared encounter, or their list."""
        return self.page(f"/encounters/{encounter_id}".rstrip("/"), **query)

    def picture(self, picture_id: str, **query: object) -> str:
        return self.page(f"/pictures/{picture_id}", **query)

    def rule(self, address: str) -> str:
        return self.page(f"/rules/{address}")

    def do(self, kind: str, /, **fields: object) -> str:
        """A table command: GET gives its form, with these fields filled in, and POST does it."""
        return self.page(f"/do/{kind}", **{"back": self.back.partition("?")[0]} | fields)

    def play(self, kind: str, /, **fields: object) -> str:
        """The same, for one of the game's commands."""
        return self.page(f"/play/{kind}", **{"back": self.back.partition("?")[0]} | fields)

    def on_map(self, kind: str, about: Mapping[str, str], /, **fields: object) -> str:
        """A command `about` the map of a scene or an encounter: `set_map`, `set_encounter_map`."""
        if "encounter" in about:
            return self.do(kind.replace("_", "_encounter_"), **about, **fields)
        return self.play(kind, **about, **fields)


@dataclass(frozen=True)
class Tab:
    """One of a game's own pages, in the campaign's navigation."""

    path: str
    label: str
    icon: str
