"""Darkness: those inside can neither perceive nor be perceived."""

from collections.abc import Iterator
from typing import ClassVar, Literal

from pydantic import Field

from herotable.engine.asking import Ask
from herotable.engine.game.effects import Effect
from herotable.engine.game.moves import Action, Move, Toggle
from herotable.engine.game.roster import Settable
from herotable.engine.models import MAX_NAME
from herotable.rulebooks.hero.character.entries import SenseGroup, rare
from herotable.rulebooks.hero.character.powers import Aimed
from herotable.rulebooks.hero.combat.attack_profile import AttackProfile
from herotable.rulebooks.hero.combat.defending import cannot_move
from herotable.rulebooks.hero.dice.notation import Dice
from herotable.rulebooks.hero.fight import phases
from herotable.rulebooks.hero.fight.hooks import Hindrance, Lasting
from herotable.rulebooks.hero.fight.state import Fight, Fighter, Kind
from herotable.rulebooks.hero.ground.senses import working_senses
from herotable.rulebooks.hero.moves.common import takes_half
from herotable.rulebooks.hero.powers.senses.flash import without_sense


class Darkness(Aimed):
    kind: Literal["darkness"] = "darkness"
    constant = True
    continuous: ClassVar[bool] = False  # type: ignore[misc]
    uncontrolled: ClassVar[bool] = False  # type: ignore[misc]
    dice: Literal["0d6"] = rare("0d6", "Dice")
    area: str = Field("4 m radius", min_length=1, max_length=MAX_NAME, title="Area")
    groups: tuple[SenseGroup, ...] = Field(("sight",), min_length=1, max_length=6, title="Sense groups")

    @property
    def points(self) -> int:
        return self.active_points or 20

    def described(self, dice: Dice) -> str:
        return f"Darkness to {', '.join(self.groups)}"

    def effect_on_those_inside(self, owner: str) -> Effect:
        return Effect(InDarkness.kind, " ".join(self.groups), owner, cause=self.name)

    def hit(self, fight: Fight, profile: AttackProfile, target: Fighter, ask: Ask) -> Fight:
        ask.announce("{0} is in Darkness.", target.id)
        return fight.put(target.gaining(self.effect_on_those_inside(profile.ocv.who)))

    def worth(self, fight: Fight, me: Fighter, target: Fighter) -> float:
        """It helps only an owner who can still perceive what is inside."""
        blinds = (senses := working_senses(target)) and not senses.difference(self.groups)
        return 0.25 if blinds and working_senses(me).difference(self.groups) else 0


class InDarkness(Lasting):
    """Its name lists the sense groups."""

    kind = "darkness"
    label = "in Darkness"

    def conditions(self, fight: Fight, me: Fighter) -> Iterator[str]:
        yield from ("In Darkness", *map(without_sense, self.effect.name.split()))

    def hindrance(self) -> Hindrance:
        groups = frozenset(self.effect.name.split())
        return Hindrance(blinded=groups, unseen=groups)

    @classmethod
    def settables(cls, fight: Fight, me: Fighter) -> Iterator[Settable[Fight]]:
        dark = fight.put(me.gaining(Effect(cls.kind, "sight")))
        yield Settable(Toggle("darken", "Put it in Darkness"), lambda on: dark if on else fight)


def _offer_leave(fight: Fight, me: Fighter) -> Iterator[Move]:
    if me.effects_of(InDarkness.kind) and not fight.battlefield:
        yield Move("leave_darkness", "Move out of the Darkness", detail="A half Phase")


def _leave(fight: Fight, me: Fighter, action: Action, ask: Ask) -> Fight:
    ask.announce("{0} moves out of the Darkness.", me.id)
    return fight.put(phases.spend(fight, me.losing(*me.effects_of(InDarkness.kind)), 1, set_on=""))


KINDS = {"leave_darkness": Kind(_offer_leave, _leave, takes_half, lambda fight, me, action: cannot_move(me))}
