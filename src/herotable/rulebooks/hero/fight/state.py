"""The state of a HERO fight."""

from collections.abc import Mapping
from itertools import compress
from operator import attrgetter
from typing import Annotated, Any, Literal, NamedTuple, TypeVar, cast

from pydantic import PlainValidator

from herotable.engine.game.move_kinds import MoveKind
from herotable.engine.game.moves import Input, V, Value
from herotable.engine.game.roster import IndexedRoster
from herotable.engine.game.rulebook import Entrant, Outcome
from herotable.engine.map.battlefield import Battlefield
from herotable.engine.map.terrain import Thing, ThingKind
from herotable.engine.records import derived, deriving, knowing, record
from herotable.engine.working import FighterId
from herotable.rulebooks.hero.character.sheet import Sheet
from herotable.rulebooks.hero.character.totals import Assignment, Totals, add_up
from herotable.rulebooks.hero.dice.locations import ANYWHERE
from herotable.rulebooks.hero.fight.hooks import Hampered, Hindrance, Hooks, Lasting
from herotable.rulebooks.hero.options import HeroRules

FULL_PHASE = 2
"""In half Phases."""
L = TypeVar("L", bound=Lasting)
_IS_QUIET = attrgetter("is_quiet")


@record
class Declaration(NamedTuple):
    """An attack as it is declared. From `weapon` on, the fields are the inputs of the move."""

    move: str = "attack"
    martial: str = ""
    weapon: str = ""
    """The name of an attack on the sheet, or "" for bare STR."""
    aim: str = ANYWHERE
    range: int = 0
    velocity: int = 0
    ocv: int = 0
    dc: int = 0
    shots: int = 0
    """0 is as many as the weapon fires."""
    attacks: int = 1
    spread: int = 0
    pull: bool = False
    brace: bool = False
    surprise: bool = False
    obstacle: bool = False
    push: int = 0
    extras: tuple[int, ...] = ()
    """Which of the sheet's `extra_damage` are ticked, counting from 1."""
    cv: str = "OCV"
    """What a power that the GM applies is aimed with."""
    dice: int = 0
    """The dice or damage classes used, at reduced strength. 0 is all of them."""
    boost: int = 0
    cover: int = 0
    """The OCV lost to the target's cover."""
    place: str = ""
    """The hex that an area is aimed at, on a map."""
    spare: bool = False
    """A Multiple Attack passes over the fallen."""
    thing: ThingKind | Literal[""] = ""
    """What is swung or thrown."""

    options: tuple[tuple[str, Value], ...] = ()
    """The inputs that have no field here: those of a power's own."""

    def option(self, blank: Input[V]) -> V:
        value: Any = dict(self.options).get(blank.name, blank.default) if self.options else blank.default
        return value  # type: ignore[no-any-return]

    def given(self, blank: Input[V], value: V) -> "Declaration":
        return self._replace(options=tuple(sorted((dict(self.options) | {blank.name: value}).items())))


class Windup(NamedTuple):
    """A Haymaker, or an attack that takes Extra Time, on its way."""

    swing: Declaration
    targets: tuple[FighterId, ...]
    lands: int


@record
class Stance(NamedTuple):
    """What a maneuver leaves behind until the next Phase."""

    maneuver: str = ""
    weapon: str = ""
    dcv: int = 0
    half: bool = False
    dodging: bool = False
    block: int | None = None
    """The maneuver's OCV, while Blocking."""
    blocked: int = 0

    @property
    def guards(self) -> bool:
        return self.dodging or self.block is not None


NO_STANCE = Stance()


class Weakness(NamedTuple):
    """What Find Weakness has found in a target: how often each kind of defense is halved."""

    target: FighterId
    normal: int = 0
    resistant: int = 0
    failed: bool = False


@record
class Circumstances(NamedTuple):
    """Modifiers that the GM sets by hand, such as for the terrain."""

    ocv: int = 0
    dcv: int = 0
    half_ocv: bool = False
    hampered: Hampered = "no"
    airborne: bool = False
    underwater: bool = False
    note: str = ""


@deriving("sheet", "off", "levels", "effects")
class _Fighter(NamedTuple):
    id: FighterId
    name: str
    side: str
    sheet: Sheet
    stun: int
    body: int
    end: int
    speed: int
    """The SPD in force."""

    halves: int = 0
    """Half Phases in hand: those of the Phase under way, or of a held one."""
    waits: bool = False
    """Holds each new Phase unasked, until one is used."""
    acted_at: int = 0
    ran_at: int = 0
    """When it last ran on the map, which gives a leap its run-up."""
    borrowed: bool = False
    """Has aborted the next Phase."""
    next_speed: int = 0
    """The SPD chosen for the next Turn, or 0."""
    resumes: int = 0
    """After a forced change of SPD, there is no Phase before this time."""

    stance: Stance = NO_STANCE
    windup: Windup | None = None
    set_on: FighterId = ""
    levels: tuple[Assignment, ...] = ()
    weaknesses: tuple[Weakness, ...] = ()

    off: frozenset[str] = frozenset()
    dropped: frozenset[str] = frozenset()
    spent: tuple[tuple[str, int], ...] = ()
    """Charges used, under the keys of `supply`."""

    stunned: bool = False
    prone: bool = False
    grabbed_by: FighterId = ""
    stable: bool = False
    dead: bool = False
    withdrawn: bool = False
    left: str = ""
    """How it withdrew, if it surrendered or fled."""
    circumstances: Circumstances = Circumstances()
    lost_phases: tuple[int, ...] = ()
    """The times of this Turn's Phases that went to an abort or to being Stunned, for the speed chart."""
    effects: tuple[Annotated[Lasting, PlainValidator(Lasting.restored)], ...] = ()
    summoner: FighterId = ""
    """Who Summoned it, or whose Duplicate it is."""
    true_form: Sheet | None = None
    """Its own sheet, while it is in a Multiform."""


class Fighter(_Fighter):
    @classmethod
    def fresh(cls, entrant: Entrant[Sheet]) -> "Fighter":
        sheet = entrant.sheet
        stun, body, end, speed = (sheet.totals().values[name] for name in ("STUN", "BODY", "END", "SPD"))
        return cls(
            entrant.id, entrant.name, entrant.side, sheet, stun, body, end, speed, off=sheet.starts_off
        )

    @classmethod
    def alone(cls, sheet: Sheet) -> "Fighter":
        """In no fight, to see what a sheet comes to."""
        return cls.fresh(Entrant("", sheet.name, sheet, ""))

    @derived
    def totals(self) -> Totals:
        adjusted = (
            tuple([(e.kind, e.name, e.amount) for e in self.effects if e.adjusts]) if self.effects else ()
        )
        return add_up(self.sheet, self.off, self.levels, adjusted)

    @derived
    def values(self) -> Mapping[str, int]:
        return self.totals.values

    @derived
    def hooks(self) -> tuple[Hooks, ...]:
        """Its effects, and its powers that are on."""
        return (*self.effects, *cast("tuple[Hooks, ...]", self.totals.active))

    @derived
    def hindrances(self) -> tuple[Hindrance, ...]:
        return tuple([found for hooks in self.hooks if (found := hooks.hindrance())])

    @derived
    def blinded(self) -> frozenset[str]:
        """The sense groups that it has lost."""
        return frozenset([group for found in self.hindrances for group in found.blinded])

    @derived
    def veiled(self) -> bool:
        """Whether anything on it may hide it from a sense."""
        return any(type(hooks).hides is not Hooks.hides for hooks in self.hooks)

    @derived
    def far_reaching(self) -> list[Lasting]:
        return [effect for effect in self.effects if effect.far_reaching]

    @derived
    def swayed(self) -> bool:
        """Whether anything on it may change whom it fights."""
        return any(effect.sways for effect in self.effects)

    def effects_of(self, kind: type[L]) -> list[L]:
        return [effect for effect in self.effects if isinstance(effect, kind)]

    def gaining(self, effect: Lasting) -> "Fighter":
        """It replaces one of the same kind, name and source."""
        kept = [old for old in self.effects if old.key != effect.key]
        return self._with_effects((*kept, effect), effect)

    def losing(self, *effects: Lasting) -> "Fighter":
        return self._with_effects(tuple([kept for kept in self.effects if kept not in effects]), *effects)

    def _with_effects(self, effects: tuple[Lasting, ...], *changed: Lasting) -> "Fighter":
        known = self.__dict__.copy() if all(map(_IS_QUIET, changed)) else {}
        known.pop("hooks", None)
        fighter: Fighter = knowing(self, known, effects=effects)
        return fighter

    def swapping(self, old: Lasting, new: Lasting) -> "Fighter":
        return self._replace(effects=tuple(new if effect == old else effect for effect in self.effects))

    def interrupted(self) -> "Fighter":
        """Without the attack that it was winding up, or the aim that it had taken."""
        return self._replace(windup=None, set_on="") if self.windup or self.set_on else self

    @derived
    def initiative(self) -> int:
        return self.values["DEX"] + self.sheet.lightning_reflexes

    @derived
    def feels_stun(self) -> bool:
        return self.sheet.automaton != "takes no stun"

    @property
    def knocked_out(self) -> bool:
        return self.stun <= 0 and self.feels_stun

    @property
    def standing(self) -> bool:
        """Still in the fight, though perhaps prone or Stunned."""
        return (self.stun > 0 or not self.feels_stun) and not (self.dead or self.withdrawn)

    @property
    def gone(self) -> bool:
        return self.dead or self.withdrawn

    @property
    def dying(self) -> bool:
        return self.body <= 0 and not (self.dead or self.stable or self.sheet.does_not_bleed)

    def weakness_of(self, target: FighterId) -> Weakness:
        return next((found for found in self.weaknesses if found.target == target), Weakness(target))


@deriving("fighters")
class _Fight(NamedTuple):
    rules: HeroRules
    fighters: tuple[Fighter, ...] = ()
    time: int = 0
    """In Segments, or 0 before the fight begins."""
    order: tuple[FighterId, ...] = ()
    """Everyone by DEX, with ties rolled. It is emptied when it has to be worked out again."""
    waiting: tuple[FighterId, ...] = ()
    """Whose Phases are still to come in this Segment."""
    acting: FighterId = ""
    last_call: bool = False
    """The Segment's Phases are done, and `waiting` are those whose held Phases are about to lapse."""
    battlefield: Battlefield | None = None
    called_off: bool = False
    things: tuple[Thing, ...] = ()
    """Those that lie about while there is no map. A map has its own."""


_COUNTED = attrgetter(
    "side", "speed", "dead", "withdrawn", "grabbed_by", "feels_stun", "far_reaching", "swayed"
)
"""All that a fight's derived properties may read of a fighter, besides its id and the sign of its STUN."""
_STANDING, _SIDE, _SPEED, _HOLDER, _FAR_REACHING, _SWAYED = map(
    attrgetter, ("standing", "side", "speed", "grabbed_by", "far_reaching", "swayed")
)


class Fight(_Fight, IndexedRoster[Fighter]):
    @derived
    def _standing(self) -> list[bool]:
        return [*map(_STANDING, self.fighters)]

    @derived
    def _contested(self) -> bool:
        return len(self.standing_sides()) > 1 and any(map(_SPEED, self.standing))

    @derived
    def holders(self) -> set[FighterId]:
        return set(filter(None, map(_HOLDER, self.fighters)))

    @derived
    def far_reaching(self) -> list[tuple[FighterId, Lasting]]:
        return [(f.id, effect) for f in filter(_FAR_REACHING, self.fighters) for effect in f.far_reaching]

    @derived
    def swayed(self) -> bool:
        return any(map(_SWAYED, self.fighters))

    @property
    def standing(self) -> list[Fighter]:
        return [*compress(self.fighters, self._standing)]

    @property
    def ids(self) -> list[FighterId]:
        return [*self._places]

    def has(self, fighter: FighterId) -> bool:
        return fighter in self._places

    def _still_known(self, old: Fighter, new: Fighter) -> dict[str, Any]:
        known = self.__dict__ if _COUNTED(old) == _COUNTED(new) else {"_places": self._places}
        if (old.stun > 0) != (new.stun > 0):
            return {name: value for name, value in known.items() if name not in ("_standing", "_contested")}
        return known

    def commander(self, fighter: Fighter) -> Fighter:
        """Whose player chooses a fighter's moves."""
        for effect in fighter.effects:
            if who := effect.commander(self):
                return self.fighter(who)
        return fighter

    def others(self, fighter: Fighter) -> tuple[FighterId, ...]:
        """Whom a move can be aimed at: foes before friends, and the fallen last."""
        present, side = (
            [f for f in self.fighters if f.id != fighter.id and not f.gone],
            self.commander(fighter).side,
        )
        return tuple(f.id for f in sorted(present, key=lambda f: (not f.standing, f.side == side)))

    def held_by(self, holder: Fighter) -> list[Fighter]:
        if holder.id not in self.holders:
            return []
        return [other for other in self.fighters if other.grabbed_by == holder.id and not other.gone]

    @property
    def under_way(self) -> bool:
        """Whether it has begun, two sides are left, and someone has any Phases."""
        return self._contested and self.time > 0 and not self.called_off

    def outcome(self) -> Outcome | None:
        if not self.time or self.under_way:
            return None
        sides = self.standing_sides()
        return Outcome(sides.pop() if len(sides) == 1 and not self.called_off else None)

    def standing_sides(self) -> set[str]:
        return set(map(_SIDE, self.standing))


Kind = MoveKind[Fight, Fighter]
