"""Who may sit, and what each seat may do and hear."""

import pytest

from herotable.tables.commands import COMMANDS
from tests.group import BRAWLER, Caller, Group, Refused, brawl, owner


def test_a_player_claims_a_free_hero_and_no_other():
    group = Group()
    ann, bob = group.seat("Ann"), group.seat("Bob")
    group.gm.do("add-fighters", character=BRAWLER, party=True)
    group.gm.do("add-fighters", character="Thug")
    assert ann.do("claim", fighter="brawler")["fighters"][0]["yours"]
    for fighter in ("brawler", "thug", "nobody"):
        with pytest.raises(Refused, match="403 That character is not free"):
            bob.do("claim", fighter=fighter)


@pytest.mark.parametrize(
    ("verb", "fields"),
    [
        ("act", {"actor": "brawler", "move": "pass"}),
        ("act", {"actor": "GM", "move": "draw"}),
        ("set-sheet", {"fighter": "brawler", "character": "Thug"}),
        ("cast", {"fighter": "brawler", "computer": "computer"}),
        ("set-values", {"fighter": "ogre", "values": {"points": 1}}),
        ("add-fighters", {"character": "Thug"}),
        ("unseat", {"seat": "player1"}),
        ("undo", {}),
    ],
)
def test_nobody_acts_for_another(verb, fields):
    group = brawl()
    before = group.gm.view
    for seat in (group.bob, group.tv):
        with pytest.raises(Refused, match="403"):
            seat.do(verb, **fields)
    assert group.gm.view == before


def test_a_spectator_has_no_command():
    assert not [verb for verb, kind in COMMANDS.items() if "spectator" in kind.roles]


@pytest.mark.parametrize(
    "path", ["tokens", "export", "encounters", "fighters/ogre/sheet", "fighters/ogre/values"]
)
def test_what_is_the_gms_to_read(path):
    group = brawl()
    assert group.gm.get(path) is not None
    with pytest.raises(Refused, match="403"):
        group.ann.get(path)


def test_a_reissued_or_revoked_token_stops_at_once():
    group = brawl()
    old = Caller(group.ann.token)
    with pytest.raises(Refused, match="403"):
        group.bob.post(f"tokens/{group.ann.seat}/reissue")
    group.ann.token = group.gm.post(f"tokens/{group.ann.seat}/reissue")["token"]
    with pytest.raises(Refused, match="404"):
        old.get("view")
    assert group.ann.fighter("brawler")["yours"]
    group.gm.do("unseat", seat=group.ann.seat)
    with pytest.raises(Refused, match="404"):
        group.ann.get("view")
    assert group.bob.fighter("brawler")["claimable"]


def test_an_invitation_is_no_seat_and_a_seat_is_no_owner():
    group = Group()
    with pytest.raises(Refused, match="404"):
        Caller(group.gm.get("tokens")["invitation"]).get("view")
    with pytest.raises(Refused, match="404"):
        group.gm.post("join", {"name": "Ann"})
    for method, path in [("get", "tables"), ("post", "tables"), ("delete", f"tables/{group.id}")]:
        with pytest.raises(Refused, match="403 Only the owner"):
            group.gm.call(method, path)
    assert owner().get("tables")[0]["id"] == group.id
    owner().call("delete", f"tables/{group.id}")
    with pytest.raises(Refused, match="404"):
        group.gm.get("view")


def test_names_are_distinct_and_seats_are_limited():
    group = Group()
    group.seat("Ann")
    for name, why in [("ann ", "already called"), ("GM", "already called"), (" ", "400"), ("x" * 81, "400")]:
        with pytest.raises(Refused, match=why):
            group.seat(name)
    for n in range(23):
        group.seat(f"Player {n}")
    with pytest.raises(Refused, match="at most 24 players"):
        group.seat("One more")


def test_chat_whispers_and_free_rolls():
    group = brawl()
    carol = group.seat("Carol")
    group.ann.do("say", text="Hello {0}")
    group.ann.do("say", text="Psst", to=group.bob.seat)
    group.will_roll(2, 5, 6)
    group.ann.do("roll", dice="2D6 + 3")
    group.gm.do("roll", dice="d6", to="gm")
    assert carol.said[-2:] == ["Ann: Hello {0}", "Ann rolls 2d6+3: 10."]
    assert group.bob.said[-2] == "Ann (to Bob): Psst"
    assert group.gm.said[-1] == "The GM (in secret) rolls 1d6: 6."
    with pytest.raises(Refused, match="at most 500 dice"):
        group.ann.do("roll", dice="999999999d6")
    with pytest.raises(Refused, match="at most 1000 characters"):
        group.ann.do("say", text="a" * 1001)


def test_the_gm_hides_a_fighter_its_numbers_and_its_rolls():
    group = brawl(hidden=True)
    assert group.ann.do("act", actor="brawler", move="pass")["waiting_for"] == ["The GM"]
    group.will_roll(*[1, 2, 6] * 3)
    group.gm.attack("ogre", "brawler")
    assert "Someone unseen" in group.ann.said[-1]
    assert "ogre" not in str(group.ann.view).lower()

    group.gm.do("cast", fighter="ogre", hidden=False)
    assert (group.ann.said[-1], group.ann.fighter("ogre")["bars"]) == ("Ogre appears!", [])
    assert "Someone unseen" in group.ann.said[-2]

    group.ann.do("act", actor="brawler", move="pass")
    assert group.gm.attack("ogre", "brawler")["log"][0]["working"]
    assert group.ann.view["log"][0]["working"] == []

    group.gm.do("cast", fighter="ogre", secret_numbers=False, secret_rolls=False)
    group.ann.do("act", actor="brawler", move="pass")
    group.gm.attack("ogre", "brawler")
    assert (group.ann.points("ogre"), group.ann.view["log"][0]["working"][0]["faces"]) == (30, [1, 2, 6])


def test_odds_are_for_those_who_know_the_numbers():
    group = brawl()
    attack = {"actor": "brawler", "move": "attack", "using": "Fists", "targets": ["ogre"]}
    assert group.gm.post("odds", attack)["odds"].startswith("hits 61%")
    with pytest.raises(Refused, match="403 The odds would give away a secret"):
        group.ann.post("odds", attack)

    assert 0 < group.gm.get("fighters/brawler/hint")["win"] < 1


def test_mind_control_hands_over_a_fighters_moves_only_while_it_is_in_sight():
    group = Group("hero")
    ann, mind = group.seat("Ann"), {"name": "Mind", "dice": "10d6", "effect": "mind control"}
    ann.do("bring", character={"name": "Seer", "characteristics": {"DEX": 30}, "attacks": [mind]})
    group.gm.do("add-fighters", character={"name": "Thug"})
    group.gm.do("act", actor="GM", move="begin")
    group.will_roll(2, 2, 2, *[6] * 10, 6, 6, 6, 6, 6, 6)
    ann.do("act", actor="seer", move="attack", using="Mind", targets=["thug"], inputs={"obeys": True})
    assert "Thug" in [menu["name"] for menu in ann.view["menus"]]
    group.gm.do("cast", fighter="thug", hidden=True)
    assert "Thug" not in [menu["name"] for menu in ann.view["menus"]]
    with pytest.raises(Refused, match="403"):
        ann.do("act", actor="thug", move="pass")
