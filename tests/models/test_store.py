"""Downloads are tested against a stand-in for Hugging Face on loopback."""

import hashlib
import io
import re
import shutil
import socket
import threading
import zipfile
from functools import partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import huggingface_hub
import pytest

from assistant import models
from assistant.errors import AssistantError
from assistant.models.catalogue import OPENAI_FILES, File, Model


def zipped_model():
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as zipped:
        for path in ("am/final.mdl", "conf/mfcc.conf", "graph/Gr.fst"):
            zipped.writestr(f"toy/{path}", path * 5_000)
    return buffer.getvalue()


ARCHIVE = zipped_model()
PAGE = b"<!DOCTYPE html><title>Sign in to the Wi-Fi</title>"


class Hub(BaseHTTPRequestHandler):
    """It sends no byte beyond its `body`, which may stop short of the length that it promises."""

    def do_HEAD(self):
        self.server.requests += 1
        self.server.agents.add(self.headers["User-Agent"])
        asked = re.match(r"bytes=(\d+)-", self.headers.get("Range", "")) if self.server.ranges else None
        self.start = int(asked[1]) if asked else 0
        self.send_response(206 if asked else self.server.status)
        self.send_header("Content-Length", len(ARCHIVE) - self.start)
        self.send_header("ETag", '"toy"')
        self.send_header("X-Repo-Commit", "a" * 40)
        self.end_headers()

    def do_GET(self):
        if (headers := self.server.page) is not None:
            self.send_response(200)
            for header in headers.items():
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(PAGE)
            return
        self.do_HEAD()
        self.server.starts.append(self.start)
        self.wfile.write(self.server.body[self.start :])

    def log_message(self, *_):
        pass


@pytest.fixture
def store(tmp_path, monkeypatch):
    monkeypatch.setenv("MC_ASSISTANT_MODELS", str(tmp_path / "models"))
    return tmp_path / "models"


@pytest.fixture
def hub(store, monkeypatch):
    server = ThreadingHTTPServer(("127.0.0.1", 0), Hub)
    server.status, server.body, server.requests = 200, ARCHIVE, 0
    server.ranges, server.starts, server.page, server.agents = True, [], None, set()
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    for name in ("hf_hub_url", "hf_hub_download"):
        local = partial(getattr(huggingface_hub, name), endpoint=f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setattr(huggingface_hub, name, local)
    monkeypatch.setattr("time.sleep", lambda _: None)  # between the library's retries
    file = File("en/toy.zip", len(ARCHIVE), hashlib.sha256(ARCHIVE).hexdigest())
    toy = Model("vosk-toy", "vosk", "a toy", "none", "test/toy", "main", (file,))
    monkeypatch.setitem(models.catalogue(), toy.name, toy)
    yield server
    server.shutdown()
    server.server_close()


def test_a_model_is_fetched_once_and_says_so(hub, store, capsys):
    folder = models.ensure("vosk-toy")
    assert (folder / "am/final.mdl").read_text() == "am/final.mdl" * 5_000
    assert "Fetching vosk-toy" in capsys.readouterr().err
    hub.requests = 0
    assert [models.ensure("vosk-toy")] == [folder] == models.installed("vosk")
    assert (hub.requests, capsys.readouterr().err) == (0, "")
    assert not list(store.glob("*.partial"))


@pytest.mark.parametrize(
    ("status", "body", "cause"),
    [(200, ARCHIVE[:9_000], "cut"), (200, ARCHIVE[::-1], "checksum"), (404, ARCHIVE, "404")],
    ids=["cut short", "corrupted", "gone"],
)
def test_a_bad_download_installs_nothing_and_can_be_tried_again(hub, store, status, body, cause):
    hub.status, hub.body = status, body
    with pytest.raises(AssistantError, match=f"{cause}.*models get vosk-toy"):
        models.ensure("vosk-toy")
    assert not (store / "vosk-toy").exists()
    hub.status, hub.body = 200, ARCHIVE
    assert models.kind_of(models.ensure("vosk-toy")) == "vosk"


@pytest.mark.parametrize("ranges", [True, False], ids=["resumed", "by a server that cannot resume"])
def test_a_download_that_was_cut_goes_on_where_it_stopped(hub, ranges):
    hub.body = ARCHIVE[:150_000]
    with pytest.raises(AssistantError, match="cut"):
        models.ensure("vosk-toy")
    assert models.is_unfinished("vosk-toy")
    hub.body, hub.ranges, hub.starts = ARCHIVE, ranges, []
    assert models.kind_of(models.ensure("vosk-toy")) == "vosk"
    (start,) = hub.starts
    assert start > 100_000 if ranges else start == 0
    assert not models.is_unfinished("vosk-toy")


def test_removing_an_unfinished_model_stops_it_being_wanted(hub):
    models.want("vosk-toy")
    assert models.is_unfinished("vosk-toy") and models.remove("vosk-toy")
    assert not models.is_unfinished("vosk-toy")


def test_ctrl_c_while_unpacking_installs_nothing(hub, store, monkeypatch):
    def interrupted(self, folder):
        self.extract("toy/am/final.mdl", folder)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(zipfile.ZipFile, "extractall", interrupted)
        models.ensure("vosk-toy")
    assert not (store / "vosk-toy").exists()
    hub.requests = 0
    assert models.kind_of(models.ensure("vosk-toy")) == "vosk"
    assert hub.requests == 0


def test_a_model_that_has_lost_a_file_is_fetched_again(hub):
    (models.ensure("vosk-toy") / "am/final.mdl").unlink()
    assert not models.is_installed("vosk-toy")
    assert (models.ensure("vosk-toy") / "am/final.mdl").exists()


def test_list_and_remove(hub, run):
    models.ensure("vosk-toy")
    listed = run("models", "list").stdout
    assert "your own Vosk model" in listed
    assert all(name in listed for name in ("whisper-base", "vosk-small-en-us", "piper-john"))
    assert run("models", "remove", "vosk-toy").stdout == "Removed vosk-toy.\n"
    assert models.installed("vosk") == []
    assert run("models", "remove", "whisper-base").stdout == "whisper-base is not installed.\n"


@pytest.mark.parametrize("name", ["..", "../keep", "", "."])
def test_remove_touches_nothing_outside_the_store(store, name):
    store.mkdir()
    (store.parent / "keep").mkdir()
    with pytest.raises(AssistantError, match="no model"):
        models.remove(name)
    assert store.exists() and (store.parent / "keep").exists()


def test_no_network_on_first_run_is_one_sentence(store, run, tmp_path, monkeypatch):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{closed.getsockname()[1]}")
        monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "empty"))
        result = run("models", "get", "whisper-base")
    assert result.returncode == 1
    assert result.stderr.splitlines()[1:] == [
        "Could not download whisper-base from huggingface.co (the connection failed or was cut); "
        "check the internet connection, then run: mc-assistant models get whisper-base"
    ]


def test_a_misspelt_name_suggests_the_right_one(store):
    with pytest.raises(AssistantError, match="did you mean whisper-base"):
        models.ensure("wisper-base")


def test_a_store_that_cannot_be_written_is_named(store):
    store.write_text("a file in the way")
    with pytest.raises(AssistantError, match="MC_ASSISTANT_MODELS"):
        models.ensure("whisper-tiny")


@pytest.mark.heavy
def test_a_users_folder_in_either_whisper_layout(store, tmp_path):
    tiny, own = models.catalogue()["whisper-tiny"], tmp_path / "Renée's model"
    own.mkdir()
    for name in OPENAI_FILES:
        shutil.copyfile(huggingface_hub.hf_hub_download(tiny.repo, name, revision=tiny.revision), own / name)
    converted = models.ensure(own)
    assert (converted.parent, (converted / "model.bin").exists()) == (store, True)
    assert sorted(file.name for file in own.iterdir()) == sorted(OPENAI_FILES)
    assert models.ensure(own) == models.ensure(converted) == converted

    (own / "model.safetensors").write_text("cut short")
    with pytest.raises(AssistantError, match="Renée's model"):
        models.ensure(own)
    (own / "model.safetensors").unlink()
    with pytest.raises(AssistantError, match="not a whole model"):
        models.ensure(own)


@pytest.mark.parametrize("headers", [{"Content-Type": "text/html"}, {"Content-Length": len(PAGE)}], ids=str)
def test_a_sign_in_page_leaves_what_was_fetched_as_it_is(hub, headers):
    hub.body = ARCHIVE[:150_000]
    with pytest.raises(AssistantError, match="cut"):
        models.ensure("vosk-toy")
    hub.body, hub.page, hub.starts = ARCHIVE, headers, []
    with pytest.raises(AssistantError, match="sign-in page"):
        models.ensure("vosk-toy")
    hub.page = None
    assert models.kind_of(models.ensure("vosk-toy")) == "vosk"
    assert hub.starts[0] > 100_000


def test_a_download_sends_no_telemetry(hub, monkeypatch):
    asked = []
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_DISABLE_TELEMETRY", False)
    monkeypatch.setattr("huggingface_hub.utils._headers.detect_agent", lambda: asked.append(1), raising=False)
    models.ensure("vosk-toy")
    assert not asked and hub.agents and not any("agent/" in each for each in hub.agents)
