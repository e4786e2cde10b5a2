"""The computer's ways to play. An ability says what its own moves are worth."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from herotable.engine.asking import NO, Decision, decline
from herotable.engine.game.moves import Action
from herotable.engine.game.rulebook import AnyRulebook
from herotable.engine.search import crowds
from herotable.engine.search.guide import LARGE_FIGHT, Clue, Guide
from herotable.engine.working import FighterId
from herotable.rulebooks.hero8.combat.attacks import ATTACK, CALLED_SHOT, on_three_dice, why_unreachable
from herotable.rulebooks.hero8.combat.limits import DOUBLE, doubling
from herotable.rulebooks.hero8.combat.scoring import (
    LAST_CHANCE,
    PICK_MODE,
    REACT,
    points_left,
    reduced,
    softened,
)
from herotable.rulebooks.hero8.combat.turns import PICK_FORM
from herotable.rulebooks.hero8.computer import outlook
from herotable.rulebooks.hero8.hooks import Ability, Aim, Hit, Prospect, Timing, Weapon
from herotable.rulebooks.hero8.moves.fighting import CLOSE_IN, COME_BACK, PASS, STAY_AWAY, power_refusal
from herotable.rulebooks.hero8.options import Rules
from herotable.rulebooks.hero8.state import Fight, Fighter
from herotable.rulebooks.hero8.status import Status

Choice = tuple[float, Action]

HEAVY = 2
"""A hit that saves the attacker this many turns is worth a reaction that comes only once."""
LOST = 15
"""A fight is lost if winning it would take this many times as long as the fighter can last."""
LAST_ROUNDS = 2
LEAVING = ("leave", "slip_away")


@dataclass(frozen=True)
class Computer(Guide):
    """Takes the move of the most worth, and keeps its reactions for the hits that matter."""

    calls_shots: bool = True

    def pace(self, book: AnyRulebook, fight: Fight) -> float:
        """A healer weighs every foe's threat to every friend, so a crowd slows it twice over."""
        return super().pace(book, fight) * min(1, LARGE_FIGHT / max(1, len(fight.fighters)))

    def as_shown(self, guess: Fighter, clues: Sequence[Clue]) -> Fighter:
        """Less the points that it was seen to be hit for."""
        scored = (n for clue in clues if not clue.its_own for n in clue.sums.values() if isinstance(n, int))
        return guess._replace(points=max(1, guess.points - sum(scored)))

    def act(self, fight: Fight, actor: FighterId) -> Action:
        if self.calls_shots and (flight := _flight(fight, fight.fighter(actor))):
            return flight
        if not self.calls_shots:
            fight = fight._replace(rules=_without_called_shots(fight.rules))
        me = fight.fighter(actor)
        controlled = fight.commander(actor) != actor
        if me.status is Status.AWAY:
            return Action(actor, PASS if controlled else COME_BACK)
        foes = _in_order_of_attack(fight, me)
        best: Choice = 0, _idle(fight, me, foes)
        for foe in foes:
            best = _best(_attacks(fight, me, foe), best)
            if best[0]:
                break
        if me.kit.powers and not controlled:
            attack = 0 if best[1].move == CLOSE_IN else best[0]
            best = _best(_powers(fight, me, foes, attack), best)
        return best[1]

    def decide(self, fight: Fight, decision: Decision) -> str:
        facts = decision.facts
        if decision.prompt.key in (REACT.key, LAST_CHANCE.key):
            return _reaction(facts["fight"], facts["hit"], decision)
        if decision.prompt.key == PICK_MODE.key:
            return _mode(facts["me"], facts["hit"], facts["modes"])
        if decision.prompt.key == PICK_FORM.key:
            forms = decision.options
            return max(forms, key=lambda key: _edge(facts["fight"], facts["me"], forms[key]))
        return decline(decision)


@lru_cache(maxsize=32)
def _without_called_shots(rules: Rules) -> Rules:
    return rules.but(called_shots="off")


def _flight(fight: Fight, me: Fighter) -> Action | None:
    """The last of a side gets away from a lost fight, if it has the means."""
    ways = [me.kit.powers[key] for key in LEAVING if key in me.kit.powers]
    if not ways or fight.commander(me.id) != me.id or not me.points:
        return None
    if any(other.side == me.side and other is not me and not other.out for other in fight.fighters):
        return None
    away, me = me.status is Status.AWAY, me._replace(status=Status.PRESENT)
    fight = fight.put(me) if away else fight
    lasts = outlook.rounds_to_live(fight, me)
    if lasts > LAST_ROUNDS:
        return None
    needs = sum(outlook.turns_to_beat(fight, me, foe)[foe.points] for foe in fight.opponents(me.id))
    if needs < LOST * max(1, lasts) * me.kit.turns_in(fight.round + 1):
        return None
    if away:
        return Action(me.id, STAY_AWAY)
    for ability, power in ways:
        action = Action(me.id, power.key)
        if (not power.applies or power.applies(me)) and not power_refusal(fight, me, ability, power, action):
            return action
    return None


def _in_order_of_attack(fight: Fight, me: Fighter) -> list[Fighter]:
    """The opponents who are not already falling: first, whoever does most harm for the time it takes."""
    foes = [foe for foe in fight.opponents(me.id) if foe.points > 0]
    return crowds.ranked(
        foes, outlook.KIND, lambda foe: outlook.threat(fight, foe, me) * outlook.threat(fight, me, foe)
    )


def _attacks(fight: Fight, me: Fighter, foe: Fighter) -> Iterator[Choice]:
    turns, rules = outlook.turns_to_beat(fight, me, foe), fight.rules
    for weapon in outlook.weapons(fight, me, foe):
        in_reach = not why_unreachable(fight, me, foe, weapon.ranged)
        distance = 0 if weapon.ranged or me.hovering or foe.hovering else fight.distance(me, foe)
        for called in outlook.shots(rules):
            doubled = in_reach and bool(doubling(me)) and not on_three_dice(rules, called)
            hits = outlook.hits(me.kit, weapon, foe.kit, called, rules, doubled)
            worth = sum([chance * outlook.share(turns, foe, hit) for hit, chance in hits])
            if in_reach:
                inputs = {DOUBLE.name: True} if doubled else {}
                yield worth, Action(me.id, CALLED_SHOT if called else ATTACK, weapon.name, (foe.id,), inputs)
            elif distance:
                yield worth / (1 + distance), Action(me.id, CLOSE_IN, "", (foe.id,))


def _powers(fight: Fight, me: Fighter, foes: list[Fighter], attack: float) -> Iterator[Choice]:
    threats = dict(zip([foe.id for foe in foes], outlook.threats(fight, foes, me), strict=True))
    for ability, power in me.kit.powers.values():
        if not power.worth or (power.applies and not power.applies(me)):
            continue
        for target in _candidates(fight, me, foes, power.aim):
            action = Action(me.id, power.key, "", () if power.aim is Aim.NOBODY else (target.id,))
            if not power_refusal(fight, me, ability, power, action):
                worth = power.worth(Prospect(fight, me, target, attack, threats.get(target.id, 0)))
                # A free move that is worth anything comes before the turn's own.
                yield float("inf") if worth and power.timing is Timing.FREE else worth, action


def _candidates(fight: Fight, me: Fighter, foes: list[Fighter], aim: Aim) -> list[Fighter]:
    if aim is Aim.ANYONE:
        return [friend for friend in fight.fighters if friend.side == me.side and friend.here]
    return (foes[:1] or [me]) if aim is Aim.NOBODY else foes


def _best(choices: Iterator[Choice], best: Choice) -> Choice:
    for choice in choices:
        if choice[0] > best[0]:
            best = choice
    return best


def _idle(fight: Fight, me: Fighter, foes: list[Fighter]) -> Action:
    far = [foe.id for foe in foes if fight.distance(me, foe)]
    return Action(me.id, CLOSE_IN, "", (far[0],)) if far and not me.kit.ranged else Action(me.id, PASS)


def _reaction(fight: Fight, hit: Hit, decision: Decision) -> str:
    """The cheapest reaction that saves the fighter, or a free one against a heavy hit."""
    me = fight.fighter(hit.target)
    turns = outlook.turns_to_beat(fight, fight.fighter(hit.attacker or me.id), me)
    left = points_left(hit, me.points, me.full)
    heavy = turns[me.points] - turns[left] >= HEAVY
    ready = [reaction for _, reaction in me.kit.reactions if reaction.key in decision.options]
    for reaction in sorted(ready, key=lambda r: (r.costs_turn, r.softens is None, not r.rolls_only)):
        saves = not left and points_left(softened(hit, reaction), me.points, me.full)
        if saves or (heavy and not reaction.costs_turn):
            return reaction.key
    return NO


def _mode(me: Fighter, hit: Hit, modes: dict[str, Ability]) -> str:
    """A lasting reduction, unless only a reaction can survive this hit."""
    lasting, once = sorted(modes, key=lambda key: modes[key].reaction is not None)
    kit = me._replace(chosen=me.chosen | {modes[lasting].name}).kit
    survives = points_left(hit._replace(points=reduced(kit, hit)), me.points, me.full)
    return once if hit.rolled and not survives else lasting


def _edge(fight: Fight, me: Fighter, form: str) -> float:
    """How much faster than its opponents `me` would win in `form`."""
    me = me._replace(chosen=me.chosen | {form}).refitted(fight.rules)
    fight = fight.put(me)
    return sum(
        outlook.threat(fight, me, foe) - outlook.threat(fight, foe, me) for foe in fight.opponents(me.id)
    )


class PlainAttacker:
    """Always the plain attack of the highest mean, and no optional ability."""

    def act(self, fight: Fight, actor: FighterId) -> Action:
        me = fight.fighter(actor)
        if me.status is Status.AWAY:
            return Action(actor, COME_BACK)
        foes = fight.opponents(actor)
        attacks = (
            (_mean(fight, me, weapon, foe), Action(actor, ATTACK, weapon.name, (foe.id,)))
            for foe in foes
            for weapon in outlook.weapons(fight, me, foe)
            if not why_unreachable(fight, me, foe, weapon.ranged)
        )
        return _best(attacks, (0, _idle(fight, me, foes)))[1]

    def decide(self, fight: Fight, decision: Decision) -> str:
        return decline(decision)


def _mean(fight: Fight, me: Fighter, weapon: Weapon, foe: Fighter) -> float:
    hits = outlook.hits(me.kit, weapon, foe.kit, False, fight.rules)
    return sum([hit.points * chance for hit, chance in hits])
