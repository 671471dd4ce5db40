"""Using the page in a browser."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

LAPTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}
WCAG = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]}

expect.set_options(timeout=20_000)


def button(page, name):
    return page.get_by_role("button", name=name)


def settle(page):
    """Until a tap would not be the second half of a double one."""
    expect(page.locator("body.busy, body.tapped")).to_have_count(0)


def tap(page, name):
    """In the open dialog, if there is one."""
    settle(page)
    button(page.locator("dialog[open], body:not(:has(dialog[open]))"), name).first.click()


def roll(page, *faces):
    """Real dice, for the first roll that waits."""
    for face in faces:
        expect(page.locator("body.busy")).to_have_count(0)
        button(page.locator(".faces").first, str(face)).click()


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
    assert not page.locator("html, dialog").evaluate_all(
        "all => all.some(e => e.scrollWidth > e.clientWidth)"
    )
