"""An attack from its declaration to its payload: plain, special, multiple or carrier."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from herotable.engine.asking import NO, Ask
from herotable.engine.working import FighterId
from herotable.rulebooks.openhero.combat import after_roll, ground, harm
from herotable.rulebooks.openhero.combat.dice import Grade
from herotable.rulebooks.openhero.combat.formulas import Shot, Volley, damage_dice, roll_damage, roll_volley
from herotable.rulebooks.openhero.sheet import Blow
from herotable.rulebooks.openhero.state import Fight


class Aim(StrEnum):
    """The special attacks."""

    NONE = "none"
    HEAD = "head"
    DISARM = "disarm"
    WEAK_POINT = "weak_point"
    PAST_COVER = "past_cover"
    OTHER = "other"


AIMED = {
    Aim.HEAD: "at the head",
    Aim.DISARM: "to disarm",
    Aim.WEAK_POINT: "at a weak point",
    Aim.PAST_COVER: "past cover",
    Aim.OTHER: "for a special effect",
}


class DeclaredAttack(NamedTuple):
    """All that is declared before the dice are rolled. There is one attack for each of `targets`."""

    attacker: FighterId
    blow: Blow
    targets: tuple[FighterId, ...]
    aim: Aim = Aim.NONE
    advantage: int = 0
    modifier: int = 0
    obstacle: int = 0
    stretched: bool = False
    """Overcharged beforehand, for range or lift and so not for damage."""
    carried: bool = False
    """A payload, which its carrier has brought past any cover."""


def shot_at(fight: Fight, plan: DeclaredAttack, target: FighterId) -> Shot:
    rules, defender = fight.rules, fight.fighter(target)
    bypassed = 100 if plan.carried else rules.past_cover_percent if plan.aim is Aim.PAST_COVER else 0
    disadvantage = plan.blow.disadvantage + (rules.special_disadvantage if plan.aim is not Aim.NONE else 0)
    if (grapplers := fight.grapplers_of(plan.attacker)) and target not in grapplers:
        disadvantage += rules.grappled_disadvantage
    bonus = fight.fighter(plan.attacker).sheet.attack_bonus + plan.blow.bonus + plan.modifier
    cover = max(defender.cover, ground.cover(fight, plan.attacker, target))
    ac = defender.ac - defender.cover + cover - cover * bypassed // 100
    return Shot(target, bonus, ac, plan.blow.cost, plan.advantage, disadvantage)


def attack(fight: Fight, plan: DeclaredAttack, ask: Ask) -> Fight:
    _declare(plan, ask)
    volley = roll_to_hit(fight, plan, [shot_at(fight, plan, target) for target in plan.targets], ask)
    return land(fight, plan, volley, ask) if volley.hit else miss(fight, plan, volley, ask)


def _declare(plan: DeclaredAttack, ask: Ask) -> None:
    ask.mark("Payload" if plan.carried else plan.blow.name, plan.attacker)
    if len(plan.targets) > 1:
        ask.mark("Multiple attacks", plan.attacker)
    if plan.aim is not Aim.NONE:
        ask.mark("Special attack", plan.attacker)
    if not ask.logging:
        return
    named = tuple(dict.fromkeys(plan.targets))
    slots = " and ".join(f"{{{n}}}" for n, _ in enumerate(named, 1))
    verb = "makes {count} attacks on" if len(plan.targets) > 1 else "attacks"
    aimed = f", aiming {AIMED[plan.aim]}" if plan.aim in AIMED else ""
    text = (
        "The payload follows: {attack}." if plan.carried else f"{{0}} {verb} {slots} with {{attack}}{aimed}."
    )
    ask.announce(text, plan.attacker, *named, attack=plan.blow.name, count=len(plan.targets))


def roll_to_hit(fight: Fight, plan: DeclaredAttack, shots: Sequence[Shot], ask: Ask) -> Volley:
    def rescue() -> bool:
        cost = sum(shot.cost for shot in shots)
        return plan.stretched or after_roll.rescues(fight.fighter(plan.attacker), cost, ask)

    volley = roll_volley(fight.rules, plan.attacker, shots, rescue, ask)
    return volley.overcharge() if plan.stretched else volley


def miss(fight: Fight, plan: DeclaredAttack, volley: Volley, ask: Ask) -> Fight:
    text = "One misses, so all miss." if len(volley.grades) > 1 else "A miss."
    ask.announce(text, plan.attacker, *plan.targets, hits=0)
    return harm.exert(fight, plan.attacker, volley.cost, volley.overcharged, ask)


def land(fight: Fight, plan: DeclaredAttack, volley: Volley, ask: Ask) -> Fight:
    """Pay for attacks that have all hit, and resolve each. One declaration covers them all."""
    who, rules = plan.attacker, fight.rules
    if not plan.carried:
        ask.mark("hit", who)
    harmless = plan.aim is Aim.DISARM and not rules.disarm_hurts
    twist = after_roll.TWISTS[NO]
    if not harmless:
        if fight.battlefield:
            plan = plan._replace(obstacle=ground.to_obstacle(fight.battlefield, who, plan.targets[0]))
        twist = after_roll.choose_twist(rules, fight.fighter(who), plan.blow, volley, ask, plan)
    if twist.overcharge:
        volley = volley.overcharge()
    ask.announce(_verdict(volley), who, *plan.targets)
    fight = harm.exert(fight, who, volley.cost, volley.overcharged, ask)
    if twist.pull:
        plan = plan._replace(blow=plan.blow._replace(hth=after_roll.pull(plan.blow.hth, who, ask)))
        ask.mark("Pull the punch", who)
        ask.announce("{0} pulls the punch.", who)
    if twist.fling:
        ask.mark("Fling", who)
        ask.announce("It is a fling.", who)
    boost = volley.overcharged and not plan.stretched
    for target, grade in zip(plan.targets, volley.grades, strict=True):
        if plan.aim is Aim.DISARM:
            fight = _disarm(fight, target, ask)
        if not harmless:
            fight = _strike(fight, plan, target, grade, ask, boost=boost, fling=twist.fling)
    return fight


def _verdict(volley: Volley) -> str:
    if len(volley.grades) > 1:
        return "All hit, with a critical!" if volley.critical else "All hit."
    return "A critical hit!" if volley.critical else "A hit."


def _strike(
    fight: Fight, plan: DeclaredAttack, target: FighterId, grade: Grade, ask: Ask, *, boost: bool, fling: bool
) -> Fight:
    who, blow = plan.attacker, plan.blow
    rolled = roll_damage(damage_dice(fight.rules, (blow.hth, blow.dice), grade), who, ask, boost=boost)
    points = rolled // 2 if fling else rolled
    if fling:
        ask.show("Halved for the fling", points, "=", reveals=(who,))
    damage = harm.Damage(points, blow.damage_type, plan.aim is Aim.WEAK_POINT, plan.aim is Aim.HEAD)
    fight, lost = harm.hurt(fight, target, damage, ask)
    held_in_place = any(grip.holder == who for grip in fight.grips_on(target))
    if fling or not held_in_place:
        fight = harm.knock_back(fight, target, rolled if fling else lost, plan.obstacle, ask, by=who)
    if not (blow.payload and lost and fight.fighter(target).hp):
        return fight
    if blow.payload.cost > fight.fighter(who).power:
        ask.confide("{0} lacks the POWER for the payload.", who)
        return fight
    payload = DeclaredAttack(
        who, blow.payload, (target,), advantage=plan.advantage, modifier=plan.modifier, carried=True
    )
    return attack(fight, payload, ask)


def _disarm(fight: Fight, who: FighterId, ask: Ask) -> Fight:
    fighter = fight.fighter(who)
    for weapon in fighter.sheet.attacks:
        if weapon.weapon and weapon.name not in fighter.dropped:
            ask.announce("{0} drops {weapon}.", who, weapon=weapon.name)
            return fight.put(fighter._replace(dropped=(*fighter.dropped, weapon.name)))
    ask.announce("{0} holds no weapon to drop.", who)
    return fight
