"""The computer player. It weighs each use of its Phase with the game's own rules."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from herotable.engine.asking import YES, Decision, decline
from herotable.engine.game.moves import Action
from herotable.engine.game.rulebook import AnyRulebook
from herotable.engine.search.guide import Clue, Guide
from herotable.engine.working import FighterId
from herotable.rulebooks.hero.character.maneuvers import STANDARD
from herotable.rulebooks.hero.combat.covering import FIRE
from herotable.rulebooks.hero.combat.defending import ABORT
from herotable.rulebooks.hero.combat.diving import DIVE
from herotable.rulebooks.hero.combat.grabs import DROP, FOLLOW_UP
from herotable.rulebooks.hero.computer import chores, guessing, powers, preparing, reactions
from herotable.rulebooks.hero.computer.ideas import best_plan
from herotable.rulebooks.hero.computer.options import options
from herotable.rulebooks.hero.computer.outlook import Outlook
from herotable.rulebooks.hero.computer.weights import FITTED, Weights
from herotable.rulebooks.hero.dice.locations import GREAT_ROLL
from herotable.rulebooks.hero.fight.state import NO_STANCE, Declaration, Fight, Fighter, Stance

PACE = 0.6
"""A Phase of HERO is a costly step, so the search gets fewer of them."""
SQUEEZE = "squeeze"


@dataclass(frozen=True)
class Computer(Guide):
    weights: Weights = FITTED

    def act(self, fight: Fight, actor: FighterId) -> Action:
        me = fight.fighter(actor)
        if chore := chores.chore(fight, me):
            return chore
        outlook = Outlook(fight, me, self.weights)
        if not outlook.targets:
            return chores.search_for_foes(fight, me) if outlook.foes else chores.rest(fight, me)
        if first := chores.give_up(outlook) or preparing.presence_attack(outlook):
            return first
        if not (plan := best_plan(outlook)):
            return chores.rest(fight, me)
        if not (plan.choice and plan.target):
            return plan.action
        return preparing.prepared(outlook, plan.action, plan.choice, plan.target)

    def decide(self, fight: Fight, decision: Decision) -> str:
        if decision.prompt is ABORT:
            return reactions.abort(fight, decision, self.weights)
        if decision.prompt is GREAT_ROLL:
            return str(decision.facts["best"])
        if decision.prompt is DIVE:
            return reactions.dive(fight, decision, self.weights)
        if decision.prompt is FOLLOW_UP and SQUEEZE in decision.options:
            return SQUEEZE
        if decision.prompt is FIRE:
            return YES
        if decision.prompt is DROP:
            return [*decision.options][1]
        return decline(decision)

    def options(self, fight: Fight, actor: FighterId) -> list[Action]:
        return options(Outlook(fight, fight.fighter(actor), self.weights))

    def health(self, book: AnyRulebook, fight: Fight, fighter: FighterId) -> float:
        who = fight.fighter(fighter)
        if not who.standing:
            return 0
        full = who.values
        left = who.stun / max(1, full["STUN"]) if who.feels_stun else who.body / max(1, full["BODY"])
        rested = min(1, 3 * who.end / full["END"]) if fight.rules.track_end and full["END"] else 1
        return max(0.01, left * (0.8 + 0.2 * rested) * (0.7 if who.stunned or who.borrowed else 1))

    def might(self, book: AnyRulebook, fight: Fight, fighter: FighterId) -> float:
        values = fight.fighter(fighter).values
        return float(max(1, values["SPD"] * (values["STUN"] + 2 * values["PD"])))

    def pace(self, book: AnyRulebook, fight: Fight) -> float:
        return PACE * super().pace(book, fight)

    def time(self, book: AnyRulebook, fight: Fight) -> int:
        return fight.time

    def stand_in(self, fight: Fight, real: Fighter, fresh: Fighter) -> Fighter:
        stance = (
            Stance("Dodge", dcv=STANDARD["dodge"].dcv, dodging=True) if real.stance.dodging else NO_STANCE
        )
        return fresh._replace(
            stance=stance,
            windup=real.windup and real.windup._replace(swing=Declaration("haymaker")),
            grabbed_by=real.grabbed_by,
            speed=real.speed,
            halves=real.halves,
            acted_at=real.acted_at,
            borrowed=real.borrowed,
        )

    def as_shown(self, guess: Fighter, clues: Sequence[Clue]) -> Fighter:
        return guessing.as_shown(guess, clues)

    def unplayed(self, fight: Fight, fighter: FighterId) -> Iterable[str]:
        return powers.unplayed(fight.fighter(fighter))
