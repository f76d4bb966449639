"""Old phones, tunnels, and hosts with odd settings."""

import mimetypes
import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, serving
from tests.support.fights import galactica_duel
from tests.support.proxy import buffering_proxy
from tirada.web.app import create_app

# What Safari gained after iOS 15.
OLD_SCRIPTS = """
const Whole = FormData;
window.FormData = class extends Whole { constructor(form) { super(form); } };
for (const [owner, names] of [
  [AbortSignal, "timeout any"], [HTMLFormElement.prototype, "requestSubmit"],
  [Array.prototype, "toSorted toReversed toSpliced with"], [Array, "fromAsync"],
  [Object, "groupBy"], [Map, "groupBy"], [Promise, "withResolvers try"],
  [URL, "canParse parse"], [URLSearchParams.prototype, "size"], [window, "requestIdleCallback"],
  [Set.prototype, "union intersection difference"], [HTMLElement.prototype, "showPopover"],
  [Element.prototype, "checkVisibility moveBefore"], [Document.prototype, "startViewTransition"],
]) for (const name of names.split(" ")) delete owner[name];
"""
NEW_STYLES = re.compile(r"color-mix|light-dark|field-sizing|text-wrap|subgrid|(?<=\d)r?lh\b")


def ios_15(context):
    def without_new_styles(route):
        response = route.fetch()
        route.fulfill(response=response, body=NEW_STYLES.sub("unknown", response.text()))

    context.add_init_script(OLD_SCRIPTS)
    context.route("**/*.css", without_new_styles)


def test_an_old_iphone_answers_a_prompt_posts_and_tells_a_whisper_apart(people, club):
    group, rifleman = galactica_duel(club)
    seat = group.players[0]
    group.director.play("attack", actor=rifleman, target=seat.character)
    page = people.at_scene(seat, size=PHONE, prepare=ios_15)
    club.dice.load(2, 2, 10)
    page.locator("#banner button", has_text="Innate").click()
    expect(page.locator("#entries")).to_contain_text("misses Lena Ortiz")

    page.locator("#fold-post summary").click()
    page.get_by_label("Director only").check()
    page.fill("#composer-text", "That was close.")
    page.keyboard.press("Control+Enter")
    whisper = page.locator(".whisper")
    expect(whisper).to_have_css("border-top-style", "dashed")
    expect(whisper.locator(".avatar")).not_to_have_css("background-color", "rgba(0, 0, 0, 0)")
    page.get_by_role("link", name="Dice", exact=True).click()
    expect(page.locator("#dialog .form-foot")).to_be_visible()


def test_behind_a_tunnel_that_holds_events_back_the_page_keeps_up(people, club):
    group = club.campaign()
    with buffering_proxy(people.port) as port:
        page = people.at_scene(group.players[0], port=port)
        for text in ("A door opens.", "It closes again."):
            group.director.write(text)
            expect(page.locator("#entries")).to_contain_text(text)
        expect(page.locator("#offline")).to_be_hidden()
        page.close()


def test_a_host_that_calls_every_file_plain_text_still_serves_working_pages(people, site):
    kinds = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
    kinds[".woff2"] = "font/woff2"
    for suffix in kinds:  # as Python learns from some Windows registries
        mimetypes.add_type("text/plain", suffix)
    served = set()

    def note(response):
        if "/static/" in response.url:
            suffix = re.findall(r"\.\w+", response.url)[-1]
            served.add((suffix, response.headers["content-type"].partition(";")[0]))

    with serving(create_app(site.club.table, site.app.state.settings)) as port:
        page = people.open(port=port, prepare=lambda context: context.on("response", note))
        expect(page.locator("html.has-script")).to_be_attached()
        page.evaluate("document.fonts.ready")
    assert served == set(kinds.items())


@pytest.mark.parametrize(
    ("path", "text", "file"),
    [
        ("/c/{id}/s/{scene}/import", "text", "upload"),
        ("/c/{id}/house-rules/file", "file", "upload"),
        ("/c/{id}/house-rules/spreadsheet/weapons", "cells", "upload"),
        ("/c/{id}/paste", "text", "file"),
        ("/new", "pitch", "file"),
    ],
)
def test_a_tunnel_s_error_page_costs_a_form_neither_its_text_nor_its_file(
    people, club, path, text, file
):
    group = club.campaign("orion")
    page = people.open(group.director.account, path.format(id=group.id, scene=group.scene))
    people.expected.append("502")
    bare = {"status": 502, "content_type": "text/html", "body": "<h1>Bad gateway</h1>"}
    page.route("**", lambda r: r.fulfill(**bare) if r.request.method == "POST" else r.fallback())
    page.fill(f"textarea[name={text}]", "An hour's work")
    chooser = page.locator(f"input[name={file}]")
    chooser.set_input_files({"name": "mine.txt", "mimeType": "text/plain", "buffer": b"Mine"})
    page.locator("form", has=chooser).locator("button").last.click()
    expect(page.get_by_role("alert").filter(has_text="can't be reached")).to_be_visible()
    expect(page.locator(f"textarea[name={text}]")).to_have_value("An hour's work")
    assert chooser.input_value().endswith("mine.txt")
