"""Desolidification: untouchable, and unable to touch."""

from collections.abc import Iterator
from typing import Literal

from pydantic import Field

from herotable.engine.asking import Ask
from herotable.engine.game.moves import Action
from herotable.engine.models import MAX_NAME
from herotable.rulebooks.hero.character.characteristics import MAX_VALUE
from herotable.rulebooks.hero.character.entries import names_effect
from herotable.rulebooks.hero.character.maneuvers import ADVANTAGE, WRESTLING
from herotable.rulebooks.hero.character.powers import Sustained
from herotable.rulebooks.hero.combat.attack_profile import AttackProfile, profile_of
from herotable.rulebooks.hero.fight import health
from herotable.rulebooks.hero.fight.state import Fight, Fighter
from herotable.rulebooks.hero.moves import attacking
from herotable.rulebooks.hero.powers.entangle import Entangled
from herotable.rulebooks.hero.powers.guards.barrier import SEEN_THROUGH, Wall, masonry

UNTOUCHING = "You are Desolid, and it does not affect the physical world."


class Desolidification(Sustained):
    kind: Literal["desolidification"] = "desolidification"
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

    def started(self, fight: Fight, me: Fighter, ask: Ask) -> Fight:
        holds = me.effects_of(Entangled.kind) + [
            wall for wall in me.effects_of(Wall.kind) if not masonry(wall).placed
        ]
        ask.announce("{0} turns Desolid" + (", and slips free." if holds or me.grabbed_by else "."), me.id)
        return health.let_go(fight.put(me.losing(*holds).but(grabbed_by="")), me)

    def immune(self, fight: Fight, me: Fighter, profile: AttackProfile) -> bool:
        weapon = profile.weapon
        return not (
            weapon.mental
            or weapon.affects_desolid
            or profile.ocv.who == me.id
            or (weapon.power and weapon.power.kind in SEEN_THROUGH)
            or names_effect(self.affected_by, weapon.special_effect)
        )

    def refusal(self, fight: Fight, me: Fighter, action: Action) -> str | None:
        if action.move in ("breach", "cut_free", "pick_up", "smash", "strip"):
            return "You are Desolid."
        if action.move not in (*attacking.KINDS, *WRESTLING, ADVANTAGE) or action.targets == (me.id,):
            return None
        weapon = profile_of(me, attacking.declaration_of(action), fight.rules).weapon
        return None if weapon.affects_physical else UNTOUCHING
