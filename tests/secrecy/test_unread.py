"""What is hidden from a reader moves no count, line, flag or card of theirs."""

import pytest

from tests.secrecy.twins import ID_LETTERS, SECRETS, Twin, plain
from tirada import games
from tirada.table import ids
from tirada.table.views.journal.unread import version_of
from tirada.web.pages.campaign.reading import SCRIPT_COOKIE

pytestmark = pytest.mark.secrecy


def readings(twin):
    """With all unread, with every other entry seen, and after secret changes to what was seen."""
    visitor, director = twin.site.visitor(twin.me.account), twin.director
    visitor.cookies.set(SCRIPT_COOKIE, "1")
    scene = f"/c/{twin.group.id}/s/{twin.group.scene}"

    def look():
        return [plain(visitor.get(address).text) for address in ("/news", scene)]

    yield from look()
    entries = twin.me.entries()
    visitor.submit(
        f"{scene}/seen", entries=" ".join(f"{e.id}.{version_of(e)}" for e in entries[::2])
    )
    yield from look()
    if twin.secrets:
        post = director.reader().journal.entry(entries[0].id)
        director.do(
            "edit_post", entry=post.id, text=post.text.replace("trap", "decoy"), notes=post.notes
        )
        director.do("set_recipients", entry=twin.hidden["entry"], recipients=[twin.other.character])
        director.do("move_post", entry=twin.hidden["entry"], scene=twin.hidden["scene"])
        director.do("move_post", entry=twin.hidden["entry"], scene=twin.group.scene)
    yield from look()


@pytest.mark.parametrize("game", games.TITLES)
def test_a_returning_player_sees_the_same_in_both(game, tmp_path_factory, monkeypatch):
    monkeypatch.setattr(ids, "_LETTERS", ID_LETTERS)
    twins = [Twin(tmp_path_factory.mktemp("twin"), game, kinds) for kinds in ((), SECRETS)]
    first, second = (list(readings(twin)) for twin in twins)
    assert first == second
    assert "Since you left" in first[1] and first[1] != first[3] == first[5]
