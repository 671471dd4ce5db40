"""Keeps every test away from the user's own campaigns and settings."""

import gc
import os
import subprocess
import sys
from contextlib import chdir

import pytest
from click.testing import CliRunner
from hypothesis import settings

from assistant.cli.main import cli
from assistant.config import models_dir

# As the program does: sweeping the grammars over and over would take a third of the time.
gc.set_threshold(200_000)

# Models are large, so all tests share the one real cache.
os.environ["MC_ASSISTANT_MODELS"] = str(models_dir())

# A bug must fail its test, and not pass as a polite refusal.
os.environ["MC_ASSISTANT_DEBUG"] = "1"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# Using any of these makes a test heavy. Others say so themselves, with `pytest.mark.heavy`.
HEAVY_FIXTURES = {"browser", "loaded_recogniser", "open_room", "vosk_folder"}

IN_PROCESS = {"chat", "--text", "import", "export", "log", "book", "pack", "restore"}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if not HEAVY_FIXTURES.isdisjoint(item.fixturenames):
            item.add_marker(pytest.mark.heavy)


@pytest.fixture(scope="session", autouse=True)
def _session_home(tmp_path_factory):
    """Covers fixtures of a wider scope, which start before `home`."""
    os.environ["MC_ASSISTANT_HOME"] = str(tmp_path_factory.mktemp("home"))


@pytest.fixture(autouse=True)
def home(_session_home, tmp_path_factory, monkeypatch):
    """The data and config folder of this test alone."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("MC_ASSISTANT_HOME", str(folder))
    return folder


@pytest.fixture
def run(tmp_path):
    """Runs the program in `tmp_path`: `run("chat", stdin="Marta feeds")`. Sound gets a process of its own."""

    def run(*arguments, stdin="", **options):
        arguments = list(map(str, arguments))
        if not options and IN_PROCESS.intersection(arguments):
            with chdir(tmp_path):
                done = CliRunner().invoke(
                    cli, arguments, stdin, catch_exceptions=False, prog_name="mc-assistant"
                )
            return subprocess.CompletedProcess(arguments, done.exit_code, done.stdout, done.stderr)
        return subprocess.run(
            [sys.executable, "-m", "assistant", *arguments],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            **{"cwd": tmp_path, "timeout": 300, **options},
        )

    return run
