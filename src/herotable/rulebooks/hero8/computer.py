"""The computer's ways to play. It weighs moves by the real rules, in points scored."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from herotable.engine.asking import NO, Decision, decline
from herotable.engine.moves import Action
from herotable.engine.rolls import distribution
from herotable.engine.working import FighterId
from herotable.rulebooks.hero8.actions import CLOSE_IN, COME_BACK, PASS, power_refusal
from herotable.rulebooks.hero8.attacks import (
    ATTACK,
    CALLED_SHOT,
    on_three_dice,
    rolled_points,
    why_unreachable,
    why_unusable,
)
from herotable.rulebooks.hero8.dice import USUAL_DICE, BestThree
from herotable.rulebooks.hero8.fight import Fight, Fighter, Status
from herotable.rulebooks.hero8.hooks import Ability, Aim, Hit, Prospect, Timing, Weapon
from herotable.rulebooks.hero8.kit import Kit
from herotable.rulebooks.hero8.limits import DOUBLE, doubling
from herotable.rulebooks.hero8.options import Rules
from herotable.rulebooks.hero8.scoring import PICK_MODE, REACT, gain, immunity, is_decisive, reduced, softened
from herotable.rulebooks.hero8.turns import PICK_FORM

Choice = tuple[float, Action]


@lru_cache(maxsize=4096)
def _hits(
    kit: Kit, weapon: Weapon, against: Kit, called: bool, rules: Rules
) -> tuple[tuple[Hit, float], ...]:
    """Each hit that an attack may come to after reductions, with its chance."""
    ways = distribution(BestThree(USUAL_DICE if on_three_dice(rules, called) else kit.dice, rules.parity))
    hits = []
    for pattern, count in ways.items():
        hit = Hit(
            "", rolled_points(kit, weapon, pattern, called), rolled=True, fire=weapon.fire, called=called
        )
        if points := reduced(against, hit):
            hits.append((hit._replace(points=points), count / sum(ways.values())))
    return tuple(hits)


def _worth(fight: Fight, me: Fighter, weapon: Weapon, foe: Fighter, called: bool) -> float:
    return sum(
        [gain(foe, hit) * chance for hit, chance in _hits(me.kit, weapon, foe.kit, called, fight.rules)]
    )


def _weapons(fight: Fight, me: Fighter, foe: Fighter) -> Iterator[Weapon]:
    """The strongest close and the strongest ranged weapon that can score against `foe`."""
    kinds = set()
    for weapon in me.kit.weapons.values():
        if weapon.ranged in kinds or why_unusable(fight, me, weapon):
            continue
        if not immunity(fight, Hit(foe.id, 0, me.id, rolled=True, fire=weapon.fire)):
            kinds.add(weapon.ranged)
            yield weapon


def _attacks(fight: Fight, me: Fighter, foe: Fighter, calls_shots: bool) -> Iterator[Choice]:
    for weapon in _weapons(fight, me, foe):
        if not why_unreachable(fight, me, foe, weapon.ranged):
            yield _worth(fight, me, weapon, foe, False), Action(me.id, ATTACK, weapon.name, (foe.id,))
            if calls_shots and fight.rules.called_shots != "off":
                yield _worth(fight, me, weapon, foe, True), Action(me.id, CALLED_SHOT, weapon.name, (foe.id,))
        elif not (weapon.ranged or me.hovering or foe.hovering) and (distance := fight.distance(me, foe)):
            yield (
                _worth(fight, me, weapon, foe, False) / (1 + distance),
                Action(me.id, CLOSE_IN, "", (foe.id,)),
            )


def _threat(fight: Fight, foe: Fighter, me: Fighter) -> float:
    """What a round of `foe` is worth against `me`."""
    weapon = next(iter(foe.kit.weapons.values()))
    shots = (False,) if fight.rules.called_shots == "off" else (False, True)
    turns = max([1, *[turns_in(fight.round + 1) for turns_in in foe.kit.turns]])
    return turns * max([_worth(fight, foe, weapon, me, called) for called in shots])


def _targets(fight: Fight, me: Fighter) -> list[Fighter]:
    """The opponents who are not already falling, the nearest to it first."""
    return sorted([foe for foe in fight.opponents(me.id) if foe.points > 0], key=lambda foe: foe.points)


def _powers(fight: Fight, me: Fighter, foes: list[Fighter], attack: float) -> Iterator[Choice]:
    threats = {foe.id: _threat(fight, foe, me) for foe in foes}
    for ability, power in me.kit.powers.values():
        if not power.worth or (power.applies and not power.applies(me)):
            continue
        friends = (
            [f for f in fight.fighters if f.side == me.side and f.here] if power.aim is Aim.ANYONE else []
        )
        for target in friends or (foes[:1] or [me] if power.aim is Aim.NOBODY else foes):
            action = Action(me.id, power.key, "", () if power.aim is Aim.NOBODY else (target.id,))
            if not power_refusal(fight, me, ability, power, action):
                threat = threats.get(target.id, max(threats.values(), default=0))
                worth = power.worth(Prospect(fight, me, target, attack, threat))
                # A free move that is worth anything comes before the turn's own.
                yield float("inf") if worth and power.timing is Timing.FREE else worth, action


def _best(choices: Iterator[Choice], best: Choice) -> Choice:
    for choice in choices:
        if choice[0] > best[0]:
            best = choice
    return best


def _idle(fight: Fight, me: Fighter, foes: list[Fighter]) -> Action:
    far = [foe.id for foe in foes if fight.distance(me, foe)]
    return Action(me.id, CLOSE_IN, "", (far[0],)) if far and not me.kit.ranged else Action(me.id, PASS)


@dataclass(frozen=True)
class Computer:
    """Takes the move of the most worth, and keeps its reactions for the hits that matter."""

    calls_shots: bool = True

    def act(self, fight: Fight, actor: FighterId) -> Action:
        me = fight.get(actor)
        controlled = fight.commander(actor) != actor
        if me.status is Status.AWAY:
            return Action(actor, PASS if controlled else COME_BACK)
        foes = _targets(fight, me)
        best: Choice = 0, _idle(fight, me, foes)
        for foe in foes:
            best = _best(_attacks(fight, me, foe, self.calls_shots), best)
        if me.kit.powers and not controlled:
            attack = 0 if best[1].move == CLOSE_IN else best[0]
            best = _best(_powers(fight, me, foes, attack), best)
        action = best[1]
        if action.move in (ATTACK, CALLED_SHOT) and doubling(me):
            return _doubled(fight, me, action)
        return action

    def decide(self, fight: Fight, decision: Decision) -> str:
        facts = decision.facts
        if decision.prompt.key == REACT.key:
            return _reaction(facts["me"], facts["hit"], decision)
        if decision.prompt.key == PICK_MODE.key:
            return _mode(facts["me"], facts["hit"], facts["modes"])
        if decision.prompt.key == PICK_FORM.key:
            return max(decision.options, key=lambda key: _edge(fight, facts["me"], decision.options[key]))
        return decline(decision)


def _doubled(fight: Fight, me: Fighter, action: Action) -> Action:
    if on_three_dice(fight.rules, action.move == CALLED_SHOT):
        return action
    return action._replace(inputs={DOUBLE.name: True})


def _reaction(me: Fighter, hit: Hit, decision: Decision) -> str:
    """The cheapest reaction that saves the fighter, or a free one against a heavy hit."""
    fatal = gain(me, hit) > me.points
    ready = [reaction for _, reaction in me.kit.reactions if reaction.key in decision.options]
    for reaction in sorted(ready, key=lambda r: (r.costs_turn, r.softens is None, not r.rolls_only)):
        left = softened(hit, reaction)
        if fatal and gain(me, left) <= me.points:
            return reaction.key
        heavy = hit.points >= 4 or 2 * hit.points >= me.points
        if heavy and not left.points and not reaction.costs_turn:
            return reaction.key
    return NO


def _mode(me: Fighter, hit: Hit, modes: dict[str, Ability]) -> str:
    """A lasting reduction, unless only a reaction can survive this hit."""
    hit = hit._replace(points=reduced(me.kit, hit))
    fatal = hit.rolled and (is_decisive(hit, me.full) or hit.points > me.points)
    return max(modes, key=lambda key: (modes[key].reaction is not None) == fatal)


def _edge(fight: Fight, me: Fighter, form: str) -> float:
    """How much faster than its opponents `me` would win in `form`."""
    me = me._replace(chosen=me.chosen | {form}).refitted(fight.rules)
    foes = [foe for foe in fight.fighters if foe.side != me.side and foe.points > 0]
    return sum(
        _threat(fight, me, foe) / foe.points - _threat(fight, foe, me) / max(1, me.points) for foe in foes
    )


class PlainAttacker:
    """Always the plain attack of the highest mean, and no optional ability."""

    def act(self, fight: Fight, actor: FighterId) -> Action:
        me = fight.get(actor)
        if me.status is Status.AWAY:
            return Action(actor, COME_BACK)
        foes = fight.opponents(actor)
        attacks = (
            (_mean(fight, me, weapon, foe), Action(actor, ATTACK, weapon.name, (foe.id,)))
            for foe in foes
            for weapon in _weapons(fight, me, foe)
            if not why_unreachable(fight, me, foe, weapon.ranged)
        )
        return _best(attacks, (0, _idle(fight, me, foes)))[1]

    def decide(self, fight: Fight, decision: Decision) -> str:
        return decline(decision)


def _mean(fight: Fight, me: Fighter, weapon: Weapon, foe: Fighter) -> float:
    return sum([hit.points * chance for hit, chance in _hits(me.kit, weapon, foe.kit, False, fight.rules)])
