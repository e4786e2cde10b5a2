"""Striking something that cannot dodge, such as a wall or an Entangle: no attack roll, and only BODY."""

from collections.abc import Iterable
from itertools import islice

from herotable.engine.asking import Ask
from herotable.engine.working import FighterId
from herotable.rulebooks.hero.combat import attack, limitations
from herotable.rulebooks.hero.combat.attack_profile import AttackProfile, profile_of
from herotable.rulebooks.hero.damage.defenses import Blow, body_rolled, standard_effect
from herotable.rulebooks.hero.dice.damage_roll import DamageRoll
from herotable.rulebooks.hero.fight import health
from herotable.rulebooks.hero.fight.state import Declaration, Fight, Fighter
from herotable.rulebooks.hero.moves import attacking


def breakers(fight: Fight, me: Fighter) -> dict[str, AttackProfile]:
    """A fighter's usable attacks that do BODY, the strongest first, by name and with "" for STR."""
    names = attacking.strongest_first(me, fight.rules)
    profiles = (profile_of(me, Declaration(weapon=name), fight.rules) for name in names)
    return {p.declared.weapon: p for p in profiles if p.weapon.does_body and not attacking.unusable(me, p)}


def choices(profiles: Iterable[AttackProfile]) -> dict[str, str]:
    """For a `Pick` of the weapon."""
    first = islice(profiles, attacking.WORKED_OUT)
    return {p.declared.weapon: f"{p.declared.weapon or 'STR'} ({p.blow.dice.written})" for p in first}


def use(fight: Fight, me: Fighter, profile: AttackProfile, ask: Ask) -> tuple[Fight, bool]:
    """Put a fighter back, less the END and any charge, and say whether the power works."""
    fight = health.pay(fight, attack.draw_supplies(fight, me, profile, 1), profile.end(1), ask)
    return limitations.activate(fight, fight.fighter(me.id), profile.weapon, ask)


def roll_body(blow: Blow, by: FighterId, ask: Ask) -> int:
    if blow.standard:
        return body_rolled(standard_effect(blow.dice), blow)
    roll = DamageRoll(blow.dice, counted=not blow.killing)
    return ask.roll_into(roll, lambda rolled: body_rolled(rolled, blow), "Damage", by)


def defense_against(blow: Blow, defense: int) -> int:
    """Armor Piercing halves it, in the defender's favour."""
    return defense - defense // 2 if blow.armor_piercing else defense
