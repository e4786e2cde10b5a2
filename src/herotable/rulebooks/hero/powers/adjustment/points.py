"""What the adjustment powers share: naming an ability, points that are added or taken, and fading."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Annotated, Any, NamedTuple

from pydantic import Field

from herotable.engine.asking import Ask
from herotable.engine.errors import spelling
from herotable.engine.game.effects import Effect
from herotable.engine.game.moves import Input, Number, Pick
from herotable.engine.game.roster import Settable
from herotable.engine.models import MAX_NAME
from herotable.engine.working import FighterId
from herotable.rulebooks.hero.character.adjustments import POINTS, UNITS, ability_named, is_defense
from herotable.rulebooks.hero.character.characteristics import CHARACTERISTICS
from herotable.rulebooks.hero.character.entries import Defense, Power, names_effect, rare
from herotable.rulebooks.hero.character.powers import Aimed
from herotable.rulebooks.hero.combat.attack_profile import AttackProfile
from herotable.rulebooks.hero.dice.notation import Dice
from herotable.rulebooks.hero.fight import health
from herotable.rulebooks.hero.fight.hooks import Lasting
from herotable.rulebooks.hero.fight.lasting import end_effects, refit
from herotable.rulebooks.hero.fight.state import Fight, Fighter
from herotable.rulebooks.hero.powers.aimed import roll_effect

FADE = 5
Abilities = tuple[Annotated[str, Field(min_length=1, max_length=MAX_NAME)], ...]


def abilities(default: str, title: str = "Affects") -> Any:
    help = "Characteristics, powers or special effects, one a line."
    return Field((default,), min_length=1, max_length=30, title=title, description=help)


def fade_rate(title: str = "Turns for each 5 points to fade") -> Any:
    return rare(1, title, "A minute is 5.", ge=1, le=10**8)


class Application(NamedTuple):
    """The `data` of one Aid or Drain. The serial keeps two equal ones apart."""

    fades: int
    """The Turns between fades, or 0 if it lasts until its cause stops."""
    since: int
    cap: int
    serial: int


def _application(effect: Effect) -> Application:
    return Application._make(effect.data)


def highest(dice: Dice) -> int:
    return 6 * dice.whole + 3 * dice.half + dice.pips


class Adjusting(Aimed):
    """One roll of the dice serves all of its targets and abilities."""

    affects: Abilities = abilities("STR")
    one_at_a_time: bool = rare(False, "Only one of them at a time")

    @property
    def inputs(self) -> tuple[Input[Any], ...]:  # type: ignore[override]
        return (self._choice,) if self.one_at_a_time else ()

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

    def chosen(self, profile: AttackProfile) -> Sequence[str]:
        return [profile.declared.option(self._choice)] if self.one_at_a_time else self.affects

    def hit(self, fight: Fight, profile: AttackProfile, target: Fighter, ask: Ask) -> Fight:
        return self.hit_area(fight, profile, [target.id], ask)

    def hit_area(self, fight: Fight, profile: AttackProfile, targets: Sequence[FighterId], ask: Ask) -> Fight:
        rolled = roll_effect(profile, ask).total
        for target in targets:
            ask.show("Effect rolled", rolled, reveals=profile.reveals(target))
            fight = self.apply(fight, profile, fight.fighter(target), rolled, ask)
        return fight

    def apply(self, fight: Fight, profile: AttackProfile, target: Fighter, rolled: int, ask: Ask) -> Fight:
        raise NotImplementedError


def past_power_defense(target: Fighter, rolled: int, ask: Ask) -> int:
    guard = target.totals.guard("power").total
    ask.show("Power Defense", guard, "−", reveals=(target.id,))
    return max(0, rolled - guard)


def powers_named(target: Fighter, text: str) -> dict[str, Power]:
    """The target's powers of this name, or else of this special effect."""
    sheet = target.sheet
    powers: dict[str, Power] = {**{power.name: power for power in sheet.switchable}, **sheet.attacks_by_name}
    named = {name: power for name, power in powers.items() if spelling(name) == spelling(text)}
    return named or {
        n: p for n, p in powers.items() if names_effect(text, f"{n} {getattr(p, 'special_effect', '')}")
    }


def found_on(target: Fighter, text: str, points: int) -> dict[str, int]:
    """What `text` names on the target, each with the points that reach it: half, for a defense."""
    sheet, half = target.sheet, max(1, points // 2) if points else 0
    if (ability := ability_named(text, sheet.edition)) in CHARACTERISTICS:
        return {ability: half if is_defense(ability, sheet.edition) else points}
    largest = sorted(powers_named(target, text).items(), key=lambda item: -item[1].points)[:1]
    return {name: half if isinstance(power, Defense) else points for name, power in largest}


def raised(target: Fighter, ability: str, points: int, cap: int) -> int:
    """How many of these points fit. Several Aids share the largest cap."""
    aids = [effect for effect in target.effects_of(POINTS) if effect.name == ability and effect.amount > 0]
    most = max([cap, *(_application(effect).cap for effect in aids)])
    return max(0, min(points, most - sum(effect.amount for effect in aids)))


def adjust(fight: Fight, target: Fighter, change: Effect, ask: Ask, *, fades: int, cap: int = 0) -> Fight:
    """Apply one Aid or Drain. With `fades` of 0 it lasts until its cause stops."""
    if not change.amount:
        ask.confide("It makes no difference to {0}'s {what}.", target.id, what=change.name)
        return fight
    serial = max((_application(effect).serial for effect in target.effects_of(POINTS)), default=0) + 1
    changed = target.but(effects=(*target.effects, change._replace(data=(fades, 0, cap, serial))))
    ask.announce("{0} is strengthened." if change.amount > 0 else "{0} is weakened.", target.id)
    _report(target, changed, change.name, ask)
    fight = refit(fight, target, changed)
    return health.worsen(fight, target, fight.fighter(target.id), ask)


def _report(was: Fighter, now: Fighter, ability: str, ask: Ask) -> None:
    if ask.logging and ability in CHARACTERISTICS:
        before, after = was.values[ability], now.values[ability]
        ask.confide("{0}'s {what}: {was} → {now}.", now.id, what=ability, was=before, now=after)


def _note(me: Fighter, ability: str) -> str:
    if ability in CHARACTERISTICS:
        change = f"{me.values[ability] - me.sheet.totals(me.off).values[ability]:+}"
    else:
        change = f"{sum(effect.amount for effect in me.effects if effect.name == ability):+} points"
    return f"{ability} {change}".replace(" -", " −")


class Adjusted(Lasting):
    """One application of an Aid or a Drain."""

    kind = POINTS
    label = "adjusted"
    unit = "points"

    def conditions(self, fight: Fight, me: Fighter) -> Iterator[str]:
        yield "Aided" if self.effect.amount > 0 else "Drained"

    def notes(self, fight: Fight, me: Fighter) -> Iterator[str]:
        yield _note(me, self.effect.name) + (", fading" if _application(self.effect).fades else "")

    def at_turn_end(self, fight: Fight, me: Fighter, ask: Ask) -> Fight:
        effect = self.effect
        fades, since, *rest = _application(effect)
        if not fades:
            return fight
        step = FADE * (since + 1 >= fades)
        if abs(effect.amount) <= step:
            return end_effects(fight, me, [effect], ask)
        left = effect.amount - step if effect.amount > 0 else effect.amount + step
        faded = effect._replace(amount=left, data=(fades, (since + 1) % fades, *rest))
        changed = me.but(effects=tuple(faded if other == effect else other for other in me.effects))
        if step:
            _report(me, changed, effect.name, ask)
        return refit(fight, me, changed, fading=effect.amount > 0)

    def ended(self, fight: Fight, me: Fighter, ask: Ask) -> Fight:
        ask.announce(
            "{what} on {0} wears off.", me.id, what="An Aid" if self.effect.amount > 0 else "A Drain"
        )
        return fight


class SetByTheGm(Lasting):
    """A characteristic changed for the fight, with the sheet left alone."""

    kind = UNITS

    def notes(self, fight: Fight, me: Fighter) -> Iterator[str]:
        yield _note(me, self.effect.name)

    @classmethod
    def settables(cls, fight: Fight, me: Fighter) -> Iterator[Settable[Fight]]:
        now = {effect.name: effect for effect in me.effects_of(UNITS)}

        def change(name: str, by: int) -> Fight:
            rest = me.losing(now[name]) if name in now else me
            return refit(fight, me, rest.gaining(Effect(UNITS, name, amount=by)) if by else rest)

        for name in CHARACTERISTICS:
            if name != "COM" or me.sheet.edition == 5:
                label = f"Adjust {name if len(name) < 5 else name.title()} by"
                blank = Number(f"adjust:{name}", label, now[name].amount if name in now else 0, -999, 999)
                yield Settable(blank, partial(change, name))
