"""Battle-Axe away from the blows: skills and saves that the GM asks for, and giving a fight up."""

from collections.abc import Iterator
from typing import Any

from herotable.engine.asking import Ask
from herotable.engine.game.checks import SECRET, Check, Checks, Verdict
from herotable.engine.game.endings import Endings, Leaving
from herotable.engine.game.moves import Action, Input, Pick
from herotable.engine.working import FighterId
from herotable.rulebooks.battleaxe.combat import skills
from herotable.rulebooks.battleaxe.combat.attempts import roll_attempt
from herotable.rulebooks.battleaxe.combat.skills import FAILURE, HERO, MODIFIER
from herotable.rulebooks.battleaxe.state import Fight

SAVE, UNTRAINED = "Save", "Untrained skill"
TARGET = Pick("target", "Target", "15", {str(n): str(n) for n in (10, 12, 15, 18, 20, 25)}, folded=False)


class SkillsAndSaves(Checks[Fight]):
    def offer(self, fight: Fight, fighter: FighterId) -> Iterator[Check]:
        me = fight.fighter(fighter)
        if not me.dead:
            own = {entry.name: entry.skill for entry in me.sheet.skills}
            for name, skill in {SAVE: me.sheet.save, UNTRAINED: 0, **own}.items():
                yield Check(name, f"{skill:+}", "Skills" * (name != SAVE), skills.hero_toggle(me))

    def untrained(self, fight: Fight, fighter: FighterId, check: Check) -> Check | None:
        return next(
            (c._replace(name=check.name) for c in self.offer(fight, fighter) if c.name == UNTRAINED), None
        )

    def terms(self, fight: Fight) -> tuple[Input[Any], ...]:
        return TARGET, MODIFIER, FAILURE

    def roll(self, fight: Fight, action: Action, ask: Ask) -> tuple[Fight, Verdict]:
        me, name, target = fight.fighter(action.actor), action.move, int(TARGET.of(action))
        modifier, failure = MODIFIER.of(action), FAILURE.of(action) if name == SAVE else "effect"
        if name == SAVE:
            level = target - skills.SAVE_BASE
            attempt = skills.save_by(me, level, modifier, fight.rules, deadly=failure != "effect")
        else:
            attempt = skills.attempt_by(
                me, "Skill roll", me.sheet.skill_in(name), target, modifier, fight.rules
            )
            attempt = attempt._replace(needs_leave=name)
        # The point before the roll is on the roller's button, so nobody is asked for it.
        attempt = attempt._replace(
            unbidden=False, before=HERO.of(action), secret=SECRET.of(action), graded=True
        )
        result = roll_attempt(attempt, ask)
        me = me.spend(result.spent, "A save" if name == SAVE else f"Skill: {name}")
        verdict = Verdict.by((result.total or 0) - target, result.success)
        if not result.success:
            me = skills.suffer_failure(me, failure, fight.rules, ask)
        return fight.put(me), verdict._replace(words="A bodge") if result.bodge else verdict


class GivingUp(Endings[Fight]):
    """Hero Points are the GM's to award, however a fight ends."""

    def leave(self, fight: Fight, fighter: FighterId, how: Leaving, ask: Ask) -> Fight:
        return fight.put(fight.fighter(fighter)._replace(withdrawn=True, left=how, plan=()))

    def call_off(self, fight: Fight, ask: Ask) -> Fight:
        return fight._replace(called_off=True)

    def resume(self, fight: Fight) -> Fight:
        return fight._replace(called_off=False)
