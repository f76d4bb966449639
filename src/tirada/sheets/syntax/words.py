"""The words that players put on a sheet of any game. Each game's form adds its own."""

from collections.abc import Sequence

from tirada.engine.sheets.vocabulary import Topic, names


def _words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


ARTICLES = _words("el la los las un una unos unas the a an mi mis my su sus his her their")
PREPOSITIONS = _words("a al con contra en hacia para por to for in on with against towards at")
AND = _words("y e and")
SMALL = ARTICLES | PREPOSITIONS | AND | _words("de del of")
# What may come before a name without changing it: "y tiene Fuerza d8".
OPENERS = SMALL | _words(
    "son es soy tiene tengo lleva llevo sabe ademas tambien is are am has have also"
    " como me quedan sobran restan lista list otras otros other habilidad skill atributo attribute"
    " algo especializado especializada specialized specialised"
)
# What may come between a name and its value: "Pelea a nivel 2".
SHORT_LEVEL = _words("niv nv nvl lv lvl")
CLOSERS = SHORT_LEVEL | _words("a al de en es at of is nivel level rango rank dado die")
POINTS = _words("p pt pts pto ptos punto puntos point points")
TALLY = _words("total totales subtotal quedan sobran restantes gastados spent remaining left")
MONEY = _words("credito creditos cr credit credits cubit cubits cubito cubitos")
CARRYING = _words("cosas objetos equipo lleva llevo encima stuff things gear carry carries")
OWING = _words("debe debo deben deuda deudas owe owes debt debts")
# Gear with one of these words was meant to fight with.
ARMS = _words(
    "arma armas pistola pistolas revolver fusil rifle carabina escopeta recortada ametralladora"
    " blaster laser lanzallamas lanzagranadas explosivo explosivos taser aturdidor espada sable"
    " katana machete hacha daga punal cuchillo bayoneta lanza maza martillo bate ballesta arco"
    " weapon gun pistol carbine shotgun flamethrower explosives sword axe dagger knife blade spear"
    " hammer crossbow armadura coraza blindaje blindado blindada peto casco escudo kevlar armour"
    " armor helmet shield"
)
HOW_MANY = _words("un una unos unas dos tres varios varias a an two three some")
EACH = _words("cada ambas ambos todas todos each both all apiece")
NOTHING = _words("ninguno ninguna nada no none nil na n")
WITHOUT = _words("sin without")
# A row that begins with one of these describes the item above it.
DESCRIBING = _words(
    "anade anado anadir anaden suma sumo sumar suman resta gana gano da otorga usa uso tira tiro"
    " puede puedo puedes se si cuando efecto descripcion dano bono bonus bonificador penalizador"
    " coste nivel dado add adds gain gains grants gives use uses roll rolls can you i when if"
    " effect description damage penalty cost level die antes era formerly was"
)
# These may begin a specialty as well: "Tiro con arco", "Damage Control".
ALSO_NOUNS = _words("tiro uso use damage")
# In a list of gear, these go on about the item before them.
GEAR_DETAILS = _words(
    "dano dmg damage alcance range rango municion ammo cargador precio price coste cost peso"
    " weight defensa def defense defence proteccion protection ar va rof cadencia tipo type"
)
GEAR_DETAILS |= _words("armadura armour armor blindaje")
COUNTED = _words("ano anos year years vez veces times dia dias days mes meses months")
NOT_NAMES = _words(
    "hola buenas saludos hi hello hey ficha sheet battlestar galactica orion bsg cortex sep"
    " campo field valor value partida bueno pues vale director master gm narrador"
)
PUBLIC_HEADINGS = (
    "descripción, descripción física, descripción pública, apariencia, apariencia física, aspecto,"
    " aspecto físico, rasgos físicos, description, physical description, public description,"
    " appearance, physical appearance, looks"
)


def openers(keys: Sequence[str]) -> int:
    """How many words only lead up to the first one that matters."""
    return next((index for index, key in enumerate(keys) if key not in OPENERS), 0)


def without_and(keys: tuple[str, ...]) -> tuple[str, ...]:
    return keys[1:] if keys[0] in AND else keys


NAMES = (
    *names(
        Topic.FIELD,
        name="nombre, nombre completo, nombre del personaje, nombre del pj, nombre y apellidos,"
        " nombre real, real name, first name, me llamo,"
        " my name is, personaje, pj, name, full name, character name, character",
        surname="apellido, surname, last name",
        game="juego, sistema, game, system",
    ),
    *names(
        Topic.NOTE,
        detail="edad, age, sexo, sex, género, gender, altura, estatura, height, peso, weight, ojos,"
        " eyes, pelo, cabello, hair, jugador, player, nombre del jugador, player name, apodo,"
        " alias, nickname, concepto, concept, origen, planeta, planeta natal, homeworld,"
        " fecha de nacimiento, lugar de nacimiento, capítulo, chapter, página, page, cita, quote",
        roll="tirada, motivo, resultado, dificultad, roll, result",
        tally="total, totales, subtotal, suma, coste, coste total, cost, total cost, puntos,"
        " points, total de puntos, puntos totales, total points, puntos gastados, points spent,"
        " gastado, spent, puntos restantes, puntos sin gastar, sobran, restantes, remaining,"
        " puntos de atributo, attribute points, puntos de habilidad, skill points,"
        " puntos de rasgo, trait points, total atributos, total habilidades, total ventajas,"
        " total desventajas, total rasgos, total attributes, total skills, total assets,"
        " total complications, balance",
    ),
    *names(
        Topic.ATTRIBUTE,
        heading=True,
        attributes="atributos, atributos principales, atributos primarios, atributos básicos,"
        " características, estadísticas, attributes, primary attributes, stats, statistics,"
        " characteristics",
    ),
    *names(
        Topic.FIGURE,
        heading=True,
        figures="atributos derivados, atributos secundarios, derivados, secundarios,"
        " valores derivados, rasgos derivados, características derivadas, estado, estado actual,"
        " derived, derived attributes, derived stats, derived values, derived traits,"
        " secondary attributes, status, condition",
    ),
    *names(
        Topic.SKILL,
        heading=True,
        skills="habilidades, habilidades generales, habilidades y especialidades, habs, hab,"
        " habilidades y especializaciones, habilidades de raza, habilidades raciales,"
        " habilidades de profesión, habilidades profesionales, habilidades libres, destrezas,"
        " competencias, pericias, skills, general skills, skills and specialties,"
        " skills & specialties, race skills, racial skills, profession skills, abilities,"
        " raciales, profesionales",
    ),
    *names(
        Topic.GEAR,
        heading=True,
        gear="equipo, equipamiento, inventario, posesiones, pertenencias, objetos, armamento,"
        " equipo inicial, equipo personal, armas y equipo, equipo y armas, armas y armaduras,"
        " mochila, gear, equipment, inventory, possessions, belongings, items, starting gear,"
        " weapons and armor, weapons and armour, weapons and gear, loadout, lo que llevo,"
        " cosas que llevo, llevo puesto, lleva puesto, llevo encima, lleva encima, stuff,"
        " lleva, llevo, compro, compra, lista de la compra, carries, carrying, purchases",
        weapons="armas, arma, tipo de arma, weapons, weapon, weaponry, weapon type,"
        " arma principal, arma secundaria, arma favorita, main weapon, primary weapon,"
        " secondary weapon",
        armour="armadura, tipo de armadura, protección, armour, armor, armour type, armor type",
    ),
    *names(
        Topic.NOTE,
        heading=True,
        notes="notas, notas del jugador, historia, historia personal, historial, biografía, bio,"
        " trasfondo, descripción psicológica, rasgos de personalidad, personalidad, carácter,"
        " pasado, antecedentes, observaciones, comentarios, relaciones, familia, notes, history,"
        " biography, background, backstory, story, personality, comments, relationships, family,"
        " notas de juego, pd, posdata, ps, editado, edit",
        description=PUBLIC_HEADINGS,
        rolls="tiradas, tiradas habituales, tiradas frecuentes, rolls, common rolls",
        title="ficha, ficha de personaje, hoja de personaje, datos, datos personales,"
        " datos básicos, información general, character sheet, personal data, personal details",
    ),
)
