"""One attack, from its declaration to its result."""

from collections.abc import Sequence
from functools import partial
from itertools import cycle, islice

from herotable.engine.asking import Ask
from herotable.engine.working import FighterId
from herotable.rulebooks.hero.character.maneuvers import SET_BONUS
from herotable.rulebooks.hero.combat import defending, limitations
from herotable.rulebooks.hero.combat.area import attack_area
from herotable.rulebooks.hero.combat.attack_profile import AttackProfile, profile_of
from herotable.rulebooks.hero.combat.hitting import take_effect, to_hit
from herotable.rulebooks.hero.combat.movement import follow_through
from herotable.rulebooks.hero.combat.ranges import is_astray
from herotable.rulebooks.hero.damage import harm
from herotable.rulebooks.hero.fight import health
from herotable.rulebooks.hero.fight.hooks import extended
from herotable.rulebooks.hero.fight.speed import SEGMENTS, next_phase
from herotable.rulebooks.hero.fight.state import Declaration, Fight, Fighter, Windup
from herotable.rulebooks.hero.ground import senses
from herotable.rulebooks.hero.resolution.contests import CombatValue, Hits, Modifier
from herotable.rulebooks.hero.resolution.values import defense, offense


def declare(
    fight: Fight, attacker: Fighter, declared: Declaration, targets: Sequence[FighterId], ask: Ask
) -> Fight:
    """An attack ends the Phase."""
    profile = profile_of(attacker, declared, fight.rules)
    attacker = attacker.but(halves=0, waits=False, acted_at=fight.time, stance=profile.stance, windup=None)
    ask.mark(profile.label, attacker.id)
    if profile.weapon.limits:
        attacker = limitations.concentrate(attacker, profile.weapon)
    if not profile.maneuver.delayed:
        return resolve(fight, attacker, profile, targets, ask)
    what = "winds up a Haymaker at" if declared.move == "haymaker" else "readies {attack} for"
    ask.announce(
        f"{{0}} {what} {'{1}' if targets else 'an area'}.", attacker.id, *targets[:1], attack=profile.label
    )
    later = {
        "phase": fight.time,
        "extra phase": next_phase(attacker.speed, fight.time + 1),
        "turn": fight.time + SEGMENTS,
    }
    lands = later.get(profile.weapon.limited.extra_time, fight.time + 1)
    if not profile.paid_first:
        return fight.put(attacker.but(windup=Windup(declared, tuple(targets), lands)))
    return _pay_first(fight, attacker, profile, Windup(declared, tuple(targets), lands), ask)


def _pay_first(fight: Fight, attacker: Fighter, profile: AttackProfile, windup: Windup, ask: Ask) -> Fight:
    """Extra Time is paid for as it begins, so it is cut down now to the charges that are left."""
    shots, attacks = profile.shots, profile.declared.attacks
    if profile.supply:
        left = max(1, profile.supply.left(attacker) - profile.declared.boost)
        shots = min(shots, left)
        attacks = min(attacks, left // shots)
    windup = windup._replace(swing=windup.swing._replace(shots=shots, attacks=attacks))
    attacker = draw_supplies(fight, attacker.but(windup=windup), profile, shots * attacks)
    return health.pay(fight, attacker, profile.end(shots * attacks), ask)


def resolve(
    fight: Fight, attacker: Fighter, profile: AttackProfile, targets: Sequence[FighterId], ask: Ask
) -> Fight:
    """Roll an attack and pay for it. In a Multiple Attack, the targets take the attacks in turn."""
    if profile.paid_first:
        profile = profile._replace(supply=None, reserve=None)
    if profile.declared.attacks == 1:
        return _attack(fight, attacker, profile, targets, ask)[0]
    fight = fight.put(attacker)
    for target in islice(cycle(targets), profile.declared.attacks):
        victim = fight.fighter(target)
        if victim.gone or (profile.declared.spare and not victim.standing):
            continue
        fight, landed = _attack(fight, attacker, profile, (target,), ask)
        attacker, profile = fight.fighter(attacker.id), profile._replace(strength_end=0)  # STR is paid once.
        if not landed or not attacker.standing or (profile.supply and not profile.supply.left(attacker)):
            break
    return fight


def draw_supplies(fight: Fight, attacker: Fighter, profile: AttackProfile, shots: int) -> Fighter:
    """The attacker less an attack's charges, and any END that comes from a Reserve."""
    if profile.supply:
        attacker = profile.supply.use(attacker, shots + profile.declared.boost)
    if profile.reserve and fight.rules.track_end:
        attacker = profile.reserve.use(attacker, profile.weapon.end_cost * shots)
    return attacker


def _attack(
    fight: Fight, attacker: Fighter, profile: AttackProfile, targets: Sequence[FighterId], ask: Ask
) -> tuple[Fight, bool]:
    fight, ocv, shots, short = ask.merged(partial(_launch, fight, attacker, profile, targets))
    by = attacker.id
    if not ocv:
        landed = False
    elif profile.weapon.area:
        fight, landed = attack_area(fight, ocv, profile, targets, shots, ask)
    else:
        fight, landed = _on_target(fight, attacker, ocv, profile, fight.fighter(targets[0]), shots, ask)

    if fight.battlefield and profile.maneuver.recoil:
        fight = follow_through(fight, profile, targets[0], landed, ask)
    if profile.maneuver.you_fall:
        fight = harm.knock_down(fight, fight.fighter(by), ask)
    return health.burn(fight, fight.fighter(by), short, ask) if short else fight, landed


def _launch(
    fight: Fight, attacker: Fighter, profile: AttackProfile, targets: Sequence[FighterId], ask: Ask
) -> tuple[Fight, CombatValue | None, int, int]:
    """Pay for an attack. It gives the OCV (none if the power fails), the shots, and the END still owed."""
    by, weapon, shots = attacker.id, profile.weapon, profile.shots
    if ask.logging:
        slots = _listed([f"{{{n}}}" for n in range(1, len(targets) + 1)])
        say = ask.new_line if profile.maneuver.delayed else ask.announce
        helps = weapon.power and weapon.power.helpful
        text = f"{{0}} uses {{attack}} on {slots}." if helps else f"{{0}} attacks {slots} with {{attack}}."
        say(text if set(targets) - {by} else "{0} uses {attack}.", by, *targets, attack=profile.label)
    if profile.supply:
        shots = max(1, min(shots, profile.supply.left(attacker)))
    if profile.supply or profile.reserve:
        attacker = draw_supplies(fight, attacker, profile, shots)
    aimed = (Modifier("Set", SET_BONUS),) if attacker.set_on in targets else ()
    ocv = offense(attacker, profile.ocv, *aimed, mental=profile.mental_cv)
    attacker, short = health.tire(fight, attacker, 0 if profile.paid_first else profile.end(shots), ask)
    fight = fight.put(attacker.but(set_on="") if attacker.set_on else attacker)

    works = True
    if weapon.activation or weapon.limits:
        fight, works = limitations.activate(fight, fight.fighter(by), weapon, ask, profile.declared.boost)
    return fight, ocv if works else None, shots, short


def _on_target(
    fight: Fight,
    attacker: Fighter,
    ocv: CombatValue,
    profile: AttackProfile,
    target: Fighter,
    shots: int,
    ask: Ask,
) -> tuple[Fight, bool]:
    power = profile.weapon.power
    if power and power.helpful and target.side == attacker.side:
        ask.mark("hit", attacker.id)
        return take_effect(fight, profile, target.id, 0, ask), True
    fight, hits = ask.merged(partial(_roll_to_hit, fight, ocv, profile, target, shots))
    if not hits:
        return fight, False
    for _ in range(hits.number):
        fight = take_effect(fight, profile, target.id, hits.great_roll, ask)
        if hits.number > 1 and fight.fighter(target.id).gone:
            break
    if hits.number and attacker.sheet.linked:
        fight = _linked(fight, profile, target.id, ask)
    return fight, hits.number > 0


def _roll_to_hit(
    fight: Fight, ocv: CombatValue, profile: AttackProfile, target: Fighter, shots: int, ask: Ask
) -> tuple[Fight, Hits | None]:
    """With all that the target does about it. There are no hits if the attack is stopped first."""
    attacker = fight.fighter(ocv.who)
    for extension in extended("before_roll"):
        fight, stopped = extension.before_roll(fight, profile, target.id, ask)
        if stopped:
            return fight, None
    target = fight.fighter(target.id)
    ocv = senses.blind_ocv(ocv, attacker, target, close=profile.close)
    fight, met = defending.meet(fight, target, ocv, profile, ask)
    if met == defending.STOPPED:
        return fight, None
    ready = fight.fighter(target.id)
    if met == defending.DIVE:
        ocv = ocv._replace(modifiers=(*ocv.modifiers, defending.FAILED_DIVE))
    dcv = defense(
        ready, ranged=not profile.close, mental=profile.against_dmcv, surprised=profile.declared.surprise
    )
    if not profile.against_dmcv:
        dcv = senses.blind_dcv(dcv, ready, attacker, close=profile.close)
    astray = is_astray(fight, attacker, profile, ready)
    hits = to_hit(fight, ocv, dcv, shots, ask, profile.mental_cv, astray=astray)
    if hits.number and met == defending.ROLL:
        fight = defending.roll_with(fight, ready, ocv, ask)
    return fight, hits


def _linked(fight: Fight, profile: AttackProfile, target: FighterId, ask: Ask) -> Fight:
    """Powers that are Linked to an attack share its roll, but have their own END and effect."""
    by = profile.ocv.who
    for name in fight.fighter(by).sheet.linked.get(profile.declared.weapon, ()):
        attacker = fight.fighter(by)
        rider = profile_of(attacker, Declaration(weapon=name), fight.rules)
        empty = rider.supply and not rider.supply.left(attacker)
        if fight.fighter(target).gone or empty or limitations.unavailable(attacker, rider.weapon):
            continue
        ask.announce("With it comes {attack}.", by, attack=name)
        fight = health.pay(fight, draw_supplies(fight, attacker, rider, 1), rider.end(1), ask)
        fight, works = limitations.activate(fight, fight.fighter(by), rider.weapon, ask)
        fight = take_effect(fight, rider, target, 0, ask) if works else fight
    return fight


def _listed(names: Sequence[str]) -> str:
    return f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else "".join(names)
