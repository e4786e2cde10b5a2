"""Telekinesis: STR at a distance, which strikes and Grabs."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import Literal

from pydantic import Field

from herotable.engine.asking import Ask
from herotable.engine.game.effects import Effect
from herotable.engine.game.moves import Action, Move, Number, Pick, Toggle
from herotable.rulebooks.hero.character.entries import Attack
from herotable.rulebooks.hero.character.maneuvers import line
from herotable.rulebooks.hero.character.powers import Aimed
from herotable.rulebooks.hero.combat.attack_profile import profile_of
from herotable.rulebooks.hero.combat.defending import effect_of
from herotable.rulebooks.hero.combat.grabs import Grip, grip_on
from herotable.rulebooks.hero.dice.notation import Dice, strength_dice
from herotable.rulebooks.hero.fight import phases
from herotable.rulebooks.hero.fight.state import Declaration, Fight, Fighter, Kind
from herotable.rulebooks.hero.moves import attacking
from herotable.rulebooks.hero.moves.common import MANEUVERS, takes_half
from herotable.rulebooks.hero.powers.diceless import Diceless

GRAB = "grab_at_range"
STRENGTH = Number("strength", "With STR", 10, 0, 1000, folded=False)
FROM_AFAR = Toggle("telekinetic", "By Telekinesis", folded=False)


class Telekinesis(Diceless):
    kind: Literal["telekinesis"] = "telekinesis"
    strength: int = Field(30, ge=1, le=1000, title="STR")

    @property
    def points(self) -> int:
        return self.active_points or 3 * self.strength // 2

    @cached_property
    def attack(self) -> Attack:
        """Its blow is a plain attack, to which its owner's STR never adds."""
        shared = {name: getattr(self, name) for name in Aimed.model_fields if name in Attack.model_fields}
        own = {"dice": str(strength_dice(self.strength)), "active_points": self.points}
        return Attack(**shared | own, adds_str=False)

    def described(self, dice: Dice) -> str:
        return f"Telekinesis, STR {self.strength}"


def _offer_grab(fight: Fight, me: Fighter) -> Iterator[Move]:
    powers = {n: p.summary for n, p in me.sheet.powers_by_name.items() if isinstance(p, Telekinesis)}
    names = [name for name in powers if name in me.sheet.attacks_by_name]
    if names and (targets := fight.others(me)):
        profile = profile_of(me, Declaration(GRAB, weapon=names[0]), fight.rules)
        end = fight.rules.track_end and profile.end(1)
        detail = line(powers[names[0]], effect_of(profile.maneuver), end and f"{end} END each Phase")
        weapon = Pick("weapon", "With", names[0], {name: name for name in names})
        inputs = (weapon, *attacking.range_inputs(fight.rules), attacking.OCV, attacking.SURPRISE)
        yield Move(GRAB, f"Grab with {names[0]}", "", detail, "", targets, 1, inputs)


def _offer_hold(fight: Fight, me: Fighter) -> Iterator[Move]:
    if targets := fight.others(me):
        inputs = (replace(STRENGTH, default=max(0, min(STRENGTH.high, me.values["STR"]))), FROM_AFAR)
        detail = "It needs no roll, and takes no time"
        yield Move("take_hold", "Take hold", "", detail, MANEUVERS, targets, 1, inputs, gm_only=True)


def _take_hold(fight: Fight, me: Fighter, action: Action, ask: Ask) -> Fight:
    """The GM's way to begin a Grab."""
    (victim,), cause = action.targets, "Telekinesis" * FROM_AFAR.of(action)
    ask.announce("{0} takes hold of {1}.", me.id, victim)
    grip = Effect(Grip.kind, source=victim, amount=STRENGTH.of(action), cause=cause)
    fight = fight.put(me.losing(grip_on(me, victim)).gaining(grip))
    return fight.put(fight.fighter(victim).but(grabbed_by=me.id, windup=None, set_on=""))


KINDS = {
    GRAB: Kind(_offer_grab, attacking.declare, takes_half, attacking.obstacle),
    "take_hold": Kind(
        _offer_hold, _take_hold, lambda fight, me, _: phases.unfit(me), candidates=lambda fight, me: ()
    ),
}
