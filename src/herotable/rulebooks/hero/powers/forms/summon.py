"""Summon: a full Phase brings beings, who arrive Stunned."""

from collections.abc import Iterator
from typing import Literal

from pydantic import Field

from herotable.engine.asking import Ask
from herotable.engine.game.moves import Action, Move
from herotable.engine.models import MAX_NAME
from herotable.rulebooks.hero import edits
from herotable.rulebooks.hero.character.maneuvers import line
from herotable.rulebooks.hero.combat.limitations import use
from herotable.rulebooks.hero.fight import phases
from herotable.rulebooks.hero.fight.hooks import Lasting
from herotable.rulebooks.hero.fight.state import FULL_PHASE, Fight, Fighter, Kind
from herotable.rulebooks.hero.moves.common import POWERS, takes_a_moment, takes_a_while
from herotable.rulebooks.hero.powers import used
from herotable.rulebooks.hero.powers.forms import other_sheet


class Summon(used.Used):
    kind: Literal["summon"] = "summon"
    move = "summon"

    being: str = Field("", max_length=MAX_NAME, title="Being", description=other_sheet.HELP)
    count: int = Field(1, ge=1, le=64, title="How many at once")

    @property
    def summary(self) -> str:
        return f"Summons {f'{self.count} × ' * (self.count > 1)}{self.being or 'a being'}"

    def worth(self, fight: Fight, me: Fighter) -> float:
        """Beings that have fallen once are worth less each time."""
        sheet = other_sheet.sheet_named(fight, me, self.being)
        earlier = len(other_sheet.followers(fight, me, Summoned, self.name))
        share = self.count * other_sheet.might(sheet) / other_sheet.might(me.sheet) if sheet else 0
        return min(1, 0.2 + share) / (1 + earlier) if sheet else 0


class Summoned(Lasting):
    kind = "summoned"
    outlasts_fight = outlasts_healing = True

    def conditions(self, fight: Fight, me: Fighter) -> Iterator[str]:
        yield "Summoned"


def _wanted(fight: Fight, me: Fighter, name: str) -> int:
    standing = sum(other.standing for other in other_sheet.followers(fight, me, Summoned, name))
    return min(Summon.of(me)[name].count - standing, other_sheet.room(fight))


def _offer(fight: Fight, me: Fighter) -> Iterator[Move]:
    for name, power in Summon.of(me).items():
        yield Move("summon", name, name, line(power.summary, "a full Phase", power.cost(fight, me)))


def _obstacle(fight: Fight, me: Fighter, action: Action) -> str | None:
    if me.effects_of(Summoned):
        return "One who is Summoned cannot Summon."
    if _wanted(fight, me, action.using) < 1:
        return other_sheet.FULL if other_sheet.room(fight) < 1 else "All that it can bring are here."
    return other_sheet.missing(fight, me, Summon.of(me)[action.using].being) or used.obstacle(
        fight, me, action
    )


def _summon(fight: Fight, me: Fighter, action: Action, ask: Ask) -> Fight:
    power = Summon.of(me)[action.using]
    ask.announce("{0} uses {power}.", me.id, power=action.using)
    ask.mark(action.using, me.id)
    fight, works = use(fight, phases.spend(fight, me, FULL_PHASE), power, ask)
    sheet = other_sheet.sheet_named(fight, me, power.being)
    if not (works and sheet):
        return fight
    for _ in range(_wanted(fight, me, action.using)):
        fight, who = other_sheet.bring(fight, me, sheet, sheet.name)
        being = fight.fighter(who).gaining(Summoned(action.using))
        fight = fight.put(being._replace(stunned=fight.under_way))
        ask.announce("{0} appears.", who)
    return fight


def _offer_dismiss(fight: Fight, me: Fighter) -> Iterator[Move]:
    if beings := tuple(other.id for other in other_sheet.followers(fight, me, Summoned)):
        yield Move("dismiss", "Send back", "", "It takes no time", POWERS, beings, len(beings))


def _dismiss(fight: Fight, me: Fighter, action: Action, ask: Ask) -> Fight:
    for who in action.targets:
        ask.announce("{0} sends {1} back.", me.id, who)
        fight = edits.without(fight, who)
    return fight


KINDS = {
    "summon": Kind(_offer, _summon, takes_a_while, _obstacle),
    "dismiss": Kind(_offer_dismiss, _dismiss, takes_a_moment, group=POWERS),
}
