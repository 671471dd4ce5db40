"""The set-up script's manners. The package manager is a stand-in, since a test must not install anything."""

import sys

import pytest

from scripts import bootstrap

NEW, GOOD, OLD = (["python" + ".".join(map(str, v)), v, "linux-x86_64"] for v in ([3, 15], [3, 12], [3, 9]))
NO_WHEELS = "ERROR: No matching distribution found for onnxruntime>=1.20"
OFFLINE = f"WARNING: Retrying (Retry(total=0)) after connection broken\n{NO_WHEELS}"


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux needs system packages")
@pytest.mark.parametrize(
    ("user", "answer", "installs"), [(0, None, "apt-get"), (1000, True, "sudo"), (1000, False, None)]
)
def test_system_packages_are_announced_and_sudo_needs_a_yes(monkeypatch, capsys, user, answer, installs):
    ran = []
    monkeypatch.setattr(bootstrap.shutil, "which", lambda name: name in ("apt-get", "sudo"))
    monkeypatch.setattr(bootstrap.os, "geteuid", lambda: user)
    monkeypatch.setattr(bootstrap, "agrees", lambda question: answer)
    monkeypatch.setattr(bootstrap, "succeeds", lambda *command: not ran.append(command))

    bootstrap.install_system_packages(testing=False)

    printed = capsys.readouterr()
    assert (printed.out, "espeak-ng" in printed.err, "chromium" in printed.err) == ("", True, False)
    assert [command[0] for command in ran if "espeak-ng" in command] == ([installs] if installs else [])


@pytest.fixture
def install(monkeypatch, tmp_path):
    """Gives how the environment was made, and whether speech went into it."""

    def install(here, venv=None, fetched=None, complaint=""):
        made, installed = [], []

        def pip_install(*arguments):
            installed.append("[speech" in str(arguments[-1]))
            return complaint if installed[-1] else ""

        monkeypatch.setattr(bootstrap, "STAMP", tmp_path / "installed.txt")
        monkeypatch.setattr(bootstrap, "describe", lambda _: venv)
        monkeypatch.setattr(bootstrap, "pythons_here", lambda: filter(None, [venv, *here]))
        monkeypatch.setattr(bootstrap, "fetch_python", lambda: fetched)
        monkeypatch.setattr(bootstrap, "succeeds", lambda *command: not made.extend(command))
        monkeypatch.setattr(bootstrap, "pip_install", pip_install)
        bootstrap.install_project(testing=False)
        return made[0], "--clear" in made, installed[-1]

    return install


def test_a_python_with_speech_is_found(install):
    assert install([NEW, OLD, GOOD]) == (GOOD[0], True, True)


def test_a_python_is_fetched_when_none_here_will_do(install):
    assert install([OLD], fetched=GOOD) == (GOOD[0], True, True)


@pytest.mark.parametrize(("venv", "cleared"), [(NEW, True), (GOOD, False)])
def test_an_environment_is_kept_only_if_its_python_is(install, venv, cleared):
    assert install([GOOD], venv) == (GOOD[0], cleared, True)


@pytest.mark.parametrize(("python", "complaint"), [(NEW, ""), (GOOD, NO_WHEELS)])
def test_with_no_wheels_for_speech_typed_play_is_installed(install, capsys, python, complaint):
    assert install([python], complaint=complaint) == (python[0], True, False)
    assert "no wheels for Python 3.1" in capsys.readouterr().err


def test_a_lost_network_is_not_taken_for_a_lack_of_wheels(install):
    with pytest.raises(SystemExit, match="Check the network"):
        install([GOOD], complaint=OFFLINE)
    assert not bootstrap.STAMP.exists()


@pytest.mark.parametrize(
    ("version", "kind", "speech"),
    [
        ([3, 14], "win-amd64", True),
        ([3, 13], "win-arm64", False),
        ([3, 14], "macosx-10.15-universal2", False),
    ],
)
def test_which_pythons_have_speech(version, kind, speech):
    assert bootstrap.has_speech(["python", version, kind]) == speech


def test_a_real_python_is_described_and_a_missing_one_is_not():
    assert bootstrap.describe(sys.executable)[1] == list(sys.version_info[:2])
    assert bootstrap.describe("no-such-python") is None
