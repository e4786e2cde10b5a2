"""Naked Advantages: an advantage bought apart, and laid on an attack as it is made."""

from collections.abc import Iterator
from typing import Any, Literal

from pydantic import Field

from herotable.engine.asking import Ask
from herotable.engine.errors import spelling
from herotable.engine.game.moves import Action, Move, Pick, Text
from herotable.engine.models import MAX_NAME
from herotable.rulebooks.hero.character.characteristics import MAX_VALUE
from herotable.rulebooks.hero.character.entries import MAX_LEVELS, Attack, amount, rare
from herotable.rulebooks.hero.character.maneuvers import STANDARD, line
from herotable.rulebooks.hero.character.totals import Totals
from herotable.rulebooks.hero.combat.attack_profile import has_range_modifier, profile_of
from herotable.rulebooks.hero.combat.limitations import use
from herotable.rulebooks.hero.fight import phases
from herotable.rulebooks.hero.fight.state import FULL_PHASE, Declaration, Fight, Fighter
from herotable.rulebooks.hero.moves import attacking
from herotable.rulebooks.hero.moves.attack_inputs import (
    OCV,
    SURPRISE,
    Setting,
    declaration_of,
    placed,
    range_inputs,
)
from herotable.rulebooks.hero.moves.attacking import AttackKind
from herotable.rulebooks.hero.moves.common import takes_half
from herotable.rulebooks.hero.powers import used

MOVE = "advantage"
ADDED = Text(MOVE, "Naked Advantage")
ADVANTAGES = (
    "armor_piercing", "penetrating", "autofire", "area", "stun_multiplier", "knockback",
    "affects_desolid", "affects_physical", "indirect", "no_range_modifier",
)  # fmt: skip


class NakedAdvantage(used.Used):
    kind: Literal["naked advantage"] = "naked advantage"
    applies_to: str = Field(
        "", max_length=MAX_NAME, title="For", description="STR, or an attack's name. Blank for any."
    )
    up_to: int = Field(60, ge=0, le=MAX_VALUE, title="On up to this many points")
    end: int = Field(1, ge=0, le=MAX_VALUE, title="END", description="On top of the attack's.")
    armor_piercing: bool = Field(False, title="Armor Piercing")
    penetrating: bool = rare(False, "Penetrating")
    autofire: int = rare(1, "Autofire shots", ge=1, le=MAX_LEVELS)
    area: str = rare("", "Area", "Such as “8 m radius”.", max_length=MAX_NAME)
    stun_multiplier: int = amount("STUN multiplier, increased by", most=MAX_LEVELS)
    knockback: Literal["normal", "double"] = rare("normal", "Knockback")
    affects_desolid: bool = rare(False, "Affects Desolidified")
    affects_physical: bool = rare(False, "Affects the physical world")
    indirect: bool = rare(False, "Indirect")
    no_range_modifier: bool = rare(False, "No range modifier")

    @property
    def advantages(self) -> dict[str, Any]:
        fields = type(self).model_fields
        return {
            name: getattr(self, name) for name in ADVANTAGES if getattr(self, name) != fields[name].default
        }

    @property
    def worded(self) -> str:
        fields = type(self).model_fields
        words = (
            f"{fields[name].title}{'' if value is True else f' {value}'}"
            for name, value in self.advantages.items()
        )
        return ", ".join(words) or "An advantage"

    @property
    def summary(self) -> str:
        return f"{self.worded}, on up to {self.up_to} points of {self.applies_to or 'any attack'}"

    def weapons(self, me: Fighter, fight: Fight) -> list[str]:
        """What it can be laid on, strongest first, with "" for STR. A name that fits nothing allows any."""
        names = attacking.strongest_first(me, fight.rules)
        named = [name for name in names if spelling(name or "STR") == spelling(self.applies_to)]
        attacks = me.sheet.attacks_by_name
        return [name for name in named or names if not name or attacks[name].points <= self.up_to]

    def weapon(self, weapon: Attack, totals: Totals, declared: Declaration) -> Attack:
        """STR is held back to what the advantage covers, as a STR Minimum would hold it."""
        if declared.option(ADDED) != self.name:
            return weapon
        unused = weapon.str_minimum if declared.weapon else max(0, totals.values["STR"] - self.up_to)
        return weapon.but(
            **self.advantages,
            end=weapon.end_cost,
            active_points=weapon.points,
            str_minimum=min(MAX_VALUE, unused),
        )


def _offer(fight: Fight, me: Fighter) -> Iterator[Move]:
    for name, power in NakedAdvantage.of(me).items():
        weapons, targets = power.weapons(me, fight), fight.others(me)
        if not (weapons and targets):
            continue
        plain = Action(me.id, MOVE, name, (), {"weapon": weapons[0]})
        profile = profile_of(me, declaration_of(plain), fight.rules)
        cost = power.cost(fight, me)
        detail = line(
            f"{weapons[0] or 'STR'}: {attacking.detail(fight, me, plain)}",
            power.worded.replace(f"Area {power.area}", "").strip(", "),
            cost and f"and {cost}",
        )
        attacks = [me.sheet.attacks_by_name[weapon] for weapon in weapons if weapon]
        ranged = any(has_range_modifier(attack, STANDARD["attack"]) for attack in attacks)
        pick = Pick(
            "weapon", "With", weapons[0], {weapon: weapon or "STR" for weapon in weapons}, enabling=True
        )
        inputs = (pick, *range_inputs(Setting.of(fight)) * ranged, OCV, SURPRISE)
        yield placed(fight, Move(MOVE, name, name, detail, "", targets, 1, inputs), profile.weapon)


def _obstacle(fight: Fight, me: Fighter, action: Action) -> str | None:
    return used.obstacle(fight, me, action) or attacking.obstacle(fight, me, action)


def _attack(fight: Fight, me: Fighter, action: Action, ask: Ask) -> Fight:
    """If the advantage fails its roll, the attack goes on without it."""
    ask.announce("{0} uses {power}.", me.id, power=action.using)
    ask.mark(action.using, me.id)
    fight, works = use(fight, me, NakedAdvantage.of(me)[action.using], ask)
    me = fight.fighter(me.id)
    if not works:
        action = action._replace(using="", targets=action.targets[:1])
    if not (me.standing and (works or action.targets)):
        return fight.put(phases.spend(fight, me, FULL_PHASE))
    return attacking.declare(fight, me, action, ask)


KINDS = {MOVE: AttackKind(_offer, _attack, takes_half, _obstacle)}
