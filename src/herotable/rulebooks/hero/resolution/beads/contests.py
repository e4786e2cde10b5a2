"""Bead draws at a HERO table: each contest of a fight, drawn and not rolled."""

from herotable.engine.asking import Ask, Prompt
from herotable.engine.game.checks import Verdict
from herotable.engine.text import counted
from herotable.engine.working import FighterId, Told
from herotable.rulebooks.hero.bead_options import BeadRules
from herotable.rulebooks.hero.fight.contests import (
    Breakout,
    CombatValue,
    Hits,
    Modifier,
    Resolution,
    Search,
    SkillValue,
)
from herotable.rulebooks.hero.resolution.beads.draws import Bag, best_split, made_by
from herotable.rulebooks.hero.resolution.beads.piles import (
    BLACK,
    WHITE,
    Contest,
    breakout_steps,
    characteristic_number,
    spare_levels,
    talent_side,
    weakness_steps,
)

FREE_LEVELS = Prompt("free_levels", "Free levels", "How does {0} spend {levels}?", telling=True)
BEST = "best"
COLOURS = "black", "white"
MOST_SPLITS = 12


class Beads:
    """A pile gives both sides' numbers away, so each side's own part is also shown by itself."""

    def attack(
        self,
        attacker: CombatValue,
        defender: CombatValue,
        rules: BeadRules,
        ask: Ask,
        shots: int = 1,
        names: tuple[str, str] = ("OCV", "DCV"),
    ) -> Hits:
        if defender.helpless:
            ask.show(f"No draw: {names[1]}", 0, reveals=(defender.who,))
            return Hits(shots)
        if defender.who == attacker.who:  # A spot on the ground is no major character.
            defender = defender._replace(minor=True)
        return Hits(_settle(Contest(attacker, defender), "Attack", names, shots, rules, ask))

    def block(self, blocker: CombatValue, attacker: CombatValue, rules: BeadRules, ask: Ask) -> bool:
        return _settle(Contest(blocker, attacker), "Block", ("OCV", "Attacker's OCV"), 1, rules, ask) > 0

    def skill(
        self, talent: SkillValue, against: SkillValue | None, rules: BeadRules, ask: Ask, margin: bool = False
    ) -> int | None:
        side = talent_side(talent)
        contest = Contest(side, talent_side(against)) if against else Contest.unopposed(side)
        names = talent.label, against.label if against else "Unopposed"
        return made_by(_settle(contest, talent.label, names, None if margin else 1, rules, ask))

    def check(self, talent: SkillValue, rules: BeadRules, ask: Ask) -> Verdict:
        margin = self.skill(talent, None, rules, ask, margin=True)
        return Verdict.by(margin or 0, margin is not None)

    def written(self, talent: SkillValue) -> str:
        return str(talent_side(talent).base)

    def struggle(self, talent: SkillValue, against: SkillValue, rules: BeadRules, ask: Ask) -> bool:
        return self.skill(talent, against, rules, ask) is not None

    def find_weakness(self, search: Search, rules: BeadRules, ask: Ask) -> bool:
        ask.show("Find Weakness levels", search.levels, reveals=(search.who,))
        steps = weakness_steps(search.levels, search.lack, search.successes)
        bag = Bag.under(rules, minor=(search.minor, search.target_minor))
        return bag.draw(steps, "Find Weakness", ask, search.who, (search.who, search.target)) > 0

    def breakout(self, attempt: Breakout, rules: BeadRules, ask: Ask) -> bool:
        target, mentalist = map(characteristic_number, (attempt.ego, attempt.mentalist_ego))
        ask.show("EgoN", target, reveals=(attempt.who,))
        ask.show("Mentalist's EgoN", mentalist, reveals=(attempt.mentalist,))
        awards = (Modifier(label, 2 * points) for label, points in attempt.modifiers)
        time_steps = 0 if attempt.maintained else attempt.steps
        steps = breakout_steps(target, mentalist, attempt.excess, time_steps, *awards)
        bag = Bag.under(rules, minor=(attempt.minor, attempt.mentalist_minor))
        return bag.draw(steps, "Breakout", ask, attempt.who, (attempt.who, attempt.mentalist)) > 0


BEADS: Resolution = Beads()


def _settle(
    contest: Contest, label: str, names: tuple[str, str], most: int | None, rules: BeadRules, ask: Ask
) -> int:
    """Build a contest's pile with its owners' choices, and count the blacks drawn."""
    contest = contest._replace(black=_as_able(contest.black), white=_as_able(contest.white))
    black, white = contest.sides
    bag = Bag.under(rules, most, contest.minor)
    if ask.logging:
        _show_own_part(names[BLACK], black, ask)
        _show_own_part(names[WHITE], white, ask)
    reduce = _choose_split(contest, BLACK, bag, ask), _choose_split(contest, WHITE, bag, ask)
    return bag.draw(contest.steps(reduce), label, ask, black.who, _both(contest))


def _as_able(side: CombatValue) -> CombatValue:
    """A value of 0 brings nothing of its own to the bag."""
    return CombatValue(side.who, 0, minor=side.minor) if side.helpless else side


def _both(contest: Contest) -> tuple[FighterId, ...]:
    return tuple(dict.fromkeys(side.who for side in contest.sides))


def _show_own_part(name: str, side: CombatValue, ask: Ask) -> None:
    own = (side.who,)
    ask.show(name, side.base, reveals=own)
    for label, value in (
        *side.modifiers,
        ("Dodge", side.dodge),
        ("Cheap levels", side.cheap_levels),
        ("Levels", side.broad_levels),
        ("Spreading", side.spreading),
    ):
        if value:
            ask.show(label, abs(value), "+" if value > 0 else "−", reveals=own)
    if side.half:
        ask.show("Half CV", "½", "×", reveals=own)


def _choose_split(contest: Contest, colour: int, bag: Bag, ask: Ask) -> int:
    """How many levels a side's owner wants to take from the other side.

    The question counts only the owner's own levels and penalties: to leave out those that the
    opponent cancels would give them away. The advice is shown only to those who know both sides.
    """
    side = contest.sides[colour]
    spare = spare_levels(side)
    if not spare:
        return 0
    best = best_split(contest, colour, bag)
    advice = _advice(contest, colour, best, bag) if ask.logging else None
    splits = {"none": 0, **{str(taken): taken for taken in range(1, min(spare, MOST_SPLITS))}, "all": spare}
    options = {BEST: "Whichever is best"} | {key: _worded(colour, spare, n) for key, n in splits.items()}
    choice = ask.choose(FREE_LEVELS, side.who, options, levels=counted(spare, "level"), advice=advice)
    return best if choice == BEST else splits[choice]


def _worded(colour: int, levels: int, taken: int) -> str:
    added = f"Add {counted(2 * levels - taken, COLOURS[colour])}"
    return f"{added}, take {counted(taken, COLOURS[1 - colour])}" if taken else added


def _advice(contest: Contest, colour: int, best: int, bag: Bag) -> Told:
    spare, free = spare_levels(contest.sides[colour]), contest.free_levels(colour)
    pile = bag.filled(contest.steps((best, best))[-1].pile)
    sentences = (
        f"The other side's levels cancel {spare - free}." if free < spare else "",
        f"Best: {_worded(colour, spare, best).lower()}, for {pile}." if free else "Any answer will do.",
    )
    return Told(" ".join(filter(None, sentences)), reveals=_both(contest))
