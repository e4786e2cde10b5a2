"""Dodging, Blocking, and getting out of a Grab."""

from collections.abc import Iterator
from functools import partial

from herotable.engine.asking import Ask
from herotable.engine.moves import Action, Move
from herotable.rulebooks.hero import defending, grips, health, phases
from herotable.rulebooks.hero.fight import FULL_PHASE, Fight, Fighter, Stance, Swing
from herotable.rulebooks.hero.maneuvers import technique, versions
from herotable.rulebooks.hero.moves.deed import MANEUVERS, Deed
from herotable.rulebooks.hero.plans import plan_for


def _defenses(move: str, fight: Fight, fighter: Fighter) -> Iterator[Move]:
    ways = versions(fighter.sheet, move)
    best = max(ways, key=lambda martial: ways[martial].dcv)
    for martial, how in ways.items():
        parts = (
            defending.effect_of(how),
            "stops close attacks" if move == "block" else "",
            "" if fighter.halves else "aborts your next Phase",
        )
        group = "" if move == "dodge" and martial == best else MANEUVERS
        yield Move(move, how.name, martial, " · ".join(filter(None, parts)), group)


def _cannot_defend(fight: Fight, fighter: Fighter, action: Action) -> str | None:
    if not fight.under_way:
        return phases.no_time(fight, fighter)
    return phases.no_abort(fight, fighter) or (
        defending.cannot_move(fighter) if action.move == "dodge" else None
    )


def _defend(fight: Fight, fighter: Fighter, action: Action, ask: Ask) -> Fight:
    return fight.put(
        defending.defend(fight, fighter, technique(fighter.sheet, action.move, action.using), ask)
    )


def _escapes(fight: Fight, fighter: Fighter) -> Iterator[Move]:
    if fighter.grabbed_by:
        for martial, how in versions(fighter.sheet, "escape").items():
            yield Move("escape", how.name, martial, "STR against STR")


def _escape(fight: Fight, fighter: Fighter, action: Action, ask: Ask) -> Fight:
    plan = plan_for(fighter, Swing("escape", action.using), fight.rules)
    holder = fight.fighter(fighter.grabbed_by)
    free = grips.overpowers(fight, fighter, plan.strength, holder, ask)
    ask.announce(
        "{0} breaks free of {1}." if free else "{0} cannot break free of {1}.", fighter.id, holder.id
    )
    stance = Stance(plan.technique.name, dcv=plan.technique.dcv)
    fighter = phases.spend(fight, fighter, FULL_PHASE, stance=stance, grabbed_by="" if free else holder.id)
    return health.pay(fight, fighter, plan.strength_end, ask)


def _releases(fight: Fight, fighter: Fighter) -> Iterator[Move]:
    if any(other.grabbed_by == fighter.id for other in fight.fighters):
        yield Move("release", "Let go", detail="Ends your Grab. It takes no time.", group=MANEUVERS)


def _release(fight: Fight, fighter: Fighter, action: Action, ask: Ask) -> Fight:
    ask.announce("{0} lets go.", fighter.id)
    return health.let_go(fight, fighter)


DEEDS = {
    "escape": Deed(_escapes, _escape),
    "dodge": Deed(partial(_defenses, "dodge"), _defend, _cannot_defend),
    "block": Deed(partial(_defenses, "block"), _defend, _cannot_defend),
    "release": Deed(_releases, _release, lambda fight, fighter, action: None),
}
