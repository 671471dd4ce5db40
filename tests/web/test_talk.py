"""The Talk button in real Chromium, whose microphone plays a synthetic voice."""

import numpy as np
import pytest
import soundfile
from playwright.sync_api import expect

from assistant.audio.listening.recogniser import RATE
from benchmarks.scenes import in_quiet
from benchmarks.voices import speak
from tests.web.pages import PHONE, button, check, log, press, tab_to, tap

ALLOWED = PHONE | {"permissions": ["microphone"]}
HIDE = """hidden => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture
def recogniser(loaded_recogniser):
    return loaded_recogniser


@pytest.fixture
def microphone(recording):
    """Sets what it will hear when it is next opened, and gives the seconds that this takes."""

    def microphone(words):
        sound = in_quiet(speak(words), np.random.default_rng(0), before=1.0, after=0.4)
        soundfile.write(recording, sound, RATE)
        return len(sound) / RATE

    return microphone


def sent(page, seconds):
    """Waits, on leaving, until a stream has carried so much sound."""

    def far_enough(request):
        query = dict(pair.split("=") for pair in request.url.partition("?")[2].split("&") if pair)
        return "/api/sound" in request.url and int(query["at"]) >= seconds * int(query["rate"])

    return page.expect_request(far_enough)


def hold(page, seconds):
    button(page, "Talk").hover()
    with sent(page, seconds):
        page.mouse.down()


def status(page):
    return page.locator("#talk-status")


def test_from_the_players_link_past_the_warning_to_a_spoken_roll(shared, site, screen, microphone):
    seconds = microphone("I feed, choleric.")
    marta = screen("Marta", **ALLOWED)
    marta.evaluate("delete Navigator.prototype.mediaDevices")  # as on plain HTTP, anywhere but on loopback
    button(marta, "Talk").tap()
    expect(marta.get_by_role("dialog")).to_contain_text("not private")
    check(marta)
    marta.get_by_role("link", name="Go to the secure page").click()
    marta.locator("#details-button").click()
    marta.locator("#proceed-link").click()
    expect(marta.get_by_role("heading", level=1)).to_have_text("Marta")
    assert marta.url.startswith("https://")

    hold(marta, seconds)
    assert site.heard() == []
    marta.mouse.up()
    expect(marta.locator("#roll")).to_contain_text("Marta, Feed, choleric")
    expect(status(marta)).to_contain_text("Feed")
    assert len(site.heard()) == 1


@pytest.mark.parametrize("how", ["finger", "keyboard", "screen reader"])
def test_one_tap_hears_one_sentence(site, screen, microphone, how):
    microphone("I hunt, sanguine.")
    marta = screen("Marta", **ALLOWED)
    if how == "keyboard":
        tab_to(marta, "Talk")
        marta.keyboard.press("Space")
    else:
        button(marta, "Talk").tap() if how == "finger" else button(marta, "Talk").dispatch_event("click")
    expect(marta.locator("#announcer")).to_contain_text("Marta, Hunt")
    expect(marta.locator(".listening")).to_have_count(0)
    assert (len(site.heard()), marta.locator("#announcer p").count()) == (1, 1)


def test_a_held_key_asks_and_the_answer_is_read_out_in_the_tables_own_voice(site, screen, microphone):
    seconds = microphone("What's my hunger?")
    marta = screen("Marta", **ALLOWED)
    marta.evaluate("""() => {
        const { start } = AudioBufferSourceNode.prototype;
        AudioBufferSourceNode.prototype.start = function (when) {
            this.addEventListener("ended", () => (document.body.dataset.played = this.buffer.duration > 0.2));
            start.call(this, when);
        };
    }""")
    tap(marta, "Options")
    marta.get_by_role("switch", name="Read my answers aloud").click()
    expect(marta.locator("body")).to_have_attribute("data-played", "true")
    marta.keyboard.press("Escape")
    button(marta, "Talk").focus()
    with sent(marta, seconds):
        marta.keyboard.down("Space")
    with marta.expect_response(lambda got: "/api/voice" in got.url and "three" in got.request.post_data):
        marta.keyboard.up("Space")


def test_a_refused_permission_says_so_and_recovers(site, screen, microphone):
    microphone("I hunt, sanguine.")
    marta = screen("Marta", **PHONE, permissions=[])
    button(marta, "Talk").tap()
    expect(marta.locator("#announcer")).to_contain_text("Allow it in the site's settings")
    marta.context.grant_permissions(["microphone"])
    button(marta, "Talk").tap()
    expect(marta.locator("#roll")).to_contain_text("Marta, Hunt")


def test_a_locked_screen_drops_the_sentence_says_so_and_recovers(site, screen, microphone):
    seconds = microphone("I hunt, sanguine.")
    marta = screen("Marta", **ALLOWED)
    hold(marta, seconds)
    with marta.expect_response(lambda answer: "end=cancelled" in answer.url):
        marta.evaluate(HIDE, True)
    marta.mouse.up()
    marta.evaluate(HIDE, False)
    expect(status(marta)).to_contain_text("The screen was locked")
    assert site.heard() == []
    button(marta, "Talk").tap()
    expect(marta.locator("#roll")).to_contain_text("Marta, Hunt")


def test_a_short_drop_loses_no_word_and_a_long_one_says_so(site, screen, microphone):
    seconds = microphone("I hunt, sanguine.")
    marta = screen("Marta", **ALLOWED)
    hold(marta, seconds)
    marta.route("**/api/sound*", lambda route: route.abort())
    marta.mouse.up()
    expect(status(marta)).to_contain_text("Reconnecting")
    marta.unroute("**/api/sound*")
    expect(marta.locator("#roll")).to_contain_text("Marta, Hunt")

    hold(marta, 0.5)
    site.server.stop()
    site.resume()
    expect(status(marta)).to_contain_text("The connection dropped")
    assert len(site.heard()) == 1


def test_an_iphone_gets_a_session_that_fits_a_prompt_wake_lock_and_one_worklet(site, screen, microphone):
    """Chromium has no audio session, so the test lends it one, and notes the order of what is asked."""
    microphone("Nyx hunts, sanguine.")
    phone = screen(link=site.mc_link, **ALLOWED)
    phone.evaluate("""() => {
        window.asked = [];
        navigator.audioSession = { type: "auto" };
        navigator.wakeLock.request = async () => void asked.push(`wake lock, on ${window.event?.type}`);
        const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
        navigator.mediaDevices.getUserMedia = (how) => asked.push(navigator.audioSession.type) && open(how);
        window.AudioWorkletNode = new Proxy(AudioWorkletNode, {
            construct: (Node, given) => asked.push("worklet") && new Node(...given),
        });
    }""")
    tap(phone, "Options")
    with sent(phone, 0):
        press(phone.get_by_role("switch", name="Always listen"))
    assert phone.evaluate("asked") == ["wake lock, on click", "worklet", "play-and-record"]
    phone.evaluate(HIDE, True)
    assert phone.evaluate("navigator.audioSession.type") == "playback"
    phone.evaluate(HIDE, False)
    expect(phone.locator("#roll")).to_contain_text("Nyx, Hunt")
    asked = phone.evaluate("asked")
    assert (asked.count("play-and-record"), asked.count("worklet")) == (2, 1)


def test_the_mcs_phone_listens_all_the_time_and_resumes_after_a_lock(site, screen, microphone):
    microphone("Nyx hunts, sanguine.")
    laptop, phone = screen(), screen(link=site.mc_link, **ALLOWED)
    tap(phone, "Options")
    phone.get_by_role("switch", name="Always listen").click()
    check(phone)
    expect(laptop.locator("#roll")).to_contain_text("Nyx, Hunt")

    phone.evaluate(HIDE, True)
    expect(log(laptop)).to_contain_text("phone has stopped listening")
    microphone("Dmitri slips away, melancholic.")
    phone.evaluate(HIDE, False)
    expect(laptop.locator("#roll")).to_contain_text("Dmitri, Slip Away")
    assert (len(site.heard()), len(site.warnings)) == (2, 1)
