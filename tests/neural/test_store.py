import hashlib
import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import numpy as np
import pytest
from huggingface_hub import constants, file_download
from tqdm import tqdm

from solver.cache import cache_dir
from solver.cli import main
from solver.errors import ModelError, SettingsError
from solver.neural import bundle, deberta, store
from solver.neural.session import Session
from solver.neural.sources import NAMED_MODELS, REVISIONS
from solver.neural.store import find_model

HUB_ID = "example/tiny-nli"
REFUSALS = {"example/gated": (401, "GatedRepo"), "example/forbidden": (403, ""), "example/private": (401, "")}


def move_hub(monkeypatch, address):
    monkeypatch.setattr(constants, "ENDPOINT", address)
    for module in (constants, file_download):  # Older clients keep a copy.
        template = address + "/{repo_id}/resolve/{revision}/{filename}"
        monkeypatch.setattr(module, "HUGGINGFACE_CO_URL_TEMPLATE", template, raising=False)


@pytest.fixture
def hub(tiny_model, tmp_path, monkeypatch):
    """A hub on loopback that serves the tiny model, with a new commit on main at each request. Yields the requests."""
    requests = []

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            requests.append(self.path)
            file = Path(tiny_model, self.path.rpartition("/")[2])
            model, _, revision = self.path[1:].rpartition("/")[0].partition("/resolve/")
            found = model in (HUB_ID, NAMED_MODELS["base"]) and file.is_file()
            status, code = REFUSALS.get(model, (404, "RepoNotFound"))
            content = file.read_bytes() if found else b""
            self.send_response(200 if found else status)
            self.send_header("X-Repo-Commit", f"{len(requests):040}" if revision == "main" else revision)
            self.send_header("ETag", hashlib.sha256(content).hexdigest())
            self.send_header("Content-Length", str(len(content)))
            if not found:
                self.send_header("X-Error-Code", code)
            self.end_headers()
            return content

        def do_GET(self):
            self.wfile.write(self.do_HEAD())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}"
        move_hub(monkeypatch, address)
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        monkeypatch.setattr(constants, "HF_HUB_DISABLE_TELEMETRY", True)
        monkeypatch.setattr(constants, "HF_HUB_DISABLE_IMPLICIT_TOKEN", True)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield requests
        server.shutdown()


def flip_a_byte(path):
    content = bytearray(path.read_bytes())
    content[len(content) // 2] ^= 1
    path.write_bytes(content)


def test_a_model_is_downloaded_once_and_then_needs_no_hub(load, tiny_model, pairs, cache, hub, tmp_path, capfd):
    assert load(HUB_ID).name == HUB_ID
    assert hub
    hub.clear()
    load(HUB_ID, precision="fp16")  # another conversion of the same download
    shutil.rmtree(tmp_path / "hub")
    capfd.readouterr()
    logits = load(HUB_ID).logits(pairs)
    assert (hub, *capfd.readouterr()) == ([], "", "")
    np.testing.assert_array_equal(logits, load(tiny_model).logits(pairs))


def test_all_files_come_from_one_commit_though_main_moves(cache, hub, tmp_path):
    find_model(HUB_ID, None)
    (snapshot,) = (tmp_path / "hub").glob("*/snapshots/*")
    assert {file.name for file in snapshot.iterdir()} == {"config.json", "tokenizer.json", "model.safetensors"}


@pytest.mark.parametrize("model", ["base", NAMED_MODELS["base"]])
def test_a_named_model_is_pinned(cache, hub, model):
    find_model(model, None)
    assert {path.split("/")[-2] for path in hub} == {REVISIONS["base"]}


@pytest.mark.parametrize("model", REFUSALS)
def test_a_refused_model_gets_advice_on_logging_in(cache, hub, model):
    with pytest.raises(ModelError, match="HF_TOKEN") as refusal:
        find_model(model, None)
    assert ("accept its terms" in str(refusal.value)) == (model == "example/gated")
    assert "network" not in str(refusal.value)


def test_a_damaged_download_is_fetched_again(load, cache, hub, tmp_path, pairs):
    expected = load(HUB_ID).logits(pairs)
    shutil.rmtree(cache)
    next((tmp_path / "hub").rglob("model.safetensors")).write_bytes(b"cut off")
    np.testing.assert_array_equal(load(HUB_ID).logits(pairs), expected)


@pytest.mark.parametrize(("model", "offline"), [("large", True), ("example/absent", False)])
def test_a_model_that_cannot_be_had_names_the_ways_out(load, cache, hub, monkeypatch, model, offline):
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", offline)
    with pytest.raises(ModelError, match=r"--model FOLDER.*--mode symbolic"):
        load(model)


def test_a_hub_that_cannot_be_reached_is_not_waited_for(load, cache, hub, monkeypatch):
    waits = []
    monkeypatch.setattr("time.sleep", waits.append)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"http://127.0.0.1:{closed.getsockname()[1]}"
        move_hub(monkeypatch, address)
        with pytest.raises(ModelError, match=r"--model FOLDER.*--mode symbolic"):
            load("base")
    assert not waits


def test_a_first_use_is_announced_by_the_command_line_and_not_by_the_library(load, cache, hub, monkeypatch, capfd):
    monkeypatch.setattr(store, "tqdm", lambda **options: tqdm(**options | {"delay": 0}))
    load(HUB_ID)
    assert capfd.readouterr() == ("", "")
    shutil.rmtree(cache)
    assert main(["check", "It is.", "It is not.", "--mode", "neural", "--device", "cpu", "--model", HUB_ID]) == 0
    assert f"solver: converting {HUB_ID}" in capfd.readouterr().err


@pytest.mark.parametrize("damage", [flip_a_byte, Path.unlink, lambda path: path.write_bytes(b"")])
@pytest.mark.parametrize("file", sorted(bundle.FILES))
def test_a_damaged_cache_is_rebuilt(make_tiny_model, cache, file, damage):
    model = str(make_tiny_model(intermediate_size=1024))  # large enough to use the weights file
    folder, manifest = find_model(model, None)
    sound = (folder / file).read_bytes()
    damage(folder / file)
    assert find_model(model, None) == (folder, manifest)
    assert (folder / file).read_bytes() == sound


def test_a_failed_conversion_leaves_nothing(tiny_model, cache, monkeypatch):
    def full_disk(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(deberta, "build", full_disk)
    with pytest.raises(ModelError, match=r"No space left.*SOLVER_CACHE"):
        find_model(tiny_model, None)
    assert not [file for file in cache.rglob("*") if file.is_file() and file.suffix != ".lock"]


def test_a_filled_cache_is_only_read(tiny_model, cache, monkeypatch):
    expected = find_model(tiny_model, None)
    monkeypatch.delattr(store, "entry_lock")
    monkeypatch.delattr(store, "write_bundle")
    assert find_model(tiny_model, None) == expected


def test_two_processes_convert_once_and_without_torch(tiny_model, cache):
    script = """if True:
        import sys, time
        from solver.neural import store
        convert = store.convert
        store.convert = lambda *arguments: (print("converting"), time.sleep(1), convert(*arguments))[-1]
        store.find_model(sys.argv[1], None)
        assert "torch" not in sys.modules
    """
    runs = [subprocess.Popen([sys.executable, "-c", script, tiny_model], stdout=subprocess.PIPE) for _ in range(2)]
    assert b"".join(run.communicate()[0] for run in runs).split() == [b"converting"]
    assert [run.returncode for run in runs] == [0, 0]


def test_new_weights_in_a_folder_are_converted_anew(load, make_tiny_model, pairs):
    folder, other = make_tiny_model(), make_tiny_model(seed=1)
    entry = find_model(str(folder), None)
    (folder / "verdicts.jsonl").touch()
    assert find_model(str(folder), None) == entry
    shutil.copy2(other / "model.safetensors", folder)
    np.testing.assert_array_equal(load(folder).logits(pairs), load(other).logits(pairs))


def test_an_exported_folder_is_used_in_place_and_checked(load, tiny_model, pairs, tmp_path):
    folder = shutil.copytree(find_model(tiny_model, None)[0], tmp_path / "exported")
    np.testing.assert_array_equal(load(folder).logits(pairs), load(tiny_model).logits(pairs))
    with pytest.raises(ModelError, match="exported in fp32, not fp16"):
        load(folder, precision="fp16")
    flip_a_byte(folder / "model.onnx")
    with pytest.raises(ModelError, match=r"model\.onnx has changed"):
        load(folder)
    (folder / bundle.MANIFEST_FILE).write_text(json.dumps({"format": 99}))
    with pytest.raises(ModelError, match="format 99"):
        load(folder)


def test_a_gpu_gets_fp16_unless_told_otherwise(tiny_model):
    assert find_model(tiny_model, None, on_gpu=True)[1].precision == "fp16"
    assert find_model(tiny_model, "fp32", on_gpu=True)[1].precision == "fp32"


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"id2label": {"0": "entailment", "1": "not_entailment"}}, "not a three-way NLI model"),
        ({"id2label": {"0": "LABEL_0", "1": "LABEL_1", "2": "LABEL_2"}}, "id2label"),
        ({"model_type": "roberta"}, "solver export"),
        ({"conv_kernel_size": 3}, "solver export"),
    ],
)
def test_an_unsuitable_model_is_refused(load, make_tiny_model, changes, message):
    with pytest.raises(ModelError, match=message):
        load(make_tiny_model(**changes))


@pytest.mark.parametrize("file", ["config.json", "tokenizer.json", "model.safetensors"])
def test_a_folder_with_a_damaged_or_missing_file_is_refused(load, make_tiny_model, file):
    folder = make_tiny_model()
    (folder / file).write_text("{")
    with pytest.raises(ModelError, match="damaged"):
        load(folder)
    (folder / file).unlink()
    with pytest.raises(ModelError, match=f"no {file}"):
        load(folder)


def test_a_path_that_does_not_exist_is_not_taken_for_a_hub_id(load, tmp_path):
    with pytest.raises(ModelError, match="a folder that exists"):
        load(tmp_path / "absent")


@pytest.mark.skipif(sys.platform != "linux", reason="sets the home folder as Linux does")
@pytest.mark.parametrize("unwritable_home", [os.devnull, None])
def test_with_no_home_the_cache_is_a_private_temporary_folder(tmp_path, monkeypatch, unwritable_home):
    monkeypatch.delenv("SOLVER_CACHE")
    monkeypatch.delenv("XDG_CACHE_HOME", raising=False)
    monkeypatch.delenv("HOME", raising=False)
    monkeypatch.setattr("pwd.getpwuid", {}.__getitem__)  # a user whom the system does not know
    if unwritable_home:
        monkeypatch.setenv("HOME", unwritable_home)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    folder = cache_dir()
    assert (folder.parent, folder.stat().st_mode & 0o777) == (tmp_path, 0o700)
    folder.rmdir()
    folder.symlink_to(tmp_path)
    with pytest.raises(SettingsError, match="SOLVER_CACHE"):
        cache_dir()


def test_a_graph_in_memory_finds_its_weights_beside_the_model(make_tiny_model, cache):
    file = find_model(str(make_tiny_model(intermediate_size=1024)), None)[0] / bundle.GRAPH_FILE
    original = Session(file, "cpu")
    feeds = {name: np.ones((1, 4), np.int64) for name in original.inputs}
    graph = file.read_bytes()
    file.write_bytes(b"not read")
    np.testing.assert_array_equal(Session(file, "cpu", graph).run(None, feeds), original.run(None, feeds))
