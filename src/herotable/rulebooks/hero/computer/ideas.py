"""What a Phase might go on. The ordinary computer takes the best plan, and the hard one tries more."""

from herotable.engine.game.moves import Action
from herotable.rulebooks.hero.character.maneuvers import maneuver_of, versions
from herotable.rulebooks.hero.combat.attack_profile import profile_of, strength_end
from herotable.rulebooks.hero.combat.defending import stance_of
from herotable.rulebooks.hero.combat.grabs import grip_dice
from herotable.rulebooks.hero.computer import attacks, powers
from herotable.rulebooks.hero.computer.estimates import SURE
from herotable.rulebooks.hero.computer.matchups import matchups
from herotable.rulebooks.hero.computer.openings import outmuscles
from herotable.rulebooks.hero.computer.outlook import RECOVERING, Outlook, Target
from herotable.rulebooks.hero.computer.places import Ground
from herotable.rulebooks.hero.computer.plans import Plan, Plans
from herotable.rulebooks.hero.fight.grips import grip_on
from herotable.rulebooks.hero.fight.state import FULL_PHASE, Declaration

FOES = 4
"""The most that it weighs an attack on."""
AT_BEST = 2
"""No other way of attacking is taken to be worth more than so many times the usual one."""


def best_plan(outlook: Outlook) -> Plan | None:
    """None if all that it could do would put it out."""
    found = _think(Plans(outlook))
    return found[-1] if found else None


def every_plan(outlook: Outlook) -> list[Plan]:
    """The best first."""
    return sorted(_think(Plans(outlook, keeps_all=True)), key=lambda plan: -plan.worth)


def _think(plans: Plans) -> list[Plan]:
    """The likeliest ideas come first, so that the floor is high for the rest."""
    outlook, ground, me = plans.outlook, plans.ground, plans.me
    first, *others = ground.by_hope() if ground else outlook.targets
    attacks.hold(plans, first, attacks.attack(plans, first))
    for target in outlook.targets:
        if target.foe.windup and me.id in target.foe.windup.targets:
            _answer(plans, target)
        if target.foe.grabbed_by == me.id:
            _squeeze(plans, target)
    for worth, action in powers.uses(outlook, ground, plans.floor):
        plans.consider(worth, action)
    if me.grabbed_by:
        _escape(plans)
    if me.halves == FULL_PHASE and (gain := outlook.recovery()) and gain > plans.floor:
        exposure = outlook.targets[0].matchup.arsenal.exposure(RECOVERING)
        plans.consider(gain - outlook.heat * exposure, Action(me.id, "recover"))
    for target in others[: FOES - 1]:
        if (ground.hope(target) if ground else target.promise) <= plans.floor:
            break
        attacks.attack(plans, target)
    if AT_BEST * first.promise > plans.floor:
        attacks.use_a_thing(plans, first)
    if ground:
        _close_in(plans, ground, first)
    return plans.found


def _close_in(plans: Plans, ground: Ground, target: Target) -> None:
    worth = plans.outlook.weights.closing * target.promise - plans.outlook.cost(target.matchup.usual.end)
    if worth > plans.floor and (step := ground.towards(target)):
        plans.consider(worth, step)


def _squeeze(plans: Plans, target: Target) -> None:
    outlook, me, foe, rules = plans.outlook, plans.me, target.foe, plans.fight.rules
    harm = target.matchup.arsenal.touch(grip_dice(me, foe.id), foe)
    cost = outlook.cost(strength_end(me.values["STR"], rules) * rules.track_end)
    gain = target.stake * outlook.gain(target, SURE, harm)
    plans.consider(gain - cost, Action(me.id, "squeeze", "", (foe.id,)))


def _escape(plans: Plans) -> None:
    outlook, me = plans.outlook, plans.me
    grip = grip_on(plans.fight.fighter(me.grabbed_by), me.id).strength
    for martial in versions(me.sheet, "escape"):
        strength = profile_of(me, Declaration("escape", martial), plans.fight.rules).strength
        gain = outlook.weights.escaping * outlook.phase * outmuscles(strength, grip)
        plans.consider(gain, Action(me.id, "escape", martial))


def _answer(plans: Plans, target: Target) -> None:
    """To a wind-up: stepping away, or a Dodge or a Block if it lands too soon to abort."""
    fight, me, foe = plans.fight, plans.me._replace(levels=()), target.foe
    assert foe.windup
    worth = target.spoils + plans.outlook.phase / 2
    if plans.ground and worth > plans.floor and (step := plans.ground.away_from(target)):
        plans.consider(worth, step)
    for move in ("dodge", "block") if foe.windup.lands <= fight.time else ():
        for martial in versions(me.sheet, move):
            ready = me._replace(stance=stance_of(maneuver_of(me.sheet, move, martial)))
            now, then = (its.declared(foe.windup.swing).odds for its in matchups(fight, foe, [me, ready]))
            plans.consider(
                target.spoils * (1 - then.chance / (now.chance or 1)), Action(me.id, move, martial)
            )
