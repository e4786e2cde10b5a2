"""A thumb or a connection slips: a tap comes down twice, or a request is never answered."""

import pytest
from playwright.sync_api import expect

from herotable.engine.map.hexes import Hex
from tests.browser.screen import held_back
from tests.browser.test_map import ON_SCREEN
from tests.browser.test_scenes import prepare

# The page gives a request up `haste` times sooner than it would.
IMPATIENT = (
    """addEventListener("htmx:beforeSend", ({ detail: { xhr } }) => (xhr.timeout /= window.haste ?? 1))"""
)


def commands(gm, server):
    token = gm.page.url.split("/")[-2]

    def do(verb, **fields):
        return server.call(token, f"commands/{verb}", {"step": server.call(token, "view")["step"], **fields})

    return token, do


def test_a_double_tap_is_one_move_though_the_map_jumps_between_the_taps(gm, server):
    gm.open_table("HERO System")
    token, do = commands(gm, server)
    for name, dex, party in [("Zap", 30, True), ("Ogre", 5, False)]:
        do("add-fighters", character={"name": name, "characteristics": {"DEX": dex}}, party=party)
    do("set-map")
    zap = do("act", actor="GM", move="begin")["fighters"][0]["id"]
    page, hero = gm.page, gm.page.locator(f"[data-token='{zap}']")
    do("place-fighter", fighter=zap, place="8,10")
    expect(hero).to_have_attribute("data-place", "8,10")
    expect(page.locator("#map-ways button").first).to_be_visible()

    page.clock.set_fixed_time(0)
    page.evaluate("sessionStorage.hurried = true")
    spot, next_spot = (page.evaluate(ON_SCREEN, list(Hex(q, 10).centre)) for q in (9, 10))
    page.mouse.click(*spot)
    expect(hero).to_have_attribute("data-place", "9,10")
    gm.settle()
    page.locator("#map-svg").evaluate(
        "(map, by) => (map.style.translate = `${by}px`)", spot[0] - next_spot[0]
    )
    for later in (0.2, 0.7):
        page.clock.set_fixed_time(later)
        page.mouse.click(*spot)
        gm.settle()
        assert server.call(token, "map")["tokens"][0]["place"] == "9,10"
    page.clock.set_fixed_time(2)
    page.mouse.click(*spot)
    expect(hero).to_have_attribute("data-place", "10,10")


@pytest.mark.parametrize("arrives", [pytest.param(False, marks=pytest.mark.thorough), True])
def test_a_request_with_no_answer_ends_with_a_message_and_is_done_once_when_sent_again(gm, server, arrives):
    gm.open_table("Hero 8")
    page, (token, _) = gm.page, commands(gm, server)
    page.evaluate(f"{IMPATIENT}; window.haste = 30")
    page.route("**/do", lambda route: arrives and route.fetch(), times=1)
    page.get_by_label("Say something").fill("Hello")
    gm.tap("Send")
    expect(page.get_by_role("alert")).to_contain_text("did not answer")
    expect(gm.log.get_by_text("Hello")).to_have_count(int(arrives))

    page.evaluate("window.haste = 1")
    gm.tap("Send")
    expect(page.get_by_label("Say something")).to_have_value("")
    expect(page.get_by_text("had arrived the first time")).to_have_count(int(arrives))
    assert len(server.call(token, "log")) == 1
    page.get_by_label("Say something").fill("Hello")
    gm.tap("Send")
    assert len(server.call(token, "log")) == 2


@pytest.mark.thorough
def test_a_player_whose_first_request_to_sit_down_got_no_answer_has_one_seat(gm, server):
    gm.open_table("Hero 8")
    token, _ = commands(gm, server)
    phone = gm.device(gm.link("The invitation"), phone=True)
    phone.page.route("**/join/*/", lambda route: (route.fetch(), route.abort()), times=1)
    phone.page.get_by_label("Your name").fill("Ann")
    phone.tap("Sit down")
    expect(phone.page.get_by_role("alert")).to_contain_text("did not answer")
    phone.tap("Sit down")
    phone.arrive()
    assert len(server.call(token, "tokens").keys() - {"gm", "tv", "invitation"}) == 1


@pytest.mark.thorough
@pytest.mark.parametrize("then", [None, "More"])
def test_a_late_reply_does_not_bring_back_a_panel_that_was_left(gm, then):
    gm.open_table("Hero 8")
    page = gm.page
    gm.tap("Campaign")
    gm.fill({"Prepare an encounter": "Docks"})
    with page.expect_response("**/campaign"), held_back(page, "**/campaign"):
        with page.expect_request("**/campaign"):
            gm.panel.get_by_role("button", name="Prepare").click()
        gm.panel.get_by_role("button", name="Close").click()
        if then:
            page.get_by_role("button", name=then, exact=True).click()
            expect(gm.panel).to_contain_text("Chime")
    page.wait_for_selector(".htmx-request", state="detached")
    assert gm.panel.count() == bool(then)
    assert page.get_by_role("region", name="Docks").count() == 0


@pytest.mark.thorough
def test_typing_in_a_panel_outlives_a_second_reload_before_the_panel_is_back(gm):
    gm.open_table("Hero 8")
    page = gm.page
    gm.tap("Handouts")
    gm.fill({"Note": "Come alone."})
    page.route("**/scene/handouts", lambda route: None, times=1)  # It is never answered.
    with page.expect_request("**/scene/handouts"):
        page.reload()
    page.reload()
    expect(gm.panel.get_by_label("Note")).to_have_value("Come alone.")


@pytest.mark.thorough
def test_a_tap_just_after_preparing_a_handout_is_not_refused_as_out_of_date(gm):
    gm.open_table("Hero 8")
    page = gm.page
    page.route("**/stream", lambda route: route.abort())  # The screen is then up to one poll behind.
    page.reload()
    gm.arrive()
    gm.tap("Handouts")
    for name in ("Pier 9", "The roof"):
        # Not `tap`, which would do the waiting that the page must do.
        prepare(gm, name, "Fog.").get_by_role("button", name="Make it the scene").click()
        gm.settle()
        assert page.get_by_role("heading", name=name, level=2).count() == 1
        gm.tap("Handouts")


@pytest.mark.thorough
def test_a_tab_in_the_background_says_that_it_is_your_turn_and_chimes(gm, server):
    gm.open_table("Hero 8")
    _, do = commands(gm, server)
    gm.page.evaluate("() => { window.notes = 0; OscillatorNode.prototype.start = () => window.notes++; }")
    gm.page.evaluate("() => { OscillatorNode.prototype.stop = () => {}; }")
    gm.tap("More")
    gm.fill({"Chime": True})
    gm.tap("Close")
    tried = gm.page.evaluate("notes")
    # Playwright keeps every page in focus.
    gm.page.evaluate("() => { document.hasFocus = () => false; dispatchEvent(new Event('blur')); }")
    plain = gm.page.title()
    do("add-fighters", character="Thug", party=True)
    do("add-fighters", character="Thug")
    do("act", actor="GM", move="begin")
    expect(gm.page).to_have_title(f"▶ Your turn · {plain}")
    assert gm.page.evaluate("notes") == 2 * tried > 0
    gm.page.evaluate("() => { document.hasFocus = () => true; dispatchEvent(new Event('focus')); }")
    expect(gm.page).to_have_title(plain)
