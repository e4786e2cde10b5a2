"""The base classes of a sheet's `powers`. Each kind is one module in `hero/powers`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    SerializeAsAny,
    SerializerFunctionWrapHandler,
    model_serializer,
)

from herotable.engine.asking import Ask
from herotable.engine.errors import Malformed, match_name
from herotable.engine.game.moves import Input
from herotable.engine.models import MAX_NAME
from herotable.engine.working import FighterId
from herotable.rulebooks.hero.character.characteristics import MAX_VALUE
from herotable.rulebooks.hero.character.entries import (
    MAX_LEVELS,
    Attack,
    Power,
    Reaching,
    Switchable,
    amount,
    rare,
)
from herotable.rulebooks.hero.dice.notation import CLASS_POINTS, Dice, parse_dice
from herotable.rulebooks.hero.fight.hooks import Hooks

if TYPE_CHECKING:
    from herotable.rulebooks.hero.combat.attack_profile import AttackProfile
    from herotable.rulebooks.hero.fight.state import Fight, Fighter


class PowerEntry(Power):
    """A subclass that gives `kind` a `Literal` type can be written on a sheet."""

    kind: str

    @model_serializer(mode="wrap")
    def _with_kind(self, handler: SerializerFunctionWrapHandler) -> Any:
        """A sheet file leaves defaults out, but could not be read again without the kind."""
        return {"kind": self.kind} | handler(self)

    @classmethod
    def kinds(cls) -> Mapping[str, type[PowerEntry]]:
        # The powers import the rules, which import the sheet, so they are found when first needed.
        found: Mapping[str, type[PowerEntry]] = resolve_name(
            "herotable.rulebooks.hero.powers.catalogue:ENTRIES"
        )
        return found

    @property
    def summary(self) -> str:
        """What it does, in a few words, for the sheet and the menu."""
        return self.kind.title()


def _of_its_kind(data: Any) -> Any:
    if not isinstance(data, Mapping):
        return data
    kind = next((value for key, value in data.items() if str(key).lower() == "kind"), None)
    if kind is None:
        raise Malformed("A power needs a kind, such as “entangle”.")
    kinds = PowerEntry.kinds()
    return kinds[match_name(str(kind), kinds, "kind of power")].model_validate(data)


AnyPower = Annotated[SerializeAsAny[PowerEntry], BeforeValidator(_of_its_kind)]


class Sustained(PowerEntry, Switchable, Hooks):
    """A power that works on its owner while it is on, through its hooks."""

    @property
    def drops(self) -> bool:
        return self.switch != "always" and not self.persistent and not self.limited.lasts

    def started(self, fight: Fight, me: Fighter, ask: Ask) -> Fight:
        """It has just been switched on."""
        return fight


_SHARED = Attack.model_fields.keys() - {"effect", "defense"}
"""The fields that the attack path reads from an aimed power, where it has them."""


class Aimed(PowerEntry, Reaching):
    """A power that goes down the one attack path. It supplies only what a hit does."""

    die_points: ClassVar[int] = 10
    helpful: ClassVar[bool] = False
    """It lists its owner and allies first, and needs no attack roll on them."""
    constant: ClassVar[bool] = False
    """After a hit its owner pays END each Phase. Effects that name it as `cause` end when it stops."""
    inputs: ClassVar[tuple[Input[Any], ...]] = ()
    """Blanks of its own. Read one with `profile.declared.option(blank)`."""

    dice: Annotated[str, AfterValidator(lambda dice: str(parse_dice(dice)))] = Field("4d6", title="Dice")
    ranged: bool = Field(True, title="Ranged")

    end: int | None = rare(None, "END", "If blank, a tenth of its active points.", ge=0, le=MAX_VALUE)
    charges: int = amount("Charges", "0 if it has no limit.")
    clips: int = amount("Spare clips")
    activation: int = amount("Activation roll", "It works on 3d6 at or under this. 0 if it always does.", 18)
    ocv: int = rare(0, "OCV bonus", ge=-MAX_LEVELS, le=MAX_LEVELS)
    autofire: int = rare(1, "Autofire shots", ge=1, le=MAX_LEVELS)

    mental_cv: bool = rare(False, "Aimed with OMCV")
    target_cv: Literal["usual", "DCV", "DMCV"] = rare("usual", "Aimed against")
    standard_effect: bool = rare(False, "Standard Effect", "Each die is 3, and 1 BODY.")
    special_effect: str = rare("", "Special effect", "Such as fire.", max_length=MAX_NAME)
    continuous: bool = rare(False, "Constant", "After a hit, it works again each Phase, for END.")
    uncontrolled: bool = rare(False, "Uncontrolled")
    increments: int = amount("Damage Over Time: rolls", most=256)
    interval: int = amount("Damage Over Time: Segments apart")

    @cached_property
    def damage(self) -> Dice:
        return parse_dice(self.dice)

    @property
    def points(self) -> int:
        return self.active_points or min(MAX_VALUE, self.damage.points() * self.die_points // CLASS_POINTS)

    @property
    def is_constant(self) -> bool:
        return self.constant

    @cached_property
    def attack(self) -> Attack:
        shared = {name: getattr(self, name) for name in type(self).model_fields if name in _SHARED}
        return PowerAttack(**shared | {"active_points": self.points}, constant=self.continuous, entry=self)

    def described(self, dice: Dice) -> str:
        """What it does with these dice, for the menu."""
        return f"{dice.written} {self.kind.title()}"

    @property
    def summary(self) -> str:
        return self.described(self.damage)

    def hit(self, fight: Fight, profile: AttackProfile, target: Fighter, ask: Ask) -> Fight:
        raise NotImplementedError

    def hit_area(self, fight: Fight, profile: AttackProfile, targets: Sequence[FighterId], ask: Ask) -> Fight:
        for target in targets:
            fight = self.hit(fight, profile, fight.fighter(target), ask)
        return fight

    def worth(self, fight: Fight, me: Fighter, target: Fighter) -> float:
        """For the computer: about what share of a fighter one hit puts out of the fight, or back into it."""
        return 0


class PowerAttack(Attack):
    """An `Aimed` power as the attack path sees it."""

    effect: Literal["power"] = "power"  # type: ignore[assignment]
    defense: Literal["none"] = "none"
    adds_str: bool | None = False
    entry: SerializeAsAny[Aimed]

    @cached_property
    def mental(self) -> bool:
        return False

    @property
    def power(self) -> Aimed:
        return self.entry
