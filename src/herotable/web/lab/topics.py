"""What the lab's pages ask: each topic reads a form, and gives the question."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from herotable.engine import registry
from herotable.engine.game.calculators import Calculator
from herotable.engine.game.moves import Action, Number, Pick, Text, Toggle
from herotable.engine.game.rulebook import AnyRulebook
from herotable.lab import reports
from herotable.lab.encounter import Encounter, lab_rules, named_sides
from herotable.lab.matchup import matchup
from herotable.lab.odds import Choices, decisions_in
from herotable.lab.players import BEST
from herotable.lab.questions import Question
from herotable.lab.questions.attack import MOST_WITHIN, WITHIN, Attack
from herotable.lab.questions.calculation import Calculation, summary
from herotable.web import roster
from herotable.web.access import SeatHolder
from herotable.web.lab import fights
from herotable.web.lab.fights import (
    FIGHT_COUNT,
    POLICIES,
    SEED,
    a_fair_pair,
    adjusted,
    house_rules,
    lab_fight,
    table_fight,
)
from herotable.web.lab.query import Form
from herotable.web.lab.table_links import lab_key

FOLLOWED = Number("within", "Attacks to follow", WITHIN, 0, MOST_WITHIN)
NOT_SWEPT = {FIGHT_COUNT.name, SEED.name, fights.WITHIN.name, FOLLOWED.name}


class Topic(NamedTuple):
    """`path` is its address under /lab/. Topics of one `title` are tabs of one page."""

    path: str
    title: str
    tab: str
    blurb: str
    read: Callable[[Form], Question]
    comparable: bool = True


def topics() -> dict[str, Topic]:
    fair = "The computer plays every side, again and again, by the rules of the table."
    odds = "One move against a fresh target, with every fall of the dice counted."
    duel = "Two Hero 8 fighters, solved exactly: their chances, and the best way to open."
    books = roster.rulebooks()
    found = [
        *(
            Topic(f"fight/{b.key}", "Is this fight fair?", b.title, fair, partial(lab_fight, b))
            for b in books
        ),
        *(
            Topic(f"attack/{b.key}", "What will this attack do?", b.title, odds, partial(_attack, b))
            for b in books
        ),
        Topic("duel", "Who wins a duel?", "Hero 8", duel, _duel),
    ]
    for group in sorted(registry.calculator_groups(), key=lambda group: group not in roster.FIRST):
        title, kinds = registry.calculators(group)
        game = title.partition(":")[0].rstrip(".")
        found += [
            Topic(
                f"dice/{group}/{k.command}", game, k.command.capitalize(), f"{summary(k)}.", partial(_dice, k)
            )
            for k in kinds
        ]
    found += [
        Topic(f"report/{r.name}", r.title, "", r.blurb, partial(_report, r), False) for r in reports.REPORTS
    ]
    return {topic.path: topic for topic in found}


def table_topic(gm: SeatHolder) -> Topic:
    blurb = "The computer plays everyone, again and again. Asking changes nothing at the table."
    return Topic(
        f"table/{lab_key(gm)}",
        "Is this fight fair?",
        gm.sees.glance.name,
        blurb,
        partial(table_fight, gm),
        False,
    )


def _attack(book: AnyRulebook, form: Form) -> Question:
    encounter = _pair(book, form, "Attacker", "Target")
    facing = matchup(encounter)

    name = form.ask(
        Pick("move", "Move", next(iter(facing.moves)), {m: m for m in facing.moves}), reshapes=True
    )
    form.section("Modifiers", folded=True)
    blanks = [blank for blank in facing.moves[name].inputs if not isinstance(blank, Text)]
    action = facing.action(name, {blank.name: form.ask(blank, "with.") for blank in blanks})
    form.section("Choices on the way", folded=True)
    plain = form.ask(
        Toggle("plain", "Decline them all", help="Otherwise the computer chooses, for both sides.")
    )
    answers = _answers(book, facing.fight, action, form)
    within = form.ask(FOLLOWED)

    return Attack(
        book.key,
        facing.fight,
        action,
        within=within,
        answers={key: answer for key, answer in answers.items() if answer},
        plain=plain,
        others={other: facing.action(other) for other in facing.moves},
    )


def _answers(book: AnyRulebook, fight: Any, action: Action, form: Form) -> dict[str, str]:
    """One answer may lead to another decision, as pulling a punch leads to how far."""
    answers: dict[str, str] = {}
    while True:
        found = decisions_in(book, fight, action, Choices(answers))
        new = {key: decision for key, decision in found.items() if key not in answers}
        for key, decision in new.items():
            blank = Pick(key, decision.prompt.title, "", {"": "As above", **decision.options})
            answers[key] = form.ask(blank, "answer.", reshapes=True)
        if not any(answers[key] for key in new):
            return answers


def _duel(form: Form) -> Question:
    from herotable.lab.questions.duel import Duel

    encounter = _pair(registry.rulebook("hero8"), form, "One fighter", "The other")

    policy = form.ask(Pick("policy", "Both use", BEST, {name: POLICIES[name] for name in (BEST, "attack")}))
    first = form.ask(Pick("first", "Who goes first", "", {"": "They roll", "a": "The one", "b": "The other"}))
    backing_off = form.ask(Toggle("backing_off", "Either may back away"))

    return Duel(encounter, policy, first or None, backing_off)


def _pair(book: AnyRulebook, form: Form, *labels: str) -> Encounter:
    """It leaves the fighters' section last, for more to be asked beside them."""
    rules = house_rules(form, partial(lab_rules, book))
    about_rules, form.sections = form.sections, []
    form.section()
    chosen = {
        name: form.character(book, name, label, default, reshapes=True) or default
        for name, label, default in zip("ab", labels, a_fair_pair(book), strict=True)
    }
    sheets = adjusted(book, form, rules, chosen)
    form.closing += [form.sections.pop(), *about_rules]
    return Encounter(book.key, rules, named_sides([[sheet] for sheet in sheets.values()]))


def _dice(kind: type[Calculator], form: Form) -> Question:
    form.section()
    return Calculation(form.fill(kind, kind.example), house_rules(form, kind.rules_type.choose))


def _report(report: reports.Report, form: Form) -> Question:
    return report
