"""500 people in 100 campaigns, each acting once a minute, against one of those campaigns alone."""

import html
import random
import re
import select
import socket
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory
from threading import Event
from time import monotonic, sleep

from benchmarks.campaigns import club_on, new_club, prose
from benchmarks.copies import copy_campaign
from benchmarks.harness import Result, agree, within
from benchmarks.servers import PATIENCE_SECONDS, Client, Server, tirada_server
from tests.support.club import Club, Group, Seat
from tests.support.melee import melee
from tests.support.postgres import running_postgres
from tirada.store.database import Database
from tirada.web.pages.campaign.reading import SCRIPT_COOKIE

SEATS = 5
PERIOD = 60  # seconds between one person's acts
READING = (0.2, 0.4)  # seconds from seeing a new entry to reporting it
ALONE_ACTS, ALONE_APART = 20, 0.6  # far enough apart for one's requests to end before the next


class Person:
    """Does what `live.js` and `reading.js` do, and times each request by the clock."""

    def __init__(self, server: Server, seat: Seat, foe: str | None, seed: int) -> None:
        self.client, self.foe, self.chance = Client(server, seat), foe, random.Random(seed)
        self.client.headers |= {
            "cookie": f"{self.client.cookie}; {SCRIPT_COOKIE}=1",
            "accept-encoding": "gzip",
            "sec-fetch-site": "same-origin",
        }
        self.times: list[float] = []
        self.acts: list[float] = []
        self.signals = 0
        self._follow = self.client.scene
        self._reread()
        self._report()
        self.client.headers["x-enhanced"] = "1"
        self.stream = socket.create_connection(("127.0.0.1", server.port), PATIENCE_SECONDS)
        request = f"GET {self.client.campaign}/live HTTP/1.1\r\nhost: bench\r\n"
        self.stream.sendall(f"{request}cookie: {self.client.cookie}\r\n\r\n".encode())
        while b"ready" not in self._hear():
            pass

    def stay(self, over: Event) -> None:
        """Act at each moment in `acts`, and follow the scene meanwhile."""
        self.times, self.signals, listening = [], 0, select.poll()
        listening.register(self.stream, select.POLLIN)
        while not over.is_set():
            due = min([monotonic() + 1, *self.acts[:1], *([self._read_at] if self._unread else [])])
            if listening.poll(max(due - monotonic(), 0) * 1000):
                if b"changed" in self._hear():
                    self.signals += 1
                    self._timed(self._reread)
            elif self._unread and self._read_at <= monotonic():
                self._timed(self._report)
            elif self.acts and self.acts[0] <= monotonic():
                self._timed(self._act)
                if listening.poll(0):  # the next reread answers what came while it was sent
                    self._hear()
                self._timed(self._reread)
                del self.acts[0]

    def _timed(self, request: Callable[[], None]) -> None:
        started = monotonic()
        request()
        self.times.append(monotonic() - started)

    def _hear(self) -> bytes:
        heard = self.stream.recv(4096)
        agree("a listener staying connected", bool(heard))
        return heard

    def _act(self) -> None:
        actor = self.client.seat.character
        if self.foe and actor:
            modifier = self.chance.randint(-4, 4)
            self.client.submit("/play/attack", actor=actor, target=self.foe, modifier=modifier)
        else:
            self.client.submit("/do/write", text=prose(self.chance))

    def _reread(self) -> None:
        page = self.client.get(self._follow)
        self._follow, self._unread = (
            html.unescape(re.findall(f' data-{name}="([^"]*)"', page)[0])
            for name in ("follow", "unread")
        )
        self._read_at = monotonic() + self.chance.uniform(*READING)

    def _report(self) -> None:
        self.client.submit(f"/s/{self.client.seat.group.scene}/seen", entries=self._unread)
        self._unread = ""


def _played(club: Club, fighting: bool) -> tuple[Group, str | None]:
    """A campaign with a page of posts; and, if it is in a fight, whom its players attack."""
    group, foes = melee(club, "galactica", SEATS - 1, 3, prefix=f"{fighting} ")
    if not fighting:
        group.director.play("end_fight")
    chance = random.Random(0)
    for seat in [group.director, *group.players] * 6:
        seat.write(prose(chance))
    return group, foes[0] if fighting else None


def _percentile(people: list[Person], acts: list[tuple[float, Person]]) -> float:
    """Of all the requests that follow from these acts, each so many seconds from the start."""
    start, over = monotonic() + 0.5, Event()
    for at, person in sorted(acts, key=lambda act: act[0]):
        person.acts.append(start + at)
    with ThreadPoolExecutor(len(people)) as threads:
        staying = [threads.submit(each.stay, over) for each in people]
        until = start + max(at for at, _ in acts) + PATIENCE_SECONDS
        while any(each.acts for each in people) and monotonic() < until:
            if any(each.done() for each in staying):  # it has failed
                break
            sleep(0.25)
        sleep(ALONE_APART)
        over.set()
        for each in staying:
            each.result()
    agree("everybody having acted", not any(each.acts for each in people))
    agree("the acts being heard of", sum(each.signals for each in people) >= len(acts))
    return quantiles([time for each in people for time in each.times], n=20)[-1]


def _compare(name: str, club: Club, workers: int, campaigns: int, seconds: float) -> Result:
    originals = [_played(club, fighting) for fighting in (True, False)]
    groups = [(copy_campaign(group), foe) for group, foe in originals * (campaigns // 2)]
    seats = [(seat, foe) for group, foe in groups for seat in (group.director, *group.players)]
    chance = random.Random(0)
    with tirada_server(club, workers) as server, ExitStack() as streams:

        def arrive(numbers: range) -> list[Person]:
            with ThreadPoolExecutor(2 * workers) as threads:
                people = list(threads.map(lambda n: Person(server, *seats[n], n), numbers))
            for each in people:
                streams.enter_context(each.stream)
            return people

        # One campaign of each kind, which take turns. Their first acts warm the server up.
        few = arrive(range(2 * SEATS))
        turns = [(n * ALONE_APART, few[n % len(few)]) for n in range(ALONE_ACTS)]
        _percentile(few, [(at / 3, who) for at, who in turns[: len(few)]])
        alone = _percentile(few, turns)
        people = few + arrive(range(len(few), len(seats)))
        for _ in ("to warm up, likewise", "timed"):
            acting = chance.sample(people, round(len(people) * seconds / PERIOD))
            crowded = _percentile(people, [(chance.uniform(0, seconds), each) for each in acting])
    work = f"{len(people)} people in {campaigns} campaigns, on {name}: the 95th percentile"
    return within(work, crowded, "one campaign", alone, 3)


def measure(campaigns: int = 100, seconds: float = 20) -> Iterator[Result]:
    with TemporaryDirectory() as folder:
        yield _compare("SQLite", new_club(Path(folder)), 1, campaigns, seconds)
    with (
        running_postgres() as postgres,
        postgres.database() as url,
        closing(Database(url)) as database,
    ):
        yield _compare("PostgreSQL with two workers", club_on(database), 2, campaigns, seconds)
