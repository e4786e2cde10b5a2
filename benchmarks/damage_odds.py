"""Exact damage odds against icepool: N d6 normal damage, a rolled location, and defense 2N.

    python benchmarks/damage_odds.py

It times the damage calculator, and a real attack in a fight, which also pays END, rolls to hit and Stuns.
Both sides start each run with empty caches, and their answers must be equal.
"""

import gc
import sys
import time
from fractions import Fraction

import icepool

# Imports are outside the timings, on both sides.
import herotable.rulebooks.hero.damage.odds  # noqa: F401
from herotable.engine import referee
from herotable.engine.drivers.exact import exact_odds
from herotable.engine.drivers.live import scripted
from herotable.engine.game.moves import BEGIN, Action
from herotable.rulebooks.hero.calculators import DamageTaken
from herotable.rulebooks.hero.options import HeroRules
from herotable.rulebooks.hero.rulebook import RULEBOOK

SIZES = (12, 30, 60)
RUNS = 15
WANTED, WANTED_IN_A_FIGHT = 10, 5
UNHURT = 999
PACK = 1000
RULES = HeroRules()
BLAST = Action("a", "attack", "Blast", ("b",))

# N STUN and BODYx in halves, for each roll of 3d6.
HALVES = {
    roll: halves
    for rolls, halves in [
        ((3, 4, 5), (4, 4)),
        ((6, 7, 8, 15, 16, 17, 18), (1, 1)),
        ((9, 10, 11, 14), (2, 2)),
        ((12,), (3, 2)),
        ((13,), (3, 4)),
    ]
    for roll in rolls
}


def with_icepool(count):
    """STUN and BODY are packed in one integer, and equal locations are merged."""
    die = icepool.Die([face * PACK + body for face, body in enumerate((0, 1, 1, 1, 1, 2), 1)])
    location = (3 @ icepool.Die(range(1, 7))).map(lambda roll: HALVES[roll][0] * PACK + HALVES[roll][1])

    def taken(rolled, halves):
        body = max(0, rolled % PACK - 2 * count) * (halves % PACK) // 2
        stun = max(0, rolled // PACK - 2 * count) * (halves // PACK) // 2
        return max(stun, body) * PACK + body

    return icepool.map(taken, count @ die, location, star=False)


def with_herotable(count):
    return DamageTaken(dice=f"{count}d6", defense=2 * count, location="roll").odds(RULES).joint


def duel(count):
    rules = RULES.but(hit_locations=True)
    blast = {"name": "Blast", "dice": f"{count}d6", "ranged": True}
    attacker = {"name": "A", "characteristics": {"DEX": 20, "END": 99}, "attacks": [blast]}
    target = {"name": "B", "characteristics": {"PD": 2 * count, "STUN": UNHURT, "BODY": UNHURT}}
    sides = [(sheet["name"], [referee.character(RULEBOOK, sheet)]) for sheet in (attacker, target)]
    fight = referee.set_up(RULEBOOK, rules, sides)
    return scripted(lambda ask: referee.step(RULEBOOK, fight, BEGIN, ask)).result


def in_a_fight(fight):
    def attack(ask):
        target = RULEBOOK.play(fight, BLAST, ask).fighter("b")
        return (UNHURT - target.stun, UNHURT - target.body) if ("hit", "a") in ask.marks else None

    return exact_odds(attack)


def given_a_hit(odds):
    return {taken: chance / (1 - odds[None]) for taken, chance in odds.items() if taken}


def empty_caches():
    for name, module in list(sys.modules.items()):
        if name.startswith(("herotable", "icepool")):
            for member in vars(module).values():
                if hasattr(member, "cache_clear") and not isinstance(member, type):
                    member.cache_clear()
    gc.collect()


def timed(solve, count):
    empty_caches()
    start = time.process_time()
    answer = solve(count)
    return time.process_time() - start, answer


def main():
    held = True
    print("dice  icepool ms  calculator ms  ratio  in a fight ms  ratio")
    for count in SIZES:
        cases = (with_icepool, count), (with_herotable, count), (in_a_fight, duel(count))
        runs = [[timed(*case) for case in cases] for _ in range(RUNS)]
        theirs, calculator, fought = (min(seconds for seconds, _ in side) for side in zip(*runs, strict=True))
        (_, die), (_, joint), (_, odds) = runs[-1]
        wanted = {divmod(packed, PACK): Fraction(ways, die.denominator()) for packed, ways in die.items()}
        if not wanted == joint == given_a_hit(odds):
            sys.exit(f"The answers differ for {count}d6.")
        ours = (f"{seconds * 1000:13.2f}  {theirs / seconds:5.1f}" for seconds in (calculator, fought))
        print(f"{count:4}  {theirs * 1000:10.1f}", *ours, sep="  ")
        held &= theirs >= WANTED * calculator and theirs >= WANTED_IN_A_FIGHT * fought
    sys.exit(None if held else "A target was missed.")


if __name__ == "__main__":
    main()
