"""The map in a browser: drawing with a mouse, and playing by touch and by keyboard."""

from playwright.sync_api import expect

from herotable.engine.map.hexes import Hex

ON_SCREEN = """([x, y]) => {
  const at = new DOMPoint(x, y).matrixTransform(document.getElementById("map-svg").getScreenCTM());
  return [at.x, at.y];
}"""


def tap_at(screen, point, *, touch=False):
    page = screen.page
    (page.touchscreen.tap if touch else page.mouse.click)(*page.evaluate(ON_SCREEN, list(point)))
    screen.settle()


def pinch(screen):
    box = screen.page.locator("#map-svg").bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    fingers = screen.page.context.new_cdp_session(screen.page)
    for kind, spread in [("touchStart", 40), ("touchMove", 52), ("touchMove", 54), ("touchEnd", 0)]:
        points = [{"x": x + side * spread, "y": y} for side in (-1, 1) if spread]
        fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


def test_a_turn_on_the_map(gm, server):
    gm.open_table("OpenHero")
    token = gm.page.url.split("/")[-2]

    def do(verb, **fields):
        return server.call(token, f"commands/{verb}", {"step": server.call(token, "view")["step"], **fields})

    do("add-fighters", character="Cinderwick", party=True)
    do("add-fighters", character="Hired Goon")
    ann = gm.invite("Ann", plays="Cinderwick")
    gm.tap("Map")
    gm.tap("A street")
    gm.tap("Draw walls")
    for corner in [(20, 20), (24, 20)]:
        tap_at(gm, corner)
    expect(gm.log).to_contain_text("The GM draws a wall.")
    assert gm.page.locator("#alert").text_content() == ""
    assert server.call(token, "map/ground")["walls"][-1]["ends"] == [20, 20, 24, 20]

    do("place-fighter", fighter="cinderwick", place="5,7")
    do("place-fighter", fighter="hiredgoon", place="8,7")
    view = do("act", actor="GM", move="begin")
    if not view["fighters"][0]["acting"]:
        do("act", actor="hiredgoon", move="pass")
    svg, hero = ann.page.locator("#map-svg"), ann.page.locator("[data-token=f-1]")
    expect(ann.page.locator("#map-ways button").first).to_be_visible()
    ann.tap("Show the fighters")
    whole = svg.get_attribute("viewBox")
    pinch(ann)
    expect(svg).not_to_have_attribute("viewBox", whole)
    closer = float(svg.get_attribute("viewBox").split()[2])

    tap_at(ann, Hex(6, 7).centre, touch=True)
    expect(hero).to_have_attribute("data-place", "6,7")
    expect(gm.page.locator("[data-token=cinderwick]")).to_have_attribute("data-place", "6,7")
    assert float(svg.get_attribute("viewBox").split()[2]) == closer

    svg.press("n")
    expect(ann.page.locator("#map-said")).to_contain_text("Hired Goon, Villains, 1")
    svg.press("Enter")
    card = ann.page.locator("#map-card")
    expect(card).to_contain_text("to the east")
    assert ann.serious_faults() == []
    ann.tap("Ember Toss", card)
    expect(card).to_be_hidden()
    view = server.call(token, "view")  # A hit stops to ask a question, and a miss does not.
    assert "Ember Toss" in (view["under_way"] or view["log"][0])["text"]
