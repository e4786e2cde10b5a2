"""What holds of every pile."""

from fractions import Fraction

from hypothesis import given
from hypothesis import strategies as st

from herotable.engine.dice.rolls import Pile
from herotable.engine.drivers.exact import exact_odds
from herotable.rulebooks.hero.fight.contests import CombatValue, Modifier
from herotable.rulebooks.hero.resolution.beads.draws import Bag, best_split
from herotable.rulebooks.hero.resolution.beads.piles import BLACK, WHITE, Contest, breakout_steps, rule_of_10

few = st.integers(0, 8)
sides = st.builds(
    CombatValue,
    who=st.just("anyone"),
    base=st.integers(0, 15),
    modifiers=st.lists(st.builds(Modifier, st.just("Modifier"), st.integers(-9, 5)), max_size=3).map(tuple),
    dodge=st.sampled_from([0, 0, 3, 4, 5]),
    cheap_levels=few,
    broad_levels=st.integers(0, 14),
    spreading=st.integers(0, 2),
    half=st.booleans(),
)
splits = st.tuples(few, few)
piles = st.builds(Pile, st.integers(1, 200), st.integers(1, 200))


def pile_of(black, white, reduce=(0, 0)):
    return Contest(black, white).steps(reduce)[-1].pile


@given(sides, sides, splits)
def test_nothing_before_the_rule_of_10_empties_a_colour_in_combat(black, white, reduce):
    assert all(min(step.pile) >= 1 for step in Contest(black, white).steps(reduce))


@given(sides, sides, splits)
def test_free_levels_never_take_a_side_below_half_its_number(black, white, reduce):
    black, white = black._replace(half=False), white._replace(half=False)
    unreduced, reduced = pile_of(black, white), pile_of(black, white, reduce)
    contest = Contest(black, white)
    for colour, side in enumerate(contest.sides):
        if not contest.free_levels(colour):
            assert reduced[colour] >= min(unreduced[colour], max(1, side.base // 2))
    # Whichever way it is spent, a level widens the gap between the colours by 2.
    assert reduced.black - reduced.white == unreduced.black - unreduced.white


@given(sides, sides, splits)
def test_swapping_the_sides_swaps_the_colours(black, white, reduce):
    assert pile_of(white, black, reduce[::-1]) == pile_of(black, white, reduce)[::-1]


@given(sides, sides, splits, few, few)
def test_the_same_levels_on_both_sides_change_nothing(black, white, reduce, cheap, broad):
    def trained(side):
        return side._replace(cheap_levels=side.cheap_levels + cheap, broad_levels=side.broad_levels + broad)

    assert pile_of(trained(black), trained(white), reduce) == pile_of(black, white, reduce)


@given(sides, sides, splits)
def test_spreading_is_a_broad_level(black, white, reduce):
    merged = black._replace(broad_levels=black.broad_levels + black.spreading, spreading=0)
    assert pile_of(merged, white, reduce) == pile_of(black, white, reduce)


@given(piles)
def test_the_rule_of_10_leaves_a_small_pile_with_the_same_leader(pile):
    small = rule_of_10(pile)
    assert 1 <= max(small) < 10
    assert rule_of_10(small) == small
    assert (small.black - small.white) * (pile.black - pile.white) >= 0
    assert rule_of_10(pile, (1, 1)) == (max(1, small.black), max(1, small.white))


@given(sides, sides, st.sampled_from([BLACK, WHITE]), st.integers(1, 4))
def test_no_split_beats_the_suggested_one(black, white, colour, shots):
    contest, bag = Contest(black, white), Bag(shots)

    def mean_hits(reduce):
        chances = exact_odds(lambda ask: bag.draw(contest.steps((reduce, reduce)), "Attack", ask))
        return sum((hits * chance for hits, chance in chances.items()), Fraction())

    means = [mean_hits(reduce) for reduce in range(contest.free_levels(colour) + 1)]
    assert means[best_split(contest, colour, bag)] == (max if colour == BLACK else min)(means)


@given(few, few, st.integers(-40, 40), few)
def test_a_breakout_always_has_a_white_before_the_rule_of_10(target, mentalist, excess, time_steps):
    assert min(breakout_steps(target, mentalist, excess, time_steps)[-1].pile) >= 1


@given(piles)
def test_the_rule_of_10_never_makes_one_more_black_a_loss(pile):
    fewer, more = rule_of_10(pile), rule_of_10(pile._replace(black=pile.black + 1))
    assert Fraction(more.black, sum(more)) >= Fraction(fewer.black, sum(fewer))
