"""The Director's plain forms, each offering only those whom its command can be about."""

from collections.abc import Callable
from dataclasses import replace

from tirada.games.orion.playing.sights import Sight
from tirada.table.picture.views import ActorView
from tirada.web.forms import CommandForm, Field
from tirada.web.orion import company

Fits = Callable[[ActorView, Sight], bool]


def _person(actor: ActorView, sight: Sight) -> bool:
    return sight.build != "vehicle"


def _character(actor: ActorView, sight: Sight) -> bool:
    return sight.build == "character"


def _player_character(actor: ActorView, sight: Sight) -> bool:
    return _character(actor, sight) and not actor.npc


def _fallen(actor: ActorView, sight: Sight) -> bool:
    return _character(actor, sight) and actor.out


def _hurt(actor: ActorView, sight: Sight) -> bool:
    return sight.needs_care or _fallen(actor, sight)


def _mooks(actor: ActorView, sight: Sight) -> bool:
    return sight.build == "mooks" and not actor.out


def _offering(**who_fits: Fits) -> Callable[[CommandForm], list[Field]]:
    def fields(form: CommandForm) -> list[Field]:
        sights = company.sights(form.picture)

        def narrowed(field: Field, fits: Fits) -> Field:
            fitting = {a.id for a in company.in_play(form.picture) if fits(a, sights[a.id])}
            return replace(field, choices=[each for each in field.choices if each.id in fitting])

        return [narrowed(f, who_fits[f.name]) if f.name in who_fits else f for f in form.fields()]

    return fields


FORMS = {
    "set_distance": _offering(fighters=_person),
    "deal_damage": _offering(subject=_person),
    "restore_life": _offering(subject=_hurt),
    "decide_death": _offering(subject=_fallen),
    "split_mooks": _offering(subject=_mooks),
    "merge_mooks": _offering(subject=_mooks, into=_mooks),
    "advance_time": _offering(restless=_hurt),
    "grant_credits": _offering(subject=_character),
    "close_chapter": _offering(subjects=_player_character),
}
