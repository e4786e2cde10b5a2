"""Combat skill levels: where they are put, and which of them count."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from herotable.engine.errors import spelling
from herotable.rulebooks.hero.character.sheet import Sheet
from herotable.rulebooks.hero.character.totals import Assignment, Totals
from herotable.rulebooks.hero.character.training import CombatLevels

LEVELS_PER_CLASS = 2
CHEAP = 3
"""The most points that a cheap level costs. Bead draws tell cheap levels from broad ones."""


class Split(NamedTuple):
    ocv: int = 0
    dcv: int = 0
    classes: int = 0
    range: int = 0
    location: int = 0

    @property
    def written(self) -> str:
        uses = zip(self, ("OCV", "DCV", "DC", "against range", "against placed shots"), strict=True)
        return ", ".join(f"+{count} {use}" for count, use in uses if count)


class LevelBonus(NamedTuple):
    """What the levels that apply come to."""

    cheap: Split = Split()
    broad: Split = Split()


def split(levels: CombatLevels, wanted: Assignment) -> Split:
    """The wanted assignment, as far as these levels allow it."""
    if levels.use != "any":
        return Split(**{levels.use: levels.count})
    dcv = min(wanted.dcv, levels.count)
    classes = min(wanted.classes, (levels.count - dcv) // LEVELS_PER_CLASS)
    return Split(levels.count - dcv - LEVELS_PER_CLASS * classes, dcv, classes)


def splits(sheet: Sheet, assigned: tuple[Assignment, ...]) -> dict[str, Split]:
    wanted = {assignment.levels: assignment for assignment in assigned}
    return {
        name: split(levels, wanted.get(name, Assignment(name)))
        for name, levels in sheet.levels_by_name.items()
    }


def movable(sheet: Sheet) -> dict[str, int]:
    """The levels that can be put elsewhere, with how many there are."""
    return {name: levels.count for name, levels in sheet.levels_by_name.items() if levels.use == "any"}


@lru_cache(maxsize=256)
def all_on(sheet: Sheet) -> Mapping[tuple[Assignment, ...], str]:
    """The assignments that put every level to one use, each with that use."""
    counts = movable(sheet).items()
    on_dcv = tuple(Assignment(name, dcv=count) for name, count in counts if count)
    on_damage = tuple(
        Assignment(name, classes=count // LEVELS_PER_CLASS)
        for name, count in counts
        if count >= LEVELS_PER_CLASS
    )
    return {(): "OCV"} | {put: use for put, use in ((on_dcv, "DCV"), (on_damage, "damage")) if put}


def moved(sheet: Sheet, before: tuple[Assignment, ...], after: tuple[Assignment, ...]) -> list[str]:
    """The levels that have changed place, with where they now are."""
    was = splits(sheet, before)
    return [f"{name}: {put.written}" for name, put in splits(sheet, after).items() if put != was[name]]


@lru_cache(maxsize=4096)
def level_bonus(totals: Totals, *names: str, ranged: bool = False, mental: bool = False) -> LevelBonus:
    """The levels that count for this kind of combat, with a maneuver and weapon of these `names`."""
    general, by_attack = _levels_for(totals, "mental" if mental else "ranged" if ranged else "close")
    named = {name: help for attack in names for name, help in by_attack.get(spelling(attack), {}).items()}
    return _together([general, *named.values()]) if named else general


@lru_cache(maxsize=1024)
def _levels_for(totals: Totals, combat: str) -> tuple[LevelBonus, dict[str, dict[str, LevelBonus]]]:
    """The levels that help any attack, and the others under each attack that they name."""
    general: list[LevelBonus] = []
    by_attack: dict[str, dict[str, LevelBonus]] = {}
    for name, put in splits(totals.sheet, totals.levels).items():
        levels = totals.sheet.levels_by_name[name]
        if levels.covers in ("all", combat):
            help = LevelBonus(broad=put) if levels.cost > CHEAP else LevelBonus(cheap=put)
            general += [] if levels.attacks else [help]
            for attack in levels.attacks:
                by_attack.setdefault(spelling(attack), {})[name] = help
    return _together(general), by_attack


def _together(helps: list[LevelBonus]) -> LevelBonus:
    return LevelBonus(*(Split(*map(sum, zip(*parts, strict=True))) for parts in zip(*helps, strict=True)))
