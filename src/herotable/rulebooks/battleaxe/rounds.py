"""The round: everyone declares, initiative is rolled, and each does what was declared."""

from collections.abc import Iterator
from functools import partial

from herotable.engine.asking import Ask, Prompt
from herotable.engine.moves import Action, Move, Pick, Text, Toggle
from herotable.engine.rolls import Total, dice
from herotable.engine.working import FighterId
from herotable.rulebooks.battleaxe.attacks import ATTACK
from herotable.rulebooks.battleaxe.fight import Declared, Deed, Fight, Fighter
from herotable.rulebooks.battleaxe.points import needs_a_point
from herotable.rulebooks.battleaxe.skills import SKILL, TWO_ACTION_PENALTY
from herotable.rulebooks.battleaxe.spells import CAST

TWO_ACTIONS = Prompt(
    "two_actions",
    "Both actions at full skill",
    f"Two actions are each at −{TWO_ACTION_PENALTY} for {{0}}. Spend a Hero Point for both at full skill?",
)

ANOTHER = Toggle(
    "another", "Declare a second action too", help=f"Each is at −{TWO_ACTION_PENALTY}, or spend a Hero Point."
)
WHAT = Text("what", "What", folded=False, help="Move, talk, wait, drink a potion...")
REPLACING = Pick("replacing", "In place of", "1", {"1": "The first action", "2": "The second"}, folded=False)

SOMETHING_ELSE = Move("other", "Something else")


def advance(fight: Fight, ask: Ask) -> Fight:
    ended = fight.outcome() is not None
    if ended and not fight.over:
        ask.announce("The fight is over.")
        return fight.each(Fighter.stood_down)._replace(over=True)
    if fight.over and not ended:
        fight = _next_round(fight._replace(over=False, safe=False), ask)
    while fight.under_way and not fight.to_act():
        fight = _roll_initiative(fight, ask) if fight.declaring else _next_round(fight, ask)
    return fight


def _next_round(fight: Fight, ask: Ask) -> Fight:
    ask.announce("Round {round}: declare actions.", round=fight.round + 1)
    kept = not fight.rules.initiative_each_round
    fight = fight.each(
        lambda f: f._replace(plan=(), ready=False, hurried=False, initiative=f.initiative if kept else 0)
    )
    return fight._replace(round=fight.round + 1, declaring=True)


def _roll_initiative(fight: Fight, ask: Ask) -> Fight:
    ask.announce("All have declared.")
    roll = Total(dice(1, fight.rules.initiative_die))

    def rolled(fighter: Fighter) -> Fighter:
        if not fighter.standing or fighter.initiative or fight.goes_first(fighter):
            return fighter
        return fighter._replace(initiative=ask.roll(roll, "Initiative", fighter.id))

    return fight.each(rolled)._replace(declaring=False)


# Carrying an action out


def _other_moves(fight: Fight, actor: FighterId) -> Iterator[Move]:
    if fight.under_way:
        yield SOMETHING_ELSE


def _do_other(fight: Fight, action: Action, ask: Ask) -> Fight:
    fighter = fight.fighter(action.actor)
    place = _place_in_plan(fighter, action)
    what = SOMETHING_ELSE.label if place is None else fighter.plan[place].label
    ask.announce("{0} acts: {what}.", fighter.id, what=what.rstrip("."))
    return fight


ACTIONS = {"attack": ATTACK, "cast": CAST, "skill": SKILL, "other": Deed(_other_moves, _do_other)}
"""What takes one of a round's actions, and so has to be declared."""


def _place_in_plan(fighter: Fighter, action: Action) -> int | None:
    for place, (move, using, targets, _) in enumerate(fighter.plan):
        if (move, using) == (action.move, action.using) and set(action.targets) <= set(targets):
            return place
    return None


def _has_turn(fight: Fight, actor: FighterId) -> bool:
    return not fight.declaring and actor in fight.to_act()


def _without_action(fighter: Fighter, place: int) -> Fighter:
    return fighter._replace(plan=fighter.plan[:place] + fighter.plan[place + 1 :])


def _action_moves(deed: Deed, fight: Fight, actor: FighterId) -> Iterator[Move]:
    fighter = fight.fighter(actor)
    labels = {(declared.move, declared.using): declared.label for declared in reversed(fighter.plan)}
    for move in deed.moves(fight, actor) if fighter.standing else ():
        declared = labels.get((move.name, move.using))
        yield move if declared is None else move._replace(label=declared, group="")


def _action_refusal(deed: Deed, fight: Fight, action: Action) -> str | None:
    if fight.under_way:
        if fight.declaring:
            return "Actions wait until everyone has declared."
        if not _has_turn(fight, action.actor):
            return "It is someone else's turn."
        if _place_in_plan(fight.fighter(action.actor), action) is None:
            return "That is not what was declared. A change of mind costs a Hero Point."
    return deed.refusal(fight, action)


def _carry_out(deed: Deed, fight: Fight, action: Action, ask: Ask) -> Fight:
    place = _place_in_plan(fight.fighter(action.actor), action)
    if place is None and _has_turn(fight, action.actor):
        place = 0  # The GM let it stand in for what was declared.
    fight = deed.play(fight, action, ask)
    return fight if place is None else fight.put(_without_action(fight.fighter(action.actor), place))


def _pass_moves(fight: Fight, actor: FighterId) -> Iterator[Move]:
    plan = fight.fighter(actor).plan
    if plan and actor in fight.to_act():
        label = "No second action" if fight.declaring else f"Give up {plan[0].label}"
        yield Move("pass", label)


def _pass(fight: Fight, action: Action, ask: Ask) -> Fight:
    fighter = fight.fighter(action.actor)
    if fight.declaring:
        ask.announce("{0} declares.", fighter.id)
        return fight.put(fighter._replace(ready=True))
    ask.announce("{0} lets an action go.", fighter.id)
    return fight.put(_without_action(fighter, 0))


# Declaring an action, and changing it


def intending(move: str, using: str = "") -> str:
    """What `declare` and `change` are `using`: "attack:Axe"."""
    return f"{move}:{using}"


def _intentions(fight: Fight, actor: FighterId) -> Iterator[Move]:
    for deed in ACTIONS.values():
        for move in deed.moves(fight, actor):
            inputs = (WHAT,) if move == SOMETHING_ELSE else ()
            yield move._replace(using=intending(move.name, move.using), inputs=inputs)


def _declared(action: Action) -> Declared:
    move, _, using = action.using.partition(":")
    unnamed = "Untrained skill" if move == "skill" else WHAT.of(action) or SOMETHING_ELSE.label
    return Declared(move, using, action.targets, using or unnamed)


def _confide_plan(actor: FighterId, declared: Declared, ask: Ask) -> None:
    if ask.logging:
        slots = ", ".join(f"{{{n + 1}}}" for n in range(len(declared.targets)))
        text = f"The plan: {{what}} on {slots}." if slots else "The plan: {what}."
        ask.confide(text, actor, *declared.targets, reveals=(actor,), what=declared.label.rstrip("."))


def _plan_refusal(fight: Fight, action: Action, points_to_spare: int) -> str | None:
    """A spell may be declared on power that is still to be bought."""
    fighter, declared = fight.fighter(action.actor), _declared(action)
    hoped = fight.put(fighter._replace(temporary_power=fighter.temporary_power + points_to_spare))
    intended = Action(fighter.id, declared.move, declared.using, declared.targets)
    refusal = ACTIONS[declared.move].refusal
    return refusal(hoped, intended) and refusal(fight, intended)


def _declare_moves(fight: Fight, actor: FighterId) -> Iterator[Move]:
    if fight.declaring and actor in fight.to_act():
        second = bool(fight.fighter(actor).plan)
        for move in _intentions(fight, actor):
            yield move._replace(
                name="declare",
                label=f"{'Then' if second else 'Declare'}: {move.label}",
                inputs=move.inputs if second else (*move.inputs, ANOTHER),
            )


def _declare_refusal(fight: Fight, action: Action) -> str | None:
    return _plan_refusal(fight, action, fight.fighter(action.actor).hero_points)


def _declare(fight: Fight, action: Action, ask: Ask) -> Fight:
    fighter, declared = fight.fighter(action.actor), _declared(action)
    plan = (*fighter.plan, declared)
    fighter = fighter._replace(
        plan=plan, ready=len(plan) > 1 or not ANOTHER.of(action), hurried=len(plan) > 1
    )
    if fighter.ready:  # Said once, so that a second action stays secret too.
        ask.announce("{0} declares.", fighter.id)
    _confide_plan(fighter.id, declared, ask)
    if (
        fighter.hurried
        and fighter.hero_points
        and any(declared.move != SOMETHING_ELSE.name for declared in plan)
        and ask.confirm(TWO_ACTIONS, fighter.id, points=fighter.hero_points)
    ):
        ask.confide("{0} spends a Hero Point to take both actions at full skill.", fighter.id)
        ask.mark("Two actions at full skill", fighter.id)
        fighter = fighter.spend(1, "Two actions at full skill")._replace(hurried=False)
    return fight.put(fighter)


def _change_moves(fight: Fight, actor: FighterId) -> Iterator[Move]:
    fighter = fight.fighter(actor)
    if fighter.ready and fighter.plan and fighter.standing:
        which = (REPLACING,) if len(fighter.plan) > 1 else ()
        for move in _intentions(fight, actor):
            yield move._replace(
                name="change",
                label=f"Change to: {move.label}",
                group="Change of mind (1 Hero Point)",
                inputs=(*move.inputs, *which),
            )


def _change_refusal(fight: Fight, action: Action) -> str | None:
    spare = fight.fighter(action.actor).hero_points - 1
    return needs_a_point(fight, action) or _plan_refusal(fight, action, spare)


def _change(fight: Fight, action: Action, ask: Ask) -> Fight:
    fighter, declared = fight.fighter(action.actor), _declared(action)
    ask.announce("{0} spends a Hero Point on a change of mind.", fighter.id)
    ask.mark("Change of mind", fighter.id)
    _confide_plan(fighter.id, declared, ask)
    plan = list(fighter.plan)
    plan[int(REPLACING.of(action)) - 1] = declared
    return fight.put(fighter.spend(1, "Change of mind")._replace(plan=tuple(plan)))


DEEDS = {
    "declare": Deed(_declare_moves, _declare, _declare_refusal),
    **{
        name: Deed(partial(_action_moves, deed), partial(_carry_out, deed), partial(_action_refusal, deed))
        for name, deed in ACTIONS.items()
    },
    "pass": Deed(_pass_moves, _pass),
    "change": Deed(_change_moves, _change, _change_refusal),
}
