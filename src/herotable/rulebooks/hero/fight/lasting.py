"""Changing and ending a fighter's lasting effects."""

from collections.abc import Iterable
from random import Random

from herotable.engine.asking import Ask
from herotable.engine.drivers.sampling import Sampler
from herotable.engine.working import FighterId
from herotable.rulebooks.hero.fight import health, phases
from herotable.rulebooks.hero.fight.hooks import Lasting
from herotable.rulebooks.hero.fight.state import Fight, Fighter

UNHEARD = Sampler(Random(0))
"""For an edit, whose own line in the log says what was done."""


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

    fighter = fighter._replace(
        stun=moved(fighter.stun, "STUN"),
        body=moved(fighter.body, "BODY"),
        end=max(0, moved(fighter.end, "END")),
    )
    if after["SPD"] != before["SPD"]:
        fighter = phases.force_speed(fight, fighter, after["SPD"])
    if fighter.initiative != was.initiative:
        fight = fight._replace(order=())
    return health.settle(fight, fighter._replace(dead=fighter.dead or health.fatal(fighter)))


def end_effects(fight: Fight, fighter: Fighter, effects: Iterable[Lasting], ask: Ask) -> Fight:
    """Take effects off, and let each say so."""
    for effect in effects:
        fighter = fight.fighter(fighter.id)
        if effect in fighter.effects:
            fight = lift(fight, fighter, effect)
            fight = effect.ended(fight, fight.fighter(fighter.id), ask)
    return fight


def lift(fight: Fight, fighter: Fighter, effect: Lasting) -> Fight:
    """Take an effect off, in silence."""
    bare = fighter.losing(effect)
    return refit(fight, fighter, bare, fading=effect.amount > 0) if effect.adjusts else fight.put(bare)


def caused_by(fight: Fight, owner: FighterId, power: str) -> list[tuple[FighterId, Lasting]]:
    """What lasts only while a power is kept up, each with its bearer."""
    return [(f.id, e) for f in fight.fighters for e in f.effects if (e.source, e.cause) == (owner, power)]


class Mending(Lasting):
    """What has built up toward the next point of something slow, such as healing. Its name says what."""

    kind = "mending"
    outlasts_fight = True


def accrue(me: Fighter, name: str, more: int, each: int) -> tuple[Fighter, int]:
    """How many whole `each` have now built up. The fighter carries the remainder."""
    earlier = [effect for effect in me.effects_of(Mending) if effect.name == name]
    whole, left = divmod(more + sum(effect.amount for effect in earlier), each)
    return (me.gaining(Mending(name, amount=left)) if left else forget(me, name)), whole


def forget(me: Fighter, name: str) -> Fighter:
    """Without what has built up, which is not kept for the next wound."""
    return me.losing(*(effect for effect in me.effects_of(Mending) if effect.name == name))
