"""Mind Control, Telepathy, Mental Illusions and Mind Scan: taking hold, and breaking out."""

from bisect import bisect
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import reduce
from typing import Any

from herotable.engine.asking import Ask
from herotable.engine.dice.rolls import distribution
from herotable.engine.game.moves import Action, Input, Move, Number, Pick, Text, Toggle, Value
from herotable.engine.game.roster import Settable
from herotable.engine.working import FighterId
from herotable.rulebooks.hero.combat.on_hit import BY_EFFECT, OnHit
from herotable.rulebooks.hero.damage.protecting import defenses_met
from herotable.rulebooks.hero.dice.damage_roll import DamageRoll
from herotable.rulebooks.hero.fight.contests import Breakout, Modifier
from herotable.rulebooks.hero.fight.hit import Hit
from herotable.rulebooks.hero.fight.hooks import Lasting
from herotable.rulebooks.hero.fight.state import Fight, Fighter, Kind
from herotable.rulebooks.hero.moves.common import SKILLS, unless_out
from herotable.rulebooks.hero.moves.skills import MODIFIER
from herotable.rulebooks.hero.powers.aimed import accumulate, roll_effect
from herotable.rulebooks.hero.resolution.values import RESOLUTIONS

TIME_CHART = {
    "At once": 0,
    "1 Turn": 12,
    "1 minute": 60,
    "5 minutes": 5 * 60,
    "20 minutes": 20 * 60,
    "1 hour": 3600,
    "6 hours": 6 * 3600,
    "1 day": 24 * 3600,
    "1 week": 7 * 24 * 3600,
}
"""Each step, in Segments."""
_STEPS = tuple(TIME_CHART.values())
MIND_CONTROL = "Mind Control"


OVER_EGO = Pick(
    "over_ego", "Effect wanted", "0", {str(n): f"EGO + {n}" for n in (0, 10, 20, 30)}, folded=False
)
MAINTAINED = Toggle("maintained", "Maintained", help="Time does not make it easier to break out of.")
BREAKOUT = Number("breakout", "Modifier to break out", low=-30, high=30, help="Below 0 helps the mentalist.")


COMMAND = Text("command", "The command", folded=False)
_WILLING = {0: "would do it anyway", 10: "would not mind", 20: "is against it", 30: "is fiercely against it"}
AGAINST_WILL = replace(
    OVER_EGO, choices={str(n): f"EGO + {n}: the victim {so}" for n, so in _WILLING.items()}
)
OBEYS = Toggle("obeys", "I choose the victim's moves", help="Until the victim breaks out.", folded=False)


def excess(rolled: int, mental_defense: int, ego: int, over_ego: int) -> int:
    """How far an effect roll is above what it needs."""
    return rolled - mental_defense - ego - over_ego


TURNS_ON_FRIENDS = 30
"""How far over EGO Mind Control must be for its victim to attack a friend."""
A_TURNCOAT = 0.8
"""For the computer: what a controlled foe is worth. It fights for the other side, but may soon break out."""


class Influence(Lasting):
    """The mental power of its name has taken hold. Its source is the mentalist."""

    kind = "influence"
    needs_source = lingers = sways = True

    over_ego: int = 0
    excess: int = 0
    since: int = 0
    maintained: bool = False
    modifier: int = 0
    """The GM's award on every breakout."""
    tries: int = 0
    """The breakouts that time has brought."""
    command: str = ""
    obeys: bool = False
    """Whether the mentalist's player chooses the victim's moves."""

    def commander(self, fight: Fight) -> FighterId | None:
        return self.source if self.obeys and fight.fighter(self.source).standing else None

    def conditions(self, fight: Fight, me: Fighter) -> Iterator[str]:
        yield from ["Controlled"] * bool(self.commander(fight))

    def notes(self, fight: Fight, me: Fighter) -> Iterator[str]:
        yield f"Under {self.name}" + f": “{self.command}”" * bool(self.command)

    def source_notes(self) -> Iterator[str]:
        yield from [f"Commands “{self.command}”"] * bool(self.command)

    def forbids(self, fight: Fight, me: Fighter, hit: Hit, target: Fighter) -> str | None:
        betrays = self.commander(fight) and target.side == me.side and not hit.helps
        if betrays and self.over_ego < TURNS_ON_FRIENDS:
            return f"It takes EGO + {TURNS_ON_FRIENDS} to turn someone on a friend."
        return None

    def spares(self, other: Fighter) -> bool:
        return other.id == self.source and self.name == MIND_CONTROL

    def at_phase(self, fight: Fight, me: Fighter, ask: Ask) -> Fight:
        """A breakout at the first Phase, and another at each step of the time chart."""
        if self.tries >= len(_STEPS) or fight.time - self.since < _STEPS[self.tries]:
            return fight
        ask.new_line("{0} struggles.", me.id)
        return self.struggle(fight, me, self.tries, 0, ask)

    def older(self, segments: int) -> Lasting:
        return replace(self, since=self.since - segments)

    def after_turns(self, fight: Fight, me: Fighter, turns: int, ask: Ask) -> Fight:
        """Between fights there are no Phases, so it makes all the breakouts that have fallen due."""
        for _ in () if fight.under_way or me.knocked_out else _STEPS:
            for held in fight.fighter(me.id).effects_of(Influence):
                if held.key == self.key:
                    fight = held.at_phase(fight, fight.fighter(me.id), ask)
        return fight

    def struggle(self, fight: Fight, me: Fighter, steps: int, bonus: int, ask: Ask) -> Fight:
        mentalist = fight.fighter(self.source)
        modifiers = Modifier("Lasting modifier", self.modifier), Modifier("Modifier", bonus)
        attempt = Breakout(
            me.id,
            me.values["EGO"],
            mentalist.id,
            mentalist.values["EGO"],
            self.excess,
            steps,
            self.maintained and mentalist.standing,
            tuple(modifier for modifier in modifiers if modifier.value),
            me.sheet.minor,
            mentalist.sheet.minor,
        )
        free = RESOLUTIONS[fight.rules.resolution].breakout(attempt, fight.rules, ask)
        text = "{0} breaks out of the {power}." if free else "{0} does not break out of the {power}."
        ask.announce(text, me.id, power=self.name)
        tried = replace(self, tries=max(self.tries, steps + 1))
        return fight.put(me.losing(self) if free else me.swapping(self, tried))

    @classmethod
    def settables(cls, fight: Fight, me: Fighter) -> Iterator[Settable[Fight]]:
        if not (held := me.effects_of(Influence)):
            return
        yield Settable(
            Toggle("influences", "Under a mental power", True, folded=False),
            lambda on: fight if on else fight.put(me.losing(*held)),
        )
        yield Settable(
            Toggle("obeys", "The mentalist plays it", any(each.obeys for each in held)),
            lambda on: fight.put(reduce(Fighter.gaining, (replace(each, obeys=on) for each in held), me)),
        )


class MentalPower(OnHit):
    def blanks(self, on_a_map: bool) -> Iterable[Input[Any]]:
        return OVER_EGO, MAINTAINED, BREAKOUT

    def affect(self, fight: Fight, hit: Hit, targets: Sequence[FighterId], ask: Ask) -> Fight:
        rolled = roll_effect(hit, ask).total
        for target in targets:
            fight = fight.put(_influenced(fight, hit, fight.fighter(target), rolled, ask))
        return fight


def _influenced(fight: Fight, hit: Hit, target: Fighter, rolled: int, ask: Ask) -> Fighter:
    own, option, rules = (target.id,), hit.declared.option, fight.rules
    guard = defenses_met(target.totals, target.id, hit, "mental", ask).guard("mental").total
    ego, over = target.values["EGO"], int(option(OVER_EGO))
    ask.show("Effect rolled", rolled, reveals=hit.reveals(target.id))
    ask.show("Mental Defense", guard, "−", reveals=own)
    target, total = accumulate(target, hit, max(0, rolled - guard), ask)
    beyond = excess(total + guard if hit.weapon.cumulative else rolled, guard, ego, over)
    ask.show(f"EGO + {over}", ego + over, "−", reveals=own)
    ask.show("Beyond what was needed", beyond, "=", reveals=own)
    if beyond < 0 and not (rules.short_effects and rules.resolution == "beads"):
        ask.announce("{0} resists it.", target.id)
        return target
    ask.announce("It takes hold of {0}.", target.id)
    ask.mark("Mental power takes hold", hit.by)
    if command := option(COMMAND):
        ask.confide("The command: “{command}”", hit.by, command=command)
    held = Influence(
        hit.weapon.effect.title(),
        hit.by,
        over_ego=over,
        excess=beyond,
        since=fight.time,
        maintained=option(MAINTAINED),
        modifier=option(BREAKOUT),
        command=command,
        obeys=option(OBEYS),
    )
    return target.gaining(held)


class MindControl(MentalPower):
    def blanks(self, on_a_map: bool) -> Iterable[Input[Any]]:
        return COMMAND, OBEYS, AGAINST_WILL, MAINTAINED, BREAKOUT

    def worth(self, fight: Fight, me: Fighter, hit: Hit, target: Fighter) -> float:
        """The victim needs someone to turn on."""
        free = [
            f.id
            for f in fight.fighters
            if f.side == target.side and f.standing and not f.effects_of(Influence)
        ]
        if target.id not in free or len(free) < 2 or target.sheet.automaton != "no":
            return 0
        guard, ego = target.totals.guard("mental").total, target.values["EGO"]
        ways = distribution(DamageRoll(hit.blow.dice, counted=False))
        holds = sum(
            n for rolled, n in ways.items() if excess(rolled.total, guard, ego, TURNS_ON_FRIENDS) >= 0
        )
        return A_TURNCOAT * holds / sum(ways.values())

    def plan(self) -> Mapping[str, Value]:
        return {OVER_EGO.name: str(TURNS_ON_FRIENDS), COMMAND.name: "Fight for me", OBEYS.name: True}


def _offer_breakout(fight: Fight, me: Fighter) -> Iterator[Move]:
    for number, held in enumerate(me.effects_of(Influence), 1):
        gone_by = max(0, bisect(_STEPS, fight.time - held.since) - 1, min(held.tries, len(_STEPS)) - 1)
        steps = Pick(
            "steps",
            "Time gone by",
            str(gone_by),
            {str(n): label for n, label in enumerate(TIME_CHART)},
            folded=False,
        )
        detail = "An extra try. In a fight, those that time brings are made for you."
        yield Move(
            "breakout",
            f"Break out of {held.name}",
            str(number),
            detail,
            SKILLS,
            inputs=(steps, MODIFIER),
            gm_only=True,
        )


def _breakout(fight: Fight, me: Fighter, action: Action, ask: Ask) -> Fight:
    held = me.effects_of(Influence)[int(action.using) - 1]
    return held.struggle(fight, me, int(action.inputs["steps"]), MODIFIER.of(action), ask)


BY_EFFECT.update(dict.fromkeys(("telepathy", "mental illusions", "mind scan"), MentalPower()))
BY_EFFECT[MIND_CONTROL.lower()] = MindControl()
KINDS = {"breakout": Kind(_offer_breakout, _breakout, unless_out, group=SKILLS)}
