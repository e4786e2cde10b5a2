"""What a Phase might go on, best first. The ordinary computer takes the first, and the hard one tries more.

Most ideas are never looked into. Each waits in a heap under the most that it could be worth, and only when it
comes to the top is it worked out, into plans or into more ideas.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from heapq import heappop, heappush
from itertools import count, islice
from math import inf
from operator import itemgetter
from typing import NamedTuple

from herotable.engine.game.moves import Action
from herotable.engine.records import record
from herotable.rulebooks.hero.character.maneuvers import WITH_A_THING, maneuver_of, versions
from herotable.rulebooks.hero.combat.attack_profile import profile_of, strength_end
from herotable.rulebooks.hero.combat.defending import stance_of
from herotable.rulebooks.hero.combat.grabs import grip_dice
from herotable.rulebooks.hero.computer import powers, switching
from herotable.rulebooks.hero.computer.arsenal import Choice
from herotable.rulebooks.hero.computer.estimates import SURE
from herotable.rulebooks.hero.computer.matchups import matchups
from herotable.rulebooks.hero.computer.outlook import OUT, RECOVERING, Outlook, Target, outmuscles
from herotable.rulebooks.hero.computer.places import Ground
from herotable.rulebooks.hero.computer.sight import allowed
from herotable.rulebooks.hero.computer.tempo import guard_will_drop
from herotable.rulebooks.hero.fight.grips import grip_on
from herotable.rulebooks.hero.fight.hooks import lacks
from herotable.rulebooks.hero.fight.state import FULL_PHASE, NO_STANCE, Declaration
from herotable.rulebooks.hero.ground import things
from herotable.rulebooks.hero.ground.shapes import shape_of
from herotable.rulebooks.hero.moves import attacking

FOES = 4
"""The most that it weighs an attack on."""
FOES_TO_A_BYSTANDER = 3
"""With no map, an area catches one more for each so many of the other foes."""
MOST_CAUGHT = 4
AT_BEST = 2
"""No other way of attacking is taken to be worth more than so many times the usual one."""
SURE_ENOUGH = 0.8
BRAWNY = 25
"""With less STR, nothing that it can lift is a better weapon than its own."""
FIRST = itemgetter(0)


@record
class Plan(NamedTuple):
    action: Action
    choice: Choice | None = None
    target: Target | None = None


Idea = tuple[float, Plan | Callable[[], Iterable["Idea"]]]


class Planner:
    def __init__(self, outlook: Outlook) -> None:
        self.outlook, self.fight, self.me = outlook, outlook.fight, outlook.me
        self.ground = Ground(outlook) if self.fight.battlefield else None

    def plans(self) -> Iterator[Plan]:
        return (plan for _, plan in self.best_of(self._first_ideas()))

    def best(self) -> Plan | None:
        """None if all that it could do would put it out."""
        worth, plan = next(self.best_of(self._first_ideas()), (-OUT, None))
        return plan if worth > -OUT / 2 else None

    def best_of(self, ideas: Iterable[Idea]) -> Iterator[tuple[float, Plan]]:
        """The plans that come of them and that the rules allow, each with its worth."""
        heap: list[tuple[float, int, Plan | Callable[[], Iterable[Idea]]]] = []
        numbers = count()
        while True:
            for worth, idea in ideas:
                heappush(heap, (-worth, next(numbers), idea))
            if not heap:
                return
            lack, _, best = heappop(heap)
            if not isinstance(best, Plan):
                ideas = best()
            elif self._is_allowed(best):
                ideas = ()
                yield -lack, best
            else:
                ways = switching.making_room(self.fight, self.me, best.action)
                ideas = [(-lack * kept, Plan(step)) for kept, step in ways]

    def _is_allowed(self, plan: Plan) -> bool:
        """With no map, its profile says all that an attack's action would."""
        if self.ground or not plan.choice:
            return allowed(self.fight, plan.action)
        return not attacking.barred(self.fight, self.me, plan.choice.profile, plan.action.targets)

    def _first_ideas(self) -> Iterator[Idea]:
        outlook, ground, me = self.outlook, self.ground, self.me
        (_, first), *others = ground.hopes() if ground else [(t.promise, t) for t in outlook.targets[:FOES]]
        yield from self._attacks(first)
        for hope, target in others[: FOES - 1]:
            yield hope, partial(self._attacks, target)
        if ground:
            worth = outlook.weights.closing * first.promise - outlook.cost(first.matchup.usual().end)
            yield worth, partial(self._closing, ground, first, worth)
        if me.halves == FULL_PHASE and (gain := outlook.recovery()):
            yield gain, partial(self._recovering, gain)
        if (me.effects and things.carried(me)) or self._could_use_a_thing(first):
            yield AT_BEST * first.promise, partial(self._with_things, first)
        if self._could_hold(first):
            yield inf if first.foe.stance.guards else AT_BEST * first.promise, partial(self._holding, first)
        if me.grabbed_by:
            yield from self._escapes()
        for target in outlook.targets:
            if target.foe.windup and me.id in target.foe.windup.targets:
                yield from self._answers(target)
            if target.foe.grabbed_by == me.id:
                yield self._squeeze(target)
        for gain, action in powers.uses(outlook, ground):
            yield gain, Plan(action)

    def _attacks(self, target: Target) -> list[Idea]:
        return self._likeliest(target, self._choices(target))

    def _likeliest(self, target: Target, choices: Iterable[Choice]) -> list[Idea]:
        ranked, wound_up = [], self.outlook.wound_up(target)
        for gain, cost, choice in self.outlook.worths(target, choices):
            most = gain
            if not choice.is_simple:
                hit = choice.profile.hit
                most *= (self._most_caught(target, choice) if hit.weapon.area else 1) * (
                    wound_up if hit.maneuver.delayed else 1
                )
            ranked.append((most - cost, choice, gain, cost))
        ranked.sort(key=FIRST, reverse=True)
        return self._in_turn(target, ranked)

    def _in_turn(self, target: Target, ranked: list[tuple[float, Choice, float, float]]) -> list[Idea]:
        """The first of them, and all the rest as one idea."""
        if not ranked:
            return []
        (most, choice, gain, cost), *rest = ranked
        if choice.is_simple:
            first: Idea = most, Plan(choice.at(self.me.id, target.foe.id), choice, target)
        else:
            first = most, partial(self._worked_out, target, choice, gain, cost)
        return [first, (rest[0][0], partial(self._in_turn, target, rest))] if rest else [first]

    def _most_caught(self, target: Target, choice: Choice) -> int:
        shape, others = shape_of(choice.profile.weapon), len(self.outlook.targets) - 1
        if not shape.size or shape.selective == "accurate" or choice.action.move != "attack":
            return 1
        if self.ground:
            return self.ground.near(target, shape.size)
        return min(MOST_CAUGHT, 1 - others // -FOES_TO_A_BYSTANDER)

    def _worked_out(self, target: Target, choice: Choice, gain: float, cost: float) -> Iterator[Idea]:
        """An area, a wind-up or a charge."""
        outlook, ground, hit = self.outlook, self.ground, choice.profile.hit
        action = choice.at(self.me.id, target.foe.id)
        if ground and attacking.unusable(self.me, choice.profile):
            return
        if ground and hit.weapon.area:
            gain, action = ground.area(action, choice.profile, partial(outlook.splash, choice=choice))
        elif ground and hit.maneuver.metres_per_dc:
            action, choice = ground.charge(action, target, choice)
            gain, cost, _ = next(iter(outlook.worths(target, [choice])), (0, 0, choice))
        elif hit.weapon.area:
            gains = [(outlook.splash(t, choice), t.foe.id) for t in outlook.targets if t is not target]
            others = sorted(gains, reverse=True)[: self._most_caught(target, choice) - 1]
            gain += sum(more for more, _ in others)
            action = choice.at(self.me.id, target.foe.id, *(who for _, who in others))
        if hit.maneuver.delayed:
            # On a map, one who acts first need only step away.
            escapes = ground and hit.close and outlook.acts_first(target)
            gain *= outlook.wound_up(target) * outlook.undisturbed(target) / (2 if escapes else 1)
        if gain:
            yield gain - cost, Plan(action, choice, target)

    def _with_things(self, target: Target) -> Iterator[Idea]:
        """Swinging or throwing what it carries, or else lifting the heaviest thing at hand to do so."""
        fight, me = self.fight, self.me
        if thing := things.carried(me):
            for move in WITH_A_THING:
                declared = Declaration(
                    move, thing=thing.kind, range=self.ground.far(target) if self.ground else 0
                )
                choice = target.matchup.declared(declared).made_by(
                    Action(me.id, move, thing.kind), (me.levels,)
                )
                yield from self._likeliest(target, [choice])
            if lacks(me, "movement") and not me.grabbed_by:
                yield self.outlook.phase / 10, Plan(Action(me.id, "put_down"))
        else:
            near = sorted(things.at_hand(fight, me), key=lambda thing: -things.BUILDS[thing.kind].kg)
            if thing := next((t for t in near if allowed(fight, Action(me.id, "lift", t.name))), None):
                laden = things.carrying(me, thing)._replace(halves=1)
                after = Planner(Outlook(fight.put(laden), laden, self.outlook.weights))
                for worth, plan in islice(after.best_of(after._with_things(target)), 1):
                    yield from [(worth, Plan(Action(me.id, "lift", thing.name)))] * bool(plan.choice)

    def _could_use_a_thing(self, target: Target) -> bool:
        """A thing adds no dice to a blow, but it reaches farther, and a large one is hard to dodge."""
        me, usual, ground = self.me, target.matchup.usual(), self.ground
        if me.halves < FULL_PHASE or me.values["STR"] < BRAWNY or not usual.profile.hit.close:
            return False
        return usual.odds.chance < SURE_ENOUGH or bool(
            ground and not ground.might_reach(usual.profile, ground.steps(target))
        )

    def _closing(self, ground: Ground, target: Target, worth: float) -> Iterator[Idea]:
        if step := ground.approach(target):
            yield worth, Plan(step)

    def _could_hold(self, target: Target) -> bool:
        """On a map the foe may be out of reach by then, so there it only waits out a Dodge or a Block."""
        fight = self.fight
        free = fight.acting == self.me.id and not (fight.last_call or target.spoils)
        return free and (not self.ground or guard_will_drop(fight, self.me, target.foe))

    def _holding(self, target: Target) -> Iterator[Idea]:
        """Until the foe may have dropped its guard, or be unable to abort or to hit back."""
        outlook, me = self.outlook, self.me
        kept = 1 - outlook.weights.risk * outlook.coming / outlook.left
        if guard_will_drop(self.fight, me, target.foe):
            (unguarded,) = matchups(self.fight, me, [target.foe._replace(stance=NO_STANCE)])
            target, kept = target._replace(matchup=unguarded), 1
        simple = [choice for choice in self._choices(target) if choice.is_simple and not choice.pins]
        later = [
            (kept * gain - cost, choice) for gain, cost, choice in outlook.worths(target, simple, held=True)
        ]
        for worth, choice in sorted(later, key=FIRST, reverse=True):
            if worth > 0 and not attacking.unusable(me, choice.profile):
                yield worth, Plan(Action(me.id, "hold"))
                return

    def _choices(self, target: Target) -> list[Choice]:
        return self.ground.choices(target) if self.ground else target.matchup.choices()

    def _recovering(self, gain: float) -> Iterator[Idea]:
        exposure = self.outlook.targets[0].matchup.arsenal.exposure(RECOVERING)
        yield gain - self.outlook.cost(0, 0, exposure), Plan(Action(self.me.id, "recover"))

    def _squeeze(self, target: Target) -> Idea:
        outlook, me, foe, rules = self.outlook, self.me, target.foe, self.fight.rules
        harm = target.matchup.arsenal.touch(grip_dice(me, foe.id), foe)
        cost = outlook.cost(strength_end(me.values["STR"], rules) * rules.track_end)
        gain = target.stake * outlook.gain(target, SURE, harm)
        return gain - cost, Plan(Action(me.id, "squeeze", "", (foe.id,)))

    def _escapes(self) -> Iterator[Idea]:
        outlook, me = self.outlook, self.me
        grip = grip_on(self.fight.fighter(me.grabbed_by), me.id).strength
        for martial in versions(me.sheet, "escape"):
            strength = profile_of(me, Declaration("escape", martial), self.fight.rules).strength
            gain = outlook.weights.escaping * outlook.phase * outmuscles(strength, grip)
            yield gain, Plan(Action(me.id, "escape", martial))

    def _answers(self, target: Target) -> Iterator[Idea]:
        """To a wind-up: stepping away, or a Dodge or a Block if it lands too soon to abort."""
        fight, me, foe = self.fight, self.me._replace(levels=()), target.foe
        assert foe.windup
        if self.ground and (step := self.ground.away_from(target)):
            yield target.spoils + self.outlook.phase / 2, Plan(step)
        for move in ("dodge", "block") if foe.windup.lands <= fight.time else ():
            for martial in versions(me.sheet, move):
                ready = me._replace(stance=stance_of(maneuver_of(me.sheet, move, martial)))
                now, then = (its.declared(foe.windup.swing).odds for its in matchups(fight, foe, [me, ready]))
                yield (
                    target.spoils * (1 - then.chance / (now.chance or 1)),
                    Plan(Action(me.id, move, martial)),
                )
