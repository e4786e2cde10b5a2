"""Telekinesis: STR at a distance, which strikes and Grabs."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import Literal

from pydantic import Field

from herotable.engine.asking import Ask
from herotable.engine.game.moves import Action, Move, Number, Pick, Toggle
from herotable.rulebooks.hero.character.entries import Attack
from herotable.rulebooks.hero.character.maneuvers import effect_of, line
from herotable.rulebooks.hero.combat.attack_profile import profile_of
from herotable.rulebooks.hero.dice.notation import Dice, strength_dice
from herotable.rulebooks.hero.fight import phases
from herotable.rulebooks.hero.fight.grips import Grip, seize
from herotable.rulebooks.hero.fight.state import Declaration, Fight, Fighter, Kind
from herotable.rulebooks.hero.moves import attacking
from herotable.rulebooks.hero.moves.attack_inputs import OCV, SURPRISE, Setting, range_inputs
from herotable.rulebooks.hero.moves.attacking import AttackKind
from herotable.rulebooks.hero.moves.common import MANEUVERS, takes_half
from herotable.rulebooks.hero.powers.aimed import Diceless

GRAB = "grab_at_range"
STRENGTH = Number("strength", "With STR", 10, 0, 1000, folded=False)
FROM_AFAR = Toggle("telekinetic", "By Telekinesis", folded=False)


class Telekinesis(Diceless):
    kind: Literal["telekinesis"] = "telekinesis"
    strength: int = Field(30, ge=1, le=1000, title="STR")

    @property
    def figured_points(self) -> int:
        return int(self.prices[1] * self.strength)

    @cached_property
    def attack(self) -> Attack:
        """Its blow is a plain attack, to which its owner's STR never adds."""
        shared = {name: value for name, value in self._fields().items() if name in Attack.model_fields}
        own = {
            "dice": str(strength_dice(self.strength)),
            "active_points": self.points,
            "bought_as": self.kind,
        }
        return Attack(**shared | own, adds_str=False)

    def described(self, dice: Dice) -> str:
        return f"Telekinesis, STR {self.strength}"


def _offer_grab(fight: Fight, me: Fighter) -> Iterator[Move]:
    names = [name for name, attack in me.sheet.attacks_by_name.items() if attack.bought_as == "telekinesis"]
    if names and (targets := fight.others(me)):
        profile = profile_of(me, Declaration(GRAB, weapon=names[0]), fight.rules)
        end = fight.rules.track_end and profile.end(1)
        detail = line(
            f"Telekinesis, STR {profile.weapon.damage.points()}",
            effect_of(profile.maneuver),
            end and f"{end} END each Phase",
        )
        weapon = Pick("weapon", "With", names[0], {name: name for name in names}, enabling=True)
        inputs = (weapon, *range_inputs(Setting.of(fight)), OCV, SURPRISE)
        yield Move(GRAB, f"Grab with {names[0]}", "", detail, "", targets, 1, inputs)


def _offer_hold(fight: Fight, me: Fighter) -> Iterator[Move]:
    if targets := fight.others(me):
        inputs = (replace(STRENGTH, default=max(0, min(STRENGTH.high, me.values["STR"]))), FROM_AFAR)
        detail = "It needs no roll, and takes no time"
        yield Move("take_hold", "Take hold", "", detail, MANEUVERS, targets, 1, inputs, gm_only=True)


def _take_hold(fight: Fight, me: Fighter, action: Action, ask: Ask) -> Fight:
    """The GM's way to begin a Grab."""
    ask.announce("{0} takes hold of {1}.", me.id, action.targets[0])
    return seize(
        fight, me, Grip("Telekinesis" * FROM_AFAR.of(action), action.targets[0], strength=STRENGTH.of(action))
    )


KINDS = {
    GRAB: AttackKind(_offer_grab, attacking.declare, takes_half, attacking.obstacle),
    "take_hold": Kind(
        _offer_hold,
        _take_hold,
        lambda fight, me, _: phases.unfit(me),
        candidates=lambda fight, me: (),
        group=MANEUVERS,
    ),
}
