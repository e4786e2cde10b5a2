"""Dodging, Blocking and Rolling With A Punch, and aborting to them."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from herotable.engine.asking import NO, Ask, Prompt
from herotable.engine.game.effects import Effect
from herotable.engine.working import FighterId
from herotable.rulebooks.hero.character.maneuvers import (
    PLAIN_END,
    ROLL_WITH_PUNCH,
    STANDARD,
    Maneuver,
    maneuver_of,
    signed,
    versions,
)
from herotable.rulebooks.hero.character.sheet import Sheet
from herotable.rulebooks.hero.combat import diving
from herotable.rulebooks.hero.combat.attack_profile import AttackProfile
from herotable.rulebooks.hero.damage.defenses import Taken, times
from herotable.rulebooks.hero.damage.direct import spared
from herotable.rulebooks.hero.fight import health, phases
from herotable.rulebooks.hero.fight.hooks import Lasting, hindrances
from herotable.rulebooks.hero.fight.speed import SEGMENTS, next_phase
from herotable.rulebooks.hero.fight.state import Fight, Fighter, Stance
from herotable.rulebooks.hero.resolution.contests import CombatValue, Modifier
from herotable.rulebooks.hero.resolution.values import RESOLUTIONS, blocking, hampered

ABORT = Prompt("abort", "Abort", "Does {0} abort to a defense? It costs {cost}.")
STOPPED, ROLL, DIVE = "stopped", "roll", "dive"
"""What can come of meeting an attack: it is stopped, the target will roll with it, or a dive has failed."""
FAILED_DIVE = Modifier("Failed dive", diving.FAILED_DIVE_OCV)


class Guard:
    """A power's own way to stop ranged attacks. Subclassing registers it."""

    def __init_subclass__(cls) -> None:
        GUARDS.append(cls())

    def options(self, target: Fighter, profile: AttackProfile) -> Mapping[str, str]:
        """What the target can abort to."""
        raise NotImplementedError

    def take_up(self, fight: Fight, target: Fighter, choice: str, ask: Ask) -> Fight:
        raise NotImplementedError

    def stops(
        self, fight: Fight, target: Fighter, ocv: CombatValue, profile: AttackProfile, ask: Ask
    ) -> tuple[Fight, bool]:
        raise NotImplementedError


GUARDS: list[Guard] = []


class FirstStrike(Lasting):
    """After a Block, the blocker goes before its `source` in the Segment in which this `ends`."""

    kind = "first strike"

    def notes(self, fight: Fight, me: Fighter) -> Iterator[str]:
        yield f"Goes before the one blocked in Segment {((self.effect.ends or 0) - 1) % SEGMENTS + 1}"

    def precedence(self, me: Fighter) -> tuple[str, str]:
        return me.id, self.effect.source


class Rolled(Lasting):
    """Lasts for the one hit that was rolled with."""

    kind = "rolled"

    def soften(self, fight: Fight, me: Fighter, profile: AttackProfile, taken: Taken, ask: Ask) -> Taken:
        ask.show("Rolling with it", "0.5", "×", reveals=(me.id,))
        return Taken(times(taken.stun, 50), times(taken.body, 50))

    def knockback_dice(self, fight: Fight, me: Fighter, profile: AttackProfile) -> int:
        return -1

    def after_hit(self, fight: Fight, me: Fighter, profile: AttackProfile, ask: Ask) -> Fight:
        return fight.put(me.losing(self.effect))


def defend(fight: Fight, fighter: Fighter, how: Maneuver, ask: Ask) -> Fight:
    """Dodge or Block until the next Phase."""
    dodging = how.effect == "dodge"
    in_turn = fighter.id == fight.acting
    ask.announce("{0} uses {how}." if in_turn else "{0} aborts to {how}.", fighter.id, how=how.name)
    ask.mark(how.name, fighter.id)
    stance = Stance(how.name, dcv=how.dcv, dodging=dodging, block=None if dodging else how.ocv)
    return health.pay(fight, phases.abort(fight, fighter, ask).but(stance=stance), end_of(how), ask)


def end_of(how: Maneuver) -> int:
    return PLAIN_END * (how in (STANDARD["dodge"], STANDARD["block"], ROLL_WITH_PUNCH))


def cannot_move(fighter: Fighter) -> str | None:
    if fighter.grabbed_by or not fighter.effects:
        return "You are grabbed." if fighter.grabbed_by else None
    return next((found.immobile for found in hindrances(fighter) if found.immobile), None)


def meet(
    fight: Fight, target: Fighter, ocv: CombatValue, profile: AttackProfile, ask: Ask
) -> tuple[Fight, str]:
    """All that is done about an attack before it is rolled. It gives `STOPPED`, `ROLL`, `DIVE` or `NO`."""
    guarded = not (profile.close or profile.mental_cv or profile.declared.surprise) and any(
        fighter.effects for fighter in fight.fighters
    )
    if guarded:
        fight, stopped = _guard(fight, target, ocv, profile, ask)
        if stopped:
            return fight, STOPPED
        target = fight.fighter(target.id)
    choice = _aborts_to(fight, target, profile, ask)
    if choice == ROLL:
        return fight, ROLL
    if choice == DIVE:
        way = diving.way_out(fight, target, lambda end: end.hex != _hex_of(fight, target))
        if not way:
            ask.announce("{0} has nowhere to dive.", target.id)
            return fight, NO
        fight, clear = diving.dive(fight, target, way, ask)
        return fight, STOPPED if clear else DIVE
    if choice != NO:
        for guard in GUARDS:
            if choice in guard.options(target, profile):
                fight = guard.take_up(fight, target, choice, ask)
                fight, stopped = guard.stops(fight, fight.fighter(target.id), ocv, profile, ask)
                return fight, STOPPED if stopped else NO
        move, _, martial = choice.partition(":")
        fight = defend(fight, target, maneuver_of(target.sheet, move, martial), ask)
        target = fight.fighter(target.id)
    if profile.close and target.stance.block is not None and not profile.declared.surprise:
        target, blocked = block(fight, target, ocv, ask)
        return fight.put(target), STOPPED if blocked else NO
    return fight, NO


def _hex_of(fight: Fight, fighter: Fighter) -> object:
    return fight.battlefield and fight.battlefield.position(fighter.id).hex


def _guard(
    fight: Fight, target: Fighter, ocv: CombatValue, profile: AttackProfile, ask: Ask
) -> tuple[Fight, bool]:
    for guard in GUARDS:
        fight, stopped = guard.stops(fight, fight.fighter(target.id), ocv, profile, ask)
        if stopped:
            return fight, True
    return fight, False


def _aborts_to(fight: Fight, target: Fighter, profile: AttackProfile, ask: Ask) -> str:
    """The target is asked only if aborting could help."""
    stance = target.stance
    if (
        stance.dodging
        or (stance.block is not None and profile.close)
        or profile.mental_cv
        or profile.declared.surprise
        or (target.sheet.minor and not fight.rules.mooks_abort)
        or hampered(target) == "zero"
        or phases.no_abort(fight, target)
        or (target.sheet.powers and spared(fight, profile, target))
    ):
        return NO
    free = not cannot_move(target)
    blow = profile.close and profile.maneuver.damages and profile.weapon.against in ("PD", "ED")
    options = _defenses(target.sheet, free, profile.close, free and blow)
    for guard in GUARDS if target.sheet.powers else ():
        options = {**options, **guard.options(target, profile)}
    if fight.battlefield and diving.can_dive(fight, target):
        options = {**options, DIVE: f"{diving.NAME} (DEX roll, ends prone)"}
    cost = "the held Phase" if target.halves else "the next Phase"
    return ask.choose(ABORT, target.id, options, cost=cost, profile=profile)


def roll_with(fight: Fight, target: Fighter, attacker: CombatValue, ask: Ask) -> Fight:
    """Abort after a close hit, and roll as for a Block."""
    fight = defend(fight, target, ROLL_WITH_PUNCH, ask)
    target = fight.fighter(target.id)
    if target.stance.block is None:  # Its END was the last straw.
        return fight
    rolled = RESOLUTIONS[fight.rules.resolution].block(blocking(target), attacker, fight.rules, ask)
    ask.announce("{0} rolls with it." if rolled else "{0} fails to roll with it.", target.id)
    target = target.but(stance=target.stance._replace(block=None))
    return fight.put(target.gaining(Effect(Rolled.kind, ends=fight.time)) if rolled else target)


def _next_to_use(fight: Fight, fighter: Fighter) -> int:
    """The time of the next Phase that has not been aborted."""
    to_come = fighter.id in fight.waiting and not fight.last_call
    time = next_phase(fighter.speed, fight.time + (not to_come))
    spent = fighter.borrowed or (to_come and fighter.acted_at == fight.time)
    return next_phase(fighter.speed, time + 1) if spent else time


def _with_first_strike(fight: Fight, blocker: Fighter, blocked: FighterId) -> Fighter:
    attacker = fight.fighter(blocked)
    if not (blocker.speed and attacker.speed) or blocker.initiative > attacker.initiative:
        return blocker
    time = _next_to_use(fight, blocker)
    shared = time == _next_to_use(fight, attacker)
    return blocker.gaining(Effect(FirstStrike.kind, source=blocked, ends=time)) if shared else blocker


def block(fight: Fight, blocker: Fighter, attacker: CombatValue, ask: Ask) -> tuple[Fighter, bool]:
    """Try to stop a close attack. A failure ends the Blocking."""
    stance = blocker.stance
    if RESOLUTIONS[fight.rules.resolution].block(blocking(blocker), attacker, fight.rules, ask):
        ask.announce("{0} blocks it.", blocker.id)
        blocker = blocker.but(stance=stance._replace(blocked=stance.blocked + 1))
        return _with_first_strike(fight, blocker, attacker.who), True
    ask.announce("{0} fails to block it.", blocker.id)
    return blocker.but(stance=stance._replace(block=None)), False


def effect_of(how: Maneuver) -> str:
    return ", ".join(signed(value, name) for name, value in (("OCV", how.ocv), ("DCV", how.dcv)) if value)


@lru_cache(maxsize=1024)
def _defenses(sheet: Sheet, can_dodge: bool, can_block: bool, can_roll: bool) -> Mapping[str, str]:
    options = {NO: "No"}
    for move in ["dodge"] * can_dodge + ["block"] * can_block:
        for martial, how in versions(sheet, move).items():
            effect = effect_of(how)
            options[f"{move}:{martial}" if martial else move] = (
                f"{how.name} ({effect})" if effect else how.name
            )
    if can_roll:
        options[ROLL] = f"{ROLL_WITH_PUNCH.name} (if hit)"
    return options
