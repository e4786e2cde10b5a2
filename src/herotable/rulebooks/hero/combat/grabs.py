"""The maneuvers that work by STR: Grabs and what follows them, Disarms, Shoves and Throws."""

from collections.abc import Callable

from herotable.engine.asking import NO, Ask, Prompt
from herotable.engine.errors import spelling
from herotable.engine.game.moves import Toggle
from herotable.engine.map.hexes import HEX
from herotable.engine.working import FighterId
from herotable.rulebooks.hero.character.characteristics import throw_metres
from herotable.rulebooks.hero.character.entries import Attack
from herotable.rulebooks.hero.damage import collisions
from herotable.rulebooks.hero.damage.blows import strike
from herotable.rulebooks.hero.damage.collisions import fall, knock_down
from herotable.rulebooks.hero.damage.harm import inflict
from herotable.rulebooks.hero.dice.notation import CLASS_POINTS, Dice, strength_dice
from herotable.rulebooks.hero.fight.grips import Grip, grip_on, seize
from herotable.rulebooks.hero.fight.hit import Hit, force
from herotable.rulebooks.hero.fight.state import Fight, Fighter
from herotable.rulebooks.hero.ground import things
from herotable.rulebooks.hero.resolution.values import RESOLUTIONS, muscle

DROP = Prompt("drop", "Disarmed", "{0} is disarmed. What falls?")
FOLLOW_UP = Prompt(
    "follow_up",
    "After a Grab",
    "{0} has hold of {1}. What now? It takes no more time.",
    (("squeeze", "Squeeze"), ("hurl", "Throw"), ("slam", "Slam")),
)
SOMETHING_ELSE = "nothing"
NECK_GUARDED = Toggle("guarded", "The target has rigid neck armor, or does not breathe")
CHOKE = Dice(1)


def grip_dice(holder: Fighter, victim: FighterId) -> Dice:
    """A martial Grab's extra STR holds on, but does no damage."""
    grip = grip_on(holder, victim)
    return strength_dice(grip.strength if grip.name else holder.values["STR"])


def overpowers(fight: Fight, fighter: Fighter, strength: int, holder: Fighter, ask: Ask) -> bool:
    if not holder.standing:
        return True
    grabbed = fighter.grabbed_by == holder.id
    theirs = grip_on(holder, fighter.id).strength if grabbed else holder.values["STR"]
    sides = muscle(fighter, strength), muscle(holder, theirs)
    return RESOLUTIONS[fight.rules.resolution].struggle(*sides, fight.rules, ask)


def follow_ups(fight: Fight) -> dict[str, str]:
    """The 6th edition's maneuvers come with Trip."""
    return {"squeeze": "Squeeze", "hurl": "Throw"} | ({"slam": "Slam"} if fight.rules.trip else {})


def _wrench(fight: Fight, holder: Fighter, victim: FighterId, weapon: Attack, ask: Ask) -> Fight:
    return inflict(fight, Hit.plain(fight, "touch", holder.id, weapon), victim, ask, named=True)


def follow_up(fight: Fight, holder: Fighter, victim: Fighter, how: str, ask: Ask) -> Fight:
    """Squeeze, throw or slam someone who is held. None needs a roll."""
    verb = {"squeeze": "squeezes", "hurl": "throws", "slam": "slams"}[how]
    ask.announce(f"{{0}} {verb} {{1}}.", holder.id, victim.id)
    dice = grip_dice(holder, victim.id)
    if how == "hurl":
        metres = max(HEX, throw_metres(grip_on(holder, victim.id).strength, victim.totals.weight))
        fight = collisions.push(fight.put(victim._replace(grabbed_by="")), holder.id, victim.id, metres, ask)
    fight = _wrench(fight, holder, victim.id, force(dice), ask)
    if how == "slam":
        return knock_down(fight, fight.fighter(victim.id), ask)
    return fall(fight, fight.fighter(victim.id), dice.whole, ask) if how == "hurl" else fight


def throttle(fight: Fight, holder: Fighter, victim: Fighter, ask: Ask) -> Fight:
    """One Phase of a Choke."""
    ask.announce("{0} chokes {1}.", holder.id, victim.id)
    return _wrench(fight, holder, victim.id, force(CHOKE, "none"), ask)


def _seize(fight: Fight, hit: Hit, strength: int, target: Fighter, *, choking: bool = False) -> Fight:
    """A Grab that names a weapon is made with Telekinesis, whose dice are its STR."""
    grip = Grip(
        hit.declared.weapon, target.id, strength=strength + hit.weapon.damage.points(), choking=choking
    )
    return seize(fight, fight.fighter(hit.by), grip)


def _grab(fight: Fight, hit: Hit, strength: int, target: Fighter, ask: Ask) -> Fight:
    ask.announce("{0} is grabbed.", target.id)
    fight = _seize(fight, hit, strength, target)
    holder = fight.fighter(hit.by)
    dice = grip_dice(holder, target.id)
    if dice.empty:
        return fight
    notes = {"squeeze": "", "hurl": ", prone, let go", "slam": ", prone"}
    options = {how: f"{label} ({dice.written}{notes[how]})" for how, label in follow_ups(fight).items()}
    choice = ask.choose(FOLLOW_UP, holder.id, {NO: "Just hold on"} | options, target.id)
    return fight if choice == NO else follow_up(fight, holder, fight.fighter(target.id), choice, ask)


def _breathes(fighter: Fighter) -> bool:
    sealed = any("selfcontained" in spelling(f"{entry.name} {entry.note}") for entry in fighter.sheet.manual)
    return fighter.sheet.automaton == "no" and not sealed


def _choke(fight: Fight, hit: Hit, strength: int, target: Fighter, ask: Ask) -> Fight:
    ask.announce("{0} is grabbed.", target.id)
    if hit.declared.option(NECK_GUARDED) or not _breathes(target):
        ask.announce("{0} cannot be choked.", target.id)
        return _seize(fight, hit, strength, target)
    fight = _seize(fight, hit, strength, target, choking=True)
    return throttle(fight, fight.fighter(hit.by), fight.fighter(target.id), ask)


def _disarm(fight: Fight, hit: Hit, strength: int, target: Fighter, ask: Ask) -> Fight:
    """A sheet does not say which attacks are things held, so their owner does. A Grab By keeps a thing."""
    if not overpowers(fight, fight.fighter(hit.by), strength, target, ask):
        ask.announce("{0} holds on.", target.id)
        return fight
    ask.announce("{0} is disarmed.", target.id)
    if thing := things.carried(target):
        taker = fight.fighter(hit.by)
        if hit.maneuver.passes and things.can_lift(taker.values["STR"], thing) and not things.carried(taker):
            ask.announce("{0} makes off with the {thing}.", hit.by, thing=thing.kind)
            return fight.put(things.empty_handed(target)).put(things.carrying(taker, thing))
        return things.let_fall(fight, target)
    held = {
        f"drop:{name}": name
        for name, attack in target.sheet.attacks_by_name.items()
        if name not in target.dropped
        and (attack.limited.focus == "accessible" or not (attack.mental or attack.power))
        and attack.limited.focus != "inaccessible"
    }
    choice = ask.choose(DROP, target.id, {SOMETHING_ELSE: "Nothing to attack with"} | held)
    return fight.put(target._replace(dropped=target.dropped | {held[choice]})) if choice in held else fight


def shove_metres(strength: int) -> int:
    return strength // CLASS_POINTS


def _shove(fight: Fight, hit: Hit, strength: int, target: Fighter, ask: Ask) -> Fight:
    metres = shove_metres(strength)
    ask.announce("{0} is shoved back {distance}.", target.id, distance=fight.rules.written(metres))
    return collisions.push(fight.put(target._replace(set_on="")), hit.by, target.id, metres, ask)


def _throw(fight: Fight, hit: Hit, strength: int, target: Fighter, ask: Ask) -> Fight:
    dice = strength_dice(strength)
    fight = _wrench(fight, fight.fighter(hit.by), target.id, force(dice), ask)
    return fall(fight, fight.fighter(target.id), dice.whole, ask)


def _throw_at(fight: Fight, hit: Hit, strength: int, target: Fighter, ask: Ask) -> Fight:
    """One roll of the dice hurts both the one thrown and the one hit."""
    holder = fight.fighter(hit.by)
    victim = next(other for other in fight.held_by(holder) if other.id != target.id)
    crash = Hit.plain(fight, "touch", holder.id, force(grip_dice(holder, victim.id)))
    ask.announce("{0} crashes into {1}.", victim.id, target.id)
    fight = collisions.land_beside(fight.put(victim._replace(grabbed_by="")), victim.id, target.id)
    fight = strike(fight, crash, (victim.id, target.id), ask)
    return knock_down(fight, fight.fighter(victim.id), ask)


HITS: dict[str, Callable[[Fight, Hit, int, Fighter, Ask], Fight]] = {
    "grab": _grab,
    "choke": _choke,
    "disarm": _disarm,
    "snatch": _disarm,
    "shove": _shove,
    "throw": _throw,
    "throw at": _throw_at,
}
"""What a hit does with so much STR, for the maneuvers that are no plain blow."""
