"""Changing and ending a fighter's lasting effects."""

from collections.abc import Sequence

from herotable.engine.asking import Ask
from herotable.engine.game.effects import Effect
from herotable.rulebooks.hero.fight import health, phases
from herotable.rulebooks.hero.fight.hooks import meaning
from herotable.rulebooks.hero.fight.state import Fight, Fighter


def refit(fight: Fight, was: Fighter, fighter: Fighter, *, fading: bool = False) -> Fight:
    """Put back a fighter whose characteristics may have changed. What was lost stays lost.

    Losses come from an Aid first, so one that is `fading` only trims what is left to the new maximum.
    """
    before, after = was.values, fighter.values

    def moved(now: int, name: str) -> int:
        return (
            min(now, after[name])
            if fading and after[name] < before[name]
            else now + after[name] - before[name]
        )

    fighter = fighter.but(
        stun=moved(fighter.stun, "STUN"),
        body=moved(fighter.body, "BODY"),
        end=max(0, moved(fighter.end, "END")),
    )
    if after["SPD"] != before["SPD"]:
        fighter = phases.force_speed(fight, fighter, after["SPD"])
    if fighter.initiative != was.initiative:
        fight = fight._replace(order=())
    return health.settle(fight, fighter.but(dead=fighter.dead or health.fatal(fighter)))


def end_effects(fight: Fight, fighter: Fighter, effects: Sequence[Effect], ask: Ask) -> Fight:
    """Take effects off, and let each say so."""
    for effect in effects:
        fighter = fight.fighter(fighter.id)
        if effect in fighter.effects:
            fight = refit(fight, fighter, fighter.losing(effect), fading=effect.amount > 0)
            fight = meaning(effect).ended(fight, fight.fighter(fighter.id), ask)
    return fight
