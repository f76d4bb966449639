"""Reading and writing character sheets, for any game.

`reading.read` is the whole way from text to sheet. For `[*]Armas y Medicina: d6`:

    decoding         bytes to text
    recognition      tries each game's `lexicon` with the next three steps
      syntax/        the row "Armas y Medicina: d6", its tokens, and one entry
      shorthand/     two entries: "Armas d6" and "Medicina d6"
      scanning/      two `Found` skills, as `place` says that this is a list of skills
    the game's form  builds its sheet from what was found, and accounts for each line
    audit            warns of each name, die or score that is left over

A doubt is never settled in silence: the line gets a warning, and unread words go to the notes.
"""

from tirada.sheets.character import Character, Finding, read_sheet, reading_of
from tirada.sheets.forms import layout
from tirada.sheets.json_form import as_json
from tirada.sheets.pdf import write_pdf
from tirada.sheets.reading import Line, Reading, read, read_under
from tirada.sheets.writing import TEXT_FORMATS, write

__all__ = [
    "TEXT_FORMATS",
    "Character",
    "Finding",
    "Line",
    "Reading",
    "as_json",
    "layout",
    "read",
    "read_sheet",
    "read_under",
    "reading_of",
    "write",
    "write_pdf",
]
