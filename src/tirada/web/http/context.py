"""One request: who is asking, in which language, and what they sent."""

from __future__ import annotations

import re
import secrets
from typing import Annotated, Any, cast
from urllib.parse import quote, urlsplit

from babel import negotiate_locale
from fastapi import Depends, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse
from markupsafe import Markup, escape
from starlette.datastructures import FormData

from tirada.caching import cached_property
from tirada.errors import Error, Forbidden, NotFound
from tirada.table.accounts import sites
from tirada.table.accounts.people import SESSION_SECONDS, Account, digest
from tirada.table.commands.base import TableCommand
from tirada.table.notices.devices import Devices
from tirada.table.service import GameTable
from tirada.table.views.reader import CampaignReader
from tirada.text import LANGUAGES, Language, Voice
from tirada.text.voice import rule_behind
from tirada.web.forms.staleness import Seen
from tirada.web.games.screens import screens_for
from tirada.web.http.guards import LARGEST_REQUEST_MB
from tirada.web.http.proxies import household, is_from_this_machine, is_loopback_url, site_seen
from tirada.web.http.statuses import SignedOut, status_of
from tirada.web.rendering.links import Links
from tirada.web.rendering.templates import render
from tirada.web.settings import Settings

SESSION_COOKIE = "tirada_session"
CSRF_COOKIE = "tirada_csrf"
LANGUAGE_COOKIE = "tirada_language"
THEME_COOKIE = "tirada_theme"
EYES_COOKIE = "tirada_eyes"  # the member through whose eyes a Director is looking
KNOWN_COOKIE = "tirada_known"  # the marks of the last few people who signed in with this browser
SITE_COOKIE = "__Host-tirada_site"  # by its prefix, no other host and no plain HTTP can set it


def preferred_language(header: str) -> Language:
    """Browsers list languages best first."""
    spoken = (part.partition(";")[0].strip() for part in header.lower().split(","))
    return cast(Language, negotiate_locale(spoken, LANGUAGES, sep="-") or "en")


def local_path(address: str | None, otherwise: str = "/") -> str:
    """An address to go back to, unless it could lead to another site."""
    address = address or ""
    ours = address.startswith("/") and not address.startswith("//") and "\\" not in address
    return address if ours and address.isprintable() and len(address) < 2000 else otherwise


class RequestContext:
    def __init__(self, request: Request) -> None:
        self.request = request
        self.table: GameTable = request.app.state.table
        self.settings: Settings = request.app.state.settings
        self.form = FormData()
        self.seen: Seen | None = None  # of the form that is being drawn or sent, if it has its own
        self.path = request.url.path
        self.is_api = self.path.startswith("/api/")
        self.enhanced = "x-enhanced" in request.headers  # sent by our own script
        self._csrf_seed = request.cookies.get(CSRF_COOKIE) or secrets.token_urlsafe(24)

    @cached_property
    def language(self) -> Language:
        chosen = self.request.cookies.get(LANGUAGE_COOKIE, "")
        return preferred_language(f"{chosen},{self.request.headers.get('accept-language', '')}")

    @cached_property
    def voice(self) -> Voice:
        return Voice(self.language)

    @property
    def theme(self) -> str | None:
        chosen = self.request.cookies.get(THEME_COOKIE)
        return chosen if chosen in ("dark", "light") else None

    @property
    def address(self) -> str:
        return household(self.request.client.host) if self.request.client else ""

    @property
    def here(self) -> str:
        url = self.request.url
        if self.request.method != "GET":
            return local_path(self.text("back"))
        return f"{url.path}?{url.query}" if url.query else url.path

    @cached_property
    def site(self) -> str:
        """The start of a link to give to others, which a host at "localhost" doesn't see."""
        if self.settings.public_url:
            return self.settings.site
        if not is_from_this_machine(self.request):
            return self._site_seen
        tunnel = sites.site_of(self.table.database, self.account.id if self.account else None)
        if tunnel.startswith("https:"):
            return tunnel
        return next(iter(self.settings.network_urls), self._site_seen)

    @cached_property
    def _site_seen(self) -> str:
        return site_seen(self.request, self.request.cookies.get(SITE_COOKIE, ""))

    @property
    def is_https(self) -> bool:
        return any(each.startswith("https:") for each in (self.settings.site, self._site_seen))

    @property
    def is_local(self) -> bool:
        """Whether links made from `site` open only on the computer that runs the server."""
        return urlsplit(self.site).hostname in ("localhost", "127.0.0.1", "::1", "0.0.0.0")

    @property
    def registers_freely(self) -> bool:
        """Whether this visitor can make an account with no invitation."""
        settings = self.settings
        # Where the host has named a proxy, it may be one that leaves no trace.
        public = settings.public_url and not is_loopback_url(settings.public_url)
        local = not (public or settings.proxy) and is_from_this_machine(self.request)
        return settings.registration == "open" or (local and settings.registration == "local")

    @property
    def secret(self) -> str:
        """Pages go by the cookie alone, and the API by its token alone."""
        if not self.is_api:
            return self.request.cookies.get(SESSION_COOKIE, "")
        scheme, _, token = self.request.headers.get("authorization", "").partition(" ")
        return token.strip() if scheme.lower() == "bearer" else ""

    @cached_property
    def account(self) -> Account | None:
        if not self.secret:
            return None
        return self.table.accounts.by_secret("token" if self.is_api else "session", self.secret)

    @property
    def browser_marks(self) -> list[str]:
        return re.findall("[0-9a-f]{32}", self.request.cookies.get(KNOWN_COOKIE, ""))

    @property
    def me(self) -> Account:
        if self.account is None:
            raise SignedOut("web.errors.needs_token" if self.is_api else "web.errors.signed_out")
        return self.account

    @property
    def registered(self) -> Account:
        if self.me.guest:
            raise SignedOut("table.errors.needs_account")
        return self.me

    @cached_property
    def devices(self) -> Devices:
        services = self.settings.services
        return Devices(self.table, services, self.registered, self.language, self.secret)

    @cached_property
    def csrf(self) -> str:
        return digest(f"csrf:{self._csrf_seed}")

    def check_csrf(self) -> None:
        sent = self.text("csrf").encode(errors="replace")
        other_site = self.request.headers.get("sec-fetch-site") in ("cross-site", "same-site")
        if other_site or not secrets.compare_digest(sent, self.csrf.encode()):
            raise Forbidden("web.errors.stale_form")

    def text(self, name: str) -> str:
        """A field of the form, or else of the address."""
        value = self.form.get(name, self.request.query_params.get(name, ""))
        return value.replace("\r\n", "\n") if isinstance(value, str) else ""

    def reader(self, campaign_id: str) -> CampaignReader:
        reader = self._reader(campaign_id)
        # A tab that was left open keeps fetching its page, and that is no visit.
        if not (self.enhanced and self.request.method == "GET"):
            self.table.note_visit(reader)
        return reader

    def _reader(self, campaign_id: str) -> CampaignReader:
        eyes = self.request.cookies.get(EYES_COOKIE)
        try:
            return self.table.reader(self.account, campaign_id, self.language, as_member=eyes)
        except Error:
            if self.account and not eyes:
                raise
            # Stale borrowed eyes give way to one's own; and a stranger is asked to sign in.
            return self.table.reader(self.me, campaign_id, self.language)

    def do(self, campaign_id: str, command: TableCommand) -> str | None:
        """Give a command from a page. Its forms share one key, so what they say is part of it."""
        key = self.text("key")[:100]
        key = key and f"{key}:{digest(campaign_id + command.model_dump_json())}"
        check = self.seen.check if self.seen else None
        return self.table.do(self.me, campaign_id, command, key, check, self.language)

    def page(
        self,
        template: str,
        reader: CampaignReader | None = None,
        status: int | None = None,
        *,
        error: Error | None = None,
        **context: Any,
    ) -> Response:
        """With an `error`, the page has its status, and `ui.problem()` tells it."""
        status = status or (status_of(error) if error else 200)
        voice = reader.voice if reader else self.voice
        shared = {
            "ctx": self,
            "t": voice,
            "say": voice.say,
            "guard": self._guard(reader),
            "reader": reader,
            "links": Links(reader.heading.id, self.here) if reader else None,
            "screens": screens_for(reader.game.id) if reader else None,
            "error": error and error.explain(self.language),
            "error_rule": error and self.rule_link(error),
        }
        response = HTMLResponse(render(template, shared | context), status)
        if CSRF_COOKIE not in self.request.cookies:
            self.set_cookie(response, CSRF_COOKIE, self._csrf_seed)
        return response

    def _guard(self, reader: CampaignReader | None) -> Markup:
        """The hidden fields of every form on a page."""
        key = secrets.token_urlsafe(12)  # over plain HTTP a browser makes no UUIDs
        fields = {"csrf": self.csrf, "key": key}
        if reader:
            fields["seen"] = (self.seen or Seen()).drawn(reader)
        hidden = '<input type="hidden" name="{}" value="{}">'
        return Markup("".join(hidden.format(name, escape(each)) for name, each in fields.items()))

    def rule_link(self, error: Error) -> str | None:
        """The address of the rule behind a refusal, in its campaign's reference."""
        rule, campaign = rule_behind(error.message), self.request.path_params.get("campaign")
        return quote(f"/c/{campaign}/rules/{rule}") if rule and campaign else None

    def go(self, address: str) -> Response:
        if self.enhanced:
            return Response(
                status_code=204, headers={"location": RedirectResponse(address).headers["location"]}
            )
        return RedirectResponse(address, status_code=303)

    def sign_in(self, account: Account, address: str) -> Response:
        response = self.go(address)
        browser = self.request.headers.get("user-agent", "")
        self.table.accounts.sign_out(self.secret)  # or its notices would go on coming here
        secret = self.table.accounts.open_login(account, "session", browser)
        self.set_cookie(response, SESSION_COOKIE, secret, SESSION_SECONDS)
        self.mark_browser(response, account)
        if self._site_seen.startswith("https:"):  # which the page with the form may not have known
            self.set_cookie(response, SITE_COOKIE, self._site_seen, SESSION_SECONDS)
            self.set_cookie(response, CSRF_COOKIE, self._csrf_seed)
        return response

    def mark_browser(self, response: Response, account: Account) -> None:
        """This browser has just given the password, so the account's notices can link to its site.

        The mark outlasts the login, so that strangers' guesses can't keep the browser out.
        """
        if not account.guest and (mark := self.table.accounts.browser_mark(account.name)):
            marks = list(dict.fromkeys([mark, *self.browser_marks]))
            self.set_cookie(response, KNOWN_COOKIE, ".".join(marks[:8]))
            if not is_loopback_url(self._site_seen):
                sites.remember(self.table.database, account.id, self._site_seen)

    def set_cookie(
        self,
        response: Response,
        name: str,
        value: str,
        age: int | None = 400 * 86400,
        path: str = "/",
    ) -> None:
        response.set_cookie(name, value, age, path=path, secure=self.is_https, httponly=True)


async def _context(request: Request) -> RequestContext:
    ctx = request.state.ctx = RequestContext(request)
    if request.method == "POST" and not ctx.is_api:
        ctx.form = await request.form(max_fields=2000, max_part_size=LARGEST_REQUEST_MB * 2**20)
        ctx.check_csrf()
    return ctx


Context = Annotated[RequestContext, Depends(_context)]


def only_for(game_id: str) -> Any:
    """A dependency by which a game's pages don't exist in the other game's campaigns."""

    def check(ctx: Context, campaign: str) -> None:
        if ctx.reader(campaign).game.id != game_id:
            raise NotFound("web.errors.no_such_page")

    return Depends(check)
