"""A fighter's moves: what is offered, what is refused, and what each does."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any

from herotable.engine.asking import Ask
from herotable.engine.game.move_kinds import MoveKind, allowed
from herotable.engine.game.moves import Action, Input, Move, Pick
from herotable.engine.text import counted
from herotable.engine.working import FighterId
from herotable.rulebooks.hero8.abilities import CATALOGUE
from herotable.rulebooks.hero8.combat import feats
from herotable.rulebooks.hero8.combat.attacks import (
    ATTACK,
    CALLED_SHOT,
    attack,
    on_three_dice,
    why_unreachable,
    why_unusable,
)
from herotable.rulebooks.hero8.combat.feats import FEAT, Feat
from herotable.rulebooks.hero8.combat.limits import (
    DOUBLE,
    EXTRA_DICE,
    dice_blanks,
    is_once,
    left_in_story,
    spend,
    why_spent,
)
from herotable.rulebooks.hero8.hooks import FISTS, Ability, Aim, Limit, Power, Timing
from herotable.rulebooks.hero8.options import FARTHEST
from herotable.rulebooks.hero8.state import Fight, Fighter
from herotable.rulebooks.hero8.status import Status

CLOSE_IN, BACK_OFF, PASS, COME_BACK, STAY_AWAY = "close_in", "back_off", "pass", "come_back", "stay_away"
MORE = "More"

REQUIRES = Pick("requires", "Ability required", "", {"": "None"} | {name: name for name in CATALOGUE})


def _feats(fight: Fight, me: Fighter) -> Iterator[Move]:
    blanks: tuple[Input[Any], ...] = (feats.WHAT, feats.NEEDS, feats.STRENGTH, _requires(me))
    if not _away(fight, me):
        yield Move(FEAT, "Try a feat", group=MORE, inputs=(*blanks, *dice_blanks(me)))


def _away(fight: Fight, me: Fighter) -> bool:
    return fight.raging and me.status is Status.AWAY


def _when_away(move: Move) -> Callable[[Fight, Fighter], list[Move]]:
    return lambda fight, me: [move] * _away(fight, me)


def _requires(me: Fighter) -> Pick:
    own = {ability.name: ability.name for ability in me.sheet.own_abilities}
    return replace(REQUIRES, choices={**REQUIRES.choices, **own}) if own else REQUIRES


def _targets(fight: Fight, me: Fighter, kindly: bool = False) -> tuple[FighterId, ...]:
    """Everyone still in the fight, the likely ones first."""
    myself = kindly or fight.commander(me.id) != me.id
    standing = [f for f in fight.fighters if not f.out and (myself or f.id != me.id)]
    return tuple(f.id for f in sorted(standing, key=lambda f: (f.side == me.side) != kindly))


def _attack_moves(fight: Fight, me: Fighter) -> Iterator[Move]:
    targets, kit = _targets(fight, me), me.kit
    if not (targets and fight.raging) or _away(fight, me):
        return
    blanks = dice_blanks(me)
    called_blanks = () if on_three_dice(fight.rules, called=True) else blanks
    reaches: set[bool] = set()
    for name, weapon in kit.weapons.items():
        # In view are the strongest weapon of each reach, and fists only where nothing does better.
        group = "Other attacks" if weapon.ranged in reaches or (weapon is FISTS and reaches) else ""
        reaches.add(weapon.ranged)
        bonus = f", +{kit.bonus[name]}" if kit.bonus[name] else ""
        detail = ("ranged" if weapon.ranged else "close") + bonus
        yield Move(ATTACK, f"Attack with {weapon.means}", name, detail, group, targets, inputs=blanks)
        if fight.rules.called_shots != "off":
            label, detail = f"Called shot with {weapon.means}", "needs a run or a triple; may beat outright"
            yield Move(CALLED_SHOT, label, name, detail, group, targets, inputs=called_blanks)


def _power_moves(fight: Fight, me: Fighter) -> Iterator[Move]:
    for ability, power in () if _away(fight, me) else me.kit.powers.values():
        if (power.applies and not power.applies(me)) or not (fight.raging or power.timing is Timing.FEAT):
            continue
        targets = () if power.aim is Aim.NOBODY else _targets(fight, me, kindly=power.aim is Aim.ANYONE)
        group = MORE if power.timing in (Timing.FEAT, Timing.ANY_TIME) else ""
        blanks = (*power.inputs, *(dice_blanks(me) if power.rolls else ()))
        if targets or power.aim is Aim.NOBODY:
            yield Move(
                power.key,
                power.label,
                "",
                power.detail + _uses(fight, me, ability, power),
                group,
                targets,
                inputs=blanks,
            )


def _uses(fight: Fight, me: Fighter, ability: Ability, power: Power) -> str:
    if power.limit is Limit.ONCE_A_STORY:
        return f" ({left_in_story(me, ability)} left)"
    return " (once)" if is_once(fight, ability, power.limit) else ""


def _steps(fight: Fight, me: Fighter) -> Iterator[Move]:
    present = fight.raging and not _away(fight, me)
    others = [f for f in fight.fighters if present and f.side != me.side and not f.out]
    if far := tuple(f.id for f in others if fight.distance(me, f) > 0):
        yield Move(CLOSE_IN, "Close in", detail="one turn nearer", targets=far)
    if near := tuple(f.id for f in others if fight.distance(me, f) < FARTHEST):
        yield Move(BACK_OFF, "Back off", detail="one turn farther", group=MORE, targets=near)


def _passes(fight: Fight, me: Fighter) -> list[Move]:
    return [Move(PASS, "Wait" if _away(fight, me) else "Do nothing")] * fight.raging


def _out_of_turn(fight: Fight, me: Fighter, action: Action) -> str | None:
    return "It is not this fighter's turn." if fight.raging and not fight.is_turn_of(me.id) else None


def _power_timing(fight: Fight, me: Fighter, action: Action) -> str | None:
    any_time = me.kit.powers[action.move][1].timing is Timing.ANY_TIME
    return (_why_held if any_time else _out_of_turn)(fight, me, action)


def _power_obstacle(fight: Fight, me: Fighter, action: Action) -> str | None:
    ability, power = me.kit.powers[action.move]
    if power.applies and not power.applies(me):
        return "That cannot be done now."
    return power_refusal(fight, me, ability, power, action)


def _attack_obstacle(fight: Fight, me: Fighter, action: Action) -> str | None:
    weapon = me.kit.weapons[action.using]
    return why_unusable(fight, me, weapon) or _why_not_target(fight, me, action, weapon.ranged)


def _why_held(fight: Fight, me: Fighter, action: Action) -> str | None:
    if me.points == 0:
        return "A falling fighter cannot leave."
    if fight.commander(me.id) != me.id and fight.is_turn_of(me.id):
        return "Control does not last for good." if action.move == STAY_AWAY else None
    return "A controlled fighter cannot choose to leave." if fight.is_controlled(me) else None


def power_refusal(fight: Fight, me: Fighter, ability: Ability, power: Power, action: Action) -> str | None:
    reason = why_spent(fight, me, ability, power.limit)
    if not reason and power.aim is Aim.ANYONE:
        reason = why_unreachable(fight, me, fight.fighter(*action.targets), ranged=True)
    elif not reason and power.aim is not Aim.NOBODY:
        ranged = power.aim is Aim.RANGED or (power.aim is Aim.ANY_WEAPON and me.kit.ranged)
        reason = _why_not_target(fight, me, action, ranged)
    return reason or (power.refusal(fight, action) if power.refusal else None)


def _why_not_target(fight: Fight, me: Fighter, action: Action, ranged: bool) -> str | None:
    target = fight.fighter(*action.targets)
    if target.side == fight.fighter(fight.commander(me.id)).side:
        return "The target is on the same side."
    return why_unreachable(fight, me, target, ranged)


def _use_power(fight: Fight, me: Fighter, action: Action, ask: Ask) -> Fight:
    ability, power = me.kit.powers[action.move]
    after = power.effect(spend(fight, me.id, ability, power.limit, ask), action, ask)
    return after if power.timing is Timing.FREE else _turn_taken(fight, after, me)


def _turn_taken(before: Fight, after: Fight, me: Fighter) -> Fight:
    return after._replace(turns=after.turns[1:]) if before.is_turn_of(me.id) else after


def _feat(action: Action) -> Feat:
    return Feat(feats.WHAT.of(action), feats.NEEDS.of(action), feats.STRENGTH.of(action), REQUIRES.of(action))


def _try_feat(fight: Fight, fighter: Fighter, action: Action, ask: Ask) -> Fight:
    return feats.attempt(fight, action.actor, _feat(action), ask, DOUBLE.of(action), EXTRA_DICE.of(action))[0]


def _step(fight: Fight, me: Fighter, action: Action, ask: Ask) -> Fight:
    other = fight.fighter(*action.targets)
    turns = fight.distance(me, other) + (-1 if action.move == CLOSE_IN else 1)
    text = "{0} closes in on {1}" if action.move == CLOSE_IN else "{0} backs away from {1}"
    apart = f"{counted(turns, 'turn')} apart" if turns else "face to face"
    ask.announce(text + ": they are {apart}.", me.id, other.id, apart=apart)
    return fight.at_distance(me, other, turns)


def _pass(fight: Fight, fighter: Fighter, action: Action, ask: Ask) -> Fight:
    ask.announce("{0} waits.", action.actor)
    return fight


def _come_back(fight: Fight, fighter: Fighter, action: Action, ask: Ask) -> Fight:
    ask.announce("{0} comes back.", action.actor)
    for effect in fight.fighter(action.actor).kit.on_return:
        fight = effect(fight, action.actor, ask)
    return fight.put(fight.fighter(action.actor)._replace(status=Status.PRESENT, rounds_away=0))


def _stay_away(fight: Fight, fighter: Fighter, action: Action, ask: Ask) -> Fight:
    ask.announce("{0} is gone for good.", action.actor)
    return fight.put(fight.fighter(action.actor)._replace(status=Status.GONE))


Check = Callable[[Fight, Fighter, Action], str | None]


def _takes_turn(
    offer: Callable[[Fight, Fighter], Iterable[Move]],
    play: Callable[[Fight, Fighter, Action, Ask], Fight],
    obstacle: Check = allowed,
    refusal: Check = _out_of_turn,
) -> MoveKind[Fight, Fighter]:
    def play_turn(fight: Fight, me: Fighter, action: Action, ask: Ask) -> Fight:
        return _turn_taken(fight, play(fight, me, action, ask), me)

    return MoveKind(offer, play_turn, refusal, obstacle)


_ATTACK = _takes_turn(
    _attack_moves, lambda fight, me, action, ask: attack(fight, action, ask), _attack_obstacle
)
_POWER: MoveKind[Fight, Fighter] = MoveKind(_power_moves, _use_power, _power_timing, _power_obstacle)
_STEP = _takes_turn(_steps, _step)
_LEAVE = Move(STAY_AWAY, "Leave for good", detail="you are not beaten")

KINDS = {
    ATTACK: _ATTACK,
    CALLED_SHOT: _ATTACK,
    **{power.key: _POWER for ability in CATALOGUE.values() for power in ability.powers},
    CLOSE_IN: _STEP,
    BACK_OFF: _STEP,
    COME_BACK: _takes_turn(_when_away(Move(COME_BACK, "Come back", detail="takes the turn")), _come_back),
    PASS: _takes_turn(_passes, _pass),
    STAY_AWAY: _takes_turn(_when_away(_LEAVE), _stay_away, refusal=_why_held),
    FEAT: _takes_turn(_feats, _try_feat, lambda fight, me, action: feats.why_unable(me, _feat(action))),
}
