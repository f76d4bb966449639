"""Who acts first. A rank is the initiative, then 1 for a player's side of a tie, then d6s."""

from typing import Any

from tirada.engine.actions.play import Play
from tirada.engine.fights.fight import Fight, Fighter, still_tied
from tirada.engine.state.actors import Actor
from tirada.engine.state.facts import Modifier
from tirada.games.orion.play import profiles
from tirada.games.orion.play.character import person
from tirada.games.orion.rolls.roll import roll_amount
from tirada.games.orion.voyages.combat import bridge
from tirada.games.orion.voyages.ships.vehicle import Vehicle
from tirada.text import msg


def tell_of_surprise(play: Play[Any], fight: Fight) -> None:
    """Or a newcomer would wonder where the button to attack has gone."""
    surprised = (play.actor(fighter.actor) for fighter in fight.fighters if fighter.surprised)
    if any(actor.watchers.everyone for actor in surprised):
        play.tell(msg("orion.lines.surprise_round"), style="aside")


def roll_initiative(play: Play[Any], fight: Fight) -> None:
    """Rank those who have no initiative yet. A crew goes by its vehicle, and doesn't roll."""
    unranked = [fighter for fighter in fight.fighters if fighter.initiative is None]
    if any(fighter.surprised for fighter in fight.fighters):
        for fighter in unranked:  # the other side goes first, and the dice wait for round 2
            fighter.rank = (int(not fighter.surprised), int(not play.actor(fighter.actor).npc))
        return
    for fighter in unranked:
        actor = play.actor(fighter.actor)
        if not bridge.ridden_by(play, actor):
            modifiers = _bonuses(play, actor) + actor.every_roll
            fighter.initiative = roll_amount(play, actor, msg("orion.terms.initiative"), modifiers)
            fighter.rank = (fighter.initiative, int(not actor.npc))
    ranked = (fighter for fighter in fight.fighters if fighter.initiative is not None)
    players = [fighter for fighter in ranked if not play.actor(fighter.actor).npc]
    while tied := still_tied(players):
        _break_tie(play, tied)


def _bonuses(play: Play[Any], actor: Actor) -> list[Modifier]:
    if isinstance(actor, Vehicle):
        return [Modifier(value=actor.quick, source=msg("orion.voyages.words.quick"))]
    return profiles.initiative(play.book, person(play, actor.id))


def _break_tie(play: Play[Any], tied: list[Fighter]) -> None:
    """A tie with somebody hidden would give away both them and their total."""
    with play.in_secret(lambda: any(not play.actor(f.actor).onlookers.everyone for f in tied)):
        for fighter in tied:
            face = roll_amount(play, play.actor(fighter.actor), msg("orion.terms.tie_break"))
            fighter.rank = (*fighter.rank, face)
