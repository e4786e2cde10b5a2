"""The damage of an area attack, and how an Explosion's falls off."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations_with_replacement
from math import factorial, prod

from herotable.engine.asking import Ask
from herotable.engine.dice.rolls import Face, Piece, Roll
from herotable.engine.errors import Refusal
from herotable.engine.working import FighterId
from herotable.rulebooks.hero.combat.attack_profile import AttackProfile
from herotable.rulebooks.hero.damage.defenses import NO_LOCATION, Blow, roll_damage
from herotable.rulebooks.hero.damage.harm import defenses_met, land, negated, protection_of, weakness_found
from herotable.rulebooks.hero.damage.knockback import knock_back
from herotable.rulebooks.hero.dice.damage_roll import FACES, Damage, DamageRoll
from herotable.rulebooks.hero.dice.notation import Dice
from herotable.rulebooks.hero.fight.hooks import is_immune
from herotable.rulebooks.hero.fight.state import Fight

MOST_EXACT_DICE = 24


def fewer(dice: Dice, lost: int) -> Dice:
    """The half die is the last to go."""
    return dice._replace(whole=dice.whole - lost) if lost < dice.whole + dice.half else Dice()


@dataclass(frozen=True)
class Explosion(Roll[tuple[Damage, ...]]):
    """One roll, read once for each number of dice `lost`. The highest go first."""

    dice: Dice
    lost: tuple[int, ...]

    def pieces(self) -> Sequence[Piece]:
        return DamageRoll(self.dice).pieces()

    def read(self, faces: Sequence[Face]) -> tuple[Damage, ...]:
        whole = self.dice.whole
        ordered = [*sorted(map(int, faces[:whole]), reverse=True), *faces[whole:]]
        return tuple(DamageRoll(fewer(self.dice, lost)).read(ordered[lost:]) for lost in self.lost)

    def weights(self) -> Mapping[tuple[Damage, ...], int]:
        whole = self.dice.whole
        if whole > MOST_EXACT_DICE:
            raise Refusal(f"Exact odds cover Explosions of up to {MOST_EXACT_DICE} dice.")
        found: Counter[tuple[Damage, ...]] = Counter()
        for faces in combinations_with_replacement(FACES, whole):
            ways = factorial(whole) // prod(factorial(faces.count(face)) for face in FACES)
            for half in [(face,) for face in FACES] if self.dice.half else [()]:
                found[self.read((*faces, *half))] += ways
        return found

    def tip(self) -> str:
        return "The last face is the half die." if self.dice.half else ""

    def __str__(self) -> str:
        return self.dice.written


def blast(
    fight: Fight,
    profile: AttackProfile,
    targets: Sequence[FighterId],
    ask: Ask,
    lost: Mapping[FighterId, int] | None = None,
) -> Fight:
    """One damage roll serves all who face the same dice. An Explosion has `lost` some at each target."""
    by, lost = profile.ocv.who, lost or {}
    losses = tuple(sorted({lost.get(target, 0) for target in targets}))
    rolled: dict[Blow, Mapping[int, Damage]] = {}
    for target_id in targets:
        target, gone = fight.fighter(target_id), lost.get(target_id, 0)
        if is_immune(fight, target, profile):
            ask.announce("It has no effect on {0}.", target_id)
            continue
        weakness, totals = weakness_found(fight, by, target_id), defenses_met(target, profile, ask)
        protection = protection_of(target, profile.weapon, None, weakness, totals)
        blow = negated(profile.blow, protection, profile.weapon)
        if blow not in rolled:
            rolled[blow] = _roll(fight, blow, losses, by, ask)
        if gone:
            ask.show("Highest dice lost before reaching {0}", gone, reveals=(target_id, by))
        damage = rolled[blow][gone]
        fight = land(fight, profile, target, (damage, blow), protection, NO_LOCATION, ask)
        fight, _ = knock_back(fight, by, target_id, profile, damage, ask)
    return fight


def _roll(fight: Fight, blow: Blow, losses: tuple[int, ...], by: FighterId, ask: Ask) -> Mapping[int, Damage]:
    def plain(blow: Blow) -> Damage:
        return roll_damage(blow, NO_LOCATION, lambda damage: damage, fight.rules, ask, by)

    if blow.average or losses == (0,):
        return {lost: plain(blow._replace(dice=fewer(blow.dice, lost)) if lost else blow) for lost in losses}
    readings, times = ask.roll(Explosion(blow.dice, losses), "Damage", by), 1
    if blow.killing:
        roll = DamageRoll(fight.rules.multiplier_dice, counted=False)
        times = max(1, ask.roll(roll, "STUN multiplier", by).total + blow.stun_multiplier)
    return {lost: damage._replace(multiplier=times) for lost, damage in zip(losses, readings, strict=True)}
