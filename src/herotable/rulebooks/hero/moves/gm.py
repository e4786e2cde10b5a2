"""The GM's own moves."""

from collections.abc import Iterator
from functools import partial

from herotable.engine.asking import Ask
from herotable.engine.game.move_kinds import MoveKind, beginning
from herotable.engine.game.moves import Action, Move, Number, Pick, Toggle
from herotable.engine.working import FighterId
from herotable.rulebooks.hero import clock, edits
from herotable.rulebooks.hero.combat.lingering import Hazard
from herotable.rulebooks.hero.dice.notation import MAX_DAMAGE_DICE
from herotable.rulebooks.hero.fight.speed import SEGMENTS
from herotable.rulebooks.hero.fight.state import Fight

DICE = Number("dice", "Dice", 4, 1, MAX_DAMAGE_DICE, folded=False)
KILLING = Toggle("killing", "Killing", folded=False)
AGAINST = Pick(
    "against",
    "Against",
    "PD",
    {"PD": "PD", "ED": "ED", "mental": "Mental Defense", "none": "No defense"},
    folded=False,
)
ROLLS = Number("rolls", "Rolls in all", 1, 1, 256, help="For damage over time. The first is made now.")
INTERVAL = Number("interval", "Segments apart", SEGMENTS, 1, 9999)
HEAL = Toggle("heal", "Heal BODY and refill charges too", folded=False)


GROUP = "Hazards and rest"
DAMAGE = Move(
    "damage",
    "Deal damage",
    "",
    "A fall, a fire, a collapsing wall",
    inputs=(DICE, KILLING, AGAINST, ROLLS, INTERVAL),
)
REST = Move("rest", "Rest", "", "All STUN and END come back", inputs=(HEAL,))


def _on_the_living(move: Move, fight: Fight, gm: FighterId) -> Iterator[Move]:
    if living := tuple(fighter.id for fighter in fight.fighters if not fighter.dead):
        yield move._replace(group=GROUP, targets=living, most=len(living))


def _cannot_rest(fight: Fight, gm: FighterId, action: Action) -> str | None:
    return "There is no resting during a fight." if fight.under_way else None


def _rest(fight: Fight, gm: FighterId, action: Action, ask: Ask) -> Fight:
    for target in action.targets:
        ask.announce("{0} rests.", target)
        fight = edits.without_upkeep(fight, target)
        fighter = fight.fighter(target)
        # Whoever has fled, been captured or been set aside as another's form stays so.
        fight = fight.put(
            edits.rested(fighter, healed=HEAL.of(action))._replace(
                withdrawn=fighter.withdrawn, left=fighter.left
            )
        )
    return fight


def _damage(fight: Fight, gm: FighterId, action: Action, ask: Ask) -> Fight:
    dice, killing, left = DICE.of(action), KILLING.of(action), ROLLS.of(action) - 1
    name = f"{dice}d6{' killing' * killing}"
    hazard = Hazard(
        name,
        amount=left,
        dice=dice,
        interval=INTERVAL.of(action),
        killing=killing,
        against=AGAINST.of(action),
    )
    for target in action.targets:
        ask.announce("{0} is hurt.", target)
        fight = hazard.hurt(fight, target, ask)
        fight = hazard.put_on(fight, target) if left else fight
    return fight


KINDS: dict[str, MoveKind[Fight, FighterId]] = {
    **beginning(
        lambda fight, action, ask: clock.begin(fight, ask),
        begun=lambda fight: fight.time,
        sides=Fight.standing_sides,
        detail="On Segment 12",
    ),
    "damage": MoveKind(partial(_on_the_living, DAMAGE), _damage),
    "rest": MoveKind(partial(_on_the_living, REST), _rest, _cannot_rest),
}
