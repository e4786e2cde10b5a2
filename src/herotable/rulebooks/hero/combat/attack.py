"""One attack, from its declaration to its result."""

from collections.abc import Sequence
from functools import partial
from itertools import cycle, islice

from herotable.engine.asking import Ask
from herotable.engine.map.hexes import Hex
from herotable.engine.text import listed
from herotable.engine.working import FighterId
from herotable.rulebooks.hero.character.maneuvers import SET_BONUS
from herotable.rulebooks.hero.combat import covering
from herotable.rulebooks.hero.combat.aiming import aim
from herotable.rulebooks.hero.combat.area import attack_area
from herotable.rulebooks.hero.combat.attack_profile import AttackProfile, profile_of
from herotable.rulebooks.hero.combat.defending import Rolled, meet, roll_with
from herotable.rulebooks.hero.combat.diving import FAILED_DIVE_OCV
from herotable.rulebooks.hero.combat.hitting import at_target, take_effect, to_hit, with_linked
from herotable.rulebooks.hero.combat.limitations import activate, cannot_use, concentrate, draw
from herotable.rulebooks.hero.combat.movement import follow_through, go
from herotable.rulebooks.hero.combat.on_hit import on_hit
from herotable.rulebooks.hero.combat.ranges import NO_LINE, can_reach
from herotable.rulebooks.hero.combat.teamwork import COORDINATE, coordinate
from herotable.rulebooks.hero.damage.collisions import knock_down
from herotable.rulebooks.hero.damage.harm import obstructed
from herotable.rulebooks.hero.fight import health, phases
from herotable.rulebooks.hero.fight.contests import CombatValue, Hits
from herotable.rulebooks.hero.fight.speed import SEGMENTS, next_phase
from herotable.rulebooks.hero.fight.state import Declaration, Fight, Fighter, Windup
from herotable.rulebooks.hero.ground.senses import blind_ocv, is_lost_to
from herotable.rulebooks.hero.resolution.values import offense


def declare(
    fight: Fight,
    attacker: Fighter,
    declared: Declaration,
    targets: Sequence[FighterId],
    ask: Ask,
    *,
    at_once: bool = False,
) -> Fight:
    """An attack ends the Phase. The odds of a slow one are those of making it `at_once`."""
    found = aim(fight, attacker, declared, targets)
    if found.trip:
        fight, arrived = go(fight, attacker, found.trip, ask)
        attacker = fight.fighter(attacker.id)
        if not (arrived and attacker.standing):
            return fight.put(phases.spend(fight, attacker, 1 - found.trip.halves))
    fight, profile = (
        _face(fight, attacker, declared, targets),
        profile_of(attacker, found.declared, fight.rules),
    )
    if at_once:
        return resolve(fight, attacker, profile, targets, ask)
    attacker = concentrate(attacker, profile.weapon)
    attacker = attacker._replace(
        halves=0, waits=False, acted_at=fight.time, stance=profile.stance, windup=None
    )
    ask.mark(profile.label, attacker.id)
    if profile.maneuver.delayed:
        return _wind_up(fight, attacker, profile, targets, ask)
    return resolve(fight, attacker, profile, targets, ask)


def _face(fight: Fight, me: Fighter, declared: Declaration, targets: Sequence[FighterId]) -> Fight:
    if not (field := fight.battlefield):
        return fight
    known = (field.position(who).hex for who in targets if not is_lost_to(fight, me, fight.fighter(who)))
    here, mark = field.position(me.id), next(known, Hex.parse(declared.place) if declared.place else None)
    if not mark or mark == here.hex or (facing := here.hex.direction(mark)) == here.facing:
        return fight
    return fight._replace(battlefield=field.moved(me.id, facing=facing))


def _wind_up(
    fight: Fight, attacker: Fighter, profile: AttackProfile, targets: Sequence[FighterId], ask: Ask
) -> Fight:
    declared = profile.declared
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
        return fight.put(attacker._replace(windup=Windup(declared, tuple(targets), lands)))
    # Extra Time is paid for as it begins, so it is cut down now to the charges that are left.
    shots, attacks = profile.shots, declared.attacks
    if profile.supply:
        left = max(1, profile.supply.left(attacker) - declared.boost)
        shots = min(shots, left)
        attacks = min(attacks, left // shots)
    windup = Windup(declared._replace(shots=shots, attacks=attacks), tuple(targets), lands)
    return health.pay(fight, *_draw(fight, attacker._replace(windup=windup), profile, shots * attacks), ask)


def _draw(fight: Fight, attacker: Fighter, profile: AttackProfile, shots: int) -> tuple[Fighter, int]:
    weapon = profile.weapon
    attacker, end = draw(
        fight, attacker, weapon, charges=shots + profile.declared.boost, end=weapon.end_cost * shots
    )
    return attacker, end + profile.strength_end


def resolve(
    fight: Fight, attacker: Fighter, profile: AttackProfile, targets: Sequence[FighterId], ask: Ask
) -> Fight:
    """Roll an attack and pay for it. In a Multiple Attack, the targets take the attacks in turn."""
    fight = fight.put(attacker)
    if profile.declared.attacks == 1:
        return _attack(fight, profile, targets, ask)[0]
    for target in islice(cycle(targets), profile.declared.attacks):
        victim = fight.fighter(target)
        if victim.gone or (profile.declared.spare and not victim.standing):
            continue
        fight, landed = _attack(fight, profile, (target,), ask)
        attacker, profile = fight.fighter(attacker.id), profile._replace(strength_end=0)  # STR is paid once.
        if not (landed and attacker.standing) or (
            not profile.paid_first and cannot_use(attacker, profile.weapon)
        ):
            break
    return fight


def _attack(
    fight: Fight, profile: AttackProfile, targets: Sequence[FighterId], ask: Ask
) -> tuple[Fight, bool]:
    fight, ocv, shots, short = ask.merged(partial(_launch, fight, profile, targets))
    hit, landed = profile.hit, False
    if ocv and hit.weapon.area and (targets or not on_hit(hit.weapon).at_a_place):
        fight, landed = attack_area(fight, ocv, profile, targets, shots, ask)
    elif ocv and hit.helps and all(fight.fighter(who).side == fight.fighter(hit.by).side for who in targets):
        ask.mark("hit", hit.by)
        fight, landed = take_effect(fight, hit, targets, ask), True
    elif ocv:
        fight, landed = _on_target(fight, ocv, profile, targets[0], shots, ask)
    if hit.maneuver.passes:
        fight = follow_through(fight, profile, landed, ask)
    if hit.maneuver.you_fall:
        fight = knock_down(fight, fight.fighter(hit.by), ask)
    return health.burn(fight, fight.fighter(hit.by), short, ask) if short else fight, landed


def _launch(
    fight: Fight, profile: AttackProfile, targets: Sequence[FighterId], ask: Ask
) -> tuple[Fight, CombatValue | None, int, int]:
    """Pay for an attack. It gives the OCV (none if the power fails), the shots, and the END still owed."""
    by, shots, short = profile.hit.by, profile.shots, 0
    attacker = fight.fighter(by)
    if ask.logging:
        slots = listed(f"{{{n}}}" for n in range(1, len(targets) + 1)) if targets else ""
        say = ask.new_line if profile.maneuver.delayed else ask.announce
        text = (
            f"{{0}} uses {{attack}} on {slots}."
            if profile.hit.helps
            else f"{{0}} attacks {slots} with {{attack}}."
        )
        say(text if set(targets) - {by} else "{0} uses {attack}.", by, *targets, attack=profile.label)
    ocv = offense(
        attacker,
        profile.ocv.modified(
            "Set", SET_BONUS * (attacker.set_on in targets and not covering.covers(fight, attacker))
        ),
        mental=profile.mental_cv,
    )
    if profile.maneuver.withheld:
        return fight.put(attacker._replace(set_on="")), ocv, shots, short
    if not profile.paid_first:
        shots = (
            max(1, min(shots, profile.supply.left(attacker) - profile.declared.boost))
            if profile.supply
            else shots
        )
        attacker, short = health.tire(fight, *_draw(fight, attacker, profile, shots), ask)
    attacker = attacker._replace(set_on="") if attacker.set_on else attacker
    fight, works = activate(fight.put(attacker), attacker, profile.weapon, ask, profile.declared.boost)
    return fight, ocv if works else None, shots, short


def _on_target(
    fight: Fight, ocv: CombatValue, profile: AttackProfile, who: FighterId, shots: int, ask: Ask
) -> tuple[Fight, bool]:
    fight, hits, rolled = ask.merged(partial(_roll_to_hit, fight, ocv, profile, who, shots))
    hit = profile.hit
    if hits.great_roll or rolled:
        hit = hit._replace(great_roll=hits.great_roll, hooks=(Rolled(),) * rolled)
    if hit.maneuver.withheld:
        return covering.begin(fight, hit, who, ask) if hits.number else fight, hits.number > 0
    for _ in range(hits.number):
        fight = fight if fight.fighter(who).gone else take_effect(fight, hit, [who], ask)
    return with_linked(fight, hit, who, ask) if hits.number else fight, hits.number > 0


def _roll_to_hit(
    fight: Fight, ocv: CombatValue, profile: AttackProfile, who: FighterId, shots: int, ask: Ask
) -> tuple[Fight, Hits, bool]:
    """With all that the target does about it, and whether it has rolled with the punch."""
    hit, attacker = profile.hit, fight.fighter(ocv.who)
    lost = is_lost_to(fight, attacker, fight.fighter(who))
    walled = not hit.breaks_things and obstructed(fight, hit, fight.fighter(who))
    if walled and not lost:
        ask.announce(NO_LINE, who, hits=0)
        return fight, Hits(0), False
    if hit.declared.option(COORDINATE):
        fight = coordinate(fight, attacker, fight.fighter(who), ask)
    ocv = blind_ocv(fight, ocv, attacker, fight.fighter(who), close=hit.close)
    fight, met = meet(fight, who, ocv, hit, ask)
    if met.stopped:
        return fight, Hits(0), False
    target, ocv = fight.fighter(who), ocv.modified("Failed dive", FAILED_DIVE_OCV * met.failed_to_dive)
    # A blind attack that cannot reach is still rolled, to look like any other miss.
    astray = lost and (walled or not can_reach(fight, attacker, profile, who))
    hits = to_hit(
        fight,
        *at_target(fight, fight.fighter(ocv.who), ocv, profile, target),
        shots,
        ask,
        profile.mental_cv,
        astray=astray,
    )
    fight, rolled = (
        roll_with(fight, target, ocv, ask) if hits.number and met.rolls_with_it else (fight, False)
    )
    return fight, hits, rolled
