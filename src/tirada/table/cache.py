"""The one cache of what users have stored, and of what is made from it. A `GameTable` owns it."""

import threading
from collections.abc import Callable, Hashable, Mapping
from operator import itemgetter
from typing import Any, TypeVar

from cachetools import LRUCache

S = TypeVar("S")
T = TypeVar("T")

MOST_BYTES = 256 * 2**20
_OVERHEAD = 600  # an item's key, and its place in the cache
_MISSING = object()


class Cache:
    """Sizes are estimates, in bytes. Threads share the values, so nobody may change one."""

    def __init__(self, most_bytes: int = MOST_BYTES) -> None:
        # Each value with its size and its version.
        self._items: LRUCache[Hashable, tuple[Any, int, object]]
        self._items = LRUCache(most_bytes, itemgetter(1))
        self._lock = threading.Lock()

    def get(self, key: Hashable, version: object = None, otherwise: object = None) -> Any:
        with self._lock:
            try:
                value, _, held = self._items[key]
            except KeyError:
                return otherwise
        return value if held == version else otherwise

    def put(self, key: Hashable, value: object, size: int, version: object = None) -> None:
        """A key holds one version, so what is outdated makes room at once."""
        with self._lock:
            if size + _OVERHEAD <= self._items.maxsize:
                self._items[key] = value, size + _OVERHEAD, version

    def keep(
        self, key: Hashable, make: Callable[[], T], size: Callable[[T], int], version: object = None
    ) -> T:
        value: T = self.get(key, version, _MISSING)
        if value is _MISSING:
            value = make()
            self.put(key, value, size(value), version)
        return value

    def keep_each(
        self,
        key: Hashable,
        sources: Mapping[Hashable, S],
        make: Callable[[S], T],
        size: Callable[[S, T], int],
    ) -> list[T]:
        """For a list that changes a little at a time. A key holds its latest list alone.

        Each item is made from its source, unless the last list had one with the same stamp.
        """

        def sized(source: S) -> tuple[T, int]:
            made = make(source)
            return made, size(source, made)

        earlier: dict[Hashable, tuple[T, int]] = self.get(key) or {}
        now = {stamp: earlier.get(stamp) or sized(source) for stamp, source in sources.items()}
        if now.keys() != earlier.keys():
            self.put(key, now, sum(map(itemgetter(1), now.values())))
        return [made for made, _ in now.values()]
