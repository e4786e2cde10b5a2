"""One fighter's attacks on another, as the two now stand.

Simulation asks at every Phase about every foe, so a matchup is kept under all that it depends on.
"""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable
from functools import lru_cache
from operator import attrgetter
from typing import Any

from herotable.engine.records import derived
from herotable.rulebooks.hero.character.totals import Totals
from herotable.rulebooks.hero.combat.defending import abort_could_help, guards, is_wary, stance_of
from herotable.rulebooks.hero.computer.arsenal import Choice, Kit, Levels, aimed, arsenal, odds_of
from herotable.rulebooks.hero.dice.notation import CLASS_POINTS
from herotable.rulebooks.hero.fight.frameworks import Committed, InUse
from herotable.rulebooks.hero.fight.grips import in_hand
from herotable.rulebooks.hero.fight.hooks import LASTING, Lasting
from herotable.rulebooks.hero.fight.state import Declaration, Fight, Fighter
from herotable.rulebooks.hero.ground.senses import has_located, perceives

UNARMORED = 0.05
"""The STUN that each point of a foe's largest attack is taken to do to the fighter's friends."""
THREAT = 0.73
"""The power to which a foe's danger is raised, to say how much it matters."""
OFFENSE = {5: ("STR", "DEX", "EGO"), 6: ("STR", "OCV", "OMCV")}
DEFENSE = ("PD", "ED", "CON")
MOST_KEPT = 1000


class Matchup:
    """It is worked out from the first two fighters who came to it, and serves all who are like them."""

    def __init__(self, fight: Fight, me: Fighter, foe: Fighter) -> None:
        self.fight, self.me, self.foe = fight, me, foe
        defending = Kit(foe.sheet, foe.off, _adjustments(foe.totals, DEFENSE))
        self.arsenal = arsenal(
            _attacking(me.totals, _slots(me)), defending, me.weakness_of(foe.id)[1:3], fight.rules
        )
        self.seen = perceives(fight, me, foe) or has_located(me, foe)
        self.wary = is_wary(fight, foe)
        self.danger = self.arsenal.danger
        self.danger_a_turn = foe.speed * self.danger
        self.threat: float = ((foe.speed or 1) * (self.danger + UNARMORED * self.arsenal.points)) ** THREAT
        self.resolve = max(foe.values["PRE"], foe.values["EGO"])
        self._guarded: dict[Hashable, float] = {}
        self._at: dict[tuple[int, int], list[Choice]] = {}
        self._declared: dict[tuple[Declaration, Levels], Choice] = {}

    def _listed(self) -> list[Choice]:
        foe = self.foe
        easy = foe.stunned or foe.prone or foe.grabbed_by or foe.stance.half
        return self.arsenal.choices(easy=bool(easy or any(each.defense != "no" for each in foe.hindrances)))

    def _aimed(self, choice: Choice) -> Choice:
        return aimed(self.fight, self.me, choice, self.foe)

    @derived
    def usual(self) -> Choice:
        """The attack that it could make Phase after Phase."""
        plain = (self._aimed(choice) for choice in self._listed() if choice.is_plain)
        first = next(plain)
        return first if first.odds.chance else max([first, *plain], key=lambda choice: choice.merit)

    def choices(self, far: int = 0, cover: int = 0) -> list[Choice]:
        """Those that might hit, with the range and the cover of a map."""
        if (found := self._at.get((far, cover))) is None:
            if far or cover:
                near = self.choices()
                every = [c if c.profile.hit.close else self.placed(c, range=far, cover=cover) for c in near]
            else:
                every = [self._aimed(choice) for choice in self._listed()]
            found = self._at[far, cover] = [choice for choice in every if choice.odds.chance]
        return found

    def placed(self, choice: Choice, **blanks: Any) -> Choice:
        """With blanks that a map fills in."""
        declared = choice.profile.declared._replace(**blanks)
        return self._aimed(self.arsenal.again(choice, declared))

    def declared(self, declared: Declaration, levels: Levels = ()) -> Choice:
        """Any attack at all, but for its action."""
        if not (found := self._declared.get((declared, levels))):
            found = self._declared[declared, levels] = self._aimed(self.arsenal.weighed(declared, levels))
        return found

    def guarded(self, choice: Choice) -> float:
        """What is left of an attack's chance if the foe aborts to its best defense."""
        foe, profile, chance = self.foe, choice.profile, choice.odds.chance
        if choice.is_area or not (chance and self.wary and abort_could_help(foe, profile.hit)):
            return 1
        if (found := self._guarded.get(key := (profile.ocv, profile.hit.close))) is None:
            ready = self._on_guard[profile.hit.close]
            least = min([chance, *(odds_of(self.fight, self.me, profile, guard).chance for guard in ready)])
            found = self._guarded[key] = least / chance
        return found

    @derived
    def _on_guard(self) -> list[list[Fighter]]:
        """The foe in each Dodge or Block that it has: against a shot, and against a close blow."""
        ways = (guards(self.foe, close) for close in (False, True))
        return [[self.foe._replace(stance=stance_of(how)) for _, _, how in each] for each in ways]


def _slots(me: Fighter) -> tuple[Lasting, ...]:
    """What it keeps up in its frameworks."""
    return tuple([e for e in me.effects if isinstance(e, InUse) and not isinstance(e, Committed)])


def _attacking(totals: Totals, slots: tuple[Lasting, ...]) -> Kit:
    return Kit(totals.sheet, totals.off, (*_adjustments(totals, OFFENSE[totals.sheet.edition]), *slots))


@lru_cache(maxsize=1024)
def _adjustments(totals: Totals, heeded: Collection[str]) -> tuple[Lasting, ...]:
    """Those to its powers, and to the `heeded` characteristics, summed so that there are few that differ."""
    sums = Counter[tuple[str, str]]()
    for kind, name, amount in totals.adjusted:
        if name in heeded or name not in totals.values:
            sums[kind, name] += amount
    rough = {
        key: CLASS_POINTS * round(n / CLASS_POINTS) if key[1] in heeded else n for key, n in sums.items()
    }
    return tuple(LASTING[kind](name, amount=amount) for (kind, name), amount in rough.items() if amount)


def _likeness(foe: Fighter) -> Hashable:
    """All that a matchup reads of a foe alone. Many who differ have the same."""
    stance, read = foe.stance, [foe.values[name] for name in ("STR", "OCV", "DCV", "DMCV", "PRE", "EGO")]
    guard = stance if foe.levels or stance.block is not None else stance._replace(maneuver="", weapon="")
    state = guard, foe.stunned, foe.prone, foe.grabbed_by != "", foe.circumstances, foe.hindrances
    return foe.sheet, foe.off, foe.levels, foe.speed, _adjustments(foe.totals, DEFENSE), *read, *state


_EXACTLY = attrgetter(
    "totals", "speed", "stance", "stunned", "prone", "grabbed_by", "circumstances", "hindrances"
)
"""All that a likeness comes from. It is quicker to look up."""


def _between(fight: Fight, me: Fighter, foe: Fighter) -> Hashable:
    """All that a matchup reads of the two together, or None if there is nothing to tell."""
    senses = perceives(fight, me, foe), perceives(fight, foe, me)
    located = () if all(senses) else (*senses, has_located(me, foe), has_located(foe, me))
    found = *located, *me.weakness_of(foe.id)[1:3], bool(in_hand(fight, foe))
    return found if located or any(found) else None


@lru_cache(maxsize=256)
def _kept(*attacker: Hashable) -> dict[Hashable, Matchup]:
    return {}


@lru_cache(maxsize=256)
def _kept_for(totals: Totals, slots: tuple[Lasting, ...], *state: Hashable) -> dict[Hashable, Matchup]:
    return _kept(_attacking(totals, slots), *state)


def matchups(fight: Fight, me: Fighter, foes: Iterable[Fighter]) -> list[Matchup]:
    kept = _kept_for(me.totals, me.effects and _slots(me), me.circumstances, me.hindrances, fight.rules)
    if me.blinded or me.veiled or fight.far_reaching:
        return [_met(kept, fight, me, foe, _between(fight, me, foe)) for foe in foes]
    singular = (
        fight.holders.union([found.target for found in me.weaknesses]) if me.weaknesses else fight.holders
    )
    return [
        _met(kept, fight, me, foe, _between(fight, me, foe))
        if foe.blinded or foe.veiled or foe.id in singular
        else kept.get((_EXACTLY(foe), None)) or _met(kept, fight, me, foe, None)
        for foe in foes
    ]


def _met(
    kept: dict[Hashable, Matchup], fight: Fight, me: Fighter, foe: Fighter, between: Hashable
) -> Matchup:
    if (matchup := kept.get(key := (_EXACTLY(foe), between))) is None:
        if len(kept) > MOST_KEPT:
            kept.clear()
        like = _likeness(foe), between
        matchup = kept[key] = kept[like] = kept.get(like) or Matchup(fight, me, foe)
    return matchup
