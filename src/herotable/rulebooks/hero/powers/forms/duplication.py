"""Duplication: splitting into separate fighters, and rejoining."""

from collections.abc import Iterator
from typing import Literal

from pydantic import Field

from herotable.engine.asking import Ask
from herotable.engine.game.moves import Action, Move
from herotable.engine.models import MAX_NAME
from herotable.rulebooks.hero import edits
from herotable.rulebooks.hero.character.entries import rare
from herotable.rulebooks.hero.character.maneuvers import line
from herotable.rulebooks.hero.combat.limitations import cannot_use, use
from herotable.rulebooks.hero.fight import health, phases
from herotable.rulebooks.hero.fight.hooks import Lasting
from herotable.rulebooks.hero.fight.state import FULL_PHASE, Fight, Fighter, Kind, Stance
from herotable.rulebooks.hero.moves.common import POWERS, takes_a_moment, takes_a_while
from herotable.rulebooks.hero.powers import used
from herotable.rulebooks.hero.powers.forms import other_sheet


class Duplication(used.Used):
    kind: Literal["duplication"] = "duplication"
    move = "duplicate"
    count: int = Field(1, ge=1, le=64, title="Duplicates")
    being: str = rare(
        "", "The Duplicates' sheet", f"Blank for its own. {other_sheet.HELP}", max_length=MAX_NAME
    )

    @property
    def summary(self) -> str:
        return "Makes a Duplicate" + f", up to {self.count}" * (self.count > 1)

    def worth(self, fight: Fight, me: Fighter) -> float:
        return 0 if me.effects_of(Duplicate) else max(0, me.stun) / max(1, me.values["STUN"])


class Duplicate(Lasting):
    kind = "duplicate"
    outlasts_fight = outlasts_healing = True


def _lost(me: Fighter) -> tuple[int, ...]:
    return me.values["STUN"] - me.stun, me.values["BODY"] - me.body, me.values["END"] - me.end


def _with_losses(me: Fighter, stun: int, body: int, end: int) -> Fighter:
    full = me.values
    return me._replace(stun=full["STUN"] - stun, body=full["BODY"] - body, end=max(0, full["END"] - end))


def _offer(fight: Fight, me: Fighter) -> Iterator[Move]:
    for name, power in Duplication.of(me).items() if not me.effects_of(Duplicate) else ():
        yield Move("duplicate", name, name, line(power.summary, "a half Phase", power.cost(fight, me)))


def _obstacle(fight: Fight, me: Fighter, action: Action) -> str | None:
    power = Duplication.of(me)[action.using]
    if (
        sum(not twin.withdrawn for twin in other_sheet.followers(fight, me, Duplicate, action.using))
        >= power.count
    ):
        return "All its Duplicates are out."
    if other_sheet.room(fight) < 1:
        return other_sheet.FULL
    return (other_sheet.missing(fight, me, power.being) if power.being else None) or cannot_use(me, power)


def _duplicate(fight: Fight, me: Fighter, action: Action, ask: Ask) -> Fight:
    """A Duplicate has the original's wounds, and has spent the same charges."""
    power = Duplication.of(me)[action.using]
    ask.announce("{0} uses {power}.", me.id, power=action.using)
    ask.mark(action.using, me.id)
    fight, works = use(fight, phases.spend(fight, me, 1), power, ask)
    if not works or other_sheet.room(fight) < 1:
        return fight
    me, sheet = fight.fighter(me.id), other_sheet.sheet_named(fight, me, power.being)
    fight, who = other_sheet.bring(fight, me, sheet or me.sheet, sheet.name if sheet else me.name)
    ask.announce("{0} steps out.", who)
    twin = _with_losses(fight.fighter(who).gaining(Duplicate(action.using)), *_lost(me))
    return health.settle(fight, twin._replace(spent=me.spent))


def _offer_rejoin(fight: Fight, me: Fighter) -> Iterator[Move]:
    if twins := tuple(twin.id for twin in other_sheet.followers(fight, me, Duplicate) if not twin.gone):
        detail = "A full Phase · half DCV · damage is averaged"
        yield Move("rejoin", "Rejoin", "", detail, POWERS, twins, len(twins))


def _rejoin(fight: Fight, me: Fighter, action: Action, ask: Ask) -> Fight:
    losses = [_lost(me)]
    for twin in action.targets:
        ask.announce("{0} rejoins {1}.", twin, me.id)
        losses.append(_lost(fight.fighter(twin)))
        fight = edits.without(fight, twin)
    me, average = fight.fighter(me.id), (sum(lost) // len(losses) for lost in zip(*losses, strict=True))
    whole = phases.spend(fight, _with_losses(me, *average), FULL_PHASE)
    return health.worsen(fight, me, whole._replace(stance=Stance("Rejoining", half=True)), ask)


KINDS = {
    "duplicate": Kind(_offer, _duplicate, takes_a_moment, _obstacle),
    "rejoin": Kind(_offer_rejoin, _rejoin, takes_a_while, group=POWERS),
}
