"""Dealing damage and taking it, with the Hero Points that either side may spend."""

from herotable.engine.asking import NO, YES, Ask, Prompt
from herotable.engine.dice.rolls import Total
from herotable.engine.game.moves import Action, Pick
from herotable.engine.text import counted
from herotable.rulebooks.battleaxe.combat.damage import (
    Strikes,
    halved,
    listed,
    maximum,
    past_armour,
    reductions,
)
from herotable.rulebooks.battleaxe.options import Rules
from herotable.rulebooks.battleaxe.state import Fighter

DAMAGE_AFTER = Prompt(
    "damage_after",
    "Make it maximum damage",
    "{0} rolled {rolled} damage. Spend a Hero Point ({points} left) to make it {most}?",
)
REDUCE = Prompt(
    "reduce_damage",
    "Reduce damage",
    "{0} is about to take {damage} damage{stakes}. Spend a Hero Point ({points} left)?",
    ((YES, "Reduce it as far as it goes"),),
)
CHEAT_BLOW = Prompt(
    "cheat_death_blow",
    "Cheat death from a blow",
    "{damage} damage will kill {0}. Each Hero Point halves it.",
)

MAXIMUM, DOUBLE = "maximum", "double"
WORTH_A_POINT = 5
"""The least damage that is worth trading a point for."""

HERO_DAMAGE = Pick(
    "damage",
    "Hero Point on damage",
    NO,
    {NO: "Just roll", MAXIMUM: "Maximum", DOUBLE: "Double the roll"},
    help="Spent only if it lands.",
)


def too_few_points(fighter: Fighter, action: Action) -> str | None:
    """Each point that is ticked with a move must be there to spend."""
    ticked = sum(
        value not in (False, NO)
        for name, value in action.inputs.items()
        if name.startswith(("hero", "damage"))
    )
    if ticked > fighter.hero_points:
        return f"That takes {counted(ticked, 'Hero Point')}, with {fighter.hero_points} to spend."
    return None


def roll_damage(dealer: Fighter, dice: Total, choice: str, ask: Ask) -> tuple[Fighter, int]:
    """`choice` is the `HERO_DAMAGE` that came with the move, so that nobody is asked before every roll."""
    most = maximum(dice)
    if not (dealer.hero_points and most):
        choice = NO
    if choice == MAXIMUM:
        return _paid_for(dealer, MAXIMUM, most, ask)
    rolled = max(0, ask.roll(dice, "Damage", dealer.id, reveals=(dealer.id,)))
    if choice == DOUBLE:
        return _paid_for(dealer, DOUBLE, 2 * rolled, ask)
    if (
        rolled < most
        and dealer.is_offered(matters=most - rolled >= max(rolled, WORTH_A_POINT))
        and ask.confirm(DAMAGE_AFTER, dealer.id, rolled=rolled, most=most, points=dealer.hero_points)
    ):
        return _paid_for(dealer, MAXIMUM, most, ask)
    ask.show("Damage", rolled, "=", reveals=(dealer.id,))
    return dealer, rolled


def _paid_for(dealer: Fighter, kind: str, damage: int, ask: Ask) -> tuple[Fighter, int]:
    use = f"{kind.capitalize()} damage"
    ask.announce("{0} spends a Hero Point for {kind} damage.", dealer.id, kind=kind)
    ask.show(use, damage, "=", reveals=(dealer.id,))
    ask.mark(use, dealer.id)
    return dealer.spend(1, use), damage


def take_blows(target: Fighter, strikes: Strikes, armour: int, rules: Rules, ask: Ask) -> Fighter:
    """One creature's attack set lands: reduction, then armour."""
    damage = past_armour(strikes, armour, rules)
    if damage and _may_reduce(target, damage, rules):
        target, damage = _reduce(target, strikes, armour, rules, ask)
    if armour:
        ask.show(f"Armour, off {rules.armour}", armour, "−", reveals=(target.id,))
    return take_hit(target, damage, rules, ask)


def take_hit(target: Fighter, damage: int, rules: Rules, ask: Ask) -> Fighter:
    """Take damage against which only cheating death is left."""
    if target.hero_points and kills(target, damage, rules):
        target, damage = _cheat_death(target, damage, rules, ask)
    return suffer(target, damage, rules, ask)


def _may_reduce(target: Fighter, damage: int, rules: Rules) -> bool:
    hurt = _after(target, damage, rules)
    if hurt.dead:
        return bool(target.hero_points)
    heavy = hurt.wounds_lost > target.wounds_lost or 2 * damage >= target.sheet.stamina
    return target.is_offered(matters=heavy)


def _reduce(target: Fighter, strikes: Strikes, armour: int, rules: Rules, ask: Ask) -> tuple[Fighter, int]:
    damage, ways = past_armour(strikes, armour, rules), reductions(strikes, armour, rules)
    # The best rounding is always the answer "yes", so that a standing answer can name it.
    answers = {YES if taken == min(ways) else str(taken): taken for taken in ways}
    labels = {
        answer: f"Reduce it to {taken}" + (f" (strikes of {listed(ways[taken])})" if len(ways) > 1 else "")
        for answer, taken in answers.items()
    }
    choice = ask.choose(
        REDUCE,
        target.id,
        {NO: "No", **labels},
        damage=damage,
        stakes=" and die" if kills(target, damage, rules) else "",
        least=min(ways),
        wounding=bool(_after(target, damage, rules).wounds_lost > target.wounds_lost),
        points=target.hero_points,
    )
    if choice == NO:
        return target, damage
    ask.announce("{0} spends a Hero Point to reduce the damage.", target.id)
    ask.show("Reduced to", listed(ways[answers[choice]]), reveals=(target.id,))
    ask.mark("Reduce damage", target.id)
    return target.spend(1, "Reduced damage"), answers[choice]


def _cheat_death(target: Fighter, damage: int, rules: Rules, ask: Ask) -> tuple[Fighter, int]:
    options = {NO: "Die"}
    for points in range(1, min(target.hero_points, damage.bit_length() - 1) + 1):
        if not kills(target, halved(damage, points), rules):
            options[str(points)] = f"Spend {points}: take {halved(damage, points)}"
    choice = ask.choose(CHEAT_BLOW, target.id, options, damage=damage)
    if choice == NO:
        return target, damage
    ask.announce("{0} cheats death.", target.id)
    ask.show("Hero Points spent, each halving it", int(choice), reveals=(target.id,))
    ask.mark("Cheat death", target.id)
    return target.spend(int(choice), "Cheated death"), halved(damage, int(choice))


def _after(target: Fighter, damage: int, rules: Rules) -> Fighter:
    tiring = min(damage, target.stamina) if rules.stamina_first else 0
    wounding = min(damage - tiring, max(0, target.wounds - rules.death_at))
    return target._replace(
        stamina_lost=target.stamina_lost + tiring,
        wounds_lost=target.wounds_lost + wounding,
        dead=target.wounds - wounding <= rules.death_at,
    )


def kills(target: Fighter, damage: int, rules: Rules) -> bool:
    return _after(target, damage, rules).dead


def suffer(target: Fighter, damage: int, rules: Rules, ask: Ask) -> Fighter:
    """Take damage that nothing more can lessen."""
    hurt = _after(target, damage, rules)
    if damage:
        ask.confide("{0} takes {damage} damage.", target.id, damage=damage)
    else:
        ask.announce("{0} is unhurt.", target.id)
    ask.show("Stamina left", hurt.stamina, reveals=(target.id,))
    ask.show("Wounds left", hurt.wounds, reveals=(target.id,))
    return slay(hurt, rules, ask) if hurt.dead else hurt


def slay(target: Fighter, rules: Rules, ask: Ask) -> Fighter:
    ask.announce("{0} dies.", target.id)
    return target._replace(dead=True, wounds_lost=target.sheet.wounds - rules.death_at, plan=())
