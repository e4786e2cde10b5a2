"""HERO away from the blows: rolls that the GM asks for, dice typed into the chat, and giving a fight up."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from herotable.engine.asking import Ask
from herotable.engine.errors import Malformed, spelling
from herotable.engine.game.checks import SECRET, Check, Checks, FreeRoll, Verdict
from herotable.engine.game.endings import Endings, Leaving
from herotable.engine.game.moves import Action, Input, Number, Pick, Toggle
from herotable.engine.working import FighterId
from herotable.rulebooks.hero import complications
from herotable.rulebooks.hero.damage.defenses import NO_LOCATION, roll_damage
from herotable.rulebooks.hero.dice.blow import Blow
from herotable.rulebooks.hero.dice.notation import Dice, parse_dice
from herotable.rulebooks.hero.fight.contests import SkillValue
from herotable.rulebooks.hero.fight.hooks import lacks
from herotable.rulebooks.hero.fight.state import Fight, Fighter
from herotable.rulebooks.hero.moves import giving_up
from herotable.rulebooks.hero.moves.skills import PACE, Helping, helped, paced
from herotable.rulebooks.hero.options import HeroRules
from herotable.rulebooks.hero.resolution.three_dice import THREE_D6, verdict_on
from herotable.rulebooks.hero.resolution.values import (
    RESOLUTIONS,
    ROLLED_CHARACTERISTICS,
    familiar,
    talents,
    trained,
)

SKILLS = "Skills"
UNTRAINED = -2
"""From a familiarity's 8 to 6. Anyone has Paramedics at 8."""

DIFFICULTY = Pick(
    "difficulty",
    "Difficulty",
    "0",
    {"3": "+3", "1": "+1", "0": "Normal", "-1": "−1", "-3": "−3", "-5": "−5"},
    folded=False,
)
MODIFIER = Number("modifier", "Modifier", low=-30, high=30, help="Above 0 makes it easier.")
COMPLEMENTARY = Toggle("complementary", "Complementary", help="Success helps the next roll on the same side.")
OPPONENT = Pick("opponent", "Opposed by", "", {"": "Nobody"}, gm_only=True)
OPPOSING = Pick("opposing", "Who opposes it with", "", {"": "What suits"}, gm_only=True)
_SUITS = {
    "Perception": "Stealth",
    "Stealth": "Perception",
    "Concealment": "Perception",
    "Shadowing": "Perception",
}
"""Anything else is opposed by itself."""

_ROLL_UNDER = re.compile(r"3 ?d ?6 (?P<needed>[0-9]{1,2}) ?[-−–]")
_KILLING = re.compile(r"(?P<dice>.+?) ?k(?: ?x ?(?P<multiplier>[-+][0-9]{1,2}))?")


class HeroChecks(Checks[Fight]):
    def offer(self, fight: Fight, fighter: FighterId) -> Iterator[Check]:
        me = fight.fighter(fighter)
        if not (me.knocked_out or me.dead):
            for name, talent in talents(me).items():
                common = talent.label == "Perception" or name in ROLLED_CHARACTERISTICS
                yield Check(name, RESOLUTIONS[fight.rules.resolution].written(talent), SKILLS * (not common))
            yield from complications.offer(fight, me)

    def untrained(self, fight: Fight, fighter: FighterId, check: Check) -> Check | None:
        me = fight.fighter(fighter)
        if check.group != SKILLS or me.knocked_out or me.dead:
            return None
        return check._replace(detail=RESOLUTIONS[fight.rules.resolution].written(_talent(me, check.name)))

    def terms(self, fight: Fight) -> tuple[Input[Any], ...]:
        skills = sorted({name for fighter in fight.fighters for name in talents(fighter)})
        opponent = replace(OPPONENT, choices={**OPPONENT.choices, **{f.id: f.name for f in fight.fighters}})
        opposing = replace(OPPOSING, choices={**OPPOSING.choices, **{name: name for name in skills}})
        return DIFFICULTY, MODIFIER, PACE, COMPLEMENTARY, opponent, opposing

    def roll(self, fight: Fight, action: Action, ask: Ask) -> tuple[Fight, Verdict]:
        me, secret = fight.fighter(action.actor), SECRET.of(action)
        if any(check.name == action.move for check in complications.offer(fight, me)):
            return complications.roll(fight, me, action.move, ask, secret=secret)
        talent = (
            paced(_talent(me, action.move), action)
            .modified("Difficulty", int(DIFFICULTY.of(action)))
            .modified("Modifier", MODIFIER.of(action))
        )
        if not COMPLEMENTARY.of(action):
            spent, talent = helped(fight, me.side, talent)
            fight = fight if secret else spent  # A bonus that went away would tell of a secret roll.
        opponent = next((f for f in fight.fighters if f.id == OPPONENT.of(action) != me.id), None)
        if opponent and not (opponent.knocked_out or opponent.dead):
            theirs = _talent(opponent, OPPOSING.of(action) or _SUITS.get(talent.label, talent.label))
            verdict = _opposed(fight.rules, talent, theirs, ask)
        else:
            verdict = RESOLUTIONS[fight.rules.resolution].check(talent, fight.rules, ask)
        if COMPLEMENTARY.of(action) and verdict.success and not secret:
            given = Helping(talent.label, amount=max(1, verdict.margin // 2))
            words = f"{verdict.words}: +{given.amount} to the next roll"
            return fight.put(me.gaining(given)), verdict._replace(words=words)
        return fight, verdict

    def free_roll(self, fight: Fight, text: str) -> FreeRoll | None:
        """`12d6` is normal damage, `2d6K` killing, `2d6K x+1` with more STUN, and `3d6 11-` a roll."""
        text = " ".join(text.lower().split())
        if found := _ROLL_UNDER.fullmatch(text):
            return partial(_roll_under, int(found["needed"]))
        killing = _KILLING.fullmatch(text)
        with suppress(Malformed):
            dice = parse_dice(killing["dice"] if killing else text)
            bonus = int(killing["multiplier"] or 0) if killing else 0
            return partial(_damage, Blow(dice, bool(killing), stun_multiplier=bonus), fight.rules)
        return None


def _opposed(rules: HeroRules, talent: SkillValue, theirs: SkillValue, ask: Ask) -> Verdict:
    """Whoever resists wins a tie, and Perception always resists. A margin would betray the other's roll."""
    contest = RESOLUTIONS[rules.resolution].skill
    if talent.label == "Perception" != theirs.label and rules.resolution != "beads":
        wins = contest(theirs, talent, rules, ask) is None
    else:
        wins = contest(talent, theirs, rules, ask) is not None
    return Verdict(wins, 0, "Wins the contest" if wins else "Loses the contest")


def _talent(me: Fighter, name: str) -> SkillValue:
    if talent := talents(me).get(name) or trained(me, name):
        return talent
    talent = familiar(me, name, "INT")
    return talent if spelling(name).startswith("paramedic") else talent.modified("Untrained", UNTRAINED)


def _roll_under(needed: int, ask: Ask, by: FighterId) -> str:
    natural = ask.roll(THREE_D6, "Free roll", by)
    return f"3d6 {needed}-: {natural}. {verdict_on(natural, needed).words}"


def _damage(blow: Blow, rules: HeroRules, ask: Ask, by: FighterId) -> str:
    total, counted, multiplier = roll_damage(blow, NO_LOCATION, lambda damage: damage, rules, ask, by)
    if blow.killing:
        return f"{blow.dice.written} killing: {total} BODY, {total * multiplier} STUN"
    if blow.dice in (Dice(1), Dice(2), Dice(3)):  # These are more often wanted for their total.
        return f"{blow.dice.written}: {total}. As damage, {total} STUN and {counted} BODY"
    return f"{blow.dice.written}: {total} STUN, {counted} BODY"


class GivingUp(Endings[Fight]):
    """Experience is the GM's to award, however a fight ends."""

    def leave(self, fight: Fight, fighter: FighterId, how: Leaving, ask: Ask) -> Fight:
        return giving_up.leave(fight, fighter, how)

    def is_held(self, fight: Fight, fighter: FighterId) -> bool:
        return lacks(fight.fighter(fighter), "movement") is not None

    def call_off(self, fight: Fight, ask: Ask) -> Fight:
        return fight._replace(called_off=True)

    def resume(self, fight: Fight) -> Fight:
        return fight._replace(called_off=False)
