"""Deflection, a Block against ranged attacks, and Reflection, which sends them back."""

import re
from collections.abc import Iterator, Mapping
from typing import Literal, get_args

from pydantic import Field

from herotable.engine.asking import Ask
from herotable.engine.game.effects import Effect
from herotable.engine.game.moves import Action, Move
from herotable.rulebooks.hero.character.entries import MAX_LEVELS, Attack, amount, rare
from herotable.rulebooks.hero.character.maneuvers import Maneuver, line, signed
from herotable.rulebooks.hero.combat import defending
from herotable.rulebooks.hero.combat.attack_profile import AttackProfile, range_modifier
from herotable.rulebooks.hero.combat.hitting import take_effect, to_hit
from herotable.rulebooks.hero.fight import phases
from herotable.rulebooks.hero.fight.hooks import Lasting
from herotable.rulebooks.hero.fight.state import NO_STANCE, Fight, Fighter, Kind
from herotable.rulebooks.hero.moves.common import MANEUVERS
from herotable.rulebooks.hero.powers.used import Used, obstacle
from herotable.rulebooks.hero.resolution.contests import CombatValue, Modifier
from herotable.rulebooks.hero.resolution.values import RESOLUTIONS, blocking, defense, offense

Missiles = Literal["thrown", "arrows", "bullets", "all"]
MISSILES: tuple[Missiles, ...] = get_args(Missiles)
"""Each class includes the earlier ones."""
_WORDED = {"thrown": "thrown objects", "arrows": "arrows", "bullets": "bullets", "all": "ranged attacks"}
_THROWN = re.compile(r"throw|knife|dagger|spear|javelin|shuriken|\baxe|rock\b|boomerang|bola|\bnet\b", re.I)
_ARROWS = re.compile(r"arrow|bow\b|quarrel|sling|dart", re.I)
CHOICE = "deflect:"


class Deflection(Used):
    kind: Literal["deflection"] = "deflection"
    stops: Missiles = Field("all", title="Stops", description="Each class includes those before it.")
    guards_others: bool = Field(False, title="Guards friends too", description="As in the 6th edition.")
    reflects: int = amount("Reflects attacks of up to", "In active points. 0 if it does not Reflect.")
    ocv: int = rare(0, "OCV bonus", ge=-MAX_LEVELS, le=MAX_LEVELS)

    @property
    def summary(self) -> str:
        return f"{'Deflects and Reflects' if self.reflects else 'Deflects'} {_WORDED[self.stops]}"

    def can_stop(self, profile: AttackProfile) -> bool:
        if profile.close or profile.mental_cv or profile.weapon.area:
            return False
        return MISSILES.index(missile(profile.weapon)) <= MISSILES.index(self.stops)


def missile(weapon: Attack) -> Missiles:
    """A sheet does not say what an attack fires, so its name and special effect do."""
    words = f"{weapon.name} {weapon.special_effect}"
    if weapon.uses_str or _THROWN.search(words):
        return "thrown"
    if _ARROWS.search(words):
        return "arrows"
    return "bullets" if weapon.against == "PD" and not weapon.mental else "all"


class Deflecting(Lasting):
    """It counts only while the stance is that of the power named. `amount` is the attacks stopped so far."""

    kind = "deflecting"

    def conditions(self, fight: Fight, me: Fighter) -> Iterator[str]:
        yield from ["Deflecting"] * (me.stance.maneuver == self.effect.name)

    def at_phase(self, fight: Fight, me: Fighter, ask: Ask) -> Fight:
        return fight if me.stance.maneuver == self.effect.name else fight.put(me.losing(self.effect))


def _in_use(me: Fighter) -> tuple[Effect, Deflection] | None:
    for effect in me.effects_of(Deflecting.kind):
        power = me.sheet.powers_by_name.get(effect.name)
        if me.stance.maneuver == effect.name and isinstance(power, Deflection):
            return effect, power
    return None


def _start(fight: Fight, me: Fighter, name: str, ask: Ask) -> Fight:
    fight = defending.defend(fight, me, Maneuver(name, effect="block"), ask)
    me = fight.fighter(me.id)
    me = me.but(stance=me.stance._replace(block=None))
    fight, works = Deflection.of(me)[name].use(fight, me, ask)
    return fight.put(fight.fighter(me.id).gaining(Effect(Deflecting.kind, name))) if works else fight


class Deflections(defending.Guard):
    def options(self, target: Fighter, profile: AttackProfile) -> Mapping[str, str]:
        if _in_use(target):
            return {}
        powers = Deflection.of(target).items()
        return {CHOICE + n: n for n, p in powers if p.can_stop(profile) and not p.unusable(target)}

    def take_up(self, fight: Fight, target: Fighter, choice: str, ask: Ask) -> Fight:
        return _start(fight, target, choice.removeprefix(CHOICE), ask)

    def stops(
        self, fight: Fight, target: Fighter, ocv: CombatValue, profile: AttackProfile, ask: Ask
    ) -> tuple[Fight, bool]:
        """The target tries first, and then each friend who is Deflecting."""
        friends = (f for f in fight.fighters if f.side == target.side and f.id not in (target.id, ocv.who))
        for me in (target, *friends):
            found = _in_use(me) if me.effects else None
            if found and found[1].can_stop(profile) and (me.id == target.id or found[1].guards_others):
                fight, stopped = _deflect(fight, me, *found, target, ocv, profile, ask)
                if stopped:
                    return fight, True
        return fight, False


def _metres(fight: Fight, one: Fighter, other: Fighter) -> int:
    field = fight.battlefield
    here, there = (field and field.find(one.id)), (field and field.find(other.id))
    return here.metres(there) if here and there else 0


def _deflect(
    fight: Fight,
    me: Fighter,
    effect: Effect,
    power: Deflection,
    target: Fighter,
    ocv: CombatValue,
    profile: AttackProfile,
    ask: Ask,
) -> tuple[Fight, bool]:
    side = blocking(me.but(stance=me.stance._replace(block=power.ocv, blocked=effect.amount)))
    if far := range_modifier(_metres(fight, me, target)):
        side = side._replace(modifiers=(*side.modifiers, Modifier("Range", far)))
    if not RESOLUTIONS[fight.rules.resolution].block(side, ocv, fight.rules, ask):
        ask.announce("{0} fails to deflect it.", me.id)
        return fight.put(me.losing(effect).but(stance=NO_STANCE)), False
    ask.announce("{0} deflects it.", me.id)
    fight = fight.put(me.gaining(effect._replace(amount=effect.amount + 1)))
    if power.reflects and profile.weapon.points <= power.reflects and profile.maneuver.damages:
        fight = _reflect(fight, fight.fighter(me.id), fight.fighter(ocv.who), profile, ask)
    return fight, True


def _reflect(fight: Fight, me: Fighter, maker: Fighter, profile: AttackProfile, ask: Ask) -> Fight:
    ask.announce("{0} sends it back at {1}.", me.id, maker.id)
    far = tuple(modifier for modifier in profile.ocv.modifiers if modifier.label == "Range")
    ocv = offense(me, CombatValue(me.id, me.values["OCV"], far, minor=me.sheet.minor))
    hits = to_hit(fight, ocv, defense(maker, ranged=True), 1, ask)
    return (
        take_effect(fight, profile._replace(ocv=ocv), maker.id, hits.great_roll, ask)
        if hits.number
        else fight
    )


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


def _no_time(fight: Fight, me: Fighter, action: Action) -> str | None:
    return phases.no_abort(fight, me) if fight.under_way else phases.no_time(fight, me)


KINDS = {
    "deflect": Kind(
        _offer, lambda fight, me, action, ask: _start(fight, me, action.using, ask), _no_time, obstacle
    )
}
