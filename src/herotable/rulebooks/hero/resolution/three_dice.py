"""Contests by the book: 3d6, and low is good."""

from herotable.engine.asking import Ask
from herotable.engine.dice.rolls import Total, dice
from herotable.engine.game.checks import Verdict
from herotable.engine.working import FighterId
from herotable.rulebooks.hero.dice.damage_roll import DamageRoll
from herotable.rulebooks.hero.dice.notation import strength_dice
from herotable.rulebooks.hero.fight.contests import Breakout, CombatValue, Hits, Modifier, Search, SkillValue
from herotable.rulebooks.hero.options import HeroRules

THREE_D6 = Total(dice(3))
ALWAYS, NEVER = 3, 18
BASE_ROLL = 11


def made_by(natural: int, needed: int) -> int | None:
    """The margin of a success. A 3 always succeeds, and an 18 never does."""
    if natural == ALWAYS or (natural <= needed and natural != NEVER):
        return max(0, needed - natural)
    return None


def verdict_on(natural: int, needed: int) -> Verdict:
    return Verdict.by(needed - natural, made_by(natural, needed) is not None)


def dcv_hit(natural: int, ocv: int) -> int:
    return BASE_ROLL + ocv - natural


def hits(natural: int, ocv: int, dcv: int, shots: int = 1) -> int:
    """One hit, and with autofire one more for each 2 that the roll is made by."""
    margin = made_by(natural, BASE_ROLL + ocv - dcv)
    return 0 if margin is None else min(shots, 1 + margin // 2)


def combat_value(side: CombatValue) -> int:
    """A side netted to one number. Halving comes last, once, and rounds up."""
    if side.helpless:
        return 0
    value = side.base + side.dodge + side.cheap_levels + side.broad_levels + side.spreading
    for modifier in side.modifiers:
        value += modifier.value
    return (value + 1) // 2 if side.half and value > 0 else value


def skill_roll(characteristic: int | None, points: int = 3, levels: int = 0) -> int:
    """What 3d6 must not exceed: a familiarity is 8, a proficiency 10, and a skill 9 + characteristic/5."""
    if points == 1:
        return 8
    if characteristic is None:
        return BASE_ROLL + levels
    return 10 if points == 2 else 9 + (max(0, characteristic) + 2) // 5 + levels


def roll_under(needed: int, label: str, ask: Ask, by: FighterId, reveals: tuple[FighterId, ...]) -> bool:
    ask.show(f"{label} needs at most", needed, reveals=reveals)
    return ask.roll_into(THREE_D6, lambda natural: made_by(natural, needed) is not None, label, by)


class ThreeDice:
    def attack(
        self,
        attacker: CombatValue,
        defender: CombatValue,
        rules: HeroRules,
        ask: Ask,
        shots: int = 1,
        names: tuple[str, str] = ("OCV", "DCV"),
    ) -> Hits:
        offense, defense = names
        ocv, dcv = _netted(attacker, offense, ask), _netted(defender, defense, ask)

        def read(natural: int) -> Hits:
            if natural in (ALWAYS, NEVER):
                ask.confide("A natural {roll}!", attacker.who, roll=natural)
            elif ask.logging:
                ask.show("The roll hits", f"{defense} {dcv_hit(natural, ocv)}", reveals=(attacker.who,))
            number = hits(natural, ocv, dcv, shots)
            if not number and defender.who == attacker.who:  # An area scatters by how far it missed.
                return Hits(0, 0, max(1, dcv - dcv_hit(natural, ocv)))
            return Hits(number, rules.great_roll(natural) if number and rules.great_rolls else 0)

        return ask.roll_into(THREE_D6, read, "Attack", attacker.who)

    def block(self, blocker: CombatValue, attacker: CombatValue, rules: HeroRules, ask: Ask) -> bool:
        ocv, against = _netted(blocker, "OCV to Block", ask), _netted(attacker, "OCV", ask)
        return ask.roll_into(THREE_D6, lambda natural: hits(natural, ocv, against) > 0, "Block", blocker.who)

    def skill(
        self, talent: SkillValue, against: SkillValue | None, rules: HeroRules, ask: Ask, margin: bool = False
    ) -> int | None:
        made = _try(talent, ask)
        # Both always roll, since a second roll would otherwise say how a secret first one went.
        resisted = _try(against, ask) if against else None
        if made is not None and resisted is not None:
            made = made - resisted if made > resisted else None
        return made if margin or made is None else 0

    def check(self, talent: SkillValue, rules: HeroRules, ask: Ask) -> Verdict:
        needed = _shown_needed(talent, ask)
        return verdict_on(ask.roll(THREE_D6, talent.label, talent.who), needed)

    def written(self, talent: SkillValue) -> str:
        return f"{_needed(talent)}-"

    def struggle(self, talent: SkillValue, against: SkillValue, rules: HeroRules, ask: Ask) -> bool:
        return _strength_body(talent, ask) > _strength_body(against, ask)

    def find_weakness(self, search: Search, rules: HeroRules, ask: Ask) -> bool:
        needed = BASE_ROLL + search.levels - search.lack - 2 * search.successes
        return roll_under(needed, "Find Weakness", ask, search.who, (search.who, search.target))

    def breakout(self, attempt: Breakout, rules: HeroRules, ask: Ask) -> bool:
        needed = skill_roll(attempt.ego) - max(0, attempt.excess) // 5 + _total(attempt.modifiers)
        if not attempt.maintained:
            needed += attempt.steps
        return roll_under(needed, "Breakout", ask, attempt.who, (attempt.who, attempt.mentalist))


THREE_DICE = ThreeDice()


def _needed(talent: SkillValue) -> int:
    return skill_roll(talent.characteristic, talent.points, talent.levels) + _total(talent.modifiers)


def _shown_needed(talent: SkillValue, ask: Ask) -> int:
    ask.show(f"{talent.label} needs at most", needed := _needed(talent), reveals=(talent.who,))
    return needed


def _try(talent: SkillValue, ask: Ask) -> int | None:
    needed = _shown_needed(talent, ask)
    return ask.roll_into(THREE_D6, lambda natural: made_by(natural, needed), "Skill", talent.who)


def _strength_body(talent: SkillValue, ask: Ask) -> int:
    """The BODY on someone's STR dice."""
    roll = DamageRoll(strength_dice(talent.characteristic or 0))
    body = ask.roll_into(roll, lambda rolled: rolled.counted, "STR", talent.who)
    ask.show("BODY on the STR dice", body, reveals=(talent.who,))
    return body


def _total(modifiers: tuple[Modifier, ...]) -> int:
    return sum(modifier.value for modifier in modifiers)


def _netted(side: CombatValue, name: str, ask: Ask) -> int:
    value = combat_value(side)
    if ask.logging:
        reveals = (side.who,)
        levels = side.cheap_levels + side.broad_levels
        items = [*side.modifiers, ("Dodge", side.dodge), ("Levels", levels), ("Spreading", side.spreading)]
        ask.show(f"Base {name}", side.base, reveals=reveals)
        for label, amount in items:
            if amount:
                ask.show(label, abs(amount), "+" if amount > 0 else "−", reveals=reveals)
        if side.half or side.helpless:
            ask.show(
                "Helpless or blind" if side.helpless else "Halved",
                0 if side.helpless else "½",
                "×",
                reveals=reveals,
            )
        if value != side.base or any(amount for _, amount in items):
            ask.show(name, value, "=", reveals=reveals)
    return value
