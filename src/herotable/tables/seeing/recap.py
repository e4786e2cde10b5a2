"""The evening in about ten lines, for the group's chat. Every seat gets the same."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from herotable.engine.text import listed
from herotable.tables.seeing.naming import as_now_known
from herotable.tables.seeing.visibility import Fates, Sight
from herotable.tables.state import SPECTATOR, Beat, BeatKind, Record, TableState

LINES = 10
A_NIGHT = 8 * 3600
"""Seconds without a beat that part two evenings."""
MAX_STEPS = 10_000

QUOTAS: dict[BeatKind, int] = {"blow": 3, "success": 2, "failure": 1, "scene": 4}
"""The shares in which these kinds divide the lines that the fights leave."""


class _Told(NamedTuple):
    beat: Beat
    text: str


def recap(state: TableState, newest_first: Iterable[Record]) -> str:
    """Of what has happened since the last recap was kept, or that recap itself if nothing has."""

    def sight(beat: Beat) -> Sight:
        return Sight(SPECTATOR, as_now_known(beat.cast, state.known_as))

    evening = [_Told(beat, _tidied(sight(beat).words(beat.told))) for beat in _evening(newest_first)][::-1]
    if evening and evening[0].beat.kind == "recap":
        kept, *evening = evening
        if not evening:
            return kept.text
    closing = [*_handouts(evening), *_awards(evening, sight)]
    lines = _chosen(_fights_told_once(evening), LINES - len(closing))
    return "\n".join([*lines, *closing])


def _tidied(text: str) -> str:
    """Thugs 2 and 3 are "Thug ×2"."""
    return re.sub(r" [0-9]+ ×(?=[0-9])", " ×", text)


def _subject(beat: Beat) -> object:
    """Whom a blow struck, what was rolled, or which scene it was. Each is told once."""
    if beat.kind == "blow":
        return beat.cast[beat.told.who[-1]].public_id
    return beat.kind, beat.told.facts.get("check") or beat.told.facts.get("text")


def _evening(newest_first: Iterable[Record]) -> Iterator[Beat]:
    fates, later = Fates(), None
    for record in islice(newest_first, MAX_STEPS):
        fates.learn(record)
        for beat in reversed(record.beats if fates.holds(record.number) else ()):
            if later and later.at - beat.at > A_NIGHT:
                return
            yield (later := beat)
            if beat.kind == "recap":
                return


def _fights_told_once(evening: Iterable[_Told]) -> list[_Told]:
    """A fight's foes stand where it began, as they were last known. Only its last result counts."""
    told: list[_Told | None] = []
    places: dict[BeatKind, int] = {}
    for one in evening:
        match one.beat.kind:
            case "begin":
                places = {"foes": len(told)}
                told.append(None)
            case "foes" if "foes" in places:
                told[places["foes"]] = one
            case "result":
                if "result" in places:
                    told[places["result"]] = None
                places["result"] = len(told)
                told.append(one)
            case kind if kind in QUOTAS or kind == "foes":
                told.append(one)
    return [one for one in told if one]


def _chosen(told: Sequence[_Told], room: int) -> list[str]:
    """In the order in which they happened. Of two that weigh the same, the later is kept."""
    taken: Counter[BeatKind] = Counter()
    ranks, subjects = {}, set()
    for place, (beat, _) in sorted(enumerate(told), key=lambda pair: (-pair[1].beat.weight, -pair[0])):
        if beat.kind in QUOTAS and _subject(beat) in subjects:
            continue
        subjects.add(_subject(beat))
        taken[beat.kind] += 1
        ranks[place] = taken[beat.kind] / QUOTAS[beat.kind] if beat.kind in QUOTAS else 0
    fights = sum(not rank for rank in ranks.values())
    kept = sorted(sorted(ranks, key=ranks.__getitem__)[: max(room, fights)])
    return [f"Scene: {told[n].text}." if told[n].beat.kind == "scene" else told[n].text for n in kept]


def _handouts(evening: Iterable[_Told]) -> Iterator[str]:
    if names := dict.fromkeys(text for beat, text in evening if beat.kind == "handout"):
        yield f"Handouts: {listed(names)}."


def _awards(evening: Iterable[_Told], sight: Callable[[Beat], Sight]) -> Iterator[str]:
    earned: dict[str, Counter[str]] = {}
    for beat, what in evening:
        if beat.kind == "award":
            earned.setdefault(what, Counter())[sight(beat).name(beat.told.who[0])] += beat.weight
    for what, heroes in earned.items():
        shares = ", ".join(f"{name} {amount}" for name, amount in heroes.items())
        yield f"{what[:1].upper()}{what[1:]} earned: {shares}."
