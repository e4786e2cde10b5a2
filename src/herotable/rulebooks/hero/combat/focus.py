"""Losing a Focus: shot to pieces, or stripped from the helpless. A Disarm is in `combat/grab_disarm`."""

from collections.abc import Iterator

from herotable.engine.asking import Ask, Prompt
from herotable.engine.game.effects import Effect
from herotable.engine.game.moves import Action, Move, Toggle
from herotable.engine.working import FighterId
from herotable.rulebooks.hero import edits
from herotable.rulebooks.hero.character.entries import Power
from herotable.rulebooks.hero.combat.attack_profile import AttackProfile
from herotable.rulebooks.hero.combat.limitations import AT_FOCUS, Disabled
from herotable.rulebooks.hero.fight import phases
from herotable.rulebooks.hero.fight.hooks import EVERYTHING, Extension, Lasting
from herotable.rulebooks.hero.fight.speed import SEGMENTS
from herotable.rulebooks.hero.fight.state import FULL_PHASE, Fight, Fighter, Kind
from herotable.rulebooks.hero.moves.common import OTHER
from herotable.rulebooks.hero.resolution.values import hampered

WHICH = Prompt("focus", "Which Focus", "The attack strikes a Focus of {0}'s. Which?")
LEAST_DEFENSE = 3


def foci(fighter: Fighter) -> dict[str, Power]:
    """The powers that come from a Focus that the fighter still has."""
    sheet, lost = fighter.sheet, {effect.name for effect in fighter.effects_of(Disabled.kind)}
    powers: dict[str, Power] = {**{power.name: power for power in sheet.switchable}, **sheet.attacks_by_name}
    return {
        name: power for name, power in powers.items() if power.limited.focus != "none" and name not in lost
    }


class StruckFocus(Lasting):
    """For the moment of one hit, the Focus of its name takes the damage in place of its owner."""

    kind = "struck focus"

    def shield(
        self, fight: Fight, me: Fighter, profile: AttackProfile, body: int, ask: Ask
    ) -> tuple[Fight, int]:
        name = self.effect.name
        if body <= max(LEAST_DEFENSE, foci(me)[name].points // 5):
            ask.announce("{0}'s Focus is unharmed.", me.id)
            return fight, EVERYTHING
        ask.announce("{0}'s {power} is broken.", me.id, power=name)
        return edits.disabled(fight, me, [name]), EVERYTHING


class ShootingAFocus(Extension):
    def inputs(self, fight: Fight, me: Fighter, profile: AttackProfile) -> list[Toggle]:
        return [AT_FOCUS] * (
            profile.maneuver.damages and profile.weapon.does_body and not profile.weapon.area
        )

    def before_effect(self, fight: Fight, profile: AttackProfile, target: FighterId, ask: Ask) -> Fight:
        if not (profile.declared.options and profile.declared.option(AT_FOCUS)):
            return fight
        owner = fight.fighter(target)
        if not (held := {f"focus:{name}": name for name in foci(owner)}):
            ask.announce("{0} has no Focus to strike.", target)
            return fight
        return fight.put(owner.gaining(Effect(StruckFocus.kind, held[ask.choose(WHICH, target, held)])))

    def after_effect(self, fight: Fight, profile: AttackProfile, target: FighterId, ask: Ask) -> Fight:
        if not profile.declared.options:
            return fight
        owner = fight.fighter(target)
        return fight.put(owner.losing(*owner.effects_of(StruckFocus.kind)))


class BeingStripped(Lasting):
    """An inaccessible Focus takes a Turn to get off."""

    kind = "being stripped"

    def conditions(self, fight: Fight, me: Fighter) -> Iterator[str]:
        yield "Being stripped of gear"

    def ended(self, fight: Fight, me: Fighter, ask: Ask) -> Fight:
        if not _helpless(me):
            return fight
        ask.new_line("{0} is stripped of every Focus.", me.id)
        return edits.disabled(fight, me, [*foci(me)])


def _helpless(fighter: Fighter) -> bool:
    return fighter.knocked_out or (hampered(fighter) == "zero" and not fighter.effects_of("concentrating"))


def _offer_strip(fight: Fight, me: Fighter) -> Iterator[Move]:
    if helpless := tuple(other for other in fight.others(me) if _helpless(fight.fighter(other))):
        yield Move(
            "strip", "Strip of every Focus", "", "A full Phase · worn ones take a Turn", OTHER, helpless
        )


def _strip(fight: Fight, me: Fighter, action: Action, ask: Ask) -> Fight:
    fight, owner = fight.put(phases.spend(fight, me, FULL_PHASE)), fight.fighter(action.targets[0])
    ask.announce("{0} takes what {1} is carrying.", me.id, owner.id)
    taken = [
        name
        for name, power in foci(owner).items()
        if power.limited.focus == "accessible" or not fight.under_way
    ]
    if len(taken) < len(foci(owner)):
        owner = owner.gaining(Effect(BeingStripped.kind, ends=fight.time + SEGMENTS))
    return edits.disabled(fight, owner, taken)


KINDS = {
    "strip": Kind(_offer_strip, _strip, lambda fight, me, action: phases.no_moment(fight, me, FULL_PHASE))
}
