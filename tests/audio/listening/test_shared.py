"""The recogniser's own process, with the real model."""

import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from queue import SimpleQueue

import numpy as np
import psutil
import pytest
from filelock import FileLock

from assistant import models
from assistant.audio.listening import shared
from assistant.audio.listening.shared import SharedRecogniser
from assistant.config import ListenConfig
from assistant.table import Table
from benchmarks.scenes import said

pytestmark = pytest.mark.heavy
COMMANDS = ("Marta feeds, choleric", "Dmitri takes one harm", "Dmitri hunts, sanguine")
LISTEN = ListenConfig(model="whisper-base.en")


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    with Table.open(tmp_path_factory.mktemp("shared") / "campaign.db") as table:
        return table.phrasebook()


@pytest.fixture
def warnings():
    return SimpleQueue()


@pytest.fixture
def recogniser(warnings):
    models.ensure(LISTEN.model)
    with closing(SharedRecogniser(LISTEN, warnings.put)) as recogniser:
        assert recogniser.wait_until_tried()
        yield recogniser


def process():
    (found,) = (child for child in psutil.Process().children() if "decoding" in " ".join(child.cmdline()))
    return found


def begun(recogniser, book, command):
    session = recogniser.session()
    session.begin(book, ["open"])
    session.feed(np.pad(said(command, "rms"), 3200))
    return session


def is_heard(book, session, command):
    return book.read(session.transcript().text, typed=False).intent == book.read(command).intent


def test_several_people_at_once_are_each_heard_by_one_process(recogniser, book):
    sessions = [begun(recogniser, book, command) for command in COMMANDS]
    with ThreadPoolExecutor() as pool:
        assert all(pool.map(is_heard, [book] * 3, sessions, COMMANDS))
    assert process()


def test_a_crash_is_told_and_a_sentence_that_was_begun_outlives_it(recogniser, book, warnings):
    session = begun(recogniser, book, COMMANDS[0])
    process().send_signal(signal.SIGSEGV)
    assert "Recognition failed" in warnings.get(timeout=60)
    assert is_heard(book, session, COMMANDS[0])


def test_a_hung_process_loses_one_utterance_and_is_replaced(recogniser, book, warnings, monkeypatch):
    process().suspend()
    with monkeypatch.context() as patch:
        patch.setattr(shared, "_HUNG", 0.1)
        assert begun(recogniser, book, COMMANDS[0]).transcript().text == ""
    assert "say that again" in warnings.get(timeout=60)
    assert is_heard(book, begun(recogniser, book, COMMANDS[1]), COMMANDS[1])


def test_a_second_opinion_is_worked_out_when_it_is_asked_for(book, warnings):
    models.ensure("whisper-small.en")
    speech = np.pad(said(COMMANDS[0], "rms"), 3200)
    noise = np.random.default_rng(0).normal(0, speech.std(), len(speech)).astype(np.float32)
    with closing(SharedRecogniser(ListenConfig(engine="whisper"), warnings.put)) as recogniser:
        drafts = [
            recogniser.hear(book, frozenset(["open"]), False, speech + gain * noise)
            for gain in (0.5, 1, 1.5, 2)
        ]
        unsure = next(draft for draft in drafts if draft.second_opinion)
        surer = unsure.second_opinion()
        assert surer.text and surer.second_opinion is None
        process().kill()
        warnings.get(timeout=60)
        assert unsure.second_opinion().text == ""


def test_a_model_that_will_not_load_is_a_fault_and_holds_nobody_up(book, warnings, tmp_path):
    with closing(SharedRecogniser(ListenConfig(model=str(tmp_path)), warnings.put)) as recogniser:
        assert not recogniser.wait_until_tried()
        assert "not a whole model" in recogniser.fault and "Cannot listen" in warnings.get(timeout=60)
        assert begun(recogniser, book, COMMANDS[0]).transcript().text == ""


def test_the_larger_model_is_finished_in_the_background_and_taken_up(book, warnings, tmp_path, monkeypatch):
    """Its download is held up by another assistant, which then leaves the finished model."""
    base, small = (models.ensure(name) for name in ("whisper-base.en", "whisper-small.en"))
    monkeypatch.setenv("MC_ASSISTANT_MODELS", str(tmp_path))
    monkeypatch.setattr(shared, "_SETTLING", 0)
    (tmp_path / base.name).symlink_to(base)
    models.want(small.name)
    lines = SimpleQueue()
    with closing(SharedRecogniser(ListenConfig(), warnings.put, lines.put)) as recogniser:
        with FileLock(tmp_path / f".{small.name}.lock"):
            assert recogniser.wait_until_tried()
            assert "in the background" in lines.get(timeout=60)
            assert is_heard(book, begun(recogniser, book, COMMANDS[0]), COMMANDS[0])
            before = process()
            (tmp_path / small.name).symlink_to(small)
        assert "is in use" in lines.get(timeout=120)
        assert process() != before and warnings.empty()
        assert is_heard(book, begun(recogniser, book, COMMANDS[1]), COMMANDS[1])
