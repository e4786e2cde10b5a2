"""Fights between two ways of playing, on paired dice. The computer's benchmarks share it."""

from collections.abc import Hashable, Mapping, Sequence
from itertools import count
from pathlib import Path
from random import Random
from typing import Any

from herotable.engine import referee, registry
from herotable.engine.asking import Decision
from herotable.engine.dice.rolls import R, Roll
from herotable.engine.drivers.sampling import Recorder
from herotable.engine.game.moves import BEGIN
from herotable.engine.game.rulebook import AnyRulebook, Policy
from herotable.engine.map.battlefield import Battlefield
from herotable.engine.models import Sheet
from herotable.engine.working import GM, FighterId
from herotable.formats.maps.shipped import SHIPPED, shipped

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
"""The only characters that the ordinary HERO computer is tuned on: the superheroic, and then the heroic."""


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
            sides.update((fighter.id, fighter.side) for fighter in fight.fighters)
        return players[sides.get(who, "A")]

    def decide(decision: Decision) -> str:
        return player(decision.by).decide(fight, decision)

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


def tuning(number: int) -> Any:
    """One of the encounters to tune on. Half are mirror fights, and one in eight is on a map."""
    rng = Random(number)
    heroic = rng.random() < 0.25
    ours, theirs = (
        [
            referee.character(HERO, name)
            for name in rng.choices(TUNED_ON[heroic], k=SIZES[number % len(SIZES)])
        ]
        for _ in "AB"
    )
    on_map = rng.choice(SHIPPED) if rng.random() < 1 / 8 else ""
    return encounter(ours, ours if rng.random() < 0.5 else theirs, heroic=heroic, on_map=on_map)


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
