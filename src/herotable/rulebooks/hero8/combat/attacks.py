"""Attacks: who can be reached, the roll, and called shots."""

from __future__ import annotations

from typing import TYPE_CHECKING

from herotable.engine.asking import Ask
from herotable.engine.game.moves import Action
from herotable.engine.working import FighterId
from herotable.rulebooks.hero8.combat.dice import PATTERNS, RUN, USUAL_DICE, BestThree
from herotable.rulebooks.hero8.combat.limits import spend, take_dice, why_spent
from herotable.rulebooks.hero8.combat.scoring import score
from herotable.rulebooks.hero8.hooks import Hit, Limit, Weapon

if TYPE_CHECKING:
    from herotable.rulebooks.hero8.kit import Kit
    from herotable.rulebooks.hero8.options import Rules
    from herotable.rulebooks.hero8.state import Fight, Fighter

ATTACK, CALLED_SHOT = "attack", "called_shot"


def why_unreachable(fight: Fight, me: Fighter, target: Fighter, ranged: bool) -> str | None:
    if target.id == me.id:
        return None
    if not target.here:
        return "The target is not here."
    if target.invisible:
        return "The target cannot be seen."
    if ranged:
        return None
    if me.hovering:
        return "A hovering hero makes only ranged attacks."
    if target.hovering:
        return "Only ranged attacks reach a hovering target."
    if fight.distance(me, target):
        return "Too far away: close in first."
    return None


def why_unusable(fight: Fight, me: Fighter, weapon: Weapon) -> str | None:
    ability = me.kit.weapon_from.get(weapon.name)
    # An ability that also gives a power spends its one use on that.
    return why_spent(fight, me, ability, Limit.AS_THE_TABLE_SAYS) if ability and not ability.powers else None


def on_three_dice(rules: Rules, called: bool) -> bool:
    return called and rules.called_shots == "three_dice"


def rolled_points(kit: Kit, weapon: Weapon, pattern: int, called: bool) -> int:
    """What a roll scores with the attacker's bonuses, which only a successful one gets."""
    return pattern + kit.bonus[weapon.name] if pattern >= (RUN if called else 1) else 0


def engage(fight: Fight, who: FighterId, target: FighterId) -> Fight:
    """Any hostile act ends invisibility. Those who may leave and return remember whom they last fought."""
    me, other = fight.fighter(who), fight.fighter(target)
    if me.invisible:
        fight = fight.put(me._replace(invisible=0))
    for one, foe in ((me, other), (other, me)):
        if one.kit.on_return and one.side != foe.side:
            fight = fight.put(fight.fighter(one.id)._replace(last_foe=foe.id))
    return fight


def strike(
    fight: Fight, who: FighterId, target: FighterId, points: int, ask: Ask, fire: bool = False
) -> Fight:
    """An attack that scores with no roll, and so with no bonus."""
    ask.mark("hit", who)
    hit = Hit(target, points, who, fight.commander(who), fire=fire)
    return score(engage(fight, who, target), hit, ask)


def attack(fight: Fight, action: Action, ask: Ask) -> Fight:
    who, target, called = action.actor, action.targets[0], action.move == CALLED_SHOT
    kit = fight.fighter(who).kit
    weapon = kit.weapons[action.using]
    if (ability := kit.weapon_from.get(weapon.name)) and not ability.powers:
        fight = spend(fight, who, ability, Limit.AS_THE_TABLE_SAYS, ask)
    fight = engage(fight, who, target)
    if on_three_dice(fight.rules, called):
        dice = BestThree(USUAL_DICE, fight.rules.parity)
    else:
        fight, dice = take_dice(fight, action, ask)
    if called:
        ask.mark("Called shot", who)
    pattern = ask.roll(dice, "Called shot" if called else "Attack", who)
    points = rolled_points(kit, weapon, pattern, called)
    if ask.logging:
        _report(action, kit, pattern, points, ask)
    if not points:
        return fight
    ask.mark("hit", who)
    hit = Hit(target, points, who, fight.commander(who), rolled=True, fire=weapon.fire, called=called)
    return score(fight, hit, ask)


def _reading(pattern: int, points: int) -> str:
    if not points:
        return "{pattern} is not enough." if pattern else "The dice make no pattern."
    return "{pattern}: {scores}." if points == pattern else "{pattern}: {scores}, {bonus}."


def _report(action: Action, kit: Kit, pattern: int, points: int, ask: Ask) -> None:
    if action.move == CALLED_SHOT:
        text = "{0} calls a shot at {1} with {means}, and " + ("hits." if points else "misses.")
    else:
        text = "{0} hits {1} with {means}." if points else "{0} attacks {1} with {means}, and misses."
    ask.announce(text, action.actor, *action.targets, means=kit.weapons[action.using].means)
    ask.confide(
        _reading(pattern, points),
        action.actor,
        pattern=PATTERNS[pattern],
        scores=pattern,
        bonus=f"{points - pattern:+}",
    )
    if points:
        ask.show(PATTERNS[pattern], pattern, reveals=(action.actor,))
        for name, bonus in kit.bonuses[action.using]:
            ask.show(name, bonus, "+", reveals=(action.actor,))
