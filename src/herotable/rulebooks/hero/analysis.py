"""The HERO System, in the lab."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial

from herotable.engine.game.analysis import Analysis, Dial, Figure, Values, adding
from herotable.engine.game.display import Card
from herotable.engine.game.rulebook import Entrant
from herotable.engine.working import FighterId
from herotable.rulebooks.hero.character.sheet import Sheet
from herotable.rulebooks.hero.combat.attack_profile import AttackProfile, profile_of
from herotable.rulebooks.hero.dice.notation import CLASS_POINTS
from herotable.rulebooks.hero.fight.state import Declaration, Fight, Fighter
from herotable.rulebooks.hero.options import HeroRules

_IN_A_FIGHT = ("STR", "DEX", "CON", "OCV", "DCV", "SPD", "PD", "ED", "STUN", "BODY")


class HeroAnalysis(Analysis[Sheet, HeroRules, Fight]):
    deadly = True

    def health(self, fight: Fight, fighter: FighterId) -> float:
        who = fight.fighter(fighter)
        body = max(0, who.body) / max(1, who.values["BODY"])
        stun = max(0, who.stun) / max(1, who.values["STUN"])
        return 0 if not who.standing else (stun + body) / 2 if who.feels_stun else body

    def is_dead(self, fight: Fight, fighter: FighterId) -> bool:
        found = fight.fighter(fighter)
        return bool(found.dead or found.dying)

    def at_a_glance(self, fight: Fight, card: Card) -> Mapping[str, int | str]:
        shown = super().at_a_glance(fight, card)
        who = fight.fighter(card.id)
        fresh = Fighter.fresh(Entrant(who.id, who.name, who.sheet, who.side))
        damaging = (name for name, attack in who.sheet.attacks_by_name.items() if not attack.power)
        profiles = (profile_of(fresh, Declaration(weapon=name), fight.rules) for name in ("", *damaging))
        best = max(profiles, key=_worth)
        numbers = {name: shown.get(name, "–") for name in ("OCV", "DCV", "SPD", "PD", "ED", "STUN")}
        if best.weapon.mental:
            numbers["OCV"] = f"{who.values['OMCV']} mental"
        kind = "" if best.weapon.effect == "normal" else f" {best.weapon.effect}"
        return {"Attack": best.blow.dice.written + kind, **numbers}

    def unplayable(self, sheet: Sheet) -> Iterable[str]:
        return (entry.name for entry in sheet.manual if not entry.background)

    def optional(self, sheet: Sheet) -> Iterable[str]:
        return sheet.attacks_by_name

    def figures(self, sheet: Sheet, rules: HeroRules) -> Mapping[str, Figure]:
        own = {f"characteristics.{name}": Figure(name, sheet.bought[name]) for name in _IN_A_FIGHT}
        return own | {f"attacks.{n}.dice": Figure(a.name, a.dice) for n, a in enumerate(sheet.attacks, 1)}

    def dials(self, sheet: Sheet, rules: HeroRules) -> Mapping[str, Dial]:
        def raising(*names: str) -> Callable[[int], Values]:
            return adding({f"characteristics.{name}": sheet.bought[name] for name in names})

        killing = any(attack.killing for attack in sheet.attacks)
        units = ("damage class", "damage classes") if killing else ("die of damage", "dice of damage")
        return {
            "damage": Dial(*units, partial(_harder_blows, sheet), notches=8),
            "skill": Dial("OCV and DCV", "OCV and DCV", raising("OCV", "DCV")),
            "armour": Dial("PD and ED", "PD and ED", raising("PD", "ED"), notches=20),
            "health": Dial("STUN", "STUN", raising("STUN"), notch=5, notches=16),
            "speed": Dial("SPD", "SPD", raising("SPD"), notches=3),
        }


def _worth(profile: AttackProfile) -> int:
    """In points. Dice that pass ordinary defenses count double."""
    attack = profile.weapon
    passes = attack.effect == "mental blast" if attack.mental else attack.against == "none"
    return profile.blow.dice.points(killing=attack.killing) * (2 if passes and not attack.killing else 1)


def _harder_blows(sheet: Sheet, classes: int) -> Values:
    """Every attack gains: through STR if it is one that the fighter's muscle matters to."""
    points, strength = classes * CLASS_POINTS, sheet.totals().values["STR"]
    powers = {n: attack for n, attack in enumerate(sheet.attacks, 1) if not attack.uses_str}
    values: dict[str, int | str] = {}
    for n, attack in powers.items():
        dice = attack.damage.plus(points, killing=attack.killing)
        values[f"attacks.{n}.dice"] = "0.5d6" if dice.empty else str(dice)
    punches = all(strength >= attack.damage.points(killing=attack.killing) for attack in powers.values())
    if punches or len(powers) < len(sheet.attacks):
        values["characteristics.STR"] = max(min(10, sheet.bought["STR"]), sheet.bought["STR"] + points)
    return values
