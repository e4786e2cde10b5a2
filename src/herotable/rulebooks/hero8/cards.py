"""A confrontation at a glance."""

from collections.abc import Iterator
from itertools import combinations

from herotable.engine.game.display import Bar, Board, Card, Stat
from herotable.engine.text import counted
from herotable.engine.working import Told
from herotable.rulebooks.hero8.character.campaign import cheats_death
from herotable.rulebooks.hero8.combat import turns
from herotable.rulebooks.hero8.combat.limits import left_in_story
from herotable.rulebooks.hero8.edits import limited
from herotable.rulebooks.hero8.hooks import Limit
from herotable.rulebooks.hero8.state import Fight, Fighter
from herotable.rulebooks.hero8.status import Status


def card(fight: Fight, me: Fighter) -> Card:
    sheet = me.sheet.earning(me.earned)
    stats = [Stat("Level", sheet.level_reached)]
    if not (me.summoner or fight.raging):  # Beside a falling bar of points, they would only confuse.
        stats.append(Stat("Battle points", sheet.battle_total))
    if me.initiative and not me.summoner:
        stats.append(Stat("Initiative", me.initiative))
    bars = (Bar("Points", me.points, me.full),)
    conditions, notes = tuple(_conditions(fight, me)), tuple(_notes(fight, me))
    return Card(me.id, me.name, me.side, bars, tuple(stats), conditions, notes, me.out, me.summoner)


def _conditions(fight: Fight, me: Fighter) -> Iterator[str]:
    if me.status is Status.BEATEN:
        yield "Retired" if me.sheet.retired else "Out of the story" if me.sitting_out else "Beaten"
    elif me.out:
        yield me.status.value.title()
    elif not fight.outcome:
        holds = {
            "Falling": me.points == 0,
            "Away": me.status is Status.AWAY,
            "Running away": me.afraid,
            "Hovering": me.hovering,
            "Intangible": me.intangible,
            "Invisible": me.invisible,
            "Loses next round": me.loses_round,
            "Next turn given up": me.owes_turn,
            "Slow motion": me.slowed_by,
            "Controlled": fight.is_controlled(me),
        }
        yield from (condition for condition, held in holds.items() if held)


def _notes(fight: Fight, me: Fighter) -> Iterator[str]:
    limits = dict(limited(fight, me))
    for ability in me.kit.abilities:
        if limits.get(ability) is Limit.ONCE_A_STORY:
            yield f"{ability.name} ({left_in_story(me, ability)} left)"
        elif ability in limits and ability.name in me.used:
            yield f"{ability.name} (used)"
        else:
            yield ability.name
    if me.sitting_out and cheats_death(me):
        yield "Comes back after this confrontation"


def board(fight: Fight) -> Board:
    clock = "Over" if fight.outcome else f"Round {fight.round}" if fight.round else "Between confrontations"
    order = tuple(who for group in turns.order(fight) for who in group)
    return Board(clock, order, tuple(_notices(fight)))


def _notices(fight: Fight) -> Iterator[Told]:
    if fight.raging:
        yield from _ranges(fight)
    if fight.tied:
        yield Told("A tie: these turns happen at the same time.")
    if turns.is_stalemate(fight):
        yield Told("Nobody is getting anywhere. The referee may call a draw.")
    if fight.garbage:
        yield Told("Garbage pool: {points}.", facts={"points": fight.garbage})


def _ranges(fight: Fight) -> Iterator[Told]:
    first_of_side = {fighter.side: fighter for fighter in reversed(fight.fighters) if not fighter.out}
    gaps = {(a.id, b.id): fight.distance(a, b) for b, a in combinations(first_of_side.values(), 2)}
    if len(set(gaps.values())) == 1:
        apart = max(gaps.values())
        text = "{turns} apart: only ranged attacks reach." if apart else "Face to face."
        yield Told(text, facts={"turns": counted(apart, "turn")})
    else:
        for pair, apart in gaps.items():
            yield Told("{0}'s side is {turns} from {1}'s.", pair, {"turns": counted(apart, "turn")})
