"""What the GM can set on a fighter."""

from typing import Any

from herotable.engine.moves import Input, Number, Text, Toggle, Value
from herotable.rulebooks.openhero import turns
from herotable.rulebooks.openhero.fight import Fight, Fighter
from herotable.rulebooks.openhero.sheet import MAX_POINTS, Character


def values(fight: Fight, fighter: Fighter) -> list[Input[Any]]:
    blanks: list[Input[Any]] = [
        Number("hp", "HP", fighter.hp, 0, fighter.sheet.hp),
        Number("power", "POWER", fighter.power, 0, fighter.sheet.power),
        Toggle("knocked_out", "Knocked out", fighter.knocked_out),
        Number("evasion", "AC from Evasion", fighter.evasion or 0, 0, MAX_POINTS),
        Number("cover", "AC from cover", fighter.cover, 0, 20),
        Text("side", "Side", fighter.side),
    ]
    if fighter.initiative is not None:
        blanks.append(Number("initiative", "Initiative", fighter.initiative, 1, 999))
        blanks.append(Toggle("has_acted", "Has acted this TURN", fighter.has_acted))
    if fighter.fading:
        blanks.append(Toggle("fading", "Drops when this TICK ends", True))
    if _weapons(fighter.sheet):
        blanks.append(Toggle("disarmed", "Disarmed", bool(fighter.dropped)))
    if fight.grips_on(fighter.id):
        blanks.append(Toggle("held", "Held in a grip", True))
    return blanks


def with_value(fight: Fight, fighter: Fighter, name: str, value: Value) -> Fight:
    who = fighter.id
    match name:
        case "initiative":
            return turns.with_initiative(fight, fighter, int(value))
        case "held":
            return fight if value else fight.without_grips_on(who)
        case "disarmed":
            return fight.changed(who, dropped=_weapons(fighter.sheet) if value else ())
        case "evasion":
            return fight.changed(who, evasion=value or None)
        case "side":
            return fight.changed(who, side=value or fighter.side)
    fight = fight.changed(who, **{name: value})
    fighter = fight.fighter(who)
    if name == "knocked_out" and not value:
        return fight.changed(who, hp=max(1, fighter.hp))
    is_out = fighter.knocked_out or not (fighter.hp or fighter.fading)
    return fight.with_knocked_out(who) if is_out else fight


def with_sheet(fight: Fight, fighter: Fighter, sheet: Character) -> Fight:
    """Wounds and spent POWER stay, but a change of sheet knocks nobody out."""
    old = fighter.sheet
    return fight.changed(
        fighter.id,
        name=fighter.name if sheet.name == old.name else sheet.name,
        sheet=sheet,
        hp=max(1, sheet.hp - (old.hp - fighter.hp)) if fighter.hp else 0,
        power=max(0, sheet.power - (old.power - fighter.power)),
        dropped=tuple(weapon for weapon in fighter.dropped if weapon in _weapons(sheet)),
    )


def _weapons(sheet: Character) -> tuple[str, ...]:
    return tuple(attack.name for attack in sheet.attacks if attack.weapon)
