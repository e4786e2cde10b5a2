"""Side doors to a secret: ids, old names, Undo, secret rolls, waits and control."""

import pytest

from herotable.tables import library
from tests.group import Group, Refused, owners_browser

QUILL, MASK = {"name": "Mayor Quill"}, {"name": "The Mask"}


def everything(seat):
    return str(
        [seat.view, seat.said, seat.page().text, seat.page("log").text, seat.page("log.md").text]
    ).lower()


def in_sight(seat):
    return [fighter["name"] for fighter in seat.view["fighters"]]


@pytest.mark.parametrize("rulebook", ["hero8", "hero"])
def test_a_renamed_fighter_keeps_no_trace_of_its_old_name(rulebook):
    group = Group(rulebook)
    group.gm.do("add-fighters", character=QUILL)
    group.gm.do("cast", fighter="mayorquill", secret_numbers=False)
    assert "quill" in everything(group.tv)
    group.gm.do("set-sheet", fighter="mayorquill", character=MASK)
    ann = group.seat("Ann")
    for seat in (ann, group.tv):
        assert "quill" not in everything(seat)
        assert seat.said[0].startswith("The Mask joins")
    with pytest.raises(Refused, match="403"):
        ann.get("fighters/mayorquill/sheet")
    group.gm.do("remove-fighter", fighter="mayorquill")
    assert "quill" not in everything(ann)
    assert group.gm.said[0].startswith("Mayor Quill joins")


def test_someone_renamed_out_of_sight_comes_back_as_a_stranger():
    group = Group()
    group.gm.do("add-fighters", character=MASK)
    masked = group.tv.id("themask")
    group.gm.do("cast", fighter="themask", hidden=True)
    group.gm.do("set-sheet", fighter="themask", character=QUILL)
    group.gm.do("cast", fighter="themask", hidden=False)
    assert group.tv.id("mayorquill") != masked
    assert group.tv.said == ["The Mask joins, on the side of Villains.", "Mayor Quill appears!"]


def unmasked(on_a_map):
    group = Group("hero")
    if on_a_map:
        group.gm.do("set-map")
    group.gm.do("add-fighters", character=QUILL, hidden=True)
    group.gm.do("set-sheet", fighter="mayorquill", character=MASK)
    group.gm.do("cast", fighter="mayorquill", hidden=False)
    return group


@pytest.mark.parametrize("on_a_map", [False, True])
def test_undo_asks_before_it_shows_a_true_name(on_a_map):
    group = unmasked(on_a_map)
    asked = group.gm.submit(do="undo")
    assert (asked.status_code, in_sight(group.tv)) == (409, ["The Mask"])
    assert "the name Mayor Quill" in asked.text
    group.gm.submit(do="undo", consent="hide")
    assert (in_sight(group.gm), in_sight(group.tv)) == (["Mayor Quill"], [])
    assert "quill" not in everything(group.tv)
    group = unmasked(on_a_map)
    group.gm.submit(do="undo", consent="uncover")
    assert in_sight(group.tv) == ["Mayor Quill"]


@pytest.mark.parametrize(
    ("secret", "edit", "what"),
    [
        ("hidden", {"verb": "place-fighter", "place": "3,4"}, "place"),
        ("hidden", {"verb": "set-values", "values": {"prone": True}}, "condition"),
        ("secret_numbers", {"verb": "set-values", "add": {"stun": -3}}, "numbers"),
    ],
)
def test_undo_and_redo_ask_before_they_show_what_was_secret_then(secret, edit, what):
    group = Group("hero")
    group.gm.do("set-map")
    group.gm.do("add-fighters", character=MASK, hidden=secret == "hidden")
    group.gm.do(fighter="themask", **edit)
    group.gm.do("cast", fighter="themask", **{secret: False})
    assert f"the {what} of The Mask" in group.gm.submit(do="undo").text
    group.gm.submit(do="undo", consent="hide")
    group.gm.do("cast", fighter="themask", hidden=False)
    assert f"the {what} of The Mask" in group.gm.submit(do="redo").text


def test_on_a_map_undo_passes_over_a_reveal_and_asks_nothing_of_an_open_step():
    group = Group("hero")
    group.gm.do("set-map")
    group.gm.do("add-fighters", character=MASK, hidden=True)
    group.gm.do("draw-wall", x1=1, y1=1, x2=1, y2=5)
    group.gm.do("cast", fighter="themask", hidden=False)
    assert group.gm.submit(do="undo").status_code == 204
    assert group.tv.said[-1] == "The GM undoes a step: The GM draws a wall."
    assert (in_sight(group.tv), group.tv.get("map/ground")["walls"]) == (["The Mask"], [])


@pytest.mark.parametrize(
    ("rulebook", "move", "verdicts"),
    [
        ("hero", "skill", ("It fails.", "It succeeds.")),
        ("hero8", "feat", ("pulls off", "fails at")),
        ("openhero", "save", ("makes the", "fails the")),
        ("battleaxe", "save", ("saves.", "fails to save.")),
    ],
)
def test_a_heros_secret_roll_is_the_gms_alone(rulebook, move, verdicts):
    def rolled(*faces):
        group = Group(rulebook)
        ann = group.seat("Ann")
        ann.do("bring", character={"name": "Zap"})
        ann.do("use-dice", own=True)
        group.gm.do("cast", fighter="zap", secret_rolls=True)
        group.will_roll(*faces)
        ann.do("act", actor="zap", move=move)
        while group.gm.view["question"]:
            assert not ann.view["question"]
            group.gm.do("answer", choice="no")
        return group.gm.said[-1], [seat.view | {"step": ""} for seat in (ann, group.tv)]

    (high, seen), (low, same) = rolled(6, 6, 6), rolled(1, 2, 4)
    assert verdicts[0] in high
    assert verdicts[1] in low
    assert seen == same


def test_a_token_goes_where_it_is_put_and_someone_hidden_there_gives_way():
    group = Group("battleaxe")
    ann = group.seat("Ann")
    ann.do("bring", character={"name": "Zap"})
    group.gm.do("add-fighters", character=MASK, hidden=True)
    group.gm.do("set-map")
    group.gm.do("place-fighter", fighter="themask", place="5,5")
    ann.do("act", actor="zap", move="move", inputs={"place": "5,5"})
    zap, mask = group.gm.get("map")["tokens"]
    assert zap["place"] == "5,5" != mask["place"]


def test_nothing_waits_on_a_hidden_fighter_in_a_players_area():
    def bombed(place):
        group = Group("hero")
        ann, bomb = group.seat("Ann"), {"name": "Bomb", "dice": "9d6", "ranged": True, "area": "2 m radius"}
        ann.do(
            "bring", character={"name": "Zap", "characteristics": {"DEX": 30, "SPD": 12}, "attacks": [bomb]}
        )
        group.gm.do("add-fighters", character={"name": "Thug"})
        group.gm.do("add-fighters", character=MASK | {"characteristics": {"DEX": 5}}, hidden=True)
        group.gm.do("set-map")
        for fighter, at in {"zap": "1,4", "thug": "20,4", "themask": place}.items():
            group.gm.do("place-fighter", fighter=fighter, place=at)
        group.gm.do("act", actor="GM", move="begin")
        for seat in (ann, group.gm):
            seat.do("use-dice", own=True)
        group.will_roll(*[6] * 40)
        seen = [ann.do("act", actor="zap", move="attack", using="Bomb", inputs={"place": "8,4"})]
        return group.gm, [*seen, ann.do("answer", faces="1 2 2"), ann.get("map")]

    (gm, inside), (_, outside) = bombed("8,4"), bombed("3,12")
    assert inside == outside
    assert gm.points("themask") < 0


def test_odds_say_nothing_of_where_an_invisible_foe_is():
    def odds(place):
        group, fade = Group("hero"), {"kind": "invisibility", "name": "Fade", "switch": "always"}
        ann = group.seat("Ann")
        ann.do(
            "bring", character={"name": "Zap", "attacks": [{"name": "Gun", "dice": "10d6", "ranged": True}]}
        )
        group.gm.do("set-map")
        group.gm.do("set-rules", rules={"knockback": True})
        group.gm.do("add-fighters", character={"name": "Thug", "characteristics": {"STUN": 45}})
        group.gm.do("add-fighters", character=MASK | {"powers": [fade], "characteristics": {"DCV": 0}})
        for fighter, at in {"zap": "1,4", "thug": "3,4", "themask": place}.items():
            group.gm.do("place-fighter", fighter=fighter, place=at)
            group.gm.do("cast", fighter=fighter, secret_numbers=False)
        shot = {"actor": "zap", "move": "attack", "using": "Gun"}
        with pytest.raises(Refused, match="403"):
            ann.post("odds", shot | {"targets": ["themask"]})
        return [seat.post("odds", shot | {"targets": ["thug"]}) for seat in (ann, group.gm)]

    (behind, gms), (afar, gms_other) = odds("4,4"), odds("20,9")
    assert behind == afar
    assert gms != gms_other


def controlled(strength):
    group = Group("hero")
    ann, mind = group.seat("Ann"), {"name": "Mind", "dice": "10d6", "effect": "mind control"}
    ann.do("bring", character={"name": "Seer", "characteristics": {"DEX": 30, "SPD": 2}, "attacks": [mind]})
    gun = {"name": "Gun", "dice": f"{strength // 4}d6", "ranged": True}
    numbers = dict.fromkeys(("STR", "INT", "END", "RUNNING"), strength) | {"OCV": strength // 5}
    group.gm.do("add-fighters", character={"name": "Thug", "characteristics": numbers, "attacks": [gun]})
    group.gm.do("act", actor="GM", move="begin")
    group.will_roll(2, 2, 2, *[6] * 10, 6, 6, 6, 6, 6, 6, 6, 6, 6)
    ann.do("act", actor="seer", move="attack", using="Mind", targets=["thug"], inputs={"obeys": True})
    ann.do("use-dice", own=True)
    return ann


def test_controlling_a_secret_villain_shows_none_of_its_numbers():
    weak, strong = controlled(20), controlled(40)
    assert weak.view == strong.view
    assert {"Gun", "Haymaker"} <= {option["label"] for option in weak.get("fighters/thug/menu")["offered"]}
    with pytest.raises(Refused, match="takes no “dice”"):
        weak.do("act", actor="thug", move="attack", using="Gun", targets=["seer"], inputs={"dice": 99})
    after = weak.do("act", actor="thug", move="attack", using="Gun", targets=["seer"])
    assert after["question"] is None
    assert any(line["text"].startswith("Thug attacks Seer with Gun") for line in after["log"])


def test_add_asks_whether_a_character_is_a_hero_and_never_guesses():
    group = Group()
    group.gm.client = owners_browser()

    def add(character, **fields):
        return group.gm.submit(do="add-fighters", party="", character=character, **fields).status_code

    def kept(name):
        book = group.table.book
        return f"library:{library.keep(book, book.sheet_type.parse({'name': name}))}"

    hush, ambush = kept("Hush"), {"hidden": "true", "side": "Villains"}
    assert [add(hush, **ambush), add("ready:Thimble", **ambush), add(hush)] == [409, 409, 409]
    add(hush, consent="as-opponent", **ambush)
    add(kept("Zip"), consent="as-hero")
    add("ready:Thimble")
    assert [(f["side"], f["claimable"], len(f["secrets"])) for f in group.gm.view["fighters"]] == [
        ("Villains", False, 3),
        ("Heroes", True, 0),
        ("Heroes", True, 0),
    ]
