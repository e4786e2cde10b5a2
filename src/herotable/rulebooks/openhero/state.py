"""What changes during a fight."""

from enum import Enum
from typing import Any, NamedTuple

from herotable.engine.game.roster import IndexedRoster
from herotable.engine.map.battlefield import Battlefield
from herotable.engine.records import derived, deriving, record
from herotable.engine.working import FighterId
from herotable.rulebooks.openhero.options import Rules
from herotable.rulebooks.openhero.sheet import Character


@record
class Fighter(NamedTuple):
    id: FighterId
    name: str
    side: str
    sheet: Character
    hp: int
    power: int
    knocked_out: bool = False
    fading: bool = False
    """Failed the check for overcharging, and so drops when this TICK ends."""
    initiative: int | None = None
    ticks: tuple[int, ...] = ()
    """The TICKs of this TURN that the fighter has not used, highest first."""
    has_acted: bool = False
    evasion: int | None = None
    cover: int = 0
    dropped: tuple[str, ...] = ()
    moved: int = 0
    """Feet gone on the map in this TURN."""
    left: str = ""
    """Whether it has surrendered or fled."""

    @property
    def out(self) -> bool:
        return self.knocked_out or self.left != ""

    @property
    def ac(self) -> int:
        return self.sheet.ac + (self.evasion or 0) + self.cover


class Hold(Enum):
    """What a grip does to whoever is in it."""

    CLUNG_TO = "clung_to"
    GRAPPLED = "grappled"
    RESTRAINED = "restrained"


class Grip(NamedTuple):
    holder: FighterId
    held: FighterId
    hold: Hold
    part: str = ""


@deriving("fighters")
class _Fight(NamedTuple):
    rules: Rules
    fighters: tuple[Fighter, ...] = ()
    grips: tuple[Grip, ...] = ()
    turn: int = 0
    tick: int = 0
    battlefield: Battlefield | None = None
    called_off: bool = False


class Fight(_Fight, IndexedRoster[Fighter]):
    def paid(self, who: FighterId, cost: int) -> "Fight":
        payer = self.fighter(who)
        return self.put(payer._replace(power=max(0, payer.power - cost))) if cost else self

    def with_knocked_out(self, who: FighterId) -> "Fight":
        fallen = self.fighter(who)._replace(knocked_out=True, fading=False, evasion=None)
        return self.put(fallen).without_grip_of(who)

    def others(self, who: FighterId) -> tuple[FighterId, ...]:
        """Whom a move can be aimed at, foes first."""
        side = self.fighter(who).side
        present = (f for f in self.fighters if f.id != who and not f.left)
        return tuple(f.id for f in sorted(present, key=lambda f: f.side == side))

    def standing_sides(self) -> set[str]:
        return {fighter.side for fighter in self.fighters if not fighter.out}

    @derived
    def _contested(self) -> bool:
        return len(self.standing_sides()) > 1

    def _still_known(self, old: Fighter, new: Fighter) -> dict[str, Any]:
        return self.__dict__ if (old.side, old.out) == (new.side, new.out) else super()._still_known(old, new)

    @property
    def under_way(self) -> bool:
        return self.turn > 0 and not self.called_off and self._contested

    def grip_of(self, holder: FighterId) -> Grip | None:
        return next((grip for grip in self.grips if grip.holder == holder), None)

    def grips_on(self, held: FighterId) -> list[Grip]:
        return [grip for grip in self.grips if grip.held == held]

    def grapplers_of(self, held: FighterId) -> list[FighterId]:
        """Those who keep `held` from moving."""
        return [grip.holder for grip in self.grips_on(held) if grip.hold is not Hold.CLUNG_TO]

    def is_restrained(self, who: FighterId) -> bool:
        return any(grip.hold is Hold.RESTRAINED for grip in self.grips_on(who))

    def with_grip(self, grip: Grip) -> "Fight":
        """A fighter has one grip at a time."""
        return self._replace(grips=(*self.without_grip_of(grip.holder).grips, grip))

    def without_grip_of(self, holder: FighterId) -> "Fight":
        return self._replace(grips=tuple(grip for grip in self.grips if grip.holder != holder))

    def without_grips_on(self, held: FighterId) -> "Fight":
        return self._replace(grips=tuple(grip for grip in self.grips if grip.held != held))
