"""What is typed is never lost, never sent twice, and never shown to somebody else."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible
from tests.support.club import PASSWORD
from tirada.web.http.context import SESSION_COOKIE

BOX = "#composer-text"


def lose_the_answer(people, page, command):
    """The server gets the next such command, and the page hears nothing of it."""
    people.expected.append("ERR_FAILED")

    def lose(route):
        route.fetch()
        route.abort()

    page.route(f"**/{command}?*", lambda r: lose(r) if r.request.method == "POST" else r.fallback())


def cut(context, *addresses):
    for address in addresses:
        context.route(address, lambda route: route.abort())


def sign_in(page, account):
    page.get_by_label("Your name").fill(account.name)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()


def open_edit(page):
    page.locator(".post .entry-options").click()
    page.get_by_role("link", name="Edit the post").click()
    text = page.locator("#dialog [name=text]")
    expect(text).to_be_visible()
    return text


def send_a_post(people, seat, *cuts):
    page = people.at_scene(seat, size=PHONE, prepare=lambda c: cut(c, "**/live", *cuts))
    lose_the_answer(people, page, "write")
    page.fill(BOX, "I fire.")
    page.get_by_role("button", name="Send").click()
    expect(page.locator(".post")).to_have_count(1)
    return page


def test_a_post_whose_answer_was_lost_is_found_to_have_arrived(people, club):
    seat = club.campaign().players[0]
    page = send_a_post(people, seat, "**/arrived?*")
    page.context.unroute("**/arrived?*")
    page.reload()
    expect(page.locator("#toast")).to_contain_text("did arrive")
    expect(page.locator(BOX)).to_have_value("")

    page.unroute_all()
    page.fill(BOX, "I fire.")
    page.get_by_role("button", name="Send").click()
    expect(page.locator(".post")).to_have_count(2)


def test_a_post_that_is_sent_again_after_a_reload_is_posted_once(people, club):
    seat = club.campaign().players[0]
    page = send_a_post(people, seat, "**/arrived?*")
    page.unroute_all()
    page.reload()
    expect(page.locator(BOX)).to_have_value("I fire.")
    page.get_by_role("button", name="Send").click()
    expect(page.locator(BOX)).to_have_value("")
    assert [entry.text for entry in seat.entries() if entry.text] == ["I fire."]


def test_so_is_any_other_command(people, club):
    group = club.campaign()
    page = people.at_scene(group.director, prepare=lambda c: cut(c, "**/arrived?*"))

    def roll():
        page.get_by_role("link", name="Dice", exact=True).click()
        page.fill("[name=notation]", "d6")
        page.keyboard.press("Enter")

    lose_the_answer(people, page, "roll_dice")
    roll()
    expect(page.locator("#dialog .problem")).to_contain_text("can't be reached")
    page.unroute_all()
    for rolls in (1, 2):  # once it has been answered, the same again is another roll
        page.reload()
        roll()
        expect(page.locator("#dialog")).to_be_hidden()
        assert len(group.director.rolls()) == rolls


def test_a_networks_own_page_is_not_taken_for_an_answer(people, club):
    page = people.at_scene(club.campaign().players[0])
    page.route("**/write?*", lambda route: route.fulfill(body="Welcome to our wifi"))
    page.fill(BOX, "An hour's work")
    page.get_by_role("button", name="Send").click()
    expect(page.locator("#composer .problem")).to_contain_text("can't be reached")
    page.reload()
    expect(page.locator(BOX)).to_have_value("An hour's work")


def test_a_draft_is_back_when_its_scene_is_reopened_and_is_still_a_whisper(people, club):
    group = club.campaign()
    page = people.at_scene(group.players[0])
    page.locator("#fold-post summary").click()
    page.get_by_label("Director only").check()
    page.fill(BOX, "Half a secret")
    for closed in (True, False):
        group.director.do("edit_scene", scene=group.scene, title="The hangar", closed=closed)
        expect(page.locator(BOX)).to_have_count(0 if closed else 1)
    expect(page.locator(BOX)).to_have_value("Half a secret")
    expect(page.get_by_label("Director only")).to_be_checked()


def test_an_abandoned_edit_comes_back_only_over_the_version_that_it_edited(people, club):
    seat = club.campaign().players[0]
    post = seat.write("First")
    page = people.at_scene(seat)
    open_edit(page).fill("Abandoned")
    page.reload()
    expect(open_edit(page)).to_have_value("Abandoned")
    seat.do("edit_post", entry=post, text="Newer")
    page.reload()
    expect(open_edit(page)).to_have_value("Newer")


def test_a_stale_edit_is_refused_beside_the_newer_version_and_can_then_replace_it(people, club):
    group = club.campaign()
    seat = group.players[0]
    post = seat.write("First")
    people.expected.append("status of 409")
    page = people.at_scene(seat, size=PHONE)
    text = open_edit(page)
    text.fill("Mine")
    group.director.do("edit_post", entry=post, text="The Director's")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#newer")).to_contain_text("The Director's")
    expect(page.locator("#dialog .problem")).to_contain_text("yours was not saved")
    expect(text).to_have_value("Mine")
    assert seat.entries()[-1].text == "The Director's"
    assert_accessible(page)
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".post .prose")).to_have_text("Mine")


def test_signing_out_deletes_drafts_and_empties_other_tabs(people, club):
    page = people.at_scene(club.campaign().players[0])
    other = page.context.new_page()
    other.goto(page.url)
    other.fill(BOX, "My secret")
    assert "My secret" in other.evaluate("JSON.stringify(localStorage)")
    page.get_by_label("Menu").click()
    page.get_by_role("button", name="Sign out").click()
    expect(other.get_by_label("Password")).to_be_visible()
    assert "My secret" not in other.evaluate("JSON.stringify(localStorage)")


def test_an_expired_logins_drafts_are_hidden_from_the_next_account_and_kept(people, club):
    group = club.campaign()
    seat = group.players[0]
    seat.write("First")
    people.expected.append("status of 401")
    page = people.at_scene(seat)
    scene = page.url.partition("#")[0]
    page.fill(BOX, "My secret")
    open_edit(page).fill("My secret edit")
    page.context.clear_cookies(name=SESSION_COOKIE)

    other = page.context.new_page()
    other.goto(scene)
    sign_in(other, group.director.account)
    expect(page.locator("#directing")).to_be_visible()
    expect(page.locator(BOX)).to_have_value("")
    expect(open_edit(page)).to_have_value("First")
    page.close()
    other.get_by_label("Menu").click()
    other.get_by_role("button", name="Sign out").click()
    other.wait_for_url("/")

    other.goto(scene)
    sign_in(other, seat.account)
    expect(other.locator(BOX)).to_have_value("My secret")


@pytest.mark.parametrize("public", [False, True])
def test_a_tab_whose_login_has_ended_says_so_and_leads_back_to_its_draft(people, club, public):
    group = club.campaign()
    group.director.do("edit_campaign", title="The long watch", open_to_readers=public)
    seat = group.players[0]
    people.expected.append("status of 401")
    page = people.at_scene(seat, size=PHONE)
    page.fill(BOX, "An hour's work")
    club.table.accounts.sign_out_elsewhere(seat.account, "")
    group.director.write("A door opens.")
    strip = page.locator("#login-ended")
    expect(strip).to_be_in_viewport()
    expect(page.locator("#offline")).to_be_hidden()
    expect(page.locator(BOX)).to_have_value("An hour's work")
    assert_accessible(page)
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.wait_for_timeout(6000)  # longer than a round of polling
    assert not [url for url in asked if "/s/" in url]
    strip.get_by_role("link").click()
    sign_in(page, seat.account)
    expect(page.locator(BOX)).to_have_value("An hour's work")
