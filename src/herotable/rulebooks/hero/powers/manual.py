"""Powers that herotable does not automate: it rolls their dice, and the GM applies them."""

from herotable.engine.asking import Ask
from herotable.engine.working import FighterId
from herotable.rulebooks.hero.combat.attack_profile import AttackProfile
from herotable.rulebooks.hero.dice.damage_roll import DamageRoll
from herotable.rulebooks.hero.dice.notation import Dice
from herotable.rulebooks.hero.fight.state import Fight
from herotable.rulebooks.hero.powers.kind import PowerKind


def roll_for_the_gm(dice: Dice, by: FighterId, ask: Ask) -> None:
    total, body, _ = ask.roll(DamageRoll(dice), "Effect", by)
    ask.confide("The dice come to {total}, or {body} BODY, for the GM to apply.", by, total=total, body=body)


def _hit(fight: Fight, profile: AttackProfile, target: FighterId, great_roll: int, ask: Ask) -> Fight:
    roll_for_the_gm(profile.weapon.damage, profile.ocv.who, ask)
    return fight


POWERS = {"manual": PowerKind(_hit)}
