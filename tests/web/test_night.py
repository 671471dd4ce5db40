"""A night on the page in real Chromium, on a laptop and two phones: real dice, and taps alone."""

import os
import re

import pytest
from playwright.sync_api import expect

from assistant.config import Config
from tests.web.pages import LAPTOP, button, card, look, roll, tap

pytestmark = pytest.mark.parametrize("cast", [[]], ids=["new campaign"])


def run(mc, label):
    tap(mc, "Run the game")
    tap(mc, label)


def test_a_night_with_real_dice_and_no_typing(site, screen):
    mc = screen()
    look(mc, "new")
    for label in ("Next", "Use the sample coterie", "Skip the rest"):
        tap(mc, label)
    marta, dmitri = screen("Marta"), screen("Dmitri")
    run(mc, "Use real dice")

    # The sample's Marta has Hunger 3 and choleric +2. Rousing adds the blood that is left: 4 - 3.
    tap(marta, "Feed")
    for choice in ("An animal", "Rouse", "Advantage"):
        tap(marta, choice)
    expect(button(marta, "Choleric")).to_contain_text("98% to hit")  # 212 of 216 keep 4 or more
    look(marta, "ways", axe=False)
    tap(marta, "Choleric")
    expect(mc.locator(".asked")).to_contain_text("three dice")
    marta.reload()
    look(marta, "dice")
    roll(marta, 1, 2, 3)
    for page in (mc, marta, dmitri):
        expect(page.locator("#roll")).to_contain_text(re.compile("Feed from an animal.*8 Partial hit"))
    assert "Undone" not in mc.locator("#log").inner_text()

    tap(dmitri, "Help or Hinder")
    tap(dmitri, "Help Marta")
    roll(mc, 4, 4)
    expect(marta.locator("#roll .result")).to_contain_text("9 Partial hit")
    look(marta, "helped", axe=False)
    look(mc, "lists", axe=False)
    tap(marta, re.compile("^3 "))
    tap(mc, re.compile("struggles"))
    expect(marta.locator("header")).to_contain_text("Harm 1")

    tap(marta, "Edit")
    tap(marta, "Lower Superficial Harm")
    expect(mc.locator(".flag")).to_contain_text("Marta heals 1 Harm")
    look(marta, "editor")
    tap(marta, "Close")

    site.table.say("add a foe called Conrad with nine harm boxes, one armour and a knife")  # said aloud
    site.table.say("Conrad owes Marta a debt for the alibi")
    site.table.say("start a six segment clock called Masquerade")
    tap(mc, "Masquerade")
    assert "Conrad" not in marta.locator("body").inner_text()
    tap(mc, "Reveal Conrad")
    tap(marta, "Invoke")
    expect(marta.locator("header")).to_contain_text("+2 forward")
    run(mc, "Start a fight")
    expect(mc.locator(".asked")).to_have_count(6)
    look(mc, "initiative", axe=False)
    roll(dmitri, 6, 5)
    roll(marta, 1, 2)
    for left in (4, 3, 2, 1):
        expect(mc.locator(".asked")).to_have_count(left)
        roll(mc, 2, left)
    expect(dmitri.locator("#fight")).to_contain_text("your turn")

    tap(dmitri, "Dirty Your Claws")
    dmitri.get_by_label("Target").select_option(label="Conrad")
    dmitri.get_by_label("Weapon").select_option(label="Crowbar")
    look(dmitri, "weapon")
    tap(dmitri, "No resonance")
    roll(dmitri, 3, 3)
    expect(card(dmitri, "Conrad")).to_contain_text("Harm 2")  # a crowbar's 3, less 1 armour
    look(mc, "fight")
    look(dmitri, "fight-phone")
    tap(mc, "Seen")
    tap(mc, "Act Conrad")
    tap(mc, "Strike")
    tap(mc, "Dmitri")
    expect(dmitri.locator("header")).to_contain_text("Harm 2")
    tap(mc, "Next turn")
    run(mc, "New scene")

    tap(mc, "Act Marta")
    look(mc, "act")
    tap(mc, "Feed")
    tap(mc, "Choleric")
    roll(marta, 6, 5)
    tap(marta, re.compile("^Or Drain them"))
    tap(marta, "Confirm")
    expect(card(mc, "Marta")).to_contain_text("Stains 3")

    tap(mc, "Act the coterie")
    tap(mc, "Talk It Out")
    tap(mc, "Talk It Out")
    roll(marta, 5, 5)
    expect(dmitri.locator("#gathering")).to_contain_text(re.compile(r"Marta \d+Dmitri …"))
    look(dmitri, "group", axe=False)
    for left in (5, 4, 3, 2, 1):
        expect(mc.locator(".asked")).to_have_count(left)
        roll(mc, 5, 5)
    tap(marta, re.compile("draw together"))
    expect(marta.locator("#lists")).to_contain_text("Hold 2")
    expect(card(mc, "The coterie")).to_contain_text("Cohesion +1")

    tap(mc, "Act the coterie")
    tap(mc, "Sleep at dawn")
    for number in "123":
        tap(mc, re.compile(f"^{number} "))
    look(mc, "dawn")
    tap(mc, "Done")
    expect(card(mc, "Dmitri")).to_contain_text("XP 2")
    expect(mc.get_by_role("heading", level=1)).to_contain_text("Night 2")
    site.table.say("award the coterie three XP")
    tap(dmitri, "Buy an advanced move")
    tap(dmitri, "Hunt")
    expect(dmitri.locator("header")).to_contain_text("Advanced on waking: Hunt")
    tap(mc, "Notes")
    tap(mc, "Previously on")
    expect(mc.locator("#notice")).to_contain_text("Conrad")
    look(mc, "notes")
    if folder := os.environ.get("SCREENSHOTS"):
        marta.screenshot(path=f"{folder}/whole-phone.png", full_page=True)


@pytest.mark.parametrize("config", [Config(game={"pack": "dungeon-world"})], ids=["Dungeon World"])
def test_another_game_plays_from_its_data(site, screen):
    rook = screen("Rook")
    mc = screen(color_scheme="light", **LAPTOP)
    run(mc, "New foe")
    mc.get_by_label("Name").fill("Ogre")
    tap(mc, "12")
    look(mc, "other-foe", axe=False)
    tap(mc, "New foe")
    tap(mc, "Reveal Ogre")
    run(mc, "Use real dice")
    tap(rook, "Hack and Slash")
    tap(rook, "Ogre")
    tap(rook, "Roll")
    roll(rook, 3, 3)
    expect(rook.locator("#roll")).to_contain_text("8 Partial hit")  # Strength +2
    look(mc, "other")
    tap(mc, re.compile("^7$"))
    expect(card(rook, "Ogre")).to_contain_text("HP 5 of 12")
    look(rook, "other-phone", axe=False)
    assert not re.search(
        "(?i)hunger|coterie|harm", mc.locator("body").inner_text() + rook.locator("body").inner_text()
    )
