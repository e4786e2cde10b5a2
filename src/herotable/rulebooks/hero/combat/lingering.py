"""Attacks that go on after the hit: Constant and Uncontrolled ones, and Damage Over Time."""

from collections.abc import Iterator

from herotable.engine.asking import Ask
from herotable.engine.game.effects import Effect
from herotable.engine.game.moves import Number
from herotable.engine.map.walls import walls_of
from herotable.engine.text import counted
from herotable.engine.working import GM, FighterId
from herotable.rulebooks.hero.combat.attack_profile import AttackProfile, profile_of
from herotable.rulebooks.hero.damage.direct import spared
from herotable.rulebooks.hero.fight import health
from herotable.rulebooks.hero.fight.hooks import Extension, Lasting
from herotable.rulebooks.hero.fight.lasting import end_effects
from herotable.rulebooks.hero.fight.speed import SEGMENTS, next_phase
from herotable.rulebooks.hero.fight.state import Declaration, Fight, Fighter
from herotable.rulebooks.hero.ground import senses
from herotable.rulebooks.hero.ground.shapes import max_range, reach_of
from herotable.rulebooks.hero.powers import POWERS
from herotable.rulebooks.hero.powers.aimed import keep_up
from herotable.rulebooks.hero.powers.guards.barrier import in_the_way

PHASES = Number("phases", "Further Phases", 2, 0, 99, help="It runs unattended, on END that is paid now.")


def _profile(fight: Fight, owner: Fighter, effect: Effect) -> AttackProfile | None:
    """The attack again, at the strength in `data`. None if the sheet has since lost it."""
    if effect.name not in owner.sheet.attacks_by_name:
        return None
    profile = profile_of(owner, Declaration(weapon=effect.name, dice=int(effect.data[0])), fight.rules)
    return profile._replace(located=False, weapon=profile.weapon.but(knockback="none"))


def _again(fight: Fight, profile: AttackProfile, victim: Fighter, ask: Ask) -> Fight:
    text = "{attack} goes on working on {0}." if profile.weapon.power else "{attack} goes on hurting {0}."
    ask.new_line(text, victim.id, attack=profile.label)
    if spared(fight, profile, victim):
        ask.announce("It has no effect on {0}.", victim.id)
        return fight
    return POWERS[profile.power].hit(fight, profile, victim.id, 0, ask)


def _reaches(fight: Fight, profile: AttackProfile, me: Fighter, victim: Fighter) -> bool:
    """Whether a Constant attack still has its range and its sight. An area stays where it is."""
    if not senses.perceives(me, victim) or in_the_way(fight, profile, victim.id):
        return False
    field, weapon = fight.battlefield, profile.weapon
    if not field or weapon.area:
        return True
    here, there, walls = field.position(me.id), field.position(victim.id), walls_of(field)
    if not (weapon.ranged or weapon.mental):
        return walls.in_reach(here, there, reach_of(me.sheet))
    in_sight = weapon.indirect or walls.cover(here, there) != "total"
    return in_sight and here.metres(there) <= max_range(weapon, me.sheet.edition)


class UnderFire(Lasting):
    """On the victim of a Constant attack."""

    kind = "under fire"
    label = "under a constant attack"

    def conditions(self, fight: Fight, me: Fighter) -> Iterator[str]:
        yield "Under constant attack"


class Firing(Lasting):
    """On the maker of a Constant attack, who strikes again as each Phase begins."""

    kind = "firing"

    def at_phase(self, fight: Fight, me: Fighter, ask: Ask) -> Fight:
        mark = UnderFire.kind, self.effect.name, me.id
        victims = [(f.id, effect) for f in fight.fighters for effect in f.effects if effect.key == mark]
        for who, effect in victims:
            victim, profile = fight.fighter(who), _profile(fight, me, effect)
            if profile and victim.standing and _reaches(fight, profile, me, victim):
                fight = _again(fight, profile, victim, ask)
            else:
                fight = end_effects(fight, victim, [effect], ask)
        return fight if victims else fight.put(me.losing(self.effect))


class OverTime(Lasting):
    """`amount` rolls are left, and the next is made as it `ends`. `data` is the dice, and the Segments apart.

    With no Segments given, they come at the maker's Phases, as an Uncontrolled attack's do.
    """

    kind = "over time"
    label = "taking damage over time"
    unit = "rolls left"

    def conditions(self, fight: Fight, me: Fighter) -> Iterator[str]:
        yield "Damage over time"

    def notes(self, fight: Fight, me: Fighter) -> Iterator[str]:
        segment = ((self.effect.ends or 0) - 1) % SEGMENTS + 1
        yield f"{self.effect.name}: {counted(self.effect.amount, 'roll')} left, the next in Segment {segment}"

    def ended(self, fight: Fight, me: Fighter, ask: Ask) -> Fight:
        if self.effect.amount > 0 and not me.gone:
            fight = self.roll(fight, me, ask)
        goes_on = any(effect.key == self.effect.key for effect in fight.fighter(me.id).effects)
        return fight if goes_on else super().ended(fight, me, ask)

    def roll(self, fight: Fight, me: Fighter, ask: Ask) -> Fight:
        """Make the roll that is due, and put the effect back if any are left."""
        effect = self.effect
        owner = None if effect.source == GM else fight.fighter(effect.source)
        if not (owner and (profile := _profile(fight, owner, effect))):
            return fight
        fight = _again(fight, profile, me, ask)
        later = effect._replace(amount=effect.amount - 1, ends=_next_roll(fight, owner, effect))
        return fight.put(fight.fighter(me.id).gaining(later)) if later.amount else fight


def _next_roll(fight: Fight, owner: Fighter, effect: Effect) -> int:
    interval = int(effect.data[1])
    return fight.time + interval if interval else next_phase(max(1, owner.speed), fight.time + 1)


class Lingering(Extension):
    def inputs(self, fight: Fight, me: Fighter, profile: AttackProfile) -> Iterator[Number]:
        yield from [PHASES] * (profile.weapon.uncontrolled and not profile.weapon.increments)

    def after_effect(self, fight: Fight, profile: AttackProfile, target: FighterId, ask: Ask) -> Fight:
        weapon, name = profile.weapon, profile.declared.weapon
        if not (weapon.constant or weapon.uncontrolled or weapon.increments) or not profile.maneuver.damages:
            return fight
        owner, victim = fight.fighter(profile.ocv.who), fight.fighter(target)
        if name not in owner.sheet.attacks_by_name or victim.gone or in_the_way(fight, profile, target):
            return fight
        if not (weapon.increments or weapon.uncontrolled):
            ask.announce("It goes on while {0} keeps it up.", owner.id)
            burning = Effect(UnderFire.kind, name, owner.id, cause=weapon.name, data=(profile.declared.dice,))
            fight = fight.put(victim.gaining(burning))
            return keep_up(fight.put(fight.fighter(owner.id).gaining(Effect(Firing.kind, name))), profile)
        rolls = weapon.increments - 1 if weapon.increments else profile.declared.option(PHASES)
        if not rolls:
            return fight
        interval = max(1, weapon.interval) if weapon.increments else 0
        effect = Effect(OverTime.kind, name, owner.id, rolls, data=(profile.declared.dice, interval))
        effect = effect._replace(ends=_next_roll(fight, owner, effect))
        paid = any(effect in other.effects for other in fight.fighters)  # An area is paid for once.
        ask.announce("It lingers on {0}.", target)
        fight = fight.put(victim.gaining(effect))
        cost = 0 if weapon.increments or paid else rolls * weapon.end_cost
        return health.pay(fight, fight.fighter(owner.id), cost, ask)
