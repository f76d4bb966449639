"""A table's house rules: reading them, and changing them with a review before anything applies."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from fastapi import APIRouter, Response
from starlette.datastructures import FormData, UploadFile

from tirada.engine.house_rules import LARGEST_FILE, labels
from tirada.engine.house_rules.reading import decode
from tirada.engine.validation import validated
from tirada.errors import Conflict, Error, NotFound
from tirada.table.commands.house_rules import ChangeRules
from tirada.table.house_rules import RulesChange
from tirada.table.picture import Picture
from tirada.table.picture.rules import RulesPreview
from tirada.web.downloads import download
from tirada.web.rule_forms import RowForm, SettingsForm
from tirada.web.visit import Visit, Visiting

router = APIRouter(prefix="/c/{campaign}/house-rules")

REVIEW_RATE = "120 per minute"
_NOT_TYPED = ("csrf", "key", "step", "version", "upload")


@dataclass
class Edit:
    """A form, its review, and applying it. Until then, the pages carry all that was typed."""

    visit: Visit
    picture: Picture
    template: str
    values: FormData
    context: dict[str, Any] = field(default_factory=dict)

    def form(self, preview: RulesPreview | None = None, error: Error | None = None) -> Response:
        faults = preview.faults if preview else []
        version = self.visit.text("version") or self.picture.rules.version
        return self._page(self.template, error, 422 if faults else None, version, faults=faults)

    def answer(self, **fields: Any) -> Response:
        visit, step = self.visit, self.visit.text("step")
        if (
            visit.request.method == "GET"
            or step == "edit"
            or "redraw" in visit.request.query_params
        ):
            return self.form()
        try:
            visit.rates.spend(REVIEW_RATE, "rules", visit.me.id)
            change = validated(RulesChange, fields)
            if step == "apply":
                return self._apply(change)
            return self._review(change)
        except Error as error:
            return self.form(error=error)

    def _apply(self, change: RulesChange) -> Response:
        campaign = self.picture.heading.id
        command = validated(ChangeRules, dict(change) | {"version": self.visit.text("version")})
        try:
            self.visit.do(campaign, command)
        except Conflict:
            self.picture = self.visit.picture(campaign)
            return self._review(change)
        return self.visit.go(f"/c/{campaign}/house-rules")

    def _review(self, change: RulesChange) -> Response:
        preview = self.picture.rules.preview(change)
        if preview.faults:
            return self.form(preview)
        stale = self.visit.text("version") != preview.version
        error = Conflict("table.errors.rules_changed_meanwhile") if stale else None
        typed = [(name, v) for name, v in self.values.multi_items() if name not in _NOT_TYPED]
        return self._page("review", error, None, preview.version, preview=preview, typed=typed)

    def _page(
        self, template: str, error: Error | None, status: int | None, version: str, **context: Any
    ) -> Response:
        return self.visit.page(
            f"house/{template}.html",
            self.picture,
            status,
            error=error,
            version=version,
            values=self.values,
            labels=labels,
            **self.context | context,
        )


def _directing(visit: Visit, campaign: str) -> Picture:
    picture = visit.picture(campaign)
    picture.require_director()
    return picture


@router.get("")
def house_rules(visit: Visiting, campaign: str) -> Response:
    return visit.page("house/index.html", visit.picture(campaign), labels=labels)


@router.get("/rules.toml")
def rules_file(visit: Visiting, campaign: str) -> Response:
    picture = visit.picture(campaign)
    return download(picture.rules.file(), picture.heading.title, "toml", "application/toml")


@router.api_route("/file", methods=["GET", "POST"])
def whole_file(visit: Visiting, campaign: str) -> Response:
    picture = _directing(visit, campaign)
    text = visit.text("file") if visit.form else picture.rules.file()
    edit, upload = Edit(visit, picture, "file", FormData(file=text)), visit.form.get("upload")
    if isinstance(upload, UploadFile) and upload.filename:
        try:
            text = decode(upload.file.read(LARGEST_FILE + 1))
        except Error as error:
            return edit.form(error=error)
        edit.values = FormData(file=text)
    return edit.answer(file=text)


@router.api_route("/preset", methods=["GET", "POST"])
def preset(visit: Visiting, campaign: str) -> Response:
    picture = _directing(visit, campaign)
    book = picture.book
    chosen = visit.text("preset") or book.house.preset
    edit = Edit(visit, picture, "preset", FormData(preset=chosen))
    return edit.answer(preset=chosen, settings=dict.fromkeys(book.house.settings))


@router.api_route("/settings", methods=["GET", "POST"])
def settings(visit: Visiting, campaign: str) -> Response:
    picture = _directing(visit, campaign)
    form = SettingsForm(picture.book, picture.voice)
    edit = Edit(visit, picture, "settings", visit.form or form.start(), {"form": form})
    return edit.answer(settings=form.settings(edit.values))


@router.api_route("/{table}", methods=["GET", "POST"])
def new_row(visit: Visiting, campaign: str, table: str) -> Response:
    return _row(visit, campaign, table, None)


@router.api_route("/{table}/{row}", methods=["GET", "POST"])
def row(visit: Visiting, campaign: str, table: str, row: str) -> Response:
    return _row(visit, campaign, table, row)


def _row(visit: Visit, campaign: str, table: str, row_id: str | None) -> Response:
    picture = _directing(visit, campaign)
    book = picture.book
    if table not in book.table_names() or (row_id and row_id not in book.table(table)):
        raise NotFound("web.rules.no_such_rule")
    form = RowForm(book, picture.voice, table, row_id)
    edit = Edit(visit, picture, "row", visit.form or form.start(), {"form": form})
    return edit.answer(rows={table: form.rows(edit.values, visit.text("action"))})
