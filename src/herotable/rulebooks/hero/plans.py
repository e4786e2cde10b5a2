"""What a declared attack comes to before any die is rolled: its OCV, its dice and its cost."""

from functools import lru_cache
from typing import NamedTuple

from herotable.engine.working import FighterId
from herotable.rulebooks.hero.abilities import Attack, end_for
from herotable.rulebooks.hero.charges import Stock
from herotable.rulebooks.hero.contests import Modifier, Side
from herotable.rulebooks.hero.damage import Blow
from herotable.rulebooks.hero.dice import CLASS_POINTS, Dice
from herotable.rulebooks.hero.fight import Assignment, Fighter, Stance, Swing
from herotable.rulebooks.hero.levels import Help, help_with
from herotable.rulebooks.hero.locations import AIMS
from herotable.rulebooks.hero.maneuvers import (
    BRACE_BONUS,
    DICE_PER_PULLED_OCV,
    FURTHER_ATTACK,
    Technique,
    technique,
)
from herotable.rulebooks.hero.options import HeroRules
from herotable.rulebooks.hero.sheet import Sheet

POINT_BLANK = 8
"""In metres."""

BARE = Attack(name="Strike", dice="0d6", end=0)
UNARMED = {
    "killing": BARE.but(effect="killing"),
    "nnd": BARE.but(defense="none"),
}
"""What a martial maneuver of each effect strikes with, if not with plain STR."""


class Plan(NamedTuple):
    swing: Swing
    label: str
    technique: Technique
    weapon: Attack
    ocv: Side
    blow: Blow
    shots: int
    strength: int
    """What counts in a Grab or a Disarm."""
    strength_end: int
    stock: Stock | None
    stance: Stance
    mental_cv: bool
    close: bool
    """Whether it can be Blocked."""
    located: bool

    def end(self, shots: int) -> int:
        return self.weapon.end_cost * shots + self.strength_end + self.swing.push


def range_modifier(metres: int) -> int:
    """Nothing up to 8 m, then −2 for each doubling."""
    return -2 * (max(0, metres - 1) // POINT_BLANK).bit_length()


def has_range_modifier(weapon: Attack, how: Technique) -> bool:
    return bool(weapon.ranged or how.ranged) and not (weapon.no_range_modifier or weapon.mental)


def can_push(weapon: Attack, how: Technique) -> bool:
    """Only what costs END can be Pushed: a power, or the STR behind a blow."""
    return bool(weapon.end_cost or (weapon.uses_str and how.strength))


def strength_end(strength: int, rules: HeroRules) -> int:
    return end_for(strength * 10 // rules.strength_per_end)


def weapon_of(sheet: Sheet, swing: Swing) -> Attack:
    if swing.weapon:
        return sheet.attacks_by_name[swing.weapon]
    return UNARMED.get(sheet.maneuvers_by_name[swing.martial].effect, BARE) if swing.martial else BARE


def plan_for(fighter: Fighter, swing: Swing, rules: HeroRules) -> Plan:
    return _plan(fighter.id, fighter.sheet, fighter.off, fighter.levels, swing, rules)


@lru_cache(maxsize=4096)
def _plan(
    who: FighterId,
    sheet: Sheet,
    off: frozenset[str],
    assigned: tuple[Assignment, ...],
    swing: Swing,
    rules: HeroRules,
) -> Plan:
    values = sheet.totals(off).values
    how, weapon = technique(sheet, swing.move, swing.martial), weapon_of(sheet, swing)
    if swing.push and not can_push(weapon, how):
        swing = swing._replace(push=0)
    mental_cv, ranged = weapon.mental or weapon.mental_cv, weapon.ranged or bool(how.ranged)
    levels = help_with(sheet, assigned, how.name, weapon.name, ranged=ranged, mental=mental_cv)
    strength = max(0, values["STR"]) if weapon.uses_str and how.strength else 0
    # Each 5 or part of 5 below a STR Minimum costs 1 OCV and a damage class.
    weak = -(min(0, values["STR"] - weapon.str_minimum) // CLASS_POINTS) if weapon.str_minimum else 0
    talents = sum(talent.extra_dc for n, talent in sheet.extra_damage.items() if n in swing.extras)
    dice = _dice(weapon, how, swing, strength, weak, talents, levels, rules) if how.damages else Dice()
    located = rules.hit_locations and how.damages and weapon.against in ("PD", "ED") and not weapon.area
    ocv = Side(
        who,
        values["OMCV" if mental_cv else "OCV"],
        _modifiers(weapon, how, swing, dice, weak, levels, rules, located=located),
        cheap_levels=levels.cheap.ocv,
        broad_levels=levels.broad.ocv,
        spreading=min(swing.spread, weapon.damage.classes(killing=weapon.killing)),
        minor=sheet.minor,
    )
    blow = Blow(
        dice,
        weapon.killing,
        weapon.armor_piercing,
        weapon.penetrating,
        weapon.stun_multiplier,
        stun_only=not weapon.does_body,
        pulled=swing.pull,
        average=rules.average_damage == "everyone" or (rules.average_damage == "mooks" and sheet.minor),
    )
    with_weapon = f"{how.name} ({swing.weapon})" if swing.weapon else how.name
    return Plan(
        swing,
        label=swing.weapon if swing.weapon and swing.move == "attack" else with_weapon,
        technique=how,
        weapon=weapon,
        ocv=ocv,
        blow=blow,
        shots=min(swing.shots or weapon.autofire, weapon.autofire),
        strength=strength + swing.push + CLASS_POINTS * (how.dc + how.extra_dc),
        strength_end=strength_end(strength, rules),
        stock=Stock("charges", swing.weapon, weapon.charges) if weapon.charges else None,
        stance=Stance(how.name, weapon.name, how.dcv, how.half_dcv or swing.brace),
        mental_cv=mental_cv,
        close=not (ranged or mental_cv or weapon.area),
        located=located,
    )


def _dice(
    weapon: Attack,
    how: Technique,
    swing: Swing,
    strength: int,
    weak: int,
    talents: int,
    levels: Help,
    rules: HeroRules,
) -> Dice:
    """The weapon's dice with all that adds to them, reckoned in points: five to a damage class."""
    killing, dice = weapon.killing, weapon.damage
    muscle = max(0, strength * how.strength // 100 - weapon.str_minimum)
    speed = swing.velocity * rules.metres_per_unit // how.metres_per_dc if how.metres_per_dc else 0
    classes = how.dc + how.extra_dc
    if how.effect == "nnd" and not swing.weapon:
        return dice.plus(_at_two_classes_a_die(CLASS_POINTS * (classes + talents + swing.dc) + swing.push))
    if killing and rules.halve_killing_classes:
        classes //= 2
    added = muscle + CLASS_POINTS * (classes + talents + speed + levels.cheap.classes + levels.broad.classes)
    if rules.doubling_limit:
        # What is part of the base is no addition: a bare hand's own maneuver, or the STR behind a blow.
        if killing:
            own = 0 if swing.weapon else CLASS_POINTS * classes
        else:
            own = muscle + (0 if swing.weapon else CLASS_POINTS * how.extra_dc)
        momentum = 0 if killing else CLASS_POINTS * speed
        added = min(added, dice.points(killing=killing) + 2 * own + momentum)
    if rules.prorate_added_damage:
        added = int(added / (1 + weapon.advantages))
    added += int(swing.push / (1 + weapon.advantages)) + CLASS_POINTS * (swing.dc - swing.spread - weak)
    return dice.plus(
        _at_two_classes_a_die(added) if weapon.effect == "mental blast" else added, killing=killing
    )


def _at_two_classes_a_die(points: int) -> int:
    return (points + 1) // 2


def _modifiers(
    weapon: Attack,
    how: Technique,
    swing: Swing,
    dice: Dice,
    weak: int,
    levels: Help,
    rules: HeroRules,
    *,
    located: bool,
) -> tuple[Modifier, ...]:
    unit, aim = rules.metres_per_unit, AIMS[swing.aim]
    offset = how.range_bonus + BRACE_BONUS * swing.brace + levels.cheap.range + levels.broad.range
    far = min(0, range_modifier(swing.range * unit) + offset) if has_range_modifier(weapon, how) else 0
    classes = dice.classes(killing=weapon.killing)
    items = (
        (how.name, how.ocv),
        (weapon.name, weapon.ocv),
        ("Below the STR Minimum", -weak),
        ("Velocity", -(swing.velocity * unit // how.metres_per_ocv) if how.metres_per_ocv else 0),
        ("Further attacks", FURTHER_ATTACK * (swing.attacks - 1)),
        ("Range", far),
        (aim.label, aim.ocv * located),
        ("Pulled", -max(1, classes // DICE_PER_PULLED_OCV) * swing.pull),
        ("Modifier", swing.ocv),
    )
    return tuple(Modifier(label, value) for label, value in items if value)
