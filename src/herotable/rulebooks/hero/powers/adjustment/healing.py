"""Healing and Regeneration."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from pydantic import Field

from herotable.engine.asking import Ask
from herotable.engine.working import FighterId
from herotable.rulebooks.hero.character.adjustments import price, units
from herotable.rulebooks.hero.character.characteristics import MAX_VALUE
from herotable.rulebooks.hero.character.entries import amount, rare
from herotable.rulebooks.hero.combat.switches import Sustained
from herotable.rulebooks.hero.dice.notation import Dice
from herotable.rulebooks.hero.fight.hit import Hit
from herotable.rulebooks.hero.fight.hooks import Lasting
from herotable.rulebooks.hero.fight.lasting import accrue, forget, refit
from herotable.rulebooks.hero.fight.speed import DAY
from herotable.rulebooks.hero.fight.state import Fight, Fighter
from herotable.rulebooks.hero.powers.adjustment.points import (
    Abilities,
    Adjusted,
    Adjusting,
    abilities,
    found_on,
)
from herotable.rulebooks.hero.powers.aimed import roll_effect

BARS = ("STUN", "BODY", "END")


class Healed(Lasting):
    """The best Healing of an ability so far. One that has no end yet lasts for a day after the fight."""

    kind = "healed"
    outlasts_fight = True

    def older(self, segments: int) -> Lasting:
        return replace(self, ends=(DAY if self.ends is None else self.ends) - segments)


class Healing(Adjusting):
    kind: Literal["healing"] = "healing"
    helpful = True
    ranged: bool = Field(False, title="Ranged")
    affects: Abilities = abilities("BODY")
    simplified: bool = Field(False, title="Simplified", description="It heals STUN and BODY as normal dice.")
    reuse: int = amount("Segments until it works in full again", "0 is a day.", 10**6)
    self_only: bool = rare(False, "Self only")

    def described(self, dice: Dice) -> str:
        return f"{dice.written} Simplified Healing" if self.simplified else super().described(dice)

    @property
    def only_on_owner(self) -> bool:
        return self.self_only

    def affect(self, fight: Fight, hit: Hit, targets: Sequence[FighterId], ask: Ask) -> Fight:
        if not self.simplified:
            return super().affect(fight, hit, targets, ask)
        stun, body, _ = roll_effect(hit, ask, counted=True)
        for target in targets:
            for ability, healed in (("STUN", stun), ("BODY", body)):
                fight = self._restore(fight, fight.fighter(target), ability, healed, ask)
        return fight

    def apply(self, fight: Fight, hit: Hit, target: Fighter, rolled: int, ask: Ask) -> Fight:
        ask.show("Effect rolled", rolled, reveals=hit.reveals(target.id))
        for ability, points in found_on(target, self.chosen(hit), rolled).items():
            healed = units(ability, points, target.sheet.edition) if ability in BARS else points
            fight = self._restore(fight, fight.fighter(target.id), ability, healed, ask)
        return fight

    def _restore(self, fight: Fight, target: Fighter, ability: str, healed: int, ask: Ask) -> Fight:
        """A repeat gives only its excess over the best earlier result."""
        best = _best(target, ability)
        if best:
            ask.show("Healed before", best, "−", reveals=(target.id,))
        mended, gain = _mended(target, ability, max(0, healed - best))
        if not gain:
            if not _mended(target, ability, MAX_VALUE)[1]:
                ask.confide("{0} has no {what} to regain.", target.id, what=ability)
            elif best:
                ask.confide("It does no more for {0}'s {what} than earlier Healing.", target.id, what=ability)
            else:
                ask.confide("It is too weak to restore {0}'s {what}.", target.id, what=ability)
            return fight
        ask.confide("{0} regains {gain} {what}.", target.id, gain=gain, what=ability)
        memory = Healed(ability, amount=healed, ends=fight.time + self.reuse if self.reuse else None)
        fight = refit(fight, target, mended.gaining(memory))
        if target.knocked_out and not fight.fighter(target.id).knocked_out:
            ask.announce("{0} comes round.", target.id)
        return fight

    def worth(self, fight: Fight, me: Fighter, hit: Hit, target: Fighter) -> float:
        if target.side != fight.commander(me).side:
            return 0
        dice, share = self.damage.whole, 0.0
        average = {"STUN": 7 * dice // 2, "BODY": dice if self.simplified else 7 * dice // 4}
        for ability, now in (("STUN", target.stun), ("BODY", target.body)):
            if self.simplified or ability in map(str.upper, self.affects):
                full = max(1, target.values[ability])
                gain = max(0, min(average[ability] - _best(target, ability), full - now))
                share += (
                    0.8
                    if now <= 0 < now + gain
                    else gain / full * (now > 0) * (0.7 if ability == "STUN" else 0.3)
                )
        return min(1, share)


def _best(target: Fighter, ability: str) -> int:
    return sum(effect.amount for effect in target.effects_of(Healed) if effect.name == ability)


def _mended(target: Fighter, ability: str, most: int) -> tuple[Fighter, int]:
    """The target with up to `most` put back, of its damage and then of any Drains, and how much that was.

    STUN, BODY and END are counted as they stand, and anything else in points.
    """
    gain, each = 0, price(ability, target.sheet.edition) if ability in BARS else 1
    if ability in BARS:
        bars = {"STUN": target.stun, "BODY": target.body, "END": target.end}
        gain = max(0, min(most, target.values[ability] - bars[ability]))
        bars[ability] += gain
        target = target._replace(stun=bars["STUN"], body=bars["BODY"], end=bars["END"])
    for drain in target.effects_of(Adjusted):
        if drain.name == ability and (back := min(int((most - gain) * each), -drain.amount)) > 0:
            left = replace(drain, amount=drain.amount + back)
            target, gain = (
                target.swapping(drain, left) if left.amount else target.losing(drain),
                gain + int(back / each),
            )
    return target, gain


class Regeneration(Sustained):
    kind: Literal["regeneration"] = "regeneration"
    sized = ("body",)

    persistent: bool | None = rare(True, "Persistent")
    body: int = Field(1, ge=1, le=MAX_VALUE, title="BODY")
    turns: int = Field(1, ge=1, le=10**8, title="Every so many Turns", description="A minute is 5.")

    @property
    def figured_points(self) -> int:
        return int(self.prices[1] * self.body)

    @property
    def summary(self) -> str:
        return f"Regenerates {self.body} BODY " + (
            "a Turn" if self.turns == 1 else f"every {self.turns:,} Turns"
        )

    def after_turns(self, fight: Fight, me: Fighter, turns: int, ask: Ask) -> Fight:
        mended, periods = accrue(me, self.name, turns, self.turns)
        mended, gain = _mended(mended, "BODY", periods * self.body)
        if not _mended(mended, "BODY", MAX_VALUE)[1]:
            mended = forget(mended, self.name)
        if gain:
            ask.confide("{0} regenerates {gain} BODY.", me.id, gain=gain)
        return refit(fight, me, mended) if gain else fight.put(mended)
