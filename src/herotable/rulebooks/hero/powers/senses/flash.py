"""Flash: a sense group is lost for some Segments."""

from collections.abc import Iterator, Sequence
from typing import Literal

from pydantic import Field

from herotable.engine.asking import Ask
from herotable.engine.dice.rolls import Total, dice
from herotable.engine.game.moves import Number
from herotable.engine.game.roster import Settable
from herotable.engine.working import FighterId
from herotable.rulebooks.hero.character.entries import SenseGroup
from herotable.rulebooks.hero.character.totals import Totals
from herotable.rulebooks.hero.damage.protecting import defenses_met
from herotable.rulebooks.hero.dice.notation import Dice
from herotable.rulebooks.hero.fight.hit import Hit
from herotable.rulebooks.hero.fight.hooks import Hindrance, Lasting
from herotable.rulebooks.hero.fight.speed import OPENING
from herotable.rulebooks.hero.fight.state import Fight, Fighter
from herotable.rulebooks.hero.ground.senses import without_sense, working_senses
from herotable.rulebooks.hero.powers.aimed import Aimed, roll_effect


class Flash(Aimed):
    kind: Literal["flash"] = "flash"
    on_senses = True
    groups: tuple[SenseGroup, ...] = Field(("sight",), min_length=1, max_length=6, title="Sense groups")

    def described(self, dice: Dice) -> str:
        return f"{dice.written} Flash ({', '.join(self.groups)})"

    def affect(self, fight: Fight, hit: Hit, targets: Sequence[FighterId], ask: Ask) -> Fight:
        body = _counted_body(fight, hit, ask)
        for who in targets:
            for group in self.groups:
                target = fight.fighter(who)
                guard = flash_defense(defenses_met(target.totals, who, hit, "flash", ask), group)
                ask.show("BODY rolled", body, reveals=hit.reveals(who))
                ask.show("Flash Defense", guard, "−", reveals=(who,))
                if body <= guard:
                    ask.announce("{0} shrugs it off.", who)
                    continue
                ask.announce("{0} loses {sense}.", who, sense=group)
                ask.show("Segments without it", body - guard, "=", reveals=(who,))
                ask.mark("Flashed", hit.by)
                fight = fight.put(_flashed(fight, target, group, body - guard))
        return fight

    def worth(self, fight: Fight, me: Fighter, hit: Hit, target: Fighter) -> float:
        senses = working_senses(target)
        if not senses or senses.difference(self.groups):
            return 0
        segments = self.damage.whole - max(flash_defense(target.totals, group) for group in senses)
        return max(0, min(0.5, 0.1 * segments * target.speed / 12))


def flash_defense(totals: Totals, group: str) -> int:
    return sum(defense.flash for defense in totals.defenses if defense.flash_group == group)


def _counted_body(fight: Fight, hit: Hit, ask: Ask) -> int:
    thrown, by = hit.blow.dice, hit.by
    if not (thrown.half and thrown.whole and fight.fighter(by).sheet.edition == 5):
        return roll_effect(hit, ask, counted=True).counted
    # In 5e a half die counts only on a 6.
    body = roll_effect(hit, ask, counted=True, dice=thrown._replace(half=False)).counted
    return body + ask.roll_into(Total(dice(1)), lambda face: int(face == 6), "Half die", by)


def _flashed(fight: Fight, victim: Fighter, group: str, segments: int) -> Fighter:
    """The count starts with the next Segment. Of two Flashes, the later end stands."""
    earlier = (effect.ends or 0 for effect in victim.effects_of(Flashed) if effect.name == group)
    return victim.gaining(Flashed(group, ends=max([_now(fight) + segments, *earlier])))


def _now(fight: Fight) -> int:
    return fight.time or OPENING - 1


class Flashed(Lasting):
    kind = "flashed"
    label = "Flashed"

    def conditions(self, fight: Fight, me: Fighter) -> Iterator[str]:
        yield without_sense(self.name)

    def notes(self, fight: Fight, me: Fighter) -> Iterator[str]:
        left = (self.ends or 0) - _now(fight)
        until = f"for {left} more Segment{'s' * (left > 1)}" if left else "until this Segment ends"
        yield f"{without_sense(self.name)} {until}"

    def hindrance(self) -> Hindrance:
        return Hindrance(blinded=(self.name,))

    def ended(self, fight: Fight, me: Fighter, ask: Ask) -> Fight:
        ask.new_line("{0} gets {sense} back.", me.id, sense=self.name)
        return fight

    @classmethod
    def settables(cls, fight: Fight, me: Fighter) -> Iterator[Settable[Fight]]:
        old = [effect for effect in me.effects_of(cls) if effect.name == "sight"]
        left, sighted = sum((effect.ends or 0) - _now(fight) for effect in old), me.losing(*old)
        yield Settable(
            Number("blind", "Blind for Segments", left, 0, max(999, left)),
            lambda segments: fight.put(_flashed(fight, sighted, "sight", segments) if segments else sighted),
        )
