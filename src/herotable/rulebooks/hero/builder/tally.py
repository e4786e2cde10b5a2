"""What stays in view while a character is built: the points left, and what it comes to in a fight."""

from collections.abc import Iterator

from herotable.engine.game.builder import Tally
from herotable.engine.game.display import Stat
from herotable.rulebooks.hero.builder import budgets
from herotable.rulebooks.hero.builder.work import Spot
from herotable.rulebooks.hero.building.costs import costs_of, plain
from herotable.rulebooks.hero.building.deriving.sheet import read_item
from herotable.rulebooks.hero.building.deriving.view import BuildView
from herotable.rulebooks.hero.character.build import Build
from herotable.rulebooks.hero.character.entries import Attack, Manual
from herotable.rulebooks.hero.character.powers import PowerEntry
from herotable.rulebooks.hero.character.sheet import Sheet
from herotable.rulebooks.hero.character.training import Skill
from herotable.rulebooks.hero.combat.attack_profile import AttackProfile, attack_profiles
from herotable.rulebooks.hero.options import HeroRules
from herotable.rulebooks.hero.resolution.values import roll_of


def tally(sheet: Sheet, build: Build, table: HeroRules | None, opened: Spot | None, *, new: bool) -> Tally:
    """A `new` character is shown its whole budget, since its complications are usually chosen last."""
    rules = table or HeroRules.preset(f"{build.edition}e")
    costs, budget, totals = costs_of(build), budgets.budget_of(build, table), sheet.totals()
    left, spent = budgets.account(sheet, table).left, f"{plain(costs.total)} spent"
    warnings = [*budgets.breaches(sheet, rules, table is not None), *_unfinished(build)]
    taken, matching = plain(costs.points("complications")), budget.complication_points or 0
    if taken < matching:
        kind = "disadvantages" if build.edition == 5 else "complications"
        spent += f" · {kind} {taken}/{matching}"
        if new and taken - matching <= left < 0:
            warnings[0] = f"Take {-left:g} more points of {kind} to pay for this"
        left += new * (matching - taken)
    profiles = attack_profiles(sheet, rules)
    own = list(_comes_to(opened, sheet, profiles)) if opened else []
    values, pd, ed = totals.values, totals.guard("PD"), totals.guard("ED")
    glance = own or [
        _attack(max(profiles, key=budgets.damage_classes)),
        Stat("OCV/DCV", f"{values['OCV']}/{values['DCV']}"),
        Stat("SPD", values["SPD"]),
        Stat("PD/ED", f"{pd.total}/{ed.total}"),
    ]
    return Tally(left if budget.points is not None or sheet.ledger else None, spent, glance, warnings)


def _attack(profile: AttackProfile) -> Stat:
    effect = "" if profile.weapon.effect == "normal" else f" {profile.weapon.effect}"
    return Stat(profile.label, profile.blow.dice.written + effect)


def _comes_to(spot: Spot, sheet: Sheet, profiles: list[AttackProfile]) -> Iterator[Stat]:
    """The open ability, as the table will play it."""
    view, cost = BuildView(spot.build), spot.cost
    item = next(item for item in view.items if item.bought is spot.bought)
    found, end = read_item(item, view), cost.priced.end
    attack = next((entry for entry in found if isinstance(entry, Attack)), None)
    if profile := next((p for p in profiles if p.declared.weapon and p.weapon == attack), None):
        yield _attack(profile)._replace(label="Comes to")
        yield Stat("DC", budgets.damage_classes(profile))
        end = profile.end(1) if not profile.reserve else end
    elif power := next((entry for entry in found if isinstance(entry, PowerEntry)), None):
        yield Stat("Comes to", power.summary)
    elif skill := next((entry for entry in found if isinstance(entry, Skill)), None):
        yield Stat("Roll", f"{roll_of(skill, sheet.totals().values)}-")
    elif all(isinstance(entry, Manual) and not entry.background for entry in found) and found:
        yield Stat("In play", "The GM applies it")
    else:
        return
    if spot.section in ("powers", "equipment"):
        yield Stat("Active", str(plain(cost.active)))
        yield Stat("END", end or 0)


def _unfinished(build: Build) -> Iterator[str]:
    for line in costs_of(build).lines("powers"):
        priced, bought = line.priced, line.priced.bought
        if "adjustment" in priced.traits and not bought.subject and bought.id not in ("HEALING", "DISPEL"):
            yield f"Choose what {priced.name} affects"
        if (link := bought.find("LINKED")) and not (link.subject or link.attributes or link.option_label):
            yield f"Choose what {priced.name} is Linked to"
