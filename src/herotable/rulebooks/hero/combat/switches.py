"""Powers that are switched on and off: their END, their charges, and dropping when their owner does."""

from collections.abc import Iterable, Iterator

from herotable.engine.asking import Ask
from herotable.engine.game.effects import Effect
from herotable.engine.text import counted
from herotable.rulebooks.hero.character.entries import Defense, Switchable
from herotable.rulebooks.hero.combat import frameworks, limitations
from herotable.rulebooks.hero.combat.supplies import charges_of, reserve_of
from herotable.rulebooks.hero.fight import health, phases
from herotable.rulebooks.hero.fight.hooks import CONTINUING, Lasting
from herotable.rulebooks.hero.fight.lasting import refit
from herotable.rulebooks.hero.fight.state import FULL_PHASE, Fight, Fighter


class Continuing(Lasting):
    """A charge that keeps the power of its name on until it `ends`."""

    kind = CONTINUING

    def notes(self, fight: Fight, me: Fighter) -> Iterator[str]:
        yield f"{self.effect.name}: {counted((self.effect.ends or 0) - fight.time, 'Segment')} left"

    def ended(self, fight: Fight, me: Fighter, ask: Ask) -> Fight:
        ask.confide("{0}'s {power} runs out.", me.id, power=self.effect.name)
        return switch_off(fight, me, [self.effect.name])


def entry(fighter: Fighter, name: str) -> Switchable:
    return next(
        power for power in fighter.sheet.switchable if power.name == name and power.switch != "always"
    )


def cannot_switch_on(fighter: Fighter, name: str) -> str | None:
    power = entry(fighter, name)
    charges, reserve = charges_of(fighter.sheet, name, power), reserve_of(fighter.sheet, power)
    if charges and not charges.left(fighter):
        return "It has no charges left."
    if reserve and reserve.left(fighter) < power.end:
        return f"{reserve.name} has too little END."
    return limitations.unavailable(fighter, power)


def switch_off(fight: Fight, fighter: Fighter, names: Iterable[str]) -> Fight:
    off = fighter.off.union(name for name in names if name in fighter.sheet.switches)
    wasted = (effect for effect in fighter.effects_of(Continuing.kind) if effect.name in off)
    return refit(fight, fighter, fighter.losing(*wasted).but(off=off))


def switch_on(fight: Fight, fighter: Fighter, name: str, ask: Ask) -> Fight:
    """A slot takes its points from others of its framework, which switch off."""
    was, power = fighter, entry(fighter, name)
    if charges := charges_of(fighter.sheet, name, power):
        fighter = charges.use(fighter)
    if fight.under_way:
        fighter = limitations.concentrate(fighter, power)
        if power.limited.extra_time not in ("none", "phase"):
            fighter = phases.spend(fight, fighter, FULL_PHASE)
    fight, works = fight.put(fighter), True
    if not isinstance(power, Defense) or power.limited.skill:  # A defense rolls its activation at each hit.
        fight, works = limitations.activate(fight, fighter, power, ask)
    if not works:
        return health.pay(fight, fight.fighter(was.id), power.end * fight.under_way, ask)
    if crowded := frameworks.crowded_out(fighter.totals, power):
        ask.confide("That switches off {others}.", was.id, others=" and ".join(crowded))
        fight = switch_off(fight, fight.fighter(was.id), crowded)
    before = fighter = fight.fighter(was.id)
    if lasts := power.limited.lasts:
        fighter = fighter.gaining(Effect(Continuing.kind, name, ends=max(fight.time, 12) + lasts))
    fight = refit(fight, before, fighter.but(off=fighter.off - {name}))
    for active in fight.fighter(was.id).totals.active:
        if active.name == name:
            fight = active.started(fight, fight.fighter(was.id), ask)
    fighter = fight.fighter(was.id)
    powers = [power for power in fighter.totals.on if power.name == name]
    return _pay(fight, fighter, powers, ask) if fight.under_way else fight


def keep_on(fight: Fight, fighter: Fighter, ask: Ask) -> Fight:
    """As a Phase begins, put the fighter back, less the END for all that is on."""
    totals = fighter.totals
    if not totals.limited:
        return health.pay(fight, fighter, totals.upkeep, ask) if totals.upkeep else fight.put(fighter)
    fight = _pay(fight, fighter, totals.on, ask)
    for power in totals.limited:
        if power.limited.every_phase and power.switch != "always" and not isinstance(power, Defense):
            fight, works = limitations.activate(fight, fight.fighter(fighter.id), power, ask)
            fight = fight if works else switch_off(fight, fight.fighter(fighter.id), [power.name])
    return fight


def drop(fight: Fight, fighter: Fighter, ask: Ask) -> Fight:
    """As a Segment ends, the constant powers of one who is Stunned or knocked out stop."""
    if not (fighter.stunned or fighter.knocked_out):
        return fight
    names = {power.name: None for power in fighter.totals.on if power.drops}
    for name in names:
        ask.confide("{0}'s {power} drops.", fighter.id, power=name)
    return switch_off(fight, fighter, names) if names else fight


def _pay(fight: Fight, fighter: Fighter, powers: Iterable[Switchable], ask: Ask) -> Fight:
    own, starved = 0, []
    for power in powers:
        reserve = reserve_of(fighter.sheet, power) if fight.rules.track_end else None
        if not reserve:
            own += power.end
        elif reserve.left(fighter) >= power.end:
            fighter = reserve.use(fighter, power.end)
        else:
            ask.confide("{0}'s {power} runs out of END.", fighter.id, power=power.name)
            starved.append(power.name)
    fight = health.pay(fight, fighter, own, ask)
    return switch_off(fight, fight.fighter(fighter.id), starved) if starved else fight
