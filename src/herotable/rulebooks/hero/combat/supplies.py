"""Supplies: charges, clips and END Reserves."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from herotable.rulebooks.hero.character.entries import Attack, Power, Switchable
from herotable.rulebooks.hero.character.limits import Framework
from herotable.rulebooks.hero.character.sheet import Sheet
from herotable.rulebooks.hero.fight.state import Fighter

_UNITS = {"clips": "spare clips", "reserve": "END"}


class Supply(NamedTuple):
    """Something that runs out: an attack's charges, its spare clips, or the charges of a GM's power."""

    kind: Literal["charges", "clips", "uses", "reserve"]
    name: str
    full: int

    @property
    def key(self) -> str:
        return f"{self.kind}:{self.name}"

    @property
    def label(self) -> str:
        return f"{self.name}, {_UNITS.get(self.kind, 'charges')}"

    def left(self, fighter: Fighter) -> int:
        return max(0, self.full - dict(fighter.spent).get(self.key, 0))

    def leave(self, fighter: Fighter, left: int) -> Fighter:
        spent = dict(fighter.spent) | {self.key: self.full - max(0, left)}
        return fighter.but(spent=tuple(sorted((key, used) for key, used in spent.items() if used > 0)))

    def use(self, fighter: Fighter, count: int = 1) -> Fighter:
        return self.leave(fighter, self.left(fighter) - count)


def charges_of(sheet: Sheet, name: str, power: Attack | Switchable) -> Supply | None:
    """A power's own charges, or those that its framework shares out."""
    if power.charges:
        return Supply("charges", name, power.charges)
    shared = sheet.frameworks_by_name.get(power.framework)
    return Supply("charges", shared.name, shared.charges) if shared and shared.charges else None


def reserve_of(sheet: Sheet, power: Power) -> Supply | None:
    named = (reserve for reserve in sheet.reserves if reserve.name == power.limited.reserve)
    return next((Supply("reserve", reserve.name, reserve.end) for reserve in named), None)


def supplies(sheet: Sheet) -> Iterator[Supply]:
    for name, attack in sheet.attacks_by_name.items():
        if attack.charges:
            yield Supply("charges", name, attack.charges)
            if attack.clips:
                yield Supply("clips", name, attack.clips)
    entries: tuple[Power | Framework, ...] = (*sheet.switchable, *sheet.frameworks, *sheet.powers)
    others = {entry.name: full for entry in entries if (full := getattr(entry, "charges", 0))}
    yield from (
        Supply("charges", name, full) for name, full in others.items() if name not in sheet.attacks_by_name
    )
    yield from (Supply("uses", name, m.charges) for name, m in sheet.manual_by_name.items() if m.charges)
    yield from (Supply("reserve", reserve.name, reserve.end) for reserve in sheet.reserves)


def recharged(fighter: Fighter) -> Fighter:
    """After Segment 12, each Reserve regains its own REC."""
    for reserve in fighter.sheet.reserves:
        fighter = Supply("reserve", reserve.name, reserve.end).use(fighter, -reserve.rec)
    return fighter


def after_fight(fighter: Fighter) -> tuple[tuple[str, int], ...]:
    """What stays spent once recoverable charges are picked up, and Reserves have refilled."""
    sheet = fighter.sheet
    back = {f"charges:{name}" for name, attack in sheet.attacks_by_name.items() if attack.limited.recoverable}
    back |= {f"reserve:{reserve.name}" for reserve in sheet.reserves if reserve.rec}
    return tuple(spent for spent in fighter.spent if spent[0] not in back)
