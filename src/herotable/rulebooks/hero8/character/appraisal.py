"""Working a sheet out, and what it can still buy."""

from collections import Counter
from collections.abc import Mapping, Sequence

from herotable.engine.errors import Refusal
from herotable.engine.game.display import Appraisal, Offer, Section, Stat
from herotable.engine.text import counted
from herotable.rulebooks.hero8.abilities import CATALOGUE
from herotable.rulebooks.hero8.abilities.allies import SIDEKICK
from herotable.rulebooks.hero8.character.sheet import Hero, Sidekick
from herotable.rulebooks.hero8.hooks import Ability
from herotable.rulebooks.hero8.levels import BATTLE_POINTS
from herotable.rulebooks.hero8.options import Rules
from herotable.rulebooks.hero8.state import full_points

_NO_SIDEKICK = "A sidekick has no sidekick."


def appraise(sheet: Hero, rules: Rules) -> Appraisal:
    _check(sheet, rules)
    level, points = sheet.level_reached, full_points(sheet, rules)
    stats = [Stat("Level", level), Stat("Points", points), Stat("Battle points", sheet.battle_total)]
    if level < len(BATTLE_POINTS):
        stats.append(Stat("Next level at", BATTLE_POINTS[level]))
    if not sheet.points:
        stats.append(Stat("Left to spend", sheet.unspent(rules) - 1))
    if sheet.lost_points:
        stats.append(Stat("Lost for good", sheet.lost_points))
    sections = [_section("Powers, talents and gear", sheet)]
    if sheet.sidekick and SIDEKICK in sheet.abilities:
        helper = sheet.sidekick.hero
        sections.append(
            _section(f"Sidekick: {helper.name}, {counted(full_points(helper, rules), 'point')}", helper)
        )
    facts = {
        "name": sheet.name,
        "level": level,
        "points": points,
        "battle_points": sheet.battle_total,
        "template": sheet.template,
        "abilities": [{"type": a.kind, "cost": a.cost, "name": a.name} for a in sheet.bought],
        "retired": sheet.retired,
    }
    tagline = ", ".join(filter(None, (sheet.template, f"level {level}", "retired" if sheet.retired else "")))
    return Appraisal(tagline[0].upper() + tagline[1:], tuple(stats), tuple(sections), facts)


def _section(title: str, sheet: Hero) -> Section:
    rows = tuple((a.name, a.kind, a.cost, a.text) for a in sheet.bought)
    own = frozenset(range(len(sheet.abilities), len(rows)))
    return Section(title, ("Name", "Type", "Cost", "What it does"), rows, own)


def _check(sheet: Hero, rules: Rules) -> None:
    for name, times in Counter(sheet.abilities).items():
        if times > CATALOGUE[name].most:
            raise Refusal(_too_many(CATALOGUE[name]))
    if (over := 1 - sheet.unspent(rules)) > 0:
        if sheet.points:
            raise Refusal(f"{sheet.name} has lost all {sheet.points} points for good.")
        lost = f", less {sheet.lost_points} lost for good" if sheet.lost_points else ""
        raise Refusal(
            f"{sheet.name} is overspent by {over}: the abilities cost {sheet.cost} "
            f"of {sheet.budget(rules)} points{lost}, and 1 must be left."
        )
    if sheet.sidekick and SIDEKICK in sheet.sidekick.abilities:
        raise Refusal(_NO_SIDEKICK)
    if sheet.sidekick and sheet.sidekick.abilities and SIDEKICK not in sheet.abilities:
        raise Refusal(f"{sheet.name} has a sidekick, but has not bought the Sidekick talent.")
    if sheet.sidekick:
        _check(sheet.sidekick.hero, rules)


def _too_many(ability: Ability) -> str:
    times = "once" if ability.most == 1 else f"{ability.most} times"
    return f"{ability.name} can be bought only {times}."


def catalogue(sheet: Hero, rules: Rules) -> Mapping[str, Sequence[Offer]]:
    offers = {"abilities": _offers(sheet, rules)}
    if sheet.sidekick or SIDEKICK in sheet.abilities:
        offers["sidekick.abilities"] = [
            offer._replace(refusal=_NO_SIDEKICK) if offer.name == SIDEKICK else offer
            for offer in _offers((sheet.sidekick or Sidekick()).hero, rules)
        ]
    return offers


def _offers(sheet: Hero, rules: Rules) -> list[Offer]:
    return [Offer(a.name, _shelf(a), a.cost, a.text, _why_not(sheet, a, rules)) for a in CATALOGUE.values()]


def _shelf(ability: Ability) -> str:
    """What is "Power or Gear" is found among the powers."""
    return ability.kind.partition(" or ")[0]


def _why_not(sheet: Hero, ability: Ability, rules: Rules) -> str | None:
    if sheet.abilities.count(ability.name) >= ability.most:
        return _too_many(ability)
    spare = max(0, sheet.unspent(rules) - 1)
    if not sheet.points and ability.cost > spare:
        return f"It costs {ability.cost}, with {spare} left to spend."
    return None
