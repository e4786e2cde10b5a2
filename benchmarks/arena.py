"""Fights between two ways of playing, on paired dice. The computer's benchmarks share it."""

from collections.abc import Hashable, Mapping, Sequence
from functools import cache
from itertools import count
from pathlib import Path
from random import Random
from typing import Any

from herotable.engine import referee, registry
from herotable.engine.asking import Decision
from herotable.engine.dice.rolls import R, Roll
from herotable.engine.drivers.sampling import Recorder
from herotable.engine.game.moves import BEGIN
from herotable.engine.game.rulebook import COMPUTER, AnyRulebook, Policy
from herotable.engine.map.battlefield import Battlefield
from herotable.engine.models import Sheet
from herotable.engine.working import GM, FighterId
from herotable.formats.maps.shipped import SHIPPED, shipped
from herotable.rulebooks.hero.character.sheet import Sheet as HeroSheet

HERO = registry.rulebook("hero")
ROUNDS, MOST_STEPS = 20, 3000
SIZES = (1, 2, 1, 3)
SMALL = (1, 1, 2)
"""For the hard computer, which is a thousand times slower."""

TUNED_ON = (
    (
        "Emberwake", "Paper Crane", "Tripwire", "Third Rail", "Black Ice", "Madam Migraine", "Carbon Copy",
        "The Escapement", "Mister Moonrise", "Agent", "Fen Ogre",
    ),
    ("Fen Ogre", "Toll Knight", "Hedge Witch", "Gate Guard", "Thug"),
)  # fmt: skip
"""The only ready-made characters that the weights are fitted on: the superheroic, and then the heroic."""
DRAWN = {
    "DEX": (10, 16, 26), "CON": (10, 15, 28), "OCV": (3, 6, 9), "DCV": (3, 6, 9), "SPD": (2, 3, 6),
    "PD": (2, 4, 10), "ED": (2, 4, 10), "REC": (4, 7, 14), "END": (20, 30, 60), "STUN": (18, 30, 60),
}  # fmt: skip
"""The least of each for a fighter drawn by lot, the most for a frail one, and the most for any."""


class PairedDice(Recorder):
    """Each fighter's rolls of each kind come from a stream of their own, so one choice shifts few dice."""

    def __init__(self, seed: int, policy: Any) -> None:
        super().__init__(Random(), policy)
        self._seed = seed
        self._streams: dict[Hashable, Random] = {}

    def roll(self, roll: Roll[R], label: str, by: FighterId = GM, reveals: tuple[FighterId, ...] = ()) -> R:
        if (by, label) not in self._streams:
            self._streams[by, label] = Random(f"{self._seed} {by} {label}")
        self.rng = self._streams[by, label]
        return super().roll(roll, label, by, reveals)


def play(book: AnyRulebook, fight: Any, players: Mapping[str, Policy[Any]], seed: int) -> str | None:
    """The winner, if there is one."""
    sides = {fighter.id: fighter.side for fighter in fight.fighters}

    def player(who: FighterId) -> Policy[Any]:
        if who not in sides:
            sides.update((fighter.id, fighter.side) for fighter in (*ask.fight.fighters, *fight.fighters))
        return players[sides.get(who, "A")]

    def decide(decision: Decision) -> str:
        return player(decision.by).decide(ask.fight, decision)

    ask = PairedDice(seed, decide)
    fight = ask.step(book, fight, BEGIN)
    for step in count():
        if not (waiting := book.to_act(fight)) or book.round(fight) > ROUNDS:
            break
        assert step < MOST_STEPS, "A computer is going round in circles."
        fight = ask.step(book, fight, player(book.commander(fight, waiting[0])).act(fight, waiting[0]))
    outcome = book.outcome(fight)
    return outcome.winner if outcome else None


def pair(book: AnyRulebook, fight: Any, one: Policy[Any], other: Policy[Any], seed: int) -> float:
    """The share that `one` wins of two fights on the same dice, with the seats changed. A draw is a half."""
    winners = {side: play(book, fight, {side: one, rival: other}, seed) for side, rival in ("AB", "BA")}
    return sum(0.5 if winner is None else winner == side for side, winner in winners.items()) / 2


def encounter(ours: Sequence[Sheet], theirs: Sequence[Sheet], *, heroic: bool, on_map: str = "") -> Any:
    """A HERO fight, in the edition of its first fighter, as a new table would set it up."""
    rules = HERO.rules_for(ours[0])
    rules = rules.but(**rules.styles["Heroic" if heroic else "Superheroic"])
    fight = referee.set_up(HERO, rules, [("A", ours), ("B", theirs)])
    return HERO.with_battlefield(fight, Battlefield(shipped(on_map))) if on_map else fight


def drawn(rng: Random, frail: bool) -> Sheet:
    """Its numbers may be far from any ready-made one's. Between `frail` fighters, one blow may settle it."""
    dice, killing = rng.randint(*(3, 12) if frail else (7, 14)), rng.random() < 0.25
    armor = rng.choice((0, 0, 2, 5) if frail else (0, 4, 8, 12, 16))
    weapon = {
        "name": "Weapon",
        "dice": f"{dice // 3}d6" if killing else f"{dice}d6",
        "effect": "killing" if killing else "normal",
        "ranged": True,
        **rng.choice(({}, {}, {"end": 0}, {"charges": 4})),
    }
    brawls = rng.random() < 0.5
    ranges = {name: (low, frail_high if frail else high) for name, (low, frail_high, high) in DRAWN.items()}
    arts = [
        {"name": "Kick", "ocv": -2, "dcv": 1, "dc": 4},
        {"name": "Jab", "ocv": 2, "dc": 2},
        {"name": "Sweep", "ocv": 2, "dcv": -1, "dc": 1, "target_falls": True},
        {"name": "Parry", "ocv": 2, "dcv": 2, "effect": "block"},
        {"name": "Weave", "dcv": 5, "effect": "dodge"},
    ]
    return HeroSheet.parse(
        {
            "name": f"Drawn {rng.randrange(1000)}",
            "characteristics": {name: rng.randint(*ends) for name, ends in ranges.items()}
            | {"STR": 5 * (dice - 2) if brawls else 10},
            "attacks": [] if brawls else [weapon],
            "defenses": [{"name": "Armor", "pd": armor, "ed": armor}],
            "maneuvers": rng.sample(arts, 3) if rng.random() < 0.35 else [],
            "levels": [{"name": "Skill", "count": rng.randint(1, 4), "cost": 10}] * (rng.random() < 0.4),
        }
    )


@cache
def tuning(number: int) -> Any:
    """One of the encounters to tune on, and no rout. Half have fighters drawn by lot, and a few a map."""
    rng, ordinary = Random(number), dict.fromkeys("AB", HERO.policies[COMPUTER])
    heroic, size = rng.random() < 0.4, SIZES[number % len(SIZES)]
    by_lot, mirrored, on_map = (
        rng.random() < 0.5,
        rng.random() < 0.3,
        rng.choice(SHIPPED) * (rng.random() < 0.1),
    )

    def team() -> list[Sheet]:
        return [
            drawn(rng, heroic) if by_lot else referee.character(HERO, rng.choice(TUNED_ON[heroic]))
            for _ in range(size)
        ]

    while True:
        ours = team()
        fight = encounter(ours, ours if mirrored else team(), heroic=heroic and number % 8 < 4, on_map=on_map)
        if mirrored or 1 < sum(play(HERO, fight, ordinary, seed) == "A" for seed in range(10)) < 9:
            return fight


def held_out(files: Path | None) -> list[Sheet]:
    """The ready-made characters that nothing is tuned on, and a folder's Hero Designer fighters."""
    tuned = {name for names in TUNED_ON for name in names}
    sheets = [sheet for sheet in (*HERO.heroes(), *HERO.opponents()) if sheet.name not in tuned]
    read = (
        HERO.importers[".hdc"](path.read_bytes()) for path in sorted(files.glob("*.hdc") if files else ())
    )
    return sheets + [sheet for sheet in read if sheet.attacks and sheet.totals().values["STUN"]]


def mirror(sheets: Sequence[Sheet], number: int, sizes: Sequence[int] = SIZES) -> Any:
    """The same fighters on both sides."""
    team = Random(number).sample(sheets, sizes[number % len(sizes)])
    return encounter(team, team, heroic=number % 5 == 0)
