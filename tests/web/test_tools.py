"""The table's tools on the page: the write-up's files, the X card, and lines and veils."""

import pytest
from playwright.sync_api import expect

from tests.web.pages import look, tap
from tests.web.requests import say


def test_the_write_up_is_the_mcs_to_save(mc, marta):
    say(mc, "Marta hunts, rolled ten")
    page, text = mc.get("/api/story"), mc.get("/api/story?form=md")
    assert ('filename="night-1.html"' in page.headers["content-disposition"], "<h1>" in page.text) == (
        True,
        True,
    )
    assert "- Marta's Hunt succeeds." in text.text
    assert (marta.get("/api/story").status_code, mc.get("/api/story?night=7").status_code) == (403, 409)


@pytest.mark.heavy
def test_the_x_card_shows_on_top_of_an_open_dialog(site, screen):
    mc, phone = screen(), screen("Marta")
    tap(mc, "Tools")
    tap(phone, "Options")
    site.table.say("x card")
    for each in (mc, phone):
        each.get_by_role("alert").locator("p").click()  # It waits for whatever covers its target.
        look(each, f"x-card-{each.viewport_size['width']}")
    tap(phone, "Close")
    expect(phone.get_by_role("alert")).to_contain_text("Play is paused")
    tap(mc, "Resume play")
    expect(phone.get_by_role("alert").locator("p")).to_have_count(0)


@pytest.mark.heavy
def test_the_x_card_and_a_veil_from_a_phone_reach_the_mc_unsigned(site, screen):
    mc, phone = screen(), screen("Marta")
    tap(phone, "X card")
    for each in (mc, phone):
        expect(each.get_by_role("alert")).to_contain_text("Play is paused")
    tap(phone, "Lines and veils")
    phone.get_by_label("What should stay out?").fill("spiders")
    tap(phone, "Add a veil")
    expect(mc.locator("#log")).to_contain_text("New veil: spiders")
    expect(mc.locator("#log")).not_to_contain_text("Marta's")
    tap(mc, "Resume play")
    expect(mc.get_by_text("Nobody has to say why")).to_have_count(0)

    tap(mc, "Tools")
    tap(mc, "Spotlight")
    expect(mc.locator("#notice")).to_contain_text("Nobody has rolled tonight")
    with mc.expect_download() as saved:
        mc.get_by_role("link", name="Save as a page").click()
    assert "<h1>Night 1</h1>" in saved.value.path().read_text()
