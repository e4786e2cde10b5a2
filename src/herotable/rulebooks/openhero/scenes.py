"""OpenHero away from the blows: saves that the GM asks for, and giving a fight up."""

from collections.abc import Iterator
from typing import Any

from herotable.engine.asking import Ask
from herotable.engine.game.checks import Check, Checks, Verdict
from herotable.engine.game.endings import Endings, Leaving
from herotable.engine.game.moves import Action, Input
from herotable.engine.working import FighterId
from herotable.rulebooks.openhero.moves.feats import DIFFICULTY, save_margin
from herotable.rulebooks.openhero.state import Fight


class Saves(Checks[Fight]):
    def offer(self, fight: Fight, fighter: FighterId) -> Iterator[Check]:
        me = fight.fighter(fighter)
        if not me.knocked_out:
            yield from (
                Check(save.title(), f"{bonus:+}") for save, bonus in me.sheet.saves.model_dump().items()
            )

    def terms(self, fight: Fight) -> tuple[Input[Any], ...]:
        return (DIFFICULTY,)

    def roll(self, fight: Fight, action: Action, ask: Ask) -> tuple[Fight, Verdict]:
        return fight, Verdict.by(
            save_margin(fight, action.actor, action.move.lower(), DIFFICULTY.of(action), ask)
        )


class GivingUp(Endings[Fight]):
    def leave(self, fight: Fight, fighter: FighterId, how: Leaving, ask: Ask) -> Fight:
        gone = fight.fighter(fighter)._replace(left=how, evasion=None)
        return fight.put(gone).without_grip_of(fighter).without_grips_on(fighter)

    def is_held(self, fight: Fight, fighter: FighterId) -> bool:
        return bool(fight.grapplers_of(fighter))

    def call_off(self, fight: Fight, ask: Ask) -> Fight:
        return fight._replace(called_off=True)

    def resume(self, fight: Fight) -> Fight:
        return fight._replace(called_off=False)
