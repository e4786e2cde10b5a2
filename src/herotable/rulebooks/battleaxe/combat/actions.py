"""Carrying out what was declared, in its turn."""

from collections.abc import Iterator
from functools import partial

from herotable.engine.asking import Ask
from herotable.engine.game.moves import Action, Move
from herotable.engine.working import FighterId
from herotable.rulebooks.battleaxe.combat.attacks import ATTACK
from herotable.rulebooks.battleaxe.combat.skills import SKILL
from herotable.rulebooks.battleaxe.combat.spells import CAST
from herotable.rulebooks.battleaxe.state import Fight, Fighter, Kind

SOMETHING_ELSE = Move("other", "Something else")


def _other_moves(fight: Fight, fighter: Fighter) -> Iterator[Move]:
    if fight.under_way:
        yield SOMETHING_ELSE


def _do_other(fight: Fight, fighter: Fighter, action: Action, ask: Ask) -> Fight:
    place = _place_in_plan(fighter, action)
    what = SOMETHING_ELSE.label if place is None else fighter.plan[place].label
    ask.announce("{0} acts: {what}.", fighter.id, what=what.rstrip("."))
    return fight


ACTIONS = {"attack": ATTACK, "cast": CAST, "skill": SKILL, "other": Kind(_other_moves, _do_other)}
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


def area_declared(fight: Fight, actor: FighterId, move: str, using: str) -> tuple[FighterId, ...]:
    """The living targets of an action that was declared at several, and so needs none picked again."""
    for declared in fight.fighter(actor).plan:
        if (declared.move, declared.using) == (move, using) and len(declared.targets) > 1:
            living = fight.living()
            return tuple(target for target in declared.targets if target in living)
    return ()


def _action_moves(kind: Kind, fight: Fight, fighter: Fighter) -> Iterator[Move]:
    labels = {(declared.move, declared.using): declared.label for declared in reversed(fighter.plan)}
    for move in kind.offer(fight, fighter) if fighter.standing else ():
        label = labels.get((move.name, move.using))
        if label is None:
            yield move
        elif area_declared(fight, fighter.id, move.name, move.using):
            yield move._replace(label=f"{label}, as declared", group="", targets=())
        else:
            yield move._replace(label=label, group="", most=1)


def _out_of_turn(fight: Fight, fighter: Fighter, action: Action) -> str | None:
    if fight.under_way:
        if fight.declaring:
            return "Actions wait until everyone has declared."
        if not _has_turn(fight, action.actor):
            return "It is someone else's turn."
        if _place_in_plan(fight.fighter(action.actor), action) is None:
            return "That is not what was declared. A change of mind costs a Hero Point."
    return None


def _carry_out(kind: Kind, fight: Fight, fighter: Fighter, action: Action, ask: Ask) -> Fight:
    if not action.targets:
        action = action._replace(targets=area_declared(fight, action.actor, action.move, action.using))
    place = _place_in_plan(fight.fighter(action.actor), action)
    if place is None and _has_turn(fight, action.actor):
        place = 0  # The GM let it stand in for what was declared.
    fight = kind.play(fight, fighter, action, ask)
    return fight if place is None else fight.put(_without_action(fight.fighter(action.actor), place))


def _pass_moves(fight: Fight, fighter: Fighter) -> Iterator[Move]:
    plan = fighter.plan
    if plan and fighter.id in fight.to_act():
        label = "No second action" if fight.declaring else f"Give up {plan[0].label}"
        yield Move("pass", label)


def _pass(fight: Fight, fighter: Fighter, action: Action, ask: Ask) -> Fight:
    if fight.declaring:
        ask.announce("{0} declares.", fighter.id)
        return fight.put(fighter._replace(ready=True))
    ask.announce("{0} lets an action go.", fighter.id)
    return fight.put(_without_action(fighter, 0))


KINDS = {
    **{
        name: Kind(partial(_action_moves, kind), partial(_carry_out, kind), _out_of_turn, kind.refusal)
        for name, kind in ACTIONS.items()
    },
    "pass": Kind(_pass_moves, _pass),
}
