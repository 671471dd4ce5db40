"""Using the page in a browser."""

import math
import os
import time
from weakref import WeakKeyDictionary

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

LAPTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}
WCAG = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]}

expect.set_options(timeout=20_000)
_last_taps = WeakKeyDictionary()


def button(page, name):
    return page.get_by_role("button", name=name)


def settle(page):
    """Until the table has answered, and nothing has only just moved."""
    expect(page.locator("#outbox li, body.shifted")).to_have_count(0)


def press(control):
    """As a person would: the same spot again within half a second would be a double tap."""
    page = control.page
    control.scroll_into_view_if_needed()
    box = control.bounding_box()
    spot = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    if (last := _last_taps.get(page)) and math.dist(spot, last[0]) < 60:
        time.sleep(max(0, last[1] + 0.55 - time.monotonic()))
    expect(page.locator("body.shifted")).to_have_count(0)
    control.click()
    _last_taps[page] = (spot, time.monotonic())


def tap(page, name):
    """In the open dialog, if there is one."""
    settle(page)
    press(button(page.locator("dialog[open], body:not(:has(dialog[open]))"), name).first)


def roll(page, *faces):
    """Real dice, for the first roll that waits."""
    settle(page)
    for at, face in enumerate(faces):
        press(button(page.locator(".asked:has(.faces)").first.locator(".faces").nth(at), str(face)))


def look(page, name, axe=True):
    """SCREENSHOTS names a folder, for whoever wants to see. In Firefox one would break the style policy."""
    if (folder := os.environ.get("SCREENSHOTS")) and page.context.browser.browser_type.name == "chromium":
        page.screenshot(path=f"{folder}/{name}.png")
    if axe:
        check(page)


def enlarge(page):
    """Text at 200%, as a phone's settings make it."""
    page.evaluate("document.documentElement.style.fontSize = '200%'")


def send(page, text):
    page.get_by_label("Command").fill(text)
    page.keyboard.press("Enter")


def card(page, name):
    return page.get_by_role("article").filter(has=page.get_by_role("heading", name=name))


def log(page):
    return page.locator("#log")


def tab_to(page, name):
    for _ in range(80):
        page.keyboard.press("Tab")
        if button(page, name).and_(page.locator(":focus")).count():
            return
    raise AssertionError(f"the keyboard never reached {name}")


def check(page):
    """It passes axe, and fits the width."""
    results = Axe().run(page, options=WCAG)
    assert results.violations_count == 0, results.generate_report()
    assert not page.locator("html, dialog, .dialog-body").evaluate_all(
        "all => all.some(e => e.scrollWidth > e.clientWidth)"
    )
