"""Damage that needs no attack roll: a squeeze, a throw, a Damage Shield."""

from functools import lru_cache

from herotable.engine.asking import Ask
from herotable.engine.working import FighterId
from herotable.rulebooks.hero.character.entries import Attack
from herotable.rulebooks.hero.combat.attack_profile import BARE, AttackProfile, profile_of
from herotable.rulebooks.hero.damage import blows
from herotable.rulebooks.hero.dice.notation import Dice
from herotable.rulebooks.hero.fight.hooks import is_immune
from herotable.rulebooks.hero.fight.state import Declaration, Fight, Fighter


def profile_with(fight: Fight, me: Fighter, weapon: Attack) -> AttackProfile:
    """A weapon's own dice, with nothing added and no hit location."""
    plain = profile_of(me, Declaration(), fight.rules)
    blow = plain.blow._replace(
        dice=weapon.damage,
        killing=weapon.killing,
        armor_piercing=weapon.armor_piercing,
        penetrating=weapon.penetrating,
        stun_only=not weapon.does_body,
    )
    return plain._replace(
        label=weapon.name, weapon=weapon, power=weapon.effect, blow=blow, close=False, located=False
    )


@lru_cache(maxsize=256)
def force(dice: Dice, defense: str = "PD") -> Attack:
    """Plain dice that do no knockback."""
    return BARE.but(dice=str(dice), defense=defense, knockback="none")


def spared(fight: Fight, profile: AttackProfile, target: Fighter) -> bool:
    """Whether a hit would have no effect."""
    if profile.weapon.mental and target.sheet.automaton != "no":
        return True
    return is_immune(fight, target, profile)


def inflict(fight: Fight, by: FighterId, weapon: Attack, target: FighterId, ask: Ask) -> Fight:
    """The log should have just named the target."""
    profile = profile_with(fight, fight.fighter(by), weapon)
    if spared(fight, profile, fight.fighter(target)):
        ask.announce("It has no effect on {0}.", target)
        return fight
    return blows.hit(fight, profile, target, 0, ask)
