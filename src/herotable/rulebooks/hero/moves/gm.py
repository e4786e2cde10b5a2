"""The GM's own moves."""

from collections.abc import Iterator
from functools import partial, reduce
from typing import cast

from herotable.engine.asking import Ask
from herotable.engine.game.move_kinds import MoveKind, beginning
from herotable.engine.game.moves import Action, Move, Number, Pick, Toggle
from herotable.engine.map.terrain import ThingKind
from herotable.engine.text import counted
from herotable.engine.working import FighterId
from herotable.rulebooks.hero import clock, downtime
from herotable.rulebooks.hero.combat.lingering import Hazard
from herotable.rulebooks.hero.dice.notation import MAX_DAMAGE_DICE
from herotable.rulebooks.hero.fight.speed import SEGMENTS, UNITS
from herotable.rulebooks.hero.fight.state import Fight
from herotable.rulebooks.hero.ground import things
from herotable.rulebooks.hero.moves.things import THINGS, pick_of

DICE = Number("dice", "Dice", 4, 1, MAX_DAMAGE_DICE, folded=False)
KILLING = Toggle("killing", "Killing", folded=False)
AGAINST = Pick(
    "against",
    "Against",
    "PD",
    {"PD": "PD", "ED": "ED", "mental": "Mental Defense", "none": "No defense"},
    folded=False,
)
ROLLS = Number("rolls", "Rolls in all", 1, 1, 256, help="For damage over time. The first is made now.")
INTERVAL = Number("interval", "Segments apart", SEGMENTS, 1, 9999)
HEAL = Toggle("heal", "Heal BODY and refill charges too", folded=False)
HOW_MANY = Number("count", "How many", 1, 1, 999, folded=False)
UNIT = Pick("unit", "Of", "hour", {unit: f"{unit.capitalize()}s" for unit in reversed(UNITS)}, folded=False)
CARE = Pick(
    "care",
    "The wounded are",
    "resting",
    {
        "resting": "Resting",
        "nursed": "Nursed: BODY ×2",
        "exerting": "Active: BODY ×½",
    },
    folded=False,
)
_QUARTERS = {"resting": 4, "nursed": 8, "exerting": 2}
SQUALOR = Toggle("bad_conditions", "Bad conditions", help="BODY heals half as fast.")
HOURLY = Toggle("hourly", "Below −30 STUN, recover each hour", True, help="Otherwise they stay unconscious.")
KIND = Pick("kind", "What", "desk", {str(kind): label for kind, label in things.LABELS.items()}, folded=False)
COUNT = Number("count", "How many", 1, 1, 10, folded=False)

GROUP = "Hazards and rest"
DAMAGE = Move(
    "damage",
    "Deal damage",
    "",
    "A fall, a fire, a collapsing wall",
    inputs=(DICE, KILLING, AGAINST, ROLLS, INTERVAL),
)
REST = Move("rest", "Rest", "", "All STUN and END come back", inputs=(HEAL,))
TIME = Move(
    "time",
    "Time passes",
    "",
    "People wake and heal, Drains fade, and charges come back",
    inputs=(HOW_MANY, UNIT, CARE, SQUALOR, HOURLY),
)


def _on_the_living(move: Move, fight: Fight, gm: FighterId) -> Iterator[Move]:
    if living := tuple(fighter.id for fighter in fight.fighters if not fighter.dead):
        yield move._replace(group=GROUP, targets=living, most=len(living))


def _not_in_a_fight(fight: Fight, gm: FighterId, action: Action) -> str | None:
    return "Not during a fight." if fight.under_way else None


def _rest(fight: Fight, gm: FighterId, action: Action, ask: Ask) -> Fight:
    return downtime.rest(fight, action.targets, ask, healed=HEAL.of(action))


def _offer_time(fight: Fight, gm: FighterId) -> Iterator[Move]:
    if fight.fighters:
        yield TIME._replace(group=GROUP * fight.under_way)


def _pass_time(fight: Fight, gm: FighterId, action: Action, ask: Ask) -> Fight:
    count, unit = HOW_MANY.of(action), UNIT.of(action)
    quarters = _QUARTERS[CARE.of(action)] // (2 if SQUALOR.of(action) else 1)
    words = f"{counted(count, unit)} pass." if count > 1 else f"A{'n' * (unit == 'hour')} {unit} passes."
    return downtime.pass_time(
        fight, count * UNITS[unit], downtime.Care(quarters, HOURLY.of(action)), words, ask
    )


def _offer_thing(fight: Fight, gm: FighterId) -> Iterator[Move]:
    """A map has its own tools for these."""
    if not fight.battlefield:
        yield Move("add_thing", "Add a thing", "", "To lift, throw or break", THINGS, inputs=(KIND, COUNT))


def _add_thing(fight: Fight, gm: FighterId, action: Action, ask: Ask) -> Fight:
    kind, count = cast("ThingKind", KIND.of(action)), COUNT.of(action)
    ask.announce("The GM adds {what}.", what=f"{count} × {kind}" if count > 1 else things.a(kind))
    return reduce(lambda fight, _: things.add(fight, kind), range(count), fight)


def _offer_removal(fight: Fight, gm: FighterId) -> Iterator[Move]:
    if not fight.battlefield and (about := fight.things):
        yield Move("remove_thing", "Remove a thing", group=THINGS, inputs=(pick_of(fight, about),))


def _remove_thing(fight: Fight, gm: FighterId, action: Action, ask: Ask) -> Fight:
    thing = things.named(fight, str(action.inputs["thing"]))
    ask.announce("The GM removes {what}.", what=things.a(thing.kind))
    return things.with_thing(fight, thing._replace(gone=True))


def _damage(fight: Fight, gm: FighterId, action: Action, ask: Ask) -> Fight:
    dice, killing, left = DICE.of(action), KILLING.of(action), ROLLS.of(action) - 1
    name = f"{dice}d6{' killing' * killing}"
    hazard = Hazard(
        name,
        amount=left,
        dice=dice,
        interval=INTERVAL.of(action),
        killing=killing,
        against=AGAINST.of(action),
    )
    for target in action.targets:
        ask.announce("{0} is hurt.", target)
        fight = hazard.hurt(fight, target, ask)
        fight = hazard.put_on(fight, target) if left else fight
    return fight


KINDS: dict[str, MoveKind[Fight, FighterId]] = {
    **beginning(
        lambda fight, action, ask: clock.begin(fight, ask),
        begun=lambda fight: fight.time,
        sides=Fight.standing_sides,
        detail="On Segment 12",
    ),
    "damage": MoveKind(partial(_on_the_living, DAMAGE), _damage),
    "rest": MoveKind(partial(_on_the_living, REST), _rest, _not_in_a_fight),
    "time": MoveKind(_offer_time, _pass_time, _not_in_a_fight),
    "add_thing": MoveKind(_offer_thing, _add_thing),
    "remove_thing": MoveKind(_offer_removal, _remove_thing),
}
