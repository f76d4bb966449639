import re

from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible
from tests.support.first_fight import send_dialog, show_pane, tap


def open_dialog(page, link):
    expect(link).to_be_visible()
    page.wait_for_load_state()  # before its script runs, the link leads to a page of its own
    link.click()


def attack(page):
    """Two taps."""
    open_dialog(page, page.locator("#banner a.primary"))
    expect(page.locator("#dialog #fold-odds summary")).to_be_visible()
    send_dialog(page)


def play_until(page, words):
    """Do what the banner offers first, until the story says these words."""
    said, banner = page.locator("#entries").get_by_text(words), page.locator("#banner .ask")
    for _ in range(30):
        page.reload()
        if said.count():
            return
        if banner.locator("a.primary").count():
            attack(page)
        else:
            with page.expect_response(lambda response: response.request.method == "POST"):
                banner.locator("button.primary").click()
    raise AssertionError(f"The story never came to {words}")


def test_galactica_on_a_phone_in_spanish_from_the_first_page_to_the_last_post(people):
    page = people.open(size=PHONE, locale="es")
    page.get_by_role("button", name="Probar Galáctica sin cuenta").click()
    expect(page.get_by_text("Día cuarenta y uno")).to_be_in_viewport()
    expect(page.locator("#banner a.primary")).to_be_in_viewport()
    assert_accessible(page)
    attack(page)  # the third tap
    expect(page.locator("#entries")).to_contain_text("Ataque: Fusil de asalto")
    expect(page.locator("#banner .primary").first).to_be_visible()
    play_until(page, "Lo que sigue lo escribes tú")
    expect(page.locator("#fight")).to_have_count(0)
    assert_accessible(page)


def test_orion_from_the_first_page_through_the_fight_the_market_and_a_jump(people):
    page = people.open()
    page.get_by_role("button", name="Try Orión, no account needed").click()
    attack(page)
    expect(page.locator("#entries")).to_contain_text("Round 1 is played out")
    expect(page.locator("#entries .roll:visible").first).to_contain_text("Sabela Ruano")
    expect(page.locator(".round-summary")).to_have_count(1)
    play_until(page, "Sell the honey at the market")
    expect(page.locator("#fight")).to_have_count(0)
    assert_accessible(page)
    scene = page.url

    people.club.dice.load(5)
    page.get_by_role("link", name="Sell the honey at the market").click()
    open_dialog(page, page.locator("#sell-bulrathi_honey a"))
    send_dialog(page)
    page.locator("#offer-bulrathi_honey button.primary").click()
    expect(page.locator("#offer-bulrathi_honey")).to_have_count(0)

    people.club.dice.load(5)
    page.goto(scene)
    page.get_by_role("link", name="that jump").click()
    open_dialog(page, page.locator("[id^=route-] a", has_text="Low Tide"))
    send_dialog(page)
    page.locator("#just-done a.hint").click()
    expect(page.locator("#entries")).to_contain_text("It is eleven kilometres long.")


def test_a_visitor_switches_seats_asks_for_a_forecast_and_starts_again(people):
    page = people.open(size=PHONE)
    page.get_by_role("button", name="Try Orión, no account needed").click()
    first_copy, bar = page.url, page.locator("#demo-bar")
    sabelas, brumms = page.get_by_text("you counted thirteen"), page.get_by_text("sang the harmony")
    expect(sabelas).to_be_visible()
    expect(brumms).to_have_count(0)
    bar.get_by_role("button", name="Brumm").click()
    expect(brumms).to_be_visible()
    expect(sabelas).to_have_count(0)
    bar.get_by_role("button", name="Director").click()
    expect(bar.get_by_role("button", pressed=True)).to_have_text("Director")
    expect(sabelas.or_(brumms)).to_have_count(2)

    page.wait_for_load_state()
    show_pane(page, "fight-side")
    tap(page, "web.fight.forecast")
    expect(page.locator("#dialog")).to_contain_text("The party wins")
    expect(page.locator("#dialog").get_by_role("rowheader", name="Bailiffs")).to_be_visible()
    assert_accessible(page)
    page.keyboard.press("Escape")

    bar.get_by_label("Demo options").click()
    tap(page, "web.demos.again")
    expect(bar.get_by_role("button", pressed=True)).to_have_text("Sabela")
    assert page.url != first_copy


def test_the_story_leads_to_the_map_the_library_and_the_prepared_encounter(people):
    page = people.open(size=PHONE)
    page.get_by_role("button", name="Try Galáctica, no account needed").click()
    tour = page.locator("#demo-tour")
    open_dialog(page, tour.get_by_role("link", name="Map"))
    expect(page.locator("#map-side .canvas")).to_be_visible()
    show_pane(page, "story")
    tour.get_by_role("link", name="Library").click()
    expect(page.get_by_role("heading", name="Library", level=1)).to_be_visible()
    page.go_back()
    tour.get_by_role("button", name="A prepared encounter").click()
    expect(page.get_by_text("The Men from Hold Three")).to_be_visible()


def test_the_odds_page_answers_as_it_is_typed_and_its_link_can_be_shared(people):
    page = people.open(path="/odds", size=PHONE)
    page.get_by_label("Dice").fill("3d")
    expect(page.locator("#odds-answer .problem")).to_be_visible()
    page.get_by_label("Dice").fill("3d6")
    page.get_by_label("Total needed").fill("11")
    expect(page.locator(".odds-row")).to_contain_text("50%")
    expect(page.locator(".chart .lit")).to_have_count(8)
    expect(page).to_have_url(re.compile(r"/odds\?dice=3d6&target=11$"))
    expect(page.locator(".copy input")).to_have_value(page.url)
    assert_accessible(page)

    page.get_by_role("link", name="Orión").click()
    page.get_by_label("Bonus").select_option("1")
    expect(page.locator(".odds-row .good")).to_contain_text("33%")
    assert_accessible(page)
    friend = people.open(path=page.url, locale="es", java_script_enabled=False)
    expect(friend.locator(".odds-row .good")).to_contain_text("33")
    friend.get_by_label("Bonificador").select_option("2")
    friend.get_by_role("button", name="Calcular").click()
    expect(friend.locator(".odds-row .good")).to_contain_text("50")


def test_the_manual_reads_on_a_phone(people):
    page = people.open(path="/help", size=PHONE, locale="es")
    assert_accessible(page)
    page.get_by_role("link", name="Tu primera partida").click()
    page.locator("article").get_by_role("link", name="Jugar por web").click()
    expect(page.get_by_role("heading", name="Segundas oportunidades")).to_be_visible()
    assert_accessible(page)
