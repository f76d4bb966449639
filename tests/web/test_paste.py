import html
import re

import pytest

from tests.support.club import sheet_text

LENA = sheet_text("lena")


@pytest.fixture
def group(club):
    return club.campaign(sheets=())


@pytest.fixture
def seat(group):
    return group.join()


@pytest.fixture
def player(site, seat):
    return site.visitor(seat.account)


@pytest.fixture
def paste(group):
    return f"/c/{group.id}/paste"


def text_in(page):
    return html.unescape(re.search(r'name="text".*?>\n(.*?)</textarea>', page.text, re.S)[1])


def mendable(page):
    found = re.findall(r'name="mend\.(\d+)" value="(.*?)"', page.text)
    return {int(number): html.unescape(line) for number, line in found}


def made(response):
    assert response.status_code == 303, response.text
    return response.headers["location"].rpartition("/")[2]


def test_reading_saves_nothing(player, seat, paste):
    page = player.submit(paste, text=LENA, step="read")
    assert "The sheet follows all the rules." in page.text
    assert mendable(page) == {}
    assert seat.picture().cast == []


@pytest.mark.parametrize(("step", "stage"), [("save", "draft"), ("send", "submitted")])
def test_a_sheet_is_saved_or_sent_in_one_tap(player, seat, paste, step, stage):
    character = made(player.submit(paste, text=LENA, step=step))
    assert seat.picture().actor(character).stage == stage


def test_sending_twice_makes_one_character(player, seat, paste):
    first, second = (made(player.submit(paste, text=LENA, step="send", key="k")) for _ in "12")
    assert first == second
    assert len(seat.picture().cast) == 1


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_becomes_the_text(player, paste, encoding):
    file = ("lena.txt", LENA.replace("\n", "\r\n").encode(encoding))
    assert text_in(player.submit(paste, files={"file": file}, text="")) == LENA


def test_a_doubtful_line_is_mended_where_it_stands(player, paste):
    text = f"{LENA.rstrip()}\nAgilidad: d12"
    number = text.count("\n") + 1
    assert mendable(player.submit(paste, text=text))[number] == "Agilidad: d12"
    mend = {f"was.{number}": "Agilidad: d12", f"mend.{number}": "Le gusta el té."}
    page = player.submit(paste, text=text, **mend)
    assert text_in(page) == f"{LENA.rstrip()}\nLe gusta el té."
    assert mendable(page) == {}


def test_a_mend_follows_its_line_when_the_whole_text_was_edited_too(player, paste):
    page = player.submit(paste, text=f"Nueva.\nMal\n{LENA}", **{"was.1": "Mal", "mend.1": "Bien"})
    assert text_in(page).startswith("Nueva.\nBien\n")


@pytest.mark.parametrize(
    ("text", "file", "status", "said"),
    [
        ("</textarea><b>hola", None, 422, "Esto no parece una ficha"),
        (sheet_text("gorr"), None, 422, "Esta ficha es de Orión"),
        ("", None, 422, "No hay nada que leer"),
        (LENA, b"%PDF-1.7", 422, "no es un archivo de texto"),
        (LENA, b"a" * 200_001, 413, "200 kB"),
    ],
    ids=["prose", "other game", "empty", "pdf", "huge"],
)
def test_a_refusal_keeps_the_text(site, seat, paste, text, file, status, said):
    files = file and {"file": ("ficha", file)}
    page = site.visitor(seat.account, "es").submit(paste, text=text, files=files, step="send")
    assert (page.status_code, text_in(page)) == (status, text)
    assert said in page.text


def test_a_nameless_sheet_is_asked_for_its_name_and_keeps_it(player, seat, paste):
    text = "\n".join(line for line in LENA.split("\n") if "Lena" not in line)
    assert player.submit(paste, text=text, step="send").status_code == 422
    assert seat.picture().cast == []
    character = made(player.submit(paste, text=text.strip(), step="save", name="Iria"))
    again = player.get(f"{paste}?character={character}")
    assert text_in(again) == text.strip()
    assert 'value="Iria"' in again.text


def test_editing_a_draft_doesnt_lose_a_description_written_since(player, seat, paste):
    character = made(player.submit(paste, text=LENA, step="save"))
    seat.do("describe", character=character, description="Tiene una cicatriz.")
    assert "Tiene una cicatriz." in text_in(player.get(f"{paste}?character={character}"))


def test_the_director_sees_the_readers_doubts_and_what_was_typed(site, group, player, paste):
    character = made(player.submit(paste, text=f"{LENA}\nAgilidad: d12", step="send"))
    warnings = group.director.picture().character(character).warnings
    assert "two_values" in [warning.code for warning in warnings]
    typed = f"/c/{group.id}/characters/{character}/typed"
    assert "Agilidad: d12" in site.visitor(group.director.account).get(typed).text
    group.director.do("accept_sheet", character=character)
    assert site.visitor(group.join().account).get(typed).status_code == 403


def test_only_the_director_pastes_an_npc_and_chooses_its_secrecy(site, group, player, seat, paste):
    fields = {"text": LENA, "step": "save", "secrecy": "hidden"}
    assert player.submit(f"{paste}?npc=1", **fields).status_code == 403
    npc = made(site.visitor(group.director.account).submit(f"{paste}?npc=1", **fields))
    assert group.director.picture().actor(npc).stage == "active"
    assert seat.picture().cast == []
    assert player.get(f"{paste}?character={npc}").status_code == 404


def test_a_character_in_play_is_rewritten_from_its_present_state_with_a_reason(site, group, paste):
    seat, director = group.join("lena"), site.visitor(group.director.account)
    group.director.play(
        "set_value", subject=seat.character, path="sheet.wounds", value="3", reason="A fall"
    )
    address = f"{paste}?character={seat.character}"
    assert site.visitor(seat.account).get(address).status_code == 403
    text = text_in(director.get(address)).replace("Lena", "Elena")
    refused = director.submit(address, text=text, step="save")
    assert (refused.status_code, text_in(refused)) == (422, text)
    made(director.submit(address, text=text, step="save", reason="A new name"))
    sheet = seat.picture().sheet(seat.character)
    assert (sheet.name[:5], sheet.wounds) == ("Elena", 3)


@pytest.mark.parametrize(
    "secret",
    [
        "Notas privadas: soy una traidora.",
        "Sólo para el director: soy una traidora.",
        "[b]Secretos[/b]\nDebo dinero.\n\nY soy una traidora.",
        "[spoiler=Secreto]soy una traidora.[/spoiler]",
        "Historia secreta\nNadie sabe que soy una traidora.",
        "Secreto\nFamilia de ladrones, y soy una traidora.",
        "GM only: soy una traidora.",
    ],
)
def test_notes_marked_as_private_are_for_the_director_alone(player, seat, group, paste, secret):
    text = f"{LENA}\n{secret}\nHistoria: Nació en Picon."
    assert "Private note<" in player.submit(paste, text=text, step="read").text
    character = made(player.submit(paste, text=text, step="send"))
    group.director.do("accept_sheet", character=character)
    assert "soy una traidora" in group.director.picture().character(character).private_notes
    seen = group.join().picture().character(character)
    assert "Nació en Picon" in seen.description
    assert "traidora" not in seen.model_dump_json()


def test_pasting_again_keeps_private_notes_and_does_not_repeat_them(player, seat, paste):
    text = f"{LENA}\nSecreto: debo dinero."
    character = made(player.submit(paste, text=text, step="save"))
    again = f"{paste}?character={character}"
    assert text_in(player.get(again)) == text
    seat.do("describe", character=character, private_notes="Secreto: debo dinero.\nA Tigh.")
    made(player.submit(again, text=f"{text}\nMucho.", step="save"))
    notes = seat.picture().character(character).private_notes
    assert notes == "Secreto: debo dinero.\nA Tigh.\nMucho."
