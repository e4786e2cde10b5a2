"""The forms that set a fight up: in the lab, or from a table."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from herotable.engine import referee, registry
from herotable.engine.errors import Refusal, spelling
from herotable.engine.game.moves import BEGIN, Input, Number, Pick, Text, Value
from herotable.engine.game.rulebook import COMPUTER, AnyRulebook
from herotable.engine.models import HouseRules, Sheet
from herotable.engine.working import GM
from herotable.lab.encounter import LETTERS, MAPS, OPEN_GROUND, Encounter, changed, lab_rules, named_sides
from herotable.lab.players import BEST, policy_names
from herotable.lab.questions import rebalance
from herotable.lab.questions.fairness import Simulation
from herotable.lab.simulation import COARSEST, MAX_FIGHTS, MAX_ROUNDS, PRECISION, ROUNDS, sides_of
from herotable.lab.verdict.lineup import Group, Lineup
from herotable.web.access import SeatHolder
from herotable.web.lab.query import SENT, Form

MOST_KINDS = 20
"""Of fighter, on one side."""

POLICIES = {
    COMPUTER: "The computer's usual play",
    BEST: "Best play",
    "attack": "Plain attacks only",
    "hard": "Hard play, which is far slower",
}
USUALLY = f"With 0, it is {PRECISION} for a verdict and {rebalance.PRECISION} for Rebalance."
WITHIN = Number("precision", "Precision, in ± points", 0, 0, COARSEST, help=USUALLY)
FIGHT_COUNT = Number("fights", "Fights", 0, 0, MAX_FIGHTS, help="With 0, it stops once it is precise enough.")
SEED = Number("seed", "Seed", 0, 0, 10**9, help="Another seed rolls other dice.")
WHICH = "encounter"
LARGEST = 10**8


def lab_fight(book: AnyRulebook, form: Form) -> Simulation:
    rules = house_rules(form, partial(lab_rules, book))
    # The rules are read first, since a sheet's numbers depend on them, but are shown after the sides.
    about_rules, form.sections = form.sections, []
    hero, foe = a_fair_pair(book)
    more = [letter for letter in LETTERS[2:] if any(form.query.get(row) for row in rows_of(letter))]
    spare = LETTERS[LETTERS.index(more[-1] if more else "b") + 1 :][:1]
    sides = {"a": _side(book, form, rules, "a", "One side", hero)}
    sides["b"] = _side(book, form, rules, "b", "The other side", foe)
    for number, letter in enumerate([*more, *spare], 3):
        if sheets := _side(book, form, rules, letter, f"Side {number}", None):
            sides[letter] = sheets
    form.section()
    maps = {"": "None", **{key: key.capitalize() for key in MAPS}, OPEN_GROUND: "Open ground"}
    ground = form.ask(Pick("map", "Map", "", maps)) if book.map_rules else ""
    form.sections += about_rules
    form.section("Names, and how it opens", folded=True)
    names = [form.ask(Text(f"name.{letter}", f"Name of side {n}")) for n, letter in enumerate(sides, 1)]
    encounter = Encounter(book.key, rules, named_sides([*sides.values()], names))
    encounter = encounter._replace(begin=_opening(form, encounter)).on_map(ground)
    return Simulation.of(encounter, **_terms(book, form, [side.name for side in encounter.sides]))


def rows_of(letter: str) -> list[str]:
    return [f"{letter}{n}" for n in range(1, MOST_KINDS + 1)]


def _side(
    book: AnyRulebook, form: Form, rules: HouseRules, letter: str, title: str, default: Sheet | None
) -> list[Sheet]:
    """A row for each kind of fighter, and an empty one to add the next."""
    rows = rows_of(letter)
    filled = [row for row in rows if form.query.get(row) or (default and row == rows[0])]
    form.section(title if filled else "Add a side", folded=not filled)
    chosen, counts = {}, {}
    for n, row in enumerate([*filled, *rows[rows.index(filled[-1]) + 1 if filled else 0 :][:1]]):
        if sheet := form.character(
            book, row, "And" if n else "Fighter", None if n else default, reshapes=True
        ):
            chosen[row] = sheet
            counts[row] = form.ask(Number(f"{row}.count", "Number", 1, 1, referee.MAX_FIGHTERS - 1))
    sheets = adjusted(book, form, rules, chosen)
    return [sheet for row, sheet in sheets.items() for _ in range(counts[row])]


def adjusted(
    book: AnyRulebook, form: Form, rules: HouseRules, chosen: Mapping[str, Sheet]
) -> dict[str, Sheet]:
    """The sheets, by row, with their numbers as the form has changed them."""
    form.section("Change their numbers", folded=True)
    sheets = dict(chosen)
    for row, sheet in chosen.items():
        figures = _figures(book, sheet, rules)
        for path in figures:
            name, (label, value) = figure_name(row, sheet, path), figures[path]
            blank: Input[Any] = (
                Number(name, label, value, -LARGEST, LARGEST)
                if isinstance(value, int)
                else Text(name, label, value)
            )
            form.owners[name] = sheet.name
            if (typed := form.ask(blank)) != value:
                with form.noting_faults():
                    sheets[row] = changed(sheets[row], path, str(typed))
                # One number moves others, as a level does the points.
                figures = {**figures, **_figures(book, sheets[row], rules)}
    return sheets


def _figures(book: AnyRulebook, sheet: Sheet, rules: HouseRules) -> Mapping[str, Any]:
    with suppress(Refusal):  # A sheet that the rules forbid is refused when it joins the fight.
        return book.analysis.figures(sheet, rules)
    return {}


def figure_name(row: str, sheet: Sheet, path: str) -> str:
    """It holds the fighter's name, so that another who is picked for the row does not take its numbers."""
    return f"{row}.{spelling(sheet.name)}.{path}"


def _opening(form: Form, encounter: Encounter) -> dict[str, Value]:
    book = encounter.book
    fight = referee.set_up(book, encounter.rules, [(side.name, side.sheets[:1]) for side in encounter.sides])
    blanks = referee.find_move(book, fight, BEGIN).inputs
    return {b.name: value for b in blanks if (value := form.ask(b, "begin.")) != b.default}


def _terms(book: AnyRulebook, form: Form, sides: Sequence[str]) -> dict[str, Any]:
    form.section("How it is simulated", folded=True)
    styles = {name: POLICIES.get(name, name.capitalize()) for name in policy_names(book)}
    terms: dict[str, Any] = {}
    if len(styles) > 1:
        terms["policy"] = form.ask(Pick("policy", "Everyone plays with", COMPUTER, styles))
        own = {
            side: form.ask(Pick(f"policy.{n}", f"Side {n} plays with", "", {"": "The same", **styles}))
            for n, side in enumerate(sides, 1)
        }
        terms["policies"] = {side: policy for side, policy in own.items() if policy}
    precision, fights = form.ask(WITHIN), form.ask(FIGHT_COUNT)
    limit = Number("limit", f"A draw after this many {book.round_name.lower()}s", ROUNDS, 1, MAX_ROUNDS)
    return terms | {
        "fights": fights or None,
        "precision": precision or None,
        "max_rounds": form.ask(limit),
        "seed": form.ask(SEED),
    }


def table_fight(gm: SeatHolder, form: Form) -> Simulation:
    sees, cast = gm.sees, gm.table.now.state.cast
    book, fight = sees.book, sees.fight_if_known(GM)
    if book.key not in registry.rulebook_keys():
        raise Refusal("A story's fights cannot be simulated from the table.")
    form.section()
    prepared = {encounter.name: encounter for encounter in sees.encounters}
    choices = {"": "The fight as it stands"} | {name: f"The party, in “{name}”" for name in prepared}
    party = [fighter for fighter in book.fighters(fight) if cast[fighter].party]
    ours, lineup = book.card(fight, party[0]).side if party else "", None
    if prepared and (name := form.ask(Pick(WHICH, "Which fight", "", choices))):
        groups = tuple(
            Group(r.side, r.sheet, r.number, fixed=r.side == ours or r.casting.party)
            for r in prepared[name].recruits
        )
        lineup = Lineup(book.carry_over(fight, party), groups, prepared[name].map)
        fight = lineup.fielded(book, groups)
    elif party:
        foes = [f for f in book.fighters(fight) if f not in party and book.card(fight, f).side != ours]
        lineup = Lineup.standing(book, fight, foes)
    terms = _terms(book, form, sorted(sides_of(book, fight), key=lambda side: side != ours))
    opening = BEGIN if book.round(fight) else referee.check(book, fight, BEGIN, override=True)
    return Simulation(book.key, fight, opening, ours=ours, lineup=lineup, **terms)


def a_fair_pair(book: AnyRulebook) -> tuple[Sheet, Sheet]:
    opponents = book.opponents() or book.heroes()
    return book.heroes()[0], opponents[len(opponents) // 2]


def house_rules(form: Form, starting: Callable[[str | None], HouseRules]) -> HouseRules:
    """Choosing another set of rules resets the options to that set's."""
    usual, preset = starting(None), ""
    if usual.presets:
        default = next((name for name in usual.presets if starting(name) == usual), "")
        choices = {name: name.capitalize() or "Standard" for name in (default, *usual.presets)}
        form.section()
        preset = form.ask(Pick("rules", "Rules", default, choices), reshapes=True)
    form.section("House rules", folded=True)
    defaults = starting(preset).model_dump(mode="json")
    rules = form.fill(type(usual), defaults, "rule.", fresh=form.query.get(SENT, preset) != preset)
    # The numbers shown elsewhere follow at once. A typed rule waits, since a redraw could swallow Ask.
    form.reshaping += [c.name for c in form.sections[-1].controls if c.kind in ("pick", "toggle")]
    return rules
