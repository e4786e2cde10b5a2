"""The moves that the hard computer tries, besides the one that the ordinary computer would make."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import islice

from herotable.engine.game.moves import Action
from herotable.rulebooks.hero.character.maneuvers import versions
from herotable.rulebooks.hero.computer import tactics
from herotable.rulebooks.hero.computer.ideas import every_plan
from herotable.rulebooks.hero.computer.outlook import Outlook
from herotable.rulebooks.hero.computer.plans import Plan
from herotable.rulebooks.hero.computer.sight import allowed
from herotable.rulebooks.hero.moves.attack_inputs import PUSH

PLANS, BEST = 40, 3
"""Of so many plans it tries the best few, and then the best of each other kind."""


def options(outlook: Outlook) -> list[Action]:
    found: list[Action] = []
    for action in _options(outlook):
        if action not in found and allowed(outlook.fight, action):
            found.append(action)
    return found


def _options(outlook: Outlook) -> Iterator[Action]:
    fight, me = outlook.fight, outlook.me
    if not outlook.targets:
        yield from (Action(me.id, "recover"), Action(me.id, "dodge"))
        return
    ranked, foe = every_plan(outlook)[:PLANS], outlook.targets[0].foe
    yield from (plan.action for plan in ranked[:BEST])
    yield from _best_of_each(ranked, lambda action: action.targets)
    yield from _best_of_each(ranked, lambda action: (action.move, PUSH.of(action)))
    yield Action(me.id, "recover")
    yield from filter(
        None, (tactics.approach(fight, me, foe.id, 1), tactics.keep_distance(fight, me, foe.id))
    )
    dodges = versions(me.sheet, "dodge")
    yield Action(me.id, "dodge", max(dodges, key=lambda name: dodges[name].dcv))
    yield from [Action(me.id, "hold")] * (not fight.last_call)
    yield from _best_of_each(ranked, lambda action: action.using)
    ways = (way for f in outlook.friends for effect in f.effects for way in effect.ways_out(fight, f, me))
    yield from islice(ways, 1)


def _best_of_each(ranked: list[Plan], kind: Callable[[Action], Hashable]) -> Iterable[Action]:
    best: dict[Hashable, Action] = {}
    for plan in ranked:
        best.setdefault(kind(plan.action), plan.action)
    return best.values()
