"""Desolidification: untouchable, and unable to touch."""

from collections.abc import Iterator
from typing import Literal

from pydantic import Field

from herotable.engine.asking import Ask
from herotable.engine.models import MAX_NAME
from herotable.rulebooks.hero.character.characteristics import MAX_VALUE
from herotable.rulebooks.hero.character.entries import names_effect
from herotable.rulebooks.hero.combat.switches import Sustained
from herotable.rulebooks.hero.fight import health
from herotable.rulebooks.hero.fight.hit import Hit
from herotable.rulebooks.hero.fight.hooks import Hindrance
from herotable.rulebooks.hero.fight.state import Fight, Fighter

UNTOUCHING = "You are Desolid, and it does not affect the physical world."


class Desolidification(Sustained):
    kind: Literal["desolidification"] = "desolidification"
    defends = True

    switch: Literal["always", "on", "off"] = Field("off", title="Switch", description="How it starts.")
    end: int = Field(4, ge=0, le=MAX_VALUE, title="END a Phase")
    affected_by: str = Field(
        "", max_length=MAX_NAME, title="Still hurt by", description="A special effect, such as magic."
    )

    @property
    def summary(self) -> str:
        return "Desolid" + f", but not to {self.affected_by}" * bool(self.affected_by)

    def conditions(self, fight: Fight, me: Fighter) -> Iterator[str]:
        yield "Desolid"

    def hindrance(self) -> Hindrance:
        return Hindrance(denies=("substance",), refusal=UNTOUCHING)

    def started(self, fight: Fight, me: Fighter, ask: Ask) -> Fight:
        holds = [effect for effect in me.effects if effect.holds]
        ask.announce("{0} turns Desolid" + (", and slips free." if holds or me.grabbed_by else "."), me.id)
        return health.let_go(fight.put(me.losing(*holds)._replace(grabbed_by="")), me)

    def immune(self, me: Fighter, hit: Hit) -> bool:
        """The GM's damage always counts, since the GM has chosen whom it hurts."""
        if not hit.is_solid or hit.weapon.affects_desolid or hit.by == me.id or hit.cause == "hazard":
            return False
        return not names_effect(self.affected_by, hit.weapon.special_effect)
