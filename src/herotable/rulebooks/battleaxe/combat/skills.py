"""A fighter's own attempts: what adjusts them, plain skills, and saves."""

from collections.abc import Iterator
from typing import Any

from herotable.engine.asking import Ask
from herotable.engine.game.moves import Action, Input, Move, Number, Pick, Toggle
from herotable.rulebooks.battleaxe.combat.attempts import SAVE_AFTER, Attempt, roll_attempt
from herotable.rulebooks.battleaxe.combat.harm import slay
from herotable.rulebooks.battleaxe.options import Rules
from herotable.rulebooks.battleaxe.state import Fight, Fighter, Kind

TWO_ACTION_PENALTY = 2
SAVE_BASE = 10

HERO = Toggle("hero", "Hero Point: +d10, and no bodge")
MODIFIER = Number("modifier", "Modifier", low=-99, high=99)
TARGET = Number("target", "Target number", 15, 0, 99, folded=False)
LEVEL = Number("level", "Spell level", 1, 0, 50, folded=False, help=f"The save needs {SAVE_BASE} + this.")
FAILURE = Pick(
    "failure",
    "Failure means",
    "effect",
    {"effect": "Whatever the GM applies", "death": "Death", "doom": "A fate as bad: out of the fight"},
    help="Against death or a fate as bad, any number of Hero Points can be spent.",
)


def hero_toggle(fighter: Fighter) -> tuple[Toggle, ...]:
    """The point before a roll is part of the move, so that nobody is asked before every roll."""
    return (HERO,) if fighter.hero_points else ()


def attempt_by(fighter: Fighter, label: str, skill: int, target: int, modifier: int, rules: Rules) -> Attempt:
    terms = (("Skill", skill), ("Wounds", -fighter.wounds_lost), ("Modifier", modifier + fighter.modifier))
    return Attempt(
        fighter.id, label, terms, target, fighter.hero_points, rules.offer_after, quiet=fighter.quiet
    )


def action_by(fighter: Fighter, label: str, skill: int, target: int, action: Action, rules: Rules) -> Attempt:
    """An attempt that takes an action, as a save does not."""
    attempt = attempt_by(fighter, label, skill, target, MODIFIER.of(action), rules)
    haste = ("Two actions", -TWO_ACTION_PENALTY if fighter.hurried else 0)
    return attempt._replace(terms=(*attempt.terms, haste), before=HERO.of(action))


def save_by(fighter: Fighter, level: int, modifier: int, rules: Rules, *, deadly: bool) -> Attempt:
    attempt = attempt_by(fighter, "Save", fighter.sheet.save, SAVE_BASE + level, modifier, rules)
    return attempt._replace(unbidden=True, after=SAVE_AFTER, deadly=deadly)


def roll_save(fighter: Fighter, attempt: Attempt, ask: Ask) -> tuple[Fighter, bool]:
    result = roll_attempt(attempt, ask)
    verdict = "{0} saves." if result.success else "{0} fails to save."
    if not attempt.secret:
        ask.announce(verdict, fighter.id)
    else:
        ask.confide(f"A bodge! {verdict}" if result.bodge else verdict, fighter.id, reveals=attempt.seen_by)
    if result.success:
        ask.mark("Saved", fighter.id)
    return fighter.spend(result.spent, "A save against death" if attempt.deadly else "A save"), result.success


def save_or_suffer(
    fighter: Fighter, action: Action, rules: Rules, ask: Ask, *, secret: bool = False
) -> Fighter:
    """A save against something that is on no sheet, made by the fighter or called for by the GM."""
    failure = FAILURE.of(action)
    attempt = save_by(fighter, LEVEL.of(action), MODIFIER.of(action), rules, deadly=failure != "effect")
    attempt = attempt._replace(unbidden=action.actor != fighter.id, before=HERO.of(action), secret=secret)
    fighter, saved = roll_save(fighter, attempt, ask)
    return fighter if saved else suffer_failure(fighter, failure, rules, ask)


def suffer_failure(fighter: Fighter, failure: str, rules: Rules, ask: Ask) -> Fighter:
    if failure == "effect":
        return fighter
    if failure == "death":
        return slay(fighter, rules, ask)
    ask.announce("{0} is out of the fight.", fighter.id)
    return fighter._replace(withdrawn=True)


def _skill_moves(fight: Fight, fighter: Fighter) -> Iterator[Move]:
    inputs: tuple[Input[Any], ...] = (TARGET, *hero_toggle(fighter), MODIFIER)
    for entry in fighter.sheet.skills:
        yield Move("skill", entry.name, entry.name, f"{entry.skill:+}", "Skills", inputs=inputs)
    yield Move("skill", "Untrained skill", "", "+0", "Skills", inputs=inputs)


def _use_skill(fight: Fight, fighter: Fighter, action: Action, ask: Ask) -> Fight:
    name = action.using or "an untrained skill"
    ask.announce("{0} tries {skill}.", fighter.id, skill=name)
    skill = fighter.sheet.skill_in(action.using)
    attempt = action_by(fighter, "Skill roll", skill, TARGET.of(action), action, fight.rules)
    result = roll_attempt(attempt._replace(needs_leave=name, graded=True), ask)
    ask.announce("Success." if result.success else "Failure.", fighter.id)
    if result.success:
        ask.mark("Success", fighter.id)
    if result.total is not None and not result.bodge:
        ask.confide("The bonus figure is {bonus}.", fighter.id, bonus=f"{result.total - attempt.target:+}")
    return fight.put(fighter.spend(result.spent, f"Skill: {name}"))


def _save_moves(fight: Fight, fighter: Fighter) -> Iterator[Move]:
    inputs: tuple[Input[Any], ...] = (LEVEL, *hero_toggle(fighter), MODIFIER, FAILURE)
    yield Move("save", "Save", detail=f"{fighter.sheet.save:+}", group="Skills", inputs=inputs)


def _save(fight: Fight, fighter: Fighter, action: Action, ask: Ask) -> Fight:
    return fight.put(save_or_suffer(fighter, action, fight.rules, ask))


SKILL = Kind(_skill_moves, _use_skill)
SAVE = Kind(_save_moves, _save)
