"""Skills, traits and weapons of the player's own, which only their shape gives away."""

from tirada.engine.sheets.vocabulary import Name, Topic
from tirada.sheets.place import LISTS, SKILLS
from tirada.sheets.scanning.setting import Setting
from tirada.sheets.scanning.values import SIGNED
from tirada.sheets.syntax import words
from tirada.sheets.syntax.tokens import BREAK, QUOTED, STOP

_LONGEST_UNKNOWN = 5  # words
_LONGEST_SPECIALTY = 8
_HIGHEST_LEVEL = 9


def unlisted(topic: Topic) -> Name:
    """Stands for a name that the vocabulary lacks."""
    return Name(topic, "", ())


def topic_of(at: Setting) -> Topic | None:
    """What kind of thing an entry is, if it has the shape of one that the rules don't list."""
    entry, topic = at.entry, at.place.topic
    keys = entry.keys
    is_specialty = _is_shaped_like_a_specialty(at)
    describes = keys[0] in words.DESCRIBING | words.TALLY or keys[-1] in words.SMALL
    if describes and not (is_specialty and keys[0] in words.ALSO_NOUNS):
        return None
    if len(keys) > (_LONGEST_SPECIALTY if is_specialty else _LONGEST_UNKNOWN):
        return None
    if at.is_weapon:
        return Topic.GEAR if at.first or (at.begins_item and entry.lead) else None
    if not (at.first or at.begins_item or (topic in SKILLS and at.is_rated)):
        return None
    if (topic is Topic.TRAIT and _is_sentence(at)) or _is_aside_about_a_skill(at):
        return None
    if topic not in LISTS or at.runs_on or (entry.trail == "+" and at.following):
        return None
    if topic is Topic.POWER:  # an unknown word is never one, unless it is quoted as a name
        return topic if keys == (QUOTED,) else None
    if at.lexicon.in_dice:
        has_die = any(r.dice == 1 and r.after != "+" for r in entry.ratings)
        is_signed = topic is Topic.TRAIT and SIGNED.search(at.text, entry.start, entry.end)
        return topic if has_die or is_specialty or is_signed else None
    if entry.ratings:
        return topic if entry.ratings[0].size <= _HIGHEST_LEVEL and not entry.has_die else None
    looks_like_title = at.alone and (at.stressed or at.introduces)
    listed = at.place.is_headed(topic) and not looks_like_title and STOP not in entry.lead
    listed = listed and not (at.first and STOP in entry.trail)
    describes = at.following is not None and at.introduces
    return topic if listed and len(keys) <= 3 and not describes else None


def _is_shaped_like_a_specialty(at: Setting) -> bool:
    """It is set under a skill, and ends in a high value."""
    entry, least = at.entry, at.lexicon.specialty_from
    if not least or at.place.topic not in SKILLS or entry.keys[-1] in words.SMALL:
        return False
    is_high = len(entry.ratings) == 1 and entry.ratings[0].size >= least
    ends = at.following is None or at.following.stands_apart
    is_short = len(entry.keys) in (2, 3) and entry.has_die
    return is_high and ends and (at.nested or is_short) and not at.is_weapon


def _is_aside_about_a_skill(at: Setting) -> bool:
    """Too low for a specialty, and no name: "Medicina d4 (quiero subirla a d6)"."""
    is_low = any(die.size < at.lexicon.specialty_from for die in at.entry.dice[:1])
    return at.nested and not at.first and is_low and at.text[at.entry.start].islower()


def _is_sentence(at: Setting) -> bool:
    entry, following = at.entry, at.following
    goes_on = following is not None and BREAK in following.lead and not following.ratings
    return len(entry.words) > 2 and (goes_on or (len(entry.words) > 3 and STOP in entry.trail))
