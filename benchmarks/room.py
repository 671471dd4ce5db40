"""A room without hardware: a private PulseAudio server with a virtual microphone and speaker.

Needs Debian's pulseaudio, pulseaudio-utils and libasound2-plugins, and so Linux.
"""

import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path

import numpy as np
import psutil

from assistant.audio.listening.recogniser import RATE

PATIENCE = 60  # seconds before a wait fails; generous, because it is only reached when something is wrong
_RAW = ["--raw", "--format=float32le", f"--rate={RATE}", "--channels=1"]
_BLOCK = RATE // 100
_AUDIBLE = 0.01


def available():
    return all(shutil.which(program) for program in ("pulseaudio", "pactl", "pacat", "parec"))


def wait_for(condition, what, patience=None):
    """The condition's value, as soon as it is true."""
    deadline = time.monotonic() + (patience or PATIENCE)
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited in vain for {what() if callable(what) else what}")
        time.sleep(0.01)
    return value


class Recorder:
    """All the sound on one device, in blocks of 10 ms, with the time at which each came."""

    def __init__(self, room, device):
        self.blocks = []
        self.on_block = lambda samples: None
        self.process = room.start("parec", f"--device={device}.monitor", "--latency-msec=10", *_RAW)
        threading.Thread(target=self._record, daemon=True).start()

    def _record(self):
        with suppress(ValueError):  # the room closes the pipe
            while len(data := self.process.stdout.read(4 * _BLOCK)) == 4 * _BLOCK:
                self.blocks.append((time.perf_counter(), np.frombuffer(data, np.float32)))
                self.on_block(self.blocks[-1][1])

    def mark(self):
        return len(self.blocks)

    def sound(self, since=0):
        return np.concatenate([np.zeros(0, np.float32), *(block for _, block in self.blocks[since:])])

    def audible(self, since=0):
        """The times of the blocks that have sound in them."""
        return [when for when, block in self.blocks[since:] if np.abs(block).max() > _AUDIBLE]

    def wait_for_sound(self, since, seconds=0.0):
        wait_for(lambda: len(self.audible(since)) > seconds * 100, "a sound")

    def wait_for_quiet(self, seconds=1.0):
        """Until that much silence has been recorded from now on."""
        full, blocks = self.mark() + round(seconds * 100), round(seconds * 100)
        wait_for(lambda: self.mark() >= full and not self.audible(-blocks), "quiet")


class Room:
    """With `looped`, the speaker plays straight into the microphone."""

    def __init__(self, looped=False):
        self._folder = tempfile.TemporaryDirectory(prefix="room-")
        self._processes = []
        self._looped = looped
        socket = Path(self._folder.name) / "socket"
        self.env = {
            "PULSE_SERVER": f"unix:{socket}",
            "PULSE_SOURCE": "room.monitor",
            "PULSE_SINK": "room" if looped else "speaker",
        }
        private = dict.fromkeys(("HOME", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME"), self._folder.name)
        self.server = self.start(
            *("pulseaudio", "-n", "--exit-idle-time=-1", "--use-pid-file=no"),
            *("-L", f"module-native-protocol-unix auth-anonymous=1 socket={socket}"),
            **private,
        )
        wait_for(lambda: socket.exists() and self._control("info").returncode == 0, "PulseAudio")
        self._modules = {}
        self.plug_in("speaker", "room")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for process in reversed(self._processes):
            process.kill()
            process.wait()
            for pipe in (process.stdin, process.stdout):
                with suppress(OSError):
                    pipe.close()
        self._folder.cleanup()

    def start(self, *command, **env):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        self._processes.append(subprocess.Popen(command, env=os.environ | self.env | env, **pipes))
        return self._processes[-1]

    def _control(self, *command):
        return subprocess.run(["pactl", *command], env=os.environ | self.env, capture_output=True, text=True)

    def plug_in(self, *devices):
        recorders = {}
        for device in devices:
            loaded = self._control("load-module", "module-null-sink", f"sink_name={device}", "norewinds=1")
            self._modules[device] = loaded.stdout.strip()
            recorders[device] = Recorder(self, device)
        for device, recorder in recorders.items():
            wait_for(recorder.mark, f"the {device} to start")
            if device == "room":
                self.microphone = recorder
            if device == self.env["PULSE_SINK"]:
                self.speaker = recorder

    def unplug(self, device):
        for process in self._processes:  # or the server would move them to the other device
            if any(argument.startswith(f"--device={device}") for argument in process.args):
                process.kill()
        self._control("unload-module", self._modules.pop(device))

    def say(self, samples):
        """Play this at the microphone, and return when it is over."""
        player = self.start("pacat", "--device=room", "--latency-msec=200", *_RAW)
        player.communicate(np.asarray(samples, np.float32).tobytes(), timeout=PATIENCE)

    def hum(self, decibels=-60):
        """From now on the room has the faint noise of a real one."""
        player = self.start("pacat", "--device=room", "--latency-msec=500", *_RAW)
        noise = np.random.default_rng(0).normal(0, 10 ** (decibels / 20), 5 * RATE).astype(np.float32)

        def play():
            with suppress(OSError, ValueError):
                while True:
                    player.stdin.write(noise.tobytes())

        threading.Thread(target=play, daemon=True).start()

    def echo(self, response):
        """From now on the speaker reaches the microphone about 0.2 s later, through this response."""
        player = self.start("pacat", "--device=room", "--latency-msec=200", *_RAW)
        ringing = np.zeros(len(response) + _BLOCK - 1, np.float32)

        def relay(block):
            ringing[:] = np.concatenate([ringing[_BLOCK:], np.zeros(_BLOCK)])
            if block.any():
                ringing[:] += np.convolve(block, response)
            with suppress(OSError, ValueError):
                player.stdin.write(ringing[:_BLOCK].tobytes())
                player.stdin.flush()

        self.speaker.on_block = relay


class Program:
    """A real process in the room, with its output collected line by line."""

    def __init__(self, env, *arguments, module="assistant"):
        self.process = subprocess.Popen(
            [sys.executable, "-m", module, *map(str, arguments)],
            env=os.environ | env,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            start_new_session=True,
        )
        self.lines, self.replies = [], []
        self._seen = self._answered = 0
        self._readers = [
            threading.Thread(target=self._read, args=(pipe,), daemon=True)
            for pipe in (self.process.stdout, self.process.stderr)
        ]
        for reader in self._readers:
            reader.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.process.poll() is None:
            self.signal(signal.SIGCONT)
            self.signal(signal.SIGINT)
            with suppress(subprocess.TimeoutExpired):
                self.process.wait(10)
            self.signal(signal.SIGKILL)
        self.wait()
        with suppress(OSError):
            self.process.stdin.close()

    def _read(self, pipe):
        with pipe:
            for line in pipe:
                if line.startswith("{"):
                    self.replies.append(json.loads(line))
                self.lines.append(line.rstrip("\n"))

    @property
    def output(self):
        return "\n".join(self.lines)

    @property
    def answers(self):
        return [reply for reply in self.replies if reply["status"] != "ignored"]

    def signal(self, number):
        """Signal it and its children, as a terminal does."""
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, number)

    def wait(self):
        status = self.process.wait(PATIENCE)
        for reader in self._readers:
            reader.join(PATIENCE)
        return status

    def type(self, line):
        self.process.stdin.write(line + "\n")
        self.process.stdin.flush()

    def wait_for(self, condition, what):
        return wait_for(condition, lambda: f"{what} in:\n{self.output}")

    def expect(self, text):
        """The next line that holds this text."""

        def found():
            return next((n + 1 for n in range(self._seen, len(self.lines)) if text in self.lines[n]), 0)

        self._seen = self.wait_for(found, repr(text))
        return self.lines[self._seen - 1]

    def answer(self):
        """The next reply under --json that was not ignored."""
        self.wait_for(lambda: len(self.answers) > self._answered, "an answer")
        self._answered += 1
        return self.answers[self._answered - 1]

    def skip_answers(self):
        self._answered = len(self.answers)

    def child(self, module):
        """Its worker process that runs this module."""

        def found():
            with suppress(psutil.Error):
                children = psutil.Process(self.process.pid).children()
                return next((child for child in children if module in " ".join(child.cmdline())), None)

        return self.wait_for(found, module)
