"""Following a fight blow by blow, to see who does the harm. It is slow, so only a few fights get it."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from herotable.engine.drivers.sampling import Sampler
from herotable.engine.game.moves import Action
from herotable.engine.game.roster import RosterRulebook
from herotable.engine.game.rulebook import AnyRulebook
from herotable.engine.working import GM, FighterId

WHOLE = 10_000
"""The harm that takes a fighter from fresh to out. Whole numbers sum the same in any order."""

HIT = "hit"


class Watcher:
    def __init__(self, book: AnyRulebook, fight: Any) -> None:
        self.book = book
        self.harm: Counter[FighterId] = Counter()
        self.chosen: Counter[tuple[str, FighterId]] = Counter()
        """What each fighter's actions used, with "" for every action."""
        self._records: dict[FighterId, object] = {}
        self._health: dict[FighterId, float] = {}
        self._sides: dict[FighterId, str] = {}
        self._summoners: dict[FighterId, FighterId] = {}
        self._losses(fight)

    def play(self, fight: Any, action: Action, ask: Sampler) -> Any:
        """With `advance`, it stands in for the rulebook in a `Sampler.step`."""
        self.chosen.update((what, action.actor) for what in {"", action.using})
        marked = len(ask.marks)
        return self._see(self.book.play(fight, action, ask), action.actor, ask.marks[marked:])

    def advance(self, fight: Any, ask: Sampler) -> Any:
        """Time is seen apart from the action, or a Recovery would hide the blow before it."""
        marked = len(ask.marks)
        return self._see(self.book.advance(fight, ask), GM, ask.marks[marked:])

    def _see(self, fight: Any, actor: FighterId, marks: Sequence[tuple[str, FighterId]]) -> Any:
        """Credit what was just lost to those who hit or, if nobody did, to `actor`."""
        hitters = [by for event, by in marks if event == HIT] or [actor]
        for victim, lost in self._losses(fight).items():
            foes = [by for by in hitters if self._sides.get(by, self._sides[victim]) != self._sides[victim]]
            for foe in foes:
                self.harm[self._summoners.get(foe, foe)] += round(WHOLE * lost / len(foes))
        return fight

    def _losses(self, fight: Any) -> dict[FighterId, float]:
        losses = {}
        for fighter in self._changed(fight):
            health = _health(self.book, fight, fighter)
            if health < self._health.get(fighter, 0):
                losses[fighter] = self._health[fighter] - health
            self._health[fighter] = health
            if fighter not in self._sides:
                card = self.book.card(fight, fighter)
                self._sides[fighter], self._summoners[fighter] = card.side, card.summoner or fighter
        return losses

    def _changed(self, fight: Any) -> Sequence[FighterId]:
        if not isinstance(self.book, RosterRulebook):
            return self.book.fighters(fight)
        changed = {f.id: f for f in fight.fighters if self._records.get(f.id) is not f}
        self._records.update(changed)
        return list(changed)


def _health(book: AnyRulebook, fight: Any, fighter: FighterId) -> float:
    if (health := book.analysis.health(fight, fighter)) is not None:
        return health
    card = book.card(fight, fighter)
    left = [max(0, bar.value) / bar.full for bar in card.bars if bar.full > 0]
    return 0 if card.out else sum(left) / len(left) if left else 1
