import pytest
from playwright.sync_api import expect

from tests.stories.reading_aloud import source

PIT = """
    :: Start
    > Sign: 1 < 2 & *mind* the pit, {hero}.
    @feat [[Jump->Won]] else [[Pit]]
    :: Pit
    @hurt 99
    @ending lost
"""


def follow(screen, link):
    screen.page.get_by_role("link", name=link).first.click()


def press(screen, button):
    """A button that leads to another page."""
    screen.page.get_by_role("button", name=button).first.click()


def expect_heading(screen, title):
    expect(screen.page.get_by_role("heading", name=title, exact=True)).to_be_visible()


def buy(screen, ability):
    screen.tap(f"Buy {ability} for")
    expect(screen.page.get_by_role("button", name=f"Remove {ability}")).to_be_visible()


def upload(screen, text):
    file = {"name": "mine.twee", "mimeType": "text/plain", "buffer": text.encode()}
    screen.page.get_by_label("Upload a story").set_input_files(file)


def test_a_new_hero_plays_the_teaching_story_spends_the_reward_and_starts_the_next(device, server):
    phone = device(server.owner_link, phone=True)
    follow(phone, "Play a story")
    follow(phone, "Build your own hero")
    phone.page.get_by_label("Name", exact=True).fill("Zoë")
    # Nothing scores against her for three rounds, so the computer's dice cannot matter.
    buy(phone, "Temporarily Invulnerable")
    buy(phone, "Laser Gun")
    press(phone, "Begin the story")
    phone.arrive()
    expect(phone.page.locator(".speech").first).to_contain_text("Zoë, is it?")
    assert phone.serious_faults() == []
    phone.own_dice()
    phone.tap("Kick the door")
    phone.tap("Fight Sock Thief")
    phone.roll(6)
    expect(phone.page.get_by_role("list", name="Opponents")).to_contain_text("Sock Thief")
    phone.move("Attack with", "Sock Thief")
    phone.roll(5, 5, 5)
    expect(phone.page.locator(".sound").first).to_have_text("VICTORY!")
    expect(phone.page.locator(".lead-in")).to_contain_text("Three of a kind")
    phone.tap("Go after her")
    phone.tap("Shin up")
    phone.roll(2, 3, 4)
    expect_heading(phone, "The roof")
    expect(phone.page.locator("#page-title")).to_be_in_viewport()
    phone.tap("Show her something")
    phone.tap("Fight Dazzled Magpie")
    phone.roll(6)
    phone.move("Attack with", "Dazzled Magpie")
    phone.roll(5, 5, 1)
    expect(phone.page.locator(".theirs [data-change]")).to_have_count(1)
    assert phone.serious_faults() == []
    expect(phone.log).to_be_hidden()
    phone.tap("Referee's tools")
    expect(phone.log).to_be_visible()
    phone.tap("Referee's tools")
    phone.move("Attack with", "Dazzled Magpie")
    phone.roll(5, 5, 5)
    phone.tap("Look inside")

    press(phone, "Between stories")
    expect(phone.card("Zoë")).to_contain_text("Level 2")
    assert phone.serious_faults() == []
    follow(phone, "Spend points")
    buy(phone, "Fly")
    press(phone, "Save")
    press(phone, "Play The 11:52 to Nowhere")
    phone.arrive()
    phone.tap("Help him")
    phone.tap("Give it a sporting start")
    expect_heading(phone, "The rear carriage")


@pytest.mark.thorough
def test_a_newcomer_is_playing_in_two_clicks(device, server):
    laptop = device(server.owner_link, dark=True)
    follow(laptop, "Play a story")
    expect_heading(laptop, "First Night")
    assert laptop.serious_faults() == []
    press(laptop, "Emberlark")
    expect_heading(laptop, "The Spin Doctor")
    assert laptop.serious_faults() == []

    stranger = device("/stories/")
    expect(stranger.page.get_by_role("main")).to_contain_text("This page is the owner's")


@pytest.mark.thorough
def test_a_group_plays_an_uploaded_story_and_the_beaten_pay_for_it(gm):
    follow(gm, "Play a story")
    upload(gm, source(PIT.replace("[[Pit]]", "[[Pot]]")))
    expect(gm.page.get_by_role("row", name="3 Dead link")).to_contain_text("Did you mean “Pit”?")
    expect(gm.page.get_by_role("row", name="3 Dead link")).to_be_in_viewport()
    upload(gm, "Not Twee at all")
    expect(gm.page.get_by_role("alert")).to_contain_text("A story is a Twee 3 file")
    expect(gm.page.locator("#faults")).to_be_empty()
    upload(gm, source(PIT))
    follow(gm, "The map")
    expect(gm.page.get_by_role("img", name="The passages")).not_to_have_js_property("naturalWidth", 0)
    follow(gm, "A test")
    press(gm, "Play with a group")
    gm.arrive()
    gm.add("Thimble", hero=True)
    gm.add("Zip Tandem", hero=True)
    ann = gm.invite("Ann", "Zip Tandem")
    ann.own_dice()
    gm.tap("Begin the story")
    expect(ann.page.locator(".speech")).to_contain_text("1 < 2 & mind the pit")
    ann.tap("Vote: Jump (feat")
    expect(gm.page.locator(".votes")).to_have_text("1 vote: Ann")

    gm.tap("Jump")
    gm.tap("Zip Tandem")
    ann.roll(1, 2, 4)
    press(gm, "Between stories")
    expect(gm.page.get_by_role("main")).to_contain_text("That is for Ann to say")
    ann.answer("Lose 1 point")
    expect(gm.page.get_by_role("heading", name="Another story")).to_be_visible()
    follow(ann, "Between stories")
    expect(ann.card("Zip Tandem")).to_contain_text("Lost for good")
    expect(ann.page.get_by_role("link", name="Spend points")).to_have_count(1)
    expect(ann.page.get_by_role("button", name="Play")).to_have_count(0)
    press(gm, "First Night")
    expect_heading(ann, "The Spin Doctor")
