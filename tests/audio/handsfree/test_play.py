"""Play by voice, from the microphone to the speaker."""

import json
import os
import signal
import subprocess
import sys
from http.cookiejar import CookieJar
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import numpy as np
import psutil
import pytest

from assistant import models
from benchmarks.room import wait_for
from benchmarks.scenes import in_a_room, said

PARTIAL_FEED = "Marta feeds, choleric, rolled four and three"


def test_a_spoken_roll_is_answered_aloud_and_a_spoken_two_updates_the_sheet(
    room, start, run, sheets, tmp_path
):
    (tmp_path / "marta.json").write_text(
        '{"characters": [{"name": "Marta", "hunger": 3, "resonances": {"choleric": 2},'
        ' "harm": {"superficial": 3}}]}'
    )
    assert run("import", "marta.json").returncode == 0
    game = start(room, listen={"model": ""}, voice={"earcons": False})
    assert game.expect("Listening").startswith("Listening")
    game.process.stdin.close()
    assert not room.speaker.audible()

    roll = game.hears(room, PARTIAL_FEED)
    assert (roll["status"], roll["roll"]["total"]) == ("asking", 9)
    room.speaker.wait_for_sound(0, seconds=1)
    assert game.hears(room, "Two")["slots"] == {"numbers": [2]}
    assert (sheets()["Marta"]["hunger"], sheets()["Marta"]["harm"]["superficial"]) == (2, 1)


@pytest.mark.parametrize("path", ["looped", "late, quiet and reverberant"])
def test_it_never_answers_itself_and_can_be_interrupted(open_room, start, coterie, path):
    room = open_room(looped=path == "looped")
    room.hum()
    if path != "looped":
        room.echo(in_a_room(np.eye(1, 6400)[0], np.random.default_rng(0)) / 2)
    game = start(room, voice={"rate": 220})
    game.expect("Listening")

    # These replies hold whole commands, the options' own words, and the numbers that would pick them.
    for line in ("help", PARTIAL_FEED):
        mark = room.speaker.mark()
        game.type(line)
        game.answer()
        room.speaker.wait_for_sound(mark, seconds=1)
        room.speaker.wait_for_quiet(2)
    assert len(game.answers) == 2, game.output

    interruptions = {"Two": "choose", "Dmitri takes one harm": "gain", "Assistant, stop": "stop"}
    for words, intent in interruptions.items():
        game.type("read the list")
        game.answer()
        room.speaker.wait_for_sound(room.speaker.mark(), seconds=1)
        assert game.hears(room, words)["intent"] == intent
    mark = room.speaker.mark()
    room.speaker.wait_for_quiet()
    assert len(room.speaker.audible(mark)) < 100  # of 10 ms each; the list had several seconds to go
    assert len(game.answers) == 2 + 2 * len(interruptions), game.output


def test_a_whole_game_with_no_eyes_and_no_hands(room, start, sheets):
    models.ensure("whisper-small.en")  # a new name is free text, which the smaller model alone can miss
    game = start(room, listen={"model": ""}, voice={"rate": 400})
    game.process.stdin.close()
    room.speaker.wait_for_sound(0, seconds=2)  # the introduction

    def converse(words):
        room.speaker.wait_for_quiet(0.5)
        mark, reply = room.speaker.mark(), game.hears(room, words)
        assert reply["spoken"] and reply["status"] in ("done", "asking"), reply
        room.speaker.wait_for_sound(mark, seconds=0.1)
        return reply

    assert converse("Assistant, new character called Oliver")["status"] == "asking"
    converse("Two")
    converse("Done")
    assert "Oliver" in converse("Assistant, help")["spoken"]
    assert converse("Assistant, faster")["steer"] == "faster"
    harm = converse("Oliver takes two harm")
    assert converse("Assistant, repeat")["spoken"] == harm["spoken"]
    assert converse("Assistant, recap")["intent"] == "recap"
    assert converse("Assistant, undo")["intent"] == "undo"
    assert converse("Oliver stays chill, choleric, rolled six and four")["roll"]["total"] == 12
    converse("Assistant, quit")
    assert game.wait() == 0
    (oliver,) = sheets().values()
    assert (oliver["name"], oliver["resonances"]["choleric"], oliver["harm"]["superficial"]) == (
        "Oliver",
        2,
        0,
    )


def test_key_mode_hears_only_after_the_key(room, start, coterie):
    game = start(room, listen={"mode": "key"})
    game.expect("Listening")
    assert game.lets_pass(room, "Dmitri takes one harm")
    mark = room.speaker.mark()
    game.type("")
    room.speaker.wait_for_sound(mark)  # the tone
    assert game.hears(room, "Marta takes one harm")["status"] == "done"
    assert len(game.answers) == 1


def test_typed_sleep_stops_the_listening_and_a_spoken_wake_up_restores_it(room, start, coterie):
    game = start(room, voice={"engine": "off"})
    game.expect("Listening")
    game.type("go to sleep")
    game.answer()
    assert game.lets_pass(room, "Dmitri takes one harm")
    game.hears(room, "Assistant, wake up")
    game.hears(room, "Marta takes one harm")
    assert [reply["intent"] for reply in game.answers] == ["sleep", "wake", "gain"]
    assert not room.speaker.audible()


def test_the_page_is_served_alongside_and_shows_a_spoken_roll(room, start, coterie):
    game = start(room, "listen", "--json", "--serve", "--port", "0")
    link = next(word for word in game.expect("http://").split() if word.startswith("http://"))
    game.expect("Listening")
    reply = game.hears(room, "Marta takes two harm")
    browser = build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar()))
    browser.open(link).close()
    with browser.open("/".join([*link.split("/")[:3], "api/state"])) as response:
        assert reply["text"] in json.dumps(json.load(response))


def test_nothing_touches_the_network_once_the_model_is_there(room, start, coterie, at_start_up, tmp_path):
    log = tmp_path / "network"
    spy = f"""
import sys
def spy(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo", "socket.gethostbyname", "socket.sendto"):
        open({str(log)!r}, "a").write(f"{{event}} {{arguments}}")
open({str(log)!r}, "a").close()
sys.addaudithook(spy)
"""
    game = start(room, listen={"model": ""}, **at_start_up(spy))
    game.expect("Listening")
    game.hears(room, "Marta takes one harm")
    assert log.read_text() == ""
    assert psutil.Process(game.process.pid).net_connections("inet") == []


@pytest.mark.parametrize("how", ["Ctrl-C", "killed"])
def test_no_process_is_left_behind(room, start, how):
    game = start(room)
    game.expect("Listening")
    children = psutil.Process(game.process.pid).children()
    assert len(children) == 4
    if how == "killed":
        game.process.kill()
    else:
        game.signal(signal.SIGINT)
        assert (game.wait(), "Traceback" in game.output) == (0, False)

    def gone(child):
        try:
            return child.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    wait_for(lambda: all(map(gone, children)), "the workers to end")


@pytest.mark.parametrize("how", ["Ctrl-C", "a spoken quit"])
def test_a_terminal_is_left_as_it_was_found(room, coterie, how):
    import termios

    ours, theirs = os.openpty()
    before = termios.tcgetattr(theirs)
    os.set_blocking(ours, False)
    screen = bytearray()

    def shows(text):
        try:
            screen.extend(os.read(ours, 4096))
        except BlockingIOError:
            return text in screen

    env = os.environ | room.env | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}
    terminal = {"stdin": theirs, "stdout": theirs, "stderr": theirs}
    game = subprocess.Popen([sys.executable, "-m", "assistant"], env=env, **terminal)
    try:
        wait_for(lambda: shows(b"Listening"), lambda: screen[-1500:])
        os.write(ours, b"marta takes 1 harm\r")
        wait_for(lambda: shows(b" Harm.") and termios.tcgetattr(theirs) != before, lambda: screen[-1500:])
        if how == "Ctrl-C":
            os.write(ours, b"\x03")
        else:
            room.say(said("Assistant, quit", "rms"))
        wait_for(lambda: shows(b"") and game.poll() is not None, lambda: screen[-1500:])
        assert (game.returncode, termios.tcgetattr(theirs)) == (0, before)
    finally:
        game.kill()
        os.close(ours)
        os.close(theirs)
