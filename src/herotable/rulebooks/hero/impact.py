"""A hit landing: where, against what defenses, and with what knockback."""

from collections.abc import Sequence
from functools import lru_cache
from random import Random

from herotable.engine.asking import Ask
from herotable.engine.rolls import Total, dice
from herotable.engine.sampling import Sampler
from herotable.engine.working import GM, FighterId
from herotable.rulebooks.hero import health
from herotable.rulebooks.hero.abilities import Attack
from herotable.rulebooks.hero.characteristics import METRES_PER_INCH
from herotable.rulebooks.hero.damage import (
    NO_LOCATION,
    Blow,
    Cover,
    Spot,
    Taken,
    after_defenses,
    body_rolled,
    roll_damage,
    spot_at,
    times,
)
from herotable.rulebooks.hero.damage_roll import Damage
from herotable.rulebooks.hero.dice import CLASS_POINTS, MAX_DAMAGE_DICE, Dice
from herotable.rulebooks.hero.fight import Fight, Fighter, Weakness
from herotable.rulebooks.hero.locations import AIMS, locate
from herotable.rulebooks.hero.options import HeroRules
from herotable.rulebooks.hero.plans import BARE, Plan
from herotable.rulebooks.hero.totals import Guard

KNOCKBACK_DICE = 2

_NO_LOG = Sampler(Random(0))


def cover_of(
    target: Fighter, weapon: Attack, location: int | None = None, weakness: Weakness | None = None
) -> Cover:
    cover = _behind(target.totals.guards[weapon.against, location], weapon.killing, target.knocked_out)
    for vulnerability in target.sheet.vulnerabilities:
        if vulnerability.catches(weapon):
            cover = cover._replace(
                stun_vulnerability=max(cover.stun_vulnerability, round(100 * vulnerability.stun)),
                body_vulnerability=max(cover.body_vulnerability, round(100 * vulnerability.body)),
            )
    return _weakened(cover, weakness) if weakness and not weapon.mental else cover


@lru_cache(maxsize=1024)
def _behind(guard: Guard, killing: bool, knocked_out: bool) -> Cover:
    return Cover(*guard[:6], guard.resistant_reduction if killing else guard.reduction, knocked_out)


def _weakened(cover: Cover, weakness: Weakness) -> Cover:
    def halved(total: int, resistant: int) -> tuple[int, int]:
        kept = -(-resistant >> weakness.resistant)
        return kept - (-max(0, total - resistant) >> weakness.normal), kept

    parts = *halved(cover.total, cover.resistant), *halved(cover.hardened, cover.hardened_resistant)
    return Cover._make((*parts, *cover[4:]))


def negated(blow: Blow, cover: Cover, weapon: Attack) -> Blow:
    """The blow without the dice that Damage Negation takes."""
    if not cover.negation:
        return blow
    points = CLASS_POINTS * cover.negation // (2 if weapon.effect == "mental blast" else 1)
    return blow._replace(dice=blow.dice.plus(-points, killing=blow.killing))


def hit(fight: Fight, by: FighterId, target_id: FighterId, plan: Plan, great_roll: int, ask: Ask) -> Fight:
    """One hit on one target."""
    rules, target, weapon = fight.rules, fight.fighter(target_id), plan.weapon
    weakness = _weakness(fight, by, target_id)
    if plan.located and not target.sheet.no_hit_locations:
        spot, cover = locate(
            AIMS[plan.swing.aim].roll,
            lambda number: (spot_at(number, plan.blow, rules), cover_of(target, weapon, number, weakness)),
            ask,
            by,
            great_roll,
        )
    else:
        spot, cover = NO_LOCATION, cover_of(target, weapon, None, weakness)
    blow = negated(plan.blow, cover, weapon)
    if not (rules.knockback or plan.technique.recoil):
        return harm(fight, target, blow, cover, spot, by, ask, named=True)
    damage = roll_damage(blow, spot, lambda rolled: rolled, rules, ask, by)
    taken = after_defenses(damage, blow, cover, spot, rules, ask, target_id)
    fight, moved = _knock_back(
        health.suffer(fight, target, taken, ask, named=True), by, target_id, plan, damage, ask
    )
    return _recoil(fight, fight.fighter(by), plan, damage, moved, ask) if plan.technique.recoil else fight


def blast(fight: Fight, by: FighterId, targets: Sequence[FighterId], plan: Plan, ask: Ask) -> Fight:
    """An area attack: one damage roll serves all who face the same dice."""
    rolled: dict[Blow, Damage] = {}
    for target_id in targets:
        target = fight.fighter(target_id)
        cover = cover_of(target, plan.weapon, None, _weakness(fight, by, target_id))
        blow = negated(plan.blow, cover, plan.weapon)
        if blow not in rolled:
            rolled[blow] = roll_damage(blow, NO_LOCATION, lambda damage: damage, fight.rules, ask, by)
        taken = after_defenses(rolled[blow], blow, cover, NO_LOCATION, fight.rules, ask, target_id)
        fight = health.suffer(fight, target, taken, ask)
        fight, _ = _knock_back(fight, by, target_id, plan, rolled[blow], ask)
    return fight


def harm(
    fight: Fight,
    target: Fighter,
    blow: Blow,
    cover: Cover,
    spot: Spot,
    by: FighterId,
    ask: Ask,
    named: bool = False,
) -> Fight:
    """Roll damage that has no further effects, and take it."""
    rules = fight.rules

    def taken(damage: Damage) -> Taken:
        if ask.logging or type(damage.total) is not int:  # Exact odds hand it arrays.
            return after_defenses(damage, blow, cover, spot, rules, ask, target.id)
        return _unlogged(damage, blow, cover, spot, rules)

    return health.suffer(fight, target, roll_damage(blow, spot, taken, rules, ask, by), ask, named)


def knock_down(fight: Fight, target: Fighter, ask: Ask) -> Fight:
    if not target.prone:
        ask.announce("{0} falls.", target.id)
    return fight.put(target.but(prone=True, windup=None, set_on=""))


@lru_cache(maxsize=8192)
def _unlogged(damage: Damage, blow: Blow, cover: Cover, spot: Spot, rules: HeroRules) -> Taken:
    """Simulation meets the same roll against the same defenses again and again."""
    return after_defenses(damage, blow, cover, spot, rules, _NO_LOG, GM)


def _weakness(fight: Fight, by: FighterId, target: FighterId) -> Weakness | None:
    attacker = fight.fighter(by)
    return attacker.weakness_of(target) if attacker.weaknesses else None


def _knock_back(
    fight: Fight, by: FighterId, target_id: FighterId, plan: Plan, damage: Damage, ask: Ask
) -> tuple[Fight, bool]:
    """The fight afterwards, and whether the target was moved. Without the option, it is taken to be."""
    if not fight.rules.knockback:
        return fight, True
    weapon, target = plan.weapon, fight.fighter(target_id)
    if weapon.knockback == "none" or plan.blow.stun_only:
        return fight, False
    body = body_rolled(damage, plan.blow) * (2 if weapon.knockback == "double" else 1)
    now = target.circumstances
    count = KNOCKBACK_DICE + weapon.killing + bool(plan.swing.martial) + now.underwater - now.airborne
    resistance = target.totals.knockback_resistance // METRES_PER_INCH
    if body < count:
        return fight, False
    rolled = ask.roll(Total(dice(count)), "Knockback", by)
    points = body - resistance - rolled
    ask.show("BODY for knockback", body, reveals=(by,))
    ask.show("Knockback Resistance", resistance, "−", reveals=(target_id,))
    ask.show("Knockback dice", rolled, "−", reveals=(by,))
    if points <= 0:
        return (fight if points else knock_down(fight, target, ask)), False
    distance = fight.rules.written(METRES_PER_INCH * points)
    ask.announce("{0} is knocked back {distance}.", target_id, distance=distance)
    ask.mark("Knockback", by)
    target = target.but(prone=True, windup=None, set_on="", grabbed_by="")
    fight = health.let_go(fight.put(target), target)
    fall = Dice(min(points if plan.swing.obstacle else points // 2, MAX_DAMAGE_DICE))
    if fall.empty or target.dead:
        return fight, True
    # Whoever this very blow knocked out does not take double STUN from landing.
    cover = cover_of(target, BARE)._replace(knocked_out=False)
    blow = negated(Blow(fall, average=plan.blow.average), cover, BARE)
    return harm(fight, target, blow, cover, NO_LOCATION, GM, ask), True


def _recoil(fight: Fight, attacker: Fighter, plan: Plan, damage: Damage, moved: bool, ask: Ask) -> Fight:
    """The attacker's share of a collision, against the attacker's own defenses."""
    how = plan.technique
    share = 1 if how.recoils_unless_moved and not moved else how.recoil
    total, counted = (times(100 * part // share, 1) for part in (damage.total, damage.counted))
    damage, blow = Damage(total, counted, damage.multiplier), Blow(plan.blow.dice, plan.blow.killing)
    ask.announce("{0} feels the impact too.", attacker.id)
    taken = after_defenses(damage, blow, cover_of(attacker, BARE), NO_LOCATION, fight.rules, ask, attacker.id)
    return health.suffer(fight, attacker, taken, ask)
