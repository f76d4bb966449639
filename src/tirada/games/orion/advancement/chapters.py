"""Closing a chapter, and spending the experience that it brings."""

from typing import Annotated, Any, Literal

from pydantic import Field

from tirada.engine.actions.commands import ActorCommand, Command, Label, Pick
from tirada.engine.actions.play import Play
from tirada.engine.state.audience import EVERYONE
from tirada.errors import BadInput
from tirada.games.orion.advancement import experience
from tirada.games.orion.health import wounds
from tirada.games.orion.play.character import Character, character
from tirada.games.orion.play.picks import PlayerCharacterId
from tirada.games.orion.rolls.options import SkillName
from tirada.games.orion.rules.rulebook import Amount, Attribute, Power, Rulebook
from tirada.games.orion.sheets import derived
from tirada.games.orion.sheets.creation import MOST_GOALS
from tirada.games.orion.sheets.sheet import MOST_SCORE, MOST_TALLY, Skill, read_skill
from tirada.text import Value, msg


def _add_experience(play: Play[Any], owner: Character, amount: int, reason: Value) -> None:
    before = owner.sheet.experience
    after = owner.sheet.experience = min(max(before + amount, 0), MOST_TALLY)
    play.record(owner, msg("orion.terms.experience"), after - before, after, reason)


class CloseChapter(Command, labels="orion"):
    """Award experience to every PJ, or to those named, and give all PJs their Puntos Héroe back."""

    kind: Literal["close_chapter"] = "close_chapter"
    experience: Amount = 2
    subjects: Annotated[list[PlayerCharacterId], Field(max_length=100)] = []

    def check(self, play: Play[Any]) -> None:
        for each in self.subjects:
            character(play, each)
        if self.experience not in experience.CHAPTER_AWARD:
            play.forbid("orion.errors.unusual_award")

    def run(self, play: Play[Any]) -> None:
        chapter, full = play.clock.chapter, play.book.settings.hero_points
        reason = msg("orion.lines.chapter_ends", chapter=chapter)
        play.clock.chapter += 1
        play.tell(reason, EVERYONE, "heading")
        for each in play.active(Character):
            playing = not each.npc and each.fate != "dead"
            if each.id in self.subjects or (playing and not self.subjects):
                _add_experience(play, each, self.experience, reason)
            if playing and (change := full - each.hero_points(play.book)):
                each.sheet.hero_points = full
                play.record(each, msg("orion.terms.hero_points"), change, full, reason)


class _Improvement(ActorCommand, labels="orion"):
    def check_step(self, play: Play[Any], what: Value, new: int, top: int, cost: int) -> None:
        owner = character(play, self.actor)
        if new > MOST_SCORE:
            raise BadInput("orion.errors.at_the_top", what=what, top=top)
        if owner.fate == "dead":  # the unconscious may, since a chapter often ends on a fight
            play.forbid("engine.errors.is_out", actor=owner.who)
        if play.fight_of(owner.id):
            play.forbid("orion.errors.not_in_a_fight", actor=owner.who)
        if new > top:
            play.forbid("orion.errors.at_the_top", what=what, top=top)
        if cost > (held := owner.sheet.experience):
            play.forbid("orion.errors.lacks_experience", what=what, new=new, cost=cost, held=held)

    def pay(self, play: Play[Any], what: Value, new: int, cost: int) -> None:
        owner = character(play, self.actor)
        play.tell(msg("orion.lines.improves", actor=owner.who, what=what, new=new), owner.knowers)
        owner.sheet.experience_spent = min(owner.sheet.experience_spent + cost, MOST_TALLY)
        _add_experience(play, owner, -cost, msg("orion.terms.raised_to", what=what, new=new))


class RaiseSkill(_Improvement):
    """Buy a skill's next level, for twice that level. Conocimiento and Oficio take a topic."""

    kind: Literal["raise_skill"] = "raise_skill"
    skill: Annotated[SkillName, Field(min_length=1)]
    topic: Annotated[str, Field(max_length=80)] = ""

    def _next_level(self, play: Play[Any]) -> Skill:
        skill = read_skill(play.book, self.skill)
        skill.subject = self.topic or skill.subject
        skill.level = max(character(play, self.actor).sheet.level(play.book, skill), 0) + 1
        return skill

    def check(self, play: Play[Any]) -> None:
        skill = self._next_level(play)
        row, label = play.book.skills.recall(skill.skill), skill.label(play.book)
        if skill.level == 1:
            if row is None or row.removed or (skill.subject and not row.takes_subject):
                play.forbid("orion.errors.new_skill", skill=label)
            elif row.takes_subject and not skill.subject:
                raise BadInput("orion.errors.needs_subject", skill=label)
        cost = experience.level_cost(skill.level)
        self.check_step(play, label, skill.level, experience.TOP_LEVEL, cost)

    def run(self, play: Play[Any]) -> None:
        sheet, skill = character(play, self.actor).sheet, self._next_level(play)
        if own := sheet.learnt(play.book, skill):
            own.level = skill.level
        else:
            sheet.skills.append(skill)
        self.pay(play, skill.label(play.book), skill.level, experience.level_cost(skill.level))


class RaiseAttribute(_Improvement):
    """Buy an attribute's next point, for six times the new value. Damage already taken stays."""

    kind: Literal["raise_attribute"] = "raise_attribute"
    attribute: Attribute

    def _new_score(self, play: Play[Any]) -> int:
        return max(character(play, self.actor).sheet.score(self.attribute), 0) + 1

    def check(self, play: Play[Any]) -> None:
        race = play.book.races.recall(character(play, self.actor).sheet.race)
        if self.attribute == "psychic" and race and not race.psychic:
            play.forbid("orion.errors.no_psychics", race=race.term)
        name, new = play.book.attributes.name_of(self.attribute), self._new_score(play)
        self.check_step(play, name, new, experience.TOP_SCORE, experience.score_cost(new))

    def run(self, play: Play[Any]) -> None:
        owner, new = character(play, self.actor), self._new_score(play)
        setattr(owner.sheet, self.attribute, new)
        name = play.book.attributes.name_of(self.attribute)
        self.pay(play, name, new, experience.score_cost(new))
        if self.attribute == "strong":
            wounds.wake_if_healed(play, owner)


class LearnPower(ActorCommand, labels="orion"):
    """Choose the power that a point of Psíquico brings."""

    kind: Literal["learn_power"] = "learn_power"
    power: Annotated[str, Pick("powers"), Field(max_length=200)]

    def _power(self, book: Rulebook) -> Power:
        return book.powers.find(self.power, msg("orion.tables.powers"))

    def check(self, play: Play[Any]) -> None:
        owner, power = character(play, self.actor), self._power(play.book)
        if power in derived.powers(play.book, owner.sheet):
            raise BadInput("orion.errors.has_power", actor=owner.who, power=power.term)
        if len(owner.sheet.powers) >= owner.sheet.psychic:
            play.forbid("orion.errors.no_room_for_power", actor=owner.who)

    def run(self, play: Play[Any]) -> None:
        owner, power = character(play, self.actor), self._power(play.book)
        owner.sheet.powers.append(power.id)
        play.tell(msg("orion.lines.learns", actor=owner.who, power=power.term), owner.knowers)


class SetGoals(ActorCommand, labels="orion"):
    """Write a character's goals, three at most."""

    kind: Literal["set_goals"] = "set_goals"
    goals: Annotated[list[Label], Field(max_length=MOST_GOALS)] = []

    def run(self, play: Play[Any]) -> None:
        owner = character(play, self.actor)
        owner.sheet.goals = [goal for goal in self.goals if goal]
        play.tell(msg("orion.lines.goals_set", actor=owner.who), owner.knowers, "aside")
