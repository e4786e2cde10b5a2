"""Picking out what a recap may tell, as it happens. A beat holds only what a spectator could see."""

import re
from collections.abc import Iterable, Iterator, Sequence
from time import time
from typing import Any

from herotable.engine.game.endings import FLED, SURRENDERED
from herotable.engine.game.rulebook import AnyRulebook, Outcome
from herotable.engine.text import counted, listed
from herotable.engine.working import Fact, FighterId, Told
from herotable.tables import playing
from herotable.tables.endings import is_fighting, way_out
from herotable.tables.seeing.naming import Cast
from herotable.tables.seeing.visibility import Sight
from herotable.tables.state import SPECTATOR, Attempt, Beat, BeatKind, Call, Casting, Entry, TableState

HEAVY_BLOW = 1 / 3
"""Of a fighter's first bar."""
HERO_FALLS, LEADER_FALLS, MINION_FALLS, HARD_HIT = 4, 3, 1, 2
"""The weights of blows. A minion has a number after its name."""
ASKED_FOR = 5
"""What it adds to a roll's weight that the GM wanted it."""


def plain(kind: BeatKind, text: str) -> Beat:
    return _beat(kind, Told("{text}", (), {"text": text}), {})


def _beat(kind: BeatKind, told: Told, cast: Cast, weight: int = 0) -> Beat:
    return Beat(kind, told, {f: cast[f] for f in told.who if f in cast}, weight, int(time()))


def of_roll(call: Call, attempt: Attempt) -> Iterator[Beat]:
    who, verdict = attempt.fighter, attempt.verdict
    sight = Sight(SPECTATOR, {who: attempt.casting})
    if verdict and not call.secret and sight.knows(who) and sight.sees_rolls(who):
        facts = {"check": call.check, "words": verdict.words[:1].lower() + verdict.words[1:].rstrip(".")}
        told = Told("{0} rolls {check}: {words}.", (who,), facts)
        kind: BeatKind = "success" if verdict.success else "failure"
        yield _beat(kind, told, sight.cast, abs(verdict.margin) + ASKED_FOR * call.asked)


def of_action(book: AnyRulebook, before: Any, after: Any, entry: Entry) -> Iterator[Beat]:
    """A deed that felled someone, or hurt someone badly whose numbers are open."""
    sight = Sight(SPECTATOR, entry.cast)
    deed = next((item for item in entry.working if isinstance(item, Told) and sight.hears(item)), None)
    if not deed or deed.opens_line or not is_fighting(book, before):
        return
    if deed.who and sight.is_rolled_for(deed.who[0]):
        return  # The log may have kept this sentence back, with the secret roll that it follows from.
    there = set(book.fighters(before)).intersection(book.fighters(after))
    named = [f for f in entry.cast if f in there and sight.sees(f) and not book.is_out(before, f)]
    if fallen := [f for f in named if book.is_out(after, f) and f not in deed.who[:1]]:
        who, weight = (*deed.who, *fallen), max(_weight(entry.cast[f]) for f in fallen)
        ending = f" {_grouped(entry.cast, fallen, len(deed.who))} {'go' if fallen[1:] else 'goes'} down."
        yield _beat("blow", deed._replace(text=deed.text + ending, who=who), entry.cast, weight)
    elif hurt := [f for f in named if sight.knows(f) and _share_lost(book, before, after, f) >= HEAVY_BLOW]:
        ending = f" {{{len(deed.who)}}} is badly hurt."
        told = deed._replace(text=deed.text + ending, who=(*deed.who, hurt[0]))
        yield _beat("blow", told, entry.cast, HARD_HIT)


def _weight(fallen: Casting) -> int:
    if fallen.party:
        return HERO_FALLS
    return LEADER_FALLS if _kind(fallen.name) == fallen.name else MINION_FALLS


def _share_lost(book: AnyRulebook, before: Any, after: Any, fighter: FighterId) -> float:
    was, now = (book.card(fight, fighter).bars for fight in (before, after))
    return (was[0].value - now[0].value) / was[0].full if was and now and was[0].full > 0 else 0


def of_step(book: AnyRulebook, before: TableState, after: TableState) -> Iterator[Beat]:
    """A fight's beginning or end, and what the party has earned."""
    if book.round(after.fight) and not book.round(before.fight):
        yield plain("begin", "")
        yield from _foes(book, after)
    if (outcome := book.outcome(after.fight)) and not book.outcome(before.fight):
        yield from _foes(book, after)
        yield _result(book, after, outcome)
    sight, earlier = Sight(SPECTATOR, after.cast), set(book.fighters(before.fight))
    for hero in (f for f in book.fighters(after.fight) if f in earlier):
        casting = after.cast[hero]
        if casting.party and casting.since == before.cast[hero].since and sight.knows(hero):
            had = book.rewards(before.fight, hero)
            for what, amount in book.rewards(after.fight, hero).items():
                if (gain := amount - had.get(what, 0)) > 0:
                    yield _beat("award", Told("{what}", (hero,), {"what": what}), after.cast, gain)


def _in_sight(book: AnyRulebook, state: TableState) -> list[FighterId]:
    return [fighter for fighter in book.fighters(state.fight) if not state.cast[fighter].hidden]


def _foes(book: AnyRulebook, state: TableState) -> Iterator[Beat]:
    sides = {f: book.card(state.fight, f).side for f in _in_sight(book, state)}
    ours = {side for f, side in sides.items() if state.cast[f].party}
    if foes := tuple(f for f, side in sides.items() if side not in ours):
        text = f"{'The party fights' if ours else 'A fight between'} {_grouped(state.cast, foes)}."
        yield _beat("foes", Told(text, foes), state.cast)


def _result(book: AnyRulebook, state: TableState, outcome: Outcome) -> Beat:
    fight, seen = state.fight, _in_sight(book, state)
    won = any(winner in seen for winner in playing.winners(book, fight))
    stood_down = len({card.side for f in seen if not (card := book.card(fight, f)).out}) > 1
    verdict = "Victory to {side}" if won else "It is called off" if stood_down else "It ends"
    sentences, who = [verdict + " after {rounds}."], list[FighterId]()
    for fate in (SURRENDERED, FLED, ""):
        if these := [f for f in seen if book.is_out(fight, f) and way_out(book, fight, f) == fate]:
            sentences.append(f"{fate or 'Down'}: {_grouped(state.cast, these, len(who))}.")
            who += these
    facts: dict[str, Fact] = {"rounds": counted(book.round(fight), book.round_name)}
    facts |= {"side": outcome.winner or ""} if won else {}
    return _beat("result", Told(" ".join(sentences), tuple(who), facts), state.cast)


def _kind(name: str) -> str:
    return re.sub(r" [0-9]+$", "", name)


def _grouped(cast: Cast, fighters: Sequence[FighterId], first_slot: int = 0) -> str:
    """Slots for a sentence. A mob is its first member, and how many there are."""
    mobs: dict[str, list[int]] = {}
    for slot, fighter in enumerate(fighters, first_slot):
        mobs.setdefault(_kind(cast[fighter].name), []).append(slot)
    return listed(map(_mob, mobs.values()))


def _mob(slots: Iterable[int]) -> str:
    first, *more = slots
    return f"{{{first}}}" + (f" ×{len(more) + 1}" if more else "")
