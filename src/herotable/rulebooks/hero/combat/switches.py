"""Powers that stay on or are kept up: starting and stopping them, and their END each Phase."""

from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache, reduce

from herotable.engine.asking import Ask
from herotable.rulebooks.hero.character.entries import Defense, Switchable
from herotable.rulebooks.hero.character.powers import SwitchedEntry
from herotable.rulebooks.hero.character.totals import Totals
from herotable.rulebooks.hero.combat.limitations import Disabled, activate, concentrate, draw
from herotable.rulebooks.hero.fight import phases
from herotable.rulebooks.hero.fight.frameworks import InUse, crowded_out, points_taken
from herotable.rulebooks.hero.fight.grips import Grip
from herotable.rulebooks.hero.fight.hit import Hit
from herotable.rulebooks.hero.fight.hooks import Hooks, Lasting
from herotable.rulebooks.hero.fight.lasting import caused_by, end_effects, refit
from herotable.rulebooks.hero.fight.speed import OPENING, roughly
from herotable.rulebooks.hero.fight.state import FULL_PHASE, Fight, Fighter
from herotable.rulebooks.hero.fight.supplies import pay_upkeep


class Sustained(SwitchedEntry, Hooks):
    """It works through its hooks."""

    @property
    def drops(self) -> bool:
        return self.switch != "always" and not self.persistent and not self.limited.lasts

    def started(self, fight: Fight, me: Fighter, ask: Ask) -> Fight:
        """It has just been switched on."""
        return fight


class Continuing(Lasting):
    """A charge that keeps the power of its name on until it `ends`."""

    kind = "continuing"
    outlasts_fight = True

    def notes(self, fight: Fight, me: Fighter) -> Iterator[str]:
        yield f"{self.name}: {roughly((self.ends or 0) - fight.time)} left"

    def ended(self, fight: Fight, me: Fighter, ask: Ask) -> Fight:
        ask.confide("{0}'s {power} runs out.", me.id, power=self.name, opens_line=True)
        return stop(fight, me, [self.name], ask)


class Maintained(InUse):
    """On the owner of a constant power that is aimed. What names it as `cause` ends when it does."""

    kind = "maintained"

    end: int = 0

    def notes(self, fight: Fight, me: Fighter) -> Iterator[str]:
        yield f"Keeping up {self.name}"

    def at_phase(self, fight: Fight, me: Fighter, ask: Ask) -> Fight:
        for who, effect in caused_by(fight, me.id, self.name):
            if effect in fight.fighter(who).effects:
                fight = effect.kept_up(fight, fight.fighter(who), ask)
        me, power = fight.fighter(me.id), me.sheet.attacks_by_name.get(self.name)
        if power and caused_by(fight, me.id, self.name):
            fight, starved = pay_upkeep(fight, me, [(power, self.end)], ask)
            if not starved:
                return fight
        return end_effects(fight, me, [self], ask)

    def at_segment_end(self, fight: Fight, me: Fighter, ask: Ask) -> Fight:
        return end_effects(fight, me, [self], ask) if phases.unfit(me) and self.ends is None else fight

    def ended(self, fight: Fight, me: Fighter, ask: Ask) -> Fight:
        for who, effect in caused_by(fight, me.id, self.name):
            fight = end_effects(fight, fight.fighter(who), [effect], ask)
        return fight


def keep_up(fight: Fight, hit: Hit) -> Fight:
    """Start paying for a constant power. A continuing charge runs for its time instead."""
    owner, weapon = fight.fighter(hit.by), hit.weapon
    ends, points = (
        fight.time + weapon.limited.lasts if weapon.limited.lasts else None,
        points_taken(owner.sheet, weapon),
    )
    return fight.put(
        owner.gaining(Maintained(weapon.name, owner.id, ends=ends, points=points, end=weapon.end_cost))
    )


def entry(fighter: Fighter, name: str) -> Switchable:
    return next(power for power in fighter.sheet.switchable if power.name == name)


def switch_off(fight: Fight, fighter: Fighter, names: Iterable[str]) -> Fight:
    off = fighter.off.union(name for name in names if name in fighter.sheet.switches)
    wasted = (effect for effect in fighter.effects_of(Continuing) if effect.name in off)
    return refit(fight, fighter, fighter.losing(*wasted)._replace(off=off))


def stop(fight: Fight, fighter: Fighter, names: Collection[str], ask: Ask) -> Fight:
    """Switch powers off, and stop keeping them up."""
    for grip in fighter.effects_of(Grip):
        if grip.name in names and (held := fight.fighter(grip.source)).grabbed_by == fighter.id:
            fight = fight.put(held._replace(grabbed_by=""))
    kept_up = [e for e in fighter.effects if isinstance(e, Maintained | Grip) and e.name in names]
    return end_effects(switch_off(fight, fighter, names), fighter, kept_up, ask)


def disable(fight: Fight, owner: Fighter, names: Collection[str], ask: Ask) -> Fight:
    """Put powers out of order until the fight ends."""
    fight = refit(fight, owner, reduce(Fighter.gaining, map(Disabled, names), owner))
    return stop(fight, fight.fighter(owner.id), names, ask)


def switch_on(fight: Fight, fighter: Fighter, name: str, ask: Ask) -> Fight:
    """A slot takes its points from others of its framework, which stop."""
    who, power = fighter.id, entry(fighter, name)
    if crowded := crowded_out(fighter, power):
        ask.confide("That switches off {others}.", who, others=" and ".join(crowded))
        fight = stop(fight, fighter, crowded, ask)
        fighter = fight.fighter(who)
    if fight.under_way:
        fighter = concentrate(fighter, power)
        if power.limited.extra_time not in ("none", "phase"):
            fighter = phases.spend(fight, fighter, FULL_PHASE)
    fight, works = fight.put(draw(fight, fighter, power, end=0)[0]), True
    if not isinstance(power, Defense) or power.limited.skill:  # A defense rolls its activation at each hit.
        fight, works = activate(fight, fight.fighter(who), power, ask)
    if works:
        before = fighter = fight.fighter(who)
        if lasts := power.limited.lasts:
            fighter = fighter.gaining(Continuing(name, ends=max(fight.time, OPENING) + lasts))
        fight = refit(fight, before, fighter._replace(off=fighter.off - {name}))
        for part in fight.fighter(who).totals.on:
            if part.name == name and isinstance(part, Sustained):
                fight = part.started(fight, fight.fighter(who), ask)
    parts = [(part, part.end) for part in fighter.sheet.switchable if part.name == name]
    return _pay(fight, fight.fighter(who), parts, ask) if fight.under_way else fight


def keep_on(fight: Fight, fighter: Fighter, ask: Ask) -> Fight:
    """As a Phase begins, put the fighter back, less the END for all that is on."""
    costs, rolled = _each_phase(fighter.totals)
    fight = _pay(fight, fighter, costs, ask) if costs else fight.put(fighter)
    for power in rolled:
        fight, works = activate(fight, fight.fighter(fighter.id), power, ask)
        fight = fight if works else switch_off(fight, fight.fighter(fighter.id), [power.name])
    return fight


@lru_cache(maxsize=1024)
def _each_phase(totals: Totals) -> tuple[list[tuple[Switchable, int]], list[Switchable]]:
    """The powers that cost END each Phase, with how much, and those that need a roll."""
    rolled = (power for power in totals.on if power.limited.every_phase and power.switch != "always")
    return (
        [(power, power.end) for power in totals.on if power.end and not power.limited.end_once],
        [power for power in rolled if not isinstance(power, Defense)],
    )


def bear(fight: Fight, fighter: Fighter, ask: Ask) -> Fight:
    """After a Turn's recovery, heavy armor and the like tire one who is still standing."""
    costs = [(power, end) for power in fighter.totals.on if (end := power.limited.end_a_turn)]
    return _pay(fight, fighter, costs, ask) if costs and fighter.standing else fight


def drop(fight: Fight, fighter: Fighter, ask: Ask) -> Fight:
    """As a Segment ends, the constant powers of one who is Stunned or knocked out stop."""
    if not (fighter.stunned or fighter.knocked_out):
        return fight
    names = {power.name: None for power in fighter.totals.on if power.drops}
    for name in names:
        ask.confide("{0}'s {power} drops.", fighter.id, power=name, opens_line=True)
    return switch_off(fight, fighter, names) if names else fight


def _pay(fight: Fight, fighter: Fighter, costs: Iterable[tuple[Switchable, int]], ask: Ask) -> Fight:
    fight, starved = pay_upkeep(fight, fighter, [(power, end) for power, end in costs if end], ask)
    return switch_off(fight, fight.fighter(fighter.id), starved) if starved else fight
