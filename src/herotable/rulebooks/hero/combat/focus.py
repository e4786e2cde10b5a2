"""Losing a Focus: shot to pieces, or stripped from the helpless. A Disarm is in `grabs.py`."""

from collections.abc import Iterator
from dataclasses import dataclass

from herotable.engine.asking import Ask, Prompt
from herotable.rulebooks.hero.character.entries import Power
from herotable.rulebooks.hero.character.limits import Limits
from herotable.rulebooks.hero.combat.limitations import Concentrating, Disabled
from herotable.rulebooks.hero.combat.switches import disable
from herotable.rulebooks.hero.fight.hit import Hit
from herotable.rulebooks.hero.fight.hooks import Hooks, Lasting
from herotable.rulebooks.hero.fight.speed import SEGMENTS
from herotable.rulebooks.hero.fight.state import Fight, Fighter
from herotable.rulebooks.hero.resolution.values import hampered

WHICH = Prompt("focus", "Which Focus", "The attack strikes a Focus of {0}'s. Which?")
LEAST_DEFENSE = 3


def foci(fighter: Fighter) -> dict[str, Power]:
    """The powers that come from a Focus that the fighter still has."""
    lost = {effect.name for effect in fighter.effects_of(Disabled)}
    powers = [power for parts in fighter.sheet.parts.values() for power in parts]
    powers += (Power(name=each.name, limits=Limits(focus=each.focus)) for each in fighter.sheet.reserves)
    return {power.name: power for power in powers if power.limited.focus != "none" and power.name not in lost}


@dataclass(frozen=True)
class StruckFocus(Hooks):
    """It takes a hit in place of its owner."""

    focus: Power

    def shield(self, fight: Fight, me: Fighter, hit: Hit, body: int, ask: Ask) -> tuple[Fight, None]:
        usual, make = max(LEAST_DEFENSE, self.focus.points // 5), self.focus.limited.breakability
        if body <= {"usual": usual, "fragile": 1, "durable": 2 * usual, "unbreakable": body}[make]:
            ask.announce("{0}'s Focus is unharmed.", me.id)
            return fight, None
        ask.announce("{0}'s {power} is broken.", me.id, power=self.focus.name)
        return disable(fight, me, [self.focus.name], ask), None


def aimed(fight: Fight, hit: Hit, owner: Fighter, ask: Ask) -> Hit:
    """A hit on a Focus. Its owner says which."""
    if not (held := foci(owner)):
        ask.announce("{0} has no Focus to strike.", owner.id)
        return hit
    choice = ask.choose(WHICH, owner.id, {f"focus:{name}": name for name in held})
    return hit._replace(hooks=(*hit.hooks, StruckFocus(held[choice.removeprefix("focus:")])))


class BeingStripped(Lasting):
    """An inaccessible Focus takes a Turn to get off."""

    kind = "being stripped"

    def conditions(self, fight: Fight, me: Fighter) -> Iterator[str]:
        yield "Being stripped of gear"

    def ended(self, fight: Fight, me: Fighter, ask: Ask) -> Fight:
        if not is_helpless(me):
            return fight
        ask.new_line("{0} is stripped of every Focus.", me.id)
        return disable(fight, me, foci(me), ask)


def is_helpless(fighter: Fighter) -> bool:
    return fighter.knocked_out or (hampered(fighter) == "zero" and not fighter.effects_of(Concentrating))


def strip(fight: Fight, owner: Fighter, ask: Ask) -> Fight:
    held = foci(owner)
    taken = [name for name in held if held[name].limited.focus == "accessible" or not fight.under_way]
    if len(taken) < len(held):
        owner = owner.gaining(BeingStripped(ends=fight.time + SEGMENTS))
    return disable(fight.put(owner), owner, taken, ask)
