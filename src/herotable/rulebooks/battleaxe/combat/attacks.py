"""Attacks: one strike, or a set of them such as claw, claw, bite."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from herotable.engine.asking import NO, YES, Ask, Prompt
from herotable.engine.game.moves import Action, Input, Move, Toggle
from herotable.rulebooks.battleaxe.character.sheet import Attack
from herotable.rulebooks.battleaxe.combat.attempts import roll_attempt
from herotable.rulebooks.battleaxe.combat.damage import MAX_STRIKES, average, past_armour
from herotable.rulebooks.battleaxe.combat.harm import (
    HERO_DAMAGE,
    kills,
    roll_damage,
    take_blows,
    too_few_points,
)
from herotable.rulebooks.battleaxe.combat.skills import HERO, MODIFIER, action_by
from herotable.rulebooks.battleaxe.options import Rules
from herotable.rulebooks.battleaxe.state import Fight, Fighter, Kind

MAKE_MISS = Prompt(
    "make_miss",
    "Make it miss",
    "{strike} is coming at {0}. Spend a Hero Point ({points} left) to make it miss?",
)
NOT_THIS_SET = "not_this_set"

TO_HIT = replace(MODIFIER, label="Modifier to hit", remembered=True)

# Each strike of a set is an attempt of its own, so each can take a point of its own.
HERO_BY_STRIKE = (
    HERO,
    *(Toggle(f"hero_{n}", f"Hero Point on strike {n}") for n in range(2, MAX_STRIKES + 1)),
)
DAMAGE_BY_STRIKE = (
    HERO_DAMAGE,
    *(
        replace(HERO_DAMAGE, name=f"damage_{n}", label=f"Hero Point on the damage of strike {n}", help="")
        for n in range(2, MAX_STRIKES + 1)
    ),
)


def _moves(fight: Fight, fighter: Fighter) -> Iterator[Move]:
    targets = tuple(other for other in fight.foes_first(fighter) if other != fighter.id)
    for attack in fighter.sheet.attacks if targets else ():
        count = len(attack.strikes) if fighter.hero_points else 0
        inputs: tuple[Input[Any], ...] = (*HERO_BY_STRIKE[:count], *DAMAGE_BY_STRIKE[:count], TO_HIT)
        detail = f"{attack.skill:+} to hit; {attack.damage}"
        yield Move("attack", attack.name, attack.name, detail, targets=targets, inputs=inputs)


def _refusal(fight: Fight, fighter: Fighter, action: Action) -> str | None:
    if not fight.under_way:
        return "There is no fight under way."
    if fight.fighter(action.targets[0]).side == fighter.side:
        return "That is an ally."
    return too_few_points(fighter, action)


def _attack(fight: Fight, attacker: Fighter, action: Action, ask: Ask) -> Fight:
    target = fight.fighter(action.targets[0])
    attack, rules = attacker.sheet.attack_named(action.using), fight.rules
    ask.announce("{0} attacks {1} with {attack}.", attacker.id, target.id, attack=attack.name)
    landed: list[int] = []
    answer = NO
    for place, dice in enumerate(attack.strikes):
        if target.dodges_next and target.hero_points:
            target = _make_miss(target._replace(dodges_next=False), ask)
            continue
        if answer != NOT_THIS_SET and target.is_offered(matters=_would_flinch(target, rules)):
            answer = _offer_miss(target, attack, place, rules, ask)
            if answer == YES:
                target = _make_miss(target, ask)
                continue
            target = target._replace(unflinching=True)
        attempt = action_by(attacker, "To hit", attack.skill, target.sheet.defence, action, rules)
        result = roll_attempt(
            attempt._replace(against=(target.id,), before=HERO_BY_STRIKE[place].of(action)), ask
        )
        attacker = attacker.spend(result.spent, f"To hit: {attack.name}")
        ask.announce(
            _verdict(attack, place, result.success), attacker.id, target.id, hits=int(result.success)
        )
        if result.success:
            if not landed:
                ask.mark("hit", attacker.id)
            attacker, damage = roll_damage(attacker, dice, DAMAGE_BY_STRIKE[place].of(action), ask)
            landed.append(damage)
    if landed:
        target = take_blows(target, tuple(landed), target.sheet.armour, rules, ask)
    return fight.put(attacker).put(target)


def _make_miss(target: Fighter, ask: Ask) -> Fighter:
    ask.announce("{0} spends a Hero Point, and the strike misses.", target.id, hits=0)
    ask.mark("Make a miss", target.id)
    return target.spend(1, "Made an attack miss")


def _verdict(attack: Attack, place: int, hit: bool) -> str:
    if len(attack.strikes) == 1:
        return "A hit." if hit else "A miss."
    return f"Strike {place + 1} {'hits' if hit else 'misses'}."


def _would_flinch(target: Fighter, rules: Rules) -> bool:
    """Whether little stands between the next strike and wounds. One refusal holds for the round."""
    exposed = not rules.stamina_first or 4 * target.stamina <= target.sheet.stamina
    return exposed and not target.unflinching


def _offer_miss(target: Fighter, attack: Attack, place: int, rules: Rules, ask: Ask) -> str:
    options, count = {NO: "No", YES: MAKE_MISS.title}, len(attack.strikes)
    strike = f"Strike {place + 1} of {count}" if count > 1 else "A blow"
    if target.eager and place + 1 < count:
        options[NOT_THIS_SET] = "No, nor the rest of the set"
    likely = past_armour([average(attack.strikes[place])], target.sheet.armour, rules)
    lethal = kills(target, likely, rules)
    return ask.choose(MAKE_MISS, target.id, options, strike=strike, points=target.hero_points, lethal=lethal)


ATTACK = Kind(_moves, _attack, _refusal)
