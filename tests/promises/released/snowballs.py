"""Snowballs: take turns to throw. A hit costs warmth unless you dive, and the cold go indoors."""

from typing import NamedTuple

from pydantic import Field

from herotable import authoring as ht

DIVE = ht.Prompt("dive", "Dive", "A snowball is about to hit {0}. Use your one dive?")


# Fields are all that the forms, the TOML files and `--rule` need.
class Kid(ht.Sheet):
    aim: int = Field(0, ge=0, le=5, title="Aim")
    warmth: int = Field(3, ge=1, le=20, title="Warmth")


class Rules(ht.HouseRules):
    to_hit: int = Field(7, ge=2, le=12, title="To hit", description="What 2d6 plus Aim must reach.")


# A fight is a tree of named tuples, so the engine can save it, undo it and explore it.
class Fighter(NamedTuple):
    id: str
    name: str
    sheet: Kid
    side: str
    hits: int = 0
    dived: bool = False

    @property
    def warmth(self):
        return max(0, self.sheet.warmth - self.hits)


class Fight(NamedTuple):
    rules: Rules
    fighters: tuple[Fighter, ...] = ()
    round: int = 0
    thrown: frozenset[str] = frozenset()


def foes(fight, who):
    return tuple(kid.id for kid in fight.fighters if kid.warmth and kid.side != ht.find(fight, who).side)


# The rule is written once. It never learns whether a table, real dice or exact odds answer it.
def throw(fight, who, at, ask):
    aim, target = ht.find(fight, who).sheet.aim, ht.find(fight, at)
    rolled = ask.roll(ht.Total(ht.dice(2)), "Throw", by=who)
    ask.show("Aim", aim, "+", reveals=(who,))  # Only for those who may know the thrower's numbers.
    if rolled + aim < fight.rules.to_hit:
        ask.announce("{0} misses {1}.", who, at)
        return fight
    if not target.dived and ask.confirm(DIVE, at):
        ask.announce("{0} throws, and {1} dives clear.", who, at)
        return ht.change(fight, at, dived=True)
    ask.mark("hit", who)  # The lab counts marks.
    ask.announce("{0} hits {1}.", who, at)
    return ht.change(fight, at, hits=target.hits + 1)


class Computer:
    def act(self, fight, actor):
        coldest = min(foes(fight, actor), key=lambda foe: ht.find(fight, foe).warmth)
        return ht.Action(actor, "throw", targets=(coldest,))

    def decide(self, fight, decision):
        return ht.YES


class Snowballs(ht.RosterRulebook):
    key = "snowballs"
    title = "Snowballs"
    blurb = "A snowball fight on 2d6."
    credit = "An example that comes with herotable."
    sheet_type, rules_type, fight_type = Kid, Rules, Fight
    policies = {"computer": Computer()}  # noqa: RUF012

    def heroes(self):
        return [Kid(name="Pip", aim=2), Kid(name="Mitten", warmth=4)]

    def appraise(self, sheet, rules):
        stats = (ht.Stat("Aim", sheet.aim), ht.Stat("Warmth", sheet.warmth))
        return ht.Appraisal("Out in the snow", stats, (), {"aim": sheet.aim, "warmth": sheet.warmth})

    def new_fighter(self, entrant):
        return Fighter(*entrant)

    def card(self, fight, fighter):
        kid = ht.find(fight, fighter)
        bars = (ht.Bar("Warmth", kid.warmth, kid.sheet.warmth),)
        conditions = ("Has dived",) if kid.dived else ()
        return ht.Card(kid.id, kid.name, kid.side, bars, conditions=conditions, out=not kid.warmth)

    def values(self, fight, fighter):
        kid = ht.find(fight, fighter)
        hits = ht.Number("hits", "Hits taken", kid.hits, low=0)
        return [hits, ht.Toggle("dived", "Has dived", kid.dived), ht.Text("side", "Side", kid.side)]

    def moves(self, fight, actor):
        if actor == ht.GM and not fight.round:
            yield ht.Move(ht.BEGIN.move, "Begin")
        elif actor != ht.GM and fight.round and foes(fight, actor):
            yield ht.Move("throw", "Throw", targets=foes(fight, actor))

    def refusal(self, fight, action):  # The GM may override it.
        return None if action.actor in (ht.GM, *self.to_act(fight)) else "It is someone else's throw."

    def play(self, fight, action, ask):
        if action.move == ht.BEGIN.move:
            ask.announce("Snowballs ready!")
            return fight._replace(round=1)
        fight = fight._replace(thrown=fight.thrown | {action.actor})
        return throw(fight, action.actor, action.targets[0], ask)

    def round(self, fight):
        return fight.round

    def to_act(self, fight):
        if not fight.round or self.outcome(fight):
            return []
        return [kid.id for kid in fight.fighters if kid.warmth and kid.id not in fight.thrown][:1]

    def advance(self, fight, ask):
        if fight.round and not self.outcome(fight) and not self.to_act(fight):
            return fight._replace(round=fight.round + 1, thrown=frozenset())
        return fight


RULEBOOK = Snowballs()
