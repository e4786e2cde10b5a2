"""An attack on an area: where it lands, who gets clear, and what reaches the rest."""

import re
from collections.abc import Mapping, Sequence
from itertools import product

from herotable.engine.asking import Ask
from herotable.engine.dice.rolls import Total, dice
from herotable.engine.game.moves import Action, Text
from herotable.engine.map.areas import Area
from herotable.engine.map.battlefield import Battlefield, Position
from herotable.engine.map.hexes import COMPASS, HEX, Hex
from herotable.engine.map.walls import walls_of
from herotable.engine.offstage import offstage
from herotable.engine.working import FighterId
from herotable.rulebooks.hero.combat import diving, zones
from herotable.rulebooks.hero.combat.attack_profile import AttackProfile
from herotable.rulebooks.hero.combat.hitting import take_effect, to_hit
from herotable.rulebooks.hero.damage.explosion import blast, fewer
from herotable.rulebooks.hero.fight.hooks import extended
from herotable.rulebooks.hero.fight.state import Fight, Fighter
from herotable.rulebooks.hero.ground import trips
from herotable.rulebooks.hero.ground.senses import blind_ocv
from herotable.rulebooks.hero.ground.shapes import Shape, shape_of
from herotable.rulebooks.hero.powers import POWERS
from herotable.rulebooks.hero.resolution.contests import CombatValue
from herotable.rulebooks.hero.resolution.values import defense

SPOT_DCV = 3
"""Of the place that an area attack is aimed at, unless a map shows it to be adjacent."""


FROM_CENTRE = Text(
    "distances",
    "Distance from the centre",
    help="One for each target, in order, such as 0, 4, 6. It weakens an Explosion, and shortens a dive.",
)


def bad_distances(action: Action) -> str | None:
    fine = re.fullmatch(r"([0-9]{1,4}([ ,]+|$))*", FROM_CENTRE.of(action))
    return None if fine else f"{FROM_CENTRE.label} must be whole numbers, such as 0, 4, 6."


def is_ranged(profile: AttackProfile) -> bool:
    return bool(profile.weapon.ranged or profile.maneuver.ranged or profile.weapon.mental)


def aimed_area(field: Battlefield, me: Fighter, profile: AttackProfile, place: Hex, height: int) -> Area:
    shape = shape_of(profile.weapon)
    return shape.laid(field.position(me.id), place, height, ranged=is_ranged(profile))


def caught(
    fight: Fight, field: Battlefield, me: Fighter, profile: AttackProfile, area: Area
) -> list[FighterId]:
    """Who is in an area. An attack with no range spares its maker; a selective one, allies and the unseen."""
    helpful = bool(profile.weapon.power and profile.weapon.power.helpful)
    picks = shape_of(profile.weapon).selective in ("selective", "accurate")
    unnoticed = field.hidden.union(trips.unperceived(fight, me)) - {me.id} if picks else ()
    return [
        other.id
        for other in (fight.fighter(position.who) for position in area.inside(field))
        if not (other.gone or other.id in unnoticed)
        and (other.id != me.id or helpful or is_ranged(profile))
        and (not picks or (other.side == me.side) == helpful)
    ]


def attack_area(
    fight: Fight, ocv: CombatValue, profile: AttackProfile, targets: Sequence[FighterId], shots: int, ask: Ask
) -> tuple[Fight, bool]:
    me, field, area = fight.fighter(ocv.who), fight.battlefield, None
    shape = shape_of(profile.weapon)
    if field and profile.declared.place:
        here, place = field.position(me.id), Hex.parse(profile.declared.place)
        aimed_at = field.position(targets[0]) if targets else here._replace(height=0)
        height = next((p.height for p in (here, aimed_at) if p.hex == place), 0)
        area = aimed_area(field, me, profile, place, height)
        hits = to_hit(
            fight, ocv, CombatValue(me.id, SPOT_DCV * (here.hex.steps(area.origin) > 1)), shots, ask
        )
        if not hits.number and (shape.selective == "accurate" or not is_ranged(profile)):
            return fight, False
        if not hits.number:
            area = _scattered(fight, field, here, area, hits.missed_by, ask)
        inside = caught(fight, field, me, profile, area)
        if shape.selective == "accurate":
            inside = [who for who in inside if who in targets or not targets][:1]
        # The farthest first, so that knockback throws nobody into one who is about to be thrown too.
        origin = Position("", area.origin, area.height)
        apart = {who: origin.metres(field.position(who)) for who in reversed(inside)}
        profile = profile._replace(declared=profile.declared._replace(place=str(area.origin)))
    else:
        aim = ocv
        for target in map(fight.fighter, targets):  # With no hex to guess, it is as blind as any attack.
            if target.side != me.side:
                aim = blind_ocv(aim, me, target, close=not is_ranged(profile))
        hits = to_hit(fight, aim, CombatValue(me.id, SPOT_DCV), shots, ask)
        if not hits.number:
            return fight, False
        typed = [*map(int, re.findall("[0-9]{1,4}", profile.declared.option(FROM_CENTRE)))] or [0]
        unit = fight.rules.metres_per_unit
        apart = {who: unit * typed[min(n, len(typed) - 1)] for n, who in enumerate(targets)}
    lurking = field.hidden if field and me.id not in field.hidden else ()
    in_view = {who: metres for who, metres in apart.items() if who not in lurking}
    if area and ask.logging:
        for who in filter(in_view.__contains__, trips.unperceived(fight, me)):
            ask.announce("The area finds {0}.", who)
    # The hidden are dealt with apart, so that the attacker rolls the same dice with or without them.
    parts = [
        (in_view, ask),
        *(({who: apart[who]}, offstage(ask, me.id, who)) for who in apart if who in lurking),
    ]
    for struck, asker in parts:
        fight = _strike(fight, ocv, profile, area, struck, max(1, hits.number), asker)
    return zones.left_by(fight, profile, area) if area else fight, hits.number > 0


def _strike(
    fight: Fight,
    ocv: CombatValue,
    profile: AttackProfile,
    area: Area | None,
    apart: Mapping[FighterId, int],
    times: int,
    ask: Ask,
) -> Fight:
    """`apart` gives each one's metres from the centre."""
    shape, left = shape_of(profile.weapon), {}
    for who, metres in apart.items():
        fight, clear = _escapes(fight, ocv, profile, shape, area, fight.fighter(who), metres, ask)
        if not clear:
            left[who] = metres
    for _ in range(times):
        left = {who: metres for who, metres in left.items() if not fight.fighter(who).gone}
        fight = _take_effect(fight, profile, shape, left, ask)
    return fight


def _scattered(
    fight: Fight, field: Battlefield, here: Position, area: Area, missed_by: int, ask: Ask
) -> Area:
    """A hex off for each point, at most half the range. On the die 1 is onward, and the rest go clockwise."""
    place, steps = area.origin, min(missed_by, here.hex.steps(area.origin) // 2)
    if not steps:
        ask.announce("It is too close to go wide.", here.who)
        return area
    way = (here.hex.direction(place) + ask.roll(Total(dice(1)), "Scatter", here.who) - 1) % 6
    for _ in range(steps):
        ends = Position("", place, area.height), Position("", place.step(way), area.height)
        if field.terrain.holds(ends[1].hex) and not walls_of(field).in_the_way(*ends):
            place = ends[1].hex
    distance = fight.rules.written(HEX * area.origin.steps(place))
    ask.announce("It lands {distance} off, to the {way}.", here.who, distance=distance, way=COMPASS[way])
    return area._replace(origin=place)


def _escapes(
    fight: Fight,
    ocv: CombatValue,
    profile: AttackProfile,
    shape: Shape,
    area: Area | None,
    target: Fighter,
    metres: int,
    ask: Ask,
) -> tuple[Fight, bool]:
    """Whether someone inside is missed by a selective area's own roll, or dives clear."""
    power, field = profile.weapon.power, fight.battlefield
    if (power and power.helpful) or target.id == ocv.who:
        return fight, False
    if shape.selective in ("selective", "nonselective"):
        ask.announce("It seeks out {0}.", target.id)
        dcv = defense(target, ranged=True, mental=profile.against_dmcv, surprised=profile.declared.surprise)
        if not to_hit(fight, ocv, dcv, 1, ask, profile.mental_cv).number:
            return fight, True
    if profile.declared.surprise or profile.mental_cv or not diving.can_dive(fight, target):
        return fight, False
    to_edge = max(HEX, HEX * (shape.size + 1 - metres // HEX)) if shape.form == "radius" else HEX
    way = diving.way_out(fight, target, lambda end: not (area and field and area.holds(field, end)), to_edge)
    return diving.offer_dive(fight, target, way, ask, profile=profile, area=area) if way else (fight, False)


def _take_effect(
    fight: Fight, profile: AttackProfile, shape: Shape, apart: Mapping[FighterId, int], ask: Ask
) -> Fight:
    thrown = profile.blow.dice
    lost = {who: shape.dice_lost(thrown.whole + thrown.half, metres) for who, metres in apart.items()}
    lost = {who: gone for who, gone in lost.items() if not gone or gone < thrown.whole + thrown.half}
    if not (hit_area := POWERS[profile.power].hit_area):
        for who, gone in lost.items():
            fight = take_effect(fight, _weakened(profile, gone), who, 0, ask)
        return fight
    for who, extension in product(lost, extended("before_effect")):
        fight = extension.before_effect(fight, profile, who, ask)
    if hit_area is blast:
        fight = blast(fight, profile, [*lost], ask, lost)
    else:
        for gone in sorted(set(lost.values())) or [0]:
            fight = hit_area(fight, _weakened(profile, gone), [who for who in lost if lost[who] == gone], ask)
    for who, extension in product(lost, extended("after_effect")):
        fight = extension.after_effect(fight, profile, who, ask)
    return fight


def _weakened(profile: AttackProfile, lost: int) -> AttackProfile:
    """An Explosion that is not plain damage rolls fewer dice farther out."""
    return (
        profile._replace(blow=profile.blow._replace(dice=fewer(profile.blow.dice, lost))) if lost else profile
    )
