"""Hero 8, in the lab."""

from collections.abc import Iterable, Mapping

from herotable.engine.game.analysis import Analysis, Dial, Figure, adding
from herotable.engine.game.display import Card
from herotable.rulebooks.hero8.character.sheet import Hero
from herotable.rulebooks.hero8.kit import kit_of
from herotable.rulebooks.hero8.options import Rules
from herotable.rulebooks.hero8.state import Fight, full_points


class Hero8Analysis(Analysis[Hero, Rules, Fight]):
    house_rules = {"opening_range": 0}  # noqa: RUF012

    def at_a_glance(self, fight: Fight, card: Card) -> Mapping[str, int | str]:
        who = fight.fighter(card.id)
        sheet = who.sheet.earning(who.earned)
        kit = kit_of(sheet)
        weapon = next(iter(kit.weapons))
        guards = [name for name, _ in (*kit.reductions, *kit.immunities)] + [a.name for a, _ in kit.reactions]
        return {
            "Attack": f"{weapon} {kit.bonus[weapon]:+}",
            "Dice": kit.dice,
            "Defence": ", ".join(dict.fromkeys(guards)) or "–",
            "Level": sheet.level_reached,
            "Points": who.points,
        }

    def unplayable(self, sheet: Hero) -> Iterable[str]:
        for own in sheet.own_abilities:
            if not (own.ranged or own.attack_bonus or own.reduction or own.bonus_points):
                yield own.name

    def figures(self, sheet: Hero, rules: Rules) -> Mapping[str, Figure]:
        return {"level": Figure("Level", sheet.level), "points": Figure("Points", _points(sheet, rules))}

    def dials(self, sheet: Hero, rules: Rules) -> Mapping[str, Dial]:
        points = _points(sheet, rules)
        notches = min(150, max(60, 2 * points))
        return {"health": Dial("point", "points", adding({"points": points}), 1 + points // 100, notches)}


def _points(sheet: Hero, rules: Rules) -> int:
    """The total which, set outright, leaves the hero as it is."""
    return full_points(sheet, rules) + sheet.lost_points
