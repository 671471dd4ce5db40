"""Sets up a checkout, then runs the assistant or its tests. Needs only Python itself, 3.8 or newer.

    bootstrap.py start [ARGUMENTS]    what scripts/start runs
    bootstrap.py test [ARGUMENTS]     what scripts/test runs

Everything it prints goes to standard error, so `scripts/start chat --json` can be piped.
"""

import ctypes.util
import hashlib
import importlib.util
import json
import os
import platform
import re
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
INSIDE = "Scripts/python.exe" if os.name == "nt" else "bin/python"
PYTHON = VENV / INSIDE
STAMP = VENV / "installed.txt"

BEST = "3.13"  # has speech on every platform that has it at all
DESCRIBE = """
import json, sys, sysconfig
kind = "free-threaded" if sysconfig.get_config_var("Py_GIL_DISABLED") else sysconfig.get_platform()
print(json.dumps([getattr(sys, "_base_executable", sys.executable), sys.version_info[:2], kind]))
"""
TYPING_NEEDS = """
import sys, tomllib
lines = tomllib.load(open(sys.argv[1], "rb"))["project"]["dependencies"]
print("\\n".join(line for line in lines if not line.startswith("mc-assistant")))
"""
# Without a wheel pip would try to compile these, for many minutes and in vain.
WHEELS_ONLY = "av,ctranslate2,onnx,onnxruntime,safetensors,soxr,tokenizers"

INSTALLERS = {
    "apt-get": ["apt-get", "install", "-y", "--no-install-recommends"],
    "dnf": ["dnf", "install", "-y"],
    "pacman": ["pacman", "-S", "--needed", "--noconfirm"],
}


def say(text):
    print(text, file=sys.stderr, flush=True)


def succeeds(*command):
    return subprocess.call([str(part) for part in command], stdin=subprocess.DEVNULL, stdout=sys.stderr) == 0


def output_of(*command, **options):
    """What it prints, or nothing if it fails or is not there."""
    try:
        return subprocess.check_output([str(part) for part in command], stdin=subprocess.DEVNULL, **options)
    except (OSError, subprocess.CalledProcessError):
        return b""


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
            (program("firefox-esr") or program("firefox"), "firefox-esr", "firefox", "firefox"),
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


def describe(*command, **options):
    """The path, version and platform of the Python that this command runs, if it runs one."""
    answer = output_of(*command, "-c", DESCRIBE, **{"stderr": subprocess.DEVNULL, **options})
    return json.loads(answer) if answer else None


def has_speech(python):
    """Whether the speech libraries are made for it. Their absence for a whole system is for pip to find."""
    _, version, kind = python
    newest = [3, 13] if kind.startswith("macosx") else [3, 14]
    return [3, 11] <= version <= newest and kind not in ("win-arm64", "win32", "free-threaded")


def pythons_here():
    """The environment's own comes first, so that one that works is kept."""
    commands = [[PYTHON], [sys.executable]]
    for version in (BEST, "3.12", "3.11", "3.14"):
        commands.append(["py", f"-{version}"] if os.name == "nt" else [f"python{version}"])
    return filter(None, (describe(*command) for command in commands))


def fetch_python():
    """Through uv, which keeps it in a folder of its own. Windows on ARM can run an x86-64 one."""
    say(f"The speech libraries are not made for Python {platform.python_version()} here. Fetching {BEST}.")
    with tempfile.TemporaryDirectory() as folder:
        uv = [shutil.which("uv")]
        if not uv[0]:
            helper = Path(folder, "uv", INSIDE)
            succeeds(sys.executable, "-m", "venv", Path(folder, "uv"))
            output_of(helper, "-m", "pip", "install", "--quiet", "--only-binary", "uv", "uv")
            uv = [helper, "-m", "uv"]
        wanted = f"cpython-{BEST}-windows-x86_64" if os.name == "nt" else BEST
        return describe(*uv, "run", "--no-project", "--python", wanted, "python", cwd=folder, stderr=None)


def choose_python():
    """One that has speech, or else one that will do for typing."""
    best = next(filter(has_speech, pythons_here()), None) or fetch_python()
    best = best or next((python for python in pythons_here() if python[1] >= [3, 11]), None)
    if best is None:
        sys.exit(
            f"MC Assistant needs Python 3.11 or newer. Install {BEST} from python.org, then run this again."
        )
    return best


def pip_install(*arguments):
    """Nothing if it worked, or else what pip said."""
    command = [PYTHON, "-m", "pip", "install", "--quiet", "--prefer-binary", "--only-binary", WHEELS_ONLY]
    result = subprocess.run(
        [str(part) for part in (*command, *arguments)],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
    )
    return result.stderr or "pip failed." if result.returncode else ""


def is_for_want_of_wheels(complaint):
    """With no network pip also finds no version, but it complains of the connection first."""
    unmet = re.search("No matching distribution|ResolutionImpossible", complaint)
    return bool(unmet) and not re.search("Retrying|Could not fetch URL|connection", complaint)


def install_for_typing():
    with tempfile.TemporaryDirectory() as folder:
        needs = Path(folder, "requirements.txt")
        needs.write_bytes(output_of(PYTHON, "-c", TYPING_NEEDS, ROOT / "pyproject.toml"))
        return pip_install("--requirement", needs) or pip_install("--no-deps", "--editable", ROOT)


def install_project(testing):
    """Does nothing, and needs no network, until the dependencies change or the folder moves."""
    recipe = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    extras = ",dev,piper" if testing else ""
    if PYTHON.exists() and STAMP.exists() and STAMP.read_text().startswith(recipe + extras):
        return
    say(f"Installing MC Assistant and its Python packages into {VENV}. This takes a few minutes, once.")
    STAMP.unlink(missing_ok=True)
    python = choose_python()
    afresh = [] if python == describe(PYTHON) else ["--clear"]  # another Python's packages are no use
    if not succeeds(python[0], "-m", "venv", *afresh, VENV):
        sys.exit(f"Could not make {VENV}. Check that the folder is writable, then run this again.")
    speech = has_speech(python)
    complaint = pip_install("--editable", f"{ROOT}[speech{extras}]") if speech else ""
    if not speech or is_for_want_of_wheels(complaint):
        version = ".".join(map(str, python[1]))
        lack = f"The speech libraries have no wheels for Python {version} on {platform.platform(terse=True)}"
        if testing:
            sys.exit(f"{complaint}{lack}, and the tests need them.")
        cure = "see docs/reference/settings.md" if speech else f"install Python {BEST} from python.org"
        say(f"{lack}, so this installs typed play alone. For speech, {cure}, and delete {VENV}.")
        complaint = install_for_typing()
    if complaint:
        cure = (
            "A package is missing for this computer"
            if is_for_want_of_wheels(complaint)
            else "Check the network"
        )
        sys.exit(f"{complaint}\nThe install failed. {cure}; pip's message is above.")
    STAMP.write_text(recipe + extras)


def main(task="", *arguments):
    if task not in ("start", "test"):
        sys.exit(__doc__)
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
