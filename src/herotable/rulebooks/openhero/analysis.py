"""OpenHero, in the lab."""

from collections.abc import Iterable, Mapping

from herotable.engine.game.analysis import Analysis, Dial, Figure, Values, adding, figures_of, more_dice
from herotable.engine.game.display import Card
from herotable.engine.working import FighterId
from herotable.rulebooks.openhero.combat.dice import together
from herotable.rulebooks.openhero.options import Rules
from herotable.rulebooks.openhero.sheet import Character
from herotable.rulebooks.openhero.state import Fight


class OpenHeroAnalysis(Analysis[Character, Rules, Fight]):
    def health(self, fight: Fight, fighter: FighterId) -> float:
        who = fight.fighter(fighter)
        return 0 if who.knocked_out else who.hp / who.sheet.hp

    def at_a_glance(self, fight: Fight, card: Card) -> Mapping[str, int | str]:
        who = fight.fighter(card.id)
        sheet = who.sheet
        dice = (together(blow.hth, blow.dice) for blow in sheet.blows.values())
        return {
            "Attack": str(max(dice, key=lambda roll: sum(die.sides + 1 for die in roll.dice))),
            "To hit": f"{sheet.attack_bonus:+}",
            "AC": who.ac,
            "Protection": ", ".join(f"{layer.kind} {layer.points}" for layer in sheet.protections) or "–",
            "Agility": sheet.agility,
            "HP": who.hp,
        }

    def unplayable(self, sheet: Character) -> Iterable[str]:
        return (feat.name for feat in sheet.feats)

    def optional(self, sheet: Character) -> Iterable[str]:
        return (attack.name for attack in sheet.attacks)

    def figures(self, sheet: Character, rules: Rules) -> Mapping[str, Figure]:
        attacks = {
            f"attacks.{n}.dice": Figure(a.name, a.dice) for n, a in enumerate(sheet.attacks, 1) if a.dice
        }
        return figures_of(sheet, "hp", "power", "ac", "attack_bonus", "agility", "hth") | attacks

    def dials(self, sheet: Character, rules: Rules) -> Mapping[str, Dial]:
        def harder(dice: int) -> Values:
            own = {f"attacks.{n}.dice": a.dice for n, a in enumerate(sheet.attacks, 1) if not a.adds_hth}
            return {path: more_dice(now, dice) for path, now in ({"hth": sheet.hth} | own).items()}

        notch = 1 + sheet.hp // 40
        return {
            "health": Dial("HP", "HP", adding({"hp": sheet.hp}), notch, 60, 2 * sheet.hp // (3 * notch)),
            "damage": Dial("die of damage", "dice of damage", harder, notches=4),
            "skill": Dial(
                "attack bonus", "attack bonus", adding({"attack_bonus": sheet.attack_bonus}), 1, 10
            ),
            "defence": Dial("AC", "AC", adding({"ac": sheet.ac}), notches=8),
        }
