"""The page's main tests again, in the system's own Firefox, which Playwright drives by WebDriver BiDi."""

import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.web.test_browser import (  # noqa: F401
    test_a_phone_keeps_its_seat_and_catches_up_once,
    test_a_scene_with_an_mc_and_two_players,
    test_the_mc_edits_a_sheet,
)
from tests.web.test_outbox import (  # noqa: F401
    test_a_double_tap_is_one_die_and_switches_nothing_on,
    test_a_line_typed_as_the_network_drops_stays_in_sight_and_counts_once,
)
from tests.web.test_steady import (  # noqa: F401
    test_a_call_for_dice_comes_into_view_with_the_focus,
    test_a_form_starts_in_its_first_field_and_keeps_what_is_typed,
    test_large_text_breaks_no_word_and_leaves_the_dice_large_and_in_view,
    test_what_others_do_leaves_an_open_list_where_it_is,
)


@pytest.fixture(scope="module")
def browser():
    path = os.environ.get("FIREFOX") or shutil.which("firefox-esr") or shutil.which("firefox")
    with sync_playwright() as playwright:
        browser = playwright.firefox.launch(channel="moz-firefox", executable_path=path)
        yield browser
        browser.close()
