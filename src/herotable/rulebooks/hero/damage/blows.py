"""An attack's damage: one roll for all who are hit, then knockback and recoil."""

from collections.abc import Mapping, Sequence
from functools import partial

from herotable.engine.asking import Ask
from herotable.engine.working import FighterId
from herotable.rulebooks.hero.damage.breaking import jar
from herotable.rulebooks.hero.damage.defenses import NO_LOCATION, Spot, body_rolled, roll_damage, times
from herotable.rulebooks.hero.damage.explosion import Explosion, fewer
from herotable.rulebooks.hero.damage.harm import hooks_for, hurt
from herotable.rulebooks.hero.damage.knockback import knock_back
from herotable.rulebooks.hero.dice.blow import Blow
from herotable.rulebooks.hero.dice.damage_roll import Damage, DamageRoll
from herotable.rulebooks.hero.fight.hit import Hit, force
from herotable.rulebooks.hero.fight.state import Fight


def strike(fight: Fight, hit: Hit, targets: Sequence[FighterId], ask: Ask) -> Fight:
    if len(targets) != 1 or hit.weapon.area:
        return _strike_all(fight, hit, targets, ask)
    fight, damage = hurt(fight, hit, targets[0], ask, named=True)
    if not damage or hit.cause != "attack":
        return fight
    fight = _throw_back(fight, hit, targets[0], damage, ask)
    return jar(fight, hit, body_rolled(damage, hit.blow), ask) if hit.declared.thing else fight


def _strike_all(fight: Fight, hit: Hit, targets: Sequence[FighterId], ask: Ask) -> Fight:
    """A wall that shelters several meets the roll once, so the hooks are gathered before anyone is hurt."""
    lost = dict(hit.lost)
    rolled: dict[Blow, Mapping[int, Damage]] = {}

    def rolled_at(who: FighterId, blow: Blow, spot: Spot) -> Damage:
        if blow not in rolled:
            losses = tuple(sorted({lost.get(each, 0) for each in targets}))
            rolled[blow] = _roll(fight, hit.by, losses, blow, ask)
        if gone := lost.get(who, 0):
            ask.show("Highest dice lost before reaching {0}", gone, reveals=(who, hit.by))
        return rolled[blow][gone]

    hidden, dealt = fight.battlefield.hidden if fight.battlefield else (), []
    for who, hooked in [(who, hooks_for(fight, hit, fight.fighter(who))) for who in targets]:
        fight, damage = hurt(fight, hit, who, ask, roller=partial(rolled_at, who), hooked=hooked)
        if damage and hit.cause == "attack":
            fight = _throw_back(fight, hit, who, damage, ask)
            if hit.declared.thing and who not in hidden:  # A dent would betray the hidden.
                dealt.append(body_rolled(damage, hit.blow))
    return jar(fight, hit, max(dealt), ask) if dealt else fight


def _throw_back(fight: Fight, hit: Hit, who: FighterId, damage: Damage, ask: Ask) -> Fight:
    fight, moved = knock_back(fight, hit, who, damage, ask)
    return _recoil(fight, hit, damage, moved, ask) if hit.maneuver.recoil else fight


def _roll(fight: Fight, by: FighterId, losses: tuple[int, ...], blow: Blow, ask: Ask) -> Mapping[int, Damage]:
    """One roll, as it reads with each number of dice lost."""

    def plain(blow: Blow) -> Damage:
        return roll_damage(blow, NO_LOCATION, lambda damage: damage, fight.rules, ask, by)

    if blow.average or blow.standard or losses == (0,):
        return {lost: plain(blow._replace(dice=fewer(blow.dice, lost)) if lost else blow) for lost in losses}
    readings, multiplier = ask.roll(Explosion(blow.dice, losses), "Damage", by), 1
    if blow.killing:
        roll = DamageRoll(fight.rules.multiplier_dice, counted=False)
        multiplier = max(1, ask.roll(roll, "STUN multiplier", by).total + blow.stun_multiplier)
    return {
        lost: damage._replace(multiplier=multiplier) for lost, damage in zip(losses, readings, strict=True)
    }


def _recoil(fight: Fight, hit: Hit, damage: Damage, moved: bool, ask: Ask) -> Fight:
    how = hit.maneuver
    share = 1 if how.recoils_unless_moved and not moved else how.recoil
    total, counted = (times(100 * part // share, 1) for part in (damage.total, damage.counted))
    ask.announce("{0} feels the impact too.", hit.by)
    recoil = Hit.plain(fight, "recoil", hit.by, force(hit.blow.dice, killing=hit.blow.killing))
    return hurt(
        fight, recoil, hit.by, ask, roller=lambda blow, spot: Damage(total, counted, damage.multiplier)
    )[0]
