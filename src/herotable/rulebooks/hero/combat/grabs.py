"""The maneuvers that work by STR: Grabs and what follows them, Disarms, Shoves and Throws."""

from collections.abc import Callable, Iterator

from herotable.engine.asking import NO, Ask, Prompt
from herotable.engine.errors import spelling
from herotable.engine.game.effects import Effect
from herotable.engine.game.moves import Toggle
from herotable.engine.working import FighterId
from herotable.rulebooks.hero.combat.attack_profile import AttackProfile
from herotable.rulebooks.hero.damage import collisions, direct, harm
from herotable.rulebooks.hero.damage.explosion import blast
from herotable.rulebooks.hero.dice.notation import CLASS_POINTS, Dice, strength_dice
from herotable.rulebooks.hero.fight import health
from herotable.rulebooks.hero.fight.hooks import Lasting
from herotable.rulebooks.hero.fight.state import Fight, Fighter
from herotable.rulebooks.hero.resolution.contests import Modifier, SkillValue
from herotable.rulebooks.hero.resolution.values import RESOLUTIONS, muscle, talents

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
DICE_PER_BREAKFALL_PENALTY = 2


class Grip(Lasting):
    """On one who holds its `source` with more than plain STR: `amount` is the STR that holds on.

    `name` is "choke" for a Choke, and `cause` is the Telekinesis that holds, if any.
    """

    kind = "grip"

    def notes(self, fight: Fight, me: Fighter) -> Iterator[str]:
        if self._holds(fight, me) and not self.effect.name:
            yield f"{self.effect.cause or 'The Grab'} holds with STR {self.effect.amount}"

    def at_phase(self, fight: Fight, me: Fighter, ask: Ask) -> Fight:
        if not self._holds(fight, me):
            return fight.put(me.losing(self.effect))
        power = me.sheet.attacks_by_name.get(self.effect.cause)
        return health.pay(fight, me, power.end_cost, ask) if power else fight

    def _holds(self, fight: Fight, me: Fighter) -> bool:
        return any(other.id == self.effect.source for other in held_by(fight, me))


def held_by(fight: Fight, holder: Fighter) -> list[Fighter]:
    return [other for other in fight.fighters if other.grabbed_by == holder.id and not other.gone]


def grip_on(holder: Fighter, victim: FighterId) -> Effect:
    grips = (effect for effect in holder.effects_of(Grip.kind) if effect.source == victim)
    return next(grips, Effect(Grip.kind, source=victim, amount=holder.values["STR"]))


def grip_dice(holder: Fighter, victim: FighterId) -> Dice:
    """A martial Grab's extra STR holds on, but does no damage."""
    grip = grip_on(holder, victim)
    return strength_dice(grip.amount if grip.cause else holder.values["STR"])


def overpowers(fight: Fight, fighter: Fighter, strength: int, holder: Fighter, ask: Ask) -> bool:
    if not holder.standing:
        return True
    grabbed = fighter.grabbed_by == holder.id
    theirs = grip_on(holder, fighter.id).amount if grabbed else holder.values["STR"]
    sides = muscle(fighter, strength), muscle(holder, theirs)
    return RESOLUTIONS[fight.rules.resolution].struggle(*sides, fight.rules, ask)


def breakfall(fighter: Fighter) -> SkillValue | None:
    names = (name for name in fighter.sheet.skills_by_name if spelling(name) == "breakfall")
    return next((talents(fighter)[name] for name in names), None)


def fall(fight: Fight, target: Fighter, dice: Dice, ask: Ask) -> Fight:
    """Someone thrown for these dice lands prone, unless Breakfall keeps them on their feet."""
    skill = breakfall(target) if target.standing and not (target.stunned or target.prone) else None
    if skill:
        penalty = dice.whole // DICE_PER_BREAKFALL_PENALTY
        skill = skill._replace(modifiers=skill.modifiers + (Modifier("The fall", -penalty),) * bool(penalty))
        if RESOLUTIONS[fight.rules.resolution].skill(skill, None, fight.rules, ask) is not None:
            ask.announce("{0} breaks the fall, and lands upright.", target.id)
            return fight.put(target.but(windup=None, set_on=""))
    return harm.knock_down(fight, target, ask)


def follow_ups(fight: Fight) -> dict[str, str]:
    """The 6th edition's maneuvers come with Trip."""
    return {"squeeze": "Squeeze", "hurl": "Throw"} | ({"slam": "Slam"} if fight.rules.trip else {})


def follow_up(fight: Fight, holder: Fighter, victim: Fighter, how: str, ask: Ask) -> Fight:
    """Squeeze, throw or slam someone who is held. None needs a roll."""
    verb = {"squeeze": "squeezes", "hurl": "throws", "slam": "slams"}[how]
    ask.announce(f"{{0}} {verb} {{1}}.", holder.id, victim.id)
    dice = grip_dice(holder, victim.id)
    if how == "hurl":
        metres = max(2, collisions.throw_metres(grip_on(holder, victim.id).amount, victim.sheet.weight))
        fight = collisions.push(fight.put(victim.but(grabbed_by="")), holder.id, victim.id, metres, ask)
    fight = direct.inflict(fight, holder.id, direct.force(dice), victim.id, ask)
    if how == "slam":
        return harm.knock_down(fight, fight.fighter(victim.id), ask)
    return fall(fight, fight.fighter(victim.id), dice, ask) if how == "hurl" else fight


def throttle(fight: Fight, holder: Fighter, victim: Fighter, ask: Ask) -> Fight:
    """One Phase of a Choke."""
    ask.announce("{0} chokes {1}.", holder.id, victim.id)
    return direct.inflict(fight, holder.id, direct.force(CHOKE, "none"), victim.id, ask)


def _strength(profile: AttackProfile) -> int:
    """A Grab that names a weapon is made with Telekinesis, whose dice are its STR."""
    return profile.strength + profile.weapon.damage.points()


def _seize(fight: Fight, profile: AttackProfile, target: Fighter, name: str = "") -> Fight:
    holder = fight.fighter(profile.ocv.who)
    holder = holder.losing(grip_on(holder, target.id))
    grip = Effect(Grip.kind, name, target.id, _strength(profile), cause=profile.declared.weapon)
    if grip != grip_on(holder, target.id):
        holder = holder.gaining(grip)
    return fight.put(holder).put(target.but(grabbed_by=holder.id, windup=None, set_on=""))


def _grab(fight: Fight, profile: AttackProfile, target: Fighter, ask: Ask) -> Fight:
    ask.announce("{0} is grabbed.", target.id)
    fight = _seize(fight, profile, target)
    holder = fight.fighter(profile.ocv.who)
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


def _choke(fight: Fight, profile: AttackProfile, target: Fighter, ask: Ask) -> Fight:
    ask.announce("{0} is grabbed.", target.id)
    if profile.declared.option(NECK_GUARDED) or not _breathes(target):
        ask.announce("{0} cannot be choked.", target.id)
        return _seize(fight, profile, target)
    fight = _seize(fight, profile, target, "choke")
    return throttle(fight, fight.fighter(profile.ocv.who), fight.fighter(target.id), ask)


def _disarm(fight: Fight, profile: AttackProfile, target: Fighter, ask: Ask) -> Fight:
    """A sheet does not say which attacks are things held, so their owner does."""
    if not overpowers(fight, fight.fighter(profile.ocv.who), profile.strength, target, ask):
        ask.announce("{0} holds on.", target.id)
        return fight
    ask.announce("{0} is disarmed.", target.id)
    held = {
        f"drop:{name}": name
        for name, attack in target.sheet.attacks_by_name.items()
        if name not in target.dropped
        and (attack.limited.focus == "accessible" or not (attack.mental or attack.power))
        and attack.limited.focus != "inaccessible"
    }
    choice = ask.choose(DROP, target.id, {SOMETHING_ELSE: "Nothing to attack with"} | held)
    return fight.put(target.but(dropped=target.dropped | {held[choice]})) if choice in held else fight


def shove_metres(strength: int) -> int:
    return strength // CLASS_POINTS


def _shove(fight: Fight, profile: AttackProfile, target: Fighter, ask: Ask) -> Fight:
    metres = shove_metres(profile.strength)
    ask.announce("{0} is shoved back {distance}.", target.id, distance=fight.rules.written(metres))
    return collisions.push(fight.put(target.but(set_on="")), profile.ocv.who, target.id, metres, ask)


def _throw(fight: Fight, profile: AttackProfile, target: Fighter, ask: Ask) -> Fight:
    dice = strength_dice(profile.strength)
    fight = direct.inflict(fight, profile.ocv.who, direct.force(dice), target.id, ask)
    return fall(fight, fight.fighter(target.id), dice, ask)


def _throw_at(fight: Fight, profile: AttackProfile, target: Fighter, ask: Ask) -> Fight:
    """One roll of the dice hurts both the one thrown and the one hit."""
    holder = fight.fighter(profile.ocv.who)
    victim = next(other for other in held_by(fight, holder) if other.id != target.id)
    dice = grip_dice(holder, victim.id)
    ask.announce("{0} crashes into {1}.", victim.id, target.id)
    fight = collisions.land_beside(fight.put(victim.but(grabbed_by="")), victim.id, target.id)
    fight = blast(fight, direct.profile_with(fight, holder, direct.force(dice)), (victim.id, target.id), ask)
    return harm.knock_down(fight, fight.fighter(victim.id), ask)


HITS: dict[str, Callable[[Fight, AttackProfile, Fighter, Ask], Fight]] = {
    "grab": _grab,
    "choke": _choke,
    "disarm": _disarm,
    "shove": _shove,
    "throw": _throw,
    "throw at": _throw_at,
}
"""What a hit does, for the maneuvers that are no plain blow."""
