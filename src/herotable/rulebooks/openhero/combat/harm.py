"""What damage does: protections, rolling with it, unconsciousness and knock back. Also the price of power."""

from typing import NamedTuple

from herotable.engine.asking import NO, YES, Ask, Prompt
from herotable.engine.dice.rolls import MAX_DICE, Total, dice
from herotable.engine.map.walking import hurled
from herotable.engine.working import GM, FighterId
from herotable.rulebooks.openhero.combat.dice import AtMost
from herotable.rulebooks.openhero.combat.formulas import price
from herotable.rulebooks.openhero.combat.ground import HEX_FEET
from herotable.rulebooks.openhero.options import Rules
from herotable.rulebooks.openhero.sheet import Character
from herotable.rulebooks.openhero.state import Fight, Fighter

HALF = "half"
ROLL_WITH = Prompt(
    "roll_with",
    "Roll with the hit",
    "{0} is about to lose {damage} HP. Roll with the hit?",
    (
        (NO, "Take it all on HP"),
        (YES, "Move all that is allowed to POWER"),
        (HALF, "Move half as much to POWER"),
    ),
)


class Damage(NamedTuple):
    points: int
    type: str = "Physical"
    weak_point: bool = False
    head_shot: bool = False


def blocks(rules: Rules, sheet: Character) -> int:
    return -(-sheet.weight // rules.block_pounds)


def protection(rules: Rules, sheet: Character, damage_type: str, weak_point: bool = False) -> int:
    points = [
        layer.points
        for layer in sheet.protections
        if damage_type in layer.stops and not (weak_point and rules.weak_point_ignores in (layer.kind, "all"))
    ]
    return sum(points) if rules.protections_add else max(points, default=0)


def hurt(fight: Fight, who: FighterId, damage: Damage, ask: Ask) -> tuple[Fight, int]:
    """The fight after `damage` meets the usual defences, and the HP damage that got through."""
    target, rules = fight.fighter(who), fight.rules
    stopped = protection(rules, target.sheet, damage.type, damage.weak_point)
    ask.show(f"Protection against {damage.type}", stopped, "−", reveals=(who,))
    through = max(0, damage.points - stopped)
    absorbed = _roll_with(rules, target, through, ask)
    lost = through - absorbed
    if lost:
        ask.confide("{0} loses {lost} HP.", who, lost=lost)
    else:
        ask.announce("{0} is unhurt.", who)
    fight = fight.put(target._replace(hp=max(0, target.hp - lost), power=target.power - absorbed))
    chance = lost * (rules.head_shot_multiplier if damage.head_shot else 1)
    if lost and not target.knocked_out and _passes_out(fight, who, chance, ask):
        why = "fails the roll to stay conscious" if fight.fighter(who).hp else "has no HP left"
        ask.announce("{0} {why}, and is knocked out.", who, why=why)
        fight = fight.with_knocked_out(who)
    return fight, lost


def _roll_with(rules: Rules, target: Fighter, damage: int, ask: Ask) -> int:
    most = min(damage, target.power * rules.roll_with_percent // 100)
    if target.knocked_out or not most:
        return 0
    amounts = {NO: 0, YES: most} | ({HALF: most // 2} if most > 1 else {})
    options = {key: f"Move {n} to POWER" if n else "Take it all on HP" for key, n in amounts.items()}
    absorbed = amounts[ask.choose(ROLL_WITH, target.id, options, damage=damage)]
    if absorbed:
        ask.mark("Roll with the hit", target.id)
        ask.announce("{0} rolls with it.", target.id)
        ask.show("Moved to POWER", absorbed, "−", reveals=(target.id,))
    return absorbed


def _passes_out(fight: Fight, who: FighterId, chance: int, ask: Ask) -> bool:
    if not fight.fighter(who).hp:
        return True
    ask.show("Knocked out at or under", chance, reveals=(who,))
    return ask.roll(AtMost(fight.rules.knockout_die, chance), "Staying conscious (roll high)", who)


def knock_back(
    fight: Fight, who: FighterId, force: int, obstacle: int, ask: Ask, by: FighterId = GM
) -> Fight:
    """Throw a fighter by as much as `force` exceeds their BLOCKS. An `obstacle` of 0 feet is none."""
    feet = (force - blocks(fight.rules, fight.fighter(who).sheet)) * fight.rules.knock_back_feet
    if feet <= 0:
        return fight
    ask.announce("{0} is knocked back.", who)
    ask.confide("The knock back is {feet} feet.", reveals=(who,), feet=feet)
    fight = fight.without_grip_of(who).without_grips_on(who)
    if fight.battlefield and by != GM:
        return _fly(fight, who, by, feet, ask)
    return collide(fight, who, feet - obstacle, ask) if 0 < obstacle < feet else fight


def _fly(fight: Fight, who: FighterId, by: FighterId, feet: int, ask: Ask) -> Fight:
    """Across the map, as far as the first wall or fighter. A fighter who is hit is hurt as well."""
    field = fight.battlefield
    assert field
    for gone, step in enumerate(hurled(field, who, field.position(by).hex, feet // HEX_FEET), 1):
        struck = step.occupant if step.occupant and not fight.fighter(step.occupant).out else None
        if step.walls or struck:
            fight = collide(fight, who, feet - HEX_FEET * gone, ask)
            return collide(fight, struck, feet - HEX_FEET * gone, ask) if struck and not step.walls else fight
        if step.free:
            fight = fight._replace(battlefield=field.moved(who, hex=step.hex))
    return fight


def collide(fight: Fight, who: FighterId, feet_left: int, ask: Ask) -> Fight:
    ask.announce("{0} hits an obstacle.", who)
    count = min(feet_left // fight.rules.obstacle_feet, MAX_DICE)
    if not count:
        return fight
    # The GM rolls, since the number of dice would give away the fighter's BLOCKS.
    points = ask.roll(Total(dice(count, fight.rules.obstacle_die)), "Obstacle", GM)
    ask.show("Damage from the obstacle", points, reveals=(who,))
    return hurt(fight, who, Damage(points), ask)[0]


def exert(fight: Fight, who: FighterId, cost: int, overcharged: bool, ask: Ask) -> Fight:
    """Pay for a power. An overcharge's HP go past every defence, and a knockout waits for the TICK's end."""
    power, hp = price(cost, overcharged)
    if power:
        ask.show("POWER spent", power, reveals=(who,))
    fight = fight.paid(who, power)
    if not overcharged:
        return fight
    ask.mark("Overcharge", who)
    ask.announce("{0} overcharges.", who)
    ask.confide("The strain costs {hp} HP.", reveals=(who,), hp=hp)
    fighter = fight.fighter(who)
    fighter = fighter._replace(hp=max(0, fighter.hp - hp))
    fading = fighter.fading or _passes_out(fight.put(fighter), who, hp, ask)
    return fight.put(fighter._replace(fading=fading))
