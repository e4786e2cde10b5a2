"""Feats, in or out of a fight."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from herotable.engine.asking import Ask
from herotable.engine.game.moves import Action, Pick, Text, Toggle
from herotable.engine.working import FighterId
from herotable.rulebooks.hero8.combat.dice import ODD_OR_EVEN, PAIR, PATTERNS, RUN, TRIPLE
from herotable.rulebooks.hero8.combat.limits import DOUBLE, EXTRA_DICE, take_dice

if TYPE_CHECKING:
    from herotable.rulebooks.hero8.state import Fight, Fighter

FEAT = "feat"
DIFFICULTIES = {"any": PAIR, "odd_or_even": ODD_OR_EVEN, "run": RUN, "triple": TRIPLE}

WHAT = Text("what", "The feat", folded=False)
NEEDS = Pick(
    "needs",
    "It takes",
    "any",
    {
        key: "Any successful roll" if key == "any" else PATTERNS[points]
        for key, points in DIFFICULTIES.items()
    },
    help="That pattern, or a better one.",
    folded=False,
)
STRENGTH = Toggle("strength", "A feat of strength", folded=False)


class Feat(NamedTuple):
    """`needs` is a key of `DIFFICULTIES`, and `ability` one that the referee requires."""

    what: str = ""
    needs: str = "any"
    strength: bool = False
    ability: str = ""

    def is_done_by(self, pattern: int) -> bool:
        return pattern >= DIFFICULTIES[self.needs]


def why_unable(fighter: Fighter, feat: Feat) -> str | None:
    if feat.ability and not has_ability(fighter, feat.ability):
        return f"This feat needs {feat.ability}."
    return None


def has_ability(fighter: Fighter, name: str) -> bool:
    return any(name in (ability.name, ability.counts_as) for ability in fighter.sheet.bought)


def extra_dice(fighter: Fighter, feat: Feat) -> int:
    """A feat that requires an ability of strength is a feat of strength."""
    abilities = fighter.kit.abilities
    strength = feat.strength or any(
        a.strength_dice and feat.ability and feat.ability in (a.name, a.counts_as) for a in abilities
    )
    return sum(a.feat_dice + (a.strength_dice if strength else 0) for a in abilities)


def roll(fight: Fight, who: FighterId, feat: Feat, ask: Ask, double: bool, granted: int) -> tuple[Fight, int]:
    """It gives the pattern that came up."""
    declared = Action(who, FEAT, inputs={DOUBLE.name: double, EXTRA_DICE.name: granted})
    fight, dice = take_dice(fight, declared, ask, extra_dice(fight.fighter(who), feat))
    pattern = ask.roll(dice, "Feat", who)
    ask.show(PATTERNS[pattern], pattern, reveals=(who,))
    return fight, pattern


def attempt(
    fight: Fight, who: FighterId, feat: Feat, ask: Ask, double: bool = False, granted: int = 0
) -> tuple[Fight, bool]:
    fight, pattern = roll(fight, who, feat, ask, double, granted)
    done = feat.is_done_by(pattern)
    text = "{0} pulls off a feat" if done else "{0} fails at a feat"
    ask.announce(text + (": {what}." if feat.what else "."), who, what=feat.what.rstrip("."))
    if done:
        ask.mark(FEAT, who)
    return fight, done
