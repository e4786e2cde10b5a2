"""Attacks that do something other than damage. Each is worth a share of a fighter."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from herotable.engine.dice.rolls import distribution
from herotable.engine.game.moves import Action, Value
from herotable.rulebooks.hero.character.powers import Aimed
from herotable.rulebooks.hero.character.sheet import Sheet
from herotable.rulebooks.hero.character.totals import Totals
from herotable.rulebooks.hero.combat import switches
from herotable.rulebooks.hero.combat.attack_profile import profile_of
from herotable.rulebooks.hero.computer import estimates
from herotable.rulebooks.hero.computer.sight import offered, side_of
from herotable.rulebooks.hero.computer.switching import has_a_use_for
from herotable.rulebooks.hero.dice.damage_roll import DamageRoll
from herotable.rulebooks.hero.fight.state import Declaration, Fight, Fighter
from herotable.rulebooks.hero.options import HeroRules
from herotable.rulebooks.hero.powers import mental
from herotable.rulebooks.hero.powers.attacks.naked import NakedAdvantage
from herotable.rulebooks.hero.powers.guards.barrier import Barrier
from herotable.rulebooks.hero.powers.guards.deflection import Deflection
from herotable.rulebooks.hero.powers.used import Used

TO_TURN_A_FOE = 20
"""How far over EGO the computer aims its Mind Control."""
A_TURNCOAT = 0.8
"""What a controlled foe is worth. It fights for the other side, but may soon break out."""
CONTROL: Mapping[str, Value] = {
    mental.OVER_EGO.name: str(TO_TURN_A_FOE),
    mental.COMMAND.name: "Fight for me",
    mental.OBEYS.name: True,
}


def uses(fight: Fight, me: Fighter, foes: list[Fighter]) -> list[tuple[float, Action]]:
    """Each use of a power that is worth anything and that there is END for, best first."""
    return sorted((use for use in _uses(fight, me, foes) if use[0] > 0), key=lambda use: -use[0])


def _uses(fight: Fight, me: Fighter, foes: list[Fighter]) -> Iterator[tuple[float, Action]]:
    rules = fight.rules
    for name, used in Used.of(me).items() if me.sheet.powers else ():
        if (used.end <= me.end or not rules.track_end) and (gain := used.worth(fight, me)):
            yield from [(gain, action) for action in offered(fight, me, used.move) if action.using == name][
                :1
            ]
    for name in special_attacks(me.sheet):
        profile = profile_of(me, Declaration(weapon=name), rules)
        if rules.track_end and me.feels_stun and profile.end(profile.shots) > me.end:
            continue
        if not (power := profile.weapon.power):
            sides = [other.side for other in fight.fighters if other.standing and not other.influences]
            for foe in foes:
                if not foe.influences and sides.count(foe.side) > 1:  # It needs someone to turn on.
                    yield (
                        _control(me.totals, name, foe.totals, rules),
                        Action(me.id, "attack", name, (foe.id,), CONTROL),
                    )
        elif power.helpful and not isinstance(power, Barrier):
            side = side_of(fight, me)
            for friend in (other for other in fight.fighters if other.side == side and not other.gone):
                yield power.worth(fight, me, friend), Action(me.id, "attack", name, (friend.id,))
        else:
            for foe in foes:
                if worth := power.worth(fight, me, foe):
                    chance = min(1, estimates.hits(me, profile, foe, rules))
                    yield worth * chance, Action(me.id, "attack", name, (foe.id,))


@lru_cache(maxsize=1024)
def special_attacks(sheet: Sheet) -> tuple[str, ...]:
    return tuple(
        name for name, it in sheet.attacks_by_name.items() if it.power or it.effect == "mind control"
    )


@lru_cache(maxsize=1024)
def _control(own: Totals, name: str, theirs: Totals, rules: HeroRules) -> float:
    if theirs.sheet.automaton != "no":
        return 0
    me, foe = Fighter.standing_in("attacker", own), Fighter.standing_in("target", theirs)
    profile = profile_of(me, Declaration(weapon=name), rules)
    guard, ego = theirs.guard("mental").total, theirs.values["EGO"]
    ways = distribution(DamageRoll(profile.blow.dice, counted=False))
    holds = sum(
        n for rolled, n in ways.items() if mental.excess(rolled.total, guard, ego, TO_TURN_A_FOE) >= 0
    )
    return A_TURNCOAT * holds / sum(ways.values()) * min(1, estimates.hits(me, profile, foe, rules))


def unplayed(me: Fighter) -> Iterator[str]:
    """What the computer has no use for."""
    sheet = me.sheet
    yield from (entry.name for entry in sheet.manual if not entry.background)
    for name, weapon in sheet.attacks_by_name.items():
        if weapon.power:
            yield from [name] * (type(weapon.power).worth is Aimed.worth)
        elif weapon.effect not in ("normal", "killing", "mental blast", "mind control"):
            yield name
    for name, used in Used.of(me).items():
        yield from [name] * (
            type(used).worth is Used.worth and not isinstance(used, Deflection | NakedAdvantage)
        )
    yield from (name for name, power in NakedAdvantage.of(me).items() if power.area)
    yield from sorted(name for name in sheet.starts_off if not has_a_use_for(switches.entry(me, name)))
