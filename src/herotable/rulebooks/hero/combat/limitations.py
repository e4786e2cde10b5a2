"""Using a power: what can forbid it, what it draws on, and the rolls that it needs."""

from collections.abc import Iterator
from functools import lru_cache, partial
from typing import NamedTuple

from herotable.engine.asking import Ask
from herotable.engine.game.moves import Toggle
from herotable.engine.game.roster import Settable
from herotable.engine.working import GM, FighterId
from herotable.rulebooks.hero.character.adjustments import DISABLED, UNMET
from herotable.rulebooks.hero.character.entries import Power
from herotable.rulebooks.hero.character.limits import Limits
from herotable.rulebooks.hero.character.sheet import Sheet
from herotable.rulebooks.hero.damage.harm import inflict
from herotable.rulebooks.hero.dice.blow import Taken
from herotable.rulebooks.hero.dice.damage_roll import DamageRoll
from herotable.rulebooks.hero.dice.notation import Dice
from herotable.rulebooks.hero.fight import health
from herotable.rulebooks.hero.fight.contests import SkillValue
from herotable.rulebooks.hero.fight.frameworks import Committed, InUse, no_room, points_taken
from herotable.rulebooks.hero.fight.hit import Hit, force
from herotable.rulebooks.hero.fight.hooks import Hampered, Hindrance, Lasting, lacks
from herotable.rulebooks.hero.fight.lasting import UNHEARD, end_effects, refit
from herotable.rulebooks.hero.fight.state import Fight, Fighter
from herotable.rulebooks.hero.fight.supplies import Supply, charges_of, reserve_of
from herotable.rulebooks.hero.resolution.three_dice import roll_under
from herotable.rulebooks.hero.resolution.values import succeeds, trained

BURNOUT_ROLL = 16


class Disabled(Lasting):
    """The power of its name has burnt out or jammed, or its Focus is gone."""

    kind = DISABLED
    label = "out of order"
    adjusts = lingers = True

    amount: int = 1

    def notes(self, fight: Fight, me: Fighter) -> Iterator[str]:
        yield f"{self.name} is out of order"


class Unmet(Lasting):
    """The condition of its name does not hold, so no power that has it works."""

    kind = UNMET
    adjusts = lingers = True

    amount: int = 1

    def notes(self, fight: Fight, me: Fighter) -> Iterator[str]:
        yield f"Not working: {self.name}"

    @classmethod
    def settables(cls, fight: Fight, me: Fighter) -> Iterator[Settable[Fight]]:
        needing: dict[str, dict[str, None]] = {effect.name: {} for effect in me.effects_of(cls)}
        for power in me.sheet.every_power:
            for condition in power.limited.conditions:
                needing.setdefault(condition, {})[power.name] = None

        def change(condition: str, works: bool) -> Fight:
            if works:
                return refit(fight, me, me.losing(cls(condition)))
            kept_up = [each for each in me.effects_of(InUse) if each.name in needing[condition]]
            return end_effects(refit(fight, me, me.gaining(cls(condition))), me, kept_up, UNHEARD)

        for condition, names in needing.items():
            works, help = cls(condition) not in me.effects, f"Untick to stop {', '.join(names)}."
            box = Toggle(f"works:{condition}", f"Working ({condition})", works, help=help, folded=False)
            yield Settable(box, partial(change, condition))


class Concentrating(Lasting):
    """Until the next Phase, or for as long as the power of its name goes on."""

    kind = "concentrating"

    defense: Hampered = "half"

    def conditions(self, fight: Fight, me: Fighter) -> Iterator[str]:
        yield "Concentrating"

    def hindrance(self) -> Hindrance:
        return Hindrance(
            defense=self.defense, denies=("movement", "reflexes"), refusal="You are concentrating."
        )

    def at_phase(self, fight: Fight, me: Fighter, ask: Ask) -> Fight:
        going = self.name in {each.name for each in me.totals.on} | {e.name for e in me.effects_of(InUse)}
        return fight if me.windup or going else fight.put(me.losing(self))

    def after_damage(self, fight: Fight, me: Fighter, hit: Hit, body: int, taken: Taken, ask: Ask) -> Fight:
        if not any(taken):
            return fight
        ask.announce("{0} loses concentration.", me.id)
        off = me.off | ({self.name} & {*me.sheet.switches})
        fight = refit(fight, me, me.losing(self)._replace(windup=None, off=off))
        kept_up = [each for each in me.effects_of(InUse) if each.name == self.name and each.ends is None]
        return end_effects(fight, me, kept_up, ask)


def concentrate(fighter: Fighter, power: Power) -> Fighter:
    if (how := power.limited.concentration) == "no":
        return fighter
    return fighter.gaining(Concentrating(power.name * power.limited.throughout, defense=how))


def cannot_use(me: Fighter, power: Power, *, charges: int = 1, shots: int = 1) -> str | None:
    supply, reserve, needs_limbs, _ = _needs(me.sheet, power)
    if supply and supply.left(me) < charges:
        return "It has too few charges left." if supply.left(me) else "It has no charges left."
    if reserve and reserve.left(me) < power.end_cost * shots:
        return f"{reserve.name} has too little END."
    if me.grabbed_by and power.limited.restrainable:
        return "It cannot be used while you are grabbed."
    if needs_limbs and lacks(me, "limbs"):
        return "It cannot be used while you are restrained."
    return me.totals.has_lost(power) or (no_room(me, power) if power.framework else None)


class _Needs(NamedTuple):
    charges: Supply | None
    reserve: Supply | None
    limbs: bool
    points: int
    """Of its framework."""


@lru_cache(maxsize=4096)
def _needs(sheet: Sheet, power: Power) -> _Needs:
    limits, source = power.limited, sheet.reserve_of(power)
    limbs = limits.restrainable or "accessible" in (limits.focus, source and source.focus)
    return _Needs(charges_of(sheet, power), reserve_of(sheet, power), limbs, points_taken(sheet, power))


def draw(fight: Fight, me: Fighter, power: Power, *, charges: int = 1, end: int) -> tuple[Fighter, int]:
    """The fighter less a power's charges and its Reserve's END, and the END that it has to pay itself."""
    supply, reserve, _, points = _needs(me.sheet, power)
    if supply:
        me = supply.use(me, charges)
    if points and fight.under_way:
        me = me.gaining(Committed(power.name, ends=fight.time, points=points))
    return (reserve.use(me, end * fight.rules.track_end), 0) if reserve else (me, end)


def use(fight: Fight, me: Fighter, power: Power, ask: Ask, more_end: int = 0) -> tuple[Fight, bool]:
    """Put a fighter back, having paid for one use of a power, and say whether it works."""
    me, end = draw(fight, concentrate(me, power) if fight.under_way else me, power, end=power.end_cost)
    fight = health.pay(fight, me, end + more_end, ask)
    return activate(fight, fight.fighter(me.id), power, ask)


def skill_succeeds(fight: Fight, fighter: Fighter, skill: str, points: int, per: int, ask: Ask) -> bool:
    """A required roll, at −1 for each `per` active points. A skill that the sheet lacks is a general one."""
    value = trained(fighter, skill) or SkillValue(fighter.id, skill, None, minor=fighter.sheet.minor)
    penalty = (2 * points + per - 1) // (2 * per) if per else 0
    return succeeds(fight, value.modified("Active points", -penalty), ask)


def activate(fight: Fight, fighter: Fighter, power: Power, ask: Ask, boost: int = 0) -> tuple[Fight, bool]:
    """Make a power's rolls, and say whether it works this time."""
    who, limits = fighter.id, power.limited
    made = not power.activation or roll_under(power.activation, "Activation", ask, who, (who,))
    works, broken = made or limits.failure == "burnout", not made and limits.failure != "fails"
    if works and limits.skill:
        made = works = skill_succeeds(fight, fighter, limits.skill, power.points, limits.skill_per, ask)
    if works and boost:
        broken = broken or not roll_under(BURNOUT_ROLL - 2 * boost, "Burnout", ask, who, (who,))
    if not works:
        ask.announce("It fails to work.", who)
    if broken:
        ask.announce("It burns out." if works else "It jams.", who)
        fight = refit(fight, fighter, fighter.gaining(Disabled(power.name)))
    if (limits.side_effect or limits.side_effect_dice) and (limits.side_effect_always or not made):
        fight = _side_effect(fight, who, limits, ask)
    return fight, works


def _side_effect(fight: Fight, who: FighterId, limits: Limits, ask: Ask) -> Fight:
    dice = Dice(limits.side_effect_dice)
    if limits.side_effect_hurts:
        ask.announce("{0} suffers a side effect.", who)
        backlash = force(dice, "none").but(stun_only=False)
        return inflict(fight, Hit.plain(fight, "hazard", GM, backlash), who, ask)
    what = limits.side_effect.rstrip(".") or "damage"
    ask.confide("Side effect, for the GM to apply: {what}.", who, what=what)
    if not dice.empty:
        total = ask.roll(DamageRoll(dice, counted=False), "Side effect", who).total
        ask.confide("Its dice come to {total}.", who, total=total)
    return fight
