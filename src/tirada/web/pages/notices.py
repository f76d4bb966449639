"""Choosing where one's notices go."""

from collections.abc import Callable

from fastapi import APIRouter, Response

from tirada.errors import Error
from tirada.table.notices.channels import SENDINGS_RATE, Channels, NewChannel, Topics
from tirada.table.notices.destinations import SERVICES, Service, service_named
from tirada.web.visit import Visit, Visiting

router = APIRouter(prefix="/account/notices")

CODES_RATE = "20 per hour"
LONGEST_FIELD = 1000  # longer than anything that could be right


def _channels(visit: Visit) -> Channels:
    return Channels(visit.table, visit.settings.services, visit.registered, visit.language)


def _page(visit: Visit, service: Service | None = None, error: Error | None = None) -> Response:
    mine = {channel.service: channel for channel in _channels(visit).all()}
    return visit.page(
        "notices.html",
        channels={each: mine.get(each) for each in SERVICES},
        section=service or visit.text("service"),
        error=error,
    )


def _attempt(visit: Visit, name: str, act: Callable[[Channels, Service], str]) -> Response:
    """`act` gives the name of what it has done, for the page to say."""
    channels, service = _channels(visit), service_named(name)
    try:
        done = act(channels, service)
    except Error as error:
        return _page(visit, service, error)
    return visit.go(f"{router.prefix}?service={service}&done={done}#{service}")


@router.get("")
def notices(visit: Visiting) -> Response:
    return _page(visit)


@router.post("/{service}")
def connect(visit: Visiting, service: str) -> Response:
    def act(channels: Channels, service: Service) -> str:
        visit.rates.spend(SENDINGS_RATE, "notices", visit.me.id)
        new = NewChannel(
            address=visit.text("address")[:LONGEST_FIELD],
            token=visit.text("secret")[:LONGEST_FIELD],
            password=visit.text("password")[:LONGEST_FIELD],
        )
        return "tested" if channels.connect(service, new).confirmed else ""

    return _attempt(visit, service, act)


@router.post("/{service}/confirm")
def confirm(visit: Visiting, service: str) -> Response:
    def act(channels: Channels, service: Service) -> str:
        visit.rates.spend(CODES_RATE, "notice codes", visit.me.id)
        channels.confirm(service, visit.text("code"))
        return "confirmed"

    return _attempt(visit, service, act)


@router.post("/{service}/topics")
def choose(visit: Visiting, service: str) -> Response:
    def act(channels: Channels, service: Service) -> str:
        ticked = {topic: bool(visit.text(topic)) for topic in Topics.model_fields}
        channels.choose(service, Topics(**ticked))
        return "saved"

    return _attempt(visit, service, act)


@router.post("/{service}/test")
def send_test(visit: Visiting, service: str) -> Response:
    def act(channels: Channels, service: Service) -> str:
        visit.rates.spend(SENDINGS_RATE, "notices", visit.me.id)
        return "" if channels.test(service).failure else "tested"

    return _attempt(visit, service, act)


@router.post("/{service}/remove")
def remove(visit: Visiting, service: str) -> Response:
    def act(channels: Channels, service: Service) -> str:
        channels.remove(service)
        return "removed"

    return _attempt(visit, service, act)
