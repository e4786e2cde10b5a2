"""Two games that differ only in a secret give the players the same bytes, until play plainly shows it."""

import re
from random import Random

import pytest

from herotable.engine.map.hexes import Hex
from herotable.rulebooks.hero.rulebook import RULEBOOK as HERO
from herotable.tables.commands.calls import AskRoll, RollTheRest
from herotable.tables.commands.fighters import AddFighters, Bring, Cast, SetRules, SetSheet
from herotable.tables.commands.handouts import PrepareHandout, ShowHandout
from herotable.tables.commands.map import PlaceFighter, SetMap
from herotable.tables.commands.seats import UseDice
from tests.conformance import games
from tests.conformance.test_table import another_villain, in_plain_sight, some_rules
from tests.conformance.twins import ANN, Twins
from tests.group import Group

SEEDS = [pytest.param(seed, marks=() if seed in (0, 9) else pytest.mark.thorough) for seed in range(24)]
STEPS = 40
BOMB = {"name": "Bomb", "dice": "14d6", "ranged": True, "area": "4 m radius"}
FADE = {"kind": "invisibility", "name": "Fade", "switch": "always"}
FINDS = re.compile(r"hits?\.|finds|locates|in the path|dives")
BUMPS = ("Something is in the way.", "falls short")


def table_for(book, seed, *foes):
    """Ann's hero and a thug, with more `foes`: (name, hidden, place, fields). Odd seeds are on a map.

    Everyone rolls their own dice, so that each roll is a step, and secret ones shift no others.
    """
    rng, group = Random(seed), Group(book.key)
    rules = rng.choice(some_rules(book, 8))[1] if seed > 1 else book.rules_type()
    table, sheets = group.table, games.legal_sheets(book, rules)
    table.join("Ann")
    table.do("gm", SetRules(rules=rules.model_dump()))
    hero = rng.choice(sheets).model_dump() | {"name": "Hero"}
    if book.key == "hero":
        hero |= {"attacks": [BOMB, *hero["attacks"]], "senses": ["sight"]}
    table.do(ANN, Bring(character=hero), UseDice(own=True))
    table.do("gm", UseDice(own=True), AddFighters(character=rng.choice(sheets).but(name="Thug").model_dump()))
    places = [Hex(3, 8), Hex(7, 9)]
    for name, hidden, place, fields in foes:
        sheet = rng.choice(sheets).model_dump() | {"name": name} | fields
        table.do("gm", AddFighters(character=sheet, hidden=hidden))
        places.append(place)
    if book.map_rules and seed % 2:
        fighters = book.fighters(table.now.state.fight)
        put = (PlaceFighter(fighter=f, place=str(at)) for f, at in zip(fighters, places, strict=True))
        table.do("gm", SetMap(), *put)
    return group


def rename(group, number, name):
    book, fight = group.table.book, group.table.now.state.fight
    fighter = book.fighters(fight)[number]
    sheet = book.sheet(fight, fighter).but(name=name)
    group.table.do("gm", SetSheet(fighter=fighter, character=sheet.model_dump()))
    return fighter


def assert_alike(twins, plainly_shown=lambda twins: False):
    """The players get the same from both, until something is `plainly_shown`. It gives the steps compared."""
    steps = 0
    for one, other in twins.play(STEPS):
        if one != other and plainly_shown(twins):
            break
        assert one == other
        steps += 1
    return steps


def has_bumped(said):
    return any(bump in told.text for told in said for bump in BUMPS)


@pytest.mark.parametrize("seed", SEEDS)
def test_former_names_leave_no_trace(book, seed):
    def game(seen_as, hidden_as):
        group = table_for(book, seed, (seen_as, False, Hex(6, 7), {}), (hidden_as, True, Hex(5, 9), {}))
        rename(group, 2, "The Mask")
        group.table.do("gm", Cast(fighter=rename(group, 3, "The Hood"), hidden=False))
        return group

    assert assert_alike(Twins([game("Mayor Quill", "Thug"), game("Aaron", "Zed")], seed))


@pytest.mark.parametrize("seed", SEEDS)
def test_a_hidden_fighter_shows_only_by_its_turns_or_by_being_walked_into(book, seed):
    def plainly_shown(twins):
        its_turns = {
            any(state.cast[f].hidden for f in book.to_act(state.fight) if f in state.cast)
            and book.board(state.fight).clock
            for state in (table.now.state for table in twins.tables)
        }
        return len(its_turns) > 1 or has_bumped(twins.finish_the_action())

    lurkers = ("Thug", True, Hex(5, 8), {}), ("Lurker", True, Hex(20, 2), {})
    assert assert_alike(Twins([table_for(book, seed, one) for one in lurkers], seed, idle=2), plainly_shown)


@pytest.mark.parametrize("seed", SEEDS)
def test_where_the_invisible_stands_shows_only_when_something_finds_him(seed):
    def plainly_shown(twins):
        said = twins.finish_the_action()
        found = any("ghost" in told.who and not told.reveals and FINDS.search(told.text) for told in said)
        fields = (table.now.state.fight.battlefield for table in twins.tables)
        his_ally_went_round = len({field.position("thug") for field in fields}) > 1
        return found or has_bumped(said) or (his_ally_went_round and said[0].who[0] == "thug")

    places = Random(seed).sample([Hex(4, 8), Hex(6, 8), Hex(2, 9), Hex(20, 2)], 2)
    groups = [table_for(HERO, 2 * seed + 1, ("Ghost", False, at, {"powers": [FADE]})) for at in places]
    assert assert_alike(Twins(groups, seed, idle=2), plainly_shown)


@pytest.mark.parametrize("seed", SEEDS)
def test_secret_numbers_show_only_in_what_everyone_sees_happen(book, seed):
    groups = [table_for(book, seed) for _ in range(2)]
    fight = groups[0].table.now.state.fight
    sheet = book.sheet(fight, "thug")
    other = another_villain(book, book.rules(fight), Random(seed))(sheet)
    for group, its in zip(groups, (sheet, other), strict=True):
        group.table.do("gm", SetSheet(fighter="thug", character=its.model_dump()))

    def noticed(group):
        now = group.table.now
        working = [item for entry in now.recent[0].entries for item in entry.working]
        working += now.paused.working if now.paused else ()
        blows = [item.notation for item in working if item.kind == "rolled" and item.label == "Damage"]
        return in_plain_sight(group), book.battlefield(now.state.fight), blows

    def plainly_shown(twins):
        return noticed(groups[0]) != noticed(groups[1])

    assert_alike(Twins(groups, seed), plainly_shown)


@pytest.mark.parametrize("seed", SEEDS[1:10])
def test_secret_rolls_and_unshown_handouts_leave_no_trace_even_in_the_recap(book, seed):
    if not book.checks:
        pytest.skip("It has no checks.")
    groups = [table_for(book, seed, (name, True, Hex(5, 8), {})) for name in ("Thug", "Lurker")]
    twins, rng = Twins(groups, seed, idle=2), Random(seed)

    def ask(table, dice, pick, **fields):
        table.rng, names = Random(dice), sorted(c.name for c in table.seen_by("gm").scenes.checks("hero"))
        everyone = book.fighters(table.now.state.fight)
        if names:
            table.do("gm", AskRoll(check=names[pick % len(names)], targets=everyone, **fields))
        return names

    for step, (one, other) in enumerate(twins.play(STEPS // 2)):
        if (
            len(
                {book.fighters(t.now.state.fight)[-1] in book.to_act(t.now.state.fight) for t in twins.tables}
            )
            > 1
        ):
            break  # The hidden fighter's turn has come in only one of them.
        assert one == other
        open_dice = rng.random()
        for n, table in enumerate(twins.tables):
            ask(table, rng.random(), n + step, secret=True)
            table.do("gm", *(PrepareHandout(name=f"{step} {n} {k}", text="Shh") for k in range(1 + n)))
            if step % 5 == 1:
                if ask(table, open_dice, step):
                    table.do("gm", RollTheRest(roll=table.now.state.calls[-1].id))
                table.do("gm", PrepareHandout(name=f"Clue {step}"), ShowHandout(handout=f"Clue {step}"))
    assert step > 1
    assert twins.tables[0].recap() == twins.tables[1].recap() != ""


def test_the_games_do_differ_once_the_secret_is_out():
    groups = [table_for(HERO, 1, ("Ghost", False, at, {})) for at in (Hex(4, 8), Hex(20, 2))]
    with pytest.raises(AssertionError):
        assert_alike(Twins(groups, 1, idle=2))
