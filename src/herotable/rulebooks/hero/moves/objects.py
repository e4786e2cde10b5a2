"""Striking something that cannot dodge, such as a wall: no attack roll, and only BODY."""

from collections.abc import Iterable
from itertools import islice

from herotable.engine.asking import Ask
from herotable.engine.game.moves import Action, Pick
from herotable.engine.working import FighterId
from herotable.rulebooks.hero.combat.attack_profile import AttackProfile, profile_of
from herotable.rulebooks.hero.combat.limitations import use
from herotable.rulebooks.hero.damage.defenses import body_rolled, standard_effect
from herotable.rulebooks.hero.dice.blow import Blow
from herotable.rulebooks.hero.dice.damage_roll import DamageRoll
from herotable.rulebooks.hero.fight.state import Declaration, Fight, Fighter
from herotable.rulebooks.hero.moves import attacking


def breakers(fight: Fight, me: Fighter) -> dict[str, AttackProfile]:
    """A fighter's usable attacks that do BODY, the strongest first, by name and with "" for STR."""
    names = attacking.strongest_first(me, fight.rules)
    profiles = (profile_of(me, Declaration(weapon=name), fight.rules) for name in names)
    return {p.declared.weapon: p for p in profiles if p.weapon.does_body and not attacking.unusable(me, p)}


def pick_of(profiles: Iterable[AttackProfile], *, folded: bool = True) -> Pick | None:
    first = islice(profiles, attacking.WORKED_OUT)
    choices = {p.declared.weapon: f"{p.declared.weapon or 'STR'} ({p.blow.dice.written})" for p in first}
    return (
        Pick("weapon", "With", next(iter(choices)), choices, folded=folded, enabling=True)
        if choices
        else None
    )


def picked(fight: Fight, me: Fighter, action: Action) -> AttackProfile:
    return profile_of(me, Declaration(weapon=str(action.inputs.get("weapon", ""))), fight.rules)


def pay_for(fight: Fight, me: Fighter, profile: AttackProfile, ask: Ask) -> tuple[Fight, bool]:
    """Like any attack, it spoils the aim that was taken at someone."""
    return use(fight, me._replace(set_on=""), profile.weapon, ask, profile.strength_end)


def batter(fight: Fight, me: Fighter, profile: AttackProfile, ask: Ask) -> tuple[Fight, int | None]:
    """Put a fighter back, having paid for a blow, and give its BODY. None if the power fails."""
    fight, works = pay_for(fight, me, profile, ask)
    return fight, roll_body(profile.blow, me.id, ask) if works else None


def roll_body(blow: Blow, by: FighterId, ask: Ask) -> int:
    if blow.standard:
        return body_rolled(standard_effect(blow.dice), blow)
    roll = DamageRoll(blow.dice, counted=not blow.killing)
    return ask.roll_into(roll, lambda rolled: body_rolled(rolled, blow), "Damage", by)
