"""Duplication: splitting into separate fighters, and rejoining."""

from collections.abc import Iterator
from typing import Literal

from pydantic import Field

from herotable.engine.asking import Ask
from herotable.engine.game.effects import Effect
from herotable.engine.game.moves import Action, Move
from herotable.engine.models import MAX_NAME
from herotable.engine.referee import MAX_FIGHTERS
from herotable.rulebooks.hero import edits
from herotable.rulebooks.hero.character.entries import rare
from herotable.rulebooks.hero.character.maneuvers import line
from herotable.rulebooks.hero.fight import health, phases
from herotable.rulebooks.hero.fight.hooks import Lasting
from herotable.rulebooks.hero.fight.lasting import refit
from herotable.rulebooks.hero.fight.state import FULL_PHASE, Fight, Fighter, Kind, Stance
from herotable.rulebooks.hero.moves.common import POWERS, takes_a_moment
from herotable.rulebooks.hero.powers import used
from herotable.rulebooks.hero.powers.forms import other_sheet

SHARED = {"stun": "STUN", "body": "BODY", "end": "END"}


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
        return 0 if me.effects_of(Duplicate.kind) else max(0, me.stun) / max(1, me.values["STUN"])


class Duplicate(Lasting):
    """One that has rejoined stays in the list, out of the fight, and is used again."""

    kind = "duplicate"
    outlasts_fight = outlasts_healing = True

    def conditions(self, fight: Fight, me: Fighter) -> Iterator[str]:
        yield from ["Rejoined"] * me.withdrawn


def _lost(fighter: Fighter) -> dict[str, int]:
    return {field: fighter.values[name] - getattr(fighter, field) for field, name in SHARED.items()}


def _with_losses(fighter: Fighter, lost: dict[str, int]) -> Fighter:
    left = {field: fighter.values[name] - lost[field] for field, name in SHARED.items()}
    return fighter.but(**left | {"end": max(0, left["end"])})


def _offer(fight: Fight, me: Fighter) -> Iterator[Move]:
    for name, power in Duplication.of(me).items() if not me.effects_of(Duplicate.kind) else ():
        yield Move("duplicate", name, name, line(power.summary, "a half Phase", power.cost(fight, me)))


def _obstacle(fight: Fight, me: Fighter, action: Action) -> str | None:
    power, made = (
        Duplication.of(me)[action.using],
        other_sheet.followers(fight, me, Duplicate.kind, action.using),
    )
    if sum(not other.withdrawn for other in made) >= power.count:
        return "All its Duplicates are out."
    if len(fight.fighters) >= MAX_FIGHTERS:
        return other_sheet.FULL
    return (other_sheet.missing(fight, me, power.being) if power.being else None) or power.unusable(me)


def _duplicate(fight: Fight, me: Fighter, action: Action, ask: Ask) -> Fight:
    """A Duplicate has the original's wounds, and has spent the same charges."""
    power = Duplication.of(me)[action.using]
    ask.announce("{0} uses {power}.", me.id, power=action.using)
    ask.mark(action.using, me.id)
    fight, works = power.use(fight, phases.spend(fight, me, 1), ask)
    if not works or len(fight.fighters) >= MAX_FIGHTERS:
        return fight
    me = fight.fighter(me.id)
    rejoined = (f.id for f in other_sheet.followers(fight, me, Duplicate.kind, action.using) if f.withdrawn)
    if not (who := next(rejoined, "")):
        sheet = other_sheet.sheet_named(fight, me, power.being) if power.being else None
        fight, who = other_sheet.bring(fight, me, sheet or me.sheet, sheet.name if sheet else me.name)
    twin = edits.rested(fight.fighter(who)).gaining(Effect(Duplicate.kind, action.using))
    ask.announce("{0} steps out.", who)
    return health.settle(fight, _with_losses(twin, _lost(me)).but(withdrawn=False, spent=me.spent))


def _offer_rejoin(fight: Fight, me: Fighter) -> Iterator[Move]:
    out = (other for other in fight.fighters if other.summoner == me.id and not other.gone)
    if twins := tuple(other.id for other in out if other.effects_of(Duplicate.kind)):
        detail = "A full Phase · half DCV · damage is averaged"
        yield Move("rejoin", "Rejoin", "", detail, POWERS, twins, len(twins))


def _rejoin(fight: Fight, me: Fighter, action: Action, ask: Ask) -> Fight:
    losses = [_lost(me)]
    for twin in map(fight.fighter, action.targets):
        ask.announce("{0} rejoins {1}.", twin.id, me.id)
        losses.append(_lost(twin))
        fight = edits.without_upkeep(fight, twin.id)
        twin = fight.fighter(twin.id)
        fight = refit(fight, twin, twin.but(withdrawn=True, effects=tuple(twin.effects_of(Duplicate.kind))))
    me = fight.fighter(me.id)
    average = {field: sum(lost[field] for lost in losses) // len(losses) for field in SHARED}
    whole = phases.spend(fight, _with_losses(me, average), FULL_PHASE, stance=Stance("Rejoining", half=True))
    return health.worsen(fight, me, whole, ask)


KINDS = {
    "duplicate": Kind(_offer, _duplicate, takes_a_moment, _obstacle),
    "rejoin": Kind(_offer_rejoin, _rejoin, lambda fight, me, _: phases.no_moment(fight, me, FULL_PHASE)),
}
