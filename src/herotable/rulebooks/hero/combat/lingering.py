"""Hits that go on: Constant and Uncontrolled attacks, Damage Over Time, and the GM's fires and poisons."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from herotable.engine.asking import Ask
from herotable.engine.game.moves import Number
from herotable.engine.text import counted
from herotable.engine.working import GM, FighterId
from herotable.rulebooks.hero.combat.attack_profile import AT_FOCUS, AttackProfile, profile_of
from herotable.rulebooks.hero.combat.limitations import draw
from herotable.rulebooks.hero.combat.on_hit import land
from herotable.rulebooks.hero.combat.ranges import can_reach
from herotable.rulebooks.hero.combat.switches import keep_up
from herotable.rulebooks.hero.damage.harm import inflict, obstructed, reached
from herotable.rulebooks.hero.dice.notation import Dice
from herotable.rulebooks.hero.fight import health
from herotable.rulebooks.hero.fight.hit import Hit, force
from herotable.rulebooks.hero.fight.hooks import Lasting
from herotable.rulebooks.hero.fight.lasting import end_effects
from herotable.rulebooks.hero.fight.speed import OPENING, next_phase, segment_of
from herotable.rulebooks.hero.fight.state import Declaration, Fight, Fighter
from herotable.rulebooks.hero.ground.senses import perceives

PHASES = Number("phases", "Further Phases", 2, 0, 99, help="It runs unattended, on END that is paid now.")


class Lingering(Lasting):
    """On the victim of the attack of its name."""

    dice: int = 0
    """As `Declaration.dice`."""

    def profile(self, fight: Fight) -> AttackProfile | None:
        """None if its maker has left, or no longer has it."""
        if self.source == GM or self.name not in fight.fighter(self.source).sheet.attacks_by_name:
            return None
        return profile_of(
            fight.fighter(self.source), Declaration(weapon=self.name, dice=self.dice), fight.rules
        )


def _again(fight: Fight, profile: AttackProfile, victim: Fighter, ask: Ask) -> Fight:
    text = "{attack} goes on working on {0}." if profile.weapon.power else "{attack} goes on hurting {0}."
    ask.new_line(text, victim.id, attack=profile.label)
    tick = profile.hit._replace(cause="tick", located=False)
    return land(fight, tick, [victim.id], ask) if reached(fight, tick, [victim.id], ask) else fight


class UnderFire(Lingering):
    """A Constant attack strikes again as each of its maker's Phases begins."""

    kind = "under fire"
    label = "under a constant attack"

    def conditions(self, fight: Fight, me: Fighter) -> Iterator[str]:
        yield "Under constant attack"

    def kept_up(self, fight: Fight, me: Fighter, ask: Ask) -> Fight:
        profile = self.profile(fight)
        if profile and me.standing and _still_reaches(fight, profile, me):
            return _again(fight, profile, me, ask)
        return end_effects(fight, me, [self], ask)


def _still_reaches(fight: Fight, profile: AttackProfile, victim: Fighter) -> bool:
    """An area stays where it is."""
    maker = fight.fighter(profile.hit.by)
    if not perceives(fight, maker, victim) or obstructed(fight, profile.hit, victim):
        return False
    return bool(profile.weapon.area) or can_reach(fight, maker, profile, victim.id)


class OverTime(Lingering):
    """Its next roll is made as it `ends`."""

    kind = "over time"
    label = "taking damage over time"
    unit = "rolls left"
    lingers = True

    interval: int = 0
    """In Segments. With 0 the rolls come at the maker's Phases, as an Uncontrolled attack's do."""

    def conditions(self, fight: Fight, me: Fighter) -> Iterator[str]:
        yield "Damage over time"

    def notes(self, fight: Fight, me: Fighter) -> Iterator[str]:
        left, segment = counted(self.amount, "roll"), segment_of(self.ends or 0)
        yield f"{self.name}: {left} left, the next in Segment {segment}"

    def ended(self, fight: Fight, me: Fighter, ask: Ask) -> Fight:
        after = self.roll(fight, me, ask) if self.amount > 0 and not me.gone else None
        if after and self.amount > 1:
            return replace(self, amount=self.amount - 1).put_on(after, me.id)
        return super().ended(after or fight, me, ask)

    def roll(self, fight: Fight, me: Fighter, ask: Ask) -> Fight | None:
        profile = self.profile(fight)
        return profile and _again(fight, profile, me, ask)

    def put_on(self, fight: Fight, victim: FighterId) -> Fight:
        if self.interval:
            ends = max(fight.time, OPENING - 1) + self.interval
        else:
            ends = next_phase(max(1, fight.fighter(self.source).speed), fight.time + 1)
        return fight.put(fight.fighter(victim).gaining(replace(self, ends=ends)))


class Hazard(OverTime):
    """Damage that the GM deals."""

    kind = "hazard"

    killing: bool = False
    against: str = "PD"

    def hurt(self, fight: Fight, victim: FighterId, ask: Ask) -> Fight:
        weapon = force(Dice(self.dice), self.against, killing=self.killing).but(
            stun_only=self.against == "mental"
        )
        return inflict(fight, Hit.plain(fight, "hazard", GM, weapon), victim, ask)

    def roll(self, fight: Fight, me: Fighter, ask: Ask) -> Fight:
        ask.new_line("{0} is hurt again.", me.id)
        return self.hurt(fight, me.id, ask)


def begin(fight: Fight, hit: Hit, targets: Sequence[FighterId], ask: Ask) -> Fight:
    """After a hit, let an attack go on against those whom it has got through to."""
    weapon, declared, by = hit.weapon, hit.declared, hit.by
    if (
        not weapon.lingers
        or declared.option(AT_FOCUS)
        or declared.weapon not in fight.fighter(by).sheet.attacks_by_name
    ):
        return fight
    victims = [v.id for v in map(fight.fighter, targets) if not (v.gone or obstructed(fight, hit, v))]
    if not victims:
        return fight
    if not (weapon.increments or weapon.uncontrolled):
        ask.announce("It goes on while {0} keeps it up.", by)
        for who in victims:
            fight = fight.put(
                fight.fighter(who).gaining(UnderFire(weapon.name, by, cause=weapon.name, dice=declared.dice))
            )
        return keep_up(fight, hit)
    rolls = weapon.increments - 1 if weapon.increments else declared.option(PHASES)
    interval = max(1, weapon.interval) if weapon.increments else 0
    for who in victims if rolls else ():
        ask.announce("It lingers on {0}.", who)
        fight = OverTime(weapon.name, by, rolls, dice=declared.dice, interval=interval).put_on(fight, who)
    owner, end = draw(
        fight, fight.fighter(by), weapon, charges=0, end=0 if weapon.increments else rolls * weapon.end_cost
    )
    return health.pay(fight, owner, end, ask)
