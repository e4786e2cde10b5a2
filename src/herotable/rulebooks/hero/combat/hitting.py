"""The attack roll, and handing a hit to its power or maneuver."""

from collections.abc import Sequence

from herotable.engine.asking import Ask
from herotable.engine.working import GM, FighterId
from herotable.rulebooks.hero.combat import focus, grabs, lingering
from herotable.rulebooks.hero.combat.attack_profile import AT_FOCUS, AttackProfile, profile_of
from herotable.rulebooks.hero.combat.limitations import cannot_use, use
from herotable.rulebooks.hero.combat.on_hit import land
from herotable.rulebooks.hero.damage.collisions import fall
from herotable.rulebooks.hero.damage.harm import reached
from herotable.rulebooks.hero.fight.contests import CombatValue, Hits
from herotable.rulebooks.hero.fight.hit import Hit
from herotable.rulebooks.hero.fight.hooks import Hooks, run_hooks
from herotable.rulebooks.hero.fight.state import Declaration, Fight, Fighter
from herotable.rulebooks.hero.ground.senses import blind_dcv, blind_ocv
from herotable.rulebooks.hero.resolution.values import RESOLUTIONS, defense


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
        ask.announce("It misses.", ocv.who, dcv.who, hits=0)
    return hits


def at_target(
    fight: Fight, attacker: Fighter, ocv: CombatValue, profile: AttackProfile, target: Fighter
) -> tuple[CombatValue, CombatValue]:
    """Both sides of an attack roll, with what each can perceive of the other."""
    hit, mental = profile.hit, profile.against_dmcv
    dcv = defense(fight, target, ranged=not hit.close, mental=mental, surprised=hit.declared.surprise)
    if not mental:
        dcv = blind_dcv(fight, dcv, target, attacker, close=hit.close)
    return blind_ocv(fight, ocv, attacker, target, close=hit.close), dcv


def take_effect(fight: Fight, hit: Hit, targets: Sequence[FighterId], ask: Ask) -> Fight:
    """All that follows from an attack that has hit."""
    struck = reached(fight, hit, targets, ask)
    if targets and not (struck or hit.weapon.area):
        return fight
    if hit.declared.option(AT_FOCUS) and not hit.weapon.area:
        hit = focus.aimed(fight, hit, fight.fighter(struck[0]), ask)
    if hit.maneuver.damages:
        fight = lingering.begin(land(fight, hit, struck, ask), hit, struck, ask)
    elif wrestle := grabs.HITS.get(hit.maneuver.effect):
        strength = profile_of(fight.fighter(hit.by), hit.declared, fight.rules).strength
        fight = wrestle(fight, hit, strength, fight.fighter(struck[0]), ask)
    for who in struck:
        fight = run_hooks(fight, fight.fighter(who), Hooks.after_hit, hit, ask)
        if hit.maneuver.target_falls:
            fight = fall(fight, fight.fighter(who), hit.blow.dice.whole, ask)
    return fight


def with_linked(fight: Fight, hit: Hit, target: FighterId, ask: Ask) -> Fight:
    """Powers that are Linked to an attack share its roll, but have their own END and effect."""
    for name in fight.fighter(hit.by).sheet.linked.get(hit.declared.weapon, ()):
        attacker = fight.fighter(hit.by)
        rider = profile_of(attacker, Declaration(weapon=name), fight.rules)
        if not (fight.fighter(target).gone or cannot_use(attacker, rider.weapon)):
            ask.announce("With it comes {attack}.", hit.by, attack=name)
            fight, works = use(fight, attacker, rider.weapon, ask, rider.strength_end)
            fight = take_effect(fight, rider.hit._replace(hooks=hit.hooks), [target], ask) if works else fight
    return fight
