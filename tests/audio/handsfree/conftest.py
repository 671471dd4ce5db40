"""The real `listen` process, in a virtual room. Tests wait for what they expect, never for a set time."""

import json
from contextlib import ExitStack

import pytest

from assistant import models
from benchmarks.room import Program, Room, available
from benchmarks.scenes import said


@pytest.fixture
def open_room():
    if not available():
        pytest.skip("needs PulseAudio")
    models.ensure("whisper-base.en")
    with ExitStack() as stack:
        yield lambda **options: stack.enter_context(Room(**options))


@pytest.fixture
def room(open_room):
    room = open_room()
    room.hum()
    return room


class Game(Program):
    def hears(self, room, text):
        """Say it once, and give the answer."""
        self.skip_answers()
        self._say(room, text)
        return self.answer()

    def lets_pass(self, room, text):
        """Say it once, and give the reason that it got no answer."""
        before = len(self.replies)
        self._say(room, text)
        return self.wait_for(lambda: self.replies[before:], f"any reply to {text!r}")[0]["why"]

    def _say(self, room, text):
        """A fault can be reported while the model still loads, and nothing is heard until it has."""
        self.wait_for(lambda: "Listening on" in self.output, "Listening")
        room.say(said(text, "rms"))


@pytest.fixture
def start(open_room, home):
    """`start(room, "listen", listen={...})`: keywords are sections of the config, or else variables."""
    with ExitStack() as stack:

        def start(room, *arguments, listen=(), voice=(), **env):
            sections = {"listen": {"model": "whisper-base.en", **dict(listen)}, "voice": dict(voice)}
            lines = (
                f"{name}.{key} = {json.dumps(value)}\n"
                for name, section in sections.items()
                for key, value in section.items()
            )
            (home / "config.toml").write_text("".join(lines))
            return stack.enter_context(Game(room.env | env, *(arguments or ("listen", "--json"))))

        yield start


@pytest.fixture
def coterie(run, tmp_path):
    """With characters of its own, a campaign has no introduction to sit through."""
    (tmp_path / "coterie.csv").write_text("name,choleric,hunger\nMarta,2,3\nDmitri,1,2\n")
    assert run("import", "coterie.csv").returncode == 0


@pytest.fixture
def sheets(run):
    return lambda: {sheet["name"]: sheet for sheet in json.loads(run("export").stdout)["characters"]}


@pytest.fixture
def at_start_up(tmp_path):
    """Variables that make every Python process run this code first."""

    def at_start_up(code):
        (tmp_path / "sitecustomize.py").write_text(code)
        return {"PYTHONPATH": str(tmp_path)}

    return at_start_up
