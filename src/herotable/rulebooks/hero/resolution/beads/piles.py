"""What goes in the bag. Black beads are success and white ones failure.

Each rule gives its pile as steps, for the log to show. The last step is the pile itself.
"""

from typing import NamedTuple

from herotable.engine.dice.rolls import Pile
from herotable.engine.text import counted
from herotable.engine.working import FighterId
from herotable.rulebooks.hero.character.characteristics import share
from herotable.rulebooks.hero.fight.contests import FULL_SKILL, CombatValue, Modifier, SkillValue

BLACK, WHITE = 0, 1
"""The colours, as places in a pile or among a contest's sides."""

PLAIN_NUMBER = 3
"""An ordinary person's number: what an unopposed task, or a skill with no characteristic, has."""

PLAIN_DODGE = 3
EFFECT_STEP = 5


class PileStage(NamedTuple):
    """The pile as it stands once `label` is counted."""

    label: str
    pile: Pile


def characteristic_number(value: int) -> int:
    """A third, to the nearest: DEX 26 is DexN 9."""
    return share(value, 3)


def skill_side(who: FighterId, number: int, points: int, levels: int, *modifiers: Modifier) -> CombatValue:
    """A skill bought for `points`, from a characteristic's `number`. Every skill level is a broad one."""
    if points < FULL_SKILL:
        return CombatValue(who, max(1, share(number * points, FULL_SKILL)), modifiers)
    if levels < 0:
        return CombatValue(who, max(1, number), (Modifier("Levels", levels), *modifiers))
    return CombatValue(who, max(1, number), modifiers, broad_levels=levels)


def talent_side(talent: SkillValue) -> CombatValue:
    value = talent.characteristic
    number = PLAIN_NUMBER if value is None else characteristic_number(value)
    side = skill_side(talent.who, number, talent.points, talent.levels, *talent.modifiers)
    return side._replace(minor=talent.minor)


def _broad_levels(side: CombatValue) -> int:
    return side.broad_levels + side.spreading


def _penalties(side: CombatValue) -> int:
    return -sum(modifier.value for modifier in side.modifiers if modifier.value < 0)


def spare_levels(side: CombatValue) -> int:
    """The broad levels that a side's own penalties leave. Its opponent's levels may yet cancel them."""
    return max(0, _broad_levels(side) - _penalties(side))


class Contest(NamedTuple):
    """One side's blacks against another's whites: an attack, a Block or a skill."""

    black: CombatValue
    white: CombatValue
    opposed: bool = True

    @classmethod
    def unopposed(cls, side: CombatValue) -> "Contest":
        """A side against a plain task. Only here are bonuses and penalties netted."""
        net = sum(modifier.value for modifier in side.modifiers)
        netted = side._replace(modifiers=(Modifier("Circumstances", net),))
        return cls(netted, CombatValue(side.who, PLAIN_NUMBER, minor=True), opposed=False)

    @property
    def sides(self) -> tuple[CombatValue, CombatValue]:
        return self.black, self.white

    @property
    def minor(self) -> tuple[bool, bool]:
        return self.black.minor, self.white.minor

    def free_levels(self, colour: int) -> int:
        """The levels that a side spends as it likes. Levels cancel, so at most one side has any."""
        return max(0, spare_levels(self.sides[colour]) - _broad_levels(self.sides[1 - colour]))

    def steps(self, reduce: tuple[int, int] = (0, 0)) -> list[PileStage]:
        """The pile before the Rule of 10, if so many of each side's free levels `reduce` the other."""
        tally = _Tally(self.black.base, self.white.base, 1 if self.opposed else 0, "Against: ")
        for colour, side in enumerate(self.sides):
            _count_modifiers(tally, colour, side)
        for colour, side in enumerate(self.sides):
            _count_levels(tally, colour, side, self.sides[1 - colour])
        tally.settle()
        for colour in (BLACK, WHITE):
            floor = max(1, self.sides[1 - colour].base // 2)
            _spend_free_levels(tally, colour, self.free_levels(colour), reduce[colour], floor)
        for colour, side in enumerate(self.sides):
            if side.half:
                tally.change("Half CV", colour, -(tally.beads[colour] // 2))
        return tally.steps


class _Tally:
    """A running count. It may dip below the least that a colour can be, until it is settled."""

    def __init__(self, black: int, white: int, fewest_blacks: int = 1, white_prefix: str = "") -> None:
        self.beads = [black, white]
        self.fewest_blacks = fewest_blacks
        self.prefixes = "", white_prefix
        self.steps = [PileStage("Base", self.pile)]

    @property
    def pile(self) -> Pile:
        return Pile(max(self.fewest_blacks, self.beads[BLACK]), max(1, self.beads[WHITE]))

    def change(self, label: str, colour: int, own: int, other: int = 0) -> None:
        if own or other:
            self.beads[colour] += own
            self.beads[1 - colour] += other
            self.steps.append(PileStage(self.prefixes[colour] + label, self.pile))

    def settle(self) -> None:
        self.beads = list(self.pile)


def _count_modifiers(tally: _Tally, colour: int, side: CombatValue) -> None:
    for label, value in side.modifiers:
        if value < 0:
            tally.change(label, colour, value, -value)
        else:
            tally.change(label, colour, 2 * value)
    tally.change("Dodge", colour, 2 * side.dodge, -max(0, side.dodge - PLAIN_DODGE))


def _count_levels(tally: _Tally, colour: int, side: CombatValue, other: CombatValue) -> None:
    if (cancelled := min(_broad_levels(side) - _broad_levels(other), _penalties(side))) > 0:
        tally.change(f"{counted(cancelled, 'level')} against penalties", colour, cancelled, -cancelled)
    if (cheap := side.cheap_levels - other.cheap_levels) > 0:
        tally.change(counted(cheap, "cheap level"), colour, 2 * cheap)


def _spend_free_levels(tally: _Tally, colour: int, free: int, reduce: int, floor: int) -> None:
    if free:
        taken = max(0, min(reduce, free, tally.beads[1 - colour] - floor))
        label = counted(free, "free level") + (f", {taken} taking from the other side" if taken else "")
        tally.change(label, colour, 2 * free - taken, -taken)


def rule_of_10(pile: Pile, fewest: tuple[int, int] = (0, 0)) -> Pile:
    """Halve both colours until both are under 10. One that this empties is brought back to its `fewest`."""
    black, white = pile
    while black >= 10 or white >= 10:
        black, white = _halved(black), _halved(white)
    return Pile(max(black, min(pile.black, fewest[BLACK])), max(white, min(pile.white, fewest[WHITE])))


def _halved(beads: int) -> int:
    return (beads + 1) // 2 if beads >= 10 else beads // 2


def weakness_steps(levels: int, lack: int, successes: int) -> list[PileStage]:
    """The pile for a try at Find Weakness, after `successes` earlier ones."""
    tally = _Tally(PLAIN_NUMBER, PLAIN_NUMBER)
    tally.change(counted(levels, "level"), BLACK, 2 * levels)
    tally.change("Lack of Weakness", WHITE, lack, -lack)
    tally.settle()
    tally.fewest_blacks = 0
    tally.change("Weaknesses found", WHITE, 2 * successes, -2 * successes)
    return tally.steps


def breakout_steps(
    target: int, mentalist: int, excess: int, time_steps: int, *awards: Modifier
) -> list[PileStage]:
    """The pile for breaking out, from two EgoNs. An award is in beads: black, or white if negative."""
    tally = _Tally(target, mentalist)
    if excess < 0:
        tally.change("Effect roll short", BLACK, -excess, excess)
    else:
        tally.change("Effect roll over", WHITE, 2 * (excess // EFFECT_STEP))
    for label, beads in awards:
        tally.change(label, BLACK if beads > 0 else WHITE, abs(beads))
    tally.change("Time passed", BLACK, 2 * time_steps, -2 * time_steps)
    return tally.steps
