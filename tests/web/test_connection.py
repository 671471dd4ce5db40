"""Many tabs, long drops and long nights, in real Chromium."""

from playwright.sync_api import expect

from tests.web.pages import button, log, send, tap


def test_eight_tabs_all_follow_the_table_and_take_commands(site, screen):
    first = screen()
    tabs = [first, *(first.context.new_page() for _ in range(7))]
    for tab in tabs[1:]:
        tab.goto(site.mc_link)
        expect(log(tab)).to_be_visible()
    send(first, "Nyx hunts")
    expect(log(first)).to_contain_text("Nyx hunts")
    site.table.say("who is hungriest")
    for tab in tabs:
        expect(log(tab).locator(".heard")).to_have_text(
            ["MC: import coterie.json", "MC: Nyx hunts", "MC: who is hungriest"]
        )


def test_the_log_reaches_back_and_marks_what_was_undone(site, screen):
    for line in ["Nyx takes one harm", "undo", "Dmitri takes one harm", "undo", "redo", *["new scene"] * 110]:
        assert site.table.say(line).recorded
    marta = screen("Marta")
    for count in (50, 100):
        expect(log(marta).locator("li")).to_have_count(count)
        tap(marta, "Show earlier lines")
    expect(log(marta).locator("li")).to_have_count(116)
    expect(button(marta, "Show earlier lines")).to_have_count(0)
    expect(log(marta).locator(".undone s")).to_contain_text(["Nyx takes 1 Harm"])
    site.table.say("undo")
    expect(log(marta).locator(".undone")).to_have_count(2)


def test_the_theme_follows_the_device_until_it_is_chosen(screen):
    marta = screen("Marta", color_scheme="dark")
    expect(marta.locator("html")).to_have_css("color-scheme", "dark")
    marta.emulate_media(color_scheme="light")
    expect(marta.locator("html")).to_have_css("color-scheme", "light")
    tap(marta, "Options")
    marta.get_by_role("switch", name="Light theme").click()
    marta.reload()
    expect(marta.locator("html")).to_have_css("color-scheme", "dark")
