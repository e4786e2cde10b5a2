"""The plans that have been found for a Phase, and what another has to beat.

Most ideas are never worked out, since the most that they could be worth is less than that.
"""

from typing import NamedTuple

from herotable.engine.game.moves import Action
from herotable.engine.records import record
from herotable.rulebooks.hero.combat.ranges import can_reach
from herotable.rulebooks.hero.computer import switching
from herotable.rulebooks.hero.computer.arsenal import Choice
from herotable.rulebooks.hero.computer.outlook import OUT, Outlook, Target
from herotable.rulebooks.hero.computer.places import Ground
from herotable.rulebooks.hero.computer.sight import allowed
from herotable.rulebooks.hero.moves import attacking


@record
class Plan(NamedTuple):
    worth: float
    action: Action
    choice: Choice | None = None
    target: Target | None = None


class Plans:
    def __init__(self, outlook: Outlook, *, keeps_all: bool = False) -> None:
        self.outlook, self.fight, self.me, self.keeps_all = outlook, outlook.fight, outlook.me, keeps_all
        self.ground = Ground(outlook) if self.fight.battlefield else None
        self.found: list[Plan] = []
        self.floor = -OUT / 2
        """What a plan has to beat."""

    def consider(
        self, worth: float, action: Action, choice: Choice | None = None, target: Target | None = None
    ) -> None:
        """It is kept if it beats the floor, and the rules allow it."""
        if worth <= self.floor:
            return
        fight, me = self.fight, self.me
        # If it needs no move and no aim, its profile says all that an attack's action would.
        if choice and (
            not self.ground or (choice.is_simple and can_reach(fight, me, choice.profile, action.targets[0]))
        ):
            refused = bool(attacking.barred(fight, me, choice.profile, action.targets))
        else:
            refused = not allowed(fight, action)
        if refused:
            for kept, step in switching.making_room(fight, me, action):
                self.consider(worth * kept, step)
        else:
            self.found.append(Plan(worth, action, choice, target))
            self.floor = self.floor if self.keeps_all else worth
