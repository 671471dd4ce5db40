import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], cwd=ROOT, check=True
    )
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        wheel.extractall(folder / "site")
    return folder / "site"


def test_the_wheel_holds_every_shipped_file(unpacked):
    shipped = [
        ROOT / "config.toml",
        ROOT / "models/manifest.toml",
        *ROOT.glob("grammars/**/*.yaml"),
        *ROOT.glob("packs/*/*"),
    ]
    data = [*ROOT.glob("assistant/**/*.toml"), *ROOT.glob("assistant/web/static/*")]
    for source in shipped:
        assert (
            unpacked / "assistant/_shipped" / source.relative_to(ROOT)
        ).read_bytes() == source.read_bytes()
    assert [source for source in data if not (unpacked / source.relative_to(ROOT)).exists()] == []


def test_the_wheel_plays_from_another_folder(unpacked, tmp_path):
    program = "import assistant as a; print(a.__file__, a.Table.open('x').say('Nyx feeds 4 5').status)"
    output = subprocess.check_output(
        [sys.executable, "-c", program],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(unpacked)},
        text=True,
    )
    assert output == f"{unpacked / 'assistant/__init__.py'} asking\n"
