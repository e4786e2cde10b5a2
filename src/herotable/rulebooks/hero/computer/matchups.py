"""One fighter's attacks on another, as the two now stand.

Simulation asks at every Phase about every foe, so a matchup is kept under all that it depends on.
"""

from collections import Counter
from collections.abc import Collection, Hashable
from functools import lru_cache
from typing import Any

from herotable.rulebooks.hero.computer.arsenal import Choice, Kit, Levels, aimed, arsenal
from herotable.rulebooks.hero.dice.notation import CLASS_POINTS
from herotable.rulebooks.hero.fight.frameworks import Committed, InUse
from herotable.rulebooks.hero.fight.grips import in_hand
from herotable.rulebooks.hero.fight.hooks import Lasting
from herotable.rulebooks.hero.fight.state import Declaration, Fight, Fighter
from herotable.rulebooks.hero.ground.senses import has_located, perceives

UNARMORED = 0.05
"""The STUN that each point of a foe's largest attack is taken to do to the fighter's friends."""
OFFENSE = {5: ("STR", "DEX", "EGO"), 6: ("STR", "OCV", "OMCV")}
DEFENSE = ("PD", "ED", "CON")
MOST_KEPT = 500


class Matchup:
    """It is worked out from the first two fighters who came to it, and serves all who are like them."""

    __slots__ = (
        "_at",
        "_choices",
        "_declared",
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
        defending = Kit(foe.sheet, foe.off, _adjustments(foe, DEFENSE))
        self.arsenal = arsenal(_attacking(me), defending, me.weakness_of(foe.id)[1:3], fight.rules)
        self.seen = perceives(fight, me, foe) or has_located(me, foe)
        self.danger = self.arsenal.danger
        self.menace = self.danger + UNARMORED * self.arsenal.points
        self.resolve = max(foe.values["PRE"], foe.values["EGO"])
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


def _attacking(me: Fighter) -> Kit:
    slots = (e for e in me.effects if isinstance(e, InUse) and not isinstance(e, Committed))
    return Kit(me.sheet, me.off, (*_adjustments(me, OFFENSE[me.sheet.edition]), *slots))


def _adjustments(fighter: Fighter, heeded: Collection[str]) -> tuple[Lasting, ...]:
    """Those to its powers, and to the `heeded` characteristics, summed so that there are few that differ."""
    sums = Counter[tuple[type[Lasting], str]]()
    for effect in fighter.effects:
        if effect.adjusts and (effect.name in heeded or effect.name not in fighter.values):
            sums[type(effect), effect.name] += effect.amount
    rough = {
        key: CLASS_POINTS * round(n / CLASS_POINTS) if key[1] in heeded else n for key, n in sums.items()
    }
    return tuple(kind(name, amount=amount) for (kind, name), amount in rough.items() if amount)


def _numbers(foe: Fighter) -> Hashable:
    """All that a matchup reads of the totals of a foe who has Aids or Drains."""
    read = (foe.values[name] for name in ("OCV", "DCV", "DMCV", "PRE", "EGO"))
    return foe.sheet, foe.off, foe.levels, _adjustments(foe, DEFENSE), *read


@lru_cache(maxsize=256)
def _kept(*attacker: Hashable) -> dict[Hashable, Matchup]:
    return {}


def matchups(fight: Fight, me: Fighter, foes: list[Fighter]) -> list[Matchup]:
    kit = _attacking(me) if me.effects else (me.sheet, me.off, ())
    kept = _kept(kit, me.circumstances, fight.rules, *(me.hindrances if me.effects else ()))
    holders = [other.grabbed_by for other in fight.fighters if other.grabbed_by]
    tangled, found = me.weaknesses or fight.far_reaching or (me.effects and me.hindrances), []
    for foe in foes:
        stance, off_balance = foe.stance, foe.prone or foe.grabbed_by != ""
        guard = stance if foe.levels or stance.block is not None else stance[2:]
        numbers = _numbers(foe) if foe.effects and foe.totals.adjusted else foe.totals
        key: Any = numbers, guard, foe.stunned, off_balance, foe.circumstances
        if foe.id in holders:
            key = key, not in_hand(fight, foe)
        if tangled or foe.effects or (me.effects and has_located(me, foe)):
            senses = perceives(fight, me, foe), perceives(fight, foe, me)
            weakness = me.weakness_of(foe.id)[1:3] if me.weaknesses else (0, 0)
            located = () if all(senses) else (has_located(me, foe), has_located(foe, me))
            if located or any(weakness) or foe.hindrances:
                key = key, senses, located, weakness, tuple(foe.hindrances)
        if (matchup := kept.get(key)) is None:
            if len(kept) > MOST_KEPT:
                kept.clear()
            matchup = kept[key] = Matchup(fight, me, foe)
        found.append(matchup)
    return found
