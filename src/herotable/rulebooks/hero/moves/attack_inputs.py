"""The blanks of an attack's move, and the declaration that they make."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from herotable.engine.game.moves import Action, Input, Move, Number, Pick, Place, Toggle, Value
from herotable.rulebooks.hero.character.entries import Attack
from herotable.rulebooks.hero.character.maneuvers import AIM_POWER, MANEUVERS_BY_MOVE, WITH_A_THING, Maneuver
from herotable.rulebooks.hero.character.sheet import Sheet
from herotable.rulebooks.hero.combat.area import FROM_CENTRE
from herotable.rulebooks.hero.combat.attack_profile import (
    AT_FOCUS,
    ONE_HAND,
    AttackProfile,
    can_push,
    has_range_modifier,
)
from herotable.rulebooks.hero.combat.lingering import PHASES
from herotable.rulebooks.hero.combat.on_hit import DAMAGE, on_hit
from herotable.rulebooks.hero.combat.teamwork import COORDINATE
from herotable.rulebooks.hero.damage.protecting import OVERRULE
from herotable.rulebooks.hero.dice.locations import AIMS, ANYWHERE
from herotable.rulebooks.hero.dice.notation import CLASS_POINTS
from herotable.rulebooks.hero.fight.state import Declaration, Fight
from herotable.rulebooks.hero.options import HeroRules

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
MOST_ATTACKS = 10
ATTACKS = Number(
    "attacks", "Attacks in all", 2, 2, MOST_ATTACKS, folded=False, help="Targets take them in turn."
)
SPARE = Toggle("spare", "Leave anyone who falls alone", folded=False, remembered=True)
BOOST = Number("boost", "Extra charges", low=0, high=4, help="Each adds a damage class, and may burn it out.")
AIM_AT = Place(label="Aim at a place", help="Leave it blank to aim at the target.")
END_AT = Place(label="End at", with_target=True, help="Leave it blank to carry straight on.")
WITH = "with:"
"""It comes before a weapon's name in a move's `using`."""
LANDING = "haymaker_landing"
"""A Haymaker with no wait. No menu offers it: it is what a Haymaker's odds are the odds of."""

_FIELDS = frozenset(Declaration._fields)


def declaration_of(action: Action) -> Declaration:
    return _declaration(action.move, action.using, len(action.targets), *action.inputs.items())


@lru_cache(maxsize=1024)
def _declaration(move: str, using: str, targets: int, *given: tuple[str, Value]) -> Declaration:
    """A move that is no maneuver is a plain attack. What it is `using` becomes an option, under its name."""
    inputs = dict(given)
    if move not in MANEUVERS_BY_MOVE and move not in ("martial", LANDING):
        inputs[move] = using
        move, using = "attack", str(inputs.pop("weapon", using.removeprefix(WITH)))
    ticked = tuple(
        int(name.removeprefix(EXTRA)) for name in inputs if name.startswith(EXTRA) and inputs[name]
    )
    options = tuple(
        sorted(item for item in inputs.items() if item[0] not in _FIELDS and not item[0].startswith(EXTRA))
    )
    fields: dict[str, Any] = {name: value for name, value in inputs.items() if name in _FIELDS}
    if move in WITH_A_THING:
        fields["thing"], using = using, ""
    if move in (AIM_POWER, "attack"):
        return Declaration(move, "", using, extras=ticked, options=options, **fields)
    declared = Declaration(
        "haymaker" if move == LANDING else move, using, extras=ticked, options=options, **fields
    )
    return declared._replace(attacks=max(declared.attacks, targets)) if declared.attacks > 1 else declared


class Setting(NamedTuple):
    """All that an attack's blanks depend on, besides the attacker."""

    rules: HeroRules
    on_a_map: bool
    conditional_defenses: bool

    @classmethod
    def of(cls, fight: Fight) -> "Setting":
        conditional = any(fighter.sheet.has_conditional_defense for fighter in fight.fighters)
        return cls(fight.rules, bool(fight.battlefield), conditional)


def range_inputs(setting: Setting) -> tuple[Input[Any], ...]:
    """A map measures the range, so that nobody types it."""
    typed = Number("range", f"Range, in {setting.rules.distance}", low=0, high=999_999, per_target=True)
    return (BRACE,) if setting.on_a_map else (typed, BRACE)


def placed(fight: Fight, move: Move, weapon: Attack) -> Move:
    """A move with the blanks that say where its area is."""
    if fight.battlefield and (weapon.area or on_hit(weapon).at_a_place):
        return move._replace(inputs=(*move.inputs, AIM_AT), most=1)
    return move._replace(inputs=(*move.inputs, FROM_CENTRE), most=len(move.targets)) if weapon.area else move


def strength_inputs(profile: AttackProfile) -> Iterator[Input[Any]]:
    """Using less of an attack, or more."""
    weapon = profile.weapon
    most = weapon.classes if profile.declared.weapon else profile.strength // CLASS_POINTS
    if most > 1 and not weapon.limited.full_power:
        label = "Damage classes used" if weapon.killing else "Dice used"
        yield Number("dice", label, 0, 0, most, help="Fewer cost less END. 0 is all of them.", enabling=True)
    if weapon.limited.boostable:
        yield BOOST


def modifiers(setting: Setting, sheet: Sheet, how: Maneuver, weapons: list[Attack]) -> Iterator[Input[Any]]:
    """Those that can matter with any of these weapons."""
    rules, on_a_map, _ = setting
    damaging = [weapon for weapon in weapons if how.damages and on_hit(weapon) is DAMAGE]
    physical = [weapon for weapon in damaging if not weapon.mental]
    yield from dict.fromkeys(blank for weapon in weapons for blank in on_hit(weapon).blanks(on_a_map))
    if any(has_range_modifier(weapon, how) for weapon in weapons):
        yield from range_inputs(setting)
    if (shots := max(weapon.autofire for weapon in weapons)) > 1:
        yield Number("shots", "Shots", shots, 1, shots, remembered=True, enabling=True)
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
        yield from [OBSTACLE] * (rules.knockback and not on_a_map)
    yield from [ONE_HAND] * any(weapon.limited.hand_and_a_half for weapon in damaging)
    yield SURPRISE
    # Coordinating is offered with no friend in sight too, since its absence would tell that none is hidden.
    yield from [COORDINATE] * any(not weapon.area for weapon in damaging)
    yield from [AT_FOCUS] * any(weapon.does_body and not weapon.area for weapon in damaging)
    yield from [PHASES] * any(weapon.uncontrolled and not weapon.increments for weapon in weapons)
    yield from [OVERRULE] * (how.damages and setting.conditional_defenses)
