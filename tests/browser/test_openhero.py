import pytest
from playwright.sync_api import expect


def build_bonestrike(gm, reach=5):
    gm.tap("Add heroes")
    gm.panel.get_by_role("button", name="Build a new one").click()
    gm.page.wait_for_url("**/build?*")
    gm.tap("Add to Attacks")
    typed = {"name": "Bonestrike", "power": 70, "attacks.0.name": "Bone Club", "attacks.0.dice": "1d6"}
    for field, value in (typed | {"attacks.0.cost": 3, "attacks.0.range": reach}).items():
        gm.page.locator(f'[id="{field}"]').fill(str(value))
    gm.page.locator("button[value=save]").click()
    gm.arrive()


def test_bonestrike_evades_then_overcharges_a_19_and_wins(gm):
    gm.open_table("OpenHero")
    build_bonestrike(gm)
    gm.add("Hired Goon")
    gm.own_dice()
    ann = gm.invite("Ann", "Bonestrike")
    ann.own_dice()
    gm.move("Begin the fight")
    ann.roll(5)
    gm.roll(1)

    ann.move("Evade")
    gm.move("Crowbar", "Bonestrike")
    gm.roll(14)  # 15 would hit AC 10, but not with Evasion's +6.
    ann.roll(5)
    gm.roll(1)
    ann.reads("Hired Goon attacks Bonestrike with Crowbar. A miss.")

    ann.move("Bone Club", "Hired Goon")
    ann.roll(19)
    expect(ann.question).to_contain_text("a critical and +50% damage for 3 more POWER and 3 HP")
    assert ann.serious_faults() == []
    ann.answer("Overcharge")
    ann.question.get_by_role("textbox").fill("50")
    ann.answer("Done")
    ann.roll(4, 4)
    gm.answer("Move 3 to POWER")

    gm.reads("Hired Goon loses 9 HP. Hired Goon has no HP left")
    expect(ann.log).to_contain_text("Victory to Heroes")
    expect(ann.log).not_to_contain_text("9 HP")
    for bar in ("17 / 20", "63 / 70"):
        expect(ann.card("Bonestrike").first).to_contain_text(bar)


# Types a new range in the very instant that the targets are redrawn for the last one.
TYPE_AGAIN = """(feet, typed) => new MutationObserver((_, watcher) => {
  watcher.disconnect();
  feet.value = typed;
  feet.dispatchEvent(new Event("change", { bubbles: true }));
}).observe(feet.form, { childList: true })"""


@pytest.mark.thorough
def test_the_targets_follow_the_range_and_one_tap_overcharges_to_reach(gm):
    gm.open_table("OpenHero")
    build_bonestrike(gm, reach=60)
    gm.add("Hired Goon")
    gm.own_dice()
    ann = gm.invite("Ann", "Bonestrike")
    ann.own_dice()
    gm.move("Begin the fight")
    ann.roll(9)
    gm.roll(1)
    ann.tap("Modifiers for Bone Club")
    feet = ann.panel.get_by_label("Feet to the target")
    for typed, said in (("200", "beyond the range of 60 feet"), ("70", "Needs Overcharge beforehand")):
        feet.fill(typed)
        feet.blur()
        expect(ann.panel.locator("#targets")).to_contain_text(said)
    feet.evaluate(TYPE_AGAIN, "70")
    feet.fill("300")
    feet.blur()
    expect(feet).to_have_value("70")
    expect(ann.panel.locator("#targets")).to_contain_text("Needs Overcharge beforehand")
    assert ann.serious_faults() == []
    ann.tap("Hired Goon")
    ann.roll(2)
    expect(ann.question).to_contain_text("The strain costs 3 HP")
