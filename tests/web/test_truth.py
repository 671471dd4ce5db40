"""What the page shows is true, and everything can be done by a tap."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from assistant.campaign import books
from assistant.config import Config
from tests.web.pages import button, card, check, log, look, press, send, settle, tap

TIDECRAFT = Path(__file__).parents[1] / "book/chapters/tidecraft.md"


def play(site, *lines):
    for line in lines:
        assert (reply := site.table.say(line)).recorded, (line, reply.text)


def test_a_correction_strikes_the_roll_and_its_pick_and_reaches_the_talk_bar(site, screen):
    mc, marta = screen(), screen("Marta")
    send(marta, "I feed, choleric, rolled four and three")
    expect(marta.locator("#talk-status")).to_contain_text("nine")
    play(site, "Nyx takes one harm", "Marta picks three", "reroll for Marta, rolled one and one")
    expect(marta.locator("#talk-status")).to_contain_text("four")
    for page in (mc, marta):
        expect(log(page).locator("s")).to_have_text([re.compile("nine"), re.compile("intimate")])
    play(site, "undo")
    for page in (mc, marta):
        expect(log(page).locator("s")).to_have_text([re.compile("four")])


def test_initiative_is_no_miss_and_a_near_certainty_is_not_100(site, screen):
    marta = screen("Marta")
    play(site, "Marta takes plus one forward")
    tap(marta, "Feed")
    tap(marta, "Advantage")
    expect(button(marta, "Choleric")).to_contain_text("98% to hit")  # +3 needs a 4: 212 of 216
    tap(marta, "+1")
    expect(button(marta, "Choleric")).to_contain_text("99% to hit")  # 215 of 216
    tap(marta, "Close")
    play(site, "we roll our own dice", "start a fight", "Nyx rolled one and two")
    expect(marta.locator("#roll")).to_contain_text("Nyx, Initiative")
    expect(marta.locator("#roll")).not_to_contain_text("Miss")


def test_a_button_that_the_rules_would_refuse_is_not_offered(site, screen):
    marta = screen("Marta")
    expect(button(marta, "Help or Hinder")).to_be_disabled()
    play(site, "Nyx stays chill, rolled eight", "Nyx owes Marta a debt")
    expect(button(marta, "Help or Hinder")).to_be_enabled()
    tap(marta, "Invoke")
    expect(button(marta, "Invoke")).to_have_count(0)
    expect(button(marta, "Cash in")).to_be_visible()
    play(site, "Marta helps Nyx, rolled ten", "Marta gains five XP")
    expect(button(marta, "Help or Hinder")).to_be_disabled()
    expect(button(marta, "Buy a power")).to_have_count(0)
    play(site, "Marta is staked")
    expect(marta.locator(".grid button:enabled")).to_have_count(0)
    expect(marta.locator("#moves")).to_contain_text("staked")


def test_an_import_is_logged_once_and_an_edited_character_can_be_removed(site, screen):
    mc = screen()
    tap(mc, "Run the game")
    sheet = {"name": "us.csv", "mimeType": "text/csv", "buffer": b"name,hat\nAda,red"}
    mc.get_by_label("Import a file").set_input_files(sheet)
    expect(log(mc)).to_contain_text("hat")
    tap(mc, "Close")
    expect(log(mc).locator("li").filter(has_text="Imported")).to_have_count(2)  # the first three, and Ada
    tap(mc, "Edit Ada")
    play(site, "remove Ada", "confirm remove Ada")
    expect(mc.get_by_role("dialog")).to_have_count(0)


def test_notes_are_found_marked_and_deleted(site, screen):
    play(site, "note that Søren hides in the café", "note that the docks burned")
    mc = screen()
    tap(mc, "Notes")
    mc.get_by_label("Search the notes").fill("CAFE")
    expect(mc.locator(".notes li")).to_have_count(1)
    tap(mc, "Add to the story")
    expect(mc.locator(".notes .tag")).to_have_text("In the story")
    assert "café" in site.table.say("previously on").spoken
    look(mc, "notes")
    tap(mc, "Make private")
    expect(mc.locator(".notes .tag")).to_have_text("Private")
    assert "café" not in site.table.say("previously on").spoken
    tap(mc, "Delete")
    settle(mc)
    assert [note.text for note in site.table.campaign.notes()] == ["the docks burned"]


def test_a_sheet_takes_pronouns_a_predator_type_and_powers_by_taps(site, screen):
    books.add(site.table.campaign, [TIDECRAFT])
    play(site, "Nyx hunts, in secret", "Marta hunts")
    mc = screen()
    tap(mc, "Edit Nyx")
    for opener, pick in [("Pronouns", "she"), ("Predator Type", "Siren"), ("Give a power", "Undertow")]:
        tap(mc, opener)
        if pick == "Undertow":
            expect(mc.get_by_role("heading", name="Tidecraft, level 1")).to_be_visible()
            expect(button(mc, pick)).to_contain_text(re.compile("footing.*Costs 1 Hunger Check"))
            look(mc, "powers")
        tap(mc, pick)
        expect(mc.locator(".editor")).to_be_visible()
    nyx = site.sheet("Nyx")
    assert (nyx.pronouns, nyx.predator, "Undertow" in nyx.powers) == ("she", "siren", True)
    tap(mc, "Take a power back")
    tap(mc, "Undertow")
    expect(mc.locator(".editor")).to_be_visible()
    assert "Undertow" not in site.sheet("Nyx").powers
    tap(mc, "Close")
    tap(mc, "Act Nyx")
    tap(mc, "Reveal what was secret")
    expect(log(mc)).to_contain_text("Revealed, for Nyx")


@pytest.mark.parametrize(
    ("cast", "config"), [([], Config(game={"pack": "dungeon-world"}))], ids=["Dungeon World"]
)
def test_a_player_gives_their_own_damage_even_over_twelve(site, screen):
    rook = screen("Rook")
    play(site, "add a foe called Ogre with twenty hit points", "reveal Ogre", "we roll our own dice")
    play(site, "Rook hacks and slashes the Ogre, rolled seven")
    rook.get_by_label("Another amount").fill("14")
    check(rook)
    press(button(rook, re.compile("^OK")))
    expect(card(rook, "Ogre")).to_contain_text("HP 6")
