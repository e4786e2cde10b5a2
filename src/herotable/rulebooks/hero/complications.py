"""Rolling Luck, Unluck and complications. All but a Psychological one stay on dice at a table of beads."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from math import comb

from herotable.engine.asking import Ask
from herotable.engine.dice.rolls import Face, Piece, Roll, dice
from herotable.engine.game.checks import Check, Verdict
from herotable.engine.text import counted
from herotable.rulebooks.hero.building.deriving.complications import rolled_in
from herotable.rulebooks.hero.character.complications import CERTAIN, Complication
from herotable.rulebooks.hero.character.sheet import Sheet, by_name
from herotable.rulebooks.hero.fight.contests import SkillValue
from herotable.rulebooks.hero.fight.hooks import Hindrance, Lasting
from herotable.rulebooks.hero.fight.state import NO_STANCE, Fight, Fighter
from herotable.rulebooks.hero.resolution.three_dice import BASE_ROLL, roll_under
from herotable.rulebooks.hero.resolution.values import RESOLUTIONS, talents

GROUP = "Luck and complications"
COMPANY = "Hunteds and dependants"
CALM_DOWN = "Recover from rage"
_LUCK = {"Luck": 6, "Unluck": 1}
"""The face that each counts."""
_TURNS = ("nothing comes of it", "a small turn of events", "a large turn of events", "close to a miracle")
_TO_OVERCOME = {"moderate": 5, "strong": 0, "total": -5}


@dataclass(frozen=True)
class Showing(Roll[int]):
    """How many of some dice show one face."""

    count: int
    face: int

    def pieces(self) -> Sequence[Piece]:
        return dice(self.count)

    def read(self, faces: Sequence[Face]) -> int:
        return Counter(faces)[self.face]

    def weights(self) -> Mapping[int, int]:
        return {hits: comb(self.count, hits) * 5 ** (self.count - hits) for hits in range(self.count + 1)}


class Tempted(Lasting):
    """Its name, Luck or Unluck, has been rolled in this scene."""

    kind = "tempted fate"


class Enraged(Lasting):
    kind = "enraged"
    label = "Enraged"

    berserk: bool = False
    recovery: int = BASE_ROLL
    tried: bool = False
    """Whether a recovery has been rolled in this Turn."""

    def conditions(self, fight: Fight, me: Fighter) -> Iterator[str]:
        yield "Berserk" if self.berserk else "Enraged"

    def hindrance(self) -> Hindrance:
        return Hindrance(denies=("calm",), refusal="You are Enraged.")

    def after_turns(self, fight: Fight, me: Fighter, turns: int, ask: Ask) -> Fight:
        if not self.tried and self.subsides(me, ask):
            return self.ended(fight.put(me.losing(self)), me, ask)
        return fight.put(me.swapping(self, replace(self, tried=False)))

    def subsides(self, me: Fighter, ask: Ask) -> bool:
        return roll_under(self.recovery, "Recovering", ask, me.id, (me.id,))


@lru_cache(maxsize=256)
def _of(sheet: Sheet) -> Mapping[str, Complication]:
    return by_name((*(rolled_in(sheet.build) if sheet.build else ()), *sheet.complications))


def _company(me: Fighter) -> list[Complication]:
    return [each for each in _of(me.sheet).values() if each.kind in ("hunted", "dependant")]


def _luck_dice(me: Fighter, name: str) -> int:
    listed = sum(each.roll for each in _of(me.sheet).values() if each.kind == name.lower())
    return listed + me.sheet.luck * (name == "Luck")


def _will(me: Fighter, complication: Complication) -> SkillValue:
    return talents(me)["EGO"].modified(complication.kind.title(), _TO_OVERCOME[complication.kind])


def offer(fight: Fight, me: Fighter) -> Iterator[Check]:
    if _company(me):
        yield Check(COMPANY, secret=True)
    for name in _LUCK:
        if (count := _luck_dice(me, name)) and Tempted(name) not in me.effects:
            yield Check(name, f"{count}d6", GROUP)
    for rage in me.effects_of(Enraged):
        yield Check(CALM_DOWN, f"{rage.recovery}-")
    for name, each in _of(me.sheet).items():
        if each.kind in _TO_OVERCOME:
            yield Check(name, RESOLUTIONS[fight.rules.resolution].written(_will(me, each)), GROUP)
        elif each.kind == "chance" or (each.kind in ("enraged", "berserk") and not me.effects_of(Enraged)):
            yield Check(name, "Always" if each.roll == CERTAIN else f"{each.roll}-", GROUP)


def roll(fight: Fight, me: Fighter, name: str, ask: Ask, *, secret: bool) -> tuple[Fight, Verdict]:
    """One of those on `offer`."""
    if name == COMPANY:
        coming = [_called(each) for each in _company(me) if _comes_up(me, each, ask)]
        return fight, Verdict(bool(coming), len(coming), f"Turning up: {'; '.join(coming) or 'nobody'}")
    if name in _LUCK:
        points = ask.roll(Showing(_luck_dice(me, name), _LUCK[name]), name, me.id)
        verdict = Verdict(points > 0, points, f"{counted(points, 'point')}: {_TURNS[min(points, 3)]}")
        # A button that went away would tell of a secret roll.
        return fight if secret else fight.put(me.gaining(Tempted(name))), verdict
    if name == CALM_DOWN:
        rage = me.effects_of(Enraged)[0]
        if rage.subsides(me, ask):
            return fight.put(me.losing(rage)), Verdict(True, 0, "Calms down")
        return fight.put(me.swapping(rage, replace(rage, tried=True))), Verdict(False, 0, "Rages on")
    each = _of(me.sheet)[name]
    if each.kind in _TO_OVERCOME:
        verdict = RESOLUTIONS[fight.rules.resolution].check(_will(me, each), fight.rules, ask)
        result = "overcome, after a Phase" if verdict.success else "it holds"
        return fight, verdict._replace(words=f"{verdict.words}: {result}")
    if not _comes_up(me, each, ask):
        return fight, Verdict(False, 0, "Not this time")
    if each.kind == "chance":
        return fight, Verdict(True, 0, "It comes up")
    return fight.put(_enraged(me, each)), Verdict(True, 0, each.kind.title())


def _called(complication: Complication) -> str:
    return f"{complication.name} ({complication.note})" if complication.note else complication.name


def _comes_up(me: Fighter, complication: Complication, ask: Ask) -> bool:
    needed = complication.roll
    return needed == CERTAIN or roll_under(needed, _called(complication), ask, me.id, (me.id,))


def _enraged(me: Fighter, cause: Complication) -> Fighter:
    """It gives up its guard, and its levels on DCV."""
    guarded = me.stance.dodging or me.stance.block is not None
    levels = tuple(level._replace(dcv=0) for level in me.levels if level.classes)
    me = me._replace(stance=NO_STANCE if guarded else me.stance, levels=levels)
    return me.gaining(Enraged(berserk=cause.kind == "berserk", recovery=cause.recovery or BASE_ROLL))
