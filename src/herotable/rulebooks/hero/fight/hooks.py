"""How a lasting effect, or a power that is switched on, changes a fight. The core rules name none of them."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from importlib import import_module
from typing import TYPE_CHECKING, Any, ClassVar, Literal, NamedTuple

from herotable.engine.asking import Ask
from herotable.engine.game.effects import Effect
from herotable.engine.game.moves import Action, Input
from herotable.engine.working import FighterId

if TYPE_CHECKING:
    from herotable.engine.game.roster import Settable
    from herotable.rulebooks.hero.character.entries import Attack
    from herotable.rulebooks.hero.character.totals import Totals
    from herotable.rulebooks.hero.combat.attack_profile import AttackProfile
    from herotable.rulebooks.hero.damage.defenses import Taken
    from herotable.rulebooks.hero.fight.state import Declaration, Fight, Fighter

Hampered = Literal["no", "half", "zero"]
EVERYTHING = 10**6
"""From `shield`: nothing of the attack gets past."""
MAINTAINED, CONTINUING = "maintained", "continuing"
"""The kinds of effect on the owner of a power that is kept up by END, or by a charge."""


class Hindrance(NamedTuple):
    """What something does to its bearer's combat values, senses and movement."""

    label: str = ""
    ocv: int = 0
    dcv: int = 0
    skills: int = 0
    perception: int = 0
    movement: int = 0
    """In metres."""
    half_ocv: bool = False
    hampered: Hampered = "no"
    """What becomes of DCV."""
    immobile: str = ""
    """Why the bearer cannot move, if so."""
    restrained: bool = False
    """The bearer cannot use an accessible Focus or a Restrainable power."""
    blinded: frozenset[str] = frozenset()
    """The sense groups that the bearer has lost."""
    unseen: frozenset[str] = frozenset()
    """The sense groups that cannot perceive the bearer."""


class Hooks:
    """In each hook, `me` is the bearer as it now stands in `fight`."""

    def conditions(self, fight: Fight, me: Fighter) -> Iterable[str]:
        """Words for the card, which everyone sees."""
        return ()

    def notes(self, fight: Fight, me: Fighter) -> Iterable[str]:
        """Numbers for the card, for those who know the bearer's."""
        return ()

    def hindrance(self) -> Hindrance | None:
        return None

    def refusal(self, fight: Fight, me: Fighter, action: Action) -> str | None:
        return None

    def precedence(self, me: Fighter) -> tuple[str, str]:
        """Two fighters: the first goes ahead of the second if they share a Segment with the bearer."""
        return "", ""

    def at_phase(self, fight: Fight, me: Fighter, ask: Ask) -> Fight:
        """A conscious bearer's Phase has begun. It has its `halves`, unless the Phase was lost."""
        return fight

    def at_segment_end(self, fight: Fight, me: Fighter, ask: Ask) -> Fight:
        """Only Segments in which something happens are played. For an exact time, use `Effect.ends`."""
        return fight

    def at_turn_end(self, fight: Fight, me: Fighter, ask: Ask) -> Fight:
        """After Segment 12, before the recovery and the bleeding."""
        return fight

    def immune(self, fight: Fight, me: Fighter, profile: AttackProfile) -> bool:
        """Whether a hit on the bearer has no effect."""
        return False

    def shield(
        self, fight: Fight, me: Fighter, profile: AttackProfile, body: int, ask: Ask
    ) -> tuple[Fight, int]:
        """Damage of this much BODY is on its way. The number comes off its STUN and BODY, before defenses."""
        return fight, 0

    def soften(self, fight: Fight, me: Fighter, profile: AttackProfile, taken: Taken, ask: Ask) -> Taken:
        """Change the damage that has got past the bearer's defenses."""
        return taken

    def knockback_dice(self, fight: Fight, me: Fighter, profile: AttackProfile) -> int:
        """More dice, or fewer, to take from the knockback that this attack does to the bearer."""
        return 0

    def after_damage(
        self, fight: Fight, me: Fighter, profile: AttackProfile, body: int, taken: Taken, ask: Ask
    ) -> Fight:
        """The bearer has `taken` damage from an attack that rolled this much BODY."""
        return fight

    def after_hit(self, fight: Fight, me: Fighter, profile: AttackProfile, ask: Ask) -> Fight:
        """Any attack has hit the bearer, and had its effect."""
        return fight


LASTING: dict[str, type[Lasting]] = {}


class Lasting(Hooks):
    """What a kind of `Effect` means. A subclass that sets `kind` is registered by that alone."""

    kind: ClassVar[str]
    label: ClassVar[str] = ""
    """What the GM's form calls it. One with no label is bookkeeping, and is not shown there."""
    unit: ClassVar[str] = ""
    """What its amount counts, if the GM may change that."""
    outlasts_fight: ClassVar[bool] = False
    outlasts_healing: ClassVar[bool] = False
    """It says what its bearer is, so even a full rest leaves it."""

    def __init__(self, effect: Effect) -> None:
        self.effect = effect

    def __init_subclass__(cls) -> None:
        if "kind" in vars(cls):
            LASTING[cls.kind] = cls

    def ended(self, fight: Fight, me: Fighter, ask: Ask) -> Fight:
        """Its time has run out, or its power has stopped. It is already off the bearer."""
        if self.label:
            ask.new_line("{0} is no longer {what}.", me.id, what=self.label)
        return fight

    @classmethod
    def lifted(cls, me: Fighter) -> Fighter:
        """The GM has taken it off. Undo whatever else it did."""
        return me

    @classmethod
    def settables(cls, fight: Fight, me: Fighter) -> Iterable[Settable[Fight]]:
        """Ways for the GM to put one on a fighter."""
        return ()


class ThisPhase(Lasting):
    """Bookkeeping that lasts until the bearer's next Phase, such as having used a free try."""

    kind = "this phase"

    def at_phase(self, fight: Fight, me: Fighter, ask: Ask) -> Fight:
        return fight.put(me.losing(self.effect))


@lru_cache(maxsize=4096)
def meaning(effect: Effect) -> Lasting:
    return LASTING[effect.kind](effect)


def hooks_on(fighter: Fighter) -> tuple[Hooks, ...]:
    active = fighter.totals.active if fighter.sheet.powers else ()
    return (*map(meaning, fighter.effects), *active) if fighter.effects else active


def hindrances(fighter: Fighter) -> list[Hindrance]:
    return [found for hooks in hooks_on(fighter) if (found := hooks.hindrance())]


def is_immune(fight: Fight, fighter: Fighter, profile: AttackProfile) -> bool:
    return any(hooks.immune(fight, fighter, profile) for hooks in hooks_on(fighter))


def run_hooks(fight: Fight, fighter: Fighter, call: Callable[[Hooks, Fight, Fighter], Fight]) -> Fight:
    """Run one hook of everything on a fighter, but for effects that an earlier one removes."""
    for hooks in hooks_on(fighter):
        me = fight.fighter(fighter.id)
        if not isinstance(hooks, Lasting) or hooks.effect in me.effects:
            fight = call(hooks, fight, me)
    return fight


class Extension:
    """A rule that can join any attack, whoever makes it. Subclassing registers it."""

    def __init_subclass__(cls) -> None:
        EXTENSIONS.append(cls())

    def inputs(self, fight: Fight, me: Fighter, profile: AttackProfile) -> Iterable[Input[Any]]:
        """More blanks for an attack's move. Read one with `profile.declared.option(blank)`."""
        return ()

    def weapon(self, weapon: Attack, totals: Totals, declared: Declaration) -> Attack:
        """Change the weapon as it is declared. Asked only if the declaration has `options`."""
        return weapon

    def before_roll(
        self, fight: Fight, profile: AttackProfile, target: FighterId, ask: Ask
    ) -> tuple[Fight, bool]:
        """Before an attack on one target is rolled. True stops it."""
        return fight, False

    def before_effect(self, fight: Fight, profile: AttackProfile, target: FighterId, ask: Ask) -> Fight:
        """An attack has hit. To change its damage, put an effect with hooks on the target."""
        return fight

    def after_effect(self, fight: Fight, profile: AttackProfile, target: FighterId, ask: Ask) -> Fight:
        return fight


EXTENSIONS: list[Extension] = []


@cache
def extended(hook: str) -> tuple[Extension, ...]:
    """The extensions that have this hook, so that simulation calls no empty ones."""
    import_module("herotable.rulebooks.hero.powers.catalogue")
    return tuple(extension for extension in EXTENSIONS if hook in vars(type(extension)))
