"""The set-up script's manners. The package manager is a stand-in, since a test must not install anything."""

import sys

import pytest

from scripts import bootstrap

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux needs system packages")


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
