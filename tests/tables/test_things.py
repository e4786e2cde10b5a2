"""Things on a table's map, and on a prepared encounter's."""

import pytest

from tests.group import Group, Refused


def things(seat):
    return {thing["name"]: thing["box"] for thing in seat.get("map/ground")["things"]}


def test_things_prepared_in_private_are_there_when_the_encounter_starts():
    group = Group("hero")
    group.gm.do("set-map", map="bank")
    before = things(group.tv)
    group.gm.do("prepare-encounter", name="Heist")
    group.gm.do("set-map", map="bank", encounter="Heist")
    group.gm.do("add-thing", kind="car", place="4,5", encounter="Heist")
    group.gm.do("remove-thing", thing="desk 2", encounter="Heist")
    assert things(group.tv) == before
    group.gm.do("next-encounter", encounter="Heist")
    assert things(group.tv).keys() ^ before.keys() == {"Car", "Desk 2"}


def test_things_keep_their_places_on_a_map_that_is_resized_and_none_is_put_off_it():
    group = Group("hero")
    group.gm.do("set-map", map="street")
    group.gm.do("add-thing", kind="crate", place="4,7")
    before = things(group.gm)
    group.gm.do("fit-map", width=88)
    assert things(group.gm) == {name: pytest.approx([2 * n for n in box]) for name, box in before.items()}
    with pytest.raises(Refused, match="off the map"):
        group.gm.do("add-thing", kind="crate", place="400,7")


def test_an_encounter_with_no_map_keeps_its_things_through_being_dropped_and_put_back():
    group = Group("hero")
    group.gm.do("add-fighters", character="Bollard", party=True)
    group.gm.do("prepare-encounter", name="Office")
    for kind, remove in (("desk", False), ("car", False), ("chair", False), ("car", True), ("tree", True)):
        group.gm.do("furnish-encounter", encounter="Office", kind=kind, remove=remove)
    assert "1 × desk" in group.gm.page("campaign").text
    group.gm.do("drop-encounter", encounter="Office")
    group.gm.do("put-back")
    group.gm.do("next-encounter", encounter="Office")
    assert [thing.name for thing in group.table.now.state.fight.things] == ["Desk", "Chair"]


def test_a_tapped_thing_offers_what_the_actor_can_do_to_it():
    group = Group("hero")
    group.gm.do("add-fighters", character={"name": "Brick", "characteristics": {"STR": 60}}, party=True)
    group.gm.do("set-map")
    group.gm.do("place-fighter", fighter="brick", place="3,4")
    for kind, place in (("crate", "4,4"), ("drum", "9,4")):
        group.gm.do("add-thing", kind=kind, place=place)
    group.gm.do("add-fighters", character={"name": "Goon", "characteristics": {"DEX": 1}})
    group.gm.do("act", actor="GM", move="begin")
    near, far = (group.gm.page("map/thing", name=name, actor="brick").text for name in ("Crate", "Drum"))
    assert all(
        words in near for words in ("Crate (100 kg)", "Lift the crate", "inputs.thing=Crate", "Remove it")
    )
    assert ("Lift" in far, "inputs.thing=Drum" in far) == (False, True)
    assert "Remove it" not in group.seat("Ann").page("map/thing", name="Crate").text
