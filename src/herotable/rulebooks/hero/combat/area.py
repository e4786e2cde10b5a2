"""An attack on an area: where it lands, who gets clear, and what reaches the rest."""

import re
from collections.abc import Collection, Mapping, Sequence

from herotable.engine.asking import Ask
from herotable.engine.dice.rolls import Total, dice
from herotable.engine.game.moves import Text
from herotable.engine.map.areas import Area
from herotable.engine.map.battlefield import Battlefield, Position
from herotable.engine.map.hexes import COMPASS, HEX, Hex
from herotable.engine.map.walls import walls_of
from herotable.engine.offstage import offstage
from herotable.engine.working import FighterId
from herotable.rulebooks.hero.combat import diving, zones
from herotable.rulebooks.hero.combat.attack_profile import AttackProfile
from herotable.rulebooks.hero.combat.hitting import at_target, take_effect, to_hit
from herotable.rulebooks.hero.fight.contests import CombatValue
from herotable.rulebooks.hero.fight.state import Declaration, Fight, Fighter
from herotable.rulebooks.hero.ground.senses import blind_ocv, unperceived
from herotable.rulebooks.hero.ground.shapes import shape_of

SPOT_DCV = 3
"""Of the place that an area attack is aimed at, unless a map shows it to be adjacent."""


FROM_CENTRE = Text(
    "distances",
    "Distance from the centre",
    help="One for each target, in order, such as 0, 4, 6. It weakens an Explosion, and shortens a dive.",
)


def bad_distances(declared: Declaration) -> str | None:
    fine = not declared.options or re.fullmatch(r"([0-9]{1,4}([ ,]+|$))*", declared.option(FROM_CENTRE))
    return None if fine else f"{FROM_CENTRE.label} must be whole numbers, such as 0, 4, 6."


def caught(
    fight: Fight, field: Battlefield, me: Fighter, profile: AttackProfile, area: Area
) -> list[FighterId]:
    """Who is in an area. An attack with no range spares its maker; a selective one, allies and the unseen."""
    helpful = profile.hit.helps
    picks = shape_of(profile.weapon).selective in ("selective", "accurate")
    unnoticed = field.hidden.union(unperceived(fight, me)) - {me.id} if picks else ()
    return [
        other.id
        for other in (fight.fighter(position.who) for position in area.inside(field))
        if not (other.gone or other.id in unnoticed)
        and (other.id != me.id or helpful or profile.is_ranged)
        and (not picks or (other.side == me.side) == helpful)
    ]


def attack_area(
    fight: Fight, ocv: CombatValue, profile: AttackProfile, targets: Sequence[FighterId], shots: int, ask: Ask
) -> tuple[Fight, bool]:
    """Those in view may dive before the roll is made.

    The rest are asked once it has landed on them, or the attacker would learn where they are from the wait.
    """
    me, field, area, dcv = fight.fighter(ocv.who), fight.battlefield, None, SPOT_DCV
    shape, aimed = shape_of(profile.weapon), ocv
    if field and profile.declared.place:
        here, place = field.position(me.id), Hex.parse(profile.declared.place)
        aimed_at = field.position(targets[0]) if targets else here._replace(height=0)
        height = next((p.height for p in (here, aimed_at) if p.hex == place), 0)
        area = shape.laid(here, place, height, ranged=profile.is_ranged)
        dcv *= here.hex.steps(area.origin) > 1
    else:
        for target in map(fight.fighter, targets):  # With no hex to guess, it is as blind as any attack.
            if target.side != me.side:
                aimed = blind_ocv(fight, aimed, me, target, close=not profile.is_ranged)
    inside, _ = _in_parts(fight, profile, area, targets, ask)[0]
    unseen = unperceived(fight, me) if area else ()
    in_view = {who: metres for who, metres in inside.items() if who not in unseen}
    before, (fight, dived) = fight, _dives(fight, profile, area, in_view, ask)
    if fight is not before:  # Or the roll would read as one against the last who dived.
        ask.announce("{0} rolls to hit the spot.", me.id)
    hits = to_hit(fight, aimed, CombatValue(me.id, dcv), shots, ask)
    if not hits.number:
        if not (field and area and profile.is_ranged) or shape.selective == "accurate":
            return fight, False
        area = _scattered(fight, field, field.position(me.id), area, hits.missed_by, ask)
    hit = (
        profile.hit._replace(declared=profile.declared._replace(place=str(area.origin)))
        if area
        else profile.hit
    )
    for hidden, (apart, asker) in enumerate(_in_parts(fight, profile, area, targets, ask)):
        unasked = {who: metres for who, metres in apart.items() if hidden or who in unseen}
        for who in () if hidden else unasked:
            ask.announce("The area finds {0}.", who)
        fight, clear = _dives(fight, profile, area, unasked, asker)
        if not area:  # A map shows who is inside where it has landed.
            clear = dived
        left = {who: metres for who, metres in apart.items() if who not in clear}
        for who in filter(left.__contains__, dived):
            asker.announce("{0} is caught after all.", who, hits=1)
        fight = _strike(fight, ocv, profile._replace(hit=hit), left, max(1, hits.number), asker)
    return zones.left_by(fight, hit, area) if area else fight, hits.number > 0


def _in_parts(
    fight: Fight, profile: AttackProfile, area: Area | None, targets: Sequence[FighterId], ask: Ask
) -> list[tuple[dict[FighterId, int], Ask]]:
    """Who is inside, each with the metres from the centre.

    The hidden are dealt with apart, so that the attacker rolls the same dice with or without them.
    """
    me, field = fight.fighter(profile.hit.by), fight.battlefield
    if not (field and area):
        typed = [*map(int, re.findall("[0-9]{1,4}", profile.declared.option(FROM_CENTRE)))] or [0]
        unit = fight.rules.metres_per_unit
        return [({who: unit * typed[min(n, len(typed) - 1)] for n, who in enumerate(targets)}, ask)]
    inside = caught(fight, field, me, profile, area)
    if shape_of(profile.weapon).selective == "accurate":
        inside = [who for who in inside if who in targets or not targets][:1]
    # The farthest first, so that knockback throws nobody into one who is about to be thrown too.
    origin, lurking = Position("", area.origin, area.height), () if me.id in field.hidden else field.hidden
    apart = {who: origin.metres(field.position(who)) for who in reversed(inside)}
    return [
        ({who: metres for who, metres in apart.items() if who not in lurking}, ask),
        *(({who: apart[who]}, offstage(ask, me.id, who)) for who in apart if who in lurking),
    ]


def _dives(
    fight: Fight, profile: AttackProfile, area: Area | None, apart: Mapping[FighterId, int], ask: Ask
) -> tuple[Fight, Collection[FighterId]]:
    """The fight after all who can have been asked, and those who got clear."""
    hit, shape, field, clear = profile.hit, shape_of(profile.weapon), fight.battlefield, []
    if hit.helps or hit.declared.surprise or profile.mental_cv:
        return fight, ()
    for who, metres in apart.items():
        target = fight.fighter(who)
        if who == hit.by or not diving.can_dive(fight, target):
            continue
        to_edge = max(HEX, HEX * (shape.size + 1 - metres // HEX)) if shape.form == "radius" else HEX
        if way := diving.way_out(
            fight, target, lambda end: not (area and field and area.holds(field, end)), to_edge
        ):
            fight, dived = diving.offer_dive(fight, target, way, hit, ask, area=area)
            clear += [who] * dived
    return fight, clear


def _strike(
    fight: Fight,
    ocv: CombatValue,
    profile: AttackProfile,
    apart: Mapping[FighterId, int],
    times: int,
    ask: Ask,
) -> Fight:
    shape, thrown = shape_of(profile.weapon), profile.blow.dice.whole + profile.blow.dice.half
    lost = {who: shape.dice_lost(thrown, metres) for who, metres in apart.items()}
    struck = [
        who for who, gone in lost.items() if gone < max(1, thrown) and _finds(fight, ocv, profile, who, ask)
    ]
    hit = profile.hit._replace(lost=tuple(lost.items()))
    for _ in range(times):
        fight = take_effect(fight, hit, [who for who in struck if not fight.fighter(who).gone], ask)
    return fight


def _finds(fight: Fight, ocv: CombatValue, profile: AttackProfile, who: FighterId, ask: Ask) -> bool:
    """A selective area also rolls against each who is inside."""
    if not shape_of(profile.weapon).selective.endswith("selective") or profile.hit.helps or who == ocv.who:
        return True
    ask.announce("It seeks out {0}.", who)
    sides = at_target(fight, fight.fighter(ocv.who), ocv, profile, fight.fighter(who))
    return to_hit(fight, *sides, 1, ask, profile.mental_cv).number > 0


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
