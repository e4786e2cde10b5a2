"""The five Morphs. Each is a ranged attack, and a hero is in one form at a time."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from herotable.engine.asking import Ask
from herotable.engine.game.moves import Action
from herotable.rulebooks.hero8.combat.attacks import engage, strike
from herotable.rulebooks.hero8.computer.outlook import sure_gain
from herotable.rulebooks.hero8.hooks import (
    FISTS,
    POWER,
    Ability,
    Aim,
    Hit,
    Limit,
    Power,
    Prospect,
    Weapon,
)

if TYPE_CHECKING:
    from herotable.rulebooks.hero8.state import Fight

WATER = "Morph: Water"


def _morph(name: str, text: str, *, fire: bool = False, **hooks: Any) -> Ability:
    weapon = Weapon(name, name.removeprefix("Morph: ").lower(), ranged=True, fire=fire)
    return Ability(name, 5, POWER, f"A ranged attack. {text}", family="form", weapon=weapon, **hooks)


def _quenches(fight: Fight, hit: Hit) -> bool:
    return hit.fire


def _set_alight(fight: Fight, action: Action, ask: Ask) -> Fight:
    me, target = fight.fighter(action.actor), fight.fighter(action.targets[0])
    if WATER in target.kit.names:
        ask.announce("{0} tries to set {1} alight, but water does not burn.", me.id, target.id)
        return engage(fight, me.id, target.id)
    ask.announce("{0} sets {1} alight.", me.id, target.id)
    fight = fight.put(target._replace(loses_round=True))
    return strike(fight, me.id, target.id, me.last_hit, ask, fire=True)


def _set_alight_worth(view: Prospect) -> float:
    burn = sure_gain(view.fight, view.me, view.target, view.me.last_hit, fire=True)
    # There is only one use, so wait for a good hit to repeat.
    worthwhile = view.me.last_hit >= min(3, view.target.points) or view.threat > 1 / 3
    return max(burn, view.first) if burn and worthwhile else 0


def _freeze(fight: Fight, action: Action, ask: Ask) -> Fight:
    ask.announce("{0} freezes {1}.", action.actor, *action.targets)
    fight = engage(fight, action.actor, *action.targets)
    return fight.put(fight.fighter(*action.targets)._replace(loses_round=True))


ABILITIES = (
    _morph(
        "Morph: Fire",
        "Once a confrontation, set a target alight: it loses its next round, and what your last hit scored.",
        fire=True,
        recalls_last_hit=True,
        powers=(
            Power(
                "set_alight",
                "Set alight",
                "repeats your last hit, if any; the target loses a round",
                _set_alight,
                aim=Aim.RANGED,
                limit=Limit.ONCE,
                worth=_set_alight_worth,
            ),
        ),
    ),
    _morph(
        "Morph: Ice",
        "Once a confrontation, freeze a target: it loses its next round.",
        powers=(
            Power(
                "freeze",
                "Freeze",
                "the target loses a round",
                _freeze,
                aim=Aim.RANGED,
                limit=Limit.ONCE,
                worth=lambda view: 0 if view.target.loses_round else view.threat,
            ),
        ),
    ),
    _morph(
        "Morph: Air",
        "Successful rolls against the hero score −1.",
        reduction=lambda hit: 1 if hit.rolled else 0,
    ),
    _morph(WATER, "Fire scores nothing against the hero, who cannot be set alight.", immune=_quenches),
    _morph(
        "Morph: Rock",
        "+5 bonus points, and punches score +1.",
        bonus_points=5,
        attack_bonus=lambda weapon, _: int(weapon == FISTS),
    ),
)
