"""Attacks as the menu offers them: one move for each weapon, and one for each maneuver."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from typing import Any

from herotable.engine.asking import Ask
from herotable.engine.game.moves import Action, Input, Move, Number, Pick, Toggle
from herotable.engine.working import FighterId
from herotable.rulebooks.hero.character.characteristics import MOVEMENT
from herotable.rulebooks.hero.character.entries import Attack
from herotable.rulebooks.hero.character.maneuvers import ADVANTAGE, AIM_POWER, STANDARD, Maneuver, maneuver_of
from herotable.rulebooks.hero.character.sheet import Sheet
from herotable.rulebooks.hero.character.totals import Totals
from herotable.rulebooks.hero.combat import attack, limitations
from herotable.rulebooks.hero.combat.attack_profile import (
    BARE,
    AttackProfile,
    can_push,
    has_range_modifier,
    profile_of,
)
from herotable.rulebooks.hero.combat.defending import cannot_move
from herotable.rulebooks.hero.damage.harm import OVERRULE
from herotable.rulebooks.hero.damage.locations import AIMS, ANYWHERE
from herotable.rulebooks.hero.fight import phases
from herotable.rulebooks.hero.fight.hooks import extended
from herotable.rulebooks.hero.fight.state import Declaration, Fight, Fighter, Kind
from herotable.rulebooks.hero.ground import senses
from herotable.rulebooks.hero.moves.attack_details import damage_words, describe
from herotable.rulebooks.hero.moves.common import MANEUVERS, takes_half
from herotable.rulebooks.hero.options import HeroRules
from herotable.rulebooks.hero.powers import POWERS

IN_VIEW = 3
"""How many weapons, and how many martial maneuvers, are common moves. The rest fold away."""
MOST_IN_VIEW = 7
"""Of a fighter's own weapons and powers, if it has that many."""
MORE = "More attacks"
MOST_ATTACKS = 10
WORKED_OUT = 12
"""How many weapons a maneuver shows its dice with. Any others are listed by name."""
EXTRA = "extra_"
"""With its number, names the tick box of a talent that adds damage."""

OCV = Number("ocv", "OCV modifier", low=-30, high=30, remembered=True)
DC = Number("dc", "Extra damage classes", low=-200, high=50, help="Below 0 to hold back.")
PUSH = Number("push", "Push, in points", low=0, high=10, help="Each costs 1 END more. 5 make a damage class.")
SURPRISE = Toggle("surprise", "The target is surprised", help="Half DCV, and no abort or Block.")
AIM = Pick(
    "aim",
    "Aim",
    ANYWHERE,
    {key: f"{aim.label} ({aim.ocv} OCV)" if aim.ocv else aim.label for key, aim in AIMS.items()},
    remembered=True,
)
PULL = Toggle(
    "pull", "Pull the punch", help="Half BODY, for −1 OCV for each 5 damage classes.", remembered=True
)
BRACE = Toggle("brace", "Brace", help="+2 against range, at half DCV.", remembered=True)
SPREAD = Number("spread", "Spread", low=0, high=30, help="Each damage class given up is +1 OCV.")
OBSTACLE = Toggle("obstacle", "A wall behind the target", help="Knockback into it does twice the dice.")
ATTACKS = Number(
    "attacks", "Attacks in all", 2, 2, MOST_ATTACKS, folded=False, help="Targets take them in turn."
)
SPARE = Toggle("spare", "Leave anyone who falls alone", folded=False, remembered=True)
BOOST = Number("boost", "Extra charges", low=0, high=4, help="Each adds a damage class, and may burn it out.")

_FIELDS = frozenset(Declaration._fields)


def declaration_of(action: Action) -> Declaration:
    return _declaration(action.move, action.using, len(action.targets), *action.inputs.items())


@lru_cache(maxsize=4096)
def _declaration(move: str, using: str, targets: int, *given: tuple[str, Any]) -> Declaration:
    inputs = dict(given)
    if move == ADVANTAGE:
        move, using, inputs[ADVANTAGE] = "attack", inputs.pop("weapon", ""), using
    if inputs and (boxes := [name for name in inputs if name.startswith(EXTRA)]):
        ticked = tuple(int(name.removeprefix(EXTRA)) for name in boxes if inputs[name])
        inputs = {name: value for name, value in inputs.items() if name not in boxes} | {"extras": ticked}
    if inputs and (own := inputs.keys() - _FIELDS):
        options = tuple((name, inputs[name]) for name in sorted(own))
        inputs = {name: value for name, value in inputs.items() if name not in own} | {"options": options}
    if move in (AIM_POWER, "attack"):
        return Declaration(move, "", using, **inputs)
    declared = Declaration("haymaker" if move == LANDING else move, using, **inputs)
    return declared._replace(attacks=max(declared.attacks, targets)) if declared.attacks > 1 else declared


def strongest_first(fighter: Fighter, rules: HeroRules) -> list[str]:
    """The names of a fighter's weapons, with "" for bare STR."""
    return _strongest_first(fighter.totals, rules)


@lru_cache(maxsize=256)
def _strongest_first(totals: Totals, rules: HeroRules) -> list[str]:
    fighter, sheet = Fighter.standing_in("", totals), totals.sheet

    def force(name: str) -> int:
        profile = profile_of(fighter, Declaration(weapon=name), rules)
        points = profile.blow.dice.points(killing=profile.blow.killing)
        if profile.weapon.power:
            return 2 * profile.weapon.points - 1
        return {"normal": 2, "killing": 2, "mental blast": 4}.get(profile.weapon.effect, 2) * points

    return sorted([*sheet.attacks_by_name, ""], key=force, reverse=True)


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


def _strikes(fight: Fight, fighter: Fighter) -> Iterator[Move]:
    sheet, others = fighter.sheet, fight.others(fighter)
    in_view = max(IN_VIEW, min(MOST_IN_VIEW, len(sheet.attacks_by_name)))
    conditional = any(
        d.only_against or d.not_against for f in fight.fighters for d in f.sheet.uncertain_defenses
    )
    for place, name in enumerate(strongest_first(fighter, fight.rules)):
        profile = profile_of(fighter, Declaration(weapon=name), fight.rules)
        weapon, targets = profile.weapon, others
        if weapon.power and weapon.power.helpful:
            friends = sorted(map(fight.fighter, (fighter.id, *others)), key=lambda f: f.side != fighter.side)
            targets = (
                (fighter.id,) if getattr(weapon.power, "self_only", False) else tuple(f.id for f in friends)
            )
        if targets:
            inputs = (
                *_inputs(profile.maneuver, [weapon], sheet, fight.rules),
                *_own_inputs(fight, fighter, profile),
            )
            yield Move(
                "attack",
                profile.label,
                name,
                describe(profile, fighter, fight.rules),
                ""
                if place < in_view and (name or not (martial_attacks(sheet) or place >= IN_VIEW))
                else MORE,
                targets,
                len(targets) if weapon.area else 1,
                (*inputs, OVERRULE) if conditional and not weapon.power else inputs,
            )


def _extended_inputs(fight: Fight, fighter: Fighter, profile: AttackProfile) -> list[Input[Any]]:
    return [blank for extension in extended("inputs") for blank in extension.inputs(fight, fighter, profile)]


def _own_inputs(fight: Fight, fighter: Fighter, profile: AttackProfile) -> Iterator[Input[Any]]:
    weapon = profile.weapon
    yield from _extended_inputs(fight, fighter, profile)
    if weapon.classes > 1 and not weapon.limited.full_power:
        unit = "Damage classes" if weapon.killing else "Dice"
        yield Number(
            "dice", f"{unit} used", 0, 0, weapon.classes, help="Fewer cost less END. 0 is all of them."
        )
    if weapon.limited.boostable:
        yield BOOST


def _martial(fight: Fight, fighter: Fighter) -> Iterator[Move]:
    for place, name in enumerate(martial_attacks(fighter.sheet)):
        for move in _offer_maneuver("martial", fight, fighter, name):
            yield move._replace(group="" if place < IN_VIEW else MORE)


def _offer_maneuver(move: str, fight: Fight, fighter: Fighter, martial: str = "") -> Iterator[Move]:
    sheet, rules, targets = fighter.sheet, fight.rules, fight.others(fighter)
    if not targets or (move == "trip" and not rules.trip):
        return
    how = maneuver_of(sheet, move, martial)
    names = weapons_for(how, sheet, strongest_first(fighter, rules))
    if martial:
        names.sort(key=bool)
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
        inputs.insert(0, Pick("weapon", "With", names[0], choices, folded=bool(martial)))
    if how.metres_per_dc:
        inputs.append(Number("velocity", f"Velocity, in {rules.distance}", velocity, 0, 99_999, folded=False))
    inputs += _inputs(how, [sheet.attacks_by_name.get(name, BARE) for name in names], sheet, rules)
    inputs += _extended_inputs(fight, fighter, profiles[0])
    most = min(len(targets), MOST_ATTACKS) if move == "multiple" else 1
    yield Move(
        move,
        how.name,
        martial,
        describe(profiles[0], fighter, rules),
        "" if move in ("grab", "haymaker") else MANEUVERS,
        targets,
        most,
        tuple(inputs),
    )


def range_inputs(rules: HeroRules) -> tuple[Input[Any], ...]:
    return Number("range", f"Range, in {rules.distance}", low=0, high=999_999, per_target=True), BRACE


def _inputs(how: Maneuver, weapons: list[Attack], sheet: Sheet, rules: HeroRules) -> Iterator[Input[Any]]:
    """The modifiers that can matter with any of these weapons."""
    physical = [weapon for weapon in weapons if how.damages and not (weapon.mental or weapon.power)]
    yield from dict.fromkeys(blank for weapon in weapons if weapon.power for blank in weapon.power.inputs)
    yield from dict.fromkeys(blank for weapon in weapons for blank in POWERS[weapon.effect].inputs)
    if any(has_range_modifier(weapon, how) for weapon in weapons):
        yield from range_inputs(rules)
    if (shots := max(weapon.autofire for weapon in weapons)) > 1:
        yield Number("shots", "Shots", shots, 1, shots, remembered=True)
    if rules.hit_locations and any(not weapon.area for weapon in physical):
        yield AIM
    yield OCV
    if how.damages:
        yield DC
        for number, talent in sheet.extra_damage.items():
            yield Toggle(f"{EXTRA}{number}", f"{talent.name} (+{talent.extra_dc} DC)", help=talent.note)
    if how.effect != "other" and any(can_push(weapon, how) for weapon in weapons):
        yield PUSH
    if physical:
        yield from [SPREAD] * all(weapon.ranged for weapon in physical)
        yield PULL
        yield from [OBSTACLE] * rules.knockback
    yield SURPRISE


def detail(fight: Fight, fighter: Fighter, action: Action) -> str:
    return describe(profile_of(fighter, declaration_of(action), fight.rules), fighter, fight.rules)


def _limited(fighter: Fighter, profile: AttackProfile) -> str | None:
    weapon, name = profile.weapon, profile.declared.weapon
    if profile.reserve and profile.reserve.left(fighter) < weapon.end_cost * profile.shots:
        return f"{profile.reserve.name} has too little END."
    if name in fighter.sheet.linked.get(weapon.limited.linked_to, ()):
        return f"It works only with {weapon.limited.linked_to}."
    return limitations.unavailable(fighter, weapon) or limitations.no_room(fighter, name, weapon)


def unusable(fighter: Fighter, profile: AttackProfile) -> str | None:
    if profile.declared.weapon in fighter.dropped:
        return "You have dropped it."
    if profile.supply and profile.supply.left(fighter) <= profile.declared.boost:
        return "It has too few charges left." if profile.supply.left(fighter) else "It has no charges left."
    if (profile.weapon.limits or profile.weapon.framework or fighter.effects) and (
        reason := _limited(fighter, profile)
    ):
        return reason
    if profile.maneuver.full_phase and fighter.halves == 1:
        return phases.HALF_GONE
    return cannot_move(fighter) if profile.maneuver.recoil else None


def obstacle(fight: Fight, fighter: Fighter, action: Action) -> str | None:
    profile = profile_of(fighter, declaration_of(action), fight.rules)
    if profile.weapon.mental and not all(senses.perceives(fighter, fight.fighter(t)) for t in action.targets):
        return phases.unfit(fighter) or "A mental attack needs a target that you can perceive."
    return phases.unfit(fighter) or unusable(fighter, profile)


def _no_time(fight: Fight, fighter: Fighter, action: Action) -> str | None:
    """A helpful power can also be used between fights."""
    weapon = fighter.sheet.attacks_by_name.get(action.using) if fighter.sheet.powers else None
    helps = weapon and weapon.power and weapon.power.helpful
    return (phases.no_moment if helps else phases.no_time)(fight, fighter)


def declare(fight: Fight, fighter: Fighter, action: Action, ask: Ask) -> Fight:
    return attack.declare(fight, fighter, declaration_of(action), action.targets, ask)


def _land_haymaker(fight: Fight, fighter: Fighter, action: Action, ask: Ask) -> Fight:
    profile = profile_of(fighter, declaration_of(action), fight.rules)
    return attack.resolve(fight, fighter, profile, action.targets, ask)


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


def _attack_kind(move: str, offer: Callable[[Fight, Fighter], Iterable[Move]]) -> Kind:
    quick = partial(_candidates, move) if move in ("attack", "martial", "haymaker") else None
    return Kind(offer, declare, _no_time, obstacle, quick)


LANDING = "haymaker_landing"
"""A Haymaker with no wait. No menu offers it: it is what a Haymaker's odds are the odds of."""

KINDS = {LANDING: Kind(lambda fight, fighter: (), _land_haymaker, takes_half, obstacle)}
KINDS |= {"martial": _attack_kind("martial", _martial), "attack": _attack_kind("attack", _strikes)} | {
    move: _attack_kind(move, partial(_offer_maneuver, move))
    for move, how in STANDARD.items()
    if move not in ("attack", AIM_POWER) and how.effect not in ("dodge", "block", "escape")
}
