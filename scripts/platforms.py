"""Checks that each platform in docs/reference/settings.md installs from wheels, with speech as promised.

    python scripts/platforms.py

It only resolves the dependencies, with uv: nothing is installed or run for those platforms.
"""

import os
import subprocess
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path

from packaging.requirements import Requirement

PROJECT = tomllib.loads((Path(__file__).parent.parent / "pyproject.toml").read_text("utf-8"))["project"]
PYTHONS = ("3.11", "3.12", "3.13", "3.14", "3.15")
# uv's name for the platform, the version of macOS, and the Pythons that have speech there.
PLATFORMS = {
    "Linux, x86-64": ("x86_64-manylinux_2_28", None, PYTHONS[:4]),
    "Linux, ARM64": ("aarch64-manylinux_2_28", None, PYTHONS[:4]),
    "Windows, x86-64": ("x86_64-pc-windows-msvc", None, PYTHONS[:4]),
    "Linux, musl": ("x86_64-unknown-linux-musl", None, ()),
    "Windows, 32-bit": ("i686-pc-windows-msvc", None, ()),
    "Windows on ARM": ("aarch64-pc-windows-msvc", None, ()),
    "macOS 14, Apple silicon": ("aarch64-apple-darwin", 14, PYTHONS[:4]),
    "macOS 14, Intel": ("x86_64-apple-darwin", 14, PYTHONS[:3]),
    "macOS 13, Apple silicon": ("aarch64-apple-darwin", 13, PYTHONS[:3]),
    "macOS 13, Intel": ("x86_64-apple-darwin", 13, PYTHONS[:3]),
    "macOS 12, Apple silicon": ("aarch64-apple-darwin", 12, ()),
    "macOS 12, Intel": ("x86_64-apple-darwin", 12, ()),
}
# For want of PyYAML, or on ARM with 3.15, of calamine.
UNSUPPORTED = {*product(["Windows on ARM"], ("3.11", "3.15")), *product(["Windows, 32-bit"], PYTHONS[3:])}


def _markers(target, macos, python):
    """What pip would find on that computer. uv would leave `platform_version` empty."""
    arm = target.startswith("aarch64")
    if macos:
        system, machine = "darwin", "arm64" if arm else "x86_64"
    elif "windows" in target:
        system, machine = "win32", "ARM64" if arm else "x86" if "i686" in target else "AMD64"
    else:
        system, machine = "linux", "aarch64" if arm else "x86_64"
    return {
        "python_version": python,
        "sys_platform": system,
        "platform_machine": machine,
        "platform_version": f"Darwin Kernel Version {macos + 9}.6.0: root:xnu" if macos else "1",
    }


def requirements(platform, python, lines=PROJECT["dependencies"]):
    """What `pip install .` asks for there."""
    target, macos, _ = PLATFORMS[platform]
    for wanted in map(Requirement, lines):
        if wanted.marker and not wanted.marker.evaluate(_markers(target, macos, python)):
            continue
        if wanted.name == PROJECT["name"]:
            speech = (
                [] if "musl" in target else PROJECT["optional-dependencies"]["speech"]
            )  # as hatch_build.py has it
            yield from requirements(platform, python, speech)
        else:
            yield f"{wanted.name}{wanted.specifier}"


def resolve(platform, python):
    target, macos, _ = PLATFORMS[platform]
    command = [sys.executable, "-m", "uv", "pip", "compile", "-", "--quiet", "--system-certs"]
    command += ["--python", sys.executable, "--python-platform", target, "--python-version", python]
    command += ["--only-binary", ":all:", "--no-binary", "srt"]  # which Vosk needs, and is plain Python
    return subprocess.run(
        command,
        input="\n".join(requirements(platform, python)),
        env=os.environ | ({"MACOSX_DEPLOYMENT_TARGET": f"{macos}.0"} if macos else {}),
        capture_output=True,
        text=True,
    )


def is_as_documented(case):
    platform, python = case
    result = resolve(platform, python)
    outcome = (
        result.stderr if result.returncode else "speech" if "onnxruntime==" in result.stdout else "typing"
    )
    expected = "speech" if python in PLATFORMS[platform][2] else "typing"
    print(f"{platform}, Python {python}: {outcome}{'' if outcome == expected else f' (expected {expected})'}")
    return outcome == expected


def main():
    cases = [case for case in product(PLATFORMS, PYTHONS) if case not in UNSUPPORTED]
    with ThreadPoolExecutor(4) as pool:
        return not all(list(pool.map(is_as_documented, cases)))


if __name__ == "__main__":
    sys.exit(main())
