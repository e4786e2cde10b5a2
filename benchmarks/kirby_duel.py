"""The peer's half of simulation.py, run by a Python 3.12 that has kirby-combat. It prints one JSON object."""

import json
import sys
from dataclasses import replace
from time import process_time

from kirby_combat.encounter import Encounter
from kirby_combat.loop.chooser import FirstLegalChooser
from kirby_combat.loop.run import run_encounter
from kirby_combat.models import AttackPower
from kirby_combat.session.combat_session import CombatSession
from kirby_combat.synthetic import synthetic_combatant
from kirby_combat.template import RAW_SUPERHEROIC
from kirby_dice import RandomRoller

RULES = replace(RAW_SUPERHEROIC, use_knockback=False, manage_endurance=True)
BLAST = AttackPower(
    xmlid="ENERGYBLAST",
    source_id="1",
    name="Blast",
    damage_dice=10,
    half_die=False,
    plus_one=False,
    damage_type="normal",
    defense_type="ed",
    range_m=200,
    uses_str=False,
    str_min=0,
    armor_piercing=0,
    penetrating=0,
    increased_stun_mult=0,
)
NUMBERS = {"ocv": 8, "dcv": 8, "spd": 4, "dex": 18, "con": 20, "rec": 8, "pd": 20, "ed": 20}
BARS = {"max_stun": 40, "max_body": 12, "max_end": 60}


def duel(seed):
    roller = RandomRoller(seed)
    pair = [synthetic_combatant(id=name, name=name, attacks=[BLAST], **NUMBERS, **BARS) for name in "ab"]
    session = CombatSession.create("duel", pair, None, RULES, roller).start()
    return run_encounter(
        Encounter("duel", sessions=[session], template=RULES), FirstLegalChooser(), roller=roller
    )


def main(fights):
    started = process_time()
    ends = [(end.winner, end.encounter.turn, end.complete) for end in map(duel, range(fights))]
    seconds = process_time() - started
    wins = sum(bool(winner) and winner.name == "a" for winner, _, _ in ends)
    assert all(complete for _, _, complete in ends)
    print(json.dumps({"seconds": seconds, "wins": wins, "turns": [turn for _, turn, _ in ends]}))


if __name__ == "__main__":
    main(int(sys.argv[1]))
