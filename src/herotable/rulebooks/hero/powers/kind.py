"""What a power supplies to the attack path and the clock, neither of which names any power."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from herotable.engine.asking import Ask
from herotable.engine.game.moves import Input
from herotable.engine.working import FighterId
from herotable.rulebooks.hero.combat.attack_profile import AttackProfile
from herotable.rulebooks.hero.fight.state import Fight, Fighter


class PowerKind(NamedTuple):
    hit: Callable[[Fight, AttackProfile, FighterId, int, Ask], Fight]
    """What one hit does to a target. The number is how far a Great Roll may move the location."""
    hit_area: Callable[[Fight, AttackProfile, Sequence[FighterId], Ask], Fight] | None = None
    """What a hit does to all in an area, if that is not `hit` on each."""
    inputs: tuple[Input[Any], ...] = ()
    at_phase: Callable[[Fight, Fighter, Ask], Fighter] | None = None
    """Runs as each conscious fighter's Phase begins."""
