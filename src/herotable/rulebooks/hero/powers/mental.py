"""Mind Control, Telepathy, Mental Illusions and Mind Scan: taking hold, and breaking out."""

from bisect import bisect
from dataclasses import replace

from herotable.engine.asking import Ask
from herotable.engine.game.moves import Number, Pick, Text, Toggle
from herotable.engine.working import FighterId
from herotable.rulebooks.hero.combat.attack_profile import AttackProfile
from herotable.rulebooks.hero.fight.state import Fight, Fighter, Influence
from herotable.rulebooks.hero.powers.aimed import accumulate, roll_effect
from herotable.rulebooks.hero.powers.kind import PowerKind
from herotable.rulebooks.hero.resolution.contests import Breakout, Modifier
from herotable.rulebooks.hero.resolution.values import RESOLUTIONS

TIME_CHART = {
    "At once": 0,
    "1 Turn": 12,
    "1 minute": 60,
    "5 minutes": 5 * 60,
    "20 minutes": 20 * 60,
    "1 hour": 3600,
    "6 hours": 6 * 3600,
    "1 day": 24 * 3600,
    "1 week": 7 * 24 * 3600,
}
"""Each step, in Segments."""
_STEPS = tuple(TIME_CHART.values())


OVER_EGO = Pick(
    "over_ego", "Effect wanted", "0", {str(n): f"EGO + {n}" for n in (0, 10, 20, 30)}, folded=False
)
MAINTAINED = Toggle("maintained", "Maintained", help="Time does not make it easier to break out of.")
BREAKOUT = Number("breakout", "Modifier to break out", low=-30, high=30, help="Below 0 helps the mentalist.")


COMMAND = Text("command", "The command", folded=False)
_WILLING = {0: "would do it anyway", 10: "would not mind", 20: "is against it", 30: "is fiercely against it"}
AGAINST_WILL = replace(
    OVER_EGO, choices={str(n): f"EGO + {n}: the victim {so}" for n, so in _WILLING.items()}
)
OBEYS = Toggle("obeys", "I choose the victim's moves", help="Until the victim breaks out.", folded=False)


def excess(rolled: int, mental_defense: int, ego: int, over_ego: int) -> int:
    """How far an effect roll is above what it needs."""
    return rolled - mental_defense - ego - over_ego


def steps_gone_by(fight: Fight, held: Influence) -> int:
    return max(0, bisect(_STEPS, fight.time - held.since) - 1, min(held.tries, len(_STEPS)) - 1)


def influence(fight: Fight, profile: AttackProfile, victim: FighterId, great_roll: int, ask: Ask) -> Fight:
    """Roll for effect, after a hit."""
    by, rules, own, target = profile.ocv.who, fight.rules, (victim,), fight.fighter(victim)
    rolled = roll_effect(profile, ask).total
    guard, ego, over = (
        target.totals.guard("mental").total,
        target.values["EGO"],
        int(profile.declared.over_ego),
    )
    ask.show("Effect rolled", rolled, reveals=profile.reveals(victim))
    ask.show("Mental Defense", guard, "−", reveals=own)
    target, total = accumulate(target, profile, max(0, rolled - guard), ask)
    beyond = excess(total + guard if profile.weapon.cumulative else rolled, guard, ego, over)
    ask.show(f"EGO + {over}", ego + over, "−", reveals=own)
    ask.show("Beyond what was needed", beyond, "=", reveals=own)
    if beyond < 0 and not (rules.short_effects and rules.resolution == "beads"):
        ask.announce("{0} resists it.", target.id)
        return fight.put(target)
    ask.announce("It takes hold of {0}.", target.id)
    ask.mark("Mental power takes hold", by)
    power = profile.weapon.effect.title()
    kept = (held for held in target.influences if (held.power, held.mentalist) != (power, by))
    new = Influence(power, by, beyond, fight.time, profile.declared.maintained, profile.declared.breakout)
    new = new._replace(command=profile.declared.option(COMMAND), obeys=profile.declared.option(OBEYS))
    if new.command:
        ask.confide("The command: “{command}”", by, command=new.command)
    return fight.put(target.but(influences=(*kept, new)))


def break_out(fight: Fight, fighter: Fighter, held: Influence, steps: int, bonus: int, ask: Ask) -> bool:
    mentalist = fight.fighter(held.mentalist)
    modifiers = Modifier("Lasting modifier", held.modifier), Modifier("Modifier", bonus)
    attempt = Breakout(
        fighter.id,
        fighter.values["EGO"],
        mentalist.id,
        mentalist.values["EGO"],
        held.excess,
        steps,
        held.maintained and mentalist.standing,
        tuple(modifier for modifier in modifiers if modifier.value),
        fighter.sheet.minor,
        mentalist.sheet.minor,
    )
    free = RESOLUTIONS[fight.rules.resolution].breakout(attempt, fight.rules, ask)
    text = "{0} breaks out of the {power}." if free else "{0} does not break out of the {power}."
    ask.announce(text, fighter.id, power=held.power)
    return free


def struggle(fight: Fight, fighter: Fighter, ask: Ask) -> Fighter:
    """As a Phase begins: a breakout at the first one, and another at each step of the time chart."""
    if not fighter.influences:
        return fighter
    kept = []
    for held in fighter.influences:
        if held.tries >= len(_STEPS) or fight.time - held.since < _STEPS[held.tries]:
            kept.append(held)
            continue
        ask.new_line("{0} struggles.", fighter.id)
        if not break_out(fight, fighter, held, held.tries, 0, ask):
            kept.append(held._replace(tries=held.tries + 1))
    return fighter.but(influences=tuple(kept))


POWERS = dict.fromkeys(
    ("mind control", "telepathy", "mental illusions", "mind scan"),
    PowerKind(influence, inputs=(OVER_EGO, MAINTAINED, BREAKOUT), at_phase=struggle),
)


POWERS["mind control"] = POWERS["mind control"]._replace(
    inputs=(COMMAND, OBEYS, AGAINST_WILL, MAINTAINED, BREAKOUT)
)
