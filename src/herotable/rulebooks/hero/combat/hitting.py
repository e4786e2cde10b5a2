"""The attack roll, and handing a hit to its power or maneuver."""

from herotable.engine.asking import Ask
from herotable.engine.working import GM, FighterId
from herotable.rulebooks.hero.combat import grabs
from herotable.rulebooks.hero.combat.attack_profile import AttackProfile
from herotable.rulebooks.hero.fight.hooks import extended, hooks_on, is_immune, run_hooks
from herotable.rulebooks.hero.fight.state import Fight, Fighter
from herotable.rulebooks.hero.powers import POWERS
from herotable.rulebooks.hero.resolution.contests import CombatValue, Hits
from herotable.rulebooks.hero.resolution.values import RESOLUTIONS


def to_hit(
    fight: Fight,
    ocv: CombatValue,
    dcv: CombatValue,
    shots: int,
    ask: Ask,
    mental: bool = False,
    *,
    astray: bool = False,
) -> Hits:
    """An attack that is `astray` misses whatever is rolled."""
    rules = fight.rules
    hits = RESOLUTIONS[rules.resolution].attack(ocv, dcv, rules, ask, shots, rules.cv_names(mental))
    if astray:
        ask.confide("{1} is out of its reach.", ocv.who, dcv.who, reveals=(GM,))
        hits = Hits(0)
    if hits.number:
        ask.announce(
            "It hits." if shots == 1 else "{hits} shots hit." if hits.number > 1 else "1 shot hits.",
            ocv.who,
            dcv.who,
            hits=hits.number,
        )
        ask.mark("hit", ocv.who)
    else:
        ask.announce("It misses.", ocv.who, dcv.who)
    return hits


def take_effect(fight: Fight, profile: AttackProfile, target: FighterId, great_roll: int, ask: Ask) -> Fight:
    how = profile.maneuver
    victim = fight.fighter(target)
    hooked = hooks_on(victim)
    mindless = profile.weapon.mental and victim.sheet.automaton != "no"
    if mindless or (hooked and is_immune(fight, victim, profile)):
        ask.announce("It has no effect on {0}.", target)
        return fight
    for extension in extended("before_effect"):
        fight = extension.before_effect(fight, profile, target, ask)
    if how.damages:
        fight = POWERS[profile.power].hit(fight, profile, target, great_roll, ask)
    elif seize := grabs.HITS.get(how.effect):
        fight = seize(fight, profile, fight.fighter(target), ask)
    for extension in extended("after_effect"):
        fight = extension.after_effect(fight, profile, target, ask)
    if hooked:
        fight = _after_hit(fight, victim, profile, ask)
    return grabs.fall(fight, fight.fighter(target), profile.blow.dice, ask) if how.target_falls else fight


def _after_hit(fight: Fight, victim: Fighter, profile: AttackProfile, ask: Ask) -> Fight:
    return run_hooks(fight, victim, lambda hooks, fight, me: hooks.after_hit(fight, me, profile, ask))
