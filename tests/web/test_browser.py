"""The page in real Chromium."""

import json
import re

import pytest
from playwright.sync_api import expect

from assistant.campaign import books
from assistant.campaign.transfer import import_file
from tests.web.pages import LAPTOP, PHONE, button, card, check, log, send, settle, tab_to, tap

PARTIAL_FEED = "Marta feeds, choleric, rolled four and three"


def test_a_scene_with_an_mc_and_two_players(site, screen):
    mc, marta, dmitri = screen(), screen("Marta"), screen("Dmitri")
    spoken = []
    site.table.subscribe(lambda reply, seat: spoken.append((seat, reply.spoken)))

    send(marta, "I feed, choleric, rolled four and three")
    for page in (mc, marta, dmitri):
        expect(page.locator("#roll")).to_contain_text(re.compile(r"Marta, Feed.*9 Partial hit"))
    expect(card(mc, "Marta")).to_contain_text("Hunger 2")
    expect(card(mc, "Marta")).to_contain_text("Choleric, 1 of 5 surges")
    expect(mc.locator(".die")).to_have_count(2)
    assert [(seat, "Feed" in words) for seat, words in spoken] == [("Marta", True)]
    assert [page.locator(".list").count() for page in (mc, marta, dmitri)] == [2, 1, 0]

    tap(marta, re.compile("^3 "))
    expect(mc.locator(".list")).to_have_count(1)
    tap(mc, re.compile("struggles"))
    expect(marta.locator("header")).to_contain_text("Harm 1")

    tap(dmitri, "Slip Away")
    expect(button(dmitri, "Sanguine")).to_contain_text("58% to hit")  # 21 of 36 at +0
    tap(dmitri, "Sanguine")
    expect(mc.locator("#roll")).to_contain_text("Dmitri, Slip Away")
    assert site.sheet("Dmitri").surges.sanguine == 1
    tap(mc, "Undo")
    expect(log(dmitri)).to_contain_text("Undone")
    assert site.sheet("Dmitri").surges.sanguine == 0

    site.table.say("start a six segment clock called Masquerade")
    tap(mc, "Masquerade")
    expect(mc.locator("#clocks")).to_contain_text("1 of 6")


def test_a_player_is_refused_what_is_not_theirs_and_sees_no_secret(site, screen):
    mc, dmitri = screen(), screen("Dmitri")
    send(mc, "Dmitri feeds, rolled eight")
    send(mc, "pick one")
    send(mc, "Dmitri hunts, rolled ten, in secret")
    expect(mc.locator("#roll")).to_contain_text("Dmitri, Hunt Secret")
    before = site.table.game

    for count, text in enumerate(["Marta feeds", "pick two", "undo", "we roll our own dice"], 1):
        send(dmitri, text)
        expect(log(dmitri).locator(".refused, .unclear")).to_have_count(count)
    assert site.table.game == before
    assert "Hunt" not in log(dmitri).inner_text() + dmitri.locator("#roll").inner_text()
    expect(dmitri.locator(".list")).to_have_count(0)


def test_a_renewed_link_shows_the_door(site, screen):
    mc, marta = screen(), screen("Marta")
    assert "key" not in mc.url + marta.url
    expect(button(screen(link=site.player_link), "Marta")).to_be_disabled()
    tap(mc, "Invite")
    tap(mc, "Renew the players' link")
    expect(button(mc, "Keep the link")).to_be_focused()
    assert marta.request.get(f"{site.address}/api/state").ok
    tap(mc, "Renew it")
    expect(marta.get_by_role("heading", level=1)).to_have_text("You need an invitation")
    expect(mc.get_by_role("link")).not_to_have_text(site.player_link)
    marta.goto(mc.get_by_role("link").inner_text())
    expect(button(marta, "Marta")).to_be_enabled()


def test_a_phone_keeps_its_seat_and_catches_up_once(site, screen):
    marta = screen("Marta")
    marta.reload()
    expect(marta.get_by_role("heading", level=1)).to_have_text("Marta")
    site.table.say("Nyx hunts")
    expect(log(marta)).to_contain_text("Nyx, Hunt")

    site.server.stop()
    expect(marta.get_by_role("status")).to_contain_text("Reconnecting")
    site.table.say("Dmitri hunts")
    send(marta, "I stay chill")
    site.resume()

    expect(log(marta).locator("li")).to_contain_text(
        ["Imported", "Nyx, Hunt", "Dmitri, Hunt", "I stay chill"]
    )
    expect(log(marta).locator("li")).to_have_count(4)
    expect(marta.get_by_role("status")).to_be_empty()
    expect(marta.locator("#announcer p")).to_have_count(3)


def test_a_double_tap_or_a_lost_answer_rolls_once(site, screen):
    marta = screen("Marta")
    tap(marta, "Stay Chill")
    marta.wait_for_timeout(500)
    button(marta, "Choleric").dblclick()
    expect(marta.locator("#roll")).to_contain_text("Stay Chill")

    marta.route("**/api/say*", lambda route: (route.fetch(), route.abort()), times=1)
    with marta.expect_response("**/api/say*"):
        send(marta, "I hunt")
    assert site.heard() == ["Stay Chill, Choleric", "I hunt"]


def test_a_late_tap_on_an_answered_list_is_refused(site, screen):
    marta = screen("Marta")
    site.table.say(PARTIAL_FEED)

    def overtaken(route):
        site.table.say("pick one")
        site.table.say(PARTIAL_FEED)
        route.continue_()

    marta.route("**/api/do*", overtaken)
    tap(marta, re.compile("^2 "))
    expect(log(marta).locator(".refused")).to_have_count(1)
    assert site.heard() == [PARTIAL_FEED, "pick one", PARTIAL_FEED]


def test_hold_and_unnumbered_options_are_buttons_too(site, screen):
    mc, marta = screen(), screen("Marta")
    site.table.say("Marta discerns vibes, rolled eight")
    tap(marta, re.compile("^4 "))
    expect(marta.locator(".list")).to_have_count(0)
    assert site.sheet("Marta").holds == []

    site.table.say("Marta takes one aggravated harm")
    site.table.say("Marta feeds, rolled ten")
    tap(marta, re.compile("^Or .*Aggravated"))
    expect(marta.locator("header")).to_contain_text("Harm 0")

    for answer in ("At random", "Something else", "Skip"):
        site.table.say("Nyx slips away, rolled four")
        tap(mc, answer)
        expect(mc.locator(".list")).to_have_count(0)


def test_the_mc_edits_a_sheet(site, screen):
    mc = screen()
    tap(mc, "Edit Dmitri")
    for name in (
        "Raise Hunger",
        "Raise Sanguine surges",
        "Raise Aggravated Harm",
        "Lower Choleric",
        "Lower Wits",
    ):
        with mc.expect_response("**/api/do*"):
            mc.get_by_role("button", name=name, exact=True).press("Enter")
        settle(mc)
    for opener, field, text in [("Add a resource", "Resource", ".38 revolver"), ("Rename", "Name", "Dima")]:
        tap(mc, opener)
        mc.get_by_label(field, exact=True).fill(text)
        mc.keyboard.press("Enter")
        expect(mc.locator(".editor")).to_be_visible()
    expect(mc.locator("#dialog-title")).to_have_text("Dima")
    tap(mc, "Cross out a resource")
    tap(mc, ".38 revolver")
    expect(mc.get_by_role("dialog")).to_contain_text(".38 revolver, crossed out")

    sheet = site.sheet("Dima")
    assert (sheet.hunger, sheet.surges.sanguine, sheet.harm.aggravated) == (3, 1, 1)
    assert (sheet.resonances.choleric, sheet.stats.wits, sheet.resources) == (
        -1,
        -1,
        ["old van", ".38 revolver"],
    )


@pytest.mark.parametrize("cast", [[]], ids=["new campaign"])
def test_a_new_campaign_takes_a_file_or_a_new_character(site, screen):
    mc = screen()
    tap(mc, "Next")
    mc.get_by_label("Import a file").set_input_files(
        {"name": "us.csv", "mimeType": "text/csv", "buffer": b"name\nAda"}
    )
    expect(card(mc, "Ada")).to_be_visible()
    tap(mc, "Undo")
    tap(mc, "New character")
    mc.get_by_label("Name").fill("Vesper")
    mc.keyboard.press("Enter")
    tap(mc, "+2")
    expect(mc.locator(".asked")).to_contain_text("phlegmatic")
    tap(mc, "Done")
    expect(mc.locator(".asked")).to_have_count(0)
    assert site.sheet("Vesper").resonances.choleric == 2


def test_eight_characters_fit_one_laptop_screen(site, screen):
    for name in ("Ezekiel", "Siobhan", "Lucian", "Johnny Fangs", "Ophelia"):
        site.table.say(f"add a character called {name}")
        site.table.say(f"{name} gains the condition hunted")
    mc = screen()
    expect(mc.get_by_role("article")).to_have_count(8 + 1)  # and the coterie
    for each in mc.get_by_role("article").all():
        expect(each).to_be_in_viewport(ratio=0.99)


def test_the_mc_sees_and_mutes_the_microphone(site, screen):
    mc = screen()
    site.mic.level, site.mic.last_heard, site.mic.why = -21.0, "pass the crisps", "not a command"
    expect(mc.locator(".mic")).to_contain_text("pass the crisps Ignored: not a command")
    expect(mc.get_by_role("meter")).to_have_attribute("value", "-21")
    tap(mc, "Mute")
    expect(button(mc, "Unmute")).to_be_visible()
    assert site.mic.muted

    site.table.let_pass(site.table.phrasebook().read("Nyx hunts"), "next hunts")
    expect(mc.locator(".flag")).to_contain_text("Nyx, Hunt? next hunts")
    tap(mc, "Do that")
    expect(mc.locator("#roll")).to_contain_text("Nyx, Hunt")
    expect(mc.locator(".flag")).to_have_count(0)

    answer = site.table.say("who is hungriest")
    expect(log(mc).locator("li").last).to_contain_text(answer.text)


def test_names_and_conditions_stay_text(site, screen, tmp_path):
    name, condition = "<img src=x onerror=alert(1)>", "</li><script>alert(2)</script>"
    (tmp_path / "odd.json").write_text(json.dumps([{"name": name, "conditions": [condition]}]))
    import_file(site.table.campaign, tmp_path / "odd.json")
    mc, player = screen(), screen(name)
    tap(player, "Hunt")
    tap(player, "Choleric")
    for page in (mc, player):
        expect(page.locator("#roll")).to_contain_text(name)
        expect(page.locator(".marks")).to_contain_text(condition)
        expect(page.locator("body img, body script")).to_have_count(0)


def test_the_keyboard_alone_plays_and_focus_stays_put(site, screen):
    marta = screen(link=site.player_link, **LAPTOP)
    for name in ("Marta", "Stay Chill", "Choleric"):
        expect(button(marta, name)).to_be_visible()
        tab_to(marta, name)
        marta.keyboard.press("Enter")
    expect(marta.locator("#roll")).to_contain_text("Stay Chill")
    expect(button(marta, "Stay Chill")).to_be_focused()

    tab_to(marta, "Send")
    marta.keyboard.press("Shift+Tab")
    marta.keyboard.type("half a thou")
    reply = site.table.say(PARTIAL_FEED)
    expect(marta.locator("#announcer p").nth(1)).to_have_text(reply.text)
    expect(marta.get_by_label("Command")).to_be_focused()
    expect(marta.get_by_label("Command")).to_have_value("half a thou")

    tab_to(marta, "Something waits")
    marta.keyboard.press("Enter")
    marta.keyboard.press("Tab")
    expect(button(marta, re.compile("^1 "))).to_be_focused()
    marta.keyboard.press("Enter")
    expect(marta.locator("#lists")).to_be_focused()
    expect(marta.locator("#announcer p")).to_have_count(3)
    assert marta.locator("[aria-live], [role=log], [role=alert]").filter(has_text="Feed").count() == 1


@pytest.mark.parametrize(("zoomed", "scheme"), [(False, "light"), (True, "dark")], ids=["100%", "200%"])
def test_every_view_passes_axe_and_fits_the_width(site, screen, zoomed, scheme):
    busy = [
        "Marta gains the condition in debt",
        "set Nyx's hunger to five",
        "Dmitri discerns vibes, rolled ten",
    ]
    for line in [
        *busy,
        "start a four segment clock called Dawn",
        "Marta feeds with advantage, rolled 1, 3 and 4",
    ]:
        assert site.table.say(line).recorded, line
    phone = {"viewport": {"width": 195, "height": 422}} if zoomed else PHONE
    phone = phone | {"color_scheme": scheme}
    mc = screen(color_scheme=scheme, **{"viewport": {"width": 683, "height": 384}} if zoomed else LAPTOP)
    marta = screen("Marta", **phone)
    for page in (mc, marta, screen(link=site.player_link, **phone), screen(link=site.address, **phone)):
        check(page)
    for page, opener in ((mc, "Edit Marta"), (mc, "Invite"), (marta, "Hunt"), (marta, "Options")):
        button(page, opener).press("Enter")
        expect(page.get_by_role("dialog")).to_be_visible()
        check(page)
        page.keyboard.press("Escape")


def test_a_long_passage_is_shown_from_its_answer_and_the_log_goes_on(site, screen, tmp_path):
    rows = "".join(f"- Hook {number}: a hook like the last, for {number} coins.\n" for number in range(30))
    (tmp_path / "gear.md").write_text(f"# Gear\n\n{rows}- Harpoon: 99 coins.\n")
    books.add(site.table.campaign, [tmp_path / "gear.md"])
    mc = screen()
    send(mc, "how much is a harpoon")
    expect(log(mc)).to_contain_text("Hook 29")
    lines, box = mc.locator("#log ol > li"), mc.locator("#log").bounding_box()
    assert lines.last.bounding_box()["y"] == pytest.approx(box["y"], abs=2)
    site.table.say("new scene")
    expect(lines.last).to_contain_text("New scene")
    expect(lines.last).to_be_in_viewport()
