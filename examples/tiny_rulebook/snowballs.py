"""Snowballs: take turns to throw. A hit costs warmth unless you dive, and the cold go indoors."""

from typing import NamedTuple

from pydantic import Field

from herotable import authoring as ht

DIVE = ht.Prompt("dive", "Dive", "A snowball is about to hit {0}. Use your one dive?")


class Kid(ht.Sheet):  # Fields are all that the forms, the TOML files and `--rule` need.
    aim: int = Field(0, ge=0, le=5, title="Aim")
    warmth: int = Field(3, ge=1, le=20, title="Warmth")


class Rules(ht.HouseRules):
    to_hit: int = Field(7, ge=2, le=12, title="To hit", description="What 2d6 plus Aim must reach.")


class Fighter(NamedTuple):  # A fight is a tree of named tuples, so the engine can save, undo and explore it.
    id: str
    name: str
    sheet: Kid
    side: str
    hits: int = 0
    dived: bool = False

    @property
    def warmth(self) -> int:
        return max(0, self.sheet.warmth - self.hits)


class State(NamedTuple):
    rules: Rules
    fighters: tuple[Fighter, ...] = ()
    round: int = 0
    thrown: frozenset[str] = frozenset()
    battlefield: ht.Battlefield | None = None


class Fight(State, ht.Roster[Fighter]):
    def foes(self, me: Fighter) -> tuple[str, ...]:
        return tuple(kid.id for kid in self.fighters if kid.warmth and kid.side != me.side)


def offer_throw(fight: Fight, me: Fighter) -> list[ht.Move]:
    return [ht.Move("throw", "Throw", targets=fight.foes(me))] if fight.round and fight.foes(me) else []


def out_of_turn(fight: Fight, me: Fighter, action: ht.Action) -> str | None:  # The GM may override it.
    return None if me.id in RULEBOOK.to_act(fight) else "It is someone else's throw."


# The rule is written once. It never learns whether a table, real dice or exact odds answer it.
def throw(fight: Fight, me: Fighter, action: ht.Action, ask: ht.Ask) -> Fight:
    fight, target = fight._replace(thrown=fight.thrown | {me.id}), fight.fighter(action.targets[0])
    total = ask.roll(ht.Total(ht.dice(2)), "Throw", by=me.id) + me.sheet.aim
    ask.show("Aim", me.sheet.aim, "+", reveals=(me.id,))  # Only for those who may know the thrower's numbers.
    bearing = RULEBOOK.map_rules.bearing(fight, me.id, target.id)  # None without a map.
    if total < fight.rules.to_hit + (2 if bearing and bearing.cover != "none" else 0):
        ask.announce("{0} misses {1}.", me.id, target.id)
        return fight
    if not target.dived and ask.confirm(DIVE, target.id):
        ask.announce("{0} throws, and {1} dives clear.", me.id, target.id)
        return fight.put(target._replace(dived=True))
    ask.mark("hit", me.id)  # The lab counts marks.
    ask.announce("{0} hits {1}.", me.id, target.id)
    return fight.put(target._replace(hits=target.hits + 1))


def begin(fight: Fight, action: ht.Action, ask: ht.Ask) -> Fight:
    ask.announce("Snowballs ready!")
    return fight._replace(round=1)


class Computer:
    def act(self, fight: Fight, actor: str) -> ht.Action:
        coldest = min(fight.foes(fight.fighter(actor)), key=lambda foe: fight.fighter(foe).warmth)
        return ht.Action(actor, "throw", targets=(coldest,))

    def decide(self, fight: Fight, decision: ht.Decision) -> str:
        return ht.YES


class Dials(ht.Analysis[Kid, Rules, Fight]):  # What Rebalance may turn.
    def dials(self, sheet: Kid, rules: Rules) -> dict[str, ht.Dial]:
        return {"warmth": ht.Dial("warmth", "warmth", ht.adding({"warmth": sheet.warmth}), notches=10)}


class Snowballs(ht.RosterRulebook[Kid, Rules, Fight]):
    key, title = "snowballs", "Snowballs"
    blurb, credit = "A snowball fight on 2d6.", "An example that comes with herotable."
    sheet_type, rules_type, fight_type = Kid, Rules, Fight
    kinds = {"throw": ht.MoveKind(offer_throw, throw, out_of_turn)}  # noqa: RUF012
    gm_kinds = ht.beginning(begin, begun=lambda f: f.round, sides=lambda f: {kid.side for kid in f.fighters})
    policies = {"computer": Computer()}  # noqa: RUF012
    map_rules: ht.MapRules[Fight] = ht.MapRules()
    analysis = Dials()

    def heroes(self) -> list[Kid]:
        return [Kid(name="Pip", aim=2), Kid(name="Mitten", warmth=4)]

    def appraise(self, sheet: Kid, rules: Rules) -> ht.Appraisal:
        stats = (ht.Stat("Aim", sheet.aim), ht.Stat("Warmth", sheet.warmth))
        return ht.Appraisal("Out in the snow", stats, (), {"aim": sheet.aim, "warmth": sheet.warmth})

    def new_fighter(self, entrant: ht.Entrant[Kid]) -> Fighter:
        return Fighter(*entrant)

    def card(self, fight: Fight, fighter: str) -> ht.Card:
        kid = fight.fighter(fighter)
        bars, conditions = (ht.Bar("Warmth", kid.warmth, kid.sheet.warmth),), ("Has dived",) * kid.dived
        return ht.Card(kid.id, kid.name, kid.side, bars, conditions=conditions, out=not kid.warmth)

    def settables(self, fight: Fight, kid: Fighter) -> list[ht.Settable[Fight]]:
        hits, side = ht.Number("hits", "Hits taken", kid.hits, low=0), ht.Text("side", "Side", kid.side)
        return [ht.Settable(hits), ht.Settable(ht.Toggle("dived", "Has dived", kid.dived)), ht.Settable(side)]

    def round(self, fight: Fight) -> int:
        return fight.round

    def to_act(self, fight: Fight) -> list[str]:
        waiting = [kid.id for kid in fight.fighters if kid.warmth and kid.id not in fight.thrown]
        return waiting[:1] if fight.round and not self.outcome(fight) else []

    def advance(self, fight: Fight, ask: ht.Ask) -> Fight:
        if fight.round and not self.outcome(fight) and not self.to_act(fight):
            return fight._replace(round=fight.round + 1, thrown=frozenset())
        return fight


RULEBOOK = Snowballs()
