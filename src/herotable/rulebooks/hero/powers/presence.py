"""Presence Attacks, which anyone can make."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from herotable.engine.asking import Ask
from herotable.engine.dice.rolls import distribution
from herotable.engine.game.moves import Action, Move, Number, Pick, Toggle
from herotable.engine.game.roster import Settable
from herotable.rulebooks.hero.character.maneuvers import Need
from herotable.rulebooks.hero.character.totals import Totals
from herotable.rulebooks.hero.dice.damage_roll import DamageRoll
from herotable.rulebooks.hero.dice.notation import CLASS_POINTS, Dice, strength_dice
from herotable.rulebooks.hero.fight import phases
from herotable.rulebooks.hero.fight.hooks import Hampered, Hindrance, Lasting, ThisPhase
from herotable.rulebooks.hero.fight.lasting import UNHEARD
from herotable.rulebooks.hero.fight.state import FULL_PHASE, Fight, Fighter, Kind
from herotable.rulebooks.hero.moves.common import OTHER

ROW = 10
EXTRA = Number(
    "extra",
    "Extra dice",
    low=-10,
    high=10,
    folded=False,
    help="+1 for surprise or a display of power, +1 to +3 for violence or a speech, −1 at a disadvantage.",
)
OVERHEARD = Toggle("overheard", "None of them is addressed", help="It does one step less to each.")
BYSTANDERS = Toggle(
    "bystanders", "Their side overhears", help="It does one step less to the others.", folded=False
)
SPOKE = ThisPhase("presence")


class Result(NamedTuple):
    word: str
    meaning: str
    halves: int
    hampered: Hampered


RESULTS = (
    Result("Impressed", "acts after the attacker", FULL_PHASE, "no"),
    Result("Hesitant", "gets only a half Phase", 1, "no"),
    Result("Awed", "loses a Phase, at half DCV", 0, "half"),
    Result("Cowed", "loses a Phase at DCV 0, and may flee or surrender", 0, "zero"),
)
"""For each 10 of margin."""


class Repeated(Lasting):
    """On one who has already made a Presence Attack in this fight."""

    kind = "presence made"


class Impressed(Lasting):
    """It ends with the hearer's next Phase."""

    kind = "impressed"
    label = "under a Presence Attack"

    row: int = 0
    """Of `RESULTS`."""
    paid: bool = False
    """Whether a Phase in hand has already gone to it."""

    def conditions(self, fight: Fight, me: Fighter) -> Iterator[str]:
        yield RESULTS[self.row].word

    def hindrance(self) -> Hindrance:
        result = RESULTS[self.row]
        denies: tuple[Need, ...] = () if result.halves else ("reflexes",)
        return Hindrance(defense=result.hampered, denies=denies, refusal=f"You are {result.word.lower()}.")

    def precedence(self, me: Fighter) -> tuple[str, str]:
        return self.source, me.id

    def at_phase(self, fight: Fight, me: Fighter, ask: Ask) -> Fight:
        return fight.put(me.losing(self) if self.paid else self._hesitating(me.losing(self), ask))

    def _hesitating(self, me: Fighter, ask: Ask) -> Fighter:
        if (left := RESULTS[self.row].halves) < me.halves:
            ask.new_line("{0} hesitates, and has {left}.", me.id, left="a half Phase" if left else "no Phase")
        return me._replace(halves=min(me.halves, left))

    def put_on(self, me: Fighter, ask: Ask) -> Fighter:
        """Of two Presence Attacks the stronger stands. A Phase in hand is the one that it takes."""
        earlier = me.effects_of(Impressed)
        if any(old.row > self.row for old in earlier):
            return me
        me = me._replace(set_on="") if self.row else me  # It spoils a Set or a Cover.
        paid = bool(me.halves) or any(old.paid and old.row == self.row for old in earlier)
        return self._hesitating(me.losing(*earlier).gaining(replace(self, paid=paid)), ask)

    @classmethod
    def settables(cls, fight: Fight, me: Fighter) -> Iterator[Settable[Fight]]:
        rows = {"": "No change"} | {str(row): result.word for row, result in enumerate(RESULTS) if row}
        unmoved = me.losing(*me.effects_of(cls))
        yield Settable(
            Pick("impress", "As after a Presence Attack", "", rows),
            lambda row: fight.put(cls(row=int(row)).put_on(unmoved, UNHEARD)) if row else fight,
        )


def _dice(fight: Fight, me: Fighter, extra: int) -> Dice:
    """A repeat has a die fewer."""
    return _first_dice(me.totals, extra - len(me.effects_of(Repeated)), in_combat=fight.under_way)


def _first_dice(totals: Totals, extra: int, *, in_combat: bool) -> Dice:
    return strength_dice(
        totals.values["PRE"] + CLASS_POINTS * (totals.sheet.presence_dice + extra - in_combat)
    )


@lru_cache(maxsize=1024)
def daunts(totals: Totals, extra: int, resists: int) -> float:
    """For the computer: the chance that its first makes one hesitate who `resists` with so much."""
    dice = _first_dice(totals, extra, in_combat=True)
    ways = {} if dice.empty else distribution(DamageRoll(dice, counted=False))
    return sum(n for rolled, n in ways.items() if rolled.total >= resists + ROW) / max(1, sum(ways.values()))


def _offer(fight: Fight, me: Fighter) -> Iterator[Move]:
    if targets := fight.others(me):
        detail = f"{_dice(fight, me, 0).written} · it takes no time"
        yield Move(
            "presence",
            "Presence Attack",
            "",
            detail,
            OTHER,
            targets,
            len(targets),
            (EXTRA, BYSTANDERS, OVERHEARD),
        )


def _refusal(fight: Fight, me: Fighter, action: Action) -> str | None:
    if SPOKE in me.effects and fight.under_way:
        return "You have already made one in this Phase."
    return phases.unfit(me)


def _hearers(fight: Fight, me: Fighter, action: Action) -> list[Fighter]:
    addressed = [*map(fight.fighter, action.targets)]
    sides = {hearer.side for hearer in addressed} if BYSTANDERS.of(action) else set()
    others = (fight.fighter(who) for who in fight.others(me) if who not in action.targets)
    return addressed + [other for other in others if other.side in sides and other.standing]


def _attack(fight: Fight, me: Fighter, action: Action, ask: Ask) -> Fight:
    ask.announce("{0} makes a Presence Attack.", me.id)
    dice = _dice(fight, me, EXTRA.of(action))
    rolled = 0 if dice.empty else ask.roll(DamageRoll(dice, counted=False), "Presence", me.id).total
    fight = fight.put(me.gaining(SPOKE).gaining(Repeated()))
    for hearer in _hearers(fight, me, action):
        overheard = OVERHEARD.of(action) or hearer.id not in action.targets
        resists = max(hearer.values["PRE"], hearer.values["EGO"])
        ask.show("Higher of PRE and EGO", resists, "−", reveals=(hearer.id,))
        row = min((rolled - resists) // ROW - overheard, len(RESULTS) - 1)
        if row < 0 or hearer.sheet.automaton != "no" or not hearer.standing:
            ask.announce("{0} is unmoved.", hearer.id)
            continue
        result = RESULTS[row]
        ask.announce("{0} is {word}, and {so}.", hearer.id, word=result.word.lower(), so=result.meaning)
        ask.mark("hit", me.id)
        hearer = Impressed(source=me.id, row=row).put_on(hearer, ask)
        fight = _ahead(fight.put(hearer), me, hearer)
    return fight


def _ahead(fight: Fight, me: Fighter, hearer: Fighter) -> Fight:
    waiting = [*fight.waiting]
    if me.id in waiting and hearer.id in waiting[: waiting.index(me.id)]:
        waiting.remove(me.id)
        waiting.insert(waiting.index(hearer.id), me.id)
    return fight._replace(waiting=tuple(waiting))


KINDS = {"presence": Kind(_offer, _attack, _refusal, group=OTHER)}
