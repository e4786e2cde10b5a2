"""The bead review: each claim made for bead draws, tried on the rules that run the table."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache
from itertools import product
from statistics import mean
from typing import NamedTuple

from herotable.engine.asking import Ask
from herotable.engine.dice.rolls import Pile, Total, dice
from herotable.engine.drivers.exact import exact_odds
from herotable.engine.drivers.work import Work
from herotable.engine.text import listed
from herotable.lab.findings import Block, Chance, Chart, Findings, Heading, Series, Table, percent
from herotable.rulebooks.hero.fight.contests import Breakout, CombatValue, Modifier, Resolution, Search
from herotable.rulebooks.hero.options import HeroRules
from herotable.rulebooks.hero.powers import mental
from herotable.rulebooks.hero.resolution.beads.contests import BEADS
from herotable.rulebooks.hero.resolution.beads.piles import characteristic_number, rule_of_10
from herotable.rulebooks.hero.resolution.three_dice import THREE_DICE

RULES = HeroRules()
ROLLED, DRAWN = "3d6", "Beads"
SYSTEMS: dict[str, Resolution] = {ROLLED: THREE_DICE, DRAWN: BEADS}

USUAL_CVS = range(3, 13)
USUAL_DEX = range(10, 31)
MOST_BEADS = 30
DEX_COST, NET_DEX_COST = 3, 2
MENTAL_POINTS = (40, 50, 60, 70, 80, 90, 100)
MENTALIST_EGO, TARGET_EGOS, EFFECT_LEVELS = 26, (10, 14, 18), (10, 20, 30)


class Claim(NamedTuple):
    """`parts` says of each thing that the claim asserts whether it is so."""

    text: str
    figure: str
    parts: Sequence[bool]

    @property
    def verdict(self) -> str:
        return "Holds" if all(self.parts) else "Holds in part" if any(self.parts) else "Does not hold"


Section = Iterator[Claim | Block]


def _chance(happens: Callable[[Ask], bool]) -> Fraction:
    return exact_odds(happens).get(True, Fraction())


@cache
def _hit(system: str, attacker: CombatValue, defender: CombatValue, rules: HeroRules = RULES) -> Fraction:
    """Free levels take the question's first answer: the best split."""
    return _chance(
        lambda ask: SYSTEMS[system].attack(attacker, defender._replace(who="target"), rules, ask).number > 0
    )


def _cv(base: int) -> CombatValue:
    return CombatValue("fighter", base)


def _points(change: Fraction) -> str:
    return f"{float(100 * change):.1f}"


def _plotted(title: str, x_label: str, y_label: str, curves: Mapping[str, Mapping[int, Fraction]]) -> Section:
    """Curves of chances, as a chart and as a table."""
    xs = list(curves[ROLLED])
    series = [Series(name, list(curve.values())) for name, curve in curves.items()]
    yield Chart("lines", title, xs, series, x_label, y_label)
    yield Table(title, (x_label, *curves), [(x, *(Chance(c[x]) for c in curves.values())) for x in xs])


def _three_dice() -> Section:
    even, above, below, far_above, far_below = (
        _hit(ROLLED, _cv(7 + lead), _cv(7)) for lead in (0, 1, -1, 4, -6)
    )
    yield Claim("On 3d6, equal CVs hit 62.5%", percent(even), [even == Fraction(625, 1000)])
    for text, change, claimed in (
        ("+1 OCV adds 11.6 points", above - even, "11.6"),
        ("+1 DCV takes 12.5 points", even - below, "12.5"),
    ):
        yield Claim(f"On 3d6, {text}", f"{_points(change)} points", [_points(change) == claimed])
    for text, rare in (("+4 OCV misses", 1 - far_above), ("+6 DCV is hit", far_below)):
        yield Claim(f"On 3d6, {text} under 5%", percent(rare), [rare < Fraction(5, 100)])
    yield Heading("Hitting")
    curves = {system: {ocv: _hit(system, _cv(ocv), _cv(7)) for ocv in range(1, 17)} for system in SYSTEMS}
    yield from _plotted("The chance to hit DCV 7", "OCV", "Hits", curves)


def _one_point() -> Section:
    evens = {_hit(DRAWN, _cv(cv), _cv(cv)) for cv in range(1, MOST_BEADS + 1)}
    figure = f"{', '.join(map(percent, sorted(evens)))} at every CV from 1 to {MOST_BEADS}"
    yield Claim("With beads, equal CVs hit 50%", figure, [evens == {Fraction(1, 2)}])

    def gain(system: str, cv: int, attacker: CombatValue) -> Fraction:
        return _hit(system, attacker, _cv(cv)) - _hit(system, _cv(cv), _cv(cv))

    def modified(cv: int, by: int) -> Chance:
        return Chance(abs(gain(DRAWN, cv, _cv(cv)._replace(modifiers=(Modifier("", by),)))))

    on_dice = gain(ROLLED, 7, _cv(8))
    gains = [gain(DRAWN, cv, _cv(cv + 1)) for cv in USUAL_CVS]
    figure = f"{_points(min(gains))} to {_points(max(gains))} points, against {_points(on_dice)} on 3d6"
    yield Claim("With beads, one point of CV matters less", figure, [each < on_dice for each in gains])
    yield Table(
        "What one point changes the chance to hit by, between equals",
        ("Both CVs", "3d6, +1 OCV", "Beads, +1 base OCV", "Beads, +1 bonus", "Beads, −1 penalty"),
        [
            (cv, Chance(on_dice), Chance(base), modified(cv, 1), modified(cv, -1))
            for cv, base in zip(USUAL_CVS, gains, strict=True)
        ],
    )


def _rule_of_10() -> Section:
    def shift(pile: Pile) -> Fraction:
        return _hit(DRAWN, _cv(pile.black), _cv(pile.white)) - Fraction(pile.black, sum(pile))

    piles = (Pile(black, white) for black in range(MOST_BEADS + 1) for white in range(1, black))
    shifts = {pile: shift(pile) for pile in piles if rule_of_10(pile) != pile}
    most, average = max(shifts, key=shifts.__getitem__), mean(shifts.values())
    helped, hurt = sum(s > 0 for s in shifts.values()), sum(s < 0 for s in shifts.values())
    one_ocv = _hit(ROLLED, _cv(8), _cv(7)) - _hit(ROLLED, _cv(7), _cv(7))
    yield Claim(
        "The Rule of 10 gives a small bonus to the higher CV",
        f"{_points(average)} points on average, but {_points(shifts[most])} ({shifts[most]}) at {most}; "
        f"a loss in {hurt} of {len(shifts)} piles",
        [0 < average < one_ocv, shifts[most] < one_ocv, not hurt],
    )
    yield Heading("The Rule of 10")
    yield (
        f"The rule changes {len(shifts)} piles with more blacks than whites, up to {MOST_BEADS} a colour. "
        f"It helps black in {helped} and hurts it in {hurt}, by at most {_points(-min(shifts.values()))} "
        "points. We call a bonus small if it is worth less than +1 OCV on 3d6."
    )
    blacks = range(8, MOST_BEADS + 1)
    series = [Series(f"{white} whites", [shift(Pile(b, white)) for b in blacks]) for white in (3, 7)]
    yield Chart("lines", "What the Rule of 10 adds to the chance of black", blacks, series, "Blacks", "Added")


def _immunity() -> Section:
    normal, hero = _cv(3)._replace(minor=True), _cv(0)
    stances = {
        "Standing still": hero,
        "Dodge": hero._replace(dodge=3),
        "2 levels of 5 points": hero._replace(broad_levels=2),
        "Martial Dodge": hero._replace(dodge=5),
    }
    least = {
        name: next((d for d in range(1, 61) if not _hit(DRAWN, normal, side._replace(base=d))), None)
        for name, side in stances.items()
    }
    yield Claim(
        "A fast hero can be immune to an OCV 3 normal",
        f"From DCV {least['2 levels of 5 points']} with 2 levels; from DCV {least['Martial Dodge']} with a "
        "Martial Dodge",
        [any(dcv in USUAL_CVS for dcv in least.values())],
    )
    yield Heading("Immunity to normals")
    yield Table("The least DCV that OCV 3 cannot hit", ("Defending with", "Base DCV"), list(least.items()))
    yield f"On 3d6 the same normal hits DCV 30 with a chance of {percent(_hit(ROLLED, normal, _cv(30)))}."


def _edge(system: str, dex: int, more_dex: int, levels: int, cheap: bool) -> Fraction:
    """How much more often a fighter hits a twin than is hit back, with levels shared out at their best."""
    twin = _cv(characteristic_number(dex))

    def trained(using: int) -> CombatValue:
        side = _cv(characteristic_number(dex + more_dex))
        return side._replace(cheap_levels=using) if cheap else side._replace(broad_levels=using)

    return max(
        _hit(system, trained(attacking), twin) - _hit(system, twin, trained(levels - attacking))
        for attacking in range(levels + 1)
    )


def _levels() -> Section:
    def worth(system: str, points: int, cost: int = 0) -> Fraction:
        """The edge that 10 points buy: of levels at this cost, or else of DEX."""
        more_dex, levels = (0, points // cost) if cost else (points // DEX_COST, 0)
        return 10 * mean(_edge(system, dex, more_dex, levels, cost <= 3) for dex in USUAL_DEX) / points

    buys = {"5 DEX": (15, 0), "5 levels of 3": (15, 3), "3 levels of 5": (15, 5), "2 levels of 8": (16, 8)}
    worths = {system: [worth(system, *buy) for buy in buys.values()] for system in SYSTEMS}
    ratios = [each / worths[DRAWN][0] for each in worths[DRAWN][1:]]

    def times(scale: Fraction) -> str:
        return listed([f"{float(scale * ratio):.1f}" for ratio in ratios]) + " times as much"

    yield Claim(
        "Points in combat skill levels buy about as much as points in DEX",
        f"Levels of 3, 5 and 8 points buy {times(Fraction(1))}",
        [Fraction(4, 5) <= ratio <= Fraction(5, 4) for ratio in ratios],
    )
    yield Heading("Levels against DEX")
    yield (
        f"Of two twins, one spends 15 or 16 points, with DEX at {DEX_COST} a point as in 5e. The edge is "
        "that one's chance to hit less the other's, with levels shared between OCV and DCV at their best, "
        f"averaged over DEX {USUAL_DEX[0]} to {USUAL_DEX[-1]}. We call 0.8 to 1.25 times about as much. "
        "Not counted: DEX also buys skills and the first blow, and cheaper levels cover fewer attacks. "
        f"Net of the SPD that it gives, DEX costs {NET_DEX_COST}, and levels buy "
        f"{times(Fraction(NET_DEX_COST, DEX_COST))}."
    )
    title = "The edge that 10 points buy"
    yield Chart("bars", title, list(buys), [Series(*each) for each in worths.items()], y_label="Edge")
    rows = [(buy, *map(Chance, each)) for buy, *each in zip(buys, *worths.values(), strict=True)]
    yield Table(title, ("Bought", *SYSTEMS), rows)


def _weakness() -> Section:
    def finds(system: str, levels: int, times: int) -> Fraction:
        tries = [Search("seeker", "target", levels, successes=n) for n in range(times)]
        return _chance(lambda ask: all(SYSTEMS[system].find_weakness(search, RULES, ask) for search in tries))

    once, twice, thrice = (finds(DRAWN, 0, times) for times in (1, 2, 3))
    figure = f"Once {percent(once)}, twice {percent(twice)}, three times {percent(thrice)}"
    yield Claim("Base Find Weakness cannot succeed three times", figure, [not thrice])
    yield Heading("Find Weakness")
    cases = list(product(SYSTEMS, (1, 2, 3)))
    yield Table(
        "The chance of at least so many successes",
        ("Levels", *(f"{times} on {name.lower()}" for name, times in cases)),
        [(n, *(Chance(finds(name, n, times)) for name, times in cases)) for n in range(5)],
    )


@cache
def _stays(system: str, ego: int, excess: int) -> Fraction:
    attempt = Breakout("target", ego, "mentalist", MENTALIST_EGO, excess)
    return _chance(lambda ask: not SYSTEMS[system].breakout(attempt, RULES, ask))


def _holds(system: str, short_effects: bool, points: int) -> Fraction:
    """The chance that Mind Control, once it hits, takes effect and outlasts the first breakout."""
    rolls = exact_odds(lambda ask: ask.roll(Total(dice(points // 5)), "Effect"))

    def holds(ego: int, level: int) -> Fraction:
        excesses = ((mental.excess(rolled, 0, ego, level), chance) for rolled, chance in rolls.items())
        taken = (
            chance * _stays(system, ego, over) for over, chance in excesses if over >= 0 or short_effects
        )
        return sum(taken, Fraction())

    return mean(holds(ego, level) for ego, level in product(TARGET_EGOS, EFFECT_LEVELS))


def _minds() -> Section:
    ways = {ROLLED: (ROLLED, False), DRAWN: (DRAWN, False), "Beads, short effects": (DRAWN, True)}
    holds = {name: {points: _holds(*way, points) for points in MENTAL_POINTS} for name, way in ways.items()}
    book, third = holds[ROLLED], Fraction(1, 3)
    yield Claim(
        "By the book a mental power is weak at 40 points, fair at 60 to 70 and overwhelming at 100",
        "It holds {}, {} to {}, and {} of the time".format(*(percent(book[p], 0) for p in (40, 60, 70, 100))),
        [book[40] < third, *(third <= book[p] <= 2 * third for p in (60, 70)), book[100] > 2 * third],
    )
    by_book, drawn, lenient = (each[100] - each[40] for each in holds.values())
    yield Claim(
        "Beads narrow the gap between 40 and 100 points",
        f"From {_points(by_book)} points to {_points(drawn)}, or to {_points(lenient)} with short effects",
        [drawn < by_book, lenient < by_book],
    )
    yield Heading("Mental powers")
    yield (
        f"A mentalist of EGO {MENTALIST_EGO} has hit with Mind Control, at 5 points a die. It holds if it "
        "takes effect and the first breakout fails. Each figure is the average over targets of EGO "
        f"{listed(map(str, TARGET_EGOS))} with no Mental Defense, "
        f"and effects of EGO + {listed(map(str, EFFECT_LEVELS))}. "
        "We call under a third weak, and over two thirds overwhelming."
    )
    yield from _plotted("The chance that Mind Control holds", "Active points", "Holds", holds)


SECTIONS = (_three_dice, _one_point, _rule_of_10, _immunity, _levels, _weakness, _minds)


def make(work: Work) -> Findings:
    found: list[Claim | Block] = []
    for done, section in enumerate(SECTIONS, 1):
        found += section()
        work.progress(done / len(SECTIONS))
    rows = [(item.text, item.figure, item.verdict) for item in found if isinstance(item, Claim)]
    blocks = [
        "The author of bead draws asked for review. Every figure here is exact, and comes from the rules "
        "that run the table. A change in a chance is given in percentage points.",
        Table("The claims", ("Claim", "Figure", "Verdict"), rows),
        *(item for item in found if not isinstance(item, Claim)),
    ]
    facts = {"claims": [dict(zip(("claim", "figure", "verdict"), row, strict=True)) for row in rows]}
    return Findings("Bead review", blocks, facts)
