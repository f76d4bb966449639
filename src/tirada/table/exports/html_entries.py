"""The entries of an HTML export, which a template would take three times as long to fill.

Nothing here is escaped by itself: every text goes through `escape` or `to_html`.
"""

from base64 import b64encode
from collections.abc import Iterable
from functools import lru_cache

import markupsafe
from markupsafe import Markup

from tirada.errors import NotFound
from tirada.table.exports.story import Story, signed
from tirada.table.pictures.model import Picture
from tirada.table.pictures.uploads import MEDIA_TYPE
from tirada.table.views.journal.models import DieView, EntryView, FactView, RollView
from tirada.text.markup import to_html


@lru_cache(256)  # names and labels come again and again
def escape(text: str) -> str:
    return str(markupsafe.escape(text))


def _tags(marks: Iterable[str]) -> str:
    return "".join([f' <span class="tag">{escape(mark)}</span>' for mark in marks])


def _remarks(remarks: Iterable[str]) -> str:
    return f"<small>{escape(' · '.join(remarks))}</small>"


class EntryWriter:
    def __init__(self, story: Story) -> None:
        self._story = story
        self._embedded: set[tuple[str, bool]] = set()

    def entry(self, entry: EntryView) -> Markup:
        write = self._post if entry.kind == "post" else self._play
        return Markup(write(entry, self._story.name(entry), _tags(self._story.marks(entry))))

    def gallery(self, pictures: Iterable[Picture], name: str) -> Markup:
        return Markup("".join(self._picture(each, name) for each in pictures))

    def _post(self, post: EntryView, name: str, tags: str) -> str:
        story, speaker, notes = self._story, post.speaker, ""
        classes = (
            "post" + " narration" * post.narration + " whisper" * (post.recipients is not None)
        )
        portrait = self._portrait(speaker.portrait) if speaker and speaker.portrait else ""
        if post.notes:
            label = escape(story.voice("table.fields.notes"))
            prose = to_html(post.notes, story.within(post.in_notes))
            notes = f'<div class="notes"><b>{label}</b>{prose}</div>'
        return (
            f'<article class="{classes}">\n<header>{portrait}<div><h3>{escape(name)}</h3><p>'
            f'<time datetime="{post.at.isoformat(timespec="seconds")}">{story.when(post)}</time>'
            f"{tags}</p></div></header>\n"
            f'<div class="prose">{to_html(post.text, story.within(post.in_text))!s}</div>\n'
            f"{self.gallery(post.pictures, name) if post.pictures else ''}{notes}</article>\n"
        )

    def _play(self, play: EntryView, name: str, tags: str) -> str:
        marks = f'<p class="marks"><b>{escape(name)}</b>{tags}</p>' if name or tags else ""
        facts = "".join(map(self._fact, play.facts))
        return f'<div class="play{" undone" * play.undone}">\n{marks}{facts}</div>\n'

    def _fact(self, fact: FactView) -> str:
        story = self._story
        secret = _tags([story.voice("table.exports.secret")]) if fact.secret else ""
        if fact.fact == "roll":
            return self._roll(fact, secret)
        if fact.fact == "booking":
            return f'<p class="line aside">{escape(story.booking(fact))}{secret}</p>\n'
        return f'<p class="line {fact.style}">{escape(fact.text)}{secret}</p>\n'

    def _roll(self, roll: RollView, secret: str) -> str:
        roller = f"<b>{escape(roll.roller)}</b> " if roll.roller else ""
        parts = [self._die(die) for die in roll.dice]
        parts += [
            f"<li><b>{signed(each.value)}</b> {_remarks([each.source.text])}</li>\n"
            for each in roll.modifiers
        ]
        total = "" if roll.total is None else f'<b class="total">{roll.total}</b> '
        plus = f"{escape(roll.plus)} " if roll.plus else ""
        verdict = f' <b class="verdict">{escape(roll.final.text)}</b>' if roll.final else ""
        return (
            f'<div class="roll {roll.final.tone if roll.final else "neutral"}">'
            f"<p>{roller}{escape(roll.title)}{secret}</p>\n<ul>\n{''.join(parts)}</ul>\n"
            f"<p>{total}{plus}{_remarks(self._story.about_target(roll))}{verdict}</p></div>\n\n"
        )

    def _die(self, die: DieView) -> str:
        spare = "" if die.added else ' class="spare"'
        about = _remarks([f"d{die.sides}", *self._story.about_die(die)])
        return f'<li{spare}><b class="die d{die.sides}">{die.face}</b> {about}</li>\n'

    def _portrait(self, picture_id: str) -> str:
        address, key = self._embed(picture_id), f"p-{escape(picture_id)}"
        image = f'<image id="{key}" width="1" height="1" href="{address}"/>'
        shown = image if address else f'<use href="#{key}"/>'
        return f'<svg class="portrait" viewBox="0 0 1 1" aria-hidden="true">{shown}</svg>\n'

    def _picture(self, picture: Picture, name: str) -> str:
        address = self._embed(picture.id)
        still = self._embed(picture.id, preview=True) if picture.animated else ""
        source = still and f'<source media="(prefers-reduced-motion: reduce)" srcset="{still}">'
        words = escape(self._story.voice("web.scene.picture_by", name=name))
        image = f'<img class="on-{picture.backdrop}" src="{address}" alt="{words}">'
        return address and f"<picture>{source}{image}</picture>"

    def _embed(self, picture_id: str, preview: bool = False) -> str:
        """A picture as an address, the first time only: a portrait is then used by reference."""
        if (picture_id, preview) in self._embedded:
            return ""
        self._embedded.add((picture_id, preview))
        try:
            data = self._story.reader.journal.picture(picture_id, preview=preview)
        except NotFound:  # taken away while the export was being written
            return ""
        return f"data:{MEDIA_TYPE};base64,{b64encode(data).decode()}"
