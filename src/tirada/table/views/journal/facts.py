"""An entry's facts, put into the words of a reader who may know them."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from tirada.engine.state.audience import Audience
from tirada.engine.state.facts import Booking, Card, CardDie, Fact, Line, Tone
from tirada.engine.state.meanings import Meaning, PartOfASum, Ruling, shared_meaning
from tirada.table.views.journal.gists import Told, gist_of
from tirada.table.views.journal.models import (
    BookingView,
    DieView,
    FactView,
    FinalVerdict,
    Gist,
    LineView,
    ModifierView,
    PageCard,
    RollView,
)
from tirada.table.views.scope import ViewScope
from tirada.text import Message, Value, Who
from tirada.text.messages import mentioned


def _quotes(value: Value, part: Value) -> bool:
    inner = value.values.values() if isinstance(value, Message) else ()
    return value == part or any(_quotes(each, part) for each in inner)


def _explains(before: Fact | None, booking: Booking) -> bool:
    """Whether a line has already named a booking's owner and given its reason."""
    if not isinstance(before, Line):
        return False
    return booking.account in mentioned(before.message) and _quotes(before.message, booking.reason)


class FactReader:
    def __init__(
        self,
        scope: ViewScope,
        *,
        revealed: bool,
        card: Callable[[str], PageCard | None] = lambda _: None,
    ) -> None:
        self._card = card
        self.scope = scope
        self.say = scope.voice.say
        self.revealed = revealed

    def read(self, facts: Iterable[Fact], *, gist: bool) -> tuple[list[FactView], Gist]:
        """The facts that this reader may know, and the one line that they come to."""
        told: list[Told] = []
        before = None
        for fact in filter(lambda each: self._sees(each.audience), facts):
            if isinstance(fact, Card):
                meaning = self._meaning(fact.title)
                roller = Who(fact.roller) if fact.roller else None
                told.append(Told(self._roll(fact, meaning), meaning, roller))
            elif isinstance(fact, Line):
                meaning = self._meaning(fact.message)
                settled = isinstance(meaning, Ruling) and self._settle(told, meaning)
                told.append(Told(self._line(fact), meaning, settled=settled))
            else:
                told.append(Told(self.booking(fact, explained=_explains(before, fact)), None))
            before = fact
        return [each.view for each in told], gist_of(told if gist else (), self.scope.voice)

    def _meaning(self, said: Value) -> Meaning | None:
        if not isinstance(said, Message):
            return None
        if said.key.startswith("engine."):
            return shared_meaning(said)
        return self.scope.campaign.game.meaning(said)

    def _settle(self, told: list[Told], ruling: Ruling) -> bool:
        """Give the roller's last card its final verdict. Nothing else changes one."""
        for place, each in reversed(list(enumerate(told))):
            if each.roller == ruling.roller and isinstance(card := each.view, RollView):
                failed = card.final and card.final.tone in ("bad", "awful")
                if failed or not ruling.saves:
                    final = self._final(ruling.verdict, ruling.tone)
                    told[place] = each._replace(view=card.model_copy(update={"final": final}))
                return True
        return False

    def _final(self, verdict: Message, tone: Tone) -> FinalVerdict:
        return FinalVerdict(outcome=verdict.code, text=self.say(verdict), tone=tone)

    def _sees(self, audience: Audience) -> bool:
        return self.revealed or self.scope.person.sees(audience)

    def _is_secret(self, audience: Audience) -> bool:
        return not (self.revealed or audience.everyone)

    def _line(self, line: Line) -> LineView:
        phrase, entry = self.scope.phrase(line.message), line.message.values.get("entry")
        page = line.message.values.get("page")
        card = self._card(page) if isinstance(page, str) else None
        return LineView(
            code=line.message.code,
            text=self.scope.voice("table.wiki.shown_titled", title=card.title)
            if card
            else phrase.text,
            page=card,
            rule=phrase.rule,
            style=line.style,
            secret=self._is_secret(line.audience),
            entry=entry if isinstance(entry, str) else None,
        )

    def booking(self, booking: Booking, *, explained: bool = False) -> BookingView:
        return BookingView(
            owner=self.say(Who(booking.account)),
            unit=self.say(booking.unit),
            amount=booking.amount,
            balance=booking.balance,
            reason=self.say(booking.reason),
            secret=self._is_secret(booking.audience),
            explained=explained,
        )

    def _roll(self, card: Card, meaning: Meaning | None) -> RollView:
        target = card.target if card.target and self._sees(card.target.audience) else None
        verdict = card.verdict if card.verdict and self._sees(card.verdict.audience) else None
        seen = [part.audience for part in (card, target, verdict) if part]
        return RollView(
            roller=self.say(Who(card.roller)) if card.roller else None,
            title=self.say(card.title),
            dice=[self._die(die) for die in card.dice],
            modifiers=[
                ModifierView(value=modifier.value, source=self.scope.phrase(modifier.source))
                for modifier in card.modifiers
            ],
            total=card.total,
            plus=self.say(meaning.rest) if isinstance(meaning, PartOfASum) else None,
            target=target.value if target else None,
            target_label=self.say(target.label) if target and target.label else None,
            margin=target.margin if target else None,
            outcome=verdict.message.code if verdict else None,
            verdict=self.say(verdict.message) if verdict else None,
            tone=verdict.tone if verdict else "neutral",
            final=self._final(verdict.message, verdict.tone) if verdict else None,
            secret=any(map(self._is_secret, seen)),
        )

    def _die(self, shown: CardDie) -> DieView:
        return DieView(
            sides=shown.die.sides,
            face=shown.die.face,
            counts=shown.die.face if shown.counts is None else shown.counts,
            added=shown.added,
            against=shown.against,
            fresh=shown.die.fresh,
            source=None if shown.source is None else self.scope.phrase(shown.source),
        )
