"""The map in a browser: drawing with a mouse, and playing by touch and by keyboard."""

from itertools import combinations

import pytest
from playwright.sync_api import expect

from herotable.engine.map.hexes import Hex

ON_SCREEN = """([x, y]) => {
  const at = new DOMPoint(x, y).matrixTransform(document.getElementById("map-svg").getScreenCTM());
  return [at.x, at.y];
}"""


def tap_at(screen, point, *, touch=False):
    page = screen.page
    screen.catch_up()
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


SCREENS = [(1440, 900), (1920, 1080), (1024, 768), (768, 1024), (390, 844), (375, 553), (844, 390)]
BOXES = """(selector) => [...document.querySelectorAll(selector)].filter((e) => e.checkVisibility())
  .map((e) => e.getBoundingClientRect()).map(({ left, top, right, bottom }) => [left, top, right, bottom])"""


def overlap(one, other):
    return all(one[axis] < other[axis + 2] - 1 and other[axis] < one[axis + 2] - 1 for axis in (0, 1))


class Brawl:
    """Twelve on the street, with Ann's Emberwake to act."""

    def __init__(self, server):
        self.server = server
        self.gm = server.call(server.key, "tables", {"rulebook": "hero"})["token"]
        for hero in ("Emberwake", "Bollard", "Paper Crane", "Tripwire"):
            self.do("add-fighters", character=hero, party=True)
        self.do("add-fighters", character="Agent", count=8)
        self.do("cast", fighter="agent", alike=True, secret_numbers=False)
        self.do("set-map", map="street")
        tokens = server.call(self.gm, "tokens")
        self.ann, self.tv = server.call(tokens["invitation"], "join", {"name": "Ann"})["token"], tokens["tv"]
        self.do("claim", self.ann, fighter="emberwake")
        self.do("act", actor="GM", move="begin")
        while (acting := self.acting()) != "emberwake":
            self.do("act", actor=acting, move="pass")

    def do(self, verb, token=None, **fields):
        step = self.server.call(token or self.gm, "view")["step"]
        return self.server.call(token or self.gm, f"commands/{verb}", {"step": step, **fields})

    def acting(self):
        return next(f["id"] for f in self.server.call(self.gm, "view")["fighters"] if f["acting"])

    def step(self):
        if asked := self.server.call(self.gm, "view")["question"]:
            return self.do("answer", choice=next(iter(asked["choices"])))
        return self.do("computer-move", fighter=self.acting())

    def open(self, device, token, **how):
        screen = device(f"/s/{token}/", **how)
        expect(screen.page.locator("[data-token]")).to_have_count(12)
        return screen


def check_the_map_holds_still(brawl, screen, token, size, steps):
    page, (width, height) = screen.page, size
    page.set_viewport_size({"width": width, "height": height})
    ((left, top, right, bottom),) = first = page.evaluate(BOXES, "#map-svg")
    assert (right - left) * (bottom - top) >= width * height / 2, size
    assert not any(overlap(first[0], box) for box in page.evaluate(BOXES, "#dock, #roster")), size
    for _ in range(steps):
        brawl.step()
        page.wait_for_selector(f'body[data-live="{brawl.server.call(token, "view")["step"]}"]')
        assert page.evaluate(BOXES, "#map-svg") == first, size


@pytest.mark.thorough
def test_on_a_phone_the_map_is_half_the_screen_and_an_attack_is_aimed_on_it(device, server):
    brawl = Brawl(server)
    ann, gm = brawl.open(device, brawl.ann, phone=True), brawl.open(device, brawl.gm, dark=True)
    page = ann.page
    for screen in (ann, gm):
        names = screen.page.evaluate(BOXES, "#map-names text")
        assert len(names) > 3
        assert not any(overlap(*pair) for pair in combinations(names, 2))
    assert gm.serious_faults() == []

    ann.tap("Point at a place")
    tap_at(ann, Hex.parse(page.locator("[data-token=f-1]").get_attribute("data-place")).centre, touch=True)
    expect(gm.page.locator("#map-said")).to_contain_text("Ann points at")

    (whole,) = page.evaluate(BOXES, "#map-svg")
    expect(ann.moves.get_by_role("button", name="Fire Bolt").first).to_contain_text("5 END")
    ann.tap("More moves, and the log")
    assert overlap(whole, *page.evaluate(BOXES, "#dock"))
    assert ann.serious_faults() == []
    ann.tap("Fire Bolt", ann.moves)
    expect(page.locator("[data-mark] .chance").first).to_contain_text("%")
    assert not any(overlap(whole, box) for box in page.evaluate(BOXES, "#dock, #panel"))
    assert ann.serious_faults() == []
    nearest = ann.panel.locator("button.target").first.get_attribute("data-target")
    (token,) = (token for token in server.call(brawl.ann, "map")["tokens"] if token["id"] == nearest)
    expect(page.locator(f"[data-mark={nearest}] .distance")).to_have_text(token["bearing"].split(" · ")[0])
    ((left, _, right, bottom),) = page.evaluate(BOXES, f"[data-mark={nearest}]")
    page.touchscreen.tap((left + right) / 2, bottom - 2)  # Its mark hangs over the next row of hexes.
    ann.settle()
    expect(page.locator("[data-mark]")).to_have_count(0)
    view = server.call(brawl.gm, "view")
    said = [line["text"] for line in (view["under_way"], *view["log"][:3]) if line]
    assert any(f"attacks {token['name']} with Fire Bolt" in text for text in said)

    gm.page.close()
    for size in SCREENS:
        check_the_map_holds_still(brawl, ann, brawl.ann, size, steps=2)


# Notes what each animation on the map changes, since it may be over before a test can look.
NOTE_ANIMATIONS = """() => {
  const { animate } = Element.prototype;
  window.animated = [];
  Element.prototype.animate = function (frames, timing) {
    animated.push(...[frames].flat().flatMap(Object.keys), this.getAttribute("class"));
    return animate.call(this, frames, timing);
  };
}"""


@pytest.mark.thorough
def test_a_blow_is_acted_out_and_only_fades_for_those_who_ask_for_less_motion(device, server):
    brawl = Brawl(server)
    brawl.do("use-dice", own=True)
    brawl.do("use-dice", brawl.ann, own=True)
    for fighter, place in [("emberwake", "5,7"), ("agent", "8,7")]:
        brawl.do("place-fighter", fighter=fighter, place=place)
    page = brawl.open(device, brawl.gm).page

    def acted_out(faces):
        page.evaluate(NOTE_ANIMATIONS)
        view = brawl.do("act", actor="emberwake", move="attack", using="Fire Bolt", targets=["agent"])
        while asked := view["question"]:
            view = brawl.do("answer", **{"choice": "no"} if asked["choices"] else {"faces": faces})
            faces = faces if asked["choices"] else ""
        page.wait_for_function("() => animated.includes('opacity')")
        return set(page.evaluate("() => animated"))

    page.emulate_media(reduced_motion="reduce")
    assert acted_out("6 6 6") == {"streak missed", "cry missed", "opacity", "offset"}
    while brawl.do("undo")["question"]:
        continue
    page.emulate_media(reduced_motion="no-preference")
    assert {"streak", "burst", "strokeDashoffset", "scale"} <= acted_out("1 1 2")


@pytest.mark.thorough
def test_a_folded_move_on_a_card_is_planned_with_a_weapon_in_one_tap(device, server):
    brawl = Brawl(server)
    for fighter, place in [("emberwake", "5,7"), ("agent", "8,7")]:
        brawl.do("place-fighter", fighter=fighter, place=place)
    gm = brawl.open(device, brawl.gm)
    card = gm.page.locator("#map-card")
    tap_at(gm, Hex(8, 7).centre)
    card.locator("summary", has_text="Maneuvers").click()
    expect(card.get_by_role("button", name="Cover").first).to_be_visible()
    gm.tap("Multiple Attack", card)
    card.locator(".chips label", has_text="Cutting Flame").click()
    gm.page.reload()
    expect(card.get_by_role("radio", name="Cutting Flame")).to_be_checked()


@pytest.mark.thorough
@pytest.mark.parametrize("seat", ["gm", "tv"])
def test_the_map_holds_still_on_every_screen(device, server, seat):
    brawl = Brawl(server)
    screen = brawl.open(device, token := getattr(brawl, seat))
    for size in SCREENS:
        check_the_map_holds_still(brawl, screen, token, size, steps=2)
        assert screen.serious_faults() == [], size
