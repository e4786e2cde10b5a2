import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.screen import DESKTOP, PHONE, Screen
from tests.server import SeededServer

# Chromium heeds only the last such list, so this one repeats what matters of Playwright's.
UNWANTED = [
    *(
        "WebUIOmniboxPopup",
        "WebUIOmniboxAimPopup",
        "WebUIOmniboxFullPopup",
    ),  # A second of CPU for each window.
    *(
        "AvoidUnnecessaryBeforeUnloadCheckSync",
        "DestroyProfileOnBrowserClose",
        "PaintHolding",
        "HttpsUpgrades",
    ),
    *("AimEnabled", "LensOverlay", "MediaRouter", "NetworkTimeServiceQuerying", "OptimizationHints"),
    *("PreconnectToSearch", "Translate"),
]
OFFLINE = [
    f"--disable-features={','.join(UNWANTED)}",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-first-run",
]
PATIENCE = 30_000
# A test taps faster than anyone means to, so the page forgets each tap unless told that it is `hurried`.
UNHURRIED = """for (const kind of ["pointerdown", "keydown"])
  addEventListener(kind, () => sessionStorage.hurried || sessionStorage.removeItem("last-tap"), true)"""

expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="package")
def browser():
    path = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if not path:
        stop = pytest.fail if os.environ.get("HEROTABLE_NEEDS_BROWSER") else pytest.skip
        stop("Browser tests need Chromium on PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=OFFLINE)


@pytest.fixture
def server(browser, tmp_path):
    """A server on an empty data folder. It must end with no traceback."""
    running = SeededServer(tmp_path / "data")
    yield running
    running.stop()
    assert not (complaints := running.complaints()), complaints


@pytest.fixture
def device(browser, server):
    """Opens an address on a new device, whose scripts must not fail."""
    contexts, faults = [], []

    def open_at(url, *, phone=False, dark=False):
        context = browser.new_context(
            base_url=server.url,
            viewport=PHONE if phone else DESKTOP,
            has_touch=phone,
            color_scheme="dark" if dark else "light",
        )
        context.set_default_timeout(PATIENCE)
        context.add_init_script(UNHURRIED)
        contexts.append(context)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(url)
        return Screen(page, open_at)

    yield open_at
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def gm(device, server):
    """The owner's laptop, at Home."""
    return device(server.owner_link)
