import json
import os
from importlib.metadata import version

import pytest
from click.testing import CliRunner

from assistant.cli.main import COMMANDS, cli


def test_the_version_is_the_packages(run):
    assert run("--version").stdout == f"mc-assistant {version('mc-assistant')}\n"


@pytest.mark.parametrize("command", [[], *([name] for name in COMMANDS)], ids=str)
def test_every_help_page_has_an_example(command):
    result = CliRunner().invoke(cli, [*command, "--help"], prog_name="mc-assistant")
    assert result.exit_code == 0
    assert "mc-assistant" in result.output.split("\n", 1)[1]


def test_a_misspelt_command_is_wrong_usage_with_a_suggestion(run):
    result = run("exprot")
    assert (result.returncode, 'Did you mean "export"?' in result.stderr) == (2, True)


def test_a_fault_is_one_line_on_standard_error(run, tmp_path, home):
    (tmp_path / "broken.toml").write_text("[rules]\nblood_pol = 3")
    result = run("--config", "broken.toml", "chat", stdin="Marta feeds\n")
    assert (result.returncode, result.stdout) == (1, "")
    assert result.stderr == 'broken.toml: rules.blood_pol: unknown key. Did you mean "blood_pool"?\n'
    assert list(home.iterdir()) == []


def test_the_shell_completes_commands(run):
    assert "_MC_ASSISTANT_COMPLETE" in run("completion", "fish").stdout
    typed = {"_MC_ASSISTANT_COMPLETE": "bash_complete", "COMP_WORDS": "mc-assistant exp", "COMP_CWORD": "1"}
    assert run(env=os.environ | typed).stdout.split() == ["plain,export"]


def test_names_survive_a_locale_that_cannot_spell_them(run, tmp_path, home):
    (tmp_path / "coterie.csv").write_text("name\nRenée\n", "utf-8")
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert run("import", "coterie.csv", env=ascii_only).stdout == "Imported Renée.\n"
    assert json.loads(run("export", env=ascii_only).stdout)["characters"][0]["name"] == "Renée"
    assert (home / "campaign.db").exists()


def test_an_import_warns_of_sound_alikes_and_unknown_moves(run, tmp_path):
    (tmp_path / "coterie.csv").write_text("name,advanced\nMarta,Feed\nMartha,slip awya\nNyx,\n")
    result = run("import", "coterie.csv")
    assert (result.returncode, result.stdout) == (0, "Imported Marta, Martha, Nyx.\n")
    unknown, alike = result.stderr.splitlines()
    assert unknown.endswith('Did you mean "slip_away"?')
    assert alike.startswith("Martha sounds like Marta.")


def test_an_open_list_and_the_log_move_to_another_campaign(run, tmp_path):
    run("--campaign", "here.db", "chat", stdin="Marta feeds, choleric, rolled four and three\n")
    exported = run("--campaign", "here.db", "export").stdout
    (tmp_path / "night.json").write_text(exported, "utf-16")  # as PowerShell's > saves it

    assert run("--campaign", "there.db", "import", "night.json").returncode == 0
    assert run("--campaign", "there.db", "export").stdout == exported
    assert "Feed" in run("--campaign", "there.db", "log").stdout
    answers = run("--campaign", "there.db", "chat", "--json", stdin="pick one\ncorrection, sanguine\n").stdout
    picked, corrected = map(json.loads, answers.splitlines())
    assert (picked["intent"], picked["slots"]["numbers"]) == ("choose", [1])
    assert corrected["roll"]["dice"] == [4, 3]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--config", "~nobody-here/config.toml", "export"], "There is no file"),
        (["--config", "odd.toml", "chat"], "Cannot read"),
        (["--campaign", ".", "restore"], "no usable backup"),
    ],
)
def test_an_odd_path_is_a_fault_with_its_cause(tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "odd.toml").write_text('[rules]\nhouse = "a\\u0000"')
    result = CliRunner().invoke(cli, arguments)
    assert (result.exit_code, cause in result.stderr) == (1, True)


def test_a_bug_is_one_line_unless_the_details_are_asked_for(monkeypatch):
    monkeypatch.setattr("assistant.campaign.transfer.export", lambda *_: 1 / 0)
    assert isinstance(CliRunner().invoke(cli, ["export"]).exception, ZeroDivisionError)
    monkeypatch.delenv("MC_ASSISTANT_DEBUG")
    result = CliRunner().invoke(cli, ["export"])
    [line] = result.stderr.splitlines()
    assert (result.exit_code, "ZeroDivisionError" in line, "MC_ASSISTANT_DEBUG" in line) == (1, True, True)
