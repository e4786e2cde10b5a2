"""What a fighter can do with a thing: lift it, swing it, throw it, shove it aside, snatch it or break it."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from herotable.engine.asking import Ask
from herotable.engine.game.moves import Action, Input, Move, Pick
from herotable.engine.map.battlefield import Position
from herotable.engine.map.hexes import HEX
from herotable.engine.map.terrain import Thing
from herotable.engine.map.things import middle
from herotable.engine.map.walls import walls_of
from herotable.rulebooks.hero.character.maneuvers import STANDARD, WITH_A_THING, effect_of, line
from herotable.rulebooks.hero.combat.area import SPOT_DCV
from herotable.rulebooks.hero.combat.attack_profile import AttackProfile, profile_of
from herotable.rulebooks.hero.combat.hitting import to_hit
from herotable.rulebooks.hero.combat.movement import BY_MODE, ONWARD, follow_through, go, immobile
from herotable.rulebooks.hero.combat.ranges import NO_LINE, RUN_UP, throwing_range, too_far
from herotable.rulebooks.hero.damage.breaking import battered
from herotable.rulebooks.hero.fight import health, phases
from herotable.rulebooks.hero.fight.contests import CombatValue
from herotable.rulebooks.hero.fight.hooks import lacks
from herotable.rulebooks.hero.fight.state import FULL_PHASE, Declaration, Fight, Fighter, Kind
from herotable.rulebooks.hero.ground import things, trips
from herotable.rulebooks.hero.ground.modes import TELEPORTATION, rates
from herotable.rulebooks.hero.ground.senses import is_lost_to
from herotable.rulebooks.hero.ground.things import BUILDS
from herotable.rulebooks.hero.moves import attacking, objects
from herotable.rulebooks.hero.moves.attack_details import describe
from herotable.rulebooks.hero.moves.attack_inputs import END_AT, Setting, declaration_of, modifiers, placed
from herotable.rulebooks.hero.moves.common import needs, takes_a_moment, takes_half
from herotable.rulebooks.hero.resolution.values import offense

THINGS = "Things"
IN_VIEW = 2
"""How many things to lift are common moves."""
HANDS_FULL = "You are already carrying something."
_needs_hands = needs("limbs", "substance")


def pick_of(fight: Fight, among: Iterable[Thing], me: Fighter | None = None) -> Pick:
    """On a map, the nearest to a fighter come first."""
    field, choices = fight.battlefield, {}
    apart = {t: things.metres_to(field, me, t) if field and me else 0 for t in among}
    for thing in sorted(apart, key=apart.__getitem__):
        state = "broken" if thing.broken else "damaged" if thing.damage else ""
        choices[thing.name] = line(
            thing.name, state, apart[thing] > HEX and fight.rules.written(apart[thing])
        )
    return Pick("thing", "Which", next(iter(choices)), choices, folded=False)


def _picked(fight: Fight, action: Action) -> Thing:
    return things.named(fight, str(action.inputs["thing"]))


def _cannot_take(me: Fighter, thing: Thing) -> str | None:
    if not things.can_lift(me.values["STR"], thing):
        return "It is too heavy for you."
    return HANDS_FULL if things.carried(me) else "Break it loose first." if things.is_fixed(thing) else None


def _take(fight: Fight, me: Fighter, thing: Thing) -> Fight:
    return things.with_thing(fight, thing._replace(gone=True)).put(things.carrying(me, thing))


def _offer_lift(fight: Fight, me: Fighter) -> Iterator[Move]:
    """Of things that are alike, only the first. The best weapon leads."""
    alike = {(thing.kind, thing.broken): thing for thing in reversed(things.at_hand(fight, me))}
    best = sorted(alike.values(), key=lambda t: (bool(_cannot_take(me, t)), -BUILDS[t.kind].most_dice))
    for place, thing in enumerate(best):
        dice = profile_of(me, Declaration("swing", thing=thing.kind), fight.rules).blow.dice.written
        detail = line(f"{BUILDS[thing.kind].kg:,} kg", f"{dice} swung or thrown", "a half Phase")
        group = "" if place < IN_VIEW and fight.under_way else THINGS
        yield Move("lift", f"Lift the {thing.kind}", thing.name, detail, group)


def _cannot_lift(fight: Fight, me: Fighter, action: Action) -> str | None:
    return _needs_hands(fight, me, action) or _cannot_take(me, things.named(fight, action.using))


def _lift(fight: Fight, me: Fighter, action: Action, ask: Ask) -> Fight:
    thing, fight = things.named(fight, action.using), things.let_fall(fight, me)
    ask.announce("{0} lifts {thing}.", me.id, thing=things.a(thing.kind))
    return _take(fight, phases.spend(fight, fight.fighter(me.id), 1), thing)


def _offer_put_down(fight: Fight, me: Fighter) -> Iterator[Move]:
    if thing := things.carried(me):
        yield Move("put_down", f"Put down the {thing.kind}", "", "It takes no time", THINGS)


def _put_down(fight: Fight, me: Fighter, action: Action, ask: Ask) -> Fight:
    thing = things.carried(me)
    assert thing
    ask.announce("{0} puts down the {thing}.", me.id, thing=thing.kind)
    return things.let_fall(fight, me)


def _offer_shove(fight: Fight, me: Fighter) -> Iterator[Move]:
    near = things.at_hand(fight, me) if fight.battlefield else ()
    if light := [t for t in near if things.can_lift(me.values["STR"] // 2, t) and not things.is_fixed(t)]:
        inputs = (pick_of(fight, light, me),)
        yield Move("shove_aside", "Shove aside", "", "With half STR · no time", THINGS, inputs=inputs)


def _shove(fight: Fight, me: Fighter, action: Action, ask: Ask) -> Fight:
    thing, field = _picked(fight, action), fight.battlefield
    assert field
    ask.announce("{0} shoves {thing} aside.", me.id, thing=things.a(thing.kind))
    here, there = field.position(me.id).hex, middle(thing)
    beyond = there.step(here.direction(there) if here != there else 0)
    walled = walls_of(field).in_the_way(Position("", there), Position("", beyond))
    return things.set_down(fight, thing, there if walled else beyond)


def _offer_blow(move: str, fight: Fight, me: Fighter) -> Iterator[Move]:
    if not ((thing := things.carried(me)) and (targets := fight.others(me))):
        return
    profile, thrown = profile_of(me, Declaration(move, thing=thing.kind), fight.rules), move == "fling"
    inputs: tuple[Input[Any], ...] = (
        *modifiers(Setting.of(fight), me.sheet, profile.maneuver, [profile.weapon]),
    )
    far = thrown and f"up to {fight.rules.written(throwing_range(me, BUILDS[thing.kind].kg))}"
    label, detail = f"{'Throw' if thrown else 'Swing'} the {thing.kind}", describe(profile, me, fight.rules)
    offered = Move(move, label, thing.kind, line(detail, far), "", targets, 1, inputs + (RUN_UP,) * thrown)
    yield placed(fight, offered, profile.weapon)


def _cannot_throw(fight: Fight, me: Fighter, action: Action) -> str | None:
    profile = profile_of(me, declaration_of(action), fight.rules)
    if RUN_UP.of(action) and (reason := phases.HALF_GONE if me.halves == 1 else immobile(me)):
        return reason
    typed = profile.declared.range * fight.rules.metres_per_unit
    return attacking.obstacle(fight, me, action) or too_far(fight, me, profile, typed)


def _throw(fight: Fight, me: Fighter, action: Action, ask: Ask) -> Fight:
    """Hit or miss, it comes down where it was aimed, unless that would show where someone unseen is."""
    field, aimed = fight.battlefield, action.place
    if field and not aimed and not is_lost_to(fight, me, fight.fighter(action.targets[0])):
        aimed = field.position(action.targets[0]).hex
    fight = attacking.declare(fight, me, action, ask)
    return things.let_fall(fight, fight.fighter(me.id), aimed)


def _offer_break(fight: Fight, me: Fighter) -> Iterator[Move]:
    if not (about := things.lying_about(fight)):
        return
    if weapon := objects.pick_of(objects.breakers(fight, me).values(), folded=False):
        detail = f"No roll in reach, or else against DCV {SPOT_DCV}"
        yield Move("break", "Break a thing", "", detail, THINGS, inputs=(pick_of(fight, about, me), weapon))


def _cannot_break(fight: Fight, me: Fighter, action: Action) -> str | None:
    thing, profile, field = _picked(fight, action), objects.picked(fight, me, action), fight.battlefield
    if (reason := lacks(me, "substance") or attacking.unusable(me, profile)) or not field:
        return reason
    if things.in_reach(fight, me, thing):
        return None
    if not profile.is_ranged:
        return "That is out of reach."
    if things.is_walled_off(field, me, thing):
        return NO_LINE
    return too_far(fight, me, profile, things.metres_to(field, me, thing))


def _break(fight: Fight, me: Fighter, action: Action, ask: Ask) -> Fight:
    thing, profile, field = _picked(fight, action), objects.picked(fight, me, action), fight.battlefield
    ask.announce(
        "{0} attacks {thing} with {attack}.", me.id, thing=things.a(thing.kind), attack=profile.label
    )
    fight, works = objects.pay_for(fight, phases.spend(fight, me, FULL_PHASE), profile, ask)
    if works and field and not things.in_reach(fight, me, thing):
        far = -(-things.metres_to(field, me, thing) // fight.rules.metres_per_unit)
        works = _hits(fight, me, profile_of(me, profile.declared._replace(range=far), fight.rules), ask)
    if not works:
        return fight
    body = objects.roll_body(profile.blow, me.id, ask)
    return things.with_thing(fight, battered(fight, thing, profile.hit, body, ask))


def _hits(fight: Fight, me: Fighter, profile: AttackProfile, ask: Ask) -> bool:
    return to_hit(fight, offense(me, profile.ocv), CombatValue(me.id, SPOT_DCV), 1, ask).number > 0


def _offer_snatch(fight: Fight, me: Fighter) -> Iterator[Move]:
    """A Grab By at something that nobody is holding."""
    field, most = fight.battlefield, attacking.top_speed(me, fight.rules) * fight.rules.metres_per_unit
    near = (t for t in things.lying_about(fight) if not field or things.metres_to(field, me, t) <= most)
    if loose := [thing for thing in near if not _cannot_take(me, thing)]:
        inputs = (pick_of(fight, loose, me), *[END_AT] * bool(field))
        detail = line(f"In passing, against DCV {SPOT_DCV}", effect_of(STANDARD["grab_by"]))
        yield Move("snatch", "Grab By a loose thing", "", detail, THINGS, inputs=inputs)


def _run_up(fight: Fight, me: Fighter, thing: Thing) -> trips.Trip | None:
    field = fight.battlefield
    assert field
    here = field.position(me.id)
    there, modes = Position("", things.hex_toward(thing, here.hex)), rates(me, here.height)
    movers = (
        trips.mover_of(fight, me.id, mode, None, frozenset()) for mode in modes if mode != TELEPORTATION
    )
    return next(filter(None, (mover.up_to(there, me.halves or FULL_PHASE, HEX) for mover in movers)), None)


def _cannot_snatch(fight: Fight, me: Fighter, action: Action) -> str | None:
    if (reason := immobile(me) or _needs_hands(fight, me, action)) or not fight.battlefield:
        return reason
    return None if _run_up(fight, me, _picked(fight, action)) else "That is more than your move away."


def _snatch(fight: Fight, me: Fighter, action: Action, ask: Ask) -> Fight:
    thing, declared = _picked(fight, action), Declaration("grab_by", place=END_AT.of(action))
    if (field := fight.battlefield) and (trip := _run_up(fight, me, thing)):
        rate = rates(me, field.position(me.id).height)[trip.mode]
        left = trips.steps_in(rate, me.halves or FULL_PHASE) - trip.steps
        declared = declared.given(ONWARD, left).given(BY_MODE, trip.mode)
        fight, arrived = go(fight, me, trip, ask) if trip.hexes else (fight, True)
        if not (arrived and (me := fight.fighter(me.id)).standing):
            return fight
    profile = profile_of(me, declared, fight.rules)
    ask.announce("{0} snatches at {thing} in passing.", me.id, thing=things.a(thing.kind))
    me = phases.spend(fight, me, FULL_PHASE)._replace(stance=profile.stance, set_on="")
    landed = _hits(fight, me, profile, ask)
    fight = follow_through(_take(fight, me, thing) if landed else fight.put(me), profile, landed, ask)
    return health.pay(fight, fight.fighter(me.id), profile.strength_end, ask)


def _blow(move: str) -> Kind:
    play, obstacle = (_throw, _cannot_throw) if move == "fling" else (attacking.declare, attacking.obstacle)
    return attacking.AttackKind(partial(_offer_blow, move), play, takes_half, obstacle)


def _never(fight: Fight, me: Fighter) -> Iterable[Action]:
    """The computer has no use for it."""
    return ()


KINDS = {
    **{move: _blow(move) for move in WITH_A_THING},
    "lift": Kind(_offer_lift, _lift, takes_a_moment, _cannot_lift),
    "put_down": Kind(_offer_put_down, _put_down, takes_a_moment, group=THINGS),
    "shove_aside": Kind(_offer_shove, _shove, takes_a_moment, _needs_hands, _never, THINGS),
    "snatch": Kind(_offer_snatch, _snatch, takes_half, _cannot_snatch, _never, THINGS),
    "break": Kind(_offer_break, _break, takes_a_moment, _cannot_break, _never, THINGS),
}
