"""What the GM can set on a fighter."""

from typing import Any

from herotable.engine.moves import Input, Number, Text, Toggle, Value
from herotable.rulebooks.battleaxe.fight import Fight, Fighter
from herotable.rulebooks.battleaxe.ledger import MAX_POINTS, Line
from herotable.rulebooks.battleaxe.options import Rules


def values(fight: Fight, fighter: Fighter) -> list[Input[Any]]:
    sheet, lowest = fighter.sheet, min(fighter.wounds, fight.rules.death_at)
    return [
        Number("stamina", "Stamina", fighter.stamina, 0, sheet.stamina),
        Number("wounds", "Wounds", fighter.wounds, lowest, sheet.wounds, help="Raising them revives."),
        Number("power", "Power points", sheet.power - fighter.power_spent, 0, sheet.power),
        Number("temporary_power", "Temporary power", fighter.temporary_power, 0, 2 * MAX_POINTS),
        Number("hero_points", "Hero Points", fighter.hero_points, 0, MAX_POINTS),
        Number("modifier", "Modifier to all skills", fighter.modifier, -99, 99),
        Text("effects", "Effects", fighter.effects, help="Shown to everyone: Asleep, On fire."),
        Toggle("withdrawn", "Out of the fight", fighter.withdrawn, help="Asleep, fled or captured."),
        Number("initiative", "Initiative", fighter.initiative, 0, 100, help="0 is not yet rolled."),
        Number("first_until", "Goes first until round", fighter.first_until, 0, 99_999),
        Text("side", "Side", fighter.side),
    ]


def with_value(fighter: Fighter, name: str, value: Value, rules: Rules) -> Fighter:
    sheet = fighter.sheet
    match name:
        case "stamina":
            return fighter._replace(stamina_lost=sheet.stamina - int(value))
        case "wounds":
            return fighter._replace(wounds_lost=sheet.wounds - int(value), dead=int(value) <= rules.death_at)
        case "power":
            return fighter._replace(power_spent=sheet.power - int(value))
        case "hero_points":
            return fighter.record(Line("Set by the GM", int(value) - fighter.hero_points))
        case "side":
            return fighter._replace(side=str(value) or fighter.side)
    as_given: dict[str, Any] = {name: value}
    return fighter._replace(**as_given)
