"""Spells: paid for in power points, cast by a skill attempt, and saved against by each target alone."""

from collections.abc import Iterator

from herotable.engine.asking import Ask
from herotable.engine.game.moves import Action, Move
from herotable.engine.working import FighterId
from herotable.rulebooks.battleaxe.character.sheet import Spell
from herotable.rulebooks.battleaxe.combat.attempts import roll_attempt
from herotable.rulebooks.battleaxe.combat.damage import past_armour
from herotable.rulebooks.battleaxe.combat.harm import (
    HERO_DAMAGE,
    kills,
    roll_damage,
    slay,
    suffer,
    take_hit,
    too_few_points,
)
from herotable.rulebooks.battleaxe.combat.skills import MODIFIER, action_by, hero_toggle, roll_save, save_by
from herotable.rulebooks.battleaxe.options import Rules
from herotable.rulebooks.battleaxe.state import Fight, Fighter, Kind


def casting_target(spell: Spell, rules: Rules) -> int:
    return rules.casting_target + spell.level


def spell_damage(spell: Spell, rolled: int, target: Fighter, rules: Rules) -> tuple[int, int]:
    """What the target takes without a save, and with one."""
    armour = target.sheet.armour if rules.armour_stops_spells else 0
    lessened = rolled // 2 if spell.save == "halves" else 0
    return past_armour([rolled], armour, rules), past_armour([lessened], armour, rules)


def _moves(fight: Fight, caster: Fighter) -> Iterator[Move]:
    foes_first = fight.foes_first(caster)
    for spell in caster.sheet.spells:
        damage = (HERO_DAMAGE,) if caster.hero_points and spell.dice and fight.rules.spell_damage else ()
        yield Move(
            "cast",
            spell.name,
            spell.name,
            "; ".join(filter(None, (f"{spell.skill:+} to cast", spell.damage, f"{spell.cost} power"))),
            targets=foes_first,
            most=len(foes_first) if spell.area else 1,
            inputs=(*hero_toggle(caster), *damage, MODIFIER),
        )


def _refusal(fight: Fight, caster: Fighter, action: Action) -> str | None:
    cost = caster.sheet.spell_named(action.using).cost
    if cost > caster.power:
        return f"The spell costs {cost} power, with {caster.power} left. A Hero Point buys a temporary point."
    return too_few_points(caster, action)


def _cast(fight: Fight, caster: Fighter, action: Action, ask: Ask) -> Fight:
    rules = fight.rules
    spell = caster.sheet.spell_named(action.using)
    ask.announce("{0} casts {spell}.", caster.id, spell=spell.name)
    ask.mark(spell.name, caster.id)
    caster = _pay(caster, spell.cost)
    ask.show("Power spent", spell.cost, reveals=(caster.id,))
    attempt = action_by(caster, "Casting", spell.skill, casting_target(spell, rules), action, rules)
    result = roll_attempt(attempt, ask)
    caster = caster.spend(result.spent, f"Casting: {spell.name}")
    if not result.success:
        ask.announce("The spell fails.", caster.id)
        return fight.put(caster)
    ask.mark("hit", caster.id)
    damage = None
    if spell.dice and rules.spell_damage:
        # Damage comes before the saves, so that each target knows whether a failure kills.
        caster, damage = roll_damage(caster, spell.dice, HERO_DAMAGE.of(action), ask)
    fight = fight.put(caster)
    for target in action.targets:
        fight = fight.put(_strike(fight.fighter(target), caster.id, spell, damage, rules, ask))
    if spell.effect:
        ask.confide("For the GM to apply: {effect}", caster.id, effect=spell.effect)
    return fight


def _pay(caster: Fighter, cost: int) -> Fighter:
    temporary = min(cost, caster.temporary_power)
    return caster._replace(
        temporary_power=caster.temporary_power - temporary,
        power_spent=min(caster.sheet.power, caster.power_spent + cost - temporary),
    )


def _strike(
    target: Fighter, caster: FighterId, spell: Spell, damage: int | None, rules: Rules, ask: Ask
) -> Fighter:
    """The spell reaches one target. Death is cheated on the save where that would do, and else as a blow."""
    full, lessened = spell_damage(spell, damage or 0, target, rules)
    if spell.save == "none":
        ask.announce("It reaches {0}.", target.id)
        saved = deadly = False
    else:
        deadly = spell.deadly or (kills(target, full, rules) and not kills(target, lessened, rules))
        attempt = save_by(target, spell.level, 0, rules, deadly=deadly)._replace(against=(caster,))
        target, saved = roll_save(target, attempt, ask)
    if spell.deadly and not saved:
        return slay(target, rules, ask)
    if damage is None or (saved and spell.save == "negates"):
        return target
    if deadly and not saved:
        return suffer(target, full, rules, ask)
    return take_hit(target, lessened if saved else full, rules, ask)


CAST = Kind(_moves, _cast, _refusal)
