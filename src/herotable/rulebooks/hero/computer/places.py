"""What a map makes of each plan: range, cover, reach, and who else is in an area."""

from collections.abc import Callable, Iterable
from functools import lru_cache

from herotable.engine.game.moves import Action
from herotable.engine.map.hexes import HEX, Hex
from herotable.engine.map.terrain import Cover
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
from herotable.rulebooks.hero.ground.shapes import Shape, reach_of, shape_of
from herotable.rulebooks.hero.moves.attack_inputs import declaration_of

HALVING_DISTANCE = 14
"""A foe this many hexes beyond point-blank is half as tempting, before any attack on it is weighed."""
AIMS_TRIED = 2

Aims = dict[Hex, list[Target]]
"""Places, each with the foes that an area there would catch."""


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
        steps, places = self.here.hex.steps, self.places
        self.steps = {target.foe.id: steps(places[target.foe.id].hex) for target in outlook.targets}
        self._approaches: dict[FighterId, Approach] = {}
        self._aims: dict[tuple[Shape, bool, bool, FighterId], Aims] = {}

    def hope(self, target: Target) -> float:
        """Its promise, less something for the distance."""
        beyond = self.steps[target.foe.id] - tactics.NEAR
        return target.promise / (1 + beyond / HALVING_DISTANCE) if beyond > 0 else target.promise

    def by_hope(self) -> list[Target]:
        return sorted(self.outlook.targets, key=self.hope, reverse=True)

    def approach(self, target: Target) -> Approach:
        if not (found := self._approaches.get(who := target.foe.id)):
            here, there, unit = self.here, self.places[who], self.fight.rules.metres_per_unit
            cover = walls_of(self.field).cover(here, there)
            found = _approach(
                cover, here.metres(there), self.steps[who], self.reach, self.half_move, self.move, unit
            )
            self._approaches[who] = found
        return found

    def aims(self, choice: Choice, target: Target) -> Aims:
        """Where an area might go to catch a target, and no friend and nobody fallen, walls aside."""
        profile, who = choice.profile, target.foe.id
        shape, placed = shape_of(profile.hit.weapon), profile.is_ranged and choice.action.move == "attack"
        if (found := self._aims.get(key := (shape, profile.is_ranged, placed, who))) is None:
            reaches = self.might_reach(profile, target)
            found = self._aims[key] = self._clear_aims(*key) if reaches else {}
        return found

    def _clear_aims(self, shape: Shape, ranged: bool, placed: bool, who: FighterId) -> Aims:
        here, there, found = self.here, self.places[who], {}
        unseen = self.field.hidden.difference([who]).union(() if ranged else [self.me.id])
        near = [
            position
            for position in self.field.positions
            if position.hex.steps(there.hex) <= 2 * shape.size and position.who not in unseen
        ]
        beside = [there.hex.step(way, shape.size) for way in range(6)] if placed and len(near) > 1 else []
        for place in (there.hex, *beside):
            origin = place if ranged or shape.form in ("cone", "line") else here.hex
            spans = shape.laid(here, origin, there.height, ranged=ranged).spans
            if foes := self._foes_among(
                (position.who for position in near if spans(position.hex)), shape, who
            ):
                found[place] = foes
        return found

    def _foes_among(self, inside: Iterable[FighterId], shape: Shape, who: FighterId) -> list[Target]:
        """None, unless they include the target, and the area can spare all others."""
        targets, foes = {target.foe.id: target for target in self.outlook.targets}, {}
        for other in inside:
            if other in targets:
                foes[other] = targets[other]
            elif shape.selective not in ("selective", "accurate"):
                return []
        return [*foes.values()] if who in foes else []

    def might_reach(self, profile: AttackProfile, target: Target) -> bool:
        if profile.weapon.area and not profile.is_ranged:
            return self.steps[target.foe.id] <= shape_of(profile.weapon).size + 1
        return self.approach(target).allows(profile)

    def charge(self, action: Action, target: Target, choice: Choice) -> tuple[Action, Choice]:
        """With the velocity that the map gives it."""
        velocity = aim(self.fight, self.me, choice.profile.declared, action.targets).declared.velocity
        inputs = {name: value for name, value in action.inputs.items() if name != "velocity"}
        return action._replace(inputs=inputs), target.matchup.placed(choice, velocity=velocity)

    def area(self, choice: Choice, target: Target, worth: Callable[[Target], float]) -> tuple[float, Action]:
        """The best aim at a target, and its gain: 0 if there is none."""
        fight, me, profile, who = self.fight, self.me, choice.profile, target.foe.id
        action, aims = choice.at(me.id, who), self.aims(choice, target)
        seen = self.field.without(self.field.hidden - {me.id, who})
        for place in sorted(aims, key=lambda place: -sum(map(worth, aims[place])))[:AIMS_TRIED]:
            aimed = action if place == self.places[who].hex else action._replace(targets=()).at(place)
            found = aim(fight, me, declaration_of(aimed), aimed.targets)
            if found.area and not found.refusal:
                inside = caught(fight, seen, me, profile, found.area)
                if gain := sum(map(worth, self._foes_among(inside, shape_of(profile.weapon), who))):
                    return gain, aimed
        return 0, action

    def towards(self, target: Target) -> Action | None:
        halves = FULL_PHASE if target.matchup.usual.profile.hit.close else 1
        return tactics.approach(self.fight, self.me, target.foe.id, halves)

    def away_from(self, target: Target) -> Action | None:
        """A half move out of the way of a close wind-up."""
        close = self.steps[target.foe.id] <= reach_of(target.foe) // HEX
        return tactics.keep_distance(self.fight, self.me, target.foe.id) if close else None


@lru_cache(maxsize=256)
def _top_rate(totals: Totals) -> int:
    return max(totals.values[mode] for mode in MOVEMENT)


@lru_cache(maxsize=4096)
def _approach(
    cover: Cover, metres: int, steps: int, reach: int, half_move: int, move: int, unit: int
) -> Approach:
    lost = range_modifier(metres)
    return Approach(
        lost and (POINT_BLANK << lost // -2) // unit,
        COVER_OCV[cover],
        walled=cover == "total",
        in_reach=steps <= reach,
        in_a_half_move=steps <= reach + half_move,
        in_a_charge=1 < steps <= 1 + move,
    )
