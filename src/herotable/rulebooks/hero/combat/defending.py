"""Dodging, Blocking and Rolling With A Punch, and aborting to them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from herotable.engine.asking import NO, Ask, Prompt
from herotable.engine.records import record
from herotable.engine.working import FighterId
from herotable.rulebooks.hero.character.maneuvers import (
    PLAIN_END,
    ROLL_WITH_PUNCH,
    STANDARD,
    Maneuver,
    effect_of,
    maneuver_of,
    versions,
)
from herotable.rulebooks.hero.character.sheet import Sheet
from herotable.rulebooks.hero.combat import diving, switches
from herotable.rulebooks.hero.combat.limitations import cannot_use
from herotable.rulebooks.hero.combat.switches import switch_on
from herotable.rulebooks.hero.damage.defenses import times
from herotable.rulebooks.hero.damage.harm import hooks_for, spared
from herotable.rulebooks.hero.dice.blow import Taken
from herotable.rulebooks.hero.fight import health, phases
from herotable.rulebooks.hero.fight.contests import CombatValue
from herotable.rulebooks.hero.fight.hit import Hit
from herotable.rulebooks.hero.fight.hooks import Hooks, Lasting, lacks
from herotable.rulebooks.hero.fight.speed import next_phase, segment_of
from herotable.rulebooks.hero.fight.state import Fight, Fighter, Stance
from herotable.rulebooks.hero.ground.senses import blind_ocv, is_lost_to
from herotable.rulebooks.hero.resolution.values import RESOLUTIONS, blocking, hampered

ABORT = Prompt("abort", "Abort", "Does {0} abort to a defense? It costs {cost}.")
ROLL, DIVE, SWITCH = "roll", "dive", "switch:"


@record
class Met(NamedTuple):
    """What has come of all that is done about an attack before it is rolled."""

    stopped: bool = False
    rolls_with_it: bool = False
    failed_to_dive: bool = False


class FirstStrike(Lasting):
    """After a Block, the blocker goes before its `source` in the Segment in which this `ends`."""

    kind = "first strike"

    def notes(self, fight: Fight, me: Fighter) -> Iterator[str]:
        yield f"Goes before the one blocked in Segment {segment_of(self.ends or 0)}"

    def precedence(self, me: Fighter) -> tuple[str, str]:
        return me.id, self.source


@dataclass(frozen=True)
class Rolled(Hooks):
    """The target has rolled with the punch."""

    def soften(self, me: Fighter, taken: Taken, ask: Ask) -> Taken:
        ask.show("Rolling with it", "0.5", "×", reveals=(me.id,))
        return Taken(times(taken.stun, 50), times(taken.body, 50))

    def knockback_dice(self) -> int:
        return -1


def switch_on_now(fight: Fight, fighter: Fighter, name: str, ask: Ask) -> Fight:
    """Out of turn it takes an abort, and one abort serves for all that is done in its Segment."""
    if must_abort(fight, fighter):
        ask.announce("{0} aborts.", fighter.id)
        fighter = phases.abort(fight, fighter, ask)
    ask.confide("{0} switches on “{power}”.", fighter.id, power=name)
    return switch_on(fight.put(fighter), fighter, name, ask)


def must_abort(fight: Fight, fighter: Fighter) -> bool:
    """Whether it has no Phase in hand, and has not just aborted."""
    return fight.under_way and not (fighter.halves or (fighter.borrowed and fighter.acted_at == fight.time))


def can_abort_to(fighter: Fighter, name: str) -> bool:
    """Whether a power that is off is a defense, and quick enough."""
    parts = [part for part in fighter.sheet.switchable if part.name == name]
    return any(part.defends for part in parts) and parts[0].limited.extra_time == "none"


def defend(fight: Fight, fighter: Fighter, how: Maneuver, ask: Ask) -> Fight:
    """Dodge or Block until the next Phase."""
    in_turn = fighter.id == fight.acting
    ask.announce("{0} uses {how}." if in_turn else "{0} aborts to {how}.", fighter.id, how=how.name)
    ask.mark(how.name, fighter.id)
    return health.pay(
        fight, phases.abort(fight, fighter, ask)._replace(stance=stance_of(how)), end_of(how), ask
    )


@lru_cache(maxsize=256)
def stance_of(how: Maneuver) -> Stance:
    dodging = how.effect == "dodge"
    return Stance(how.name, dcv=how.dcv, dodging=dodging, block=None if dodging else how.ocv)


def end_of(how: Maneuver) -> int:
    return PLAIN_END * (how in (STANDARD["dodge"], STANDARD["block"], ROLL_WITH_PUNCH))


def meet(fight: Fight, who: FighterId, ocv: CombatValue, hit: Hit, ask: Ask) -> tuple[Fight, Met]:
    fight, stopped = _intercept(fight, who, ocv, hit, ask)
    if stopped:
        return fight, Met(stopped=True)
    target, choice = fight.fighter(who), NO
    if (
        not phases.nothing_to_abort(fight, target)
        and is_wary(fight, target)
        and abort_could_help(target, hit)
    ):
        fight, choice = _abort(fight, target, hit, ask)
        target = fight.fighter(who)
    if choice == ROLL:
        return fight, Met(rolls_with_it=True)
    if choice == DIVE:
        return _dive(fight, target, ask)
    if choice != NO:
        if power := next((hooks for hooks in target.hooks if choice in hooks.defenses(target, hit)), None):
            fight, stopped = _intercept(power.abort_to(fight, target, ask), who, ocv, hit, ask)
            return fight, Met(stopped)
        move, _, martial = choice.partition(":")
        fight = defend(fight, target, maneuver_of(target.sheet, move, martial), ask)
        target = fight.fighter(who)
    if hit.close and target.stance.block is not None and not hit.declared.surprise:
        fight, stopped = _block(fight, target, ocv, ask)
    return fight, Met(stopped)


def _dive(fight: Fight, target: Fighter, ask: Ask) -> tuple[Fight, Met]:
    assert fight.battlefield
    here = fight.battlefield.position(target.id).hex
    if not (way := diving.way_out(fight, target, lambda end: end.hex != here)):
        ask.announce("{0} has nowhere to dive.", target.id)
        return fight, Met()
    fight, clear = diving.dive(fight, target, way, ask)
    return fight, Met(stopped=clear, failed_to_dive=not clear)


def _intercept(fight: Fight, who: FighterId, ocv: CombatValue, hit: Hit, ask: Ask) -> tuple[Fight, bool]:
    for hooks in hooks_for(fight, hit, fight.fighter(who)):
        fight, stopped = hooks.intercepts(fight, fight.fighter(who), hit, ocv, ask)
        if stopped:
            return fight, True
    return fight, False


def is_wary(fight: Fight, target: Fighter) -> bool:
    """Whether it is asked about a blow, so long as it has a Phase to abort."""
    unasked = target.stance.dodging or (target.sheet.minor and not fight.rules.mooks_abort)
    return not (unasked or phases.no_reflexes(target) or hampered(target) == "zero")


def abort_could_help(target: Fighter, hit: Hit) -> bool:
    blocking = hit.close and target.stance.block is not None
    return not (blocking or hit.weapon.mental or hit.weapon.mental_cv or hit.declared.surprise)


def _abort(fight: Fight, target: Fighter, hit: Hit, ask: Ask) -> tuple[Fight, str]:
    """After switching a defense on, the target may do more."""
    who, tried, is_free = target.id, set[str](), False
    cost = "the held Phase" if target.halves else "the next Phase"
    lost = is_lost_to(fight, fight.fighter(hit.by), target)  # Not to be asked would betray what shelters it.
    while target.standing and (lost or not spared(fight, hit, target)):
        options = {key: label for key, label in _defenses(fight, target, hit).items() if key not in tried}
        price = "nothing more" if is_free else cost
        choice = ask.choose(ABORT, who, options, hit.by, cost=price, is_free=is_free, hit=hit)
        if not choice.startswith(SWITCH):
            return fight, choice
        fight = switch_on_now(fight, target, choice.removeprefix(SWITCH), ask)
        target, tried = fight.fighter(who), {*tried, choice}
        is_free = not target.halves
    return fight, NO


def _defenses(fight: Fight, target: Fighter, hit: Hit) -> dict[str, str]:
    options = {NO: "No"} | {choice: label for choice, label, _ in guards(target, hit.close)}
    punch = hit.close and hit.maneuver.damages and hit.weapon.against in ("PD", "ED")
    if punch and not lacks(target, *ROLL_WITH_PUNCH.needs):
        options[ROLL] = f"{ROLL_WITH_PUNCH.name} (if hit)"
    for hooks in target.hooks:
        options |= hooks.defenses(target, hit)
    for name in sorted(target.off):
        if can_abort_to(target, name) and not cannot_use(target, switches.entry(target, name)):
            options[SWITCH + name] = f"Switch on “{name}”"
    if fight.battlefield and diving.can_dive(fight, target):
        options[DIVE] = f"{diving.NAME} (DEX roll, ends prone)"
    return options


def guards(target: Fighter, close: bool) -> list[tuple[str, str, Maneuver]]:
    """Each Dodge and Block that it could make, with its choice and its label."""
    return [guard for guard in _guards(target.sheet, close) if not lacks(target, *guard[2].needs)]


@lru_cache(maxsize=512)
def _guards(sheet: Sheet, close: bool) -> list[tuple[str, str, Maneuver]]:
    found = []
    for move in ["dodge"] + ["block"] * close:
        for martial, how in versions(sheet, move).items():
            label = f"{how.name} ({effect})" if (effect := effect_of(how)) else how.name
            found.append((f"{move}:{martial}" if martial else move, label, how))
    return found


def blocks(fight: Fight, side: CombatValue, attacker: CombatValue, ask: Ask) -> bool:
    """Roll a Block, or the like. One who cannot perceive the attacker has half OCV."""
    side = blind_ocv(fight, side, fight.fighter(side.who), fight.fighter(attacker.who), close=True)
    return RESOLUTIONS[fight.rules.resolution].block(side, attacker, fight.rules, ask)


def roll_with(fight: Fight, target: Fighter, attacker: CombatValue, ask: Ask) -> tuple[Fight, bool]:
    """Abort after a close hit, and roll as for a Block."""
    fight = defend(fight, target, ROLL_WITH_PUNCH, ask)
    target = fight.fighter(target.id)
    if target.stance.block is None:  # Its END was the last straw.
        return fight, False
    rolled = blocks(fight, blocking(target), attacker, ask)
    ask.announce("{0} rolls with it." if rolled else "{0} fails to roll with it.", target.id)
    return fight.put(target._replace(stance=target.stance._replace(block=None))), rolled


def _block(fight: Fight, blocker: Fighter, attacker: CombatValue, ask: Ask) -> tuple[Fight, bool]:
    """Try to stop a close attack. A failure ends the Blocking."""
    stance = blocker.stance
    if blocks(fight, blocking(blocker), attacker, ask):
        ask.announce("{0} blocks it.", blocker.id, hits=0)
        blocker = blocker._replace(stance=stance._replace(blocked=stance.blocked + 1))
        return fight.put(_with_first_strike(fight, blocker, attacker.who)), True
    ask.announce("{0} fails to block it.", blocker.id)
    return fight.put(blocker._replace(stance=stance._replace(block=None))), False


def _next_to_use(fight: Fight, fighter: Fighter) -> int:
    """The time of the next Phase that has not been aborted."""
    to_come = phases.yet_to_act(fight, fighter)
    time = next_phase(fighter.speed, fight.time + (not to_come))
    spent = fighter.borrowed or (to_come and fighter.acted_at == fight.time)
    return next_phase(fighter.speed, time + 1) if spent else time


def _with_first_strike(fight: Fight, blocker: Fighter, blocked: FighterId) -> Fighter:
    attacker = fight.fighter(blocked)
    if not (blocker.speed and attacker.speed) or blocker.initiative > attacker.initiative:
        return blocker
    time = _next_to_use(fight, blocker)
    shared = time == _next_to_use(fight, attacker)
    return blocker.gaining(FirstStrike(source=blocked, ends=time)) if shared else blocker
