"""Sets up a checkout, then runs the assistant or its tests. Needs only Python itself.

    bootstrap.py start [ARGUMENTS]    what scripts/start runs
    bootstrap.py test [ARGUMENTS]     what scripts/test runs

Everything it prints goes to standard error, so `scripts/start chat --json` can be piped.
"""

import ctypes.util
import hashlib
import importlib.util
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
STAMP = VENV / "installed.txt"

INSTALLERS = {
    "apt-get": ["apt-get", "install", "-y", "--no-install-recommends"],
    "dnf": ["dnf", "install", "-y"],
    "pacman": ["pacman", "-S", "--needed", "--noconfirm"],
}


def say(text):
    print(text, file=sys.stderr, flush=True)


def succeeds(*command):
    return subprocess.call([str(part) for part in command], stdin=subprocess.DEVNULL, stdout=sys.stderr) == 0


def missing_packages(testing):
    """One row for each part that this Linux machine lacks: its package under each of INSTALLERS."""
    library, program = ctypes.util.find_library, shutil.which
    needs = [
        (PYTHON.exists() or importlib.util.find_spec("ensurepip"), "python3-venv", "python3", "python"),
        (library("portaudio"), "libportaudio2", "portaudio", "portaudio"),
        (program("espeak-ng"), "espeak-ng", "espeak-ng", "espeak-ng"),
        (library("atomic"), "libatomic1", "libatomic", "gcc-libs"),  # for Vosk
    ]
    if testing:
        plugin = "alsa-lib/libasound_module_pcm_pulse.so"
        has_plugin = any(any(Path("/usr").glob(f"{folder}/{plugin}")) for folder in ("lib*", "lib/*"))
        needs += [
            (program("pulseaudio"), "pulseaudio", "pulseaudio", "pulseaudio"),
            (program("paplay"), "pulseaudio-utils", "pulseaudio-utils", "libpulse"),
            (has_plugin, "libasound2-plugins", "alsa-plugins-pulseaudio", "alsa-plugins"),
            (program("flite"), "flite", "flite", "flite"),
            (program("chromium") or program("chromium-browser"), "chromium", "chromium", "chromium"),
        ]
    return [names for present, *names in needs if not present]


def install_system_packages(testing):
    """On macOS and Windows the Python packages bring all that is needed."""
    if sys.platform != "linux" or not (missing := missing_packages(testing)):
        return
    installer = next((name for name in INSTALLERS if shutil.which(name)), None)
    if installer is None:
        say(f"Please install your system's equivalents of: {', '.join(row[0] for row in missing)}.")
        return
    sudo = [] if os.geteuid() == 0 else ["sudo"]
    command = [*sudo, *INSTALLERS[installer], *(row[list(INSTALLERS).index(installer)] for row in missing)]
    say(f"Some system packages are missing. This installs them:\n    {' '.join(command)}")
    if sudo and not (shutil.which("sudo") and agrees("It needs sudo. Run it now? [y/N]")):
        say("Going on without them. Typing works; run that command to get sound.")
        return
    if installer == "apt-get":
        os.environ["DEBIAN_FRONTEND"] = "noninteractive"
        succeeds(*sudo, "apt-get", "update")
    if not succeeds(*command):
        say("That failed. Going on without them: typing works, but sound may not.")


def agrees(question):
    if not sys.stdin or not sys.stdin.isatty():
        return False
    say(question)
    return sys.stdin.readline().strip().lower() in ("y", "yes")


def install_project(testing):
    """Does nothing, and needs no network, until the dependencies change or the folder moves."""
    recipe = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    extras = "[dev,piper]" if testing else ""
    if PYTHON.exists() and STAMP.exists() and STAMP.read_text().startswith(recipe + extras):
        return
    say(f"Installing MC Assistant and its Python packages into {VENV}. This takes a few minutes, once.")
    STAMP.unlink(missing_ok=True)
    if not succeeds(sys.executable, "-m", "venv", VENV):
        sys.exit(f"Could not make {VENV}. Check that the folder is writable, then run this again.")
    if not succeeds(PYTHON, "-m", "pip", "install", "--quiet", "--editable", f"{ROOT}{extras}"):
        sys.exit("The install failed. Check the network and the message above, then run this again.")
    STAMP.write_text(recipe + extras)


def main(task="", *arguments):
    if task not in ("start", "test"):
        sys.exit(__doc__)
    if sys.version_info < (3, 11):  # noqa: UP036 (this is what tells the user)
        sys.exit("MC Assistant needs Python 3.11 or newer. Install it from python.org, then run this again.")
    testing = task == "test"
    install_system_packages(testing)
    install_project(testing)
    if testing:
        os.chdir(ROOT)
    command = [str(PYTHON), "-m", "pytest" if testing else "assistant", *arguments]
    if os.name == "nt":
        # Windows has no exec, so stay, and leave Ctrl-C to the child.
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit("Stopped. Run this again to carry on.")
