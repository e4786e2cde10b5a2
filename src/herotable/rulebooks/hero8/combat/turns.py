"""The passing of time: initiative, ties, rounds, and the end of a confrontation."""

from __future__ import annotations

from typing import TYPE_CHECKING

from herotable.engine.asking import Ask, Prompt
from herotable.engine.errors import spelling
from herotable.engine.game.rulebook import Outcome
from herotable.engine.working import FighterId
from herotable.rulebooks.hero8.combat.dice import ONE_DIE
from herotable.rulebooks.hero8.combat.scoring import fall
from herotable.rulebooks.hero8.status import STANDING, Status, Turn

if TYPE_CHECKING:
    from herotable.rulebooks.hero8.state import Fight, Fighter

PICK_FORM = Prompt("form", "Which form to take", "Which {family} does {0} take for this confrontation?")

LONG_REST = 4
"""More than three rounds, whether of rest or away from the fight."""
STALEMATE = 10


def begin(fight: Fight, range: int, ask: Ask) -> Fight:
    ask.announce("The confrontation begins.")
    fight = fight.with_fighters(map(_renewed, fight.fighters))._replace(round=1, range=range, gaps=())
    fight = _admit(fight, ask)
    return fight._replace(waiting=order(fight))


def _renewed(fighter: Fighter) -> Fighter:
    """Whatever was used on the way here does not count against this confrontation."""
    return fighter._replace(
        used=frozenset(),
        chosen=frozenset() if fighter.picks_again else fighter.forms,
        picks_again=False,
        lowest=fighter.points,
        sitting_out=fighter.status is Status.BEATEN,
    )


def order(fight: Fight) -> tuple[tuple[FighterId, ...], ...]:
    """Who acts when in a round, with ties together. Summoned help follows its summoner."""
    groups: list[tuple[FighterId, ...]] = []
    heroes = [fighter for fighter in fight.fighters if not fighter.summoner]
    for number in sorted({hero.initiative for hero in heroes}, reverse=True):
        group = tuple([hero.id for hero in heroes if hero.initiative == number])
        groups.append(group)
        if len(heroes) < len(fight.fighters):
            groups += [(f.id,) for f in fight.fighters if f.summoner and fight.leader(f.id).id in group]
    return tuple(groups)


def is_stalemate(fight: Fight) -> bool:
    return fight.raging and fight.round - fight.last_low > STALEMATE


def advance(fight: Fight, ask: Ask) -> Fight:
    if not fight.raging:
        return fight
    fight = _admit(fight, ask)
    while True:
        if fight.tied and not fight.turns:
            fight = _settle_tie(fight, ask)
        if len(standing_sides(fight)) < 2:
            fight = _settle_tie(fight, ask)
            return end(fight, next(iter(standing_sides(fight)), None), ask)
        if not fight.turns:
            fight = _deal_turns(fight if fight.waiting else _next_round(fight, ask), ask)
            continue
        fighter = fight.fighter(fight.turns[0].actor)
        if not (fighter.out or fighter.owes_turn):
            return fight
        if not fighter.out:
            ask.new_line("{0} gave this turn up.", fighter.id)
        fight = fight.put(fighter._replace(owes_turn=False))._replace(turns=fight.turns[1:])


def standing_sides(fight: Fight) -> set[str]:
    return {fighter.side for fighter in fight.fighters if fighter.status in STANDING}


def end(fight: Fight, winner: str | None, ask: Ask) -> Fight:
    fight = _settle_tie(fight, ask)
    if winner is None:
        ask.new_line("The confrontation ends in a draw.")
    else:
        winners = (fighter.id for fighter in fight.fighters if fighter.side == winner)
        ask.new_line("The confrontation is won by {side}.", *winners, side=winner)
    return fight._replace(outcome=Outcome(winner), turns=(), waiting=())


def _admit(fight: Fight, ask: Ask) -> Fight:
    """Newcomers pick their forms, and then roll initiative."""
    for fighter in fight.fighters:
        if fighter.kit.unpicked and not fighter.out:
            fight = fight.put(_pick_forms(fight, fighter, ask))
    for fighter in fight.fighters:
        if not (fighter.initiative or fighter.summoner or fighter.out):
            fight = fight.put(fighter._replace(initiative=ask.roll(ONE_DIE, "Initiative", fighter.id)))
    return fight


def _pick_forms(fight: Fight, fighter: Fighter, ask: Ask) -> Fighter:
    for family, forms in fighter.kit.unpicked.items():
        options = {spelling(form.name): form.name for form in forms}
        form = options[ask.choose(PICK_FORM, fighter.id, options, family=family, fight=fight, me=fighter)]
        ask.announce("{0} fights with {form}.", fighter.id, form=form)
        fighter = fighter._replace(chosen=fighter.chosen | {form})
    return fighter.refitted(fight.rules)


def _settle_tie(fight: Fight, ask: Ask) -> Fight:
    for who in fight.tied:
        fighter = fight.fighter(who)
        if fighter.points == 0 and fighter.status is not Status.BEATEN:
            fight = fall(fight, who, ask)
    return fight._replace(tied=())


def _next_round(fight: Fight, ask: Ask) -> Fight:
    for fighter in fight.fighters:
        if not fighter.out:
            for effect in fighter.kit.at_round_end:
                fight = effect(fight, fighter.id, ask)
    return fight._replace(round=fight.round + 1, waiting=order(fight))


def _deal_turns(fight: Fight, ask: Ask) -> Fight:
    """Give the next group all its turns at once, so that tied fighters cannot stop each other."""
    group = [fighter for fighter in map(fight.fighter, fight.waiting[0]) if not fighter.out]
    turns: list[Turn] = []
    for fighter in group:
        if _misses_round(fighter):
            ask.new_line("{0} loses this round.", fighter.id)
        else:
            count = fighter.kit.turns_in(fight.round)
            turns += [Turn(fighter.id, fight.controller(fighter) or fighter.id)] * count
        if (later := _run_down(fighter)) is not fighter:
            fight = fight.put(later)
    tied = tuple([fighter.id for fighter in group]) if len(group) > 1 else ()
    return fight._replace(turns=tuple(turns), tied=tied, waiting=fight.waiting[1:])


def _misses_round(fighter: Fighter) -> bool:
    return bool(fighter.loses_round or fighter.afraid or fighter.lagging)


def _run_down(me: Fighter) -> Fighter:
    """A fighter's conditions as one of its rounds comes up."""
    if me.loses_round:
        me = me._replace(loses_round=False)
    if me.afraid:
        me = me._replace(afraid=me.afraid - 1)
    if me.invisible:
        me = me._replace(invisible=me.invisible - 1)
    if me.slowed_by:
        me = me._replace(lagging=not me.lagging)
    if me.controlled:
        me = me._replace(
            controlled=me.controlled - 1, controller=me.controller if me.controlled > 1 else None
        )
    if me.status is Status.AWAY:
        me = me._replace(rounds_away=min(LONG_REST, me.rounds_away + 1))
    return me
