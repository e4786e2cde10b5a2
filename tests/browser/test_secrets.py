from playwright.sync_api import expect

from tests.browser.test_connection import commands


def test_add_and_undo_ask_before_they_show_a_secret(gm, server, tmp_path):
    gm.open_table("Hero 8")
    ann = gm.invite("Ann")
    (file := tmp_path / "quill.toml").write_text("rulebook = 'hero8'\nname = 'Mayor Quill'")
    gm.tap("Add fighters")
    gm.panel.get_by_label("Hidden").check()
    gm.panel.get_by_label("From .toml files").set_input_files(file)
    gm.tap("Add the files")
    question = gm.page.locator("#consent")
    question.get_by_role("button", name="Opponent").click()
    expect(gm.card("Mayor Quill")).to_contain_text("Hidden")

    _, do = commands(gm, server)
    do("set-sheet", fighter="mayorquill", character={"name": "The Mask"})
    do("cast", fighter="mayorquill", hidden=False)
    expect(ann.card("The Mask")).to_be_visible()
    gm.catch_up()
    gm.page.keyboard.press("Control+z")
    expect(question).to_contain_text("the name Mayor Quill")
    question.get_by_role("button", name="Undo, and hide it").click()
    expect(gm.card("Mayor Quill")).to_contain_text("Hidden")
    expect(ann.card("The Mask")).to_have_count(0)
    assert "quill" not in ann.page.content().lower()
