"""Supplies: charges, clips and END Reserves."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from herotable.engine.asking import Ask
from herotable.rulebooks.hero.character.adjustments import DISABLED, total
from herotable.rulebooks.hero.character.entries import Attack, Power
from herotable.rulebooks.hero.character.sheet import Sheet
from herotable.rulebooks.hero.fight import health
from herotable.rulebooks.hero.fight.state import Fight, Fighter

_UNITS = {"clips": "spare clips", "reserve": "END"}


class Supply(NamedTuple):
    """Something that runs out: charges, spare clips, or a Reserve's END."""

    kind: Literal["charges", "clips", "reserve"]
    name: str
    full: int

    @property
    def key(self) -> str:
        return f"{self.kind}:{self.name}"

    @property
    def label(self) -> str:
        return f"{self.name}, {_UNITS.get(self.kind, 'charges')}"

    def left(self, fighter: Fighter) -> int:
        if self.kind == "reserve" and total(fighter.totals.adjusted, DISABLED, self.name):
            return 0
        return max(0, self.full - dict(fighter.spent).get(self.key, 0))

    def leave(self, fighter: Fighter, left: int) -> Fighter:
        spent = dict(fighter.spent) | {self.key: self.full - max(0, left)}
        return fighter._replace(spent=tuple(sorted((key, used) for key, used in spent.items() if used > 0)))

    def use(self, fighter: Fighter, count: int = 1) -> Fighter:
        return self.leave(fighter, self.left(fighter) - count)


def charges_of(sheet: Sheet, power: Power) -> Supply | None:
    """A power's own charges, or those that its framework shares out."""
    holder = power if power.charges else sheet.framework_of(power)
    return Supply("charges", holder.name, holder.charges) if holder and holder.charges else None


def clips_of(attack: Attack) -> Supply:
    return Supply("clips", attack.name, attack.clips)


def reserve_of(sheet: Sheet, power: Power) -> Supply | None:
    reserve = sheet.reserve_of(power)
    return Supply("reserve", reserve.name, reserve.end) if reserve else None


def pay_upkeep(
    fight: Fight, me: Fighter, costs: Iterable[tuple[Power, int]], ask: Ask
) -> tuple[Fight, list[str]]:
    """Put a fighter back, less a Phase's END for some powers. Those whose Reserve is short are named."""
    own, starved = 0, []
    for power, end in costs:
        if not (reserve := reserve_of(me.sheet, power)):
            own += end
        elif reserve.left(me) >= end or not fight.rules.track_end:
            me = reserve.use(me, end * fight.rules.track_end)
        else:
            ask.confide("{0}'s {power} runs out of END.", me.id, power=power.name, opens_line=True)
            starved.append(power.name)
    return health.pay(fight, me, own, ask), starved


def supplies(sheet: Sheet) -> Iterable[Supply]:
    found = (
        *(charges_of(sheet, power) for power in sheet.every_power),
        *(clips_of(attack) for attack in sheet.attacks_by_name.values() if attack.charges),
        *(Supply("reserve", reserve.name, reserve.end) for reserve in sheet.reserves),
    )
    return {supply.key: supply for supply in found if supply and supply.full}.values()


def recharged(fighter: Fighter, turns: int) -> Fighter:
    """After Segment 12, each Reserve regains its own REC."""
    for reserve in fighter.sheet.reserves:
        fighter = Supply("reserve", reserve.name, reserve.end).use(fighter, -turns * reserve.rec)
    return fighter


def picked_up(fighter: Fighter) -> Fighter:
    """After a fight, recoverable charges are back."""
    charges = (charges_of(fighter.sheet, p) for p in fighter.sheet.every_power if p.limited.recoverable)
    back = {own.key for own in charges if own}
    return fighter._replace(spent=tuple(spent for spent in fighter.spent if spent[0] not in back))


def restocked(fighter: Fighter) -> Fighter:
    """With a new day's charges and clips."""
    sheet = fighter.sheet
    charges = (charges_of(sheet, power) for power in sheet.every_power if power.limited.never_recovers)
    never = {own.name for own in charges if own}
    for supply in supplies(sheet):
        if supply.kind != "reserve" and supply.name not in never:
            fighter = supply.leave(fighter, supply.full)
    return fighter
