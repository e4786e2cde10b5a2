"""Deflection, a Block against ranged attacks, and Reflection, which sends them back."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Literal, get_args

from pydantic import Field

from herotable.engine.asking import Ask
from herotable.engine.game.moves import Action, Move
from herotable.engine.working import FighterId
from herotable.rulebooks.hero.character.entries import MAX_LEVELS, Attack, amount, rare
from herotable.rulebooks.hero.character.maneuvers import Maneuver, line, signed
from herotable.rulebooks.hero.combat import defending
from herotable.rulebooks.hero.combat.attack_profile import range_modifier
from herotable.rulebooks.hero.combat.hitting import take_effect, to_hit
from herotable.rulebooks.hero.combat.limitations import cannot_use, use
from herotable.rulebooks.hero.fight.contests import CombatValue
from herotable.rulebooks.hero.fight.hit import Hit
from herotable.rulebooks.hero.fight.hooks import Lasting
from herotable.rulebooks.hero.fight.state import NO_STANCE, Fight, Fighter, Kind
from herotable.rulebooks.hero.moves.common import MANEUVERS, takes_an_abort
from herotable.rulebooks.hero.powers.used import Used, obstacle
from herotable.rulebooks.hero.resolution.values import blocking, defense, offense

Missiles = Literal["thrown", "arrows", "bullets", "all"]
MISSILES: tuple[Missiles, ...] = get_args(Missiles)
"""Each class includes the earlier ones."""
_WORDED = {"thrown": "thrown objects", "arrows": "arrows", "bullets": "bullets", "all": "ranged attacks"}
CHOICE = "deflect:"


class Deflection(Used):
    kind: Literal["deflection"] = "deflection"
    also_called = ("Missile Deflection", "Reflection")

    stops: Missiles = Field("all", title="Stops", description="Each class includes those before it.")
    guards_others: bool = Field(False, title="Guards friends too", description="As in the 6th edition.")
    reflects: int = amount("Reflects attacks of up to", "In active points. 0 if it does not Reflect.")
    ocv: int = rare(0, "OCV bonus", ge=-MAX_LEVELS, le=MAX_LEVELS)

    @property
    def summary(self) -> str:
        return f"{'Deflects and Reflects' if self.reflects else 'Deflects'} {_WORDED[self.stops]}"

    def can_stop(self, hit: Hit) -> bool:
        if hit.close or hit.weapon.mental or hit.weapon.mental_cv or hit.weapon.area or hit.declared.surprise:
            return False
        return MISSILES.index(missile(hit.weapon)) <= MISSILES.index(self.stops)

    def defenses(self, me: Fighter, hit: Hit) -> Mapping[str, str]:
        busy = any(effect.is_up(me) for effect in me.effects_of(Deflecting))
        return (
            {} if busy or cannot_use(me, self) or not self.can_stop(hit) else {CHOICE + self.name: self.name}
        )

    def abort_to(self, fight: Fight, me: Fighter, ask: Ask) -> Fight:
        fight = defending.defend(fight, me, Maneuver(self.name, effect="block"), ask)
        me = fight.fighter(me.id)
        fight, works = use(fight, me._replace(stance=me.stance._replace(block=None)), self, ask)
        return fight.put(fight.fighter(me.id).gaining(Deflecting(self.name, me.id))) if works else fight


def missile(weapon: Attack) -> Missiles:
    if weapon.missile == "usual":
        return "thrown" if weapon.uses_str else "bullets" if weapon.against == "PD" else "all"
    return "all" if weapon.missile == "other" else weapon.missile


class Deflecting(Lasting):
    """On its source. It counts only while the stance is that of the power of its name."""

    kind = "deflecting"
    far_reaching = True

    stopped: int = 0

    def is_up(self, me: Fighter) -> bool:
        return me.stance.maneuver == self.name and self.name in Deflection.of(me)

    def conditions(self, fight: Fight, me: Fighter) -> Iterator[str]:
        yield from ["Deflecting"] * self.is_up(me)

    def at_phase(self, fight: Fight, me: Fighter, ask: Ask) -> Fight:
        return fight if self.is_up(me) else fight.put(me.losing(self))

    def lies_between(self, fight: Fight, bearer: Fighter, one: FighterId, other: FighterId) -> bool:
        if not self.is_up(bearer) or bearer.id == one:
            return False
        friend = bearer.side == fight.fighter(other).side and Deflection.of(bearer)[self.name].guards_others
        return bearer.id == other or friend

    def intercepts(
        self, fight: Fight, me: Fighter, hit: Hit, ocv: CombatValue, ask: Ask
    ) -> tuple[Fight, bool]:
        guard = fight.fighter(self.source)
        if not (power := Deflection.of(guard)[self.name]).can_stop(hit):
            return fight, False
        side = blocking(guard._replace(stance=guard.stance._replace(block=power.ocv, blocked=self.stopped)))
        if not defending.blocks(
            fight, side.modified("Range", range_modifier(_metres(fight, guard, me))), ocv, ask
        ):
            ask.announce("{0} fails to deflect it.", guard.id)
            return fight.put(guard.losing(self)._replace(stance=NO_STANCE)), False
        ask.announce("{0} deflects it.", guard.id, hits=0)
        fight = fight.put(guard.gaining(replace(self, stopped=self.stopped + 1)))
        if power.reflects and hit.weapon.points <= power.reflects and hit.maneuver.damages:
            fight = _reflect(fight, fight.fighter(guard.id), hit, ocv, ask)
        return fight, True


def _metres(fight: Fight, one: Fighter, other: Fighter) -> int:
    field = fight.battlefield
    here, there = (field and field.find(one.id)), (field and field.find(other.id))
    return here.metres(there) if here and there else 0


def _reflect(fight: Fight, me: Fighter, hit: Hit, aimed: CombatValue, ask: Ask) -> Fight:
    ask.announce("{0} sends it back at {1}.", me.id, hit.by)
    far = tuple(modifier for modifier in aimed.modifiers if modifier.label == "Range")
    ocv = offense(me, CombatValue(me.id, me.values["OCV"], far, minor=me.sheet.minor))
    hits = to_hit(fight, ocv, defense(fight, fight.fighter(hit.by), ranged=True), 1, ask)
    back = hit._replace(by=me.id, great_roll=hits.great_roll)
    return take_effect(fight, back, [hit.by], ask) if hits.number else fight


def _deflect(fight: Fight, me: Fighter, action: Action, ask: Ask) -> Fight:
    return Deflection.of(me)[action.using].abort_to(fight, me, ask)


def _offer(fight: Fight, me: Fighter) -> Iterator[Move]:
    for name, power in Deflection.of(me).items():
        detail = line(
            power.summary,
            power.guards_others and "guards friends too",
            power.ocv and signed(power.ocv, "OCV"),
            power.cost(fight, me),
            not me.halves and "aborts your next Phase",
        )
        yield Move("deflect", name, name, detail, "" if me.halves else MANEUVERS)


KINDS = {"deflect": Kind(_offer, _deflect, takes_an_abort, obstacle)}
