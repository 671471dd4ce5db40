"""Each fault is noticed, printed with its cure, said aloud if there is a voice, and play goes on."""

import signal
import socket

import pytest

HARM = "Marta takes one harm"
pytestmark = pytest.mark.usefixtures("coterie")


def still_types(game):
    game.skip_answers()
    game.type("Dmitri takes one harm")
    return game.answer()["status"] == "done"


def is_said(room, mark):
    room.speaker.wait_for_sound(mark, seconds=1)
    return True


def test_the_microphone_is_unplugged_and_plugged_back(room, start):
    game = start(room)
    game.expect("Listening")
    room.unplug("room")
    assert "plug" in game.expect("No microphone")
    assert is_said(room, 0) and still_types(game)
    room.plug_in("room")
    game.expect("The microphone is back")
    assert game.hears(room, HARM)["status"] == "done"


def test_a_microphone_that_comes_late_is_taken_up(room, start):
    room.unplug("room")
    game = start(room)
    game.expect("No microphone")
    assert still_types(game)
    room.plug_in("room")
    game.expect("Listening")
    assert game.hears(room, HARM)["status"] == "done"


def test_with_no_microphone_it_is_a_chat_that_ends_with_its_input(room, start):
    game = start(room, listen={"device": "Gramophone"})
    game.type(HARM)
    game.process.stdin.close()
    assert game.wait() == 0
    assert 'none is called "Gramophone"' in game.output and "pulse" in game.output
    assert [reply["status"] for reply in game.replies] == ["done"]
    assert "Listening" not in game.output


def test_a_microphone_that_gives_only_zeros(open_room, start):
    room = open_room()
    game = start(room)
    assert "muted" in game.expect("only silence")
    assert is_said(room, 0)
    assert game.hears(room, HARM)["status"] == "done"


def test_sound_that_is_lost_or_a_device_that_hangs(room, start):
    game = start(room)
    game.expect("Listening")
    capture = game.child("capture")
    capture.suspend()
    room.microphone.wait_for_quiet(1)  # ten times what its buffer holds
    capture.resume()
    assert game.hears(room, HARM)["status"] == "done"

    game.child("capture").suspend()
    game.expect("No microphone: it stopped answering")
    game.expect("The microphone is back")
    assert game.hears(room, HARM)["status"] == "done"


def test_the_laptop_wakes(room, start, at_start_up, tmp_path):
    slept = tmp_path / "slept"
    clock = (
        f"import os, time; time.time = lambda now=time.time: now() + 3600 * os.path.exists({str(slept)!r})"
    )
    game = start(room, **at_start_up(clock))
    game.expect("Listening")
    slept.touch()
    game.expect("The microphone is back")
    room.speaker.wait_for_quiet()
    mark = room.speaker.mark()
    assert game.hears(room, "Marta hunts, choleric, rolled four and three")["roll"]["total"] == 9
    assert is_said(room, mark)


def test_no_speaker_until_one_is_plugged_in(room, start):
    room.unplug("speaker")
    game = start(room)
    assert "still printed" in game.expect("No speaker")
    assert game.hears(room, HARM)["status"] == "done"
    room.plug_in("speaker")
    game.expect("The speaker is back")
    room.speaker.wait_for_sound(0, seconds=0.3)


def test_a_hung_voice_holds_nothing_up_and_is_replaced(room, start):
    game = start(room, voice={"earcons": False})
    game.expect("Listening")
    game.child("engines").suspend()
    assert still_types(game)
    assert "restarted" not in game.output
    game.expect("The voice was restarted")
    assert is_said(room, 0)


def test_a_crashed_recogniser_is_replaced_and_that_is_said(room, start):
    game = start(room, voice={"earcons": False})
    game.expect("Listening")
    game.child("decoding").send_signal(signal.SIGSEGV)
    assert "say that again" in game.expect("Recognition failed")
    assert is_said(room, 0) and still_types(game)
    room.speaker.wait_for_quiet()
    assert game.hears(room, HARM)["status"] == "done"


def test_no_portaudio(room, start, at_start_up):
    game = start(room, **at_start_up("import ctypes.util; ctypes.util.find_library = lambda name: None"))
    assert "libportaudio2" in game.expect("No microphone: the PortAudio library is missing")
    assert still_types(game)


def test_no_network_on_first_run(room, start, tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        game = start(
            room,
            HF_ENDPOINT=f"http://127.0.0.1:{closed.getsockname()[1]}",
            HF_HUB_CACHE=str(tmp_path / "cache"),
            MC_ASSISTANT_MODELS=str(tmp_path / "models"),
        )
        assert "models get whisper-base" in game.expect("Cannot listen")
        assert is_said(room, 0) and still_types(game)
        game.type("stop")
        game.process.stdin.close()
        assert game.wait() == 1
