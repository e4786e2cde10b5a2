"""Taking the lab's advice: in the form that asked for it, or at the table."""

from herotable.engine.errors import Refusal
from herotable.lab.questions.fairness import Simulation
from herotable.lab.verdict.lineup import Groups
from herotable.tables.commands import Command
from herotable.tables.commands.rebalance import RebalanceEncounter, RebalanceFight, Regroup
from herotable.web.lab.fights import figure_name, rows_of
from herotable.web.lab.inquiry import Case, address
from herotable.web.lab.query import Pairs


def link_with(case: Case, was: Groups, now: Groups) -> str:
    """The address of the same question, with the other side's rows filled in afresh."""
    asked, form, rows = case.question, case.form, rows_of("b")
    if not (isinstance(asked, Simulation) and asked.lineup and asked.lineup.groups == was):
        raise Refusal("A character has been edited since this was worked out. Ask again.")
    book, controls = asked.book, form.controls
    analysis, rules = book.analysis, book.rules(asked.fight)
    filled = [row for row in rows if f"{row}.count" in controls]
    row_of_each = [row for row in filled for _ in range(int(controls[f"{row}.count"].value))]
    query: Pairs = [pair for pair in form.changes if pair[0].partition(".")[0] not in rows]
    free, at = iter(rows), 0
    for old, new in zip(was, now, strict=True):
        if old.fixed:
            continue
        source, at = row_of_each[at], at + old.number
        if not new.number:
            continue
        row, own = next(free), dict(form.changes)
        query += [(row, controls[source].value), (f"{row}.count", str(new.number))]
        before = analysis.figures(old.sheet, rules)
        for path, figure in analysis.figures(new.sheet, rules).items():
            typed = own.get(figure_name(source, old.sheet, path))
            if value := typed if figure == before[path] else str(figure.value):
                query.append((figure_name(row, new.sheet, path), value))
    return address(case.topic.path, query)


def command_for(encounter: str, was: Groups, now: Groups) -> Command:
    """With no prepared `encounter`, it changes the fight at the table."""
    groups = tuple(
        Regroup(
            was=old.sheet.digest,
            were=old.number,
            character=new.sheet.model_dump(mode="json"),
            count=new.number,
            fighters=old.present,
        )
        for old, new in zip(was, now, strict=True)
        if encounter or old != new
    )
    return (
        RebalanceEncounter(encounter=encounter, groups=groups) if encounter else RebalanceFight(groups=groups)
    )
