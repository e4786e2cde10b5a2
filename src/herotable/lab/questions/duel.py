"""Who wins this duel, and how should it be opened?"""

from dataclasses import dataclass
from typing import Any

from herotable.engine import referee
from herotable.engine.asking import Decision, decline
from herotable.engine.drivers.live import scripted
from herotable.engine.drivers.work import HERE, Work
from herotable.engine.errors import Malformed, match_name
from herotable.engine.game.moves import Action
from herotable.engine.game.rulebook import COMPUTER
from herotable.lab.encounter import Encounter
from herotable.lab.findings import Block, Cell, Chance, Chart, Findings, Series, Table, percent
from herotable.lab.players import BEST
from herotable.lab.questions.fairness import Simulation, result_measures
from herotable.lab.simulation import FIGHTS
from herotable.rulebooks.hero8.combat.limits import DOUBLE
from herotable.rulebooks.hero8.rulebook import RULEBOOK
from herotable.rulebooks.hero8.solver.solution import Chances, Solution, solve
from herotable.rulebooks.hero8.solver.terms import Terms, Unsolvable
from herotable.rulebooks.hero8.state import Fight

ATTACK = "attack"
POLICIES = {BEST: "best play", ATTACK: "plain attacks"}
INITIATIVE = {"a": (2, 1), "b": (1, 2)}
TIE = (1, 1)
RESULTS = ("Win", "Loss", "Draw")


@dataclass(frozen=True)
class Duel:
    """`win`, `loss` and `draw` in its facts are the first side's. Unless `first` is "a" or "b", they roll."""

    encounter: Encounter
    policy: str = BEST
    first: str | None = None
    backing_off: bool = False

    def __post_init__(self) -> None:
        if self.encounter.rulebook != RULEBOOK.key:
            title = self.encounter.book.title
            raise Malformed(f"Duels are solved for the Hero 8 rulebook, not for {title}. Try simulate.")
        if [len(side.sheets) for side in self.encounter.sides] != [1, 1]:
            raise Malformed("A duel is one fighter against another. For larger fights, try simulate.")
        object.__setattr__(self, "policy", match_name(self.policy, POLICIES, "policy"))
        object.__setattr__(self, "first", match_name(self.first, INITIATIVE, "side") if self.first else None)
        self.encounter.set_up()

    @property
    def terms(self) -> Terms:
        return Terms(RULEBOOK.policies[ATTACK] if self.policy == ATTACK else None, self.backing_off)

    def set_up(self) -> tuple[Fight, Action]:
        fight, opening = self.encounter.set_up()
        if self.first:
            for fighter, roll in zip(fight.fighters, INITIATIVE[self.first], strict=True):
                fight = fight.put(fighter._replace(initiative=roll))
        return fight, opening

    def answer(self, work: Work = HERE) -> Findings:
        fight, opening = self.set_up()
        try:
            solution = solve(fight, self.terms, opening, work)
        except Unsolvable as reason:
            return self._simulated(fight, opening, str(reason), work)
        a, b = (fighter.name for fighter in fight.fighters)
        chances = solution.chances(fight)
        starts = self._starts(solution, fight, opening)
        by_order = [_row(name, solution.chances(start)) for name, start in starts.items()]
        openers = [start for start in starts.values() if self.policy == BEST and not start.tied]
        blocks: list[Block] = [
            f"With {POLICIES[self.policy]}, {a} wins {percent(chances.win)} of duels and {b} wins "
            f"{percent(chances.loss)}; {percent(chances.draw)} are drawn.",
            Chart("ranking", "Who wins", [a, b, "Nobody (a draw)"], [Series("", list(map(Chance, chances)))]),
            Table(
                f"{a}’s chances",
                ["Initiative", *RESULTS],
                by_order if self.first else [_row("Rolled", chances), *by_order],
            ),
            *(_first_moves(solution, start) for start in openers),
            self._method(solution),
        ]
        facts = chances._asdict() | {"exact": True, "policy": self.policy, "states": solution.states}
        facts["first_moves"] = [_first_move(solution, start) for start in openers]
        measures = result_measures(a, Chance(chances.win), Chance(chances.draw))
        return Findings(f"{a} against {b}", blocks, facts, measures)

    def _starts(self, solution: Solution, fight: Fight, opening: Action) -> dict[str, Fight]:
        """The first turn, for each way that initiative may fall."""

        def decide(decision: Decision) -> str:
            return solution.answer(fight, decision) or decline(decision)

        def begun(rolls: tuple[int, ...]) -> Fight:
            return scripted(lambda ask: referee.step(RULEBOOK, fight, opening, ask), rolls, (), decide).result

        names = {side: f"{f.name} first" for side, f in zip(INITIATIVE, fight.fighters, strict=True)}
        if self.first:
            return {names[self.first]: begun(())}
        return {names[side]: begun(rolls) for side, rolls in INITIATIVE.items()} | {"Tied": begun(TIE)}

    def _method(self, solution: Solution) -> str:
        play = "Each makes its strongest plain attack, and uses no optional ability."
        if self.policy == BEST:
            ground = "either may back away" if self.backing_off else "neither backs away"
            play = f"Each makes the most of its chance to win, with a draw counting half, and {ground}."
        return f"Exact, over {solution.states:,} states. {play} A fight that never ends is a draw."

    def _simulated(self, fight: Fight, opening: Action, reason: str, work: Work) -> Findings:
        policy = COMPUTER if self.policy == BEST else self.policy
        found = Simulation(RULEBOOK.key, fight, opening, fights=FIGHTS, policy=policy).answer(work)
        how = ", with the computer’s ordinary play in place of best play" if policy == COMPUTER else ""
        return found._replace(
            blocks=[f"{reason} So it was not solved but simulated{how}.", *found.blocks],
            facts={**found.facts, "exact": False, "policy": policy, "reason": reason},
            lead=None,
        )


def _row(name: str, chances: Chances) -> list[Cell]:
    return [name, *(Chance(chance) for chance in chances)]


def _label(fight: Fight, action: Action) -> str:
    move = referee.find_move(RULEBOOK, fight, action)
    target = f" ({fight.fighter(*action.targets).name})" if len(move.targets) > 1 else ""
    return move.label + target + (", doubling the dice" if DOUBLE.of(action) else "")


def _first_moves(solution: Solution, fight: Fight) -> Table:
    me = fight.fighter(*RULEBOOK.to_act(fight))
    rows = [_row(_label(fight, action), chances) for action, chances in solution.prospects(fight)]
    form = f" (as {' and '.join(sorted(me.chosen))})" if me.chosen else ""
    return Table(f"{me.name}, going first{form}: the best move is on top", ["Move", *RESULTS], rows)


def _first_move(solution: Solution, fight: Fight) -> dict[str, Any]:
    action, chances = solution.prospects(fight)[0]
    return {"fighter": fight.fighter(action.actor).name, "move": _label(fight, action), **chances._asdict()}
