import pytest

from tests.support.club import Seat
from tests.support.fights import orion_brawl
from tirada.errors import Conflict, Forbidden, NotFound
from tirada.table.campaigns import lobby


def test_an_invitation_shows_the_pitch_until_it_is_revoked(club):
    group = club.campaign(sheets=[], pitch="The fleet runs.")
    assert lobby.invitation(club.table, None, group.code).pitch == "The fleet runs."
    group.director.do("revoke_invitation", code=group.code)
    with pytest.raises(NotFound):
        lobby.invitation(club.table, None, group.code)


def test_an_applicant_reads_nothing_and_a_declined_one_cannot_ask_again(club):
    group, hopeful = club.campaign(sheets=[]), club.account("hopeful")
    lobby.apply(club.table, hopeful, group.code, lobby.Application(message="Please"))
    with pytest.raises(NotFound):
        Seat(group, hopeful).reader()
    applicant = group.director.reader().members.all[-1]
    assert applicant.application == "Please"
    group.director.do("decline", member=applicant.id)
    with pytest.raises(Forbidden):
        lobby.apply(club.table, hopeful, group.code, lobby.Application())


def test_a_campaign_created_twice_with_one_key_is_one(club):
    account, new = club.account("director"), lobby.NewCampaign(game="orion", title="Again")
    assert (
        len({lobby.create_campaign(club.table, account, new, "es", "key") for _ in range(2)}) == 1
    )


def test_news_lists_what_waits_and_links_to_the_first_unread(club):
    group, _ = orion_brawl(club)
    gorr = group.players[0]
    group.club.table.mark_read(gorr.reader(), group.scene, gorr.entries()[-1].id)
    first = group.director.write("One")
    group.director.write("Not for Gorr", recipients=[])
    gorr.write("My own")
    group.director.write("Two")
    (news,) = lobby.news(club.table, gorr.account, "en")
    (scene,) = [scene for scene in news.unread if scene.id == group.scene]
    assert (scene.unread, scene.first_unread) == (2, first)
    assert [wait.kind for wait in news.waiting] == ["turn"]


def test_a_removed_player_loses_the_table_and_leaves_their_posts(club):
    group, _ = orion_brawl(club)
    gorr, ysa = group.players
    gorr.write("Goodbye")
    group.director.do("remove_member", member=gorr.member)
    with pytest.raises(NotFound):
        gorr.reader()
    assert ysa.entries()[-1].speaker.name == "Gorr"
    assert [wait.name for wait in group.director.reader().fights.waiting_for_me] == ["Gorr"]


def test_a_campaign_is_handed_over_and_never_left_without_a_director(club):
    group = club.campaign()
    heir = group.players[0]
    with pytest.raises(Conflict):
        group.director.do("set_role", member=group.director.member, role="player")
    group.director.do("set_role", member=heir.member, role="director")
    group.director.do("set_role", member=group.director.member, role="player")
    assert (heir.reader().is_director, group.director.reader().is_director) == (True, False)


def test_readers_see_what_is_public_and_can_do_nothing(club):
    group = club.campaign()
    group.director.write("For all")
    group.director.write("For Lena", recipients=[group.players[0].character])
    group.director.do("edit_campaign", open_to_readers=True)
    assert [entry.text for entry in Seat(group, None).entries()] == ["For all"]
    with pytest.raises(Forbidden):
        Seat(group, club.account("reader")).write("Me too")


def test_the_director_views_the_table_as_a_player(club):
    group = club.campaign()
    lena, bruno = group.players
    bruno.write("Secret", recipients=[])
    assert group.director.reader(as_member=lena.member).journal.page(group.scene).entries == []
    with pytest.raises(Forbidden):
        lena.reader(as_member=bruno.member)


def test_news_finds_an_old_scene_behind_many_that_are_read(club):
    group = club.campaign("orion")
    gorr, director = group.players[0], group.director
    scenes = [director.do("open_scene", title=str(number)) for number in range(25)]
    for scene in scenes[1], scenes[3], scenes[-1]:
        director.write("Unread", scene=scene)
    director.do("edit_scene", scene=scenes[-1], title="Last", closed=True)

    def unread(most):
        return [each.id for each in lobby.news(club.table, gorr.account, "en", most)[0].unread]

    assert unread(1) == [scenes[3]]
    assert unread(None)[-3:] == [scenes[1], scenes[3], scenes[-1]]
