"""The Cover maneuver: a hit that is held back, and may be dealt at any moment."""

from collections.abc import Iterator

from herotable.engine.asking import Ask, Prompt
from herotable.engine.working import FighterId
from herotable.rulebooks.hero.combat.attack_profile import AttackProfile, profile_of
from herotable.rulebooks.hero.combat.hitting import take_effect, with_linked
from herotable.rulebooks.hero.combat.limitations import activate, cannot_use, use
from herotable.rulebooks.hero.combat.ranges import can_reach
from herotable.rulebooks.hero.fight.hit import Hit
from herotable.rulebooks.hero.fight.hooks import Lasting
from herotable.rulebooks.hero.fight.lasting import end_effects
from herotable.rulebooks.hero.fight.state import Declaration, Fight, Fighter
from herotable.rulebooks.hero.ground.senses import perceives

FIRE = Prompt("fire", "Fire", "{1} is about to act, and {0} has them Covered. Fire first?")


class Covered(Lasting):
    """Its source's aim is `set_on` the bearer, so whatever would spoil a Set spoils this too."""

    kind = "covered"
    label = "Covered"
    needs_source = True

    declared: Declaration = Declaration()

    def profile(self, fight: Fight, me: Fighter) -> AttackProfile | None:
        """None once the attacker can no longer fire."""
        attacker, weapon = fight.fighter(self.source), self.declared.weapon
        armed = not weapon or (weapon in attacker.sheet.attacks_by_name and weapon not in attacker.dropped)
        if attacker.set_on != me.id or me.gone or not (armed and perceives(fight, attacker, me)):
            return None
        profile = profile_of(attacker, self.declared, fight.rules)
        spent = weapon and not profile.paid_first and cannot_use(attacker, profile.weapon)
        return profile if not spent and can_reach(fight, attacker, profile, me.id) else None

    def conditions(self, fight: Fight, me: Fighter) -> Iterator[str]:
        yield from ["Covered"] * bool(self.profile(fight, me))

    def at_phase(self, fight: Fight, me: Fighter, ask: Ask) -> Fight:
        if me.halves and self.profile(fight, me) and ask.confirm(FIRE, self.source, me.id):
            return self.fire(fight, me, ask)
        return fight

    def at_segment_end(self, fight: Fight, me: Fighter, ask: Ask) -> Fight:
        return fight if self.profile(fight, me) else end_effects(fight, me, [self], ask)

    def ended(self, fight: Fight, me: Fighter, ask: Ask) -> Fight:
        attacker = fight.fighter(self.source)
        fight = fight.put(attacker._replace(set_on="")) if attacker.set_on == me.id else fight
        return super().ended(fight, me, ask)

    def fire(self, fight: Fight, me: Fighter, ask: Ask) -> Fight:
        profile = self.profile(fight, me)
        assert profile
        fight, attacker = fight.put(me.losing(self)), fight.fighter(self.source)._replace(set_on="")
        ask.new_line("{0} lets {1} have it.", attacker.id, me.id)
        if profile.paid_first:
            fight, works = activate(fight.put(attacker), attacker, profile.weapon, ask)
        else:
            fight, works = use(fight, attacker, profile.weapon, ask, profile.strength_end)
        if not works:
            return fight
        return with_linked(take_effect(fight, profile.hit, [me.id], ask), profile.hit, me.id, ask)


def begin(fight: Fight, hit: Hit, who: FighterId, ask: Ask) -> Fight:
    ask.announce("{0} holds fire, and has {1} Covered.", hit.by, who)
    fight = fight.put(fight.fighter(hit.by)._replace(set_on=who))
    return fight.put(fight.fighter(who).gaining(Covered(source=hit.by, declared=hit.declared)))


def covers(fight: Fight, me: Fighter) -> tuple[Fighter, Covered] | None:
    """Whom a fighter has Covered, if anyone."""
    target = fight.fighter(me.set_on) if me.set_on else me
    held = (c for c in target.effects_of(Covered) if c.source == me.id and c.profile(fight, target))
    return next(((target, cover) for cover in held), None)
