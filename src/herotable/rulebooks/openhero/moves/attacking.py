"""Attacks as moves: from the sheet, several at once, or with whatever is to hand."""

from collections.abc import Iterable
from dataclasses import replace

from herotable.engine.asking import Ask
from herotable.engine.dice.rolls import Total, dice
from herotable.engine.game.moves import Action, Move, Number, Pick, Text
from herotable.engine.working import FighterId
from herotable.rulebooks.openhero.cards import summary
from herotable.rulebooks.openhero.combat import attacks, ground
from herotable.rulebooks.openhero.combat.attacks import AIMED, Aim, DeclaredAttack
from herotable.rulebooks.openhero.combat.dice import LADDER, NO_DICE
from herotable.rulebooks.openhero.combat.formulas import (
    MAX_ADVANTAGE,
    MAX_ATTACKS,
    boosted,
    price,
    short_of_power,
)
from herotable.rulebooks.openhero.moves.timing import timed
from herotable.rulebooks.openhero.options import Rules
from herotable.rulebooks.openhero.sheet import MAX_FEET, MAX_POUNDS, REACH, Blow, Character
from herotable.rulebooks.openhero.state import Fight, Fighter

AIM = Pick(
    "aim",
    "Special attack",
    Aim.NONE.value,
    {Aim.NONE.value: "None"} | {aim.value: f"Aim {words}" for aim, words in AIMED.items()},
    help="Harder to hit with, for an effect. A weak point also stands for a shot inside armour.",
)
ADVANTAGE = Number(
    "advantage",
    "Advantage dice",
    0,
    -MAX_ADVANTAGE,
    MAX_ADVANTAGE,
    help="Negative for disadvantage.",
    remembered=True,
)
MODIFIER = Number("modifier", "Modifier to hit", 0, -99, 99, remembered=True)
OBSTACLE = Number(
    "obstacle", "Feet to an obstacle behind the target", 0, 0, MAX_FEET, help="0 if there is none."
)
DISTANCE = Number("distance", "Feet to the target", REACH, 0, MAX_FEET, per_target=True)
STRETCH = Pick(
    "overcharge",
    "Overcharge beforehand",
    "no",
    {"no": "No", "range": "For range"},
    help="Overcharging for damage is offered after the roll.",
    enabling=True,
)
EACH = Number("each", "Attacks on each target", 1, 1, MAX_ATTACKS, folded=False)
OBJECT = Text("object", "Object", folded=False)
WEIGHT = Number("weight", "Weight in pounds", 20, 1, MAX_POUNDS, folded=False)

MODIFIERS = (AIM, ADVANTAGE, MODIFIER, OBSTACLE)
RANGED_MODIFIERS = (*MODIFIERS, DISTANCE, STRETCH)


def brawling_weapon(rules: Rules, sheet: Character, name: str, weight: int, lift: int) -> Blow:
    rungs = [
        s for n, s in enumerate(reversed(LADDER[:-1])) if weight >= rules.brawl_pounds * rules.brawl_step**n
    ]
    return Blow(
        name,
        sheet.hth_dice,
        Total(dice(1, rungs[-1])) if rungs else NO_DICE,
        range=max(REACH, min(rules.throw_feet * lift // weight, rules.longest_throw)),
        disadvantage=int(weight * 100 > lift * rules.unwieldy_percent),
    )


def target_refusal(fight: Fight, attacker: FighterId, targets: Iterable[FighterId]) -> str | None:
    for target in map(fight.fighter, targets):
        if target.side == fight.fighter(attacker).side:
            return "That is an ally."
        if target.knocked_out and not target.hp:
            return "That fighter is out cold."
    return None


def blow_refusal(fighter: Fighter, blow: Blow, count: int = 1, overcharged: bool = False) -> str | None:
    if blow.name in fighter.dropped:
        return f"{blow.name} has been dropped."
    return short_of_power(fighter.power, price(blow.cost * count, overcharged).power)


def _lift(sheet: Character, action: Action) -> int:
    return boosted(sheet.max_lift) if STRETCH.of(action) == "lift" else sheet.max_lift


def _plan(fight: Fight, action: Action) -> DeclaredAttack:
    sheet = fight.fighter(action.actor).sheet
    if action.move == "brawl":
        name = OBJECT.of(action) or "a brawling weapon"
        blow = brawling_weapon(fight.rules, sheet, name, WEIGHT.of(action), _lift(sheet, action))
    else:
        blow = sheet.blows[action.using]
    return DeclaredAttack(
        action.actor,
        blow,
        tuple(target for target in action.targets for _ in range(EACH.of(action))),
        Aim(AIM.of(action)),
        ADVANTAGE.of(action),
        MODIFIER.of(action),
        OBSTACLE.of(action),
        stretched=STRETCH.of(action) != "no",
    )


def _refusal(fight: Fight, fighter: Fighter, action: Action) -> str | None:
    plan, fighter = _plan(fight, action), fighter
    if len(plan.targets) > MAX_ATTACKS:
        return f"At most {MAX_ATTACKS} attacks can be made at once."
    if action.move == "brawl" and WEIGHT.of(action) > (lift := _lift(fighter.sheet, action)):
        return f"That weighs more than the {lift} pounds that can be lifted."
    reach = range_of(fight, action)
    if DISTANCE.of(action) > reach:
        return f"That is beyond the range of {reach} feet."
    return (
        blow_refusal(fighter, plan.blow, len(plan.targets), plan.stretched)
        or target_refusal(fight, action.actor, action.targets)
        or ground.out_of_range(fight, fighter, action.targets, reach)
    )


def range_of(fight: Fight, action: Action) -> int:
    feet = _plan(fight, action).blow.range
    return boosted(feet) if STRETCH.of(action) == "range" else feet


def _play(fight: Fight, fighter: Fighter, action: Action, ask: Ask) -> Fight:
    if fight.battlefield:
        fight, arrived = ground.close_in(fight, fighter, action.targets, range_of(fight, action), ask)
        if not arrived:
            return fight
    return attacks.attack(fight, _plan(fight, action), ask)


def _measured(fight: Fight, move: Move) -> Move:
    """A map knows the distances, so nobody types them."""
    return move.without(DISTANCE.name, OBSTACLE.name) if fight.battlefield else move


def _single(fight: Fight, fighter: Fighter) -> Iterable[Move]:
    for name, blow in fighter.sheet.blows.items():
        inputs = RANGED_MODIFIERS if blow.range > REACH else MODIFIERS
        move = Move("attack", name, name, summary(blow), targets=fight.others(fighter.id), inputs=inputs)
        yield _measured(fight, move)


def _multiple(fight: Fight, fighter: Fighter) -> Iterable[Move]:
    for move in _single(fight, fighter):
        yield move._replace(
            name="multiple",
            label=f"Multiple {move.label}",
            group="Multiple attacks",
            most=MAX_ATTACKS,
            inputs=(EACH, *move.inputs),
        )


def _brawl(fight: Fight, fighter: Fighter) -> Iterable[Move]:
    weight = replace(WEIGHT, default=min(WEIGHT.default, fighter.sheet.max_lift))
    stretch = replace(STRETCH, choices={**STRETCH.choices, "lift": "For lift"})
    move = Move(
        "brawl",
        "Brawling weapon",
        detail="Swing or throw an object",
        group="Other actions",
        targets=fight.others(fighter.id),
        most=MAX_ATTACKS,
        inputs=(OBJECT, weight, *MODIFIERS, DISTANCE, stretch, replace(EACH, folded=True)),
    )
    yield _measured(fight, move)


KINDS = {
    "attack": timed(_single, _play, _refusal),
    "multiple": timed(_multiple, _play, _refusal),
    "brawl": timed(_brawl, _play, _refusal),
}
