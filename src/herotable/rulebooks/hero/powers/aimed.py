"""The hits of the sheet's `Aimed` powers, and the upkeep of those that are constant."""

from collections.abc import Iterator, Sequence

from herotable.engine.asking import Ask
from herotable.engine.game.effects import Effect
from herotable.engine.game.moves import Action, Move
from herotable.engine.working import FighterId
from herotable.rulebooks.hero.combat.attack_profile import AttackProfile
from herotable.rulebooks.hero.combat.supplies import reserve_of
from herotable.rulebooks.hero.damage.defenses import standard_effect
from herotable.rulebooks.hero.dice.damage_roll import Damage, DamageRoll
from herotable.rulebooks.hero.dice.notation import Dice
from herotable.rulebooks.hero.fight import health
from herotable.rulebooks.hero.fight.hooks import MAINTAINED, Lasting, is_immune
from herotable.rulebooks.hero.fight.lasting import end_effects
from herotable.rulebooks.hero.fight.state import Fight, Fighter, Kind
from herotable.rulebooks.hero.powers.kind import PowerKind


def roll_effect(
    profile: AttackProfile, ask: Ask, *, counted: bool = False, dice: Dice | None = None
) -> Damage:
    """A power's effect roll. Its BODY is read only if it is `counted`."""
    roll = DamageRoll(dice or profile.blow.dice, counted)
    if profile.weapon.standard_effect:
        return standard_effect(roll.dice)
    return roll.average() if profile.blow.average else ask.roll(roll, "Effect", profile.ocv.who)


class Accumulated(Lasting):
    """The rolls so far of a Cumulative power, which its name names."""

    kind = "accumulated"
    label = "under a Cumulative power"
    unit = "points"

    def notes(self, fight: Fight, me: Fighter) -> Iterator[str]:
        yield f"{self.effect.amount} points of a Cumulative power"


def accumulate(target: Fighter, profile: AttackProfile, points: int, ask: Ask) -> tuple[Fighter, int]:
    """A Cumulative power's roll, added to its earlier ones."""
    if not (most := profile.weapon.cumulative):
        return target, points
    new = Effect(Accumulated.kind, profile.weapon.name, profile.ocv.who)
    earlier = sum(effect.amount for effect in target.effects if effect.key == new.key)
    total = max(points, min(most, earlier + points))
    ask.show("With earlier rolls", total, "=", reveals=(target.id,))
    return target.gaining(new._replace(amount=total)), total


class Maintained(Lasting):
    """On the owner of a constant power. `amount` is its END a Phase."""

    kind = MAINTAINED

    def notes(self, fight: Fight, me: Fighter) -> Iterator[str]:
        yield f"Keeping up {self.effect.name}"

    def at_phase(self, fight: Fight, me: Fighter, ask: Ask) -> Fight:
        zones = fight.battlefield.zones if fight.battlefield else ()
        stands = any((zone.source, zone.name) == (me.id, self.effect.name) for zone in zones)
        if not (stands or any(self._caused(e, me) for fighter in fight.fighters for e in fighter.effects)):
            return fight.put(me.losing(self.effect))
        power, cost = me.sheet.attacks_by_name.get(self.effect.name), self.effect.amount
        if not (reserve := power and fight.rules.track_end and reserve_of(me.sheet, power)):
            return health.pay(fight, me, cost, ask)
        if reserve.left(me) >= cost:
            return fight.put(reserve.use(me, cost))
        ask.confide("{0}'s {power} runs out of END.", me.id, power=self.effect.name)
        return end_effects(fight, me, [self.effect], ask)

    def at_segment_end(self, fight: Fight, me: Fighter, ask: Ask) -> Fight:
        dropped = (me.stunned or not me.standing) and self.effect.ends is None
        return end_effects(fight, me, [self.effect], ask) if dropped else fight

    def ended(self, fight: Fight, me: Fighter, ask: Ask) -> Fight:
        for other in fight.fighters:
            caused = [effect for effect in other.effects if self._caused(effect, me)]
            fight = end_effects(fight, fight.fighter(other.id), caused, ask)
        return fight

    def _caused(self, effect: Effect, me: Fighter) -> bool:
        return (effect.source, effect.cause) == (me.id, self.effect.name)


def keep_up(fight: Fight, profile: AttackProfile) -> Fight:
    """Start paying for a constant power. A continuing charge runs for its time instead."""
    owner, lasts = fight.fighter(profile.ocv.who), profile.weapon.limited.lasts
    ends = fight.time + lasts if lasts else None
    return fight.put(
        owner.gaining(Effect(Maintained.kind, profile.weapon.name, owner.id, profile.weapon.end_cost, ends))
    )


def _hit(fight: Fight, profile: AttackProfile, target: FighterId, great_roll: int, ask: Ask) -> Fight:
    power = profile.weapon.power
    assert power
    fight = power.hit(fight, profile, fight.fighter(target), ask)
    return keep_up(fight, profile) if power.is_constant else fight


def _hit_area(fight: Fight, profile: AttackProfile, targets: Sequence[FighterId], ask: Ask) -> Fight:
    power = profile.weapon.power
    assert power
    inside = map(fight.fighter, targets)
    reached = [f.id for f in inside if not is_immune(fight, f, profile)]
    fight = power.hit_area(fight, profile, reached, ask)
    return keep_up(fight, profile) if power.is_constant else fight


def _offer_stop(fight: Fight, me: Fighter) -> Iterator[Move]:
    for effect in me.effects_of(Maintained.kind):
        yield Move("stop", f"Stop {effect.name}", f"stop:{effect.name}", "It takes no time")


def _stop(fight: Fight, me: Fighter, action: Action, ask: Ask) -> Fight:
    name = action.using.removeprefix("stop:")
    ask.announce("{0} stops {power}.", me.id, power=name)
    return end_effects(fight, me, [e for e in me.effects_of(Maintained.kind) if e.name == name], ask)


POWERS = {"power": PowerKind(_hit, _hit_area)}
KINDS = {"stop": Kind(_offer_stop, _stop)}
