"""The table of limits in docs/limits.md says what the code does."""

import re
from pathlib import Path

from tirada.engine.rulebook.house_rules import LARGEST_FILE
from tirada.engine.rulebook.spreadsheets import files
from tirada.sheets.decoding import MOST_BYTES
from tirada.table.accounts import people
from tirada.table.accounts.rates import LIMITS
from tirada.table.campaigns import lobby, quota
from tirada.table.campaigns.file import lines
from tirada.table.commands import base, members, scenes
from tirada.table.commands.cast import characters
from tirada.table.demos import copies
from tirada.table.notices import devices
from tirada.table.pictures import uploads
from tirada.web.http import guards, live

PAGE = (Path(__file__).parents[3] / "docs" / "limits.md").read_text("utf-8")
TABLE = dict(
    re.findall(
        r"^\| (.+?) \| (.*\d.*) \|$", PAGE.split("## Sizes and rates")[1].split("\n##")[0], re.M
    )
)

# Each row's numbers in order. A name stands for the count of that rate.
ROWS = {
    "A request": [guards.LARGEST_REQUEST_MB, guards.LARGEST_WITH_FILES_MB],
    "A post, and its notes": [base.LONGEST_POST, base.MOST_CELLS],
    "A picture": [
        uploads.LARGEST_UPLOAD_MB,
        uploads.MOST_MEGAPIXELS,
        uploads.MOST_MEGAPIXELS_IN_WEBP,
        uploads.PICTURE_SIDE,
    ],
    "An animation": [
        uploads.MOST_FRAMES,
        uploads.MOST_MEGAPIXELS_MOVING,
        uploads.LARGEST_STORED_MB,
    ],
    "A sheet": [MOST_BYTES / 1000],
    "A file of house rules": [LARGEST_FILE / 1000],
    "A spreadsheet of house rules": [
        *(files.LARGEST_SPREADSHEET / 10**6, files.LARGEST_UNPACKED / 10**6),
        *(files.MOST_ROWS, files.MOST_COLUMNS),
    ],
    "A campaign file": [lines.LARGEST_FILE_MB, lines.LARGEST_UNPACKED_MB],
    "In a campaign": [
        *(lobby.MOST_MEMBERS, scenes.MOST_SCENES),
        *(members.MOST_INVITATIONS, characters.MOST_CHARACTERS_EACH),
    ],
    "For a person": [lobby.MOST_CAMPAIGNS_EACH, people.MOST_TOKENS, devices.MOST_DEVICES],
    "Commands": ["commands"],
    "New accounts": ["registrations"],
    "Tries at a password": [
        "guesses at a name",
        "first guesses",
        "reserve at a name",
        "guesses from an address",
    ],
    "Recovery e-mails": ["recoveries of a name", "recoveries from an address"],
    "Test notices and confirmation codes": ["test notices", "confirmation codes"],
    "Campaign files": ["campaign saves", "campaign loads"],
    "Exports": ["scene exports", "campaign exports"],
    "Sheets as PDF": ["pdfs"],
    "Odds": ["odds"],
    "Previews of a sheet": ["sheet previews"],
    "Previews of house rules": ["rule previews"],
    "Forecasts of a fight": ["forecasts"],
    "Demo campaigns": [
        "demos",
        copies.MOST_COPIES,
        quota.DEMO_MB,
        base.LONGEST_IN_A_DEMO,
    ],
    "Live pages": [live.MOST_ON_A_SEAT, live.MOST_READERS, live.MOST_LISTENERS],
    "A login": [people.SESSION_SECONDS / (24 * 3600)],
}


def stated(words):
    """The numbers in a row, and the periods that it names."""
    period = r"\b(?:an? (hour|minute)|[Ii]n (\d+ minutes))"
    numbers = re.findall(r"\d+", re.sub(period, "", words).replace(",", ""))
    return [int(each) for each in numbers], {"".join(each) for each in re.findall(period, words)}


def coded(limits):
    rates = {each: LIMITS[each].split(" per ") for each in limits if isinstance(each, str)}
    numbers = [int(rates[each][0]) if each in rates else each for each in limits]
    return numbers, {period for _, period in rates.values()}


def test_each_row_has_the_codes_numbers_and_periods():
    assert {row: stated(words) for row, words in TABLE.items()} == {
        row: coded(limits) for row, limits in ROWS.items()
    }


def test_every_rate_has_a_row():
    assert LIMITS.keys() <= {each for limits in ROWS.values() for each in limits}
