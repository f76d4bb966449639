"""People, their passwords, and the sessions and tokens that they sign in with."""

import hashlib
import secrets
import threading
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Literal

import sqlalchemy as sa
from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from tirada.caching import cached_property
from tirada.errors import BadInput, Conflict, NotFound, TooLarge
from tirada.store.database import Database
from tirada.store.schema import accounts, logins
from tirada.table.accounts import sites
from tirada.table.ids import new_id
from tirada.text import Language
from tirada.text.names import fold

# A recovery code is kept by its owner; a reset code is sent by e-mail or by the host, and expires.
LoginKind = Literal["session", "token", "recovery", "reset"]

LONGEST_NAME = 40
SHORTEST_PASSWORD = 8
LONGEST_PASSWORD = 200
SESSION_SECONDS = 90 * 24 * 3600
MOST_TOKENS = 50
RESET_HOURS = 24

_LIFETIMES = {"session": SESSION_SECONDS, "reset": RESET_HOURS * 3600}
_HASHING = threading.Semaphore(4)  # each hash takes 64 MB


@dataclass(frozen=True)
class Account:
    id: str
    name: str
    language: Language
    guest: bool = False  # a demo's visitor, who has no password
    newcomer: bool = False  # came by an invitation, and no Director has admitted them yet


@dataclass(frozen=True)
class Login:
    id: str
    kind: LoginKind
    label: str
    created_at: float
    current: bool = False


def digest(secret: str) -> str:
    """Secrets that we make are long and random, so a plain hash is enough to store."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def check_password(password: str) -> None:
    if not SHORTEST_PASSWORD <= len(password) <= LONGEST_PASSWORD:
        raise BadInput(
            "table.accounts.bad_password", least=SHORTEST_PASSWORD, most=LONGEST_PASSWORD
        )


def _account(row: sa.Row[Any]) -> Account:
    return Account(row.id, row.name, row.language, row.password_hash is None, row.newcomer)


def _update(connection: sa.Connection, account: Account, **values: str) -> None:
    connection.execute(accounts.update().where(accounts.c.id == account.id), values)


def _set_password(connection: sa.Connection, account: Account, hashed: str) -> None:
    _update(connection, account, password_hash=hashed)
    sites.forget(connection, account.id)  # whoever had the old one may have chosen it


def lock_account(connection: sa.Connection, account: Account) -> None:
    own = sa.select(accounts.c.id).where(accounts.c.id == account.id)
    connection.execute(own.with_for_update(key_share=True))


def admit(connection: sa.Connection, account_id: str | None) -> None:
    """A Director has given them a seat, so they may start campaigns of their own."""
    newcomer = accounts.update().where(accounts.c.id == account_id, accounts.c.newcomer)
    connection.execute(newcomer.values(newcomer=False))


def _logins_of(account: Account, *kinds: LoginKind) -> sa.ColumnElement[bool]:
    return (logins.c.account_id == account.id) & logins.c.kind.in_(kinds)


def _plain_code(typed: str) -> str:
    return fold(typed[:200]).replace(" ", "")


_BY_SECRET = (
    sa.select(accounts, logins.c.expires_at)
    .join(logins)
    .where(logins.c.secret_hash == sa.bindparam("hash"), logins.c.kind == sa.bindparam("kind"))
)


class Accounts:
    def __init__(
        self, database: Database, now: Callable[[], float], hasher: PasswordHasher | None = None
    ) -> None:
        self.database = database
        self.now = now
        self.hasher = hasher or PasswordHasher()

    def register(
        self,
        name: str,
        password: str,
        language: Language,
        *,
        newcomer: bool = False,
        guest: Account | None = None,
    ) -> Account:
        """A demo's `guest` becomes the new account, and so keeps their demos."""
        name = " ".join(name.split())
        if not fold(name) or len(name) > LONGEST_NAME or not name.isprintable():
            raise BadInput("table.accounts.bad_name", most=LONGEST_NAME)
        account = Account(new_id(), name, language, newcomer=newcomer)
        secret = {"folded_name": fold(name), "password_hash": self._hash(password)}
        try:
            if guest and self._promote(promoted := replace(account, id=guest.id), secret):
                return promoted
            self._insert(account, **secret)
        except sa.exc.IntegrityError:
            raise Conflict("table.accounts.name_taken", name=name) from None
        return account

    def _promote(self, account: Account, secret: dict[str, str]) -> bool:
        guest = accounts.update().where(
            accounts.c.id == account.id, accounts.c.password_hash.is_(None)
        )
        row = {"name": account.name, "language": account.language, "newcomer": account.newcomer}
        with self.database.write() as connection:
            if promoted := bool(connection.execute(guest, row | secret).rowcount):
                connection.execute(logins.delete().where(logins.c.account_id == account.id))
        return promoted

    def add_guest(self, name: str, language: Language) -> Account:
        account = Account(new_id(), name, language, guest=True)
        self._insert(account)
        return account

    def _insert(self, account: Account, **secret: str) -> None:
        row = {"id": account.id, "name": account.name, "language": account.language}
        state = {"created_at": self.now(), "newcomer": account.newcomer}
        with self.database.write() as connection:
            connection.execute(accounts.insert(), row | secret | state)

    def everybody(self) -> list[Account]:
        query = sa.select(accounts).where(accounts.c.folded_name.is_not(None))
        with self.database.read() as connection:
            rows = connection.execute(query.order_by(accounts.c.folded_name))
            return [_account(row) for row in rows]

    def by_name(self, name: str) -> Account | None:
        row = self._row(accounts.c.folded_name == fold(name))
        return _account(row) if row else None

    def by_password(self, name: str, password: str) -> Account:
        row = self._row(accounts.c.folded_name == fold(name))
        if not self._matches(row, password) or row is None:
            raise BadInput("table.accounts.wrong_password")
        return _account(row)

    def browser_mark(self, name: str) -> str | None:
        """What a browser keeps to show that it once had this person's present password."""
        row = self._row(accounts.c.folded_name == fold(name))
        return digest(f"browser:{row.password_hash}")[:32] if row else None

    def confirm(self, account: Account, password: str) -> None:
        """Before a grave step: a login that was left open isn't enough for it."""
        if not self._matches(self._row(accounts.c.id == account.id), password):
            raise BadInput("table.accounts.not_your_password")

    def _row(self, which: sa.ColumnElement[bool]) -> sa.Row[Any] | None:
        with self.database.read() as connection:
            return connection.execute(sa.select(accounts).where(which)).first()

    def _matches(self, row: sa.Row[Any] | None, password: str) -> bool:
        # An unknown name takes as long as a wrong password.
        stored = (row and row.password_hash) or self._decoy
        try:
            with _HASHING:
                return self.hasher.verify(stored, password[:1000].encode(errors="replace"))
        except VerificationError:
            return False

    def _hash(self, password: str) -> str:
        check_password(password)
        with _HASHING:
            return self.hasher.hash(password.encode(errors="replace"))

    @cached_property
    def _decoy(self) -> str:
        return self._hash(new_id(24))

    def by_secret(self, kind: LoginKind, secret: str) -> Account | None:
        with self.database.read() as connection:
            row = connection.execute(_BY_SECRET, {"hash": digest(secret), "kind": kind}).first()
        if row is None or (row.expires_at and row.expires_at < self.now()):
            return None
        return _account(row)

    def open_login(self, account: Account, kind: LoginKind, label: str = "") -> str:
        """The new login's secret, which is not stored and can't be shown again."""
        secret = secrets.token_urlsafe(32)
        tokens = sa.select(sa.func.count()).where(_logins_of(account, "token"))
        with self.database.write() as connection:
            lock_account(connection, account)
            if kind == "token" and connection.execute(tokens).scalar_one() >= MOST_TOKENS:
                raise TooLarge("table.accounts.too_many_tokens", most=MOST_TOKENS)
            self._add_login(connection, account, kind, secret, label)
        return secret

    def _add_login(
        self, connection: sa.Connection, account: Account, kind: LoginKind, secret: str, label: str
    ) -> None:
        now = self.now()
        row = {
            "id": new_id(),
            "account_id": account.id,
            "kind": kind,
            "secret_hash": digest(secret),
            "label": label[: 300 if kind == "session" else 80],
            "created_at": now,
            "expires_at": now + _LIFETIMES[kind] if kind in _LIFETIMES else None,
        }
        connection.execute(logins.insert(), row)

    def logins(self, account: Account, kind: LoginKind, secret: str = "") -> list[Login]:
        """Oldest first. The one that has `secret` is marked as current."""
        valid = logins.c.expires_at.is_(None) | (logins.c.expires_at >= self.now())
        query = sa.select(logins).where(_logins_of(account, kind), valid)
        with self.database.read() as connection:
            return [
                Login(
                    row.id, row.kind, row.label, row.created_at, row.secret_hash == digest(secret)
                )
                for row in connection.execute(query.order_by(logins.c.created_at))
            ]

    def revoke(self, account: Account, login_id: str) -> None:
        mine = (logins.c.account_id == account.id) & (logins.c.id == login_id)
        with self.database.write() as connection:
            if not connection.execute(logins.delete().where(mine)).rowcount:
                raise NotFound("table.accounts.no_such_login")

    def sign_out(self, secret: str) -> None:
        with self.database.write() as connection:
            connection.execute(logins.delete().where(logins.c.secret_hash == digest(secret)))

    def sign_out_elsewhere(self, account: Account, keep_secret: str) -> None:
        others = _logins_of(account, "session") & (logins.c.secret_hash != digest(keep_secret))
        with self.database.write() as connection:
            connection.execute(logins.delete().where(others))

    def change_password(
        self, account: Account, old: str, new: str, keep_secret: str = "", keep_tokens: bool = False
    ) -> None:
        """It ends every session and token but the one that has `keep_secret`."""
        self.confirm(account, old)
        hashed, others = self._hash(new), logins.c.secret_hash != digest(keep_secret)
        with self.database.write() as connection:
            _set_password(connection, account, hashed)
            connection.execute(
                logins.delete().where(_logins_of(account, "session", "reset"), others)
            )
            if not keep_tokens:
                connection.execute(logins.delete().where(_logins_of(account, "token"), others))

    def new_recovery_code(
        self, account: Account, password: str, replaces: str | None = None
    ) -> str:
        """A code to keep against a forgotten password. Any earlier one stops working.

        `replaces` is the id of the one that the person knows of, or "" if they know of none.
        """
        self.confirm(account, password)
        earlier = _logins_of(account, "recovery")
        with self.database.write() as connection:
            lock_account(connection, account)
            present = connection.scalar(sa.select(logins.c.id).where(earlier))
            if present and replaces not in (None, present):
                raise Conflict("table.accounts.code_made_meanwhile")
            connection.execute(logins.delete().where(earlier))
            return self._add_code(connection, account, "recovery")

    def new_reset_code(self, account: Account) -> str:
        """A short-lived code, for the host or an e-mail to hand over. It checks nothing."""
        with self.database.write() as connection:  # anybody can ask, so it must undo nothing
            return self._add_code(connection, account, "reset")

    def _add_code(self, connection: sa.Connection, account: Account, kind: LoginKind) -> str:
        code = "-".join(new_id(5) for _ in range(5))
        self._add_login(connection, account, kind, _plain_code(code), "")
        return code

    def by_code(self, code: str) -> Account | None:
        secret = _plain_code(code)
        return self.by_secret("recovery", secret) or self.by_secret("reset", secret)

    def recover(self, code: str, new_password: str) -> Account:
        """Set a password by either kind of code. Every login, token and code stops working."""
        account, wrong = self.by_code(code), BadInput("table.accounts.wrong_code")
        if account is None:
            raise wrong
        hashed = self._hash(new_password)
        used = logins.delete().where(logins.c.secret_hash == digest(_plain_code(code)))
        with self.database.write() as connection:
            _set_password(connection, account, hashed)
            if not connection.execute(used).rowcount:  # somebody did a moment ago
                raise wrong
            connection.execute(logins.delete().where(logins.c.account_id == account.id))
        return account

    def set_language(self, account: Account, language: Language) -> None:
        with self.database.write() as connection:
            _update(connection, account, language=language)
