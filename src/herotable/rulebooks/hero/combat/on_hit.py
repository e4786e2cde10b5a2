"""What a hit does. Damage is one case, and each aimed power is another."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from herotable.engine.asking import Ask
from herotable.engine.game.moves import Input, Value
from herotable.engine.map.areas import Area
from herotable.engine.map.battlefield import Zone
from herotable.engine.map.hexes import Hex
from herotable.engine.map.regions import Region
from herotable.engine.working import FighterId
from herotable.rulebooks.hero.character.entries import Attack
from herotable.rulebooks.hero.character.maneuvers import AIM_POWER
from herotable.rulebooks.hero.combat.switches import keep_up
from herotable.rulebooks.hero.damage.blows import strike
from herotable.rulebooks.hero.damage.explosion import fewer
from herotable.rulebooks.hero.dice.damage_roll import DamageRoll
from herotable.rulebooks.hero.dice.notation import Dice
from herotable.rulebooks.hero.fight.hit import Hit
from herotable.rulebooks.hero.fight.state import Fight, Fighter

BY_EFFECT: dict[str, "OnHit"] = {}
"""By the `effect` of an attack that is written with no kind of its own."""


class OnHit:
    def blanks(self, on_a_map: bool) -> Iterable[Input[Any]]:
        """More for the attack's move. Read one with `hit.declared.option(blank)`."""
        return ()

    @property
    def is_constant(self) -> bool:
        """After a hit its owner pays END each Phase. Effects that name it as `cause` end when it stops."""
        return False

    @property
    def only_on_owner(self) -> bool:
        return False

    @property
    def at_a_place(self) -> bool:
        """On a map, it can be aimed at a hex with no roll, though it has no area."""
        return False

    def affect(self, fight: Fight, hit: Hit, targets: Sequence[FighterId], ask: Ask) -> Fight:
        """One roll of the dice serves all of the targets."""
        raise NotImplementedError

    def spread(self, fight: Fight, hit: Hit, targets: Sequence[FighterId], ask: Ask) -> Fight:
        """An Explosion rolls fewer dice farther out."""
        lost = dict(hit.lost)
        for gone in sorted({lost.get(who, 0) for who in targets} or [0] * self.at_a_place):
            weaker = hit._replace(blow=hit.blow._replace(dice=fewer(hit.blow.dice, gone))) if gone else hit
            fight = self.affect(fight, weaker, [who for who in targets if lost.get(who, 0) == gone], ask)
        return fight

    def zone(self, fight: Fight, hit: Hit, area: Area) -> Zone | None:
        """What stays on the map of a constant area."""
        assert fight.battlefield
        kind = hit.weapon.power.kind if hit.weapon.power else "area"
        return Zone(hit.weapon.name, Region.of(area.hexes(fight.battlefield)), kind, hit.by)

    @property
    def opaque_to(self) -> Collection[str]:
        """The sense groups that cannot pass through its zone."""
        return ()

    def outline(self, fight: Fight, hit: Hit, targets: Sequence[FighterId]) -> frozenset[Hex]:
        """For a preview: the hexes of what it would put on the map, if it has no area."""
        return frozenset()

    def worth(self, fight: Fight, me: Fighter, hit: Hit, target: Fighter) -> float:
        """For the computer: about what share of a fighter one hit puts out of the fight, or back into it."""
        return 0

    def plan(self) -> Mapping[str, Value]:
        """For the computer: how it fills the blanks in."""
        return {}


class Damaging(OnHit):
    def affect(self, fight: Fight, hit: Hit, targets: Sequence[FighterId], ask: Ask) -> Fight:
        return strike(fight, hit, targets, ask)

    spread = affect


class ByHand(OnHit):
    """A power that herotable does not automate: it rolls the dice, and the GM applies them."""

    def affect(self, fight: Fight, hit: Hit, targets: Sequence[FighterId], ask: Ask) -> Fight:
        roll_for_the_gm(hit.weapon.damage, hit.by, ask)
        return fight


DAMAGE = Damaging()
BY_EFFECT.update(dict.fromkeys(("normal", "killing", "mental blast"), DAMAGE))


def roll_for_the_gm(thrown: Dice, by: FighterId, ask: Ask) -> None:
    total, body, _ = ask.roll(DamageRoll(thrown), "Effect", by)
    ask.confide("The dice come to {total}, or {body} BODY, for the GM to apply.", by, total=total, body=body)


def on_hit(weapon: Attack) -> OnHit:
    return weapon.power if isinstance(weapon.power, OnHit) else BY_EFFECT[weapon.effect]


def land(fight: Fight, hit: Hit, targets: Sequence[FighterId], ask: Ask) -> Fight:
    """A hit's effect on those whom it has `reached`."""
    does = ByHand() if hit.declared.move == AIM_POWER else on_hit(hit.weapon)
    fight = does.spread(fight, hit, targets, ask)
    return keep_up(fight, hit) if does.is_constant else fight
