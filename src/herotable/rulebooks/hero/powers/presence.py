"""Presence Attacks, which anyone can make."""

from collections.abc import Iterator
from typing import NamedTuple

from herotable.engine.asking import Ask
from herotable.engine.game.effects import Effect
from herotable.engine.game.moves import Action, Move, Number, Pick, Toggle
from herotable.engine.game.roster import Settable
from herotable.rulebooks.hero.dice.damage_roll import DamageRoll
from herotable.rulebooks.hero.dice.notation import CLASS_POINTS, Dice, strength_dice
from herotable.rulebooks.hero.fight import phases
from herotable.rulebooks.hero.fight.hooks import Hampered, Hindrance, Lasting, ThisPhase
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
OVERHEARD = Toggle("overheard", "They are not addressed", help="It does one step less.")
SPOKE = Effect(ThisPhase.kind, "presence")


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
    """Its amount is its row of `RESULTS`. It ends with the victim's next Phase."""

    kind = "impressed"
    label = "under a Presence Attack"

    def conditions(self, fight: Fight, me: Fighter) -> Iterator[str]:
        yield RESULTS[self.effect.amount].word

    def hindrance(self) -> Hindrance:
        return Hindrance(hampered=RESULTS[self.effect.amount].hampered)

    def precedence(self, me: Fighter) -> tuple[str, str]:
        return self.effect.source, me.id

    def at_phase(self, fight: Fight, me: Fighter, ask: Ask) -> Fight:
        result = RESULTS[self.effect.amount]
        if result.halves < me.halves:
            ask.new_line(
                "{0} hesitates, and has {left}.", me.id, left="a half Phase" if result.halves else "no Phase"
            )
        return fight.put(me.losing(self.effect).but(halves=min(me.halves, result.halves)))

    @classmethod
    def settables(cls, fight: Fight, me: Fighter) -> Iterator[Settable[Fight]]:
        rows = {"": "No change"} | {str(row): result.word for row, result in enumerate(RESULTS) if row}
        unmoved = me.losing(*me.effects_of(cls.kind))
        yield Settable(
            Pick("impress", "As after a Presence Attack", "", rows),
            lambda row: fight.put(unmoved.gaining(Effect(cls.kind, amount=int(row)))) if row else fight,
        )


def _dice(fight: Fight, me: Fighter, extra: int) -> Dice:
    """A die fewer in combat, and another for a repeat."""
    more = me.sheet.presence_dice + extra - fight.under_way - len(me.effects_of(Repeated.kind))
    return strength_dice(me.values["PRE"] + CLASS_POINTS * more)


def _offer(fight: Fight, me: Fighter) -> Iterator[Move]:
    if targets := fight.others(me):
        detail = f"{_dice(fight, me, 0).written} · it takes no time"
        yield Move(
            "presence", "Presence Attack", "", detail, OTHER, targets, len(targets), (EXTRA, OVERHEARD)
        )


def _refusal(fight: Fight, me: Fighter, action: Action) -> str | None:
    if SPOKE in me.effects and fight.under_way:
        return "You have already made one in this Phase."
    return phases.unfit(me)


def _attack(fight: Fight, me: Fighter, action: Action, ask: Ask) -> Fight:
    ask.announce("{0} makes a Presence Attack.", me.id)
    dice = _dice(fight, me, EXTRA.of(action))
    rolled = 0 if dice.empty else ask.roll(DamageRoll(dice, counted=False), "Presence", me.id).total
    fight = fight.put(me.gaining(SPOKE).gaining(Effect(Repeated.kind)))
    for hearer in map(fight.fighter, action.targets):
        resists = max(hearer.values["PRE"], hearer.values["EGO"])
        ask.show("Higher of PRE and EGO", resists, "−", reveals=(hearer.id,))
        row = min((rolled - resists) // ROW, len(RESULTS) - 1 + OVERHEARD.of(action)) - OVERHEARD.of(action)
        if row < 0 or hearer.sheet.automaton != "no" or not hearer.standing:
            ask.announce("{0} is unmoved.", hearer.id)
            continue
        result = RESULTS[row]
        ask.announce("{0} is {word}, and {so}.", hearer.id, word=result.word.lower(), so=result.meaning)
        ask.mark("hit", me.id)
        hearer = hearer.gaining(Effect(Impressed.kind, source=me.id, amount=row))
        fight = _ahead(fight.put(hearer), me, hearer)
    return fight


def _ahead(fight: Fight, me: Fighter, hearer: Fighter) -> Fight:
    waiting = [*fight.waiting]
    if me.id in waiting and hearer.id in waiting[: waiting.index(me.id)]:
        waiting.remove(me.id)
        waiting.insert(waiting.index(hearer.id), me.id)
    return fight._replace(waiting=tuple(waiting))


KINDS = {"presence": Kind(_offer, _attack, _refusal)}
