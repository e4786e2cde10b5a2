"""What the adjustment powers share: naming an ability, points that are added or taken, and fading."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Annotated, Any

from pydantic import AfterValidator, Field

from herotable.engine.asking import Ask
from herotable.engine.errors import spelling
from herotable.engine.game.moves import Input, Number, Pick
from herotable.engine.game.roster import Settable
from herotable.engine.models import MAX_NAME
from herotable.engine.working import FighterId
from herotable.rulebooks.hero.character.adjustments import (
    ADJUSTABLE,
    POINTS,
    UNITS,
    ability_named,
    is_defense,
    listed,
    total,
)
from herotable.rulebooks.hero.character.characteristics import CHARACTERISTICS
from herotable.rulebooks.hero.character.entries import Defense, Power, Reaching, names_effect, rare
from herotable.rulebooks.hero.dice.notation import Dice
from herotable.rulebooks.hero.fight import health
from herotable.rulebooks.hero.fight.hit import Hit
from herotable.rulebooks.hero.fight.hooks import Lasting
from herotable.rulebooks.hero.fight.lasting import end_effects, refit
from herotable.rulebooks.hero.fight.state import Fight, Fighter
from herotable.rulebooks.hero.powers.aimed import Aimed, roll_effect

FADE = 5


def _one_a_line(texts: tuple[str, ...]) -> tuple[str, ...]:
    """People write "STR, DEX" on one."""
    split = (
        (text, [part.strip() for part in re.split(r",|;|&|\band\b", text) if part.strip()]) for text in texts
    )
    return tuple(
        name
        for text, parts in split
        for name in (parts if parts and all(ability_named(p, 6) for p in parts) else [text])
    )


Abilities = Annotated[
    tuple[Annotated[str, Field(min_length=1, max_length=MAX_NAME)], ...], AfterValidator(_one_a_line)
]


def abilities(default: str, title: str = "Affects") -> Any:
    help = "Characteristics, kinds of power or special effects."
    return Field(
        (default,),
        min_length=1,
        max_length=30,
        title=title,
        description=help,
        json_schema_extra={"suggests": "abilities"},
    )


def fade_rate(title: str = "Turns for each 5 points to fade") -> Any:
    return rare(1, title, "A minute is 5.", ge=1, le=10**8)


class Adjusting(Aimed):
    """One roll of the dice serves all of its targets and abilities."""

    affects: Abilities = abilities("STR")
    one_at_a_time: bool = rare(False, "Only one of them at a time")

    def blanks(self, on_a_map: bool) -> Iterable[Input[Any]]:
        return [self._choice] * self.one_at_a_time

    @property
    def _choice(self) -> Pick:
        return Pick("ability", "On", self.affects[0], {name: name for name in self.affects}, folded=False)

    def described(self, dice: Dice) -> str:
        listed = (" or " if self.one_at_a_time else ", ").join(self.affects)
        return f"{dice.written} {self.kind.title()} {listed}"

    @property
    def cause(self) -> str:
        """What a Constant Aid or Drain has done fades as usual, and does not end when it is stopped."""
        return "" if self.continuous and not self.is_constant else self.name

    def chosen(self, hit: Hit) -> Sequence[str]:
        return [hit.declared.option(self._choice)] if self.one_at_a_time else self.affects

    def affect(self, fight: Fight, hit: Hit, targets: Sequence[FighterId], ask: Ask) -> Fight:
        rolled = roll_effect(hit, ask).total
        for target in targets:
            fight = self.apply(fight, hit, fight.fighter(target), rolled, ask)
        return fight

    def apply(self, fight: Fight, hit: Hit, target: Fighter, rolled: int, ask: Ask) -> Fight:
        raise NotImplementedError


def _kinds(power: Power) -> Iterable[str]:
    entry = listed(power.bought_as)
    return (power.bought_as, *(entry.names if entry else ())) if power.bought_as else power.known_as


def powers_meant(target: Fighter, text: str) -> list[Power]:
    """The target's powers of this kind, or else of this name, or else of this special effect."""
    powers, wanted = [power for parts in target.sheet.parts.values() for power in parts], spelling(text)
    return (
        [p for p in powers if wanted in map(spelling, _kinds(p))]
        or [p for p in powers if wanted == spelling(p.name)]
        or [p for p in powers if isinstance(p, Reaching) and names_effect(text, p.special_effect)]
    )


def found_on(target: Fighter, texts: Iterable[str], points: int) -> dict[str, int]:
    """What each text means on the target, with the points that reach it: half, for a defense."""
    sheet, half, found = target.sheet, max(1, points // 2) if points else 0, {}
    for text in texts:
        if ability := ability_named(text, sheet.edition):
            found[ability] = half if is_defense(ability, sheet.edition) else points
        elif powers := powers_meant(target, text):
            # Of several, the largest that is still working.
            power = max(powers, key=lambda power: (not target.totals.has_lost(power), sheet.points_of(power)))
            alone = all(isinstance(part, Defense) for part in sheet.parts[power.name])
            found[power.name] = half if alone else points
    return found


def raise_by(fight: Fight, who: FighterId, texts: Iterable[str], change: "Adjusted", ask: Ask) -> Fight:
    """Add as many of an Aid's points as fit. Several Aids share the largest cap."""
    found = found_on(fight.fighter(who), texts, change.amount)
    if not found:
        ask.announce("It has no effect on {0}.", who)
    for ability, points in found.items():
        aids = [
            aid for aid in fight.fighter(who).effects_of(Adjusted) if aid.name == ability and aid.amount > 0
        ]
        room = max(aid.cap for aid in (change, *aids)) - sum(aid.amount for aid in aids)
        fight = apply_to(fight, who, replace(change, name=ability, amount=max(0, min(points, room))), ask)
    return fight


def apply_to(fight: Fight, who: FighterId, change: "Adjusted", ask: Ask) -> Fight:
    """One Aid or Drain."""
    target = fight.fighter(who)
    if not change.amount:
        ask.confide("It makes no difference to {0}'s {what}.", who, what=change.name)
        return fight
    serial = max((effect.serial for effect in target.effects_of(Adjusted)), default=0) + 1
    changed = target._replace(effects=(*target.effects, replace(change, serial=serial)))
    ask.announce("{0} is strengthened." if change.amount > 0 else "{0} is weakened.", who)
    _report(target, changed, change.name, ask)
    fight = refit(fight, target, changed)
    return health.worsen(fight, target, fight.fighter(who), ask)


def _report(was: Fighter, now: Fighter, ability: str, ask: Ask) -> None:
    if (before := was.values.get(ability)) != (after := now.values.get(ability)):
        ask.confide("{0}'s {what}: {was} → {now}.", now.id, what=ability, was=before or 0, now=after or 0)


def _note(me: Fighter, ability: str) -> str:
    if ability in ADJUSTABLE:
        change = f"{me.values[ability] - me.sheet.totals(me.off).values[ability]:+}"
    else:
        points = total(me.totals.adjusted, POINTS, ability)
        change = f"{points:+} point{'s' * (abs(points) != 1)}"
    return f"{ability} {change}".replace(" -", " −")


class Adjusted(Lasting):
    """One application of an Aid or a Drain, to the ability of its name."""

    kind = POINTS
    label = "adjusted"
    unit = "points"
    adjusts = True

    fades: int = 1
    """The Turns between fades, or 0 if it lasts until its cause stops."""
    turns: int = 0
    """Since the last fade."""
    cap: int = 0
    serial: int = 0
    """It keeps two equal applications apart."""

    @property
    def outlasts_fight(self) -> bool:  # type: ignore[override]
        return self.fades > 0

    def conditions(self, fight: Fight, me: Fighter) -> Iterator[str]:
        yield "Aided" if self.amount > 0 else "Drained"

    def notes(self, fight: Fight, me: Fighter) -> Iterator[str]:
        yield _note(me, self.name) + ", fading" * bool(self.fades)

    def after_turns(self, fight: Fight, me: Fighter, turns: int, ask: Ask) -> Fight:
        if not self.fades:
            return fight
        periods, since = divmod(self.turns + turns, self.fades)
        step = FADE * periods
        if abs(self.amount) <= step:
            return end_effects(fight, me, [self], ask)
        left = self.amount - step if self.amount > 0 else self.amount + step
        changed = me.swapping(self, replace(self, amount=left, turns=since))
        _report(me, changed, self.name, ask)
        return refit(fight, me, changed, fading=self.amount > 0)

    def ended(self, fight: Fight, me: Fighter, ask: Ask) -> Fight:
        ask.announce("{what} on {0} wears off.", me.id, what="An Aid" if self.amount > 0 else "A Drain")
        return fight


class SetByTheGm(Lasting):
    """A characteristic changed for the fight, with the sheet left alone."""

    kind = UNITS
    adjusts = lingers = True

    def notes(self, fight: Fight, me: Fighter) -> Iterator[str]:
        yield _note(me, self.name)

    @classmethod
    def settables(cls, fight: Fight, me: Fighter) -> Iterator[Settable[Fight]]:
        now = {effect.name: effect for effect in me.effects_of(cls)}

        def change(name: str, by: int) -> Fight:
            rest = me.losing(now[name]) if name in now else me
            return refit(fight, me, rest.gaining(cls(name, amount=by)) if by else rest)

        for name in CHARACTERISTICS:
            if name != "COM" or me.sheet.edition == 5:
                label = f"Adjust {name if len(name) < 5 else name.title()} by"
                blank = Number(f"adjust:{name}", label, now[name].amount if name in now else 0, -999, 999)
                yield Settable(blank, partial(change, name))
