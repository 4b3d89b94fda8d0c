"""Making the claim checker from a converted model, here a tiny one with random adapters."""

import shutil
from dataclasses import replace

import numpy as np
import onnx
import pytest
from safetensors.numpy import load_file, save_file

from solver.neural import bundle, checker_store, store
from solver.neural.checker import Checker
from solver.neural.checker_store import locate_checker
from solver.neural.marks import FAVOURED, Excerpt, Mark
from solver.neural.parameters import LINEAR_PARTS, Converted
from solver.neural.sources import Source
from solver.settings import Settings

EXCERPT = Excerpt("the pier is 12 m long", "a pier has 12 m", [Mark(12, 16, FAVOURED, 1)], [], [11], [[12]])


@pytest.fixture
def model(make_tiny_model, cache):
    return str(make_tiny_model(dtype=np.float16, hidden_size=64, pooler_hidden_size=64))


def opinion(model, precision="fp32"):
    checker = Checker(Settings(model=str(model), precision=precision, device="cpu"))
    [(logits, [nudges])] = checker.read([EXCERPT])
    assert checker.is_adapted
    return np.concatenate([logits, nudges])


@pytest.mark.parametrize("first", [0, 1])
def test_merged_adapters_and_marks_act_as_those_changes_to_the_checkpoint(model, make_tiny_model, adapt, load, first):
    weights, twin = adapt(model, range(first, 2)), make_tiny_model(hidden_size=64, pooler_hidden_size=64)
    stored = {name: array.astype(np.float32) for name, array in load_file(f"{model}/model.safetensors").items()}
    for layer in range(first, 2):
        for part, name in enumerate(LINEAR_PARTS):
            down, up = (weights[f"layers.{layer}.parts.{part}.{side}"] for side in ("down", "up"))
            up *= part > 1  # In a checkpoint, a change to queries or keys would reach the distances too.
            stored[f"deberta.encoder.layer.{layer}.{name}.weight"] += (down @ up).T
    weights["marks.weight"][:] = weights["marks.weight"][0]  # Every token has two marks.
    norm = "deberta.encoder.layer.0.output" if first else "deberta.embeddings"
    stored[f"{norm}.LayerNorm.bias"] += 2 * weights["marks.weight"][0]
    save_file(stored, twin / "model.safetensors")
    np.testing.assert_allclose(opinion(model)[:3], load(twin).logits([EXCERPT[:2]])[0], atol=1e-4)


def test_int8_is_close_and_neural_mode_keeps_the_plain_model(model, adapt, load):
    plain = load(model).logits([EXCERPT[:2]])
    adapt(model)
    np.testing.assert_allclose(opinion(model, "int8"), opinion(model), atol=0.05, rtol=0.05)
    assert np.abs(opinion(model)[:3] - plain).max() > 0.1
    np.testing.assert_array_equal(load(model).logits([EXCERPT[:2]]), plain)


@pytest.mark.parametrize(
    ("has_vnni", "gpu", "expected"), [(True, None, "int8"), (False, None, "fp32"), (True, 0, "fp16")]
)
def test_auto_goes_by_the_hardware(model, adapt, monkeypatch, has_vnni, gpu, expected):
    monkeypatch.setattr(checker_store, "has_fast_int8", lambda: has_vnni)
    for module in ("checker_store", "model"):
        monkeypatch.setattr(f"solver.neural.{module}.choose_gpu", lambda _: gpu)
    assert locate_checker(Settings(model=model), adapt(model)).manifest.precision == expected


@pytest.mark.parametrize(("asked", "expected"), [("auto", "fp32"), ("int8", "int8")])
def test_another_model_gets_int8_only_if_asked(model, tiny_model, adapt, asked, expected):
    _, manifest, is_adapted = locate_checker(Settings(model=tiny_model, device="cpu", precision=asked), adapt(model))
    assert (manifest.precision, is_adapted) == (expected, False)


def test_an_exported_folder_gets_the_adapters_and_is_left_as_it_is(model, adapt, tmp_path):
    adapt(model)
    folder = shutil.copytree(store.find_model(model, None)[0], tmp_path / "exported")
    for precision in ("fp32", "int8"):
        np.testing.assert_array_equal(opinion(folder, precision), opinion(model, precision))
    assert {file.name for file in folder.iterdir()} == bundle.FILES


def test_new_adapters_get_a_new_entry_and_old_ones_do_not_pile_up(model, adapt):
    settings = Settings(model=model, precision="fp32")
    entries = [locate_checker(settings, adapt(model, seed=seed)).folder for seed in range(3)]
    assert [entry.exists() for entry in entries] == [False, True, True]
    assert store.intact(store.cache_entry(Source.of(model), "fp32"))


def test_a_finished_checker_needs_nothing_else_in_the_cache(model, adapt, monkeypatch):
    adapt(model)
    expected = opinion(model, "int8")
    shutil.rmtree(store.find_model(model, "fp32")[0])
    monkeypatch.delattr(store, "entry_lock")
    np.testing.assert_array_equal(opinion(model, "int8"), expected)


def test_beside_a_read_only_cache_the_checker_is_made_in_a_temporary_folder(model, adapt, monkeypatch, tmp_path):
    store.find_model(model, "fp32")
    monkeypatch.setattr(checker_store, "is_writable", lambda _: False)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    folder = locate_checker(Settings(model=model, precision="fp32"), adapt(model)).folder
    assert folder.relative_to(tmp_path).parts[0].startswith("solver-cache-")


def test_a_cache_with_only_the_int8_of_an_earlier_release_is_enough(model, adapt, load, monkeypatch):
    adapt(model)
    expected, plain = opinion(model), load(model).logits([EXCERPT[:2]])
    folder, manifest = store.find_model(model, "fp32")

    def in_blocks(draft):
        shutil.copy(folder / bundle.TOKENIZER_FILE, draft)
        old = onnx.load(folder / bundle.GRAPH_FILE)
        names, constants = {node.name for node in Converted(folder).products}, old.graph.initializer
        for node in (node for node in old.graph.node if node.name in names):
            tensor = next(tensor for tensor in constants if tensor.name == node.input[1])
            weight = onnx.numpy_helper.to_array(tensor).T
            blocks = weight.reshape(len(weight), -1, 64)
            scales = np.abs(blocks).max(axis=2) / 127
            levels = (np.rint(blocks / scales[..., None]) + 128).astype(np.uint8)
            tensor.CopyFrom(onnx.numpy_helper.from_array(levels, tensor.name))
            constants.append(onnx.numpy_helper.from_array(scales, f"{tensor.name} scales"))
            sizes = {"K": weight.shape[1], "N": len(weight), "bits": 8, "block_size": 64}
            inputs = [*node.input, constants[-1].name]
            node.CopyFrom(onnx.helper.make_node("MatMulNBits", inputs, node.output, domain="com.microsoft", **sizes))
        onnx.save(old, draft / bundle.GRAPH_FILE)
        return replace(manifest, precision="int8")

    bundle.write_bundle(store.cache_entry(Source.of(model), "int8"), in_blocks)
    shutil.rmtree(folder)
    monkeypatch.delattr(store, "convert")
    np.testing.assert_allclose(load(model, precision="int8").logits([EXCERPT[:2]]), plain, atol=0.05)
    np.testing.assert_allclose(opinion(model, "int8"), expected, atol=0.1, rtol=0.1)
