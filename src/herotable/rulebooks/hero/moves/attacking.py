"""Attacks as the menu offers them: one move for each weapon, and one for each maneuver."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from typing import Any

from herotable.engine.asking import Ask
from herotable.engine.game.moves import Action, Input, Move, Number, Pick
from herotable.engine.working import FighterId
from herotable.rulebooks.hero.character.characteristics import MOVEMENT
from herotable.rulebooks.hero.character.entries import Attack
from herotable.rulebooks.hero.character.maneuvers import AIM_POWER, STANDARD, Maneuver, maneuver_of
from herotable.rulebooks.hero.character.sheet import Sheet
from herotable.rulebooks.hero.combat import attack
from herotable.rulebooks.hero.combat.aiming import aim
from herotable.rulebooks.hero.combat.attack_profile import AttackProfile, profile_of
from herotable.rulebooks.hero.combat.covering import covers
from herotable.rulebooks.hero.combat.limitations import cannot_use
from herotable.rulebooks.hero.combat.on_hit import on_hit
from herotable.rulebooks.hero.dice.notation import CLASS_POINTS
from herotable.rulebooks.hero.fight import phases
from herotable.rulebooks.hero.fight.hit import BARE
from herotable.rulebooks.hero.fight.hooks import lacks
from herotable.rulebooks.hero.fight.state import Declaration, Fight, Fighter, Kind
from herotable.rulebooks.hero.ground.memo import per_fight
from herotable.rulebooks.hero.ground.senses import perceives
from herotable.rulebooks.hero.moves.attack_details import damage_words, describe
from herotable.rulebooks.hero.moves.attack_inputs import (
    ATTACKS,
    END_AT,
    LANDING,
    MOST_ATTACKS,
    SPARE,
    Setting,
    declaration_of,
    modifiers,
    placed,
    strength_inputs,
)
from herotable.rulebooks.hero.moves.common import MANEUVERS, MORE, unworn
from herotable.rulebooks.hero.options import HeroRules

IN_VIEW = 3
"""How many weapons, and how many martial maneuvers, are common moves. The rest fold away."""
MOST_IN_VIEW = 7
"""Of a fighter's own weapons and powers, if it has that many."""
COMMON = ("grab", "haymaker", "multiple")
"""The standard maneuvers that are not folded away."""
WORKED_OUT = 12
"""How many weapons a maneuver shows its dice with. Any others are listed by name."""


class AttackKind(Kind):
    """A kind of move that goes down the attack path, and so has reach or range."""

    __slots__ = ()


def strongest_first(fighter: Fighter, rules: HeroRules) -> list[str]:
    """The names of a fighter's weapons, with "" for bare STR."""

    def force(name: str) -> int:
        profile = profile_of(fighter, Declaration(weapon=name), rules)
        if profile.weapon.power:
            return 2 * profile.weapon.points - 1
        return (
            2
            * profile.blow.dice.points(killing=profile.blow.killing)
            * profile.weapon.class_points
            // CLASS_POINTS
        )

    return sorted([*fighter.sheet.attacks_by_name, ""], key=force, reverse=True)


def weapons_for(how: Maneuver, sheet: Sheet, names: list[str]) -> list[str]:
    """Those of `names` that a maneuver can be made with. If none, it is made bare-handed."""
    return [name for name in names if _suits(how, sheet.attacks_by_name.get(name, BARE))] or [""]


def _suits(how: Maneuver, weapon: Attack) -> bool:
    if weapon.power and (weapon.power.helpful or not how.full_phase):
        return False
    if how.effect not in ("strike", "killing") or (weapon.area and not how.delayed):
        return False
    return how.ranged is None or (how.ranged == weapon.ranged and not weapon.mental)


def top_speed(fighter: Fighter, rules: HeroRules) -> int:
    return max(fighter.values[name] for name in MOVEMENT) // rules.metres_per_unit


def martial_attacks(sheet: Sheet) -> list[str]:
    return [
        name for name, m in sheet.maneuvers_by_name.items() if m.effect not in ("dodge", "block", "escape")
    ]


@per_fight
def _facing(fight: Fight, fighter: Fighter) -> tuple[Fighter, Setting, tuple[FighterId, ...]]:
    """What each of a fighter's attacks is worked out from, and whom it can be aimed at."""
    return unworn(fighter), Setting.of(fight), fight.others(fighter)


def _strikes(fight: Fight, fighter: Fighter) -> Iterator[Move]:
    me, setting, others = _facing(fight, fighter)
    for move, profile in _worked_out_strikes(me, setting):
        targets = others
        if on_hit(profile.weapon).only_on_owner:
            targets = (fighter.id,)
        elif profile.hit.helps:
            targets = tuple(
                sorted((fighter.id, *others), key=lambda who: fight.fighter(who).side != fighter.side)
            )
        if targets:
            yield placed(fight, move._replace(targets=targets), profile.weapon)


@lru_cache(maxsize=512)
def _worked_out_strikes(fighter: Fighter, setting: Setting) -> list[tuple[Move, AttackProfile]]:
    sheet, rules, strikes = fighter.sheet, setting.rules, []
    in_view = max(IN_VIEW, min(MOST_IN_VIEW, len(sheet.attacks_by_name)))
    for place, name in enumerate(strongest_first(fighter, rules)):
        profile = profile_of(fighter, Declaration(weapon=name), rules)
        inputs = (*modifiers(setting, sheet, profile.maneuver, [profile.weapon]), *strength_inputs(profile))
        common = place < in_view and (name or not (martial_attacks(sheet) or place >= IN_VIEW))
        detail, group = describe(profile, fighter, rules), "" if common else MORE
        strikes.append((Move("attack", profile.label, name, detail, group, inputs=inputs), profile))
    return strikes


def _martial(fight: Fight, fighter: Fighter) -> Iterator[Move]:
    for place, name in enumerate(martial_attacks(fighter.sheet)):
        for move in _offer_maneuver("martial", fight, fighter, name):
            yield move._replace(group="" if place < IN_VIEW else MORE)


def _group_of(maneuver: str) -> str:
    return "" if maneuver in COMMON else MANEUVERS


def _offer_maneuver(move: str, fight: Fight, fighter: Fighter, martial: str = "") -> Iterator[Move]:
    me, setting, targets = _facing(fight, fighter)
    if targets and (move != "trip" or fight.rules.trip):
        most = min(len(targets), MOST_ATTACKS) if move == "multiple" else 1
        yield _worked_out_maneuver(move, martial, me, setting)._replace(targets=targets, most=most)


@lru_cache(maxsize=8)
def _default_first(fighter: Fighter, rules: HeroRules, martial: bool) -> list[str]:
    """The default weapon is bare hands for a martial maneuver, and otherwise one that can be used."""

    def is_unusable(name: str) -> bool:
        return bool(unusable(fighter, profile_of(fighter, Declaration(weapon=name), rules)))

    return sorted(strongest_first(fighter, rules), key=bool if martial else is_unusable)


@lru_cache(maxsize=2048)
def _worked_out_maneuver(move: str, martial: str, fighter: Fighter, setting: Setting) -> Move:
    sheet, rules = fighter.sheet, setting.rules
    how = maneuver_of(sheet, move, martial)
    names = weapons_for(how, sheet, _default_first(fighter, rules, bool(martial)))
    inputs: list[Input[Any]] = [ATTACKS, SPARE] * (move == "multiple")
    velocity = top_speed(fighter, rules) if how.metres_per_dc else 0
    profiles = [
        profile_of(fighter, Declaration(move, martial, name, velocity=velocity), rules)
        for name in names[:WORKED_OUT]
    ]
    if names != [""]:
        choices = {
            p.declared.weapon: f"{p.declared.weapon or 'Bare STR'} ({damage_words(p)})" for p in profiles
        }
        choices |= {name: name or "Bare STR" for name in names[WORKED_OUT:]}
        inputs.insert(0, Pick("weapon", "With", names[0], choices, folded=bool(martial), enabling=True))
    if how.metres_per_dc and not setting.on_a_map:
        inputs.append(Number("velocity", f"Velocity, in {rules.distance}", velocity, 0, 99_999, folded=False))
    inputs += modifiers(setting, sheet, how, [sheet.attacks_by_name.get(name, BARE) for name in names])
    inputs += [END_AT] * (move in ("move_by", "grab_by") and setting.on_a_map)
    detail = describe(profiles[0], fighter, rules)
    return Move(move, how.name, martial, detail, _group_of(move), inputs=tuple(inputs))


def detail(fight: Fight, fighter: Fighter, action: Action) -> str:
    declared = aim(fight, fighter, declaration_of(action), action.targets).declared
    return describe(profile_of(fighter, declared, fight.rules), fighter, fight.rules)


def unusable(me: Fighter, profile: AttackProfile) -> str | None:
    """Why an attack cannot be made at anyone."""
    hit = profile.hit
    if name := hit.declared.weapon:
        if name in me.dropped:
            return "You have dropped it."
        for main, riders in me.sheet.linked.items():
            if name in riders:
                return f"It works only with {main}."
        if reason := cannot_use(me, hit.weapon, charges=1 + hit.declared.boost, shots=profile.shots):
            return reason
    if hit.maneuver.full_phase and me.halves == 1:
        return phases.HALF_GONE
    return lacks(me, *hit.maneuver.needs)


def barred(fight: Fight, me: Fighter, profile: AttackProfile, targets: Sequence[FighterId]) -> str | None:
    """Why an attack cannot be made on some targets, wherever they are."""
    if reason := phases.unfit(me) or unusable(me, profile):
        return reason
    weapon = profile.hit.weapon
    if weapon.mental and not all(perceives(fight, me, fight.fighter(who)) for who in targets):
        return "A mental attack needs a target that you can perceive."
    if (reason := lacks(me, "substance")) and not (weapon.affects_physical or targets == (me.id,)):
        return reason
    for hooks in me.hooks:
        for who in targets:
            if reason := hooks.forbids(fight, me, profile.hit, fight.fighter(who)):
                return reason
    return None


def obstacle(fight: Fight, me: Fighter, action: Action) -> str | None:
    profile = profile_of(me, declaration_of(action), fight.rules)
    return (
        barred(fight, me, profile, action.targets) or aim(fight, me, profile.declared, action.targets).refusal
    )


def _no_time(fight: Fight, fighter: Fighter, action: Action) -> str | None:
    """A helpful power can also be used between fights."""
    weapon = fighter.sheet.attacks_by_name.get(action.using)
    helps = weapon and weapon.power and weapon.power.helpful
    return (phases.no_moment if helps else phases.no_time)(fight, fighter)


def declare(fight: Fight, fighter: Fighter, action: Action, ask: Ask) -> Fight:
    return attack.declare(
        fight, fighter, declaration_of(action), action.targets, ask, at_once=action.move == LANDING
    )


def attacks_on(fighter: Fighter, foe: FighterId) -> Iterator[Action]:
    """Every Strike, martial maneuver and Haymaker that needs no velocity, with no labels."""
    sheet = fighter.sheet
    yield from (Action(fighter.id, "attack", name, (foe,)) for name in (*sheet.attacks_by_name, ""))
    maneuvers = [("martial", name) for name in martial_attacks(sheet)]
    for move, martial in (*maneuvers, ("haymaker", "")):
        how = maneuver_of(sheet, move, martial)
        weapons = weapons_for(how, sheet, [*sheet.attacks_by_name, ""])[:WORKED_OUT]
        for weapon in weapons if not how.metres_per_dc else ():
            yield Action(fighter.id, move, martial, (foe,), {"weapon": weapon} if weapons != [""] else {})


def _candidates(move: str, fight: Fight, fighter: Fighter) -> Iterator[Action]:
    foes = (other.id for other in fight.fighters if other.side != fighter.side and other.standing)
    return (action for foe in foes for action in attacks_on(fighter, foe) if action.move == move)


def _kind(move: str, offer: Callable[[Fight, Fighter], Iterable[Move]], group: str = "") -> Kind:
    quick = partial(_candidates, move) if move in ("attack", "martial", "haymaker") else None
    return AttackKind(offer, declare, _no_time, obstacle, quick, group)


def _offer_fire(fight: Fight, fighter: Fighter) -> Iterator[Move]:
    if found := covers(fight, fighter):
        yield Move(
            "fire", "Fire", "", "At the one you have Covered · no roll, and no time", "", (found[0].id,)
        )


def _fire(fight: Fight, fighter: Fighter, action: Action, ask: Ask) -> Fight:
    found = covers(fight, fighter)
    assert found, "offered only while there is one"
    target, cover = found
    return cover.fire(fight, target, ask)


KINDS = {
    "fire": Kind(_offer_fire, _fire),
    LANDING: _kind(LANDING, lambda fight, fighter: ()),
    "martial": _kind("martial", _martial),
    "attack": _kind("attack", _strikes),
} | {
    move: _kind(move, partial(_offer_maneuver, move), _group_of(move))
    for move, how in STANDARD.items()
    if move not in ("attack", AIM_POWER) and how.effect not in ("dodge", "block", "escape")
}
