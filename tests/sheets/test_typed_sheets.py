"""Whole sheets, typed in many ways, are the characters of the clean ones."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.sheet_samples import FOLDER, codes, listed, sample
from tests.support.typists import Typist
from tirada import games, sheets
from tirada.sheets.forms import form_of
from tirada.text.names import fold

POSTED = sorted(path.stem for path in (FOLDER / "posted").glob("*.txt"))
RATED = ("attributes", "skills", "advantages", "disadvantages", "powers")


@pytest.mark.parametrize("name", POSTED)
def test_a_posted_sheet_has_the_numbers_of_its_clean_copy_line_for_line(name):
    posted, clean = sample(f"posted/{name}"), sample(f"clean/{name.partition('-')[0]}")
    assert posted.game == clean.game
    assert posted.report.figures == clean.report.figures
    assert fold(clean.sheet.name) in fold(posted.sheet.name)
    assert set(codes(posted)) <= {"misspelt_name", "assumed_value"}
    typed = (FOLDER / "posted" / f"{name}.txt").read_text("utf-8").split("\n")
    assert [line.text for line in posted.lines] == typed
    assert {line.status for line in posted.lines} <= {"blank", "placed", "note"}


@pytest.mark.parametrize("name", [name for name in POSTED if name.startswith("lena")])
def test_each_specialty_finds_its_skill(name):
    assert sorted(listed(sample(f"posted/{name}"), "skills")) == sorted(
        listed(sample("clean/lena"), "skills")
    )


@settings(max_examples=120, derandomize=True, deadline=None)
@given(game=st.sampled_from(sorted(games.TITLES)), seed=st.integers(0, 2**32))
def test_a_random_character_in_a_random_mix_of_styles_reads_back(game, seed):
    book = form_of(game).rulebook.load()
    sheet = games.get(game).random_sheet(book, Random(seed), "es")
    meant = sheets.Reading(game, book, sheet, form_of(game).check(book, sheet, npc=False))

    read = sheets.read(Typist(Random(seed)).type(sheets.layout(game, book, sheet)))

    assert (read.game, read.sheet.name) == (game, sheet.name)
    for section in RATED:
        assert list(map(fold, listed(read, section))) == list(map(fold, listed(meant, section)))
    assert read.report.valid
    assert "unread_line" not in codes(read)
