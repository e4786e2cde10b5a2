"""What can keep a power from working: its supplies, its framework, its Focus, and the rolls that it needs."""

from collections.abc import Iterator

from herotable.engine.asking import Ask
from herotable.engine.errors import spelling
from herotable.engine.game.effects import Effect
from herotable.engine.game.moves import Action, Toggle
from herotable.rulebooks.hero.character.adjustments import DISABLED
from herotable.rulebooks.hero.character.entries import Attack, Power, Switchable
from herotable.rulebooks.hero.combat import frameworks
from herotable.rulebooks.hero.dice.damage_roll import DamageRoll
from herotable.rulebooks.hero.dice.notation import Dice
from herotable.rulebooks.hero.fight.hooks import Hindrance, Lasting, hindrances
from herotable.rulebooks.hero.fight.state import Fight, Fighter
from herotable.rulebooks.hero.resolution.contests import Modifier, SkillValue
from herotable.rulebooks.hero.resolution.three_dice import roll_under
from herotable.rulebooks.hero.resolution.values import RESOLUTIONS, talents

BURNOUT_ROLL = 16
AT_FOCUS = Toggle("at_focus", "Aim at a Focus", help="−2 OCV. Enough BODY breaks it.")
READIED = "readied"
"""An effect that names a slot into which a slow pool has been changed."""


class Disabled(Lasting):
    """The power of its name has burnt out or jammed, or its Focus is gone."""

    kind = DISABLED
    label = "out of order"

    def notes(self, fight: Fight, me: Fighter) -> Iterator[str]:
        yield f"{self.effect.name} is out of order"


class Readied(Lasting):
    kind = READIED
    outlasts_fight = True


class Concentrating(Lasting):
    """Until the next Phase. Its name is what it does to DCV."""

    kind = "concentrating"

    def conditions(self, fight: Fight, me: Fighter) -> Iterator[str]:
        yield "Concentrating"

    def hindrance(self) -> Hindrance:
        return Hindrance(
            hampered="zero" if self.effect.name == "zero" else "half", immobile="You are concentrating."
        )

    def refusal(self, fight: Fight, me: Fighter, action: Action) -> str | None:
        return "You are concentrating." if action.move == "block" else None

    def at_phase(self, fight: Fight, me: Fighter, ask: Ask) -> Fight:
        return fight if me.windup else fight.put(me.losing(self.effect))

    def after_damage(
        self, fight: Fight, me: Fighter, profile: object, body: int, taken: tuple[int, int], ask: Ask
    ) -> Fight:
        if not any(taken):
            return fight
        ask.announce("{0} loses concentration.", me.id)
        return fight.put(me.losing(self.effect).but(windup=None))


def concentrate(fighter: Fighter, power: Power) -> Fighter:
    how = power.limited.concentration
    return fighter if how == "no" else fighter.gaining(Effect(Concentrating.kind, how))


def readied_slots(fighter: Fighter, framework: str) -> list[str]:
    """The attacks that a slow pool holds: the last chosen that fit, or at first the sheet's first."""
    sheet, pool = fighter.sheet, fighter.sheet.frameworks_by_name[framework]
    slots = {name: attack for name, attack in sheet.attacks_by_name.items() if attack.framework == framework}
    chosen = [effect.name for effect in reversed(fighter.effects_of(READIED)) if effect.name in slots]
    held, room = [], pool.points
    for name in dict.fromkeys((*chosen, *slots)):
        if (size := frameworks.size(pool, slots[name])) <= room:
            held.append(name)
            room -= size
    return held


def unavailable(fighter: Fighter, power: Power) -> str | None:
    """Why a power cannot be used, besides its supplies and its framework."""
    limits = power.limited
    if any(effect.name == power.name for effect in fighter.effects_of(Disabled.kind)):
        return "It is out of order for this fight."
    if limits.restrainable and fighter.grabbed_by:
        return "It cannot be used while you are grabbed."
    if (limits.restrainable or limits.focus == "accessible") and any(
        h.restrained for h in hindrances(fighter)
    ):
        return "It cannot be used while you are restrained."
    return None


def no_room(fighter: Fighter, name: str, weapon: Attack) -> str | None:
    framework = frameworks.limiting(fighter.sheet, weapon)
    if not framework:
        return None
    if (framework.takes_a_phase or framework.skill) and name not in readied_slots(fighter, framework.name):
        return f"{framework.name} must first be changed to hold it."
    crowding = frameworks.crowded_out(fighter.totals, weapon)
    return f"{framework.name} has no room for it. Switch off {' and '.join(crowding)}." if crowding else None


def skill_succeeds(fight: Fight, fighter: Fighter, skill: str, points: int, per: int, ask: Ask) -> bool:
    """A required roll, at −1 for each `per` active points. A skill that the sheet lacks is a general one."""
    known = {spelling(name): value for name, value in talents(fighter).items()}
    value = known.get(spelling(skill)) or SkillValue(fighter.id, skill, None, minor=fighter.sheet.minor)
    penalty = (2 * points + per - 1) // (2 * per) if per else 0
    value = value._replace(modifiers=value.modifiers + (Modifier("Active points", -penalty),) * bool(penalty))
    return RESOLUTIONS[fight.rules.resolution].skill(value, None, fight.rules, ask) is not None


def activate(
    fight: Fight, fighter: Fighter, power: Attack | Switchable, ask: Ask, boost: int = 0
) -> tuple[Fight, bool]:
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
        fight = fight.put(fighter.gaining(Effect(Disabled.kind, power.name)))
    if (limits.side_effect or limits.side_effect_dice) and (limits.side_effect_always or not made):
        ask.confide(
            "Side effect, for the GM to apply: {what}.", who, what=limits.side_effect.rstrip(".") or "damage"
        )
        if limits.side_effect_dice:
            total = ask.roll(
                DamageRoll(Dice(limits.side_effect_dice), counted=False), "Side effect", who
            ).total
            ask.confide("Its dice come to {total}.", who, total=total)
    return fight, works
