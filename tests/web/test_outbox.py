"""Every action counts once, and shows that it is on its way."""

import re

from playwright.sync_api import expect

from tests.web.pages import button, check, log, look, press, send, settle, tap


def outbox(page):
    return page.locator("#outbox")


def lose_answers(page):
    """Commands arrive, and the page never hears so."""
    page.route(re.compile("/api/(say|do)"), lambda route: (route.fetch(), route.abort()))


def test_a_line_typed_as_the_network_drops_stays_in_sight_and_counts_once(site, screen):
    marta = screen("Marta")
    site.server.stop()
    send(marta, "I take one harm")
    expect(button(outbox(marta), "Drop")).to_be_in_viewport()
    send(marta, "I take one harm")
    send(marta, "I mark a stain")
    expect(outbox(marta).locator("q")).to_have_text(["I take one harm", "I mark a stain"])
    look(marta, "outbox", axe=False)
    site.resume()
    expect(outbox(marta)).to_be_empty()
    assert site.heard() == ["I take one harm", "I mark a stain"]


def test_a_dialog_shows_what_it_is_sending_and_closes_meanwhile(site, screen):
    marta = screen("Marta")
    tap(marta, "Hunt")
    expect(button(marta, "Choleric")).to_be_visible()
    site.server.stop()
    press(button(marta, "Choleric"))
    press(button(marta, "Sanguine"))
    expect(marta.get_by_role("dialog").locator("#outbox q")).to_have_text(["Hunt, Choleric"])
    check(marta)
    press(button(marta, "Close"))
    expect(marta.get_by_role("dialog")).to_have_count(0)
    expect(outbox(marta)).to_contain_text("Hunt, Choleric")
    site.resume()
    expect(marta.locator("#roll")).to_contain_text("Marta, Hunt, choleric")
    assert site.heard() == ["Hunt, Choleric"]


def test_a_reload_in_mid_command_neither_repeats_it_nor_swallows_the_next(site, screen):
    marta = screen("Marta")
    lose_answers(marta)
    tap(marta, "Hunger Check")
    expect(button(outbox(marta), "Drop")).to_be_visible()
    marta.unroute_all(behavior="wait")
    marta.reload()
    expect(log(marta)).to_contain_text("Hunger Check")
    settle(marta)
    assert site.heard() == ["Hunger Check"]
    tap(marta, "Hunger Check")
    expect(log(marta).locator(".heard").filter(has_text="Hunger Check")).to_have_count(2)


def test_after_a_minute_it_asks_before_sending_and_still_counts_once(site, screen):
    marta = screen("Marta")
    lose_answers(marta)
    send(marta, "I take one harm")
    send(marta, "I mark a stain")
    expect(button(outbox(marta), "Drop")).to_have_count(2)
    marta.evaluate("() => { const now = Date.now; Date.now = () => now() + 61000; }")
    expect(button(marta, "Send again")).to_have_count(2)
    marta.unroute_all(behavior="wait")
    press(button(marta, "Drop").last)
    press(button(marta, "Send again"))
    expect(outbox(marta)).to_be_empty()
    assert site.heard() == ["I take one harm"]


def test_each_quick_click_on_a_stepper_counts_and_the_editor_undoes(site, screen):
    mc = screen()
    tap(mc, "Edit Nyx")
    button(mc, "Raise XP").hover()
    mc.wait_for_timeout(500)
    button(mc, "Raise XP").click(click_count=3)
    settle(mc)
    assert site.sheet("Nyx").xp == 3
    tap(mc, "Undo")
    settle(mc)
    assert site.sheet("Nyx").xp == 2
    expect(mc.locator(".editor")).to_be_visible()


def test_a_double_tap_is_one_die_and_switches_nothing_on(site, screen):
    site.table.say("we roll our own dice")
    marta = screen("Marta")
    marta.wait_for_timeout(500)
    # Both halves at one spot, the second once the dialog has put "Drain them" there.
    button(marta, "Feed").evaluate("""async (feed) => {
        const half = () => new MouseEvent("click", { bubbles: true, cancelable: true, detail: 1 });
        const halves = [half(), half()];
        feed.dispatchEvent(halves[0]);
        const drain = () => document.querySelector("[data-slot=draining]");
        while (!drain()) await new Promise(requestAnimationFrame);
        drain().dispatchEvent(halves[1]);
    }""")
    expect(button(marta, "Drain them")).to_have_attribute("aria-pressed", "false")

    tap(marta, "Choleric")
    expect(marta.locator(".faces")).to_have_count(2)
    marta.wait_for_timeout(500)
    button(marta.locator(".faces").first, "4").dblclick()
    expect(marta.locator(".faces [aria-pressed=true]")).to_have_count(1)
    press(button(marta.locator(".faces").last, "4"))
    expect(marta.locator("#roll")).to_contain_text("10 Full")
