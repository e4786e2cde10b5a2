"""Dodging, Blocking, and getting out of a Grab."""

from collections.abc import Iterator
from functools import partial

from herotable.engine.asking import Ask
from herotable.engine.game.moves import Action, Move
from herotable.rulebooks.hero.character.maneuvers import effect_of, maneuver_of, versions
from herotable.rulebooks.hero.combat import defending, grabs
from herotable.rulebooks.hero.combat.attack_profile import profile_of
from herotable.rulebooks.hero.fight import health, phases
from herotable.rulebooks.hero.fight.hooks import lacks
from herotable.rulebooks.hero.fight.state import FULL_PHASE, Declaration, Fight, Fighter, Kind, Stance
from herotable.rulebooks.hero.moves import wrestling
from herotable.rulebooks.hero.moves.common import MANEUVERS, takes_an_abort, takes_half


def _defenses(move: str, fight: Fight, fighter: Fighter) -> Iterator[Move]:
    ways = versions(fighter.sheet, move)
    best = max(ways, key=lambda martial: ways[martial].dcv)
    for martial, how in ways.items():
        parts = (
            effect_of(how),
            "stops close attacks" if move == "block" else "",
            f"{end} END" if (end := defending.end_of(how) * fight.rules.track_end) else "",
            "" if fighter.halves else "aborts your next Phase",
        )
        group = "" if move == "dodge" and martial == best else MANEUVERS
        yield Move(move, how.name, martial, " · ".join(filter(None, parts)), group)


def _unable(fight: Fight, fighter: Fighter, action: Action) -> str | None:
    return lacks(fighter, *maneuver_of(fighter.sheet, action.move, action.using).needs)


def _defend(fight: Fight, fighter: Fighter, action: Action, ask: Ask) -> Fight:
    return defending.defend(fight, fighter, maneuver_of(fighter.sheet, action.move, action.using), ask)


def _escapes(fight: Fight, fighter: Fighter) -> Iterator[Move]:
    if fighter.grabbed_by:
        for martial, how in versions(fighter.sheet, "escape").items():
            yield Move("escape", how.name, martial, "STR against STR")


def _escape(fight: Fight, fighter: Fighter, action: Action, ask: Ask) -> Fight:
    profile = profile_of(fighter, Declaration("escape", action.using), fight.rules)
    holder = fight.fighter(fighter.grabbed_by)
    free = grabs.overpowers(fight, fighter, profile.strength, holder, ask)
    ask.announce(
        "{0} breaks free of {1}." if free else "{0} cannot break free of {1}.", fighter.id, holder.id
    )
    stance = Stance(profile.maneuver.name, dcv=profile.maneuver.dcv)
    fighter = phases.spend(fight, fighter, FULL_PHASE)._replace(
        stance=stance, grabbed_by="" if free else holder.id
    )
    return health.pay(fight, fighter, profile.strength_end, ask)


def _releases(fight: Fight, fighter: Fighter) -> Iterator[Move]:
    if fight.held_by(fighter):
        yield Move("release", "Let go", detail="Ends your Grab. It takes no time.", group=MANEUVERS)


def _release(fight: Fight, fighter: Fighter, action: Action, ask: Ask) -> Fight:
    ask.announce("{0} lets go.", fighter.id)
    return health.let_go(fight, fighter)


KINDS = wrestling.KINDS | {
    "escape": Kind(_escapes, _escape, takes_half),
    "dodge": Kind(partial(_defenses, "dodge"), _defend, takes_an_abort, _unable),
    "block": Kind(partial(_defenses, "block"), _defend, takes_an_abort, _unable),
    "release": Kind(_releases, _release, group=MANEUVERS),
}
