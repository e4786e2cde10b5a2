"""Change Environment: fog, ice or a gale that hinders whoever is in it."""

from collections.abc import Iterator
from functools import partial
from typing import Literal, NamedTuple

from pydantic import Field

from herotable.engine.asking import Ask
from herotable.engine.game.effects import Effect
from herotable.engine.game.moves import Action, Move, Number
from herotable.engine.game.roster import Settable
from herotable.rulebooks.hero.character.characteristics import MAX_VALUE
from herotable.rulebooks.hero.combat.attack_profile import AttackProfile
from herotable.rulebooks.hero.combat.defending import cannot_move
from herotable.rulebooks.hero.dice.notation import Dice
from herotable.rulebooks.hero.fight import phases
from herotable.rulebooks.hero.fight.hooks import Hindrance, Lasting
from herotable.rulebooks.hero.fight.state import Fight, Fighter, Kind
from herotable.rulebooks.hero.moves.common import takes_half
from herotable.rulebooks.hero.powers.diceless import Diceless

BY_THE_GM = {
    "skills": "Penalty to skill rolls",
    "perception": "Penalty to Perception",
    "movement": "Movement lost (m)",
}
"""The GM sets OCV and DCV among a fighter's circumstances."""
SURROUNDINGS = "Surroundings"


class Penalties(NamedTuple):
    """The effect's `data`."""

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
    constant = True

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
    def points(self) -> int:
        ocv, dcv, skills, perception, movement = self.penalties
        figured = 5 + 5 * (ocv + dcv) + 3 * (skills + perception) + movement
        return self.active_points or min(MAX_VALUE, figured)

    def described(self, dice: Dice) -> str:
        return self.penalties.written or "Change Environment"

    def effect_on_those_inside(self, owner: str) -> Effect:
        spread = int(bool(self.area))
        return Effect(Hindered.kind, self.name, owner, spread, cause=self.name, data=tuple(self.penalties))

    def hit(self, fight: Fight, profile: AttackProfile, target: Fighter, ask: Ask) -> Fight:
        ask.announce("{0} is caught in it.", target.id)
        return fight.put(target.gaining(self.effect_on_those_inside(profile.ocv.who)))

    def worth(self, fight: Fight, me: Fighter, target: Fighter) -> float:
        caught = any(effect.name == self.name for effect in target.effects_of(Hindered.kind))
        return 0 if caught else min(0.4, 0.06 * (self.ocv_penalty + self.dcv_penalty))


class Hindered(Lasting):
    """`amount` is 1 if it fills an area, which can be left."""

    kind = "environment"
    label = "hindered"

    def conditions(self, fight: Fight, me: Fighter) -> Iterator[str]:
        yield "Hindered"

    def notes(self, fight: Fight, me: Fighter) -> Iterator[str]:
        yield f"{self.effect.name}: {Penalties._make(self.effect.data).written or 'no penalty'}"

    def hindrance(self) -> Hindrance:
        ocv, dcv, skills, perception, movement = Penalties._make(self.effect.data)
        return Hindrance(self.effect.name, -ocv, -dcv, -skills, -perception, -movement)

    @classmethod
    def settables(cls, fight: Fight, me: Fighter) -> Iterator[Settable[Fight]]:
        new = Effect(cls.kind, SURROUNDINGS, data=tuple(Penalties()))
        old = next((effect for effect in me.effects if effect.key == new.key), new)
        now = Penalties._make(old.data)

        def change(name: str, size: int) -> Fight:
            changed = now._replace(**{name: size})
            return fight.put(
                me.gaining(old._replace(data=tuple(changed))) if any(changed) else me.losing(old)
            )

        for name, label in BY_THE_GM.items():
            yield Settable(
                Number(f"penalty:{name}", label, getattr(now, name), 0, 999), partial(change, name)
            )


def _areas(me: Fighter) -> list[Effect]:
    return [effect for effect in me.effects_of(Hindered.kind) if effect.amount]


def _offer_leave(fight: Fight, me: Fighter) -> Iterator[Move]:
    if (areas := _areas(me)) and not fight.battlefield:
        yield Move("leave_area", f"Move out of {areas[0].name}", detail="A half Phase")


def _leave(fight: Fight, me: Fighter, action: Action, ask: Ask) -> Fight:
    ask.announce("{0} moves out of {area}.", me.id, area=_areas(me)[0].name)
    return fight.put(phases.spend(fight, me.losing(*_areas(me)), 1, set_on=""))


KINDS = {"leave_area": Kind(_offer_leave, _leave, takes_half, lambda fight, me, action: cannot_move(me))}
