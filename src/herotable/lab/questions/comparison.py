"""Questions side by side, or asked again over a run of numbers."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from herotable.engine.drivers.work import HERE, Work
from herotable.engine.errors import HerotableError, Malformed, match_name
from herotable.lab.findings import Block, Chance, Chart, Findings, Measure, Series, Table, as_fact
from herotable.lab.questions import Question
from herotable.lab.questions.fairness import Simulation

MAX_CASES = 6
MAX_STEPS = 60
MOST_POINTS = 300
WORTH_A_CHART = 0.005

Measures = Mapping[str, Measure]
Found = Mapping[str, Sequence[Measures]]
"""For each case, its measures at each step."""
ByCase = Mapping[str, Sequence[Measure | None]]
LinedUp = Mapping[str, ByCase]
"""For each measure, each case's figure at each step."""


@dataclass(frozen=True)
class Comparison:
    """Each case has one question for each of `steps` or, with no steps, just the one."""

    cases: Mapping[str, Sequence[Question]]
    steps: Sequence[int] = ()
    swept: str = ""
    only: Sequence[str] = ()
    title: str = ""

    def __post_init__(self) -> None:
        least = 1 if self.steps else 2
        if not least <= len(self.cases) <= MAX_CASES:
            raise Malformed(f"Compare 2 to {MAX_CASES} cases, or give a range of numbers to sweep.")

    def answer(self, work: Work = HERE) -> Findings:
        asked = [question for questions in self.cases.values() for question in questions]
        answers = iter(_with_nils(list(_measure_all(asked, work))))
        found = {label: [next(answers) for _ in questions] for label, questions in self.cases.items()}
        lined_up = _lined_up(found, self.only)
        blocks = self._swept(lined_up) if self.steps else _side_by_side(lined_up)
        blocks.extend(_whose(lined_up))
        if any(m.figure.interval for cases in lined_up.values() for ms in cases.values() for m in ms if m):
            blocks.append("Figures with a range were sampled. Each range is a 95% interval.")
        title = self.title or (" compared with " if len(self.cases) == 2 else ", ").join(self.cases)
        return Findings(title, blocks, self._facts(lined_up))

    def _swept(self, lined_up: LinedUp) -> list[Block]:
        blocks: list[Block] = []
        for name, cases in lined_up.items():
            figures = {label: [m and m.figure for m in measures] for label, measures in cases.items()}
            series = [Series(label, values) for label, values in figures.items()]
            chances = _is_chance(cases)
            title = _heading(name, cases)
            rows = list(zip(self.steps, *figures.values(), strict=True))
            if not chances or any(f and f.value >= WORTH_A_CHART for fs in figures.values() for f in fs):
                blocks.append(Chart("lines", title, self.steps, series, self.swept, percent=chances))
            blocks.append(Table(title, [self.swept, *cases], rows))
        return blocks

    def _facts(self, lined_up: LinedUp) -> dict[str, Any]:
        measures = {
            name: {label: [m and as_fact(m.figure) for m in measures] for label, measures in cases.items()}
            for name, cases in lined_up.items()
        }
        return {"cases": list(self.cases), "steps": list(self.steps), "measures": measures}


def side_by_side(cases: Mapping[str, Question], only: Sequence[str] = (), title: str = "") -> Comparison:
    return Comparison({label: [question] for label, question in cases.items()}, only=only, title=title)


def sweep(
    cases: Mapping[str, Callable[[int], Question]],
    steps: Sequence[int],
    swept: str,
    only: Sequence[str] = (),
    title: str = "",
) -> Comparison:
    """Each case makes its question from the number that is `swept`."""
    if not steps or steps[MAX_STEPS:]:
        raise Malformed(f"A sweep goes upward, in at most {MAX_STEPS} steps.")
    questions: dict[str, list[Question]] = {label: [] for label in cases}
    for label, question_at in cases.items():
        for step in steps:
            try:
                questions[label].append(question_at(step))
            except HerotableError as error:
                raise Malformed(f"{label}, at {step}: {error}") from None
    return Comparison(questions, steps, swept, only, title)


def at_step(value: object, step: int) -> object:
    """A field's value with its number swept: 7 becomes `step`, and so does the 3 of "3d6" or of (3,)."""
    if isinstance(value, str):
        return re.sub(r"^-?[0-9]*", str(step), value)
    return (step, *value[1:]) if isinstance(value, tuple) else step


def parse_steps(text: str) -> range:
    """Read `1..12`, or `0..40..5` to go up in fives."""
    number = r"\s*([-+]?[0-9]{1,6})\s*"
    found = re.fullmatch(rf"{number}\.\.{number}(?:\.\.\s*([1-9][0-9]{{0,5}})\s*)?", text.replace("−", "-"))
    if not found:
        raise Malformed(f"“{text[:40]}” is not a range. Write it like 1..12, or 0..40..5 to go up in fives.")
    return range(int(found[1]), int(found[2]) + 1, int(found[3] or 1))


def _measure(question: Question, work: Work = HERE) -> Measures:
    if isinstance(question, Simulation):
        question = replace(question, who_matters=False)
    measures = question.answer(work).measures
    work.progress(1)
    return measures


def _measure_all(asked: Sequence[Question], work: Work) -> Iterator[Measures]:
    """Many questions are shared out whole. A few take turns, and each shares its own work out."""
    share = 1 / len(asked)
    yield _measure(asked[0], work.part(0, share))
    rest = asked[1:]
    if len(rest) >= 2 * work.width:
        yield from work.part(share, 1).map(_measure, rest, len(rest))
    else:
        yield from (_measure(q, work.part(n * share, (n + 1) * share)) for n, q in enumerate(rest, 1))


def _with_nils(answers: Sequence[Measures]) -> list[Measures]:
    """A blow that never Stuns says nothing of it, and stands at 0% beside one that may."""
    nils = {
        name: Measure(type(measure.figure)(Fraction(0)), {0: Chance(Fraction(1))} if measure.spread else {})
        for measures in answers
        for name, measure in measures.items()
        if measure.else_nil
    }
    return [{**nils, **own} if any(m.else_nil for m in own.values()) else own for own in answers]


def _lined_up(found: Found, only: Sequence[str]) -> LinedUp:
    """The measures that cases share by name. If they share none, the first of each: "Hit" and "Hits"."""
    names = {
        label: list(dict.fromkeys(name for step in steps for name in step)) for label, steps in found.items()
    }
    for label, theirs in names.items():
        if not theirs:
            raise Malformed(f"{label} gives no figure to compare.")
    everyone = list(dict.fromkeys(name for theirs in names.values() for name in theirs))
    shared = [
        name for name in everyone if sum(name in theirs for theirs in names.values()) >= min(2, len(found))
    ]
    chosen = [match_name(name, everyone, "measure") for name in only] or shared
    if not chosen:
        first = next(iter(names.values()))[0]
        firsts = {label: [step.get(names[label][0]) for step in found[label]] for label in found}
        return {first: _as_chances(firsts)}
    return {name: {label: [step.get(name) for step in found[label]] for label in found} for name in chosen}


def _as_chances(cases: ByCase) -> ByCase:
    """The mean of a count that is only ever 0 or 1, such as the hits of one shot, is a chance."""
    if any(m.spread.keys() - {0, 1} for measures in cases.values() for m in measures if m):
        return cases
    return {label: [m and Measure(Chance(*m.figure)) for m in measures] for label, measures in cases.items()}


def _is_chance(cases: ByCase) -> bool:
    return all(isinstance(m.figure, Chance) for measures in cases.values() for m in measures if m)


def _heading(name: str, cases: ByCase) -> str:
    return f"{name}: chance" if _is_chance(cases) else f"{name}: average"


def _whose(lined_up: LinedUp) -> Iterator[str]:
    for name, cases in lined_up.items():
        if sides := {m.whose for measures in cases.values() for m in measures if m and m.whose}:
            yield f"“{name}” is for {sides.pop() if len(sides) == 1 else 'the first side of each fight'}."


def _side_by_side(lined_up: LinedUp) -> list[Block]:
    labels = list(next(iter(lined_up.values())))
    rows = [
        [_heading(name, cases), *(measure and measure.figure for (measure,) in cases.values())]
        for name, cases in lined_up.items()
    ]
    blocks: list[Block] = [Table("", ["", *labels], rows)]
    chances = {name: cases for name, cases in lined_up.items() if _is_chance(cases)}
    if chances:
        series = [
            Series(label, [m and m.figure for cases in chances.values() for m in cases[label]])
            for label in labels
        ]
        blocks.append(Chart("ranking", "Chances", list(chances), series))
    for name, cases in lined_up.items():
        spreads = {label: measure.spread for label, (measure,) in cases.items() if measure}
        seen = {value for spread in spreads.values() for value in spread}
        if len(seen) > 1:
            values = range(min(seen), max(seen) + 1, 1 + (max(seen) - min(seen)) // MOST_POINTS)
            series = [Series(label, _at_least(spread, values)) for label, spread in spreads.items()]
            blocks.append(Chart("lines", f"{name}: the chance of at least this much", values, series, name))
    return blocks


def _at_least(spread: Mapping[int, Chance], values: Sequence[int]) -> list[float]:
    chances = {value: float(chance.value) for value, chance in spread.items()}
    return [sum(chance for value, chance in chances.items() if value >= least) for least in values]
