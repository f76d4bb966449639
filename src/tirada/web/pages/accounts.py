"""Getting in and out: registering, signing in, and recovering an account."""

from fastapi import APIRouter, Response

from tirada.errors import Error
from tirada.table import registration
from tirada.table.notices.channels import send_recovery
from tirada.text.names import fold
from tirada.web.rates import GUESSES_AT_A_NAME, GUESSES_FROM_AN_ADDRESS, guessing
from tirada.web.visit import SESSION_COOKIE, Visit, Visiting, local_path

router = APIRouter()

REGISTRATIONS_RATE = "60 per hour"
MAILS_TO_A_NAME = "3 per hour"
MAILS_FROM_AN_ADDRESS = "20 per hour"


def _invitation_code(visit: Visit) -> str:
    """Whoever came from an invitation is on their way back to it."""
    return local_path(visit.text("back")).partition("?")[0].removeprefix("/join/")


def _register_page(visit: Visit, error: Error | None = None) -> Response:
    welcome = visit.settings.registration == "open" or registration.is_invited(
        visit.table.database, _invitation_code(visit)
    )
    return visit.page("account/register.html", error=error, welcome=welcome)


@router.get("/register")
def register_form(visit: Visiting) -> Response:
    return _register_page(visit)


@router.post("/register")
def register(visit: Visiting) -> Response:
    try:
        visit.rates.spend(REGISTRATIONS_RATE, "register", visit.address)
        if visit.settings.registration == "invited":
            registration.check_invitation(visit.table.database, _invitation_code(visit))
        name, password = visit.text("name"), visit.text("password")
        account = visit.table.accounts.register(name, password, visit.language)
    except Error as error:
        return _register_page(visit, error)
    return visit.sign_in(account, local_path(visit.text("back"), "/news"))


@router.get("/sign-in")
def sign_in_form(visit: Visiting) -> Response:
    return visit.page("account/sign_in.html")


@router.post("/sign-in")
def sign_in(visit: Visiting) -> Response:
    name = visit.text("name")[:200]
    try:
        with guessing(visit.rates, name, visit.address):
            account = visit.table.accounts.by_password(name, visit.text("password"))
    except Error as error:
        return visit.page("account/sign_in.html", error=error)
    return visit.sign_in(account, local_path(visit.text("back"), "/news"))


@router.post("/sign-out")
def sign_out(visit: Visiting) -> Response:
    visit.table.accounts.sign_out(visit.request.cookies.get(SESSION_COOKIE, ""))
    response = visit.go("/")
    response.delete_cookie(SESSION_COOKIE)
    return response


@router.get("/recover")
def recover_form(visit: Visiting) -> Response:
    return visit.page("account/recover.html")


@router.post("/recover")
def recover(visit: Visiting) -> Response:
    try:
        visit.rates.spend(GUESSES_FROM_AN_ADDRESS, "guesses", visit.address)
        account = visit.table.accounts.recover(visit.text("code"), visit.text("password"))
    except Error as error:
        return visit.page("account/recover.html", error=error)
    visit.rates.forgive(GUESSES_AT_A_NAME, "password", fold(account.name))
    return visit.sign_in(account, "/account?done=recovered")


@router.post("/recover/mail")
def mail_a_code(visit: Visiting) -> Response:
    """The answer is the same whether or not there is such an account, or an address for it."""
    name = visit.text("name")[:200]
    visit.rates.spend(MAILS_FROM_AN_ADDRESS, "recovery asked", visit.address)
    visit.rates.spend(MAILS_TO_A_NAME, "recovery mailed", fold(name))
    if visit.settings.smtp_url and (account := visit.table.accounts.by_name(name)):
        send_recovery(visit.table, account)
    return visit.go("/recover?done=mailed")
