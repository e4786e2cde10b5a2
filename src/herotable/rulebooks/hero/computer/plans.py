"""What a Phase might go on. The ordinary computer takes the best plan, and the hard one tries more.

Most ideas are never worked out, since the most that they could be worth is less than a plan already found.
"""

from operator import attrgetter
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
from herotable.rulebooks.hero.computer.openings import (
    NO_MAP,
    Attack,
    Opening,
    attack_on,
    opening,
    outmuscles,
    sorted_out,
)
from herotable.rulebooks.hero.computer.outlook import OUT, RECOVERING, Outlook, Target, Weighed
from herotable.rulebooks.hero.computer.places import Ground
from herotable.rulebooks.hero.computer.sight import allowed
from herotable.rulebooks.hero.computer.tempo import about_to_act, free_to_abort, guard_will_drop, last_call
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
UNANSWERED = attrgetter("unanswered")


@record
class Plan(NamedTuple):
    worth: float
    action: Action
    choice: Choice | None = None
    target: Target | None = None


def best_plan(outlook: Outlook) -> Plan | None:
    """None if all that it could do would put it out."""
    found = _Planner(outlook).plans()
    return found[-1] if found else None


def every_plan(outlook: Outlook) -> list[Plan]:
    """The best first."""
    return sorted(_Planner(outlook, keeps_all=True).plans(), key=lambda plan: -plan.worth)


class _Planner:
    def __init__(self, outlook: Outlook, *, keeps_all: bool = False) -> None:
        self.outlook, self.fight, self.me, self.keeps_all = outlook, outlook.fight, outlook.me, keeps_all
        self.ground = Ground(outlook) if self.fight.battlefield else None
        self.found: list[Plan] = []
        self.floor = -OUT / 2
        """What a plan has to beat."""

    def plans(self) -> list[Plan]:
        """The likeliest ideas come first, so that the floor is high for the rest."""
        outlook, ground, me = self.outlook, self.ground, self.me
        first, *others = ground.by_hope() if ground else outlook.targets
        self._holding(first, self._attacks(first))
        for target in outlook.targets:
            if target.foe.windup and me.id in target.foe.windup.targets:
                self._answers(target)
            if target.foe.grabbed_by == me.id:
                self._squeeze(target)
        for worth, action in powers.uses(outlook, ground, self.floor):
            self._consider(worth, action)
        if me.grabbed_by:
            self._escapes()
        if me.halves == FULL_PHASE and (gain := outlook.recovery()) and gain > self.floor:
            exposure = outlook.targets[0].matchup.arsenal.exposure(RECOVERING)
            self._consider(gain - outlook.heat * exposure, Action(me.id, "recover"))
        for target in others[: FOES - 1]:
            if (ground.hope(target) if ground else target.promise) <= self.floor:
                break
            self._attacks(target)
        if AT_BEST * first.promise > self.floor:
            self._with_things(first)
        if ground:
            self._closing(ground, first)
        return self.found

    def _consider(
        self, worth: float, action: Action, choice: Choice | None = None, target: Target | None = None
    ) -> None:
        if worth <= self.floor:
            return
        fight, me = self.fight, self.me
        # With no map, its profile says all that an attack's action would.
        if choice and not self.ground:
            refused = bool(attacking.barred(fight, me, choice.profile, action.targets))
        else:
            refused = not allowed(fight, action)
        if refused:
            for kept, step in switching.making_room(fight, me, action):
                self._consider(worth * kept, step)
        else:
            self.found.append(Plan(worth, action, choice, target))
            self.floor = self.floor if self.keeps_all else worth

    def _attacks(self, target: Target) -> list[Weighed]:
        """It gives those that were simple."""
        return self._attacks_in(target, self._opening(target))

    def _opening(self, target: Target) -> Opening:
        approach = self.ground.approach(target) if self.ground else NO_MAP
        return opening(target.matchup, target.left, approach, self.outlook.weights)

    def _attacks_in(self, target: Target, found: Opening) -> list[Weighed]:
        outlook, simple = self.outlook, self.outlook.weighed(target, found.simple)
        if not self._first_allowed(target, simple) or target.spoils or self.keeps_all:
            simple += (spare := outlook.weighed(target, found.spare))
            self._first_allowed(target, spare)
        whole, friends, wound_up = target.stake * target.timely, len(outlook.friends), None
        for attack in found.special:
            choice, kept = attack.choice, 1.0
            share = attack.share + friends * attack.for_a_friend
            if choice.profile.hit.maneuver.delayed:
                kept = wound_up = outlook.wound_up(target) if wound_up is None else wound_up
            caught = self._most_caught(target, choice) if choice.is_area else 1
            least_cost = outlook.end_price * choice.end + outlook.heat * choice.exposure
            if kept * caught * (whole * share + target.spoils) - least_cost > self.floor:
                self._work_out(target, attack, caught, kept)
        return simple

    def _first_allowed(self, target: Target, attacks: list[Weighed]) -> bool:
        """False if the best of them was refused."""
        for each in attacks:
            if each.worth <= self.floor:
                break
            self._consider(each.worth, each.choice.at(self.me.id, target.foe.id), each.choice, target)
        return not attacks or self.floor >= attacks[0].worth

    def _work_out(self, target: Target, attack: Attack, caught: int, kept: float) -> None:
        """A special attack, of whose gain so much is `kept`."""
        outlook, ground, me, choice = self.outlook, self.ground, self.me, attack.choice
        hit, (weighed,) = choice.profile.hit, outlook.weighed(target, [attack])
        gain, cost = weighed.gain, weighed.gain - weighed.worth
        if hit.maneuver.delayed and kept * caught * gain - cost > self.floor:
            # On a map, one who acts first need only step away.
            escapes = ground and hit.close and about_to_act(self.fight, [target.foe])
            kept *= outlook.undisturbed(target) / (2 if escapes else 1)
        if kept * caught * gain - cost <= self.floor or (ground and attacking.unusable(me, choice.profile)):
            return
        action = choice.at(me.id, target.foe.id)
        if ground and choice.is_area:
            gain, action = ground.area(action, choice.profile, lambda other: outlook.splash(other, choice))
        elif ground and hit.maneuver.metres_per_dc:
            action, choice = ground.charge(action, target, choice)
            (charge,) = outlook.weighed(target, [self._attack(target, choice)])
            gain, cost = charge.gain, charge.gain - charge.worth
        elif caught > 1:
            others = [other for other in outlook.targets if other is not target][: caught - 1]
            gain += sum([outlook.splash(other, choice) for other in others])
            action = choice.at(me.id, target.foe.id, *[other.foe.id for other in others])
        if kept * gain:
            self._consider(kept * gain - cost, action, choice, target)

    def _attack(self, target: Target, choice: Choice) -> Attack:
        return attack_on(target.matchup, choice, target.left, self.outlook.weights)

    def _most_caught(self, target: Target, choice: Choice) -> int:
        shape, others = shape_of(choice.profile.weapon), len(self.outlook.targets) - 1
        if self.ground and not self.ground.might_reach(choice.profile, target):
            return 0
        if not shape.size or shape.selective == "accurate" or choice.action.move != "attack":
            return 1
        if self.ground:
            return self.ground.near(target, shape.size)
        return min(MOST_CAUGHT, 1 - others // -FOES_TO_A_BYSTANDER)

    def _holding(self, target: Target, attacks: list[Weighed]) -> None:
        """Until the foe may have dropped its guard, or be unable to abort or to hit back.

        On a map the foe may be out of reach by then, so there it only waits out a Dodge or a Block.
        """
        outlook, fight, me, foe = self.outlook, self.fight, self.me, target.foe
        if fight.acting != me.id or fight.last_call or target.spoils:
            return
        if foe.stance.guards and guard_will_drop(fight, me, foe):
            (unguarded,) = matchups(fight, me, [foe._replace(stance=NO_STANCE)])
            target, kept = target._replace(matchup=unguarded), 1.0
            attacks = outlook.weighed(target, self._opening(target).simple)
        else:
            kept = outlook.weights.patience * max(0, 1 - outlook.weights.risk * outlook.coming / outlook.left)
            if self.ground or not attacks or kept * max(map(UNANSWERED, attacks)) <= self.floor:
                return
            if target.matchup.wary and free_to_abort(foe, last_call(fight, me)):
                return
        usable = [each.unanswered for each in attacks if not attacking.unusable(me, each.choice.profile)]
        if (worth := kept * max(usable, default=0)) > 0:
            self._consider(worth, Action(me.id, "hold"))

    def _with_things(self, target: Target) -> None:
        """Swinging or throwing what it carries, or else lifting the heaviest thing at hand to do so."""
        fight, me = self.fight, self.me
        if me.effects and (thing := things.carried(me)):
            for move in WITH_A_THING:
                declared = Declaration(
                    move, thing=thing.kind, range=self.ground.far(target) if self.ground else 0
                )
                choice = target.matchup.declared(declared)
                made = choice._replace(action=Action(me.id, move, thing.kind), levels=(me.levels,))
                self._attacks_in(target, sorted_out([self._attack(target, made)]))
            if lacks(me, "movement") and not me.grabbed_by:
                self._consider(self.outlook.phase / 10, Action(me.id, "put_down"))
        elif self._could_use_a_thing(target):
            near = sorted(things.at_hand(fight, me), key=lambda thing: -things.BUILDS[thing.kind].kg)
            if thing := next((t for t in near if allowed(fight, Action(me.id, "lift", t.name))), None):
                laden = things.carrying(me, thing)._replace(halves=1)
                after = _Planner(Outlook(fight.put(laden), laden, self.outlook.weights))
                after.floor = self.floor
                after._with_things(target)
                if after.found and (best := after.found[-1]).choice:
                    self._consider(best.worth, Action(me.id, "lift", thing.name))

    def _could_use_a_thing(self, target: Target) -> bool:
        """A thing adds no dice to a blow, but it reaches farther, and a large one is hard to dodge."""
        me, usual, ground = self.me, target.matchup.usual, self.ground
        if me.values["STR"] < BRAWNY or me.halves < FULL_PHASE or not usual.profile.hit.close:
            return False
        return usual.odds.chance < SURE_ENOUGH or bool(
            ground and not ground.might_reach(usual.profile, target)
        )

    def _closing(self, ground: Ground, target: Target) -> None:
        worth = self.outlook.weights.closing * target.promise - self.outlook.cost(target.matchup.usual.end)
        if worth > self.floor and (step := ground.towards(target)):
            self._consider(worth, step)

    def _squeeze(self, target: Target) -> None:
        outlook, me, foe, rules = self.outlook, self.me, target.foe, self.fight.rules
        harm = target.matchup.arsenal.touch(grip_dice(me, foe.id), foe)
        cost = outlook.cost(strength_end(me.values["STR"], rules) * rules.track_end)
        gain = target.stake * outlook.gain(target, SURE, harm)
        self._consider(gain - cost, Action(me.id, "squeeze", "", (foe.id,)))

    def _escapes(self) -> None:
        outlook, me = self.outlook, self.me
        grip = grip_on(self.fight.fighter(me.grabbed_by), me.id).strength
        for martial in versions(me.sheet, "escape"):
            strength = profile_of(me, Declaration("escape", martial), self.fight.rules).strength
            gain = outlook.weights.escaping * outlook.phase * outmuscles(strength, grip)
            self._consider(gain, Action(me.id, "escape", martial))

    def _answers(self, target: Target) -> None:
        """To a wind-up: stepping away, or a Dodge or a Block if it lands too soon to abort."""
        fight, me, foe = self.fight, self.me._replace(levels=()), target.foe
        assert foe.windup
        worth = target.spoils + self.outlook.phase / 2
        if self.ground and worth > self.floor and (step := self.ground.away_from(target)):
            self._consider(worth, step)
        for move in ("dodge", "block") if foe.windup.lands <= fight.time else ():
            for martial in versions(me.sheet, move):
                ready = me._replace(stance=stance_of(maneuver_of(me.sheet, move, martial)))
                now, then = (its.declared(foe.windup.swing).odds for its in matchups(fight, foe, [me, ready]))
                self._consider(
                    target.spoils * (1 - then.chance / (now.chance or 1)), Action(me.id, move, martial)
                )
