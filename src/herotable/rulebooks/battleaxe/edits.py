"""What the GM can set on a fighter."""

from collections.abc import Iterator

from herotable.engine.game.moves import Number, Text, Toggle
from herotable.engine.game.roster import Settable
from herotable.rulebooks.battleaxe.character.ledger import MAX_POINTS, Line
from herotable.rulebooks.battleaxe.state import Fight, Fighter


def settables(fight: Fight, fighter: Fighter) -> Iterator[Settable[Fight]]:
    sheet, death_at = fighter.sheet, fight.rules.death_at
    yield Settable(
        Number("stamina", "Stamina", fighter.stamina, 0, sheet.stamina),
        lambda left: fight.put(fighter._replace(stamina_lost=sheet.stamina - left)),
    )
    lowest = min(fighter.wounds, death_at)
    yield Settable(
        Number("wounds", "Wounds", fighter.wounds, lowest, sheet.wounds, help="Raising them revives."),
        lambda left: fight.put(fighter._replace(wounds_lost=sheet.wounds - left, dead=left <= death_at)),
    )
    yield Settable(
        Number("power", "Power points", sheet.power - fighter.power_spent, 0, sheet.power),
        lambda left: fight.put(fighter._replace(power_spent=sheet.power - left)),
    )
    yield Settable(Number("temporary_power", "Temporary power", fighter.temporary_power, 0, 2 * MAX_POINTS))
    yield Settable(
        Number("hero_points", "Hero Points", fighter.hero_points, 0, MAX_POINTS),
        lambda points: fight.put(fighter.record(Line("Set by the GM", points - fighter.hero_points))),
    )
    yield Settable(Number("modifier", "Modifier to all skills", fighter.modifier, -99, 99))
    yield Settable(Text("effects", "Effects", fighter.effects, help="Shown to everyone: Asleep, On fire."))
    yield Settable(
        Toggle("withdrawn", "Out of the fight", fighter.withdrawn, help="Asleep, fled or captured."),
        lambda out: fight.put(fighter._replace(withdrawn=out, left=fighter.left * out)),
    )
    yield Settable(
        Number("initiative", "Initiative", fighter.initiative, 0, 100, help="0 is not yet rolled.")
    )
    yield Settable(Number("first_until", "Goes first until round", fighter.first_until, 0, 99_999))
    yield Settable(
        Text("side", "Side", fighter.side),
        lambda side: fight.put(fighter._replace(side=side or fighter.side)),
    )
