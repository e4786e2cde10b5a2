from playwright.sync_api import expect

from tests.browser.screen import starting


class Thumb:
    """Taps through the builder."""

    def __init__(self, screen):
        self.page = screen.page

    def settle(self):
        self.page.wait_for_selector("#builder:not([aria-busy])")

    def tap(self, *names):
        for name in names:
            self.page.get_by_role("button", name=starting(name)).first.click()
            self.settle()

    def set(self, label, value):
        field = self.page.get_by_label(starting(label)).first
        if field.evaluate("field => field.tagName") == "SELECT":
            field.select_option(value)
        else:
            field.fill(str(value))
        self.settle()


def test_a_hero_is_built_on_a_phone_and_grows(gm):
    gm.open_table("HERO System")
    ann = gm.invite("Ann")
    page, thumb = ann.page, Thumb(ann)
    ann.tap("Bring a character")
    page.get_by_role("button", name="Build a new one").click()
    thumb.tap("From nothing")
    page.get_by_label("Name").press_sequentially("Zap the Bold")
    thumb.tap("Stats")
    page.evaluate("sessionStorage.hurried = true")
    page.get_by_role("button", name="Raise DEX").click(click_count=4)
    expect(page.get_by_role("spinbutton", name="DEX")).to_have_value("14")
    page.evaluate("delete sessionStorage.hurried")
    assert ann.serious_faults() == []

    thumb.tap("Powers", "Add a power")
    page.get_by_label("Search").fill("eb")
    expect(page.get_by_role("button", name="Flight")).to_have_count(0)
    assert ann.serious_faults() == []
    page.get_by_role("button", name=starting("Blast")).dblclick()
    thumb.set("Dice", 12)
    page.reload()
    expect(page.locator(".tally")).to_contain_text("12d6")
    assert ann.serious_faults() == []
    page.go_back()
    expect(page.get_by_role("button", name="Blast 12d6")).to_have_count(1)
    page.get_by_role("button", name="Join the table").click()
    page.get_by_role("button", name="Join anyway").click()
    ann.arrive()

    gm.tap("Experience")
    gm.tap("Award the party 3")
    gm.tap("Close")
    ann.tap("260 to spend")
    page.get_by_role("link", name="Spend").click()
    thumb.tap("Powers", "Blast")
    thumb.set("Part of a die", "+½d6")
    thumb.tap("Done")
    page.get_by_role("button", name="Ask the GM").click()
    ann.arrive()
    gm.tap("A change waits")
    expect(gm.panel).to_contain_text("Blast 12d6 → Blast 12½d6+3")
    assert gm.serious_faults() == []
    gm.tap("Approve")
    gm.tap("Close")
    gm.add("Thug")
    gm.tap("Begin the fight")
    expect(ann.moves).to_contain_text("12½d6")
    expect(ann.card("Zap the Bold")).to_be_visible()
