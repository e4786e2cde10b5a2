"""What costs an attack nothing, and so comes before it or goes with it."""

from operator import attrgetter

from herotable.engine.game.moves import Action
from herotable.rulebooks.hero.character.levels import all_on
from herotable.rulebooks.hero.combat.teamwork import COORDINATE, Beset
from herotable.rulebooks.hero.computer import tactics
from herotable.rulebooks.hero.computer.arsenal import Choice
from herotable.rulebooks.hero.computer.outlook import Outlook, Target
from herotable.rulebooks.hero.computer.sight import allowed
from herotable.rulebooks.hero.computer.tempo import ahead_of
from herotable.rulebooks.hero.fight.state import FULL_PHASE, Fighter
from herotable.rulebooks.hero.moves.skills import DEFENSE
from herotable.rulebooks.hero.powers import presence

DAUNTING = 0.25
"""It makes its one Presence Attack once it has this chance of making a foe hesitate."""
RESOLVE = attrgetter("matchup.resolve")


def prepared(outlook: Outlook, action: Action, choice: Choice, target: Target) -> Action:
    """The next step towards making an attack."""
    fight, me, profile = outlook.fight, outlook.me, choice.profile
    step = None
    if me.halves == FULL_PHASE and not profile.maneuver.full_phase:
        if fight.battlefield and not (profile.hit.close or profile.weapon.area):
            step = tactics.keep_distance(fight, me, target.foe.id)
        if not step and me.sheet.find_weakness is not None and not (fight.battlefield and profile.hit.close):
            step = _looking_for_a_weakness(me, choice, target.foe)
    if step and allowed(fight, step):
        return step
    if me.levels not in choice.levels and allowed(
        fight, shift := Action(me.id, "levels", all_on(me.sheet)[choice.levels[0]])
    ):
        return shift
    if _can_coordinate(outlook, choice, target.foe):
        return action._replace(inputs={**action.inputs, COORDINATE.name: True})
    return action


def _looking_for_a_weakness(me: Fighter, choice: Choice, foe: Fighter) -> Action | None:
    if choice.profile.weapon.against not in ("PD", "ED") or choice.profile.weapon.area:
        return None
    guard, known = foe.totals.guard(choice.profile.weapon.against), me.weakness_of(foe.id)
    resistant = guard.resistant >> known.resistant > (guard.total - guard.resistant) >> known.normal
    return Action(me.id, "weakness", "", (foe.id,), {DEFENSE.name: "resistant" if resistant else "normal"})


def _can_coordinate(outlook: Outlook, choice: Choice, foe: Fighter) -> bool:
    """Whether a friend is in step against this foe, or is trained to be and acts next."""
    profile = choice.profile
    if profile.weapon.area or profile.maneuver.delayed or choice.action.move not in ("attack", "martial"):
        return False
    if foe.effects and foe.effects_of(Beset):
        return True
    if "Teamwork" not in outlook.me.sheet.skills_by_name:
        return False
    first = ahead_of(outlook.fight, foe)
    return any(f.id in first and "Teamwork" in f.sheet.skills_by_name for f in outlook.friends)


def presence_attack(outlook: Outlook) -> Action | None:
    fight, me = outlook.fight, outlook.me
    if me.sheet.minor:
        return None
    resolve = min(map(RESOLVE, outlook.targets))
    if presence.daunts(me.totals, 1, resolve) < DAUNTING or me.effects_of(presence.Repeated):
        return None
    # Having put a foe out is a display of power, which adds a die.
    extra = int(any(other.side != me.side and other.knocked_out for other in fight.fighters))
    if presence.daunts(me.totals, extra, resolve) < DAUNTING:
        return None
    hearers = tuple(target.foe.id for target in outlook.targets)
    action = Action(me.id, "presence", "", hearers, {presence.EXTRA.name: extra})
    return action if allowed(fight, action) else None
