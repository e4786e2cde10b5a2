"""The form for a HERO character's final numbers."""

from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

SHEET = b"""
rulebook = "hero"
name = "Briar"
frameworks = [{ name = "Garden" }]
reserves = [{ name = "Battery" }]
powers = [{ kind = "drain", name = "Wilt", affects = ["STR"], limits = { conditions = ["Only by day"] } }]
"""


def suggested(field):
    return field.evaluate("field => [...field.list.options].map(option => option.value)")


@pytest.mark.thorough
def test_names_are_suggested_and_a_slip_is_refused(gm):
    gm.open_table("HERO System")
    gm.tap("Add fighters")
    gm.fill({"As": "Heroes"})
    file = {"name": "briar.toml", "mimeType": "text/plain", "buffer": SHEET}
    gm.panel.get_by_label("From .toml or .hdc or .txt files").set_input_files(file)
    gm.tap("Add the files")
    gm.tap("Briar", gm.card("Briar"))
    gm.fill({"Working (Only by day)": False})
    gm.tap("Set")
    expect(gm.card("Briar")).to_contain_text("Not working: Only by day")

    gm.page.goto(urljoin(gm.page.url, "edit?id=briar"))
    names = ("affects", "framework", "limits.reserve")
    affects, framework, reserve = (gm.page.locator(f'[id="powers.0.{name}"]') for name in names)
    assert {"STR", "Flight", "Blast"} <= set(suggested(affects))
    assert (suggested(framework), suggested(reserve)) == (["Garden"], ["Battery"])
    for field, slip, meant in ((affects, "Strenght", "Strength"), (framework, "Gardn", "Garden")):
        gm._unfold(field)
        field.fill(slip)
        expect(gm.page.locator("#totals")).to_contain_text(f"Did you mean “{meant}”?")
        gm.page.get_by_role("button", name="Save").click()
        expect(gm.page.get_by_role("alert").filter(has_text=slip)).to_be_visible()
        field.fill(meant)
    gm.page.get_by_role("button", name="Save").click()
    gm.arrive()
