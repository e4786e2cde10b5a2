"""Contests: everything that 3d6 decides by the book, and that beads decide in their overhaul.

The fight itemises each side and nets nothing. How the items become a result is a `Resolution`.
"""

from typing import NamedTuple, Protocol

from herotable.engine.asking import Ask
from herotable.engine.game.checks import Verdict
from herotable.engine.records import record
from herotable.engine.working import FighterId
from herotable.rulebooks.hero.options import HeroRules

FULL_SKILL = 3
"""The points that buy a skill outright. One is a familiarity, and two a proficiency."""


class Modifier(NamedTuple):
    """A bonus, or a penalty if negative."""

    label: str
    value: int


@record
class CombatValue(NamedTuple):
    """One side's combat value. Every item is among the numbers of `who`."""

    who: FighterId
    base: int
    modifiers: tuple[Modifier, ...] = ()
    dodge: int = 0
    """The bonus of a Dodge of any kind. It is not among the modifiers."""
    cheap_levels: int = 0
    """Levels of 2 or 3 points."""
    broad_levels: int = 0
    spreading: int = 0
    half: bool = False
    helpless: bool = False
    """The value is 0, whatever the items say."""
    minor: bool = False
    """A mook, as against a hero or a major character."""

    def modified(self, label: str, by: int) -> "CombatValue":
        return self._replace(modifiers=(*self.modifiers, Modifier(label, by))) if by else self


@record
class Hits(NamedTuple):
    """How many shots hit, and how far a Great Roll may move the location."""

    number: int
    great_roll: int = 0
    missed_by: int = 1
    """For an area that misses its spot, which scatters by this much."""


class SkillValue(NamedTuple):
    """One side of a skill or characteristic roll. `characteristic` is a value, such as DEX 18, if any."""

    who: FighterId
    label: str
    characteristic: int | None
    points: int = FULL_SKILL
    levels: int = 0
    modifiers: tuple[Modifier, ...] = ()
    minor: bool = False

    def modified(self, label: str, by: int) -> "SkillValue":
        return self._replace(modifiers=(*self.modifiers, Modifier(label, by))) if by else self


class Search(NamedTuple):
    """A try at Find Weakness, after `successes` earlier ones."""

    who: FighterId
    target: FighterId
    levels: int
    lack: int = 0
    successes: int = 0
    minor: bool = False
    target_minor: bool = False


class Breakout(NamedTuple):
    """A try at shaking off a mental power."""

    who: FighterId
    ego: int
    mentalist: FighterId
    mentalist_ego: int
    excess: int
    """How far the effect roll was above what it needed. Below 0 only with `short_effects`."""
    steps: int = 0
    """Steps down the time chart."""
    maintained: bool = False
    modifiers: tuple[Modifier, ...] = ()
    """Each point is 1 on the roll, or 5 of effect. Bonuses help the one breaking out."""
    minor: bool = False
    mentalist_minor: bool = False


class Resolution(Protocol):
    """A way to settle contests. It rolls and shows its working; the caller announces the result."""

    def attack(
        self,
        attacker: CombatValue,
        defender: CombatValue,
        rules: HeroRules,
        ask: Ask,
        shots: int = 1,
        names: tuple[str, str] = ("OCV", "DCV"),
    ) -> Hits:
        """A physical or mental attack. A spot on the ground is a `defender` whose `who` is the attacker."""

    def block(self, blocker: CombatValue, attacker: CombatValue, rules: HeroRules, ask: Ask) -> bool:
        """OCV against OCV."""

    def skill(
        self,
        talent: SkillValue,
        against: SkillValue | None,
        rules: HeroRules,
        ask: Ask,
        margin: bool = False,
    ) -> int | None:
        """None for a failure. Otherwise what it was made by, or just 0 if no `margin` is wanted."""

    def check(self, talent: SkillValue, rules: "HeroRules", ask: Ask) -> Verdict:
        """An unopposed roll, with its margin either way."""

    def written(self, talent: SkillValue) -> str:
        """The number that a sheet gives for it."""

    def struggle(self, talent: SkillValue, against: SkillValue, rules: HeroRules, ask: Ask) -> bool:
        """STR against STR: whether `talent` breaks the other's grip."""

    def find_weakness(self, search: Search, rules: HeroRules, ask: Ask) -> bool: ...

    def breakout(self, attempt: Breakout, rules: HeroRules, ask: Ask) -> bool: ...
