"""The moves that the hard computer tries, besides the one that the ordinary computer would make."""

from collections.abc import Iterator
from itertools import islice

from herotable.engine.game.moves import Action
from herotable.rulebooks.hero.character.maneuvers import STANDARD, versions
from herotable.rulebooks.hero.combat.attack_profile import can_push
from herotable.rulebooks.hero.computer import powers, tactics
from herotable.rulebooks.hero.computer.on_a_map import clear_area
from herotable.rulebooks.hero.computer.ranking import Choice, ranked
from herotable.rulebooks.hero.computer.sight import allowed, foes_of, friends_of, in_sight
from herotable.rulebooks.hero.fight.state import Fight, Fighter
from herotable.rulebooks.hero.moves import attacking
from herotable.rulebooks.hero.moves.attack_inputs import PUSH
from herotable.rulebooks.hero.powers.attacks import naked

FOES = 3


def options(fight: Fight, me: Fighter) -> list[Action]:
    found: list[Action] = []
    for action in _options(fight, me):
        weapon = me.sheet.attacks_by_name.get(str(action.inputs.get("weapon", action.using)))
        if fight.battlefield and weapon and weapon.area:
            if not (aimed := clear_area(fight, me, action)):
                continue
            action = aimed[1]
        if action not in found and allowed(fight, action):
            found.append(action)
    return found


def _options(fight: Fight, me: Fighter) -> Iterator[Action]:
    if not (foes := in_sight(fight, me, foes_of(fight, me))):
        yield from (Action(me.id, "recover"), Action(me.id, "dodge"))
        return
    targets = ranked(fight, me, foes)[:FOES]
    _, foe, every = targets[0]
    choices = [choice for choice in every if not attacking.unusable(me, choice.profile)]
    firsts = [next((c for c in choices if c.move in moves), None) for moves in _FAMILIES]
    strike, haymaker, _ = firsts
    yield from _pushed(me, foe, strike)
    for _, other, its in targets[1:]:
        yield from _pushed(me, other, its[0]) or [its[0].action(me.id, other.id)]
    yield from _pushed(me, foe, haymaker)
    yield from (choice.action(me.id, foe.id) for choice in firsts if choice)
    yield Action(me.id, "recover")
    yield from filter(
        None, (tactics.approach(fight, me, foe.id, 1), tactics.keep_distance(fight, me, foe.id))
    )
    yield from (action for _, action in powers.uses(fight, me, foes)[:2])
    for choice in choices:
        if choice.profile.weapon.area and choice.move == "attack":
            yield choice.action(me.id, *(other.id for _, other, _ in targets[:2]))
    yield from (choice.action(me.id, foe.id) for choice in choices[:3])
    yield from _charges(fight, me, foe)
    yield from (choice.action(me.id, foe.id) for choice in choices if choice.profile.maneuver.target_falls)
    dodges = versions(me.sheet, "dodge")
    yield Action(me.id, "dodge", max(dodges, key=lambda name: dodges[name].dcv))
    yield Action(me.id, "grab", "", (foe.id,))
    yield from [Action(me.id, "trip", "", (foe.id,))] * (fight.rules.trip and not foe.prone)
    yield from [Action(me.id, "hold")] * (not fight.last_call)
    yield from [Action(me.id, "escape")] * bool(me.grabbed_by)
    rescues = (
        way
        for friend in friends_of(fight, me)
        for e in friend.effects
        for way in e.ways_out(fight, friend, me)
    )
    yield from islice(rescues, 1)


_FAMILIES = ("attack", "martial"), ("haymaker",), ("multiple",)


def _pushed(me: Fighter, foe: Fighter, choice: Choice | None) -> list[Action]:
    if (
        not choice
        or choice.move == naked.MOVE
        or not can_push(choice.profile.weapon, choice.profile.maneuver)
    ):
        return []
    action = choice.action(me.id, foe.id)
    return [action._replace(inputs={**action.inputs, PUSH.name: PUSH.high})]


def _charges(fight: Fight, me: Fighter, foe: Fighter) -> Iterator[Action]:
    names = attacking.strongest_first(me, fight.rules)
    weapons = attacking.weapons_for(STANDARD["move_through"], me.sheet, names)
    inputs = {"weapon": weapons[0]} if weapons != [""] else {}
    velocity = {} if fight.battlefield else {"velocity": attacking.top_speed(me, fight.rules)}
    yield Action(me.id, "move_through", "", (foe.id,), {**inputs, **velocity})
