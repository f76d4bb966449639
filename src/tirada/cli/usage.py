"""Click's usage errors, as messages that can be said in either language."""

import click

from tirada.cli.frame import Command, placeholders
from tirada.text import Message, Voice, msg
from tirada.text.names import nearest


def explain(error: click.UsageError, voice: Voice) -> Message:
    path = error.ctx.command_path if error.ctx else "tirada"
    return msg("cli.usage.with_help", problem=_problem(error, voice), command=path)


def _problem(error: click.UsageError, voice: Voice) -> Message:
    command = error.ctx.command if error.ctx else None
    options = [option for param in (command.params if command else []) for option in param.opts]
    match error:
        case click.NoSuchOption():
            unknown = msg("cli.usage.unknown_option", typed=error.option_name[:40])
            return _suggest(unknown, error.option_name, [o for o in options if o[0] == "-"])
        case click.NoSuchCommand() if isinstance(command, Command):
            unknown = msg("cli.usage.unknown_command", typed=error.command_name[:40])
            return _suggest(unknown, error.command_name, list(command.summaries()))
        case click.MissingParameter(param=click.Option(help=str(about)) as option):
            return msg("cli.usage.missing_option", name=option.opts[0], about=voice(about))
        case click.MissingParameter(param=click.Parameter() as param):
            return msg("cli.usage.missing", name=_name(param, voice))
        case click.BadParameter(param=click.Parameter() as param):
            return _bad_value(param, voice)
        case click.BadOptionUsage() if command:
            flags = [p for p in command.params if isinstance(p, click.Option) and p.is_flag]
            if any(error.option_name in flag.opts for flag in flags):
                return msg("cli.usage.takes_no_value", option=error.option_name)
            return msg("cli.usage.needs_a_value", option=error.option_name)
    return msg("cli.usage.wrong_arguments")


def _bad_value(param: click.Parameter, voice: Voice) -> Message:
    if isinstance(param.type, click.Choice):
        choices = ", ".join(map(str, param.type.choices))
        return msg("cli.usage.not_a_choice", name=_name(param, voice), choices=choices)
    return msg("cli.usage.bad_value", name=_name(param, voice))


def _name(param: click.Parameter, voice: Voice) -> str:
    if isinstance(param, click.Option):
        return param.opts[0]
    return placeholders(voice, param.human_readable_name)


def _suggest(problem: Message, typed: str, names: list[str]) -> Message:
    meant = nearest(typed, names)
    return msg("cli.usage.did_you_mean", problem=problem, meant=meant) if meant else problem
