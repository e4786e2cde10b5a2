"""One fighter's attacks on another, as the two now stand.

Simulation asks at every Phase about every foe, so a matchup is kept under all that it depends on.
"""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable
from functools import lru_cache
from operator import attrgetter
from typing import Any

from herotable.rulebooks.hero.character.totals import Totals
from herotable.rulebooks.hero.combat.defending import guards, stance_of
from herotable.rulebooks.hero.computer.arsenal import Choice, Kit, Levels, aimed, arsenal
from herotable.rulebooks.hero.dice.notation import CLASS_POINTS
from herotable.rulebooks.hero.fight.frameworks import Committed, InUse
from herotable.rulebooks.hero.fight.grips import in_hand
from herotable.rulebooks.hero.fight.hooks import LASTING, Lasting
from herotable.rulebooks.hero.fight.state import Declaration, Fight, Fighter
from herotable.rulebooks.hero.ground.senses import has_located, perceives

UNARMORED = 0.05
"""The STUN that each point of a foe's largest attack is taken to do to the fighter's friends."""
OFFENSE = {5: ("STR", "DEX", "EGO"), 6: ("STR", "OCV", "OMCV")}
DEFENSE = ("PD", "ED", "CON")
MOST_KEPT = 1000


class Matchup:
    """It is worked out from the first two fighters who came to it, and serves all who are like them."""

    __slots__ = (
        "_at",
        "_choices",
        "_declared",
        "_guarded",
        "_usual",
        "arsenal",
        "danger",
        "menace",
        "pair",
        "resolve",
        "seen",
    )

    def __init__(self, fight: Fight, me: Fighter, foe: Fighter) -> None:
        self.pair = fight, me, foe
        defending = Kit(foe.sheet, foe.off, _adjustments(foe.totals, DEFENSE))
        self.arsenal = arsenal(
            _attacking(me.totals, _slots(me)), defending, me.weakness_of(foe.id)[1:3], fight.rules
        )
        self.seen = perceives(fight, me, foe) or has_located(me, foe)
        self.danger = self.arsenal.danger
        self.menace = self.danger + UNARMORED * self.arsenal.points
        self.resolve = max(foe.values["PRE"], foe.values["EGO"])
        self._guarded: dict[Hashable, float] = {}
        self._usual: Choice | None = None
        self._at: dict[tuple[int, int], list[Choice]] = {}
        self._declared: dict[tuple[Declaration, Levels], Choice] = {}

    def _listed(self) -> list[Choice]:
        foe = self.pair[2]
        easy = foe.stunned or foe.prone or foe.grabbed_by or foe.stance.half
        return self.arsenal.choices(easy=bool(easy or any(each.defense != "no" for each in foe.hindrances)))

    def _aimed(self, choice: Choice) -> Choice:
        fight, me, foe = self.pair
        return aimed(fight, me, choice, foe)

    def usual(self) -> Choice:
        """The attack that it could make Phase after Phase."""
        if not self._usual:
            plain = (self._aimed(choice) for choice in self._listed() if choice.is_plain)
            first = next(plain)
            self._usual = first if first.odds.chance else max([first, *plain], key=lambda c: c.merit)
        return self._usual

    def choices(self, far: int = 0, cover: int = 0) -> list[Choice]:
        """With the range and the cover of a map."""
        if (found := self._at.get((far, cover))) is None:
            if far or cover:
                found = [
                    c if c.profile.hit.close else self.placed(c, range=far, cover=cover)
                    for c in self.choices()
                ]
            else:
                found = [*map(self._aimed, self._listed())]
            self._at[far, cover] = found
        return found

    def placed(self, choice: Choice, **blanks: Any) -> Choice:
        """With blanks that a map fills in."""
        return self._aimed(self.arsenal.again(choice, choice.profile.declared._replace(**blanks)))

    def declared(self, declared: Declaration, levels: Levels = ()) -> Choice:
        """Any attack at all, but for its action."""
        if not (found := self._declared.get((declared, levels))):
            found = self._declared[declared, levels] = self._aimed(self.arsenal.weighed(declared, levels))
        return found

    def guarded(self, choice: Choice) -> float:
        """What is left of an attack's chance if the foe aborts to its best defense."""
        hit, chance = choice.profile.hit, choice.odds.chance
        if choice.profile.mental_cv or hit.weapon.area or not chance:
            return 1
        if (found := self._guarded.get(key := (choice.profile.ocv, hit.close))) is None:
            fight, me, foe = self.pair
            ready = (foe._replace(stance=stance_of(how)) for _, _, how in guards(foe.sheet, hit.close))
            least = min(aimed(fight, me, choice, guard).odds.chance for guard in ready)
            found = self._guarded[key] = min(1, least / chance)
        return found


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
    stance, read = foe.stance, [foe.values[name] for name in ("OCV", "DCV", "DMCV", "PRE", "EGO")]
    guard = stance if foe.levels or stance.block is not None else stance._replace(maneuver="", weapon="")
    state = guard, foe.stunned, foe.prone or foe.grabbed_by != "", foe.circumstances, foe.hindrances
    return foe.sheet, foe.off, foe.levels, _adjustments(foe.totals, DEFENSE), *read, *state


_EXACTLY = attrgetter("totals", "stance", "stunned", "prone", "grabbed_by", "circumstances", "hindrances")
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
    tangled, holders, found = (
        me.weaknesses or me.hindrances or me.veiled or fight.far_reaching,
        fight.holders,
        [],
    )
    for foe in foes:
        apart = not (tangled or foe.hindrances or foe.veiled or foe.id in holders)
        between = None if apart else _between(fight, me, foe)
        if (matchup := kept.get(key := (_EXACTLY(foe), between))) is None:
            if len(kept) > MOST_KEPT:
                kept.clear()
            like = _likeness(foe), between
            matchup = kept[key] = kept[like] = kept.get(like) or Matchup(fight, me, foe)
        found.append(matchup)
    return found
