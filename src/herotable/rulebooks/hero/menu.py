"""Every power, and every kind of move that a fighter has."""

from herotable.engine.game.moves import Action
from herotable.rulebooks.hero.fight.state import Fight, Kind
from herotable.rulebooks.hero.moves import (
    attacking,
    defensive,
    giving_up,
    going,
    skills,
    smashing,
    things,
    timing,
    upkeep,
)
from herotable.rulebooks.hero.powers import entangle, environment, mental, presence
from herotable.rulebooks.hero.powers.adjustment import absorption, aid, dispel, drain, healing
from herotable.rulebooks.hero.powers.attacks import naked, telekinesis
from herotable.rulebooks.hero.powers.forms import duplication, multiform, summon, transform
from herotable.rulebooks.hero.powers.guards import barrier, damage_shield, deflection, desolidification
from herotable.rulebooks.hero.powers.senses import darkness, flash, invisibility, perceiving

POWERS = (
    absorption, aid, dispel, drain, healing, naked, telekinesis, entangle, environment,
    duplication, multiform, summon, transform, barrier, damage_shield, deflection, desolidification,
    mental, presence, darkness, flash, invisibility, perceiving,
)  # fmt: skip
"""Importing a power's module lets sheets have it. Any moves of its own are in its `KINDS`."""

# Getting free comes before everything else.
KINDS: dict[str, Kind] = {"break_out": entangle.KINDS["break_out"], "escape": defensive.KINDS["escape"]} | {
    name: kind
    for module in (attacking, things, *POWERS, defensive, timing, going, skills, upkeep, smashing, giving_up)
    for name, kind in vars(module).get("KINDS", {}).items()
}
"""In the order of the menu."""


def refusal(fight: Fight, action: Action) -> str | None:
    kind, me = KINDS[action.move], fight.fighter(action.actor)
    return kind.refusal(fight, me, action) or kind.obstacle(fight, me, action)
