import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import HOME_NETWORK_HOST, PHONE, assert_accessible
from tests.support.clipboards import GOOGLE_DOCS, WORD
from tests.support.fights import orion_brawl

BOX = "#composer-text"


def on_a_phone(people, seat, **options):
    """Over plain HTTP."""
    return people.at_scene(seat, size=PHONE, has_touch=True, host=HOME_NETWORK_HOST, **options)


def tap(page, name):
    page.get_by_role("button", name=name, exact=True).last.tap()


def select(page, words, box=BOX):
    page.locator(box).evaluate(
        "(box, words) => { const at = box.value.indexOf(words); box.focus();"
        " box.setSelectionRange(at, at + words.length) }",
        words,
    )


def send(page):
    page.locator("#composer .primary").tap()
    expect(page.locator(BOX)).to_have_value("")
    expect(page.locator(".settling")).to_have_count(0)


def readers(page):
    return page.locator(".read-by > span:visible")


def test_the_tools_mark_what_is_selected_and_the_browser_undoes_them(people, club):
    page = on_a_phone(people, club.campaign().players[0])
    box = page.locator(BOX)
    for tool, words, marked in [
        ("Bold", "door ", "The **door** opens"),
        ("Italic", "door", "The *door* opens"),
        ("Italic", "oor", "The d[i]oor[/i] opens"),
        ("Spoiler", "opens", "The door [spoiler]opens[/spoiler]"),
        ("Quotation", "door", "> The door opens"),
        ("Speech dash", "door", "—The door opens"),
        ("Private passage", "door", "The [private]door[/private] opens"),
    ]:
        box.fill("The door opens")
        select(page, words)
        tap(page, tool)
        expect(box).to_have_value(marked)
        page.keyboard.press("Control+z")
        expect(box).to_have_value("The door opens")

    box.fill("")
    for words in ("Stop", " now"):
        tap(page, "Bold")
        page.keyboard.type(words)
    expect(box).to_have_value("**Stop** now")
    select(page, "Stop")
    page.keyboard.press("Control+b")
    expect(box).to_have_value("Stop now")
    sizes = [tool.bounding_box() for tool in page.locator(".tool").all()]
    assert [(size["width"] >= 40, size["y"]) for size in sizes] == [(True, sizes[0]["y"])] * 8
    assert_accessible(page)


def test_a_style_is_never_put_inside_itself(people, club):
    page = on_a_phone(people, club.campaign().players[0])
    box = page.locator(BOX)
    for tool, typed in [
        ("Bold", "**fuerte** y sigo"),
        ("Italic", "*fuerte* y sigo"),
        ("Spoiler", "[spoiler]fuerte[/spoiler] y sigo"),
    ]:
        box.fill("")
        for words in ("fuerte ", "y sigo"):
            tap(page, tool)
            page.keyboard.type(words)
        expect(box).to_have_value(typed)
    for tool, typed, words, marked in [
        ("Bold", "**uno dos tres**", "dos ", "**uno** dos **tres**"),
        ("Bold", "**uno** dos", "**uno** ", "uno dos"),
        ("Bold", "**uno** dos tres", "no** dos ", "**uno dos** tres"),
        ("Bold", "**uno** y [b]dos[/b]", "uno** y [b]dos", "**uno y dos**"),
        ("Italic", "*uno dos*", "dos", "*uno* dos"),
        ("Italic", "**uno**", "uno", "***uno***"),
        ("Bold", "***uno***", "uno", "*uno*"),
    ]:
        box.fill(typed)
        select(page, words)
        tap(page, tool)
        expect(box).to_have_value(marked)


def test_a_refusal_leaves_the_send_button_above_the_bottom_bar(people, club):
    people.expected.append("status of 4")
    seat = club.campaign().players[0]
    seat.write("Rain.\n\n" * 30)
    page = on_a_phone(people, seat, locale="es")
    page.fill(BOX, "[pribado]Corre")
    page.locator("#composer .primary").tap()
    expect(page.locator("#composer .problem")).to_contain_text("[privado=Nombre]")
    button, bar = (page.locator(each).bounding_box() for each in ("#composer .primary", "#panes"))
    assert button["y"] + button["height"] <= bar["y"]
    expect(page.locator(BOX)).to_have_value("[pribado]Corre")


def test_a_private_passage_is_addressed_by_tapping_names(people, club):
    group = club.campaign()
    lena, bruno = group.players
    cora = group.join("lena", name="Cora")
    page = on_a_phone(people, lena, locale="es")
    page.fill(BOX, "Abro. ")
    tap(page, "Pasaje privado")
    tap(page, "Cora")
    page.keyboard.type("Corre.")
    expect(page.locator(BOX)).to_have_value("Abro. [privado=Cora]Corre.[/privado]")
    assert_accessible(page)
    send(page)
    assert ("Corre." in cora.entries()[-1].text, bruno.entries()[-1].text) == (True, "Abro.")


def test_it_names_who_will_read_the_post(people, club):
    group = club.campaign()
    lena, bruno = group.players
    page = on_a_phone(people, lena)
    expect(readers(page)).to_have_text(f"In sight of {bruno.account.name} and the Director.")
    cora = group.join("lena", name="Cora")
    expect(readers(page)).to_contain_text(cora.account.name)
    readers(page).tap()
    page.get_by_label("Director only").check()
    expect(readers(page)).to_have_text("Only the Director will see it.")
    page.get_by_label("Some").check()
    page.get_by_role("checkbox", name="Cora").check()
    group.director.write("A door opens.")
    expect(page.locator(".post")).to_have_count(1)
    expect(readers(page)).to_have_text(f"In sight of {cora.account.name} and the Director.")
    page.locator("#fold-notes summary").tap()
    expect(page.get_by_text("The same people read these")).to_be_visible()


def test_without_scripts_it_still_whispers(people, club):
    group = club.campaign()
    page = people.at_scene(group.players[0], size=PHONE, java_script_enabled=False)
    page.fill(BOX, "Psst")
    readers(page).click()
    page.get_by_label("Director only").check()
    expect(readers(page)).to_have_text("Only the Director will see it.")
    page.get_by_role("button", name="Send").click()
    expect(page.locator(".whisper")).to_contain_text("Psst")


def test_an_at_sign_offers_only_names_that_the_writer_knows(people, club):
    group = club.campaign()
    group.npc("Doctor Zórak")
    group.npc("Zoe the spy", secrecy="hidden")
    page = on_a_phone(people, group.players[0])
    assert "Zoe" not in page.content()
    offered = page.locator(".suggestions button")
    page.locator(BOX).press_sequentially("me@zo")
    expect(offered).to_have_count(0)
    page.locator(BOX).press_sequentially(" @zo")
    expect(offered).to_have_text(["Doctor Zórak"])
    page.keyboard.press("Enter")
    expect(page.locator(BOX)).to_have_value("me@zo @Doctor Zórak ")
    send(page)
    expect(page.locator(".post .mention")).to_have_text("@Doctor Zórak")


def paste(page, html):
    page.locator(BOX).evaluate(
        """(box, html) => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text/html", html);
            clipboardData.setData("text/plain", "plain");
            box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
        }""",
        html,
    )


def test_pasting_from_word_keeps_styles_paragraphs_and_dialogue(people, club):
    page = on_a_phone(people, club.campaign().players[0])
    paste(page, WORD)
    expect(page.locator(BOX)).to_have_value(
        "La **compuerta** cede y el *Albatros* calla. Nadie respira.\n\n"
        "- ¿Quién anda ahí? - pregunta Irene.\n- Yo."
    )
    page.keyboard.press("Control+z")
    expect(page.locator(BOX)).to_have_value("")


def test_what_is_pasted_from_google_docs_reads_as_it_did_there(people, club):
    group = club.campaign()
    page = on_a_phone(people, group.players[0])
    paste(page, GOOGLE_DOCS)
    expect(page.locator(BOX)).not_to_have_value("")
    send(page)
    expect(page.locator(".post .prose > p")).to_have_text(
        [
            "—Es muy tarde —dice, inquieta.",
            "[Irene]: 2*3 y 4*5, con *asteriscos* y un_guion.",
            "https://example.org/_mapa_/1",
        ]
    )
    assert "".join(page.locator(".post strong").all_inner_texts()) == "muy tarde"
    expect(page.locator(".post em")).to_have_text(["tarde", "quieta"])
    assert "llave" not in group.players[1].entries()[-1].text


def test_a_web_page_is_pasted_through_the_real_clipboard_and_nothing_is_fetched(people, club):
    page = on_a_phone(people, club.campaign().players[0])
    source = page.context.new_page()
    source.route("**/map.png", lambda route: route.fulfill(body=""))
    source.set_content(
        "<style>.ship { font-style: italic }</style><h2>Log</h2>"
        '<p>The <span class="ship">Heron</span> is <strong>late</strong>.<br>- Again?</p>'
        f'<img src="http://127.0.0.1:{people.port}/map.png"><ol><li>Fuel</li><li>Air</li></ol>'
    )
    source.keyboard.press("Control+a")
    source.keyboard.press("Control+c")
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.locator(BOX).press("Control+v")
    expect(page.locator(BOX)).to_have_value(
        "## Log\n\nThe *Heron* is **late**.\n- Again?\n\n1. Fuel\n2. Air"
    )
    assert not [address for address in asked if "map.png" in address]


def highlight(page, selector):
    page.locator(selector).evaluate("words => getSelection().selectAllChildren(words)")


def test_a_quotation_keeps_its_styles_and_links_back(people, club):
    group = club.campaign()
    lena, bruno = group.players
    post = lena.write("> Older.\nIt is *late*.\n\nIt is ||Baltar||, \\[private] and 2*3.")
    page = on_a_phone(people, bruno)
    tap(page, "Quote")
    expect(page.locator(BOX)).to_have_value(re.compile(r"^> Lena Ortiz:\n> It is"))
    page.keyboard.type("Sure?")
    page.reload()
    send(page)
    quotation = page.locator(".post").last.locator("blockquote")
    expect(quotation).to_have_text(
        "Lena Ortiz: It is late.It is Baltar, [private] and 2*3.", use_inner_text=False
    )
    expect(quotation.locator("em, .spoiler")).to_have_text(["late", "Baltar"])
    expect(quotation.get_by_role("link")).to_have_attribute("href", f"/c/{group.id}/e/{post}")
    assert lena.entries()[-1].recipients is None


def test_quoting_a_private_passage_is_a_whisper_and_quoting_around_it_is_not(people, club):
    group = club.campaign()
    lena, bruno = group.players
    cora = group.join("lena", name="Cora")
    lena.write("It *opens*. [private=Bruno]It is a **trap**.[/private]")
    page = on_a_phone(people, bruno)
    for words, selector in (("opens", "em"), ("trap", "strong")):
        highlight(page, f".post:first-of-type {selector}")
        page.locator("#quote-selection").tap()
        expect(page.locator(BOX)).not_to_have_value("")
        send(page)
        assert words in lena.entries()[-1].text
    assert cora.entries()[-1].text.endswith("\n> *opens*")


def test_two_quotations_are_for_those_who_could_read_both(people, club):
    group = club.campaign()
    lena, bruno = group.players
    group.director.write("For both.", recipients=[lena.character, bruno.character])
    group.director.write("For Lena.", recipients=[lena.character])
    page = on_a_phone(people, group.director)
    page.select_option("[name=speaker]", bruno.character)
    for button in reversed(page.locator("[data-quote]").all()):
        before = page.input_value(BOX)
        button.tap()
        expect(page.locator(BOX)).not_to_have_value(before)
    send(page)
    assert "For Lena." in lena.entries()[-1].text
    assert bruno.entries()[-1].text == "For both."


def test_passages_for_different_people_are_quoted_and_answered_to_each(people, club):
    group = club.campaign()
    lena, bruno = group.players
    cora, outsider = group.join("lena", name="Cora"), group.join()
    lena.write("Go. [private=Bruno]It is *left*.[/private]\n\n[private=Cora]Right.[/private]")
    group.director.write("Rain. [private=Cora]A cry.[/private]")
    page = on_a_phone(people, group.director)
    expect(page.locator(".post").last.locator(".reply")).to_have_count(0)
    page.locator("[data-quote]").first.tap()
    expect(page.locator(BOX)).not_to_have_value("")
    page.keyboard.type("Sure?")
    send(page)
    read = [re.findall("left|Right|Sure", s.entries()[-1].text) for s in (lena, bruno, cora)]
    assert read == [["left", "Right", "Sure"], ["left", "Sure"], ["Right", "Sure"]]
    tap(page, f"Reply to {lena.account.name} and {cora.account.name}")
    page.keyboard.type("Yes.")
    send(page)
    assert [s.entries()[-1].text == "Yes." for s in (lena, bruno, cora)] == [True, False, True]
    assert texts(outsider) == ["Go.", "Rain."]


def test_a_reply_in_private_works_where_people_write_as_themselves(people, club):
    group = club.campaign()
    lena, bruno = group.players
    cora = group.join("lena", name="Cora")
    group.scene = group.director.do("open_scene", title="Chat", purpose="talk")
    lena.write("Friday?", speaker=None, recipients=[bruno.member])
    page = on_a_phone(people, bruno)
    tap(page, "Reply in private")
    page.keyboard.type("Yes.")
    send(page)
    assert (lena.entries()[-1].text, cora.entries()) == ("Yes.", [])


def test_a_post_is_edited_with_the_same_tools(people, club):
    seat = club.campaign().players[0]
    seat.write("It is late.", notes="Sorry")
    page = on_a_phone(people, seat)
    page.locator(".entry-options").last.tap()
    page.locator("#dialog a[href*=edit_post]").tap()
    select(page, "late", "#f-text")
    page.locator("#dialog").get_by_role("button", name="Bold").tap()
    page.locator("#dialog").get_by_role("button", name="Preview").tap()
    expect(page.locator("#dialog .preview strong")).to_have_text("late")
    assert_accessible(page)
    page.locator("#dialog .primary").tap()
    expect(page.locator(".post strong")).to_have_text("late")
    assert seat.entries()[-1].notes == "Sorry"


def texts(seat):
    return [entry.text for entry in seat.entries() if entry.text]


@pytest.mark.parametrize("pace", [{}, {"mode": "declared"}])
def test_what_is_typed_goes_with_an_attack(people, club, pace):
    group, _ = orion_brawl(club, **pace)
    page = on_a_phone(people, group.players[0])
    page.fill(BOX, "I swing")
    page.locator("#banner .primary").tap()
    words = page.locator("[name='post.text']")
    expect(words).to_have_value("I swing")
    expect(words).to_be_in_viewport(ratio=1)
    other = group.players[1].account.name
    expect(page.locator(".with-post .hint")).to_have_text(f"In sight of {other} and the Director.")
    words.fill("I swing low.")
    expect(page.locator(BOX)).to_have_value("I swing low.")
    assert_accessible(page)
    club.dice.load(1)
    page.locator("#dialog .primary").tap()
    expect(page.locator(".post")).to_contain_text("I swing low.")
    expect(page.locator(BOX)).to_have_value("")
    assert "I swing" not in page.evaluate("JSON.stringify(localStorage)")
    assert texts(group.players[1]) == ["I swing low."]


@pytest.mark.parametrize("whisper", [False, True])
def test_it_goes_with_a_one_tap_move_unless_it_is_a_whisper(people, club, whisper):
    group, _ = orion_brawl(club)
    page = on_a_phone(people, group.players[0])
    page.fill(BOX, "I wait.")
    if whisper:
        readers(page).tap()
        page.get_by_label("Director only").check()
    expect(page.get_by_text("goes with your move")).to_be_visible(visible=not whisper)
    page.locator("#banner .menu > summary").tap()
    page.locator("#banner [action*='/play/pass'] button").tap()
    expect(page.locator("#banner")).to_contain_text("Waiting for")
    expect(page.locator(BOX)).to_have_value("I wait." if whisper else "")
    assert texts(group.director) == ([] if whisper else ["I wait."])


def test_a_half_written_post_can_be_kept_out_of_a_roll(people, club):
    group = club.campaign()
    page = on_a_phone(people, group.director)
    page.fill(BOX, "The guard")
    page.get_by_role("link", name="Dice", exact=True).tap()
    tap(page, "Keep as a draft")
    page.fill("[name=notation]", "d6")
    page.keyboard.press("Enter")
    expect(page.locator("#entries .roll")).to_be_visible()
    expect(page.locator(BOX)).to_have_value("The guard")
    assert texts(group.director) == []


def test_a_post_that_asks_for_replies_stays_behind_when_the_dice_are_rolled(people, club):
    group = club.campaign()
    page = people.at_scene(group.director)
    page.fill("#composer-text", "What do you do?")
    page.check("[name=waiting_for_all]")
    page.get_by_role("link", name="Dice", exact=True).click()
    page.fill("[name=notation]", "d6")
    page.keyboard.press("Enter")
    expect(page.locator("#entries .roll")).to_have_count(1)
    expect(page.locator("#composer-text")).to_have_value("What do you do?")
    expect(page.locator("[name=waiting_for_all]")).to_be_checked()
