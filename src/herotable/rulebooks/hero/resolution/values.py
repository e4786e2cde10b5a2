"""A fighter's OCV, DCV and skills as they stand, and the switch between 3d6 and beads."""

from functools import lru_cache

from herotable.rulebooks.hero.character.levels import NO_BONUS, level_bonus
from herotable.rulebooks.hero.character.maneuvers import FURTHER_BLOCK
from herotable.rulebooks.hero.fight.hooks import hindrances
from herotable.rulebooks.hero.fight.state import Fighter
from herotable.rulebooks.hero.resolution.beads.contests import BEADS
from herotable.rulebooks.hero.resolution.contests import CombatValue, Modifier, Resolution, SkillValue
from herotable.rulebooks.hero.resolution.three_dice import THREE_DICE

RESOLUTIONS: dict[str, Resolution] = {"3d6": THREE_DICE, "beads": BEADS}
ROLLED_CHARACTERISTICS = ("STR", "DEX", "CON", "INT", "EGO", "PRE")

_side = lru_cache(maxsize=1024)(CombatValue)


def offense(fighter: Fighter, side: CombatValue, *more: Modifier, mental: bool = False) -> CombatValue:
    """An OCV, in the fighter's circumstances. What holds the body does not hinder a `mental` attack."""
    now = fighter.circumstances
    if now.ocv:
        more = (*more, Modifier("Circumstances", now.ocv))
    half = now.half_ocv
    for found in hindrances(fighter) if fighter.effects and not mental else ():
        more, half = more + (Modifier(found.label, found.ocv),) * bool(found.ocv), half or found.half_ocv
    if not (more or half) and fighter.stun > 0:
        return side
    return side._replace(modifiers=side.modifiers + more, half=half, helpless=fighter.knocked_out)


def hampered(fighter: Fighter) -> str:
    """Whether DCV is as usual ("no"), "half" or "zero", by the GM's word or by an effect."""
    if not fighter.effects:
        return fighter.circumstances.hampered
    states = {fighter.circumstances.hampered, *(found.hampered for found in hindrances(fighter))}
    return next(state for state in ("zero", "half", "no") if state in states)


def blocking(fighter: Fighter) -> CombatValue:
    sheet, stance = fighter.sheet, fighter.stance
    cheap, broad = level_bonus(fighter.totals, stance.maneuver)
    side = CombatValue(
        fighter.id, fighter.values["OCV"], cheap_levels=cheap.ocv, broad_levels=broad.ocv, minor=sheet.minor
    )
    items = (stance.maneuver, stance.block), ("Further Block", FURTHER_BLOCK * stance.blocked)
    return offense(fighter, side, *(Modifier(label, value) for label, value in items if value))


def defense(
    fighter: Fighter, *, ranged: bool = False, mental: bool = False, surprised: bool = False
) -> CombatValue:
    """DCV against a kind of attack. What the body does makes no difference to DMCV."""
    sheet, stance, now = fighter.sheet, fighter.stance, fighter.circumstances
    cheap, broad = NO_BONUS
    if sheet.levels:
        names = stance.maneuver, stance.weapon
        cheap, broad = level_bonus(fighter.totals, *names, ranged=ranged, mental=mental)
    if mental:
        value, half, helpless = fighter.values["DMCV"], fighter.stunned, fighter.knocked_out
        return CombatValue(fighter.id, value, (), 0, cheap.dcv, broad.dcv, 0, half, helpless, sheet.minor)
    modifiers: tuple[Modifier, ...] = ()
    if stance.dcv and not stance.dodging:
        modifiers = (Modifier(stance.maneuver, stance.dcv),)
    if fighter.effects:
        modifiers += tuple(Modifier(found.label, found.dcv) for found in hindrances(fighter) if found.dcv)
    if now.underwater:
        modifiers += (Modifier("In water", -2),)
    state = hampered(fighter)
    hindered = fighter.stunned or fighter.prone or fighter.grabbed_by != "" or state == "half"
    return _side(
        fighter.id,
        fighter.values["DCV"],
        (*modifiers, Modifier("Circumstances", now.dcv)) if now.dcv else modifiers,
        stance.dcv * stance.dodging,
        cheap.dcv,
        broad.dcv,
        0,
        hindered or stance.half or surprised,
        fighter.knocked_out or state == "zero",
        sheet.minor,
    )


def talents(fighter: Fighter) -> dict[str, SkillValue]:
    """All that the fighter can roll, by name: skills, Perception and characteristics."""
    values, minor = fighter.values, fighter.sheet.minor
    found = {
        name: SkillValue(
            fighter.id, name, values.get(skill.characteristic), skill.points, skill.levels, minor=minor
        )
        for name, skill in fighter.sheet.skills_by_name.items()
    }
    for name, based_on in (("Perception", "INT"), *((name, name) for name in ROLLED_CHARACTERISTICS)):
        levels = fighter.sheet.perception * (name == "Perception")
        found.setdefault(name, SkillValue(fighter.id, name, values[based_on], levels=levels, minor=minor))
    for hindrance in hindrances(fighter):
        for name, value in found.items():
            if change := hindrance.perception if name == "Perception" else hindrance.skills:
                found[name] = value._replace(modifiers=(*value.modifiers, Modifier(hindrance.label, change)))
    return found


def muscle(fighter: Fighter, strength: int) -> SkillValue:
    return SkillValue(fighter.id, "STR", strength, minor=fighter.sheet.minor)
