"""Outside any one campaign: what is new, starting one, and answering an invitation."""

from fastapi import APIRouter

from tirada import games
from tirada.table import lobby
from tirada.web.api.callers import Caller, CommandKey
from tirada.web.api.models.campaigns import Applied, CampaignNews, Game, Invitation
from tirada.web.api.models.common import Done

router = APIRouter()

_NO_MESSAGE = lobby.Application()


@router.get("/games")
def list_games(visit: Caller) -> list[Game]:
    return [
        Game(id=game, title=visit.voice.say(title), presets=list(games.get(game).rulebook.presets))
        for game, title in games.TITLES.items()
    ]


@router.get("/campaigns")
def list_campaigns(visit: Caller) -> list[CampaignNews]:
    """Novedades: each of your campaigns, with what waits for you and what is unread."""
    return [
        CampaignNews.model_validate(dict(news.campaign) | dict(news))
        for news in lobby.news(visit.table, visit.me, visit.language)
    ]


@router.get("/applications", response_model=list[Applied])
def list_applications(visit: Caller) -> list[lobby.Applied]:
    """The campaigns that you have asked to join, and have no seat in."""
    return lobby.applications(visit.table, visit.me)


@router.post("/campaigns", status_code=201)
def create_campaign(visit: Caller, new: lobby.NewCampaign, key: CommandKey = "") -> Done:
    """Start a campaign, as its Director."""
    return Done(id=lobby.create_campaign(visit.table, visit.me, new, visit.language, key))


@router.get("/invitations/{code}", response_model=Invitation)
def get_invitation(visit: Caller, code: str) -> lobby.Invitation:
    return lobby.invitation(visit.table, visit.me, code)


@router.post("/invitations/{code}")
def answer_invitation(
    visit: Caller, code: str, application: lobby.Application = _NO_MESSAGE
) -> Done:
    """Ask for a seat, or take the one that the invitation hands over. Gives the campaign's id."""
    return Done(id=lobby.apply(visit.table, visit.me, code, application))
