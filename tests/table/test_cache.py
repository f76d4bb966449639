import gc
import tracemalloc

import pytest

from tirada.table.cache import Cache


def test_what_has_gone_unused_for_longest_makes_room():
    cache = Cache(10_000)
    for key in "ab":
        cache.put(key, key.upper(), 4000)
    assert cache.get("a") == "A"
    cache.put("c", "C", 4000)
    assert [cache.get(key) for key in "abc"] == ["A", None, "C"]


def test_a_campaign_larger_than_the_cache_is_played_without_being_kept(club):
    group = club.campaign()
    club.table.cache = Cache(5000)
    group.director.write("Still here")
    assert group.players[0].entries()[-1].text == "Still here"
    assert club.table.cache.get(("campaign", group.id)) is None


@pytest.mark.parametrize(("game", "sheet"), [("galactica", "lena"), ("orion", "gorr")])
def test_a_campaign_is_charged_about_what_it_takes(club, game, sheet):
    group = club.campaign(game)
    for number in range(20):
        group.npc(f"Extra {number}", sheet)
    club.restart()
    tracemalloc.start()
    assert group.director.reader()._campaign.present
    gc.collect()
    taken, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert taken < club.table.cache.get(("campaign", group.id)).size < 4 * taken


def test_viewers_share_nothing(club):
    group = club.campaign()
    director, (first, second) = group.director, group.players
    readers = [first.reader(), second.reader(), first.reader("es"), director.reader()]
    readers += [
        director.reader(as_member=first.member),
        club.campaign(prefix="x").director.reader(),
    ]
    for lasting in (True, False):
        kept = [reader.keep("key", object, lambda _: 1, lasting) for reader in readers]
        assert len(set(kept)) == len(readers)
        assert first.reader().keep("key", object, lambda _: 1, lasting) is kept[0]


def test_a_key_holds_its_latest_version_alone():
    cache = Cache(10_000)
    cache.put("other", "kept", 4000)
    made = [cache.keep("key", object, lambda _: 4000, version) for version in (1, 1, 2, 1)]
    assert made[0] is made[1]
    assert len(set(made)) == 3
    assert cache.get("other") == "kept"


def test_of_a_list_only_what_is_new_is_made():
    cache, made = Cache(), []

    def keep(letters):
        sources = {each: each for each in letters}
        return cache.keep_each("key", sources, lambda s: made.append(s) or s.upper(), lambda *_: 1)

    assert [keep("abc"), keep("bcd"), keep("ab")] == [[*"ABC"], [*"BCD"], [*"AB"]]
    assert made == [*"abcda"]
