"""The computer player."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from operator import attrgetter

from herotable.engine import registry
from herotable.engine.asking import NO, YES, Decision, decline
from herotable.engine.dice.rolls import distribution
from herotable.engine.game.moves import Action
from herotable.engine.game.rulebook import AnyRulebook
from herotable.engine.map.battlefield import Battlefield
from herotable.engine.search import crowds
from herotable.engine.search.guide import Guide
from herotable.engine.working import FighterId
from herotable.rulebooks.openhero.combat import after_roll, ground, harm, turns
from herotable.rulebooks.openhero.combat.attacks import Aim, DeclaredAttack, shot_at
from herotable.rulebooks.openhero.combat.dice import mean
from herotable.rulebooks.openhero.combat.formulas import EVASION_COST, Shot, evasion_bonus
from herotable.rulebooks.openhero.moves import KINDS
from herotable.rulebooks.openhero.moves.attacking import AIM, EACH, blow_refusal
from herotable.rulebooks.openhero.moves.grappling import AND_ATTACK
from herotable.rulebooks.openhero.options import Rules
from herotable.rulebooks.openhero.sheet import Blow, Character
from herotable.rulebooks.openhero.state import Fight, Fighter, Hold

MOST_ATTACKS = 3
HOPELESS = 0.2
"""An attack that does less damage than this is worth less than a rest."""
FLING = "fling"
FOES_TRIED = 4
OVERPOWERS = 1.5
"""With this many times the other's HTH, a try at restraining is likely to work."""
NEAR_FOES = 8
POWER_AS_HEALTH = 0.3
HP_PER_PR = 0.2
"""What a point of POWER is worth in damage, since it also pays for evading and rolling with hits."""
# All that it reads of a fighter, to weigh one attack.
AS_ATTACKER = attrgetter("sheet", "power", "dropped")
AS_TARGET = attrgetter("sheet", "hp", "evasion", "cover")


@dataclass(frozen=True)
class Computer(Guide):
    """Makes the attack of most worth on the foe who would fall soonest, and rolls with every hit."""

    overcharges: bool = True

    def act(self, fight: Fight, actor: FighterId) -> Action:
        me = fight.fighter(actor)
        foes = _foes(fight, me)
        best = self._against(fight, me, foes)
        if not (fight.battlefield and best.targets) or _allowed(fight, best):
            return best
        # Out of reach: it takes what it can hit from here, or else goes nearer.
        near = _nearest(fight.battlefield, me, foes)
        within = (_action(fight, me, plan) for foe in near for _, plan in _best_first(fight, me, foe))
        return (
            next((action for action in within if _allowed(fight, action)), None)
            or ground.approach(fight, me, best.targets[0])
            or Action(actor, "pass")
        )

    def _against(self, fight: Fight, me: Fighter, foes: list[Fighter]) -> Action:
        actor = me.id
        extra = turns.action_cost(fight, me)
        if extra > me.power:
            return Action(actor, "pass")
        if fight.is_restrained(actor):
            return Action(actor, "break_out")
        if me.dropped and not fight.grapplers_of(actor):
            return Action(actor, "pick_up", me.dropped[0])
        me = me._replace(power=me.power - extra)
        worth, plan = max(_plans(fight, me, foes[0]), key=lambda found: found[0], default=(0.0, None))
        other_worth, other = max(_other_moves(fight, me, foes, worth), default=(0.0, ""))
        if max(worth, other_worth) > HOPELESS + extra * HP_PER_PR:
            return _action(fight, me, plan) if plan and worth >= other_worth else Action(actor, other)
        if extra:
            return Action(actor, "pass")
        if me.power < me.sheet.power:
            return Action(actor, "rest")
        return _action(fight, me, plan) if plan else Action(actor, "pass")

    def decide(self, fight: Fight, decision: Decision) -> str:
        facts = decision.facts
        if decision.prompt == harm.ROLL_WITH:
            return YES
        bearable = self.overcharges and "strain" in facts and facts["hp"] > 2 * facts["strain"]
        if decision.prompt == after_roll.RESCUE:
            return YES if bearable else NO
        if FLING in decision.options and "plan" in facts and _worth_flinging(fight, facts["plan"]):
            return FLING
        if bearable and after_roll.OVERCHARGE in decision.options and facts["gain"] > facts["strain"]:
            return after_roll.OVERCHARGE
        return decline(decision)

    def options(self, fight: Fight, actor: FighterId) -> list[Action]:
        me = fight.fighter(actor)
        foes = _foes(fight, me)[:FOES_TRIED]
        plans = [_best_first(fight, me, foe) for foe in foes]
        first, *rest = ([_action(fight, me, plan) for _, plan in its] for its in plans)
        at_the_head = [a._replace(inputs={**a.inputs, AIM.name: Aim.HEAD.value}) for a in first[:2]]
        moves = ["evade", "pass", "rest", *["break_out"] * bool(fight.grips_on(actor))]
        moves += ["squeeze", "restrain"] * bool(fight.grip_of(actor) and not fight.is_restrained(foes[0].id))
        actions = [
            *(action for its in rest for action in its[:1]),
            *first[:2],
            *(Action(actor, move) for move in moves),
            *(action for action in at_the_head if action.move != "grapple"),
            Action(actor, "grapple", "", (foes[0].id,)),
            *first[2:5],
        ]
        return [action for action in actions if _allowed(fight, action)]

    def health(self, book: AnyRulebook, fight: Fight, fighter: FighterId) -> float:
        who = fight.fighter(fighter)
        left = (who.hp + who.power * POWER_AS_HEALTH) / (who.sheet.hp + who.sheet.power * POWER_AS_HEALTH)
        return 0 if who.out else left / 2 if fight.is_restrained(fighter) else left

    def pace(self, book: AnyRulebook, fight: Fight) -> float:
        return super().pace(book, fight) / 2

    def stand_in(self, fight: Fight, real: Fighter, fresh: Fighter) -> Fighter:
        return (
            fresh._replace(initiative=fight.tick, ticks=(fight.tick,))
            if turns.acting(fight) is real
            else fresh
        )


def _book() -> AnyRulebook:
    """The rulebook holds the computer, so it cannot be imported here."""
    return registry.rulebook("openhero")


def _nearest(field: Battlefield, me: Fighter, foes: list[Fighter]) -> list[Fighter]:
    """Few enough to try every attack on, in the order given."""
    here = field.position(me.id)
    near = {foe.id for foe in sorted(foes, key=lambda foe: here.metres(field.position(foe.id)))[:NEAR_FOES]}
    return [foe for foe in foes if foe.id in near]


def _best_first(fight: Fight, me: Fighter, foe: Fighter) -> list[tuple[float, DeclaredAttack]]:
    return sorted(_plans(fight, me, foe), key=lambda found: -found[0])


def _allowed(fight: Fight, action: Action) -> bool:
    offered = action.targets or any(KINDS[action.move].offer(fight, fight.fighter(action.actor)))
    return bool(offered) and not _book().refusal(fight, action)


def _foes(fight: Fight, me: Fighter) -> list[Fighter]:
    """Whoever would fall soonest comes first."""
    foes = [other for other in fight.fighters if other.side != me.side and not other.out]
    kind = _kind(fight, AS_TARGET)
    return crowds.ranked(foes, kind, lambda foe: _one_attack(fight, me, foe) / max(1, foe.hp))


def _kind(fight: Fight, numbers: Callable[[Fighter], Hashable]) -> Callable[[Fighter], Hashable]:
    """A map or a grip sets a fighter apart from others who have the same numbers."""
    if fight.battlefield:
        return attrgetter("id")
    apart = {who for grip in fight.grips for who in (grip.holder, grip.held)}
    return (lambda one: one.id if one.id in apart else numbers(one)) if apart else numbers


def _one_attack(fight: Fight, me: Fighter, foe: Fighter, harder_by: int = 0) -> float:
    """The damage to expect of the best single attack."""
    best = 0.0
    for blow in me.sheet.blows.values():
        if blow.cost <= me.power and blow.name not in me.dropped:
            shot = shot_at(fight, DeclaredAttack(me.id, blow, (), modifier=-harder_by), foe.id)
            best = max(best, _chance(fight.rules, shot) * _usual_damage(fight.rules, blow, foe.sheet))
    return best


def _other_moves(
    fight: Fight, me: Fighter, foes: list[Fighter], attack: float
) -> Iterable[tuple[float, str]]:
    """What else the action could go on, each with its worth in damage."""
    bonus = evasion_bonus(me.power - EVASION_COST)
    if me.has_acted and me.evasion is None and bonus > 0:
        # Only after the TURN's first action: nobody wins by evading alone.
        friends = sum(other.side == me.side and not other.out for other in fight.fighters)
        saved = crowds.weighed(
            foes,
            _kind(fight, AS_ATTACKER),
            lambda foe: _one_attack(fight, foe, me) - _one_attack(fight, foe, me, bonus),
        )
        yield sum(saved) / friends - EVASION_COST * HP_PER_PR, "evade"
    if not fight.grips:
        return
    strength = mean(me.sheet.hth_dice)
    if (grip := fight.grip_of(me.id)) and grip.hold is not Hold.CLUNG_TO:
        held = fight.fighter(grip.held)
        if not held.knocked_out:
            yield strength / 2 - harm.protection(fight.rules, held.sheet, "Physical"), "squeeze"
            if grip.hold is Hold.GRAPPLED and strength > OVERPOWERS * mean(held.sheet.hth_dice):
                yield _one_attack(fight, held, me), "restrain"
    holders = [fight.fighter(holder) for holder in fight.grapplers_of(me.id)]
    if holders and attack <= HOPELESS and all(strength >= mean(one.sheet.hth_dice) for one in holders):
        yield strength, "break_out"


def _worth_flinging(fight: Fight, plan: DeclaredAttack) -> bool:
    """If it frees someone from a grip that a plain hit would not, or if an obstacle would do more harm."""
    rules, foe = fight.rules, fight.fighter(plan.targets[0])
    rolled, blocks = mean(plan.blow.hth) + mean(plan.blow.dice), harm.blocks(rules, foe.sheet)
    stopped = harm.protection(rules, foe.sheet, plan.blow.damage_type)
    if (
        (grip := fight.grip_of(foe.id))
        and grip.hold is not Hold.CLUNG_TO
        and rolled - stopped <= blocks < rolled
    ):
        return True

    def damage(dealt: float, force: float) -> float:
        beyond = (force - blocks) * rules.knock_back_feet - plan.obstacle
        crash = beyond // rules.obstacle_feet * (rules.obstacle_die + 1) / 2
        return max(0, dealt - stopped) + max(0, crash - stopped)

    return plan.obstacle > 0 and damage(rolled / 2, rolled) > damage(rolled, rolled - stopped)


def _plans(fight: Fight, me: Fighter, foe: Fighter) -> Iterable[tuple[float, DeclaredAttack]]:
    """Each attack worth a thought, with roughly the damage that it does less the worth of its PR."""
    aims = [Aim.NONE]
    if foe.sheet.protections:
        aims.append(Aim.WEAK_POINT)
    if foe.cover:
        aims.append(Aim.PAST_COVER)
    for blow in me.sheet.blows.values():
        for aim in aims:
            shot = shot_at(fight, DeclaredAttack(me.id, blow, (), aim), foe.id)
            damage = _usual_damage(fight.rules, blow, foe.sheet, aim is Aim.WEAK_POINT)
            for count, worth in enumerate(_worths(fight.rules, shot, damage), 1):
                if blow_refusal(me, blow, count):
                    break
                yield worth, DeclaredAttack(me.id, blow, (foe.id,) * count, aim)


def _worths(rules: Rules, shot: Shot, damage: float) -> list[float]:
    """Of one attack in the action, of two, and so on."""
    worths, chance, spent = [], 1.0, 0.0
    for earlier in range(MOST_ATTACKS):
        spent += chance * shot.cost
        chance *= _chance(rules, shot, earlier)
        worths.append(chance * (earlier + 1) * damage - spent * HP_PER_PR)
    return worths


@lru_cache(maxsize=4096)
def _usual_damage(rules: Rules, blow: Blow, foe: Character, weak_point: bool = False) -> float:
    rolled = mean(blow.hth) + mean(blow.dice)
    through = rolled - harm.protection(rules, foe, blow.damage_type, weak_point)
    if through < 1:
        return rolled / 100  # Only a lucky roll gets through, and larger dice are luckier.
    return through + (_usual_damage(rules, blow.payload, foe) / 2 if blow.payload else 0)


@lru_cache(maxsize=4096)
def _chance(rules: Rules, shot: Shot, earlier: int = 0) -> float:
    ways = distribution(shot.pool(rules, earlier))
    return sum(count for grade, count in ways.items() if grade.hits) / sum(ways.values())


def _action(fight: Fight, me: Fighter, plan: DeclaredAttack) -> Action:
    target, name, count = plan.targets[:1], plan.blow.name, len(plan.targets)
    if count > 1:
        return Action(me.id, "multiple", name, target, {AIM.name: plan.aim.value, EACH.name: count})
    if me.sheet.grapple_and_attack and plan.aim is Aim.NONE and not fight.grip_of(me.id):
        return Action(me.id, "grapple", "", target, {AND_ATTACK.name: name})
    return Action(me.id, "attack", name, target, {AIM.name: plan.aim.value})
