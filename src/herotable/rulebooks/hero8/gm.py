"""The referee's moves, before, during and after a confrontation."""

from collections.abc import Iterator
from dataclasses import replace

from herotable.engine.asking import Ask
from herotable.engine.moves import BEGIN, Action, Move, Number, Pick
from herotable.engine.working import FighterId
from herotable.rulebooks.hero8 import campaign, turns
from herotable.rulebooks.hero8.fight import Fight
from herotable.rulebooks.hero8.options import FARTHEST
from herotable.rulebooks.hero8.wording import counted

REST, AWARD, END_STORY = "rest", "award", "end_story"
GARBAGE, SET_RANGE, DRAW = "garbage", "set_range", "draw"
STORY, HAZARDS = "Story", "Referee"

RANGE = Number("range", "Turns apart", 1, low=0, high=FARTHEST, help="Close attacks need 0.", folded=False)
ROUNDS = Number(
    "rounds", "Rounds", turns.LONG_REST, low=1, high=99, help="More than three restores all.", folded=False
)
FEET = Number("feet", "Feet fallen", low=0, high=99_999, folded=False)
MPH = Number("mph", "Miles an hour", low=0, high=9999, folded=False)
POINTS = Number("points", "Other points", low=0, high=9999, folded=False)
BATTLE_POINTS = Number("battle_points", "Battle points", 1, low=1, high=9999, folded=False)


def _opening_range(fight: Fight) -> Number:
    return replace(RANGE, default=fight.rules.opening_range)


def _cause(fight: Fight) -> Pick:
    choices = {"": "Nobody"} | {fighter.id: fighter.name for fighter in fight.fighters}
    return Pick("caused_by", "Caused by", "", choices, help="An opponent who caused it is credited.")


def _side(fight: Fight) -> Pick:
    sides = {fighter.side: fighter.side for fighter in fight.fighters}
    return Pick("side", "For", next(iter(sides)), sides, folded=False)


def moves(fight: Fight) -> Iterator[Move]:
    if not fight.round:
        yield Move(BEGIN.move, "Begin the confrontation", inputs=(_opening_range(fight),))
    if fight.raging:
        yield Move(DRAW, "Call a draw", group="" if turns.is_stalemate(fight) else HAZARDS)
        yield Move(SET_RANGE, "Set the range", detail="between all sides", group=HAZARDS, inputs=(RANGE,))
    if standing := tuple(fighter.id for fighter in fight.fighters if not fighter.out):
        blanks = (FEET, MPH, POINTS, _cause(fight))
        detail = "1 for each 10 feet or 10 mph"
        yield Move(GARBAGE, "A fall or a crash", "", detail, HAZARDS, standing, len(standing), blanks)
    if heroes := tuple(fighter.id for fighter in fight.fighters if not fighter.summoner):
        yield Move(AWARD, "Award battle points", "", "", STORY, heroes, len(heroes), (BATTLE_POINTS,))
    if heroes and not fight.raging:
        yield from _aftermath(fight)


def _aftermath(fight: Fight) -> Iterator[Move]:
    """Once a confrontation is over, what the first side will want next is in view."""
    side = _side(fight)
    wanted = fight.outcome and (REST if side.default in turns.standing_sides(fight) else END_STORY)
    for move in (
        Move(REST, "Rest", detail="3 points a round", inputs=(side, ROUNDS)),
        Move(END_STORY, "End the story", detail="the beaten lose a point or retire", inputs=(side,)),
    ):
        yield move if move.name == wanted else move._replace(group=STORY)


def refusal(fight: Fight, action: Action) -> str | None:
    if action.move == BEGIN.move and len(turns.standing_sides(fight)) < 2:
        return "A confrontation needs fighters on two sides."
    if action.move == DRAW and not turns.is_stalemate(fight):
        return f"A draw is offered after {turns.STALEMATE} rounds in which nobody reaches a new low."
    return None


def play(fight: Fight, action: Action, ask: Ask) -> Fight:
    if action.move == BEGIN.move:
        return turns.begin(fight, _opening_range(fight).of(action), ask)
    if action.move == DRAW:
        return turns.end(fight, None, ask)
    if action.move == SET_RANGE:
        ask.announce("The sides are now {turns} apart.", turns=counted(RANGE.of(action), "turn"))
        return fight._replace(range=RANGE.of(action), gaps=())
    if action.move == GARBAGE:
        points = campaign.garbage_points(FEET.of(action), MPH.of(action)) + POINTS.of(action)
        for target in action.targets:
            fight = campaign.garbage(fight, target, points, ask, _cause(fight).of(action) or None)
        return fight
    if action.move == AWARD:
        return campaign.award(fight, action.targets, BATTLE_POINTS.of(action), ask)
    if action.move == REST:
        return campaign.rest(fight, _party(fight, action), ROUNDS.of(action), ask)
    return campaign.end_story(fight, _party(fight, action), ask)


def _party(fight: Fight, action: Action) -> list[FighterId]:
    side = _side(fight).of(action)
    return [fighter.id for fighter in fight.fighters if fighter.side == side]
