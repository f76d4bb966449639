"""A player comes back to a phone after four days."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible
from tests.support.fights import orion_brawl


@pytest.fixture
def bruno(club):
    """Forty entries are unread. In the first few he is hit, an enemy falls and a whisper comes."""
    group = club.campaign()
    (lena, bruno), director = group.players, group.director
    brute, guard = group.npc("Sargento", "bruno"), group.npc("Centinela", "bruno")
    club.table.mark_read(bruno.reader(), group.scene, director.write("Las puertas se abren."))
    group.posts = [director.write("Alguien grita desde el puente.")]
    club.dice.load(4, 4, 2, 2, 8, 8, 1, 1)
    group.start_fight(brute, guard)
    club.dice.load(8, 6, 1, 1, 1)
    director.play("attack", actor=brute, target=bruno.character)
    director.play("set_value", subject=guard, path="sheet.wounds", value="20", reason="Granada")
    club.dice.load(8, 6, 1, 1, 1)
    director.play("attack", actor=lena.character, target=guard)
    director.write("Ves una salida.", recipients=[bruno.character])
    lena.write("¡Cúbrete, @player2!")
    while bruno.reader().unread.in_scene(group.scene).size < 40:
        group.posts.append(lena.write("El hangar queda a oscuras y nadie responde."))
    return bruno


def unread(seat):
    ids = [entry.id for entry in seat.entries()]
    return seat.reader().unread.among(seat.group.scene, ids).unread


def wait_until(page, condition):
    for _ in range(100):
        if condition():
            return
        page.wait_for_timeout(200)
    pytest.fail("It never came true")


def test_a_jump_to_the_action_marks_only_what_was_on_the_screen(people, bruno):
    before, posts = unread(bruno), bruno.group.posts
    page = people.open(bruno.account, "/news", size=PHONE, locale="es")
    page.locator(f"a[href$='{bruno.group.scene}#end']").first.click()
    card = page.locator(".since")
    expect(card).to_be_in_viewport(ratio=1)
    for words in ("Bruno", "Centinela", "En privado para ti", "Te menciona", "40 sin leer"):
        expect(card).to_contain_text(words)
    wait_until(page, lambda: unread(bruno)[:35] == before[:35] and posts[-1] not in unread(bruno))
    assert_accessible(page)

    bruno.group.director.write("Y algo más.")
    expect(page.locator(".post").last).to_contain_text("Y algo más.")
    expect(card).to_contain_text("40 sin leer")
    page.get_by_role("link", name="Ponerme al día").click()
    expect(page.get_by_text("Nuevo desde aquí")).to_be_in_viewport()
    wait_until(page, lambda: posts[0] not in unread(bruno))
    assert posts[15] in unread(bruno)


def test_what_arrives_out_of_sight_stays_unread_and_its_notice_covers_nothing(people, club):
    group = club.campaign()
    lena = group.players[0]
    posts = [group.director.write("A long watch. " * 20) for _ in range(8)]
    club.table.mark_read(lena.reader(), group.scene, posts[-1])
    page = people.open(lena.account, f"/c/{group.id}/e/{posts[0]}", size=PHONE, locale="es")
    group.director.do("edit_post", entry=posts[1], text="A short watch.")
    new = group.director.write("The alarm!")
    pill = page.locator("#fresh")
    expect(pill).to_be_visible()
    expect(page.get_by_text("Ha cambiado desde que lo leíste")).to_be_visible()
    box, bar = pill.bounding_box(), page.locator(".top").bounding_box()
    assert box["y"] + box["height"] <= bar["height"]
    wait_until(page, lambda: not lena.reader().unread.changed(group.scene))
    assert unread(lena) == [new]
    pill.click()
    wait_until(page, lambda: unread(lena) == [])

    page.locator(f"#e-{posts[-1]} .entry-options").click()
    page.get_by_role("button", name="Marcar como no leído desde aquí").click()
    page.wait_for_url(f"**/c/{group.id}")
    assert unread(lena) == [posts[-1], new]
    page.goto(f"/c/{group.id}/s/{group.scene}")
    page.locator("#scene-menu summary").click()
    page.get_by_role("button", name="Marcar todo como leído").click()
    wait_until(page, lambda: unread(lena) == [])


def test_what_is_seen_offline_is_marked_later_unless_it_has_changed(people, club):
    group = club.campaign()
    lena, director = group.players[0], group.director
    posts = [director.write("A long watch. " * 20) for _ in range(8)]
    people.expected.append("ERR_INTERNET_DISCONNECTED")
    page = people.at_scene(lena, size=PHONE)
    wait_until(page, lambda: posts[-1] not in unread(lena))
    page.context.set_offline(True)
    for post in posts:
        page.locator(f"#e-{post}").evaluate("(post) => post.scrollIntoView({block: 'center'})")
        page.wait_for_timeout(800)
    director.do("edit_post", entry=posts[1], text="A watch. [private=player1]Run[/private]")
    page.context.set_offline(False)
    wait_until(page, lambda: unread(lena) == [posts[1]])

    expect(page.locator(f"#e-{posts[1]}")).to_contain_text("Run")
    page.locator("#scene-menu summary").click()
    page.get_by_role("button", name="Mark all as read").click()
    wait_until(page, lambda: not unread(lena))


def test_a_date_is_the_readers_own_and_a_page_without_scripts_marks_itself(people, club):
    group = club.campaign()
    lena, address = group.players[0], f"/c/{group.id}/s/{group.scene}"
    group.director.write("The 15th, at 17:00 in Tokyo")
    club.clock.now += 10 * 3600
    late = group.director.write("Still the 15th in UTC")
    people.open(lena.account, address, java_script_enabled=False)
    assert unread(lena) == []
    page = people.open(lena.account, address, timezone_id="Asia/Tokyo")
    page.locator("#scene-menu summary").click()
    page.get_by_label("Go to a date").fill("2027-01-16")
    page.get_by_role("button", name="Go", exact=True).click()
    page.wait_for_url(f"**#e-{late}")


def test_a_tab_that_wakes_up_marks_nothing_and_gets_a_card(people, club):
    group = club.campaign()
    lena = group.players[0]
    for _ in range(6):
        lena.write("A long watch. " * 20)
    page = people.open(lena.account, f"/c/{group.id}/s/{group.scene}", size=PHONE)
    hide = """hidden => {
        Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    page.evaluate(hide, True)
    posts = [group.director.write(f"Post {number}") for number in range(5)]
    page.evaluate(hide, False)
    expect(page.locator(".since")).to_contain_text("5 unread")
    expect(page.locator(f"#new-line + #e-{posts[0]}")).to_be_attached()
    assert unread(lena) == posts


def test_whoever_is_still_marked_away_comes_back_from_the_scene(people, club):
    group, _ = orion_brawl(club, mode="declared")
    gorr = group.players[0]
    gorr.do("set_away", away=True)
    page = people.open(gorr.account, f"/c/{group.id}/s/{group.scene}#end", size=PHONE, locale="es")
    page.get_by_role("button", name="He vuelto").click()
    expect(page.locator("#dock")).to_contain_text("este asalto?")
    expect(page.locator("#away")).to_have_count(0)


def test_the_card_goes_when_its_reader_plays(people, club):
    group, _ = orion_brawl(club, mode="declared", resolve_when_ready=False)
    for _ in range(8):
        group.players[0].write("A long watch. " * 20)
    for player in group.players:
        player.play("pass", actor=player.character)
    page = people.open(group.director.account, f"/c/{group.id}/s/{group.scene}#end", size=PHONE)
    expect(page.locator(".since")).to_be_visible()
    page.get_by_role("button", name="Resolve the round").click()
    expect(page.locator(".since")).to_have_count(0)


def test_whoever_reads_from_the_first_unread_entry_gets_no_card(people, club):
    group = club.campaign()
    lena = group.players[0]
    club.table.mark_read(lena.reader(), group.scene, group.director.write("The doors open."))
    posts = [group.director.write("A long watch. " * 20) for _ in range(8)]
    page = people.open(lena.account, f"/c/{group.id}/e/{posts[0]}", size=PHONE)
    expect(page.locator(".since")).to_have_count(0)
    assert posts[-1] in unread(lena)
