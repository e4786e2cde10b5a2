"""The computer player: it presses the weakest foe, and keeps points back for cheating death."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from functools import cache, partial
from operator import attrgetter
from typing import Any

from herotable.engine.asking import YES, Decision, decline
from herotable.engine.dice.rolls import distribution
from herotable.engine.game.moves import Action
from herotable.engine.game.rulebook import AnyRulebook
from herotable.engine.search import crowds
from herotable.engine.search.guide import Guide
from herotable.engine.working import FighterId
from herotable.rulebooks.battleaxe.character.sheet import Attack, Spell
from herotable.rulebooks.battleaxe.combat import actions
from herotable.rulebooks.battleaxe.combat.attacks import MAKE_MISS
from herotable.rulebooks.battleaxe.combat.attempts import (
    BODGE,
    CHEAT_SAVE,
    PLAIN_ROLL,
    SAVE_AFTER,
    SAVE_BEFORE,
    SKILL_AFTER,
    Attempt,
)
from herotable.rulebooks.battleaxe.combat.damage import LEAST_REDUCTION, average, past_armour
from herotable.rulebooks.battleaxe.combat.harm import (
    CHEAT_BLOW,
    DAMAGE_AFTER,
    DOUBLE,
    HERO_DAMAGE,
    REDUCE,
    WORTH_A_POINT,
)
from herotable.rulebooks.battleaxe.combat.skills import TWO_ACTION_PENALTY, attempt_by, save_by
from herotable.rulebooks.battleaxe.combat.spells import casting_target, spell_damage
from herotable.rulebooks.battleaxe.moves import declaring
from herotable.rulebooks.battleaxe.moves.points import PLOT_ACCEPT, PLOT_PRICE
from herotable.rulebooks.battleaxe.options import Rules
from herotable.rulebooks.battleaxe.state import Declared, Fight, Fighter

RESERVE = 2
"""Points that are spent only on staying alive."""
PLOT_DEVICE_PRICE = "3"
POINT_AS_HEALTH = 3
ONE_MAY_MISS = 2
"""The fewest blows that it counts on to put a foe down."""
AS_TARGET = attrgetter("sheet", "stamina_lost", "wounds_lost", "modifier")
"""All that it reads of a foe, to weigh a spell."""

Facts = Mapping[str, Any]


def _spare(facts: Facts) -> bool:
    return bool(facts["points"] > RESERVE)


def _close(facts: Facts) -> bool:
    return bool(0 < facts["short"] <= 2)


def _worth_reducing(facts: Facts) -> bool:
    saving = facts["damage"] - facts["least"]
    return bool(facts["stakes"]) or (saving >= LEAST_REDUCTION and (facts["wounding"] or _spare(facts)))


# For each question, the answer to give when its test holds. Otherwise the computer declines.
ANSWERS: Mapping[str, tuple[str, Callable[[Facts], bool]]] = {
    SKILL_AFTER.key: (YES, lambda facts: _spare(facts) and _close(facts)),
    SAVE_BEFORE.key: (YES, lambda facts: bool(facts["stakes"])),
    SAVE_AFTER.key: (YES, lambda facts: _spare(facts) and _close(facts)),
    CHEAT_SAVE.key: (YES, lambda facts: True),
    DAMAGE_AFTER.key: (YES, lambda facts: _spare(facts) and facts["most"] - facts["rolled"] >= WORTH_A_POINT),
    MAKE_MISS.key: (YES, lambda facts: facts["lethal"]),
    REDUCE.key: (YES, _worth_reducing),
    declaring.TWO_ACTIONS.key: (YES, _spare),
    PLOT_PRICE.key: (PLOT_DEVICE_PRICE, lambda facts: True),
    PLOT_ACCEPT.key: (YES, lambda facts: True),
}


class Computer(Guide):
    def options(self, fight: Fight, actor: FighterId) -> list[Action]:
        fighter = fight.fighter(actor)
        if not fight.declaring:
            usual = self.act(fight, actor)
            if usual.move != "attack":
                return []
            return [usual._replace(inputs={} if usual.inputs else {HERO_DAMAGE.name: DOUBLE})] * (
                fighter.hero_points > 0
            )
        foes = _foes(fight, fighter)
        ranked = [sorted(_declarations(fight, fighter, foe), key=lambda found: -found[0]) for foe in foes]
        return [action for tier in zip(*ranked, strict=False) for _, action in tier]

    def health(self, book: AnyRulebook, fight: Fight, fighter: FighterId) -> float:
        who = fight.fighter(fighter)
        left = who.stamina + max(0, who.wounds) + POINT_AS_HEALTH * who.hero_points + who.power / 2
        return left / (who.sheet.stamina + who.sheet.wounds) / 2 if who.standing else 0

    def stand_in(self, fight: Fight, real: Fighter, fresh: Fighter) -> Fighter:
        """All can see whether it has declared and when it acts, but not what it means to do."""
        fresh = _with_likely_plan(fight, fresh) if real.plan else fresh
        return fresh._replace(ready=real.ready, initiative=real.initiative)

    def veiled(self, fight: Fight, fighter: FighterId, acting: FighterId) -> Fight:
        side = fight.fighter(fighter).side
        secret = {one.id for one in fight.fighters if one.plan and one.side != side} - {acting}
        return fight.each(lambda one: _with_likely_plan(fight, one) if one.id in secret else one)

    def act(self, fight: Fight, actor: FighterId) -> Action:
        fighter = fight.fighter(actor)
        if fight.declaring:
            return _best_declaration(fight, fighter)
        move, using, targets, _ = fighter.plan[0]
        living = fight.living()
        action = Action(actor, move, using, tuple(target for target in targets if target in living))
        if bool(action.targets) == bool(targets) and _still_possible(fight, fighter, action):
            if actions.area_declared(fight, actor, move, using):
                action = action._replace(targets=())
            return action._replace(
                inputs={HERO_DAMAGE.name: DOUBLE} if _doubles(fight, fighter, action) else {}
            )
        if fighter.hero_points > RESERVE:
            change = _best_declaration(fight, fighter)._replace(move="change", inputs={})
            if change.targets:
                return change
        return Action(actor, "pass")

    def decide(self, fight: Fight, decision: Decision) -> str:
        if decision.prompt == CHEAT_BLOW:
            return list(decision.options)[1]  # The fewest points that will do.
        answer, holds = ANSWERS.get(decision.prompt.key, ("", None))
        return answer if holds and holds(decision.facts) else decline(decision)


def _with_likely_plan(fight: Fight, fighter: Fighter) -> Fighter:
    """Its first attack, on the weakest of its foes."""
    weakest = tuple(foe.id for foe in sorted(_foes(fight, fighter), key=_left)[:1])
    plan = tuple(
        Declared("attack", attack.name, weakest, attack.name) for attack in fighter.sheet.attacks[:1]
    )
    return fighter._replace(plan=plan, last_plan=plan, hurried=False)


def _doubles(fight: Fight, fighter: Fighter, action: Action) -> bool:
    if fighter.hero_points <= RESERVE:
        return False
    if action.move == "attack":
        return average(fighter.sheet.attack_named(action.using).strikes[0]) >= WORTH_A_POINT
    dice = action.move == "cast" and fight.rules.spell_damage and fighter.sheet.spell_named(action.using).dice
    return average(dice) >= WORTH_A_POINT if dice else False


def _still_possible(fight: Fight, fighter: Fighter, action: Action) -> bool:
    """Since it was declared, the GM may have changed the sheet, the sides or the power left."""
    sheet = fighter.sheet
    known = {"attack": sheet.attacks, "cast": sheet.spells, "skill": sheet.skills}.get(action.move, ())
    if action.using and all(entry.name != action.using for entry in known):
        return False
    return not actions.ACTIONS[action.move].refusal(fight, fighter, action)


def _foes(fight: Fight, fighter: Fighter) -> list[Fighter]:
    return [other for other in fight.fighters if other.side != fighter.side and other.standing]


def _left(fighter: Fighter) -> int:
    return fighter.stamina + fighter.wounds


def _best_declaration(fight: Fight, fighter: Fighter) -> Action:
    idle = 0.0, Action(fighter.id, "declare", declaring.intending("other"))
    return max([idle, *_declarations(fight, fighter, _prey(fight, fighter))], key=lambda found: found[0])[1]


def _prey(fight: Fight, fighter: Fighter) -> Fighter:
    """The weakest foe on whom its side has not yet declared enough blows, if they are like its own."""

    def blow(foe: Fighter) -> float:
        worths = (_attack_worth(fighter, attack, foe, 0, fight.rules) for attack in fighter.sheet.attacks)
        return max(worths, default=0)

    foes = sorted(_foes(fight, fighter), key=_left)
    friends = (one for one in fight.fighters if one.side == fighter.side)
    aimed_at = Counter([declared.targets for one in friends for declared in one.plan])
    for foe, each in zip(foes, crowds.weighed(foes, attrgetter("sheet"), blow), strict=True):
        if (blows := aimed_at[foe.id,]) < ONE_MAY_MISS or blows * each < _left(foe):
            return foe
    return foes[0]


def _declarations(fight: Fight, fighter: Fighter, foe: Fighter) -> Iterator[tuple[float, Action]]:
    """Each thing to declare against a foe, with the damage to expect."""
    rules = fight.rules
    for attack in fighter.sheet.attacks:
        action = Action(fighter.id, "declare", declaring.intending("attack", attack.name), (foe.id,))
        yield _attack_worth(fighter, attack, foe, 0, rules), action
        if not fighter.plan:
            twice = 2 * _attack_worth(fighter, attack, foe, TWO_ACTION_PENALTY, rules)
            yield twice, action._replace(inputs={declaring.ANOTHER.name: True})
    for spell in fighter.sheet.spells:
        if spell.cost <= fighter.power:
            targets = _foes(fight, fighter) if spell.area else [foe]
            worth = sum(
                crowds.weighed(targets, AS_TARGET, partial(_spell_worth, fighter, spell, rules=rules))
            )
            aimed = tuple(target.id for target in targets)
            yield worth, Action(fighter.id, "declare", declaring.intending("cast", spell.name), aimed)


def _attack_worth(fighter: Fighter, attack: Attack, foe: Fighter, penalty: int, rules: Rules) -> float:
    damage = past_armour([average(dice) for dice in attack.strikes], foe.sheet.armour, rules)
    chance = _chance(attempt_by(fighter, "", attack.skill, foe.sheet.defence, -penalty, rules))
    # A hopeless attack still beats standing idle: a Hero Point or high dice may carry it.
    return max(0.01, chance * max(0.5, damage))


def _spell_worth(caster: Fighter, spell: Spell, foe: Fighter, rules: Rules) -> float:
    rolled = average(spell.dice) if spell.dice and rules.spell_damage else 0
    full, lessened = spell_damage(spell, rolled, foe, rules)
    if spell.deadly:
        full = _left(foe)
    saved = 0 if spell.save == "none" else _chance(save_by(foe, spell.level, 0, rules, deadly=False))
    cast = _chance(attempt_by(caster, "", spell.skill, casting_target(spell, rules), 0, rules))
    return cast * (saved * lessened + (1 - saved) * full)


def _chance(attempt: Attempt) -> float:
    return _chance_of_rolling(attempt.target - attempt.skill)


@cache
def _chance_of_rolling(needed: int) -> float:
    ways = distribution(PLAIN_ROLL)
    return sum(n for rolled, n in ways.items() if rolled >= needed and rolled != BODGE) / sum(ways.values())
