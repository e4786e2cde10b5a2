"""How a lasting effect, or a power that is on, changes a fight. The core rules name none of them."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import (
    TYPE_CHECKING,
    Any,
    ClassVar,
    Concatenate,
    Literal,
    NamedTuple,
    ParamSpec,
    dataclass_transform,
)

from herotable.engine.asking import Ask
from herotable.engine.errors import Malformed
from herotable.engine.game.moves import Action
from herotable.engine.map.battlefield import Zone
from herotable.engine.saving import load
from herotable.engine.working import GM, FighterId
from herotable.rulebooks.hero.character.entries import Attack
from herotable.rulebooks.hero.character.maneuvers import Need
from herotable.rulebooks.hero.character.totals import Totals
from herotable.rulebooks.hero.dice.blow import Taken
from herotable.rulebooks.hero.fight.contests import CombatValue

if TYPE_CHECKING:
    from herotable.engine.game.roster import Settable
    from herotable.rulebooks.hero.fight.hit import Hit
    from herotable.rulebooks.hero.fight.state import Declaration, Fight, Fighter

P = ParamSpec("P")
Hampered = Literal["no", "half", "zero"]


class Hindrance(NamedTuple):
    """What something does to its bearer's combat values, senses and movement."""

    label: str = ""
    ocv: int = 0
    dcv: int = 0
    skills: int = 0
    perception: int = 0
    movement: int = 0
    """In metres."""
    offense: Hampered = "no"
    defense: Hampered = "no"
    denies: tuple[Need, ...] = ()
    refusal: str = ""
    """For a move that needs what it `denies`."""
    blinded: tuple[str, ...] = ()
    """The sense groups that the bearer has lost."""
    sense: str = ""
    """The one sense that `perception` is for, if it is not for all."""


class Hooks:
    """In each hook, `me` is the fighter whom it is about, as that fighter now stands in `fight`."""

    # Its bearer

    def conditions(self, fight: Fight, me: Fighter) -> Iterable[str]:
        """Words for the card, which everyone sees."""
        return ()

    def notes(self, fight: Fight, me: Fighter) -> Iterable[str]:
        """Numbers for the card, for those who know the bearer's."""
        return ()

    def hindrance(self) -> Hindrance | None:
        return None

    def precedence(self, me: Fighter) -> tuple[str, str]:
        """Two fighters: the first goes ahead of the second if they share a Segment with the bearer."""
        return "", ""

    # Time

    def at_phase(self, fight: Fight, me: Fighter, ask: Ask) -> Fight:
        """A conscious bearer's Phase has begun. It has its `halves`, unless the Phase was lost."""
        return fight

    def at_segment_end(self, fight: Fight, me: Fighter, ask: Ask) -> Fight:
        """Only Segments in which something happens are played. For an exact time, use `Lasting.ends`."""
        return fight

    def after_turns(self, fight: Fight, me: Fighter, turns: int, ask: Ask) -> Fight:
        """Before the recovery and the bleeding. In a fight it is one Turn, and between fights any number."""
        return fight

    # The attacker

    def weapon(self, weapon: Attack, totals: Totals, declared: Declaration) -> Attack:
        """For a power: change the weapon as it is declared."""
        return weapon

    def forbids(self, fight: Fight, me: Fighter, hit: Hit, target: Fighter) -> str | None:
        return None

    # The target, in the order of an attack. These are gathered by `hooks_between`.

    def hides(self, fight: Fight) -> Collection[str]:
        """The sense groups that cannot perceive the target."""
        return ()

    def obstructs(self, hit: Hit) -> bool:
        """Whether it is solid, and in the hit's way. Only a hit that does BODY goes on to `shield`."""
        return False

    def defenses(self, me: Fighter, hit: Hit) -> Mapping[str, str]:
        """What the target can abort to, with labels."""
        return {}

    def abort_to(self, fight: Fight, me: Fighter, ask: Ask) -> Fight:
        """One of its `defenses` has been chosen."""
        return fight

    def intercepts(
        self, fight: Fight, me: Fighter, hit: Hit, ocv: CombatValue, ask: Ask
    ) -> tuple[Fight, bool]:
        """Before an attack on one target is rolled. True stops it."""
        return fight, False

    def immune(self, me: Fighter, hit: Hit) -> bool:
        return False

    def shield(self, fight: Fight, me: Fighter, hit: Hit, body: int, ask: Ask) -> tuple[Fight, int | None]:
        """So much BODY is on its way. The number comes off both STUN and BODY, and None stops it all."""
        return fight, 0

    def soften(self, me: Fighter, taken: Taken, ask: Ask) -> Taken:
        """Change the damage that has got past the target's defenses."""
        return taken

    def after_damage(self, fight: Fight, me: Fighter, hit: Hit, body: int, taken: Taken, ask: Ask) -> Fight:
        """The target has `taken` damage from a hit that rolled this much BODY."""
        return fight

    def knockback_dice(self) -> int:
        """More dice, or fewer, to take from the knockback."""
        return 0

    def after_hit(self, fight: Fight, me: Fighter, hit: Hit, ask: Ask) -> Fight:
        """Any attack has hit the target, and had its effect."""
        return fight


LASTING: dict[str, type[Lasting]] = {}


@dataclass_transform(frozen_default=True)
@dataclass(frozen=True)
class Lasting(Hooks):
    """An effect on a fighter. A subclass sets `kind`, and adds its own fields, which saved tables store."""

    kind: ClassVar[str]
    label: ClassVar[str] = ""
    """What the GM's form calls it. One with no label is bookkeeping, and is not shown there."""
    unit: ClassVar[str] = ""
    """What its `amount` counts, if the GM may change that."""
    outlasts_fight: ClassVar[bool] = False
    """It runs on by the clock, through a rest and into the next fight."""
    lingers: ClassVar[bool] = False
    """It runs on while time passes, as an Entangle does, but a rest or the next encounter ends it."""
    outlasts_healing: ClassVar[bool] = False
    """True for a Multiform and the like, which a full rest does not end."""
    needs_source: ClassVar[bool] = False
    """It ends if its source is taken out of the fight."""
    far_reaching: ClassVar[bool] = False
    """It may bear on attacks at others than its bearer. `lies_between` says which."""
    sways: ClassVar[bool] = False
    """It may change whom its bearer fights, by `commander` or `spares`."""
    adjusts: ClassVar[bool] = False
    """It changes its bearer's totals."""
    is_quiet: ClassVar[bool]
    """Nothing that is derived about its bearer comes from it, but the list of hooks."""

    name: str = ""
    source: FighterId = GM
    amount: int = 0
    ends: int | None = None
    """The Segment at whose end it does. None is until it is removed."""
    cause: str = ""
    """The power of its source's that it ends with, if that is kept up."""

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True)(cls)
        overrides = cls.hindrance is not Hooks.hindrance or cls.hides is not Hooks.hides
        cls.is_quiet = not (overrides or cls.adjusts or cls.far_reaching or cls.sways)
        if "kind" in vars(cls):
            LASTING[cls.kind] = cls

    def _asdict(self) -> dict[str, Any]:
        return {"kind": self.kind} | asdict(self)

    @staticmethod
    def restored(data: Any) -> Lasting:
        if not (isinstance(data, dict) and isinstance(kind := data.get("kind"), str) and kind in LASTING):
            raise Malformed("There is no such kind of effect.")
        return load(LASTING[kind], data)

    @property
    def key(self) -> tuple[str, str, FighterId]:
        return self.kind, self.name, self.source

    @property
    def holds(self) -> bool:
        """Whether it is something solid round its bearer, which the Desolid slip out of."""
        return False

    def older(self, segments: int) -> Lasting:
        """As it is once so much time has passed that the fight's clock has not counted."""
        return self if self.ends is None else replace(self, ends=self.ends - segments)

    def source_notes(self) -> Iterable[str]:
        """For the card of its source."""
        return ()

    def lies_between(self, fight: Fight, bearer: Fighter, one: FighterId, other: FighterId) -> bool:
        return False

    def commander(self, fight: Fight) -> FighterId | None:
        """Whose player chooses the bearer's moves, if not its own."""
        return None

    def kept_up(self, fight: Fight, me: Fighter, ask: Ask) -> Fight:
        """A Phase has begun of the source who keeps its `cause` up."""
        return fight

    def tend(self, fight: Fight, me: Fighter, zone: Zone, ask: Ask) -> Fight | None:
        """The fight with the map's zone of its name and source brought up to date. None if it has no zone."""
        return None

    def ended(self, fight: Fight, me: Fighter, ask: Ask) -> Fight:
        """Its time has run out, or its power has stopped. It is already off the bearer."""
        if self.label:
            ask.new_line("{0} is no longer {what}.", me.id, what=self.label)
        return fight

    def lifted(self, me: Fighter) -> Fighter:
        """The GM has taken it off. Undo whatever else it did."""
        return me

    @classmethod
    def settables(cls, fight: Fight, me: Fighter) -> Iterable[Settable[Fight]]:
        """Ways for the GM to put one on a fighter."""
        return ()

    def ways_out(self, fight: Fight, me: Fighter, helper: Fighter) -> Iterable[Action]:
        """For the computer: what the bearer, or a friend, might do to be rid of it, best first."""
        return ()

    def spares(self, other: Fighter) -> bool:
        """For the computer: whether the bearer leaves this foe alone."""
        return False


class ThisPhase(Lasting):
    """Bookkeeping that lasts until the bearer's next Phase, such as having used a free try."""

    kind = "this phase"

    def at_phase(self, fight: Fight, me: Fighter, ask: Ask) -> Fight:
        return fight.put(me.losing(self))


def hooks_between(fight: Fight, by: FighterId, target: Fighter) -> Sequence[Hooks]:
    """All that bears on what one fighter does to another: what lies between them, then the target's own."""
    if not fight.far_reaching:
        return target.hooks
    far = fight.far_reaching if by not in (GM, target.id) else ()
    between = (effect for who, effect in far if effect.lies_between(fight, fight.fighter(who), by, target.id))
    return [*between, *(h for h in target.hooks if not (isinstance(h, Lasting) and h.far_reaching))]


def run_hooks(
    fight: Fight,
    fighter: Fighter,
    hook: Callable[Concatenate[Hooks, Fight, Fighter, P], Fight],
    *args: P.args,
    **kwargs: P.kwargs,
) -> Fight:
    """Run one hook of everything on a fighter that has it, but for effects that an earlier one removes."""
    for hooks in fighter.hooks:
        if (its := getattr(type(hooks), hook.__name__)) is not hook:
            me = fight.fighter(fighter.id)
            if not isinstance(hooks, Lasting) or hooks in me.effects:
                fight = its(hooks, fight, me, *args, **kwargs)
    return fight


def lacks(fighter: Fighter, *needs: Need) -> str | None:
    """Why a fighter cannot make a move that has these needs."""
    if fighter.grabbed_by and "movement" in needs:
        return "You are grabbed."
    for hindrance in fighter.hindrances:
        if any(need in hindrance.denies for need in needs):
            return hindrance.refusal
    return None
