"""What a map makes of each plan: range, cover, reach, and who else is in an area."""

from collections.abc import Callable
from functools import lru_cache

from herotable.engine.game.moves import Action
from herotable.engine.map.hexes import HEX, Hex
from herotable.engine.map.walls import walls_of
from herotable.engine.working import FighterId
from herotable.rulebooks.hero.character.characteristics import MOVEMENT
from herotable.rulebooks.hero.character.totals import Totals
from herotable.rulebooks.hero.combat.aiming import COVER_OCV, aim
from herotable.rulebooks.hero.combat.area import caught
from herotable.rulebooks.hero.combat.attack_profile import POINT_BLANK, AttackProfile, range_modifier
from herotable.rulebooks.hero.computer import tactics
from herotable.rulebooks.hero.computer.arsenal import Choice
from herotable.rulebooks.hero.computer.openings import Approach
from herotable.rulebooks.hero.computer.outlook import Outlook, Target
from herotable.rulebooks.hero.fight.state import FULL_PHASE
from herotable.rulebooks.hero.ground import trips
from herotable.rulebooks.hero.ground.shapes import reach_of, shape_of
from herotable.rulebooks.hero.moves.attack_inputs import declaration_of

HALVING_DISTANCE = 14
"""A foe this many hexes beyond point-blank is half as tempting, before any attack on it is weighed."""
AIMS_TRIED = 2


class Ground:
    def __init__(self, outlook: Outlook) -> None:
        fight, me = self.fight, self.me = outlook.fight, outlook.me
        assert fight.battlefield
        self.outlook, self.field = outlook, fight.battlefield
        self.places = self.field.places
        self.here = self.places[me.id]
        rate, self.reach = _top_rate(me.totals), reach_of(me) // HEX
        self.half_move, self.move = (
            trips.steps_in(rate, 1) * (me.halves == FULL_PHASE),
            trips.steps_in(rate, me.halves),
        )
        """In hexes: before an attack, and in all that is left of the Phase."""

    def steps(self, target: Target) -> int:
        return self.here.hex.steps(self.places[target.foe.id].hex)

    def hope(self, target: Target) -> float:
        """Its promise, less something for the distance."""
        return target.promise / (1 + max(0, self.steps(target) - tactics.NEAR) / HALVING_DISTANCE)

    def by_hope(self) -> list[Target]:
        return sorted(self.outlook.targets, key=self.hope, reverse=True)

    def approach(self, target: Target) -> Approach:
        cover, steps = walls_of(self.field).cover(self.here, self.places[target.foe.id]), self.steps(target)
        return Approach(
            self.far(target),
            COVER_OCV[cover],
            walled=cover == "total",
            in_reach=steps <= self.reach,
            in_a_half_move=steps <= self.reach + self.half_move,
            in_a_charge=1 < steps <= 1 + self.move,
        )

    def far(self, target: Target) -> int:
        """The farthest range that costs as much OCV as the target's does, or 0 if that is none."""
        lost = range_modifier(self.here.metres(self.places[target.foe.id]))
        return lost and (POINT_BLANK << lost // -2) // self.fight.rules.metres_per_unit

    def might_reach(self, profile: AttackProfile, target: Target) -> bool:
        if profile.weapon.area and not profile.is_ranged:
            return self.steps(target) <= shape_of(profile.weapon).size + 1
        return self.approach(target).allows(profile)

    def near(self, target: Target, size: int) -> int:
        """How many foes an area of this size might catch with a target."""
        there = self.places[target.foe.id].hex
        return sum([there.steps(self.places[t.foe.id].hex) <= size + 1 for t in self.outlook.targets])

    def charge(self, action: Action, target: Target, choice: Choice) -> tuple[Action, Choice]:
        """With the velocity that the map gives it."""
        velocity = aim(self.fight, self.me, choice.profile.declared, action.targets).declared.velocity
        inputs = {name: value for name, value in action.inputs.items() if name != "velocity"}
        return action._replace(inputs=inputs), target.matchup.placed(choice, velocity=velocity)

    def area(
        self, action: Action, profile: AttackProfile, worth: Callable[[Target], float]
    ) -> tuple[float, Action]:
        """The best aim at the action's target, and its gain: 0 if each catches a friend or the fallen."""
        fight, me, here, who = self.fight, self.me, self.here, action.targets[0]
        shape, there = shape_of(profile.weapon), self.places[who]
        near = {
            other: place.hex
            for other, place in self.places.items()
            if place.hex.steps(there.hex) <= 2 * shape.size
            and (other == who or other not in self.field.hidden)
            and (other != me.id or profile.is_ranged)
        }
        worths = {t.foe.id: worth(t) for t in self.outlook.targets if t.foe.id in near}
        picks = shape.selective in ("selective", "accurate")

        def total(inside: list[FighterId]) -> float:
            clear = who in inside and (picks or all(other in worths for other in inside))
            return sum(worths.get(other, 0) for other in inside) if clear else 0

        def hope(place: Hex) -> float:
            origin = place if profile.is_ranged or shape.form in ("cone", "line") else here.hex
            spans = shape.laid(here, origin, there.height, ranged=profile.is_ranged).spans
            return total([other for other, at in near.items() if spans(at)])

        places = [there.hex]
        if profile.is_ranged and shape.size and action.move == "attack" and len(near) > 1:
            places += [there.hex.step(way, shape.size) for way in range(6)]
        seen = self.field.without(self.field.hidden - {me.id, who})
        for promise, place in sorted(((hope(p), p) for p in places), key=lambda found: -found[0])[
            :AIMS_TRIED
        ]:
            aimed = action if place == there.hex else action._replace(targets=()).at(place)
            if promise and (found := aim(fight, me, declaration_of(aimed), aimed.targets)).area:
                gain = not found.refusal and total(caught(fight, seen, me, profile, found.area))
                if gain:
                    return gain, aimed
        return 0, action

    def towards(self, target: Target) -> Action | None:
        halves = FULL_PHASE if target.matchup.usual.profile.hit.close else 1
        return tactics.approach(self.fight, self.me, target.foe.id, halves)

    def away_from(self, target: Target) -> Action | None:
        """A half move out of the way of a close wind-up."""
        close = self.steps(target) <= reach_of(target.foe) // HEX
        return tactics.keep_distance(self.fight, self.me, target.foe.id) if close else None


@lru_cache(maxsize=256)
def _top_rate(totals: Totals) -> int:
    return max(totals.values[mode] for mode in MOVEMENT)
