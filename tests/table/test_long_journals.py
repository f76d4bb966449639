"""What a form or a character's page asks of the database doesn't grow with the journal."""

import pytest
import sqlalchemy as sa

from tirada.store.schema import entries

pytestmark = pytest.mark.sqlite  # which can count its own steps


def repeat_journal(group, times, leaving_out):
    own = sa.select(entries).where(entries.c.id.not_in(leaving_out))
    with group.club.database.write() as connection:
        rows = [dict(row) for row in connection.execute(own).mappings()]
        for n in range(1, times + 1):
            ids = [{"id": f"{r['id']}{n}", "action": f"{r['action']}{n}"} for r in rows]
            earlier = [{key: r[key] - 1000 * n for key in ("serial", "position")} for r in rows]
            copies = [a | b | c for a, b, c in zip(rows, ids, earlier, strict=True)]
            connection.execute(entries.insert(), copies)


def steps_of(group, read):
    steps = []

    def count(connection, *_):
        connection.set_progress_handler(lambda: steps.append(1), 10)

    sa.event.listen(group.club.database.engine, "checkout", count)
    found = read(group.director.reader())
    sa.event.remove(group.club.database.engine, "checkout", count)
    return found, len(steps)


def test_the_work_is_the_same_with_a_hundred_times_the_entries(club):
    group = club.campaign()
    group.join()
    director, (lena, bruno, new) = group.director, group.players
    spy = director.do("save_npc", name="Spy")
    cast = [lena.character, bruno.character]
    cabin = director.do("open_scene", title="Cabin", cast=cast)
    for scene in (group.scene, cabin):
        lena.write("I look.", scene=scene)
        director.write("It looks back.", scene=scene, speaker=spy, rolls=["d6"])
    whisper = director.write("A voice", recipients=[lena.character])

    def read(reader):
        handover = reader.audiences.handover(lena.character, new.member)
        return (
            [each.id for each in reader.scenes_of(lena.character)],
            [each.title for each in reader.appearances(spy, most=2).found],
            [each.id for each in (*handover.whispers, *handover.scenes)],
            reader.audiences.of_showing_past(cabin, [*cast, new.member]),
            reader.audiences.of_showing_past(cabin, cast),
        )

    titles = ["Cabin", director.reader().scenes.get(group.scene).title]
    expected = [cabin, group.scene], titles, [whisper, cabin], [new.account.name], []
    found, few = steps_of(group, read)
    assert found == expected
    with club.database.read() as connection:
        hers = entries.c.audience.contains(lena.character)
        repeat_journal(group, 100, list(connection.scalars(sa.select(entries.c.id).where(hers))))
    found, many = steps_of(group, read)
    assert found == expected
    assert many < 1.5 * few
