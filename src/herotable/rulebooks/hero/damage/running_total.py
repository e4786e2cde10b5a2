"""Damage over time that meets its target's defenses only once."""

from herotable.engine.asking import Ask
from herotable.engine.game.effects import Effect
from herotable.engine.working import FighterId
from herotable.rulebooks.hero.combat.attack_profile import AttackProfile
from herotable.rulebooks.hero.damage.defenses import NO_LOCATION, Taken, after_defenses, roll_damage
from herotable.rulebooks.hero.damage.harm import negated, protection_of
from herotable.rulebooks.hero.dice.damage_roll import Damage
from herotable.rulebooks.hero.fight import health
from herotable.rulebooks.hero.fight.hooks import Lasting
from herotable.rulebooks.hero.fight.state import Fight


class RunningTotal(Lasting):
    """`data` is the `Damage` rolled so far, and then what was `Taken` of it."""

    kind = "running total"


def hit(fight: Fight, profile: AttackProfile, target_id: FighterId, great_roll: int, ask: Ask) -> Fight:
    """Defenses apply to the sum of the rolls. The first roll's STUN multiplier stands for all."""
    by, weapon, target = profile.ocv.who, profile.weapon, fight.fighter(target_id)
    tally = Effect(RunningTotal.kind, weapon.name, by, ends=fight.time + max(1, weapon.interval) + 1)
    earlier = next((effect.data for effect in target.effects if effect.key == tally.key), (0,) * 5)
    total, counted, multiplier, stun, body = map(int, earlier)
    protection = protection_of(target, weapon)
    blow = negated(profile.blow, protection, weapon)
    spot = NO_LOCATION._replace(multiplier=max(1, multiplier - blow.stun_multiplier) if multiplier else None)
    rolled = roll_damage(blow, spot, lambda damage: damage, fight.rules, ask, by)
    so_far = Damage(total + rolled.total, counted + rolled.counted, rolled.multiplier)
    whole = after_defenses(so_far, blow, protection, NO_LOCATION, fight.rules, ask, target_id)
    if stun or body:
        ask.show("Already taken", f"{stun} STUN, {body} BODY", "−", reveals=(target_id,))
    target = target.gaining(tally._replace(data=(*so_far, *whole)))
    taken = Taken(max(0, whole.stun - stun), max(0, whole.body - body))
    return health.suffer(fight.put(target), target, taken, ask, named=True)
