"""A build as a write-up that reads back to the same character."""

from collections.abc import Iterator
from typing import Any

from herotable.engine.errors import Refusal
from herotable.rulebooks.hero.building.characteristics import Body
from herotable.rulebooks.hero.building.costs import Cost, Costs, costs_of, plain
from herotable.rulebooks.hero.building.writeups import fine_print
from herotable.rulebooks.hero.building.writeups.drafts import Setting
from herotable.rulebooks.hero.building.writeups.header import ABOUT, BUDGET, MAXIMA, MINOR
from herotable.rulebooks.hero.building.writeups.layout import bare, rows_of
from herotable.rulebooks.hero.building.writeups.lines import read_line
from herotable.rulebooks.hero.building.writeups.wording import line_of
from herotable.rulebooks.hero.character.build import SECTIONS, Bought, Build, Section
from herotable.rulebooks.hero.character.characteristics import MOVEMENT
from herotable.rulebooks.hero.character.sheet import Sheet

# The campaign's rules that a sheet is derived from.
_CAMPAIGN = ("STRAPPEREND", "APPEREND")


def write_up(sheet: Sheet) -> str:
    if not (build := sheet.build):
        raise Refusal(f"{sheet.name} was typed as final numbers, and has no points to write up.")
    if sheet.edited:
        raise Refusal(
            f"{sheet.name} was changed by hand after it was built, so its points no longer describe it."
        )
    costs, setting = costs_of(build), Setting.of(build)
    blocks = [list(_header(sheet, build, costs)), list(_characteristics(build, costs, setting))]
    blocks += (list(_section(section, costs, setting)) for section in SECTIONS[1:] if build.section(section))
    blocks.append([f"Total Cost: {plain(costs.total)}"])
    blocks.append(
        [f"{label}: {' '.join(text.split())}" for label, id in ABOUT.items() if (text := build.about.get(id))]
    )
    return "\n\n".join("\n".join(block) for block in blocks if block) + "\n"


def section_title(section: Section, edition: int) -> str:
    return (
        "Disadvantages" if (section, edition) == ("complications", 5) else section.replace("_", " ").title()
    )


def slot_letter(cost: Cost) -> str:
    holder = cost.priced.holder
    if not holder or holder.bought.id != "MULTIPOWER":
        return ""
    variable = cost.priced.bought.says("ULTRA_SLOT", "no")
    return ("um" if holder.book.edition == 5 else "fv")[variable]


def _header(sheet: Sheet, build: Build, costs: Costs) -> Iterator[str]:
    yield f"Name: {sheet.name}"
    if sheet.concept:
        yield f"Concept: {' '.join(sheet.concept.split())}"
    yield f"{build.edition}th edition"
    yield from (f"{label}: {points}" for label, field in BUDGET.items() if (points := getattr(build, field)))
    yield from [MINOR] * sheet.minor + [MAXIMA] * build.maxima
    if weight := build.about.get("WEIGHT"):
        yield f"Weight: {float(weight):.1f} lb"
    body = Body(build)
    settings: dict[str, Any] = {
        "name": sheet.name * (bare(sheet.name) != sheet.name or not sheet.name.isprintable()),
        "concept": sheet.concept * (bare(" ".join(sheet.concept.split())) != sheet.concept),
        "template": build.template * (body.machine or "automaton" in build.template),
        "campaign": {rule: text for rule, text in build.campaign.items() if rule in _CAMPAIGN},
        "characteristics": [
            cost.priced.bought.model_dump(mode="json", exclude_defaults=True)
            for cost in costs.sections["characteristics"]
            if not cost.priced.entry and (cost.priced.bought.levels or body.machine)
        ],
    }
    if line := fine_print.written({name: value for name, value in settings.items() if value}):
        yield line.strip()


def _characteristics(build: Build, costs: Costs, setting: Setting) -> Iterator[str]:
    body = Body(build)
    values, paid = body.bought(), {cost.priced.bought.id: cost for cost in costs.sections["characteristics"]}
    yield "Val\tChar\tCost"
    for entry in setting.book.of_kind("characteristic"):
        cost = paid.get(entry.id)
        if cost or not (body.machine or "machine" in entry.traits):
            value = values.get(entry.id, body.levels(entry.id))
            shown = f"{value // body.metres}{entry.unit}" if entry.id in MOVEMENT else value
            notes = _notes(cost, setting) if cost else ""
            yield f"{shown}\t{entry.name}\t{plain(cost.cost) if cost else 0}\t{notes}".rstrip()
    yield f"Characteristics Cost: {plain(costs.points('characteristics'))}"


def _notes(cost: Cost, setting: Setting) -> str:
    """A characteristic's adders and modifiers."""
    priced, setting = cost.priced, setting.under("characteristics")
    bought = priced.bought
    plainly = Bought(id=bought.id, levels=bought.levels)
    if not fine_print.difference(priced, plainly):
        return ""
    own = bought.but(name="", label="", notes="")
    head = line_of(setting.priced(plainly))
    notes = line_of(setting.priced(own)).removeprefix(head).strip(", ")
    read = read_line(f"{head}{'' if notes[:1] in '(;' else ','} {notes}", setting).bought
    return (notes + fine_print.written(fine_print.difference(priced, read))).strip()


def _section(section: Section, costs: Costs, setting: Setting) -> Iterator[str]:
    title = section_title(section, setting.book.edition)
    yield f"Cost\t{title}"
    for top in costs.sections[section]:
        yield _line(top, setting.under(section), title)
        for count, member in enumerate(top.members, 1):
            yield _line(member, setting.under(section, top.priced.bought), title, f"{count}) ")
    if section != "equipment":
        yield f"{title} Cost: {plain(costs.points(section))}"


def _line(cost: Cost, setting: Setting, title: str, place: str = "") -> str:
    """It is read back at once, and whatever its words do not carry is added as fine print."""
    line = f"{plain(cost.cost)}{slot_letter(cost)}\t{place}{line_of(cost.priced, setting.values, cost)}"
    row = rows_of([f"Cost\t{title}", line])[-1]
    read = read_line(row.text, setting, row.cost, row.slot).bought
    return line + fine_print.written(fine_print.difference(cost.priced, read))
