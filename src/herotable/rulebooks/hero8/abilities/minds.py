"""Powers that take an opponent's turns away. None is ranged, and each needs a successful roll."""

from __future__ import annotations

from typing import TYPE_CHECKING

from herotable.engine.asking import Ask
from herotable.engine.game.moves import Action
from herotable.engine.text import counted
from herotable.engine.working import FighterId
from herotable.rulebooks.hero8.combat.attacks import engage, why_unreachable
from herotable.rulebooks.hero8.combat.dice import ONE_DIE
from herotable.rulebooks.hero8.combat.limits import take_dice
from herotable.rulebooks.hero8.hooks import POWER, Ability, Aim, Limit, Power, Prospect

if TYPE_CHECKING:
    from herotable.rulebooks.hero8.state import Fight, Fighter


def _within_reach(fight: Fight, me: Fighter) -> list[Fighter]:
    return [foe for foe in fight.opponents(me.id) if not why_unreachable(fight, me, foe, ranged=False)]


def _fear(fight: Fight, action: Action, ask: Ask) -> Fight:
    who = action.actor
    ask.announce("{0} strikes fear.", who)
    # With nobody in reach, the referee has waived the range.
    for foe in _within_reach(fight, fight.fighter(who)) or fight.opponents(who):
        fight, success = _succeeds(fight, action, foe.id, "Fear", ask)
        if success:
            rounds = ask.roll(ONE_DIE, "Rounds away", who)
            ask.announce("{0} runs away for {rounds}.", foe.id, rounds=counted(rounds, "round"))
            fight = fight.put(fight.fighter(foe.id)._replace(afraid=rounds))
        else:
            ask.announce("{0} stands firm.", foe.id)
    return fight


def _nobody_to_frighten(fight: Fight, action: Action) -> str | None:
    return None if _within_reach(fight, fight.fighter(action.actor)) else "No opponent is face to face."


def _fear_worth(view: Prospect) -> float:
    # Those who run cannot be hit either, so it pays only to split a crowd, or to win time to heal.
    crowd = len(_within_reach(view.fight, view.me))
    mending = view.me.kit.at_round_end and 2 * view.me.points <= view.me.full
    return view.first if crowd > 1 or (crowd and mending) else 0


def _succeeds(fight: Fight, action: Action, target: FighterId, label: str, ask: Ask) -> tuple[Fight, bool]:
    fight, dice = take_dice(engage(fight, action.actor, target), action, ask)
    return fight, ask.roll_into(dice, bool, label, action.actor)


def _control(fight: Fight, action: Action, ask: Ask) -> Fight:
    who, target = action.actor, action.targets[0]
    fight, success = _succeeds(fight, action, target, "Control Others", ask)
    if not success:
        ask.announce("{0} fails to take control of {1}.", who, target)
        return fight
    rounds = ask.roll(ONE_DIE, "Rounds of control", who)
    ask.announce("{0} takes control of {1} for {rounds}.", who, target, rounds=counted(rounds, "round"))
    return fight.put(fight.fighter(target)._replace(controller=fight.commander(who), controlled=rounds))


def _slow(fight: Fight, action: Action, ask: Ask) -> Fight:
    who, target = action.actor, action.targets[0]
    fight, success = _succeeds(fight, action, target, "Slow Motion", ask)
    if not success:
        ask.announce("{0} fails to slow {1} down.", who, target)
        return fight
    for freed in fight.fighters:
        if freed.slowed_by == who:
            fight = fight.put(freed._replace(slowed_by=None, lagging=False))
    ask.announce("{0} puts {1} in slow motion.", who, target)
    return fight.put(fight.fighter(target)._replace(slowed_by=who, lagging=True))


def _already_slow(fight: Fight, action: Action) -> str | None:
    return "The target is already in slow motion." if fight.fighter(*action.targets).slowed_by else None


def _slow_worth(view: Prospect) -> float:
    busy = any(f.slowed_by == view.me.id and not f.out for f in view.fight.fighters)
    return 0 if busy or view.nearly_won else view.first


ABILITIES = (
    Ability(
        "Fear",
        3,
        POWER,
        "Once a confrontation, roll against each close opponent: a success sends it away for 1d6 rounds.",
        powers=(
            Power(
                "fear",
                "Strike fear",
                "each opponent may run for 1d6 rounds",
                _fear,
                limit=Limit.ONCE,
                worth=_fear_worth,
                refusal=_nobody_to_frighten,
                rolls=True,
            ),
        ),
    ),
    Ability(
        "Control Others",
        5,
        POWER,
        "On a successful roll, decide one close opponent's turns for 1d6 rounds.",
        powers=(
            Power(
                "control",
                "Take control",
                "on a success, play the target for 1d6 rounds",
                _control,
                aim=Aim.CLOSE,
                worth=lambda view: 0 if view.target.controlled else view.first,
                rolls=True,
            ),
        ),
    ),
    Ability(
        "Slow Motion",
        4,
        POWER,
        "On a successful roll, one close target acts only every other round, until the hero slows another.",
        powers=(
            Power(
                "slow",
                "Slow down",
                "on a success, the target acts every other round",
                _slow,
                aim=Aim.CLOSE,
                worth=_slow_worth,
                refusal=_already_slow,
                rolls=True,
            ),
        ),
    ),
)
