"""A roll that was overheard, in a real browser."""

from playwright.sync_api import expect

from tests.following.talk import hear
from tests.web.pages import look, press, roll, tap


def test_an_overheard_roll_shows_where_a_tap_mends_drops_or_finishes_it(site, screen):
    mc, marta, dmitri = screen(), screen("Marta"), screen("Dmitri")
    site.table.say("we roll our own dice")
    call = ["Marta: I go for the window.", "MC: Give me a Slip Away."]
    hear(site, *call)
    for page in (mc, marta):
        expect(page.locator("#lists")).to_contain_text("Marta, Slip Away")
    expect(dmitri.locator("#lists")).not_to_contain_text("Slip Away")
    look(marta, "overheard")
    tap(marta, "Drop")
    expect(mc.locator("#lists")).not_to_contain_text("Slip Away")

    hear(site, *call)
    press(mc.locator("#lists summary"))
    look(mc, "overheard-mend")
    press(mc.locator("#lists").get_by_role("button", name="Dmitri"))
    expect(dmitri.locator("#lists")).to_contain_text("Dmitri, Slip Away")
    roll(dmitri, 6, 4)
    expect(mc.locator("#roll")).to_contain_text("Dmitri, Slip Away")
    expect(dmitri.locator("#lists")).not_to_contain_text("Overheard")
