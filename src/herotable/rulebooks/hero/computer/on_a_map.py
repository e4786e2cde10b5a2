"""Choosing an attack when places matter: range, cover, reach, and who else is in an area."""

from herotable.engine.game.moves import Action
from herotable.rulebooks.hero.combat.aiming import aim
from herotable.rulebooks.hero.combat.attack_profile import profile_of
from herotable.rulebooks.hero.computer import estimates, tactics
from herotable.rulebooks.hero.computer.ranking import Choice, Target, affordable, shifted
from herotable.rulebooks.hero.computer.sight import allowed
from herotable.rulebooks.hero.fight.state import Fight, Fighter

FOES = 3
"""How many foes it weighs an attack on."""
HALVING_DISTANCE = 20
"""A foe this many metres off is half as tempting, before any attack on it is weighed."""
BETTER_TO_CLOSE = 0.25
"""It moves in rather than make an attack with less than this much of its best one's worth."""


def attack_or_move(fight: Fight, me: Fighter, targets: list[Target]) -> Action | None:
    field = fight.battlefield
    assert field
    here = field.position(me.id)

    def temptation(target: Target) -> float:
        return target[0] / (HALVING_DISTANCE + here.metres(field.position(target[1].id)))

    targets = sorted(targets, key=temptation, reverse=True)[:FOES]
    best: tuple[float, Action, Choice, Fighter] | None = None
    for share, foe, choices in targets:
        if best and best[0] >= share:
            continue
        for choice in affordable(fight, me, choices):
            if choice.worth < BETTER_TO_CLOSE * choices[0].worth:
                break
            if aimed := _aimed(fight, me, foe, choice):
                worth = aimed[0] * choice.worth / estimates.left(foe)
                best = (worth, aimed[1], choice, foe) if not best or worth > best[0] else best
                break
    if best:
        _, action, choice, foe = best
        shooting = not (
            choice.profile.hit.close or choice.profile.maneuver.full_phase or choice.profile.weapon.area
        )
        step = tactics.keep_distance(fight, me, foe.id) if shooting else None
        return step if step and allowed(fight, step) else shifted(fight, me, choice) or action
    _, foe, choices = targets[0]
    if not (wanted := next(affordable(fight, me, choices), None)):
        return None
    step = tactics.approach(fight, me, foe.id, 2 if wanted.profile.hit.close else 1)
    return step if step and allowed(fight, step) else None


def _aimed(fight: Fight, me: Fighter, foe: Fighter, choice: Choice) -> tuple[float, Action] | None:
    """The attack, if it can be made from here, with how the map multiplies its worth."""
    action = choice.action(me.id, foe.id)
    if choice.profile.weapon.area:
        return clear_area(fight, me, action)
    found = aim(fight, me, choice.profile.declared, action.targets)
    if found.refusal or ((me.effects or me.sheet.powers or foe.effects) and not allowed(fight, action)):
        return None
    if not (found.declared.range or found.declared.cover):
        return 1, action
    plain, placed = (
        estimates.hits(fight, me, profile_of(me, declared, fight.rules), foe)
        for declared in (choice.profile.declared, found.declared)
    )
    return placed / plain if plain else 0, action


def clear_area(fight: Fight, me: Fighter, action: Action) -> tuple[float, Action] | None:
    """An aim that catches the target, but no friend and none of the fallen, with how many it catches."""
    found = tactics.aim_area(fight, me, action.using, action.targets[0]) if action.move == "attack" else None
    if not found or not allowed(fight, found[0]):
        return None
    caught = [fight.fighter(who) for who in found[1]]
    return (len(caught), found[0]) if all(one.standing and one.side != me.side for one in caught) else None
