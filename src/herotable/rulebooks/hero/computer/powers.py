"""Attacks that do something other than damage. Each is worth a share of a fighter."""

from collections.abc import Iterator
from functools import lru_cache

from herotable.engine.game.moves import Action
from herotable.rulebooks.hero.character.sheet import Sheet
from herotable.rulebooks.hero.combat import switches
from herotable.rulebooks.hero.combat.on_hit import DAMAGE, OnHit, on_hit
from herotable.rulebooks.hero.computer.arsenal import Choice
from herotable.rulebooks.hero.computer.outlook import Outlook, Target
from herotable.rulebooks.hero.computer.places import Ground
from herotable.rulebooks.hero.computer.sight import offered
from herotable.rulebooks.hero.computer.switching import has_a_use_for
from herotable.rulebooks.hero.fight.state import Declaration, Fighter
from herotable.rulebooks.hero.powers.attacks.naked import NakedAdvantage
from herotable.rulebooks.hero.powers.guards.deflection import Deflection
from herotable.rulebooks.hero.powers.used import Used

FOES = 2
NOT_EVEN_CLOSE = 0.7
"""A use that is worth less than this much of a Phase is forgotten."""

Use = tuple[float, Action]


def uses(outlook: Outlook, ground: Ground | None, floor: float) -> Iterator[Use]:
    """It leaves out those on a foe that are worth less than `floor`."""
    fight, me = outlook.fight, outlook.me
    unaimed, aimed = _playable(me.sheet)
    for used in unaimed:
        if (used.end <= me.end or not fight.rules.track_end) and (gain := used.worth(fight, me)):
            actions = [action for action in offered(fight, me, used.move) if action.using == used.name]
            yield from ((outlook.weights.helping * outlook.stake * gain, action) for action in actions[:1])
    if not aimed:
        return
    # A power is best on whoever matters most, and has the most left.
    targets = sorted(outlook.targets, key=lambda target: -target.stake * target.left)[:FOES]
    for declared, does in aimed:
        choice = targets[0].matchup.declared(declared)
        if choice.end > me.end:
            continue
        if choice.profile.hit.helps or does.only_on_owner:
            yield from _on_friends(outlook, choice, does)
        if not does.only_on_owner:
            yield from _on_foes(outlook, ground, declared, does, targets, floor)


def _on_friends(outlook: Outlook, choice: Choice, does: OnHit) -> Iterator[Use]:
    """One who obeys a foe would only use the help against its friends."""
    fight, me, weight = outlook.fight, outlook.me, outlook.weights.helping / (1 + len(outlook.friends))
    side = fight.commander(me).side
    for friend in [me] if does.only_on_owner else fight.fighters:
        ours = fight.commander(friend).side == side and not friend.gone
        if ours and (gain := does.worth(fight, me, choice.profile.hit, friend)):
            action = Action(me.id, "attack", choice.profile.declared.weapon, (friend.id,), does.plan())
            yield weight * gain - outlook.cost(choice.end), action


def _on_foes(
    outlook: Outlook,
    ground: Ground | None,
    declared: Declaration,
    does: OnHit,
    targets: list[Target],
    floor: float,
) -> Iterator[Use]:
    """On the first of them that it can affect."""
    me = outlook.me
    for target in targets:
        choice = target.matchup.declared(declared)
        if not (worth := does.worth(outlook.fight, me, choice.profile.hit, target.foe)):
            continue
        least = max(NOT_EVEN_CLOSE * outlook.phase, 0 if choice.is_area else floor)
        if (whole := outlook.weights.powers * target.stake * worth) * choice.odds.chance < least:
            return
        if ground and not ground.might_reach(choice.profile, target):
            continue
        if ground and (far := ground.approach(target).far):
            choice = target.matchup.declared(declared._replace(range=far))
        choice = choice._replace(action=Action(me.id, "attack", declared.weapon, (), does.plan()))
        gain, action = whole * choice.odds.chance, choice.at(me.id, target.foe.id)
        if ground and choice.is_area:
            caught, action = ground.area(choice, target, lambda _: 1)
            gain *= caught
        if gain:
            yield gain - outlook.cost(choice.end, choice.odds.hits * choice.backlash), action
            return


@lru_cache(maxsize=256)
def _playable(sheet: Sheet) -> tuple[list[Used], list[tuple[Declaration, OnHit]]]:
    """The powers that can say what they are worth: those with a move of their own, and the aimed."""
    used = (power for power in sheet.powers_by_name.values() if isinstance(power, Used))
    aimed = ((Declaration(weapon=name), on_hit(weapon)) for name, weapon in sheet.attacks_by_name.items())
    return (
        [power for power in used if type(power).worth is not Used.worth],
        [(declared, does) for declared, does in aimed if type(does).worth is not OnHit.worth],
    )


def unplayed(me: Fighter) -> Iterator[str]:
    """What the computer has no use for."""
    sheet = me.sheet
    for name, weapon in sheet.attacks_by_name.items():
        yield from [name] * (on_hit(weapon) is not DAMAGE and type(on_hit(weapon)).worth is OnHit.worth)
    for name, used in Used.of(me).items():
        yield from [name] * (
            type(used).worth is Used.worth and not isinstance(used, Deflection | NakedAdvantage)
        )
    yield from (name for name, power in NakedAdvantage.of(me).items() if power.area)
    yield from sorted(name for name in sheet.starts_off if not has_a_use_for(switches.entry(me, name)))
