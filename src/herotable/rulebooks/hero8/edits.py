"""The referee's last word: adding, removing and changing fighters."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from herotable.engine.game.moves import Input, Number, Pick, Text, Toggle
from herotable.engine.game.roster import Settable
from herotable.engine.working import FighterId
from herotable.rulebooks.hero8.abilities.allies import SIDEKICK
from herotable.rulebooks.hero8.character.sheet import Hero
from herotable.rulebooks.hero8.combat.limits import is_once, left_in_story
from herotable.rulebooks.hero8.hooks import Ability, Limit
from herotable.rulebooks.hero8.options import Rules
from herotable.rulebooks.hero8.state import Fight, Fighter, Reserve
from herotable.rulebooks.hero8.status import Status, Turn

_STATUSES = {
    "present": "In the fight",
    "away": "Away",
    "gone": "Gone for good",
    "beaten": "Beaten",
    "surrendered": "Surrendered",
    "fled": "Fled",
}


def remove(fight: Fight, who: FighterId) -> Fight:
    """Take a fighter out of every record. Whatever help it summoned goes with it."""
    for helper in fight.fighters:
        if helper.summoner == who:
            fight = remove(fight, helper.id)
    waiting = (tuple(member for member in group if member != who) for group in fight.waiting)
    turns = (turn for turn in fight.turns if turn.actor != who)
    return fight._replace(
        fighters=tuple(_forgetting(fighter, who) for fighter in fight.fighters if fighter.id != who),
        turns=tuple(Turn(turn.actor, turn.actor) if turn.commander == who else turn for turn in turns),
        tied=tuple(member for member in fight.tied if member != who),
        waiting=tuple(group for group in waiting if group),
    )


def _forgetting(fighter: Fighter, who: FighterId) -> Fighter:
    if fighter.controller == who:
        fighter = fighter._replace(controller=None, controlled=0)
    if fighter.slowed_by == who:
        fighter = fighter._replace(slowed_by=None, lagging=False)
    if fighter.last_foe == who:
        fighter = fighter._replace(last_foe=None)
    return fighter._replace(felled_by=None) if fighter.felled_by == who else fighter


def with_rules(fight: Fight, rules: Rules) -> Fight:
    return fight._replace(rules=rules).with_fighters(fighter.refitted(rules) for fighter in fight.fighters)


def with_sheet(fight: Fight, who: FighterId, sheet: Hero) -> Fight:
    fighter = fight.fighter(who)
    name = fighter.name if sheet.name == fighter.sheet.name else sheet.name
    return fight.put(fighter._replace(name=name, sheet=sheet, earned=0).refitted(fight.rules))


def why_not_edit(fight: Fight, me: Fighter, sheet: Hero) -> str | None:
    """Taking a used ability off the sheet would give its points back."""
    was = me.sheet
    called = me.sidekick != Reserve() or any(f.is_sidekick and f.summoner == me.id for f in fight.fighters)
    if called and (sheet.sidekick != was.sidekick or SIDEKICK not in sheet.abilities):
        return "The sidekick has been called in this story, so only the GM can change it."
    for name, times in (Counter(me.used_up) | Counter(me.used)).items():
        if sheet.abilities.count(name) < min(times, was.abilities.count(name)):
            return f"{name} has been used, so only the GM can remove it."
    return None


def settables(fight: Fight, me: Fighter) -> Iterator[Settable[Fight]]:
    def by(blank: Input[Any], change: Callable[[Any], Fighter]) -> Settable[Fight]:
        return Settable(blank, lambda value: _put(fight, me, change(value)))

    points = Number("points", "Points", me.points, 0, me.full, help="For more, edit the sheet.", folded=False)
    yield by(points, partial(_with_points, me))
    yield by(Pick("status", "Status", me.status.value, _STATUSES, folded=False), partial(_with_status, me))
    yield by(Text("side", "Side", me.side, folded=False), lambda side: me._replace(side=side or me.side))
    if not me.summoner:
        hint = "0 rolls it. From the next round."
        yield Settable(Number("initiative", "Initiative", me.initiative, 0, 99, help=hint))
    yield Settable(Number("earned", "Battle points earned here", me.earned, 0, max(9999, me.earned)))
    yield Settable(Toggle("hovering", "Hovering", me.hovering))
    yield Settable(Toggle("intangible", "Intangible", me.intangible))
    yield Settable(Toggle("loses_round", "Loses the next round", me.loses_round))
    yield Settable(Toggle("owes_turn", "Has given up the next turn", me.owes_turn))
    yield by(
        Toggle("slowed", "In slow motion", me.slowed_by is not None),
        lambda on: me._replace(slowed_by=(me.slowed_by or me.id) if on else None, lagging=on),
    )
    yield Settable(Number("invisible", "Rounds of invisibility", me.invisible, 0, 99))
    yield Settable(Number("afraid", "Rounds of running away", me.afraid, 0, 99))
    if me.controller:
        yield by(
            Number("controlled", "Rounds under control", me.controlled, 0, 99),
            lambda rounds: me._replace(controlled=rounds, controller=me.controller if rounds else None),
        )
    for family, forms in me.kit.families.items():
        now = next(form.name for form in forms if form in me.kit.abilities)
        pick = Pick(f"form:{family}", family.capitalize(), now, {form.name: form.name for form in forms})
        yield by(pick, partial(_in_form, me, family, fight.rules))
    for ability, limit in limited(fight, me):
        name = ability.name
        if limit is Limit.ONCE_A_STORY:
            bought, left = me.sheet.abilities.count(name), left_in_story(me, ability)
            yield by(Number(f"left:{name}", f"{name}s left", left, 0, bought), partial(_with_left, me, name))
        else:
            yield by(Toggle(f"used:{name}", f"{name} used", name in me.used), partial(_with_used, me, name))


def _put(fight: Fight, was: Fighter, now: Fighter) -> Fight:
    """A change of who is standing reopens a confrontation that had ended."""
    return (fight if (now.out, now.side) == (was.out, was.side) else fight._replace(outcome=None)).put(now)


def _with_points(me: Fighter, points: int) -> Fighter:
    revived = Status.PRESENT if me.status is Status.BEATEN else me.status
    status = revived if points else Status.BEATEN
    return me._replace(points=points, lowest=points, status=status, sitting_out=False)


def _with_status(me: Fighter, name: str) -> Fighter:
    points = 0 if Status(name) is Status.BEATEN else max(1, me.points)
    return me._replace(status=Status(name), points=points, sitting_out=me.sitting_out and not points)


def _in_form(me: Fighter, family: str, rules: Rules, form: str) -> Fighter:
    others = {other.name for other in me.kit.families[family]}
    return me._replace(chosen=me.chosen - others | {form}, picks_again=False).refitted(rules)


def _with_used(me: Fighter, ability: str, used: bool) -> Fighter:
    return me._replace(used=me.used | {ability} if used else me.used - {ability})


def _with_left(me: Fighter, ability: str, left: int) -> Fighter:
    thrown = [ability] * (me.sheet.abilities.count(ability) - left)
    return me._replace(used_up=tuple(sorted([*(name for name in me.used_up if name != ability), *thrown])))


def limited(fight: Fight, me: Fighter) -> Iterator[tuple[Ability, Limit]]:
    """The fighter's abilities that can run out."""
    for ability in me.kit.abilities:
        limits = {power.limit for power in ability.powers} or {Limit.AS_THE_TABLE_SAYS}
        if ability.reaction:
            limits.add(ability.reaction.limit)
        if Limit.ONCE_A_STORY in limits:
            yield ability, Limit.ONCE_A_STORY
        elif ability.doubles_dice or any(is_once(fight, ability, limit) for limit in limits):
            yield ability, Limit.ONCE
