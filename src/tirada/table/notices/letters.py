"""The words of each notice, from its recipient's own `CampaignReader`.

Others may read a Discord channel or a locked screen. So a notice names the campaign and the
reader's own characters, and never a scene, a PNJ or anything that was written or rolled.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import timedelta

from babel.dates import format_timedelta

from tirada.table.accounts.people import RESET_HOURS
from tirada.table.campaigns.lobby import News
from tirada.table.notices.errands import Errand, errand_about
from tirada.table.notices.markup import LONGEST_LIFETIME, Letter, Paragraph
from tirada.table.views.models import WaitView
from tirada.table.views.reader import CampaignReader
from tirada.text import Voice

MOST_WAITS_NAMED = 5


@dataclass
class Call:
    """Why somebody is wanted in one campaign."""

    reader: CampaignReader
    awaited: bool = False
    posts: dict[str, str] = field(default_factory=dict)  # whisper, mention or page, by entry
    errands: dict[str, Errand] = field(default_factory=dict)  # by member or character

    def add_errand(self, subject: str) -> None:
        if errand := errand_about(self.reader, subject):
            self.errands[subject] = errand

    def add(self, topic: str, entry_id: str | None) -> None:
        if entry_id is None:
            self.awaited = True
        elif self.reader.journal.entry(entry_id).card:
            self.posts[entry_id] = "page"
        elif self.posts.get(entry_id) != "whisper":  # one that is both counts once
            self.posts[entry_id] = topic


@dataclass(frozen=True)
class Writer:
    voice: Voice
    site: str
    now: float

    def summons(self, calls: Sequence[Call], *, urgent: bool) -> Letter:
        """All that waits for the reader in these campaigns."""
        key = "notices.letters.deadline_subject" if urgent else "notices.letters.turn_subject"
        awaited = [call for call in calls if call.awaited]
        if not awaited:
            has_errands = any(call.errands for call in calls)
            key = f"notices.letters.{'errands' if has_errands else 'posts'}_subject"
        named = awaited or calls
        subject = self.voice(key, count=len(named), title=named[0].reader.heading.title)
        return replace(
            self._letter(subject, [self._reasons(call) for call in calls]),
            about=" ".join(sorted(f"{call.reader.heading.id}:{call.awaited}" for call in calls)),
            lifetime=min(LONGEST_LIFETIME, max(map(self._lifetime, calls))),
            urgent=urgent,
        )

    def _lifetime(self, call: Call) -> timedelta:
        """A wait is no news once its deadline has passed."""
        waits = [] if call.posts or call.errands else call.reader.fights.waiting_for_me
        return max(map(self._time_left, waits), default=timedelta.max)

    def _reasons(self, call: Call) -> Paragraph:
        reader = call.reader
        waits = sorted(reader.fights.waiting_for_me if call.awaited else [], key=self._time_left)
        own = {actor.id for actor in reader.actors.cast if actor.mine and not actor.npc}
        duties = dict.fromkeys(self._duty(wait, named=wait.actor in own) for wait in waits)
        counts = Counter(call.posts.values())
        posts = [self.voice(f"notices.letters.{topic}s", count=n) for topic, n in counts.items()]
        errands = Counter(call.errands.values())
        steps = [self.voice(f"notices.letters.{kind}", count=n) for kind, n in errands.items()]
        scene = waits[0].scene if waits else None
        if call.posts and not waits:
            scene = reader.journal.entry(next(iter(call.posts))).scene
        place = f"/s/{scene}#end" if scene else ""
        return Paragraph(
            [reader.heading.title, *list(duties)[:MOST_WAITS_NAMED], *posts, *steps],
            f"{self.site}/c/{reader.heading.id}{place}",
        )

    def _time_left(self, wait: WaitView) -> timedelta:
        if wait.due_at is None:
            return timedelta.max
        return timedelta(minutes=max(1, round((wait.due_at.timestamp() - self.now) / 60)))

    def _duty(self, wait: WaitView, *, named: bool) -> str:
        if not named:
            return self.voice("notices.letters.duty_director")
        duty = self.voice(f"notices.letters.duty_{wait.kind}", name=wait.name)
        if wait.due_at is None:
            return duty
        left = format_timedelta(self._time_left(wait), threshold=2, locale=self.voice.language)
        return self.voice("notices.letters.with_deadline", duty=duty, left=left)

    def digest(self, news: Sequence[News]) -> Letter | None:
        """None if there is nothing to tell."""
        paragraphs = [
            Paragraph([each.campaign.title, *lines], self._place_of(each))
            for each in news
            if not each.campaign.demo and (lines := self._tally(each))
        ]
        subject = self.voice("notices.letters.digest_subject")
        letter = replace(self._letter(subject, paragraphs), about="digest", lifetime=timedelta(1))
        return letter if paragraphs else None

    def _place_of(self, news: News) -> str:
        scene = f"/s/{news.unread[-1].id}#end" if news.unread else ""
        return f"{self.site}/c/{news.campaign.id}{scene}"

    def _tally(self, news: News) -> list[str]:
        counts = {
            "notices.letters.waiting": len(news.waiting),
            "notices.letters.unread": sum(scene.unread or 0 for scene in news.unread),
            "notices.letters.applicants": news.applicants,
            "notices.letters.sheets": news.sheets,
        }
        return [self.voice(key, count=count) for key, count in counts.items() if count]

    def test(self) -> Letter:
        body = Paragraph([self.voice("notices.letters.test")], f"{self.site}/news")
        letter = self._letter(self.voice("notices.letters.test_subject"), [body])
        return replace(letter, about="test", lifetime=timedelta(minutes=10), urgent=True)

    def confirmation(self, code: str) -> Letter:
        """It may reach a stranger, so it has no word that a user chose."""
        asking = [self.voice("notices.letters.confirm"), code]
        return Letter(
            self.voice("notices.letters.confirm_subject"),
            [Paragraph(asking, f"{self.site}/account/notices"), self._not_you()],
        )

    def recovery(self, name: str, code: str) -> Letter:
        offer = self.voice("notices.letters.recovery", name=name, hours=RESET_HOURS)
        return Letter(
            self.voice("notices.letters.recovery_subject"),
            [Paragraph([offer], f"{self.site}/recover?code={code}"), self._not_you()],
        )

    def _not_you(self) -> Paragraph:
        return Paragraph([self.voice("notices.letters.not_you")])

    def _letter(self, subject: str, paragraphs: list[Paragraph]) -> Letter:
        rest = Paragraph([self.voice("notices.letters.rest")], f"{self.site}/news")
        footer = Paragraph([self.voice("notices.letters.footer")], f"{self.site}/account/notices")
        return Letter(subject, paragraphs, rest, footer)
