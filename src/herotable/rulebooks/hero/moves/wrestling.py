"""Shoves, Throws and Chokes, what can be done to someone who is held or helpless, and Breakfall."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from herotable.engine.asking import Ask
from herotable.engine.game.moves import Action, Input, Move
from herotable.rulebooks.hero.character.maneuvers import WRESTLING, effect_of, line
from herotable.rulebooks.hero.combat import focus, grabs
from herotable.rulebooks.hero.combat.attack_profile import profile_of, strength_end
from herotable.rulebooks.hero.combat.grabs import CHOKE, NECK_GUARDED, grip_dice
from herotable.rulebooks.hero.dice.notation import strength_dice
from herotable.rulebooks.hero.fight import health, phases
from herotable.rulebooks.hero.fight.grips import grip_on
from herotable.rulebooks.hero.fight.state import FULL_PHASE, Declaration, Fight, Fighter, Kind
from herotable.rulebooks.hero.moves import attacking
from herotable.rulebooks.hero.moves.attack_inputs import OCV, PUSH, SURPRISE, Setting, range_inputs
from herotable.rulebooks.hero.moves.attacking import AttackKind
from herotable.rulebooks.hero.moves.common import (
    MANEUVERS,
    OTHER,
    needs,
    takes_a_moment,
    takes_a_while,
    takes_half,
)
from herotable.rulebooks.hero.resolution.values import succeeds, trained

_AFTERWARDS = {"squeeze": "", "hurl": "the target falls, and is let go", "slam": "the target falls"}


def _offer_maneuver(move: str, fight: Fight, fighter: Fighter) -> Iterator[Move]:
    rules, targets = fight.rules, fight.others(fighter)
    if not (targets and rules.trip):
        return
    how, profile = WRESTLING[move], profile_of(fighter, Declaration(move), rules)
    does = {
        "shove": f"pushes the target {rules.written(grabs.shove_metres(profile.strength))}",
        "throw": f"{strength_dice(profile.strength).written} · the target falls",
        "choke": f"holds the target · {CHOKE.written} NND each Phase",
    }
    inputs: tuple[Input[Any], ...] = (OCV, PUSH, SURPRISE)
    detail = line(does[move], effect_of(how), rules.track_end and f"{profile.end(1)} END")
    yield Move(
        move, how.name, "", detail, MANEUVERS, targets, 1, inputs + (NECK_GUARDED,) * (move == "choke")
    )


def _end_for(fight: Fight, holder: Fighter, victim: Fighter) -> int:
    """Telekinesis has been paid for as the Phase began."""
    return 0 if grip_on(holder, victim.id).name else strength_end(holder.values["STR"], fight.rules)


def _offer_follow_up(move: str, fight: Fight, fighter: Fighter) -> Iterator[Move]:
    if (held := fight.held_by(fighter)) and (label := grabs.follow_ups(fight).get(move)):
        end = fight.rules.track_end and _end_for(fight, fighter, held[0])
        detail = line(
            grip_dice(fighter, held[0].id).written, "no roll", _AFTERWARDS[move], end and f"{end} END"
        )
        yield Move(move, f"{label} the one held", "", detail, targets=tuple(victim.id for victim in held))


def _offer_throttle(fight: Fight, fighter: Fighter) -> Iterator[Move]:
    if choked := tuple(v.id for v in fight.held_by(fighter) if grip_on(fighter, v.id).choking):
        yield Move("throttle", "Keep choking", "", f"{CHOKE.written} NND · no roll", targets=choked)


def _follow_up(fight: Fight, fighter: Fighter, action: Action, ask: Ask) -> Fight:
    victim = fight.fighter(action.targets[0])
    ask.mark(action.move.title(), fighter.id)
    ask.mark("hit", fighter.id)
    fighter = phases.spend(fight, fighter, FULL_PHASE)
    if action.move == "throttle":
        fight = grabs.throttle(fight.put(fighter), fighter, victim, ask)
    else:
        fight = grabs.follow_up(fight.put(fighter), fighter, victim, action.move, ask)
    return health.pay(fight, fight.fighter(fighter.id), _end_for(fight, fighter, victim), ask)


def _offer_throw_at(fight: Fight, fighter: Fighter) -> Iterator[Move]:
    held = fight.held_by(fighter)
    if held and (targets := tuple(other for other in fight.others(fighter) if other != held[0].id)):
        detail = f"{grip_dice(fighter, held[0].id).written} to both · needs a hit"
        inputs = (*range_inputs(Setting.of(fight)), OCV, SURPRISE)
        yield Move("throw_at", "Throw the one held at someone", "", detail, MANEUVERS, targets, 1, inputs)


def _throw_at(fight: Fight, fighter: Fighter, action: Action, ask: Ask) -> Fight:
    """After a miss, the one thrown still has to land."""
    victim = fight.held_by(fighter)[0].id
    fight = attacking.declare(fight, fighter, action, ask)
    if fight.fighter(victim).grabbed_by != fighter.id:
        return fight
    return grabs.follow_up(fight, fight.fighter(fighter.id), fight.fighter(victim), "hurl", ask)


def _offer_breakfall(fight: Fight, fighter: Fighter) -> Iterator[Move]:
    if fighter.prone and trained(fighter, "Breakfall"):
        yield Move("breakfall", "Spring up", detail="Breakfall: no time, or a half Phase if the roll fails")


def _breakfall(fight: Fight, fighter: Fighter, action: Action, ask: Ask) -> Fight:
    skill = trained(fighter, "Breakfall")
    assert skill
    if not succeeds(fight, skill, ask):
        ask.announce("{0} gets up slowly.", fighter.id)
        return fight.put(phases.spend(fight, fighter, 1)._replace(prone=False))
    ask.announce("{0} springs up.", fighter.id)
    return fight.put(fighter._replace(prone=False))


def _offer_strip(fight: Fight, me: Fighter) -> Iterator[Move]:
    if helpless := tuple(other for other in fight.others(me) if focus.is_helpless(fight.fighter(other))):
        yield Move(
            "strip", "Strip of every Focus", "", "A full Phase · worn ones take a Turn", OTHER, helpless
        )


def _strip(fight: Fight, me: Fighter, action: Action, ask: Ask) -> Fight:
    ask.announce("{0} takes what {1} is carrying.", me.id, action.targets[0])
    return focus.strip(fight.put(phases.spend(fight, me, FULL_PHASE)), fight.fighter(action.targets[0]), ask)


KINDS = {
    "strip": Kind(_offer_strip, _strip, takes_a_while, needs("limbs", "substance", reach=True), group=OTHER),
    "breakfall": Kind(_offer_breakfall, _breakfall, takes_a_moment),
    "throttle": Kind(_offer_throttle, _follow_up, takes_half),
    **{move: Kind(partial(_offer_follow_up, move), _follow_up, takes_half) for move in _AFTERWARDS},
    "throw_at": AttackKind(_offer_throw_at, _throw_at, takes_half, attacking.obstacle, group=MANEUVERS),
    **{
        move: AttackKind(
            partial(_offer_maneuver, move), attacking.declare, takes_half, attacking.obstacle, group=MANEUVERS
        )
        for move in ("shove", "throw", "choke")
    },
}
