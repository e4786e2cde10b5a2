"""A fighter's damaging attacks on a foe, best first.

Simulation asks at every Phase about every foe, so a ranking is kept under all that it depends on.
"""

from collections.abc import Hashable, Iterator, Mapping
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

from herotable.engine.game.moves import Action, Value
from herotable.engine.working import FighterId
from herotable.rulebooks.hero.character.levels import LEVELS_PER_CLASS, movable
from herotable.rulebooks.hero.character.maneuvers import STANDARD
from herotable.rulebooks.hero.character.totals import Assignment
from herotable.rulebooks.hero.combat.attack_profile import AttackProfile, profile_of
from herotable.rulebooks.hero.computer import estimates
from herotable.rulebooks.hero.computer.sight import allowed
from herotable.rulebooks.hero.fight.grips import in_hand
from herotable.rulebooks.hero.fight.state import Fight, Fighter
from herotable.rulebooks.hero.ground.senses import perceives
from herotable.rulebooks.hero.moves import attacking
from herotable.rulebooks.hero.moves.attack_inputs import SPARE, declaration_of
from herotable.rulebooks.hero.powers.attacks import naked

SLOW = 0.3
"""What a Haymaker is worth, since the target may act first and the attacker is left open."""
SLOW_ON_THE_STUNNED = 0.8
EXPOSED = 0.65
"""What an attack is worth that halves the attacker's DCV."""
A_POINT_OF_DCV = 1.12
"""What each point of a maneuver's DCV multiplies its worth by."""
ON_GUARD = 1.06
"""What an attack is worth with the levels on DCV."""
NOT_WORTH_MOVING = 0.85
"""Levels stay where they are if that gives this much of the best."""
GOOD_ENOUGH = 0.5
"""An attack is worth a Phase if it does this much of what the best would. Otherwise, recover."""
MOST_KEPT = 500

Levels = tuple[Assignment, ...]


class Choice(NamedTuple):
    worth: float
    """The damage to expect, less something for the risk."""
    move: str
    using: str
    inputs: Mapping[str, Value]
    profile: AttackProfile
    end: int
    levels: tuple[Levels, ...]
    """The assignments of levels that suit it, the best first."""

    def action(self, actor: FighterId, *targets: FighterId) -> Action:
        return Action(actor, self.move, self.using, targets, self.inputs)


Target = tuple[float, Fighter, list[Choice]]
"""The share of a foe that the best attack takes, the foe, and the attacks."""
_SHARE = itemgetter(0)


@lru_cache(maxsize=256)
def _kept(*attacker: Hashable) -> dict[Hashable, list[Choice]]:
    return {}


def ranked(fight: Fight, me: Fighter, foes: list[Fighter]) -> list[Target]:
    """First is the foe of whom an attack takes the greatest share."""
    kept = _kept(me.sheet, me.off, me.circumstances, me.effects, fight.rules)
    found, weaknesses = [], me.weaknesses
    for foe in foes:
        weakness = me.weakness_of(foe.id) if weaknesses else None
        key = (
            foe.totals,
            foe.stance,
            foe.stunned,
            foe.prone,
            not (foe.grabbed_by or in_hand(fight, foe)),
            perceives(fight, me, foe),
            perceives(fight, foe, me),
            foe.circumstances,
            foe.effects,
            weakness,
        )
        if (choices := kept.get(key)) is None:
            if len(kept) > MOST_KEPT:
                kept.clear()
            choices = kept[key] = _rank(fight, me, foe)
        found.append((choices[0].worth / estimates.left(foe), foe, choices))
    found.sort(key=_SHARE, reverse=True)
    return found


def affordable(fight: Fight, me: Fighter, choices: list[Choice]) -> Iterator[Choice]:
    """The attacks that it can make and pay for, down to where resting for a better one is wiser."""
    enough = 0.0
    for choice in choices:
        if choice.worth < enough:
            return
        if attacking.unusable(me, choice.profile):
            continue
        if choice.end <= me.end or not (fight.rules.track_end and me.feels_stun):
            yield choice
        elif choice.end <= me.values["END"] and me.values["REC"]:
            enough = enough or GOOD_ENOUGH * choice.worth


def shifted(fight: Fight, me: Fighter, choice: Choice) -> Action | None:
    """The move that puts its levels where they suit an attack, unless they already do."""
    if me.levels in choice.levels:
        return None
    action = _assigning(me, choice.levels[0])
    return action if allowed(fight, action) else None


def _rank(fight: Fight, me: Fighter, foe: Fighter) -> list[Choice]:
    rules, weakness = fight.rules, me.weakness_of(foe.id) if me.weaknesses else None
    me = me._replace(stun=1)
    arranged = [me._replace(levels=levels) for levels in assignments(me)]
    choices = []
    for action in _attacks(fight, me, foe.id):
        declared, worths = declaration_of(action), []
        for one in arranged:
            profile = profile_of(one, declared, rules)
            if not estimates.does_damage(profile.hit):
                break
            hits = (
                0
                if any(hooks.immune(foe, profile.hit) for hooks in foe.hooks)
                else estimates.hits(fight, one, profile, foe)
            )
            if declared.attacks > 1:  # A miss ends it.
                hits *= 1 + min(1, hits)
            worth = (
                hits * estimates.damage(profile.hit, foe.totals, rules, weakness) * _risk(profile, one, foe)
            )
            worths.append((worth, one.levels, profile))
        if worths:
            worths.sort(key=lambda found: -found[0])
            worth, _, profile = worths[0]
            levels = tuple(levels for its, levels, _ in worths if its >= NOT_WORTH_MOVING * worth)
            end = profile.end(profile.shots) * declared.attacks
            choices.append(Choice(worth, action.move, action.using, action.inputs, profile, end, levels))
    return sorted(choices, key=lambda choice: (-choice.worth, choice.end))


def _attacks(fight: Fight, me: Fighter, foe: FighterId) -> Iterator[Action]:
    yield from attacking.attacks_on(me, foe)
    for name, power in naked.NakedAdvantage.of(me).items():
        for weapon in power.weapons(me, fight)[: 0 if power.area else 1]:
            yield Action(me.id, naked.MOVE, name, (foe,), {"weapon": weapon})
    weapons = attacking.weapons_for(STANDARD["multiple"], me.sheet, [*me.sheet.attacks_by_name, ""])
    for weapon in weapons[: attacking.WORKED_OUT]:
        inputs = {"weapon": weapon} if weapons != [""] else {}
        yield Action(me.id, "multiple", "", (foe,), {**inputs, "attacks": 2, SPARE.name: True})


def _risk(profile: AttackProfile, me: Fighter, foe: Fighter) -> float:
    slow = (
        (SLOW_ON_THE_STUNNED if foe.stunned else SLOW)
        if profile.maneuver.delayed
        else A_POINT_OF_DCV**profile.stance.dcv
    )
    guarded = ON_GUARD if any(put.dcv for put in me.levels) else 1
    return slow * guarded * (EXPOSED if profile.stance.half else 1)


def assignments(me: Fighter) -> list[Levels]:
    """All on OCV, all on DCV, or all on damage."""
    counts = movable(me.sheet)
    on_dcv = tuple(Assignment(name, dcv=count) for name, count in counts.items() if count)
    on_damage = tuple(
        Assignment(name, classes=count // LEVELS_PER_CLASS)
        for name, count in counts.items()
        if count >= LEVELS_PER_CLASS
    )
    return list(dict.fromkeys([(), on_dcv, on_damage]))


def _assigning(me: Fighter, levels: Levels) -> Action:
    wanted = {put.levels: put for put in levels}
    inputs: dict[str, Value] = {}
    for number, name in enumerate(movable(me.sheet), 1):
        if put := wanted.get(name):
            inputs |= {f"dcv{number}": put.dcv} if put.dcv else {f"dc{number}": put.classes}
    return Action(me.id, "levels", "", (), inputs)
