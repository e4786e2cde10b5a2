"""Keen senses, and finding a foe with a sense that cannot target."""

from collections.abc import Iterator
from typing import Literal

from pydantic import Field

from herotable.engine.asking import Ask
from herotable.engine.game.moves import Action, Move, Pick
from herotable.engine.map.hexes import HEX
from herotable.engine.models import MAX_NAME
from herotable.rulebooks.hero.character.entries import MAX_LEVELS, rare
from herotable.rulebooks.hero.combat.switches import Sustained
from herotable.rulebooks.hero.fight import phases
from herotable.rulebooks.hero.fight.hooks import Hindrance, ThisPhase
from herotable.rulebooks.hero.fight.state import Fight, Fighter, Kind
from herotable.rulebooks.hero.ground.senses import Located, hidden_from, is_lost_to, working_senses
from herotable.rulebooks.hero.moves.common import takes_half
from herotable.rulebooks.hero.powers.senses.invisibility import Invisibility
from herotable.rulebooks.hero.resolution.values import perception_by, succeeds, talents

BY_SMELL = -5
SENSE = Pick("sense", "By", "best", {"best": "Hearing, or else smell", "fringe": "The fringe, within 2 m"})
TRIED = ThisPhase("fringe")


class EnhancedPerception(Sustained):
    """For one sense. The sheet's own `perception` is for all of them."""

    kind: Literal["enhanced perception"] = "enhanced perception"
    sized = ("levels",)

    persistent: bool | None = rare(True, "Persistent")
    levels: int = Field(1, ge=1, le=MAX_LEVELS, title="Levels")
    sense: str = Field(
        "sight", min_length=1, max_length=MAX_NAME, title="Sense", description="Such as hearing, or radar."
    )

    @property
    def figured_points(self) -> int:
        return 2 * self.levels

    @property
    def summary(self) -> str:
        return f"+{self.levels} to {perception_by(self.sense)}"

    def hindrance(self) -> Hindrance:
        return Hindrance(self.name, perception=self.levels, sense=self.sense.lower())


def _offer(fight: Fight, me: Fighter) -> Iterator[Move]:
    foes = (other for other in fight.fighters if other.side != me.side and other.standing)
    if unseen := tuple(foe.id for foe in foes if is_lost_to(fight, me, foe)):
        yield Move(
            "perceive", "Listen for a foe", "", "A Perception roll · a half Phase", "", unseen, 1, (SENSE,)
        )


def _no_fringe(fight: Fight, me: Fighter, action: Action) -> str | None:
    if SENSE.of(action) != "fringe":
        return None
    if not working_senses(me):
        return "You can make out no fringe."
    return "You have already looked in this Phase." if TRIED in me.effects else None


def _shimmers(fight: Fight, me: Fighter, foe: Fighter) -> bool:
    """Whether a fringe is there to be seen. A refusal would tell the one who looks."""
    field = fight.battlefield
    if field and field.position(me.id).metres(field.position(foe.id)) > HEX:
        return False
    return any(isinstance(power, Invisibility) and not power.no_fringe for power in foe.totals.active)


def _perceive(fight: Fight, me: Fighter, action: Action, ask: Ask) -> Fight:
    foe, free = fight.fighter(action.targets[0]), SENSE.of(action) == "fringe"
    deaf = "hearing" in me.blinded or "hearing" in hidden_from(fight, me, foe)
    sense, rolls = "sight" if free else "smell" if deaf else "hearing", talents(me)
    roll = rolls.get(perception_by(sense), rolls["Perception"])
    found = succeeds(fight, roll.modified("By smell", BY_SMELL * (sense == "smell")), ask)
    found = found and (not free or _shimmers(fight, me, foe))
    ask.announce("{0} locates {1}." if found else "{0} cannot locate {1}.", me.id, foe.id)
    if found:
        ask.mark("Success", me.id)
        me = me.gaining(Located(source=foe.id))
    return fight.put(me.gaining(TRIED) if free else phases.spend(fight, me, 1))


KINDS = {"perceive": Kind(_offer, _perceive, takes_half, _no_fringe)}
