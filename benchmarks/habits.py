"""How often a simple habit, added to the ordinary HERO computer's own play, beats it in mirror fights.

python -m benchmarks.habits [--pairs 300] [--files FOLDER]
"""

import argparse
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean, stdev

from benchmarks.arena import HERO, held_out, mirror, pair
from herotable.engine import referee
from herotable.engine.asking import Decision
from herotable.engine.errors import HerotableError
from herotable.engine.game.moves import Action
from herotable.lab.findings import Z95
from herotable.rulebooks.hero.computer import Computer
from herotable.rulebooks.hero.computer.estimates import left
from herotable.rulebooks.hero.fight.state import Fight
from herotable.rulebooks.hero.moves.attack_inputs import PUSH, declaration_of

ORDINARY = Computer()
ATTACKS = ("attack", "martial", "haymaker", "multiple", "move_by", "move_through", "grab", "trip")


def push(fight: Fight, action: Action) -> Action:
    """The house rules keep mooks from it, on both sides."""
    minor = fight.fighter(action.actor).sheet.minor
    return action if minor else action._replace(inputs={**action.inputs, PUSH.name: PUSH.high})


def push_while_fresh(fight: Fight, action: Action) -> Action:
    return push(fight, action) if fight.fighter(action.actor).end >= 2 * PUSH.high else action


def haymaker(fight: Fight, action: Action) -> Action:
    weapon = declaration_of(action).weapon
    return Action(action.actor, "haymaker", "", action.targets[:1], {"weapon": weapon} if weapon else {})


def grab(fight: Fight, action: Action) -> Action:
    held = fight.fighter(action.targets[0]).grabbed_by == action.actor
    return Action(action.actor, "squeeze" if held else "grab", "", action.targets[:1])


def gang_up(fight: Fight, action: Action) -> Action:
    side = fight.fighter(action.targets[0]).side
    weakest = min((foe for foe in fight.fighters if foe.side == side and foe.standing), key=left)
    return action if weakest.id in action.targets else action._replace(targets=(weakest.id,))


HABITS = {
    "Always Push": push,
    "Push while there is END": push_while_fresh,
    "Always Haymaker": haymaker,
    "Always Grab": grab,
    "Gang up on the weakest": gang_up,
}


@dataclass(frozen=True)
class Habit:
    """It changes each of the ordinary computer's attacks on a foe, where the rules let it."""

    change: Callable[[Fight, Action], Action]

    def act(self, fight: Fight, actor: str) -> Action:
        usual = ORDINARY.act(fight, actor)
        if usual.move not in ATTACKS or fight.fighter(usual.targets[0]).side == fight.fighter(actor).side:
            return usual
        try:
            return referee.check(HERO, fight, self.change(fight, usual))
        except HerotableError:
            return usual

    def decide(self, fight: Fight, decision: Decision) -> str:
        return ORDINARY.decide(fight, decision)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pairs", type=int, default=300)
    parser.add_argument(
        "--files", type=Path, help="a folder of Hero Designer files to draw fighters from too"
    )
    given = parser.parse_args()
    sheets = held_out(given.files)
    shares: dict[str, list[float]] = {name: [] for name in HABITS}
    for number in range(given.pairs):
        fight = mirror(sheets, number)
        for name, change in HABITS.items():
            shares[name].append(pair(HERO, fight, Habit(change), ORDINARY, number))
    for name, won in shares.items():
        print(f"{name:26}{fmean(won):.0%} ± {Z95 * stdev(won) / len(won) ** 0.5:.0%}")


if __name__ == "__main__":
    main()
