"""Which of its powers the computer has on."""

from collections.abc import Iterator

from herotable.engine.game.moves import Action
from herotable.rulebooks.hero.character.entries import Boost, Defense, Switchable
from herotable.rulebooks.hero.combat import switches
from herotable.rulebooks.hero.computer.matchups import matchups
from herotable.rulebooks.hero.computer.sight import allowed, sides_of
from herotable.rulebooks.hero.fight.frameworks import Readied, crowded_out, no_room
from herotable.rulebooks.hero.fight.lasting import UNHEARD
from herotable.rulebooks.hero.fight.state import FULL_PHASE, Fight, Fighter
from herotable.rulebooks.hero.powers.guards.damage_shield import DamageShield
from herotable.rulebooks.hero.powers.guards.desolidification import Desolidification
from herotable.rulebooks.hero.powers.senses.invisibility import Invisibility

PHASES_TO_START, PHASES_TO_GO_ON = 4, 1
"""A power goes on with END for so many Phases of it. One that the fighter can do without goes off below."""
HURT, RESTED = 1 / 3, 2 / 3
"""It turns Desolid to recover below this share of its STUN, and solid again at this one."""
SHELTERED = 0.5
"""It does not hide from foes who would still do this much of their harm."""
SLOW_CHANGE, GIVEN_UP = 0.5, 0.6
"""What is left of an attack's worth if a pool takes a Phase to hold it, or another slot must stop."""
WORTH_BOOSTING = ("STR", "DEX", "CON", "OCV", "DCV", "PD", "ED")


def switch(fight: Fight, me: Fighter) -> Action | None:
    for name in me.sheet.switches:
        power, is_on = switches.entry(me, name), name not in me.off
        if _is_wanted(fight, me, power, is_on) != is_on:
            action = Action(me.id, "switch", name)
            if (is_on or _leaves_room(me, power)) and allowed(fight, action):
                return action
        elif is_on and isinstance(power, Desolidification) and not _fights_while_desolid(me):
            recover = Action(me.id, "recover")
            return recover if allowed(fight, recover) else Action(me.id, "pass")
    return None


def can_keep_up(fight: Fight, me: Fighter, name: str) -> bool:
    """Whether it would switch a power on for a moment's need."""
    power = switches.entry(me, name)
    fresh = not fight.rules.track_end or me.end >= PHASES_TO_START * power.end
    return fresh and (name not in me.sheet.starts_off or has_a_use_for(power)) and _leaves_room(me, power)


def _leaves_room(me: Fighter, power: Switchable) -> bool:
    """Whether it fits in its framework beside any one of the attacks there."""
    if not (framework := me.sheet.limiting(power)):
        return True
    after = me._replace(off=me.off - {power.name})
    slots = (slot for slot in me.sheet.attacks_by_name.values() if me.sheet.limiting(slot) is framework)
    fixed = (slot for slot in slots if not slot.limited.variable_slot)
    return crowded_out(me, power) == [] and all(crowded_out(after, slot) == [] for slot in fixed)


def making_room(fight: Fight, me: Fighter, attack: Action) -> Iterator[tuple[float, Action]]:
    """The step towards an attack that only its framework forbids, with how much of its worth that leaves."""
    slot = me.sheet.attacks_by_name.get(str(attack.inputs.get("weapon", attack.using)))
    if not (slot and (framework := me.sheet.limiting(slot)) and no_room(me, slot)):
        return
    if allowed(fight.put(me.gaining(Readied(slot.name))), attack):
        yield SLOW_CHANGE if framework.takes_a_phase else 1, Action(me.id, "reallocate", f"slot:{slot.name}")
    elif (others := crowded_out(me, slot)) and allowed(switches.stop(fight, me, others, UNHEARD), attack):
        if others[0] in me.sheet.switches:
            yield GIVEN_UP, Action(me.id, "switch", others[0])
        elif any(effect.name == others[0] for effect in me.effects_of(switches.Maintained)):
            yield GIVEN_UP, Action(me.id, "stop", f"stop:{others[0]}")


def has_a_use_for(power: Switchable) -> bool:
    """Of a power that starts switched off. A charge may be wanted for another fight."""
    if isinstance(power, Invisibility | DamageShield | Desolidification):
        return True
    plain = not (power.charges or power.limits)
    boosts = isinstance(power, Boost) and power.amount > 0 and power.characteristic in WORTH_BOOSTING
    return plain and (boosts or isinstance(power, Defense))


def _is_wanted(fight: Fight, me: Fighter, power: Switchable, is_on: bool) -> bool:
    usual, hides = power.name not in me.sheet.starts_off, isinstance(power, Desolidification)
    if not (usual or has_a_use_for(power)) or (usual and is_on and not hides):
        return is_on
    if fight.rules.track_end and me.end < power.end * (PHASES_TO_GO_ON if is_on else PHASES_TO_START):
        return False
    if not hides or _fights_while_desolid(me):
        return True
    # Alone, it could only put off the end.
    hurt = me.feels_stun and me.stun < me.values["STUN"] * (RESTED if is_on else HURT)
    if not (hurt and me.halves == FULL_PHASE and me.values["REC"] > 0 and sides_of(fight, me)[0]):
        return False
    return _gets_through(fight, me, power) < SHELTERED


def _fights_while_desolid(me: Fighter) -> bool:
    """Only with its best attack. A feeble one costs so much END that the fight is lost by it."""
    attacks = me.sheet.attacks_by_name.values()
    return max([(attack.base_points, attack.affects_physical) for attack in attacks], default=(0, False))[1]


def _gets_through(fight: Fight, me: Fighter, power: Switchable) -> float:
    """The share of its foes' harm that a power would not keep off."""
    forms = me._replace(off=me.off - {power.name}), me._replace(off=me.off | {power.name})
    with_it = without = 0.0
    for foe in sides_of(fight, me)[1]:
        on, off = matchups(fight, foe, forms)
        with_it += foe.speed * on.usual.damage
        without += foe.speed * off.usual.damage
    return with_it / (without or 1)
