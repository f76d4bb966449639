"""The scene page against a bare one, and an attack's form against the scene page."""

import random
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.campaigns import long_campaign, new_club, prose
from benchmarks.harness import Result, agree, within
from benchmarks.servers import Client, Server, Work, bare_server, in_turns, tirada_server
from tests.support.club import Club, Group


def measure() -> Iterator[Result]:
    with TemporaryDirectory() as folder:
        club = new_club(Path(folder))
        group = long_campaign(club, 1000)
        with tirada_server(club) as ours, bare_server(club) as bare:
            yield from _scene_page(group, ours, bare)
            yield from _attack_form(club, group, ours)


def _scene_page(group: Group, ours: Server, bare: Server) -> Iterator[Result]:
    player, peer = Client(ours, group.players[0]), Client(bare, group.players[0])
    writer, chance = Client(ours, group.players[1]), random.Random(0)
    # Somebody who follows the scene, and so gets no summary of a backlog.
    reader = player.seat.reader()
    group.club.table.mark_read(reader, group.scene, reader.journal.last_in(group.scene))
    pages = [client.get(player.scene) for client in (player, peer)]
    agree("a page's length", all(page.count(" data-entry") == 30 for page in pages))
    page, bare_page = (
        Work(ours, lambda: player.get(player.scene)),
        Work(bare, lambda: peer.get(peer.scene)),
    )

    time, bare_time = in_turns([page, bare_page], 200)
    yield within("A scene page of 30 entries", time, "a bare page", bare_time, 2)

    fresh = page._replace(before=lambda: writer.submit("/do/write", text=prose(chance)))
    time, bare_time = in_turns([fresh, bare_page], 60)
    yield within("The scene page after a new post", time, "a bare page", bare_time, 2.5)

    director, values = Client(ours, group.director), cycle([1, 0])
    change = {"subject": player.seat.character, "reason": "Smoke"}
    changed = page._replace(
        before=lambda: director.submit("/play/give_modifier", value=next(values), **change)
    )
    time, bare_time = in_turns([changed, bare_page], 20)
    yield within("The scene page after a change to a sheet", time, "a bare page", bare_time, 3)


def _attack_form(club: Club, group: Group, server: Server) -> Iterator[Result]:
    """No two requests in a row ask for the same odds."""
    attacker = group.players[0]
    enemies = [
        group.npc(f"Raider {number}", sheet) for number, sheet in enumerate(["bruno", "lena"])
    ]
    group.start_fight(*enemies)
    while not attacker.reader().fights.waiting_for_me:
        group.director.play("pass", actor=group.director.reader().fights.waits[0].actor)
    client = Client(server, attacker)
    choices = cycle([(target, modifier) for modifier in range(-5, 6) for target in enemies])

    def form() -> str:
        target, modifier = next(choices)
        return client.submit(
            "/play/attack/form", actor=attacker.character, target=target, modifier=modifier
        )

    agree("the form having odds", "%" in form())
    works = [Work(server, form), Work(server, lambda: client.get(client.scene))]
    time, page_time = in_turns(works, 15)
    yield within("An attack's whole form, with new odds", time, "the scene page", page_time, 3)
