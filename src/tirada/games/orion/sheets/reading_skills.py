"""Reading a sheet's skills."""

from collections.abc import Sequence

from tirada.engine.sheets.found import Account, Found
from tirada.games.orion.advancement.experience import SKILL_POINTS
from tirada.games.orion.rules.rulebook import Rulebook
from tirada.games.orion.sheets.sheet import Skill
from tirada.text.names import fold

_SCORES = range(-999, 1000)
# More skills than this with no level are a blank form's list, not the character's.
_MOST_WITHOUT_LEVEL = 12


def score_of(item: Found, account: Account) -> int | None:
    """The first number alone: the others are a sum with an attribute, or armour's toll."""
    first = item.ratings[0] if item.ratings else None
    if first is None or first.dice or first.signed not in _SCORES:
        account.give_up(item)
        return None
    if first.doubtful or any(not each.dice and each.after != "/" for each in item.ratings[1:]):
        account.assume(item, item.name, first.signed)
    return first.signed


def read_skills(book: Rulebook, found: Sequence[Found], account: Account) -> list[Skill]:
    is_blank_form = sum(not item.ratings for item in found) > _MOST_WITHOUT_LEVEL
    skills: dict[tuple[str, str], Skill] = {}
    # "Pelea" among the race's skills and "Pelea 2" further down are one skill, at 2.
    levelled = {_skill(book, item).identity(book) for item in found if item.ratings}
    twice: list[tuple[Found, Skill]] = []
    for item in found:
        skill = _skill(book, item)
        identity, label = skill.identity(book), skill.label(book)
        if not skill.subject:
            account.keep_remark(item)
        level = score_of(item, account) if item.ratings else 0 if is_blank_form else 1
        if not item.ratings and identity in levelled:
            account.read(item, label)
        elif identity in skills and not item.ratings:
            skills[identity].level += 1  # picked once for the race and again for the profession
            account.assume(item, label, skills[identity].level)
            account.read(item, label, skills[identity].level)
        elif level is not None and account.read_once(identity, item, label, level) and level:
            skill.level = level
            skills[identity] = skill
        elif level == 1 and identity in skills:
            twice.append((item, skills[identity]))
    # "Pelea 1" on two lists may be two picks or one said twice: the points left tell which.
    for item, skill in twice:
        skill.level += sum(each.level for each in skills.values()) < SKILL_POINTS
        account.assume(item, skill.label(book), skill.level)
    if not is_blank_form:
        _doubt_bare_names(book, found, skills, account)
    return list(skills.values())


def _doubt_bare_names(
    book: Rulebook, found: Sequence[Found], skills: dict[tuple[str, str], Skill], account: Account
) -> None:
    """A skill that is only named has the first level, which is sure if the points add up."""
    if sum(skill.level for skill in skills.values()) != SKILL_POINTS:
        for item in found:
            if not item.ratings and (skill := skills.get(_skill(book, item).identity(book))):
                account.assume(item, skill.label(book), skill.level)


def _skill(book: Rulebook, item: Found) -> Skill:
    row = book.skills.get(item.id) or book.skills.match(item.name)
    subject = item.remark if row is None or row.takes_subject else ""
    if fold(subject) in ("raza", "racial", "profesion", "libre", "race", "profession"):
        subject = ""
    known = book.subjects.match(subject)
    return Skill(skill=row.id if row else item.name, subject=known.name.es if known else subject)
