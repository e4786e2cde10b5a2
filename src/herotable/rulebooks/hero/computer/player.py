"""The computer player. It weighs each attack with the game's own rules, and keeps an eye on its END."""

from collections.abc import Iterable

from herotable.engine.asking import Decision, decline
from herotable.engine.game.moves import Action
from herotable.engine.game.rulebook import AnyRulebook
from herotable.engine.search.guide import Guide
from herotable.engine.working import FighterId
from herotable.rulebooks.hero.character.maneuvers import STANDARD
from herotable.rulebooks.hero.combat.defending import ABORT
from herotable.rulebooks.hero.combat.diving import DIVE
from herotable.rulebooks.hero.combat.grabs import DROP, FOLLOW_UP
from herotable.rulebooks.hero.computer import chores, on_a_map, powers, reactions
from herotable.rulebooks.hero.computer.options import options
from herotable.rulebooks.hero.computer.ranking import Target, affordable, ranked, shifted
from herotable.rulebooks.hero.computer.sight import allowed, foes_of, in_sight
from herotable.rulebooks.hero.dice.locations import GREAT_ROLL
from herotable.rulebooks.hero.fight.state import NO_STANCE, Fight, Fighter, Stance

FEEBLE = 0.05
"""With an attack that takes less than this share of a foe, it looks for something better to do."""
PACE = 0.6
"""A Phase of HERO is a costly step, so the search gets fewer of them."""
SQUEEZE = "squeeze"
CAUGHT = 2
"""With no map, an area attack is taken to catch this many."""


class Computer(Guide):
    def act(self, fight: Fight, actor: FighterId) -> Action:
        me = fight.fighter(actor)
        if chore := chores.chore(fight, me):
            return chore
        every_foe = foes_of(fight, me)
        if not (foes := in_sight(fight, me, every_foe)):
            return chores.search_for_foes(fight, me) if every_foe else chores.rest(fight, me)
        targets = ranked(fight, me, foes)
        share, foe, choices = targets[0]
        if power := _power(fight, me, foes, min(1, share)):
            return power
        if not share:  # Nothing that it has can touch anyone.
            return chores.rest(fight, me)
        guarding = foe.stance.dodging or foe.stance.block is not None
        if guarding and (hold := chores.wait_out(fight, me, foe, choices[0].worth)):
            return hold
        if share < FEEBLE and (grab := chores.pin(fight, me, foe, choices[0].worth)):
            return grab
        attack = on_a_map.attack_or_move if fight.battlefield else _attack
        return attack(fight, me, targets) or _idle(fight, me, foe)

    def decide(self, fight: Fight, decision: Decision) -> str:
        if decision.prompt is ABORT:
            return reactions.abort(fight, decision)
        if decision.prompt is GREAT_ROLL:
            return str(decision.facts["best"])
        if decision.prompt is DIVE:
            return reactions.dive(fight, decision)
        if decision.prompt is FOLLOW_UP and SQUEEZE in decision.options:
            return SQUEEZE
        if decision.prompt is DROP:
            return [*decision.options][1]
        return decline(decision)

    def options(self, fight: Fight, actor: FighterId) -> list[Action]:
        return options(fight, fight.fighter(actor))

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
            grabbed_by=real.grabbed_by,
            speed=real.speed,
            halves=real.halves,
            acted_at=real.acted_at,
            borrowed=real.borrowed,
        )

    def unplayed(self, fight: Fight, fighter: FighterId) -> Iterable[str]:
        return powers.unplayed(fight.fighter(fighter))


def _attack(fight: Fight, me: Fighter, targets: list[Target]) -> Action | None:
    _, foe, choices = targets[0]
    for choice in affordable(fight, me, choices):
        if choice.profile.weapon.area and choice.move == "attack":
            action = choice.action(me.id, *(caught.id for _, caught, _ in targets[:CAUGHT]))
        else:
            action = choice.action(me.id, foe.id)
        if allowed(fight, action):
            return shifted(fight, me, choice) or action
    return None


def _power(fight: Fight, me: Fighter, foes: list[Fighter], to_beat: float) -> Action | None:
    for worth, action in powers.uses(fight, me, foes):
        if worth <= to_beat:
            break
        weapon = me.sheet.attacks_by_name.get(action.using)
        if fight.battlefield and weapon and weapon.area and not (weapon.power and weapon.power.helpful):
            if aimed := on_a_map.clear_area(fight, me, action):
                return aimed[1]
        elif allowed(fight, action):
            return action
    return None


def _idle(fight: Fight, me: Fighter, foe: Fighter) -> Action:
    """If resting would not help, it burns STUN."""
    strike, restless = (
        Action(me.id, "attack", "", (foe.id,)),
        me.end >= me.values["END"] or not me.values["REC"],
    )
    return strike if restless and allowed(fight, strike) else chores.rest(fight, me)
