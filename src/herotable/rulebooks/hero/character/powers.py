"""The data of a sheet's `powers`. Each kind is one module in `hero/powers`, which says what it does."""

from collections.abc import Mapping
from fractions import Fraction
from functools import cached_property
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import BeforeValidator, Field, SerializeAsAny, SerializerFunctionWrapHandler, model_serializer

from herotable.engine.errors import Malformed, match_name
from herotable.rulebooks.hero.character.adjustments import listed
from herotable.rulebooks.hero.character.characteristics import Edition
from herotable.rulebooks.hero.character.entries import Attack, Power, Reaching, Switchable
from herotable.rulebooks.hero.dice.notation import CLASS_POINTS, Dice

_KINDS: dict[str, type["PowerEntry"]] = {}


class PowerEntry(Power):
    """A subclass that gives `kind` a `Literal` type can be written on a sheet."""

    also_called: ClassVar[tuple[str, ...]] = ()
    carries_riders: ClassVar[bool] = False
    """Attacks can be Linked to it, as they can to any attack."""

    kind: str

    @classmethod
    def __pydantic_init_subclass__(cls, **options: Any) -> None:
        if not (kind := cls.model_fields["kind"]).is_required():
            _KINDS[kind.default] = cls

    @model_serializer(mode="wrap")
    def _with_kind(self, handler: SerializerFunctionWrapHandler) -> Any:
        """A sheet file leaves defaults out, but could not be read again without the kind."""
        return {"kind": self.kind} | handler(self)

    @classmethod
    def kinds(cls) -> Mapping[str, type["PowerEntry"]]:
        """All that the rulebook has loaded."""
        return dict(sorted(_KINDS.items()))

    @property
    def known_as(self) -> tuple[str, ...]:
        return self.kind, *self.also_called

    @property
    def priced_option(self) -> str:
        """The id of the catalogue's option that it has, if not the first."""
        return ""

    @property
    def prices(self) -> tuple[Fraction, Fraction]:
        """The catalogue's flat price, and that of each die or level."""
        power = listed(self.kind)
        entry = power and power.chosen(self.priced_option)
        return (entry.price or Fraction(0), entry.level_price) if entry else (Fraction(0), Fraction(0))

    @property
    def figured_points(self) -> int:
        return int(self.prices[0]) or super().figured_points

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
    return _KINDS[match_name(str(kind), _KINDS, "kind of power")].model_validate(data)


AnyPower = Annotated[SerializeAsAny[PowerEntry], BeforeValidator(_of_its_kind)]


class SwitchedEntry(PowerEntry, Switchable):
    """A power that works on its owner while it is on."""


class AimedEntry(PowerEntry, Reaching):
    """A power that goes down the one attack path."""

    helpful: ClassVar[bool] = False
    """It lists its owner and allies first, and needs no attack roll on them."""
    on_senses: ClassVar[bool] = False
    """It works on senses, so nothing solid stops it, and it needs nothing solid to work on."""

    ranged: bool = Field(True, title="Ranged")

    @property
    def damage(self) -> Dice:
        return Dice()

    @property
    def die_points(self) -> int:
        return (0 if self.damage.empty else int(self.prices[1])) or 2 * CLASS_POINTS

    @property
    def figured_points(self) -> int:
        return self.damage.points() * self.die_points // CLASS_POINTS

    def costs_end(self, edition: Edition) -> bool:
        """For a sheet that leaves its END blank."""
        return True

    @cached_property
    def attack(self) -> Attack:
        shared = {name: value for name, value in self._fields().items() if name in Attack.model_fields}
        own = {
            "dice": str(self.damage),
            "active_points": self.points,
            "constant": getattr(self, "continuous", False),
        }
        return PowerAttack(**shared | own, entry=self)

    def described(self, dice: Dice) -> str:
        """What it does with these dice, for the menu."""
        return f"{dice.written} {self.kind.title()}"

    @property
    def summary(self) -> str:
        return self.described(self.damage)


class PowerAttack(Attack):
    """An aimed power as the attack path sees it."""

    effect: Literal["power"] = "power"  # type: ignore[assignment]
    defense: Literal["none"] = "none"
    adds_str: bool | None = False
    entry: SerializeAsAny[AimedEntry]

    @cached_property
    def mental(self) -> bool:
        return False

    @property
    def class_points(self) -> int:
        return self.entry.die_points

    @property
    def known_as(self) -> tuple[str, ...]:
        return self.entry.known_as

    @property
    def power(self) -> AimedEntry:
        return self.entry

    def resized(self, share: Fraction) -> Self:
        return self.but(entry=self.entry.resized(share)) if self.entry.sized else super().resized(share)
