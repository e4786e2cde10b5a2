"""Darkness: those inside can neither perceive nor be perceived."""

from collections.abc import Collection, Iterator, Sequence
from typing import Literal

from pydantic import Field

from herotable.engine.asking import Ask
from herotable.engine.game.moves import Action, Move, Toggle
from herotable.engine.game.roster import Settable
from herotable.engine.models import MAX_NAME
from herotable.engine.working import FighterId
from herotable.rulebooks.hero.character.entries import Rolling, SenseGroup, rare
from herotable.rulebooks.hero.dice.notation import Dice
from herotable.rulebooks.hero.fight import phases
from herotable.rulebooks.hero.fight.hit import Hit
from herotable.rulebooks.hero.fight.hooks import Hindrance, Lasting
from herotable.rulebooks.hero.fight.state import FULL_PHASE, Fight, Fighter, Kind
from herotable.rulebooks.hero.ground.senses import without_sense, working_senses
from herotable.rulebooks.hero.moves.common import needs, takes_half
from herotable.rulebooks.hero.powers.aimed import Diceless


class Darkness(Diceless, Rolling):
    kind: Literal["darkness"] = "darkness"
    on_senses = True

    dice: Literal["0d6"] = rare("0d6", "Dice")
    area: str = Field("4 m radius", min_length=1, max_length=MAX_NAME, title="Area")
    groups: tuple[SenseGroup, ...] = Field(("sight",), min_length=1, max_length=6, title="Sense groups")

    @property
    def figured_points(self) -> int:
        return 20

    @property
    def is_constant(self) -> bool:
        return True

    @property
    def opaque_to(self) -> Collection[str]:
        return self.groups

    def described(self, dice: Dice) -> str:
        return f"Darkness to {', '.join(self.groups)}"

    def affect(self, fight: Fight, hit: Hit, targets: Sequence[FighterId], ask: Ask) -> Fight:
        dark = InDarkness(" ".join(self.groups), hit.by, cause=self.name)
        for target in targets:
            ask.announce("{0} is in Darkness.", target)
            fight = fight.put(fight.fighter(target).gaining(dark))
        return fight

    def worth(self, fight: Fight, me: Fighter, hit: Hit, target: Fighter) -> float:
        """It helps only an owner who can still perceive what is inside."""
        blinds = (senses := working_senses(target)) and not senses.difference(self.groups)
        return 0.25 if blinds and working_senses(me).difference(self.groups) else 0


class InDarkness(Lasting):
    """Its name lists the sense groups."""

    kind = "darkness"
    label = "in Darkness"

    def conditions(self, fight: Fight, me: Fighter) -> Iterator[str]:
        yield from ("In Darkness", *map(without_sense, self.name.split()))

    def hindrance(self) -> Hindrance:
        return Hindrance(blinded=tuple(self.name.split()))

    def hides(self, fight: Fight) -> Collection[str]:
        return self.name.split()

    def ways_out(self, fight: Fight, me: Fighter, helper: Fighter) -> Iterator[Action]:
        if helper.id == me.id and me.halves == FULL_PHASE and not fight.battlefield:
            yield Action(me.id, "leave_darkness")

    @classmethod
    def settables(cls, fight: Fight, me: Fighter) -> Iterator[Settable[Fight]]:
        dark = fight.put(me.gaining(cls("sight")))
        yield Settable(Toggle("darken", "Put it in Darkness"), lambda on: dark if on else fight)


def _offer_leave(fight: Fight, me: Fighter) -> Iterator[Move]:
    if me.effects_of(InDarkness) and not fight.battlefield:
        yield Move("leave_darkness", "Move out of the Darkness", detail="A half Phase")


def _leave(fight: Fight, me: Fighter, action: Action, ask: Ask) -> Fight:
    ask.announce("{0} moves out of the Darkness.", me.id)
    return fight.put(phases.spend(fight, me.losing(*me.effects_of(InDarkness)), 1)._replace(set_on=""))


KINDS = {"leave_darkness": Kind(_offer_leave, _leave, takes_half, needs("movement"))}
