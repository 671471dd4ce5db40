"""`chat` and `log`, as real processes."""

import io
import json
import os
import select
import subprocess
import sys
from types import SimpleNamespace

import pytest

from assistant.cli.prompt import piped_lines, typed_lines
from assistant.config import Config

CHAT = [sys.executable, "-m", "assistant", "chat"]


def test_json_gives_one_object_for_each_line_that_is_not_empty(run):
    played = run(
        "chat",
        "--json",
        stdin="Marta feeds, choleric, rolled 4 and 3\n\n  \nnonsense\npick nine\n" + "x" * 99_999,
    )
    assert [json.loads(row)["status"] for row in played.stdout.splitlines()] == [
        "asking",
        "unclear",
        "refused",
        "refused",
    ]
    assert (played.returncode, played.stderr) == (0, "")


@pytest.mark.parametrize(
    ("encoding", "end"), [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("utf-16-be", "\n"), ("cp1252", "\r")]
)
def test_a_script_is_read_as_people_save_it(encoding, end):
    script = end.join(["add a character called Renée", "Renée’s hunger is 4"]).encode(encoding)
    played = subprocess.run([*CHAT, "--json"], input=script, capture_output=True, check=True)
    assert json.loads(played.stdout.splitlines()[1])["text"] == "Renée: Hunger up to 4."


@pytest.mark.parametrize(("saved", "named", "warnings"), [("cp1252", None, 1), ("mac-roman", "mac-roman", 0)])
def test_a_script_that_is_not_unicode_is_said_to_be_or_is_named(monkeypatch, caplog, saved, named, warnings):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("Renée\nZoë".encode(saved))))
    assert (list(piped_lines(named)), len(caplog.messages)) == (["Renée", "Zoë"], warnings)


@pytest.mark.parametrize(("blanks", "lines"), [(False, ["a", "b"]), (True, ["a", "", "b"])])
def test_enter_alone_is_passed_on_only_when_asked_for(monkeypatch, blanks, lines):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"a\r\n\r\n \r\nb\r\n")))
    assert list(typed_lines(SimpleNamespace(config=Config()), blanks)) == lines


def test_an_open_list_survives_export_and_import(run, tmp_path):
    run("chat", stdin="Marta feeds, rolled seven")
    (tmp_path / "saved.json").write_text(run("export").stdout, encoding="utf-8")
    run("--campaign", "other.db", "import", "saved.json")
    played = run("--campaign", "other.db", "chat", "--json", stdin="two\nreroll 9")
    picked, rerolled = map(json.loads, played.stdout.splitlines())
    assert (picked["slots"], rerolled["roll"]["total"]) == ({"numbers": [2]}, 10)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize("no_color", ["", "1"])
def test_a_terminal_has_completion_and_history_and_honours_no_color(run, no_color):
    run("chat", stdin="Nyx marks a stain")
    ours, theirs = os.openpty()
    settings = os.environ | {"TERM": "xterm", "NO_COLOR": no_color, "PROMPT_TOOLKIT_NO_CPR": "1"}

    def answer(keys, wanted):
        os.write(ours, keys)
        shown = b""
        while wanted not in shown or b">" not in shown.partition(wanted)[2]:
            assert select.select([ours], [], [], 60)[0], shown
            shown += os.read(ours, 4096)
        return shown

    with subprocess.Popen(CHAT, stdin=theirs, stdout=theirs, stderr=theirs, env=settings) as chat:
        try:
            answer(b"", b"\x1b")
            answer(b"\x1b[A\r", b"Stains up to 2")
            answer(b"status of Sio\t\r", b"Siobhan: Hunger 1")
            assert (b"\x1b[31m" in answer(b"pick nine\r", b"No list")) == (not no_color)
            os.write(ours, b"\x04")
            assert chat.wait(60) == 0
        finally:
            chat.kill()
            os.close(ours)
            os.close(theirs)


def test_the_log_is_markdown_of_what_stands(run):
    night = [
        "Marta hunts, choleric, rolled five",
        "correction, sanguine",
        "Nyx hunts 9 in secret",
        "Dmitri marks a stain",
        "undo",
        "new scene",
        "Marta feeds 7",
        "pick three",
        "Marta gains the condition *very* <b>bold</b>",
    ]
    run("chat", stdin="\n".join(night))
    log = run("log").stdout
    assert log.startswith("# Night 1\n\n## Scene 1\n\n- Correction. Marta, Hunt, sanguine: six. Miss. Dice 5")
    assert "## Scene 2" in log
    assert "- Marta: She learns something intimate.\n" in log
    assert not any(word in log for word in ("Nyx", "Dmitri", "<b>", "choose one"))
    assert "*In secret:* Nyx, Hunt" in run("log", "--secrets").stdout


def test_a_comment_in_a_script_is_not_played(run):
    played = run("chat", "--json", stdin="# Marta feeds\nMarta hunts, rolled six\n#2\n")
    statuses = [json.loads(row)["status"] for row in played.stdout.splitlines()]
    assert statuses == ["ignored", "asking", "done"]
