"""The HERO System, in the lab."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial

from herotable.engine.errors import Refusal
from herotable.engine.game.analysis import Analysis, Dial, Figure, Values, adding
from herotable.engine.game.display import Card
from herotable.engine.working import FighterId
from herotable.rulebooks.hero.builder.budgets import over_the_caps
from herotable.rulebooks.hero.builder.tuning import bought_as
from herotable.rulebooks.hero.building.costs import costs_of, plain
from herotable.rulebooks.hero.character.sheet import Sheet
from herotable.rulebooks.hero.combat.attack_profile import AttackProfile, profile_of
from herotable.rulebooks.hero.dice.notation import CLASS_POINTS
from herotable.rulebooks.hero.fight.state import Fight, Fighter
from herotable.rulebooks.hero.moves.attack_inputs import declaration_of
from herotable.rulebooks.hero.moves.attacking import attacks_on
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
        best = _best_attack(who.sheet, fight.rules)
        numbers = {name: shown.get(name, "–") for name in ("OCV", "DCV", "SPD", "PD", "ED", "STUN")}
        if best.weapon.mental:
            numbers["OCV"] = f"{who.values['OMCV']} mental"
        kind = "" if best.weapon.effect == "normal" else f" {best.weapon.effect}"
        return {"Attack": best.blow.dice.written + kind, **numbers}

    def unplayable(self, sheet: Sheet) -> Iterable[str]:
        played = () if sheet.find_weakness is None else ("Find Weakness",)  # It may have a note for the GM.
        return (entry.name for entry in sheet.manual if not (entry.background or entry.name in played))

    def optional(self, sheet: Sheet) -> Iterable[str]:
        return sheet.attacks_by_name

    def figures(self, sheet: Sheet, rules: HeroRules) -> Mapping[str, Figure]:
        own = {f"characteristics.{name}": Figure(name, sheet.bought[name]) for name in _IN_A_FIGHT}
        return own | {f"attacks.{n}.dice": Figure(a.name, a.dice) for n, a in enumerate(sheet.attacks, 1)}

    def dials(self, sheet: Sheet, rules: HeroRules) -> Mapping[str, Dial]:
        """None takes away more than about a third."""
        bought = sheet.bought

        def raising(*names: str, by: int = 1) -> Callable[[int], Values]:
            add = adding({f"characteristics.{name}": bought[name] for name in names})
            return lambda amount: add(by * amount)

        best = _best_attack(sheet, rules).blow
        killing = any(attack.killing for attack in sheet.attacks)
        units = ("damage class", "damage classes") if killing else ("die of damage", "dice of damage")
        classes = best.dice.classes(killing=best.killing)
        # In 5th edition, combat values cannot be bought but through DEX.
        skill = raising("DEX", by=3) if sheet.build and sheet.edition == 5 else raising("OCV", "DCV")
        return {
            "damage": Dial(*units, partial(_harder_blows, sheet), 1, 4, classes // 3),
            "skill": Dial("OCV and DCV", "OCV and DCV", skill, 1, 4, min(bought["OCV"], bought["DCV"]) // 3),
            "armour": Dial(
                "PD and ED", "PD and ED", raising("PD", "ED"), 1, 10, min(bought["PD"], bought["ED"]) // 2
            ),
            "health": Dial("STUN", "STUN", raising("STUN"), 5, 8, bought["STUN"] // 15),
            "speed": Dial("SPD", "SPD", raising("SPD"), 1, 2, bought["SPD"] // 3),
        }

    def settled(self, was: Sheet, turned: Sheet, rules: HeroRules) -> Sheet:
        """A villain who is past a cap already may stay so, but goes no further."""
        sheet = bought_as(turned, was, was.build) if was.build and not was.edited else turned
        if _size(turned) > _size(was):
            before, after = (set(over_the_caps(s, rules, rules.budget(s.edition))) for s in (was, sheet))
            if after - before:
                raise Refusal(min(after - before))
        return sheet

    def cost(self, sheet: Sheet) -> float | None:
        return plain(costs_of(sheet.build).total) if sheet.build and not sheet.edited else None


def _size(sheet: Sheet) -> int:
    return sum(sheet.bought.values()) + sum(attack.base_points for attack in sheet.attacks)


def _best_attack(sheet: Sheet, rules: HeroRules) -> AttackProfile:
    """Of those that it can make in any Phase, martial arts included."""
    fresh = Fighter.alone(sheet)
    profiles = (profile_of(fresh, declaration_of(action), rules) for action in attacks_on(fresh, ""))
    return max(
        (p for p in profiles if p.maneuver.damages and not (p.weapon.power or p.maneuver.delayed)), key=_worth
    )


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
        own = max(points, -CLASS_POINTS * (attack.classes // 3))
        values[f"attacks.{n}.dice"] = str(attack.damage.plus(own, killing=attack.killing))
    punches = all(strength >= attack.damage.points(killing=attack.killing) for attack in powers.values())
    if punches or len(powers) < len(sheet.attacks):
        values["characteristics.STR"] = max(min(10, sheet.bought["STR"]), sheet.bought["STR"] + points)
    return values
