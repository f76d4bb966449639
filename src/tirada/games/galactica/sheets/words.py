"""The words to look for on a Galáctica sheet, besides those that every game shares."""

from tirada.engine.sheets.figures import EXPERIENCE
from tirada.engine.sheets.vocabulary import Name, Topic, Vocabulary, names
from tirada.games.galactica.rules.ladder import DamageKind, Step
from tirada.games.galactica.rules.rulebook import Rulebook

DAMAGE_WORDS = {
    **dict.fromkeys(("l", "w", "letal", "lethal", "wound", "wounds"), DamageKind.WOUNDS),
    **dict.fromkeys(("a", "s", "aturdimiento", "stun"), DamageKind.STUN),
    **dict.fromkeys(("b", "basico", "basic"), DamageKind.BASIC),
}

_SHORTHAND = {
    "agility": ("Ag", "Agil", "Destreza"),
    "strength": ("Fz",),
    "vitality": ("Vital",),
    "alertness": ("Aler", "Alt"),
    "intelligence": ("Intel",),
    "willpower": ("Fza Voluntad", "Fza Vol", "Fue Vol", "Fuerza Vol", "F Vol", "WP"),
    "unarmed": ("Combate s/armas", "Lucha sin Armas", "Pelea sin Armas", "Unarmed", "Hand to Hand"),
    "melee": (
        "Melee",
        "Melee Weapons Combat",
        "Melé",
        "Armas Melé",
        "Armas Blancas",
        "Combate Cuerpo a Cuerpo",
    ),
    "ranged_weapons": ("Ranged", "Ranged Combat"),
    "medicine": ("Med Expertise", "Medical Exp", "Habilidades Médicas"),
    "science": ("Científicas", "Scientific", "Sci Expertise", "Scientific Exp"),
    "mechanical_engineering": ("Mech Eng", "Ing Mec", "Engineering Mechanical"),
    "technical_engineering": ("Tech Eng", "Ing Tec", "Engineering Technical"),
}

_LABELS = (
    *names(
        Topic.FIELD,
        level="nivel, nivel inicial, nivel de experiencia, nivel del personaje, level,"
        " starting level, experience level, character level, campaign level, nivel de campaña,"
        " veteranía",
        rank="rango, rank, tipo, type, categoría, experiencia, experience, tipo de personaje,"
        " character type",
        machine="máquina, machine",
    ),
    *names(
        Topic.NOTE,
        detail="indicativo, callsign, call sign, nombre en clave, colonia, colony, colonia natal,"
        " colonia de origen, home colony, puesto, ocupación, occupation, profesión",
    ),
    *EXPERIENCE,
    *names(
        Topic.FIGURE,
        life="vida, puntos de vida, ptos de vida, pts de vida, p de vida, pv, pvs, pdv, salud,"
        " vida máxima, vida total, life, life points, lp, hp, hit points, health",
        life_left="vida actual, puntos de vida actuales, pv actuales, current life,"
        " current life points",
        move="movimiento, movimiento base, mov, velocidad, move, movement, speed",
        initiative="iniciativa, ini, init, initiative",
        endurance="aguante, endurance",
        resistance="resistencia, resistance",
        innate_defense="defensa innata, defensa, innate defense, innate defence",
        stun="aturdimiento, daño de aturdimiento, puntos de aturdimiento, stun, stun damage",
        wounds="heridas, daño letal, letal, puntos de herida, wounds, wound damage",
        shock="shock, puntos de shock, shock points",
        plot_points="puntos de trama, ptos de trama, pts de trama, p de trama, trama, pt, pdt,"
        " plot points, plot, pp",
        attribute_points="presupuesto de atributos, attribute budget",
        skill_points="presupuesto de habilidades, skill budget",
    ),
    *names(
        Topic.SPECIALTY,
        heading=True,
        specialties="especialidades, especializaciones, esp, espec, specialties, specialty,"
        " specialities, speciality, specializations, specialisations, spec",
    ),
    *names(
        Topic.TRAIT,
        heading=True,
        traits="rasgos, ventajas y desventajas, ventajas e inconvenientes, virtudes y defectos,"
        " traits, assets and complications, assets & complications, advantages and disadvantages",
        advantage="ventajas, virtudes, méritos, dones, talentos, pros, rasgos positivos,"
        " puntos fuertes, lo bueno, assets, advantages, merits, perks, edges, strengths",
        disadvantage="desventajas, inconvenientes, defectos, complicaciones, debilidades, contras,"
        " rasgos negativos, puntos débiles, lo malo, complications, disadvantages, flaws,"
        " drawbacks, cons, weaknesses, hindrances",
    ),
)


def vocabulary(book: Rulebook) -> Vocabulary:
    rows = (
        *(Name.of(Topic.ATTRIBUTE, row, *_SHORTHAND.get(row.id, ())) for row in book.attributes),
        *(Name.of(Topic.SKILL, row, *_SHORTHAND.get(row.id, ())) for row in book.skills),
        *(Name.of(Topic.TRAIT, row, has_subject=row.subject) for row in book.traits),
        *(Name.of(Topic.SPECIALTY, row) for row in book.specialties),
        *(Name.of(Topic.GEAR, row) for row in (*book.weapons, *book.armors)),
        *(Name.of(Topic.CHOICE, row) for row in book.levels),
    )
    return Vocabulary(
        (*rows, *_LABELS),
        rated_in_dice=True,
        specialty_from=Step.D8.size,
        units=frozenset(("m", "metros", "meters", "metres", "ft", "feet", "pies")),
        damage_units=frozenset(DAMAGE_WORDS),
    )
