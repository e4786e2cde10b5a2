"""What a declared attack comes to before any die is rolled: its OCV, its dice and its cost."""

from fractions import Fraction
from functools import cache, lru_cache
from typing import NamedTuple, cast

from herotable.engine.game.moves import Toggle
from herotable.engine.map.terrain import ThingKind
from herotable.engine.records import record
from herotable.engine.working import FighterId
from herotable.rulebooks.hero.character.characteristics import MAX_VALUE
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
from herotable.rulebooks.hero.dice.blow import Blow
from herotable.rulebooks.hero.dice.locations import AIMS
from herotable.rulebooks.hero.dice.notation import CLASS_POINTS, Dice
from herotable.rulebooks.hero.fight.contests import CombatValue, Modifier
from herotable.rulebooks.hero.fight.frameworks import room_for
from herotable.rulebooks.hero.fight.hit import BARE, Hit, blow_of, rolls_average
from herotable.rulebooks.hero.fight.hooks import Hooks
from herotable.rulebooks.hero.fight.state import Declaration, Fighter, Stance
from herotable.rulebooks.hero.fight.supplies import Supply, charges_of, reserve_of
from herotable.rulebooks.hero.ground.things import BUILDS, LARGE, a
from herotable.rulebooks.hero.options import HeroRules

POINT_BLANK = 8
"""In metres."""
AT_FOCUS = Toggle("at_focus", "Aim at a Focus", help="−2 OCV. Enough BODY breaks it.")
ONE_HAND = Toggle("one_hand", "In one hand", help="Its STR Minimum is 2 higher.", remembered=True)
ONE_HANDED = 2

UNARMED = {
    "killing": BARE.but(effect="killing"),
    "nnd": BARE.but(defense="none"),
}
"""What a martial maneuver of each effect strikes with, if not with plain STR."""


@record
class AttackProfile(NamedTuple):
    hit: Hit
    """What reaches the target, if the roll is made."""
    label: str
    ocv: CombatValue
    shots: int
    strength: int
    """What counts in a Grab or a Disarm."""
    strength_end: int
    """With any Push."""
    stance: Stance
    mental_cv: bool
    is_ranged: bool
    supply: Supply | None
    reserve: Supply | None
    """Where the weapon's END comes from, if not from its owner."""

    @property
    def declared(self) -> Declaration:
        return self.hit.declared

    @property
    def maneuver(self) -> Maneuver:
        return self.hit.maneuver

    @property
    def weapon(self) -> Attack:
        return self.hit.weapon

    @property
    def blow(self) -> Blow:
        return self.hit.blow

    @property
    def paid_first(self) -> bool:
        """It takes Extra Time, and is paid for as that begins."""
        return self.hit.maneuver.delayed and self.weapon.limited.extra_time != "none"

    @property
    def against_dmcv(self) -> bool:
        against = self.hit.weapon.target_cv
        return self.mental_cv if against == "usual" else against == "DMCV"

    def end(self, shots: int) -> int:
        """What the attacker pays."""
        return (0 if self.reserve else self.weapon.end_cost * shots) + self.strength_end


def range_modifier(metres: int) -> int:
    """Nothing up to 8 m, then −2 for each doubling."""
    return -2 * ((metres - 1) // POINT_BLANK).bit_length() if metres > 0 else 0


def has_range_modifier(weapon: Attack, how: Maneuver) -> bool:
    return bool(weapon.ranged or how.ranged) and not (weapon.no_range_modifier or weapon.mental)


def can_push(weapon: Attack, how: Maneuver) -> bool:
    """Only what costs END can be Pushed: a power's dice, or the STR behind a blow."""
    return bool((weapon.end_cost and weapon.classes) or (weapon.uses_str and how.strength))


def strength_end(strength: int, rules: HeroRules) -> int:
    return end_for(strength * 10 // rules.strength_per_end)


def weapon_of(sheet: Sheet, declared: Declaration) -> Attack:
    if declared.move == AIM_POWER:
        return sheet.manual_by_name[declared.weapon].as_attack(declared.cv == "OMCV")
    if declared.thing:
        return _wielded(declared.thing, declared.move == "fling")
    if declared.weapon:
        return sheet.attacks_by_name[declared.weapon]
    return UNARMED.get(sheet.maneuvers_by_name[declared.martial].effect, BARE) if declared.martial else BARE


@cache
def _wielded(kind: ThingKind, thrown: bool) -> Attack:
    return BARE.but(name=a(f"thrown {kind}" if thrown else kind), area="one hex" * (BUILDS[kind].kg >= LARGE))


def _as_used(weapon: Attack, totals: Totals, declared: Declaration, room: int | None) -> Attack:
    """The weapon after Aids and Drains, within its framework, and at the strength declared."""
    weapon = totals.resized(weapon) if declared.weapon else weapon
    for power in cast("tuple[Hooks, ...]", totals.active):
        weapon = power.weapon(weapon, totals, declared)
    if weapon.limited.hand_and_a_half and declared.option(ONE_HAND):
        weapon = weapon.but(str_minimum=min(MAX_VALUE, weapon.str_minimum + ONE_HANDED))
    most = weapon.classes
    if room is not None and weapon.limited.variable_slot and weapon.points:
        # With no room at all, it is shown whole, and refused.
        most = min(most, max(0, room) * weapon.classes // weapon.points) or most
    return weapon.at_strength(
        min(declared.dice, most) if declared.dice and not weapon.limited.full_power else most
    )


def _muscle(weapon: Attack, how: Maneuver, declared: Declaration, strength: int) -> tuple[int, Declaration]:
    """The STR that is used. A blow that is held back uses less, and so tires less."""
    strength = max(0, strength) if weapon.uses_str and how.strength else 0
    if declared.dice and not declared.weapon:
        strength = min(strength, CLASS_POINTS * declared.dice)
    if declared.thing:
        strength = min(strength, CLASS_POINTS * BUILDS[declared.thing].most_dice)
    plain = how.strength == 100 and how.effect != "nnd" and not weapon.advantages
    held = (
        min(-declared.dc, max(0, strength - weapon.str_minimum) // CLASS_POINTS)
        if plain and declared.dc < 0
        else 0
    )
    return strength - CLASS_POINTS * held, declared._replace(dc=declared.dc + held)


def profile_of(fighter: Fighter, declared: Declaration, rules: HeroRules) -> AttackProfile:
    slot = fighter.sheet.frameworks and fighter.sheet.attacks_by_name.get(declared.weapon)
    room = room_for(fighter, slot) if slot and slot.limited.variable_slot else None
    return profile_from(fighter.id, fighter.totals, declared, rules, room)


@lru_cache(maxsize=4096)
def profile_from(
    who: FighterId, totals: Totals, declared: Declaration, rules: HeroRules, room: int | None = None
) -> AttackProfile:
    """`room` is what its framework leaves a variable slot."""
    sheet, values = totals.sheet, totals.values
    how, weapon = maneuver_of(sheet, declared.move, declared.martial), weapon_of(sheet, declared)
    weapon = _as_used(weapon, totals, declared, room)
    if (time := weapon.limited.extra_time) != "none":
        how = how._replace(
            full_phase=how.full_phase or time != "phase", delayed=how.delayed or time != "full phase"
        )
    strength, added = _muscle(weapon, how, declared, values["STR"])
    push = min(declared.push, max(strength, weapon.points * bool(weapon.end_cost))) * can_push(weapon, how)
    mental_cv, ranged = weapon.mental or weapon.mental_cv, weapon.ranged or bool(how.ranged)
    levels = level_bonus(totals, how.name, weapon.name, ranged=ranged, mental=mental_cv)
    # Each 5 or part of 5 below a STR Minimum costs 1 OCV and a damage class.
    weak = -(min(0, values["STR"] - weapon.str_minimum) // CLASS_POINTS) if weapon.str_minimum else 0
    talents = sum(talent.extra_dc for n, talent in sheet.extra_damage.items() if n in declared.extras)
    dice = Dice()
    if how.damages and (weapon.classes or not weapon.power):
        dice = _dice(weapon, how, added._replace(push=push), strength, weak, talents, levels, rules)
    if declared.thing:
        dice = min(dice, Dice(BUILDS[declared.thing].most_dice))
    located = rules.hit_locations and how.damages and weapon.against in ("PD", "ED")
    located = located and not (weapon.area or (weapon.one_defense and weapon.increments))
    ocv = CombatValue(
        who,
        values["OMCV" if mental_cv else "OCV"],
        _modifiers(weapon, how, declared, dice, weak, levels, rules, located=located),
        cheap_levels=levels.cheap.ocv,
        broad_levels=levels.broad.ocv,
        spreading=min(declared.spread, weapon.classes),
        minor=sheet.minor,
    )
    blow = blow_of(weapon, dice, pulled=declared.pull, average=rolls_average(sheet, rules))
    close = not (ranged or mental_cv or weapon.area)
    with_weapon = f"{how.name} ({declared.weapon})" if declared.weapon else how.name
    by_itself = declared.thing or (declared.weapon and declared.move in ("attack", AIM_POWER))
    return AttackProfile(
        Hit("attack", who, weapon, blow, declared, how, close, located),
        label=(declared.weapon or weapon.name) if by_itself else with_weapon,
        ocv=ocv,
        shots=1 if how.withheld else min(declared.shots or weapon.autofire, weapon.autofire),
        strength=strength
        + push
        + CLASS_POINTS * (how.dc + how.extra_dc + _from_velocity(how, declared, rules)),
        strength_end=strength_end(strength, rules) + push,
        stance=Stance(how.name, weapon.name, how.dcv, how.half_dcv or declared.brace),
        mental_cv=mental_cv,
        is_ranged=bool(ranged or weapon.mental),
        supply=charges_of(sheet, weapon),
        reserve=reserve_of(sheet, weapon),
    )


def _from_velocity(how: Maneuver, declared: Declaration, rules: HeroRules) -> int:
    """In damage classes."""
    return declared.velocity * rules.metres_per_unit // how.metres_per_dc if how.metres_per_dc else 0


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
    """The weapon's dice with all that adds to them, reckoned in points that buy dice at its price."""
    killing, dice, advantaged = weapon.killing, weapon.damage, 1 + Fraction(weapon.advantages)
    muscle = Fraction(max(0, strength * how.strength // 100 - weapon.str_minimum))
    speed = _from_velocity(how, declared, rules)
    classes = how.dc + how.extra_dc
    if how.effect == "nnd" and not declared.weapon:  # Two damage classes make a die.
        return dice.plus((CLASS_POINTS * (classes + talents + declared.dc) + declared.push + 1) // 2)
    if killing and rules.halve_killing_classes:
        classes //= 2
    if killing and not rules.prorate_added_damage:  # This much is prorated in every edition.
        muscle /= advantaged
    added = muscle + CLASS_POINTS * (classes + talents + speed + levels.cheap.classes + levels.broad.classes)
    if rules.doubling_limit:
        # What is part of the base is no addition: a bare hand's own maneuver, or the STR behind a blow.
        if killing:
            own = Fraction(0 if declared.weapon else CLASS_POINTS * classes)
        else:
            own = muscle + (0 if declared.weapon else CLASS_POINTS * how.extra_dc)
        added = min(added, weapon.base_points + 2 * own + (0 if killing else CLASS_POINTS * speed))
    if rules.prorate_added_damage:
        added /= advantaged
    # A Push pays for all of a power's advantages, and anything else only for those that add to its damage.
    pushed = weapon.end_cost and weapon.base_points
    added = Fraction(int(added)) + declared.push / (
        Fraction(weapon.points, weapon.base_points) if pushed else advantaged
    )
    added += CLASS_POINTS * (declared.boost / advantaged + declared.dc - declared.spread - weak)
    return dice.plus(-(-int(added) * CLASS_POINTS // weapon.class_points), killing=killing)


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
        ("At a Focus", -2 * declared.option(AT_FOCUS)),
        ("Cover", 0 if weapon.mental else declared.cover),
        (aim.label, min(0, aim.ocv + levels.cheap.location + levels.broad.location) * located),
        ("Pulled", -max(1, classes // DICE_PER_PULLED_OCV) * declared.pull),
        ("Modifier", declared.ocv),
    )
    return tuple(Modifier(label, value) for label, value in items if value)


def attack_profiles(sheet: Sheet, rules: HeroRules) -> list[AttackProfile]:
    """A punch, each attack that does damage, and each martial strike."""
    weapons = (name for name, attack in sheet.attacks_by_name.items() if not attack.power)
    strikes = (m.name for m in sheet.maneuvers if m.effect in ("strike", "killing", "nnd") and not m.ranged)
    declared = [Declaration(weapon=n) for n in ("", *weapons)] + [Declaration("martial", n) for n in strikes]
    fresh = Fighter.alone(sheet)
    return [profile_of(fresh, each, rules) for each in declared]
