"""The words to look for on an Orión sheet, besides those that every game shares."""

from tirada.engine.sheets.figures import EXPERIENCE
from tirada.engine.sheets.vocabulary import Name, Topic, Vocabulary, names
from tirada.games.orion.rules.rulebook import Rulebook

_SHORTHAND = {"strong": ("F", "Fte"), "smart": ("L", "Lst", "Sma"), "quick": ("R", "Rpd", "Qui")}

_LABELS = (
    *names(
        Topic.FIELD,
        race="raza, especie, race, species",
        profession="profesión, ocupación, clase, oficio, carrera, profession, occupation, class,"
        " career, job",
        post="puesto, puesto en la nave, puesto a bordo, post, ship post, crew post",
    ),
    *names(Topic.NOTE, detail="nivel, level, rango, rank, nave, ship, iniciativa, initiative"),
    *EXPERIENCE,
    *names(
        Topic.FIGURE,
        life="salud, vida, puntos de vida, ptos de vida, pts de vida, puntos de salud, pv, pvs,"
        " pdv, salud máxima, vida máxima, health, life, life points, hit points, hp",
        life_left="salud actual, vida actual, puntos de vida actuales, pv actuales,"
        " current health, current life",
        defense="defensa, def, defensa total, defense, defence",
        move="movimiento, mov, move, movement",
        damage="daño, daño recibido, daño sufrido, heridas, damage, damage taken, wounds",
        hero_points="puntos héroe, ptos héroe, pts héroe, p héroe, ph, puntos heroicos,"
        " hero points",
        credits="créditos restantes, dinero restante, dinero actual, créditos disponibles,"
        " créditos, cr, cred, dinero, fondos, efectivo, pasta, credits, money, cash, funds",
    ),
    *names(
        Topic.POWER,
        heading=True,
        powers="poderes, poderes psíquicos, poderes especiales, powers, psychic powers",
    ),
    *names(Topic.GOAL, heading=True, goals="objetivos, objetivos personales, metas, goals"),
)


def vocabulary(book: Rulebook) -> Vocabulary:
    rows = (
        *(Name.of(Topic.ATTRIBUTE, row, *_SHORTHAND.get(row.id, ())) for row in book.attributes),
        *(Name.of(Topic.SKILL, row, has_subject=row.takes_subject) for row in book.skills),
        *(Name.of(Topic.POWER, row) for row in book.powers),
        *(Name(Topic.GEAR, row.address, row.spellings) for row in book.wares),
        *(Name(Topic.CHOICE, r.address, r.spellings) for r in (*book.races, *book.professions)),
    )
    units = frozenset(("m", "metros", "meters", "metres"))
    return Vocabulary(
        (*rows, *_LABELS), rated_in_dice=False, attributes_from="race", money="credits", units=units
    )
