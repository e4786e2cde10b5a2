"""A hit landing: where, against what defenses, and with what knockback."""

from functools import partial

from herotable.engine.asking import Ask
from herotable.engine.working import FighterId
from herotable.rulebooks.hero.character.protection import Protection
from herotable.rulebooks.hero.combat.attack_profile import BARE, AttackProfile
from herotable.rulebooks.hero.damage.defenses import (
    NO_LOCATION,
    Blow,
    Spot,
    Taken,
    after_defenses,
    roll_damage,
    spot_at,
    times,
)
from herotable.rulebooks.hero.damage.harm import (
    defenses_met,
    land,
    negated,
    protection_of,
    roll_taken,
    weakness_found,
)
from herotable.rulebooks.hero.damage.knockback import knock_back
from herotable.rulebooks.hero.damage.locations import AIMS, locate
from herotable.rulebooks.hero.dice.damage_roll import Damage
from herotable.rulebooks.hero.fight import health
from herotable.rulebooks.hero.fight.hooks import hooks_on
from herotable.rulebooks.hero.fight.state import Fight, Fighter


def hit(fight: Fight, profile: AttackProfile, target_id: FighterId, great_roll: int, ask: Ask) -> Fight:
    """One hit on one target."""
    by, rules, target = profile.ocv.who, fight.rules, fight.fighter(target_id)
    if not (rules.knockback or profile.maneuver.recoil or hooks_on(target)):
        taken = ask.merged(partial(_damage_taken, fight, profile, target, great_roll))
        return health.suffer(fight, target, taken, ask, named=True)
    blow, protection, spot = _where(fight, profile, target, great_roll, ask)
    damage = roll_damage(blow, spot, lambda rolled: rolled, rules, ask, by)
    fight = land(fight, profile, target, (damage, blow), protection, spot, ask, named=True)
    fight, moved = knock_back(fight, by, target_id, profile, damage, ask)
    return (
        _recoil(fight, fight.fighter(by), profile, damage, moved, ask) if profile.maneuver.recoil else fight
    )


def _damage_taken(fight: Fight, profile: AttackProfile, target: Fighter, great_roll: int, ask: Ask) -> Taken:
    blow, protection, spot = _where(fight, profile, target, great_roll, ask)
    return roll_taken(fight.rules, target.id, blow, protection, spot, profile.ocv.who, ask)


def _where(
    fight: Fight, profile: AttackProfile, target: Fighter, great_roll: int, ask: Ask
) -> tuple[Blow, Protection, Spot]:
    """Where a hit lands, what protects the target there, and what Damage Negation leaves of the blow."""
    by, weapon = profile.ocv.who, profile.weapon
    weakness = weakness_found(fight, by, target.id)
    totals = defenses_met(target, profile, ask)
    if profile.located and not target.sheet.no_hit_locations:
        spot, protection = locate(
            AIMS[profile.declared.aim].roll,
            lambda number: (
                spot_at(number, profile.blow, fight.rules),
                protection_of(target, weapon, number, weakness, totals),
            ),
            ask,
            by,
            great_roll,
        )
    else:
        spot, protection = NO_LOCATION, protection_of(target, weapon, None, weakness, totals)
    return negated(profile.blow, protection, weapon), protection, spot


def _recoil(
    fight: Fight, attacker: Fighter, profile: AttackProfile, damage: Damage, moved: bool, ask: Ask
) -> Fight:
    """The attacker's share of a collision, against the attacker's own defenses."""
    how = profile.maneuver
    share = 1 if how.recoils_unless_moved and not moved else how.recoil
    total, counted = (times(100 * part // share, 1) for part in (damage.total, damage.counted))
    damage, blow = Damage(total, counted, damage.multiplier), Blow(profile.blow.dice, profile.blow.killing)
    ask.announce("{0} feels the impact too.", attacker.id)
    taken = after_defenses(
        damage, blow, protection_of(attacker, BARE), NO_LOCATION, fight.rules, ask, attacker.id
    )
    return health.suffer(fight, attacker, taken, ask)
