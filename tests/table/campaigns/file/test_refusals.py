"""A file that is damaged, too large, inconsistent or newer is refused whole."""

import gzip
from base64 import urlsafe_b64encode
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image

from tests.support.campaign_files import file_of, loaded, records_of
from tests.support.stored import a_picture, everything
from tirada.errors import Error
from tirada.table.campaigns.file import limits, lines, unpacking

pytestmark = pytest.mark.sqlite  # a file is judged before any server's database is touched

FILE = (Path(__file__).parents[3] / "fixtures/campaign_files/galactica-1.tirada").read_bytes()


@pytest.fixture
def refusal(club):
    account = club.account("loader")

    def refusal(file):
        before = everything(club.database)
        with pytest.raises(Error) as caught:
            loaded(club, file, account)
        assert everything(club.database) == before
        assert caught.value.explain("es") != caught.value.explain("en")
        return caught.value

    return refusal


def find(records, kind):
    """The first record of a kind; or the first document, if the kind starts with "doc "."""
    if kind.startswith("doc "):
        return next(r for r in records if r.get("content", {}).get("kind") == kind[4:])
    return next(record for record in records if record.get("record") == kind)


def changed(kind, path, value):
    records = records_of(FILE)
    place = record = find(records, kind) if kind else records[0]
    *parents, last = (int(part) if part.isdecimal() else part for part in path.split("."))
    for parent in parents:
        place = place[parent]
    place[last] = value
    return file_of(records), records.index(record) + 1


def huge_picture():
    written = BytesIO()
    Image.new("L", (2401, 1)).save(written, "WEBP")
    return urlsafe_b64encode(written.getvalue()).decode()


@pytest.mark.parametrize("file", [b"", b"Dear diary", a_picture(), gzip.compress(b"{}\n", mtime=0)])
def test_something_else_is_not_a_campaign_file(refusal, file):
    assert refusal(file).code == "not_a_campaign_file"


def test_a_file_that_lost_something_on_the_way_is_damaged(refusal):
    records = records_of(FILE)
    without_a_note = [each for each in records if each is not find(records, "note")]
    wrong_checksum = FILE[:-8] + bytes([FILE[-8] ^ 1]) + FILE[-7:]
    for file in (FILE[:-300], wrong_checksum, file_of(records[:-1]), file_of(without_a_note)):
        assert refusal(file).code == "damaged_file"


@pytest.mark.parametrize(
    ("kind", "path"), [("", "version"), ("document", "content.version"), ("play", "facts_version")]
)
def test_a_newer_file_asks_for_an_upgrade(refusal, kind, path):
    assert refusal(changed(kind, path, 99)[0]).code == "newer_file"


@pytest.mark.parametrize(
    ("module", "limit", "code"),
    [
        (lines, "LARGEST_UNPACKED_MB", "too_large_unpacked"),
        (lines, "LARGEST_RECORD_MB", "record_too_large"),
        (limits, "LARGEST_PRESENT_MB", "sheets_too_large"),
    ],
)
def test_a_file_is_measured_as_it_unpacks(refusal, monkeypatch, module, limit, code):
    monkeypatch.setattr(module, limit, 1)
    records = records_of(FILE)
    padding = " " * (2**20 + 1 if code == "record_too_large" else 2**17)
    text = gzip.decompress(FILE).decode().split("\n", 1)
    small = gzip.compress(f"{text[0]}\n{text[1].replace(chr(10), padding + chr(10), 12)}".encode())
    assert len(records) > 12 and len(small) < 2**17
    assert refusal(small).code == code


def test_a_file_has_a_limit_on_each_kind_of_record(refusal, monkeypatch):
    monkeypatch.setitem(limits.PARTS, "entry", 2)
    monkeypatch.delattr(unpacking.Unpacking, "take")
    assert "more than 2 posts and rolls" in refusal(FILE).explain()


def test_a_file_that_would_not_fit_is_refused_before_any_of_it_is_stored(
    club, refusal, monkeypatch
):
    club.table.quota_mb = 2
    records = records_of(FILE)
    post = find(records, "post")
    records.insert(at := records.index(post), post | {"text": "a " * 25_000})
    records[at:at] = [records[at]] * 50
    monkeypatch.delattr(unpacking.Unpacking, "take")
    assert refusal(file_of(records)).code == "quota_full"


@pytest.mark.parametrize(
    ("kind", "path", "value", "field"),
    [
        ("campaign", "game", "chess", "game"),
        ("campaign", "house_rules.preset", "wild", "house_rules"),
        ("campaign", "password", "x", "campaign.password"),
        ("scene", "id", "../x", "scene.id"),
        ("scene", "purpose", "story", "purpose"),
        ("seat", "role", "player", "role"),
        ("seat", "read_up_to", {"nowhere": 1}, "read_up_to"),
        ("document", "content.kind", "dragon", "kind"),
        ("document", "content.body.id", "other", "id"),
        ("doc character", "content.body.stage", "dead", "stage"),
        ("doc task", "content.body.prompts.0.question.text.key", "no.such", "message"),
        ("character", "seat", "nobody", "seat"),
        ("post", "scene", "nowhere", "scene"),
        ("post", "character", "nobody", "character"),
        ("post", "recipients", ["%"], "post.recipients.0"),
        ("post", "at", "9999-12-31T23:59:59Z", "post.at"),
        ("post", "place", 2**31, "post.place"),
        ("note", "facts.0.message.key", "table.notes.no_such_sentence", "message"),
        ("note", "facts.0.message.key", "../catalogues/common.director", "message"),
        ("note", "facts.0.message.values", {}, "message"),
        ("note", "facts.0.audience", {"keys": ["a b"]}, "audience"),
        ("picture", "webp", urlsafe_b64encode(a_picture()).decode(), "webp"),
        ("picture", "webp", huge_picture(), "webp"),
        ("picture", "id", "unasked", "id"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_record_is_named_by_its_line_and_field(refusal, kind, path, value, field):
    file, line = changed(kind, path, value)
    message = refusal(file).message
    assert (message.code, message.values) == ("bad_record", {"line": line, "field": field})


@pytest.mark.parametrize(
    ("kind", "path", "value"),
    [
        ("campaign", "saved_by", "nobody"),
        ("doc fight", "content.body.scene", "nowhere"),
        ("doc fight", "content.body.fighters.0.actor", "nobody"),
        ("doc task", "content.body.agenda.0.step", "dance"),
        ("doc orders", "content.body.orders.defense", "dance"),
        ("character", "portrait", "missing"),
        ("post", "place", find(records_of(FILE), "note")["place"]),
        ("note", "id", find(records_of(FILE), "post")["id"]),
    ],
)
def test_records_must_fit_together(refusal, kind, path, value):
    assert refusal(changed(kind, path, value)[0]).code in ("inconsistent_file", "bad_record")


def test_a_prompt_that_could_not_be_answered_is_refused(refusal):
    file, _ = changed("doc task", "content.body.prompts.0.question.default", "dance")
    assert refusal(file).code == "unplayable_file"
