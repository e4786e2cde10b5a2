"""Scoring points against a fighter: immunity, reductions, reactions, and falling."""

from __future__ import annotations

from typing import TYPE_CHECKING

from herotable.engine.asking import NO, Ask, Prompt
from herotable.engine.errors import spelling
from herotable.engine.text import counted
from herotable.engine.working import FighterId
from herotable.rulebooks.hero8.combat.limits import spend, why_spent
from herotable.rulebooks.hero8.hooks import Ability, Hit, Reaction
from herotable.rulebooks.hero8.status import DEFEATED, Status

if TYPE_CHECKING:
    from herotable.rulebooks.hero8.kit import Kit
    from herotable.rulebooks.hero8.state import Fight, Fighter

REACT = Prompt("react", "React to a hit", "{1} is about to score {points} against {0}. React?")
# A question of its own, so that a standing answer to scratches does not lose the fight.
LAST_CHANCE = Prompt("last_chance", "React to a final blow", "{1}'s hit for {points} would beat {0}. React?")
PICK_MODE = Prompt("mode", "How a defence works", "How does {0} use {ability} in this confrontation?")

NO_EFFECT = "It has no effect on"


def immunity(fight: Fight, hit: Hit) -> str | None:
    """What keeps `hit` from scoring at all, if anything."""
    target = fight.fighter(hit.target)
    if target.intangible or (hit.attacker and fight.fighter(hit.attacker).intangible):
        return "Intangible"
    for name, immune in target.kit.immunities:
        if immune(fight, hit):
            return name
    return None


def reduced(kit: Kit, hit: Hit) -> int:
    points = hit.points
    for _, reduction in kit.reductions:
        points -= reduction(hit)
    return max(0, points)


def is_decisive(hit: Hit, full: int) -> bool:
    """A called shot beats its target by scoring more than a fifth of its full points."""
    return hit.called and hit.points * 5 > full


def points_left(hit: Hit, points: int, full: int) -> int:
    """What a hit leaves of `points`, once it has been reduced."""
    return 0 if is_decisive(hit, full) else max(0, points - hit.points)


def score(fight: Fight, hit: Hit, ask: Ask) -> Fight:
    """Score `hit`, whose points include the attacker's bonuses."""
    if shield := immunity(fight, hit):
        ask.announce(NO_EFFECT + " {0} ({shield}).", hit.target, shield=shield)
        return fight
    target = fight.fighter(hit.target)
    if not target.points:
        return fight  # Already falling, in a tie.
    if target.kit.undecided and reduced(target.kit, hit):
        target = _pick_modes(fight, target, hit, ask)
        fight = fight.put(target)
    if ask.logging:
        for name, reduction in target.kit.reductions:
            if reduction(hit):
                ask.show(name, reduction(hit), "−", reveals=(target.id,))
    hit = hit._replace(points=reduced(target.kit, hit))
    if hit.attacker and target.kit.reactions:
        fight, hit = _react(fight, hit, hit.attacker, ask)
    if not hit.points:
        ask.confide("{0} loses nothing.", target.id)
        return fight
    if hit.rolled and hit.attacker and fight.fighter(hit.attacker).kit.recalls_last_hit:
        fight = fight.put(fight.fighter(hit.attacker)._replace(last_hit=hit.points))
    return _wound(fight, hit, ask)


def _pick_modes(fight: Fight, target: Fighter, hit: Hit, ask: Ask) -> Fighter:
    for ability in target.kit.undecided:
        modes = {spelling(mode.name): mode for mode in ability.modes}
        options = {key: mode.text for key, mode in modes.items()}
        facts = {"fight": fight, "me": target, "hit": hit, "modes": modes}
        key = ask.choose(PICK_MODE, target.id, options, ability=ability.name, **facts)
        ask.mark(ability.name, target.id)
        target = target._replace(chosen=target.chosen | {modes[key].name})
    return target


def _react(fight: Fight, hit: Hit, attacker: FighterId, ask: Ask) -> tuple[Fight, Hit]:
    while hit.points and (ready := _reactions(fight, hit)):
        target = fight.fighter(hit.target)
        prompt = REACT if points_left(hit, target.points, target.full) else LAST_CHANCE
        options = {NO: "Take it"} | {key: _label(*pair) for key, pair in ready.items()}
        key = ask.choose(
            prompt, target.id, options, attacker, points=hit.points, fight=fight, me=target, hit=hit
        )
        if key == NO:
            break
        ability, reaction = ready[key]
        ask.announce(reaction.text, target.id)
        fight = spend(fight, target.id, ability, reaction.limit, ask)
        if reaction.costs_turn:
            fight = fight.put(fight.fighter(target.id)._replace(owes_turn=True))
        hit = softened(hit, reaction)
    return fight, hit


def softened(hit: Hit, reaction: Reaction) -> Hit:
    return hit._replace(points=0 if reaction.softens is None else max(0, hit.points - reaction.softens))


def _reactions(fight: Fight, hit: Hit) -> dict[str, tuple[Ability, Reaction]]:
    target = fight.fighter(hit.target)
    return {
        reaction.key: (ability, reaction)
        for ability, reaction in target.kit.reactions
        if (hit.rolled or not reaction.rolls_only)
        and not (reaction.costs_turn and target.owes_turn)
        and not why_spent(fight, target, ability, reaction.limit)
    }


def _label(ability: Ability, reaction: Reaction) -> str:
    effect = "cancel it" if reaction.softens is None else f"{reaction.softens} off"
    return f"{ability.name} ({effect}{', for your next turn' if reaction.costs_turn else ''})"


def _wound(fight: Fight, hit: Hit, ask: Ask) -> Fight:
    target = fight.fighter(hit.target)
    points = points_left(hit, target.points, target.full)
    if is_decisive(hit, target.full):
        ask.announce("The called shot finds its mark.")
        ask.mark("decisive called shot", hit.attacker or hit.target)
    else:
        ask.confide("{0} loses {lost}, and has {left} left.", target.id, lost=hit.points, left=points)
    if points < target.lowest:
        fight, target = fight._replace(last_low=fight.round), target._replace(lowest=points)
    if points > 0:
        return fight.put(target._replace(points=points))
    fight = fight.put(target._replace(points=0, felled_by=hit.credit))
    if target.id in fight.tied:
        ask.announce("{0} is falling, but not before the tie is played out.", target.id)
        return fight
    return fall(fight, target.id, ask)


def fall(fight: Fight, who: FighterId, ask: Ask) -> Fight:
    """Beat a fighter, and give its level in battle points to the hero behind the last blow."""
    ask.announce("{0} is beaten.", who)
    fallen = fight.fighter(who)._replace(status=Status.BEATEN)
    return reward_defeat(fight.put(fallen), fallen, fallen.felled_by, ask)


def reward_defeat(fight: Fight, loser: Fighter, by: FighterId | None, ask: Ask) -> Fight:
    if by and all(self.status in DEFEATED for self in fight.selves(loser)):
        victor, level = fight.leader(by), loser.sheet.level_reached
        if victor.side != loser.side:
            fight = fight.put(earn(victor, level, ask))
    return fight


def earn(hero: Fighter, battle_points: int, ask: Ask) -> Fighter:
    earned = hero.earned + battle_points
    if ask.logging:
        ask.confide("{0} earns {points}.", hero.id, points=counted(battle_points, "battle point"))
        before, level = (hero.sheet.earning(n).level_reached for n in (hero.earned, earned))
        if level > before:
            ask.confide("{0} reaches level {level}!", hero.id, level=level)
    return hero._replace(earned=earned)


def heal(fight: Fight, who: FighterId, points: int, ask: Ask) -> Fight:
    """Restore points, up to full. It is too late for a fighter who has none."""
    fighter = fight.fighter(who)
    if fighter.points == 0 or fighter.points == fighter.full:
        return fight
    points = min(fighter.full, fighter.points + points)
    ask.confide("{0} is back up to {points}.", who, points=points)
    return fight.put(fighter._replace(points=points))
