"""Earning and keeping points, plot devices, and campaigns."""

import pytest

from herotable.engine.errors import Refusal
from herotable.engine.working import GM
from herotable.formats.sheet_files import parse_sheet, sheet_toml
from herotable.rulebooks.battleaxe.character.ledger import MAX_ENTRIES
from herotable.rulebooks.battleaxe.rulebook import RULEBOOK
from tests.rulebooks.battleaxe.table import (
    KUMA,
    MAGE,
    asked_of,
    begun,
    gathered,
    health,
    names_offered,
    points,
)


def sheet(bout):
    return RULEBOOK.sheet(bout.fight, "kuma")


def held(bout):
    return sheet(bout).hero_points, sheet(bout).training_points


@pytest.mark.parametrize(
    ("choices", "left", "ending"),
    [
        (["3", "yes"], 1, "kuma pays, and so it is."),
        (["3", "no"], 4, "kuma lets the idea go."),
        (["5"], 4, "kuma has only 4. kuma lets the idea go."),
        (["no"], 4, "at any price."),
    ],
)
def test_the_gm_prices_a_plot_device_and_the_player_accepts_or_not(choices, left, ending):
    bout = begun(points=4).do("kuma", "plot", idea="The bridge gives way", choices=choices)
    assert asked_of(bout) == [("plot_price", GM), ("plot_accept", "kuma")][: len(choices)]
    assert bout.said.endswith(ending)
    assert points(bout) == left


def test_an_act_earns_a_point_once_for_each_character():
    bout = begun().do(GM, "reward_act", "kuma", act="Chandelier leap")
    with pytest.raises(Refusal, match="already earned"):
        bout.do(GM, "reward_act", "kuma", act=" chandelier  LEAP!")
    bout.do(GM, "reward_act", "troll", act="Chandelier leap").do(GM, "reward_act", "kuma", act="Wall run")
    assert (points(bout), points(bout, "troll"), sheet(bout).acts) == (2, 1, ("Chandelier leap", "Wall run"))


def test_players_convert_five_for_one_and_only_in_safety():
    bout = gathered(points=11)
    with pytest.raises(Refusal, match="party is safe"):
        bout.do("kuma", "train")
    with pytest.raises(Refusal, match="takes 15 Hero Points"):
        bout.do(GM, "safety").do("kuma", "train", training_points=3)
    assert held(bout.do("kuma", "train", training_points=2)) == (1, 2)


def test_the_gm_converts_between_fights_but_not_in_one():
    bout = gathered(points=10).do(GM, "safety").do(GM, "convert", "kuma").do(GM, "begin")
    assert held(bout) == (5, 1)
    assert "train" not in names_offered(bout, "kuma")
    with pytest.raises(Refusal, match="in a fight"):
        bout.do(GM, "convert", "kuma")
    assert "train" not in names_offered(bout.set("troll", withdrawn=True), "kuma")


@pytest.mark.parametrize(("award", "kept"), [(2, (12, 0)), (4, (9, 1)), (7, (12, 1)), (8, (8, 2))])
def test_twelve_points_carry_over_and_the_rest_convert(award, kept):
    bout = gathered(points=10).do(GM, "award", "kuma", points=award)
    assert points(bout) == 10 + award
    assert held(bout.do(GM, "end_adventure")) == kept
    assert "train" in names_offered(bout, "kuma")


def test_an_award_after_the_adventure_ends_counts_toward_the_limit_until_the_next_begins():
    bout = gathered(points=10).do(GM, "end_adventure").do(GM, "award", "kuma", points=4)
    assert held(bout) == (9, 1)
    bout.do(GM, "safety").do(GM, "safety").do(GM, "award", "kuma", points=5)
    assert held(bout) == (14, 1)


def test_the_ledger_is_on_the_sheet_and_survives_saving():
    bout = begun(points=3).do("kuma", "initiative").do(GM, "reward_act", "kuma", act="Wall run")
    bout.set("troll", wounds=0).do(GM, "award", "kuma", points=11, reason="Slew the troll")
    bout.do(GM, "end_adventure").set("kuma", hero_points=10)
    _, saved = parse_sheet(sheet_toml(RULEBOOK, sheet(bout)).encode())
    assert [(entry.reason, entry.hero_points, entry.training_points) for entry in saved.ledger] == [
        ("Opening balance", 3, 0),
        ("Gained the initiative", -1, 0),
        ("Earned: Wall run", 1, 0),
        ("Slew the troll", 11, 0),
        ("Over the limit of 12", -5, 1),
        ("Set by the GM", 1, 0),
    ]
    assert (saved.hero_points, saved.training_points, saved.acts) == (10, 1, ("Wall run",))


def test_a_full_ledger_keeps_its_latest_lines():
    bout = gathered(hero=KUMA.but(ledger=[{"reason": "Old"}] * MAX_ENTRIES)).do(GM, "award", "kuma")
    assert (len(sheet(bout).ledger), sheet(bout).ledger[-1].reason) == (MAX_ENTRIES, "Awarded")


def test_editing_a_sheet_keeps_what_was_spent_and_lost():
    bout = begun(points=3).do("kuma", "initiative").do(GM, "harm", "kuma", damage=12)
    bout.fight = RULEBOOK.with_sheet(bout.fight, "kuma", sheet(bout).but(wounds=8))
    assert (points(bout), len(sheet(bout).ledger), health(bout)) == (2, 2, (0, 6))


def test_a_change_on_the_sheet_is_entered_and_the_ledger_sums_to_the_points_held():
    bout = begun(points=3).do("kuma", "initiative")
    bout.fight = RULEBOOK.with_sheet(bout.fight, "kuma", sheet(bout).but(hero_points=7))
    (ledger,) = (
        s.rows for s in RULEBOOK.appraise(sheet(bout), bout.fight.rules).sections if s.title == "Ledger"
    )
    assert ledger == (
        ("Opening balance", "+3", 3, ""),
        ("Gained the initiative", "-1", 2, ""),
        ("Changed on the sheet", "+5", 7, ""),
    )


def test_the_next_fight_keeps_wounds_and_the_ledger_until_a_rest():
    bout = begun(points=14, hero=KUMA.but(power=MAGE.power)).do("kuma", "initiative")
    bout.do(GM, "harm", "kuma", damage=12).set("kuma", power=1)
    before = sheet(bout)
    bout.fight = RULEBOOK.carry_over(bout.fight, ["kuma"])
    assert (sheet(bout), points(bout)) == (before, 13)
    assert (health(bout), bout.card("kuma").conditions) == ((0, 4), ())
    assert (health(bout.do(GM, "rest")), bout.bar("kuma", "Power")) == ((10, 4), 6)
    assert health(bout.do(GM, "rest", wounds=True)) == (10, 6)


def test_a_hero_who_has_spent_every_point_still_shows_them_in_the_next_fight():
    bout = begun(points=1).do("kuma", "initiative")
    bout.fight = RULEBOOK.carry_over(bout.fight, ["kuma"])
    assert ("Hero Points", 0) in bout.card("kuma").stats
