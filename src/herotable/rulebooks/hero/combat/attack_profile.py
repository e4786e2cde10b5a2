"""What a declared attack comes to before any die is rolled: its OCV, its dice and its cost."""

from functools import lru_cache
from typing import NamedTuple

from herotable.engine.working import FighterId
from herotable.rulebooks.hero.character.adjustments import power_points
from herotable.rulebooks.hero.character.entries import Attack, end_for
from herotable.rulebooks.hero.character.levels import LevelBonus, level_bonus
from herotable.rulebooks.hero.character.maneuvers import (
    AIM_POWER,
    BRACE_BONUS,
    DICE_PER_PULLED_OCV,
    FURTHER_ATTACK,
    Maneuver,
    maneuver_of,
)
from herotable.rulebooks.hero.character.sheet import Sheet
from herotable.rulebooks.hero.character.totals import Totals
from herotable.rulebooks.hero.combat.frameworks import most_classes
from herotable.rulebooks.hero.combat.supplies import Supply, charges_of, reserve_of
from herotable.rulebooks.hero.damage.defenses import Blow
from herotable.rulebooks.hero.damage.locations import AIMS
from herotable.rulebooks.hero.dice.notation import CLASS_POINTS, Dice
from herotable.rulebooks.hero.fight.hooks import extended
from herotable.rulebooks.hero.fight.state import Declaration, Fighter, Stance
from herotable.rulebooks.hero.options import HeroRules
from herotable.rulebooks.hero.resolution.contests import CombatValue, Modifier

POINT_BLANK = 8
"""In metres."""

BARE = Attack(name="Strike", dice="0d6", end=0)
UNARMED = {
    "killing": BARE.but(effect="killing"),
    "nnd": BARE.but(defense="none"),
}
"""What a martial maneuver of each effect strikes with, if not with plain STR."""


class AttackProfile(NamedTuple):
    declared: Declaration
    label: str
    maneuver: Maneuver
    weapon: Attack
    power: str
    """The key in `POWERS` of what a hit does."""
    ocv: CombatValue
    blow: Blow
    shots: int
    strength: int
    """What counts in a Grab or a Disarm."""
    strength_end: int
    supply: Supply | None
    stance: Stance
    mental_cv: bool
    close: bool
    """Whether it can be Blocked."""
    located: bool
    reserve: Supply | None = None
    """Where the weapon's END comes from, if not from its owner."""
    paid_first: bool = False
    """It takes Extra Time, and is paid for as that begins."""

    @property
    def against_dmcv(self) -> bool:
        return self.mental_cv if self.weapon.target_cv == "usual" else self.weapon.target_cv == "DMCV"

    def reveals(self, target: FighterId) -> tuple[FighterId, ...]:
        """Whom a line about the attacker's roll gives away. In an area, it also shows who was caught."""
        return (self.ocv.who, target) if self.weapon.area else (self.ocv.who,)

    def end(self, shots: int) -> int:
        """What the attacker pays."""
        return (0 if self.reserve else self.weapon.end_cost * shots) + self.strength_end + self.declared.push


def range_modifier(metres: int) -> int:
    """Nothing up to 8 m, then −2 for each doubling."""
    return -2 * (max(0, metres - 1) // POINT_BLANK).bit_length()


def has_range_modifier(weapon: Attack, how: Maneuver) -> bool:
    return bool(weapon.ranged or how.ranged) and not (weapon.no_range_modifier or weapon.mental)


def can_push(weapon: Attack, how: Maneuver) -> bool:
    """Only what costs END can be Pushed: a power, or the STR behind a blow."""
    return bool(weapon.end_cost or (weapon.uses_str and how.strength))


def strength_end(strength: int, rules: HeroRules) -> int:
    return end_for(strength * 10 // rules.strength_per_end)


def weapon_of(sheet: Sheet, declared: Declaration) -> Attack:
    if declared.move == AIM_POWER:
        return sheet.manual_by_name[declared.weapon].as_attack(declared.cv == "OMCV")
    if declared.weapon:
        return sheet.attacks_by_name[declared.weapon]
    return UNARMED.get(sheet.maneuvers_by_name[declared.martial].effect, BARE) if declared.martial else BARE


def _as_used(weapon: Attack, totals: Totals, declared: Declaration) -> Attack:
    """The weapon after Aids and Drains, within its framework, and at the strength declared."""
    if (change := power_points(totals.adjusted, declared.weapon)) and weapon.points:
        weapon = weapon.at_strength(max(0, weapon.classes + int(change * weapon.classes / weapon.points)))
    for extension in extended("weapon") if declared.options else ():
        weapon = extension.weapon(weapon, totals, declared)
    most = most_classes(totals, weapon)
    return weapon.at_strength(
        min(declared.dice, most) if declared.dice and not weapon.limited.full_power else most
    )


def profile_of(fighter: Fighter, declared: Declaration, rules: HeroRules) -> AttackProfile:
    return _profile(fighter.id, fighter.totals, declared, rules)


@lru_cache(maxsize=4096)
def _profile(who: FighterId, totals: Totals, declared: Declaration, rules: HeroRules) -> AttackProfile:
    sheet, values, manual = totals.sheet, totals.values, declared.move == AIM_POWER
    how, weapon = maneuver_of(sheet, declared.move, declared.martial), weapon_of(sheet, declared)
    weapon = _as_used(weapon, totals, declared)
    if weapon.limits and weapon.limits.extra_time != "none":
        time = weapon.limits.extra_time
        how = how._replace(
            full_phase=how.full_phase or time != "phase", delayed=how.delayed or time != "full phase"
        )
    if declared.push and not can_push(weapon, how):
        declared = declared._replace(push=0)
    mental_cv, ranged = weapon.mental or weapon.mental_cv, weapon.ranged or bool(how.ranged)
    levels = level_bonus(totals, how.name, weapon.name, ranged=ranged, mental=mental_cv)
    strength = max(0, values["STR"]) if weapon.uses_str and how.strength else 0
    # Each 5 or part of 5 below a STR Minimum costs 1 OCV and a damage class.
    weak = -(min(0, values["STR"] - weapon.str_minimum) // CLASS_POINTS) if weapon.str_minimum else 0
    talents = sum(talent.extra_dc for n, talent in sheet.extra_damage.items() if n in declared.extras)
    dice = _dice(weapon, how, declared, strength, weak, talents, levels, rules) if how.damages else Dice()
    located = rules.hit_locations and how.damages and weapon.against in ("PD", "ED") and not weapon.area
    ocv = CombatValue(
        who,
        values["OMCV" if mental_cv else "OCV"],
        _modifiers(weapon, how, declared, dice, weak, levels, rules, located=located),
        cheap_levels=levels.cheap.ocv,
        broad_levels=levels.broad.ocv,
        spreading=min(declared.spread, weapon.damage.classes(killing=weapon.killing)),
        minor=sheet.minor,
    )
    blow = Blow(
        dice,
        weapon.killing,
        weapon.armor_piercing,
        weapon.penetrating,
        weapon.stun_multiplier,
        stun_only=not weapon.does_body,
        pulled=declared.pull,
        standard=weapon.standard_effect,
        on_area=bool(weapon.area),
        average=rules.average_damage == "everyone" or (rules.average_damage == "mooks" and sheet.minor),
    )
    with_weapon = f"{how.name} ({declared.weapon})" if declared.weapon else how.name
    return AttackProfile(
        declared,
        label=declared.weapon if declared.weapon and declared.move in ("attack", AIM_POWER) else with_weapon,
        maneuver=how,
        weapon=weapon,
        power="manual"
        if manual
        else "one defense"
        if weapon.one_defense and weapon.increments
        else weapon.effect,
        ocv=ocv,
        blow=blow,
        shots=min(declared.shots or weapon.autofire, weapon.autofire),
        strength=strength + declared.push + CLASS_POINTS * (how.dc + how.extra_dc),
        strength_end=strength_end(strength, rules),
        supply=Supply("uses", declared.weapon, weapon.charges)
        if manual and weapon.charges
        else charges_of(sheet, declared.weapon, weapon),
        reserve=reserve_of(sheet, weapon),
        stance=Stance(how.name, weapon.name, how.dcv, how.half_dcv or declared.brace),
        mental_cv=mental_cv,
        close=not (ranged or mental_cv or weapon.area),
        located=located,
        paid_first=how.delayed and weapon.limited.extra_time != "none",
    )


def _dice(
    weapon: Attack,
    how: Maneuver,
    declared: Declaration,
    strength: int,
    weak: int,
    talents: int,
    levels: LevelBonus,
    rules: HeroRules,
) -> Dice:
    """The weapon's dice with all that adds to them, reckoned in points: five to a damage class."""
    killing, dice = weapon.killing, weapon.damage
    muscle = max(0, strength * how.strength // 100 - weapon.str_minimum)
    speed = declared.velocity * rules.metres_per_unit // how.metres_per_dc if how.metres_per_dc else 0
    classes = how.dc + how.extra_dc
    if how.effect == "nnd" and not declared.weapon:
        return dice.plus(
            _at_two_classes_a_die(CLASS_POINTS * (classes + talents + declared.dc) + declared.push)
        )
    if killing and rules.halve_killing_classes:
        classes //= 2
    added = muscle + CLASS_POINTS * (classes + talents + speed + levels.cheap.classes + levels.broad.classes)
    if rules.doubling_limit:
        # What is part of the base is no addition: a bare hand's own maneuver, or the STR behind a blow.
        if killing:
            own = 0 if declared.weapon else CLASS_POINTS * classes
        else:
            own = muscle + (0 if declared.weapon else CLASS_POINTS * how.extra_dc)
        momentum = 0 if killing else CLASS_POINTS * speed
        added = min(added, dice.points(killing=killing) + 2 * own + momentum)
    if rules.prorate_added_damage:
        added = int(added / (1 + weapon.advantages))
    added += int(declared.push / (1 + weapon.advantages)) + CLASS_POINTS * (
        declared.dc + declared.boost - declared.spread - weak
    )
    return dice.plus(
        _at_two_classes_a_die(added) if weapon.effect == "mental blast" else added, killing=killing
    )


def _at_two_classes_a_die(points: int) -> int:
    return (points + 1) // 2


def _modifiers(
    weapon: Attack,
    how: Maneuver,
    declared: Declaration,
    dice: Dice,
    weak: int,
    levels: LevelBonus,
    rules: HeroRules,
    *,
    located: bool,
) -> tuple[Modifier, ...]:
    unit, aim = rules.metres_per_unit, AIMS[declared.aim]
    offset = how.range_bonus + BRACE_BONUS * declared.brace + levels.cheap.range + levels.broad.range
    far = min(0, range_modifier(declared.range * unit) + offset) if has_range_modifier(weapon, how) else 0
    classes = dice.classes(killing=weapon.killing)
    items = (
        (how.name, how.ocv),
        (weapon.name, weapon.ocv),
        ("Below the STR Minimum", -weak),
        ("Velocity", -(declared.velocity * unit // how.metres_per_ocv) if how.metres_per_ocv else 0),
        ("Further attacks", FURTHER_ATTACK * (declared.attacks - 1)),
        ("Range", far),
        ("At a Focus", -2 * (("at_focus", True) in declared.options)),
        ("Cover", 0 if weapon.mental else declared.cover),
        (aim.label, min(0, aim.ocv + levels.cheap.location + levels.broad.location) * located),
        ("Pulled", -max(1, classes // DICE_PER_PULLED_OCV) * declared.pull),
        ("Modifier", declared.ocv),
    )
    return tuple(Modifier(label, value) for label, value in items if value)
