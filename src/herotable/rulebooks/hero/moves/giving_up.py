"""Leaving a fight unharmed."""

from collections.abc import Iterator

from herotable.engine.asking import Ask
from herotable.engine.game.endings import SURRENDERED, Leaving
from herotable.engine.game.moves import Action, Move
from herotable.engine.working import FighterId
from herotable.rulebooks.hero import edits
from herotable.rulebooks.hero.fight import health
from herotable.rulebooks.hero.fight.state import Fight, Fighter, Kind
from herotable.rulebooks.hero.moves.common import OTHER, takes_half
from herotable.rulebooks.hero.options import HeroRules

MOVE = "give_up"


def leave(fight: Fight, fighter: FighterId, how: Leaving) -> Fight:
    fight = edits.without_upkeep(fight, fighter)
    return health.settle(fight, fight.fighter(fighter)._replace(withdrawn=True, left=how, grabbed_by=""))


def may_give_up(me: Fighter, rules: HeroRules) -> bool:
    return rules.computer_gives_up == "everyone" or (rules.computer_gives_up == "mooks" and me.sheet.minor)


def _offer(fight: Fight, me: Fighter) -> Iterator[Move]:
    """Players surrender through the table, at any time. This is how the computer does."""
    if may_give_up(me, fight.rules):
        yield Move(MOVE, "Give up", detail="Out of this fight, unharmed", group=OTHER, gm_only=True)


def _give_up(fight: Fight, me: Fighter, action: Action, ask: Ask) -> Fight:
    ask.announce("{0} surrenders.", me.id)
    ask.mark("Surrender", me.id)
    return leave(fight, me.id, SURRENDERED)


KINDS = {MOVE: Kind(_offer, _give_up, takes_half, candidates=lambda fight, me: (), group=OTHER)}
