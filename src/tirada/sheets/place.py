"""Where in a sheet the reader is, which is what tells "Pistola" the specialty from the weapon."""

from dataclasses import dataclass, field

from tirada.engine.sheets.vocabulary import Name, Topic

SKILLS = (Topic.SKILL, Topic.SPECIALTY)
LISTS = (*SKILLS, Topic.TRAIT, Topic.POWER)
RATED = (Topic.ATTRIBUTE, Topic.FIGURE, *LISTS)


@dataclass
class Place:
    topic: Topic | None = None  # of the last heading, or of the last name if that came later
    under: str = ""  # the heading's id, while its topic lasts
    skill_margin: str | None = None  # of the last general skill, if it began its row
    seen: set[tuple[Topic, str | None]] = field(default_factory=set)
    guesses: int = 0

    def enter(self, topic: Topic | None, under: str = "") -> None:
        self.topic, self.under = topic, under

    def meet(self, topic: Topic, name_id: str | None) -> None:
        self.seen.add((topic, name_id))
        topic = Topic.SKILL if topic is Topic.SPECIALTY and self.topic is not topic else topic
        if topic is not self.topic:
            self.enter(topic)

    def is_headed(self, *topics: Topic) -> bool:
        return bool(self.under) and self.topic in topics

    def is_home_of(self, name: Name) -> bool:
        return self.topic is name.topic or (name.topic in SKILLS and self.topic in SKILLS)

    def has_met(self, name: Name) -> bool:
        return (name.topic, name.id) in self.seen
