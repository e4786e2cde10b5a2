"""Change Environment: fog, ice or a gale that hinders whoever is in it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Literal, NamedTuple

from pydantic import Field

from herotable.engine.asking import Ask
from herotable.engine.game.moves import Action, Move, Number
from herotable.engine.game.roster import Settable
from herotable.engine.working import FighterId
from herotable.rulebooks.hero.dice.notation import Dice
from herotable.rulebooks.hero.fight import phases
from herotable.rulebooks.hero.fight.hit import Hit
from herotable.rulebooks.hero.fight.hooks import Hindrance, Lasting
from herotable.rulebooks.hero.fight.state import Fight, Fighter, Kind
from herotable.rulebooks.hero.moves.common import needs, takes_half
from herotable.rulebooks.hero.powers.aimed import Diceless

BY_THE_GM = {
    "skills": "Penalty to skill rolls",
    "perception": "Penalty to Perception",
    "movement": "Movement lost (m)",
}
"""The GM sets OCV and DCV among a fighter's circumstances."""
SURROUNDINGS = "Surroundings"


class Penalties(NamedTuple):
    ocv: int = 0
    dcv: int = 0
    skills: int = 0
    perception: int = 0
    movement: int = 0

    @property
    def written(self) -> str:
        names = ("OCV", "DCV", "to skill rolls", "to Perception", "m of movement")
        return ", ".join(f"−{size} {name}" for size, name in zip(self, names, strict=True) if size)


class ChangeEnvironment(Diceless):
    kind: Literal["change environment"] = "change environment"
    sized = ("ocv_penalty", "dcv_penalty", "skill_penalty", "perception_penalty", "movement_penalty")

    ocv_penalty: int = Field(0, ge=0, le=99, title="OCV penalty")
    dcv_penalty: int = Field(0, ge=0, le=99, title="DCV penalty")
    skill_penalty: int = Field(0, ge=0, le=99, title="Skill and characteristic roll penalty")
    perception_penalty: int = Field(0, ge=0, le=99, title="Perception penalty")
    movement_penalty: int = Field(0, ge=0, le=999, title="Movement lost (m)")

    @property
    def penalties(self) -> Penalties:
        return Penalties(
            self.ocv_penalty,
            self.dcv_penalty,
            self.skill_penalty,
            self.perception_penalty,
            self.movement_penalty,
        )

    @property
    def is_constant(self) -> bool:
        return True

    @property
    def figured_points(self) -> int:
        ocv, dcv, skills, perception, movement = self.penalties
        return 5 + 5 * (ocv + dcv) + 3 * (skills + perception) + movement

    def affect(self, fight: Fight, hit: Hit, targets: Sequence[FighterId], ask: Ask) -> Fight:
        hindered = Hindered(
            self.name, hit.by, cause=self.name, penalties=self.penalties, in_area=bool(self.area)
        )
        for target in targets:
            ask.announce("{0} is caught in it.", target)
            fight = fight.put(fight.fighter(target).gaining(hindered))
        return fight

    def described(self, dice: Dice) -> str:
        return self.penalties.written or "Change Environment"

    def worth(self, fight: Fight, me: Fighter, hit: Hit, target: Fighter) -> float:
        caught = any(effect.name == self.name for effect in target.effects_of(Hindered))
        return 0 if caught else min(0.4, 0.06 * (self.ocv_penalty + self.dcv_penalty))


class Hindered(Lasting):
    kind = "environment"
    label = "hindered"

    penalties: Penalties = Penalties()
    in_area: bool = False
    """An area can be left."""

    def conditions(self, fight: Fight, me: Fighter) -> Iterator[str]:
        yield "Hindered"

    def notes(self, fight: Fight, me: Fighter) -> Iterator[str]:
        yield f"{self.name}: {self.penalties.written or 'no penalty'}"

    def hindrance(self) -> Hindrance:
        ocv, dcv, skills, perception, movement = self.penalties
        return Hindrance(self.name, -ocv, -dcv, -skills, -perception, -movement)

    @classmethod
    def settables(cls, fight: Fight, me: Fighter) -> Iterator[Settable[Fight]]:
        old = next(
            (each for each in me.effects_of(cls) if each.key == cls(SURROUNDINGS).key), cls(SURROUNDINGS)
        )

        def change(name: str, size: int) -> Fight:
            changed = Penalties(**old.penalties._asdict() | {name: size})
            return fight.put(me.gaining(replace(old, penalties=changed)) if any(changed) else me.losing(old))

        for name, label in BY_THE_GM.items():
            yield Settable(
                Number(f"penalty:{name}", label, getattr(old.penalties, name), 0, 999), partial(change, name)
            )


def _areas(me: Fighter) -> list[Lasting]:
    return [effect for effect in me.effects_of(Hindered) if effect.in_area]


def _offer_leave(fight: Fight, me: Fighter) -> Iterator[Move]:
    if (areas := _areas(me)) and not fight.battlefield:
        yield Move("leave_area", f"Move out of {areas[0].name}", detail="A half Phase")


def _leave(fight: Fight, me: Fighter, action: Action, ask: Ask) -> Fight:
    ask.announce("{0} moves out of {area}.", me.id, area=_areas(me)[0].name)
    return fight.put(phases.spend(fight, me.losing(*_areas(me)), 1)._replace(set_on=""))


KINDS = {"leave_area": Kind(_offer_leave, _leave, takes_half, needs("movement"))}
