"""Nothing moves under a finger, and what needs you is in view."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.pages import PHONE, button, card, check, enlarge, log, look, send, settle, tap

PARTIAL_FEED = "Marta feeds, choleric, rolled four and three"
BROKEN_WORDS = """() => {
    const walker = document.createTreeWalker(document.querySelector("dialog[open]") ?? document.body, 4);
    const broken = [];
    for (let node; (node = walker.nextNode()); ) {
        for (const { 0: word, index } of node.data.matchAll(/\\p{L}+/gu)) {
            const range = new Range();
            range.setStart(node, index);
            range.setEnd(node, index + word.length);
            if (new Set([...range.getClientRects()].map(({ top }) => top)).size > 1) broken.push(word);
        }
    }
    return broken;
}"""


def test_a_notice_moves_nothing_in_a_dialog(site, screen):
    for name in ("Dawn", "Masquerade"):
        site.table.say(f"start a six segment clock called {name}")
    mc = screen()
    tap(mc, "Run the game")
    before = button(mc, "Raise Dawn").bounding_box()
    tap(mc, "Raise Dawn")
    expect(mc.locator("#notice")).to_contain_text("Dawn")
    site.table.say(PARTIAL_FEED)
    expect(mc.locator("#notice")).to_contain_text("Feed")
    assert button(mc, "Raise Dawn").bounding_box() == before


def test_what_others_do_leaves_an_open_list_where_it_is(site, screen):
    mc, marta = screen(), screen("Marta")
    site.table.say(PARTIAL_FEED)
    options = [button(marta, re.compile("^3 ")), button(mc, re.compile("struggles"))]
    before = [each.bounding_box() for each in options]
    for line in [
        "Nyx stays chill with advantage, rolled 4, 5 and 6",
        "Dmitri helps Nyx, rolled ten",
        "start a fight",
    ]:
        assert site.table.say(line).recorded
    site.table.say("Marta gains the condition hunted by everyone in the city")
    expect(marta.locator("header")).to_contain_text("hunted")
    expect(card(mc, "Marta")).to_contain_text("hunted")
    assert [each.bounding_box()["y"] for each in options] == pytest.approx([e["y"] for e in before], abs=1)


def test_a_tap_on_what_has_just_taken_a_buttons_place_does_nothing(site, screen):
    marta = screen("Marta")
    button(marta, "Influence").evaluate("""(aimed) => {
        const { left, top } = aimed.getBoundingClientRect();
        const at = { clientX: left + 30, clientY: top + 30, bubbles: true, cancelable: true, detail: 1 };
        new MutationObserver((_, observer) => {
            observer.disconnect();
            document.querySelector(".option").dispatchEvent(new MouseEvent("click", at));
        }).observe(document.querySelector("#lists"), { childList: true });
    }""")
    site.table.say(PARTIAL_FEED)
    expect(marta.locator(".warning")).to_contain_text("had just moved")
    assert site.heard() == [PARTIAL_FEED]


def test_a_call_for_dice_comes_into_view_with_the_focus(site, screen):
    site.table.say("we roll our own dice")
    marta = screen("Marta")
    send(marta, "my status")
    expect(log(marta)).to_contain_text("my status")
    marta.evaluate("scrollTo(0, 5000)")
    site.table.say("Marta hunts, choleric")
    expect(marta.locator(".asked")).to_be_in_viewport(ratio=0.99)
    site.table.say("cancel")
    expect(marta.locator(".asked")).to_have_count(0)
    button(marta, "Send").focus()
    site.table.say("Marta hunts, sanguine")
    expect(marta.locator(".asked")).to_be_focused()
    marta.keyboard.press("Tab")
    expect(button(marta.locator(".faces").first, "1")).to_be_focused()

    marta.evaluate("scrollTo(0, 5000)")
    expect(button(marta, "Something waits")).to_be_in_viewport()
    tap(marta, "Something waits")
    expect(marta.locator(".asked")).to_be_in_viewport(ratio=0.99)


def test_large_text_breaks_no_word_and_leaves_the_dice_large_and_in_view(site, screen):
    site.table.say("we roll our own dice")
    marta = screen("Marta")
    enlarge(marta)
    assert marta.evaluate(BROKEN_WORDS) == []
    for opener in ("Edit", "Options", "Feed"):
        tap(marta, opener)
        expect(marta.get_by_role("dialog")).not_to_contain_text("One moment")
        look(marta, f"large-{opener}", axe=False)
        assert marta.evaluate(BROKEN_WORDS) == []
        tap(marta, "Melancholic" if opener == "Feed" else "Close")
    expect(marta.locator(".asked")).to_be_focused()
    look(marta, "large-dice", axe=False)
    check(marta)
    prompt, bar = marta.locator(".asked").bounding_box(), marta.locator("#talk").bounding_box()
    assert 0 <= prompt["y"] < prompt["y"] + prompt["height"] <= bar["y"]
    assert bar["height"] < PHONE["viewport"]["height"] / 4
    assert marta.locator(".faces .die").first.bounding_box()["width"] >= 40


def test_a_laptop_shows_the_mcs_own_list_and_every_surge(site, screen):
    for name in ("Ezekiel", "Siobhan", "Johnny Fangs"):
        site.table.say(f"add a character called {name}")
    site.table.say("add a foe called Conrad with nine harm boxes, one armour and a knife")
    mc = screen()
    site.table.say(PARTIAL_FEED)
    expect(mc.locator(".list")).to_have_count(2)
    look(mc, "two-lists", axe=False)
    expect(mc.locator(".list").filter(has_text="MC picks")).to_be_in_viewport(ratio=0.99)
    expect(card(mc, "Nyx").get_by_text("Melancholic")).to_be_in_viewport()


def test_a_form_starts_in_its_first_field_and_keeps_what_is_typed(site, screen):
    mc = screen()
    tap(mc, "Run the game")
    tap(mc, "New foe")
    expect(mc.get_by_label("Name")).to_be_focused()
    dialog, field = mc.get_by_role("dialog").bounding_box(), mc.get_by_label("Name").bounding_box()
    mc.mouse.click(dialog["x"] + 4, dialog["y"] + 100)
    mc.mouse.move(field["x"] + 50, field["y"] + 10)
    mc.mouse.down()
    mc.mouse.move(20, 300)
    mc.mouse.up()
    mc.get_by_label("Name").fill("Conrad")
    mc.mouse.click(20, 600)
    expect(mc.get_by_label("Name")).to_have_value("Conrad")
    mc.get_by_label("Name").press("Enter")
    settle(mc)
    expect(card(mc, "Conrad")).to_be_visible()
