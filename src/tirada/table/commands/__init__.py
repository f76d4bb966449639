"""Every command that a member can give a campaign."""

from tirada.engine.actions.commands import kind_of
from tirada.errors import unknown_name
from tirada.table.commands import (
    bookmarks,
    encounter_maps,
    encounters,
    house_rules,
    imports,
    members,
    pictures,
    posts,
    readers,
    scenes,
    turns,
    undo,
    wiki,
)
from tirada.table.commands.base import TableCommand
from tirada.table.commands.cast import characters, handover, npcs
from tirada.text import msg

_MODULES = (
    posts,
    turns,
    pictures,
    encounters,
    encounter_maps,
    readers,
    imports,
    undo,
    scenes,
    characters,
    npcs,
    bookmarks,
    handover,
    members,
    house_rules,
    wiki,
)
COMMANDS: dict[str, type[TableCommand]] = {
    kind_of(command): command
    for module in _MODULES
    for command in vars(module).values()
    if isinstance(command, type) and issubclass(command, TableCommand)
    if not command.model_fields["kind"].is_required()  # or it is only a base
}


def command_type(kind: str) -> type[TableCommand]:
    if kind not in COMMANDS:
        raise unknown_name(kind, msg("table.notes.commands"), COMMANDS)
    return COMMANDS[kind]
