"""A fighter's OCV, DCV and skills as they stand, and the switch between 3d6 and beads."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from operator import attrgetter

from herotable.engine.asking import Ask
from herotable.engine.errors import spelling
from herotable.engine.working import FighterId
from herotable.rulebooks.hero.character.levels import level_bonus
from herotable.rulebooks.hero.character.maneuvers import FURTHER_BLOCK
from herotable.rulebooks.hero.character.sheet import Sheet
from herotable.rulebooks.hero.character.totals import Totals
from herotable.rulebooks.hero.character.training import Skill
from herotable.rulebooks.hero.fight.contests import CombatValue, Modifier, Resolution, SkillValue
from herotable.rulebooks.hero.fight.grips import in_hand
from herotable.rulebooks.hero.fight.hooks import Hampered, Hindrance
from herotable.rulebooks.hero.fight.state import Circumstances, Fight, Fighter, Stance
from herotable.rulebooks.hero.resolution.beads.contests import BEADS
from herotable.rulebooks.hero.resolution.three_dice import THREE_DICE, skill_roll

RESOLUTIONS: dict[str, Resolution] = {"3d6": THREE_DICE, "beads": BEADS}
ROLLED_CHARACTERISTICS = ("STR", "DEX", "CON", "INT", "EGO", "PRE")


def offense(fighter: Fighter, side: CombatValue, *more: Modifier, mental: bool = False) -> CombatValue:
    """An OCV, in the fighter's circumstances. What holds the body does not hinder a `mental` attack."""
    now, found = fighter.circumstances, [] if mental else fighter.hindrances
    if not (more or found or now.ocv or now.half_ocv or fighter.knocked_out):
        return side
    items = (("Circumstances", now.ocv), *((each.label, each.ocv) for each in found))
    return side._replace(
        modifiers=(*side.modifiers, *more, *(Modifier(label, value) for label, value in items if value)),
        half=now.half_ocv or any(each.offense == "half" for each in found),
        helpless=fighter.knocked_out or any(each.offense == "zero" for each in found),
    )


def hampered(fighter: Fighter) -> Hampered:
    """What has become of DCV, by the GM's word or by an effect."""
    return _worst(fighter.circumstances, fighter.hindrances)


def _worst(now: Circumstances, hindrances: Iterable[Hindrance]) -> Hampered:
    worst = now.hampered
    for found in hindrances:
        if found.defense != "no" and worst != "zero":
            worst = found.defense
    return worst


def blocking(fighter: Fighter) -> CombatValue:
    sheet, stance = fighter.sheet, fighter.stance
    cheap, broad = level_bonus(fighter.totals, stance.maneuver)
    side = CombatValue(
        fighter.id, fighter.values["OCV"], cheap_levels=cheap.ocv, broad_levels=broad.ocv, minor=sheet.minor
    )
    items = (stance.maneuver, stance.block), ("Further Block", FURTHER_BLOCK * stance.blocked)
    return offense(fighter, side, *(Modifier(label, value) for label, value in items if value))


def defense(
    fight: Fight, fighter: Fighter, *, ranged: bool = False, mental: bool = False, surprised: bool = False
) -> CombatValue:
    """DCV against a kind of attack. What the body does makes no difference to DMCV."""
    half = fighter.stunned or (
        not mental and bool(fighter.prone or surprised or fighter.grabbed_by or in_hand(fight, fighter))
    )
    return _defense(*_DEFENDING(fighter), half, ranged, mental)


_DEFENDING = attrgetter("id", "totals", "stance", "circumstances", "hindrances", "knocked_out")


@lru_cache(maxsize=4096)
def _defense(
    who: FighterId,
    totals: Totals,
    stance: Stance,
    now: Circumstances,
    hindrances: tuple[Hindrance, ...],
    out: bool,
    half: bool,
    ranged: bool,
    mental: bool,
) -> CombatValue:
    cheap, broad = level_bonus(totals, stance.maneuver, stance.weapon, ranged=ranged, mental=mental)
    minor, state = totals.sheet.minor, _worst(now, hindrances)
    if mental:
        return CombatValue(who, totals.values["DMCV"], (), 0, cheap.dcv, broad.dcv, 0, half, out, minor)
    items = (
        (stance.maneuver, stance.dcv * (not stance.dodging)),
        *((found.label, found.dcv) for found in hindrances),
        ("In water", -2 * now.underwater),
        ("Circumstances", now.dcv),
    )
    return CombatValue(
        who,
        totals.values["DCV"],
        tuple(Modifier(label, value) for label, value in items if value),
        dodge=stance.dcv * stance.dodging,
        cheap_levels=cheap.dcv,
        broad_levels=broad.dcv,
        half=half or stance.half or state == "half",
        helpless=out or state == "zero",
        minor=minor,
    )


def talents(fighter: Fighter) -> Mapping[str, SkillValue]:
    """All that the fighter can roll, by name: skills, Perception and characteristics."""
    return _talents(fighter.id, fighter.totals, fighter.hindrances)


@lru_cache(maxsize=512)
def _talents(who: FighterId, totals: Totals, hindrances: tuple[Hindrance, ...]) -> Mapping[str, SkillValue]:
    values, minor = totals.values, totals.sheet.minor
    found = {
        name: SkillValue(who, name, values.get(skill.characteristic), skill.points, skill.levels, minor=minor)
        for name, skill in totals.sheet.skills_by_name.items()
    }
    for name, based_on in (("Perception", "INT"), *((name, name) for name in ROLLED_CHARACTERISTICS)):
        levels = totals.sheet.perception * (name == "Perception")
        found.setdefault(name, SkillValue(who, name, values[based_on], levels=levels, minor=minor))
    for hindrance in sorted(hindrances, key=lambda each: each.sense):
        if hindrance.sense:
            name = perception_by(hindrance.sense)
            found[name] = found.get(name, found["Perception"]).modified(hindrance.label, hindrance.perception)
            continue
        for name, value in found.items():
            if change := hindrance.perception if name == "Perception" else hindrance.skills:
                found[name] = value.modified(hindrance.label, change)
    return found


def perception_by(sense: str) -> str:
    """The name of the roll that a fighter has for a keen sense."""
    return f"Perception by {sense}"


def roll_of(skill: Skill, values: Mapping[str, int]) -> int:
    return skill_roll(values.get(skill.characteristic), skill.points, skill.levels)


def trained(fighter: Fighter, skill: str) -> SkillValue | None:
    """A skill or a characteristic, however the sheet spells it."""
    names, wanted = _spellings(fighter.sheet), spelling(skill)
    name = names.get(wanted) or names.get(wanted.removesuffix("s"))
    return talents(fighter)[name] if name else None


@lru_cache(maxsize=512)
def _spellings(sheet: Sheet) -> Mapping[str, str]:
    return {spelling(name): name for name in (*ROLLED_CHARACTERISTICS, "Perception", *sheet.skills_by_name)}


def familiar(fighter: Fighter, skill: str, characteristic: str) -> SkillValue:
    """A skill that anyone may try, as a familiarity."""
    untrained = SkillValue(fighter.id, skill, fighter.values[characteristic], 1, minor=fighter.sheet.minor)
    return trained(fighter, skill) or untrained


def succeeds(fight: Fight, talent: SkillValue, ask: Ask) -> bool:
    return RESOLUTIONS[fight.rules.resolution].skill(talent, None, fight.rules, ask) is not None


def muscle(fighter: Fighter, strength: int) -> SkillValue:
    return SkillValue(fighter.id, "STR", strength, minor=fighter.sheet.minor)
