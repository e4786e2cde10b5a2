"""Who perceives whom, and what fighting blind does to combat values."""

from herotable.rulebooks.hero.fight.hooks import hindrances
from herotable.rulebooks.hero.fight.state import Fighter
from herotable.rulebooks.hero.resolution.contests import CombatValue, Modifier

LOCATED = "located"
"""The effect of a non-targeting Perception roll. Its source is the foe who was found."""


def working_senses(fighter: Fighter) -> set[str]:
    """The fighter's targeting sense groups, less those that it has lost."""
    return set[str](fighter.sheet.senses).difference(*(found.blinded for found in hindrances(fighter)))


def perceives(me: Fighter, other: Fighter) -> bool:
    """Whether a targeting sense finds the other."""
    if not (me.effects or other.effects or other.sheet.powers) or me.id == other.id:
        return True
    return bool(working_senses(me).difference(*(found.unseen for found in hindrances(other))))


def has_located(me: Fighter, other: Fighter) -> bool:
    return any(effect.source == other.id for effect in me.effects_of(LOCATED))


def blind_ocv(ocv: CombatValue, me: Fighter, target: Fighter, *, close: bool) -> CombatValue:
    if perceives(me, target):
        return ocv
    return ocv._replace(half=True) if close or has_located(me, target) else ocv._replace(helpless=True)


def blind_dcv(dcv: CombatValue, me: Fighter, attacker: Fighter, *, close: bool) -> CombatValue:
    if perceives(me, attacker):
        return dcv
    if not has_located(me, attacker):
        return dcv._replace(half=True)
    return dcv._replace(modifiers=(*dcv.modifiers, Modifier("Fighting blind", -1))) if close else dcv
