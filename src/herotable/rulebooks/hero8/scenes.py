"""Hero 8 away from the blows: feats that the referee asks for, and giving a confrontation up."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from herotable.engine.asking import Ask
from herotable.engine.game.checks import SECRET, Check, Checks, Verdict
from herotable.engine.game.endings import SURRENDERED, Endings, Leaving
from herotable.engine.game.moves import Action, Input
from herotable.engine.working import FighterId
from herotable.rulebooks.hero8.combat import feats, turns
from herotable.rulebooks.hero8.combat.dice import PATTERNS
from herotable.rulebooks.hero8.combat.limits import DOUBLE, EXTRA_DICE, doubling
from herotable.rulebooks.hero8.combat.scoring import fall, reward_defeat
from herotable.rulebooks.hero8.state import Fight
from herotable.rulebooks.hero8.status import Status

FEAT, STRENGTH = "Feat", "Feat of strength"
NEEDS = replace(
    feats.NEEDS, choices={"any": "Any", "odd_or_even": "Odd or even", "run": "A run", "triple": "A triple"}
)


class Feats(Checks[Fight]):
    def offer(self, fight: Fight, fighter: FighterId) -> Iterator[Check]:
        me = fight.fighter(fighter)
        if me.status is not Status.BEATEN:
            for name in (FEAT, STRENGTH):
                dice = me.kit.dice + feats.extra_dice(me, feats.Feat(strength=name == STRENGTH))
                yield Check(name, f"{dice} dice", inputs=doubling(me))

    def terms(self, fight: Fight) -> tuple[Input[Any], ...]:
        return NEEDS, EXTRA_DICE

    def roll(self, fight: Fight, action: Action, ask: Ask) -> tuple[Fight, Verdict]:
        feat = feats.Feat(needs=NEEDS.of(action), strength=action.move == STRENGTH)
        double = DOUBLE.of(action) and not SECRET.of(action)
        fight, pattern = feats.roll(fight, action.actor, feat, ask, double, EXTRA_DICE.of(action))
        done = feat.is_done_by(pattern)
        steps = [*PATTERNS].index(pattern) - [*PATTERNS].index(feats.DIFFICULTIES[feat.needs])
        return fight, Verdict(
            done, steps, f"{'Done' if done else 'Failed'}, with {PATTERNS[pattern].lower()}"
        )


class GivingUp(Endings[Fight]):
    def leave(self, fight: Fight, fighter: FighterId, how: Leaving, ask: Ask) -> Fight:
        """One who surrenders is defeated, by whoever last fought it. One who gets away is not."""
        me = fight.fighter(fighter)
        if not me.points:  # It is too late for one who is falling, in a tie.
            return fall(fight, fighter, ask)
        me = me._replace(status=Status.SURRENDERED if how == SURRENDERED else Status.FLED)
        fight = fight.put(me)
        foes = [foe.id for foe in fight.fighters if foe.side != me.side and not foe.out]
        victor = me.last_foe if me.last_foe in foes else next(iter(foes), None)
        return reward_defeat(fight, me, victor, ask)

    def call_off(self, fight: Fight, ask: Ask) -> Fight:
        return turns.end(fight, None, ask)

    def resume(self, fight: Fight) -> Fight:
        return fight._replace(outcome=None)
