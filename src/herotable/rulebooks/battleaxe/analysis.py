"""Battle-Axe, in the lab."""

from collections.abc import Iterable, Mapping
from statistics import fmean

from herotable.engine.game.analysis import Analysis, Dial, Figure, Values, adding, figures_of, more_dice
from herotable.engine.game.display import Card
from herotable.engine.working import FighterId
from herotable.rulebooks.battleaxe.character.sheet import Character
from herotable.rulebooks.battleaxe.options import Rules
from herotable.rulebooks.battleaxe.state import Fight


class BattleAxeAnalysis(Analysis[Character, Rules, Fight]):
    deadly = True
    spendable = "Hero Points"

    def health(self, fight: Fight, fighter: FighterId) -> float:
        who = fight.fighter(fighter)
        bars = ((who.stamina, who.sheet.stamina), (who.wounds, who.sheet.wounds))
        return fmean(max(0, left) / full for left, full in bars if full) if who.standing else 0

    def is_dead(self, fight: Fight, fighter: FighterId) -> bool:
        return fight.fighter(fighter).dead

    def at_a_glance(self, fight: Fight, card: Card) -> Mapping[str, int | str]:
        who = fight.fighter(card.id)
        attacks = who.sheet.attacks
        return {
            "Attack": attacks[0].damage if attacks else "–",
            "To hit": f"{attacks[0].skill:+}" if attacks else "–",
            "Defence": who.sheet.defence,
            "Armour": who.sheet.armour,
            "Stamina": who.stamina,
            "Wounds": who.wounds,
            "Hero Points": who.hero_points,
        }

    def unplayable(self, sheet: Character) -> Iterable[str]:
        return (spell.name for spell in sheet.spells if not (spell.damage or spell.deadly))

    def optional(self, sheet: Character) -> Iterable[str]:
        return (spell.name for spell in sheet.spells)

    def figures(self, sheet: Character, rules: Rules) -> Mapping[str, Figure]:
        figures = figures_of(sheet, "defence", "armour", "stamina", "wounds", "hero_points")
        for n, attack in enumerate(sheet.attacks, 1):
            figures[f"attacks.{n}.skill"] = Figure(f"{attack.name} skill", attack.skill)
            figures[f"attacks.{n}.damage"] = Figure(f"{attack.name} damage", attack.damage)
        return figures

    def dials(self, sheet: Character, rules: Rules) -> Mapping[str, Dial]:
        attacks = dict(enumerate(sheet.attacks, 1))

        def harder(dice: int) -> Values:
            return {f"attacks.{n}.damage": more_dice(attack.damage, dice) for n, attack in attacks.items()}

        skills = adding({f"attacks.{n}.skill": attack.skill for n, attack in attacks.items()})
        return {
            "skill": Dial("attack skill", "attack skill", skills, notches=8),
            "health": Dial(
                "stamina", "stamina", adding({"stamina": sheet.stamina}), 2, 30, sheet.stamina // 3
            ),
            "damage": Dial("die of damage", "dice of damage", harder, notches=4),
            "defence": Dial("defence", "defence", adding({"defence": sheet.defence})),
            "armour": Dial("armour", "armour", adding({"armour": sheet.armour})),
        }
