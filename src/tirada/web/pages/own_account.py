"""A person's own account: its password, its recovery code, its logins, and its end."""

from contextlib import AbstractContextManager
from datetime import UTC, datetime

from fastapi import APIRouter, Response

from tirada.errors import Error
from tirada.table import deletion
from tirada.web.browsers import browser_of
from tirada.web.rates import guessing
from tirada.web.visit import SESSION_COOKIE, Visit, Visiting

router = APIRouter(prefix="/account")


def _secret(visit: Visit) -> str:
    return visit.request.cookies.get(SESSION_COOKIE, "")


def _page(
    visit: Visit, section: str = "", error: Error | None = None, secret: str = ""
) -> Response:
    """`section` is the one with something to show: a refusal, or a secret that was just made."""
    accounts, me = visit.table.accounts, visit.registered
    sessions = accounts.logins(me, "session", _secret(visit))
    return visit.page(
        "account/account.html",
        section=section,
        error=error,
        secret=secret,
        sessions=sorted(sessions, key=lambda login: (not login.current, -login.created_at)),
        tokens=accounts.logins(me, "token"),
        recovery=next(iter(accounts.logins(me, "recovery")), None),
        directed=deletion.directed_alone(visit.table, me),
        browser_of=browser_of,
        moment=lambda seconds: datetime.fromtimestamp(seconds, UTC),
    )


def _guessing(visit: Visit) -> AbstractContextManager[None]:
    return guessing(visit.rates, visit.registered.name, visit.address)


@router.get("")
def account(visit: Visiting) -> Response:
    return _page(visit)


@router.post("/password")
def change_password(visit: Visiting) -> Response:
    old, new = visit.text("password"), visit.text("new_password")
    try:
        with _guessing(visit):
            visit.table.accounts.change_password(visit.registered, old, new, _secret(visit))
    except Error as error:
        return _page(visit, "password", error)
    return visit.go("/account?done=password#page")


@router.post("/recovery")
def make_recovery_code(visit: Visiting) -> Response:
    try:
        with _guessing(visit):
            code = visit.table.accounts.new_recovery_code(visit.registered, visit.text("password"))
    except Error as error:
        return _page(visit, "recovery", error)
    return _page(visit, "recovery", secret=code)


@router.post("/tokens")
def make_token(visit: Visiting) -> Response:
    try:
        token = visit.table.accounts.open_login(visit.registered, "token", visit.text("label"))
    except Error as error:
        return _page(visit, "tokens", error)
    return _page(visit, "tokens", secret=token)


@router.post("/logins/{login}/revoke")
def revoke(visit: Visiting, login: str) -> Response:
    visit.table.accounts.revoke(visit.registered, login)
    return visit.go("/account")


@router.post("/logins/revoke-others")
def revoke_others(visit: Visiting) -> Response:
    visit.table.accounts.sign_out_elsewhere(visit.registered, _secret(visit))
    return visit.go("/account")


@router.post("/delete")
def delete(visit: Visiting) -> Response:
    try:
        with _guessing(visit):
            deletion.delete_account(visit.table, visit.registered, visit.text("password"))
    except Error as error:
        return _page(visit, "delete", error)
    response = visit.go("/sign-in?done=deleted#page")
    response.delete_cookie(SESSION_COOKIE)
    return response
