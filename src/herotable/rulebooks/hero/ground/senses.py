"""Who perceives whom, and what fighting blind does to combat values."""

from collections.abc import Iterator
from operator import attrgetter

from herotable.engine.working import FighterId
from herotable.rulebooks.hero.fight.contests import CombatValue
from herotable.rulebooks.hero.fight.hooks import ThisPhase, hooks_between
from herotable.rulebooks.hero.fight.state import Fight, Fighter

_VEILED = attrgetter("veiled")


class Located(ThisPhase):
    """After a non-targeting Perception roll. Its source is the foe who was found."""

    kind = "located"

    def notes(self, fight: Fight, me: Fighter) -> Iterator[str]:
        yield "Has located an unseen foe"


def without_sense(group: str) -> str:
    return {"sight": "Blind", "hearing": "Deaf"}.get(group, f"No {group} sense")


def working_senses(fighter: Fighter) -> set[str]:
    """The fighter's targeting sense groups, less those that it has lost."""
    return set[str](fighter.sheet.senses) - fighter.blinded


def hidden_from(fight: Fight, me: Fighter, other: Fighter) -> set[str]:
    """The sense groups by which one fighter cannot perceive another."""
    return set[str]().union(*(hooks.hides(fight) for hooks in hooks_between(fight, me.id, other)))


def perceives(fight: Fight, me: Fighter, other: Fighter) -> bool:
    """Whether a targeting sense finds the other."""
    if not (me.blinded or other.veiled or fight.far_reaching) or me.id == other.id:
        return True
    hidden = hidden_from(fight, me, other) | me.blinded
    return not (hidden and hidden.issuperset(me.sheet.senses))


def has_located(me: Fighter, other: Fighter) -> bool:
    return any(effect.source == other.id for effect in me.effects_of(Located))


def is_lost_to(fight: Fight, me: Fighter, other: Fighter) -> bool:
    """Whether a fighter cannot tell where a foe is."""
    return other.side != me.side and not (perceives(fight, me, other) or has_located(me, other))


def unperceived(fight: Fight, me: Fighter) -> list[FighterId]:
    doubtful = fight.fighters if me.blinded or fight.far_reaching else filter(_VEILED, fight.fighters)
    return [other.id for other in doubtful if is_lost_to(fight, me, other)]


def is_lost(fight: Fight, me: Fighter) -> bool:
    """Whether any foe cannot tell where a fighter is."""
    return any(is_lost_to(fight, other, me) for other in fight.fighters if other.standing)


def invisible(fight: Fight) -> list[FighterId]:
    """Those whom a sense cannot find, by their own power or for the dark."""
    return [fighter.id for fighter in fight.fighters if hidden_from(fight, fighter, fighter)]


def blind_ocv(fight: Fight, ocv: CombatValue, me: Fighter, target: Fighter, *, close: bool) -> CombatValue:
    if perceives(fight, me, target):
        return ocv
    return ocv._replace(half=True) if close or has_located(me, target) else ocv._replace(helpless=True)


def blind_dcv(fight: Fight, dcv: CombatValue, me: Fighter, attacker: Fighter, *, close: bool) -> CombatValue:
    if perceives(fight, me, attacker):
        return dcv
    return dcv.modified("Fighting blind", -close) if has_located(me, attacker) else dcv._replace(half=True)
