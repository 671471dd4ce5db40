"""Synthetic voices sent as a phone sends them, through the real server, recogniser and table."""

import io
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import numpy as np
import pytest
import soundfile

from assistant.audio.floor import HEARD_ELSEWHERE, OUR_OWN_VOICE, Place
from assistant.audio.listening.recogniser import RATE
from assistant.audio.overhearing import Listener
from assistant.config import Config, ListenConfig
from assistant.web import microphones
from benchmarks.room import wait_for
from benchmarks.scenes import in_quiet
from benchmarks.voices import speak

SOUND = {"Content-Type": "application/octet-stream"}
_streams = count()


@pytest.fixture
def recogniser(loaded_recogniser):
    return loaded_recogniser


def said(*parts, after=0.1):
    """Words, and pauses in seconds."""
    sounds = [speak(part) if isinstance(part, str) else np.zeros(int(part * RATE)) for part in parts]
    return in_quiet(np.concatenate(sounds), np.random.default_rng(0), after=after)


class Stream:
    def __init__(self, client, mode="held"):
        self._client = client
        self.about = {"stream": next(_streams), "mode": mode, "rate": RATE, "at": 0}

    def send(self, sound=(), **about):
        content = (np.asarray(sound) * 32767).astype("<i2").tobytes()
        answer = self._client.post("/api/sound", params=self.about | about, content=content, headers=SOUND)
        self.about["at"] = (self.about | about)["at"] + len(sound)
        return answer

    def say(self, sound, **about):
        return self.send(sound, **about).raise_for_status().json()["answers"]


def held(client, *parts):
    [answer] = Stream(client).say(said(*parts), end="said")
    return answer


def commands(site):
    return [(entry.seat, entry.data["intent"]) for entry in site.table.campaign.entries()[1:]]


def test_a_held_button_is_one_sentence_whatever_its_pauses(site, marta):
    stream, sound = Stream(marta), said("I feed,", 1.6, "choleric.")
    assert [stream.say(piece) for piece in np.array_split(sound, 4)] == [[]] * 4
    [answer] = stream.say((), end="said")
    assert answer["text"].startswith("Marta, Feed, choleric")
    assert commands(site) == [("Marta", "move")]


def test_after_a_tap_the_sentence_ends_by_itself(site, marta):
    heard = Stream(marta, "once").send(said("I hunt, sanguine.", after=1.5)).json()
    assert (heard["state"], commands(site)) == ("over", [("Marta", "move")])


def test_speech_has_its_seats_rights(site, mc, marta, visit):
    for line in ("Dmitri feeds, choleric.", "New scene."):
        assert (answer := held(marta, line))["status"] == "refused", (answer["heard"], answer["text"])
    assert Stream(marta, "always").send(said("Dmitri feeds.")).status_code == 403
    assert Stream(visit(site.player_link)).send(said("New scene."), end="said").status_code == 403
    assert commands(site) == []
    assert held(mc, "Dmitri slips away, sanguine.")["recorded"]


def test_two_players_at_once_are_both_heard(site, marta, visit):
    streams = [Stream(marta), Stream(visit(site.player_link, "Dmitri"))]
    first, second = np.array_split(said("I hunt, sanguine."), 2)
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda stream: stream.say(first), streams))
        list(pool.map(lambda stream: stream.say(second, end="said"), streams))
    assert sorted(commands(site)) == [("Dmitri", "move"), ("Marta", "move")]


def test_a_sentence_that_the_laptop_hears_too_happens_once(site, marta, recogniser):
    sound = said("Marta takes one harm.", after=1.5)
    laptop, stream = Listener(site.table, recogniser.session(), Place(site.mic.floor)), Stream(marta)
    laptop.feed(sound[:1])
    with ThreadPoolExecutor() as pool:
        on_the_phone = pool.submit(stream.say, sound, end="said")
        overheard = laptop.feed(sound)
    whys = [reply.why for reply in overheard] + [answer["why"] for answer in on_the_phone.result()]
    assert (sorted(whys), len(commands(site))) == (["", HEARD_ELSEWHERE], 1)


def test_the_mcs_open_phone_lets_pass_talk_the_assistants_voice_and_all_while_muted_or_asleep(site, mc):
    command = said("Nyx hunts, sanguine.", after=1.5)
    [talk] = Stream(mc, "always").say(said("Could you pass me the pizza, please?", after=1.5))
    assert (talk["status"], talk["aloud"]) == ("ignored", [])
    site.mic.muted = True
    assert Stream(mc, "always").say(command) == []
    site.mic.muted, site.mic.voice_busy = False, lambda: True
    assert [answer["why"] for answer in Stream(mc, "always").say(command)] == [OUR_OWN_VOICE]
    site.mic.voice_busy = lambda: False
    assert site.table.say("go to sleep").steer == "sleep"
    assert [answer["why"] for answer in Stream(mc, "always").say(command)] == ["asleep"]
    site.table.say("wake up")
    Stream(mc, "always").say(command)
    assert commands(site) == [(None, "move")]


def test_a_piece_sent_twice_counts_once(site, marta):
    stream, sound = Stream(marta), said("I take one harm.")
    assert stream.say(sound, end="said") == stream.say(sound, end="said", at=0)
    assert len(commands(site)) == 1


@pytest.mark.parametrize(
    ("then", "status"),
    [({"end": "cancelled"}, 200), ({"end": "said", "at": 1}, 410), ({"end": "said", "age": 21}, 410)],
    ids=["cancelled", "with a gap", "stale"],
)
def test_a_broken_sentence_is_not_acted_on(site, marta, then, status):
    stream = Stream(marta)
    stream.say(said("I hunt"))
    assert stream.send(**then).status_code == status
    assert stream.send(end="said").status_code == 410
    assert commands(site) == []


def test_the_mc_is_told_when_their_phone_falls_silent(site, mc, monkeypatch):
    monkeypatch.setattr(microphones, "IDLE", 0.2)
    with mc.stream("GET", "/api/events") as events:
        lines = events.iter_lines()
        next(lines)
        Stream(mc, "always").say(np.zeros(RATE))
        assert any("has stopped listening" in line for _, line in zip(range(10), lines, strict=False))


def test_length_rate_and_number_are_bounded(site, mc, marta, visit, monkeypatch):
    quiet = np.zeros(8 * RATE)
    for client, mode, status in ((marta, "held", 413), (mc, "always", 429)):
        stream = Stream(client, mode)
        assert [stream.send(quiet).status_code for _ in range(2)] == [200, status]
    assert Stream(marta).send(np.zeros(microphones.MAX_PIECE // 2 + 1)).status_code == 413
    for odd in ({"rate": 1}, {"mode": "loud"}, {"age": "nan"}, {"stream": "x" * 65}):
        assert Stream(marta).send(**odd).status_code == 400

    older, newer = Stream(marta), Stream(marta)
    assert [each.send([0]).status_code for each in (older, newer, older)] == [200, 200, 410]
    monkeypatch.setattr(microphones, "MOST_STREAMS", 1)
    assert "Too many people" in Stream(visit(site.player_link, "Nyx")).send().json()["error"]
    assert any(Stream(marta).send().status_code == 429 for _ in range(60))
    assert commands(site) == []


@pytest.mark.parametrize("recogniser", [None])
def test_a_page_with_no_laptop_microphone_loads_its_own_recogniser(site, marta):
    stream, sound = Stream(marta), said("I take one harm.")
    wait_for(lambda: stream.send(sound, end="said", at=0).json()["state"] != "starting", "the recogniser")
    assert [seat for seat, _ in commands(site)] == ["Marta"]


@pytest.mark.parametrize("recogniser", [None])
def test_a_recogniser_that_will_not_load_is_explained_to_the_mc(site, mc, marta, tmp_path):
    site.table.config = Config(listen=ListenConfig(model=str(tmp_path / "gone")))
    faults = [
        wait_for(lambda c=client: Stream(c).send().json().get("error"), "a fault") for client in (mc, marta)
    ]
    assert all("You can still type" in fault for fault in faults)
    assert ["gone" in fault for fault in faults] == [True, False]


def test_a_press_with_no_words_says_so(marta):
    [answer] = Stream(marta).say(np.zeros(RATE), end="said")
    assert (answer["status"], "heard nothing" in answer["text"]) == ("unclear", True)


def test_an_answer_is_read_to_whoever_asked_and_a_secret_to_the_mc_alone(site, mc, marta):
    def aloud(client, text):
        return client.post("/api/say", json={"text": text}).json()["aloud"]

    assert "three" in " ".join(aloud(marta, "what's my hunger"))
    assert "Hunt" in " ".join(aloud(mc, "Marta hunts, rolled ten, in secret"))
    assert not any("Hunt" in " ".join(aloud(marta, text)) for text in ("repeat", "recap", "why that total"))
    sound, rate = soundfile.read(io.BytesIO(marta.post("/api/voice", json={"text": "Hunger three."}).content))
    assert len(sound) > rate / 4 and np.abs(sound).max() > 0.1
    assert marta.post("/api/voice", json={"text": "long " * 100}).status_code == 400


@pytest.mark.parametrize("dice", ["real", "virtual"])
def test_a_roll_is_followed_across_the_seated_phones(site, mc, marta, dice):
    assert site.table.say("we roll our own dice" if dice == "real" else "you roll the dice").status == "done"
    held(marta, "I want to get out through the window before he sees me.")
    [called] = Stream(mc, "always").say(said("Okay, give me a Slip Away.", after=1.5))
    if dice == "real":
        assert (called["status"], called["aloud"]) == ("asking", [])
        held(marta, "That's a nine.")
    [roll] = site.table.game.rolls
    assert (roll.call.character, roll.call.move) == ("Marta", "slip_away")
    assert dice != "real" or roll.total == 9
