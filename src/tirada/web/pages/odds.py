"""The odds of any dice, or of a game's check. It needs no account, and its address says it all."""

import re
from typing import Any

from fastapi import APIRouter, Response

from tirada import games
from tirada.errors import BadInput, Error
from tirada.table.picture.odds import curve_of, totals_of
from tirada.text import msg
from tirada.web.checks import Chance, Weighed, check_for
from tirada.web.visit import Visiting

router = APIRouter()

ODDS_RATE = "120 per minute"  # the page asks again as its form changes
USUAL_DICE = "2d6"


@router.get("/odds")
def odds(visit: Visiting) -> Response:
    game = games.game_id(visit.text("game")) if visit.text("game") else None
    check, asked = check_for(game) if game else None, visit.request.query_params
    pickers = check.pickers() if check else []
    dice = visit.text("dice").strip() or USUAL_DICE
    form: dict[str, Any] = {"game": game, "check": check, "pickers": pickers, "dice": dice}
    try:
        visit.rates.spend(ODDS_RATE, "odds", visit.address)
        if check:
            weighed = check.weigh({picker.name: picker.read(asked) for picker in pickers})
        else:
            weighed = _weigh_dice(dice, visit.text("target").strip())
    except Error as error:
        # Our script asks at every keystroke, and half-typed dice are no failure of its request.
        status = 200 if visit.enhanced else None
        return visit.page("odds.html", None, status, error=error, weighed=None, **form)
    return visit.page("odds.html", weighed=weighed, curve=curve_of(weighed.totals), **form)


def _weigh_dice(notation: str, typed_target: str) -> Weighed:
    totals = totals_of(notation)
    if not typed_target:
        return Weighed(totals, None, [])
    if not re.fullmatch(r"-?[0-9]{1,10}", typed_target):
        raise BadInput("web.chances.bad_target", typed=typed_target[:40])
    target = int(typed_target)
    reached = Chance(msg("web.chances.or_more", total=target), totals.at_least(target), "good")
    return Weighed(totals, target, [reached])
