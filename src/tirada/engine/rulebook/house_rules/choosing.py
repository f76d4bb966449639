"""From a preset or a file, and some `KEY=VALUE` pairs, to a rulebook."""

from collections.abc import Sequence

from tirada.engine.files import bytes_of
from tirada.engine.rulebook.book import BookT, HouseRules, Rulebook
from tirada.engine.rulebook.house_rules.checking import check_rules
from tirada.engine.rulebook.house_rules.faults import quote, unknown
from tirada.engine.rulebook.house_rules.fields import FieldType, settings_type
from tirada.engine.rulebook.house_rules.reading import LARGEST_FILE, read_rules
from tirada.errors import BadInput
from tirada.text.names import fold

_IN_SPANISH = {"si": "true", "verdadero": "true", "falso": "false"}


def choose_rules(
    rulebook: type[BookT], game_id: str, rules: str | None = None, sets: Sequence[str] = ()
) -> BookT:
    """`rules` is a preset or the path of a file, so it must never come from a web request."""
    house = HouseRules() if rules is None else _preset_or_file(rulebook, game_id, rules)
    return rulebook.load(with_settings(rulebook, game_id, house, sets) if sets else house)


def with_settings(
    rulebook: type[Rulebook], game_id: str, house: HouseRules, sets: Sequence[str]
) -> HouseRules:
    settings = house.settings | dict(_setting(rulebook, pair) for pair in sets)
    checked = check_rules(rulebook, game_id, house.model_copy(update={"settings": settings}))
    if checked.faults:
        fault = checked.faults[0]
        key = quote(fault.path[-1]) if fault.path else ""
        raise BadInput("house.faults.bad_setting", key=key, problem=fault.problem)
    return checked.sound()


def _preset_or_file(rulebook: type[Rulebook], game_id: str, rules: str) -> HouseRules:
    if not set(rules) & set("./\\") and fold(rules) in rulebook.presets:
        return HouseRules(preset=fold(rules))
    try:
        file = bytes_of(rules, LARGEST_FILE)
    except BadInput:
        if set(rules) & set("./\\"):
            raise
        problem = unknown("house.faults.neither_preset_nor_file", rules, rulebook.presets)
        raise BadInput("house.faults.unknown_rules", problem=problem) from None
    return read_rules(rulebook, game_id, file).sound()


def _setting(rulebook: type[Rulebook], pair: str) -> tuple[str, str]:
    typed_key, equals, value = pair.partition("=")
    key, shape = fold(typed_key).replace(" ", "_"), FieldType.of(settings_type(rulebook))
    if not (equals and key and value.strip()):
        raise BadInput("house.faults.not_key_and_value", typed=quote(pair), keys=shape.fields)
    if shape.inside(key).types == (bool,):
        return key, _IN_SPANISH.get(fold(value), value.strip())
    return key, value.strip().casefold().replace("−", "-")
