"""The plans that are attacks: now, held, or with a thing."""

from operator import attrgetter

from herotable.engine.game.moves import Action
from herotable.rulebooks.hero.character.maneuvers import WITH_A_THING
from herotable.rulebooks.hero.computer.arsenal import Choice
from herotable.rulebooks.hero.computer.matchups import matchups
from herotable.rulebooks.hero.computer.openings import (
    NO_MAP,
    Opening,
    Priced,
    attack_on,
    opening,
    sorted_out,
)
from herotable.rulebooks.hero.computer.outlook import Outlook, Target, Weighed
from herotable.rulebooks.hero.computer.plans import Plans
from herotable.rulebooks.hero.computer.sight import allowed
from herotable.rulebooks.hero.computer.tempo import about_to_act, free_to_abort, guard_will_drop, last_call
from herotable.rulebooks.hero.fight.hooks import lacks
from herotable.rulebooks.hero.fight.state import FULL_PHASE, NO_STANCE, Declaration
from herotable.rulebooks.hero.ground import things
from herotable.rulebooks.hero.ground.shapes import shape_of
from herotable.rulebooks.hero.moves import attacking

FOES_TO_A_BYSTANDER = 3
"""With no map, an area catches one more for each so many of the other foes."""
MOST_CAUGHT = 4
SURE_ENOUGH = 0.8
BRAWNY = 25
"""With less STR, nothing that it can lift is a better weapon than its own."""
UNANSWERED = attrgetter("unanswered")


def attack(plans: Plans, target: Target) -> list[Weighed]:
    """It gives those that were simple."""
    return _attack_with(plans, target, _opening(plans, target))


def _opening(plans: Plans, target: Target) -> Opening:
    approach = plans.ground.approach(target) if plans.ground else NO_MAP
    return opening(target.matchup, target.to_take, approach, plans.outlook.weights)


def _attack_with(plans: Plans, target: Target, found: Opening) -> list[Weighed]:
    outlook, simple = plans.outlook, plans.outlook.weighed(target, found.simple)
    if not _first_allowed(plans, target, simple) or target.spoils or plans.keeps_all:
        simple += (spare := outlook.weighed(target, found.spare))
        _first_allowed(plans, target, spare)
    whole, friends, wound_up = target.stake * target.timely, len(outlook.friends), None
    for special in found.special:
        choice, kept = special.choice, 1.0
        share = special.share + friends * special.for_a_friend
        if choice.profile.hit.maneuver.delayed:
            kept = wound_up = outlook.wound_up(target) if wound_up is None else wound_up
        each = kept * (whole * share + target.spoils)
        needed = plans.floor + outlook.end_price * choice.end + outlook.heat * choice.exposure
        if each * (len(outlook.targets) if choice.is_area else 1) > needed:
            caught = _most_caught(plans, target, choice) if choice.is_area else 1
            if caught and each * caught > needed:
                _work_out(plans, target, special, caught, kept)
    return simple


def _first_allowed(plans: Plans, target: Target, attacks: list[Weighed]) -> bool:
    """False if the best of them was refused."""
    for each in attacks:
        if each.worth <= plans.floor:
            break
        plans.consider(each.worth, each.choice.at(plans.me.id, target.foe.id), each.choice, target)
    return not attacks or plans.floor >= attacks[0].worth


def _work_out(plans: Plans, target: Target, special: Priced, caught: int, kept: float) -> None:
    """A special attack, of whose gain so much is `kept`."""
    outlook, ground, me, choice = plans.outlook, plans.ground, plans.me, special.choice
    hit, (weighed,) = choice.profile.hit, outlook.weighed(target, [special])
    gain, cost = weighed.gain, weighed.gain - weighed.worth
    if hit.maneuver.delayed and kept * caught * gain - cost > plans.floor:
        # On a map, one who acts first need only step away.
        escapes = ground and hit.close and about_to_act(plans.fight, [target.foe])
        if len(outlook.foes) == 1 and special.share:  # No blow does more than end the fight.
            kept = min(kept, choice.odds.chance * (1 + outlook.weights.finishing) / special.share)
        kept *= outlook.undisturbed(target) / (2 if escapes else 1)
    if kept * caught * gain - cost <= plans.floor or (ground and attacking.unusable(me, choice.profile)):
        return
    action = choice.at(me.id, target.foe.id)
    if ground and choice.is_area:
        gain, action = ground.area(choice, target, lambda other: outlook.splash(other, choice))
    elif ground and hit.maneuver.metres_per_dc:
        action, choice = ground.charge(action, target, choice)
        (charge,) = outlook.weighed(target, [_priced(plans, target, choice)])
        gain, cost = charge.gain, charge.gain - charge.worth
    elif caught > 1:
        others = [other for other in outlook.targets if other is not target][: caught - 1]
        gain += sum([outlook.splash(other, choice) for other in others])
        action = choice.at(me.id, target.foe.id, *[other.foe.id for other in others])
    if kept * gain:
        plans.consider(kept * gain - cost, action, choice, target)


def _priced(plans: Plans, target: Target, choice: Choice) -> Priced:
    return attack_on(target.matchup, choice, target.to_take, plans.outlook.weights)


def _most_caught(plans: Plans, target: Target, choice: Choice) -> int:
    if plans.ground:
        return max(map(len, plans.ground.aims(choice, target).values()), default=0)
    shape, others = shape_of(choice.profile.hit.weapon), len(plans.outlook.targets) - 1
    if not shape.size or shape.selective == "accurate" or choice.action.move != "attack":
        return 1
    return min(MOST_CAUGHT, 1 - others // -FOES_TO_A_BYSTANDER)


def hold(plans: Plans, target: Target, attacks: list[Weighed]) -> None:
    """Until the foe may have dropped its guard, or be unable to abort or to hit back.

    On a map the foe may be out of reach by then, so there it only waits out a Dodge or a Block.
    """
    outlook, fight, me, foe = plans.outlook, plans.fight, plans.me, target.foe
    if fight.acting != me.id or fight.last_call or target.spoils:
        return
    if not target.matchup.usual.odds.chance:  # To recover would leave it open when a ghost turns solid.
        plans.consider(outlook.phase / 2, Action(me.id, "hold"))
    if guard_will_drop(fight, me, foe):
        (unguarded,) = matchups(fight, me, [foe._replace(stance=NO_STANCE)])
        target, kept = target._replace(matchup=unguarded), 1.0
        attacks = outlook.weighed(target, _opening(plans, target).simple)
    else:
        kept = max(0, 1 - outlook.weights.risk * outlook.coming / outlook.left)
        if plans.ground or not attacks or kept * max(map(UNANSWERED, attacks)) <= plans.floor:
            return
        if target.matchup.wary and free_to_abort(foe, last_call(fight, me)):
            return
    usable = [each.unanswered for each in attacks if not attacking.unusable(me, each.choice.profile)]
    if (worth := kept * max(usable, default=0)) > 0:
        plans.consider(worth, Action(me.id, "hold"))


def use_a_thing(plans: Plans, target: Target) -> None:
    """Swinging or throwing what it carries, or else lifting the heaviest thing at hand to do so."""
    fight, me = plans.fight, plans.me
    if me.effects and (thing := things.carried(me)):
        for move in WITH_A_THING:
            declared = Declaration(
                move, thing=thing.kind, range=plans.ground.approach(target).far if plans.ground else 0
            )
            choice = target.matchup.declared(declared)
            made = choice._replace(action=Action(me.id, move, thing.kind), levels=(me.levels,))
            _attack_with(plans, target, sorted_out([_priced(plans, target, made)]))
        if lacks(me, "movement") and not me.grabbed_by:
            plans.consider(plans.outlook.phase / 10, Action(me.id, "put_down"))
    elif _could_use_a_thing(plans, target):
        near = sorted(things.at_hand(fight, me), key=lambda thing: -things.BUILDS[thing.kind].kg)
        if thing := next((t for t in near if allowed(fight, Action(me.id, "lift", t.name))), None):
            laden = things.carrying(me, thing)._replace(halves=1)
            after = Plans(Outlook(fight.put(laden), laden, plans.outlook.weights))
            after.floor = plans.floor
            use_a_thing(after, target)
            if after.found and (best := after.found[-1]).choice:
                plans.consider(best.worth, Action(me.id, "lift", thing.name))


def _could_use_a_thing(plans: Plans, target: Target) -> bool:
    """A thing adds no dice to a blow, but it reaches farther, and a large one is hard to dodge."""
    me, usual, ground = plans.me, target.matchup.usual, plans.ground
    if me.values["STR"] < BRAWNY or me.halves < FULL_PHASE or not usual.profile.hit.close:
        return False
    return usual.odds.chance < SURE_ENOUGH or bool(ground and not ground.might_reach(usual.profile, target))
