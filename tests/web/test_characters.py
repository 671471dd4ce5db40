"""Offers and session zero, by taps."""

import re

from playwright.sync_api import expect

from tests.web.pages import button, look, settle, tap


def test_an_offer_is_a_chip_for_the_mc_and_its_player_alone(site, screen):
    mc, dmitri, marta = screen(), screen("Dmitri"), screen("Marta")
    site.table.say("set Dmitri's predator type to alleycat")
    site.table.say("Dmitri intimidates, rolled four and five")
    expect(mc.locator(".offer")).to_have_count(2)
    expect(dmitri.locator(".offer.telling")).to_contain_text("I Know a Guy +1")
    expect(marta.locator("#roll")).to_contain_text("Partial hit")
    expect(marta.locator(".offer")).to_have_count(0)
    look(mc, "offers-mc")
    look(dmitri, "offers-phone")
    tap(dmitri, re.compile("^I Know a Guy"))
    expect(mc.locator("#roll")).to_contain_text("10 Full hit")
    expect(mc.locator(".offer")).to_have_count(1)


def test_a_player_goes_through_session_zero_on_a_phone(site, screen):
    for line in ("add a character called Lucian", "done"):
        site.table.say(line)
    phone = screen("Lucian")

    def write(words):
        settle(phone)
        phone.locator("form.words input").fill(words)
        phone.keyboard.press("Enter")

    tap(phone, "Session zero")
    tap(phone, "Neonate")
    expect(button(phone, "Alleycat")).to_be_visible()
    expect(button(phone, "Alleycat")).to_contain_text("Celerity")
    look(phone, "session-zero-choice")
    tap(phone, "Alleycat")
    expect(phone.locator(".asked")).to_contain_text("Conviction")
    look(phone, "session-zero-words")
    write("Never harm a child")
    expect(phone.locator(".asked")).to_contain_text("Touchstone")
    write("Mrs Okoro")
    expect(phone.locator(".asked")).to_contain_text("Another")
    tap(phone, "Done")
    expect(phone.locator("#sheet")).to_contain_text("Never harm a child, with the Touchstone Mrs Okoro")
    expect(phone.locator("#sheet")).to_contain_text("I Know a Guy")
    assert (site.sheet("Lucian").blood_potency, site.sheet("Lucian").humanity) == (2, 5)
