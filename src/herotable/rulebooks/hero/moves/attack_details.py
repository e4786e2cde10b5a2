"""The line under an attack's button: its dice, its OCV and its cost."""

import re

from herotable.rulebooks.hero.character.maneuvers import signed
from herotable.rulebooks.hero.combat.attack_profile import AttackProfile
from herotable.rulebooks.hero.fight.state import Fighter
from herotable.rulebooks.hero.ground import senses
from herotable.rulebooks.hero.options import HeroRules
from herotable.rulebooks.hero.resolution.three_dice import combat_value
from herotable.rulebooks.hero.resolution.values import offense

_METRES = re.compile(r"\b([0-9]{1,9}) m\b((?: radius)?)")
_EFFECTS = {
    "grab": "holds the target",
    "disarm": "STR against STR",
    "other": "",
    "snatch": "takes what is held",
}
_NOTES = {
    "haymaker": "lands at the end of the next Segment",
    "multiple": "Sweep or Rapid Fire: −2 OCV for each extra attack, and a miss ends it",
    "cover": "the damage is held back until you fire",
    "move_by": "you take a third",
    "move_through": "you take half",
}


def in_units(text: str, rules: HeroRules) -> str:
    """Sheets keep metres, and a table may play in inches."""
    if rules.distance != "inches":
        return text

    def inches(found: re.Match[str]) -> str:
        centre = bool(found[2])  # A radius in inches counts the centre hex, and one in metres does not.
        return f'{int(found[1]) / rules.metres_per_unit + centre:.10g}"{found[2]}'

    return _METRES.sub(inches, text)


def damage_words(profile: AttackProfile) -> str:
    if profile.weapon.power:
        return profile.weapon.power.described(profile.blow.dice)
    effect = "NND" if profile.weapon.against == "none" else profile.weapon.effect.removeprefix("normal")
    return f"{profile.blow.dice.written} {effect}".strip()


def _aim(profile: AttackProfile, fighter: Fighter, rules: HeroRules) -> str:
    """The OCV with all that is known before the target is. Beads have no such total."""
    name = rules.cv_names(profile.mental_cv)[0]
    if rules.resolution != "beads":
        ocv = offense(fighter, profile.ocv, mental=profile.mental_cv)
        if not (senses.working_senses(fighter) or profile.weapon.area):
            halved = profile.hit.close or fighter.effects_of(senses.Located)
            ocv = ocv._replace(half=True, helpless=ocv.helpless or not halved)
        return f"{name}\N{NO-BREAK SPACE}{combat_value(ocv)}"
    bonus = profile.maneuver.ocv + profile.weapon.ocv
    return signed(bonus, name) if bonus else ""


def describe(profile: AttackProfile, fighter: Fighter, rules: HeroRules) -> str:
    how, weapon = profile.maneuver, profile.weapon
    parts = (
        damage_words(profile) if how.damages else _EFFECTS[how.effect],
        in_units(weapon.area, rules),
        profile.shots > 1 and f"{profile.shots} shots",
        not profile.hit.helps and _aim(profile, fighter, rules),
        how.dcv and signed(how.dcv, "DCV"),
        how.half_dcv and "half DCV",
        how.target_falls and "the target falls",
        rules.track_end
        and profile.end(profile.shots)
        and f"{profile.end(profile.shots)}\N{NO-BREAK SPACE}END",
        profile.supply and f"{profile.supply.left(fighter)} left",
        _NOTES.get(profile.declared.move),
    )
    with_weapon = (
        f"{profile.declared.weapon}: "
        if profile.declared.weapon and profile.declared.move != "attack"
        else ""
    )
    return with_weapon + " · ".join(str(part) for part in parts if part)
