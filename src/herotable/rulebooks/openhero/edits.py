"""What the GM can set on a fighter."""

from collections.abc import Iterator

from herotable.engine.game.moves import Number, Text, Toggle
from herotable.engine.game.roster import Settable
from herotable.rulebooks.openhero.combat import turns
from herotable.rulebooks.openhero.sheet import MAX_POINTS, Character
from herotable.rulebooks.openhero.state import Fight, Fighter


def settables(fight: Fight, fighter: Fighter) -> Iterator[Settable[Fight]]:
    who, sheet, weapons = fighter.id, fighter.sheet, _weapons(fighter.sheet)

    def changed(now: Fighter) -> Fight:
        is_out = now.knocked_out or not (now.hp or now.fading)
        return fight.put(now).with_knocked_out(who) if is_out else fight.put(now)

    yield Settable(Number("hp", "HP", fighter.hp, 0, sheet.hp), lambda hp: changed(fighter._replace(hp=hp)))
    yield Settable(Number("power", "POWER", fighter.power, 0, sheet.power))
    yield Settable(
        Toggle("knocked_out", "Knocked out", fighter.knocked_out),
        lambda out: changed(fighter._replace(knocked_out=out, hp=fighter.hp if out else max(1, fighter.hp))),
    )
    yield Settable(
        Number("evasion", "AC from Evasion", fighter.evasion or 0, 0, MAX_POINTS),
        lambda bonus: fight.put(fighter._replace(evasion=bonus or None)),
    )
    yield Settable(Number("cover", "AC from cover", fighter.cover, 0, 20))
    yield Settable(
        Text("side", "Side", fighter.side), lambda side: changed(fighter._replace(side=side or fighter.side))
    )
    if fighter.initiative is not None:
        initiative = Number("initiative", "Initiative", fighter.initiative, 1, 999)
        yield Settable(initiative, lambda rolled: turns.with_initiative(fight, fighter, rolled))
        yield Settable(Toggle("has_acted", "Has acted this TURN", fighter.has_acted))
    if fighter.fading:
        yield Settable(
            Toggle("fading", "Drops when this TICK ends", True),
            lambda on: changed(fighter._replace(fading=on)),
        )
    if fighter.left:
        yield Settable(
            Toggle("left", fighter.left, True), lambda on: changed(fighter._replace(left=fighter.left * on))
        )
    if weapons:
        disarmed = Toggle("disarmed", "Disarmed", bool(fighter.dropped))
        yield Settable(disarmed, lambda on: changed(fighter._replace(dropped=weapons if on else ())))
    if fight.grips_on(who):
        held = Toggle("held", "Held in a grip", True)
        yield Settable(held, lambda on: fight if on else fight.without_grips_on(who))


def with_sheet(fight: Fight, fighter: Fighter, sheet: Character) -> Fight:
    """Wounds and spent POWER stay, but a change of sheet knocks nobody out."""
    old = fighter.sheet
    return fight.put(
        fighter._replace(
            name=fighter.name if sheet.name == old.name else sheet.name,
            sheet=sheet,
            hp=max(1, sheet.hp - (old.hp - fighter.hp)) if fighter.hp else 0,
            power=max(0, sheet.power - (old.power - fighter.power)),
            dropped=tuple(weapon for weapon in fighter.dropped if weapon in _weapons(sheet)),
        )
    )


def _weapons(sheet: Character) -> tuple[str, ...]:
    return tuple(attack.name for attack in sheet.attacks if attack.weapon)
